//! What play between people needs beyond a game's own room.

use std::sync::Arc;

use crate::{App, DataFolder, HostKey, StartError, store::Store};

pub struct People;

impl People {
    pub async fn load(_: &Store, _: &HostKey, _: &DataFolder) -> Result<People, StartError> {
        Ok(People)
    }
}

/// Does what no request asks for, until the server stops.
pub async fn attend(app: Arc<App>) {
    let People = app.people;
    app.rooms.resume_engine_turns().await;
}
