use std::ops::{AddAssign, SubAssign};

use crate::Point;

/// A chain's stones, and sums over its contacts: the pairs of a stone and an empty neighbour.
///
/// A liberty counts once for every stone that it touches, so chains merge by addition. The sums
/// still tell when only one liberty is left, as then its index has no variance. A board's limits
/// keep each sum inside its bits.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Totals {
    /// From the low end: 24 bits of contacts, then the sum of their indexes.
    low: u64,
    /// From the low end: 48 bits of the sum of the indexes' squares, then the stones.
    high: u64,
}

const CONTACT_BITS: u32 = 24;
const SQUARE_BITS: u32 = 48;

impl Totals {
    pub const STONE: Totals = Totals {
        low: 0,
        high: 1 << SQUARE_BITS,
    };

    #[inline]
    pub fn contact(liberty: Point) -> Totals {
        let index = liberty.index() as u64;
        Totals {
            low: 1 | index << CONTACT_BITS,
            high: index * index,
        }
    }

    #[inline]
    pub fn stones(self) -> usize {
        (self.high >> SQUARE_BITS) as usize
    }

    #[inline]
    pub fn is_smothered(self) -> bool {
        self.low == 0
    }

    #[inline]
    fn contacts(self) -> u64 {
        self.low & ((1 << CONTACT_BITS) - 1)
    }

    /// Whether every contact is with this one point.
    #[inline]
    pub fn breathes_only_at(self, liberty: Point) -> bool {
        let one = Totals::contact(liberty);
        self.low == one.low * self.contacts()
            && self.high & ((1 << SQUARE_BITS) - 1) == one.high * self.contacts()
    }

    #[inline]
    pub fn last_liberty(self) -> Option<Point> {
        let mean = Point::new((self.low >> CONTACT_BITS).checked_div(self.contacts())? as usize);
        self.breathes_only_at(mean).then_some(mean)
    }
}

impl AddAssign for Totals {
    #[inline]
    fn add_assign(&mut self, other: Totals) {
        self.low += other.low;
        self.high += other.high;
    }
}

impl SubAssign for Totals {
    #[inline]
    fn sub_assign(&mut self, other: Totals) {
        self.low -= other.low;
        self.high -= other.high;
    }
}
