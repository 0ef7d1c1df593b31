//! Flat boards, shared between records: building one takes longer than reading a game on it.

use std::sync::{Arc, OnceLock};

use ranka_rules::{Board, Grid};

static SQUARE: [OnceLock<Arc<Board>>; Grid::MAX_LINES + 1] =
    [const { OnceLock::new() }; Grid::MAX_LINES + 1];

pub(crate) fn flat(grid: Grid) -> Arc<Board> {
    let build = || Board::from_grid(grid);
    if grid.width() == grid.height() {
        SQUARE[grid.width()].get_or_init(build).clone()
    } else {
        build()
    }
}
