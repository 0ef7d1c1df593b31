mod history;
mod wave;

use std::collections::BTreeSet;
use std::sync::Arc;

use self::history::{Age, History};
use self::wave::Spreader;
use crate::{Board, Colour, Point};

#[derive(Clone, Debug)]
struct Wave {
    age: Age,
    stone: (Point, Colour),
    reached: Vec<Point>,
}

/// Who controls each point, from -256 (White) to 256 (Black), kept up as stones come and go.
///
/// Every point starts at 0, and each stone sends out a wave, the oldest stone first. With `s` as
/// 1 for Black and -1 for White:
///
/// 1. The stone's point becomes `256 s`. It is the first ring, and carries 256.
/// 2. The next ring is every point not yet reached that touches a carrying point of this ring.
///    Each is offered `e`: half, rounded down, of the most that any such neighbour carries.
/// 3. With `v` its value before, the point becomes `v + s e`, clamped, and it carries
///    `e - max(0, -s v)` if that is above 1.
/// 4. This repeats from 2 until no point carries.
///
/// It knows nothing of captures: tell it which stones leave the board.
///
/// ```
/// use ranka_rules::{Board, Colour, Influence, Point};
///
/// let line = Board::graph(&[vec![1], vec![0, 2], vec![1, 3], vec![2]], &[])?;
/// let mut influence = Influence::new(line);
/// influence.place(Point::new(0), Colour::Black);
/// assert_eq!(influence.values(), [256, 128, 64, 32]);
/// influence.place(Point::new(3), Colour::White);
/// assert_eq!(influence.values(), [256, 96, -64, -256]);
/// influence.remove([Point::new(0)]);
/// assert_eq!(influence.values(), [-32, -64, -128, -256]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Influence {
    board: Arc<Board>,
    values: Vec<i16>,
    histories: Vec<History>,
    /// The age of the stone on each point.
    ages: Vec<Option<Age>>,
    /// Oldest first.
    waves: Vec<Wave>,
    spreader: Spreader,
}

impl Influence {
    /// The value of a point that is wholly Black's. White's is its negative.
    pub const FULL: i16 = wave::FULL;

    /// The influence on an empty board.
    pub fn new(board: Arc<Board>) -> Influence {
        let points = board.point_count();
        Influence {
            values: vec![0; points],
            histories: vec![History::default(); points],
            ages: vec![None; points],
            waves: Vec::new(),
            spreader: Spreader::new(&board),
            board,
        }
    }

    /// The values for these stones, given oldest first, with nothing kept for later changes.
    pub fn recount(board: &Board, stones: impl IntoIterator<Item = (Point, Colour)>) -> Vec<i16> {
        let (mut values, mut spreader) = (vec![0; board.point_count()], Spreader::new(board));
        for stone in stones {
            spreader.apply(board, stone, &mut values);
        }
        values
    }

    /// One value for each point, in point order.
    pub fn values(&self) -> &[i16] {
        &self.values
    }

    /// The stones, oldest first.
    pub fn stones(&self) -> impl ExactSizeIterator<Item = (Point, Colour)> {
        self.waves.iter().map(|wave| wave.stone)
    }

    /// Adds the newest stone, in place of any that is on its point.
    pub fn place(&mut self, point: Point, colour: Colour) {
        self.remove([point]);
        let age = self.waves.last().map_or(0, |wave| wave.age + 1);
        let stone = (point, colour);
        self.spreader.spread(&self.board, stone, |at, offer| {
            let before = self.histories[at.index()].push(age, offer);
            self.values[at.index()] = wave::receive(before, offer);
            before
        });
        self.ages[point.index()] = Some(age);
        self.waves.push(Wave {
            age,
            stone,
            reached: self.spreader.reached().to_vec(),
        });
    }

    /// Takes off the stones on these points, as if they had never been placed. Only the later
    /// waves whose course that changes are spread again. Empty points are skipped.
    pub fn remove(&mut self, points: impl IntoIterator<Item = Point>) {
        let mut disturbed = BTreeSet::new();
        for point in points {
            let age = self.ages[point.index()].take();
            if let Some(index) = age.and_then(|age| self.wave_index(age)) {
                let Wave { age, reached, .. } = self.waves.remove(index);
                for at in reached {
                    self.withdraw(at, age, &mut disturbed);
                }
            }
        }
        // A wave disturbs only later ones, so going by age spreads each at most once.
        while let Some(age) = disturbed.pop_first() {
            if let Some(index) = self.wave_index(age) {
                self.spread_again(index, &mut disturbed);
            }
        }
    }

    /// The values if a stone were placed and the stones on `captured` then left the board.
    pub fn preview(&self, point: Point, colour: Colour, captured: &[Point]) -> Vec<i16> {
        if captured.is_empty() && self.ages[point.index()].is_none() {
            let mut values = self.values.clone();
            Spreader::new(&self.board).apply(&self.board, (point, colour), &mut values);
            return values;
        }
        let mut after = self.clone();
        after.place(point, colour);
        after.remove(captured.iter().copied());
        after.values
    }

    fn wave_index(&self, age: Age) -> Option<usize> {
        self.waves.binary_search_by_key(&age, |wave| wave.age).ok()
    }

    fn withdraw(&mut self, point: Point, age: Age, disturbed: &mut BTreeSet<Age>) {
        let history = &mut self.histories[point.index()];
        history.revise(age, 0, disturbed);
        self.values[point.index()] = history.value();
    }

    fn spread_again(&mut self, index: usize, disturbed: &mut BTreeSet<Age>) {
        let Wave { age, stone, .. } = self.waves[index];
        self.spreader.spread(&self.board, stone, |at, offer| {
            let history = &mut self.histories[at.index()];
            let before = history.revise(age, offer, disturbed);
            self.values[at.index()] = history.value();
            before
        });
        let mut reached = std::mem::take(&mut self.waves[index].reached);
        for at in reached.drain(..) {
            if !self.spreader.has_reached(at) {
                self.withdraw(at, age, disturbed);
            }
        }
        reached.extend(self.spreader.reached());
        self.waves[index].reached = reached;
    }
}
