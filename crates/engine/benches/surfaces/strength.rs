//! The network against the classical search, at equal time a move on one core.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use ranka_engine::{Decision, Network, Player, PlayerOptions, Strength};
use ranka_rules::{Board, Colour, Game, Outcome, RuleSet};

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
    /// Plays to a resignation, or until both pass. Then every stone is taken as alive.
    fn play(&mut self, game: &mut Game, player: &mut Player, ours: Colour, seed: u64) -> Outcome {
        let mut rng = fastrand::Rng::with_seed(seed);
        while game.ending().is_none() && game.turns().len() < 4 * game.board().point_count() {
            let started = Instant::now();
            let (decision, effort) = if game.to_move() == ours {
                let stop = || started.elapsed() >= self.time;
                (player.choose(game, &stop), &mut self.ours)
            } else {
                // The network overruns when it looks for dead stones, and that time is made up.
                let owed = self.ours.time.saturating_sub(self.theirs.time);
                let deadline = started + owed.clamp(self.time, 10 * self.time);
                let (decision, playouts) = classical::choose(game, deadline, &mut rng);
                self.theirs.playouts += playouts;
                (decision, &mut self.theirs)
            };
            effort.moves += 1;
            effort.time += started.elapsed();
            match decision {
                Decision::Play(played) => game.play(played).expect("both play legal moves"),
                Decision::Resign => return Outcome::Resignation(game.to_move().other()),
            }
        }
        game.count(&[]).outcome()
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
        let outcome = contest.play(&mut game, &mut player, ours, seed);
        eprintln!("  as {ours}: {outcome} after {} moves", game.turns().len());
        wins += u32::from(outcome.winner() == Some(ours));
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
