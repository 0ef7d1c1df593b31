//! The position at one node of a game or a record, with the order in which its stones came.

use ranka_record::{Node, Record};
use ranka_rules::{Colour, Game, Move, Point, Position, RuleSet};

use crate::{
    play::Play,
    wire::{Goal, Hint, IllegalPoint, TurnView, index},
};

#[derive(Clone, Debug)]
pub struct Scene {
    pub(crate) seq: u32,
    pub(crate) node: u32,
    pub game: Game,
    pub goal: Goal,
    /// Oldest first.
    pub(crate) stones: Vec<(Point, Colour)>,
}

impl Scene {
    pub(crate) fn of_play(play: &Play, seq: u32, node: u32) -> Option<Scene> {
        let steps = play.steps.get(..node as usize)?;
        let mut game = play.game.clone();
        game.jump_to(steps.len());
        let mut ages = vec![0; game.board().point_count()];
        for (step, age) in steps.iter().zip(1..) {
            if let Move::Place(point) = step.played {
                ages[point.index()] = age;
            }
        }
        Some(Scene {
            seq,
            node,
            stones: oldest_first(game.position(), &ages),
            game,
            goal: play.goal(),
        })
    }

    pub(crate) fn of_record(record: &Record, seq: u32, node: u32) -> Option<Scene> {
        let last = record.node_at(node as usize)?;
        let path: Vec<_> = std::iter::successors(Some(last), |node| node.parent()).collect();
        let rules = record.rule_set().unwrap_or(RuleSet::Japanese).rules();
        Some(Scene {
            seq,
            node,
            game: record.game_at(last.id(), rules),
            goal: Goal::Territory,
            stones: stones_along(record, path.into_iter().rev(), None),
        })
    }

    /// Who is to move here, and where they may not.
    pub fn turn(&self) -> TurnView {
        let game = &self.game;
        let forbidden = |point| {
            let why = game.check(Move::Place(point)).err()?;
            game.position()
                .stone(point)
                .is_none()
                .then(|| IllegalPoint {
                    point: index(point),
                    reason: why.into(),
                })
        };
        TurnView {
            seq: self.seq,
            node: self.node,
            to_move: game.to_move().into(),
            forbidden: game.board().points().filter_map(forbidden).collect(),
        }
    }

    /// The reply for a move that the engine suggests here.
    pub fn hint(&self, played: Move) -> Hint {
        Hint {
            seq: self.seq,
            node: self.node,
            colour: self.game.to_move().into(),
            point: played.point().map(index),
        }
    }
}

/// The stones on the board, oldest first, after these nodes from a record's root. With `moves`
/// it stops straight after that move, or for 0 just before the first.
pub fn stones_along<'a>(
    record: &Record,
    nodes: impl Iterator<Item = Node<'a>>,
    moves: Option<usize>,
) -> Vec<(Point, Colour)> {
    let mut position = Position::new(record.board().clone());
    let (mut ages, mut made) = (vec![0; record.board().point_count()], 0);
    for (depth, node) in nodes.enumerate() {
        for (point, stone) in node.setup() {
            if position.stone(point) != stone {
                position.set(point, stone);
                ages[point.index()] = 2 * depth;
            }
        }
        let Some(turn) = node.turn() else { continue };
        if moves == Some(0) {
            break;
        }
        if let Move::Place(point) = turn.played {
            position.play_unchecked(turn.colour, point, |_, _| {});
            ages[point.index()] = 2 * depth + 1;
        }
        made += 1;
        if moves == Some(made) {
            break;
        }
    }
    oldest_first(&position, &ages)
}

/// Stones that were set up together stay in point order.
fn oldest_first(position: &Position, ages: &[usize]) -> Vec<(Point, Colour)> {
    let mut stones: Vec<_> = position.stones().collect();
    stones.sort_by_key(|(point, _)| ages[point.index()]);
    stones
}
