use ranka_engine::{
    Decision, Network, Player, PlayerOptions, Strength, dead_stones, free_handicap,
};
use ranka_rules::{Board, Colour, Ending, Game, Move, RuleSet};

use crate::{FINISHED, empty, game};

const STRENGTHS: [Strength; 4] = [
    Strength::Level(1),
    Strength::Level(5),
    Strength::Visits(1),
    Strength::Visits(100),
];

pub fn player(strength: Strength, seed: u64) -> Player {
    Player::new(
        Network::built_in(),
        PlayerOptions {
            strength,
            threads: 1,
            seed,
        },
    )
}

pub fn answer(game: &Game, strength: Strength) -> String {
    match player(strength, 1).choose(game, &|| false) {
        Decision::Play(played) => game.board().move_name(played),
        Decision::Resign => "resign".to_owned(),
    }
}

fn dead_names(game: &Game) -> String {
    let dead = dead_stones(&Network::built_in(), game);
    dead.into_iter()
        .map(|point| game.board().name(point))
        .collect::<Vec<_>>()
        .join(" ")
}

/// Plays to two passes, and returns who resigned if that came first.
pub fn play_out(game: &mut Game, mut players: [Player; 2]) -> Option<Colour> {
    while game.ending().is_none() {
        assert!(
            game.turns().len() < 4 * game.board().point_count() + 30,
            "no end:\n{}",
            game.position()
        );
        match players[game.to_move() as usize].choose(game, &|| false) {
            Decision::Play(played) => game.play(played).unwrap(),
            Decision::Resign => return Some(game.to_move()),
        }
    }
    None
}

#[test]
fn it_passes_in_a_finished_game_and_leaves_dead_stones_alone() {
    for strength in STRENGTHS {
        for colour in Colour::BOTH {
            for rule_set in [RuleSet::Japanese, RuleSet::Chinese] {
                let game = game(FINISHED, colour, rule_set);
                assert_eq!(
                    answer(&game, strength),
                    "pass",
                    "{strength:?} {colour} {rule_set}"
                );
            }
        }
    }
}

#[test]
fn it_closes_an_open_border_even_when_far_ahead_and_the_opponent_has_passed() {
    let open =
        "...XXO... ...XOO... ...XO.... .X.XO..O. ....O.... ..XXO.... ...XOO... .X.XXO.O. ....XO...";
    let mut game = game(open, Colour::White, RuleSet::Japanese);
    game.set_komi(-60.0);
    game.play(Move::Pass).unwrap();
    for strength in STRENGTHS {
        assert!(
            ["D5", "C5"].contains(&answer(&game, strength).as_str()),
            "{strength:?}"
        );
    }
}

#[test]
fn it_does_not_pass_back_in_the_opening() {
    let mut game = empty(Board::grid(9, 9).unwrap(), RuleSet::Japanese);
    for _ in 0..3 {
        game.play(Move::Pass).unwrap();
        for strength in STRENGTHS {
            assert_ne!(
                answer(&game, strength),
                "pass",
                "{strength:?}\n{}",
                game.position()
            );
        }
        game.play(
            game.board()
                .parse_move(&answer(&game, Strength::Visits(1)))
                .unwrap(),
        )
        .unwrap();
    }
}

#[test]
fn asked_to_clean_up_it_captures_dead_stones_before_passing() {
    let mut game = game(FINISHED, Colour::Black, RuleSet::TrompTaylor);
    let mut players = [1, 2].map(|seed| player(Strength::Visits(20), seed));
    players
        .iter_mut()
        .for_each(|player| player.set_clean_up(true));
    assert_eq!(play_out(&mut game, players), None);
    assert_eq!((game.prisoners().black, game.prisoners().white), (1, 1));
}

#[test]
fn it_resigns_a_lost_even_game_but_not_one_with_a_handicap() {
    let lost =
        "......... ..X.X.X.. .X..X..X. ..X...X.. XXX.X.XX. OOXX.X... .OOX..X.. O.OX.X... .O.......";
    let mut game = game(lost, Colour::White, RuleSet::Japanese);
    assert_eq!(answer(&game, Strength::Visits(50)), "resign");
    assert_ne!(answer(&game, Strength::Level(1)), "resign");
    game.set_handicap(4);
    assert_ne!(answer(&game, Strength::Visits(50)), "resign");
}

