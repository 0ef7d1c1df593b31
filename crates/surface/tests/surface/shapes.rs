use std::collections::{HashMap, HashSet};

use ranka_rules::Board;
use ranka_surface::{Shape, ShapeKind, parse_board};

fn neighbours(board: &Board, index: usize) -> Vec<usize> {
    let near = board.neighbours(board.point(index).unwrap());
    near.iter().map(|point| point.index()).collect()
}

fn polygons(board: &Board) -> Vec<Vec<usize>> {
    board
        .faces()
        .map(|face| face.iter().map(|point| point.index()).collect())
        .collect()
}

fn shapes() -> impl Iterator<Item = Shape> {
    Shape::KINDS.into_iter().flat_map(|kind| {
        let sizes = [
            *kind.sizes().start(),
            kind.small_size(),
            kind.default_size(),
            *kind.sizes().end(),
        ];
        sizes.map(|size| Shape::new(kind, size).unwrap())
    })
}

/// Saved games depend on these.
#[test]
fn the_numbering_never_changes() {
    let pinned: [(&str, usize, &[usize], [f32; 3]); 9] = [
        ("cube:3", 0, &[1, 3, 9], [-0.5774, 0.5774, -0.5774]),
        ("cube:3", 12, &[3, 9, 14, 20], [-0.5774, 0.0, 0.0]),
        ("cube:3", 25, &[16, 22, 24], [0.5774, -0.5774, 0.5774]),
        ("cube:9", 81, &[0, 82, 90, 113], [-0.5774, 0.433, -0.5774]),
        ("sphere:9", 40, &[31, 39, 41, 49], [0.0, 1.0, 0.0]),
        ("torus:19", 180, &[161, 179, 181, 199], [0.0, 0.0, 1.0]),
        ("torus:4", 0, &[1, 3, 4, 12], [-0.3267, 0.2527, -0.3267]),
        ("cylinder:4", 3, &[0, 2, 7], [0.3015, 0.9045, -0.3015]),
        ("mobius:3", 17, &[16, 35, 36], [0.1249, -0.258, -0.7083]),
    ];
    for (name, point, near, position) in pinned {
        let board = parse_board(name).unwrap();
        assert_eq!(neighbours(&board, point), near, "{name}");
        assert_eq!(
            board.as_surface().unwrap().positions()[point],
            position,
            "{name}"
        );
    }
    let corners = shapes()
        .flat_map(|shape| polygons(&shape.board()))
        .flatten();
    let digest = corners.fold(0_u64, |sum, point| {
        sum.wrapping_mul(1_000_003) ^ point as u64
    });
    assert_eq!(digest, 1_465_910_800_450_538_000);
}

#[test]
fn each_shape_is_the_surface_that_it_is_called() {
    for shape in shapes() {
        let (board, size) = (shape.board(), shape.size());
        let mut sides = HashMap::new();
        for quad in polygons(&board) {
            assert_eq!(quad.len(), 4);
            for corner in 0..4 {
                *sides
                    .entry((quad[corner], quad[(corner + 1) % 4]))
                    .or_insert(0) += 1;
            }
        }
        let edges = board
            .points()
            .map(|p| board.neighbours(p).len())
            .sum::<usize>()
            / 2;
        let euler = (board.point_count() + board.faces().len()) as i64 - edges as i64;
        let border = board
            .points()
            .filter(|&point| board.is_on_edge(point))
            .count();
        let twisted = sides.values().filter(|&&count| count > 1).count();
        let expected = match shape.kind() {
            ShapeKind::Cube | ShapeKind::Sphere => (2, 0, 0),
            ShapeKind::Torus => (0, 0, 0),
            ShapeKind::Cylinder => (0, 2 * size, 0),
            ShapeKind::Mobius => (0, 12 * size, size - 1),
        };
        assert_eq!((euler, border, twisted), expected, "{shape}");
        assert_eq!(board.point_count(), shape.point_count());
        let positions = board.as_surface().unwrap().positions();
        let places: HashSet<_> = positions.iter().map(|p| p.map(f32::to_bits)).collect();
        assert_eq!(places.len(), shape.point_count());
    }
}

