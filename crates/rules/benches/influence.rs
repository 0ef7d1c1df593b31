//! The cost of influence after a capture: redoing the affected waves, beside a full recount.

mod timing;

use std::hint::black_box;
use std::sync::Arc;

use fastrand::Rng;
use ranka_rules::{Board, Colour, Game, Influence, Move, Point, RuleSet};
use timing::seconds;

struct Step {
    stone: (Point, Colour),
    captured: Vec<Point>,
}

/// A random game in which no side fills its own eyes.
fn random_game(board: &Arc<Board>, moves: usize, seed: u64) -> Vec<Step> {
    let mut game = Game::new(board.clone(), RuleSet::Japanese.rules());
    let (mut random, mut steps) = (Rng::with_seed(seed), Vec::new());
    while steps.len() < moves {
        let point = Point::new(random.usize(..board.point_count()));
        let colour = game.to_move();
        if !game.position().is_eye(colour, point) && game.play(Move::Place(point)).is_ok() {
            steps.push(Step {
                stone: (point, colour),
                captured: game.last_captures().iter().map(|stone| stone.0).collect(),
            });
        }
    }
    steps
}

/// Follows a game, calling `captured` after each capture.
fn follow(board: &Arc<Board>, steps: &[Step], mut captured: impl FnMut(&Influence)) {
    let mut influence = Influence::new(board.clone());
    for step in steps {
        influence.place(step.stone.0, step.stone.1);
        if !step.captured.is_empty() {
            influence.remove(step.captured.iter().copied());
            captured(&influence);
        }
    }
}

fn measure(lines: usize, games: u64) {
    let board = Board::grid(lines, lines).unwrap();
    // As full as a finished game between people: 270 moves on 19x19.
    let moves = board.point_count() * 3 / 4;
    let games: Vec<_> = (0..games)
        .map(|seed| random_game(&board, moves, seed))
        .collect();
    let mut positions: Vec<(Vec<_>, Vec<_>)> = Vec::new();
    for steps in &games {
        follow(&board, steps, |influence| {
            positions.push((influence.stones().collect(), influence.values().to_vec()));
        });
    }
    let recounts = seconds(|| {
        for (stones, values) in &positions {
            assert_eq!(&Influence::recount(&board, stones.iter().copied()), values);
        }
    });
    let whole_games = seconds(|| {
        for steps in &games {
            follow(&board, steps, |influence| _ = black_box(influence));
        }
    });
    // One update is too short for the processor's clock, so games are timed with and without them.
    let placing = seconds(|| {
        for steps in &games {
            let mut influence = Influence::new(board.clone());
            let mut used = vec![false; board.point_count()];
            for &Step { stone, .. } in steps {
                if !std::mem::replace(&mut used[stone.0.index()], true) {
                    influence.place(stone.0, stone.1);
                }
            }
            black_box(influence);
        }
    });
    let updates = whole_games - placing;
    let each = |seconds: f64| seconds * 1e6 / positions.len() as f64;
    println!(
        "{lines}x{lines}: {} captures, recount {:.0} µs, update {:.0} µs, gain {:.1}",
        positions.len(),
        each(recounts),
        each(updates),
        recounts / updates
    );
}

fn main() {
    measure(19, 400);
    measure(52, 30);
}
