//! Talks to the server that an earlier launch started.

use std::time::Duration;

use anyhow::{Result, bail};
use ranka_game::wire::{ErrorReply, Links, OpenedFile};
use ranka_server::Running;
use serde_json::Value;
use ureq::Agent;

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

/// That server as a phone reaches it.
pub fn on_network(running: &Running) -> Result<Running> {
    let mut reply = client(30)
        .get(format!("{}/api/links", running.address))
        .call()?;
    let links = serde_json::from_slice(&reply.body_mut().read_to_vec()?);
    let Ok(Links {
        share: Some(share),
        camera: Some(_),
    }) = links
    else {
        bail!(
            "the Ranka at {} is using this data folder, and is not on a network; stop it, and \
             start it again with --lan",
            running.address
        );
    };
    Ok(Running {
        address: share.url.trim_end_matches('/').to_owned(),
        key: running.key.clone(),
    })
}

/// Opens a file as the host, and returns the path of its page.
pub fn open(running: &Running, name: &str, file: &[u8]) -> Result<String> {
    let mut reply = client(120)
        .post(format!("{}/api/files", running.address))
        .query("name", name)
        .header("Authorization", format!("Bearer {}", running.key.reveal()))
        .send(file)?;
    let body = reply.body_mut().read_to_vec()?;
    if !reply.status().is_success() {
        bail!(serde_json::from_slice::<ErrorReply>(&body)?.error.message);
    }
    Ok(match serde_json::from_slice(&body)? {
        OpenedFile::Record(record) => format!("games/{}", record.id),
        OpenedFile::Model { id } => format!("models/{id}"),
        OpenedFile::Picture { id } => format!("pictures/{id}"),
    })
}
