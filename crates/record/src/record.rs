//! A game tree on a board, and the games that its lines make.

use std::sync::Arc;

use ranka_rules::{Board, Colour, Game, Point, RuleSet, Rules, Turn};

use crate::tree::Tree;
use crate::{Node, NodeId, sgf};

/// One game with its variations, keeping every property that it was given.
///
/// Methods that take a [`NodeId`] or a [`Point`] panic when it is not of this record or its board.
#[derive(Clone, Debug)]
pub struct Record {
    pub(crate) board: Arc<Board>,
    pub(crate) tree: Tree,
}

impl Record {
    /// The board that the game is played on.
    pub fn board(&self) -> &Arc<Board> {
        &self.board
    }

    /// The first node.
    pub fn root(&self) -> Node<'_> {
        self.node(NodeId::ROOT)
    }

    /// The node with this id.
    pub fn node(&self, id: NodeId) -> Node<'_> {
        assert!(
            id.index() < self.tree.len(),
            "the node is not of this record"
        );
        Node { record: self, id }
    }

    /// The node with this [`index`](NodeId::index), if there is one.
    pub fn node_at(&self, index: usize) -> Option<Node<'_>> {
        (index < self.tree.len()).then(|| self.node(NodeId::new(index)))
    }

    /// Every node in the order of its index, so parents before their children.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = Node<'_>> {
        (0..self.tree.len()).map(|index| self.node(NodeId::new(index)))
    }

    /// The root and the first child of each node from there.
    pub fn main_line(&self) -> impl Iterator<Item = Node<'_>> {
        self.root().line()
    }

    /// The last node of the main line.
    pub fn end(&self) -> Node<'_> {
        self.main_line().last().unwrap_or(self.root())
    }

    /// The moves of the main line, passes included.
    pub fn turns(&self) -> impl Iterator<Item = Turn> {
        self.main_line().filter_map(Node::turn)
    }

    /// The game at the end of the main line, under the record's rules or else Japanese ones.
    pub fn game(&self) -> Game {
        self.game_at(
            self.end().id(),
            self.rule_set().unwrap_or(RuleSet::Japanese).rules(),
        )
    }

    /// The game after a node, with the record's handicap and komi (0 if it gives none).
    ///
    /// Moves are played whether or not the rules allow them. Setup stones start the game's
    /// history anew, so it can be undone only as far as the last of them; prisoners are kept.
    ///
    /// ```
    /// use ranka_rules::{Colour, RuleSet};
    ///
    /// let record = ranka_record::read(b"(;SZ[9]KM[0.5];B[cc];B[gg];W[ee];B[ec])")?.record;
    /// let node = record.main_line().nth(3).unwrap();
    /// let game = record.game_at(node.id(), RuleSet::Chinese.rules());
    /// assert_eq!((game.handicap(), game.komi(), game.to_move()), (2, 0.5, Colour::Black));
    /// # Ok::<(), ranka_record::Error>(())
    /// ```
    pub fn game_at(&self, id: NodeId, rules: Rules) -> Game {
        let mut game = Game::new(self.board.clone(), rules);
        game.set_komi(self.komi().unwrap_or(0.0));
        game.set_handicap(self.handicap());
        game.set_to_move(self.first_player());
        let path: Vec<_> =
            std::iter::successors(Some(self.node(id)), |node| node.parent()).collect();
        for node in path.into_iter().rev() {
            for (point, stone) in node.setup() {
                if game.position().stone(point) != stone {
                    game.set_up(point, stone);
                }
            }
            if let Some(turn) = node.turn() {
                game.play_unchecked(turn.colour, turn.played);
            }
            if let Some(colour) = node.stated_player() {
                game.set_to_move(colour);
            }
        }
        game
    }

    /// The stones that stand on the opponent's territory marks at the end of the main line, in
    /// point order. `None` if no territory is marked on the last position.
    pub fn marked_dead(&self) -> Option<Vec<Point>> {
        let mut marked = None;
        for node in self.main_line() {
            let places = node
                .turn()
                .is_some_and(|turn| turn.played.point().is_some());
            if places || node.setup().next().is_some() {
                marked = None;
            }
            if ["TB", "TW"]
                .iter()
                .any(|name| self.tree[node.id()].filled(name).is_some())
            {
                marked = Some(node);
            }
        }
        let (marked, game) = (marked?, self.game());
        let mut dead = Vec::new();
        for colour in Colour::BOTH {
            let is_opponents =
                |point: &Point| game.position().stone(*point) == Some(colour.other());
            dead.extend(marked.territory(colour).into_iter().filter(is_opponents));
        }
        dead.sort_unstable();
        Some(dead)
    }

    /// The record as an `FF[4]` file, to be saved as UTF-8. Texts joined end to end are a collection.
    ///
    /// A game on a surface carries its board, in a form that other programs do not take for a
    /// flat game.
    ///
    /// ```
    /// use ranka_record::Record;
    ///
    /// let corners = vec![[0., 0., 0.], [1., 0., 0.], [0., 1., 0.]];
    /// let board = ranka_rules::Board::surface("triangle", corners, &[vec![0, 1, 2]])?;
    /// let file = Record::new(board.clone())?.to_sgf();
    /// assert_eq!(ranka_record::read(file.as_bytes())?.record.board(), &board);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_sgf(&self) -> String {
        sgf::write(&self.tree, self.board.as_surface())
    }
}
