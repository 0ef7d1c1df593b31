//! Random 19x19 games under simple ko, on one core, beside the naive rules of the tests.
//!
//! Both play the same games. Each game is played several times and its fastest time is kept, since
//! that is the one that other programs disturbed least.

#[path = "../tests/rules/naive.rs"]
mod naive;

use std::time::Instant;

use fastrand::Rng;
use naive::NaiveGame;
use ranka_rules::{Board, Colour, Game, Move, Point, RuleSet};

/// Ends the rare game that falls into a triple ko.
const MOST_MOVES: usize = 1000;
const GAMES: u64 = 200;
const ROUNDS: usize = 5;

trait Rules {
    fn stone(&self, point: Point) -> Option<Colour>;
    /// Plays the move if it is legal, adding the points that it empties to `empty` in order.
    fn try_move(&mut self, played: Move, empty: &mut Vec<Point>) -> bool;
}

impl Rules for Game {
    fn stone(&self, point: Point) -> Option<Colour> {
        self.position().stone(point)
    }

    fn try_move(&mut self, played: Move, empty: &mut Vec<Point>) -> bool {
        let legal = self.play(played).is_ok();
        if legal {
            let first = empty.len();
            empty.extend(self.last_captures().iter().map(|&(point, _)| point));
            empty[first..].sort_unstable();
        }
        legal
    }
}

impl Rules for NaiveGame<'_> {
    fn stone(&self, point: Point) -> Option<Colour> {
        self.now().stones[point.index()]
    }

    fn try_move(&mut self, played: Move, empty: &mut Vec<Point>) -> bool {
        let legal = self.play(played).is_ok();
        if let (true, [.., before, now]) = (legal, &self.past[..])
            && before.prisoners != now.prisoners
        {
            let emptied = |&i: &usize| before.stones[i].is_some() && now.stones[i].is_none();
            empty.extend((0..now.stones.len()).filter(emptied).map(Point::new));
        }
        legal
    }
}

/// Plays uniformly among the legal points that a side has not surrounded itself, until both pass.
fn playout(board: &Board, mut game: impl Rules, seed: u64) -> usize {
    let mut random = Rng::with_seed(seed);
    let mut empty: Vec<_> = board.points().collect();
    let (mut colour, mut moves, mut passes) = (Colour::Black, 0, 0);
    while passes < 2 && moves < MOST_MOVES {
        let mut untried = empty.len();
        loop {
            if untried == 0 {
                game.try_move(Move::Pass, &mut empty);
                passes += 1;
                break;
            }
            let index = random.usize(..untried);
            let point = empty[index];
            let is_own = board
                .neighbours(point)
                .iter()
                .all(|&near| game.stone(near) == Some(colour));
            if !is_own && game.try_move(Move::Place(point), &mut empty) {
                empty.swap_remove(index);
                passes = 0;
                break;
            }
            untried -= 1;
            empty.swap(index, untried);
        }
        (colour, moves) = (colour.other(), moves + 1);
    }
    moves
}

/// Prints the speed of `play`, and returns how many moves its games had.
fn measure(name: &str, play: impl Fn(u64) -> usize) -> usize {
    let mut fastest = [f64::INFINITY; GAMES as usize];
    let mut moves = 0;
    for _ in 0..ROUNDS {
        moves = 0;
        for (seed, seconds) in (0..GAMES).zip(&mut fastest) {
            let start = Instant::now();
            moves += play(seed);
            *seconds = seconds.min(start.elapsed().as_secs_f64());
        }
    }
    let seconds: f64 = fastest.iter().sum();
    let (games, millions) = (GAMES as f64 / seconds, moves as f64 / seconds / 1e6);
    println!("{name:<6} {games:>7.0} games/s {millions:>6.2} million moves/s");
    moves
}

fn main() {
    let (board, rules) = (Board::grid(19, 19).unwrap(), RuleSet::Japanese.rules());
    let moves = measure("Ranka", |seed| {
        playout(&board, Game::new(board.clone(), rules), seed)
    });
    let naive_moves = measure("naive", |seed| {
        playout(&board, NaiveGame::new(&board, rules), seed)
    });
    assert_eq!(moves, naive_moves, "the two played different games");
    println!("{} moves a game", moves / GAMES as usize);
}
