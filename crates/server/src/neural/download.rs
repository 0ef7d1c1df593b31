//! Fetches a network over HTTP, going on from whatever an earlier try left.

use std::{
    fs::{self, File, TryLockError},
    io::{Read, Seek, SeekFrom, Write},
    path::PathBuf,
    sync::Arc,
    time::Duration,
};

use sha2::{Digest, Sha256};
use tempfile::TempPath;
use ureq::{
    Agent, Body,
    http::{Response, StatusCode, Uri, header},
    tls::{Certificate, RootCerts, TlsConfig},
};

use super::{Added, Fault, MAX_BYTES, Result, Shelf, at};
use crate::folder::create_private;

/// For a connection, and for each piece of a reply.
const PATIENCE: Duration = Duration::from_secs(30);

#[derive(Clone, Copy, Default)]
pub struct Progress {
    pub bytes: u64,
    /// Unless the server does not say.
    pub total: Option<u64>,
    /// All of it is here, and it is being loaded.
    pub is_checking: bool,
}

pub struct Download<'a> {
    shelf: &'a Shelf,
    url: &'a str,
    part: PathBuf,
    /// Holds what the server called the file's version when `part` was begun.
    tag: PathBuf,
}

impl<'a> Download<'a> {
    pub fn of(shelf: &'a Shelf, url: &'a str) -> Download<'a> {
        let hash = Sha256::digest(url);
        let name = String::from_iter(hash[..16].iter().map(|byte| format!("{byte:02x}")));
        let path = shelf.unfinished().join(name);
        Download {
            shelf,
            url,
            part: path.with_extension("part"),
            tag: path.with_extension("tag"),
        }
    }

    fn version_held(&self) -> Option<String> {
        (fs::read_to_string(&self.tag).ok()).filter(|version| !version.is_empty())
    }

    /// What a new try would not have to fetch.
    pub fn bytes_held(&self) -> u64 {
        let part = self.version_held().and(self.part.metadata().ok());
        part.map_or(0, |part| part.len())
    }

    /// Whether there was anything to delete.
    pub(super) fn discard(&self) -> bool {
        let _ = fs::remove_file(&self.tag);
        fs::remove_file(&self.part).is_ok()
    }

    /// Keeps the network under this name. It stops when `goes_on` answers false.
    pub fn run(&self, name: &str, goes_on: &dyn Fn(Progress) -> bool) -> Result<Added> {
        self.shelf.prepare()?;
        let mut part = create_private(&self.part).map_err(at(&self.part))?;
        if let Err(TryLockError::WouldBlock) = part.try_lock() {
            return Err(refuse("another Ranka is downloading this already"));
        }
        let bytes = self.fetch(&mut part, goes_on).inspect_err(|fault| {
            if matches!(fault, Fault::TooLarge) || self.bytes_held() == 0 {
                self.discard();
            }
        })?;
        let whole = Progress {
            bytes,
            total: Some(bytes),
            is_checking: true,
        };
        if !goes_on(whole) {
            return Err(Fault::Stopped);
        }
        // On Windows a lock keeps out readers too.
        #[cfg(windows)]
        drop(part);
        let file = TempPath::try_from_path(&self.part).map_err(at(&self.part))?;
        let added = self.shelf.admit(file, name);
        let _ = fs::remove_file(&self.tag);
        added
    }

    fn fetch(&self, part: &mut File, goes_on: &dyn Fn(Progress) -> bool) -> Result<u64> {
        let (reply, mut progress) = self.begin()?;
        if progress.total > Some(MAX_BYTES) {
            return Err(Fault::TooLarge);
        }
        // Old bytes go before the new version is noted, so that a crash cannot pair the two.
        (part.set_len(progress.bytes))
            .and_then(|()| part.seek(SeekFrom::End(0)))
            .map_err(at(&self.part))?;
        if progress.bytes == 0 {
            fs::write(&self.tag, version(&reply).unwrap_or_default()).map_err(at(&self.tag))?;
        }
        let (mut body, mut piece) = (reply.into_body().into_reader(), vec![0; 1 << 16]);
        while progress.total != Some(progress.bytes) {
            if !goes_on(progress) {
                return Err(Fault::Stopped);
            }
            let broke_off = |cause: String| {
                let megabytes = progress.bytes as f64 / 1e6;
                refuse(format!("it broke off after {megabytes:.1} MB: {cause}"))
            };
            let read = match body.read(&mut piece) {
                Ok(0) if progress.total.is_none() => break,
                Ok(0) => return Err(broke_off("the server sent no more".into())),
                Ok(read) => read,
                Err(error) => return Err(broke_off(cause(error.into()))),
            };
            progress.bytes += read as u64;
            if progress.bytes > MAX_BYTES {
                return Err(Fault::TooLarge);
            }
            part.write_all(&piece[..read]).map_err(at(&self.part))?;
        }
        Ok(progress.bytes)
    }

    /// A reply with the rest of the file or else all of it, and the place at which it begins.
    fn begin(&self) -> Result<(Response<Body>, Progress)> {
        let agent = agent(self.url)?;
        let request = || (agent.get(self.url)).header(header::ACCEPT_ENCODING, "identity");
        let unanswered = |error| refuse(format!("it cannot be fetched: {}", cause(error)));
        // The last byte is asked for again, so that even a whole file has a range left.
        let from = self.bytes_held().saturating_sub(1);
        let reply = match self.version_held().filter(|_| from > 0) {
            None => request().call(),
            Some(held) => {
                let rest = request().header(header::RANGE, format!("bytes={from}-"));
                let reply = rest.header(header::IF_RANGE, &held).call();
                let reply = reply.map_err(unanswered)?;
                // Some servers heed Range but not If-Range.
                let is_same = version(&reply).is_none_or(|version| version == held);
                match (reply.status(), range(&reply)) {
                    (StatusCode::PARTIAL_CONTENT, Some(rest)) if is_same && rest.bytes == from => {
                        return Ok((reply, rest));
                    }
                    (StatusCode::PARTIAL_CONTENT | StatusCode::RANGE_NOT_SATISFIABLE, _) => {
                        request().call()
                    }
                    _ => Ok(reply),
                }
            }
        };
        let reply = reply.map_err(unanswered)?;
        if reply.status() != StatusCode::OK {
            return Err(refuse(format!("the server answered {}", reply.status())));
        }
        if reply.body().mime_type() == Some("text/html") {
            return Err(refuse("the server sent a web page, not a network's file"));
        }
        let start = Progress {
            total: reply.body().content_length(),
            ..Progress::default()
        };
        Ok((reply, start))
    }
}

