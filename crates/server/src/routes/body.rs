//! Reads request bodies, up to a limit.

use std::{future::poll_fn, pin::Pin, time::Duration};

use axum::{
    body::HttpBody,
    extract::{FromRequest, Request},
};
use ranka_game::wire::ErrorCode;
use serde::de::DeserializeOwned;
use tokio::time::timeout;

use crate::error::{ApiError, ApiResult};

const MAX_JSON_BYTES: usize = 64 << 10;
/// For a body that may hold a custom surface.
pub const MAX_BOARD_JSON_BYTES: usize = 2 << 20;

/// The most that a body may hold. One that says it is past the limit is refused unread.
pub fn most_bytes(request: &Request, limit: usize) -> ApiResult<usize> {
    let size = request.body().size_hint();
    if size.lower() > limit as u64 {
        return Err(ApiError::too_large(limit));
    }
    Ok(size.upper().map_or(limit, |bytes| bytes as usize))
}

pub async fn read_within(request: Request, limit: usize, patience: Duration) -> ApiResult<Vec<u8>> {
    let late = |_| ApiError::new(ErrorCode::BadRequest, "The file took too long to arrive.");
    timeout(patience, read(request, limit))
        .await
        .map_err(late)?
}

/// Gathers the pieces as they come, so that a large file is never held twice.
pub async fn read(request: Request, limit: usize) -> ApiResult<Vec<u8>> {
    most_bytes(&request, limit)?;
    let (mut body, mut bytes) = (request.into_body(), Vec::new());
    while let Some(frame) = poll_fn(|context| Pin::new(&mut body).poll_frame(context)).await {
        let frame = frame.map_err(|error| {
            let message = format!("The body did not arrive whole: {error}.");
            ApiError::new(ErrorCode::BadRequest, message)
        })?;
        let piece = frame.into_data().unwrap_or_default();
        if bytes.len() + piece.len() > limit {
            return Err(ApiError::too_large(limit));
        }
        bytes.extend_from_slice(&piece);
    }
    Ok(bytes)
}

/// A JSON body, whatever its `Content-Type` says: it is the Origin check that keeps forms out.
pub struct JsonBody<T, const LIMIT: usize = MAX_JSON_BYTES>(pub T);

impl<T: DeserializeOwned, S: Send + Sync, const LIMIT: usize> FromRequest<S>
    for JsonBody<T, LIMIT>
{
    type Rejection = ApiError;

    async fn from_request(request: Request, _: &S) -> ApiResult<Self> {
        let bytes = read(request, LIMIT).await?;
        serde_json::from_slice(&bytes)
            .map(JsonBody)
            .map_err(|error| {
                let message = format!("The body is not the JSON that this address takes: {error}.");
                ApiError::new(ErrorCode::BadRequest, message)
            })
    }
}
