use std::sync::Arc;

use crate::totals::Totals;
use crate::{Board, Colour, Point};

/// Why a stone may not be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Illegal {
    /// The point holds a stone.
    #[error("there is already a stone on that point")]
    Occupied,
    /// The stone's chain would have no liberty, and it captures nothing.
    #[error("that is suicide: the stone would have no liberty and captures nothing")]
    Suicide,
    /// It takes back a ko at once.
    #[error("that takes the ko back at once: play elsewhere first")]
    Ko,
    /// It repeats an earlier position.
    #[error("that repeats an earlier position of the whole board (superko)")]
    Superko,
}

#[derive(Clone, Copy, Debug)]
struct Cell {
    stone: Option<Colour>,
    /// The stone under whose index the chain's totals are kept.
    head: Point,
    /// The next stone in the chain's ring.
    next: Point,
    empty_neighbours: u16,
}

/// The stones on a board, with their chains. It knows no turn, ko or rule set.
///
/// ```
/// use ranka_rules::{Board, Colour, Position};
///
/// let board = Board::grid(3, 3)?;
/// let mut position = Position::new(board.clone());
/// position.set(board.parse_point("A1")?, Some(Colour::White));
/// position.set(board.parse_point("B1")?, Some(Colour::Black));
/// assert_eq!(position.rows(), ["...", "...", "OX."]);
/// assert_eq!(position.atari(board.parse_point("A1")?), Some(board.parse_point("A2")?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Position {
    board: Arc<Board>,
    cells: Vec<Cell>,
    chains: Vec<Totals>,
    key: u64,
}

