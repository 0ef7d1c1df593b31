//! Reading the stones of a board that has been found.

use glam::{Affine2, IVec2, Mat2, Vec2};
use ranka_rules::Colour;

use crate::grid::{Cell, Extent, Found, Lattice, Survey};
use crate::network::chance;
use crate::pyramid::Pyramid;
use crate::{PointReading, Reading, Sight};

/// The cells that are read beyond the outer lines.
const MARGIN: i32 = 2;
/// Two stones whose middles are nearer than this, in cells, are one stone seen twice.
const SAME_STONE: f32 = 0.5;
/// A white stone is doubted below this share of the brightness of others nearby.
const DULL: f32 = 0.85;

/// Moves a lattice onto what is seen of a board, and gives the last look that it took.
pub(crate) fn settle(
    picture: &Pyramid,
    mut lattice: Lattice,
    size: usize,
    most_looks: usize,
) -> (Found, Survey) {
    let board = Extent::square(size);
    let mut looks = 0;
    let survey = loop {
        let survey = Survey::take(picture, &lattice, board.widened(MARGIN));
        looks += 1;
        let Some(better) = survey.refit(&lattice, board) else {
            break survey;
        };
        let moved = better.farthest_from(&lattice, board);
        lattice = better;
        if moved < 0.15 || looks == most_looks {
            break survey;
        }
    };
    (Found::new(&lattice, &survey, board), survey)
}

/// The board looked at in several mirrors, whose mistakes differ. Each look is row by row.
pub(crate) fn looks(picture: &Pyramid, lattice: &Lattice, size: usize) -> Vec<Vec<Cell>> {
    let board = Extent::square(size);
    let mirrors = [
        (Vec2::X, Vec2::Y),
        (-Vec2::X, -Vec2::Y),
        (Vec2::Y, Vec2::X),
        (-Vec2::Y, -Vec2::X),
    ];
    let look = |(across, down)| {
        // Each is its own inverse.
        let axes = Mat2::from_cols(across, down);
        let mirror = Affine2::from_mat2_translation(axes, board.middle() - axes * board.middle());
        let survey = Survey::take(picture, &lattice.renumbered(mirror), board.widened(MARGIN));
        let mirrored = |point: IVec2| mirror.transform_point2(point.as_vec2()).round().as_ivec2();
        board
            .points()
            .filter_map(|point| survey.at(mirrored(point)).copied())
            .collect()
    };
    mirrors.map(look).into()
}

/// `distrust` is the share of a sight that counts as hidden where no grid is seen.
pub(crate) fn reading(
    lattice: &Lattice,
    size: usize,
    looks: &[Vec<Cell>],
    distrust: f32,
) -> Reading {
    let places: Vec<Vec2> = Extent::square(size)
        .points()
        .map(|point| point.as_vec2())
        .collect();
    let read = |(index, &place): (usize, &Vec2)| {
        let mean = |part: &dyn Fn(&Cell) -> f32| {
            looks.iter().map(|look| part(&look[index])).sum::<f32>() / looks.len() as f32
        };
        let mut trust = 1.0 - distrust * mean(&|cell| chance(-cell.on_grid)).powi(2);
        if is_seen_edge_on(lattice.axes(place)) {
            trust *= 1.0 - 0.1 * mean(&|cell| cell.sight.black + cell.sight.white);
        }
        let sight = Sight {
            empty: mean(&|cell| cell.sight.empty) * trust,
            black: mean(&|cell| cell.sight.black) * trust,
            white: mean(&|cell| cell.sight.white) * trust,
            hidden: 1.0 - (1.0 - mean(&|cell| cell.sight.hidden)) * trust,
        };
        let at = lattice.pixel(place, 0.0).to_array();
        PointReading {
            sight,
            at,
            centre: sight
                .stone()
                .map_or(at, |_| [0, 1].map(|axis| mean(&|cell| cell.pixel[axis]))),
            radius: 0.47 * lattice.axes(place).determinant().abs().sqrt(),
        }
    };
    let mut points: Vec<PointReading> = places.iter().enumerate().map(read).collect();
    let ways = places
        .iter()
        .zip(&points)
        .map(|(&place, point)| lattice.offset(place, lattice.stone_height, point.centre.into()));
    let ways: Vec<Vec2> = ways.collect();
    count_stones_once(&mut points, &ways, size);
    Reading { size, points }
}

