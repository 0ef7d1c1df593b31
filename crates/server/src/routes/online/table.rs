//! Finding a game, joining it, talking at it and playing another.

use std::sync::Arc;

use axum::{
    Json,
    extract::{Query, State},
};
use ranka_game::{
    Command, check_rank,
    wire::{Committed, Lobby, LobbyEntry, Offer, Phase, Say},
};
use serde::Deserialize;

use crate::{
    App, clock,
    clock::occasion,
    error::ApiResult,
    identity::Caller,
    peer::Peer,
    routes::{InRoom, body::JsonBody},
};

const MOST_LISTED: u32 = 100;
const LISTED_FOR_MILLISECONDS: i64 = 7 * 24 * 60 * 60 * 1000;

pub async fn lobby(State(app): State<Arc<App>>, caller: Caller) -> ApiResult<Json<Lobby>> {
    let rank = app.people.me(caller.person()).await?.person.rank;
    let listed = app
        .store
        .lobby(clock::now() - LISTED_FOR_MILLISECONDS, MOST_LISTED)
        .await?;
    let entries = listed.into_iter().map(|(game, terms)| {
        let (colour, handicap) = (game.phase == Phase::Waiting)
            .then(|| terms.for_rank(&rank))
            .unzip();
        LobbyEntry {
            game,
            terms,
            colour,
            handicap,
        }
    });
    let (challenges, games) = entries.partition(|entry| entry.game.phase == Phase::Waiting);
    Ok(Json(Lobby { challenges, games }))
}

#[derive(Deserialize)]
pub struct Ranked {
    rank: Option<String>,
}

pub async fn offer(
    State(app): State<Arc<App>>,
    InRoom(room): InRoom,
    Query(Ranked { rank }): Query<Ranked>,
    caller: Caller,
) -> ApiResult<Json<Offer>> {
    let rank = match rank {
        Some(rank) => check_rank(&rank)?,
        None => app.people.me(caller.person()).await?.person.rank,
    };
    Ok(Json(room.document().offer(&rank)?))
}

pub async fn join(
    State(app): State<Arc<App>>,
    InRoom(room): InRoom,
    caller: Caller,
) -> ApiResult<Json<Committed>> {
    let joiner = app.people.named(caller.person()).await?;
    let seq = room
        .submit(Command::Join {
            joiner,
            takes_black: occasion().takes_black,
        })
        .await?;
    Ok(Json(Committed { seq }))
}

pub async fn say(
    State(app): State<Arc<App>>,
    InRoom(room): InRoom,
    caller: Caller,
    JsonBody(Say { text }): JsonBody<Say>,
) -> ApiResult<Json<Committed>> {
    // A guest who has since become the host still speaks from their seat.
    let is_seated = |person: &&str| room.document().seats_of(person) != Default::default();
    let speaker = caller.owners().find(is_seated).or(caller.person());
    let speaker = app.people.named(speaker).await?;
    room.admit_message(&speaker.id)?;
    Ok(Json(Committed {
        seq: room.submit(Command::Say(speaker, text)).await?,
    }))
}

pub async fn rematch(
    State(app): State<Arc<App>>,
    InRoom(room): InRoom,
    (caller, peer): (Caller, Peer),
) -> ApiResult<Json<Committed>> {
    let rights = caller.known_rights(&room)?;
    room.admit_move(rights.seats)?;
    // This does nothing if the other has asked, so two who ask at once agree.
    let seq = room
        .clone()
        .submit(Command::AskRematch(rights.seats))
        .await?;
    let Some((document, first)) = room
        .document()
        .rematch(rights.seats, occasion(), rights.now)
    else {
        return Ok(Json(Committed { seq }));
    };
    app.limits
        .admit_game(&app.store, &peer, &room.owner)
        .await?;
    // In a task of its own, so that a client that hangs up leaves no game that nobody was told of.
    let agree = async move {
        let next = app.rooms.create(&room.owner, &document, &first).await?.id;
        let agreed = room
            .submit(Command::Rematch(rights.seats, next.clone()))
            .await;
        if agreed.is_err() {
            app.store.delete(&next).await?;
        }
        agreed
    };
    Ok(Json(Committed {
        seq: tokio::spawn(agree).await??,
    }))
}
