use ranka_rules::{Colour, Move};

/// Moves that one side is kept from, or kept to, in the first plies of a search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Restriction {
    pub colour: Colour,
    pub moves: Vec<Move>,
    /// Whether these are the only moves allowed, and not the only ones forbidden.
    pub only: bool,
    pub plies: usize,
}

impl Restriction {
    pub fn forbids(&self, colour: Colour, played: Move, ply: usize) -> bool {
        colour == self.colour && ply < self.plies && self.moves.contains(&played) != self.only
    }
}
