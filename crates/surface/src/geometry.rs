//! The points and quads of the built-in boards, about the origin with Y up.
//!
//! Saved games name points by index, so the numbering here must never change. Quads run
//! anticlockwise when seen from outside.

use std::collections::HashMap;
use std::f64::consts::{FRAC_PI_4, PI, TAU};

type Geometry = (Vec<[f64; 3]>, Vec<Vec<usize>>);

/// How many times longer than wide a Möbius band is, in points. A shorter band crowds its
/// inner edge.
pub const MOBIUS_LENGTH: usize = 6;

/// The radius of a torus's tube over that of its ring. At a half, the lines round the tube are
/// as long as those round the hole, and the longest line is least over the shortest.
const TUBE_RADIUS: f64 = 0.5;

/// Numbered in layers from the top, each from back to front and from left to right.
pub fn cube(size: usize) -> Geometry {
    let last = size - 1;
    let (mut positions, mut numbers) = (Vec::new(), HashMap::new());
    for y in (0..size).rev() {
        for z in 0..size {
            for x in 0..size {
                if [x, y, z].iter().any(|&step| step == 0 || step == last) {
                    numbers.insert([x, y, z], positions.len());
                    positions.push([x, y, z].map(|step| 2.0 * step as f64 / last as f64 - 1.0));
                }
            }
        }
    }
    let mut quads = Vec::new();
    for (axis, level) in (0..3).flat_map(|axis| [(axis, 0), (axis, last)]) {
        for (u, v) in (0..last).flat_map(|u| (0..last).map(move |v| (u, v))) {
            let mut quad = [(u, v), (u + 1, v), (u + 1, v + 1), (u, v + 1)].map(|(u, v)| {
                let mut steps = [level, u, v];
                steps.rotate_right(axis);
                numbers[&steps]
            });
            if level == 0 {
                quad.reverse();
            }
            quads.push(quad.to_vec());
        }
    }
    (positions, quads)
}

/// The cube, with its lines at equal angles from the centre in place of equal distances.
pub fn sphere(size: usize) -> Geometry {
    let (mut positions, quads) = cube(size);
    for position in &mut positions {
        let [x, y, z] = position.map(|value| (value * FRAC_PI_4).tan());
        let length = (x * x + y * y + z * z).sqrt();
        *position = [x / length, y / length, z / length];
    }
    (positions, quads)
}

/// Rows run round the hole, from the top of the inside, over the outside and back underneath.
pub fn torus(size: usize) -> Geometry {
    let step = TAU / size as f64;
    let positions = rows(size, size, |right, up| {
        let radius = 1.0 + TUBE_RADIUS * (up * step).cos();
        round_y(right * step, radius, TUBE_RADIUS * (up * step).sin())
    });
    let quads = quads(size, size, |column, row| row % size * size + column % size);
    (positions, quads)
}

/// Rows are rings, from the top down.
pub fn cylinder(size: usize) -> Geometry {
    let (step, side) = (TAU / size as f64, 2.0 * (PI / size as f64).sin());
    let positions = rows(size, size, |right, up| {
        round_y(right * step, 1.0, up * side)
    });
    let quads = quads(size, size - 1, |column, row| row * size + column % size);
    (positions, quads)
}

/// Rows run along the band, which stands upright at the back, where each row's end meets the
/// start of the row as far from the other edge.
pub fn mobius(size: usize) -> Geometry {
    let length = MOBIUS_LENGTH * size;
    let step = TAU / length as f64;
    let positions = rows(length, size, |right, up| {
        let (outwards, upwards) = ((right * step + PI) / 2.0).sin_cos();
        round_y(
            right * step,
            1.0 - up * step * outwards,
            up * step * upwards,
        )
    });
    let quads = quads(length, size - 1, |column, row| {
        if column == length {
            (size - 1 - row) * length
        } else {
            row * length + column
        }
    });
    (positions, quads)
}

/// A place at an angle round the Y axis, from the front towards the right.
fn round_y(angle: f64, radius: f64, height: f64) -> [f64; 3] {
    [radius * angle.sin(), height, radius * angle.cos()]
}

/// Places a grid row by row, given each point's steps to the right of and up from its middle.
fn rows(width: usize, height: usize, place: impl Fn(f64, f64) -> [f64; 3]) -> Vec<[f64; 3]> {
    let offset = |index: usize, count: usize| index as f64 - (count - 1) as f64 / 2.0;
    (0..width * height)
        .map(|index| place(offset(index % width, width), -offset(index / width, height)))
        .collect()
}

/// The cells of a grid, given the point at each column and row, one past the last included.
fn quads(across: usize, down: usize, point: impl Fn(usize, usize) -> usize) -> Vec<Vec<usize>> {
    let cell = |(x, y)| [(x, y), (x, y + 1), (x + 1, y + 1), (x + 1, y)].map(|(x, y)| point(x, y));
    (0..across * down)
        .map(|index| cell((index % across, index / across)).to_vec())
        .collect()
}
