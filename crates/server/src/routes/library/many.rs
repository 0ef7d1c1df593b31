//! A library as a whole: search, import, export, and who and what occurs in it.

use std::{convert::Infallible, sync::Arc};

use axum::{
    Json,
    body::Body,
    extract::{FromRequestParts, Query, Request, State},
    http::{HeaderMap, header, request::Parts},
    response::{IntoResponse, Response},
};
use futures_util::stream;
use ranka_game::{
    library::{Phrase, SUGGESTED_PLAYERS, Search, words},
    ratings::{Tally, USUAL_WIDTH},
    wire::{Library, LibraryQuery, Occurrences, RatingChart},
};
use ranka_service::form;
use serde::Deserialize;

use super::Upload;
use crate::{
    App, clock,
    error::{ApiError, ApiResult},
    identity::Caller,
    imports::Shelf,
    limits::{Rate, stated},
    peer::Asker,
    routes::body,
    store::Lacking,
};

/// Among how many of the most frequent names a misspelt one is looked for.
const COMPARED_PLAYERS: u32 = 20_000;

impl Shelf {
    fn of(app: &Arc<App>, caller: &Caller, asker: &Asker) -> Shelf {
        Shelf {
            app: app.clone(),
            owners: caller.owners().map(str::to_owned).collect(),
            line: asker.line.clone(),
            guest: (!asker.is_host).then(|| asker.peer.clone()),
        }
    }

    /// A library that can be added to, and the cookie to set if it is a new guest's.
    pub fn to_fill(app: &Arc<App>, caller: &Caller, asker: &Asker) -> (Shelf, HeaderMap) {
        let (mut shelf, (owner, cookie)) =
            (Shelf::of(app, caller, asker), caller.owner_or_new_guest());
        if shelf.owners.is_empty() {
            shelf.owners.push(owner);
        }
        (shelf, cookie)
    }
}

/// The caller's library, ready to be searched.
impl FromRequestParts<Arc<App>> for Shelf {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> ApiResult<Shelf> {
        let asker = Asker::from_request_parts(parts, app).await?;
        let shelf = Shelf::of(app, &Caller::identify(&parts.headers, &app.people), &asker);
        shelf.catch_up(Lacking::Keys).await?;
        Ok(shelf)
    }
}

pub async fn list(Query(query): Query<LibraryQuery>, shelf: Shelf) -> ApiResult<Json<Library>> {
    let (search, store, owners) = (Search::try_from(query)?, &shelf.app.store, shelf.owners());
    let games = store.search(&owners, &search).await?;
    let is_all = search.offset == 0
        && search
            .limit
            .is_none_or(|limit| games.len() < limit as usize);
    let total = match is_all {
        true => games.len() as u32,
        false => store.count(&owners, &search).await? as u32,
    };
    let host = shelf.guest.is_none();
    Ok(Json(Library { host, games, total }))
}

pub async fn export(Query(query): Query<LibraryQuery>, shelf: Shelf) -> ApiResult<Response> {
    let pieces = shelf.export(&Search::try_from(query)?).await?;
    let name = format!(
        "attachment; filename=\"ranka-{}.zip\"",
        clock::date(clock::now())
    );
    let headers = [
        (header::CONTENT_TYPE, "application/zip"),
        (header::CONTENT_DISPOSITION, &name),
    ];
    Ok((headers, Body::from_stream(pieces)).into_response())
}

/// The reply lasts as long as the import, so that no other server need know of it, and hanging up
/// cancels it.
pub async fn import(
    State(app): State<Arc<App>>,
    Query(Upload { name }): Query<Upload>,
    caller: Caller,
    asker: Asker,
    request: Request,
) -> ApiResult<Response> {
    let kind = request.headers().get(header::CONTENT_TYPE);
    let boundary = kind.and_then(|kind| form::boundary(kind.to_str().ok()?));
    let within = (stated::IMPORT_BYTES, stated::FILE_PATIENCE);
    let (ticket, bytes) = body::upload(&app, &asker, &app.imports.queue, request, within).await?;
    if !asker.is_host {
        app.limits.admit(&asker.peer, Rate::NewGames)?;
    }
    let files = match boundary {
        Some(boundary) => {
            app.files
                .run(&asker.line, move || form::files(&bytes, &boundary))
                .await??
        }
        None => vec![(name, bytes)],
    };
    let (shelf, cookie) = Shelf::to_fill(&app, &caller, &asker);
    let mut news = shelf.import(ticket, files);
    let lines = stream::poll_fn(move |context| {
        let line = |progress| Ok::<_, Infallible>(format!("{}\n", serde_json::json!(progress)));
        news.poll_recv(context).map(|progress| progress.map(line))
    });
    // The second keeps nginx from holding the lines back.
    let headers = [
        ("content-type", "application/x-ndjson"),
        ("x-accel-buffering", "no"),
    ];
    Ok((cookie, headers, Body::from_stream(lines)).into_response())
}

pub async fn boards(shelf: Shelf) -> ApiResult<Json<Occurrences>> {
    let found = shelf.app.store.boards(&shelf.owners()).await?;
    Ok(Json(Occurrences { found }))
}

#[derive(Deserialize)]
pub struct Players {
    #[serde(default)]
    name: String,
    #[serde(default)]
    ranked: bool,
}

pub async fn players(Query(query): Query<Players>, shelf: Shelf) -> ApiResult<Json<Occurrences>> {
    let (name, owners) = (Phrase::new(&query.name), shelf.owners());
    let found = (shelf.app.store).players(&owners, name.as_ref(), query.ranked, SUGGESTED_PLAYERS);
    Ok(Json(Occurrences {
        found: found.await?,
    }))
}

#[derive(Deserialize)]
pub struct Chart {
    player: String,
    width: Option<u32>,
}

pub async fn ratings(Query(chart): Query<Chart>, shelf: Shelf) -> ApiResult<Json<RatingChart>> {
    let (App { store, views, .. }, owners) = (&*shelf.app, shelf.owners());
    let mut tally = Tally::new(&chart.player);
    // The words of a name may come in any order, so the store is asked for one of them.
    let longest = words(&chart.player).into_iter().max_by_key(String::len);
    let sides = match longest {
        Some(text) => {
            store
                .appearances(
                    &owners,
                    &Phrase {
                        text,
                        is_whole: false,
                    },
                )
                .await?
        }
        None => Vec::new(),
    };
    let draw = move || {
        for side in sides {
            tally.add(&side.name, &side.rank, side.day);
        }
        tally
            .has_met_player()
            .then(|| tally.chart(chart.width.unwrap_or(USUAL_WIDTH)))
    };
    if let Some(chart) = views.run(&shelf.line, draw).await? {
        return Ok(Json(chart));
    }
    let everyone = store
        .players(&owners, None, false, COMPARED_PLAYERS)
        .await?;
    let compare = move || {
        let mut tally = Tally::new(&chart.player);
        for player in everyone {
            tally.meet(&player.name, player.games);
        }
        tally.near_names()
    };
    let near = views.run(&shelf.line, compare).await?;
    Ok(Json(RatingChart::Unknown { near }))
}