/// A stone's share of a position's key (the SplitMix64 finaliser).
#[inline]
fn stone_key(colour: Colour, point: Point) -> u64 {
    let seed = 2 * point.index() as u64 + colour as u64 + 1;
    let mut key = seed.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    key = (key ^ (key >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    key = (key ^ (key >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    key ^ (key >> 31)
}

impl Position {
    /// The empty board.
    pub fn new(board: Arc<Board>) -> Position {
        let empty = |point| Cell {
            stone: None,
            head: point,
            next: point,
            empty_neighbours: board.neighbours(point).len() as u16,
        };
        Position {
            cells: board.points().map(empty).collect(),
            chains: vec![Totals::default(); board.point_count()],
            key: 0,
            board,
        }
    }

    /// The board that the stones are on.
    #[inline]
    pub fn board(&self) -> &Arc<Board> {
        &self.board
    }

    /// The stone on a point.
    #[inline]
    pub fn stone(&self, point: Point) -> Option<Colour> {
        self.cells[point.index()].stone
    }

    /// Every stone, in point order.
    pub fn stones(&self) -> impl Iterator<Item = (Point, Colour)> {
        self.board
            .points()
            .filter_map(|point| Some((point, self.stone(point)?)))
    }

    /// A hash of the stones. It may differ between releases, so do not store it.
    pub fn key(&self) -> u64 {
        self.key
    }

    /// One stone that stands for the whole chain on this point, until the position changes.
    /// An empty point stands for itself.
    #[inline]
    pub fn chain_head(&self, point: Point) -> Point {
        self.cells[point.index()].head
    }

    /// The stones of the chain on this point: none if it is empty.
    pub fn chain(&self, point: Point) -> impl Iterator<Item = Point> {
        std::iter::successors(self.stone(point).map(|_| point), move |stone| {
            Some(self.cells[stone.index()].next).filter(|&next| next != point)
        })
    }

    /// The number of stones in the chain on this point.
    pub fn chain_size(&self, point: Point) -> usize {
        self.stone(point).map_or(0, |_| self.totals(point).stones())
    }

    /// The liberties of the chain on this point, in point order.
    pub fn liberties(&self, point: Point) -> Vec<Point> {
        let around = self
            .chain(point)
            .flat_map(|stone| self.board.neighbours(stone));
        let mut liberties: Vec<_> = around
            .copied()
            .filter(|&p| self.stone(p).is_none())
            .collect();
        liberties.sort_unstable();
        liberties.dedup();
        liberties
    }

    /// The last liberty of the chain on this point, when it is in atari.
    #[inline]
    pub fn atari(&self, point: Point) -> Option<Point> {
        self.stone(point)?;
        self.totals(point).last_liberty()
    }

    /// Whether a stone on this empty point would capture.
    pub fn would_capture(&self, colour: Colour, point: Point) -> bool {
        self.board.neighbours(point).iter().any(|&near| {
            self.stone(near) == Some(colour.other()) && self.totals(near).breathes_only_at(point)
        })
    }

    /// Whether a stone on this empty point would be left with no liberty.
    #[inline]
    pub fn would_be_suicide(&self, colour: Colour, point: Point) -> bool {
        self.is_hemmed_in(point)
            && self
                .board
                .neighbours(point)
                .iter()
                .all(|&near| match self.stone(near) {
                    None => false,
                    Some(stone) => (stone == colour) == self.totals(near).breathes_only_at(point),
                })
    }

    /// Whether every neighbour holds a stone.
    #[inline]
    pub(crate) fn is_hemmed_in(&self, point: Point) -> bool {
        self.cells[point.index()].empty_neighbours == 0
    }

    /// The [`key`](Position::key) after a stone is played on this empty point.
    pub(crate) fn key_after(&self, colour: Colour, point: Point) -> u64 {
        let suicide = self.would_be_suicide(colour, point);
        let losing = if suicide { colour } else { colour.other() };
        let mut key = if suicide {
            self.key
        } else {
            self.key ^ stone_key(colour, point)
        };
        let around = self.board.neighbours(point);
        for (i, &near) in around.iter().enumerate() {
            if self.stone(near) == Some(losing)
                && self.totals(near).breathes_only_at(point)
                && around[..i]
                    .iter()
                    .all(|&seen| self.chain_head(seen) != self.chain_head(near))
            {
                key = self
                    .chain(near)
                    .fold(key, |key, stone| key ^ stone_key(losing, stone));
            }
        }
        key
    }

    /// Puts a stone on a point or empties it, as a record's setup does. Nothing is captured.
    pub fn set(&mut self, point: Point, stone: Option<Colour>) {
        if self.stone(point) == stone {
            return;
        }
        if let Some(old) = self.stone(point) {
            // The chain may fall apart, so it is lifted and its other stones are put back.
            let mut lifted = Vec::new();
            self.lift_chain(point, &mut |stone, _| lifted.push(stone));
            lifted
                .into_iter()
                .filter(|&p| p != point)
                .for_each(|p| _ = self.add_stone(old, p));
        }
        if let Some(colour) = stone {
            self.add_stone(colour, point);
        }
    }

    /// Plays a stone whether or not that is legal, as SGF replays a move: it replaces any stone
    /// there, captures, and then leaves the board with its chain if that has no liberty.
    ///
    /// `captured` is told of each stone that is captured, of either colour.
    #[inline]
    pub fn play_unchecked(
        &mut self,
        colour: Colour,
        point: Point,
        mut captured: impl FnMut(Point, Colour),
    ) {
        if self.stone(point).is_some() {
            self.set(point, None);
        }
        if self.add_stone(colour, point) {
            for i in 0..self.board.neighbours(point).len() {
                let near = self.board.neighbours(point)[i];
                if self.stone(near) == Some(colour.other()) && self.totals(near).is_smothered() {
                    self.lift_chain(near, &mut captured);
                }
            }
        }
        if self.totals(point).is_smothered() {
            self.lift_chain(point, &mut captured);
        }
    }

    /// The stones as text, from the top row down: `.` empty, `X` Black, `O` White.
    /// A board that is no grid gives one row.
    pub fn rows(&self) -> Vec<String> {
        let width = self
            .board
            .as_grid()
            .map_or(self.cells.len(), |grid| grid.width());
        let symbol = |cell: &Cell| match cell.stone {
            None => '.',
            Some(Colour::Black) => 'X',
            Some(Colour::White) => 'O',
        };
        self.cells
            .chunks(width)
            .map(|row| row.iter().map(symbol).collect())
            .collect()
    }

    #[inline]
    fn totals(&self, stone: Point) -> Totals {
        self.chains[self.chain_head(stone).index()]
    }

    /// Adds a stone to an empty point, and says whether an enemy chain is left without liberty.
    #[inline]
    fn add_stone(&mut self, colour: Colour, point: Point) -> bool {
        let Position {
            board,
            cells,
            chains,
            key,
        } = self;
        let (cells, chains) = (&mut cells[..], &mut chains[..]);
        *key ^= stone_key(colour, point);
        cells[point.index()].stone = Some(colour);
        chains[point.index()] = Totals::STONE;
        let (mut head, mut smothers, mut liberties) = (point, false, Totals::default());
        let taken = Totals::contact(point);
        for &near in board.neighbours(point) {
            let cell = &mut cells[near.index()];
            cell.empty_neighbours -= 1;
            let (Some(stone), other) = (cell.stone, cell.head) else {
                liberties += Totals::contact(near);
                continue;
            };
            chains[other.index()] -= taken;
            smothers |= (stone != colour) & chains[other.index()].is_smothered();
            if stone == colour && other != head {
                head = merge(cells, chains, other, head);
            }
        }
        chains[head.index()] += liberties;
        smothers
    }

    fn lift_chain(&mut self, first: Point, lifted: &mut impl FnMut(Point, Colour)) {
        let Position {
            board,
            cells,
            chains,
            key,
        } = self;
        let mut stone = first;
        while let Some(colour) = cells[stone.index()].stone {
            let cell = &mut cells[stone.index()];
            let next = cell.next;
            (cell.stone, cell.head, cell.next) = (None, stone, stone);
            *key ^= stone_key(colour, stone);
            for &near in board.neighbours(stone) {
                let cell = &mut cells[near.index()];
                cell.empty_neighbours += 1;
                if cell.stone == Some(colour.other()) {
                    chains[cell.head.index()] += Totals::contact(stone);
                }
            }
            lifted(stone, colour);
            stone = next;
        }
    }
}

/// Joins two chains given by their heads, and returns the head of the whole.
#[inline]
fn merge(cells: &mut [Cell], chains: &mut [Totals], a: Point, b: Point) -> Point {
    let a_is_larger = chains[a.index()].stones() >= chains[b.index()].stones();
    let (kept, joining) = if a_is_larger { (a, b) } else { (b, a) };
    let added = chains[joining.index()];
    chains[kept.index()] += added;
    let mut stone = joining;
    for _ in 0..added.stones() {
        cells[stone.index()].head = kept;
        stone = cells[stone.index()].next;
    }
    let after_kept = cells[kept.index()].next;
    cells[kept.index()].next = std::mem::replace(&mut cells[joining.index()].next, after_kept);
    kept
}

/// Positions are equal when they have the same stones on equal boards.
impl PartialEq for Position {
    fn eq(&self, other: &Position) -> bool {
        self.board == other.board && self.stones().eq(other.stones())
    }
}

impl Eq for Position {}
