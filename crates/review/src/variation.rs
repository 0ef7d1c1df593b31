//! An engine's line of play, as stones that can be drawn.

use ranka_game::wire::{NodeMove, NumberedStone, Variation};
use ranka_rules::{Game, Move, Turn};

/// More moves than this are guesswork, and crowd the board.
pub(crate) const LONGEST: usize = 12;

pub(crate) fn index(played: Move) -> Option<u32> {
    played.point().map(|point| point.index() as u32)
}

pub(crate) fn node_move(turn: Turn) -> NodeMove {
    NodeMove {
        colour: turn.colour.into(),
        point: index(turn.played),
    }
}

/// It ends before the first move that the rules forbid, or a pass that answers a move.
pub(crate) fn variation(game: &Game, line: &[Move]) -> Variation {
    let (mut game, mut shown) = (game.clone(), Variation::default());
    for (&played, number) in line.iter().take(LONGEST).zip(1..) {
        let colour = game.to_move();
        if (played == Move::Pass && number > 1) || game.play(played).is_err() {
            break;
        }
        shown.moves.push(node_move(Turn { colour, played }));
        shown
            .stones
            .extend(index(played).map(|point| NumberedStone {
                point,
                colour: colour.into(),
                number,
            }));
        for (taken, _) in game.last_captures() {
            let taken = taken.index() as u32;
            match shown.stones.iter().position(|stone| stone.point == taken) {
                Some(place) => _ = shown.stones.remove(place),
                None => shown.removed.push(taken),
            }
        }
    }
    shown
}
