//! What a server asks of a document to run online games.

use ranka_rules::{ByColour, Colour};

use crate::{
    Document, Event, Occasion, Onlooker, Person, Refusal, Seats,
    document::Latest,
    play::{Play, Stage},
    settings,
    wire::{ErrorCode, LobbyTerms, NewGame, Offer, SocketMessage},
};

/// What a store finds a document by.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Listing {
    /// For an online game, the people in whose lists it is, in place of its owner's.
    pub people: Option<ByColour<Option<String>>>,
    /// Present while it belongs in the lobby.
    pub lobby: Option<LobbyTerms>,
    /// When its running clock runs out.
    pub due_at: Option<u64>,
}

impl Document {
    /// A new game that waits for someone to join, and its first event.
    pub fn challenge(
        request: &NewGame,
        challenger: Person,
        occasion: Occasion,
    ) -> Result<(Document, Event), Refusal> {
        Document::beginning_with(settings::create(request, Some(challenger), occasion)?)
    }

    /// The next game between the same two, if the holder of these seats is being asked for one.
    pub fn rematch(&self, seats: Seats, occasion: Occasion, now: u64) -> Option<(Document, Event)> {
        let play = self
            .play()
            .filter(|play| play.can_agree_to_rematch(seats))?;
        let event = Event::Created {
            title: self.title().to_owned(),
            settings: Box::new(play.rematch_settings(occasion.date, now)?),
            surface: play
                .game
                .board()
                .as_surface()
                .map(|surface| Box::new(surface.into())),
        };
        Document::beginning_with(event).ok()
    }

    pub fn is_online(&self) -> bool {
        self.play().is_some_and(|play| play.meeting.is_some())
    }

    /// Whether it is a challenge that nobody has joined.
    pub fn is_waiting(&self) -> bool {
        self.play()
            .is_some_and(|play| matches!(play.stage, Stage::Waiting))
    }

    /// The seats that this person has in an online game.
    pub fn seats_of(&self, person: &str) -> Seats {
        let seated = self.play().and_then(Play::seated);
        ByColour::from_fn(|colour| seated.is_some_and(|seated| seated[colour].id == person))
    }

    /// What someone of this rank would get by joining.
    pub fn offer(&self, rank: &str) -> Result<Offer, Refusal> {
        let message = "A record cannot be played in.";
        self.play()
            .ok_or_else(|| Refusal::new(ErrorCode::WrongPhase, message))?
            .offer(rank)
    }

    /// Whether the holder of these seats is to play without hints, estimates and overlays.
    pub fn are_aids_off(&self, seats: Seats) -> bool {
        self.play().is_some_and(|play| play.are_aids_off(seats))
    }

    /// How long the running clock has run in this turn.
    pub fn clock_elapsed(&self, now: u64) -> Option<u32> {
        let clock = self.play()?.clock_view(now)?;
        clock.running.map(|_| clock.elapsed_ms)
    }

    pub fn listing(&self) -> Listing {
        let Some(play) = self.play() else {
            return Listing::default();
        };
        let stays = |colour: Colour| {
            play.meeting
                .as_ref()
                .is_some_and(|meeting| !meeting.left[colour])
        };
        let ids = |people: ByColour<Option<&Person>>| {
            ByColour::from_fn(|colour| {
                people[colour]
                    .filter(|_| stays(colour))
                    .map(|person| person.id.clone())
            })
        };
        let is_listed = play
            .settings
            .online
            .as_ref()
            .is_some_and(|challenge| challenge.listed);
        Listing {
            people: play.listed_people().map(ids),
            lobby: (is_listed && play.result().is_none())
                .then(|| play.terms())
                .flatten(),
            due_at: play.due_at(),
        }
    }

    /// The last event as a change to the view before it, if a short message can tell it.
    pub fn change(&self, onlooker: Onlooker) -> Option<SocketMessage> {
        let (Some(play), seq) = (self.play(), self.seq()) else {
            let patch = Box::new(self.patch()?);
            return Some(SocketMessage::Edited { patch });
        };
        match self.latest() {
            Latest::Move if matches!(play.stage, Stage::Playing) => Some(SocketMessage::Moved {
                moved: Box::new(play.moved_view(seq, onlooker)?),
            }),
            Latest::Message => {
                let message = play
                    .readable(onlooker.seats)
                    .next()
                    .filter(|message| message.seq == seq);
                Some(SocketMessage::Said {
                    seq,
                    message: message.cloned().map(Box::new),
                })
            }
            _ => None,
        }
    }
}
