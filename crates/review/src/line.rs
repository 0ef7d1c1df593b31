//! A record's main line, as the positions before and after each move.

use ranka_record::{Node, NodeId, Record};
use ranka_rules::{Colour, Game, Move, Point, RuleSet, Scoring, Turn};

/// A longer game is reviewed as far as this.
pub const MAX_MOVES: usize = 2000;

/// Names a position by all that its figures depend on, so that no edit can leave a note on the
/// wrong one. Keys are saved in records: a change here would lose those reviews.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Key(pub u64);

impl Key {
    pub fn of(game: &Game) -> Key {
        let number = |point: Option<Point>| point.map_or(0, |point| point.index() as u64 + 1);
        let (rules, board) = (game.rules(), game.board());
        let facts = [
            game.position().key(),
            board.point_count() as u64,
            board.as_grid().map_or(0, |grid| grid.width() as u64),
            u64::from(game.to_move() == Colour::White),
            number(game.ko()),
            game.passes_in_a_row() as u64,
            game.prisoners().black.into(),
            game.prisoners().white.into(),
            game.komi().to_bits(),
            rules.handicap_bonus.points(game.handicap()) as u64,
            u64::from(rules.scoring == Scoring::Territory),
            u64::from(rules.suicide),
        ];
        Key(hash(facts))
    }
}

/// The same in every release, unlike the standard library's.
pub(crate) fn hash(values: impl IntoIterator<Item = u64>) -> u64 {
    values.into_iter().fold(1, |sum: u64, value| {
        let mixed = (sum ^ value).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        mixed ^ mixed >> 29
    })
}

pub(crate) fn after(game: &Game, played: Move) -> Game {
    let mut next = game.clone();
    next.play_unchecked(game.to_move(), played);
    next
}

pub(crate) struct Ply {
    pub node: NodeId,
    pub turn: Turn,
    /// Since the move before.
    setup: Vec<(Point, Option<Colour>)>,
    /// With this move's player to move, even if they have just had a turn.
    pub before: Key,
    pub after: Key,
}

impl Ply {
    fn approach(&self, game: &mut Game) {
        for &(point, stone) in &self.setup {
            if game.position().stone(point) != stone {
                game.set_up(point, stone);
            }
        }
        game.set_to_move(self.turn.colour);
    }

    fn play(&self, game: &mut Game) {
        game.play_unchecked(self.turn.colour, self.turn.played);
    }
}

pub(crate) struct Line {
    pub start: Game,
    pub plies: Vec<Ply>,
    pub omitted: usize,
}

impl Line {
    pub fn main(record: &Record) -> Line {
        Line::along(record, record.main_line(), MAX_MOVES)
    }

    /// `nodes` lead from the root.
    pub fn along<'a>(record: &Record, nodes: impl Iterator<Item = Node<'a>>, most: usize) -> Line {
        let rules = record.rule_set().unwrap_or(RuleSet::Japanese).rules();
        let mut start = Game::new(record.board().clone(), rules);
        start.set_komi(record.komi().unwrap_or(0.0));
        start.set_handicap(record.handicap());
        let (mut game, mut setup) = (start.clone(), Vec::new());
        let (mut plies, mut omitted) = (Vec::new(), 0);
        for node in nodes {
            if plies.len() == most {
                omitted += usize::from(node.turn().is_some());
                continue;
            }
            setup.extend(node.setup());
            let Some(turn) = node.turn() else { continue };
            let mut ply = Ply {
                node: node.id(),
                turn,
                setup: std::mem::take(&mut setup),
                before: Key(0),
                after: Key(0),
            };
            ply.approach(&mut game);
            ply.before = Key::of(&game);
            ply.play(&mut game);
            ply.after = Key::of(&game);
            plies.push(ply);
        }
        Line {
            start,
            plies,
            omitted,
        }
    }

    /// Shows each move with the game before it.
    pub fn walk(&self, mut see: impl FnMut(&Ply, &Game)) {
        let mut game = self.start.clone();
        for ply in &self.plies {
            ply.approach(&mut game);
            see(ply, &game);
            ply.play(&mut game);
        }
    }

    pub fn game_before(&self, index: usize) -> Game {
        let mut game = self.start.clone();
        for ply in &self.plies[..index] {
            ply.approach(&mut game);
            ply.play(&mut game);
        }
        self.plies[index].approach(&mut game);
        game
    }
}
