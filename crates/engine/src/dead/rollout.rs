//! Quick random games to the very end, by players who know only captures, eyes and seki.

use ranka_rules::{Board, Colour, Point, Position};

use crate::evaluation::sign;

/// The largest eye space that one stone can leave with a single eye.
const SMALL_SPACE: usize = 6;
/// The chances of each kind of answer to the last move. None is certain, so that games differ.
const URGENT: f32 = 0.95;
const CAPTURE: f32 = 0.7;
const CONTACT: f32 = 0.5;

/// The position at the end of one random game.
pub(super) fn roll_out(start: &Position, first: Colour, rng: &mut fastrand::Rng) -> Position {
    let empty = start
        .board()
        .points()
        .filter(|&point| start.stone(point).is_none())
        .collect();
    let mut game = Rollout {
        position: start.clone(),
        empty,
        mover: first,
        last: None,
        taken: None,
        ko: None,
    };
    let mut passes = 0;
    for _ in 0..3 * start.board().point_count() {
        let choice = game.answer(rng).or_else(|| game.any_move(rng));
        passes = if choice.is_none() { passes + 1 } else { 0 };
        // The first pass may only have been for want of a ko threat.
        if passes > 2 {
            break;
        }
        game.play(choice);
    }
    game.position
}

/// Black's ownership of a point once the game is over: an empty one goes by its neighbours.
pub(super) fn final_ownership(position: &Position, point: Point) -> f32 {
    let beside = position.board().neighbours(point);
    let around = || {
        beside
            .iter()
            .filter_map(|&near| position.stone(near))
            .map(sign)
            .sum::<f32>()
    };
    position
        .stone(point)
        .map_or_else(|| around() / beside.len() as f32, sign)
}

struct Rollout {
    position: Position,
    empty: Vec<Point>,
    mover: Colour,
    last: Option<Point>,
    /// One of the stones that the last move captured.
    taken: Option<Point>,
    ko: Option<Point>,
}

impl Rollout {
    fn play(&mut self, choice: Option<Point>) {
        (self.ko, self.taken) = (None, None);
        if let Some(point) = choice {
            self.empty.retain(|&other| other != point);
            let (position, before) = (&mut self.position, self.empty.len());
            position.play_unchecked(self.mover, point, |stone, _| self.empty.push(stone));
            self.taken = self.empty.get(before).copied();
            let is_ko = self.empty.len() == before + 1
                && position.chain_size(point) == 1
                && position.atari(point).is_some();
            self.ko = self.taken.filter(|_| is_ko);
        }
        (self.last, self.mover) = (choice, self.mover.other());
    }

    fn beside(&self, point: Point, stone: Option<Colour>) -> impl Iterator<Item = Point> + Clone {
        let neighbours = self.position.board().neighbours(point).iter().copied();
        neighbours.filter(move |&near| self.position.stone(near) == stone)
    }

    fn any_move(&mut self, rng: &mut fastrand::Rng) -> Option<Point> {
        for untried in (1..=self.empty.len()).rev() {
            self.empty.swap(rng.usize(..untried), untried - 1);
            let point = self.empty[untried - 1];
            if self.is_sensible(point) {
                return self
                    .vital_point(point)
                    .filter(|&vital| self.is_sensible(vital))
                    .or(Some(point));
            }
        }
        None
    }

    /// An answer to the last move, where it calls for one.
    fn answer(&self, rng: &mut fastrand::Rng) -> Option<Point> {
        let (position, last, own) = (&self.position, self.last?, Some(self.mover));
        let mut pick = |points: &mut dyn Iterator<Item = Point>, chance: f32| {
            let sensible: Vec<_> = points.filter(|&point| self.is_sensible(point)).collect();
            rng.choice(sensible).filter(|_| rng.f32() < chance)
        };
        let is_safe = |point: &Point| self.liberties_after(*point)[1].is_some();
        let threatened = self
            .beside(last, own)
            .filter(|&stone| position.atari(stone).is_some());
        let attackers = threatened
            .clone()
            .flat_map(|stone| position.chain(stone))
            .flat_map(|stone| self.beside(stone, Some(self.mover.other())));
        let spaces = self.beside(last, None).chain(self.taken);
        let near = position.board().faces_at(last).flatten().copied();
        let touches_own = |point: &Point| {
            position.stone(*point).is_none() && self.beside(*point, own).next().is_some()
        };
        pick(
            &mut attackers.filter_map(|stone| position.atari(stone)),
            URGENT,
        )
        .or_else(|| {
            pick(
                &mut threatened
                    .filter_map(|stone| position.atari(stone))
                    .filter(is_safe),
                URGENT,
            )
        })
        .or_else(|| {
            pick(
                &mut spaces.filter_map(|point| self.vital_point(point)),
                URGENT,
            )
        })
        .or_else(|| pick(&mut position.atari(last).into_iter(), CAPTURE))
        .or_else(|| pick(&mut near.filter(touches_own).filter(is_safe), CONTACT))
    }

