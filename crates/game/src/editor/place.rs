//! The changes that each kind of edit makes at one node.

use std::{
    collections::{BTreeMap, HashSet},
    iter,
};

use ranka_record::{
    Mark::{Label, Shape},
    Node, NodeId, Record,
};
use ranka_rules::{Colour, Game, Point, RuleSet, Turn};

use super::{
    decide::{check_length, plain_text},
    shown::{Shown, blank},
    stored::{Change, Edition, History, StoredProperty, properties_of},
};
use crate::{
    Refusal,
    command::illegal_move,
    refusal::require,
    wire::{self, ErrorCode, Mark, SetStone},
};

const MAX_COMMENT_CHARACTERS: usize = 100_000;
const MAX_LABEL_CHARACTERS: usize = 32;
const MAX_MARKS_ON_A_NODE: usize = 20_000;

const SETUP: [&str; 3] = ["AB", "AW", "AE"];
const MARKUP: [&str; 8] = ["CR", "TR", "SQ", "MA", "SL", "LB", "LN", "AR"];

/// The node that an edit is made at.
#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    pub shown: &'a Shown,
    pub node: Node<'a>,
    pub id: u32,
    pub next_id: u32,
}

pub(super) fn game_at(record: &Record, node: Node) -> Game {
    let rules = record.rule_set().unwrap_or(RuleSet::Japanese).rules();
    record.game_at(node.id(), rules)
}

