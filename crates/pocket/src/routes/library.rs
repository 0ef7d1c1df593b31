//! The library as a whole: search, export, and who and what occurs in it.

use ranka_game::{
    Damaged, Refusal,
    library::{Phrase, SUGGESTED_PLAYERS, Search},
    ratings::{Tally, USUAL_WIDTH},
    wire::{ErrorCode, GameSummary, Library, LibraryQuery, Occurrences, RatingChart},
};
use ranka_service::Packer;

use crate::{
    App, Result,
    request::{Reply, Request},
    shelf::Shelf,
};

async fn shelf(app: &App) -> Shelf {
    Shelf(app.line.rows().await)
}

async fn search(app: &App, request: &Request) -> Result<(Vec<GameSummary>, u32)> {
    let search = Search::try_from(request.query::<LibraryQuery>()?)?;
    Ok(shelf(app).await.search(&search))
}

pub async fn list(app: &App, request: &Request) -> Result<Reply> {
    let (games, total) = search(app, request).await?;
    Ok(Reply::json(&Library {
        host: true,
        games,
        total,
    }))
}

pub async fn export(app: &App, request: &Request) -> Result<Reply> {
    let unpacked = |error: std::io::Error| Refusal::new(ErrorCode::Internal, error.to_string());
    let mut packer = Packer::new((app.machine.now)());
    for GameSummary { id, .. } in search(app, request).await?.0 {
        let document = match app.game(&id).await {
            Ok(game) => Ok(game.document.clone()),
            Err(deleted) if deleted.code == ErrorCode::NotFound => continue,
            Err(refusal) => Err(Damaged::by(refusal)),
        };
        packer.add(&id, document).map_err(unpacked)?;
    }
    Ok(Reply::file(
        "application/zip",
        packer.finish().map_err(unpacked)?,
    ))
}

pub async fn boards(app: &App) -> Reply {
    let found = shelf(app).await.boards();
    Reply::json(&Occurrences { found })
}

pub async fn players(app: &App, request: &Request) -> Result<Reply> {
    let options = request.options()?;
    let name = Phrase::new(&options.name);
    let mut found = shelf(app).await.players(name.as_ref(), options.ranked);
    found.truncate(SUGGESTED_PLAYERS as usize);
    Ok(Reply::json(&Occurrences { found }))
}

pub async fn ratings(app: &App, request: &Request) -> Result<Reply> {
    let options = request.options()?;
    let mut tally = Tally::new(&options.player);
    for (player, day) in shelf(app).await.appearances() {
        tally.add(&player.name, &player.rank, day);
    }
    Ok(Reply::json(&match tally.has_met_player() {
        true => tally.chart(options.width.unwrap_or(USUAL_WIDTH)),
        false => RatingChart::Unknown {
            near: tally.near_names(),
        },
    }))
}