    /// Legal, and neither filling an eye nor giving stones away. This is what leaves a seki be.
    fn is_sensible(&self, point: Point) -> bool {
        let (position, mover) = (&self.position, self.mover);
        if position.stone(point).is_some()
            || self.ko == Some(point)
            || position.would_be_suicide(mover, point)
        {
            return false;
        }
        if position.is_eye(mover, point) {
            return self
                .beside(point, Some(mover))
                .any(|stone| position.atari(stone).is_some());
        }
        match self.liberties_after(point) {
            [Some(last), None] => {
                position.would_capture(mover, point) || self.is_sacrifice(point, last)
            }
            _ => true,
        }
    }

    /// Up to two of the liberties that a stone here would have, leaving captures aside.
    fn liberties_after(&self, point: Point) -> [Option<Point>; 2] {
        let joined = self
            .beside(point, Some(self.mover))
            .flat_map(|near| self.position.chain(near));
        let around = std::iter::once(point)
            .chain(joined)
            .flat_map(|stone| self.beside(stone, None));
        let mut liberties = around.filter(|&liberty| liberty != point);
        let first = liberties.next();
        [first, liberties.find(|&liberty| Some(liberty) != first)]
    }

    /// Whether putting oneself in atari may kill: the stones, once taken, leave only one eye.
    fn is_sacrifice(&self, point: Point, liberty: Point) -> bool {
        let (board, own) = (self.position.board(), Some(self.mover));
        let mut stones = vec![point];
        for near in self.beside(point, own) {
            if !stones.contains(&near) {
                stones.extend(self.position.chain(near).take(SMALL_SPACE));
            }
        }
        let is_own = |near: &Point| *near == point || self.position.stone(*near) == own;
        let has_eye = board.neighbours(liberty).iter().all(is_own);
        let could_connect = self
            .beside(liberty, own)
            .any(|near| !stones.contains(&near));
        stones.len() == 1 || (!has_eye && !could_connect && is_one_eye(board, &stones))
    }

    /// The centre of the small eye space that this empty point is in, if it has one.
    fn vital_point(&self, point: Point) -> Option<Point> {
        let board = self.position.board();
        let (mut space, mut done, mut wall) = (vec![point], 0, None);
        while let Some(&inner) = space.get(done) {
            done += 1;
            for &near in board.neighbours(inner) {
                match self.position.stone(near) {
                    None if space.contains(&near) => {}
                    None if space.len() == SMALL_SPACE => return None,
                    None => space.push(near),
                    Some(colour) if *wall.get_or_insert(colour) != colour => return None,
                    Some(_) => {}
                }
            }
        }
        let links = links(board, &space);
        let (centre, most) = space.iter().zip(&links).max_by_key(|&(_, links)| links)?;
        (space.len() >= 3 && links.iter().filter(|&links| links == most).count() == 1)
            .then_some(*centre)
    }
}

/// How many neighbours each point of a shape has inside it.
fn links(board: &Board, shape: &[Point]) -> Vec<usize> {
    let inside = |&point: &Point| {
        board
            .neighbours(point)
            .iter()
            .filter(|near| shape.contains(near))
            .count()
    };
    shape.iter().map(inside).collect()
}

/// Whether one stone keeps this space from making two eyes: it touches all the rest, or all but
/// the far corner of a square.
pub(crate) fn is_one_eye(board: &Board, shape: &[Point]) -> bool {
    let links = links(board, shape);
    let has_square = links.iter().filter(|&&links| links >= 2).count() == 4;
    let reach = 1 + links.iter().max().unwrap_or(&0) + usize::from(has_square);
    shape.len() <= SMALL_SPACE && reach >= shape.len()
}