#[test]
fn games_end_with_closed_borders_on_any_grid() {
    let grids = [(2, 2), (3, 3), (9, 9), (5, 11)]
        .map(|(width, height)| Board::grid(width, height).unwrap());
    for board in grids {
        for seed in 0..3 {
            let mut game = empty(board.clone(), RuleSet::Chinese);
            assert_eq!(
                play_out(
                    &mut game,
                    [1, 2].map(|level| player(Strength::Level(level), seed))
                ),
                None
            );
            assert_eq!(game.ending(), Some(Ending::Passes));
            let count = game.count(&dead_stones(&Network::built_in(), &game));
            let counted = Colour::BOTH.map(|side| count.territory[side] + count.stones[side]);
            let neutral = board.point_count() - counted.iter().sum::<u32>() as usize;
            assert!(
                neutral <= 6,
                "{neutral} neutral points:\n{}",
                game.position()
            );
        }
    }
}

#[test]
fn a_higher_level_beats_a_lower_one() {
    for (seed, levels) in [[6, 1], [1, 6], [8, 3], [3, 8]].into_iter().enumerate() {
        let mut game = empty(Board::grid(9, 9).unwrap(), RuleSet::Chinese);
        let resigned = play_out(
            &mut game,
            levels.map(|level| player(Strength::Level(level), seed as u64)),
        );
        let counted = || {
            game.count(&dead_stones(&Network::built_in(), &game))
                .outcome()
                .winner()
        };
        let stronger = if levels[0] > levels[1] {
            Colour::Black
        } else {
            Colour::White
        };
        assert_eq!(
            resigned.map(Colour::other).or_else(counted),
            Some(stronger),
            "{levels:?}"
        );
    }
}

#[test]
fn a_seed_repeats_its_game_and_another_does_not() {
    let moves = |seed| {
        let mut game = empty(Board::grid(7, 7).unwrap(), RuleSet::Japanese);
        play_out(
            &mut game,
            [3, 7].map(|level| player(Strength::Level(level), seed)),
        );
        game.turns().collect::<Vec<_>>()
    };
    assert_eq!(moves(1), moves(1));
    assert_ne!(moves(1), moves(2));
}

#[test]
fn stones_inside_territory_are_dead() {
    assert_eq!(
        dead_names(&game(FINISHED, Colour::Black, RuleSet::Japanese)),
        "B8 H4"
    );
}

#[test]
fn a_group_with_one_eye_is_dead_and_one_with_two_is_not() {
    let rest = "XXXXX.... ......X.. XXXXXXXXX OOOOOOOOO ......... ..O...O.. .........";
    let dead = |top: &str| {
        dead_names(&game(
            &format!("{top} {rest}"),
            Colour::Black,
            RuleSet::Japanese,
        ))
    };
    assert_eq!(dead(".O.OX.... OOOOX..X."), "");
    assert_eq!(dead(".X.OX.... OOOOX..X."), "D9 A8 B8 C8 D8");
}

#[test]
fn a_seki_is_alive_and_left_alone() {
    let seki =
        ".XXX.OX.. OOOOOOX.X XXXXXXX.. ......X.. XXXXXXXXX OOOOOOOOO ......... ..O...O.. .........";
    for colour in Colour::BOTH {
        let game = game(seki, colour, RuleSet::Chinese);
        assert_eq!(dead_names(&game), "");
        assert!(
            !["A9", "E9"].contains(&answer(&game, Strength::Visits(100)).as_str()),
            "{colour}"
        );
    }
}

#[test]
fn free_handicap_stones_go_on_distinct_points() {
    for (side, count) in [(19, 13), (9, 2), (5, 3), (2, 3)] {
        let board = Board::grid(side, side).unwrap();
        let stones = free_handicap(&Network::built_in(), &board, count);
        assert_eq!(stones.len(), count);
        assert_eq!(
            empty(board, RuleSet::Chinese).place_handicap(&stones),
            Ok(())
        );
    }
}
