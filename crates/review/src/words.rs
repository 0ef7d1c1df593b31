//! A review in plain words, for a record's comments and for the terminal.

use ranka_game::wire::{Colour, Grade, Loss, Outlook, Tally};
use ranka_rules::{Board, Move};

pub fn colour(colour: Colour) -> &'static str {
    match colour {
        Colour::Black => "Black",
        Colour::White => "White",
    }
}

/// `Q16`, `point 217` or `pass`.
pub fn place(board: &Board, point: Option<u32>) -> String {
    match point.and_then(|index| board.point(index as usize)) {
        Some(point) if board.as_grid().is_none() => format!("point {}", board.name(point)),
        point => board.move_name(point.map_or(Move::Pass, Move::Place)),
    }
}

fn amount(points: Option<f32>, win_rate: f32) -> String {
    match points {
        Some(points) => format!("{points:.1} points"),
        None => format!("{:.1}% of win rate", 100.0 * win_rate),
    }
}

pub fn loss(loss: Loss) -> String {
    amount(loss.points, loss.win_rate)
}

pub(crate) fn grade(grade: Grade) -> &'static str {
    match grade {
        Grade::Best => "the best move",
        Grade::Good => "a good move",
        Grade::Inaccuracy => "an inaccuracy",
        Grade::Mistake => "a mistake",
        Grade::Blunder => "a blunder",
    }
}

pub(crate) fn outlook(Outlook { win_rate, lead }: Outlook) -> String {
    let (leader, chance) = match lead.unwrap_or(win_rate - 0.5) >= 0.0 {
        true => ("Black", 100.0 * win_rate),
        false => ("White", 100.0 - 100.0 * win_rate),
    };
    match lead {
        Some(lead) => format!(
            "{leader} leads by {:.1}, with a win rate of {chance:.0}%",
            lead.abs()
        ),
        None => format!("{leader} has a win rate of {chance:.0}%"),
    }
}

pub(crate) fn mean_loss(tally: Tally) -> String {
    amount(tally.points, tally.win_rate)
}
