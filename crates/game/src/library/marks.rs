//! Telling whether two records are the same game, and whether one has more to say about it.
//!
//! Libraries hold these numbers, so a change in them needs a migration that has them made again.

use ranka_record::{Node, Record};
use ranka_rules::{Board, Colour, Point};

use super::{Day, fold, names::could_be_one};
use crate::wire::GameSummary;

/// Shorter games, and problems, are often alike by chance.
const TELLING_MOVES: usize = 30;

/// What someone added to a game: comments, markup, judgements and engines' analyses.
const NOTES: [&str; 28] = [
    "C", "GC", "N", "LB", "L", "M", "TR", "SQ", "CR", "MA", "SL", "AR", "LN", "DD", "VW", "BM",
    "TE", "DO", "IT", "GB", "GW", "DM", "UC", "HO", "V", "KT", "LZ", "SBKV",
];

/// What describes the file, and not the game.
const WRAPPING: [&str; 4] = ["GM", "FF", "CA", "AP"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Marks {
    /// The same for all records of one game: of its board and its main line, turned any way. That
    /// of a short game also holds its information and its notes.
    pub fingerprint: i64,
    /// Of its comments, markup and variations; 0 if it has none.
    pub notes: i64,
    /// Of every property of every node.
    pub digest: i64,
}

/// A game that is in a library, or on its way into one.
#[derive(Clone, Debug)]
pub struct Catalogued {
    pub summary: GameSummary,
    pub marks: Marks,
    /// The digest of the file that it was opened from, before any edit.
    pub first_digest: i64,
}

/// What a kept game is to one that arrives, the closest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    Identical,
    /// It was opened from this file, and has been edited since.
    Edited,
    /// The same game, and the new one adds nothing.
    Equivalent,
    /// The same game, but the new one has other notes, or names that the kept one lacks.
    Version,
}

impl Catalogued {
    /// The kept game that is most like this one, if any is at all.
    pub fn closest<'a>(&self, kept: &'a [Catalogued]) -> Option<(Likeness, &'a Catalogued)> {
        let alike = kept
            .iter()
            .filter_map(|kept| Some((self.likeness(kept)?, kept)));
        alike.min_by_key(|&(likeness, _)| likeness)
    }

    fn likeness(&self, kept: &Catalogued) -> Option<Likeness> {
        if self.marks.digest == kept.marks.digest {
            return Some(Likeness::Identical);
        } else if self.marks.digest == kept.first_digest {
            return Some(Likeness::Edited);
        } else if self.marks.fingerprint != kept.marks.fingerprint {
            return None;
        }
        let (new, old) = (&self.summary, &kept.summary);
        let names = [
            (&new.players.black.name, &old.players.black.name),
            (&new.players.white.name, &old.players.white.name),
        ];
        let winner = |game: &GameSummary| game.result.as_ref()?.winner;
        let dates = new.date.as_ref().zip(old.date.as_ref());
        let agrees = dates.is_none_or(|(new, old)| new.starts_with(old) || old.starts_with(new))
            && winner(new)
                .zip(winner(old))
                .is_none_or(|(new, old)| new == old)
            && names.iter().all(|(new, old)| could_be_one(new, old));
        let adds = ![0, kept.marks.notes].contains(&self.marks.notes)
            || names
                .iter()
                .any(|(new, old)| old.is_empty() && !new.is_empty());
        agrees.then_some(if adds {
            Likeness::Version
        } else {
            Likeness::Equivalent
        })
    }
}

/// FNV-1a. The standard library's hashers may change from one release to the next.
#[derive(Clone, Copy)]
struct Hash(u64);

impl Hash {
    const START: Hash = Hash(0xcbf2_9ce4_8422_2325);

    fn number(self, number: usize) -> Hash {
        Hash((self.0 ^ number as u64).wrapping_mul(0x100_0000_01b3))
    }

    fn text(self, text: &str) -> Hash {
        let bytes = text.bytes().map(usize::from);
        bytes.fold(self.number(text.len()), Hash::number)
    }

