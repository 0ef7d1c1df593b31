//! Reading a picture, and recording a game from a camera.

use serde::{Deserialize, Serialize};

use super::{Colour, RulesName};

/// Where a point lies in a picture, in pixels from its top left.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ScannedPoint {
    /// Where the lines cross.
    pub at: [f32; 2],
    /// The middle of the stone if there is one, and otherwise `at`.
    pub centre: [f32; 2],
    /// Of a stone here.
    pub radius: f32,
}

/// A square board as the photographer saw it: the reply to `POST /api/scans`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Scan {
    /// Of the picture, once it is turned as its EXIF data says.
    pub width: u32,
    pub height: u32,
    /// The lines each way.
    pub size: u32,
    /// From the top row down: `.` empty, `X` Black, `O` White.
    pub rows: Vec<String>,
    /// The outermost intersections, clockwise from the first point of the top row.
    pub corners: [[f32; 2]; 4],
    /// Row by row from the top left.
    pub points: Vec<ScannedPoint>,
    /// The indexes of the points that a person should look at.
    pub doubtful: Vec<u32>,
    /// The indexes of the points that something covers.
    pub hidden: Vec<u32>,
}

/// The body of `POST /api/recordings`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct NewRecording {
    /// The players' names.
    pub black: Option<String>,
    pub white: Option<String>,
    /// Japanese unless given.
    pub rules: Option<RulesName>,
    /// Unless given, the usual one for the rules and for the handicap that the camera sees.
    pub komi: Option<f64>,
    /// The lines each way. Without it the camera finds 9, 13 or 19.
    pub size: Option<u32>,
    pub title: Option<String>,
}

/// Something that the camera could not settle. The record goes on with its best guess.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Question {
    pub id: u32,
    /// A sentence fit to show to a player.
    pub text: String,
    /// The move that it is about or that it follows; 0 before the first.
    pub number: u32,
    /// The indexes of the points that it is about.
    pub points: Vec<u32>,
    /// What each button says. The first is what the record holds now.
    pub answers: Vec<String>,
}

/// What a recording has besides its moves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct RecordingView {
    /// False until the size is given or seen. Until then the game's board is an empty 19x19.
    pub size_known: bool,
    /// Oldest first.
    pub questions: Vec<Question>,
}

/// `searching`: no board is in sight. `covered`: a hand or something else is in the way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum CameraState {
    Searching,
    Covered,
    Following,
}

/// The reply to `POST /api/games/ID/frames`, sent once what the frame changed is committed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct FrameReply {
    pub state: CameraState,
    /// While searching, a sentence that says why.
    pub problem: Option<String>,
    /// This frame as the camera sees it, which may be from another side than the record. Null
    /// while searching.
    pub reading: Option<Scan>,
    pub seq: u32,
    /// As in the game's view.
    pub moves: Vec<String>,
    pub questions: Vec<Question>,
}

/// What the owner of a recording does to it by hand.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Correction {
    /// `answer` is an index in the question's `answers`.
    Answer { question: u32, answer: u32 },
    /// Removes the move with this number, from 1, or else the last. Later moves stay.
    TakeBack {
        #[cfg_attr(test, ts(optional))]
        number: Option<u32>,
    },
    /// Puts the move with this number on another point.
    Change { number: u32, at: String },
    /// Says what a point held before the first move: a stone of `colour`, or without it nothing.
    SetUp {
        at: String,
        #[cfg_attr(test, ts(optional))]
        colour: Option<Colour>,
    },
    /// Adds a stone as the move with this number, or else at the end, for `colour` or else the
    /// side to move there. Passes come and go by themselves, to keep the turns alternating.
    Add {
        at: String,
        #[cfg_attr(test, ts(optional))]
        number: Option<u32>,
        #[cfg_attr(test, ts(optional))]
        colour: Option<Colour>,
    },
    /// Stops recording, with a result such as `B+R` or `W+2.5` if it is known.
    Finish {
        #[cfg_attr(test, ts(optional))]
        result: Option<String>,
    },
}

/// The body of `POST /api/games/ID/corrections`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct CorrectionRequest {
    #[serde(flatten)]
    pub correction: Correction,
    /// The last `seq` seen.
    #[cfg_attr(test, ts(optional))]
    pub after: Option<u32>,
}
