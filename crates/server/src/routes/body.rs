//! Reads request bodies, up to a limit.

use axum::{
    body::{Bytes, HttpBody},
    extract::{DefaultBodyLimit, FromRequest, Request},
    http::StatusCode,
};
use ranka_game::wire::ErrorCode;
use serde::de::DeserializeOwned;

use crate::error::{ApiError, ApiResult};

const MAX_JSON_BYTES: usize = 64 << 10;

pub async fn read(mut request: Request, limit: usize) -> ApiResult<Bytes> {
    let too_large = || {
        let most = match limit >> 20 {
            0 => format!("{} KiB", limit >> 10),
            mebibytes => format!("{mebibytes} MiB"),
        };
        ApiError::new(
            ErrorCode::TooLarge,
            format!("That is larger than the limit of {most}."),
        )
    };
    if request.body().size_hint().lower() > limit as u64 {
        return Err(too_large());
    }
    DefaultBodyLimit::max(limit).apply(&mut request);
    Bytes::from_request(request, &())
        .await
        .map_err(|rejection| match rejection.status() {
            StatusCode::PAYLOAD_TOO_LARGE => too_large(),
            _ => ApiError::new(ErrorCode::BadRequest, rejection.body_text()),
        })
}

/// A JSON body, whatever its `Content-Type` says: it is the Origin check that keeps forms out.
pub struct JsonBody<T>(pub T);

impl<T: DeserializeOwned, S: Send + Sync> FromRequest<S> for JsonBody<T> {
    type Rejection = ApiError;

    async fn from_request(request: Request, _: &S) -> ApiResult<Self> {
        let bytes = read(request, MAX_JSON_BYTES).await?;
        serde_json::from_slice(&bytes)
            .map(JsonBody)
            .map_err(|error| {
                let message = format!("The body is not the JSON that this address takes: {error}.");
                ApiError::new(ErrorCode::BadRequest, message)
            })
    }
}
