//! Talks to the server that an earlier launch started.

use std::time::Duration;

use anyhow::{Context, Result, bail};
use ranka_game::wire::{ErrorReply, Link, Links, NetworkSwitch, OpenedFile};
use ranka_server::Running;
use serde_json::Value;
use ureq::{Agent, Body, http::Response};

fn client(seconds: u64) -> Agent {
    let config = Agent::config_builder()
        .proxy(None)
        .max_redirects(0)
        .http_status_as_error(false)
        .timeout_global(Some(Duration::from_secs(seconds)));
    config.build().into()
}

/// Whether it is this data folder's server at that address. No other may be sent the key.
pub fn answers(running: &Running) -> bool {
    let reply = client(5)
        .get(format!("{}/api/health", running.address))
        .call();
    let body = reply
        .and_then(|mut reply| reply.body_mut().read_to_vec())
        .unwrap_or_default();
    let health: Value = serde_json::from_slice(&body).unwrap_or_default();
    health["instance"] == running.key.instance()
}

/// The body of a reply, or the server's own words if it is a refusal.
fn accepted(mut reply: Response<Body>) -> Result<Vec<u8>> {
    let body = reply.body_mut().read_to_vec()?;
    if !reply.status().is_success() {
        bail!(serde_json::from_slice::<ErrorReply>(&body)?.error.message);
    }
    Ok(body)
}

fn bearer(running: &Running) -> String {
    format!("Bearer {}", running.key.reveal())
}

/// The origin that that server gives to others.
pub fn shared(running: &Running) -> Result<Option<String>> {
    let request = client(30).get(format!("{}/api/links", running.address));
    let links: Links = serde_json::from_slice(&accepted(request.call()?)?)?;
    let origin = |share: Link| share.url.trim_end_matches('/').to_owned();
    Ok(links.share.map(origin))
}

/// Has that server serve the local network, and gives it as a phone reaches it.
pub fn on_network(running: &Running) -> Result<Running> {
    let reply = client(30)
        .put(format!("{}/api/network", running.address))
        .header("Authorization", bearer(running))
        .send(serde_json::to_vec(&NetworkSwitch { lan: true })?)?;
    accepted(reply)?;
    Ok(Running {
        address: shared(running)?.context("this computer is on no network")?,
        key: running.key.clone(),
    })
}

/// Opens a file as the host, and returns the path of its page.
pub fn open(running: &Running, name: &str, file: &[u8]) -> Result<String> {
    let reply = client(120)
        .post(format!("{}/api/files", running.address))
        .query("name", name)
        .header("Authorization", bearer(running))
        .send(file)?;
    Ok(match serde_json::from_slice(&accepted(reply)?)? {
        OpenedFile::Record(record) => format!("games/{}", record.id),
        OpenedFile::Model { id } => format!("models/{id}"),
        OpenedFile::Picture { id } => format!("pictures/{id}"),
    })
}
