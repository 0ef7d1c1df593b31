//! Building and changing a record.

use std::collections::BTreeMap;
use std::sync::Arc;

use ranka_rules::{Board, Colour, Game, Outcome, Point, RuleSet, Turn};

use crate::node::{SETUP, either};
use crate::problem::excerpt;
use crate::tree::Tree;
use crate::{Error, ErrorKind, NodeId, Record, coordinates, sgf};

/// Properties that only the typed methods may write, since the rest of the record rests on them.
const RESERVED: [&str; 9] = ["GM", "FF", "CA", "SZ", "B", "W", "AB", "AW", "AE"];

impl Record {
    /// A record with an empty board and no moves. It fails for a board that is neither flat nor a
    /// [`surface`](Board::surface).
    pub fn new(board: Arc<Board>) -> Result<Record, Error> {
        let size = match (board.as_grid(), board.as_surface()) {
            (Some(grid), _) => sgf::size(grid),
            (_, Some(_)) => sgf::surface::SIZE.to_owned(),
            _ => {
                let message = "only a flat board or a surface can be recorded";
                return Err(Error::new(ErrorKind::Unsupported, message));
            }
        };
        let mut record = Record {
            board,
            tree: Tree::new(),
        };
        let application = format!("{}:{}", sgf::APPLICATION, env!("CARGO_PKG_VERSION"));
        record.set_text(NodeId::ROOT, "AP", &application);
        record.set_text(NodeId::ROOT, "SZ", &size);
        Ok(record)
    }

    /// A record of a game's first stones and moves, with its komi and handicap.
    ///
    /// Two rule sets can make the same choices, so name the game's with
    /// [`set_rule_set`](Record::set_rule_set).
    ///
    /// ```
    /// use ranka_record::Record;
    /// use ranka_rules::{Board, Game, RuleSet};
    ///
    /// let board = Board::grid(9, 9)?;
    /// let mut game = Game::new(board.clone(), RuleSet::Korean.rules());
    /// game.place_handicap(&[board.parse_point("C3")?, board.parse_point("G7")?])?;
    /// game.play(board.parse_move("E5")?)?;
    ///
    /// let mut record = Record::from_game(&game)?;
    /// record.set_rule_set(RuleSet::Korean);
    /// assert_eq!(record.handicap(), 2);
    /// assert_eq!(record.game().position(), game.position());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_game(game: &Game) -> Result<Record, Error> {
        let mut record = Record::new(game.board().clone())?;
        record.set_komi(game.komi());
        record.set_handicap(game.handicap());
        let mut start = game.clone();
        start.jump_to(0);
        record.set_setup(
            NodeId::ROOT,
            start.position().stones().map(|(p, c)| (p, Some(c))),
        );
        if start.to_move() != record.first_player() {
            record.set_stated_player(NodeId::ROOT, start.to_move());
        }
        game.turns()
            .fold(NodeId::ROOT, |parent, turn| record.add_move(parent, turn));
        Ok(record)
    }

    /// Adds an empty node as the last child of `parent`.
    pub fn add_node(&mut self, parent: NodeId) -> NodeId {
        self.tree.add_child(parent)
    }

    /// Adds a move, legal or not, as the last child of `parent`.
    pub fn add_move(&mut self, parent: NodeId, turn: Turn) -> NodeId {
        let text = turn
            .played
            .point()
            .map(|point| coordinates::spell(&self.board, point));
        let id = self.add_node(parent);
        self.tree[id].set(
            either(turn.colour, "B", "W"),
            vec![text.unwrap_or_default()],
        );
        id
    }

    /// Replaces the stones that a node sets up; `None` empties a point.
    pub fn set_setup(
        &mut self,
        id: NodeId,
        stones: impl IntoIterator<Item = (Point, Option<Colour>)>,
    ) {
        let stones: BTreeMap<_, _> = stones.into_iter().collect();
        for (name, wanted) in SETUP {
            let points = stones.iter().filter(|&(_, &stone)| stone == wanted);
            self.set_points(id, name, points.map(|(&point, _)| point));
        }
    }

    /// Says whose turn it is after a node.
    pub fn set_stated_player(&mut self, id: NodeId, colour: Colour) {
        self.set_text(id, "PL", either(colour, "B", "W"));
    }

    /// Replaces the points that a node marks as a side's territory.
    pub fn set_territory(
        &mut self,
        id: NodeId,
        colour: Colour,
        points: impl IntoIterator<Item = Point>,
    ) {
        self.set_points(id, either(colour, "TB", "TW"), points);
    }

    /// Replaces a node's comment; empty text removes it.
    pub fn set_comment(&mut self, id: NodeId, text: &str) {
        self.set_text(id, "C", text);
    }

    /// Replaces any property but the file's header, the board, a move or setup stones.
    /// No values remove it. The name is made of capital letters.
    pub fn set_property(&mut self, id: NodeId, name: &str, values: &[&str]) -> Result<(), Error> {
        let is_name = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_uppercase());
        let is_private = self.board.as_surface().is_some() && sgf::surface::is_reserved(name);
        if !is_name || is_private || RESERVED.contains(&name) {
            let message = format!("\"{}\" is not a property that can be set", excerpt(name));
            return Err(Error::new(ErrorKind::Malformed, message));
        }
        self.tree[id].set(
            name,
            values.iter().map(|text| with_plain_breaks(text)).collect(),
        );
        Ok(())
    }

    /// Names a player; empty text removes the name.
    pub fn set_player(&mut self, colour: Colour, name: &str) {
        self.set_information(either(colour, "PB", "PW"), name);
    }

    /// Sets White's komi in points.
    pub fn set_komi(&mut self, komi: f64) {
        self.set_information("KM", &komi.to_string());
    }

    /// States the handicap. Its stones are placed with [`set_setup`](Record::set_setup).
    pub fn set_handicap(&mut self, stones: usize) {
        self.set_information(
            "HA",
            &if stones < 2 {
                String::new()
            } else {
                stones.to_string()
            },
        );
    }

    /// Names the rules.
    pub fn set_rule_set(&mut self, rule_set: RuleSet) {
        let name = match rule_set {
            RuleSet::Japanese => "Japanese",
            RuleSet::Chinese => "Chinese",
            RuleSet::Aga => "AGA",
            RuleSet::Korean => "Korean",
            RuleSet::NewZealand => "NZ",
            RuleSet::TrompTaylor => "Tromp-Taylor",
            other => other.name(),
        };
        self.set_information("RU", name);
    }

    /// Sets the result, or removes it.
    pub fn set_result(&mut self, result: Option<Outcome>) {
        self.set_information(
            "RE",
            &result
                .map(|outcome| outcome.to_string())
                .unwrap_or_default(),
        );
    }

    fn set_information(&mut self, name: &str, text: &str) {
        let id = self
            .tree
            .information(name)
            .map_or(NodeId::ROOT, |(id, _)| id);
        self.set_text(id, name, text);
    }

    fn set_text(&mut self, id: NodeId, name: &str, text: &str) {
        let value = (!text.is_empty()).then(|| with_plain_breaks(text));
        self.tree[id].set(name, value.into_iter().collect());
    }

    fn set_points(&mut self, id: NodeId, name: &str, points: impl IntoIterator<Item = Point>) {
        let values = points
            .into_iter()
            .map(|point| coordinates::spell(&self.board, point));
        self.tree[id].set(name, values.collect());
    }
}

/// Line breaks as the reader gives them, so that text comes back from a file unchanged.
fn with_plain_breaks(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}
