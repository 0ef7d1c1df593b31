//! What was seen in one picture.

use ranka_rules::Colour;

/// The outermost intersections in pixels, clockwise from the first point of the top row.
pub type Corners = [[f32; 2]; 4];

/// A point is doubtful unless its likeliest state has this chance.
const SURE: f32 = 0.97;

/// The chance of each thing that a point may show. They add up to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sight {
    pub empty: f32,
    pub black: f32,
    pub white: f32,
    /// Behind a hand or a sleeve, or outside the picture.
    pub hidden: f32,
}

impl Sight {
    /// The likeliest state, leaving aside that it may be hidden.
    pub fn stone(self) -> Option<Colour> {
        if self.black.max(self.white) <= self.empty.max(self.hidden) {
            None
        } else if self.black > self.white {
            Some(Colour::Black)
        } else {
            Some(Colour::White)
        }
    }

    pub fn chance_of(self, stone: Option<Colour>) -> f32 {
        match stone {
            None => self.empty,
            Some(Colour::Black) => self.black,
            Some(Colour::White) => self.white,
        }
    }

    pub fn is_doubtful(self) -> bool {
        self.chance_of(self.stone()) < SURE
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PointReading {
    pub sight: Sight,
    /// Where the lines cross, in pixels.
    pub at: [f32; 2],
    /// The middle of the stone if there is one, which height and a careless hand move off `at`.
    pub centre: [f32; 2],
    /// The radius of a stone here, in pixels.
    pub radius: f32,
}

/// A square board as the photographer saw it.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub size: usize,
    /// Row by row from the top left, as a flat board numbers its points.
    pub points: Vec<PointReading>,
}

impl Reading {
    pub fn corners(&self) -> Corners {
        let (last, count) = (self.size - 1, self.points.len());
        [0, last, count - 1, count - self.size].map(|index| self.points[index].at)
    }

    pub fn sights(&self) -> Vec<Sight> {
        self.points.iter().map(|point| point.sight).collect()
    }

    /// From the top row down: `.` empty, `X` Black, `O` White.
    pub fn rows(&self) -> Vec<String> {
        let letter = |point: &PointReading| match point.sight.stone() {
            None => '.',
            Some(Colour::Black) => 'X',
            Some(Colour::White) => 'O',
        };
        let rows = self.points.chunks(self.size);
        rows.map(|row| row.iter().map(letter).collect()).collect()
    }

    /// The indexes of the points that a person should look at.
    pub fn doubtful(&self) -> Vec<usize> {
        (0..self.points.len())
            .filter(|&index| self.points[index].sight.is_doubtful())
            .collect()
    }
}
