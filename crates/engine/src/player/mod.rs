//! An opponent: from a search's findings to a move, a pass or a resignation.

mod ending;
mod level;
mod survey;

use std::sync::Arc;

use ranka_rules::{Board, ByColour, Game, Move};

use self::ending::Finisher;
pub use self::level::Strength;
use self::survey::Survey;
use crate::Network;
use crate::dead::dead_by_ownership;
use crate::search::{Findings, Search};

const HOPELESS_WIN_RATE: f32 = 0.03;
/// One bad reading is no reason to give up.
const HOPELESS_TURNS: u32 = 3;
/// Opening moves within this many points of the best are chosen among by chance.
const OPENING_SLACK: f32 = 0.4;

#[derive(Clone, Copy, Debug)]
pub struct PlayerOptions {
    pub strength: Strength,
    pub threads: usize,
    /// With one thread, the same seed plays the same moves.
    pub seed: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    Play(Move),
    Resign,
}

/// Keep one for a whole game: it goes on from its last search.
pub struct Player {
    network: Arc<Network>,
    options: PlayerOptions,
    rng: fastrand::Rng,
    search: Option<Search>,
    hopeless_turns: ByColour<u32>,
    clean_up: bool,
}

impl Player {
    pub fn new(network: Arc<Network>, options: PlayerOptions) -> Player {
        let rng = fastrand::Rng::with_seed(options.seed);
        Player {
            network,
            options,
            rng,
            search: None,
            hopeless_turns: ByColour::default(),
            clean_up: false,
        }
    }

    /// Makes it capture dead stones before it passes, for counts that take every stone as alive.
    pub fn set_clean_up(&mut self, clean_up: bool) {
        self.clean_up = clean_up;
    }

    pub fn strength(&self) -> Strength {
        self.options.strength
    }

    /// Forgets all that it has searched, and goes on with this network.
    pub fn set_network(&mut self, network: Arc<Network>) {
        (self.network, self.search) = (network, None);
    }

    pub fn search(&mut self, board: &Arc<Board>) -> &mut Search {
        self.search.take_if(|search| search.board() != board);
        self.search
            .get_or_insert_with(|| Search::new(self.network.clone(), board, self.options.threads))
    }

    /// Decides for the side to move. Once `stop` is true it answers with what it knows by then.
    pub fn choose(&mut self, game: &Game, stop: &(dyn Fn() -> bool + Sync)) -> Decision {
        let visits = self.options.strength.visits(game.board());
        let findings = self.search(game.board()).run(game, visits, stop);
        self.decide(game, &findings, stop)
    }

    /// Decides from what its [`search`](Player::search) has found.
    pub fn decide(
        &mut self,
        game: &Game,
        findings: &Findings,
        stop: &(dyn Fn() -> bool + Sync),
    ) -> Decision {
        let style = self.options.strength.style(game.board());
        let network = self.network.clone();
        let survey = Survey::new(
            game,
            dead_by_ownership(game.position(), &findings.ownership),
        );
        let noticed = style
            .sight
            .and_then(|sight| sight.pick(game, &findings.evaluation, &survey, &mut self.rng));
        let chosen = noticed.unwrap_or_else(|| best_move(game, findings, &mut self.rng));
        let (casual, clean_up) = (style.sight.is_some(), self.clean_up);
        let finisher = Finisher {
            search: self.search(game.board()),
            game,
            findings,
            network: &network,
            casual,
            clean_up,
            stop,
        };
        let played = finisher.refine(chosen, &survey);
        // A game that is over is counted, not resigned.
        if self.gives_up(game, findings) && style.resigns && played != Move::Pass {
            Decision::Resign
        } else {
            Decision::Play(played)
        }
    }

    fn gives_up(&mut self, game: &Game, findings: &Findings) -> bool {
        let points = game.board().point_count();
        let margin = (points as f32).sqrt();
        let hopeless = game.handicap() < 2
            && game.position().stones().count() >= points / 4
            && findings.win_rate < HOPELESS_WIN_RATE
            && findings.lead < -margin;
        let turns = &mut self.hopeless_turns[game.to_move()];
        *turns = if hopeless { *turns + 1 } else { 0 };
        *turns >= HOPELESS_TURNS || (hopeless && findings.lead < -4.0 * margin)
    }
}

fn best_move(game: &Game, findings: &Findings, rng: &mut fastrand::Rng) -> Move {
    let is_opening = game.position().stones().count() < 2 + game.board().point_count() / 60;
    let Some(best) = findings.candidates.first() else {
        return findings
            .evaluation
            .sample(game, if is_opening { 0.7 } else { 0.01 }, rng);
    };
    let as_good = findings.candidates.iter().filter(|other| {
        is_opening && 3 * other.visits >= best.visits && other.lead > best.lead - OPENING_SLACK
    });
    rng.choice(as_good.collect::<Vec<_>>())
        .unwrap_or(best)
        .played
}
