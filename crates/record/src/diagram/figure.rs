//! What a diagram shows, before it is written as text or SVG.

use std::fmt;
use std::ops::RangeInclusive;

use ranka_rules::{Colour, Point, Position, Turn};

use super::crop::Window;
use super::plane::Plane;
use super::{Error, MOST_MOVES, Options, printable};
use crate::{Mark, Node, Shape};

const LONGEST_LABEL: usize = 8;
/// Without `l` and `o`, which would be taken for numbers, and `x`, for a stone.
const LETTERS: &str = "abcdefghijkmnpqrstuvwyz";

/// One picture of a board: a position, or a numbered range of moves.
#[derive(Clone, Debug)]
pub struct Diagram {
    pub(super) options: Options,
    pub(super) plane: Plane,
    pub(super) window: Window,
    /// One for each point of the board.
    pub(super) cells: Vec<Cell>,
    pub(super) lines: Vec<Line>,
    pub(super) notes: Vec<Note>,
    pub(super) moves: Vec<Numbered>,
    caption: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Cell {
    pub stone: Option<Colour>,
    pub sign: Option<Sign>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Sign {
    Number(usize),
    Label(String),
    Shape(Shape),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Line {
    pub from: Point,
    pub to: Point,
    pub is_arrow: bool,
}

pub(super) type Numbered = (usize, Colour);

/// Moves that the board cannot show, and what became of them.
#[derive(Clone, Debug)]
pub(super) struct Note {
    pub moves: Vec<Numbered>,
    pub fate: Fate,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Fate {
    /// Played where this is drawn.
    At(Cell),
    Words(String),
}

impl Diagram {
    /// The position at a node, with its markup.
    ///
    /// ```
    /// use ranka_record::diagram::{Diagram, Options};
    ///
    /// let record = ranka_record::read(b"(;SZ[3];B[ba];W[aa];B[ab]TR[ab])")?.record;
    /// let diagram = Diagram::position(record.end(), &Options::default())?;
    /// assert_eq!(diagram.caption(), "After move 3");
    /// assert!(diagram.to_text().contains("2 | X^  .  . | 2"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn position(node: Node<'_>, options: &Options) -> Result<Diagram, Error> {
        let mut walk = Walk::new(node, options)?;
        let path = path_to(node);
        path.iter().for_each(|&node| walk.enter(node));
        walk.draw(&[], node)
    }

    /// These moves, counted from 1, of the line that runs through a node and on along its main
    /// line. The markup is that of the position in which they end.
    pub fn moves(
        through: Node<'_>,
        numbers: RangeInclusive<usize>,
        options: &Options,
    ) -> Result<Diagram, Error> {
        let mut walk = Walk::new(through, options)?;
        let line = line_through(through);
        let depths: Vec<_> = (0..line.len())
            .filter(|&depth| line[depth].turn().is_some())
            .collect();
        let depth_of = |number: usize| {
            let moves = depths.len();
            let depth = number.checked_sub(1).and_then(|index| depths.get(index));
            depth.copied().ok_or(Error::NoSuchMove { number, moves })
        };
        let (first, last) = (depth_of(*numbers.start())?, depth_of(*numbers.end())?);
        if first > last {
            return Err(Error::NoMoves);
        }
        line[..first].iter().for_each(|&node| walk.enter(node));
        let remarks = line[last + 1..].iter().take_while(|&&node| is_remark(node));
        walk.figure(&line[first..=last + remarks.count()])
    }

    /// Such as `Moves 51-100` or `After move 30`.
    pub fn caption(&self) -> &str {
        &self.caption
    }

    /// What the board cannot show: `12, 18 at 5`, `14 at a`, `20 pass`, `7 elsewhere`.
    pub fn notes(&self) -> Vec<String> {
        self.notes.iter().map(Note::to_string).collect()
    }

    pub(super) fn cell(&self, place: (usize, usize)) -> &Cell {
        &self.cells[self.plane.point(place).index()]
    }

    fn mark(&mut self, mark: Mark) {
        let (point, sign) = match mark {
            Mark::Shape(point, shape) => (point, Sign::Shape(shape)),
            Mark::Label(point, text) => {
                let text = printable(&text).replace('\n', " ");
                let text: String = text.trim().chars().take(LONGEST_LABEL).collect();
                if text.is_empty() {
                    return;
                }
                (point, Sign::Label(text))
            }
            Mark::Line(from, to) | Mark::Arrow(from, to) => {
                let is_arrow = matches!(mark, Mark::Arrow(..));
                return self
                    .lines
                    .extend((from != to).then_some(Line { from, to, is_arrow }));
            }
        };
        self.cells[point.index()].sign = Some(sign);
    }

    fn place(&mut self, number: usize, turn: Turn) {
        let numbered = (number, turn.colour);
        self.moves.push(numbered);
        let fate = match turn.played.point() {
            None => Fate::Words("pass".into()),
            Some(point) if !self.window.holds(self.plane.place(point)) => {
                Fate::Words("elsewhere".into())
            }
            Some(point) if self.cells[point.index()].stone.is_some() => self.refer_to(point),
            Some(point) => {
                self.cells[point.index()] = Cell {
                    stone: Some(turn.colour),
                    sign: Some(Sign::Number(number)),
                };
                return;
            }
        };
        self.note(numbered, fate);
    }

    fn note(&mut self, numbered: Numbered, fate: Fate) {
        match self.notes.iter_mut().find(|note| note.fate == fate) {
            Some(note) => note.moves.push(numbered),
            None => self.notes.push(Note {
                moves: vec![numbered],
                fate,
            }),
        }
    }

    /// A bare stone is given a letter. One whose mark is not its alone goes by its coordinates.
    fn refer_to(&mut self, point: Point) -> Fate {
        if self.cells[point.index()].sign.is_none() {
            let labels = self.cells.iter().filter_map(|cell| match &cell.sign {
                Some(Sign::Label(text)) => Some(text),
                _ => None,
            });
            let labels: Vec<_> = labels.collect();
            let is_taken =
                |letter: &str| labels.iter().any(|text| text.eq_ignore_ascii_case(letter));
            let letter = LETTERS
                .chars()
                .map(String::from)
                .find(|letter| !is_taken(letter));
            self.cells[point.index()].sign = letter.map(Sign::Label);
        }
        let cell = &self.cells[point.index()];
        let is_clear = match &cell.sign {
            Some(Sign::Number(_)) => true,
            Some(Sign::Label(text)) if text.parse::<usize>().is_ok() => false,
            Some(_) => {
                self.cells
                    .iter()
                    .filter(|other| other.sign == cell.sign)
                    .count()
                    == 1
            }
            None => false,
        };
        if is_clear {
            Fate::At(cell.clone())
        } else {
            Fate::Words(format!("at {}", self.plane.name(point)))
        }
    }
}

impl Note {
    /// The moves one by one, but for a long run of them, which is given by its first and its last.
    pub fn runs(&self) -> impl Iterator<Item = (Numbered, Option<Numbered>)> {
        let runs = self.moves.chunk_by(|a, b| a.0 + 1 == b.0);
        runs.flat_map(|run| match *run {
            [first, _, _, .., last] => vec![(first, Some(last))],
            _ => run.iter().map(|&only| (only, None)).collect(),
        })
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spell = |((first, _), last): (Numbered, Option<Numbered>)| match last {
            Some((last, _)) => format!("{first}-{last}"),
            None => first.to_string(),
        };
        let numbers: Vec<_> = self.runs().map(spell).collect();
        f.write_str(&numbers.join(", "))?;
        match &self.fate {
            Fate::Words(words) => write!(f, " {words}"),
            Fate::At(cell) => match &cell.sign {
                Some(Sign::Number(number)) => write!(f, " at {number}"),
                Some(Sign::Label(text)) => write!(f, " at {text}"),
                Some(Sign::Shape(shape)) => write!(f, " at the {}", shape_name(*shape)),
                None => Ok(()),
            },
        }
    }
}

pub(super) fn shape_name(shape: Shape) -> &'static str {
    match shape {
        Shape::Circle => "circle",
        Shape::Triangle => "triangle",
        Shape::Square => "square",
        Shape::Cross => "cross",
        Shape::Selected => "dot",
    }
}

fn path_to(node: Node<'_>) -> Vec<Node<'_>> {
    let mut path: Vec<_> = std::iter::successors(Some(node), |node| node.parent()).collect();
    path.reverse();
    path
}

pub(super) fn line_through(node: Node<'_>) -> Vec<Node<'_>> {
    let mut line = path_to(node);
    line.extend(node.line().skip(1));
    line
}

pub(super) fn sets_up(node: Node<'_>) -> bool {
    node.setup().next().is_some()
}

/// A node that leaves the stones as they are.
pub(super) fn is_remark(node: Node<'_>) -> bool {
    node.turn().is_none() && !sets_up(node)
}

/// Goes down a line of play, and draws stretches of it.
pub(super) struct Walk<'a> {
    options: &'a Options,
    plane: Plane,
    position: Position,
    /// The moves so far.
    played: usize,
}

impl<'a> Walk<'a> {
    pub fn new(node: Node<'_>, options: &'a Options) -> Result<Walk<'a>, Error> {
        let board = node.record.board();
        Ok(Walk {
            options,
            plane: Plane::of(board)?,
            position: Position::new(board.clone()),
            played: 0,
        })
    }

    fn set_up(&mut self, node: Node<'_>) {
        for (point, stone) in node.setup() {
            if self.position.stone(point) != stone {
                self.position.set(point, stone);
            }
        }
    }

    fn enter(&mut self, node: Node<'_>) {
        self.set_up(node);
        let Some(turn) = node.turn() else { return };
        self.played += 1;
        if let Some(point) = turn.played.point() {
            self.position.set(point, None);
            self.position.play_unchecked(turn.colour, point, |_, _| {});
        }
    }

    /// The next nodes, of which there is at least one, as one diagram.
    pub fn figure(&mut self, nodes: &[Node<'_>]) -> Result<Diagram, Error> {
        let first = nodes
            .iter()
            .position(|node| node.turn().is_some())
            .unwrap_or(nodes.len());
        nodes
            .iter()
            .take(first + 1)
            .for_each(|&node| self.set_up(node));
        // A remark with no markup of its own keeps that of the position before it.
        let has_last_word = |node: &&Node| !is_remark(**node) || !node.marks().is_empty();
        let marked = nodes.iter().rfind(has_last_word).unwrap_or(&nodes[0]);
        let diagram = self.draw(&nodes[first..], *marked)?;
        nodes[first..].iter().for_each(|&node| self.enter(node));
        Ok(diagram)
    }

    /// Numbers the moves of `nodes` on the present position.
    fn draw(&self, nodes: &[Node<'_>], marked: Node<'_>) -> Result<Diagram, Error> {
        let turns: Vec<_> = nodes.iter().filter_map(|node| node.turn()).collect();
        if turns.len() > MOST_MOVES {
            return Err(Error::TooManyMoves);
        }
        let marks = if self.options.markup {
            marked.marks()
        } else {
            Vec::new()
        };
        let mut cells = vec![Cell::default(); self.position.board().point_count()];
        for (point, colour) in self.position.stones() {
            cells[point.index()].stone = Some(colour);
        }
        let mut diagram = Diagram {
            options: self.options.clone(),
            plane: self.plane,
            window: self.window(nodes, &marks)?,
            cells,
            lines: Vec::new(),
            notes: Vec::new(),
            moves: Vec::new(),
            caption: match (self.played, turns.len()) {
                (0, 0) => "Starting position".to_owned(),
                (played, 0) => format!("After move {played}"),
                (played, 1) => format!("Move {}", played + 1),
                (played, count) => format!("Moves {}-{}", played + 1, played + count),
            },
        };
        marks.into_iter().for_each(|mark| diagram.mark(mark));
        let mut number = if self.options.from_one {
            0
        } else {
            self.played
        };
        for &node in nodes {
            if let Some(&last) = diagram.moves.last().filter(|_| sets_up(node)) {
                for (point, stone) in node.setup() {
                    let cell = &mut diagram.cells[point.index()];
                    cell.stone = cell.stone.or(stone);
                }
                diagram.note(last, Fate::Words("followed by setup stones".into()));
            }
            if let Some(turn) = node.turn() {
                number += 1;
                diagram.place(number, turn);
            }
        }
        Ok(diagram)
    }

    fn window(&self, nodes: &[Node<'_>], marks: &[Mark]) -> Result<Window, Error> {
        let marked = marks.iter().flat_map(|mark| match *mark {
            Mark::Shape(point, _) | Mark::Label(point, _) => [point, point],
            Mark::Line(from, to) | Mark::Arrow(from, to) => [from, to],
        });
        let played = nodes.iter().filter_map(|node| node.turn()?.played.point());
        let moves: Vec<_> = played.chain(marked).collect();
        let set_up = nodes.iter().flat_map(|node| node.setup());
        let mut stones: Vec<_> = self.position.stones().map(|(point, _)| point).collect();
        stones.extend(set_up.filter_map(|(point, stone)| stone.and(Some(point))));
        stones.extend(&moves);
        self.options.crop.window(self.plane, &stones, &moves)
    }
}
