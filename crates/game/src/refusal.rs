//! Why a command is turned down, and why stored events cannot be read.

use ranka_rules::ParseMoveError;

use crate::wire::ErrorCode;

/// A command that changes nothing, with a sentence for the player.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{message}")]
pub struct Refusal {
    pub code: ErrorCode,
    pub message: String,
}

impl Refusal {
    pub fn new(code: ErrorCode, message: impl Into<String>) -> Refusal {
        Refusal {
            code,
            message: message.into(),
        }
    }
}

impl From<ParseMoveError> for Refusal {
    fn from(error: ParseMoveError) -> Refusal {
        Refusal::new(ErrorCode::BadPoint, format!("{error}."))
    }
}

/// Events that no sequence of commands could have made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the saved game is damaged: {0}")]
pub struct Damaged(String);

impl Damaged {
    pub fn by(cause: impl ToString) -> Damaged {
        Damaged(cause.to_string())
    }
}

/// An error's text, with a capital and a full stop.
pub(crate) fn sentence(cause: impl ToString) -> String {
    let mut text = cause.to_string();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text + "."
}

/// Refuses with this code and message unless the condition holds.
pub(crate) fn require(condition: bool, code: ErrorCode, message: &str) -> Result<(), Refusal> {
    if condition {
        Ok(())
    } else {
        Err(Refusal::new(code, message))
    }
}
