//! Gives every board the same place and size.

use std::collections::HashSet;

/// The least and the greatest coordinate on each axis.
pub fn bounds(positions: impl IntoIterator<Item = [f64; 3]>) -> [[f64; 3]; 2] {
    let (mut low, mut high) = ([f64::INFINITY; 3], [f64::NEG_INFINITY; 3]);
    for position in positions {
        for axis in 0..3 {
            low[axis] = low[axis].min(position[axis]);
            high[axis] = high[axis].max(position[axis]);
        }
    }
    [low, high]
}

/// The middle of the box round the positions.
pub fn middle(positions: &[[f64; 3]]) -> [f64; 3] {
    let [low, high] = bounds(positions.iter().copied());
    [0, 1, 2].map(|axis| low[axis] / 2.0 + high[axis] / 2.0)
}

/// Moves `centre` to the origin, and the farthest position to a distance of one.
pub fn towards_unit_ball(
    positions: &[[f64; 3]],
    centre: [f64; 3],
) -> impl Iterator<Item = [f64; 3]> {
    let offsets = positions
        .iter()
        .map(move |position| [0, 1, 2].map(|axis| position[axis] - centre[axis]));
    let lengths = offsets
        .clone()
        .map(|[x, y, z]| (x * x + y * y + z * z).sqrt());
    let radius = lengths.fold(f64::MIN_POSITIVE, f64::max);
    offsets.map(move |offset| offset.map(|value| value / radius))
}

/// As [`towards_unit_ball`], rounded to four decimals, or to as many more as keep the
/// positions apart.
pub fn in_unit_ball(positions: &[[f64; 3]], centre: [f64; 3]) -> Vec<[f32; 3]> {
    let rounded = |scale: f64| -> Vec<[f32; 3]> {
        // Adding zero turns -0 into 0.
        let round = |value: f64| ((value * scale).round() / scale) as f32 + 0.0;
        towards_unit_ball(positions, centre)
            .map(|position| position.map(round))
            .collect()
    };
    let are_distinct = |positions: &Vec<[f32; 3]>| {
        let mut seen = HashSet::new();
        positions.iter().all(|p| seen.insert(p.map(f32::to_bits)))
    };
    let mut roundings = [1e4, 1e5, 1e6].into_iter().map(rounded);
    roundings.find(are_distinct).unwrap_or_else(|| rounded(1e7))
}