impl Place<'_> {
    /// The properties that `write` gives an empty node.
    pub fn spelled(self, write: impl FnOnce(&mut Record) -> NodeId) -> Vec<StoredProperty> {
        let mut scratch = blank(self.shown.record.board());
        let id = write(&mut scratch);
        properties_of(scratch.node(id))
    }

    pub fn spelled_setup(
        self,
        stones: impl IntoIterator<Item = (Point, Option<Colour>)>,
        to_move: Option<Colour>,
    ) -> Vec<StoredProperty> {
        self.spelled(|scratch| {
            let id = scratch.add_node(NodeId::ROOT);
            scratch.set_setup(id, stones);
            if let Some(colour) = to_move {
                scratch.set_stated_player(id, colour);
            }
            id
        })
    }

    pub fn does(self, changes: Vec<Change>) -> Edition {
        Edition {
            changes,
            node: Some(self.id),
            ..Edition::default()
        }
    }

    fn adds(self, properties: Vec<StoredProperty>) -> Edition {
        Edition {
            node: Some(self.next_id),
            ..self.does(vec![Change::Add((self.id, properties))])
        }
    }

    /// Gives the properties with these names the values in `new`.
    fn sets(self, names: &[&str], new: &[StoredProperty]) -> Edition {
        let change = |&name: &&str| {
            let found = new.iter().find(|(other, _)| other == name);
            let values = found.map(|(_, values)| values.clone()).unwrap_or_default();
            let differs = !self.node.values(name).eq(&values);
            differs.then(|| Change::Set(self.id, (name.to_owned(), values)))
        };
        self.does(names.iter().filter_map(change).collect())
    }

    pub fn play(self, at: &str, colour: Option<wire::Colour>) -> Result<Edition, Refusal> {
        let mut game = game_at(&self.shown.record, self.node);
        let turn = Turn {
            colour: colour.map_or(game.to_move(), Into::into),
            played: game.board().parse_move(at)?,
        };
        if let Some(child) = self.node.children().find(|c| c.turn() == Some(turn)) {
            let id = self.shown.id_of(child);
            return Ok(Place { id, ..self }.does(Vec::new()));
        }
        if turn.colour != game.to_move() {
            game.set_to_move(turn.colour);
        }
        let refuse = |why| illegal_move(&game.board().move_name(turn.played), why);
        game.check(turn.played).map_err(refuse)?;
        Ok(self.adds(self.spelled(|scratch| scratch.add_move(NodeId::ROOT, turn))))
    }

    pub fn set_up(
        self,
        given: &[SetStone],
        to_move: Option<wire::Colour>,
    ) -> Result<Edition, Refusal> {
        // SGF keeps moves and setup in nodes of their own.
        let in_place = self.node.turn().is_none();
        let record = &self.shown.record;
        let under = if in_place {
            self.node.parent()
        } else {
            Some(self.node)
        };
        let under = under.map(|node| game_at(record, node));
        let mut stones: BTreeMap<_, _> = self.node.setup().filter(|_| in_place).collect();
        for SetStone { at, colour } in given {
            stones.insert(record.board().parse_point(at)?, colour.map(Into::into));
        }
        let stood = |point| under.as_ref().and_then(|game| game.position().stone(point));
        stones.retain(|&point, stone| *stone != stood(point));
        let new = self.spelled_setup(stones, to_move.map(Into::into));
        if !in_place && !new.is_empty() {
            return Ok(self.adds(new));
        }
        let stones = SETUP.into_iter().filter(|_| in_place && !given.is_empty());
        let names: Vec<_> = stones.chain(to_move.map(|_| "PL")).collect();
        Ok(self.sets(&names, &new))
    }

    pub fn comment(self, text: &str, commented: Option<u32>) -> Result<Edition, Refusal> {
        check_length(text, MAX_COMMENT_CHARACTERS, "A comment")?;
        let (old, text) = (self.node.comment().unwrap_or_default(), plain_text(text));
        // Typing on is one edit to undo, but wiping most of what was typed is another.
        let kept = iter::zip(old.bytes(), text.bytes()).take_while(|(old, new)| old == new);
        let types_on = commented == Some(self.id) && 2 * kept.count() > old.len();
        let values = Vec::from_iter((!text.trim().is_empty()).then_some(text));
        Ok(Edition {
            history: types_on.then_some(History::Amend),
            ..self.sets(&["C"], &[("C".to_owned(), values)])
        })
    }

    pub fn mark(self, remove: &[Mark], add: &[Mark]) -> Result<Edition, Refusal> {
        let board = self.shown.record.board();
        let checked = |mark: &Mark| {
            let message = "A mark is on a point of the board, and a line joins two.";
            let bad_point = || Refusal::new(ErrorCode::BadPoint, message);
            let mark = mark.on(board).ok_or_else(bad_point)?;
            if let Label(_, text) = &mark {
                check_length(text, MAX_LABEL_CHARACTERS, "A label")?;
                let message = "A label needs some text.";
                require(!text.trim().is_empty(), ErrorCode::BadRequest, message)?;
            }
            Ok::<_, Refusal>(mark)
        };
        let add = add.iter().map(checked).collect::<Result<Vec<_>, _>>()?;
        let remove: HashSet<_> = remove.iter().filter_map(|mark| mark.on(board)).collect();
        let mut marks = self.node.marks();
        marks.retain(|mark| !remove.contains(mark));
        let covered: HashSet<_> = add.iter().filter_map(spot).collect();
        marks.retain(|mark| spot(mark).is_none_or(|point| !covered.contains(&point)));
        let (mut spots, mut lines) = (HashSet::new(), HashSet::<_>::from_iter(marks.clone()));
        for mark in add {
            if spot(&mark).map_or_else(|| lines.insert(mark.clone()), |at| spots.insert(at)) {
                marks.push(mark);
            }
        }
        let message = format!("A node may have at most {MAX_MARKS_ON_A_NODE} marks.");
        require(
            marks.len() <= MAX_MARKS_ON_A_NODE,
            ErrorCode::TooLarge,
            &message,
        )?;
        let new = self.spelled(|scratch| {
            scratch.set_marks(NodeId::ROOT, &marks);
            NodeId::ROOT
        });
        Ok(self.sets(&MARKUP, &new))
    }

    /// Back from here, each node that begins a variation: its id, its place and the last place.
    fn forks(self) -> impl Iterator<Item = (u32, usize, usize)> {
        iter::successors(Some(self.node), |node| node.parent()).filter_map(move |node| {
            let mut siblings = node.parent()?.children();
            let last = siblings.len() - 1;
            let place = siblings.position(|sibling| sibling.id() == node.id())?;
            (last > 0).then(|| (self.shown.id_of(node), place, last))
        })
    }

    pub fn shift(self, by: i32) -> Edition {
        let change = self.forks().next().and_then(|(id, place, last)| {
            let to = place.saturating_add_signed(by as isize).min(last);
            (to != place).then_some(Change::Place(id, to))
        });
        self.does(Vec::from_iter(change))
    }

    pub fn promote(self) -> Edition {
        let asides = self.forks().filter(|&(_, place, _)| place > 0);
        self.does(asides.map(|(id, ..)| Change::Place(id, 0)).collect())
    }
}

/// A point has room for one shape or label.
fn spot(mark: &ranka_record::Mark) -> Option<Point> {
    match mark {
        Shape(point, _) | Label(point, _) => Some(*point),
        _ => None,
    }
}
