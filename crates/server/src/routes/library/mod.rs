//! Someone's games: open a file, rename and download.

pub(super) mod many;

use std::sync::Arc;

use axum::{
    Json,
    extract::{Query, Request, State},
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use ranka_game::{
    Command, Document, Event, MAX_FILE_BYTES,
    library::file_stem,
    wire::{Committed, Opened, Rename},
};
use serde::Deserialize;

use super::{
    InRoom,
    body::{self, JsonBody},
};
use crate::{
    App,
    error::ApiResult,
    identity::Caller,
    limits::stated,
    peer::{Asker, Peer},
};

#[derive(Deserialize)]
pub struct Upload {
    #[serde(default)]
    pub name: String,
}

pub(super) async fn open(
    State(app): State<Arc<App>>,
    Query(upload): Query<Upload>,
    caller: Caller,
    asker: Asker,
    request: Request,
) -> ApiResult<Response> {
    let within = (MAX_FILE_BYTES, stated::FILE_PATIENCE);
    let (ticket, file) = body::upload(&app, &asker, &app.files, request, within).await?;
    let read = ticket.run(move || Document::open(&upload.name, file));
    let record = read.await??;
    let (owner, cookie) = caller.owner_or_new_guest();
    let opened = add_record(&app, &asker.peer, &owner, record).await?;
    Ok((StatusCode::CREATED, cookie, Json(opened)).into_response())
}

pub(super) async fn add_record(
    app: &App,
    peer: &Peer,
    owner: &str,
    (document, first): (Document, Event),
) -> ApiResult<Opened> {
    app.limits.admit_game(&app.store, peer, owner).await?;
    Ok(Opened {
        id: app.rooms.create(owner, &document, &first).await?.id,
        warnings: document.warnings().to_vec(),
        known: None,
    })
}

pub(super) async fn rename(
    InRoom(room): InRoom,
    caller: Caller,
    JsonBody(Rename { title }): JsonBody<Rename>,
) -> ApiResult<Json<Committed>> {
    caller.require_owner(&room)?;
    Ok(Json(Committed {
        seq: room.submit(Command::Rename(title)).await?,
    }))
}

pub(super) async fn download(
    State(app): State<Arc<App>>,
    InRoom(room): InRoom,
    asker: Asker,
) -> ApiResult<Response> {
    let document = room.document();
    let headers = [
        (header::CONTENT_TYPE, "application/x-go-sgf".to_owned()),
        (header::CONTENT_DISPOSITION, attachment(document.title())),
    ];
    let sgf = app.views.run(&asker.line, move || document.sgf()).await??;
    Ok((headers, sgf).into_response())
}

/// Names the download after the title, in ASCII and in full (RFC 6266).
fn attachment(title: &str) -> String {
    let name = file_stem(title);
    let ascii = name.replace(|c: char| !c.is_ascii(), "_");
    let escape = |byte: u8| match byte {
        ..0x80 => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    let full: String = name.bytes().map(escape).collect();
    format!("attachment; filename=\"{ascii}.sgf\"; filename*=UTF-8''{full}.sgf")
}

#[cfg(test)]
mod tests {
    use super::attachment;

    #[test]
    fn file_names_hold_only_letters_digits_and_hyphens() {
        for (title, ascii, full) in [
            (
                "9×9 against level 3",
                "9x9-against-level-3",
                "9x9-against-level-3",
            ),
            ("../a\"; b\\c.exe", "a-b-c-exe", "a-b-c-exe"),
            ("碁 1", "_-1", "%E7%A2%81-1"),
            ("***", "game", "game"),
        ] {
            let expected =
                format!("attachment; filename=\"{ascii}.sgf\"; filename*=UTF-8''{full}.sgf");
            assert_eq!(attachment(title), expected);
        }
    }
}
