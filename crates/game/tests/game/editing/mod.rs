//! Edits records through the state machine, as the server does.

mod edits;
mod keeping;
mod pasting;
mod presenting;

use ranka_game::{
    Command, Document, Event, Refusal, Verdict,
    editor::Actor,
    wire::{Edited, ErrorCode, GameView},
};
use serde_json::{Value, from_value, json};

fn owner() -> Actor {
    Actor {
        owner: true,
        ..Actor::default()
    }
}

/// A record, and its events as a store has them.
struct Desk {
    document: Document,
    events: Vec<String>,
}

impl Desk {
    fn new(file: impl AsRef<[u8]>) -> Desk {
        let (document, first) = Document::open("", file.as_ref().to_vec()).unwrap();
        Desk {
            document,
            events: vec![json!(first).to_string()],
        }
    }

    fn submit(&mut self, command: Command) -> Result<u32, Refusal> {
        let event = match self.document.decide(&command, 0)? {
            Verdict::New(event) => event,
            Verdict::Done(seq) => return Ok(seq),
        };
        let mut next = self.document.clone();
        next.apply(&event).unwrap();
        next.check_limits()?;
        self.document = next;
        self.events.push(json!(event).to_string());
        Ok(self.document.seq())
    }

    fn edit_as(&mut self, actor: Actor, mut edit: Value) -> Result<Edited, Refusal> {
        if edit["after"].is_null() {
            edit["after"] = json!(self.document.seq());
        }
        let seq = self.submit(Command::Edit(actor, from_value(edit).unwrap()))?;
        Ok(self.document.edited(seq))
    }

    /// Gives the node that the edit led to.
    #[track_caller]
    fn edit(&mut self, edit: Value) -> Option<u32> {
        self.edit_as(owner(), edit).unwrap().node
    }

    #[track_caller]
    fn refusal(&mut self, edit: Value) -> ErrorCode {
        self.edit_as(owner(), edit).unwrap_err().code
    }

    #[track_caller]
    fn undo(&mut self) -> Option<u32> {
        self.edit(json!({ "type": "undo" }))
    }

    fn view(&self) -> GameView {
        self.document.view("id", Default::default())
    }

    fn reloaded(&self) -> Document {
        let parse = |text: &String| serde_json::from_str(text).unwrap();
        let events: Vec<Event> = self.events.iter().map(parse).collect();
        Document::replay(&events, self.document.file().map(Vec::from)).unwrap()
    }

    fn sgf(&self) -> String {
        bare(&String::from_utf8(self.document.sgf().unwrap()).unwrap())
    }
}

/// Without line breaks and the header that every written file has.
fn bare(sgf: &str) -> String {
    sgf.replace('\n', "").replace("GM[1]FF[4]CA[UTF-8]", "")
}
