//! The work of a review: which position is searched next, and what each move then loses.

use std::{
    collections::HashSet,
    sync::{
        Mutex, MutexGuard, PoisonError,
        atomic::{AtomicUsize, Ordering},
    },
    thread,
};

use ranka_record::Record;
use ranka_rules::Game;

use crate::{
    Analyser,
    hindsight::{Measured, measure},
    line::{Key, Line, Ply, after},
    loss,
    notes::{Note, Notes},
    saving,
};

/// For each position in the first pass.
pub const FIRST_VISITS: u32 = 16;
pub const USUAL_VISITS: u32 = 100;
pub const MAX_VISITS: u32 = 100_000;

/// How the caller of some work hears of it and ends it.
pub struct Pace<'a> {
    /// Asked after each step, with the steps done and in all. True leaves the rest for later.
    pub rests: &'a (dyn Fn(usize, usize) -> bool + Sync),
    /// Cuts short the searches that are under way.
    pub stop: &'a (dyn Fn() -> bool + Sync),
}

pub struct Reviewer {
    pub(crate) line: Line,
    pub(crate) notes: Notes,
    /// None for Ranka's own.
    pub(crate) engine: Option<String>,
}

impl Reviewer {
    /// It begins with these notes, and with any that the same engine has saved in the record.
    pub fn new(record: &Record, engine: Option<&str>, notes: &[String]) -> Reviewer {
        let (mut known, board) = (Notes::default(), record.board());
        known.read(notes.iter().map(String::as_str), board);
        if saving::saved_by(record) == engine {
            known.read(saving::saved_notes(record), board);
        }
        Reviewer {
            line: Line::main(record),
            notes: known,
            engine: engine.map(str::to_owned),
        }
    }

    /// As [`new`](Reviewer::new), but with nothing from that engine it has whatever is saved.
    pub fn to_show(record: &Record, engine: Option<&str>, notes: &[String]) -> Reviewer {
        let (asked, author) = (
            Reviewer::new(record, engine, notes),
            saving::saved_by(record),
        );
        if !asked.is_blank() || author == engine {
            return asked;
        }
        let saved = Reviewer::new(record, author, &[]);
        if saved.is_blank() { asked } else { saved }
    }

    pub fn is_blank(&self) -> bool {
        let is_unseen = |ply: &Ply| self.notes.get(ply.before).is_none();
        self.line.plies.iter().all(is_unseen)
    }

    /// Searches each position that has no note, in order. True when none is left.
    pub fn first_pass(
        &mut self,
        crew: &mut [Box<dyn Analyser>],
        visits: u32,
        pace: &Pace,
    ) -> Result<bool, String> {
        let (mut listed, mut steps) = (HashSet::new(), Vec::new());
        for (index, ply) in self.line.plies.iter().enumerate() {
            for (key, played) in [(ply.before, None), (ply.after, Some(ply.turn.played))] {
                if self.notes.get(key).is_none() && listed.insert(key) {
                    steps.push((index, played));
                }
            }
        }
        let visits = visits.min(FIRST_VISITS);
        self.share(crew, &steps, pace, |line, hand, &(index, played)| {
            let game = line.game_before(index);
            let next = played.map(|played| after(&game, played));
            hand.study(&next.unwrap_or(game), visits)
        })
    }

    /// Gives the positions before and after each move these visits, the worst moves first. True
    /// when all have had them.
    pub fn deepen(
        &mut self,
        crew: &mut [Box<dyn Analyser>],
        visits: u32,
        pace: &Pace,
    ) -> Result<bool, String> {
        let size = |measured: Measured| measured.loss.map_or(0.0, loss::size);
        let sizes = measure(&self.line, &self.notes).into_iter().map(size);
        let mut steps = Vec::from_iter(sizes.zip(0..));
        steps.retain(|&(_, index): &(f32, usize)| self.depth(&self.line.plies[index]) < visits);
        // Equals are scattered, or two threads would search the position between two neighbours.
        let scattered = |index: usize| index.reverse_bits();
        steps.sort_by(|a, b| {
            b.0.total_cmp(&a.0)
                .then(scattered(a.1).cmp(&scattered(b.1)))
        });
        self.share(crew, &steps, pace, |line, hand, &(_, index)| {
            let game = line.game_before(index);
            hand.study(&game, visits)?;
            hand.study(&after(&game, line.plies[index].turn.played), visits)
        })
    }

    /// Has the crew take the steps in order, each member on a thread. A crew of one starts none.
    fn share<Step: Sync>(
        &mut self,
        crew: &mut [Box<dyn Analyser>],
        steps: &[Step],
        pace: &Pace,
        take: impl Fn(&Line, &mut Hand, &Step) -> Result<(), String> + Sync,
    ) -> Result<bool, String> {
        let (line, notes) = (&self.line, &Mutex::new(&mut self.notes));
        let (next, done) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let failure = Mutex::new(None);
        let work = |analyser: &mut Box<dyn Analyser>| {
            let mut hand = Hand {
                analyser: analyser.as_mut(),
                notes,
                stop: pace.stop,
            };
            while let Some(step) = steps.get(next.fetch_add(1, Ordering::Relaxed)) {
                if let Err(message) = take(line, &mut hand, step) {
                    *locked(&failure) = Some(message);
                    break;
                }
                let done = done.fetch_add(1, Ordering::Relaxed) + 1;
                if (pace.rests)(done, steps.len()) || (pace.stop)() {
                    break;
                }
            }
        };
        thread::scope(|scope| {
            if let Some((first, others)) = crew.split_first_mut() {
                for other in others.iter_mut().take(steps.len().saturating_sub(1)) {
                    scope.spawn(|| work(other));
                }
                work(first);
            }
        });
        let failure = locked(&failure).take();
        failure.map_or(Ok(done.into_inner() == steps.len()), Err)
    }

    /// The visits that a move has had, both before and after it.
    pub(crate) fn depth(&self, ply: &Ply) -> u32 {
        self.notes
            .visits(ply.before)
            .min(self.notes.visits(ply.after))
    }
}

/// One analyser at work on the notes that all share.
struct Hand<'a, 'b> {
    analyser: &'a mut dyn Analyser,
    notes: &'a Mutex<&'b mut Notes>,
    stop: &'a (dyn Fn() -> bool + Sync),
}

impl Hand<'_, '_> {
    /// Sees that the position has had these visits.
    fn study(&mut self, game: &Game, visits: u32) -> Result<(), String> {
        let key = Key::of(game);
        if locked(self.notes).visits(key) < visits {
            let opinion = self.analyser.analyse(game, visits, self.stop)?;
            locked(self.notes).add(key, Note::new(visits, &opinion));
        }
        Ok(())
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
