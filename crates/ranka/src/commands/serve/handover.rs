//! Talks to the server that an earlier launch started.

use std::{io::BufReader, time::Duration};

use anyhow::{Context, Result, bail};
use ranka_game::wire::{ErrorReply, ImportProgress, Link, Links, NetworkSwitch, OpenedFile};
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

/// Opens a file as the host.
pub fn open(running: &Running, name: &str, file: &[u8]) -> Result<OpenedFile> {
    let reply = client(120)
        .post(format!("{}/api/files", running.address))
        .query("name", name)
        .header("Authorization", bearer(running))
        .send(file)?;
    Ok(serde_json::from_slice(&accepted(reply)?)?)
}

/// Imports named files as the host, and passes on the server's news of it.
pub fn import(
    running: &Running,
    files: &[(String, Vec<u8>)],
    tell: &mut dyn FnMut(ImportProgress),
) -> Result<()> {
    let request = client(3600)
        .post(format!("{}/api/imports", running.address))
        .header("Authorization", bearer(running));
    let reply = if let [(name, bytes)] = files {
        request.query("name", name).send(bytes)?
    } else {
        let boundary = format!("{:032x}", fastrand::u128(..));
        let kind = format!("multipart/form-data; boundary={boundary}");
        request.content_type(kind).send(form(files, &boundary))?
    };
    if !reply.status().is_success() {
        return accepted(reply).map(drop);
    }
    let lines = BufReader::new(reply.into_body().into_reader());
    for progress in serde_json::Deserializer::from_reader(lines).into_iter() {
        tell(progress.context("the import was cut off; run it again to add the rest")?);
    }
    Ok(())
}

fn form(files: &[(String, Vec<u8>)], boundary: &str) -> Vec<u8> {
    let mut form = Vec::new();
    for (name, bytes) in files {
        let name = name.replace('"', "%22").replace(['\r', '\n'], " ");
        let head = format!(
            "--{boundary}\r\nContent-Disposition: form-data; name=\"file\"; filename=\"{name}\"\r\n\r\n"
        );
        form.extend([head.as_bytes(), bytes, b"\r\n"].concat());
    }
    form.extend(format!("--{boundary}--\r\n").bytes());
    form
}
