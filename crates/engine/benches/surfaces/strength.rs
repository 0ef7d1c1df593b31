//! The network against the classical search, at equal time a move on one core.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use ranka_engine::{Decision, Network, Player, PlayerOptions, Strength};
use ranka_rules::{Board, Colour, Game, RuleSet};

use crate::classical;

#[derive(Default)]
struct Effort {
    moves: u32,
    time: Duration,
    playouts: u32,
}

impl Effort {
    fn milliseconds_a_move(&self) -> u128 {
        (self.time / self.moves.max(1)).as_millis()
    }
}

struct Match {
    time: Duration,
    ours: Effort,
    theirs: Effort,
}

impl Match {
    /// Plays until both pass, and gives the network's lead with every stone taken as alive.
    /// `None` if it resigned.
    fn play(
        &mut self,
        game: &mut Game,
        player: &mut Player,
        ours: Colour,
        seed: u64,
    ) -> Option<f64> {
        let mut rng = fastrand::Rng::with_seed(seed);
        while game.ending().is_none() && game.turns().len() < 4 * game.board().point_count() {
            let started = Instant::now();
            let (played, effort) = if game.to_move() == ours {
                match player.choose(game, &|| started.elapsed() >= self.time) {
                    Decision::Play(played) => (played, &mut self.ours),
                    Decision::Resign => return None,
                }
            } else {
                // The network overruns when it looks for dead stones, and that time is made up.
                let owed = self.ours.time.saturating_sub(self.theirs.time);
                let deadline = started + owed.clamp(self.time, 10 * self.time);
                let (played, playouts) = classical::choose(game, deadline, &mut rng);
                self.theirs.playouts += playouts;
                (played, &mut self.theirs)
            };
            effort.moves += 1;
            effort.time += started.elapsed();
            game.play(played).expect("both play legal moves");
        }
        let count = game.count(&[]);
        Some(count.total(ours) - count.total(ours.other()))
    }
}

pub fn report(
    network: &Arc<Network>,
    board: &Arc<Board>,
    games: u64,
    seconds: f64,
    strength: Strength,
) -> String {
    let mut contest = Match {
        time: Duration::from_secs_f64(seconds),
        ours: Effort::default(),
        theirs: Effort::default(),
    };
    let (mut wins, mut distinct) = (0, HashSet::new());
    for seed in 0..games {
        let mut game = Game::new(board.clone(), RuleSet::Chinese.rules());
        game.set_komi(ranka_surface::komi(board, RuleSet::Chinese));
        let options = PlayerOptions {
            strength,
            threads: 1,
            seed,
        };
        let mut player = Player::new(network.clone(), options);
        player.set_clean_up(true);
        let ours = Colour::BOTH[seed as usize % 2];
        let lead = contest.play(&mut game, &mut player, ours, seed);
        let result = lead.map_or("resigned".to_owned(), |lead| format!("{lead:+}"));
        eprintln!("  as {ours}: {result} after {} moves", game.turns().len());
        wins += u32::from(lead.is_some_and(|lead| lead > 0.0));
        distinct.insert(game.turns().collect::<Vec<_>>());
    }
    let Match { ours, theirs, .. } = contest;
    format!(
        "won {wins} of {games} games ({} distinct) at {} ms a move, against {} ms and {} playouts",
        distinct.len(),
        ours.milliseconds_a_move(),
        theirs.milliseconds_a_move(),
        theirs.playouts / theirs.moves.max(1)
    )
}
