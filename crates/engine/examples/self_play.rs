//! Plays the search against itself for `training/self_play.py`: `self_play WEIGHTS BOARD VISITS SEED`.
//!
//! Each line of input is answered with one game, in which every position is labelled.

mod notation;

use std::error::Error;
use std::sync::Arc;

use notation::Label;
use ranka_engine::{Evaluation, Evaluator, Findings, Network, Search, Topology, dead_stones, sign};
use ranka_rules::{Game, Move, RuleSet};

/// How much of a position's target comes from the next one's, and not from its own search.
/// A game's end is the truth, but a noisy one: this looks about twenty moves ahead.
const HINDSIGHT: f32 = 0.95;
/// The logits that a move gains for raising the chance of winning from 0 to 1.
const SHARPENING: f32 = 12.0;
/// The share in each target of the policy that the teacher taught. Without it, generations of
/// self-play drift wherever the search is indifferent, until games no longer end in passes.
const ANCHORING: f32 = 0.3;
/// Beyond this distance from an even chance the komi is moved, as a decided game teaches little.
const LOPSIDED: f32 = 0.35;

/// A game is stopped once it has been settled, or one side has been passing, for so many moves.
/// Left to go on, a side that has killed everything may fill its own eyes.
const SETTLED_MOVES: usize = 8;

/// The network's policy, moved toward what the search found better than it expected.
fn improved_policy(findings: &Findings, taught: &[f32], may_pass: bool) -> Vec<f32> {
    let priors = &findings.evaluation.policy;
    let pass = priors.len() - 1;
    let blend = |(own, taught): (&f32, &f32)| own.powf(1.0 - ANCHORING) * taught.powf(ANCHORING);
    let mut policy: Vec<_> = priors.iter().zip(taught).map(blend).collect();
    for candidate in &findings.candidates {
        let trust = candidate.visits as f32 / (candidate.visits as f32 + 1.0);
        let gain = candidate.win_rate - findings.win_rate;
        let index = candidate.played.point().map_or(pass, |point| point.index());
        policy[index] *= (SHARPENING * trust * gain).exp();
    }
    if !may_pass {
        policy[pass] = f32::MIN_POSITIVE;
    }
    let total: f32 = policy.iter().sum();
    policy.iter().map(|share| share / total).collect()
}

/// Plays the game to its end, and returns what each search found.
fn play(
    search: &mut Search,
    anchor: &mut Evaluator,
    game: &mut Game,
    visits: u32,
    rng: &mut fastrand::Rng,
) -> Vec<Label> {
    let (points, mut labels) = (game.board().point_count(), Vec::new());
    let mut settled = 0;
    while game.ending().is_none() && game.turns().len() < 2 * points && settled < SETTLED_MOVES {
        let mut findings = search.run(game, visits, &|| false);
        if (findings.win_rate - 0.5).abs() > LOPSIDED {
            let even = game.komi() + f64::from(sign(game.to_move()) * findings.lead);
            game.set_komi(even.floor() + 0.5);
            findings = search.run(game, visits, &|| false);
        }
        let is_open = |owned: &&f32| owned.abs() < 0.8;
        let unsettled = findings.ownership.iter().filter(is_open).count();
        let has_passed = game
            .turns()
            .rev()
            .take(2)
            .any(|turn| turn.played == Move::Pass);
        let is_settled = has_passed || unsettled <= points / 32;
        settled = if is_settled { settled + 1 } else { 0 };
        let may_pass = unsettled <= points / 8 || game.turns().len() > points;
        let policy = improved_policy(&findings, &anchor.evaluate(game).policy, may_pass);
        let (turn, komi) = (game.turns().len(), game.komi() as f32);
        let improved = Evaluation {
            policy: policy.clone(),
            ..Evaluation::clone(&findings.evaluation)
        };
        let played = match findings.candidates.first() {
            _ if turn < points / 16 => improved.sample(game, 1.0, rng),
            Some(best) if (may_pass || best.played != Move::Pass) && rng.f32() < 0.7 => best.played,
            _ => improved.sample(game, 0.6, rng),
        };
        labels.push(Label {
            turn,
            win: 0.5,
            komi,
            area: komi + sign(game.to_move()) * findings.lead,
            policy,
            ownership: findings.ownership,
        });
        game.play_unchecked(game.to_move(), played);
    }
    labels
}

/// Black's ownership of each point, as the finished game is counted.
fn counted(network: &Network, game: &Game) -> Vec<f32> {
    let dead = dead_stones(network, game);
    let mut owners = game.count(&dead).owners;
    for (point, colour) in game.position().stones() {
        if !dead.contains(&point) {
            owners[point.index()] = Some(colour);
        }
    }
    owners.iter().map(|owner| owner.map_or(0.0, sign)).collect()
}

/// Blends into each label those that follow it, and the game's end.
fn add_hindsight(labels: &mut [Label], end: &[f32]) {
    let (mut area, mut ownership) = (end.iter().sum::<f32>(), end.to_vec());
    let final_area = area;
    for label in labels.iter_mut().rev() {
        label.win = f32::from(final_area > label.komi);
        area += (1.0 - HINDSIGHT) * (label.area - area);
        for (later, own) in ownership.iter_mut().zip(&label.ownership) {
            *later += (1.0 - HINDSIGHT) * (own - *later);
        }
        (label.area, label.ownership) = (area, ownership.clone());
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let [weights, board, visits, seed] = &args[..] else {
        return Err("usage: self_play WEIGHTS BOARD VISITS SEED".into());
    };
    let network = Arc::new(Network::from_bytes(&std::fs::read(weights)?)?);
    let board = notation::board(board)?;
    let mut search = Search::new(network.clone(), &board, 1);
    let taught = Network::built_in();
    let topology = Topology::new(&board);
    let mut anchor = Evaluator::new(&taught, &topology);
    let mut rng = fastrand::Rng::with_seed(seed.parse()?);
    for _ in std::io::stdin().lines() {
        let mut game = Game::new(board.clone(), RuleSet::Chinese.rules());
        game.set_komi(f64::from(rng.u8(2..12)) + 0.5);
        let mut labels = play(
            &mut search,
            &mut anchor,
            &mut game,
            visits.parse()?,
            &mut rng,
        );
        let end = match labels.last() {
            Some(last) if game.ending().is_none() => last.ownership.clone(),
            _ => counted(&network, &game),
        };
        add_hindsight(&mut labels, &end);
        notation::write_game(&game, &labels)?;
    }
    Ok(())
}
