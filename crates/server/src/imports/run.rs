//! One import: a thread reads games while those before them are committed, a few at a time.

use std::{mem, ops::ControlFlow};

use ranka_game::{
    library::{Arrival, Found},
    wire::{ErrorCode, ErrorDetail, ImportProgress},
};
use ranka_service::arriving::{Sifted, in_batches};
use tokio::sync::mpsc;

use super::{Files, Shelf};
use crate::{
    error::{ApiError, ApiResult},
    limits::{Rate, stated},
    queue::Ticket,
    secret,
    store::{Lacking, Origin},
};

/// About what a game's rows take besides its file.
const ROW_BYTES: usize = 1 << 10;

/// How far the news may get ahead of whoever reads it.
const UNREAD: usize = 512;

impl Shelf {
    /// Begins an import. It stops after its present commit if the receiver is dropped.
    pub fn import(self, ticket: Ticket, files: Files) -> mpsc::Receiver<ImportProgress> {
        let (news, receiver) = mpsc::channel(UNREAD);
        tokio::spawn(async move {
            let (batches, arriving) = mpsc::channel(2);
            let reading = ticket.run(move || read(&files, &batches));
            let mut last = ImportProgress::default();
            let keeping = self.keep_all(arriving, &news, &mut last);
            let error = tokio::try_join!(reading, keeping).err();
            let last = ImportProgress {
                done: if error.is_none() { 1.0 } else { last.done },
                finished: true,
                error: error.map(|ApiError { code, message, .. }| ErrorDetail { code, message }),
                ..last
            };
            let _ = news.send_timeout(last, stated::STALL_PATIENCE).await;
        });
        receiver
    }

    /// What has happened but not been told is left in `untold`.
    async fn keep_all(
        &self,
        mut arriving: mpsc::Receiver<Vec<Found>>,
        news: &mpsc::Sender<ImportProgress>,
        untold: &mut ImportProgress,
    ) -> ApiResult<()> {
        let stopped = || {
            ApiError::new(
                ErrorCode::Busy,
                "The import was stopped. Import it again to add the rest.",
            )
        };
        self.catch_up(Lacking::Marks).await?;
        let mut origin = Origin::now(&self.owners[0]);
        while let Some(batch) = arriving.recv().await {
            if news.is_closed() || *self.app.stopping().borrow() {
                return Err(stopped());
            }
            self.keep(batch, origin, untold).await?;
            origin.place += untold.added;
            let progress = mem::take(untold);
            untold.done = progress.done;
            let told = news.send_timeout(progress, stated::STALL_PATIENCE).await;
            told.map_err(|_| stopped())?;
        }
        Ok(())
    }

    async fn keep(
        &self,
        batch: Vec<Found>,
        origin: Origin<'_>,
        progress: &mut ImportProgress,
    ) -> ApiResult<()> {
        let (store, games) = (&self.app.store, batch.iter().flat_map(|found| &found.game));
        let marks: Vec<_> = games.map(|game| game.entry.marks).collect();
        let _turn = self.app.imports.turn_of(origin.owner).await;
        let mut kept = match marks.is_empty() {
            true => Vec::new(),
            false => store.alike(&self.owners(), &marks).await?,
        };
        let sifted = Sifted::new(batch, &mut kept, secret::generate, progress);
        let room = self.room_for(&sifted.games).await?;
        store.add_records(origin, &sifted.games[..room]).await?;
        sifted.report(room, progress);
        match room < sifted.games.len() {
            true => Err(self.app.limits.library_is_full()),
            false => Ok(()),
        }
    }

    /// How many of these fit. What a guest's archive unpacks to counts as uploaded.
    async fn room_for(&self, games: &[Arrival]) -> ApiResult<usize> {
        let Some(peer) = self.guest.as_ref().filter(|_| !games.is_empty()) else {
            return Ok(games.len());
        };
        let bytes = games.iter().map(|game| game.size() + ROW_BYTES).sum();
        self.app.limits.afford(peer, Rate::UploadedBytes, bytes)?;
        self.app.limits.spend(peer, Rate::UploadedBytes, bytes);
        let held = self.app.store.count_games(&self.owners[0]).await?;
        Ok(games
            .len()
            .min(stated::GAMES_OF_A_GUEST.saturating_sub(held) as usize))
    }
}

/// Ends early if nobody takes the batches any more.
fn read(files: &Files, batches: &mpsc::Sender<Vec<Found>>) {
    in_batches(files, |batch| match batches.blocking_send(batch) {
        Ok(()) => ControlFlow::Continue(()),
        Err(_) => ControlFlow::Break(()),
    });
}
