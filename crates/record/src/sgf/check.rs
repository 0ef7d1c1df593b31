//! From a tree of properties to a game of Go, with the repairs that need the board.

use std::collections::HashMap;
use std::sync::Arc;

use ranka_rules::{Board, Colour, Grid, RuleSet};
use smallvec::smallvec;

use super::parse::Parsed;
use super::{APPLICATION, komi, surface};
use crate::allowance::Allowance;
use crate::notes::{Fault, Notes};
use crate::problem::excerpt;
use crate::tree::{Property, Tree};
use crate::{ErrorKind, NodeId, Record, boards, coordinates};

/// Checks the games of one file, which share their boards.
#[derive(Default)]
pub(super) struct Checker {
    boards: HashMap<Grid, Arc<Board>>,
}

impl Checker {
    /// Checks a game that was written in so many `bytes`.
    pub fn check(
        &mut self,
        parsed: Parsed,
        bytes: usize,
        allowance: &mut Allowance,
    ) -> Result<(Record, Notes), Fault> {
        let Parsed {
            mut tree,
            offsets,
            mut notes,
        } = parsed;
        let board = if surface::is_declared(&tree[NodeId::ROOT]) {
            surface_board(&mut tree, &offsets, allowance)?
        } else {
            self.flat_board(&mut tree, &offsets, &mut notes)?
        };
        let too_long = |id: NodeId| Fault::of(offsets[id.index()], Allowance::refusal());

        let mut stones = offsets.len();
        let mut main_line = Some(NodeId::ROOT);
        for (index, &offset) in offsets.iter().enumerate() {
            let id = NodeId::new(index);
            let on_main_line = main_line == Some(id);
            if on_main_line {
                main_line = tree[id].children.first().copied();
            }
            let mut node = NodeCheck {
                board: &board,
                offset,
                notes: &mut notes,
            };
            let properties = &mut tree[id].properties;
            let mut has_emptied = false;
            for property in properties.iter_mut() {
                match property.name.as_str() {
                    "B" | "W" => node.played(property, on_main_line)?,
                    "AB" | "AW" | "AE" | "TB" | "TW" => {
                        let covered = node.points(property)?;
                        allowance.spend(covered).ok_or_else(|| too_long(id))?;
                        stones += covered;
                    }
                    "C" | "GC" if property.values.len() > 1 => {
                        property.values = smallvec![property.values.join("\n").into()];
                    }
                    _ => {}
                }
                has_emptied |= property.values.is_empty();
            }
            if has_emptied {
                properties.retain(|property| !property.values.is_empty());
            }
        }

        let mut record = Record { board, tree };
        settle_komi(&mut record, &offsets, &mut notes);
        note_missing_handicap(&record, offsets[0], &mut notes);
        allowance.replay(&record, stones, bytes).map_err(too_long)?;
        Ok((record, notes))
    }

    fn flat_board(
        &mut self,
        tree: &mut Tree,
        offsets: &[usize],
        notes: &mut Notes,
    ) -> Result<Arc<Board>, Fault> {
        if let Some(game) = tree[NodeId::ROOT].filled("GM").filter(|game| !is_go(game)) {
            let message = format!(
                "GM[{}] is a game other than Go, which is GM[1]",
                excerpt(game)
            );
            return Err(Fault::new(offsets[0], ErrorKind::Unsupported, message));
        }
        let grid = settle_size(tree, offsets, notes)?;
        let board = self.boards.entry(grid);
        Ok(board.or_insert_with(|| boards::flat(grid)).clone())
    }
}

fn surface_board(
    tree: &mut Tree,
    offsets: &[usize],
    allowance: &mut Allowance,
) -> Result<Arc<Board>, Fault> {
    let board = surface::take_board(&mut tree[NodeId::ROOT], allowance)
        .map_err(|error| Fault::of(offsets[0], error))?;
    for (index, &offset) in offsets.iter().enumerate() {
        surface::restore_names(&mut tree[NodeId::new(index)])
            .map_err(|error| Fault::of(offset, error))?;
    }
    Ok(board)
}

fn is_go(game: &str) -> bool {
    game.parse() == Ok(1) || game.eq_ignore_ascii_case("go")
}

/// Finds the board's size, and leaves it in the root in its standard form.
fn settle_size(tree: &mut Tree, offsets: &[usize], notes: &mut Notes) -> Result<Grid, Fault> {
    let (id, text) = tree.information("SZ").unwrap_or((NodeId::ROOT, "19"));
    let offset = offsets[id.index()];
    let grid: Grid = text.replace([':', '*'], "x").parse().map_err(|_| {
        let (least, most, text) = (Grid::MIN_LINES, Grid::MAX_LINES, excerpt(text));
        let message = format!("SZ[{text}] is not a board of {least} to {most} lines each way");
        Fault::new(offset, ErrorKind::Unsupported, message)
    })?;
    let standard = super::size(grid);
    if id != NodeId::ROOT {
        notes.add(offset, "the board's size was moved to the first node");
        tree[id].set("SZ", Vec::new());
    } else if text != standard {
        notes.add(
            offset,
            format!("SZ[{}] was read as SZ[{standard}]", excerpt(text)),
        );
    }
    tree[NodeId::ROOT].set("SZ", vec![standard]);
    Ok(grid)
}

