//! A diagram in characters of one width.

use ranka_rules::Colour;

use super::Diagram;
use super::figure::{Cell, Sign, shape_name};
use crate::Shape;

const LONGEST_LABEL: usize = 3;
const LINE_LENGTH: usize = 72;
const SYMBOLS: [(Shape, char); 5] = [
    (Shape::Triangle, '^'),
    (Shape::Square, '#'),
    (Shape::Circle, '@'),
    (Shape::Cross, '*'),
    (Shape::Selected, '~'),
];

impl Diagram {
    /// The caption, the board and the notes, for a font of one width. `X` is a black stone and `O`
    /// a white one, each followed by any mark on it. Only the board's real edges have a border.
    pub fn to_text(&self) -> String {
        let mut lines = vec![self.caption().to_owned()];
        lines.extend(self.board_lines());
        lines.extend(wrapped(&self.colours()));
        lines.extend(wrapped(&self.notes().join("; ")));
        lines.extend(wrapped(&self.legend().join("; ")));
        lines
            .iter()
            .flat_map(|line| [line.trim_end(), "\n"])
            .collect()
    }

    fn board_lines(&self) -> Vec<String> {
        let (plane, window, named) = (self.plane, &self.window, self.options.coordinates);
        let (edges, stars) = (window.edges(plane), plane.star_points());
        let spell = |place| spelled(self.cell(place), stars.contains(&plane.point(place)));
        let name = |name: String| if named { name } else { String::new() };
        let names: Vec<_> = window
            .columns
            .clone()
            .map(|x| name(plane.column_name(x)))
            .collect();
        let texts = window.places().map(spell).chain(names.iter().cloned());
        let width = texts.map(|text| width_of(&text)).max().unwrap_or(1);
        let across = |texts: &[String]| {
            let padded = |text: &String| " ".repeat(width - width_of(text)) + text;
            texts.iter().map(padded).collect::<Vec<_>>().join(" ")
        };
        let margin = window
            .rows
            .clone()
            .map(|y| name(plane.row_name(y)).len())
            .max()
            .unwrap_or(0);
        let framed = |label: &str, [left, right]: [&str; 2], middle: &str| {
            let gap = if named { " " } else { "" };
            let left = if edges.left { left } else { "" };
            let right = if edges.right { right } else { "" };
            format!("{label:>margin$}{gap}{left}{middle}{right} {label}")
        };
        let heading = named.then(|| framed("", ["  ", ""], &across(&names)));
        let border = framed("", ["+-", "-+"], &"-".repeat(names.len() * (width + 1) - 1));

        let mut lines = Vec::from_iter(heading.clone());
        lines.extend(edges.top.then(|| border.clone()));
        for y in window.rows.clone() {
            let texts: Vec<_> = window.columns.clone().map(|x| spell((x, y))).collect();
            lines.push(framed(
                &name(plane.row_name(y)),
                ["| ", " |"],
                &across(&texts),
            ));
        }
        lines.extend(edges.bottom.then_some(border));
        lines.extend(heading);
        lines
    }

    /// A number does not show its stone's colour.
    fn colours(&self) -> String {
        let Some(&(first, colour)) = self.moves.first() else {
            return String::new();
        };
        let name = |colour| {
            if colour == Colour::Black {
                "Black"
            } else {
                "White"
            }
        };
        if self.moves.len() > 1 && self.moves.windows(2).all(|pair| pair[0].1 != pair[1].1) {
            let parity = if first % 2 == 1 { "odd" } else { "even" };
            return format!("{} plays the {parity} numbers.", name(colour));
        }
        let own = self.moves.iter().filter(|(_, mover)| *mover == colour);
        let numbers: Vec<_> = own.map(|(number, _)| number.to_string()).collect();
        format!("{} plays {}.", name(colour), numbers.join(", "))
    }

    fn legend(&self) -> Vec<String> {
        let is_shown = |shape| {
            self.window
                .places()
                .any(|at| self.cell(at).sign == Some(Sign::Shape(shape)))
        };
        let shapes = SYMBOLS.into_iter().filter(|&(shape, _)| is_shown(shape));
        let lines = self.lines.iter().map(|line| {
            let kind = if line.is_arrow { "arrow" } else { "line" };
            format!(
                "{kind} from {} to {}",
                self.plane.name(line.from),
                self.plane.name(line.to)
            )
        });
        shapes
            .map(|(shape, symbol)| format!("{symbol} {}", shape_name(shape)))
            .chain(lines)
            .collect()
    }
}

fn spelled(cell: &Cell, is_star: bool) -> String {
    let stone = cell
        .stone
        .map(|colour| if colour == Colour::Black { "X" } else { "O" });
    let sign: String = match &cell.sign {
        None => return stone.unwrap_or(if is_star { "+" } else { "." }).to_owned(),
        Some(Sign::Number(number)) => return number.to_string(),
        Some(Sign::Label(text)) => text.chars().take(LONGEST_LABEL).collect(),
        Some(Sign::Shape(shape)) => SYMBOLS
            .iter()
            .filter(|known| known.0 == *shape)
            .map(|known| known.1)
            .collect(),
    };
    // A label on an empty point must not pass for a stone or a move.
    let misleads = sign.starts_with(|c: char| c == 'X' || c == 'O' || c.is_ascii_digit());
    stone.unwrap_or(if misleads { "." } else { "" }).to_owned() + &sign
}

/// Chinese, Japanese and Korean characters take two columns.
pub(super) fn width_of(text: &str) -> usize {
    let is_wide = |c| matches!(c, '\u{2e80}'..='\u{d7a3}' | '\u{f900}'..='\u{faff}' | '\u{ff01}'..='\u{ff60}' | '\u{1f300}'..);
    text.chars().map(|c| 1 + usize::from(is_wide(c))).sum()
}

/// Breaks one paragraph into lines at its spaces.
pub(super) fn wrapped(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if width_of(line) + width_of(word) < LINE_LENGTH => line.extend([" ", word]),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
