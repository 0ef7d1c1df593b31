use crate::{Board, Point};

/// The connected pieces of a set of points.
pub(crate) struct Regions {
    /// Which piece each point is in.
    pub index: Vec<Option<usize>>,
    pub pieces: Vec<Vec<Point>>,
}

impl Regions {
    pub fn of(board: &Board, inside: impl Fn(Point) -> bool) -> Regions {
        let (mut index, mut pieces) = (vec![None; board.point_count()], Vec::new());
        for start in board.points() {
            if index[start.index()].is_some() || !inside(start) {
                continue;
            }
            index[start.index()] = Some(pieces.len());
            let (mut piece, mut done) = (vec![start], 0);
            while let Some(&point) = piece.get(done) {
                done += 1;
                for &near in board.neighbours(point) {
                    if index[near.index()].is_none() && inside(near) {
                        index[near.index()] = Some(pieces.len());
                        piece.push(near);
                    }
                }
            }
            pieces.push(piece);
        }
        Regions { index, pieces }
    }
}