#[test]
fn cells_are_even_and_face_outwards() {
    for (kind, spread) in Shape::KINDS.into_iter().zip([1.01, 1.42, 3.01, 1.01, 2.7]) {
        let board = parse_board(kind.name()).unwrap();
        assert!((340..400).contains(&board.point_count()));
        assert!((60..100).contains(&Shape::new(kind, kind.small_size()).unwrap().point_count()));
        let positions = board.as_surface().unwrap().positions();
        let (mut shortest, mut longest, mut volume) = (f32::MAX, 0_f32, 0.0);
        for quad in polygons(&board) {
            let [a, b, c] = [0, 1, 2].map(|corner| positions[quad[corner]]);
            for (p, q) in [(a, b), (b, c)] {
                let length = (p[0] - q[0]).hypot(p[1] - q[1]).hypot(p[2] - q[2]);
                (shortest, longest) = (shortest.min(length), longest.max(length));
            }
            let term = |x: usize, y: usize, z: usize| a[x] * (b[y] * c[z] - b[z] * c[y]);
            volume += term(0, 1, 2) + term(1, 2, 0) + term(2, 0, 1);
        }
        assert!(
            longest / shortest < spread,
            "{kind:?}: {}",
            longest / shortest
        );
        assert!(
            volume > 1.0 || kind == ShapeKind::Mobius,
            "{kind:?}: {volume}"
        );
    }
}

#[test]
fn an_unrolled_shape_has_the_neighbours_of_its_grid() {
    let unrolled: Vec<_> = shapes()
        .filter_map(|shape| Some((shape.board(), shape.unrolled()?)))
        .collect();
    assert_eq!(unrolled.len(), 8);
    for (board, flat) in unrolled {
        let (width, height) = (flat.width, flat.height);
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            let near = neighbours(&board, y * width + x);
            assert_eq!(
                near.contains(&(y * width + (x + 1) % width)),
                x + 1 < width || flat.wraps_across
            );
            assert_eq!(
                near.contains(&((y + 1) % height * width + x)),
                y + 1 < height || flat.wraps_down
            );
        }
    }
}

#[test]
fn a_name_alone_does_not_make_a_shape() {
    for shape in shapes() {
        assert_eq!(Shape::of(&shape.board()), Some(shape));
    }
    let (cube, sphere) = (
        parse_board("cube:3").unwrap(),
        parse_board("sphere:3").unwrap(),
    );
    let named_cube = |like: &Board, polygons: &[Vec<usize>]| {
        let positions = like.as_surface().unwrap().positions().to_vec();
        Shape::of(&Board::surface("cube:3", positions, polygons).unwrap())
    };
    assert_eq!(named_cube(&cube, &polygons(&cube)), "cube:3".parse().ok());
    assert_eq!(named_cube(&sphere, &polygons(&cube)), None);
    assert_eq!(named_cube(&cube, &polygons(&cube)[1..]), None);
    assert_eq!(Shape::of(&parse_board("9x13").unwrap()), None);
}

#[test]
fn names_are_read_kindly_and_refused_with_the_range() {
    for (text, name) in [
        ("sphere", "sphere:9"),
        (" Torus : 7", "torus:7"),
        ("MÖBIUS", "mobius:8"),
    ] {
        assert_eq!(text.parse::<Shape>().unwrap().to_string(), name);
    }
    let refusal = |text| parse_board(text).unwrap_err().to_string();
    assert_eq!(
        refusal("torus:2"),
        "torus:N takes 3 to 52 points each way, not \"2\""
    );
    for text in [
        "cube:9999",
        "cube:-1",
        "cube:",
        "cube:3:3",
        "cube:99999999999999999999999",
    ] {
        assert!(refusal(text).starts_with("cube:N takes 3 to 27 points along an edge"));
    }
    assert!(refusal("cone:5").contains("cylinder:N"));
    assert!(refusal("53").contains("2 to 52 lines"));
}
