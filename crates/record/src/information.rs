//! Typed access to what a record says about its game.

use ranka_rules::{Colour, Outcome, RuleSet};

use crate::Record;
use crate::node::either;

/// How programs spell each rule set, in lower case, as the start of `RU`.
const RULE_NAMES: [(RuleSet, &[&str]); 6] = [
    (RuleSet::Japanese, &["jap", "jp", "日"]),
    (RuleSet::Chinese, &["chin", "cn", "中"]),
    (
        RuleSet::Aga,
        &["aga", "american", "bga", "british", "french"],
    ),
    (RuleSet::Korean, &["kor", "kr", "한국", "韩", "韓"]),
    (RuleSet::NewZealand, &["nz", "new"]),
    (RuleSet::TrompTaylor, &["tromp", "tt"]),
];

impl Record {
    /// A piece of game information by its SGF name, such as `DT` or `EV`, trimmed and on one line.
    /// It comes from the first node of the main line that gives it.
    pub fn information(&self, name: &str) -> Option<String> {
        let (_, text) = self.tree.information(name)?;
        Some(text.replace(char::is_control, " "))
    }

    /// A player's name.
    pub fn player(&self, colour: Colour) -> Option<String> {
        self.information(either(colour, "PB", "PW"))
    }

    /// A player's rank, as the record spells it.
    pub fn rank(&self, colour: Colour) -> Option<String> {
        self.information(either(colour, "BR", "WR"))
    }

    /// White's komi in points.
    pub fn komi(&self) -> Option<f64> {
        self.information("KM")?
            .parse()
            .ok()
            .filter(|komi: &f64| komi.is_finite())
    }

    /// The rules, if the record names ones that are known.
    pub fn rule_set(&self) -> Option<RuleSet> {
        let name = self.information("RU")?.to_lowercase();
        let fits = |starts: &[&str]| starts.iter().any(|start| name.starts_with(start));
        RULE_NAMES
            .iter()
            .find(|(_, starts)| fits(starts))
            .map(|&(rule_set, _)| rule_set)
    }

    /// The result, if it is in SGF's notation. `information("RE")` gives any other wording.
    pub fn result(&self) -> Option<Outcome> {
        let text = self
            .information("RE")?
            .replace(' ', "")
            .replace(',', ".")
            .to_ascii_lowercase();
        let (winner, how) = match text.split_once('+') {
            Some(("b" | "black", how)) => (Colour::Black, how),
            Some(("w" | "white", how)) => (Colour::White, how),
            _ => return text.parse().ok(),
        };
        match how {
            _ if how.starts_with("res") => Some(Outcome::Resignation(winner)),
            _ if how.starts_with("time") => Some(Outcome::Time(winner)),
            _ if how.starts_with("illegal") => Some(Outcome::Forfeit(winner)),
            _ => match format!("{}+{how}", winner.letter()).parse().ok()? {
                // Quarters that the komi cannot explain are Chinese stones, worth two points each.
                Outcome::Points(_, stones)
                    if stones % 0.5 == 0.25 && self.komi().unwrap_or(0.0) % 0.5 == 0.0 =>
                {
                    Some(Outcome::Points(winner, 2.0 * stones))
                }
                outcome => Some(outcome),
            },
        }
    }

    /// The number of handicap stones: 0, or 2 and more.
    ///
    /// Without a count in `HA`, it is the stones that Black sets up or plays on an otherwise
    /// empty board before White's first move.
    pub fn handicap(&self) -> usize {
        let stated = self.information("HA").and_then(|text| text.parse().ok());
        let plausible = |stones: &usize| (2..self.board.point_count()).contains(stones);
        stated
            .filter(plausible)
            .or_else(|| self.opening_stones().filter(plausible))
            .unwrap_or(0)
    }

    fn opening_stones(&self) -> Option<usize> {
        let (mut set_up, mut played) = (0, 0);
        for node in self.main_line() {
            for (_, stone) in node.setup() {
                stone.filter(|&colour| colour == Colour::Black)?;
                set_up += 1;
            }
            match node.turn() {
                // Stones set up before one move by Black are a position to play from.
                Some(turn) if turn.colour == Colour::White => {
                    return (set_up == 0 || played == 0).then_some(set_up + played);
                }
                Some(turn) => played += usize::from(turn.played.point().is_some()),
                None => {}
            }
        }
        None
    }

    /// Who plays first: whoever does, or is said to, or else White if there is a handicap.
    pub fn first_player(&self) -> Colour {
        let moved = self.turns().next().map(|turn| turn.colour);
        let stated = || self.main_line().find_map(|node| node.stated_player());
        let usual = || {
            if self.handicap() > 0 {
                Colour::White
            } else {
                Colour::Black
            }
        };
        moved.or_else(stated).unwrap_or_else(usual)
    }
}
