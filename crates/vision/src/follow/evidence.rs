//! The stays in order of time, each with the cost of taking it for a move and of leaving it out.

use std::sync::Arc;

use ranka_rules::{Board, Colour, Grid, Point};

use super::cost;
use super::stays::{Frame, Stay};

/// How fast the game goes, which tells a misreading in a video from a move in a folder.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pace {
    pub frames_a_move: Frame,
}

impl Pace {
    /// The most frames that are too few to mean anything. It is 0 at one frame a move.
    pub fn flicker(self) -> u32 {
        match self.frames_a_move {
            ..2 => 0,
            2..10 => 1,
            10.. => 2,
        }
    }

    /// The frames that must show a change before the record does.
    pub fn patience(self) -> u32 {
        self.flicker().max(1) + 1
    }
}

/// A stay as the search sees it. It holds nothing that changes with every frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stone {
    pub id: u32,
    pub point: Point,
    pub colour: Colour,
    pub after: Frame,
    pub likely_after: Frame,
    pub first: Frame,
    pub gone: Option<Frame>,
    /// It has gone, and not merely faded in glare.
    pub went_clearly: bool,
    /// In tenths.
    pub clearness: u8,
    pub is_glimpse: bool,
    /// It may have been there from the start.
    pub is_early: bool,
    pub reappearance: Option<Reappearance>,
}

/// How soon a stone followed another of its colour on its point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reappearance {
    Unbroken,
    AfterOneFrame,
    /// No frame in between was clear.
    AfterFading,
    Later,
}

impl Stone {
    /// `None` until enough frames have shown it, unless there will be no more.
    pub fn of(stay: &Stay, pace: Pace, is_final: bool) -> Option<Stone> {
        let is_shown = |frames: u32| is_final || frames >= pace.patience();
        let gone = stay.gone.filter(|&gone| gone < 0 || is_shown(stay.absent));
        let is_new = gone.is_none() && !is_shown(stay.frames) && !stay.is_recorded;
        let reappearance = match stay.break_before {
            Some(frames) if frames <= pace.flicker() => Some(Reappearance::Unbroken),
            Some(1) => Some(Reappearance::AfterOneFrame),
            Some(_) if stay.clear_break_before <= pace.flicker() => Some(Reappearance::AfterFading),
            Some(_) => Some(Reappearance::Later),
            None => None,
        };
        let is_known = !is_new || stay.break_before.is_some_and(|frames| frames <= 1);
        (is_known && !stay.is_refused).then(|| Stone {
            id: stay.id,
            point: stay.point,
            colour: stay.colour,
            after: stay.after,
            likely_after: stay.likely_after,
            first: stay.first,
            gone,
            went_clearly: gone.is_some_and(|gone| gone < 0 || stay.clearly_absent > 0),
            clearness: (stay.clearness() * 10.0).round() as u8,
            is_glimpse: stay.frames <= pace.flicker(),
            is_early: stay.empty_before <= pace.flicker(),
            reappearance,
        })
    }

    /// Whether the two are so alike that the search need not run again.
    pub fn is_like(&self, other: &Stone) -> bool {
        let clearness = other.clearness;
        self.clearness.abs_diff(clearness) <= 1 && Stone { clearness, ..*self } == *other
    }

    pub fn is_in_first_frame(&self) -> bool {
        self.first == 0 && self.is_early
    }
}

#[derive(Clone, Debug)]
pub struct Prices {
    pub as_move: f32,
    pub as_stray: f32,
    /// The neighbouring points that lost a stone of this colour as this one came.
    pub came_from: Vec<Point>,
}

#[derive(Clone, Debug)]
pub struct Evidence {
    pub board: Arc<Board>,
    pub grid: Grid,
    pub stars: Vec<Point>,
    pub pace: Pace,
    /// In order of first sighting.
    pub stones: Vec<Stone>,
    pub prices: Vec<Prices>,
    /// Whether the first frame had stones.
    pub starts_with_stones: bool,
}

impl Evidence {
    pub fn new(grid: Grid, board: Arc<Board>, pace: Pace, stones: Vec<Stone>) -> Evidence {
        let is_setup = |stone: &Stone| stone.is_in_first_frame() && !stone.is_glimpse;
        let mut evidence = Evidence {
            board,
            grid,
            stars: grid.star_points(),
            pace,
            starts_with_stones: stones.iter().any(is_setup),
            stones,
            prices: Vec::new(),
        };
        let indexes = 0..evidence.stones.len();
        evidence.prices = indexes.map(|index| evidence.price(index)).collect();
        evidence
    }

    pub fn index_of(&self, id: u32) -> Option<usize> {
        self.stones.iter().position(|stone| stone.id == id)
    }

    /// In lines, a diagonal step being one.
    pub fn distance(&self, a: Point, b: Point) -> usize {
        let (a, b) = (self.grid.coordinates(a), self.grid.coordinates(b));
        a.0.abs_diff(b.0).max(a.1.abs_diff(b.1))
    }

    fn price(&self, index: usize) -> Prices {
        let stone = &self.stones[index];
        let clearness = f32::from(stone.clearness) / 10.0;
        let slack = self.pace.frames_a_move;
        let times = stone.after.max(stone.first - 20 * slack) - slack..=stone.first + slack;
        let went_as_it_came = |old: &&Stone| {
            old.gone.is_some_and(|gone| times.contains(&gone))
                && old.went_clearly
                && old.colour == stone.colour
                && old.first < stone.first
                && self.distance(old.point, stone.point) == 1
        };
        let neighbours = self.stones[..index].iter().filter(went_as_it_came);
        let came_from: Vec<_> = neighbours.map(|old| old.point).collect();

        let mut as_stray = match stone.gone {
            None if came_from.is_empty() => cost::STRAY * clearness,
            None => cost::STRAY_NEIGHBOUR,
            Some(gone) if stone.went_clearly => self.as_taken_back(index, gone),
            Some(gone) => self
                .as_taken_back(index, gone)
                .max(cost::FADED_STRAY * clearness),
        };
        as_stray *= clearness
            * if stone.is_glimpse {
                cost::GLIMPSED
            } else {
                1.0
            };
        let mut as_move = cost::UNCLEAR * (1.0 - clearness);
        if stone.reappearance == Some(Reappearance::Unbroken) {
            as_move += cost::UNSEEN;
        } else if stone.is_glimpse {
            as_move += cost::UNCLEAR / 2.0;
        }
        if stone.is_early && self.starts_with_stones {
            as_move += 2.0 * cost::ODD_START;
        }
        Prices {
            as_move,
            as_stray,
            came_from,
        }
    }

    /// Moves are taken back from the last, so a stone that others outstayed was hardly one.
    fn as_taken_back(&self, index: usize, gone: Frame) -> f32 {
        let first = self.stones[index].first;
        let meanwhile = (self.stones[index..].iter())
            .take_while(|later| later.first < gone)
            .filter(|later| later.first > first && !later.is_glimpse);
        let weight = |later: &Stone| match later.gone {
            Some(went) if went <= gone => cost::OVERTAKEN,
            _ => 3.0 * cost::OVERTAKEN,
        };
        (cost::TAKEN_BACK + meanwhile.take(8).map(weight).sum::<f32>()).min(cost::MOST_TAKEN_BACK)
    }
}
