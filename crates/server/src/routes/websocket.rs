//! WebSockets that stay small. The library's buffer for writing grows to the largest frame that it
//! was ever given, and the framework's wrapper cannot send a message in pieces.

use std::time::Duration;

use axum::{
    extract::FromRequestParts,
    http::{HeaderValue, StatusCode, header, request::Parts},
    response::{IntoResponse, Response},
};
use futures_util::{SinkExt, StreamExt};
use hyper::upgrade::{OnUpgrade, Upgraded};
use hyper_util::rt::TokioIo;
use ranka_game::wire::ErrorCode;
use tokio::time::timeout;
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{
        Bytes, Message,
        handshake::derive_accept_key,
        protocol::{
            CloseFrame, Role, WebSocketConfig,
            frame::{
                Frame,
                coding::{Data, OpCode},
            },
        },
    },
};

pub use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;

use crate::error::{ApiError, ApiResult};

/// How long a reader may leave a message untaken.
pub const PATIENCE: Duration = Duration::from_secs(30);
/// Clients have nothing to say but pings and pongs.
const MAX_INCOMING_BYTES: usize = 256;
const FRAME_BYTES: usize = 2048;

/// A request to become a WebSocket (RFC 6455, section 4.2.1).
pub struct Upgrade {
    key: HeaderValue,
    connection: OnUpgrade,
}

impl<S: Send + Sync> FromRequestParts<S> for Upgrade {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> ApiResult<Upgrade> {
        let says = |name, word: &str| {
            let lines = parts
                .headers
                .get_all(name)
                .iter()
                .filter_map(|line| line.to_str().ok());
            lines
                .flat_map(|line| line.split(','))
                .any(|found| found.trim().eq_ignore_ascii_case(word))
        };
        let asks = says(header::CONNECTION, "upgrade")
            && says(header::UPGRADE, "websocket")
            && says(header::SEC_WEBSOCKET_VERSION, "13");
        let key = parts
            .headers
            .get(header::SEC_WEBSOCKET_KEY)
            .filter(|_| asks);
        match key.cloned().zip(parts.extensions.remove()) {
            Some((key, connection)) => Ok(Upgrade { key, connection }),
            None => Err(ApiError::new(
                ErrorCode::BadRequest,
                "This address takes only a WebSocket of version 13. A proxy must pass on its headers.",
            )),
        }
    }
}

impl Upgrade {
    pub fn accept<F: Future<Output = ()> + Send>(
        self,
        serve: impl FnOnce(Socket) -> F + Send + 'static,
    ) -> Response {
        let Upgrade { key, connection } = self;
        let config = WebSocketConfig::default()
            .read_buffer_size(MAX_INCOMING_BYTES)
            .write_buffer_size(0)
            .max_message_size(Some(MAX_INCOMING_BYTES))
            .max_frame_size(Some(MAX_INCOMING_BYTES));
        tokio::spawn(async move {
            if let Ok(connection) = connection.await {
                let stream = WebSocketStream::from_raw_socket(
                    TokioIo::new(connection),
                    Role::Server,
                    Some(config),
                );
                let socket = Socket(stream.await);
                serve(socket).await;
            }
        });
        let headers = [
            (header::CONNECTION, "upgrade".to_owned()),
            (header::UPGRADE, "websocket".to_owned()),
            (
                header::SEC_WEBSOCKET_ACCEPT,
                derive_accept_key(key.as_bytes()),
            ),
        ];
        (StatusCode::SWITCHING_PROTOCOLS, headers).into_response()
    }
}

/// Each method gives nothing once the connection is lost.
pub struct Socket(WebSocketStream<TokioIo<Upgraded>>);

impl Socket {
    /// Sends one message of UTF-8. A frame may end in the middle of a character.
    pub async fn send_text(&mut self, mut text: Bytes) -> Option<()> {
        let send = async {
            let mut kind = Data::Text;
            while !text.is_empty() {
                let piece = text.split_to(text.len().min(FRAME_BYTES));
                let frame = Frame::message(piece, OpCode::Data(kind), text.is_empty());
                self.0.send(Message::Frame(frame)).await.ok()?;
                kind = Data::Continue;
            }
            Some(())
        };
        timeout(PATIENCE, send).await.ok()?
    }

    pub async fn ping(&mut self) -> Option<()> {
        self.send(Message::Ping(Bytes::new())).await
    }

    pub async fn close(&mut self, code: CloseCode) -> Option<()> {
        self.send(Message::Close(Some(CloseFrame {
            code,
            reason: "".into(),
        })))
        .await
    }

    /// Waits for anything from the client.
    pub async fn hear(&mut self) -> Option<()> {
        self.0.next().await?.ok().map(drop)
    }

    async fn send(&mut self, message: Message) -> Option<()> {
        timeout(PATIENCE, self.0.send(message)).await.ok()?.ok()
    }
}
