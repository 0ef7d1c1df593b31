//! What is stored. Every later release must read this JSON, so fields are only ever added, and none
//! of it is shared with the views. An event holds its consequences (that the count began, the
//! result), so that a change to the rules' code cannot rewrite an old game.

use ranka_rules::{Colour, Surface};
use serde::{Deserialize, Serialize};

/// One change to a document. Points are named as in GTP, and on a surface by their index.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Event {
    /// The first event of a game.
    Created {
        title: String,
        settings: Settings,
        /// The whole board unless it is flat, so that no later change to a shape alters this game.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        surface: Option<Box<StoredSurface>>,
    },
    /// The first event of an opened record. The file itself is kept beside the events.
    Opened {
        title: String,
    },
    Renamed {
        title: String,
    },
    /// Free handicap stones were placed.
    Placed {
        at: Vec<String>,
    },
    /// The last free handicap stone was taken back.
    Unplaced,
    Moved {
        at: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        then: Option<Stop>,
    },
    Undone {
        moves: usize,
    },
    Resigned {
        by: Side,
    },
    /// These are now all the dead stones, and no person has accepted them yet.
    Marked {
        dead: Vec<String>,
    },
    Accepted {
        by: Vec<Side>,
        /// Present when this acceptance ends the game.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        result: Option<String>,
    },
    Resumed,
}

/// How a move stopped play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stop {
    Count,
    Void,
    /// This side won Capture Go.
    CapturedBy(Side),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Side {
    Black,
    White,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Seat {
    Person,
    Engine { level: u8 },
}

/// A game's terms, with every default filled in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// A flat board's size. For a surface, only what lists call it.
    pub board: String,
    pub rules: String,
    pub komi: f64,
    pub handicap: usize,
    /// The stones of a fixed handicap. With none, Black places the handicap freely.
    pub setup: Vec<String>,
    pub black: Seat,
    pub white: Seat,
    /// The day it began, as `2026-12-25`.
    pub date: String,
    /// Capture Go.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub first_capture_wins: bool,
}

/// What a board that is not flat is built from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredSurface {
    pub name: String,
    pub positions: Vec<[f32; 3]>,
    /// One of two points is a line that borders no face.
    pub polygons: Vec<Vec<usize>>,
}

impl From<&Surface> for StoredSurface {
    fn from(surface: &Surface) -> StoredSurface {
        let polygons = surface.polygons();
        StoredSurface {
            name: surface.name().to_owned(),
            positions: surface.positions().to_vec(),
            polygons: polygons
                .map(|corners| corners.iter().map(|p| p.index()).collect())
                .collect(),
        }
    }
}

impl Settings {
    /// The engine's level, if it plays this colour.
    pub fn level(&self, colour: Colour) -> Option<u8> {
        let seat = match colour {
            Colour::Black => self.black,
            Colour::White => self.white,
        };
        match seat {
            Seat::Person => None,
            Seat::Engine { level } => Some(level),
        }
    }
}

impl From<Colour> for Side {
    fn from(colour: Colour) -> Side {
        match colour {
            Colour::Black => Side::Black,
            Colour::White => Side::White,
        }
    }
}

impl From<Side> for Colour {
    fn from(side: Side) -> Colour {
        match side {
            Side::Black => Colour::Black,
            Side::White => Colour::White,
        }
    }
}
