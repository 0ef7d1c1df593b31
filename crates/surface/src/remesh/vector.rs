//! Geometry from arithmetic and square roots alone, which every platform rounds alike.

use std::iter::Sum;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vector(pub [f64; 3]);

impl Vector {
    pub const ZERO: Vector = Vector([0.; 3]);

    #[inline]
    pub fn zip(self, other: Vector, join: impl Fn(f64, f64) -> f64) -> Vector {
        let (a, b) = (self.0, other.0);
        Vector([join(a[0], b[0]), join(a[1], b[1]), join(a[2], b[2])])
    }

    #[inline]
    pub fn dot(self, other: Vector) -> f64 {
        self.0[0] * other.0[0] + self.0[1] * other.0[1] + self.0[2] * other.0[2]
    }

    #[inline]
    pub fn cross(self, other: Vector) -> Vector {
        let ([a, b, c], [x, y, z]) = (self.0, other.0);
        Vector([b * z - c * y, c * x - a * z, a * y - b * x])
    }

    #[inline]
    pub fn squared(self) -> f64 {
        self.dot(self)
    }

    #[inline]
    pub fn length(self) -> f64 {
        self.squared().sqrt()
    }

    #[inline]
    pub fn distance(self, other: Vector) -> f64 {
        (self - other).length()
    }

    /// This direction at length one, or zero if it has none.
    #[inline]
    pub fn unit(self) -> Vector {
        let length = self.length();
        if length > 1e-100 {
            self / length
        } else {
            Vector::ZERO
        }
    }

    /// The part at right angles to a unit vector.
    #[inline]
    pub fn across(self, normal: Vector) -> Vector {
        self - normal * self.dot(normal)
    }

    /// This or its opposite, whichever points the way of `other`.
    #[inline]
    pub fn towards(self, other: Vector) -> Vector {
        if self.dot(other) < 0. { -self } else { self }
    }

    /// A unit vector at right angles to this unit vector, near `wanted` if that can be.
    pub fn tangent(self, wanted: Vector) -> Vector {
        let tangent = wanted.across(self);
        if tangent.squared() > 1e-12 {
            return tangent.unit();
        }
        let axis = if self.0[0].abs() < 0.9 {
            [1., 0., 0.]
        } else {
            [0., 1., 0.]
        };
        Vector(axis).across(self).unit()
    }

    #[inline]
    pub fn mix(self, other: Vector, share: f64) -> Vector {
        self + (other - self) * share
    }

    pub fn mean(points: impl IntoIterator<Item = Vector>) -> Vector {
        let mut count = 0_u32;
        let sum: Vector = points.into_iter().inspect(|_| count += 1).sum();
        sum / f64::from(count.max(1))
    }

    /// The least and greatest corners of the box around some points.
    pub fn bounds(points: impl IntoIterator<Item = Vector>) -> (Vector, Vector) {
        let empty = (Vector([f64::MAX; 3]), Vector([f64::MIN; 3]));
        points.into_iter().fold(empty, |(low, high), point| {
            (low.zip(point, f64::min), high.zip(point, f64::max))
        })
    }

    pub fn nearest_on_segment(self, a: Vector, b: Vector) -> Vector {
        let share = (self - a).dot(b - a) / (b - a).squared().max(1e-100);
        a.mix(b, share.clamp(0., 1.))
    }

    pub fn nearest_on_triangle(self, [a, b, c]: [Vector; 3]) -> Vector {
        let (normal, sides) = (normal([a, b, c]), [(a, b), (b, c), (c, a)]);
        let is_within =
            |&(from, to): &(Vector, Vector)| (to - from).cross(self - from).dot(normal) > 0.;
        if sides.iter().all(is_within) {
            return a + (self - a).across(normal.unit());
        }
        let on_sides = sides
            .iter()
            .map(|&(from, to)| self.nearest_on_segment(from, to));
        least(on_sides, |&point| (point - self).squared()).unwrap_or(a)
    }
}

/// At right angles to a triangle, and as long as twice its area.
#[inline]
pub fn normal([a, b, c]: [Vector; 3]) -> Vector {
    (b - a).cross(c - a)
}

#[inline]
pub fn area(triangle: [Vector; 3]) -> f64 {
    normal(triangle).length() / 2.
}

#[inline]
pub fn square(value: f64) -> f64 {
    value * value
}

/// The first of the items that cost least.
#[inline]
pub fn least<T>(items: impl IntoIterator<Item = T>, cost: impl Fn(&T) -> f64) -> Option<T> {
    let (mut best, mut lowest) = (None, f64::INFINITY);
    for item in items {
        let cost = cost(&item);
        if cost < lowest {
            (best, lowest) = (Some(item), cost);
        }
    }
    best
}

/// A number from 0 up to 1 that looks random and depends only on `seed`.
pub fn scatter(seed: u64) -> f64 {
    let mut bits = seed.wrapping_add(1);
    for _ in 0..3 {
        bits = bits.wrapping_mul(0x9E37_79B9_7F4A_7C15);
        bits ^= bits >> 29;
    }
    (bits >> 11) as f64 / (1_u64 << 53) as f64
}

pub fn scattered_direction(seed: u64) -> Vector {
    Vector([0, 1, 2].map(|axis| scatter(seed * 3 + axis) - 0.5)).unit()
}

impl Add for Vector {
    type Output = Vector;
    #[inline]
    fn add(self, other: Vector) -> Vector {
        self.zip(other, |a, b| a + b)
    }
}

impl AddAssign for Vector {
    #[inline]
    fn add_assign(&mut self, other: Vector) {
        *self = *self + other;
    }
}

impl Sub for Vector {
    type Output = Vector;
    #[inline]
    fn sub(self, other: Vector) -> Vector {
        self.zip(other, |a, b| a - b)
    }
}

impl Neg for Vector {
    type Output = Vector;
    #[inline]
    fn neg(self) -> Vector {
        self * -1.
    }
}

impl Mul<f64> for Vector {
    type Output = Vector;
    #[inline]
    fn mul(self, factor: f64) -> Vector {
        self.zip(Vector([factor; 3]), |a, b| a * b)
    }
}

impl Div<f64> for Vector {
    type Output = Vector;
    #[inline]
    fn div(self, divisor: f64) -> Vector {
        self.mul(divisor.recip())
    }
}

impl Sum for Vector {
    fn sum<I: Iterator<Item = Vector>>(vectors: I) -> Vector {
        vectors.fold(Vector::ZERO, Add::add)
    }
}
