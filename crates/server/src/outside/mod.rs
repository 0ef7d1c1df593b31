//! Other Go programs, as opponents and analysers, over GTP.

mod named;
mod process;
mod report;
mod script;
mod session;

use std::sync::{Arc, Mutex, MutexGuard, OnceLock};

use ranka_game::{
    Answer,
    wire::{EngineInfo, ErrorCode},
};
use ranka_review::{Analyser, Opinion};
use ranka_rules::Game;

use self::session::Session;
pub use self::{
    named::Named,
    process::{Fault, Process},
    report::{Dialect, read_report},
    script::{play_command, size_command},
};
use crate::{
    error::{ApiError, ApiResult},
    limits::stated,
    locked,
    queue::FairQueue,
};

/// A named engine. Its one process starts when it is first asked, and again after a failure.
#[derive(Clone)]
pub struct Outsider(Arc<Shared>);

struct Shared {
    named: Named,
    session: Mutex<Option<Session>>,
    analyses: OnceLock<bool>,
}

impl Outsider {
    pub fn new(named: Named) -> Outsider {
        Outsider(Arc::new(Shared {
            named,
            session: Mutex::default(),
            analyses: OnceLock::new(),
        }))
    }

    pub fn name(&self) -> &str {
        &self.0.named.name
    }

    fn with<T>(
        &self,
        mut kept: MutexGuard<Option<Session>>,
        ask: impl FnOnce(&mut Session) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let mut session = kept
            .take()
            .map_or_else(|| Session::start(&self.0.named), Ok)?;
        self.0.analyses.get_or_init(|| session.dialect().is_some());
        let answer = ask(&mut session);
        if answer.as_ref().err().is_none_or(|fault| fault.is_refusal) {
            *kept = Some(session);
        }
        answer
    }

    /// A legal move, or its resignation.
    pub fn choose(&self, game: &Game) -> Result<Answer, Fault> {
        self.with(locked(&self.0.session), |session| session.choose(game))
    }
}

impl Analyser for Outsider {
    fn analyse(
        &mut self,
        game: &Game,
        visits: u32,
        stop: &(dyn Fn() -> bool + Sync),
    ) -> Result<Opinion, String> {
        let kept = locked(&self.0.session);
        // Those who waited out a hang, and have given up, must not each begin another.
        if kept.is_none() && stop() {
            return Err(format!("\"{}\" is not answering", self.name()));
        }
        let opinion = self.with(kept, |session| session.analyse(game, visits, stop));
        opinion.map_err(|fault| fault.to_string())
    }
}

/// All the engines that a server was given.
pub(crate) struct Outsiders {
    engines: Vec<Outsider>,
    /// For their work, so that one that hangs holds up no game against Ranka.
    pub queue: FairQueue,
}

impl Outsiders {
    /// Of two with one name, the first counts.
    pub fn new(named: impl IntoIterator<Item = Named>) -> Outsiders {
        let mut engines = Vec::<Outsider>::new();
        for named in named {
            if engines.iter().all(|other| other.name() != named.name) {
                engines.push(Outsider::new(named));
            }
        }
        Outsiders {
            engines,
            queue: FairQueue::new(&stated::OUTSIDE_QUEUE),
        }
    }

    fn offered(&self, is_host: bool) -> impl Iterator<Item = &Outsider> {
        self.engines
            .iter()
            .filter(move |engine| is_host || engine.0.named.guests)
    }

    pub fn list(&self, is_host: bool) -> Vec<EngineInfo> {
        let describe = |engine: &Outsider| EngineInfo {
            name: engine.name().to_owned(),
            analyses: engine.0.analyses.get().copied(),
        };
        self.offered(is_host).map(describe).collect()
    }

    /// Asking it anything blocks, and so belongs in a queue.
    pub fn find(&self, name: &str, is_host: bool) -> ApiResult<Outsider> {
        let found = self.offered(is_host).find(|engine| engine.name() == name);
        found.cloned().ok_or_else(|| {
            let message = format!("This server has no engine called {name:?}. The host names engines in settings.toml or with --engine.");
            ApiError::new(ErrorCode::EngineFailed, message)
        })
    }
}

impl From<Fault> for ApiError {
    fn from(fault: Fault) -> ApiError {
        ApiError::new(ErrorCode::EngineFailed, format!("{fault}."))
    }
}
