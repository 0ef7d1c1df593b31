//! Points as SGF spells them: a letter for the column and one for the row, `a` to `z` then `A` to
//! `Z`. On a surface a point is its index.

use ranka_rules::{Board, Move, Point};

const LETTERS: &[u8; 52] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

fn line(letter: u8) -> Option<usize> {
    match letter {
        b'a'..=b'z' => Some(usize::from(letter - b'a')),
        b'A'..=b'Z' => Some(usize::from(letter - b'A') + 26),
        _ => None,
    }
}

pub(crate) fn point(board: &Board, text: &str) -> Option<Point> {
    match (board.as_grid(), text.as_bytes()) {
        (Some(grid), &[column, row]) => grid.point(line(column)?, line(row)?),
        (Some(_), _) => None,
        (None, _) => board.point(text.parse().ok()?),
    }
}

pub(crate) fn spell(board: &Board, point: Point) -> String {
    assert!(
        point.index() < board.point_count(),
        "the point is not on the record's board"
    );
    let Some(grid) = board.as_grid() else {
        return point.index().to_string();
    };
    let (column, row) = grid.coordinates(point);
    [LETTERS[column], LETTERS[row]]
        .into_iter()
        .map(char::from)
        .collect()
}

/// `tt` is the old pass, on any board that has no such point.
pub(crate) fn played(board: &Board, text: &str) -> Option<Move> {
    point(board, text)
        .map(Move::Place)
        .or(matches!(text, "" | "tt").then_some(Move::Pass))
}

/// The points of `dd`, or of a compressed list such as `aa:cd`. A surface has no such lists.
pub(crate) fn rectangle(
    board: &Board,
    text: &str,
) -> Option<impl ExactSizeIterator<Item = Point> + use<>> {
    let (corner, width, height, stride) = match board.as_grid() {
        Some(grid) => {
            let (first, last) = text.split_once(':').unwrap_or((text, text));
            let (x1, y1) = grid.coordinates(point(board, first)?);
            let (x2, y2) = grid.coordinates(point(board, last)?);
            let corner = y1.min(y2) * grid.width() + x1.min(x2);
            (
                corner,
                x1.abs_diff(x2) + 1,
                y1.abs_diff(y2) + 1,
                grid.width(),
            )
        }
        None => (point(board, text)?.index(), 1, 1, 0),
    };
    Some((0..width * height).map(move |i| Point::new(corner + i / width * stride + i % width)))
}
