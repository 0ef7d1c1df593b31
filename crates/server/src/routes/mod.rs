//! Every route. `docs/api.md` describes them.

mod body;
mod camera;
mod checks;
mod insight;
mod library;
mod links;
mod news;
mod online;
pub mod page;
mod play;
mod site;
mod socket;
mod surfaces;

use std::sync::Arc;

use axum::{
    Router,
    extract::{FromRequestParts, Path},
    http::request::Parts,
    middleware,
    routing::{delete, get, patch, post},
};

use crate::{
    App,
    error::{ApiError, ApiResult},
    guard::guard,
    room::Room,
};

pub(crate) fn router(app: Arc<App>) -> Router {
    Router::new()
        .route("/api/games/{id}/overlays", get(insight::overlays))
        .route("/api/games/{id}/preview", get(insight::preview))
        .route("/api/games/{id}/estimate", get(insight::estimate))
        .route("/api/games/{id}/hint", get(insight::hint))
        .route_layer(middleware::from_fn_with_state(app.clone(), checks::aided))
        .route(
            "/api/defaults",
            get(play::defaults).post(play::defaults_for_any_board),
        )
        .route("/api/shapes", get(surfaces::shapes))
        .route("/api/boards/{name}", get(surfaces::board))
        .route("/api/files", post(surfaces::open_file))
        .route("/api/models/{id}", get(surfaces::model))
        .route("/api/records", post(library::open))
        .route("/api/pictures/{id}", get(camera::picture))
        .route("/api/scans", post(camera::scan))
        .route("/api/recordings", post(camera::create))
        .route("/api/trials", post(insight::trial))
        .route("/api/games", get(library::list).post(play::create))
        .route(
            "/api/games/{id}",
            get(play::view).patch(library::rename).delete(play::delete),
        )
        .route("/api/games/{id}/moves", post(play::make_move))
        .route("/api/games/{id}/actions", post(play::act))
        .route("/api/games/{id}/frames", post(camera::frame))
        .route("/api/games/{id}/corrections", post(camera::correct))
        .route("/api/games/{id}/sgf", get(library::download))
        .route("/api/games/{id}/socket", get(socket::connect))
        .route("/api/games/{id}/news", get(news::next))
        .route("/api/games/{id}/offer", get(online::table::offer))
        .route("/api/games/{id}/join", post(online::table::join))
        .route("/api/games/{id}/chat", post(online::table::say))
        .route("/api/games/{id}/chat/{seq}", delete(online::host::strike))
        .route("/api/games/{id}/rematch", post(online::table::rematch))
        .route("/api/lobby", get(online::table::lobby))
        .route("/api/me", get(online::me::show).put(online::me::name))
        .route("/api/me/link", get(online::me::link))
        .route("/api/me/adopt", post(online::me::adopt))
        .route("/api/guests", get(online::host::guests))
        .route("/api/guests/{handle}", patch(online::host::admit))
        .merge(site::routes())
        .route_layer(middleware::from_fn_with_state(
            app.clone(),
            checks::admitted,
        ))
        .fallback(page::serve)
        .layer(middleware::from_fn_with_state(app.clone(), guard))
        .with_state(app)
}

/// The room of the game that the path names.
struct InRoom(Arc<Room>);

impl FromRequestParts<Arc<App>> for InRoom {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> ApiResult<InRoom> {
        let id = Path::<String>::from_request_parts(parts, app).await;
        let Path(id) = id.map_err(|_| ApiError::no_such_game())?;
        app.rooms.get(&id).await.map(InRoom)
    }
}
