//! Everything in one picture, and the order in which it is painted.

use glam::{Vec2, Vec3A};
use image::RgbImage;
use ranka_rules::Colour;

use crate::board::Board;
use crate::camera::lifted;
use crate::canvas::Canvas;
use crate::chance::Chance;
use crate::diagram::Diagram;
use crate::position::{jostle, lay_out};
use crate::sensor::Sensor;
use crate::stone::{Placed, StoneSet};
use crate::table::Table;
use crate::{Camera, Fill, Hand, Light};

/// No stone lies farther from its point.
const REACH: f32 = 0.42;

/// What a picture is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Photo,
    Screenshot,
    /// A screen or a book, seen through a camera.
    PhotoOfDiagram,
    /// A cloth, a floor, a chessboard or a keyboard.
    NoBoard,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stone {
    pub colour: Colour,
    /// From its point, in cells.
    pub offset: Vec2,
}

#[derive(Clone, Debug)]
pub struct Scene {
    /// Row by row from the top left.
    pub stones: Vec<Option<Stone>>,
    pub hand: Option<Hand>,
    pub camera: Camera,
    pub light: Light,
    pub(crate) kind: Kind,
    pub(crate) board: Board,
    pub(crate) sensor: Sensor,
    set: StoneSet,
    diagram: Option<Diagram>,
    table: Table,
    /// How far stones usually lie from their points.
    sloppiness: f32,
    seed: u64,
}

impl Scene {
    /// An empty board in good light, seen from a seat, in 640 by 480 pixels.
    pub fn plain(size: usize) -> Scene {
        let board = Board::plain(size);
        let mut scene = Scene {
            stones: vec![None; size * size],
            hand: None,
            camera: Camera {
                distance: (size + 2) as f32 * 1.8,
                azimuth: 0.06,
                elevation: 1.1,
                ..Camera::overhead(board.extent())
            },
            light: Light::even(),
            kind: Kind::Photo,
            board,
            sensor: Sensor::PERFECT,
            set: StoneSet::plain(),
            diagram: None,
            table: Table::plain(),
            sloppiness: 0.04,
            seed: 0,
        };
        scene.camera.frame(&scene.outline(), 0.9);
        scene
    }

    /// An empty board of any wood, in any room, seen from any seat, in 640 by 480 pixels.
    pub fn random(seed: u64, size: usize) -> Scene {
        Scene::of_kind(seed, size, Kind::Photo)
    }

    pub fn of_kind(seed: u64, size: usize, kind: Kind) -> Scene {
        let chance = &mut Chance::new(seed);
        let is_drawn = matches!(kind, Kind::Screenshot | Kind::PhotoOfDiagram);
        let board = if is_drawn {
            Board::drawn(chance, size)
        } else {
            Board::real(chance, size)
        };
        let (extent, paper) = (board.extent(), board.wood.colour);
        let mut camera = Camera::seated(chance, extent);
        let mut set = StoneSet::random(chance);
        if is_drawn {
            set.height = 0.0;
            camera.elevation = chance.within(0.9..1.57);
            camera.azimuth = chance.normal() * 0.06;
        }
        let mirror = (camera.lens().eye - lifted(extent / 2.0, 0.0)).normalize()
            * Vec3A::new(-1.0, -1.0, 1.0);
        let mut scene = Scene {
            stones: vec![None; size * size],
            hand: None,
            camera,
            light: Light::random(chance, extent / 2.0, mirror),
            kind,
            sensor: Sensor::camera(chance, 16.0, is_drawn),
            set,
            diagram: is_drawn.then(|| Diagram::random(chance, paper)),
            table: match kind {
                Kind::Photo => Table::random(chance),
                Kind::NoBoard => Table::decoy(chance),
                _ => Table::page(chance, paper),
            },
            sloppiness: if is_drawn {
                chance.maybe(0.15, 0.02..0.06)
            } else {
                chance.within(0.03..0.15)
            },
            board,
            seed: chance.seed(),
        };
        match kind {
            Kind::Screenshot => {
                scene.camera = Camera::overhead(extent);
                scene.light = Light::even();
                scene.sensor = Sensor::screenshot(chance);
            }
            Kind::NoBoard => (scene.board.thickness, scene.board.pitch) = (0.0, Vec2::ONE),
            _ => {}
        }
        scene
            .camera
            .frame(&scene.outline(), chance.within(0.72..1.0));
        if kind != Kind::Screenshot {
            scene.camera.distortion = chance.maybe(0.5, -0.04..0.1);
        }
        scene
    }

    pub fn size(&self) -> usize {
        self.board.size
    }

    /// Puts a stone down about as neatly as this scene's players do, or lifts one.
    pub fn set(&mut self, index: usize, colour: Option<Colour>) {
        let offset = Chance::new(self.seed ^ index as u64).scatter() * self.sloppiness * 0.8;
        self.stones[index] = colour.map(|colour| Stone { colour, offset });
    }

