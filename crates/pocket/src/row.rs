//! A game's line in the library, as the browser stores it. Later releases must read these.

use ranka_game::{
    Document,
    library::{Catalogued, Marks},
    wire::GameSummary,
};
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub struct Row {
    pub summary: GameSummary,
    pub seq: u32,
    pub adaptive: bool,
    /// Its number among the games of one import.
    pub place: u32,
    /// The fingerprint and the three digests, in hexadecimal since JavaScript would round them.
    /// None if it has changed since they were worked out.
    marks: Option<[String; 4]>,
}

impl Row {
    pub fn new(id: String, document: &Document, now: i64) -> Row {
        let summary = document.summary();
        Row {
            summary: GameSummary {
                id,
                seat: summary.seat_against_engine().map(Into::into),
                created_at: now,
                updated_at: now,
                ..summary
            },
            seq: document.seq(),
            adaptive: document.is_adaptive(),
            place: 0,
            marks: None,
        }
    }

    pub fn changed_to(&self, document: &Document, now: i64) -> Row {
        let mut row = Row::new(self.summary.id.clone(), document, now);
        (row.summary.created_at, row.place) = (self.summary.created_at, self.place);
        row
    }

    pub fn marked(
        self,
        Catalogued {
            marks,
            first_digest,
            ..
        }: &Catalogued,
    ) -> Row {
        let numbers = [marks.fingerprint, marks.notes, marks.digest, *first_digest];
        Row {
            marks: Some(numbers.map(|number| format!("{number:x}"))),
            ..self
        }
    }

    pub fn catalogued(&self) -> Option<Catalogued> {
        let numbers = self.marks.as_ref()?.each_ref();
        let [fingerprint, notes, digest, first_digest] =
            numbers.map(|text| u64::from_str_radix(text, 16).ok().map(u64::cast_signed));
        Some(Catalogued {
            summary: self.summary.clone(),
            marks: Marks {
                fingerprint: fingerprint?,
                notes: notes?,
                digest: digest?,
            },
            first_digest: first_digest?,
        })
    }
}
