//! Points as SGF spells them: a letter for the column and one for the row, `a` to `z` then `A` to `Z`.

use ranka_rules::{Grid, Move, Point};

const LETTERS: &[u8; 52] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

fn line(letter: u8) -> Option<usize> {
    match letter {
        b'a'..=b'z' => Some(usize::from(letter - b'a')),
        b'A'..=b'Z' => Some(usize::from(letter - b'A') + 26),
        _ => None,
    }
}

pub(crate) fn point(grid: Grid, text: &str) -> Option<Point> {
    let &[column, row] = text.as_bytes() else {
        return None;
    };
    grid.point(line(column)?, line(row)?)
}

pub(crate) fn spell(grid: Grid, point: Point) -> String {
    let (column, row) = grid.coordinates(point);
    assert!(
        row < grid.height(),
        "the point is not on the record's board"
    );
    [LETTERS[column], LETTERS[row]]
        .into_iter()
        .map(char::from)
        .collect()
}

/// `tt` is the old pass, on any board that has no such point.
pub(crate) fn played(grid: Grid, text: &str) -> Option<Move> {
    point(grid, text)
        .map(Move::Place)
        .or(matches!(text, "" | "tt").then_some(Move::Pass))
}

/// The points of `dd`, or of a compressed list such as `aa:cd`.
pub(crate) fn rectangle(
    grid: Grid,
    text: &str,
) -> Option<impl ExactSizeIterator<Item = Point> + use<>> {
    let (first, last) = text.split_once(':').unwrap_or((text, text));
    let (x1, y1) = grid.coordinates(point(grid, first)?);
    let (x2, y2) = grid.coordinates(point(grid, last)?);
    let corner = y1.min(y2) * grid.width() + x1.min(x2);
    let (width, height) = (x1.abs_diff(x2) + 1, y1.abs_diff(y2) + 1);
    Some(
        (0..width * height).map(move |i| Point::new(corner + i / width * grid.width() + i % width)),
    )
}
