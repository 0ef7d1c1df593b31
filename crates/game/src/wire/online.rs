//! Play between people who each have their own browser.
//!
//! `POST /api/games` with `online` makes a challenge. Making one, joining one and chatting need a
//! name (403 `no-name`), and a guest whom the host has removed can change nothing (403 `removed`).

use serde::{Deserialize, Serialize};

use super::{Colour, ColourChoice, GameSummary, Goal, Link, Reach, ResultView, RulesName};
use super::{Sides, TimeControl};

/// Makes a new game a challenge, whose other seat goes to the first who joins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct OnlineOptions {
    /// Whether it is in the lobby. Unless so, only those who have its link can find it.
    pub listed: Option<bool>,
    /// Whether the two ranks settle the colours, handicap and komi. Where either has no rank, the
    /// game's own stand.
    pub by_rank: Option<bool>,
}

/// The body of `PUT /api/me`, which answers with `Me` and gives a new guest a cookie.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Profile {
    /// One line of 1 to 40 characters.
    pub name: String,
    /// `30k` to `1k`, `1d` to `9d`, `1p` to `9p`, or empty.
    pub rank: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct PersonView {
    /// Tells people apart, since names need not. It gives no rights.
    pub handle: String,
    pub name: String,
    /// Empty when unknown.
    pub rank: String,
}

/// The reply to `GET /api/me`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Me {
    /// Its `name` is empty until one is given, and its `handle` too for someone with no cookie.
    pub person: PersonView,
    pub host: bool,
    pub removed: bool,
}

/// The reply to `GET /api/me/link`: `/me#SECRET`, which makes another browser the caller's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct PrivateLink {
    pub link: Link,
    pub reach: Reach,
}

/// The body of `POST /api/me/adopt`, which answers with the `Me` of that secret, or 404.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Adoption {
    /// What follows the `#` of a private link.
    pub secret: String,
    /// Only says whose it is, and sets no cookie.
    pub preview: Option<bool>,
}

/// The reply to `GET /api/games/ID/offer?rank=5k`: what someone of that rank, or else of the
/// caller's, would get by `POST /api/games/ID/join`. That has no body and answers `Committed`, also
/// when repeated, or 409 `seat-taken`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Offer {
    /// The colour of the one who joins.
    pub colour: ColourChoice,
    pub handicap: u32,
    pub komi: f64,
}

/// The body of `POST /api/games/ID/chat`. The host removes a message with
/// `DELETE /api/games/ID/chat/SEQ`. Both answer `Committed`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Say {
    /// One line of 1 to 500 characters.
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct ChatMessage {
    /// The number of its event.
    pub seq: u32,
    pub from: PersonView,
    /// Null for a spectator. The players see what those say only once the game is over.
    pub seat: Option<Colour>,
    pub text: String,
    /// How many moves had been played.
    pub move_number: u32,
}

/// Who has the game open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Presence {
    pub black: bool,
    pub white: bool,
    pub spectators: u32,
}

/// What the `claim` action will do if the other player stays away.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Claim {
    /// The one who is kept waiting.
    pub by: Colour,
    /// How long after this was sent it may be made; 0 if it may now.
    pub in_ms: u32,
    /// `Void` until both have moved, the count as it is marked while counting, or else a forfeit.
    pub result: ResultView,
}

/// What was asked for in a challenge, besides the board.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct LobbyTerms {
    pub challenger: PersonView,
    /// The challenger's colour.
    pub colour: ColourChoice,
    pub by_rank: bool,
    pub rules: Option<RulesName>,
    pub goal: Goal,
    pub handicap: u32,
    pub komi: f64,
    pub clock: Option<TimeControl>,
    pub aids: bool,
    /// How many points the board has, and the most handicap stones that it takes.
    pub points: u32,
    pub max_handicap: u32,
}

/// What an online game has that others don't.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct OnlineView {
    pub terms: LobbyTerms,
    pub listed: bool,
    /// Null while `waiting`.
    pub people: Option<Sides<PersonView>>,
    /// The last 200 messages that this viewer may read, the oldest first.
    pub chat: Vec<ChatMessage>,
    /// Null while a clock runs, which ends the game by itself, and in a count that nobody accepts.
    pub claim: Option<Claim>,
    /// `POST /api/games/ID/rematch` (no body; answers `Committed`) asks for one, or agrees to it.
    pub rematch_asked_by: Option<Colour>,
    /// The id of the next game, once both have agreed. They change colours unless it has a handicap.
    pub rematch: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct LobbyEntry {
    pub game: GameSummary,
    pub terms: LobbyTerms,
    /// For a challenge, the colour and handicap that the caller's rank would get.
    pub colour: Option<ColourChoice>,
    pub handicap: Option<u32>,
}

/// The reply to `GET /api/lobby`: up to 100 of each that changed in the last week, the latest first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Lobby {
    pub challenges: Vec<LobbyEntry>,
    pub games: Vec<LobbyEntry>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Guest {
    pub person: PersonView,
    pub removed: bool,
    /// When they first gave a name, in milliseconds since 1970.
    #[cfg_attr(test, ts(type = "number"))]
    pub created_at: i64,
}

/// The reply to `GET /api/guests`, for the host alone: the last 1,000 who gave a name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Guests {
    pub guests: Vec<Guest>,
}

/// The body of the host's `PATCH /api/guests/HANDLE`, which answers with the `Guest`. Removing
/// withdraws their challenges and forfeits their games in progress.
///
/// The host removes any game with `DELETE /api/games/ID?everyone=true`. Without that, deleting an
/// online game withdraws one's own challenge, or takes a finished game off one's own list; one in
/// progress gives 409.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Admission {
    pub removed: bool,
}
