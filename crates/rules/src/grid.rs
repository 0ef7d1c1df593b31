use crate::{BoardError, Point};

const COLUMNS: &[u8; 25] = b"ABCDEFGHJKLMNOPQRSTUVWXYZ";

/// The shape of a flat board: what has rows, columns and star points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    width: usize,
    height: usize,
}

impl Grid {
    /// The fewest lines each way.
    pub const MIN_LINES: usize = 2;
    /// The most lines each way, which is all that SGF can name.
    pub const MAX_LINES: usize = 52;

    /// A grid of `width` columns and `height` rows.
    pub fn new(width: usize, height: usize) -> Result<Grid, BoardError> {
        let lines = Grid::MIN_LINES..=Grid::MAX_LINES;
        if lines.contains(&width) && lines.contains(&height) {
            Ok(Grid { width, height })
        } else {
            Err(BoardError::Lines { width, height })
        }
    }

    /// The number of columns.
    pub const fn width(self) -> usize {
        self.width
    }

    /// The number of rows.
    pub const fn height(self) -> usize {
        self.height
    }

    /// The point in this column and row, both counted from 0 at the top left.
    pub fn point(self, column: usize, row: usize) -> Option<Point> {
        (column < self.width && row < self.height).then(|| Point::new(row * self.width + column))
    }

    /// A point's column and row, both counted from 0 at the top left.
    pub const fn coordinates(self, point: Point) -> (usize, usize) {
        (point.index() % self.width, point.index() / self.width)
    }

    /// A column's letters: `A` to `Z` without `I`, then `AA`, `AB` and so on.
    pub fn column_name(column: usize) -> String {
        let letter = |index: usize| char::from(COLUMNS[index % COLUMNS.len()]);
        let first = (column / COLUMNS.len()).checked_sub(1).map(letter);
        first.into_iter().chain([letter(column)]).collect()
    }

    pub(crate) fn name(self, point: Point) -> String {
        let (column, row) = self.coordinates(point);
        format!("{}{}", Grid::column_name(column), self.height - row)
    }

    pub(crate) fn parse(self, text: &str) -> Option<Point> {
        let (letters, digits) = text.split_at(text.find(|c: char| c.is_ascii_digit())?);
        let place = |letter: &u8| COLUMNS.iter().position(|c| c.eq_ignore_ascii_case(letter));
        let column = match letters.as_bytes() {
            [only] => place(only)?,
            [first, second] => (place(first)? + 1) * COLUMNS.len() + place(second)?,
            _ => return None,
        };
        self.point(column, self.height.checked_sub(digits.parse().ok()?)?)
    }

    /// The points that carry a dot, in point order.
    pub fn star_points(self) -> Vec<Point> {
        let mut stars = Vec::new();
        let has_centre = self.width % 2 == 1 && self.height % 2 == 1;
        if has_centre && self.width.min(self.height) >= 5 {
            stars.extend(self.point(self.width / 2, self.height / 2));
        }
        if let Some([left, middle, right]) = star_lines(self.width)
            && let Some([top, centre, bottom]) = star_lines(self.height)
        {
            let has_sides = |lines: usize| lines % 2 == 1 && lines >= 15;
            let mut places = vec![(left, top), (right, top), (left, bottom), (right, bottom)];
            if has_sides(self.width) {
                places.extend([(middle, top), (middle, bottom)]);
            }
            if has_sides(self.height) {
                places.extend([(left, centre), (right, centre)]);
            }
            stars.extend(places.into_iter().filter_map(|(x, y)| self.point(x, y)));
        }
        stars.sort_unstable();
        stars
    }

    /// The most stones that [`fixed_handicap`](Grid::fixed_handicap) can place: 0, 4 or 9.
    pub fn max_fixed_handicap(self) -> usize {
        match self.width.min(self.height) {
            ..7 => 0,
            9.. if self.width % 2 == 1 && self.height % 2 == 1 => 9,
            _ => 4,
        }
    }

    /// The usual places of 2 or more handicap stones, as GTP version 2 lays them out.
    pub fn fixed_handicap(self, stones: usize) -> Option<Vec<Point>> {
        if !(2..=self.max_fixed_handicap()).contains(&stones) {
            return None;
        }
        let [left, middle, right] = star_lines(self.width)?;
        let [top, centre, bottom] = star_lines(self.height)?;
        let corners = [(left, bottom), (right, top), (left, top), (right, bottom)];
        let sides = [
            (left, centre),
            (right, centre),
            (middle, bottom),
            (middle, top),
        ];
        let in_centre = (stones >= 5 && stones % 2 == 1).then_some((middle, centre));
        let around = corners
            .into_iter()
            .chain(sides)
            .take(stones - in_centre.iter().len());
        around
            .chain(in_centre)
            .map(|(x, y)| self.point(x, y))
            .collect()
    }
}

/// The near, middle and far line that stars stand on.
fn star_lines(lines: usize) -> Option<[usize; 3]> {
    let inset = if lines >= 13 { 3 } else { 2 };
    (lines >= 7).then(|| [inset, lines / 2, lines - 1 - inset])
}
