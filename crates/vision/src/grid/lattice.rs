//! The map from a board's columns and rows to pixels.

use glam::{Affine2, IVec2, Mat2, Mat3, Vec2, Vec3};

use super::Extent;
use super::least_squares::LeastSquares;

/// The usual height of a stone's middle above the board, in cells.
const STONE_HEIGHT: f32 = 0.18;
/// How far crossings and stones are usually seen from their places, in cells.
const CROSSING_SPREAD: f32 = 0.05;
const STONE_SPREAD: f32 = 0.12;
const BEND_TERMS: usize = 10;

/// A crossing or a stone that was seen.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sighting {
    pub point: IVec2,
    pub pixel: Vec2,
    /// The chance that it is a stone.
    pub stone: f32,
    pub weight: f32,
}

/// A plane in perspective, bent a little by the lens or by the board's own warp.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lattice {
    /// From columns and rows to the plane's own coordinates, whose origin is amid the sightings.
    numbering: Affine2,
    perspective: Mat3,
    /// A cubic in the plane's coordinates over `reach`.
    bend: [Vec2; BEND_TERMS],
    reach: f32,
    /// Where the camera is, over the plane.
    eye: Vec3,
    pub stone_height: f32,
    pub picture: Vec2,
}

impl Lattice {
    /// `picture` is the picture's size. `None` if the sightings do not fix a plane.
    pub fn fit(sightings: &[Sighting], picture: Vec2) -> Option<Lattice> {
        let places = || sightings.iter().map(|seen| seen.point.as_vec2());
        let middle = places().sum::<Vec2>() / sightings.len() as f32;
        let mut lattice = Lattice {
            numbering: Affine2::from_translation(-middle),
            perspective: Mat3::IDENTITY,
            bend: [Vec2::ZERO; BEND_TERMS],
            reach: places()
                .map(|at| (at - middle).abs().max_element())
                .fold(1.0, f32::max),
            eye: Vec3::Z * 1e6,
            stone_height: STONE_HEIGHT,
            picture,
        };
        let spread =
            |seen: &Sighting| CROSSING_SPREAD + (STONE_SPREAD - CROSSING_SPREAD) * seen.stone;
        let mut weights: Vec<f32> = sightings
            .iter()
            .map(|seen| seen.weight / spread(seen).powi(2))
            .collect();
        // A few points say nothing of where the camera is, nor of a bend.
        let rounds = if sightings.len() < 25 { 0 } else { 2 };
        lattice.fit_perspective(sightings, &weights)?;
        for _ in 0..rounds {
            lattice.eye = lattice.locate_camera();
            for (weight, seen) in weights.iter_mut().zip(sightings) {
                let place = seen.point.as_vec2();
                let miss = lattice.offset(place, seen.stone * lattice.stone_height, seen.pixel);
                *weight = seen.weight / (spread(seen).powi(2) + miss.length_squared() / 4.0);
            }
            lattice.fit_perspective(sightings, &weights)?;
            lattice.fit_bend(sightings, &weights)?;
        }
        Some(lattice)
    }

    /// Through four corners, clockwise from the first point.
    pub fn through(corners: [Vec2; 4], size: usize, picture: Vec2) -> Option<Lattice> {
        let points = [IVec2::ZERO, IVec2::X, IVec2::ONE, IVec2::Y];
        let sightings = [0, 1, 2, 3].map(|index| Sighting {
            point: points[index] * (size as i32 - 1),
            pixel: corners[index],
            stone: 0.0,
            weight: 1e4,
        });
        let mut lattice = Lattice::fit(&sightings, picture)?;
        lattice.eye = lattice.locate_camera();
        Some(lattice)
    }

    fn fit_perspective(&mut self, sightings: &[Sighting], weights: &[f32]) -> Option<()> {
        let pixels = || sightings.iter().map(|seen| seen.pixel);
        let middle = pixels().sum::<Vec2>() / sightings.len() as f32;
        let cell = pixels().map(|at| at.distance(middle)).fold(1e-3, f32::max) / self.reach;
        let mut problem = LeastSquares::<8>::new();
        for (seen, &weight) in sightings.iter().zip(weights) {
            let at = self.numbering.transform_point2(seen.point.as_vec2());
            let Vec2 { x, y } = at + self.parallax(at) * seen.stone * self.stone_height;
            let Vec2 { x: u, y: v } = (seen.pixel - middle) / cell;
            problem.add([x, y, 1.0, 0.0, 0.0, 0.0, -u * x, -u * y], u, weight);
            problem.add([0.0, 0.0, 0.0, x, y, 1.0, -v * x, -v * y], v, weight);
        }
        problem.expect(6, 0.0, 0.03);
        problem.expect(7, 0.0, 0.03);
        let [a, b, c, d, e, f, g, h] = problem.solve()?;
        let to_pixels = Mat3::from_scale_angle_translation(Vec2::splat(cell), 0.0, middle);
        self.perspective = to_pixels * Mat3::from_cols_array(&[a, d, g, b, e, h, c, f, 1.0]);
        (self.perspective.determinant().abs() > 1e-2).then_some(())
    }

