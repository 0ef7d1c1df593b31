//! The routes of one game. Whoever asks owns it, and has every person's seat.

use std::rc::Rc;

use ranka_game::{
    Command, Document, Lens, Onlooker, Scene,
    editor::Actor,
    wire::{Committed, MadeRecord, Rename},
};
use ranka_service::{advice, reviewing};

use super::{files, needs_a_server, thinking};
use crate::{
    App, Result,
    games::Game,
    request::{Reply, Request, Standing},
};

const SGF: &str = "application/x-go-sgf";

pub async fn answer(app: &App, id: &str, rest: &[&str], request: &Request) -> Result<Reply> {
    let (method, uptime) = (&*request.head.method, request.head.uptime);
    // Without reading it, so that a damaged game can be deleted.
    if (method, rest) == ("DELETE", &[]) {
        app.line.delete(id).await;
        return Ok(Reply::empty());
    }
    let (game, options) = (app.game(id).await?, request.options()?);
    let (document, node) = (&game.document, options.node);
    let commit = async |command| -> Result<Reply> {
        let (_, seq) = app.submit(game.clone(), &command, uptime).await?;
        Ok(Reply::json(&Committed { seq }))
    };
    let scene = || document.scene(node);
    Ok(match (method, rest) {
        ("GET", []) => Reply::json(&document.view(id, owner(document, uptime))),
        ("GET", ["news"]) => news(app, game.clone(), options.after, uptime).await?,
        ("PATCH", []) => commit(Command::Rename(request.json::<Rename>()?.title)).await?,
        ("POST", ["moves"]) => commit(Command::Move(document.people(), request.json()?)).await?,
        ("POST", ["actions"]) => commit(Command::Act(document.people(), request.json()?)).await?,

        ("POST", ["edits"]) => {
            let actor = Actor {
                owner: true,
                ids: Vec::new(),
                person: None,
            };
            let edit = Command::Edit(actor, request.json()?);
            let (edited, seq) = app.submit(game.clone(), &edit, uptime).await?;
            Reply::json(&edited.document.edited(seq))
        }
        ("POST", ["copy"]) => {
            let (copy, first, node) = document.copy(node.unwrap_or(0), document.people())?;
            let id = app.add(&(copy, first)).await;
            Reply::json(&MadeRecord { id, node })
        }
        ("GET", ["turn"]) => Reply::json(&scene()?.turn()),
        ("GET", ["sgf"]) => Reply::file(SGF, document.sgf()?),
        ("GET", ["variation"]) => Reply::file(SGF, document.variation(node.unwrap_or(0))?),
        ("GET", ["original"]) => Reply::file("application/octet-stream", document.original()?),
        ("GET", ["diagram"]) => {
            let record = document.to_record()?;
            Reply::json(&ranka_game::diagram::answer(&record, &request.query()?)?)
        }

        ("GET", ["overlays"]) => Reply::json(&look(app, id, &scene()?, Lens::overlays)),
        ("GET", ["preview"]) => {
            let at = options.at.unwrap_or_default();
            Reply::json(&look(app, id, &scene()?, |lens, scene| {
                lens.preview(scene, &at)
            })?)
        }
        ("GET", ["estimate"]) => Reply::json(&advice::estimate(&scene()?, &thinking::late(app))),
        ("GET", ["hint"]) => Reply::json(&advice::hint(&scene()?, &thinking::late(app))),
        ("GET", ["analysis"]) => thinking::analysis(app, &scene()?, options.visits)?,
        ("GET", ["judgement"]) => thinking::judgement(app, document, &options)?,
        ("POST", ["review"]) => thinking::review(app, document, &request.json()?)?,
        ("POST", ["review", "record"]) => {
            let record = reviewing::annotated(document, &request.json()?)?;
            Reply::json(&files::add_record(app, record).await)
        }
        _ => return Err(needs_a_server()),
    })
}

fn owner(document: &Document, now: u64) -> Onlooker {
    Onlooker {
        seats: document.people(),
        owner: true,
        now,
    }
}

fn look<T>(app: &App, id: &str, scene: &Scene, see: impl FnOnce(&mut Lens, &Scene) -> T) -> T {
    let lens = &mut app.memory.borrow_mut().lens;
    lens.take_if(|(last, _)| last != id);
    see(
        &mut lens
            .get_or_insert_with(|| (id.to_owned(), Lens::default()))
            .1,
        scene,
    )
}

/// What follows event `after`, or at once nothing: it is the page that waits.
async fn news(app: &App, game: Rc<Game>, after: u32, uptime: u64) -> Result<Reply> {
    let game = match game.document.listing().due_at {
        Some(_) => app.submit(game, &Command::CheckClock, uptime).await?.0,
        None => game,
    };
    let Game { row, document } = &*game;
    let (seq, onlooker) = (document.seq(), owner(document, uptime));
    let message = || document.tell(&row.summary.id, onlooker, document.telling(after, true));
    Ok(Reply {
        standing: Some(Standing {
            seq,
            awaits_engine: document.job().is_some(),
            due_in_ms: document
                .listing()
                .due_at
                .map(|due| due.saturating_sub(uptime)),
        }),
        ..if after == seq {
            Reply::empty()
        } else {
            Reply::json(&message())
        }
    })
}
