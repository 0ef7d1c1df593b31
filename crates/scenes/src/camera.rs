//! Where the picture is taken from.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Vec2, Vec3A};

use crate::chance::Chance;

/// Angles are in radians. A pixel's middle is at its index plus a half.
#[derive(Clone, Copy, Debug)]
pub struct Camera {
    /// The place on the board's plane that it points at.
    pub target: Vec2,
    pub distance: f32,
    /// Round the board. At 0 the top row is the farthest.
    pub azimuth: f32,
    /// Above the board's plane.
    pub elevation: f32,
    pub roll: f32,
    /// The focal length in pixels.
    pub focal: f32,
    /// The pixel that shows `target`.
    pub centre: Vec2,
    /// Barrel distortion, when above 0.
    pub distortion: f32,
    pub width: u32,
    pub height: u32,
}

/// A camera with its axes worked out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lens {
    pub eye: Vec3A,
    right: Vec3A,
    down: Vec3A,
    forward: Vec3A,
    camera: Camera,
}

impl Camera {
    /// From a seat at a board that is `extent` across, not yet aimed.
    pub(crate) fn seated(chance: &mut Chance, extent: Vec2) -> Camera {
        let side = chance.below(4) as f32 * FRAC_PI_2;
        let aside = chance.maybe(0.3, -PI..PI);
        let degrees = match chance.below(10) {
            0..2 => chance.within(27.0..40.0),
            2..7 => chance.within(40.0..68.0),
            _ => chance.within(68.0..90.0),
        };
        Camera {
            azimuth: side + aside + chance.normal() * 0.1,
            elevation: degrees.to_radians(),
            roll: chance.normal() * 0.05,
            distance: (extent.x + 3.0) * chance.scale(0.95..2.8),
            ..Camera::overhead(extent)
        }
    }

    /// So far above that there is no perspective, as in a screenshot.
    pub(crate) fn overhead(extent: Vec2) -> Camera {
        Camera {
            target: extent / 2.0,
            distance: 500.0,
            azimuth: 0.0,
            elevation: FRAC_PI_2,
            roll: 0.0,
            focal: 1000.0,
            centre: Vec2::new(320.0, 240.0),
            distortion: 0.0,
            width: 640,
            height: 480,
        }
    }

    /// The same view in a picture of another size.
    pub fn resize(&mut self, width: u32, height: u32) {
        let (old, new) = (self.size(), Vec2::new(width as f32, height as f32));
        let scale = (new / old).min_element();
        self.centre = new / 2.0 + (self.centre - old / 2.0) * scale;
        self.focal *= scale;
        (self.width, self.height) = (width, height);
    }

    /// Zooms and shifts so that `places` are in the middle and take `share` of the picture.
    pub(crate) fn frame(&mut self, places: &[Vec2], share: f32) {
        let lens = self.lens();
        let pixels = || places.iter().map(|&at| lens.project(at, 0.0) - self.centre);
        let (low, high) = (
            pixels().fold(Vec2::MAX, Vec2::min),
            pixels().fold(Vec2::MIN, Vec2::max),
        );
        let zoom = share * (self.size() / (high - low)).min_element();
        self.focal *= zoom;
        self.centre = self.size() / 2.0 - (low + high) / 2.0 * zoom;
    }

    pub(crate) fn size(&self) -> Vec2 {
        Vec2::new(self.width as f32, self.height as f32)
    }

    pub(crate) fn lens(&self) -> Lens {
        let (round, up) = (
            Vec2::from_angle(self.azimuth),
            Vec2::from_angle(self.elevation),
        );
        let back = Vec3A::new(round.y * up.x, round.x * up.x, up.y);
        let level = Vec3A::new(round.x, -round.y, 0.0);
        let sinking = Vec3A::new(round.y * up.y, round.x * up.y, -up.x);
        let roll = Vec2::from_angle(self.roll);
        Lens {
            eye: lifted(self.target, 0.0) + back * self.distance,
            right: level * roll.x + sinking * roll.y,
            down: sinking * roll.x - level * roll.y,
            forward: -back,
            camera: *self,
        }
    }
}

impl Lens {
    #[inline]
    pub fn ray(&self, pixel: Vec2) -> Vec3A {
        let bent = (pixel - self.camera.centre) / self.camera.focal;
        let flat = bent * (1.0 + self.camera.distortion * bent.length_squared());
        (self.forward + self.right * flat.x + self.down * flat.y).normalize()
    }

    pub fn project(&self, at: Vec2, height: f32) -> Vec2 {
        let towards = lifted(at, height) - self.eye;
        let flat =
            Vec2::new(towards.dot(self.right), towards.dot(self.down)) / self.depth(at, height);
        let straighten =
            |bent: Vec2| flat / (1.0 + self.camera.distortion * bent.length_squared().min(1.0));
        self.camera.centre + straighten(straighten(straighten(flat))) * self.camera.focal
    }

    /// The pixels that one cell takes here, when it is square on to the camera.
    pub fn scale(&self, at: Vec2, height: f32) -> f32 {
        self.camera.focal / self.depth(at, height)
    }

    pub fn depth(&self, at: Vec2, height: f32) -> f32 {
        (lifted(at, height) - self.eye).dot(self.forward).max(0.01)
    }
}

#[inline]
pub(crate) fn lifted(at: Vec2, height: f32) -> Vec3A {
    Vec3A::new(at.x, at.y, height)
}
