//! What is sent to those who follow a game.

use serde::{Deserialize, Serialize};

use super::{
    ChatMessage, Claim, ClockView, Colour, GameView, IllegalPoint, NodeView, Patch, Presence,
    Viewer,
};

/// One move that leaves the game `playing`, as a change to the view whose `seq` is one less. It
/// also clears `undoAskedBy`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Moved {
    pub seq: u32,
    /// To add to `moves`.
    pub at: String,
    /// To add to `nodes`, as the `current` one.
    pub node: NodeView,
    pub to_move: Colour,
    pub thinking: bool,
    /// The empty points that are illegal. The other empty ones are legal, and the rest `occupied`.
    pub forbidden: Vec<IllegalPoint>,
    pub clock: Option<ClockView>,
    /// For `online.claim`.
    pub claim: Option<Claim>,
    pub you: Viewer,
}

/// What the server sends on `/api/games/ID/socket`, and answers to `/api/games/ID/news`. `moved`,
/// `said`, `edited`, `pointed`, `presence` and `beat` come only to those who ask with `?changes=true`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum SocketMessage {
    /// Sent on connecting, and after every change that no other message tells.
    Game {
        game: Box<GameView>,
    },
    Moved {
        moved: Box<Moved>,
    },
    /// A chat message, as a change to the view whose `seq` is one less. It is null for a player
    /// who may not read it yet.
    Said {
        seq: u32,
        message: Option<Box<ChatMessage>>,
    },
    Edited {
        patch: Box<Patch>,
    },
    /// While a record is presented: the `id` of the node that its controller is at, or null while
    /// this server does not know. It has no `seq`. `/news` gives it when it differs from
    /// `&pointed=ID` or `&pointed=null`, or that is absent.
    Pointed {
        node: Option<u32>,
    },
    /// In an online game or a presented record: after the first view, and whenever it changes. It has no `seq`. `/news`
    /// gives it when it differs from `&presence=B,W,N` (such as `true,false,2`), or that is absent.
    Presence {
        presence: Presence,
    },
    /// Sent on a socket after 15 s of silence, so that more means a dead line. It corrects the running
    /// clock's `elapsedMs` in the view with this `seq`.
    #[serde(rename_all = "camelCase")]
    Beat {
        seq: u32,
        elapsed_ms: Option<u32>,
    },
    /// The engine's move could not be made or saved. The server tries again by itself.
    Trouble {
        message: String,
    },
    /// The game is gone, and the socket closes.
    Deleted,
}
