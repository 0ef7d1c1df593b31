//! Requests for diagrams.

use std::sync::Arc;

use axum::{
    Json,
    extract::{Query, State},
};
use ranka_game::wire::{DiagramRequest, DiagramView};

use super::InRoom;
use crate::{App, error::ApiResult, peer::Asker};

pub(super) async fn draw(
    State(app): State<Arc<App>>,
    InRoom(room): InRoom,
    asker: Asker,
    Query(request): Query<DiagramRequest>,
) -> ApiResult<Json<DiagramView>> {
    let document = room.document();
    let job = move || -> ApiResult<DiagramView> {
        Ok(ranka_game::diagram::answer(
            &*document.to_record()?,
            &request,
        )?)
    };
    Ok(Json(app.views.run(&asker.line, job).await??))
}
