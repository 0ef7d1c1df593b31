//! What the first move is worth, by self-play.

use std::sync::Arc;

use ranka_engine::{Network, Search, sign};
use ranka_rules::{Board, Game, RuleSet};

const VISITS: u32 = 32;
const LONGEST_OPENING: usize = 34;
/// The moves whose estimates are averaged. Half are each colour's, which cancels any liking that
/// the network has for the side to move.
const MOVES_JUDGED: usize = 6;

/// Black's area less White's, as the search expects it after the opening.
/// A game's end says the same, with many times the noise from later blunders.
fn expected_area(search: &mut Search, komi: f64, rng: &mut fastrand::Rng) -> f64 {
    let mut game = Game::new(search.board().clone(), RuleSet::Chinese.rules());
    game.set_komi(komi);
    let (opening, mut total) = ((game.board().point_count() / 3).min(LONGEST_OPENING), 0.0);
    for turn in 0..opening + MOVES_JUDGED {
        let findings = search.run(&game, VISITS, &|| false);
        if turn >= opening {
            total += komi + f64::from(sign(game.to_move()) * findings.lead);
        }
        let is_close = |lead: f32| lead > findings.candidates[0].lead - 0.5;
        let good = findings
            .candidates
            .iter()
            .take(3)
            .filter(|c| is_close(c.lead));
        let played = match turn {
            0 | 1 => findings.evaluation.sample(&game, 0.5, rng),
            _ => {
                rng.choice(good.collect::<Vec<_>>())
                    .expect("the best is good")
                    .played
            }
        };
        game.play_unchecked(game.to_move(), played);
    }
    total / MOVES_JUDGED as f64
}

pub fn report(network: &Arc<Network>, board: &Arc<Board>, games: u64) -> String {
    let mut search = Search::new(network.clone(), board, 1);
    let (mut rng, mut areas) = (fastrand::Rng::with_seed(0), Vec::new());
    let mut mean = RuleSet::Chinese.komi(0);
    for _ in 0..games {
        areas.push(expected_area(&mut search, mean, &mut rng));
        mean = areas.iter().sum::<f64>() / areas.len() as f64;
    }
    let squares: f64 = areas.iter().map(|area| (area - mean).powi(2)).sum();
    let error = squares.sqrt() / games as f64;
    format!("Black leads by {mean:.1} ± {error:.1} points of area over {games} games")
}
