//! Plays games through the state machine, as the server does.

mod capture_go;
mod clocks;
mod counting;
mod editing;
mod online;
mod playing;
mod positions;
mod recordings;
mod records;
mod seeing;
mod settings;
mod stored;
mod surfaces;

use ranka_game::{
    Answer, Command, Document, Event, Occasion, Onlooker, Refusal, Seats, Verdict,
    wire::{ErrorCode, GameView, MoveRequest},
};
use ranka_rules::Point;
use serde_json::{Value, from_value, json};

const BLACK: Seats = Seats {
    black: true,
    white: false,
};
const WHITE: Seats = Seats {
    black: false,
    white: true,
};

struct Table {
    document: Document,
    events: Vec<Event>,
    now: u64,
}

type Reply = Result<u32, ErrorCode>;

fn occasion(takes_black: bool) -> Occasion {
    Occasion {
        date: "2026-12-25".into(),
        takes_black,
    }
}

impl Table {
    fn of((document, first): (Document, Event)) -> Table {
        Table {
            document,
            events: vec![first],
            now: 0,
        }
    }

    fn create(request: Value, takes_black: bool) -> Result<Table, Refusal> {
        Document::create(&from_value(request).unwrap(), occasion(takes_black)).map(Table::of)
    }

    fn new(request: Value) -> Table {
        Table::create(request, true).unwrap()
    }

    /// Also checks that the events, once stored and read back, give the same game.
    fn submit(&mut self, command: Command) -> Reply {
        match self
            .document
            .decide(&command, self.now)
            .map_err(|refusal| refusal.code)?
        {
            Verdict::Done(seq) => return Ok(seq),
            Verdict::New(event) => {
                self.document.apply(&event).unwrap();
                self.events.push(event);
            }
        }
        let stored: Vec<Event> = from_value(json!(self.events)).unwrap();
        let replayed = Document::replay(&stored, None).unwrap();
        assert_eq!(replayed.view("id", self.owner()), self.view());
        Ok(self.document.seq())
    }

    fn view(&self) -> GameView {
        self.document.view("id", self.owner())
    }

    fn owner(&self) -> Onlooker {
        Onlooker {
            seats: self.document.people(),
            owner: true,
            now: self.now,
        }
    }

    fn wait(&mut self, milliseconds: u64) -> &mut Table {
        self.now += milliseconds;
        self
    }

    fn json(&self) -> Value {
        json!(self.view())
    }

    fn send(&mut self, seats: Seats, number: u32, at: &str, after: Option<u32>) -> Reply {
        self.submit(Command::Move(
            seats,
            MoveRequest {
                number,
                at: at.into(),
                after,
                spent: None,
            },
        ))
    }

    fn try_move(&mut self, at: &str) -> Reply {
        self.send(
            self.document.people(),
            self.view().moves.len() as u32 + 1,
            at,
            None,
        )
    }

    /// Plays each move for whoever is to move, the engine included.
    fn play(&mut self, moves: &str) -> &mut Table {
        for at in moves.split_whitespace() {
            let played = self
                .document
                .job()
                .map(|(_, game)| game.board().parse_move(at).unwrap());
            let reply = match played {
                Some(played) => self.answer(Answer::Move(played)),
                None => self.try_move(at),
            };
            reply.unwrap_or_else(|code| panic!("{at}: {code:?}"));
        }
        self
    }

    fn answer(&mut self, answer: Answer) -> Reply {
        self.submit(Command::Engine(answer))
    }

    fn act_as(&mut self, seats: Seats, action: Value) -> Reply {
        self.submit(Command::Act(seats, from_value(action).unwrap()))
    }

    fn act(&mut self, kind: &str) -> Reply {
        self.act_as(self.document.people(), json!({ "type": kind }))
    }

    fn index(&self, name: &str) -> u32 {
        self.view()
            .board
            .point_names
            .iter()
            .position(|known| known == name)
            .unwrap() as u32
    }

    fn points(&self, names: &str) -> Vec<Point> {
        names
            .split_whitespace()
            .map(|name| Point::new(self.index(name) as usize))
            .collect()
    }

    fn propose(&mut self, dead: &str) -> u32 {
        self.answer(Answer::DeadStones(self.points(dead))).unwrap()
    }
}
