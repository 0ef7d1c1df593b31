//! From the polygons of a file to those of a board.

use std::collections::{BTreeSet, HashSet};

use ranka_surface::{Error, Model};

use crate::files::*;

/// A flat sheet whose every quad has vertices of its own, each moved by `shift`.
fn sheet(side: usize, mut shift: impl FnMut() -> [f64; 3]) -> String {
    let mut file = String::new();
    for (x, y) in (0..side - 1).flat_map(|x| (0..side - 1).map(move |y| (x, y))) {
        for (x, y) in [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)] {
            let [right, up, near] = shift();
            file += &format!("v {} {} {near}\n", x as f64 + right, y as f64 + up);
        }
        file += "f -4 -3 -2 -1\n";
    }
    file
}

#[test]
fn near_vertices_weld_wherever_they_lie() {
    // The diagonal is over 33, and two of these shifts differ by less than 3.2e-5.
    let mut random = fastrand::Rng::with_seed(7);
    let file = sheet(25, || [0; 3].map(|_| random.f64() * 1.8e-5));
    assert_eq!(counts(file), (625, 1200, 1));
}

#[test]
fn vertices_past_the_tolerance_stay_apart_even_once_rounded() {
    let file = |gap: f64| format!("v 0 0 0\nv 3 0 0\nv 3 4 0\nv {gap} 0 0\nv 1e9 0 0\nf 1 4 2 3\n");
    assert_eq!(counts(file(4.9e-6)), (3, 3, 1));
    assert_eq!(counts(file(5.1e-6)), (4, 4, 1));
    let places = positions(file(5.1e-6))
        .into_iter()
        .map(|p| p.map(f32::to_bits));
    assert_eq!(places.collect::<HashSet<_>>().len(), 4);
}

#[test]
fn place_and_size_make_no_difference() {
    let near = positions(sheet(4, || [0.0; 3]));
    assert_eq!(positions(sheet(4, || [4e9, -7e9, 1e9])), near);
    for exponent in ["e300", "e-300"] {
        let scaled = obj()
            .replace(" 2 0 ", &format!(" 2{exponent} 0 "))
            .replace("0 2\n", &format!("0 2{exponent}\n"));
        let scaled = scaled.replace("1 1 1", &format!("1{exponent} 1{exponent} 1{exponent}"));
        assert_eq!(positions(scaled), positions(obj()));
    }
    assert_eq!(positions(obj())[0], [-0.6667, -0.3333, -0.6667]);
}

/// Points along a curve, and these faces.
fn on_curve(points: usize, faces: &str) -> String {
    let vertices = (0..points).map(|step| format!("v {step} {} 0\n", step * step));
    vertices.collect::<String>() + faces
}

#[test]
fn a_polygon_that_passes_a_point_twice_is_split() {
    assert_eq!(
        polygons(on_curve(5, "f 1 2 3 4 5 3\n")),
        [[2, 3, 4], [0, 1, 2]]
    );
    let keyhole = polygons(on_curve(6, "f 1 2 3 1 4 5 6 4\n"));
    assert_eq!(keyhole, [vec![0, 1, 2], vec![3, 4, 5], vec![0, 3]]);
    assert_eq!(polygons(on_curve(3, "f 1 1 2 3 3\nf 1 2 2\n")), [[0, 1, 2]]);
}

#[test]
fn a_face_given_twice_counts_once() {
    assert_eq!(
        polygons(on_curve(4, "f 1 2 3 4\nf 3 2 1 4\nf 2 3 4 1\n")),
        [[0, 1, 2, 3]]
    );
}

#[test]
fn any_polygons_give_exactly_their_edges() {
    let mut random = fastrand::Rng::with_seed(11);
    for _ in 0..300 {
        let more = (0..random.usize(3..14)).map(|_| random.usize(..8));
        let face: Vec<_> = (0..8).chain([0]).chain(more).collect();
        let sides = face.iter().zip(face.iter().cycle().skip(1));
        let edges: BTreeSet<_> = sides
            .filter(|(a, b)| a != b)
            .flat_map(|(&a, &b)| [(a, b), (b, a)])
            .collect();
        let corners: String = face.iter().map(|point| format!(" {}", point + 1)).collect();
        let model = read(on_curve(8, &format!("f{corners}\n"))).unwrap();
        let board = model.board("random", None, &|_| {}).unwrap();
        let joined = board.points().flat_map(|a| {
            board
                .neighbours(a)
                .iter()
                .map(move |b| (a.index(), b.index()))
        });
        assert_eq!(joined.collect::<BTreeSet<_>>(), edges);
        assert_eq!(2 * model.source().edges, edges.len());
    }
}

#[test]
fn the_largest_piece_is_kept_and_played_as_drawn() {
    let file = sheet(10, || [0.0, 0.0, 5.0]) + &sheet(24, || [0.0; 3]);
    let model = read(&file).unwrap();
    assert_eq!(counts(&file), (676, 1284, 2));
    let note =
        "The model is in 2 separate pieces. The largest was kept, with 576 of the 676 points.";
    assert_eq!(model.notes(), [note]);
    assert_eq!(polygons(file), polygons(sheet(24, || [0.0; 3])));
}

#[test]
fn any_name_is_made_fit_and_points_have_a_range() {
    let model = read(obj()).unwrap();
    let name = |given: &str| {
        let board = model.board(given, None, &|_| {}).unwrap();
        board.as_surface().unwrap().name().to_owned()
    };
    assert_eq!(
        [name("a\nb"), name(" "), name(&"é".repeat(999))],
        ["a b", "model", &"é".repeat(200)]
    );
    for points in [0, Model::POINTS.end() + 1] {
        assert_eq!(
            model.board("a", Some(points), &|_| {}),
            Err(Error::Points(points))
        );
    }
}

#[test]
fn a_model_is_remeshed_past_600_points_or_when_asked() {
    let model = read(sheet(25, || [0.0; 3])).unwrap();
    let board = model.board("sheet", None, &|_| {}).unwrap();
    assert!((325..=397).contains(&board.point_count()));
    let small = read(obj()).unwrap().board("pyramid", Some(100), &|_| {});
    assert!((90..=110).contains(&small.unwrap().point_count()));
}
