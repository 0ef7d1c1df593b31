use ranka_rules::{Board, BoardError, Grid, Outcome, RuleSet};

#[test]
fn every_point_of_the_largest_board_has_a_name_of_its_own() {
    let board = Board::grid(52, 52).unwrap();
    for point in board.points() {
        assert_eq!(
            board.parse_point(&board.name(point).to_lowercase()),
            Ok(point)
        );
    }
    assert_eq!(
        [7, 8, 24, 25, 51].map(Grid::column_name),
        ["H", "J", "Z", "AA", "BB"]
    );
    for text in [
        "",
        "I5",
        "A0",
        "A53",
        "BC1",
        "5",
        "A",
        "A1x",
        "é1",
        "A99999999999999999999999",
    ] {
        assert!(board.parse_move(text).is_err(), "{text}");
    }
}

#[test]
fn sizes_run_from_2_to_52_lines() {
    for text in ["2", "19", "9x13", "52x2"] {
        assert_eq!(text.parse::<Grid>().unwrap().to_string(), text);
    }
    for text in ["1", "53", "9x", "9x1", "-9", "big"] {
        assert!(text.parse::<Grid>().is_err(), "{text}");
    }
}

#[test]
fn the_usual_boards_have_their_usual_star_points() {
    for (size, stars) in [
        (9, "C7 G7 E5 C3 G3"),
        (13, "D10 K10 G7 D4 K4"),
        (19, "D16 K16 Q16 D10 K10 Q10 D4 K4 Q4"),
    ] {
        let board = Board::grid(size, size).unwrap();
        let points = board.as_grid().unwrap().star_points();
        assert_eq!(
            points
                .into_iter()
                .map(|p| board.name(p))
                .collect::<Vec<_>>()
                .join(" "),
            stars
        );
    }
}

#[test]
fn a_broken_graph_is_refused() {
    assert_eq!(Board::graph(&[vec![]], &[]), Err(BoardError::Points(1)));
    for first in [vec![], vec![0], vec![1, 1], vec![2], vec![9]] {
        let broken = Board::graph(&[first, vec![0, 2], vec![1]], &[]);
        assert_eq!(broken, Err(BoardError::Neighbours(0)));
    }
    let path = [vec![1], vec![0, 2], vec![1]];
    for face in [
        vec![],
        vec![0, 1],
        vec![0, 1, 2],
        vec![0, 1, 2, 1],
        vec![7, 8, 9],
    ] {
        assert_eq!(Board::graph(&path, &[face]), Err(BoardError::Face(0)));
    }
}

#[test]
fn results_and_rule_sets_are_read_as_they_are_written() {
    for text in ["B+3.5", "W+12", "B+R", "W+T", "B+F", "0", "Void"] {
        assert_eq!(text.parse::<Outcome>().unwrap().to_string(), text);
    }
    for text in ["", "B+", "B+-1", "W+inf", "X+R"] {
        assert!(text.parse::<Outcome>().is_err(), "{text}");
    }
    for rule_set in RuleSet::ALL {
        assert_eq!(rule_set.name().parse().as_ref(), Ok(rule_set));
    }
}

#[test]
fn a_surface_takes_its_lines_from_its_polygons() {
    let polygons = [vec![0, 1, 2, 3], vec![3, 4]];
    let board = Board::surface("kite", vec![[0.0; 3]; 5], &polygons).unwrap();
    let near = |index| board.neighbours(board.point(index).unwrap()).iter();
    let indexes = |index| near(index).map(|point| point.index()).collect::<Vec<_>>();
    assert_eq!([0, 3, 4].map(indexes), [vec![1, 3], vec![0, 2, 4], vec![3]]);
    assert_eq!(board.faces().len(), 1);
    assert_eq!(board.as_surface().unwrap().polygons().len(), 2);
}

#[test]
fn a_broken_surface_is_refused_with_its_fault() {
    let fault = |name, positions: &[[f32; 3]], polygons: &[Vec<usize>]| {
        Board::surface(name, positions.to_vec(), polygons).unwrap_err()
    };
    let (points, whole) = ([[0.0; 3]; 3], [vec![0, 1, 2]]);
    assert_eq!(fault("a\nb", &points, &whole), BoardError::Name);
    assert_eq!(fault("", &points[..1], &[]), BoardError::Points(1));
    let lost = [[0.0; 3], [0.0, f32::NAN, 0.0], [0.0; 3]];
    assert_eq!(fault("", &lost, &whole), BoardError::Position(1));
    for polygon in [vec![0], vec![0, 1, 3], vec![0, 1, 0]] {
        assert_eq!(fault("", &points, &[polygon]), BoardError::Polygon(0));
    }
    assert_eq!(fault("", &points, &[vec![0, 1]]), BoardError::Apart(2));
    let many = vec![vec![0, 1, 2]; 30_000];
    assert_eq!(fault("", &points, &many), BoardError::Corners);
    let wide = vec![(0..600).collect(); 20];
    assert_eq!(fault("", &[[0.0; 3]; 600], &wide), BoardError::Corners);
}
