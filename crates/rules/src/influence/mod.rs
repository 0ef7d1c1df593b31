mod history;
mod wave;

use std::sync::Arc;

use self::history::{Age, Disturbed, History};
use self::wave::Spreader;
use crate::{Board, Colour, Point};

/// A wave at one point. No wave offers 0, so the default stands for none.
#[derive(Clone, Copy, Debug, Default)]
struct Passage {
    offer: i16,
    onward: i16,
}

impl Passage {
    fn new(before: i16, offer: i16) -> Passage {
        let onward = wave::hand_on(before, offer);
        Passage { offer, onward }
    }
}

#[derive(Clone, Debug)]
struct Wave {
    age: Age,
    stone: (Point, Colour),
    course: Vec<(Point, Passage)>,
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
    /// While a wave is spread again, what still holds of its former course.
    unchanged: Vec<Passage>,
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
            unchanged: vec![Passage::default(); points],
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
        if self.waves.last().is_some_and(|wave| wave.age == Age::MAX) {
            self.number_afresh();
        }
        let age = self.waves.last().map_or(0, |wave| wave.age + 1);
        let (stone, mut course) = ((point, colour), Vec::new());
        self.spreader.spread(&self.board, stone, |at, offer| {
            let before = self.histories[at.index()].push(age, offer);
            self.values[at.index()] = wave::receive(before, offer);
            let passage = Passage::new(before, offer);
            course.push((at, passage));
            passage.onward
        });
        self.ages[point.index()] = Some(age);
        self.waves.push(Wave { age, stone, course });
    }

    /// Takes off the stones on these points, as if they had never been placed. Only the later
    /// waves whose course that changes are spread again. Empty points are skipped.
    pub fn remove(&mut self, points: impl IntoIterator<Item = Point>) {
        let mut disturbed = Disturbed::new();
        for point in points {
            let age = self.ages[point.index()].take();
            if let Some(index) = age.and_then(|age| self.wave_index(age)) {
                let Wave { age, course, .. } = self.waves.remove(index);
                for (at, _) in course {
                    self.withdraw(at, age, &mut disturbed);
                }
            }
        }
        // A wave disturbs only later ones, so going by age spreads each at most once.
        while let Some(&(age, _)) = disturbed.first() {
            match self.wave_index(age) {
                Some(index) => self.spread_again(index, &mut disturbed),
                None => _ = disturbed.pop_first(),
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

    fn number_afresh(&mut self) {
        let old = std::mem::replace(self, Influence::new(self.board.clone()));
        old.stones()
            .for_each(|(point, colour)| self.place(point, colour));
    }

    fn wave_index(&self, age: Age) -> Option<usize> {
        self.waves.binary_search_by_key(&age, |wave| wave.age).ok()
    }

    fn withdraw(&mut self, point: Point, age: Age, disturbed: &mut Disturbed) {
        let history = &mut self.histories[point.index()];
        history.revise(age, 0, |later| _ = disturbed.insert((later, point)));
        self.values[point.index()] = history.value();
    }

    /// Spreads the oldest of the disturbed waves.
    fn spread_again(&mut self, index: usize, disturbed: &mut Disturbed) {
        let Wave { age, stone, .. } = self.waves[index];
        let former = std::mem::take(&mut self.waves[index].course);
        for &(at, passage) in &former {
            self.unchanged[at.index()] = passage;
        }
        while let Some(&(_, at)) = disturbed.first().filter(|first| first.0 == age) {
            self.unchanged[at.index()] = Passage::default();
            disturbed.pop_first();
        }
        let mut course = Vec::with_capacity(former.len());
        self.spreader.spread(&self.board, stone, |at, offer| {
            let mut passage = self.unchanged[at.index()];
            if passage.offer != offer {
                let history = &mut self.histories[at.index()];
                let before = history.revise(age, offer, |later| _ = disturbed.insert((later, at)));
                self.values[at.index()] = history.value();
                passage = Passage::new(before, offer);
            }
            course.push((at, passage));
            passage.onward
        });
        self.waves[index].course = course;
        for (at, _) in former {
            self.unchanged[at.index()] = Passage::default();
            if !self.spreader.has_reached(at) {
                self.withdraw(at, age, disturbed);
            }
        }
    }
}
