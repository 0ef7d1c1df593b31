//! Reads a line of `kata-analyze` or `lz-analyze`.

use std::iter::Peekable;

use ranka_engine::sign;
use ranka_review::{Opinion, Suggestion};
use ranka_rules::{Colour, Game, Move};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    KataGo,
    LeelaZero,
}

/// A move's figures, or the whole position's.
#[derive(Default)]
struct Part {
    played: Option<Move>,
    visits: u32,
    win_rate: Option<f32>,
    lead: Option<f32>,
    line: Vec<Move>,
}

fn number(word: &str) -> Option<f32> {
    word.parse().ok().filter(|number: &f32| number.is_finite())
}

/// Takes words for as long as they can be read.
fn run_of<'a, T>(
    words: &mut Peekable<impl Iterator<Item = &'a str>>,
    read: impl Fn(&str) -> Option<T>,
) -> Vec<T> {
    std::iter::from_fn(|| {
        let value = read(words.peek()?)?;
        words.next().map(|_| value)
    })
    .collect()
}

/// Both dialects speak for the side to move. None if the line is no analysis of this game.
pub fn read_report(line: &str, dialect: Dialect, game: &Game) -> Option<Opinion> {
    let (board, to_move) = (game.board(), game.to_move());
    let certainty = match dialect {
        Dialect::KataGo => 1.0,
        Dialect::LeelaZero => 10_000.0,
    };
    let for_black = |rate: f32| {
        if to_move == Colour::Black {
            rate
        } else {
            1.0 - rate
        }
    };
    let (mut parts, mut ownership) = (Vec::<Part>::new(), None);
    let mut words = line.split_whitespace().peekable();
    while let Some(word) = words.next() {
        match (word, parts.last_mut()) {
            ("info" | "rootInfo", _) => parts.push(Part::default()),
            ("ownership", _) => ownership = Some(run_of(&mut words, number)),
            ("move", Some(part)) => part.played = Some(board.parse_move(words.next()?).ok()?),
            ("visits", Some(part)) => part.visits = words.next()?.parse().ok()?,
            ("winrate", Some(part)) => {
                let rate = number(words.next()?)? / certainty;
                part.win_rate = Some(for_black(rate.clamp(0.0, 1.0)));
            }
            ("scoreLead", Some(part)) => part.lead = Some(number(words.next()?)? * sign(to_move)),
            ("pv", Some(part)) => {
                part.line = run_of(&mut words, |word| board.parse_move(word).ok())
            }
            // Later versions add fields.
            _ => {}
        }
    }
    let root = parts.iter().find(|part| part.played.is_none());
    let (whole, moves_visits) = (
        root.or(parts.first())?,
        parts
            .iter()
            .fold(0, |sum: u32, part| sum.saturating_add(part.visits)),
    );
    let ownership = ownership.filter(|values: &Vec<f32>| values.len() == board.point_count());
    let suggest = |part: &Part| {
        let played = part.played.filter(|&played| game.check(played).is_ok())?;
        let has_line = part.line.first() == Some(&played);
        Some(Suggestion {
            played,
            visits: part.visits,
            win_rate: part.win_rate?,
            lead: part.lead,
            line: if has_line {
                part.line.clone()
            } else {
                vec![played]
            },
        })
    };
    Some(Opinion {
        visits: root.map_or(moves_visits, |root| root.visits),
        win_rate: whole.win_rate?,
        lead: whole.lead,
        suggestions: parts.iter().filter_map(suggest).collect(),
        ownership: ownership.map(|values| {
            values
                .iter()
                .map(|value| value.clamp(-1.0, 1.0) * sign(to_move))
                .collect()
        }),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn white_to_move() -> Game {
        ranka_record::read(b"(;SZ[2];B[aa])").unwrap().record.game()
    }

    #[test]
    fn katagos_figures_are_turned_to_blacks_side() {
        let line = "info move B1 visits 7 utility 0.3 winrate 0.75 scoreLead 2.5 order 0 pv B1 pass A1 \
                    info move A2 visits 1 winrate 0.1 scoreLead -4 pv A2 \
                    rootInfo visits 9 winrate 0.625 scoreLead 2 rawLead 9 ownership -0.5 0 0.25 1";
        let opinion = read_report(line, Dialect::KataGo, &white_to_move()).unwrap();
        assert_eq!(
            (opinion.visits, opinion.win_rate, opinion.lead),
            (9, 0.375, Some(-2.0))
        );
        assert_eq!(opinion.ownership.unwrap(), [0.5, 0.0, -0.25, -1.0]);
        // A2 holds a stone.
        let [best] = &opinion.suggestions[..] else {
            panic!()
        };
        assert_eq!(
            (best.win_rate, best.lead, best.line.len()),
            (0.25, Some(-2.5), 3)
        );
    }

    #[test]
    fn leela_zero_counts_in_ten_thousandths_and_gives_no_lead() {
        let line = "info move B1 visits 7 winrate 7500 prior 12 lcb 70 order 0 pv B1 A1 \
                    info move A1 visits 2 winrate 5000 prior 1 lcb 4 order 1 pv A1";
        let opinion = read_report(line, Dialect::LeelaZero, &white_to_move()).unwrap();
        assert_eq!(
            (opinion.visits, opinion.win_rate, opinion.lead),
            (9, 0.25, None)
        );
        assert_eq!(opinion.suggestions.len(), 2);
    }

    #[test]
    fn nonsense_is_no_report() {
        for line in [
            "",
            "hello",
            "info move Z9 winrate 0.5",
            "info move B1 visits 2 winrate NaN",
        ] {
            assert_eq!(
                read_report(line, Dialect::KataGo, &white_to_move()),
                None,
                "{line}"
            );
        }
    }
}
