//! Between the rules' vocabulary and the wire's.

use ranka_record::{self as record, Shape};
use ranka_rules::{self as rules, ByColour, Game, Illegal, Outcome, Point, RuleSet};

use super::{
    Colour, Count, IllegalReason, Mark, ResultReason, ResultView, RulesName, SideScore, Sides,
    Stone,
};

pub(crate) fn index(point: Point) -> u32 {
    point.index() as u32
}

impl From<rules::Colour> for Colour {
    fn from(colour: rules::Colour) -> Colour {
        match colour {
            rules::Colour::Black => Colour::Black,
            rules::Colour::White => Colour::White,
        }
    }
}

impl From<Colour> for rules::Colour {
    fn from(colour: Colour) -> rules::Colour {
        match colour {
            Colour::Black => rules::Colour::Black,
            Colour::White => rules::Colour::White,
        }
    }
}

impl<T> From<ByColour<T>> for Sides<T> {
    fn from(ByColour { black, white }: ByColour<T>) -> Sides<T> {
        Sides { black, white }
    }
}

impl From<(Point, rules::Colour)> for Stone {
    fn from((point, colour): (Point, rules::Colour)) -> Stone {
        Stone {
            point: index(point),
            colour: colour.into(),
        }
    }
}

impl Mark {
    pub(crate) fn of(mark: record::Mark) -> Option<Mark> {
        Some(match mark {
            record::Mark::Shape(at, shape) => {
                let point = index(at);
                match shape {
                    Shape::Circle => Mark::Circle { point },
                    Shape::Triangle => Mark::Triangle { point },
                    Shape::Square => Mark::Square { point },
                    Shape::Cross => Mark::Cross { point },
                    _ => Mark::Selected { point },
                }
            }
            record::Mark::Label(at, text) => Mark::Label {
                point: index(at),
                text,
            },
            record::Mark::Line(from, to) => Mark::Line {
                point: index(from),
                to: index(to),
            },
            record::Mark::Arrow(from, to) => Mark::Arrow {
                point: index(from),
                to: index(to),
            },
            _ => return None,
        })
    }

    /// None unless it fits the board.
    pub(crate) fn on(&self, board: &rules::Board) -> Option<record::Mark> {
        let at = |point: &u32| board.point(*point as usize);
        let shape = |point, shape| Some(record::Mark::Shape(at(point)?, shape));
        match self {
            Mark::Circle { point } => shape(point, Shape::Circle),
            Mark::Triangle { point } => shape(point, Shape::Triangle),
            Mark::Square { point } => shape(point, Shape::Square),
            Mark::Cross { point } => shape(point, Shape::Cross),
            Mark::Selected { point } => shape(point, Shape::Selected),
            Mark::Label { point, text } => Some(record::Mark::Label(at(point)?, text.clone())),
            Mark::Line { point, to } | Mark::Arrow { point, to } if point == to => None,
            Mark::Line { point, to } => Some(record::Mark::Line(at(point)?, at(to)?)),
            Mark::Arrow { point, to } => Some(record::Mark::Arrow(at(point)?, at(to)?)),
        }
    }
}

impl From<RulesName> for RuleSet {
    fn from(name: RulesName) -> RuleSet {
        match name {
            RulesName::Japanese => RuleSet::Japanese,
            RulesName::Chinese => RuleSet::Chinese,
            RulesName::Aga => RuleSet::Aga,
            RulesName::Korean => RuleSet::Korean,
            RulesName::NewZealand => RuleSet::NewZealand,
            RulesName::TrompTaylor => RuleSet::TrompTaylor,
        }
    }
}

impl RulesName {
    pub fn of(set: RuleSet) -> Option<RulesName> {
        use RulesName::*;
        let all = [Japanese, Chinese, Aga, Korean, NewZealand, TrompTaylor];
        all.into_iter().find(|&name| RuleSet::from(name) == set)
    }
}

impl From<Illegal> for IllegalReason {
    fn from(illegal: Illegal) -> IllegalReason {
        match illegal {
            Illegal::Occupied => IllegalReason::Occupied,
            Illegal::Suicide => IllegalReason::Suicide,
            Illegal::Ko => IllegalReason::Ko,
            _ => IllegalReason::Superko,
        }
    }
}

impl From<Outcome> for ResultView {
    fn from(outcome: Outcome) -> ResultView {
        let (reason, margin) = match outcome {
            Outcome::Points(_, margin) => (ResultReason::Score, Some(margin)),
            Outcome::Resignation(_) => (ResultReason::Resignation, None),
            Outcome::Time(_) => (ResultReason::Time, None),
            Outcome::Forfeit(_) => (ResultReason::Forfeit, None),
            Outcome::Draw => (ResultReason::Draw, None),
            Outcome::Void => (ResultReason::Void, None),
            _ => (ResultReason::Unknown, None),
        };
        let winner = outcome.winner().map(Colour::from);
        ResultView {
            text: outcome.to_string(),
            winner,
            reason,
            margin,
        }
    }
}

impl Count {
    /// A count that nobody has accepted yet.
    pub(crate) fn new(game: &Game, dead: &[Point]) -> Count {
        let count = game.count(dead);
        let score = ByColour::from_fn(|colour| {
            let for_white = |points: f64| {
                if colour == rules::Colour::White {
                    points
                } else {
                    0.0
                }
            };
            SideScore {
                territory: count.territory[colour],
                stones: count.stones[colour],
                prisoners: count.prisoners[colour],
                komi: for_white(count.komi),
                compensation: for_white(count.handicap_bonus.into()),
                total: count.total(colour),
            }
        });
        Count {
            dead: dead.iter().copied().map(index).collect(),
            territory: count
                .owners
                .iter()
                .map(|owner| owner.map(Into::into))
                .collect(),
            score: score.into(),
            result: count.outcome().into(),
            accepted: Sides::default(),
        }
    }
}

impl ResultView {
    /// SGF has no word for a win by first capture, so its text gives only the winner.
    pub(crate) fn capture(winner: rules::Colour) -> ResultView {
        ResultView {
            text: format!("{}+", winner.letter()),
            winner: Some(winner.into()),
            reason: ResultReason::Capture,
            margin: None,
        }
    }

    /// A result in SGF's notation; any other wording is kept as it is.
    pub fn from_text(text: &str) -> ResultView {
        if let Ok(outcome) = text.parse::<Outcome>() {
            return outcome.into();
        }
        let winner = match text.get(..2) {
            Some("B+") => Some(Colour::Black),
            Some("W+") => Some(Colour::White),
            _ => None,
        };
        ResultView {
            text: text.to_owned(),
            winner,
            reason: ResultReason::Unknown,
            margin: None,
        }
    }
}
