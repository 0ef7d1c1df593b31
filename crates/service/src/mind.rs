//! The engine's part in one game.

use std::{sync::Arc, time::Duration};

use ranka_engine::{
    Decision, Network, Player, PlayerOptions, Strength, capture_go, dead_stones, free_handicap,
};
use ranka_game::{Answer, Job};
use ranka_rules::Game;

use crate::{Machine, Stop};

/// The longest that a move takes, however few of its level's visits it has had by then.
#[derive(Clone, Copy, Debug)]
pub struct Patience {
    pub search: Duration,
    /// For the short searches that then check a pass, or a move inside territory.
    pub check: Duration,
}

/// It remembers its search from one job to the next.
pub struct Mind {
    machine: Machine,
    kept: Option<(Arc<Network>, Player)>,
}

impl Mind {
    pub fn new(machine: Machine) -> Mind {
        Mind {
            machine,
            kept: None,
        }
    }

    /// Whether a chosen network does this job. The levels below were fitted on the built-in one.
    pub fn is_for_the_strongest(job: Job) -> bool {
        matches!(job, Job::Move { level } if Strength::Level(level) == Strength::FULL)
    }

    pub fn answer(
        &mut self,
        (job, game): (Job, &Game),
        network: Arc<Network>,
        patience: Option<Patience>,
        stop: Stop,
    ) -> Answer {
        let machine = self.machine;
        let level = match job {
            Job::Move { level } => level,
            Job::CaptureMove { level } => {
                return Answer::Move(capture_go::gentle_move(game, level, (machine.random)()));
            }
            Job::Handicap { stones } => {
                return Answer::Handicap(free_handicap(&network, game.board(), stones));
            }
            Job::DeadStones => return Answer::DeadStones(dead_stones(&network, game)),
        };
        let within = |time: Option<Duration>| {
            let is_late = time.map(|time| machine.after(time));
            move || stop() || is_late.as_ref().is_some_and(|is_late| is_late())
        };
        let player = self.player(network, Strength::Level(level));
        let visits = player.strength().visits(game.board());
        let search = player.search(game.board());
        let findings = search.run(game, visits, &within(patience.map(|it| it.search)));
        match player.decide(game, &findings, &within(patience.map(|it| it.check))) {
            Decision::Play(played) => Answer::Move(played),
            Decision::Resign => Answer::Resign,
        }
    }

    fn player(&mut self, network: Arc<Network>, strength: Strength) -> &mut Player {
        self.kept
            .take_if(|(before, _)| !Arc::ptr_eq(before, &network));
        let options = PlayerOptions {
            strength,
            threads: self.machine.threads,
            seed: (self.machine.random)(),
        };
        let new = || (network.clone(), Player::new(network, options));
        &mut self.kept.get_or_insert_with(new).1
    }
}
