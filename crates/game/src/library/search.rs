//! A search, checked and put in the terms that a library is catalogued in.

use super::{Day, fold};
use crate::{
    Refusal,
    wire::{ErrorCode, LibraryOrder, LibraryQuery, ResultFilter, ResultReason},
};

const LARGEST_PAGE: u32 = 1000;
pub const SUGGESTED_PLAYERS: u32 = 12;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Search {
    pub player: Option<Phrase>,
    pub title: Option<Phrase>,
    /// The least and the greatest [`Day::number`].
    pub played: Option<(u32, u32)>,
    pub result: Option<ResultFilter>,
    pub by: Option<ResultReason>,
    pub board: Option<String>,
    pub order: LibraryOrder,
    pub limit: Option<u32>,
    pub offset: u32,
}

/// Folded text to look for.
#[derive(Clone, Debug, PartialEq)]
pub struct Phrase {
    pub text: String,
    /// Whether it must be all of a name, which quotes ask for.
    pub is_whole: bool,
}

impl Phrase {
    /// None if there is nothing to look for.
    pub fn new(typed: &str) -> Option<Phrase> {
        let folded = fold(typed);
        let quoted = folded.strip_prefix(['"', '“']);
        let whole = quoted.and_then(|rest| rest.strip_suffix(['"', '”']));
        let text = whole.or(quoted).unwrap_or(&folded).trim().to_owned();
        let is_whole = whole.is_some();
        (!text.is_empty()).then_some(Phrase { text, is_whole })
    }
}

impl TryFrom<LibraryQuery> for Search {
    type Error = Refusal;

    fn try_from(query: LibraryQuery) -> Result<Search, Refusal> {
        let refuse = |message: String| Refusal::new(ErrorCode::BadRequest, message);
        let bounds = |text: Option<String>| {
            let text = fold(&text?);
            let message = || format!("“{text}” is not a date such as 2026, 2026-05 or 2026-05-31.");
            let bounds = || {
                Day::find(&text)
                    .map(Day::bounds)
                    .ok_or_else(|| refuse(message()))
            };
            (!text.is_empty()).then(bounds)
        };
        let (from, to) = (
            bounds(query.from).transpose()?,
            bounds(query.to).transpose()?,
        );
        if query.limit.is_some_and(|limit| limit > LARGEST_PAGE) {
            return Err(refuse(format!("A page has at most {LARGEST_PAGE} games.")));
        }
        let board = query.board.map(|board| fold(&board).replace('×', "x"));
        let board = board.map(|board| match board.split_once('x') {
            Some((width, height)) if width == height => width.to_owned(),
            _ => board,
        });
        Ok(Search {
            player: query.player.as_deref().and_then(Phrase::new),
            title: query.title.as_deref().and_then(Phrase::new),
            played: from.or(to).map(|_| {
                (
                    from.map_or(1, |from| from.0),
                    to.map_or(u32::MAX, |to| to.1),
                )
            }),
            result: query.result,
            by: query.by,
            board: board.filter(|board| !board.is_empty()),
            order: query.order.unwrap_or_default(),
            limit: query.limit,
            offset: query.offset.unwrap_or(0),
        })
    }
}
