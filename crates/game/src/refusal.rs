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

    pub fn no_such_game() -> Refusal {
        let message = "There is no such game. It may have been deleted.";
        Refusal::new(ErrorCode::NotFound, message)
    }

    /// Of a model or a picture that was held only for a while.
    pub fn forgotten(kind: &str) -> Refusal {
        let message = format!("Ranka no longer has this {kind}. Open its file again.");
        Refusal::new(ErrorCode::NotFound, message)
    }

    pub fn too_large(limit: usize) -> Refusal {
        let most = match limit >> 20 {
            0 => format!("{} KiB", limit >> 10),
            mebibytes => format!("{mebibytes} MiB"),
        };
        let message = format!("That is larger than the limit of {most}.");
        Refusal::new(ErrorCode::TooLarge, message)
    }
}

impl From<ParseMoveError> for Refusal {
    fn from(error: ParseMoveError) -> Refusal {
        Refusal::new(ErrorCode::BadPoint, format!("{error}."))
    }
}

impl From<Damaged> for Refusal {
    fn from(damaged: Damaged) -> Refusal {
        Refusal::new(
            ErrorCode::Internal,
            format!("This cannot be opened: {damaged}."),
        )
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
