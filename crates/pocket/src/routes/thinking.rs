//! The engine's moves, analysis and reviews, all by the built-in network on one thread.

use std::time::Duration;

use ranka_engine::Network;
use ranka_game::{Command, Document, Scene, wire::ReviewRequest};
use ranka_review::{Analyser, BuiltIn, FIRST_VISITS, Reviewer};
use ranka_service::{
    Mind, Patience,
    reviewing::{self, Batch, checked_visits, engine_failed},
};

use crate::{
    App, Result,
    request::{Options, Reply, Request},
};

/// A slow device takes longer over its level's visits, up to this. `docs/offline.md` states it.
const PATIENCE: Patience = Patience {
    search: Duration::from_secs(30),
    check: Duration::from_secs(10),
};

/// The last searches, from which the next go on.
#[derive(Default)]
pub struct Thoughts {
    opponent: Option<(String, Mind)>,
    analysis: Option<BuiltIn>,
}

pub fn late(app: &App) -> impl Fn() -> bool + Sync + use<> {
    app.machine.after(reviewing::PATIENCE)
}

/// Does the engine's job in a game, if it has one. The answer is dropped if the game has gone on.
pub async fn take_turn(app: &App, id: &str, request: &Request) -> Result<Reply> {
    let game = app.game(id).await?;
    let Some(job) = game.document.job() else {
        return Ok(Reply::empty());
    };
    let answer = {
        let opponent = &mut app.memory.borrow_mut().thoughts.opponent;
        opponent.take_if(|(last, _)| last != id);
        let (_, mind) = opponent.get_or_insert_with(|| (id.to_owned(), Mind::new(app.machine)));
        mind.answer(job, Network::built_in(), Some(PATIENCE), &|| false)
    };
    app.commit(game, &Command::Engine(answer), request.head.uptime)
        .await?;
    Ok(Reply::empty())
}

pub fn analysis(app: &App, scene: &Scene, visits: Option<u32>) -> Result<Reply> {
    let kept = &mut app.memory.borrow_mut().thoughts.analysis;
    let search = kept.get_or_insert_with(|| BuiltIn::deepening(Network::built_in(), 1));
    let opinion = search.analyse(&scene.game, checked_visits(visits)?, &late(app));
    Ok(Reply::json(&ranka_review::analysis(
        scene,
        &opinion.map_err(engine_failed)?,
    )))
}

pub fn judgement(app: &App, document: &Document, options: &Options) -> Result<Reply> {
    let case = (
        options.node.unwrap_or(0),
        options.at.as_deref(),
        options.against.as_deref(),
    );
    let analyser = &mut BuiltIn::new(Network::built_in());
    Ok(Reply::json(&reviewing::judge(
        document,
        case,
        analyser,
        &late(app),
    )?))
}

pub fn review(app: &App, document: &Document, request: &ReviewRequest) -> Result<Reply> {
    if request.visits.is_none() {
        return Ok(Reply::json(&reviewing::show(document, request)?));
    }
    let notes = request.notes.as_deref().unwrap_or_default();
    let (mut reviewer, visits) = (
        Reviewer::new(&*document.to_record()?, None, notes),
        checked_visits(request.visits)?,
    );
    let batch = Batch {
        crew: BuiltIn::crew(&Network::built_in(), 1),
        visits,
        first_visits: Some(FIRST_VISITS),
        machine: app.machine,
        stop: &late(app),
    };
    batch.advance(&mut reviewer)?;
    Ok(Reply::json(&reviewer.report(document.seq(), visits)))
}
