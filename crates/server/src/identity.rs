//! Who is asking, and what that lets them do.

use std::{convert::Infallible, sync::Arc};

use axum::{
    extract::FromRequestParts,
    http::{HeaderMap, header, request::Parts},
};
use ranka_game::{Document, Onlooker, wire::ErrorCode};
use ranka_rules::ByColour;

use crate::{
    App, HostKey,
    error::{ApiError, ApiResult},
    online::People,
    room::Room,
    secret,
};

/// The owner of the host's games, whatever the key is.
pub const HOST: &str = "host";
const GUEST: &str = "guest";

/// The longest that browsers keep a cookie.
const COOKIE_SECONDS: u32 = 400 * 24 * 60 * 60;

pub struct Caller {
    is_host: bool,
    /// A browser keeps its guest cookie when it becomes the host's, and so keeps those games.
    guest: Option<String>,
    guest_secret: Option<String>,
    /// The hash of a bearer token that is not the host's key.
    token: Option<String>,
    jar: Jar,
}

/// How this caller's cookies are named.
struct Jar {
    site: String,
}

impl FromRequestParts<Arc<App>> for Caller {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Caller, Infallible> {
        Ok(Caller::identify(&parts.headers, &app.people))
    }
}

impl Caller {
    pub fn identify(headers: &HeaderMap, people: &People) -> Caller {
        let jar = Jar {
            site: people.site.clone(),
        };
        if let Some(token) = bearer(headers).map(secret::hash) {
            let is_host = people.is_host_key(&token);
            return Caller {
                is_host,
                guest: None,
                guest_secret: None,
                token: (!is_host).then_some(token),
                jar,
            };
        }
        let guest_secret = cookie(headers, &jar.name(GUEST));
        let guest_secret = guest_secret.filter(|value| secret::is_well_formed(value));
        let host = cookie(headers, &jar.name(HOST));
        Caller {
            is_host: host.is_some_and(|value| people.is_host_cookie(&secret::hash(value))),
            guest: guest_secret.map(guest_owner),
            guest_secret: guest_secret.map(str::to_owned),
            token: None,
            jar,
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

    /// Who this caller is to other people.
    pub fn person(&self) -> Option<&str> {
        self.owners().next()
    }

    /// What makes another browser this caller's.
    pub fn secret<'a>(&'a self, key: &'a HostKey) -> Option<&'a str> {
        self.is_host
            .then(|| key.reveal())
            .or(self.guest_secret.as_deref())
    }

    /// Who is to own what this caller makes, and the cookie to set if that is a new guest.
    pub fn owner_or_new_guest(&self) -> (String, HeaderMap) {
        if let Some(owner) = self.person() {
            return (owner.to_owned(), HeaderMap::new());
        }
        let guest = secret::generate();
        (guest_owner(&guest), self.jar.set(GUEST, &guest))
    }

    /// The header that makes this browser the host's.
    pub fn become_host(&self, key: &HostKey) -> HeaderMap {
        self.jar.set(HOST, &key.cookie())
    }

    /// The header that makes this browser the guest's whose secret this is.
    pub fn become_guest(&self, secret: &str) -> HeaderMap {
        self.jar.set(GUEST, secret)
    }

    /// The header that gives a guest's cookie its full life again.
    pub fn renewed_cookie(&self) -> HeaderMap {
        let guest = self.guest_secret.as_deref();
        guest
            .map(|secret| self.become_guest(secret))
            .unwrap_or_default()
    }

    pub fn rights(&self, room: &Room) -> Onlooker {
        self.onlooker(room, &room.document())
    }

    /// The caller's rights in one state of a room's game.
    pub fn onlooker(&self, room: &Room, document: &Document) -> Onlooker {
        let owner = self.owners().any(|owner| owner == room.owner);
        let seats = if document.is_online() {
            // One seat at most, even for a browser that has been both players.
            let mut held = self.owners().map(|person| document.seats_of(person));
            held.find(|seats| seats.black || seats.white)
                .unwrap_or_default()
        } else {
            let holds = |colour| self.token.is_some() && self.token == room.token_hashes[colour];
            ByColour::from_fn(|colour| owner && document.people()[colour] || holds(colour))
        };
        Onlooker {
            seats,
            owner,
            now: room.store.uptime(),
        }
    }

    /// The rights of a caller who means to change something, and so must be somebody.
    pub fn known_rights(&self, room: &Room) -> ApiResult<Onlooker> {
        let rights = self.rights(room);
        if rights.seats.black || rights.seats.white || self.person().is_some() {
            return Ok(rights);
        }
        let message = "That needs a seat's token for this game, or a player's cookie.";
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

    pub fn require_host(&self) -> ApiResult<()> {
        let code = match self.person() {
            Some(HOST) => return Ok(()),
            Some(_) => ErrorCode::Forbidden,
            None => ErrorCode::Unauthorised,
        };
        Err(ApiError::new(code, "Only the host can do that."))
    }
}

impl Jar {
    fn name(&self, role: &str) -> String {
        format!("ranka-{role}-{}", self.site)
    }

    fn set(&self, role: &str, value: &str) -> HeaderMap {
        let name = self.name(role);
        let line =
            format!("{name}={value}; Path=/; Max-Age={COOKIE_SECONDS}; HttpOnly; SameSite=Lax");
        HeaderMap::from_iter([(
            header::SET_COOKIE,
            line.parse().expect("the cookie is ASCII"),
        )])
    }
}

pub fn guest_owner(secret: &str) -> String {
    format!("{GUEST}:{}", secret::hash(secret))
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
