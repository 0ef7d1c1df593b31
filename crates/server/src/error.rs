//! Why the server does not start, and why a request fails.

use std::{io, path::PathBuf};

use axum::{
    Json,
    http::{HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};
use ranka_game::{
    Damaged, Refusal,
    wire::{ErrorCode, ErrorDetail, ErrorReply},
};

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: io::Error },
    #[error("{}: this is not a key; delete the file and Ranka will make a new one", .0.display())]
    BadKey(PathBuf),
    #[error(
        "{}: this database was written by a newer release of Ranka (version {found}; this release \
         reads up to {known}). It has not been changed. Upgrade Ranka, or choose another --data-dir",
        path.display()
    )]
    NewerDatabase {
        path: PathBuf,
        found: i64,
        known: i64,
    },
    #[error("port {0} is in use by another program; choose another, or leave out --port")]
    PortInUse(u16),
    #[error("cannot listen on {host}, port {port}: {cause}")]
    Listen {
        host: String,
        port: u16,
        cause: io::Error,
    },
    #[error("{}: cannot make a certificate: {cause}", path.display())]
    Certificate { path: PathBuf, cause: String },
    #[error("{0}")]
    Keep(String),
    #[error("{0}")]
    Store(String),
    #[error(transparent)]
    Io(#[from] io::Error),
}

#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct ApiError {
    pub code: ErrorCode,
    pub message: String,
    /// In seconds.
    retry_after: Option<u32>,
}

pub type ApiResult<T> = Result<T, ApiError>;

impl ApiError {
    pub fn new(code: ErrorCode, message: impl Into<String>) -> ApiError {
        ApiError {
            code,
            message: message.into(),
            retry_after: matches!(code, ErrorCode::TooFast | ErrorCode::Busy).then_some(1),
        }
    }

    pub fn retry_after(mut self, seconds: u32) -> ApiError {
        self.retry_after = Some(seconds);
        self
    }

    pub fn own_fault() -> ApiError {
        let message = "Ranka met a fault of its own. Its log says more.";
        ApiError::new(ErrorCode::Internal, message)
    }

    pub fn no_such_game() -> ApiError {
        Refusal::no_such_game().into()
    }

    pub fn too_large(limit: usize) -> ApiError {
        Refusal::too_large(limit).into()
    }

    fn status(&self) -> StatusCode {
        use ErrorCode::*;
        match self.code {
            BadRequest => StatusCode::BAD_REQUEST,
            Unauthorised => StatusCode::UNAUTHORIZED,
            Forbidden | NoName | Removed | AidsOff | WrongSeat | ForeignHost | ForeignOrigin => {
                StatusCode::FORBIDDEN
            }
            NotFound => StatusCode::NOT_FOUND,
            MethodNotAllowed => StatusCode::METHOD_NOT_ALLOWED,
            WrongNumber | Stale | WrongPhase | NothingToUndo | SeatTaken => StatusCode::CONFLICT,
            TooFast | TooMany => StatusCode::TOO_MANY_REQUESTS,
            TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            IllegalMove | BadPoint | BadSettings | BadRecord | BadModel | BadNetwork
            | BadPicture | NoBoard | UnusualSize => StatusCode::UNPROCESSABLE_ENTITY,
            Internal => StatusCode::INTERNAL_SERVER_ERROR,
            EngineFailed => StatusCode::FAILED_DEPENDENCY,
            Busy | StoreFailed => StatusCode::SERVICE_UNAVAILABLE,
        }
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        let (status, code, message) = (self.status(), self.code, self.message);
        let reply = ErrorReply {
            error: ErrorDetail { code, message },
        };
        let mut response = (status, Json(reply)).into_response();
        if let Some(seconds) = self.retry_after {
            let headers = response.headers_mut();
            headers.insert(header::RETRY_AFTER, seconds.into());
        }
        if code == ErrorCode::Unauthorised {
            let scheme = HeaderValue::from_static("Bearer");
            response
                .headers_mut()
                .insert(header::WWW_AUTHENTICATE, scheme);
        }
        response
    }
}

impl From<Refusal> for ApiError {
    fn from(Refusal { code, message }: Refusal) -> ApiError {
        if code == ErrorCode::Internal {
            tracing::error!("{message}");
        }
        ApiError::new(code, message)
    }
}

impl From<Damaged> for ApiError {
    fn from(damaged: Damaged) -> ApiError {
        Refusal::from(damaged).into()
    }
}

impl From<sqlx::Error> for ApiError {
    fn from(error: sqlx::Error) -> ApiError {
        let clause = match error {
            // The store has logged these, and put them in words that anyone may be shown.
            sqlx::Error::InvalidArgument(clause) => clause,
            sqlx::Error::Io(full) if full.kind() == io::ErrorKind::StorageFull => full.to_string(),
            // The driver's own words may name the host's files or machines.
            other => {
                tracing::error!("the database failed: {other}");
                "the database failed".to_owned()
            }
        };
        let message = format!("Sorry: {clause}. Try again in a moment.");
        ApiError::new(ErrorCode::StoreFailed, message)
    }
}

impl From<tokio::task::JoinError> for ApiError {
    fn from(error: tokio::task::JoinError) -> ApiError {
        tracing::error!("{error}");
        ApiError::own_fault()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failing_store_is_explained_without_the_hosts_paths() {
        let told = |error: sqlx::Error| ApiError::from(error).message;
        let worded = sqlx::Error::InvalidArgument("the database is read-only".into());
        assert!(told(worded).contains("read-only"));
        let raw = told(io::Error::other("/srv/club/ranka.db").into());
        assert!(raw.contains("database failed") && !raw.contains("club"));
    }
}
