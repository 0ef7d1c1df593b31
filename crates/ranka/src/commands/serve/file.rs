//! The file named on the command line. It is read before anything is started, so that a bad one
//! changes nothing.

mod many;

use std::{
    io::{self, Write},
    path::Path,
};

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use percent_encoding::percent_decode_str;
use ranka_game::{
    MAX_PICTURE_BYTES, OpenedModel, check_picture, is_mesh, is_picture,
    library::{Arrival, holds_many},
    wire::{Opened, OpenedFile},
};
use ranka_server::{Running, Server};
use serde_json::Value;

use self::many::Many;
use super::handover;
use crate::{board_argument, input};

const LIBRARY: &str = "games";

pub struct File {
    name: String,
    content: Content,
}

enum Content {
    Record(Box<Arrival>),
    Many(Many),
    Model(OpenedModel, Vec<u8>),
    Picture(Vec<u8>),
}

impl File {
    pub fn read(path: &Path) -> Result<File> {
        if path.is_dir() {
            let name = input::name(path);
            let content = Content::Many(Many::folder(path).context(name.clone())?);
            return Ok(File { name, content });
        }
        let bytes = input::read_bytes(path, OpenedModel::MAX_FILE_BYTES)?;
        let name = path.file_name().filter(|&name| name != "-");
        let name = name.unwrap_or_default().to_string_lossy().into_owned();
        let read = if is_picture(&bytes) {
            read_picture
        } else if is_mesh(&bytes) {
            read_model
        } else if holds_many(&bytes) {
            read_many
        } else {
            read_record
        };
        let content = read(path, &name, bytes).with_context(|| input::name(path))?;
        Ok(File { name, content })
    }

    /// Gives it to this process's own server, and returns the path of its page.
    pub fn keep(self, server: &Server) -> Result<String> {
        Ok(match self.content {
            Content::Record(arrival) => page_of(&server.open(*arrival)?),
            Content::Many(many) => {
                many.import(|files, tell| Ok(server.import(files, tell)?))
                    .context(self.name)?;
                LIBRARY.to_owned()
            }
            Content::Model(model, _) => format!("models/{}", server.keep_model(model)),
            Content::Picture(bytes) => format!("pictures/{}", server.keep_picture(bytes)?),
        })
    }

    /// Gives it to another process's server, and returns the path of its page.
    pub fn hand_over(self, running: &Running) -> Result<String> {
        let open = |bytes: &[u8]| handover::open(running, &self.name, bytes);
        let opened = match self.content {
            Content::Record(arrival) => open(arrival.document.file().unwrap_or_default()),
            Content::Model(_, bytes) | Content::Picture(bytes) => open(&bytes),
            Content::Many(many) => {
                let imported = many.import(|files, tell| handover::import(running, &files, tell));
                imported.map(|()| OpenedFile::Collection)
            }
        };
        Ok(match opened.context(self.name)? {
            OpenedFile::Record(record) => page_of(&record),
            OpenedFile::Model { id } => format!("models/{id}"),
            OpenedFile::Picture { id } => format!("pictures/{id}"),
            OpenedFile::Collection => LIBRARY.to_owned(),
        })
    }
}

/// Says so if what the page shows is not just what the file holds.
fn page_of(opened: &Opened) -> String {
    if let Some(known) = &opened.known
        && (known.id == opened.id && !known.identical)
    {
        let _ = writeln!(
            io::stderr(),
            "This game is in your library already, as \"{}\", which is shown with any edits. \
             For a copy of the file as it is, use Open on the page.",
            known.title
        );
    }
    format!("games/{}", opened.id)
}

fn read_many(_: &Path, name: &str, bytes: Vec<u8>) -> Result<Content> {
    Many::file(name, bytes).map(Content::Many)
}

fn read_record(path: &Path, name: &str, bytes: Vec<u8>) -> Result<Content> {
    let arrival = Arrival::open(name, bytes)?;
    for warning in arrival.document.warnings() {
        let _ = writeln!(io::stderr(), "warning: {}: {warning}", input::name(path));
    }
    Ok(Content::Record(Box::new(arrival)))
}

fn read_picture(_: &Path, _: &str, bytes: Vec<u8>) -> Result<Content> {
    ensure!(
        bytes.len() <= MAX_PICTURE_BYTES,
        "the picture is over {} MiB: save a smaller copy",
        MAX_PICTURE_BYTES >> 20
    );
    check_picture(&bytes)?;
    Ok(Content::Picture(bytes))
}

fn read_model(path: &Path, name: &str, bytes: Vec<u8>) -> Result<Content> {
    let bytes = with_side_files(path, &bytes)?.unwrap_or(bytes);
    let bar = board_argument::progress_bar(bytes.len()).with_message("Reading");
    let steps = bar.length().unwrap_or_default() as f32;
    let model = OpenedModel::read(name, &bytes, &|done| {
        bar.set_position((done * steps) as u64)
    })?;
    Ok(Content::Model(model, bytes))
}

/// A glTF with the buffers from the files beside it put inside it, since a server opens none.
fn with_side_files(path: &Path, bytes: &[u8]) -> Result<Option<Vec<u8>>> {
    let text = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes);
    let mut gltf: Value = serde_json::from_slice(text).unwrap_or_default();
    let buffers = gltf.get_mut("buffers").and_then(Value::as_array_mut);
    let mut added = 0;
    for uri in buffers
        .into_iter()
        .flatten()
        .filter_map(|buffer| buffer.get_mut("uri"))
    {
        let name = uri.as_str().filter(|uri| !uri.starts_with("data:"));
        let name = name.map(|name| percent_decode_str(name).decode_utf8_lossy());
        if let Some(data) = name.and_then(|name| board_argument::side_file(path, &name)) {
            let data = BASE64_STANDARD.encode(data);
            added += data.len();
            ensure!(
                added <= OpenedModel::MAX_FILE_BYTES,
                ranka_surface::Error::TooLarge
            );
            *uri = format!("data:application/octet-stream;base64,{data}").into();
        }
    }
    Ok((added > 0).then(|| gltf.to_string().into_bytes()))
}
