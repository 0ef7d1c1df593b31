use std::fmt;
use std::str::FromStr;

/// Which repetitions are forbidden. Every choice forbids taking a ko back at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum KoRule {
    /// No others. A longer cycle that goes on ends the game without a result.
    Simple,
    /// Any stone that repeats an earlier position.
    Positional,
    /// Any stone that repeats an earlier position with the same player to move.
    Situational,
}

/// What a player's points are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scoring {
    /// Living stones and the points that they surround.
    Area,
    /// Prisoners and surrounded points, but for those in a seki and false eyes to be filled.
    Territory,
}

/// What White gets for Black's handicap stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HandicapBonus {
    /// Nothing.
    None,
    /// A point for each stone.
    EveryStone,
    /// A point for each stone after the first.
    AllButFirst,
}

impl HandicapBonus {
    /// White's points for a handicap. One stone is no handicap, only the first move.
    pub fn points(self, handicap: usize) -> usize {
        match self {
            HandicapBonus::EveryStone if handicap >= 2 => handicap,
            HandicapBonus::AllButFirst => handicap.saturating_sub(1),
            _ => 0,
        }
    }
}

/// Independent choices of rule. Start from [`RuleSet::rules`] and change what you need.
///
/// ```
/// use ranka_rules::{KoRule, RuleSet, Scoring};
///
/// let mut rules = "japanese".parse::<RuleSet>()?.rules();
/// rules.ko = KoRule::Positional;
/// assert_eq!(rules.scoring, Scoring::Territory);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Rules {
    /// Which repetitions are forbidden.
    pub ko: KoRule,
    /// Whether a chain of two or more stones may be given up by filling its last liberty.
    /// A lone stone never may, since that changes nothing on the board.
    pub suicide: bool,
    /// What a player's points are.
    pub scoring: Scoring,
    /// What White gets for Black's handicap stones.
    pub handicap_bonus: HandicapBonus,
    /// Whether a pass hands over a prisoner and White must pass last.
    pub pass_stones: bool,
}

/// The named rules that people play by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RuleSet {
    /// The Japanese rules of 1989.
    Japanese,
    /// The rules of the Chinese Weiqi Association.
    Chinese,
    /// The rules of the American Go Association.
    Aga,
    /// The rules of the Korea Baduk Association.
    Korean,
    /// The rules of the New Zealand Go Society.
    NewZealand,
    /// Tromp and Taylor's logical rules.
    TrompTaylor,
}

impl RuleSet {
    /// Every rule set.
    pub const ALL: &[RuleSet] = &[
        RuleSet::Japanese,
        RuleSet::Chinese,
        RuleSet::Aga,
        RuleSet::Korean,
        RuleSet::NewZealand,
        RuleSet::TrompTaylor,
    ];

    /// The choices that this rule set makes.
    pub const fn rules(self) -> Rules {
        use {HandicapBonus as Bonus, KoRule::*, RuleSet::*, Scoring::*};
        let (ko, suicide, scoring, handicap_bonus) = match self {
            Japanese | Korean => (Simple, false, Territory, Bonus::None),
            Chinese => (Positional, false, Area, Bonus::EveryStone),
            Aga => (Situational, false, Area, Bonus::AllButFirst),
            NewZealand => (Situational, true, Area, Bonus::None),
            TrompTaylor => (Positional, true, Area, Bonus::None),
        };
        Rules {
            ko,
            suicide,
            scoring,
            handicap_bonus,
            pass_stones: matches!(self, Aga),
        }
    }

    /// The usual komi. With any handicap it is half a point, or none in New Zealand.
    pub const fn komi(self, handicap: usize) -> f64 {
        match self {
            RuleSet::NewZealand if handicap > 0 => 0.0,
            _ if handicap > 0 => 0.5,
            RuleSet::Japanese | RuleSet::Korean => 6.5,
            RuleSet::Chinese | RuleSet::Aga | RuleSet::TrompTaylor => 7.5,
            RuleSet::NewZealand => 7.0,
        }
    }

    /// The name used on the command line and in JSON, such as `new-zealand`.
    pub const fn name(self) -> &'static str {
        match self {
            RuleSet::Japanese => "japanese",
            RuleSet::Chinese => "chinese",
            RuleSet::Aga => "aga",
            RuleSet::Korean => "korean",
            RuleSet::NewZealand => "new-zealand",
            RuleSet::TrompTaylor => "tromp-taylor",
        }
    }
}

impl fmt::Display for RuleSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The text is not the [`name`](RuleSet::name) of a rule set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown rules {0:?}: choose japanese, chinese, aga, korean, new-zealand or tromp-taylor")]
pub struct ParseRuleSetError(String);

/// Reads a [`name`](RuleSet::name) in any case.
impl FromStr for RuleSet {
    type Err = ParseRuleSetError;

    fn from_str(text: &str) -> Result<RuleSet, ParseRuleSetError> {
        let found = RuleSet::ALL
            .iter()
            .find(|set| set.name().eq_ignore_ascii_case(text));
        found
            .copied()
            .ok_or_else(|| ParseRuleSetError(text.chars().take(40).collect()))
    }
}
