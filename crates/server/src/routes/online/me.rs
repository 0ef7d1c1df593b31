//! The caller's name, and carrying their identity to another browser.

use std::sync::Arc;

use axum::{Json, extract::State, http::HeaderMap};
use ranka_game::{
    check_profile,
    wire::{Adoption, ErrorCode, Link, Me, PrivateLink, Profile},
};

use crate::{
    App,
    error::{ApiError, ApiResult},
    identity::{Caller, HOST, guest_owner},
    limits::Rate,
    network::host_header,
    peer::Peer,
    qr,
    routes::body::JsonBody,
    secret,
};

pub async fn show(State(app): State<Arc<App>>, caller: Caller) -> ApiResult<Json<Me>> {
    app.people.me(caller.person()).await.map(Json)
}

pub async fn name(
    State(app): State<Arc<App>>,
    (caller, peer): (Caller, Peer),
    JsonBody(profile): JsonBody<Profile>,
) -> ApiResult<(HeaderMap, Json<Me>)> {
    let (name, rank) = check_profile(&profile)?;
    let (owner, cookie) = caller.owner_or_new_guest();
    // Anyone can make up a cookie, so it is the store that says who is new.
    if app.store.person(&owner).await?.is_none() {
        app.limits.admit(&peer, Rate::NewGuests)?;
    }
    app.people.name(&owner, &name, &rank).await?;
    Ok((cookie, Json(app.people.me(Some(&owner)).await?)))
}

/// The secret follows a `#`, which browsers send to no server, proxy or maker of previews.
pub async fn link(
    State(app): State<Arc<App>>,
    caller: Caller,
    headers: HeaderMap,
) -> ApiResult<Json<PrivateLink>> {
    let nobody = || ApiError::new(ErrorCode::NoName, "Give your name first.");
    let secret = caller.secret(&app.key).ok_or_else(nobody)?;
    let host = host_header(&headers);
    let (origin, reach) = app.network.shared(host);
    let here = || format!("http://{host}");
    let url = format!("{}/me#{secret}", origin.unwrap_or_else(here));
    let too_long = || {
        ApiError::new(
            ErrorCode::BadRequest,
            "This address is too long for a link.",
        )
    };
    let qr = qr::drawing(&url).ok_or_else(too_long)?;
    Ok(Json(PrivateLink {
        link: Link { url, qr },
        reach,
    }))
}

pub async fn adopt(
    State(app): State<Arc<App>>,
    caller: Caller,
    JsonBody(Adoption { secret, preview }): JsonBody<Adoption>,
) -> ApiResult<(HeaderMap, Json<Me>)> {
    let unknown = || {
        let message = "This private link belongs to nobody here. Check that all of it was copied.";
        ApiError::new(ErrorCode::NotFound, message)
    };
    if !secret::is_well_formed(&secret) {
        return Err(unknown());
    }
    let (owner, cookie) = match app.people.is_host_key(&secret::hash(&secret)) {
        true => (HOST.to_owned(), caller.become_host(&app.key)),
        false => (guest_owner(&secret), caller.become_guest(&secret)),
    };
    let me = app.people.me(Some(&owner)).await?;
    if !me.host && me.person.name.is_empty() && app.store.count_games(&owner).await? == 0 {
        return Err(unknown());
    }
    Ok((
        if preview == Some(true) {
            HeaderMap::new()
        } else {
            cookie
        },
        Json(me),
    ))
}
