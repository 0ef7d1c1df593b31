//! Influence, beside its definition written out plainly.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use ranka_rules::{Board, Colour, Influence, Point, Position};

use crate::properties::random_graph;

fn by_definition(board: &Board, oldest_first: &[(Point, Colour)]) -> Vec<i16> {
    let mut values = vec![0_i16; board.point_count()];
    for &(stone, colour) in oldest_first {
        let s = if colour == Colour::Black { 1 } else { -1 };
        values[stone.index()] = 256 * s;
        let mut reached = BTreeSet::from([stone]);
        let mut carrying = BTreeMap::from([(stone, 256)]);
        while !carrying.is_empty() {
            let touched = carrying.keys().flat_map(|&point| board.neighbours(point));
            let ring: Vec<Point> = touched.copied().filter(|&p| reached.insert(p)).collect();
            let mut next = BTreeMap::new();
            for point in ring {
                let around = board.neighbours(point).iter();
                let e = around.filter_map(|near| carrying.get(near)).max().unwrap() / 2;
                let v = values[point.index()];
                values[point.index()] = (v + s * e).clamp(-256, 256);
                let carried = e - 0.max(-s * v);
                if carried > 1 {
                    next.insert(point, carried);
                }
            }
            carrying = next;
        }
    }
    values
}

#[test]
fn a_lone_stone_halves_with_each_step_and_reaches_eight() {
    let board = Board::grid(11, 2).unwrap();
    let values = Influence::recount(&board, [(Point::new(0), Colour::White)]);
    assert_eq!(
        values[..11],
        [-256, -128, -64, -32, -16, -8, -4, -2, -1, 0, 0]
    );
    assert_eq!(values[11..], [-128, -64, -32, -16, -8, -4, -2, -1, 0, 0, 0]);
}

#[test]
fn it_equals_the_definition_through_captures_on_grids_and_graphs() {
    let mut captures = 0;
    for seed in 0..42 {
        let mut random = Rng::with_seed(seed);
        let board = match seed % 3 {
            0 => Board::grid(random.usize(2..=14), random.usize(2..=6)).unwrap(),
            _ => random_graph(&mut random, 40),
        };
        let mut position = Position::new(board.clone());
        let (mut influence, mut stones) = (Influence::new(board.clone()), Vec::new());
        for _ in 0..2 * board.point_count() {
            // Any point will do, so stones are replaced and commit suicide too.
            let point = Point::new(random.usize(..board.point_count()));
            let colour = Colour::BOTH[random.usize(..2)];
            let mut captured = Vec::new();
            position.play_unchecked(colour, point, |stone, _| captured.push(stone));
            stones.retain(|&(at, _)| at != point);
            stones.push((point, colour));
            stones.retain(|(at, _)| !captured.contains(at));
            captures += captured.len();

            let expected = by_definition(&board, &stones);
            let previewed = influence.preview(point, colour, &captured);
            influence.place(point, colour);
            influence.remove(captured);
            assert_eq!(influence.values(), expected, "seed {seed}");
            assert_eq!(previewed, expected, "seed {seed}");
            assert_eq!(Influence::recount(&board, stones.clone()), expected);
            assert!(influence.stones().eq(stones.iter().copied()));
        }
    }
    assert!(captures > 200, "only {captures} stones were captured");
}

#[test]
fn taking_old_stones_off_a_large_board_leaves_no_trace_of_them() {
    let (board, mut random) = (Board::grid(25, 25).unwrap(), Rng::with_seed(1));
    let mut points: Vec<_> = board.points().collect();
    random.shuffle(&mut points);
    let colours = Colour::BOTH.into_iter().cycle();
    let mut stones: Vec<_> = points.into_iter().zip(colours).take(240).collect();
    let mut influence = Influence::new(board.clone());
    for &(point, colour) in &stones {
        influence.place(point, colour);
    }
    while !stones.is_empty() {
        let taken = (0..12).map(|_| stones.remove(random.usize(..stones.len())).0);
        influence.remove(taken);
        assert_eq!(influence.values(), by_definition(&board, &stones));
    }
}
