//! A library as a zip of SGF files, made a few games at a time as it is sent.

use std::{
    error::Error,
    io::{self, Write},
    mem,
    sync::{Arc, Mutex},
    vec,
};

use futures_util::{Stream, stream};
use ranka_game::{
    Damaged,
    library::{FileNames, Search},
};
use zip::{
    DateTime, ZipWriter,
    write::{SimpleFileOptions, StreamWriter},
};

use super::Shelf;
use crate::{
    clock,
    error::{ApiError, ApiResult},
    locked,
    store::Stored,
};

const GAMES_AT_ONCE: usize = 64;
const BYTES_AT_ONCE: usize = 1 << 20;

/// What has been packed and not yet sent.
#[derive(Clone, Default)]
struct Unsent(Arc<Mutex<Vec<u8>>>);

impl Write for Unsent {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        locked(&self.0).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

struct Packer {
    zip: ZipWriter<StreamWriter<Unsent>>,
    unsent: Unsent,
    options: SimpleFileOptions,
    names: FileNames,
    /// A line for each game that could not be read.
    left_out: String,
}

impl Packer {
    fn new() -> Packer {
        let (unsent, today) = (Unsent::default(), clock::date(clock::now()));
        let part = |at: std::ops::Range<usize>| today[at].parse::<u16>().unwrap_or(0);
        let noon =
            DateTime::from_date_and_time(part(0..4), part(5..7) as u8, part(8..10) as u8, 12, 0, 0);
        Packer {
            zip: ZipWriter::new_stream(unsent.clone()),
            unsent,
            options: SimpleFileOptions::default().last_modified_time(noon.unwrap_or_default()),
            names: FileNames::default(),
            left_out: String::new(),
        }
    }

    fn add(&mut self, name: &str, text: &str) -> io::Result<()> {
        self.zip.start_file(name, self.options)?;
        self.zip.write_all(text.as_bytes())
    }

    /// Gives the archive's next bytes, and itself again unless it was given no games and has ended.
    fn pack(mut self, games: Vec<(String, Stored)>) -> io::Result<(Vec<u8>, Option<Packer>)> {
        let (unsent, is_last) = (self.unsent.clone(), games.is_empty());
        for (id, stored) in games {
            let read = || {
                let document = stored.replay()?;
                Ok::<_, Damaged>((document.summary(), document.to_record()?.to_sgf()))
            };
            match read() {
                Ok((summary, sgf)) => {
                    let name = self.names.give(&summary);
                    self.add(&name, &sgf)?;
                }
                Err(damaged) => self.left_out += &format!("{id}: {damaged}\n"),
            }
        }
        let rest = if is_last {
            self.finish().map(|()| None)?
        } else {
            Some(self)
        };
        let bytes = mem::take(&mut *locked(&unsent.0));
        Ok((bytes, rest))
    }

    fn finish(mut self) -> io::Result<()> {
        let left_out = mem::take(&mut self.left_out);
        if !left_out.is_empty() {
            self.add("left-out.txt", &left_out)?;
        }
        Ok(self.zip.finish().map(drop)?)
    }
}

impl Shelf {
    /// The pieces of the archive. A failure ends them with an error, so that no cut-off archive
    /// passes for a whole one.
    pub async fn export(
        self,
        search: &Search,
    ) -> ApiResult<impl Stream<Item = Result<Vec<u8>, Box<dyn Error + Send + Sync>>> + use<>> {
        let ids = self.app.store.search_ids(&self.owners(), search).await?;
        let start = Some((self, ids.into_iter(), Packer::new()));
        Ok(stream::try_unfold(start, |state| async move {
            let Some((shelf, mut ids, packer)) = state else {
                return Ok(None);
            };
            let games = shelf.load_some(&mut ids).await?;
            let (bytes, packer) = shelf
                .app
                .views
                .run(&shelf.line, || packer.pack(games))
                .await??;
            Ok(Some((bytes, packer.map(|packer| (shelf, ids, packer)))))
        }))
    }

    /// None only when none is left. A game that has been deleted meanwhile is passed over.
    async fn load_some(
        &self,
        ids: &mut vec::IntoIter<String>,
    ) -> Result<Vec<(String, Stored)>, ApiError> {
        let (mut games, mut bytes) = (Vec::new(), 0);
        while games.len() < GAMES_AT_ONCE
            && bytes < BYTES_AT_ONCE
            && let Some(id) = ids.next()
        {
            if let Some(stored) = self.app.store.load(&id).await? {
                bytes += stored.size();
                games.push((id, stored));
            }
        }
        Ok(games)
    }
}