fn settle_komi(record: &mut Record, offsets: &[usize], notes: &mut Notes) {
    let Some((id, text)) = record.tree.information("KM") else {
        return;
    };
    let written_by = |name| {
        record
            .root()
            .values("AP")
            .any(|value| value.starts_with(name))
    };
    if written_by(APPLICATION) && record.komi().is_some() {
        return;
    }
    let chinese = record.rule_set() == Some(RuleSet::Chinese);
    let (offset, shown) = (offsets[id.index()], excerpt(text));
    match komi::points(text, written_by("foxwq"), chinese) {
        komi if komi == record.komi() && komi.is_some() => {}
        Some(komi) => {
            notes.add_always(offset, &format!("the komi \"{shown}\" was read as {komi}"));
            record.set_komi(komi);
        }
        None if record.komi().is_some() => {}
        None => notes.add_always(
            offset,
            &format!("the komi \"{shown}\" is not a number and is ignored"),
        ),
    }
}

/// Where the stones of such a game stood differs between servers, so they are not made up.
pub(crate) fn note_missing_handicap(record: &Record, offset: usize, notes: &mut Notes) {
    let mut opening = record
        .main_line()
        .take_while(|node| node.parent().is_none_or(|p| p.turn().is_none()));
    let white_starts = record
        .turns()
        .next()
        .is_some_and(|turn| turn.colour == Colour::White);
    if white_starts && record.handicap() > 0 && opening.all(|node| node.setup().next().is_none()) {
        notes.add_always(
            offset,
            "the record gives a handicap but places no stones for it",
        );
    }
}

struct NodeCheck<'a> {
    board: &'a Board,
    offset: usize,
    notes: &'a mut Notes,
}

impl NodeCheck<'_> {
    fn played(&mut self, property: &mut Property, on_main_line: bool) -> Result<(), Fault> {
        if property.values.len() > 1 {
            property.values.dedup();
        }
        let Property { name, values, .. } = property;
        let fault = match values.as_mut_slice() {
            [text] if coordinates::played(self.board, text).is_some() => return Ok(()),
            [text] if text.contains(':') => {
                format!("the move {name}[{}] is not one point", excerpt(text))
            }
            [text] => match self.respell(text).or_else(|| self.as_pass(text)) {
                Some(standard) => {
                    *text = standard.into();
                    return Ok(());
                }
                None => format!(
                    "the move {name}[{}] is not on this {}",
                    excerpt(text),
                    self.shape()
                ),
            },
            _ => format!("the move {name} has {} points, not one", values.len()),
        };
        if on_main_line || self.is_strict() {
            return Err(Fault::new(self.offset, ErrorKind::Malformed, fault));
        }
        // One broken variation should not cost the reader the game itself.
        self.notes.add(
            self.offset,
            format!("in a variation, {fault}; it was left out"),
        );
        values.clear();
        Ok(())
    }

    /// Repairs a list of points, and returns how many it covers.
    fn points(&mut self, property: &mut Property) -> Result<usize, Fault> {
        let (mut covered, mut fault) = (0, None);
        let Property { name, values, .. } = property;
        values.retain_mut(|text| {
            if text.trim().is_empty() {
                // An empty list of territory is allowed, and says that there is none.
                return name.starts_with('T');
            }
            if coordinates::rectangle(self.board, text).is_none() {
                match self.respell(text) {
                    Some(standard) => *text = standard.into(),
                    None => {
                        let (text, shape) = (excerpt(text), self.shape());
                        let message = format!("{name}[{text}] is not on this {shape}");
                        self.notes
                            .add(self.offset, format!("{message} and was left out"));
                        fault.get_or_insert(message);
                        return false;
                    }
                }
            }
            covered += coordinates::rectangle(self.board, text).map_or(0, |points| points.len());
            true
        });
        match fault.filter(|_| self.is_strict()) {
            Some(message) => Err(Fault::new(self.offset, ErrorKind::Malformed, message)),
            None => Ok(covered),
        }
    }

    /// A point that a surface lacks casts doubt on every other: the board may be another game's.
    fn is_strict(&self) -> bool {
        self.board.as_surface().is_some()
    }

    fn longer_side(&self) -> Option<usize> {
        let grid = self.board.as_grid()?;
        Some(grid.width().max(grid.height()))
    }

    /// The standard spelling of points written with spaces, in capitals, or as `Q16`.
    fn respell(&mut self, text: &str) -> Option<String> {
        let bare: String = text.split_whitespace().collect();
        let named = self
            .board
            .parse_point(&bare)
            .ok()
            .map(|p| coordinates::spell(self.board, p));
        let lower = self
            .longer_side()
            .filter(|&lines| lines <= 26)
            .map(|_| bare.to_lowercase());
        let mut spellings = [Some(bare), lower, named].into_iter().flatten();
        let standard = spellings
            .find(|other| other != text && coordinates::rectangle(self.board, other).is_some())?;
        self.notes.add(
            self.offset,
            "a point that was not in SGF's spelling was respelt",
        );
        Some(standard)
    }

    /// Besides the word, programs pass at the first point past the corner or at the alphabet's end.
    fn as_pass(&mut self, text: &str) -> Option<String> {
        let word = text.trim().to_ascii_lowercase();
        let past_corner = self
            .longer_side()
            .is_some_and(|size| size < 26 && word.as_bytes() == [b'a' + size as u8; 2]);
        let is_pass =
            past_corner || matches!(word.as_str(), "" | "pass" | "tt" | "yy" | "zz" | "``");
        is_pass.then(|| {
            self.notes.add(
                self.offset,
                format!("the move \"{}\" was read as a pass", excerpt(text)),
            );
            String::new()
        })
    }

    fn shape(&self) -> String {
        match self.board.as_grid() {
            Some(grid) => format!("{}x{} board", grid.width(), grid.height()),
            None => format!(
                "board, whose points are 0 to {}",
                self.board.point_count() - 1
            ),
        }
    }
}
