//! What is stored. Every later release must read this JSON, so fields are only ever added, and none
//! of it is shared with the views. An event holds its consequences (that the count began, the
//! result), so that a change to the rules' code cannot rewrite an old game.

use ranka_rules::{Colour, Surface};
use serde::{Deserialize, Serialize};

use crate::Damaged;
use crate::editor::{Edition, Presenting};

/// One change to a document. Points are named as in GTP, and on a surface by their index.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Event {
    /// The first event of a game.
    Created {
        title: String,
        settings: Box<Settings>,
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
    /// The count began without passes.
    CountBegun,
    /// A recording changed.
    Recorded(Box<Amendment>),
    /// A recording ended without a count.
    Stopped {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        result: Option<String>,
    },
    /// An event of play in a game that has a clock or is online, with the servers' uptime then and
    /// what the clock that was running came to.
    Timed {
        at: u64,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        clock: Option<(Side, Reading)>,
        event: Box<Event>,
    },
    /// The game ended on time or by forfeit, or was given up as void.
    Ended {
        result: String,
    },
    UndoAsked {
        by: Side,
    },
    UndoDeclined,
    /// A challenge was taken up, on these terms.
    Joined {
        pairing: Pairing,
        handicap: usize,
        komi: f64,
        setup: Vec<String>,
    },
    Said {
        by: Person,
        text: String,
    },
    /// The host removed the message that this event said.
    Struck {
        seq: u32,
    },
    RematchAsked {
        by: Side,
    },
    RematchDeclined,
    Rematched {
        game: String,
    },
    /// A player took the finished game off their list.
    Left {
        by: Side,
    },
    Edited(Box<Edition>),
    Presenting(Box<Presenting>),
}

/// Someone as they were at the time.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Person {
    /// What the server knows them by. It is never shown.
    pub id: String,
    pub handle: String,
    pub name: String,
    pub rank: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Challenge {
    pub challenger: Person,
    /// The colour that they asked for.
    pub colour: Option<Side>,
    pub by_rank: bool,
    pub listed: bool,
    /// Present from the start in a rematch.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pairing: Option<Pairing>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pairing {
    pub joiner: Person,
    pub joiner_plays: Side,
    /// The servers' uptime then.
    pub at: u64,
}

/// A time control, in milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Timing {
    pub main: u32,
    pub overtime: Overtime,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Overtime {
    None,
    Fischer { increment: u32 },
    ByoYomi { period: u32, periods: u32 },
    Canadian { period: u32, stones: u32 },
}

/// What one side has left, in milliseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reading {
    pub main: u32,
    pub period: u32,
    /// Byo-yomi periods, or Canadian stones.
    pub repeats: u32,
    /// The lag that may still be forgiven.
    pub lag: u32,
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
    /// The level is 0 for an outside engine.
    Engine {
        level: u8,
    },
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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub position: Option<Box<StoredPosition>>,
    /// Present for a recording.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub camera: Option<Box<CameraSettings>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clock: Option<Timing>,
    /// Whether two people who hold a seat each have agreed to hints.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub aids: bool,
    /// Whether its result moves the adaptive opponent's level. The store searches for this field.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub adaptive: bool,
    /// The outside engine that has the engine's seat, by the name that the host gave it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub engine: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub online: Option<Box<Challenge>>,
}

/// What a game starts from, in place of an empty board.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredPosition {
    pub stones: Vec<(Side, String)>,
    pub to_move: Side,
    /// Those that Black has taken, and those that White has.
    pub prisoners: [u32; 2],
    /// Whether it begins with the count.
    pub counting: bool,
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CameraSettings {
    /// The players' names, which may be empty.
    pub black: String,
    pub white: String,
    /// What was not given follows what the camera sees.
    pub size_given: bool,
    pub komi_given: bool,
}

/// How a recording differs from what it was. What is absent stays.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Amendment {
    /// With this no move is kept.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opening: Option<Opening>,
    /// How many moves stay.
    pub keep: usize,
    /// The moves that follow those.
    pub moves: Vec<(Side, String)>,
    /// All that are open.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub questions: Option<Vec<StoredQuestion>>,
}

/// A recording before its first move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Opening {
    pub size: usize,
    pub komi: f64,
    pub handicap: usize,
    pub stones: Vec<(Side, String)>,
    pub first: Side,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredQuestion {
    pub id: u32,
    pub doubt: StoredDoubt,
    pub number: usize,
    pub colour: Side,
    pub points: Vec<String>,
    pub answers: Vec<StoredAnswer>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum StoredDoubt {
    Pass,
    Order,
    Shifted,
    Missing,
    Stray,
    Illegal,
    Disturbed,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum StoredAnswer {
    Keep,
    Remove {
        number: usize,
    },
    Place {
        number: usize,
        at: String,
    },
    Insert {
        number: usize,
        colour: Side,
        at: String,
    },
    Swap {
        first: usize,
        second: usize,
    },
    SetUp {
        at: String,
        stone: Option<Side>,
    },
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

impl Event {
    /// Reads events as they are stored.
    pub fn parse_all(stored: &[String]) -> Result<Vec<Event>, Damaged> {
        let events = stored.iter().map(|json| serde_json::from_str(json));
        events.map(|event| event.map_err(Damaged::by)).collect()
    }

    /// Whether it leaves the board and the turn as they were.
    pub fn is_aside(&self) -> bool {
        matches!(
            self,
            Event::Renamed { .. } | Event::Said { .. } | Event::Struck { .. }
        )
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
