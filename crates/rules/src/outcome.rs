use std::fmt;
use std::str::FromStr;

use crate::Colour;

/// How a game ended. It is written and read as in SGF: `B+3.5`, `W+R`, `0`, `Void`.
///
/// ```
/// use ranka_rules::{Colour, Outcome};
///
/// assert_eq!("W+Resign".parse::<Outcome>()?, Outcome::Resignation(Colour::White));
/// assert_eq!(Outcome::from_lead(-0.5).to_string(), "W+0.5");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Outcome {
    /// The winner, and by how many points.
    Points(Colour, f64),
    /// The winner; the other side resigned.
    Resignation(Colour),
    /// The winner; the other side ran out of time.
    Time(Colour),
    /// The winner; the other side forfeited.
    Forfeit(Colour),
    /// Equal points.
    Draw,
    /// No result, as after a triple ko.
    Void,
}

impl Outcome {
    /// The result of a count that leaves Black `lead` points ahead.
    pub fn from_lead(lead: f64) -> Outcome {
        // A komi such as 6.3 would otherwise leave a tail of rounding error in the margin.
        let lead = (lead * 1e4).round() / 1e4;
        if lead > 0.0 {
            Outcome::Points(Colour::Black, lead)
        } else if lead < 0.0 {
            Outcome::Points(Colour::White, -lead)
        } else {
            Outcome::Draw
        }
    }

    /// Who won, if anyone did.
    pub fn winner(self) -> Option<Colour> {
        match self {
            Outcome::Points(winner, _)
            | Outcome::Resignation(winner)
            | Outcome::Time(winner)
            | Outcome::Forfeit(winner) => Some(winner),
            Outcome::Draw | Outcome::Void => None,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Outcome::Points(winner, margin) => write!(f, "{}+{margin}", winner.letter()),
            Outcome::Resignation(winner) => write!(f, "{}+R", winner.letter()),
            Outcome::Time(winner) => write!(f, "{}+T", winner.letter()),
            Outcome::Forfeit(winner) => write!(f, "{}+F", winner.letter()),
            Outcome::Draw => f.write_str("0"),
            Outcome::Void => f.write_str("Void"),
        }
    }
}

/// The text is not a result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a result such as B+3.5, W+R, 0 or Void")]
pub struct ParseOutcomeError(String);

impl FromStr for Outcome {
    type Err = ParseOutcomeError;

    fn from_str(text: &str) -> Result<Outcome, ParseOutcomeError> {
        parse(&text.trim().to_ascii_lowercase())
            .ok_or_else(|| ParseOutcomeError(text.chars().take(40).collect()))
    }
}

fn parse(text: &str) -> Option<Outcome> {
    let (winner, how) = match text.split_once('+') {
        Some(("b", how)) => (Colour::Black, how),
        Some(("w", how)) => (Colour::White, how),
        _ if matches!(text, "0" | "draw" | "jigo") => return Some(Outcome::Draw),
        _ => return (text == "void").then_some(Outcome::Void),
    };
    Some(match how {
        "r" | "resign" => Outcome::Resignation(winner),
        "t" | "time" => Outcome::Time(winner),
        "f" | "forfeit" => Outcome::Forfeit(winner),
        _ => Outcome::Points(
            winner,
            how.parse()
                .ok()
                .filter(|m: &f64| m.is_finite() && *m > 0.0)?,
        ),
    })
}
