//! What a library knows of a document.

use ranka_rules::ByColour;

use crate::{
    Document, opened,
    wire::{BoardInfo, GameSummary, Kind, Phase},
};

impl Document {
    /// Its line in a list, without the id and the times, which only the store knows.
    pub fn summary(&self) -> GameSummary {
        let (kind, board, players, moves, phase, result) = match (self.play(), self.opened()) {
            (Some(play), _) => (
                play.kind(),
                play.settings.board.clone(),
                play.players(),
                play.steps.len(),
                play.phase(),
                play.result(),
            ),
            (None, record) => {
                let record = record.expect("a document is a game or a record");
                (
                    Kind::Record,
                    BoardInfo::new(record.board()).name,
                    ByColour::from_fn(|colour| opened::player(record, colour)),
                    record.turns().count(),
                    Phase::Finished,
                    opened::result(record),
                )
            }
        };
        GameSummary {
            id: String::new(),
            kind,
            title: self.title().to_owned(),
            board,
            players: players.into(),
            move_count: moves as u32,
            phase,
            result,
            created_at: 0,
            updated_at: 0,
        }
    }
}
