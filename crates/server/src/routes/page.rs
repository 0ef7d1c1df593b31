//! Serves the page's files, and trades the host's key for a cookie.

use std::{path::PathBuf, sync::Arc};

use axum::{
    body::Bytes,
    extract::State,
    http::{HeaderMap, HeaderValue, Method, StatusCode, Uri, header},
    response::{IntoResponse, Redirect, Response},
};
use ranka_game::wire::ErrorCode;

use crate::{
    App,
    error::{ApiError, ApiResult},
    identity::Caller,
    secret,
};

const INDEX: &str = "/index.html";

/// One of the page's files.
pub struct Asset {
    /// Such as `/index.html`.
    pub path: &'static str,
    pub plain: &'static [u8],
    pub gzip: &'static [u8],
}

pub enum Page {
    Embedded(&'static [Asset]),
    /// A folder that is read at each request, for work on the page.
    Folder(PathBuf),
}

impl Page {
    /// A file's bytes, and whether they are gzipped.
    fn read(&self, path: &str, takes_gzip: bool) -> Option<(Bytes, bool)> {
        match self {
            Page::Embedded(assets) => {
                let asset = assets.iter().find(|asset| asset.path == path)?;
                let gzipped = takes_gzip && asset.gzip.len() < asset.plain.len();
                Some((
                    Bytes::from_static(if gzipped { asset.gzip } else { asset.plain }),
                    gzipped,
                ))
            }
            Page::Folder(folder) => {
                let mut file = folder.clone();
                for part in path.split('/').skip(1) {
                    let stays_inside = !part.starts_with('.') && !part.contains(['\\', ':']);
                    file.push(stays_inside.then_some(part)?);
                }
                Some((std::fs::read(file).ok()?.into(), false))
            }
        }
    }
}

pub(super) async fn serve(
    State(app): State<Arc<App>>,
    method: Method,
    uri: Uri,
    caller: Caller,
    request: HeaderMap,
) -> ApiResult<Response> {
    let not_found = || ApiError::new(ErrorCode::NotFound, "There is nothing at this address.");
    let top = uri.path().split('/').nth(1).unwrap_or_default();
    if top == "api" {
        return Err(not_found());
    }
    if method != Method::GET && method != Method::HEAD {
        return Ok((
            StatusCode::METHOD_NOT_ALLOWED,
            [(header::ALLOW, "GET,HEAD")],
        )
            .into_response());
    }
    if let Some(traded) = trade_key(&app, &caller, &uri) {
        return traded;
    }
    // The page has addresses of its own, such as a game's.
    let path = if top == "assets" || uri.path().contains('.') {
        uri.path()
    } else {
        INDEX
    };
    let (bytes, gzipped) = app
        .page
        .read(path, takes_gzip(&request))
        .ok_or_else(not_found)?;
    let mut headers = match path {
        INDEX => caller.renewed_cookie(),
        _ => HeaderMap::new(),
    };
    let mut set = |name, value| headers.insert(name, HeaderValue::from_static(value));
    set(header::CONTENT_TYPE, media_type(path));
    set(header::VARY, "Accept-Encoding");
    // The names of assets change with their content.
    let lasting = top == "assets";
    set(
        header::CACHE_CONTROL,
        if lasting {
            "max-age=31536000, immutable"
        } else {
            "private, no-cache"
        },
    );
    if gzipped {
        set(header::CONTENT_ENCODING, "gzip");
    }
    Ok((headers, bytes).into_response())
}

/// If the address carries a key, redirects to the same address without it.
fn trade_key(app: &App, caller: &Caller, uri: &Uri) -> Option<ApiResult<Response>> {
    let (keys, others): (Vec<_>, Vec<_>) = uri
        .query()?
        .split('&')
        .partition(|pair| pair.starts_with("key="));
    if !app
        .people
        .is_host_key(&secret::hash(keys.first()?.strip_prefix("key=")?))
    {
        let message = "The key in this link is not this server's. Use the link that Ranka printed, \
                       or leave out the key to play as a guest.";
        return Some(Err(ApiError::new(ErrorCode::Forbidden, message)));
    }
    // With two slashes in front, a browser would take the path for another site.
    let mut target = format!("/{}", uri.path().trim_start_matches(['/', '\\']));
    if !others.is_empty() {
        target = format!("{target}?{}", others.join("&"));
    }
    Some(Ok(
        (caller.become_host(&app.key), Redirect::to(&target)).into_response()
    ))
}

fn takes_gzip(request: &HeaderMap) -> bool {
    let accepted = request
        .get(header::ACCEPT_ENCODING)
        .and_then(|value| value.to_str().ok());
    accepted.unwrap_or_default().split(',').any(|coding| {
        let (name, weight) = coding.split_once(';').unwrap_or((coding, ""));
        let refused = weight
            .trim()
            .strip_prefix("q=")
            .is_some_and(|q| q.parse() == Ok(0.0));
        name.trim().eq_ignore_ascii_case("gzip") && !refused
    })
}

fn media_type(path: &str) -> &'static str {
    match path.rsplit('.').next().unwrap_or_default() {
        "html" => "text/html; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "txt" => "text/plain; charset=utf-8",
        "json" | "map" => "application/json",
        "webmanifest" => "application/manifest+json",
        "wasm" => "application/wasm",
        "svg" => "image/svg+xml",
        "png" => "image/png",
        "jpg" => "image/jpeg",
        "webp" => "image/webp",
        "ico" => "image/x-icon",
        "woff2" => "font/woff2",
        _ => "application/octet-stream",
    }
}
