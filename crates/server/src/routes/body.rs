//! Reads request bodies, up to a limit.

use std::{future::poll_fn, pin::Pin};

use axum::{
    body::HttpBody,
    extract::{FromRequest, Request},
};
use ranka_game::wire::ErrorCode;
use serde::de::DeserializeOwned;

use crate::error::{ApiError, ApiResult};

const MAX_JSON_BYTES: usize = 64 << 10;
/// For a body that may hold a custom surface.
pub const MAX_BOARD_JSON_BYTES: usize = 2 << 20;

fn too_large(limit: usize) -> ApiError {
    let most = match limit >> 20 {
        0 => format!("{} KiB", limit >> 10),
        mebibytes => format!("{mebibytes} MiB"),
    };
    let message = format!("That is larger than the limit of {most}.");
    ApiError::new(ErrorCode::TooLarge, message)
}

/// Refuses a body that says it is past the limit, before any of it is read.
pub fn check_length(request: &Request, limit: usize) -> ApiResult<()> {
    if request.body().size_hint().lower() > limit as u64 {
        return Err(too_large(limit));
    }
    Ok(())
}

/// Gathers the pieces as they come, so that a large file is never held twice.
pub async fn read(request: Request, limit: usize) -> ApiResult<Vec<u8>> {
    check_length(&request, limit)?;
    let (mut body, mut bytes) = (request.into_body(), Vec::new());
    while let Some(frame) = poll_fn(|context| Pin::new(&mut body).poll_frame(context)).await {
        let frame = frame.map_err(|error| {
            let message = format!("The body did not arrive whole: {error}.");
            ApiError::new(ErrorCode::BadRequest, message)
        })?;
        let piece = frame.into_data().unwrap_or_default();
        if bytes.len() + piece.len() > limit {
            return Err(too_large(limit));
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
