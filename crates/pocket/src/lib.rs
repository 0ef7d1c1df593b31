//! What stands in for the server in the offline app, compiled to WebAssembly. Internal to Ranka.
//!
//! It answers the server's own routes, one request at a time. It keeps nothing that matters: the
//! page holds the store, and is asked for each read and write. `web/src/pocket/messages.ts` is
//! the other end of [`line`].

#[cfg(target_arch = "wasm32")]
mod exports;
mod games;
mod line;
pub mod measure;
mod request;
mod routes;
mod row;
mod shelf;

use std::{
    cell::RefCell,
    pin::Pin,
    rc::Rc,
    task::{Context, Waker},
};

use ranka_game::Refusal;
use ranka_service::Machine;

use crate::{
    games::Games,
    line::{Incoming, Line},
    request::Request,
};

type Result<T> = std::result::Result<T, Refusal>;

/// What every request can reach.
struct App {
    machine: Machine,
    line: Line,
    games: Games,
    memory: RefCell<routes::Memory>,
}

impl App {
    fn new_id(&self) -> String {
        let random = self.machine.random;
        format!("{:016x}{:016x}", random(), random())
    }
}

pub struct Pocket {
    app: Rc<App>,
    /// The request that waits for the page's answer. A new one takes its place.
    waiting: Option<Pin<Box<dyn Future<Output = ()>>>>,
}

impl Pocket {
    /// `send` takes a message for the page: JSON, and bytes that go with it.
    pub fn new(machine: Machine, send: impl Fn(&str, &[u8]) + 'static) -> Pocket {
        let app = App {
            machine,
            line: Line::new(send),
            games: Games::default(),
            memory: RefCell::default(),
        };
        Pocket {
            app: Rc::new(app),
            waiting: None,
        }
    }

    /// Takes a message from the page, and works until it has replied or needs another.
    pub fn deliver(&mut self, json: &[u8], bytes: Vec<u8>) {
        match serde_json::from_slice(json).expect("the page and this were built together") {
            Incoming::Request(head) => {
                let (app, request) = (self.app.clone(), Request::new(head, bytes));
                self.waiting = Some(Box::pin(async move {
                    app.line.reply(routes::answer(&app, request).await);
                }));
            }
            answer => self.app.line.receive(answer, bytes),
        }
        let context = &mut Context::from_waker(Waker::noop());
        self.waiting
            .take_if(|request| request.as_mut().poll(context).is_ready());
    }
}
