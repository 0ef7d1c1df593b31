//! Moves that look like a game from across the room: close together, with captures and ko.

use ranka_rules::{Colour, Game, Move, Point};

use crate::chance::Chance;

/// A legal move that fills no eye of the player's own, if there is one.
pub(super) fn choose(game: &Game, chance: &mut Chance) -> Option<Point> {
    let last = game
        .turns()
        .next_back()
        .and_then(|turn| turn.played.point());
    let last = last.filter(|_| chance.happens(0.85));
    let legal = (game.board().points()).filter(|&point| game.check(Move::Place(point)).is_ok());
    let weighted: Vec<_> = legal
        .map(|point| (point, weight(game, point, last)))
        .collect();
    let mut left = chance.within(0.0..weighted.iter().map(|&(_, weight)| weight).sum());
    let chosen = weighted.iter().find(|&&(_, weight)| {
        left -= weight;
        weight > 0.0 && left <= 0.0
    });
    chosen.map(|&(point, _)| point)
}

fn weight(game: &Game, point: Point, last: Option<Point>) -> f32 {
    let (position, colour) = (game.position(), game.to_move());
    let around = game.board().neighbours(point);
    let count = |stone: Option<Colour>| {
        around
            .iter()
            .filter(|&&p| position.stone(p) == stone)
            .count()
    };
    if count(Some(colour)) == around.len() {
        return 0.0;
    }
    let is_short = |&near: &Point, owner: Colour, liberties: usize| {
        position.stone(near) == Some(owner) && position.liberties(near).len() == liberties
    };
    let tactics = if position.would_capture(colour, point) {
        // A capture into an eye is mostly a ko, which players are keen on.
        if count(None) == 0 { 400.0 } else { 200.0 }
    } else if around.iter().any(|near| is_short(near, colour, 1)) {
        4.0
    } else if around.iter().any(|near| is_short(near, colour.other(), 2)) {
        10.0
    } else {
        1.0
    };
    let nearness = match last.map(|last| distance(game, last, point)) {
        Some(..=2) => 40.0,
        Some(3..=4) => 6.0,
        _ => 1.0,
    };
    let edge = if game.board().is_on_edge(point) {
        0.4
    } else {
        1.0
    };
    tactics * nearness * edge
}

fn distance(game: &Game, a: Point, b: Point) -> usize {
    let grid = game.board().as_grid().expect("films are of flat boards");
    let (a, b) = (grid.coordinates(a), grid.coordinates(b));
    a.0.abs_diff(b.0) + a.1.abs_diff(b.1)
}
