//! The people at an online game: who asked, who joined, and what they do once it is over.

use ranka_rules::{ByColour, Colour, Outcome};

use crate::{
    Damaged, Event, Person, Refusal, Seats, Verdict,
    boards::Furnished,
    chat::Chat,
    command::wrong_phase,
    event::{Challenge, Pairing, Settings},
    play::{Play, Stage},
    refusal::require,
    settings::{max_handicap, usual_komi, usual_setup},
    wire::{
        ChatMessage, ColourChoice, ErrorCode, LobbyTerms, Offer, OnlineView, PersonView, RulesName,
    },
};

#[derive(Clone, Debug, Default)]
pub(crate) struct Meeting {
    /// The event that filled the second seat.
    pub joined_at: u32,
    pub chat: Chat,
    pub rematch_asked_by: Option<Colour>,
    pub rematch: Option<String>,
    /// Who has taken the game off their list.
    pub left: Seats,
}

fn not_online() -> Refusal {
    Refusal::new(ErrorCode::WrongPhase, "This is not an online game.")
}

impl Play {
    fn challenge(&self) -> Option<&Challenge> {
        self.settings.online.as_deref()
    }

    /// Who sits where, once both do.
    pub fn seated(&self) -> Option<ByColour<&Person>> {
        let challenge = self.challenge()?;
        let Pairing {
            joiner,
            joiner_plays,
            ..
        } = challenge.pairing.as_ref()?;
        Some(ByColour::from_fn(|colour| {
            if colour == Colour::from(*joiner_plays) {
                joiner
            } else {
                &challenge.challenger
            }
        }))
    }

    /// As in lists, where a challenger who has no colour yet comes first.
    pub fn listed_people(&self) -> Option<ByColour<Option<&Person>>> {
        let (challenge, seated) = (self.challenge()?, self.seated());
        let waits_as = challenge.colour.map_or(Colour::Black, Colour::from);
        Some(ByColour::from_fn(|colour| match seated {
            Some(seated) => Some(seated[colour]),
            None => (colour == waits_as).then_some(&challenge.challenger),
        }))
    }

    /// The meeting of an online game that has begun.
    pub fn met(&self) -> Result<&Meeting, Refusal> {
        match self.stage {
            Stage::Waiting => Err(wrong_phase(&self.stage)),
            _ => self.meeting.as_ref().ok_or_else(not_online),
        }
    }

    pub fn terms(&self) -> Option<LobbyTerms> {
        let (challenge, board) = (self.challenge()?, self.game.board());
        Some(LobbyTerms {
            challenger: (&challenge.challenger).into(),
            colour: match challenge.colour.map(Colour::from) {
                Some(Colour::Black) => ColourChoice::Black,
                Some(Colour::White) => ColourChoice::White,
                None => ColourChoice::Random,
            },
            by_rank: challenge.by_rank,
            rules: RulesName::of(self.rule_set),
            goal: self.goal(),
            handicap: self.settings.handicap as u32,
            komi: self.settings.komi,
            clock: self.settings.clock.map(Into::into),
            aids: self.settings.aids,
            points: board.point_count() as u32,
            max_handicap: max_handicap(board),
        })
    }

    pub fn offer(&self, rank: &str) -> Result<Offer, Refusal> {
        let terms = self.terms().ok_or_else(not_online)?;
        let message = "Someone else has taken the seat. You can watch the game.";
        require(
            matches!(self.stage, Stage::Waiting),
            ErrorCode::SeatTaken,
            message,
        )?;
        let (colour, handicap) = terms.for_rank(rank);
        let komi = if handicap == terms.handicap || self.settings.first_capture_wins {
            terms.komi
        } else {
            usual_komi(self.game.board(), self.rule_set, handicap as usize)
        };
        Ok(Offer {
            colour,
            handicap,
            komi,
        })
    }

    pub fn decide_join(
        &self,
        joiner: &Person,
        takes_black: bool,
        now: u64,
    ) -> Result<Verdict, Refusal> {
        let (challenge, meeting) = self
            .challenge()
            .zip(self.meeting.as_ref())
            .ok_or_else(not_online)?;
        if challenge
            .pairing
            .as_ref()
            .is_some_and(|pairing| pairing.joiner.id == joiner.id)
        {
            return Ok(Verdict::Done(meeting.joined_at));
        }
        let message = "This is your own game. Send its link to the other player.";
        require(
            challenge.challenger.id != joiner.id,
            ErrorCode::WrongSeat,
            message,
        )?;
        let offer = self.offer(&joiner.rank)?;
        let joiner_plays = match (offer.colour, takes_black) {
            (ColourChoice::Black, _) | (ColourChoice::Random, true) => Colour::Black,
            (ColourChoice::White, _) | (ColourChoice::Random, false) => Colour::White,
        };
        let handicap = offer.handicap as usize;
        let setup = if handicap == self.settings.handicap {
            self.settings.setup.clone()
        } else {
            usual_setup(self.game.board(), handicap)
        };
        let pairing = Pairing {
            joiner: joiner.clone(),
            joiner_plays: joiner_plays.into(),
            at: now,
        };
        Ok(Verdict::New(Event::Joined {
            pairing,
            handicap,
            komi: offer.komi,
            setup,
        }))
    }

