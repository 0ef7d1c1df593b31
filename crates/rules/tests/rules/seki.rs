//! Which surrounded points territory scoring leaves out.

use ranka_rules::RuleSet;

use crate::{draw, game};

fn check(diagram: &str, black: u32, white: u32) {
    let count = game(diagram, RuleSet::Japanese.rules(), "").count(&draw(diagram).1);
    assert_eq!(
        (count.territory.black, count.territory.white),
        (black, white),
        "{diagram}"
    );
}

#[test]
fn unfilled_neutral_points_make_no_seki() {
    check(".X.O. XX.OO .X.O.", 2, 2);
}

#[test]
fn a_seki_without_eyes_leaves_the_groups_around_it_their_territory() {
    check("..XO.XO.. ..XO.XO.. ..XOOXO.. ..XXXOO.. ....XO...", 12, 11);
}

#[test]
fn eyes_in_a_double_ko_seki_are_not_territory() {
    check("XXOOO XO.OO XXOO. .XXOO XXXOO XX.XO XXXOO", 0, 0);
}

#[test]
fn a_point_where_a_stone_must_connect_is_not_territory() {
    check("..XO... ..XO... ..XOO.. ...X.O.", 8, 9);
}

#[test]
fn a_stone_that_can_connect_on_a_neutral_point_costs_nothing() {
    check("..XO... ..XOO.. ..X.O.. ...X.O.", 9, 8);
}

#[test]
fn filling_one_false_eye_can_force_the_next() {
    check("..XOOOOOO.. ..XOOOOOO.. ..XXXOXXO.. ..XX.XX.XO.", 8, 7);
}
