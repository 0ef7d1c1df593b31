//! Small parts of scenes with their labels, as `training/windows.py` reads them.
//!
//! A network learns more from many boards than from all of a few, so each window is a new scene.

use glam::Vec2;

use crate::chance::Chance;
use crate::sensor::Sensor;
use crate::{Fill, Hand, Kind, Scene};

const SIDE: u32 = 176;
const MOST_LINES: usize = 19;

/// One record: the pixels, then little-endian floats. They are the board's size (0 for none), the
/// pixels in a cell, the column and row at the middle, how far a stone's height moves it in cells,
/// the four outer crossings in pixels, and for each point of a 19 by 19 board its stone (0, 1 for
/// Black or 2), the share of it that is hidden, and the pixel of its stone or crossing.
pub fn record(seed: u64) -> Vec<u8> {
    let chance = &mut Chance::new(!seed);
    let (mut scene, size) = some_scene(chance);
    let along = |chance: &mut Chance| match chance.below(3) {
        0 => chance.pick(&[0.0, (size - 1) as f32]) + chance.within(-2.0..2.0),
        _ => chance.within(1.0..(size - 2) as f32),
    };
    let middle = Vec2::new(along(chance), along(chance));
    let cell = chance.scale(9.0..32.0);
    zoom(&mut scene, middle, cell);
    if scene.kind != Kind::Screenshot {
        scene.sensor = Sensor::camera(chance, cell, scene.kind == Kind::PhotoOfDiagram);
    }
    if scene.kind == Kind::Photo && chance.happens(0.13) {
        let mut hand = Hand::random(chance, middle);
        hand.tip += chance.scatter() * 2.0 - hand.towards * chance.maybe(0.6, 0.0..11.0);
        scene.hand = Some(hand);
    }

    let (lens, place) = (scene.camera.lens(), middle * scene.board.pitch);
    let parallax = (place - lens.eye.truncate()) / lens.eye.z / scene.board.pitch;
    let lines = if scene.kind == Kind::NoBoard { 0 } else { size };
    let mut labels = vec![
        lines as f32,
        cell,
        middle.x,
        middle.y,
        parallax.x,
        parallax.y,
    ];
    labels.extend(scene.corners().as_flattened());
    let outline = scene.hand_in_room().map(|hand| hand.outline(&lens));
    for (row, column) in
        (0..MOST_LINES).flat_map(|row| (0..MOST_LINES).map(move |column| (row, column)))
    {
        if row.max(column) >= lines {
            labels.extend([0.0; 4]);
            continue;
        }
        let index = row * size + column;
        let at = Vec2::from(scene.pixel_of(index));
        let probes =
            [Vec2::ZERO, Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].map(|way| at + way * cell * 0.25);
        let hidden = outline.as_ref().map_or(0, |covers| {
            probes.into_iter().filter(|&at| covers(at)).count()
        });
        let stone = scene.stones[index].map_or(0, |stone| stone.colour as usize + 1);
        labels.extend([stone as f32, hidden as f32 / 5.0, at.x, at.y]);
    }
    let mut record = scene.render(0).into_raw();
    record.extend(labels.into_iter().flat_map(f32::to_le_bytes));
    record
}

fn some_scene(chance: &mut Chance) -> (Scene, usize) {
    let kind = match chance.below(100) {
        0..11 => Kind::Screenshot,
        11..16 => Kind::PhotoOfDiagram,
        16..21 => Kind::NoBoard,
        _ => Kind::Photo,
    };
    let fill = match chance.below(20) {
        0 => Fill::Empty,
        1..5 => Fill::Opening,
        5..12 => Fill::Middle,
        12..18 => Fill::Late,
        _ => Fill::Covered,
    };
    let size = if kind == Kind::NoBoard {
        9
    } else {
        chance.pick(&[9, 13, 19, 19])
    };
    let mut scene = Scene::of_kind(chance.seed(), size, kind);
    scene.fill(fill);
    (scene, size)
}

/// Makes the picture a window on `middle`, where a cell has the area of `cell` squared.
fn zoom(scene: &mut Scene, middle: Vec2, cell: f32) {
    let (camera, place) = (&mut scene.camera, middle * scene.board.pitch);
    (camera.width, camera.height, camera.distortion) = (SIDE, SIDE, 0.0);
    let lens = camera.lens();
    let at = lens.project(place, 0.0);
    let [across, down] = [Vec2::X, Vec2::Y].map(|way| lens.project(place + way, 0.0) - at);
    let zoom = cell / across.perp_dot(down).abs().sqrt();
    camera.focal *= zoom;
    camera.centre = camera.size() / 2.0 - (at - camera.centre) * zoom;
}
