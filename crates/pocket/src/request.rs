//! A request as the page would send it to a server, and its reply.

use ranka_game::{Refusal, wire::ErrorCode};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{Result, line::to_json};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Head {
    pub method: String,
    pub path: String,
    pub query: String,
    pub content_type: String,
    /// The milliseconds for which the app has ever been open, which game clocks go by.
    pub uptime: u64,
}

pub struct Request {
    pub head: Head,
    pub body: Vec<u8>,
}

fn malformed(cause: impl std::fmt::Display) -> Refusal {
    let message = format!("That is not what this address takes: {cause}.");
    Refusal::new(ErrorCode::BadRequest, message)
}

impl Request {
    pub fn new(head: Head, body: Vec<u8>) -> Request {
        Request { head, body }
    }

    pub fn json<T: DeserializeOwned>(&self) -> Result<T> {
        serde_json::from_slice(&self.body).map_err(malformed)
    }

    pub fn query<T: DeserializeOwned>(&self) -> Result<T> {
        serde_urlencoded::from_str(&self.head.query).map_err(malformed)
    }

    pub fn options(&self) -> Result<Options> {
        self.query()
    }
}

/// The plain values that the routes' queries hold between them.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Options {
    pub node: Option<u32>,
    pub at: Option<String>,
    pub against: Option<String>,
    pub visits: Option<u32>,
    pub after: u32,
    pub points: Option<usize>,
    pub name: String,
    pub ranked: bool,
    pub player: String,
    pub width: Option<u32>,
}

/// What a game is waiting for, which the page is to see to.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Standing {
    pub seq: u32,
    pub awaits_engine: bool,
    /// Until its running clock runs out.
    pub due_in_ms: Option<u64>,
}

pub struct Reply {
    pub status: u16,
    pub content_type: &'static str,
    pub body: Vec<u8>,
    pub standing: Option<Standing>,
}

impl Reply {
    pub fn file(content_type: &'static str, body: impl Into<Vec<u8>>) -> Reply {
        Reply {
            status: 200,
            content_type,
            body: body.into(),
            standing: None,
        }
    }

    pub fn json(value: &impl Serialize) -> Reply {
        Reply::file("application/json", to_json(value))
    }

    pub fn empty() -> Reply {
        Reply {
            status: 204,
            ..Reply::file("", [])
        }
    }
}
