//! The neural networks that the host keeps in the data folder, besides the built-in one.

mod chosen;
mod download;
mod keeper;
mod names;
mod offers;
mod shelf;

use std::{
    io,
    path::{Path, PathBuf},
};

use ranka_engine::NetworkError;
use ranka_game::wire::ErrorCode;

pub(crate) use self::{
    chosen::{Chosen, InUse},
    keeper::Keeper,
};
pub use self::{
    download::{Download, Progress},
    names::{BUILT_IN, name_after},
    offers::{Offer, RECOMMENDED},
    shelf::{Added, Shelf},
};
use crate::error::ApiError;

/// Over twice the largest network that KataGo has published.
pub const MAX_BYTES: u64 = 2 << 30;

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: io::Error },
    #[error("no network called {0} is kept")]
    Unknown(String),
    #[error(
        "a network's name is up to {most} small letters, digits, dots, dashes and underscores, \
         begins with a letter or a digit, and is neither {BUILT_IN} nor {RECOMMENDED}",
        most = names::LONGEST
    )]
    BadName,
    #[error("a network called {0} is kept already")]
    Taken(String),
    #[error("the built-in network cannot be removed")]
    BuiltIn,
    #[error(transparent)]
    Unfit(#[from] NetworkError),
    #[error("the network {name} no longer loads: {cause}; remove it and add it again")]
    Spoilt { name: String, cause: NetworkError },
    #[error("it is larger than the limit of {} GiB", MAX_BYTES >> 30)]
    TooLarge,
    #[error("{0}")]
    Download(String),
    #[error("the download was stopped")]
    Stopped,
}

type Result<T> = std::result::Result<T, Fault>;

fn at(path: &Path) -> impl Fn(io::Error) -> Fault {
    move |cause| Fault::File {
        path: path.to_owned(),
        cause,
    }
}

impl Fault {
    /// For the page, which only the host is shown.
    fn sentence(&self) -> String {
        let clause = match self {
            Fault::File { .. } => format!("the data folder failed at {self}"),
            Fault::Unfit(_) | Fault::TooLarge => format!("that file was not kept: {self}"),
            Fault::Download(_) => format!("the download failed: {self}"),
            _ => self.to_string(),
        };
        format!("{}{}.", clause[..1].to_uppercase(), &clause[1..])
    }
}

impl From<Fault> for ApiError {
    fn from(fault: Fault) -> ApiError {
        let code = match fault {
            Fault::File { .. } => ErrorCode::StoreFailed,
            Fault::Unknown(_) => ErrorCode::NotFound,
            Fault::TooLarge => ErrorCode::TooLarge,
            _ => ErrorCode::BadNetwork,
        };
        ApiError::new(code, fault.sentence())
    }
}
