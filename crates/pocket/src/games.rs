//! Reading games from the page's store, and committing changes to it.

use std::{cell::RefCell, collections::VecDeque, rc::Rc};

use ranka_game::{Command, Damaged, Document, Event, Outcome};

use crate::{App, Result, line::Write, row::Row};

const GAMES_REMEMBERED: usize = 4;

pub struct Game {
    pub row: Row,
    pub document: Document,
}

/// The games used last, the newest first, so that only their later events need be read.
#[derive(Default)]
pub struct Games(RefCell<VecDeque<Rc<Game>>>);

impl Games {
    fn take(&self, id: &str) -> Option<Rc<Game>> {
        let mut games = self.0.borrow_mut();
        let place = games.iter().position(|game| game.row.summary.id == id)?;
        games.remove(place)
    }

    fn keep(&self, game: Rc<Game>) -> Rc<Game> {
        self.take(&game.row.summary.id);
        let mut games = self.0.borrow_mut();
        games.push_front(game.clone());
        games.truncate(GAMES_REMEMBERED);
        game
    }
}

impl App {
    pub async fn game(&self, id: &str) -> Result<Rc<Game>> {
        let known = self.games.take(id);
        let after = known.as_ref().map_or(0, |game| game.document.seq());
        let (stored, file) = self.line.load(id, after).await?;
        let events = Event::parse_all(&stored.events)?;
        let document = match known {
            Some(game) if events.is_empty() => return Ok(self.games.keep(game)),
            Some(game) => {
                let mut document = game.document.clone();
                events.iter().try_for_each(|event| document.apply(event))?;
                document.settle();
                document
            }
            None => Document::replay(&events, file)?,
        };
        let row = stored.row;
        Ok(self.games.keep(Rc::new(Game { row, document })))
    }

    /// Stores a new document, and returns its id.
    pub async fn add(&self, (document, first): &(Document, Event)) -> String {
        let id = self.new_id();
        let row = Row::new(id.clone(), document, (self.machine.now)());
        self.line.write(Write::of_event(row, first, document)).await;
        id
    }

    /// The game afterwards and the number of the command's event, unless another came first.
    pub async fn commit(
        &self,
        game: Rc<Game>,
        command: &Command,
        uptime: u64,
    ) -> Result<Option<(Rc<Game>, u32)>> {
        let (event, document) = match game.document.work_out(command, uptime)? {
            Outcome::New(event, document) => (event, document),
            Outcome::Done(seq) => return Ok(Some((game, seq))),
        };
        let row = game.row.changed_to(&document, (self.machine.now)());
        let write = Write::of_event(row.clone(), &event, &document);
        let (has_held, seq) = (self.line.write(write).await, row.seq);
        Ok(has_held.then(|| (self.games.keep(Rc::new(Game { row, document })), seq)))
    }

    /// Commits a command, deciding again if the engine or another tab has come first.
    pub async fn submit(
        &self,
        mut game: Rc<Game>,
        command: &Command,
        uptime: u64,
    ) -> Result<(Rc<Game>, u32)> {
        loop {
            if let Some(done) = self.commit(game.clone(), command, uptime).await? {
                return Ok(done);
            }
            let later = self.game(&game.row.summary.id).await?;
            if later.document.seq() == game.document.seq() {
                return Err(Damaged::by("its events are misnumbered").into());
            }
            game = later;
        }
    }
}
