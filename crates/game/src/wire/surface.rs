//! Boards that are not flat: built-in shapes, custom surfaces and uploaded models.

use std::fmt;

use serde::{
    Deserialize, Deserializer, Serialize,
    de::{self, value::MapAccessDeserializer},
};

use super::{BoardInfo, Opened};

/// The geometry of a board that is not flat. It is also a `CustomSurface`, for playing on it again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct SurfaceInfo {
    /// `"cube:9"`, or a model's name.
    pub name: String,
    /// Each point's place, in any unit and about any centre, with y up.
    pub positions: Vec<[f32; 3]>,
    /// Each face's points in order around it.
    pub faces: Vec<Vec<u32>>,
    pub neighbours: Vec<Vec<u32>>,
    /// Null for all but the built-in torus and cylinder.
    pub unrolled: Option<Unrolled>,
}

/// How a surface lies on a flat board, with its points numbered row by row from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Unrolled {
    pub width: u32,
    pub height: u32,
    /// The last column touches the first.
    pub wraps_across: bool,
    /// The last row touches the first.
    pub wraps_down: bool,
}

/// A board of the client's own, in one piece, played on the corners and sides of its faces.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct CustomSurface {
    /// `"Model"` unless given.
    pub name: Option<String>,
    pub positions: Vec<[f32; 3]>,
    pub faces: Vec<Vec<u32>>,
    /// Each point's neighbours. Needed only where a line borders no face.
    pub neighbours: Option<Vec<Vec<u32>>>,
}

/// A board's name (`"19"`, `"9x13"`, `"cube:5"`), or its whole geometry. A name is never a path.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged)]
pub enum BoardChoice {
    Named(String),
    Custom(CustomSurface),
}

impl Default for BoardChoice {
    fn default() -> BoardChoice {
        "19".into()
    }
}

impl From<&str> for BoardChoice {
    fn from(name: &str) -> BoardChoice {
        BoardChoice::Named(name.to_owned())
    }
}

// The derived reader would say only that no variant matched, whatever was wrong with a surface.
impl<'de> Deserialize<'de> for BoardChoice {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<BoardChoice, D::Error> {
        struct NameOrSurface;

        impl<'de> de::Visitor<'de> for NameOrSurface {
            type Value = BoardChoice;

            fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.write_str("a board's name as a string, or a surface")
            }

            fn visit_str<E>(self, name: &str) -> Result<BoardChoice, E> {
                Ok(name.into())
            }

            fn visit_map<A: de::MapAccess<'de>>(self, map: A) -> Result<BoardChoice, A::Error> {
                CustomSurface::deserialize(MapAccessDeserializer::new(map)).map(BoardChoice::Custom)
            }
        }

        deserializer.deserialize_any(NameOrSurface)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ShapeSize {
    /// The board's name, as in `"cube:9"`.
    pub board: String,
    pub size: u32,
    pub points: u32,
}

/// One kind of built-in surface.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct ShapeInfo {
    /// `"cube"`, `"sphere"`, `"torus"`, `"cylinder"` or `"mobius"`.
    pub kind: String,
    /// Every size, the smallest first.
    pub sizes: Vec<ShapeSize>,
    /// The `size` nearest to 361 points.
    pub default_size: u32,
    /// The `size` for a quick game.
    pub small_size: u32,
}

/// The reply to `GET /api/shapes`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Shapes {
    pub shapes: Vec<ShapeInfo>,
}

/// The reply to `POST /api/files`: what the file turned out to be.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum OpenedFile {
    /// It is in the library.
    Record(Opened),
    /// It is being read. Ask for its preview.
    Model { id: String },
    /// It is held for a while. Fetch it, and have it scanned.
    Picture { id: String },
    /// It is an archive or a collection, and nothing was kept. Send it to `POST /api/imports`.
    Collection,
}

/// A model's file after welding, before anything was dropped or simplified.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ModelSource {
    pub points: u32,
    pub edges: u32,
    pub components: u32,
}

/// A board made from a model. To play on it, give `board.surface` as a new game's `board`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct ModelPreview {
    pub board: BoardInfo,
    pub source: ModelSource,
    /// Sentences for the player, such as that smaller pieces were left out.
    pub notes: Vec<String>,
    /// False when the board is the model as it was drawn.
    pub remeshed: bool,
    /// The fewest `points` that may be asked for.
    pub min_points: u32,
    /// The most `points` that may be asked for.
    pub max_points: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum ModelStage {
    Waiting,
    Reading,
    Remeshing,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ModelProgress {
    pub stage: ModelStage,
    /// How much of this stage is done, from 0 to 1.
    pub fraction: f32,
}

/// The reply to `GET /api/models/ID`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum ModelReply {
    /// Ask again.
    Working {
        progress: ModelProgress,
    },
    Ready {
        preview: Box<ModelPreview>,
    },
}
