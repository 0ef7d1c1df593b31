//! Who is asking, and what that lets them do.

use std::{convert::Infallible, sync::Arc};

use axum::{
    extract::FromRequestParts,
    http::{HeaderMap, header, request::Parts},
};
use ranka_game::{Seats, wire::ErrorCode};
use ranka_rules::ByColour;

use crate::{
    App, HostKey,
    error::{ApiError, ApiResult},
    room::Room,
    secret,
};

/// The owner of the host's games, whatever the key is.
pub const HOST: &str = "host";

/// The longest that browsers keep a cookie.
const COOKIE_SECONDS: u32 = 400 * 24 * 60 * 60;

pub struct Caller {
    is_host: bool,
    /// A browser keeps its guest cookie when it becomes the host's, and so keeps those games.
    guest: Option<String>,
    /// The hash of a bearer token that is not the host's key.
    token: Option<String>,
}

#[derive(Clone, Copy)]
pub struct Rights {
    pub seats: Seats,
    pub owner: bool,
}

impl FromRequestParts<Arc<App>> for Caller {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Caller, Infallible> {
        Ok(Caller::identify(&parts.headers, &app.key))
    }
}

impl Caller {
    fn identify(headers: &HeaderMap, key: &HostKey) -> Caller {
        if let Some(token) = bearer(headers) {
            let is_host = secret::same(token, key.reveal());
            return Caller {
                is_host,
                guest: None,
                token: (!is_host).then(|| secret::hash(token)),
            };
        }
        let host = cookie(headers, &cookie_name(HOST, key));
        Caller {
            is_host: host.is_some_and(|value| secret::same(value, &key.cookie())),
            guest: guest_secret(headers, key).map(guest_owner),
            token: None,
        }
    }

    pub fn is_host(&self) -> bool {
        self.is_host
    }

    /// The owners whose games are this caller's.
    pub fn owners(&self) -> impl Iterator<Item = &str> {
        self.is_host
            .then_some(HOST)
            .into_iter()
            .chain(self.guest.as_deref())
    }

    /// Who is to own what this caller makes, and the cookie to set if that is a new guest.
    pub fn owner_or_new_guest(&self, key: &HostKey) -> (String, HeaderMap) {
        if let Some(owner) = self.owners().next() {
            return (owner.to_owned(), HeaderMap::new());
        }
        let guest = secret::generate();
        (guest_owner(&guest), set_cookie("guest", &guest, key))
    }

    pub fn rights(&self, room: &Room) -> Rights {
        let owner = self.owners().any(|owner| owner == room.owner);
        let people = room.document().people();
        let holds = |colour| self.token.is_some() && self.token == room.token_hashes[colour];
        Rights {
            seats: ByColour::from_fn(|colour| owner && people[colour] || holds(colour)),
            owner,
        }
    }

    /// The rights of a caller who means to change something, and so must be somebody.
    pub fn known_rights(&self, room: &Room) -> ApiResult<Rights> {
        let rights = self.rights(room);
        if rights.seats.black || rights.seats.white || self.owners().next().is_some() {
            return Ok(rights);
        }
        let message = "That needs a seat's token for this game, or its owner's cookie.";
        Err(ApiError::new(ErrorCode::Unauthorised, message))
    }

    pub fn require_owner(&self, room: &Room) -> ApiResult<()> {
        if self.known_rights(room)?.owner {
            return Ok(());
        }
        Err(ApiError::new(
            ErrorCode::Forbidden,
            "Only the game's owner can do that.",
        ))
    }
}

/// The header that makes a browser the host's.
pub fn host_cookie(key: &HostKey) -> HeaderMap {
    set_cookie(HOST, &key.cookie(), key)
}

/// The header that gives a guest's cookie its full life again.
pub fn renewed_guest_cookie(headers: &HeaderMap, key: &HostKey) -> HeaderMap {
    guest_secret(headers, key)
        .map(|guest| set_cookie("guest", guest, key))
        .unwrap_or_default()
}

fn guest_secret<'a>(headers: &'a HeaderMap, key: &HostKey) -> Option<&'a str> {
    cookie(headers, &cookie_name("guest", key)).filter(|value| secret::is_well_formed(value))
}

fn guest_owner(guest: &str) -> String {
    format!("guest:{}", secret::hash(guest))
}

fn cookie_name(role: &str, key: &HostKey) -> String {
    format!("ranka-{role}-{}", key.instance())
}

fn set_cookie(role: &str, value: &str, key: &HostKey) -> HeaderMap {
    let name = cookie_name(role, key);
    let line = format!("{name}={value}; Path=/; Max-Age={COOKIE_SECONDS}; HttpOnly; SameSite=Lax");
    HeaderMap::from_iter([(
        header::SET_COOKIE,
        line.parse().expect("the cookie is ASCII"),
    )])
}

fn cookie<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    // Other programs on this machine share the header, and their cookies need not be text.
    let lines = headers.get_all(header::COOKIE).iter();
    let pairs = lines.flat_map(|line| line.as_bytes().split(|&byte| byte == b';'));
    let mut pairs = pairs.filter_map(|pair| str::from_utf8(pair).ok()?.trim().split_once('='));
    pairs
        .find(|(found, _)| *found == name)
        .map(|(_, value)| value)
}

fn bearer(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers
        .get(header::AUTHORIZATION)?
        .to_str()
        .ok()?
        .split_once(' ')?;
    scheme
        .eq_ignore_ascii_case("bearer")
        .then_some(token.trim())
}
