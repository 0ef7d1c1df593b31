//! What answers each request. `table/` lists the routes, and `docs/api.md` explains them.

mod body;
mod camera;
mod diagram;
mod editor;
mod insight;
mod library;
mod links;
mod neural;
mod news;
mod online;
#[cfg(test)]
mod openapi;
pub mod page;
mod play;
mod review;
mod site;
mod socket;
mod surfaces;
mod table;
mod websocket;

use std::sync::Arc;

use axum::{
    Router,
    extract::{FromRequestParts, Path},
    http::request::Parts,
    middleware, routing,
};

use crate::{
    App,
    error::{ApiError, ApiResult},
    guard::guard,
    room::Room,
};

pub(crate) fn router(app: Arc<App>) -> Router {
    let mut router = Router::new();
    macro_rules! route {
        ($($(#[$summary:meta])+ $method:ident $path:literal $handler:path, $query:tt, $body:ident, $replies:tt;)*) => {
            $(router = router.route($path, routing::$method($handler));)*
        };
    }
    table::with_routes!(route);
    router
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
