use std::fmt;

use crate::{Grid, Position};

/// The [`rows`](Position::rows) spaced out, with coordinates on a flat board.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(grid) = self.board().as_grid() else {
            return f.write_str(&self.rows().concat());
        };
        let width = 1 + Grid::column_name(grid.width() - 1).len();
        f.write_str("  ")?;
        (0..grid.width()).try_for_each(|x| write!(f, "{:>width$}", Grid::column_name(x)))?;
        for (y, row) in self.rows().iter().enumerate() {
            write!(f, "\n{:>2}", grid.height() - y)?;
            row.chars()
                .try_for_each(|stone| write!(f, "{stone:>width$}"))?;
        }
        Ok(())
    }
}
