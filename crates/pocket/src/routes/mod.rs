//! The server's routes, as far as one person on one device has a use for them.

mod files;
mod game;
mod library;
mod thinking;

use percent_encoding::percent_decode_str;
use ranka_game::{
    Document, Refusal,
    wire::{
        Adaptive, AdaptiveRequest, BoardChoice, Created, Engines, ErrorCode, MadeRecord, NewGame,
        Sides,
    },
};

use crate::{
    App, Result, measure,
    request::{Reply, Request},
    shelf::Shelf,
};

/// What one request leaves for the next. All of it may be lost.
#[derive(Default)]
pub struct Memory {
    lens: Option<(String, ranka_game::Lens)>,
    thoughts: thinking::Thoughts,
    held: files::Held,
}

fn needs_a_server() -> Refusal {
    let message = "That needs Ranka running on a computer. This copy runs in the browser alone.";
    Refusal::new(ErrorCode::Forbidden, message)
}

pub async fn answer(app: &App, request: Request) -> Result<Reply> {
    let decoded = |part| percent_decode_str(part).decode_utf8_lossy().into_owned();
    let parts = Vec::from_iter(request.head.path.split('/').skip(1).map(decoded));
    let path = Vec::from_iter(parts.iter().map(String::as_str));
    Ok(match (&*request.head.method, &path[..]) {
        (_, ["api", "games", id, rest @ ..]) => game::answer(app, id, rest, &request).await?,
        ("POST", ["api", "games"]) => Reply::json(&create(app, request.json()?).await?),
        ("POST", ["api", "records", "new"]) => {
            let id = app.add(&Document::new_record(&request.json()?)?).await;
            Reply::json(&MadeRecord { id, node: 0 })
        }
        ("POST", ["api", "defaults"]) => Reply::json(&ranka_game::defaults(&request.json()?)?),
        ("POST", ["api", "adaptive"]) => {
            let AdaptiveRequest { board } = request.json()?;
            Reply::json(&standing(app, &board).await?)
        }
        ("POST", ["api", "trials"]) => Reply::json(&ranka_game::try_out(&request.json()?)?),
        ("GET", ["api", "shapes"]) => Reply::json(&ranka_game::shapes()),
        ("GET", ["api", "boards", name]) => Reply::json(&ranka_game::board_info(name)?),
        ("GET", ["api", "engines"]) => Reply::json(&Engines {
            engines: Vec::new(),
        }),

        ("GET", ["api", "games"]) => library::list(app, &request).await?,
        ("GET", ["api", "library", "export"]) => library::export(app, &request).await?,
        ("GET", ["api", "library", "players"]) => library::players(app, &request).await?,
        ("GET", ["api", "library", "boards"]) => library::boards(app).await,
        ("GET", ["api", "library", "ratings"]) => library::ratings(app, &request).await?,

        ("POST", ["api", "imports"]) => files::import(app, request).await?,
        ("POST", ["api", "records"]) => {
            let record = Document::open(&request.options()?.name, request.body)?;
            Reply::json(&files::add_record(app, record).await)
        }
        ("POST", ["api", "files"]) => files::open(app, request).await?,
        ("GET", ["api", "models", id]) => files::model(app, id, &request)?,
        ("GET", ["api", "pictures", id]) => files::picture(app, id)?,
        ("POST", ["api", "scans"]) => {
            Reply::json(&ranka_game::scan(&request.body, &request.query()?)?)
        }

        ("POST", ["pocket", "turns", id]) => thinking::take_turn(app, id, &request).await?,
        ("GET", ["pocket", "measurements", board]) => {
            let kernels = ranka_tensor::Kernels::best();
            Reply::json(&measure::network(board, kernels, app.machine.elapsed)?)
        }
        _ => return Err(needs_a_server()),
    })
}

async fn standing(app: &App, board: &BoardChoice) -> Result<Adaptive> {
    let board = ranka_game::listed_name(board)?;
    Ok(Adaptive::after(
        Shelf(app.line.rows().await).last_adaptive(&board),
    ))
}

async fn create(app: &App, mut request: NewGame) -> Result<Created> {
    if request.online.is_some() || request.engine.is_some() {
        return Err(needs_a_server());
    }
    if request.adaptive == Some(true) {
        request.level = standing(app, &request.board).await?.level.or(request.level);
    }
    Ok(Created {
        id: app
            .add(&Document::create(&request, app.machine.occasion())?)
            .await,
        seats: Sides {
            black: None,
            white: None,
        },
    })
}