    fn fit_bend(&mut self, sightings: &[Sighting], weights: &[f32]) -> Option<()> {
        const HEIGHT: usize = 2 * BEND_TERMS;
        let (mut problem, inverse) = (
            LeastSquares::<{ HEIGHT + 1 }>::new(),
            self.perspective.inverse(),
        );
        for (seen, &weight) in sightings.iter().zip(weights) {
            let at = self.numbering.transform_point2(seen.point.as_vec2());
            let miss = projected(inverse, seen.pixel) - at;
            for axis in 0..2 {
                let mut row = [0.0; HEIGHT + 1];
                row[axis * BEND_TERMS..][..BEND_TERMS].copy_from_slice(&self.bend_terms(at));
                row[HEIGHT] = self.parallax(at)[axis] * seen.stone;
                problem.add(row, miss[axis], weight);
            }
        }
        (0..HEIGHT).for_each(|term| problem.expect(term, 0.0, 0.025));
        problem.expect(HEIGHT, STONE_HEIGHT, 0.05);
        let solution = problem.solve()?;
        self.bend =
            std::array::from_fn(|term| Vec2::new(solution[term], solution[BEND_TERMS + term]));
        self.stone_height = solution[HEIGHT].clamp(0.0, 0.3);
        Some(())
    }

    fn bend_terms(&self, at: Vec2) -> [f32; BEND_TERMS] {
        // A cubic runs wild beyond its data.
        let Vec2 { x, y } = (at / self.reach).clamp(Vec2::splat(-1.2), Vec2::splat(1.2));
        [
            1.0,
            x,
            y,
            x * x,
            x * y,
            y * y,
            x * x * x,
            x * x * y,
            x * y * y,
            y * y * y,
        ]
    }

    /// Takes the focal length that makes the cells most nearly square, and is most like a phone's.
    fn locate_camera(&self) -> Vec3 {
        let longest = self.picture.max_element();
        let view = |zoom: f32| {
            let focal = Vec2::splat(0.85 * longest * zoom);
            Mat3::from_scale_angle_translation(focal, 0.0, self.picture / 2.0).inverse()
                * self.perspective
        };
        let strangeness = |&zoom: &f32| {
            let (across, down) = (view(zoom).x_axis, view(zoom).y_axis);
            let skew = across.normalize().dot(down.normalize());
            let stretch = (across.length() / down.length()).ln();
            (skew / 0.03).powi(2) + (stretch / 0.08).powi(2) + (zoom.ln() / 0.4).powi(2)
        };
        let zooms = [0.6, 0.75, 0.87, 1.0, 1.2, 1.5, 2.0, 2.8];
        let view = view(
            zooms
                .into_iter()
                .min_by(|a, b| strangeness(a).total_cmp(&strangeness(b)))
                .unwrap_or(1.0),
        );
        let normal = view.x_axis.cross(view.y_axis);
        let foot = view.inverse() * normal;
        let height = view.z_axis.dot(normal.normalize()).abs() / normal.length().sqrt();
        (foot.truncate() / foot.z).extend(height)
    }

    /// How far from its place something one cell up is seen.
    fn parallax(&self, at: Vec2) -> Vec2 {
        ((at - self.eye.truncate()) / self.eye.z).clamp_length_max(2.5)
    }

    fn on_plane(&self, place: Vec2, height: f32) -> Vec2 {
        let at = self.numbering.transform_point2(place);
        let bend: Vec2 = self
            .bend
            .iter()
            .zip(self.bend_terms(at))
            .map(|(way, term)| way * term)
            .sum();
        at + bend + self.parallax(at) * height
    }

    /// The pixel of something `height` cells above a column and row.
    pub fn pixel(&self, place: Vec2, height: f32) -> Vec2 {
        projected(self.perspective, self.on_plane(place, height))
    }

    /// The way from a place to what a pixel near it shows, in cells.
    pub fn offset(&self, place: Vec2, height: f32, pixel: Vec2) -> Vec2 {
        let way = projected(self.perspective.inverse(), pixel) - self.on_plane(place, height);
        self.numbering.matrix2.inverse() * way
    }

    /// The pixels from a place to the next column, and to the next row.
    pub fn axes(&self, place: Vec2) -> Mat2 {
        let step =
            |way: Vec2| self.pixel(place + way / 2.0, 0.0) - self.pixel(place - way / 2.0, 0.0);
        Mat2::from_cols(step(Vec2::X), step(Vec2::Y))
    }

    /// The most that any of these points has moved, in cells.
    pub fn farthest_from(&self, earlier: &Lattice, extent: Extent) -> f32 {
        let moved = |place: Vec2| earlier.offset(place, 0.0, self.pixel(place, 0.0)).length();
        extent
            .points()
            .map(|point| moved(point.as_vec2()))
            .fold(0.0, f32::max)
    }

    /// The same points under other numbers. `old` gives the present ones from the new.
    pub fn renumbered(&self, old: Affine2) -> Lattice {
        Lattice {
            numbering: self.numbering * old,
            ..*self
        }
    }
}

/// What is at or beyond the horizon goes far out of the picture.
fn projected(map: Mat3, at: Vec2) -> Vec2 {
    let seen = map * at.extend(1.0);
    if seen.z > 1e-6 {
        seen.truncate() / seen.z
    } else {
        Vec2::splat(-1e5)
    }
}
