use ranka_engine::{Evaluator, Network, Strength, Topology, dead_stones};
use ranka_rules::{Colour, Ending, Game, Move, RuleSet};
use ranka_surface::parse_board;

use crate::empty;
use crate::play::{answer, play_out, player};

#[test]
fn every_level_plays_a_stone_on_every_shape() {
    for name in ["cube:3", "sphere:4", "torus:5", "cylinder:5", "mobius:3"] {
        let mut game = empty(parse_board(name).unwrap(), RuleSet::Japanese);
        game.play(game.board().parse_move("7").unwrap()).unwrap();
        for level in Strength::LEVELS {
            let played = game
                .board()
                .parse_move(&answer(&game, Strength::Level(level)));
            assert!(
                matches!(played, Ok(stone @ Move::Place(_)) if game.check(stone).is_ok()),
                "{name}, level {level}: {played:?}"
            );
        }
    }
}

#[test]
fn games_on_surfaces_end_in_passes_with_closed_borders() {
    for (seed, name) in (0..).zip(["cube:3", "cube:4", "torus:7", "cylinder:7", "mobius:3"]) {
        let mut game = empty(parse_board(name).unwrap(), RuleSet::Chinese);
        let players = [1, 2].map(|level| player(Strength::Level(level), seed));
        assert_eq!(play_out(&mut game, players), None);
        assert_eq!(game.ending(), Some(Ending::Passes));
        let count = game.count(&dead_stones(&Network::built_in(), &game));
        let counted = Colour::BOTH.map(|side| count.territory[side] + count.stones[side]);
        let neutral = game.board().point_count() as u32 - counted[0] - counted[1];
        assert!(neutral <= 6, "{name}: {neutral} neutral points");
    }
}

#[test]
fn a_lead_that_decides_a_flat_game_leaves_one_on_a_surface_in_doubt() {
    let win_rate = |name| {
        let mut game = empty(parse_board(name).unwrap(), RuleSet::Chinese);
        game.set_komi(-60.0);
        let (network, topology) = (Network::built_in(), Topology::new(game.board()));
        let evaluation = Evaluator::new(&network, &topology).evaluate(&game);
        evaluation.win_rate(&game)
    };
    let (flat, torus) = (win_rate("12"), win_rate("torus:12"));
    assert!(flat > 0.95 && torus < 0.82, "{flat} and {torus}");
}

/// Two rings of each colour round a torus, and a stone inside each one's territory.
fn banded_torus(to_move: Colour) -> Game {
    let mut game = empty(parse_board("torus:8").unwrap(), RuleSet::Japanese);
    let rows = "XXXXXXXX ..X.O.X. ..X...X. XXXXXXXX OOOOOOOO O..O..O. O..O.XO. OOOOOOOO";
    let points = game.board().points();
    for (point, symbol) in points.zip(rows.chars().filter(|&symbol| symbol != ' ')) {
        game.set_up(point, "XO".find(symbol).map(|side| Colour::BOTH[side]));
    }
    game.set_to_move(to_move);
    game
}

#[test]
fn on_a_finished_torus_it_names_the_dead_stones_and_passes() {
    for colour in Colour::BOTH {
        let game = banded_torus(colour);
        let dead = dead_stones(&Network::built_in(), &game);
        assert_eq!(dead.iter().map(|p| p.index()).collect::<Vec<_>>(), [12, 53]);
        for strength in [
            Strength::Level(1),
            Strength::Level(5),
            Strength::Visits(100),
        ] {
            assert_eq!(answer(&game, strength), "pass", "{colour}, {strength:?}");
        }
    }
}
