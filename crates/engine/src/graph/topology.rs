//! What the network needs to know of a board, worked out once.

use std::collections::VecDeque;
use std::sync::Arc;

use ranka_rules::{Board, Point};
use ranka_tensor::Sparse;

/// A board with its distances from edge and corner, and the sums that the network takes on it.
#[derive(Debug)]
pub struct Topology {
    pub(crate) board: Arc<Board>,
    pub(crate) from_edge: Vec<usize>,
    pub(crate) from_corner: Vec<usize>,
    pub(crate) neighbours: Sparse,
    pub(crate) into_faces: Sparse,
    pub(crate) from_faces: Sparse,
    pub(crate) whole: Pool,
}

impl Topology {
    pub fn new(board: &Arc<Board>) -> Topology {
        let points = board.point_count();
        let indexes = |list: &[Point]| list.iter().map(|point| point.index()).collect();
        let neighbours: Vec<_> = board
            .points()
            .map(|p| indexes(board.neighbours(p)))
            .collect();
        let faces: Vec<Vec<_>> = board.faces().map(indexes).collect();
        let mut faces_at = vec![Vec::new(); points];
        for (index, face) in faces.iter().enumerate() {
            face.iter().for_each(|&point| faces_at[point].push(index));
        }
        let mut whole = Pool::default();
        whole.assign(&vec![0; points]);
        Topology {
            neighbours: half_sums(&neighbours, points),
            into_faces: half_sums(&faces, points),
            from_faces: half_sums(&faces_at, faces.len()),
            whole,
            from_edge: distances(board, |point| board.is_on_edge(point)),
            from_corner: distances(board, |point| board.neighbours(point).len() <= 2),
            board: board.clone(),
        }
    }
}

/// Half the sum over each list. A list of more than four is scaled to weigh as four do, so that
/// the numbers on any board are of the size that they are on a grid.
fn half_sums(lists: &[Vec<usize>], columns: usize) -> Sparse {
    let mut sums = Sparse::default();
    sums.clear(columns);
    for list in lists {
        sums.push_row(2.0 / list.len().max(4) as f32, list.iter().copied());
    }
    sums
}

/// Points in groups. Scattering by `mean` gives each group's mean, and gathering by `spread`
/// gives each point its group's value.
#[derive(Debug, Default)]
pub(crate) struct Pool {
    pub mean: Sparse,
    pub spread: Sparse,
}

impl Pool {
    pub fn assign(&mut self, groups: &[u16]) {
        let count = groups.iter().max().map_or(0, |&last| usize::from(last) + 1);
        let mut sizes = vec![0.0; count];
        groups
            .iter()
            .for_each(|&group| sizes[usize::from(group)] += 1.0);
        self.mean.clear(count);
        self.spread.clear(count);
        for group in groups.iter().copied().map(usize::from) {
            self.mean.push_row(1.0 / sizes[group], [group]);
            self.spread.push_row(1.0, [group]);
        }
    }
}

/// Steps to the nearest source, or `usize::MAX` where there is none.
fn distances(board: &Board, is_source: impl Fn(Point) -> bool) -> Vec<usize> {
    let mut distances = vec![usize::MAX; board.point_count()];
    let mut waiting: VecDeque<_> = board.points().filter(|&point| is_source(point)).collect();
    waiting
        .iter()
        .for_each(|point| distances[point.index()] = 0);
    while let Some(point) = waiting.pop_front() {
        for &near in board.neighbours(point) {
            if distances[near.index()] == usize::MAX {
                distances[near.index()] = distances[point.index()] + 1;
                waiting.push_back(near);
            }
        }
    }
    distances
}
