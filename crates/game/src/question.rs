//! A recording's questions: as the follower has them, as they are stored and as they are shown.

use ranka_rules::{Board, Move, Turn};
use ranka_vision::{Correction, Doubt, Question};

use crate::{
    Damaged,
    event::{StoredAnswer, StoredDoubt, StoredQuestion},
    refusal::sentence,
    wire::{self, index},
};

pub(crate) fn store(question: &Question, board: &Board) -> StoredQuestion {
    let answer = |answer: &Correction| match *answer {
        Correction::Keep => StoredAnswer::Keep,
        Correction::Remove { number } => StoredAnswer::Remove { number },
        Correction::Place { number, point } => StoredAnswer::Place {
            number,
            at: board.name(point),
        },
        Correction::Insert {
            number,
            colour,
            point,
        } => StoredAnswer::Insert {
            number,
            colour: colour.into(),
            at: board.name(point),
        },
        Correction::Swap { first, second } => StoredAnswer::Swap { first, second },
        Correction::SetUp { point, stone } => StoredAnswer::SetUp {
            at: board.name(point),
            stone: stone.map(Into::into),
        },
    };
    StoredQuestion {
        id: question.id,
        doubt: match question.doubt {
            Doubt::Pass => StoredDoubt::Pass,
            Doubt::Order => StoredDoubt::Order,
            Doubt::Shifted => StoredDoubt::Shifted,
            Doubt::Missing => StoredDoubt::Missing,
            Doubt::Stray => StoredDoubt::Stray,
            Doubt::Illegal => StoredDoubt::Illegal,
            Doubt::Disturbed => StoredDoubt::Disturbed,
        },
        number: question.number,
        colour: question.colour.into(),
        points: question.points.iter().map(|&at| board.name(at)).collect(),
        answers: question.answers.iter().map(answer).collect(),
    }
}

pub(crate) fn restore(stored: &StoredQuestion, board: &Board) -> Result<Question, Damaged> {
    let point = |name: &String| board.parse_point(name).map_err(Damaged::by);
    let answer = |answer: &StoredAnswer| {
        Ok(match *answer {
            StoredAnswer::Keep => Correction::Keep,
            StoredAnswer::Remove { number } => Correction::Remove { number },
            StoredAnswer::Place { number, ref at } => Correction::Place {
                number,
                point: point(at)?,
            },
            StoredAnswer::Insert {
                number,
                colour,
                ref at,
            } => Correction::Insert {
                number,
                colour: colour.into(),
                point: point(at)?,
            },
            StoredAnswer::Swap { first, second } => Correction::Swap { first, second },
            StoredAnswer::SetUp { ref at, stone } => Correction::SetUp {
                point: point(at)?,
                stone: stone.map(Into::into),
            },
        })
    };
    Ok(Question {
        id: stored.id,
        doubt: match stored.doubt {
            StoredDoubt::Pass => Doubt::Pass,
            StoredDoubt::Order => Doubt::Order,
            StoredDoubt::Shifted => Doubt::Shifted,
            StoredDoubt::Missing => Doubt::Missing,
            StoredDoubt::Stray => Doubt::Stray,
            StoredDoubt::Illegal => Doubt::Illegal,
            StoredDoubt::Disturbed => Doubt::Disturbed,
        },
        number: stored.number,
        colour: stored.colour.into(),
        points: stored.points.iter().map(point).collect::<Result<_, _>>()?,
        answers: stored
            .answers
            .iter()
            .map(answer)
            .collect::<Result<_, _>>()?,
    })
}

pub(crate) fn view(question: &Question, board: &Board, moves: &[Turn]) -> wire::Question {
    let played = |number: usize| {
        let turn = number.checked_sub(1).and_then(|at| moves.get(at));
        board.move_name(turn.map_or(Move::Pass, |turn| turn.played))
    };
    let label = |answer: &Correction| match *answer {
        Correction::Keep => match question.doubt {
            Doubt::Pass => format!("{} passed", question.colour),
            Doubt::Order => "Keep the order".to_owned(),
            Doubt::Shifted | Doubt::Missing | Doubt::Illegal => "Keep the move".to_owned(),
            Doubt::Stray | Doubt::Disturbed => "Leave it out".to_owned(),
        },
        Correction::Remove { number } => format!("Remove {}", played(number)),
        Correction::Place { number, point } => format!("Move {number} was {}", board.name(point)),
        Correction::Insert { colour, point, .. } => format!("Add {colour} {}", board.name(point)),
        Correction::Swap { first, second } => {
            format!("Swap {} and {}", played(first), played(second))
        }
        Correction::SetUp { point, stone } => match stone {
            Some(colour) => format!("{colour} {} was there at the start", board.name(point)),
            None => format!("{} was empty at the start", board.name(point)),
        },
    };
    wire::Question {
        id: question.id,
        text: sentence(question.describe(board)),
        number: question.number as u32,
        points: question.points.iter().copied().map(index).collect(),
        answers: question.answers.iter().map(label).collect(),
    }
}