    /// Stirred, so that sums of these, which ignore order, are as unlikely to meet.
    fn finish(self) -> i64 {
        let stirred = (self.0 ^ self.0 >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (stirred ^ stirred >> 29) as i64
    }

    /// What a node does to the board, whatever the order of its setup stones.
    fn play(self, node: Node) -> Hash {
        let mut setup: Vec<_> = node
            .setup()
            .map(|(at, stone)| code(stone, at.index()))
            .collect();
        setup.sort_unstable();
        let turn = node.turn().map(|turn| {
            let at = turn.played.point().map_or(Board::MAX_POINTS, Point::index);
            4 * code(Some(turn.colour), at) + 3
        });
        setup
            .into_iter()
            .map(|stone| 4 * stone)
            .chain(turn)
            .fold(self, Hash::number)
    }
}

fn code(stone: Option<Colour>, point: usize) -> usize {
    3 * point + stone.map_or(0, |colour| 1 + usize::from(colour == Colour::White))
}

impl Marks {
    pub fn of(record: &Record) -> Marks {
        let (board, notes) = (board(record.board()), notes(record));
        let fingerprint = match record
            .turns()
            .filter(|turn| turn.played.point().is_some())
            .count()
        {
            TELLING_MOVES.. => by_stones(record, board),
            _ => by_everything(record, board).finish() ^ notes,
        };
        Marks {
            fingerprint,
            notes,
            digest: digest(record, board),
        }
    }
}

fn board(board: &Board) -> Hash {
    match board.as_grid() {
        Some(grid) => Hash::START.number(grid.width()).number(grid.height()),
        None => board.points().fold(Hash::START, |hash, point| {
            let around = board.neighbours(point).iter().map(|near| near.index());
            hash.number(around.sum())
        }),
    }
}

/// Programs differ over passes, over whether a handicap is set up or played, and over which side
/// of the board is the top.
fn by_stones(record: &Record, board: Hash) -> i64 {
    let (mut stones, mut opening) = (Vec::new(), None);
    for node in record.main_line() {
        stones.extend(node.setup());
        if let Some(turn) = node.turn()
            && let Some(point) = turn.played.point()
        {
            if turn.colour == Colour::White {
                opening.get_or_insert(stones.len());
            }
            stones.push((point, Some(turn.colour)));
        }
    }
    let grid = record.board().as_grid();
    let ways = grid.map_or(1, |grid| if grid.width() == grid.height() { 8 } else { 4 });
    let turned = (0..ways).map(|way| {
        let place = |point: Point| {
            let Some(grid) = grid else {
                return point.index();
            };
            let (x, y) = grid.coordinates(point);
            let x = if way & 1 == 0 {
                x
            } else {
                grid.width() - 1 - x
            };
            let y = if way & 2 == 0 {
                y
            } else {
                grid.height() - 1 - y
            };
            if way & 4 == 0 {
                y * grid.width() + x
            } else {
                x * grid.width() + y
            }
        };
        let mut codes: Vec<_> = stones
            .iter()
            .map(|&(at, stone)| code(stone, place(at)))
            .collect();
        codes[..opening.unwrap_or(0)].sort_unstable();
        codes.into_iter().fold(board, Hash::number).finish()
    });
    turned.min().unwrap_or_default()
}

fn by_everything(record: &Record, board: Hash) -> Hash {
    let given = |name| record.information(name).unwrap_or_default();
    let information = ["PB", "PW", "GN", "EV", "RO"].map(|name| fold(&given(name)));
    let meanings = [
        Day::find(&given("DT")).map_or(given("DT"), |day| day.to_string()),
        record
            .result()
            .map_or(given("RE"), |result| result.to_string()),
        record.komi().unwrap_or(0.0).to_string(),
        record.first_player().letter().to_string(),
    ];
    let texts = information.iter().chain(&meanings);
    let start = texts.fold(board, |hash, text| hash.text(text));
    record.main_line().fold(start, Hash::play)
}

/// Each note counts with its place: on the main line the stones so far, and elsewhere the way there.
fn notes(record: &Record) -> i64 {
    let mut places = vec![None; record.nodes().len()];
    let mut stones = 0;
    for node in record.main_line() {
        stones += node.setup().count()
            + node
                .turn()
                .and_then(|turn| turn.played.point())
                .iter()
                .len();
        places[node.id().index()] = Some(Hash::START.number(stones));
    }
    let mut sum = 0_i64;
    for node in record.nodes() {
        let place = places[node.id().index()].unwrap_or_else(|| {
            let before = node.parent().and_then(|parent| places[parent.id().index()]);
            let place = before.unwrap_or(Hash::START).play(node);
            sum = sum.wrapping_add(place.finish());
            place
        });
        places[node.id().index()] = Some(place);
        for name in node
            .properties()
            .map(|found| found.name())
            .filter(|name| NOTES.contains(name))
        {
            let is_text = matches!(name, "C" | "GC" | "N");
            for value in node
                .values(name)
                .filter(|value| !(is_text && value.trim().is_empty()))
            {
                let note = value.split_whitespace().fold(place.text(name), Hash::text);
                sum = sum.wrapping_add(note.finish());
            }
        }
    }
    sum
}

fn digest(record: &Record, board: Hash) -> i64 {
    let mut places = vec![board; record.nodes().len()];
    let mut sum = board.finish();
    for node in record.nodes() {
        let place = places[node.id().index()];
        for (index, child) in node.children().enumerate() {
            places[child.id().index()] = place.number(1 + index);
        }
        for name in node
            .properties()
            .map(|found| found.name())
            .filter(|name| !WRAPPING.contains(name))
        {
            let property = node.values(name).fold(place.text(name), Hash::text);
            sum = sum.wrapping_add(property.finish());
        }
    }
    sum
}
