use image::imageops;
use ranka_scenes::{Fill, Kind, Scene};
use ranka_vision::{Hints, Picture, Reading, ScanError, scan};

pub fn picture(image: image::RgbImage) -> Picture {
    Picture::from_rgb(image.width(), image.height(), image.into_raw()).unwrap()
}

fn read(scene: &Scene, hints: Hints) -> Result<Reading, ScanError> {
    scan(&picture(scene.render(0)), &hints)
}

pub fn game(size: usize, fill: Fill) -> Scene {
    let mut scene = Scene::plain(size);
    scene.fill(fill);
    scene
}

fn turned_clockwise(rows: &[String]) -> Vec<String> {
    let column = |x| {
        rows.iter()
            .rev()
            .map(|row| char::from(row.as_bytes()[x]))
            .collect()
    };
    (0..rows.len()).map(column).collect()
}

/// The points that are read wrongly, whichever way up fits best.
fn faults(scene: &Scene, reading: &Reading) -> Vec<usize> {
    let seen = reading.rows().concat().into_bytes();
    let ways_up = std::iter::successors(Some(scene.rows()), |rows| Some(turned_clockwise(rows)));
    let faults = ways_up.take(4).map(|rows| {
        let truth = rows.concat().into_bytes();
        (0..seen.len())
            .filter(|&i| seen[i] != truth[i])
            .collect::<Vec<_>>()
    });
    faults.min_by_key(Vec::len).unwrap()
}

fn given(corners: [[f32; 2]; 4]) -> Hints {
    Hints {
        size: None,
        corners: Some(corners),
    }
}

#[test]
fn the_usual_sizes_are_found_from_empty_to_covered() {
    for (size, fill) in [
        (9, Fill::Empty),
        (13, Fill::Middle),
        (19, Fill::Late),
        (19, Fill::Covered),
    ] {
        let scene = game(size, fill);
        let reading = read(&scene, Hints::default()).unwrap();
        assert_eq!(reading.rows(), scene.rows(), "{size} {fill:?}");
        for (found, truth) in reading.corners().iter().zip(scene.corners()) {
            let miss = (found[0] - truth[0]).hypot(found[1] - truth[1]);
            assert!(
                miss < reading.points[0].radius / 2.0,
                "{size} {fill:?}: {found:?}, not {truth:?}"
            );
        }
    }
}

#[test]
fn the_position_is_as_the_photographer_saw_it() {
    let scene = game(9, Fill::Middle);
    let (mut image, mut rows) = (scene.render(0), scene.rows());
    for _ in 0..3 {
        (image, rows) = (imageops::rotate90(&image), turned_clockwise(&rows));
        assert_eq!(
            scan(&picture(image.clone()), &Hints::default())
                .unwrap()
                .rows(),
            rows
        );
    }
}

#[test]
fn a_board_is_read_from_low_over_its_corner() {
    let mut scene = game(13, Fill::Late);
    (scene.camera.azimuth, scene.camera.elevation) = (0.7, 0.55);
    scene.camera.focal *= 0.9;
    assert_eq!(read(&scene, Hints::default()).unwrap().rows(), scene.rows());
}

#[test]
fn from_just_above_the_table_a_stone_read_twice_is_doubted() {
    let mut scene = game(19, Fill::Opening);
    scene.camera.resize(1280, 960);
    scene.camera.elevation = 0.37;
    scene.camera.focal *= 0.9;
    let reading = read(&scene, Hints::default()).unwrap();
    assert_eq!(reading.size, 19);
    for (index, point) in reading.points.iter().enumerate() {
        let is_invented = point.sight.stone().is_some() && scene.stones[index].is_none();
        assert!(!is_invented || point.sight.is_doubtful(), "point {index}");
    }
}

#[test]
fn black_stones_that_mirror_a_window_are_doubted_if_read_as_white() {
    let mut scene = Scene::random(2 << 32 | 127, 19);
    scene.fill(Fill::Late);
    scene.camera.resize(1024, 768);
    let reading = read(&scene, Hints::default()).unwrap();
    let faults = faults(&scene, &reading);
    let doubted = faults
        .iter()
        .filter(|index| reading.doubtful().contains(index))
        .count();
    assert!(
        doubted * 10 >= faults.len() * 9,
        "{doubted} of {}",
        faults.len()
    );
}

