//! A record that can be edited and presented: the file that it came from, and the fold of its edits.

mod copies;
mod decide;
mod document;
mod information;
mod outline;
mod paste;
mod place;
mod presentation;
mod shown;
mod stored;
mod view;

use std::{
    collections::VecDeque,
    sync::{Arc, OnceLock},
};

use ranka_record::Record;
use ranka_rules::Board;

pub use presentation::{Actor, Presenting};
pub use stored::Edition;

use self::{
    outline::Outline,
    presentation::Presentation,
    shown::Shown,
    stored::{Change, History},
};
use crate::{
    Damaged, Event, Refusal, opened,
    refusal::require,
    wire::{Edited, ErrorCode},
};

/// About the size of the record as a file.
const MAX_EDITED_BYTES: usize = 16 << 20;
/// These three bound the time that a record takes to load. A copy starts afresh.
const MAX_EDITS: usize = 100_000;
const MAX_WRITTEN_BYTES: usize = 64 << 20;
const MAX_IDS: u32 = 1_000_000;
/// How many of the last edits are known again when they are resent.
const REMEMBERED: usize = 64;

fn require_room(has_room: bool) -> Result<(), Refusal> {
    let most = MAX_EDITED_BYTES >> 20;
    let message = format!("A record that is edited may be at most {most} MiB.");
    require(has_room, ErrorCode::TooLarge, &message)
}

#[derive(Debug)]
struct Source {
    file: Vec<u8>,
    board: Arc<Board>,
    warnings: Vec<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct Editable {
    source: Arc<Source>,
    /// None until the first change.
    outline: Option<Arc<Outline>>,
    shown: Arc<OnceLock<Shown>>,
    /// As it was one event ago.
    before: Arc<OnceLock<Shown>>,
    /// The event that last changed the tree.
    changed_at: u32,
    /// The node whose comment that event set, if it did no more.
    commented: Option<u32>,
    recent: VecDeque<Arc<Edited>>,
    edits: usize,
    written: usize,
    presentation: Option<Presentation>,
}

impl Editable {
    pub fn read(file: Vec<u8>) -> Result<Editable, Refusal> {
        let reading = ranka_record::read(&file).map_err(opened::refuse)?;
        let source = Source {
            file,
            board: reading.record.board().clone(),
            warnings: reading.warnings.iter().map(ToString::to_string).collect(),
        };
        Ok(Editable {
            source: Arc::new(source),
            outline: None,
            shown: Arc::new(Shown::as_read(reading.record)?.into()),
            before: Arc::default(),
            changed_at: 0,
            commented: None,
            recent: VecDeque::new(),
            edits: 0,
            written: 0,
            presentation: None,
        })
    }

    fn shown(&self) -> &Shown {
        self.shown.get_or_init(|| {
            let outline = self.outline.as_ref().expect("only an edit empties it");
            Shown::of(outline, &self.source.board)
        })
    }

    /// The first call after an edit builds it, in time that grows with its size.
    pub fn record(&self) -> &Record {
        &self.shown().record
    }

    pub fn file(&self) -> &[u8] {
        &self.source.file
    }

    pub fn warnings(&self) -> &[String] {
        &self.source.warnings
    }

    pub fn check(&self) -> Result<(), Refusal> {
        self.outline
            .as_ref()
            .map_or(Ok(()), |_| self.shown().check())
    }

    pub fn apply(&mut self, seq: u32, event: &Event) -> Result<(), Damaged> {
        self.before = self.shown.clone();
        match event {
            Event::Renamed { .. } => Ok(()),
            Event::Edited(edition) => self.edit(seq, edition),
            Event::Presenting(deed) => {
                self.edits += 1;
                presentation::apply(&mut self.presentation, deed);
                Ok(())
            }
            _ => Err(Damaged::by("a record has a game's event")),
        }
    }

    fn edit(&mut self, seq: u32, edition: &Edition) -> Result<(), Damaged> {
        let mut node = edition.node;
        if !edition.base.is_empty() {
            self.outline = Some(Arc::new(Outline::new(&edition.base)?));
        }
        if !edition.is_idle() {
            let lost = || Damaged::by("the beginning of its edits is missing");
            node = Arc::make_mut(self.outline.as_mut().ok_or_else(lost)?).apply(edition)?;
            (self.shown, self.changed_at) = (Arc::default(), seq);
            self.commented = match &edition.changes[..] {
                [Change::Set(id, (name, _))] if name == "C" => Some(*id),
                _ => None,
            };
        }
        self.edits += 1;
        self.written += edition.changes.iter().map(Change::weight).sum::<usize>();
        if self.recent.len() == REMEMBERED {
            self.recent.pop_front();
        }
        let token = edition.token.clone();
        self.recent.push_back(Arc::new(Edited { seq, node, token }));
        Ok(())
    }

    /// What became of one of the last edits. A node that has gone gives way to what it followed.
    pub fn outcome(&self, seq: u32) -> Option<Edited> {
        let edited = self.recent.iter().find(|edited| edited.seq == seq)?;
        let parent = |&id: &u32| {
            let outline = self.outline.as_ref()?;
            (0 < id && id < outline.next_id()).then(|| outline.parent(id))
        };
        let mut line = std::iter::successors(edited.node, parent);
        Some(Edited {
            node: line.find(|&id| self.shown().node(id).is_some()),
            ..Edited::clone(edited)
        })
    }
}

impl Edition {
    /// An edit that finds nothing to do is stored all the same, so that its sender is answered alike.
    fn is_idle(&self) -> bool {
        self.changes.is_empty() && !matches!(self.history, Some(History::Undo | History::Redo))
    }
}
