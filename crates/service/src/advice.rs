//! The engine's estimates and hints.

use ranka_engine::{Decision, Network, Player, PlayerOptions, Search, Strength, capture_go};
use ranka_game::{
    Scene,
    wire::{Estimate, Goal, Hint},
};
use ranka_rules::{Colour, Game, Move};

use crate::Stop;

/// Visits on boards up to 19x19. Larger ones get fewer, and take about as long.
const ESTIMATE_VISITS: usize = 12;
const HINT_VISITS: usize = 64;

fn visits(game: &Game, usual: usize) -> u32 {
    (usual * 361 / game.board().point_count()).clamp(1, usual) as u32
}

pub fn estimate(scene: &Scene, stop: Stop) -> Estimate {
    let game = &scene.game;
    let search = Search::new(Network::built_in(), game.board(), 1);
    let found = search.probe(game, visits(game, ESTIMATE_VISITS), stop);
    let lead = match game.to_move() {
        Colour::Black => found.lead,
        Colour::White => -found.lead,
    };
    scene.estimate(&found.ownership, lead)
}

pub fn hint(scene: &Scene, stop: Stop) -> Hint {
    let game = &scene.game;
    if scene.goal == Goal::Capture {
        return scene.hint(capture_go::hint(game));
    }
    let (network, visits) = (Network::built_in(), visits(game, HINT_VISITS));
    let options = PlayerOptions {
        strength: Strength::Visits(visits),
        threads: 1,
        seed: 0,
    };
    scene.hint(
        match Player::new(network.clone(), options).choose(game, stop) {
            Decision::Play(played) => played,
            // Someone who asks for a hint wants to play on, however far behind.
            Decision::Resign => {
                let found = Search::new(network, game.board(), 1).probe(game, visits, stop);
                found
                    .candidates
                    .first()
                    .map_or(Move::Pass, |best| best.played)
            }
        },
    )
}
