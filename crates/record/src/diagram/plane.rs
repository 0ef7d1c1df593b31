//! A board as columns and rows.

use ranka_rules::{Board, Grid, Point};

use super::Error;

/// A column and a row, from the top left.
pub(super) type Place = (usize, usize);

#[derive(Clone, Copy, Debug)]
pub(super) struct Plane {
    pub width: usize,
    pub height: usize,
    /// The left edge is joined to the right.
    pub wraps_across: bool,
    pub wraps_down: bool,
    grid: Option<Grid>,
}

impl Plane {
    /// A surface lies flat if its points, row by row, have the neighbours of a square torus or cylinder.
    pub fn of(board: &Board) -> Result<Plane, Error> {
        let grid = board.as_grid();
        let side = board.point_count().isqrt();
        let plane = |wraps_across, wraps_down| Plane {
            width: grid.map_or(side, Grid::width),
            height: grid.map_or(side, Grid::height),
            wraps_across,
            wraps_down,
            grid,
        };
        if grid.is_some() {
            return Ok(plane(false, false));
        }
        let fits = |plane: &Plane| {
            side * side == board.point_count()
                && board.points().all(|point| {
                    let neighbours = board.neighbours(point);
                    neighbours.len() == plane.degree(point)
                        && neighbours.iter().all(|&other| plane.touch(point, other))
                })
        };
        let unrolled = [plane(true, true), plane(true, false)];
        unrolled.into_iter().find(fits).ok_or(Error::NotFlat)
    }

    fn degree(self, point: Point) -> usize {
        let row = self.place(point).1;
        let is_on_rim = !self.wraps_down && (row == 0 || row == self.height - 1);
        4 - usize::from(is_on_rim)
    }

    fn touch(self, a: Point, b: Point) -> bool {
        let gap = |a: usize, b: usize, lines: usize, wraps: bool| match a.abs_diff(b) {
            gap if wraps => gap.min(lines - gap),
            gap => gap,
        };
        let (a, b) = (self.place(a), self.place(b));
        gap(a.0, b.0, self.width, self.wraps_across) + gap(a.1, b.1, self.height, self.wraps_down)
            == 1
    }

    pub fn place(self, point: Point) -> Place {
        (point.index() % self.width, point.index() / self.width)
    }

    pub fn point(self, (column, row): Place) -> Point {
        Point::new(row * self.width + column)
    }

    pub fn star_points(self) -> Vec<Point> {
        self.grid.map(Grid::star_points).unwrap_or_default()
    }

    /// On an unrolled board, a point's name is its row's number plus its column's.
    pub fn column_name(self, column: usize) -> String {
        self.grid
            .map_or_else(|| column.to_string(), |_| Grid::column_name(column))
    }

    pub fn row_name(self, row: usize) -> String {
        self.grid
            .map_or(row * self.width, |_| self.height - row)
            .to_string()
    }

    pub fn name(self, point: Point) -> String {
        let (column, row) = self.place(point);
        match self.grid {
            Some(_) => self.column_name(column) + &self.row_name(row),
            None => point.index().to_string(),
        }
    }
}
