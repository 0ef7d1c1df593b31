use ranka_scenes::{Fill, Hand, Scene, Vec2};
use ranka_vision::{Hints, Reading, ScanError, Tracker};

use crate::scanning::{game, picture};

fn started(scene: &Scene) -> Tracker {
    let mut tracker = Tracker::new(Hints::default());
    assert_eq!(next(&mut tracker, scene).rows(), scene.rows());
    tracker
}

fn next(tracker: &mut Tracker, scene: &Scene) -> Reading {
    tracker.read(&picture(scene.render(0))).unwrap()
}

#[test]
fn the_grid_is_held_through_nudges_of_any_size() {
    let mut scene = game(13, Fill::Middle);
    scene.camera.focal *= 0.8;
    let mut tracker = started(&scene);
    for cells in [0.2, -0.5, 1.0, -2.0] {
        scene.camera.target.x += cells;
        assert_eq!(
            next(&mut tracker, &scene).rows(),
            scene.rows(),
            "{cells} cells"
        );
    }
}

#[test]
fn the_way_up_stays_when_the_board_is_turned() {
    let mut scene = game(9, Fill::Middle);
    scene.camera.focal *= 0.7;
    let mut tracker = started(&scene);
    for _ in 0..4 {
        scene.camera.azimuth += 0.4;
        assert_eq!(next(&mut tracker, &scene).rows(), scene.rows());
    }
}

#[test]
fn a_hand_hides_points_and_makes_no_stones() {
    let mut scene = game(13, Fill::Empty);
    let mut tracker = started(&scene);
    scene.hand = Some(Hand {
        tip: Vec2::new(6.0, 3.0),
        height: 0.6,
        towards: Vec2::Y,
        holding: None,
        person: 3,
        pose: 3,
    });
    let reading = next(&mut tracker, &scene);
    assert_eq!(reading.rows(), scene.rows());
    assert!(reading.points[8 * 13 + 6].sight.hidden > 0.8);
    assert!(reading.points[0].sight.empty > 0.9);
}

#[test]
fn a_covered_lens_loses_only_its_own_frames() {
    let scene = game(9, Fill::Middle);
    let mut tracker = started(&scene);
    let dark = picture(image::RgbImage::new(640, 480));
    for _ in 0..5 {
        assert_eq!(tracker.read(&dark), Err(ScanError::NoBoard));
    }
    assert_eq!(next(&mut tracker, &scene).rows(), scene.rows());
}
