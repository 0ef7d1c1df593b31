//! The komi of an even game.

use ranka_rules::{Board, RuleSet};

use crate::{Shape, ShapeKind};

/// Black's lead in area on a flat board, which the rule sets' own komi answers.
const FLAT_LEAD: f64 = 7.0;
/// The points of the boards that the two leads below were measured on, or from.
const TINY: f64 = 25.0;
const ROOMY: f64 = 81.0;

/// The komi of an even game on any board. A model has that of a flat one.
pub fn komi(board: &Board, rules: RuleSet) -> f64 {
    Shape::of(board).map_or(rules.komi(0), |shape| of_shape(shape, rules))
}

pub(crate) fn of_shape(shape: Shape, rules: RuleSet) -> f64 {
    rules.komi(0) + (lead(shape) - FLAT_LEAD).floor()
}

/// Black's lead in area with no komi, from the self-play that `docs/surfaces.md` describes.
fn lead(shape: Shape) -> f64 {
    let (tiny, roomy) = match shape.kind() {
        ShapeKind::Cube | ShapeKind::Sphere => (9.2, 5.6),
        ShapeKind::Torus => (16.7, 9.8),
        ShapeKind::Cylinder => (16.1, 5.5),
        // No band is tiny.
        ShapeKind::Mobius => (8.9, 8.9),
    };
    let points = shape.point_count() as f64;
    let room = ((points - TINY) / (ROOMY - TINY)).clamp(0.0, 1.0);
    (tiny + room * (roomy - tiny)) * (points / TINY).min(1.0)
}

#[test]
fn komi_never_decides_a_game_by_itself_and_keeps_its_rules_half_point() {
    for kind in Shape::KINDS {
        for shape in kind.sizes().map(|size| Shape::new(kind, size).unwrap()) {
            let komi = of_shape(shape, RuleSet::Chinese);
            assert!(0.0 < komi && komi < shape.point_count() as f64, "{shape}");
            assert_eq!(komi.fract(), 0.5, "{shape}");
            assert_eq!(of_shape(shape, RuleSet::NewZealand), komi - 0.5, "{shape}");
        }
    }
}
