//! The steps of analysis and of reviews, by any analyser.

use std::time::Duration;

use ranka_engine::Network;
use ranka_game::{
    Damaged, Document, Event, Refusal,
    wire::{ErrorCode, Judgement, Review, ReviewRequest},
};
use ranka_review::{Analyser, BuiltIn, Case, Pace, Reviewer, USUAL_VISITS};

use crate::{Machine, Stop};

/// A request's searches answer with what they have by then.
pub const PATIENCE: Duration = Duration::from_secs(20);
/// A review begins no search after this, so that its figures reach the page and others get a turn.
const BATCH: Duration = Duration::from_millis(600);
/// For one position.
const MOST_VISITS: u32 = 4096;

pub fn checked_visits(visits: Option<u32>) -> Result<u32, Refusal> {
    let visits = visits.unwrap_or(USUAL_VISITS);
    if (2..=MOST_VISITS).contains(&visits) {
        return Ok(visits);
    }
    let message = format!("A position gets from 2 to {MOST_VISITS} visits, not {visits}.");
    Err(Refusal::new(ErrorCode::BadRequest, message))
}

pub fn engine_failed(message: String) -> Refusal {
    Refusal::new(ErrorCode::EngineFailed, format!("{message}."))
}

/// What a node's move loses, or one `at` another point, beside the engine's or `against`.
pub fn judge(
    document: &Document,
    (node, at, against): (u32, Option<&str>, Option<&str>),
    analyser: &mut dyn Analyser,
    stop: Stop,
) -> Result<Judgement, Refusal> {
    let record = document.to_record()?;
    let case = Case::new(&record, (document.seq(), node), at, against)?;
    case.judge(analyser, stop).map_err(engine_failed)
}

fn as_noted(record: &ranka_record::Record, request: &ReviewRequest) -> Reviewer {
    let notes = request.notes.as_deref().unwrap_or_default();
    Reviewer::to_show(record, request.engine.as_deref(), notes)
}

/// What the request's notes come to, with no search.
pub fn show(document: &Document, request: &ReviewRequest) -> Result<Review, Refusal> {
    Ok(as_noted(&*document.to_record()?, request).report(document.seq(), USUAL_VISITS))
}

/// A new record with the review written into it.
pub fn annotated(
    document: &Document,
    request: &ReviewRequest,
) -> Result<(Document, Event), Refusal> {
    let record = document.to_record()?;
    let reviewer = as_noted(&record, request);
    if reviewer.is_blank() {
        let message = "There is no review of this game to save yet.";
        return Err(Refusal::new(ErrorCode::BadRequest, message));
    }
    let sgf = reviewer.annotate(&record).map_err(Damaged::by)?.to_sgf();
    Document::open(document.title(), sgf.into_bytes())
}

/// One request's worth of a review.
pub struct Batch<'a> {
    pub crew: Vec<Box<dyn Analyser>>,
    pub visits: u32,
    /// For each position of the first pass. With none, the built-in network makes that pass.
    pub first_visits: Option<u32>,
    pub machine: Machine,
    pub stop: Stop<'a>,
}

impl Batch<'_> {
    pub fn advance(mut self, reviewer: &mut Reviewer) -> Result<(), Refusal> {
        let (is_half_over, is_over) = (self.machine.after(BATCH / 2), self.machine.after(BATCH));
        let pace = Pace {
            rests: &|_, _| is_over(),
            stop: self.stop,
        };
        let has_seen_all = match self.first_visits {
            Some(visits) => reviewer.first_pass(&mut self.crew, visits.min(self.visits), &pace),
            // With fewer visits than were asked for, so that the crew replaces each note.
            None => {
                let mut quick = BuiltIn::crew(&Network::built_in(), self.crew.len());
                reviewer.first_pass(&mut quick, self.visits - 1, &pace)
            }
        };
        if has_seen_all.map_err(engine_failed)? && !is_half_over() {
            (reviewer.deepen(&mut self.crew, self.visits, &pace)).map_err(engine_failed)?;
        }
        Ok(())
    }
}
