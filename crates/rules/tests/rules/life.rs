use std::collections::HashSet;

use fastrand::Rng;
use ranka_rules::{Colour, Position};

use crate::properties::{random_graph, stones};
use crate::{draw, naive};

/// For each point, whether any run of moves by the opponent alone captures `colour` there.
fn capturable(position: &Position, colour: Colour) -> Vec<bool> {
    let (board, start) = (position.board(), stones(position));
    let mut falls = vec![false; start.len()];
    let mut seen = HashSet::from([start.clone()]);
    let mut waiting = vec![start];
    while let Some(stones) = waiting.pop() {
        for point in board.points() {
            falls[point.index()] |= stones[point.index()] != Some(colour);
            if stones[point.index()].is_none() {
                let (next, lost) = naive::place(board, &stones, colour.other(), point);
                if lost[colour.other()] == 0 && seen.insert(next.clone()) {
                    waiting.push(next);
                }
            }
        }
    }
    falls
}

#[test]
fn a_chain_is_unconditionally_alive_exactly_when_no_run_of_moves_captures_it() {
    let (mut alive, mut mortal) = (0, 0);
    for seed in 0..400 {
        let mut random = Rng::with_seed(seed);
        let board = random_graph(&mut random, 8);
        let mut position = Position::new(board.clone());
        for _ in 0..board.point_count() {
            let colour = if random.u8(..4) == 0 {
                Colour::White
            } else {
                Colour::Black
            };
            position.play_unchecked(colour, random.choice(board.points()).unwrap(), |_, _| {});
        }
        let owners = position.unconditional_owners();
        for colour in Colour::BOTH {
            let falls = capturable(&position, colour);
            for (point, _) in position.stones().filter(|&(_, stone)| stone == colour) {
                let lives = !falls[point.index()];
                assert_eq!(
                    owners[point.index()] == Some(colour),
                    lives,
                    "seed {seed}: {point:?}"
                );
                *(if lives { &mut alive } else { &mut mortal }) += 1;
            }
        }
    }
    assert!(alive > 100 && mortal > 100, "{alive} alive, {mortal} not");
}

#[test]
fn a_living_group_keeps_its_eyes_and_what_is_in_them() {
    for (diagram, kept) in [
        (
            ".X.OX... XXXXX... ........ ........",
            "XXXXX... XXXXX... ........ ........",
        ),
        (
            "...X.... XXXX.... ........ ........",
            "........ ........ ........ ........",
        ),
        (
            ".X.X.... XXXO.... ........ ........",
            "........ ........ ........ ........",
        ),
    ] {
        let expected = stones(&draw(kept).0);
        assert_eq!(
            draw(diagram).0.unconditional_owners(),
            expected,
            "{diagram}"
        );
    }
}

#[test]
fn an_eye_is_false_when_the_opponent_holds_its_diagonals() {
    for (diagram, at, real) in [
        ("XXO X.X XXX", "B2", true),
        ("XXO X.X OXX", "B2", false),
        ("X.X XXX ...", "B3", true),
        ("X.X XXO ...", "B3", false),
        (".X. XO. ...", "A3", false),
        (".X. ... ...", "A3", false),
    ] {
        let position = draw(diagram).0;
        let point = position.board().parse_point(at).unwrap();
        assert_eq!(position.is_eye(Colour::Black, point), real, "{diagram}");
        assert!(!position.is_eye(Colour::White, point));
    }
}