/// Black stones that mirror a window can be pale enough to pass for white, though never as pale as
/// the white stones round them.
pub(crate) fn doubt_dull_whites(picture: &Pyramid, reading: &mut Reading) {
    let places = Extent::square(reading.size).points();
    let whites = places
        .zip(&mut reading.points)
        .filter(|(_, point)| point.sight.stone() == Some(Colour::White));
    let lit = whites.map(|(place, point)| {
        // The brightest part, since a number or a mark may cover the middle.
        let ways = [Vec2::ZERO, Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y];
        let parts =
            ways.map(|way| picture.brightness(Vec2::from(point.centre) + way * point.radius * 0.4));
        (
            (place, parts.into_iter().fold(0.0, f32::max)),
            &mut point.sight,
        )
    });
    let (lit, sights): (Vec<_>, Vec<_>) = lit.unzip();
    for (&(place, own), sight) in lit.iter().zip(sights) {
        let outshines = |&&(other, theirs): &&(IVec2, f32)| {
            (other - place).abs().max_element() <= 5 && own < theirs * DULL
        };
        if lit.iter().filter(outshines).count() >= 2 {
            let taken = (sight.white - 0.9).max(0.0);
            (sight.white, sight.black) = (sight.white - taken, sight.black + taken);
        }
    }
}

/// From under about 22 degrees a stone covers the point behind it, and may be read there too.
fn is_seen_edge_on(axes: Mat2) -> bool {
    let squares = axes.x_axis.length_squared() + axes.y_axis.length_squared();
    axes.determinant().abs() < 0.33 * squares
}

/// A stone between two points goes to the nearer, and both are left in doubt.
fn count_stones_once(points: &mut [PointReading], ways: &[Vec2], size: usize) {
    for index in 0..points.len() {
        for step in [IVec2::X, IVec2::Y, IVec2::ONE, IVec2::new(-1, 1)] {
            let beside = IVec2::new((index % size) as i32, (index / size) as i32) + step;
            if !Extent::square(size).contains(beside) {
                continue;
            }
            let other = beside.y as usize * size + beside.x as usize;
            let stone = points[index].sight.stone();
            let apart = (step.as_vec2() + ways[other] - ways[index]).length();
            if stone.is_some() && stone == points[other].sight.stone() && apart < SAME_STONE {
                let is_nearer = ways[index].length() < ways[other].length();
                for (point, keeps) in [(index, is_nearer), (other, !is_nearer)] {
                    let sight = &mut points[point].sight;
                    let share = if keeps { 0.6 } else { 0.4 };
                    let (black, white) = if sight.black > sight.white {
                        (share, 0.0)
                    } else {
                        (0.0, share)
                    };
                    *sight = Sight {
                        empty: 1.0 - share,
                        black,
                        white,
                        hidden: 0.0,
                    };
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stone_seen_from_two_points_counts_on_the_nearer() {
        let sight = Sight {
            empty: 0.0,
            black: 1.0,
            white: 0.0,
            hidden: 0.0,
        };
        let point = PointReading {
            sight,
            at: [0.0; 2],
            centre: [0.0; 2],
            radius: 1.0,
        };
        let mut reading = Reading {
            size: 2,
            points: vec![point; 4],
        };
        let ways = [0.55, -0.4, 0.1, -0.1].map(|x| Vec2::new(x, 0.0));
        count_stones_once(&mut reading.points, &ways, 2);
        assert_eq!(reading.rows(), [".X", "XX"]);
        assert_eq!(reading.doubtful(), [0, 1]);
    }
}