    /// Replaces all the stones.
    pub fn fill(&mut self, fill: Fill) {
        let size = self.size();
        self.stones = lay_out(&mut Chance::new(!self.seed), size, fill, self.sloppiness);
        if self.diagram.is_none() {
            jostle(
                &mut self.stones,
                size,
                self.board.pitch,
                self.set.radius,
                REACH,
            );
        }
    }

    /// From the top row down: `.` empty, `X` Black, `O` White.
    pub fn rows(&self) -> Vec<String> {
        let letter = |stone: &Option<Stone>| match stone.map(|stone| stone.colour) {
            None => '.',
            Some(Colour::Black) => 'X',
            Some(Colour::White) => 'O',
        };
        let rows = self.stones.chunks(self.size());
        rows.map(|row| row.iter().map(letter).collect()).collect()
    }

    /// Where the picture shows a point's stone, or else its crossing.
    pub fn pixel_of(&self, index: usize) -> [f32; 2] {
        let (offset, height) = self.stones[index].map_or((Vec2::ZERO, 0.0), |stone| {
            (stone.offset, self.stone_height())
        });
        self.camera
            .lens()
            .project(self.board.place(index) + offset, height)
            .into()
    }

    /// The outermost crossings in the picture, clockwise from the first point.
    pub fn corners(&self) -> [[f32; 2]; 4] {
        let (size, lens) = (self.size(), self.camera.lens());
        [0, size - 1, size * size - 1, size * (size - 1)]
            .map(|index| lens.project(self.board.place(index), 0.0).into())
    }

    pub(crate) fn stone_height(&self) -> f32 {
        self.set.height
    }

    /// What must be in the picture for every stone to show.
    fn outline(&self) -> [Vec2; 4] {
        let (low, high) = (Vec2::splat(-0.8), self.board.extent() + 0.8);
        [
            low,
            Vec2::new(high.x, low.y),
            high,
            Vec2::new(low.x, high.y),
        ]
    }

    /// `frame` picks the sensor's noise, which is all that differs between two calls.
    pub fn render(&self, frame: u64) -> RgbImage {
        let mut canvas = Canvas::new(&self.camera);
        let canvas = &mut canvas;
        let (board, has_board) = (&self.board, self.kind != Kind::NoBoard);
        self.table.paint(canvas, board, |pixel| {
            has_board && board.outside(pixel.ground) < -pixel.width()
        });
        let mut stones = Vec::new();
        if self.diagram.is_none() {
            let mut loose = self.table.lay_bowls(canvas, board);
            self.light_stones(canvas, &mut loose, self.table.colours[0]);
        }
        if has_board {
            board.paint(canvas);
            stones.extend(self.stones.iter().enumerate().filter_map(|(index, stone)| {
                stone.map(|stone| Placed {
                    colour: stone.colour,
                    at: board.place(index) + stone.offset,
                    base: 0.0,
                    seed: self.seed ^ index as u64,
                })
            }));
        }
        if let Some(diagram) = &self.diagram {
            let empty = (0..self.stones.len()).filter(|&index| self.stones[index].is_none());
            diagram.paint(
                canvas,
                board,
                &std::mem::take(&mut stones),
                empty.map(|index| board.place(index)),
            );
        }
        self.light.fall_on(canvas);
        if has_board && self.kind != Kind::Screenshot {
            board.gleam(canvas, &self.light);
        }
        if let Some(hand) = self.hand_in_room() {
            hand.cast_shadow(canvas, &self.light);
            stones.extend(hand.stone());
        }
        self.light_stones(canvas, &mut stones, board.wood.colour);
        if let Some(hand) = self.hand_in_room() {
            hand.paint(canvas, Chance::new(hand.pose).maybe(0.3, 0.1..0.8));
        }
        self.sensor
            .develop(canvas, self.light.gain, self.seed ^ frame)
    }

    pub(crate) fn hand_in_room(&self) -> Option<Hand> {
        self.hand.map(|hand| Hand {
            tip: hand.tip * self.board.pitch,
            ..hand
        })
    }

    fn light_stones(&self, canvas: &mut Canvas, stones: &mut [Placed], ground: Vec3A) {
        let eye = canvas.lens.eye;
        let distance = |stone: &Placed| eye.distance(lifted(stone.at, 0.0)) - stone.base * 50.0;
        stones.sort_by(|a, b| distance(b).total_cmp(&distance(a)));
        for stone in stones.iter().filter(|stone| stone.base <= 0.0) {
            self.set.cast_shadow(canvas, &self.light, stone);
        }
        for stone in stones.iter() {
            self.set.paint(canvas, &self.light, ground, stone);
        }
    }
}
