//! Whether the engine passes, and names dead stones, as playing on would bear out.

use std::sync::Arc;

use ranka_engine::{Decision, Network, Player, PlayerOptions, Strength, dead_stones};
use ranka_rules::{Board, Game, Move, RuleSet};

/// Who plays on after the count, to capture what is dead.
const JUDGE: Strength = Strength::Visits(48);
/// Filling the last neutral points and kos may move a count by this much.
const CLOSE: f64 = 2.0;

fn play_to_passes(network: &Arc<Network>, game: &mut Game, options: PlayerOptions, clean_up: bool) {
    let mut player = Player::new(network.clone(), options);
    player.set_clean_up(clean_up);
    // The engine never resigns a handicap game, and these rules give nothing for a handicap.
    game.set_handicap(2);
    while game.ending().is_none() && game.turns().len() < 5 * game.board().point_count() {
        let played = match player.choose(game, &|| false) {
            Decision::Play(played) => played,
            Decision::Resign => Move::Pass,
        };
        game.play_unchecked(game.to_move(), played);
    }
}

/// Games at levels 1 to 8 in turn, each counted and then played out.
pub fn report(network: &Arc<Network>, board: &Arc<Board>, games: u64) -> String {
    let (mut ended, mut close, mut same_winner) = (0, 0, 0);
    for seed in 0..games {
        let mut game = Game::new(board.clone(), RuleSet::TrompTaylor.rules());
        game.set_komi(ranka_surface::komi(board, RuleSet::TrompTaylor));
        let level = 1 + seed as u8 % 8;
        let options = |strength| PlayerOptions {
            strength,
            threads: 1,
            seed,
        };
        play_to_passes(network, &mut game, options(Strength::Level(level)), false);
        let (moves, counted) = (game.turns().len(), game.count(&dead_stones(network, &game)));
        ended += u32::from(game.ending().is_some());
        game.resume();
        play_to_passes(network, &mut game, options(JUDGE), true);
        let (counted, played_out) = (counted.lead(), game.count(&[]).lead());
        eprintln!("  level {level}, {moves} moves: counted {counted:+}, played out {played_out:+}");
        close += u32::from((counted - played_out).abs() <= CLOSE);
        same_winner += u32::from(counted * played_out > 0.0);
    }
    format!(
        "of {games} games {ended} ended in passes; played out, {same_winner} kept their winner \
         and {close} their score to within {CLOSE} points"
    )
}
