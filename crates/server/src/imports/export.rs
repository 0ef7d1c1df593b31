//! A library as a zip of SGF files, made a few games at a time as it is sent.

use std::{error::Error, io, vec};

use futures_util::{Stream, stream};
use ranka_game::library::Search;
use ranka_service::Packer;

use super::Shelf;
use crate::{
    clock,
    error::{ApiError, ApiResult},
    store::Stored,
};

const GAMES_AT_ONCE: usize = 64;
const BYTES_AT_ONCE: usize = 1 << 20;

/// Gives the archive's next bytes, and the packer again unless it was given no games and has ended.
fn pack(mut packer: Packer, games: Vec<(String, Stored)>) -> io::Result<(Vec<u8>, Option<Packer>)> {
    if games.is_empty() {
        return Ok((packer.finish()?, None));
    }
    for (id, stored) in games {
        packer.add(&id, stored.replay())?;
    }
    Ok((packer.take_packed(), Some(packer)))
}

impl Shelf {
    /// The pieces of the archive. A failure ends them with an error, so that no cut-off archive
    /// passes for a whole one.
    pub async fn export(
        self,
        search: &Search,
    ) -> ApiResult<impl Stream<Item = Result<Vec<u8>, Box<dyn Error + Send + Sync>>> + use<>> {
        let ids = self.app.store.search_ids(&self.owners(), search).await?;
        let start = Some((self, ids.into_iter(), Packer::new(clock::now())));
        Ok(stream::try_unfold(start, |state| async move {
            let Some((shelf, mut ids, packer)) = state else {
                return Ok(None);
            };
            let games = shelf.load_some(&mut ids).await?;
            let (bytes, packer) = shelf
                .app
                .views
                .run(&shelf.line, || pack(packer, games))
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
