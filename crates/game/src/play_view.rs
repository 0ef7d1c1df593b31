//! Shows a game that is played here.

use std::iter;

use ranka_rules::{ByColour, Colour, Move, Point};

use crate::{
    Onlooker, Seats,
    play::{Marks, Play, Stage, Step},
    wire::{
        BoardInfo, Count, GameView, IllegalPoint, Kind, Moved, NodeMove, NodeView, Phase,
        Placement, PlayerInfo, RecordingView, RulesName, Sides, Viewer, index,
    },
};

impl Play {
    pub fn phase(&self) -> Phase {
        match self.stage {
            Stage::Waiting => Phase::Waiting,
            Stage::Placing => Phase::Placing,
            Stage::Playing | Stage::Recording => Phase::Playing,
            Stage::Proposing | Stage::Counting(_) => Phase::Counting,
            Stage::Finished(..) | Stage::Stopped(_) => Phase::Finished,
        }
    }

    pub fn players(&self) -> ByColour<PlayerInfo> {
        if let Some(people) = self.listed_people() {
            return ByColour::from_fn(|colour| {
                let info = people[colour].map(|person| PlayerInfo {
                    name: person.name.clone(),
                    rank: person.rank.clone(),
                    level: None,
                });
                info.unwrap_or_default()
            });
        }
        ByColour::from_fn(|colour| match self.settings.level(colour) {
            Some(level) => PlayerInfo {
                name: self
                    .settings
                    .engine
                    .clone()
                    .unwrap_or_else(|| format!("Ranka level {level}")),
                rank: String::new(),
                level: Some(level.into()),
            },
            None => PlayerInfo {
                name: match (&self.settings.camera, colour) {
                    (Some(camera), Colour::Black) => camera.black.clone(),
                    (Some(camera), Colour::White) => camera.white.clone(),
                    (None, _) => String::new(),
                },
                ..PlayerInfo::default()
            },
        })
    }

    pub fn kind(&self) -> Kind {
        if self.recording.is_some() {
            Kind::Recording
        } else {
            Kind::Game
        }
    }

    pub fn move_names(&self) -> Vec<String> {
        let name = |step: &Step| self.game.board().move_name(step.played);
        self.steps.iter().map(name).collect()
    }

    pub fn recording_view(&self) -> Option<RecordingView> {
        Some(self.recording.as_ref()?.view(self.game.board()))
    }

    pub fn warnings(&self) -> &[String] {
        let position = self.settings.position.as_ref();
        position.map_or(&[], |position| &position.warnings)
    }

    /// The prisoners that there were before the first move.
    pub fn first_prisoners(&self) -> Sides<u32> {
        let position = self.settings.position.as_ref();
        let [black, white] = position.map_or([0; 2], |position| position.prisoners);
        Sides { black, white }
    }

    fn handicap_stones(&self) -> Vec<String> {
        if self.recording.is_some() && self.settings.handicap > 0 {
            self.start
                .iter()
                .map(|&(point, _)| self.game.board().name(point))
                .collect()
        } else {
            self.names(&self.setup)
        }
    }

    /// The view, without the document's id, number and title.
    pub fn view(&self, onlooker: Onlooker) -> GameView {
        let board = self.game.board();
        let (mut legal, mut illegal) = (Vec::new(), Vec::new());
        if matches!(self.stage, Stage::Placing | Stage::Playing) {
            for at in board.points() {
                match self.illegal(at) {
                    None => legal.push(index(at)),
                    Some(point) => illegal.push(point),
                }
            }
        }
        let from_position = self.settings.position.is_some();
        let is_plain = self.recording.is_none() && !from_position;
        let steps = self
            .steps
            .iter()
            .zip(1..)
            .map(|(step, number)| node(step, number));
        GameView {
            id: String::new(),
            seq: 0,
            kind: self.kind(),
            title: String::new(),
            board: self
                .board_info
                .get_or_init(|| BoardInfo::new(board))
                .clone(),
            rules: RulesName::of(self.rule_set),
            komi: Some(self.settings.komi),
            handicap: self.settings.handicap as u32,
            placement: (is_plain && self.settings.handicap >= 2).then_some(if self.placed_freely {
                Placement::Free
            } else {
                Placement::Fixed
            }),
            goal: self.goal(),
            players: self.players().into(),
            setup: self.handicap_stones(),
            first: self.first.into(),
            moves: self.move_names(),
            nodes: iter::once(self.root()).chain(steps).collect(),
            current: self.steps.len() as u32,
            phase: self.phase(),
            to_move: self.game.to_move().into(),
            thinking: self.job().is_some(),
            legal,
            illegal,
            count: self.marks().map(|marks| self.count(marks)),
            result: self.result(),
            warnings: self.warnings().to_vec(),
            recording: self.recording_view(),
            from_position: from_position.then_some(true),
            adaptive: self.settings.adaptive.then_some(true),
            clock: self.clock_view(onlooker.now),
            undo_asked_by: self.undo_asked_by().map(Into::into),
            online: self.online_view(onlooker.seats, onlooker.now).map(Box::new),
            record: None,
            you: self.viewer(onlooker),
        }
    }

