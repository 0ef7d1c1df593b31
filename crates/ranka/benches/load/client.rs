//! A client that takes as little as it can of the cores that it shares with the server.

use std::time::Duration;

use futures_util::StreamExt;
use serde_json::Value;
use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader},
    net::TcpStream,
    time::{Instant, sleep},
};
use tokio_tungstenite::{WebSocketStream, client_async_with_config};
use tungstenite::{Message, client::IntoClientRequest, protocol::WebSocketConfig};

async fn connect(address: &str) -> TcpStream {
    let stream = TcpStream::connect(address)
        .await
        .expect("a connection (see `ulimit -Hn`)");
    stream.set_nodelay(true).unwrap();
    stream
}

pub struct Connection(BufReader<TcpStream>);

pub struct Reply {
    pub cookie: String,
    pub body: Value,
}

impl Connection {
    pub async fn open(address: &str) -> Connection {
        Connection(BufReader::with_capacity(2048, connect(address).await))
    }

    /// Any refusal ends the benchmark, but that of a seat which plays too fast during the set-up.
    pub async fn send(&mut self, method: &str, path: &str, cookie: &str, body: Value) -> Reply {
        let (headers, body) = (format!("cookie: {cookie}"), body.to_string());
        loop {
            let (status, cookie, text) = self.exchange(method, path, &headers, &body).await;
            match status {
                200 | 201 => {
                    return Reply {
                        cookie,
                        body: serde_json::from_str(&text).unwrap(),
                    };
                }
                429 if text.contains("A seat") => sleep(Duration::from_millis(100)).await,
                _ => panic!("{method} {path}: {status} {text}"),
            }
        }
    }

    /// The status, the cookie that was set, and the body.
    pub async fn exchange(
        &mut self,
        method: &str,
        path: &str,
        header: &str,
        body: &str,
    ) -> (u16, String, String) {
        let length = body.len();
        let request = format!(
            "{method} {path} HTTP/1.1\r\nhost: localhost\r\n{header}\r\ncontent-length: {length}\r\n\r\n{body}"
        );
        self.0.write_all(request.as_bytes()).await.unwrap();
        let mut head = String::new();
        while !head.ends_with("\r\n\r\n") {
            assert_ne!(
                self.0.read_line(&mut head).await.unwrap(),
                0,
                "the server hung up"
            );
        }
        let field = |name: &str| {
            head.lines()
                .find_map(|line| line.strip_prefix(name))
                .unwrap_or_default()
        };
        let mut text = vec![0; field("content-length: ").parse().unwrap()];
        self.0.read_exact(&mut text).await.unwrap();
        let cookie = field("set-cookie: ").split(';').next().unwrap().to_owned();
        (
            head[9..12].parse().unwrap(),
            cookie,
            String::from_utf8(text).unwrap(),
        )
    }
}

/// Follows a game as the page does.
pub struct Socket {
    stream: WebSocketStream<TcpStream>,
    moves: usize,
}

impl Socket {
    /// Returns once the first view has come.
    pub async fn open(address: &str, path: &str, cookie: &str) -> Socket {
        let mut request = format!("ws://{address}{path}/socket?changes=true")
            .into_client_request()
            .unwrap();
        request
            .headers_mut()
            .insert("cookie", cookie.parse().unwrap());
        let config = WebSocketConfig::default().read_buffer_size(2048);
        let connected = client_async_with_config(request, connect(address).await, Some(config));
        let mut socket = Socket {
            stream: connected.await.unwrap().0,
            moves: 0,
        };
        socket.read().await;
        socket
    }

    /// When the move with this number came.
    pub async fn sees(&mut self, number: usize) -> Instant {
        while self.moves < number {
            self.read().await;
        }
        Instant::now()
    }

    async fn read(&mut self) {
        let Message::Text(text) = self
            .stream
            .next()
            .await
            .expect("the socket stays open")
            .unwrap()
        else {
            return;
        };
        if let Some((_, rest)) = text.rsplit_once("\"moveNumber\":") {
            self.moves = rest[..rest.find(',').unwrap()].parse().unwrap();
        }
    }
}
