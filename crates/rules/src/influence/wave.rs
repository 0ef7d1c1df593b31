//! One stone's wave, spreading ring by ring.

use crate::{Board, Colour, Point};

/// The most that a point holds, and what a stone's own point carries.
pub(super) const FULL: i16 = 256;
/// The offer to a stone's own point: enough to fill it whatever it held.
const SOURCE: i16 = 2 * FULL;

/// A point's value after an offer, which is negative from White.
#[inline]
pub(super) fn receive(before: i16, offer: i16) -> i16 {
    (before + offer).clamp(-FULL, FULL)
}

/// How much a point offers to the next ring: half of what it carries, so 0 if it carries nothing.
#[inline]
pub(super) fn hand_on(before: i16, offer: i16) -> i16 {
    if offer.abs() == SOURCE {
        return FULL / 2;
    }
    let resistance = (-offer.signum() * before).max(0);
    (offer.abs() - resistance).max(0) / 2
}

/// Working space for waves on one board.
#[derive(Clone, Debug)]
pub(super) struct Spreader {
    /// The last ring that held each point. Rings are numbered on from one wave to the next.
    rings: Vec<u64>,
    offers: Vec<i16>,
    first_ring: u64,
    ring: u64,
    reached: Vec<Point>,
}

impl Spreader {
    pub fn new(board: &Board) -> Spreader {
        Spreader {
            rings: vec![0; board.point_count()],
            offers: vec![0; board.point_count()],
            first_ring: 1,
            ring: 0,
            reached: Vec::new(),
        }
    }

    /// Spreads a stone's wave. `meet` is told each point's offer, and says what it hands on.
    #[inline]
    pub fn spread(
        &mut self,
        board: &Board,
        (source, colour): (Point, Colour),
        mut meet: impl FnMut(Point, i16) -> i16,
    ) {
        let sign = if colour == Colour::Black { 1 } else { -1 };
        self.ring += 1;
        self.first_ring = self.ring;
        self.rings[source.index()] = self.ring;
        self.offers[source.index()] = SOURCE;
        self.reached.clear();
        self.reached.push(source);
        let mut done = 0;
        while done < self.reached.len() {
            self.ring += 1;
            let ring = done..self.reached.len();
            done = ring.end;
            for index in ring {
                let point = self.reached[index];
                let offer = sign * self.offers[point.index()];
                let onward = meet(point, offer);
                if onward > 0 {
                    self.offer_around(board, point, onward);
                }
            }
        }
    }

    #[inline]
    fn offer_around(&mut self, board: &Board, point: Point, offer: i16) {
        for &near in board.neighbours(point) {
            let (ring, best) = (
                &mut self.rings[near.index()],
                &mut self.offers[near.index()],
            );
            if *ring < self.first_ring {
                (*ring, *best) = (self.ring, offer);
                self.reached.push(near);
            } else if *ring == self.ring {
                *best = offer.max(*best);
            }
        }
    }

    /// Spreads a stone's wave over plain values.
    pub fn apply(&mut self, board: &Board, stone: (Point, Colour), values: &mut [i16]) {
        self.spread(board, stone, |point, offer| {
            let value = &mut values[point.index()];
            hand_on(std::mem::replace(value, receive(*value, offer)), offer)
        });
    }

    /// Whether the last wave came to this point.
    pub fn has_reached(&self, point: Point) -> bool {
        self.rings[point.index()] >= self.first_ring
    }
}
