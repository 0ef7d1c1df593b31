//! Random 19x19 games under simple ko, on one core, beside the naive rules of the tests.

#[path = "../tests/rules/naive.rs"]
mod naive;
mod timing;

use fastrand::Rng;
use naive::NaiveGame;
use ranka_rules::{Board, Colour, Game, Move, Point, RuleSet};

/// Ends the rare game that falls into a triple ko.
const MOST_MOVES: usize = 1000;

trait Rules {
    fn is_eye(&self, board: &Board, colour: Colour, point: Point) -> bool;
    /// Plays the move if it is legal, adding the points that it empties to `empty` in order.
    fn try_move(&mut self, played: Move, empty: &mut Vec<Point>) -> bool;
}

impl Rules for Game {
    fn is_eye(&self, _: &Board, colour: Colour, point: Point) -> bool {
        self.position().is_eye(colour, point)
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
    fn is_eye(&self, board: &Board, colour: Colour, point: Point) -> bool {
        let holds = |side, point: &Point| self.now().stones[point.index()] == Some(side);
        let lost = board
            .faces_at(point)
            .filter(|face| face.iter().any(|p| holds(colour.other(), p)));
        board
            .neighbours(point)
            .iter()
            .all(|near| holds(colour, near))
            && lost.count() + usize::from(board.is_on_edge(point)) < 2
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

/// Plays uniformly among the legal points that are not a side's own eyes, until both pass.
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
            if !game.is_eye(board, colour, point) && game.try_move(Move::Place(point), &mut empty) {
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

fn measure(name: &str, games: u64, play: impl Fn(u64) -> usize) {
    let mut moves = 0_usize;
    let seconds = timing::seconds(|| moves = (0..games).map(play).sum());
    let (games, moves) = (games as f64 / seconds, moves as f64 / seconds);
    println!("{name} {games:>6.0} games/s {moves:>8.0} moves/s");
}

fn main() {
    let (board, rules) = (Board::grid(19, 19).unwrap(), RuleSet::Japanese.rules());
    let fast = |seed| playout(&board, Game::new(board.clone(), rules), seed);
    let naive = |seed| playout(&board, NaiveGame::new(&board, rules), seed);
    assert_eq!(fast(0), naive(0), "the two play different games");
    measure("Ranka", 10_000, fast);
    measure("naive", 20, naive);
}