    /// The loss of someone whom the host has removed.
    pub fn forfeited(&self, person: &str, now: u64) -> Option<Event> {
        let seated = self.seated().filter(|_| self.result().is_none())?;
        let loser = Colour::BOTH
            .into_iter()
            .find(|&colour| seated[colour].id == person)?;
        let event = Event::Ended {
            result: Outcome::Forfeit(loser.other()).to_string(),
        };
        self.stamp(event, now, None).ok().or_else(|| self.flag(now))
    }

    /// The meeting of a game that is over, and the seat of one who played in it.
    fn parting(&self, seats: Seats) -> Result<(&Meeting, Colour), Refusal> {
        let meeting = self.met()?;
        let seat = Colour::BOTH.into_iter().find(|&colour| seats[colour]);
        let seat =
            seat.ok_or_else(|| Refusal::new(ErrorCode::WrongSeat, "Only a player can do that."))?;
        let message = "This game is still being played. Finish it or resign first.";
        require(self.result().is_some(), ErrorCode::WrongPhase, message)?;
        Ok((meeting, seat))
    }

    pub fn left(&self, seats: Seats) -> Result<Option<Event>, Refusal> {
        let (meeting, seat) = self.parting(seats)?;
        Ok((!meeting.left[seat]).then_some(Event::Left { by: seat.into() }))
    }

    pub fn rematch_asked(&self, seats: Seats) -> Result<Option<Event>, Refusal> {
        let (meeting, seat) = self.parting(seats)?;
        let is_new = meeting.rematch_asked_by.is_none() && meeting.rematch.is_none();
        Ok(is_new.then_some(Event::RematchAsked { by: seat.into() }))
    }

    pub fn rematch_declined(&self, seats: Seats) -> Result<Event, Refusal> {
        let is_asked = self.parting(seats)?.0.rematch_asked_by.is_some();
        require(
            is_asked,
            ErrorCode::WrongPhase,
            "Nobody is asking for a rematch.",
        )?;
        Ok(Event::RematchDeclined)
    }

    /// Whether the other player is asking the holder of these seats for a rematch.
    pub fn can_agree_to_rematch(&self, seats: Seats) -> bool {
        let asker = self
            .meeting
            .as_ref()
            .and_then(|meeting| meeting.rematch_asked_by);
        asker.is_some_and(|asker| seats[asker.other()])
    }

    /// The same terms between the same people, who change colours unless there is a handicap.
    pub fn rematch_settings(&self, date: String, now: u64) -> Option<Settings> {
        let mut settings = Settings {
            date,
            ..self.settings.clone()
        };
        let pairing = settings.online.as_mut()?.pairing.as_mut()?;
        pairing.at = now;
        if settings.handicap == 0 {
            pairing.joiner_plays = Colour::from(pairing.joiner_plays).other().into();
        }
        Some(settings)
    }

    /// Applies an event that only an online game has.
    pub fn apply_meeting(&mut self, seq: u32, event: &Event) -> Result<(), Damaged> {
        let out_of_place = || Damaged::by(format!("event {seq} is out of place"));
        if let (
            Event::Joined {
                pairing,
                handicap,
                komi,
                setup,
            },
            Stage::Waiting,
        ) = (event, &self.stage)
        {
            let mut settings = Settings {
                handicap: *handicap,
                komi: *komi,
                setup: setup.clone(),
                ..self.settings.clone()
            };
            settings.online.as_mut().ok_or_else(out_of_place)?.pairing = Some(pairing.clone());
            let (board, info) = (self.game.board().clone(), self.board_info.clone());
            *self = Play::on_board(&settings, Furnished { board, info })?;
            self.meeting.as_mut().ok_or_else(out_of_place)?.joined_at = seq;
            return Ok(());
        }
        let seated = self.seated().ok_or_else(out_of_place)?;
        let speaker = match event {
            Event::Said { by, .. } => Colour::BOTH
                .into_iter()
                .find(|&colour| seated[colour].id == by.id),
            _ => None,
        };
        let meeting = self.meeting.as_mut().ok_or_else(out_of_place)?;
        match event {
            Event::Said { by, text } => meeting.chat.add(ChatMessage {
                seq,
                from: by.into(),
                seat: speaker.map(Into::into),
                text: text.clone(),
                move_number: self.steps.len() as u32,
            }),
            Event::Struck { seq } => meeting.chat.strike(*seq),
            Event::RematchAsked { by } => meeting.rematch_asked_by = Some((*by).into()),
            Event::RematchDeclined => meeting.rematch_asked_by = None,
            Event::Rematched { game } => {
                (meeting.rematch_asked_by, meeting.rematch) = (None, Some(game.clone()))
            }
            Event::Left { by } => meeting.left[(*by).into()] = true,
            _ => return Err(out_of_place()),
        }
        Ok(())
    }

    pub fn online_view(&self, seats: Seats, now: u64) -> Option<OnlineView> {
        let meeting = self.meeting.as_ref()?;
        let mut chat: Vec<_> = self.readable(seats).cloned().collect();
        chat.reverse();
        let people = |seated: ByColour<&Person>| {
            ByColour::from_fn(|colour| PersonView::from(seated[colour]))
        };
        Some(OnlineView {
            terms: self.terms()?,
            listed: self.challenge()?.listed,
            people: self.seated().map(|seated| people(seated).into()),
            chat,
            claim: self.claim_view(now),
            rematch_asked_by: meeting.rematch_asked_by.map(Into::into),
            rematch: meeting.rematch.clone(),
        })
    }
}
