//! What any engine, ours or another, can say of a position.

use ranka_rules::{Game, Move};

/// Win rates, leads and ownership are Black's, whoever is to move.
#[derive(Clone, Debug, PartialEq)]
pub struct Opinion {
    pub visits: u32,
    /// From 0 to 1.
    pub win_rate: f32,
    /// In points, with komi. Leela Zero gives none.
    pub lead: Option<f32>,
    /// Best first.
    pub suggestions: Vec<Suggestion>,
    /// For each point, from -1 to 1.
    pub ownership: Option<Vec<f32>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Suggestion {
    pub played: Move,
    pub visits: u32,
    pub win_rate: f32,
    pub lead: Option<f32>,
    /// The moves expected, beginning with this one.
    pub line: Vec<Move>,
}

pub trait Analyser: Send {
    /// Searches for about this many visits, or until `stop` says so. An error is fit to show.
    fn analyse(
        &mut self,
        game: &Game,
        visits: u32,
        stop: &(dyn Fn() -> bool + Sync),
    ) -> Result<Opinion, String>;
}
