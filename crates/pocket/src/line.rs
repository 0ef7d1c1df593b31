//! The messages between a worker and its page.

use std::{cell::RefCell, future::poll_fn, task::Poll};

use ranka_game::{
    Document, Event, Refusal,
    wire::{ErrorDetail, ErrorReply, ImportProgress, ModelProgress},
};
use serde::{Deserialize, Serialize};

use crate::{
    Result,
    request::{Head, Reply, Standing},
    row::Row,
};

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Incoming {
    Request(Head),
    /// With the game's file, if it has one and all its events were asked for.
    Loaded {
        game: Option<Box<Stored>>,
    },
    Rows {
        rows: Vec<Row>,
    },
    Written {
        done: bool,
    },
}

#[derive(Deserialize)]
pub struct Stored {
    pub row: Row,
    /// As JSON, so that one that cannot be read spoils only its game.
    pub events: Vec<String>,
}

#[derive(Serialize)]
#[serde(
    tag = "type",
    rename_all = "kebab-case",
    rename_all_fields = "camelCase"
)]
enum Outgoing<'a> {
    Load {
        id: &'a str,
        after: u32,
    },
    Rows,
    /// With the files, one after another.
    Write {
        writes: &'a [Write],
    },
    Delete {
        id: &'a str,
    },
    /// New games, and what to tell the importer once they are stored. It gets no answer.
    Import {
        writes: &'a [Write],
        progress: &'a ImportProgress,
    },
    Progress {
        progress: ModelProgress,
    },
    Reply {
        status: u16,
        content_type: &'a str,
        standing: Option<&'a Standing>,
    },
}

/// With an event, it holds only if the game is just before that event. Without one, only if the
/// game is still where the row has it.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Write {
    row: Row,
    event: Option<String>,
    file_bytes: usize,
    #[serde(skip)]
    file: Vec<u8>,
}

impl Write {
    pub fn of_row(row: Row) -> Write {
        Write {
            row,
            event: None,
            file_bytes: 0,
            file: Vec::new(),
        }
    }

    pub fn of_event(row: Row, event: &Event, after: &Document) -> Write {
        let file = after
            .file()
            .filter(|_| after.seq() == 1)
            .unwrap_or_default();
        Write {
            row,
            event: Some(to_json(event)),
            file_bytes: file.len(),
            file: file.to_vec(),
        }
    }
}

pub fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("messages are plain data")
}

fn files(writes: &[Write]) -> Vec<u8> {
    Vec::from_iter(writes.iter().map(|write| &write.file[..])).concat()
}

type Sender = Box<dyn Fn(&str, &[u8])>;

pub struct Line {
    send: Sender,
    answer: RefCell<Option<(Incoming, Vec<u8>)>>,
}

impl Line {
    pub fn new(send: impl Fn(&str, &[u8]) + 'static) -> Line {
        Line {
            send: Box::new(send),
            answer: RefCell::default(),
        }
    }

    pub fn receive(&self, answer: Incoming, bytes: Vec<u8>) {
        self.answer.replace(Some((answer, bytes)));
    }

    fn tell(&self, message: &Outgoing, bytes: &[u8]) {
        (self.send)(&to_json(message), bytes);
    }

    /// If the store fails, the page fails the request itself, and this never returns.
    async fn ask(&self, message: Outgoing<'_>, bytes: &[u8]) -> (Incoming, Vec<u8>) {
        self.answer.take();
        self.tell(&message, bytes);
        poll_fn(|_| self.answer.take().map_or(Poll::Pending, Poll::Ready)).await
    }

    pub async fn load(&self, id: &str, after: u32) -> Result<(Stored, Option<Vec<u8>>)> {
        match self.ask(Outgoing::Load { id, after }, &[]).await {
            (Incoming::Loaded { game: Some(game) }, file) => {
                Ok((*game, (!file.is_empty()).then_some(file)))
            }
            _ => Err(Refusal::no_such_game()),
        }
    }

    pub async fn rows(&self) -> Vec<Row> {
        match self.ask(Outgoing::Rows, &[]).await.0 {
            Incoming::Rows { rows } => rows,
            _ => unreachable!("the page answers what it is asked"),
        }
    }

    /// Whether it held.
    pub async fn write(&self, write: Write) -> bool {
        let writes = &[write];
        let (answer, _) = self.ask(Outgoing::Write { writes }, &files(writes)).await;
        matches!(answer, Incoming::Written { done: true })
    }

    pub async fn delete(&self, id: &str) {
        self.ask(Outgoing::Delete { id }, &[]).await;
    }

    pub fn import(&self, writes: &[Write], progress: &ImportProgress) {
        self.tell(&Outgoing::Import { writes, progress }, &files(writes));
    }

    pub fn progress(&self, progress: ModelProgress) {
        self.tell(&Outgoing::Progress { progress }, &[]);
    }

    pub fn reply(&self, reply: Result<Reply>) {
        let reply = reply.unwrap_or_else(|Refusal { code, message }| Reply {
            status: 400,
            ..Reply::json(&ErrorReply {
                error: ErrorDetail { code, message },
            })
        });
        let message = Outgoing::Reply {
            status: reply.status,
            content_type: reply.content_type,
            standing: reply.standing.as_ref(),
        };
        self.tell(&message, &reply.body);
    }
}
