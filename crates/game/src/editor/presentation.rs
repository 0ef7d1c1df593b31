//! A review given to others: whether it is on, and who is in control of the record.

use serde::{Deserialize, Serialize};

use super::Editable;
use crate::{
    Event, Person, Refusal, Verdict,
    refusal::require,
    wire::{ErrorCode, PersonView, PresentationView, PresentingRequest},
};

const MAX_ASKING: usize = 100;

/// Whoever sends a command about a record.
#[derive(Clone, Debug, Default)]
pub struct Actor {
    pub owner: bool,
    /// The [`id`](Person::id)s that they go by.
    pub ids: Vec<String>,
    /// Needed only to ask for control.
    pub person: Option<Person>,
}

/// As it is stored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "deed", rename_all = "kebab-case")]
pub enum Presenting {
    Begun,
    Ended,
    Asked { by: Person },
    Handed { to: Person },
    TakenBack,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Presentation {
    /// The owner, if none.
    controller: Option<Person>,
    asking: Vec<Person>,
}

pub(super) fn apply(presentation: &mut Option<Presentation>, deed: &Presenting) {
    match (deed, presentation.as_mut()) {
        (Presenting::Begun, _) => *presentation = Some(Presentation::default()),
        (Presenting::Ended, _) | (_, None) => *presentation = None,
        (Presenting::Asked { by }, Some(given)) => given.asking.push(by.clone()),
        (Presenting::Handed { to }, Some(given)) => {
            given.asking.retain(|person| person.id != to.id);
            given.controller = Some(to.clone());
        }
        (Presenting::TakenBack, Some(given)) => given.controller = None,
    }
}

impl Presentation {
    pub fn view(&self) -> PresentationView {
        let view = |person: &Person| PersonView {
            handle: person.handle.clone(),
            name: person.name.clone(),
            rank: person.rank.clone(),
        };
        PresentationView {
            controller: self.controller.as_ref().map(view),
            asking: self.asking.iter().map(view).collect(),
        }
    }

    fn decide(
        &self,
        actor: &Actor,
        request: &PresentingRequest,
    ) -> Result<Option<Presenting>, Refusal> {
        let mut known = self.asking.iter().chain(&self.controller);
        Ok(match request {
            PresentingRequest::Start => None,
            PresentingRequest::Stop => Some(Presenting::Ended),
            PresentingRequest::TakeBack => self.controller.as_ref().map(|_| Presenting::TakenBack),
            PresentingRequest::Ask => {
                let nameless = || Refusal::new(ErrorCode::NoName, "Give your name first.");
                let by = actor.person.clone().ok_or_else(nameless)?;
                if actor.owner || known.any(|person| person.id == by.id) {
                    return Ok(None);
                }
                let message = format!("{MAX_ASKING} people are asking for control already.");
                require(self.asking.len() < MAX_ASKING, ErrorCode::TooMany, &message)?;
                Some(Presenting::Asked { by })
            }
            PresentingRequest::Hand { to } => {
                let message = "Control goes only to someone who has asked for it.";
                let unknown = || Refusal::new(ErrorCode::NotFound, message);
                let to = known.find(|person| person.handle == *to);
                let to = to.cloned().ok_or_else(unknown)?;
                (self.controller.as_ref() != Some(&to)).then_some(Presenting::Handed { to })
            }
        })
    }
}

impl Editable {
    pub fn is_presented(&self) -> bool {
        self.presentation.is_some()
    }

    pub fn require_control(&self, actor: &Actor) -> Result<(), Refusal> {
        let given = self.presentation.as_ref();
        let (has_it, message) = match given.and_then(|given| given.controller.as_ref()) {
            Some(Person { id, name, .. }) => (
                actor.ids.contains(id),
                format!("{name} is in control of this review."),
            ),
            None => (
                actor.owner,
                "Only the record's owner can do that. Make a copy of your own.".to_owned(),
            ),
        };
        require(has_it, ErrorCode::Forbidden, &message)
    }

    /// `seq` is the last event's.
    pub fn decide_presenting(
        &self,
        actor: &Actor,
        request: &PresentingRequest,
        seq: u32,
    ) -> Result<Verdict, Refusal> {
        let is_allowed = match request {
            PresentingRequest::Ask => true,
            PresentingRequest::TakeBack => actor.owner || self.require_control(actor).is_ok(),
            _ => actor.owner,
        };
        let message = "Only the record's owner can do that.";
        require(is_allowed, ErrorCode::Forbidden, message)?;
        let deed = match (&self.presentation, request) {
            (Some(given), _) => given.decide(actor, request)?,
            (None, PresentingRequest::Start) => Some(Presenting::Begun),
            (None, PresentingRequest::Stop | PresentingRequest::TakeBack) => None,
            (None, _) => return Err(not_presented()),
        };
        // A review can always be brought to its end.
        if !matches!(deed, None | Some(Presenting::Ended | Presenting::TakenBack)) {
            self.require_more()?;
        }
        let stored = |deed| Verdict::New(Event::Presenting(Box::new(deed)));
        Ok(deed.map_or(Verdict::Done(seq), stored))
    }

    pub fn check_pointing(&self, actor: &Actor, node: u32) -> Result<(), Refusal> {
        self.presentation.as_ref().ok_or_else(not_presented)?;
        self.require_control(actor)?;
        let is_there = self.shown().node(node).is_some();
        require(
            is_there,
            ErrorCode::NotFound,
            "The record has no such node.",
        )
    }
}

fn not_presented() -> Refusal {
    Refusal::new(ErrorCode::WrongPhase, "Nobody is presenting this record.")
}
