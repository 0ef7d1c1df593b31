//! A record as the same view that a game has, and one event as a change to that view.

use std::sync::Arc;

use ranka_record::Node;
use ranka_rules::{ByColour, Colour};

use super::{Editable, information, outline::Outline};
use crate::{
    opened::{player, result},
    wire::{BoardInfo, GameView, Goal, Kind, Patch, Phase, RecordView, RulesName, Run, Viewer},
};

impl Editable {
    /// Without the document's id, number and title.
    pub fn view(&self) -> GameView {
        let (record, rest) = (self.record(), self.patch_of(Vec::new()));
        let board = record.board();
        let moves = record.turns().map(|turn| board.move_name(turn.played));
        GameView {
            id: String::new(),
            seq: 0,
            kind: Kind::Record,
            title: String::new(),
            board: BoardInfo::new(board),
            rules: rest.rules,
            komi: rest.komi,
            handicap: rest.handicap,
            placement: None,
            goal: Goal::Territory,
            players: rest.players,
            setup: rest.setup,
            first: rest.first,
            moves: moves.collect(),
            nodes: self.shown().drawn().nodes.clone(),
            current: rest.current,
            phase: Phase::Finished,
            to_move: rest.to_move,
            thinking: false,
            legal: Vec::new(),
            illegal: Vec::new(),
            count: None,
            result: rest.result,
            warnings: self.warnings().to_vec(),
            recording: None,
            from_position: None,
            adaptive: None,
            clock: None,
            undo_asked_by: None,
            online: None,
            record: Some(Box::new(rest.record)),
            you: Viewer::default(),
        }
    }

    /// Without the document's number and title. None if the view before it was never made.
    pub fn patch(&self) -> Option<Patch> {
        let runs = if Arc::ptr_eq(&self.before, &self.shown) {
            let count = self.record().nodes().len() as u32;
            vec![Run::Kept { from: 0, count }]
        } else {
            self.shown().runs_from(self.before.get()?)
        };
        Some(self.patch_of(runs))
    }

    fn patch_of(&self, runs: Vec<Run>) -> Patch {
        let record = self.record();
        let handicap = record.handicap();
        let before_play = record.main_line().take_while(|node| node.turn().is_none());
        let setup = before_play
            .flat_map(Node::setup)
            .filter(|&(_, stone)| stone == Some(Colour::Black))
            .take(handicap);
        let outline = self.outline.as_deref();
        Patch {
            seq: 0,
            title: String::new(),
            runs,
            rules: record.rule_set().and_then(RulesName::of),
            komi: record.komi(),
            handicap: handicap as u32,
            players: ByColour::from_fn(|colour| player(record, colour)).into(),
            setup: setup.map(|(point, _)| record.board().name(point)).collect(),
            first: record.first_player().into(),
            current: record.end().id().index() as u32,
            to_move: self.shown().drawn().to_move.into(),
            result: result(record),
            record: RecordView {
                information: information::of(record),
                edited: outline.is_some(),
                can_undo: outline.is_some_and(Outline::can_undo),
                can_redo: outline.is_some_and(Outline::can_redo),
                last: self.recent.back().and_then(|last| self.outcome(last.seq)),
                presentation: self.presentation.as_ref().map(|given| given.view()),
            },
        }
    }
}