fn refuse(cause: impl Into<String>) -> Fault {
    Fault::Download(cause.into())
}

fn cause(error: ureq::Error) -> String {
    match error {
        ureq::Error::Timeout(_) => format!("the server was silent for {} s", PATIENCE.as_secs()),
        ureq::Error::Io(error) => error.to_string(),
        other => other.to_string(),
    }
}

fn text(reply: &Response<Body>, name: header::HeaderName) -> Option<&str> {
    reply.headers().get(name)?.to_str().ok()
}

/// What If-Range takes: a strong ETag, or else the date.
fn version(reply: &Response<Body>) -> Option<&str> {
    let tag = text(reply, header::ETAG).filter(|tag| !tag.starts_with("W/"));
    tag.or_else(|| text(reply, header::LAST_MODIFIED))
}

/// Reads `bytes FIRST-LAST/TOTAL`.
fn range(reply: &Response<Body>) -> Option<Progress> {
    let range = text(reply, header::CONTENT_RANGE)?.strip_prefix("bytes ")?;
    Some(Progress {
        bytes: range.split_once('-')?.0.parse().ok()?,
        total: range.split_once('/')?.1.parse().ok(),
        is_checking: false,
    })
}

fn agent(url: &str) -> Result<Agent> {
    let uri = url.parse::<Uri>();
    let uri = uri.map_err(|error| refuse(format!("it is not an address: {error}")))?;
    let mut config = Agent::config_builder()
        .user_agent(concat!("Ranka/", env!("CARGO_PKG_VERSION")))
        .http_status_as_error(false)
        .https_only(uri.scheme_str() == Some("https"))
        .tls_config(tls())
        .timeout_resolve(Some(PATIENCE))
        .timeout_connect(Some(PATIENCE))
        .timeout_per_read(Some(PATIENCE));
    // A proxy would take these for its own machine.
    if matches!(uri.host(), Some("localhost" | "127.0.0.1" | "[::1]")) {
        config = config.proxy(None);
    }
    Ok(config.build().into())
}

/// Trusts the system's authorities, as a browser does.
#[expect(
    deprecated,
    reason = "ring lacks post-quantum key exchange, but builds anywhere"
)]
fn tls() -> TlsConfig {
    let roots = rustls_native_certs::load_native_certs().certs;
    let roots = roots
        .iter()
        .map(|root| Certificate::from_der(root).to_owned());
    TlsConfig::builder()
        .root_certs(RootCerts::from(roots))
        .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()))
        .build()
}
