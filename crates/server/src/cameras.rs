//! The cameras of the recordings that are being filled. One that is left idle is dropped.

use std::{sync::Arc, time::Duration};

use ranka_game::{
    Camera, ScanQuery,
    wire::{CorrectionRequest, ErrorCode, FrameReply},
};
use tokio::time::{Instant, sleep_until};

use crate::{
    error::{ApiError, ApiResult},
    identity::HOST,
    limits::{Full, Places, stated},
    queue::Ticket,
    room::Room,
};

/// A room's camera. Its lock is held from looking at the document until the change is committed.
#[derive(Default)]
pub struct Tripod {
    /// Taken out while it works, so that one that panics is not used again.
    camera: Camera,
    /// When the last frame came, while it has one of the places.
    used: Option<Instant>,
}

pub struct Cameras {
    places: Places<String>,
    idle: Duration,
}

impl Default for Cameras {
    fn default() -> Cameras {
        Cameras::new(stated::CAMERAS, stated::CAMERA_IDLE)
    }
}

impl Cameras {
    pub fn new(most: usize, idle: Duration) -> Cameras {
        Cameras {
            places: Places::new(most, stated::CAMERAS_OF_A_GUEST),
            idle,
        }
    }

    pub async fn look(
        &self,
        room: Arc<Room>,
        ticket: Ticket,
        frame: Vec<u8>,
        query: ScanQuery,
    ) -> ApiResult<FrameReply> {
        room.document().require_frames()?;
        let mut tripod = room.tripod.clone().lock_owned().await;
        if tripod.used.is_none() {
            self.admit(&room)?;
        }
        tripod.used = Some(Instant::now());
        // In a task of its own, so that a client that hangs up cannot stop it half way.
        let task = tokio::spawn(async move {
            let (mut camera, document) = (std::mem::take(&mut tripod.camera), room.document());
            let looked = ticket.run(move || (camera.look(&document, &frame, &query), camera));
            let (seen, camera) = looked.await?;
            tripod.camera = camera;
            let (glimpse, command) = seen?;
            if let Some(command) = command {
                room.clone().submit(command).await?;
            }
            Ok(glimpse.reply(&room.document()))
        });
        task.await?
    }

    /// Takes a place, and keeps it and the room until no frame has come for a while.
    fn admit(&self, room: &Arc<Room>) -> ApiResult<()> {
        let guest = (room.owner != HOST).then(|| room.owner.clone());
        let place = self.places.take(guest).map_err(|full| {
            let (code, who) = match full {
                Full::InAll => (ErrorCode::Busy, "Ranka is"),
                Full::ForThisOne => (ErrorCode::TooMany, "You are"),
            };
            let message =
                format!("{who} recording too many games at once. Try again in two minutes.");
            ApiError::new(code, message).retry_after(self.idle.as_secs() as u32)
        })?;
        let (room, idle) = (room.clone(), self.idle);
        tokio::spawn(async move {
            let _place = place;
            loop {
                let mut tripod = room.tripod.lock().await;
                let ends = tripod.used.map(|used| used + idle);
                let Some(ends) = ends.filter(|&ends| ends > Instant::now()) else {
                    *tripod = Tripod::default();
                    return;
                };
                drop(tripod);
                sleep_until(ends).await;
            }
        });
        Ok(())
    }
}

/// Carries out a correction, and returns its event's number once that is committed.
pub async fn correct(
    room: Arc<Room>,
    ticket: Ticket,
    request: CorrectionRequest,
) -> ApiResult<u32> {
    let task = tokio::spawn(async move {
        let mut tripod = room.tripod.lock().await;
        let (mut camera, document) = (std::mem::take(&mut tripod.camera), room.document());
        let (command, camera) = ticket
            .run(move || (camera.correct(&document, &request), camera))
            .await?;
        tripod.camera = camera;
        room.clone().submit(command?).await
    });
    task.await?
}