#[test]
fn a_size_one_too_large_is_refused() {
    let hints = Hints {
        size: Some(14),
        corners: None,
    };
    assert_eq!(
        read(&game(13, Fill::Middle), hints),
        Err(ScanError::NoBoard)
    );
}

#[test]
fn a_board_in_near_darkness_is_read_without_doubt() {
    let mut scene = game(13, Fill::Late);
    scene.light.gain *= 0.04;
    let reading = read(&scene, Hints::default()).unwrap();
    assert_eq!(reading.rows(), scene.rows());
    assert_eq!(reading.doubtful(), [0; 0]);
}

#[test]
fn screenshots_and_diagrams_are_read() {
    for seed in 0..4 {
        let mut scene = Scene::of_kind(seed, 13, Kind::Screenshot);
        scene.fill(Fill::Middle);
        assert_eq!(
            read(&scene, Hints::default()).unwrap().rows(),
            scene.rows(),
            "seed {seed}"
        );
    }
}

#[test]
fn another_size_is_named_and_read_once_it_is_given() {
    let scene = game(11, Fill::Middle);
    assert_eq!(
        read(&scene, Hints::default()),
        Err(ScanError::UnusualSize(11))
    );
    let sized = |size| {
        read(
            &scene,
            Hints {
                size: Some(size),
                corners: None,
            },
        )
    };
    assert_eq!(sized(11).unwrap().rows(), scene.rows());
    assert_eq!(sized(9), Err(ScanError::NoBoard));
    assert_eq!(sized(53), Err(ScanError::BadSize(53)));
}

#[test]
fn patterns_and_specks_are_no_board() {
    for seed in 0..4 {
        let scene = Scene::of_kind(seed, 9, Kind::NoBoard);
        assert_eq!(
            read(&scene, Hints::default()),
            Err(ScanError::NoBoard),
            "seed {seed}"
        );
    }
    for (width, height) in [(1, 1), (3, 900), (2000, 2)] {
        let speck = picture(image::RgbImage::new(width, height));
        assert_eq!(scan(&speck, &Hints::default()), Err(ScanError::NoBoard));
    }
}

#[test]
fn a_part_of_a_board_is_not_taken_for_a_smaller_one() {
    let mut scene = game(19, Fill::Middle);
    scene.camera.resize(480, 480);
    scene.camera.focal *= 2.9;
    assert_eq!(read(&scene, Hints::default()), Err(ScanError::NoBoard));
}

#[test]
fn corners_go_either_way_round_and_need_not_be_exact() {
    let scene = game(13, Fill::Middle);
    let [a, b, c, d] = scene.corners();
    let outward = |[x, y]: [f32; 2]| [320.0 + (x - 320.0) * 1.13, 240.0 + (y - 240.0) * 1.13];
    for corners in [[a, b, c, d], [a, d, c, b], [a, b, c, d].map(outward)] {
        assert_eq!(read(&scene, given(corners)).unwrap().rows(), scene.rows());
    }
    let from_the_side = read(&scene, given([d, a, b, c])).unwrap();
    assert_eq!(from_the_side.rows(), turned_clockwise(&scene.rows()));
}

#[test]
fn corners_that_enclose_no_board_are_refused() {
    let scene = game(9, Fill::Empty);
    let [a, b, c, d] = scene.corners();
    for corners in [
        [a, c, b, d],
        [a; 4],
        [a, b, c, [f32::NAN, 0.0]],
        [a, b, [1e9; 2], d],
    ] {
        assert_eq!(read(&scene, given(corners)), Err(ScanError::BadCorners));
    }
    let bare_table = [[2.0, 2.0], [60.0, 2.0], [60.0, 60.0], [2.0, 60.0]];
    assert_eq!(read(&scene, given(bare_table)), Err(ScanError::NoBoard));
}

#[test]
fn hard_scenes_are_read_and_their_mistakes_are_doubted() {
    let (mut right, mut wrong, mut doubted) = (0, 0, 0);
    for seed in 0..12 {
        let mut scene = Scene::random(seed, 13);
        scene.fill(Fill::Late);
        let Ok(reading) = read(&scene, Hints::default()) else {
            continue;
        };
        let faults = faults(&scene, &reading);
        right += usize::from(faults.is_empty());
        wrong += faults.len();
        doubted += faults
            .iter()
            .filter(|i| reading.doubtful().contains(i))
            .count();
    }
    assert!(right >= 10, "{right} of 12");
    assert!(doubted * 10 >= wrong * 9, "{doubted} of {wrong}");
}
