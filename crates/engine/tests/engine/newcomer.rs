//! Level 1 against a stand-in for someone who has just learnt the rules.

use ranka_engine::{Decision, Network, Player, PlayerOptions, Strength, dead_stones};
use ranka_rules::{Board, Colour, Game, Move, Point, RuleSet};

use crate::empty;

const GAMES: u64 = 40;

/// Captures when it can, runs from atari, and otherwise plays at random beside other stones.
fn newcomer_move(game: &Game, rng: &mut fastrand::Rng) -> Move {
    let (position, board, own) = (game.position(), game.board(), Some(game.to_move()));
    let owners = game.count(&[]).owners;
    let appeal = |point: Point| {
        let mut next = game.clone();
        next.play(Move::Place(point)).ok()?;
        let captures = !next.last_captures().is_empty();
        let is_enclosed = owners[point.index()].is_some() && game.turns().len() > 12;
        let beside = |test: &dyn Fn(Point) -> bool| {
            f32::from(board.neighbours(point).iter().any(|&p| test(p)))
        };
        let appeal = 5.0 * f32::from(captures)
            + 4.0 * beside(&|p| position.stone(p) == own && position.atari(p).is_some())
            + beside(&|p| position.stone(p) == own)
            + 0.7 * beside(&|p| position.stone(p) == own.map(Colour::other))
            - f32::from(board.is_on_edge(point));
        (captures || !(is_enclosed || next.position().atari(point).is_some()))
            .then(|| (appeal + 2.0 * rng.f32(), point))
    };
    let best = board
        .points()
        .filter_map(appeal)
        .max_by(|a, b| a.0.total_cmp(&b.0));
    best.map_or(Move::Pass, |(_, point)| Move::Place(point))
}

#[test]
fn a_newcomer_beats_level_one_which_answers_locally_and_keeps_its_eyes() {
    let (mut wins, mut answers, mut local, mut eyes_filled) = (0, 0, 0, 0);
    for seed in 0..GAMES {
        let mut game = empty(Board::grid(9, 9).unwrap(), RuleSet::Japanese);
        let grid = game.board().as_grid().unwrap();
        let options = PlayerOptions {
            strength: Strength::Level(1),
            threads: 1,
            seed,
        };
        let (mut engine, mut rng) = (
            Player::new(Network::built_in(), options),
            fastrand::Rng::with_seed(!seed),
        );
        while game.ending().is_none() {
            let last = newcomer_move(&game, &mut rng);
            game.play(last).unwrap();
            if game.ending().is_some() {
                break;
            }
            let Decision::Play(answer) = engine.choose(&game, &|| false) else {
                panic!("level 1 resigned")
            };
            if let (Some(last), Some(answer)) = (last.point(), answer.point()) {
                let ((x, y), (ax, ay)) = (grid.coordinates(last), grid.coordinates(answer));
                let position = game.position();
                let saves = game
                    .board()
                    .neighbours(answer)
                    .iter()
                    .any(|&p| position.atari(p).is_some());
                answers += 1;
                local += usize::from(x.abs_diff(ax) + y.abs_diff(ay) <= 2);
                eyes_filled += usize::from(position.is_eye(Colour::White, answer) && !saves);
            }
            game.play(answer).unwrap();
        }
        let outcome = game
            .count(&dead_stones(&Network::built_in(), &game))
            .outcome();
        wins += u64::from(outcome.winner() == Some(Colour::Black));
    }
    println!("the newcomer won {wins} of {GAMES}; {local} of {answers} answers were local");
    assert!(2 * wins > GAMES, "{wins} wins");
    assert!(
        2 * local > answers,
        "{local} of {answers} answers were local"
    );
    assert_eq!(eyes_filled, 0);
}