    /// What the last move changed in the view.
    pub fn moved_view(&self, seq: u32, onlooker: Onlooker) -> Option<Moved> {
        let (step, board) = (self.steps.last()?, self.game.board());
        let is_empty = |at: &Point| self.game.position().stone(*at).is_none();
        Some(Moved {
            seq,
            at: board.move_name(step.played),
            node: node(step, self.steps.len() as u32),
            to_move: self.game.to_move().into(),
            thinking: self.job().is_some(),
            forbidden: board
                .points()
                .filter(is_empty)
                .filter_map(|at| self.illegal(at))
                .collect(),
            clock: self.clock_view(onlooker.now),
            claim: self.claim_view(onlooker.now),
            you: self.viewer(onlooker),
        })
    }

    fn illegal(&self, at: Point) -> Option<IllegalPoint> {
        let reason = self.game.check(Move::Place(at)).err()?.into();
        Some(IllegalPoint {
            point: index(at),
            reason,
        })
    }

    pub fn are_aids_off(&self, seats: Seats) -> bool {
        !self.settings.aids && self.lone_seat(seats).is_some() && self.result().is_none()
    }

    fn viewer(&self, Onlooker { seats, owner, .. }: Onlooker) -> Viewer {
        let has_seats = !matches!(self.stage, Stage::Recording);
        let held = Colour::BOTH
            .into_iter()
            .filter(|&colour| has_seats && seats[colour]);
        Viewer {
            seats: held.map(Into::into).collect(),
            owner,
            can_undo: self.recording.is_none()
                && self.result().is_none()
                && self.undone(seats, None).is_ok(),
            can_ask_undo: self.undo_asked(seats, None).is_ok(),
            aids_off: self.are_aids_off(seats),
        }
    }

    fn root(&self) -> NodeView {
        NodeView {
            parent: None,
            r#move: None,
            move_number: 0,
            added: self
                .setup
                .iter()
                .map(|&point| (point, Colour::Black))
                .chain(self.start.iter().copied())
                .map(Into::into)
                .collect(),
            removed: Vec::new(),
            comment: String::new(),
            prisoners: self.first_prisoners(),
            ..NodeView::default()
        }
    }

    fn count(&self, marks: &Marks) -> Count {
        let count = Count::new(&self.game, &marks.dead);
        Count {
            result: self.result().unwrap_or(count.result),
            accepted: marks.accepted.into(),
            ..count
        }
    }
}

fn node(step: &Step, number: u32) -> NodeView {
    let placed = step.played.point().map(|point| (point, step.colour));
    // A stone that commits suicide is neither added nor removed.
    let added = placed.filter(|stone| !step.captures.contains(stone));
    let removed = step
        .captures
        .iter()
        .copied()
        .filter(|&stone| Some(stone) != placed);
    NodeView {
        parent: Some(number - 1),
        r#move: Some(NodeMove {
            colour: step.colour.into(),
            point: step.played.point().map(index),
        }),
        move_number: number,
        added: added.into_iter().map(Into::into).collect(),
        removed: removed.map(Into::into).collect(),
        comment: String::new(),
        prisoners: step.prisoners.into(),
        ..NodeView::default()
    }
}
