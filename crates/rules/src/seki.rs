//! The surrounded points that territory scoring does not count.
//!
//! Players often stop with neutral points unfilled, so touching one does not show a seki.
//! A seki is found as two opposing groups that share a liberty while neither has two eyes.

use crate::regions::Regions;
use crate::{Board, ByColour, Colour, Point, Position};

/// An eye space this large holds two eyes whatever is in it.
const ALWAYS_TWO_EYES: usize = 7;

/// Takes false eyes that must be filled, and eyes in a seki, out of `owners`.
/// `living` is `played` without its dead stones; the false eyes are filled in it.
pub(crate) fn withhold(played: &Position, living: &mut Position, owners: &mut [Option<Colour>]) {
    while let Some((point, colour)) = forced_connection(played, living, owners) {
        living.set(point, Some(colour));
        owners[point.index()] = None;
    }
    let board = living.board();
    // A group is all that a colour reaches through its stones, its territory and neutral points.
    let groups = ByColour::from_fn(|colour| {
        let opponent = Some(colour.other());
        Regions::of(board, |p| {
            living.stone(p) != opponent && owners[p.index()] != opponent
        })
    });
    let mut eyes = ByColour::from_fn(|colour| vec![0; groups[colour].pieces.len()]);
    for space in Regions::of(board, |point| owners[point.index()].is_some()).pieces {
        if let Some(colour) = owners[space[0].index()]
            && let Some(group) = groups[colour].index[space[0].index()]
        {
            eyes[colour][group] += eyes_in(played, &space);
        }
    }
    for point in board.points() {
        if let Some(black) = groups.black.index[point.index()]
            && let Some(white) = groups.white.index[point.index()]
            && eyes.black[black] < 2
            && eyes.white[white] < 2
        {
            let seki = groups.black.pieces[black]
                .iter()
                .chain(&groups.white.pieces[white]);
            seki.for_each(|point| owners[point.index()] = None);
        }
    }
}

/// A point of territory where a chain must connect once the neutral points are filled.
fn forced_connection(
    played: &Position,
    living: &Position,
    owners: &[Option<Colour>],
) -> Option<(Point, Colour)> {
    let board = living.board();
    let mut heads = living
        .stones()
        .filter(|&(point, _)| living.chain_head(point) == point);
    heads.find_map(|(head, colour)| {
        let joins_another = |point: &Point| {
            let is_other = |&near: &Point| {
                living.stone(near) == Some(colour) && living.chain_head(near) != head
            };
            board.neighbours(*point).iter().any(is_other)
        };
        let (inside, neutral): (Vec<_>, Vec<_>) = living
            .liberties(head)
            .into_iter()
            .partition(|p| owners[p.index()] == Some(colour));
        let [only] = inside[..] else { return None };
        let is_false_eye = board
            .neighbours(only)
            .iter()
            .all(|&near| living.stone(near).is_some());
        let forced = is_false_eye && joins_another(&only) && !neutral.iter().any(joins_another);
        (forced && played.stone(only).is_none()).then_some((only, colour))
    })
}

/// Whether an eye space is worth one eye or two to a defender who moves first.
fn eyes_in(played: &Position, space: &[Point]) -> usize {
    let is_empty = |point: &Point| played.stone(*point).is_none();
    if space.len() >= ALWAYS_TWO_EYES || (space.len() >= 5 && space.iter().all(is_empty)) {
        return 2;
    }
    let dividers: Vec<_> = space
        .iter()
        .filter(|&&p| divides(played.board(), space, p))
        .collect();
    if dividers.len() >= 2 || dividers.into_iter().any(is_empty) {
        2
    } else {
        1
    }
}

fn divides(board: &Board, space: &[Point], point: Point) -> bool {
    Regions::of(board, |other| other != point && space.contains(&other))
        .pieces
        .len()
        > 1
}
