//! Reads request bodies, within limits of size and time.

use std::{future::poll_fn, pin::Pin, time::Duration};

use axum::{
    body::HttpBody,
    extract::{FromRequest, Request},
};
use ranka_game::{MAX_FRAME_BYTES, wire::ErrorCode};
use serde::de::DeserializeOwned;
use tokio::time::{Instant, timeout_at};

use crate::{
    App,
    error::{ApiError, ApiResult},
    limits::{Rate, stated},
    peer::Asker,
    queue::{FairQueue, Ticket},
};

/// The most that a body may hold. One that says it is past the limit is refused unread.
fn most_bytes(request: &Request, limit: usize) -> ApiResult<usize> {
    let size = request.body().size_hint();
    if size.lower() > limit as u64 {
        return Err(ApiError::too_large(limit));
    }
    Ok(size.upper().map_or(limit, |bytes| bytes as usize))
}

/// Reads a file that has been given its place in a queue, and counts it against its address.
pub async fn upload(
    app: &App,
    asker: &Asker,
    queue: &FairQueue,
    request: Request,
    (limit, patience): (usize, Duration),
) -> ApiResult<(Ticket, Vec<u8>)> {
    let (bytes, limits, peer) = (most_bytes(&request, limit)?, &app.limits, &asker.peer);
    if !asker.is_host {
        let declared = request.body().size_hint().lower() as usize;
        limits.afford(peer, Rate::UploadedBytes, declared)?;
        limits.admit(peer, Rate::Uploads)?;
    }
    let ticket = queue.join(&asker.line, bytes)?;
    let count = |bytes| {
        if !asker.is_host {
            limits.spend(peer, Rate::UploadedBytes, bytes);
        }
    };
    Ok((ticket, read(request, limit, patience, count).await?))
}

/// Reads a camera's frame. Cameras are few, so it is not counted as an upload.
pub async fn frame(app: &App, owner: &str, request: Request) -> ApiResult<(Ticket, Vec<u8>)> {
    let bytes = most_bytes(&request, MAX_FRAME_BYTES)?;
    let ticket = app.frames.join(owner, bytes)?;
    let frame = read(request, MAX_FRAME_BYTES, stated::FRAME_PATIENCE, drop).await?;
    Ok((ticket, frame))
}

/// Gathers the pieces as they come, so that a large file is never held twice.
async fn read(
    request: Request,
    limit: usize,
    patience: Duration,
    count: impl Fn(usize),
) -> ApiResult<Vec<u8>> {
    let mut bytes = Vec::new();
    let gather = |piece: &[u8]| {
        count(piece.len());
        bytes.extend_from_slice(piece);
        Ok(())
    };
    pour(request, limit, patience, gather).await?;
    Ok(bytes)
}

/// Hands on each piece as it comes.
pub async fn pour(
    request: Request,
    limit: usize,
    patience: Duration,
    mut take: impl FnMut(&[u8]) -> ApiResult<()>,
) -> ApiResult<()> {
    most_bytes(&request, limit)?;
    let (mut body, mut bytes) = (request.into_body(), 0);
    let deadline = Instant::now() + patience;
    loop {
        let next = poll_fn(|context| Pin::new(&mut body).poll_frame(context));
        let next = timeout_at(deadline.min(Instant::now() + stated::STALL_PATIENCE), next);
        let late = |_| ApiError::new(ErrorCode::BadRequest, "That took too long to arrive.");
        let Some(frame) = next.await.map_err(late)? else {
            return Ok(());
        };
        let frame = frame.map_err(|error| {
            let message = format!("The body did not arrive whole: {error}.");
            ApiError::new(ErrorCode::BadRequest, message)
        })?;
        let piece = frame.into_data().unwrap_or_default();
        bytes += piece.len();
        if bytes > limit {
            return Err(ApiError::too_large(limit));
        }
        take(&piece)?;
    }
}

/// A JSON body, whatever its `Content-Type` says: it is the Origin check that keeps forms out.
pub struct JsonBody<T, const LIMIT: usize = { stated::JSON_BYTES }>(pub T);

impl<T: DeserializeOwned, S: Send + Sync, const LIMIT: usize> FromRequest<S>
    for JsonBody<T, LIMIT>
{
    type Rejection = ApiError;

    async fn from_request(request: Request, _: &S) -> ApiResult<Self> {
        let bytes = read(request, LIMIT, stated::JSON_PATIENCE, drop).await?;
        serde_json::from_slice(&bytes)
            .map(JsonBody)
            .map_err(|error| {
                let message = format!("The body is not the JSON that this address takes: {error}.");
                ApiError::new(ErrorCode::BadRequest, message)
            })
    }
}

#[cfg(test)]
mod tests {
    use axum::body::Body;
    use futures_util::{StreamExt, stream};

    use super::*;

    #[tokio::test]
    async fn a_body_of_no_stated_length_is_cut_off_by_size_and_by_time() {
        let refusal = async |pieces, patience| {
            let pieces = stream::repeat(Ok::<_, String>("1234")).take(pieces);
            let request = Request::new(Body::from_stream(pieces.chain(stream::pending())));
            read(request, 10, patience, drop).await.unwrap_err().code
        };
        assert_eq!(refusal(3, stated::JSON_PATIENCE).await, ErrorCode::TooLarge);
        let brief = Duration::from_millis(10);
        assert_eq!(refusal(2, brief).await, ErrorCode::BadRequest);
    }
}
