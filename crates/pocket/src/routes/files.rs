//! Files that the player hands over: records, archives, models and pictures.

use std::{cell::Cell, ops::ControlFlow};

use ranka_game::{
    Document, Event, MAX_PICTURE_BYTES, OpenedModel, Refusal,
    library::{Arrival, Catalogued},
    wire::{ImportProgress, ModelProgress, ModelReply, ModelStage, Opened, OpenedFile},
};
use ranka_service::{
    arriving::{self, Content, Sifted},
    form,
};

use crate::{
    App, Result,
    line::Write,
    request::{Reply, Request},
    row::Row,
};

/// The last model and the last picture that were opened, each with its id.
#[derive(Default)]
pub struct Held {
    model: Option<(String, Model)>,
    picture: Option<(String, Vec<u8>)>,
}

enum Model {
    /// It is read when it is first asked for, since then the page shows the progress.
    File(String, Vec<u8>),
    Read(Result<OpenedModel>),
}

pub async fn add_record(app: &App, record: (Document, Event)) -> Opened {
    Opened {
        id: app.add(&record).await,
        warnings: record.0.warnings().to_vec(),
        known: None,
    }
}

/// What each game is compared by, which is worked out here for those that have changed.
async fn catalogue(app: &App) -> Vec<Catalogued> {
    let mut entries = Vec::new();
    for mut row in app.line.rows().await {
        if row.catalogued().is_none()
            && let Ok(game) = app.game(&row.summary.id).await
            && let Ok(entry) = game.document.catalogued()
        {
            row = game.row.clone().marked(&entry);
            app.line.write(Write::of_row(row.clone())).await;
        }
        entries.extend(row.catalogued());
    }
    entries
}

fn write_of(arrival: &Arrival, now: i64, place: u32) -> Write {
    let mut row = Row::new(arrival.entry.summary.id.clone(), &arrival.document, now);
    row.place = place;
    Write::of_event(
        row.marked(&arrival.entry),
        &arrival.first,
        &arrival.document,
    )
}

pub async fn open(app: &App, request: Request) -> Result<Reply> {
    let id = app.new_id();
    Ok(Reply::json(
        &match Content::of(request.options()?.name, request.body)? {
            Content::Picture(file) if file.len() > MAX_PICTURE_BYTES => {
                return Err(Refusal::too_large(MAX_PICTURE_BYTES));
            }
            Content::Picture(file) => {
                app.memory.borrow_mut().held.picture = Some((id.clone(), file));
                OpenedFile::Picture { id }
            }
            Content::Model(name, file) => {
                app.memory.borrow_mut().held.model = Some((id.clone(), Model::File(name, file)));
                OpenedFile::Model { id }
            }
            Content::Record(arrival) => {
                let (opened, new) = arriving::open(*arrival, catalogue(app).await, id);
                if let Some(arrival) = new {
                    app.line
                        .write(write_of(&arrival, (app.machine.now)(), 0))
                        .await;
                }
                OpenedFile::Record(opened)
            }
            Content::Collection => OpenedFile::Collection,
        },
    ))
}

/// Each batch goes to the page as it is read, and the reply is the last line of progress.
pub async fn import(app: &App, request: Request) -> Result<Reply> {
    let files = match form::boundary(&request.head.content_type) {
        Some(boundary) => form::files(&request.body, &boundary)?,
        None => vec![(request.options()?.name, request.body)],
    };
    let (mut kept, now, mut place) = (catalogue(app).await, (app.machine.now)(), 0);
    arriving::in_batches(&files, |batch| {
        let mut progress = ImportProgress::default();
        let sifted = Sifted::new(batch, &mut kept, || app.new_id(), &mut progress);
        sifted.report(sifted.games.len(), &mut progress);
        let games = sifted.games.iter().zip(place..);
        let writes = Vec::from_iter(games.map(|(game, place)| write_of(game, now, place)));
        app.line.import(&writes, &progress);
        place += progress.added;
        ControlFlow::Continue(())
    });
    Ok(Reply::json(&ImportProgress {
        done: 1.0,
        finished: true,
        ..ImportProgress::default()
    }))
}

pub fn picture(app: &App, id: &str) -> Result<Reply> {
    match &app.memory.borrow().held.picture {
        Some((held, file)) if held == id => Ok(Reply::file(arriving::media_type(file), &file[..])),
        _ => Err(Refusal::forgotten("picture")),
    }
}

pub fn model(app: &App, id: &str, request: &Request) -> Result<Reply> {
    let held = &mut app.memory.borrow_mut().held.model;
    let held = held.as_mut().filter(|(held, _)| held == id);
    let (_, model) = held.ok_or_else(|| Refusal::forgotten("model"))?;
    let points = request.options()?.points;
    OpenedModel::check_points(points)?;
    let teller = |stage| {
        let told = Cell::new(f32::MIN);
        move |fraction: f32| {
            if fraction > told.get() + 0.02 {
                told.set(fraction);
                app.line.progress(ModelProgress { stage, fraction });
            }
        }
    };
    loop {
        match model {
            Model::File(name, file) => {
                *model = Model::Read(OpenedModel::read(name, file, &teller(ModelStage::Reading)));
            }
            Model::Read(Err(refusal)) => return Err(refusal.clone()),
            Model::Read(Ok(read)) => {
                let preview = Box::new(read.preview(points, &teller(ModelStage::Remeshing))?);
                return Ok(Reply::json(&ModelReply::Ready { preview }));
            }
        }
    }
}
