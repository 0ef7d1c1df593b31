//! Rules by KataGo's names for them, and counting under those that Ranka's own games never use.

use ranka_katago::{Customs, Tax};
use ranka_rules::{Colour, Game, HandicapBonus, KoRule, Outcome, Point, RuleSet, Rules, Scoring};
use serde_json::{Value, json};

use crate::evaluator::first_to_pass;
use crate::sign;

const KO: [(&str, KoRule); 3] = [
    ("SIMPLE", KoRule::Simple),
    ("POSITIONAL", KoRule::Positional),
    ("SITUATIONAL", KoRule::Situational),
];
const SCORING: [(&str, Scoring); 2] = [("AREA", Scoring::Area), ("TERRITORY", Scoring::Territory)];
const TAX: [(&str, Tax); 3] = [("NONE", Tax::None), ("SEKI", Tax::Seki), ("ALL", Tax::All)];
const BONUS: [(&str, HandicapBonus); 3] = [
    ("0", HandicapBonus::None),
    ("N", HandicapBonus::EveryStone),
    ("N-1", HandicapBonus::AllButFirst),
];
const FLAG: [(&str, bool); 2] = [("true", true), ("false", false)];

fn named<T: Copy>(names: &[(&str, T)], text: &str) -> Result<T, String> {
    let found = names
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(text));
    let choices = || {
        names
            .iter()
            .map(|(name, _)| *name)
            .collect::<Vec<_>>()
            .join(", ")
    };
    found
        .map(|&(_, value)| value)
        .ok_or_else(|| format!("{text} is not one of {}", choices()))
}

fn name_of<T: PartialEq>(names: &[(&'static str, T)], value: T) -> Option<&'static str> {
    names
        .iter()
        .find(|(_, other)| *other == value)
        .map(|&(name, _)| name)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Terms {
    pub rules: Rules,
    pub customs: Customs,
}

impl Terms {
    pub fn of(rules: Rules) -> Terms {
        let friendly_pass = rules.scoring == Scoring::Area && rules != RuleSet::TrompTaylor.rules();
        Terms {
            rules,
            customs: Customs {
                friendly_pass,
                ..Customs::of(rules)
            },
        }
    }

    /// Reads a name, or a JSON object whose missing fields are as in Tromp and Taylor's rules.
    pub fn parse(text: &str) -> Result<Terms, String> {
        if text.starts_with('{') {
            let fields: serde_json::Map<_, _> =
                serde_json::from_str(text).map_err(|error| format!("bad JSON: {error}"))?;
            let mut terms = Terms::of(RuleSet::TrompTaylor.rules());
            for (key, value) in &fields {
                terms.set(
                    key,
                    &value
                        .as_str()
                        .map_or_else(|| value.to_string(), str::to_owned),
                )?;
            }
            if !fields.contains_key("tax") {
                terms.customs.tax = Customs::of(terms.rules).tax;
            }
            return terms.checked();
        }
        let (base, changes): (_, &[_]) = match text
            .to_ascii_lowercase()
            .replace(['-', '_', ' '], "")
            .as_str()
        {
            "japanese" | "korean" => (RuleSet::Japanese, &[]),
            "ancientterritory" => (RuleSet::Japanese, &[("tax", "ALL")]),
            "chinese" => (RuleSet::Chinese, &[("ko", "SIMPLE")]),
            "chineseogs" | "chinesekgs" => (RuleSet::Chinese, &[]),
            "stonescoring" | "ancientarea" => (
                RuleSet::Chinese,
                &[
                    ("ko", "SIMPLE"),
                    ("tax", "ALL"),
                    ("whiteHandicapBonus", "0"),
                ],
            ),
            "aga" | "bga" | "french" => (RuleSet::Aga, &[]),
            "agabutton" => (RuleSet::Aga, &[("hasButton", "true")]),
            "nz" | "newzealand" => (RuleSet::NewZealand, &[]),
            "tromptaylor" => (RuleSet::TrompTaylor, &[]),
            "goe" | "ing" => (RuleSet::TrompTaylor, &[("friendlyPassOk", "true")]),
            _ => return Err(format!("unknown rules: {text}")),
        };
        let mut terms = Terms::of(base.rules());
        terms.rules.pass_stones = false;
        changes
            .iter()
            .try_for_each(|(key, value)| terms.set(key, value))?;
        Ok(terms)
    }

    pub fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        match key {
            "ko" => self.rules.ko = named(&KO, value)?,
            "scoring" | "score" => self.rules.scoring = named(&SCORING, value)?,
            "tax" => self.customs.tax = named(&TAX, value)?,
            "suicide" => self.rules.suicide = named(&FLAG, value)?,
            "hasButton" => self.customs.button = named(&FLAG, value)?,
            "whiteHandicapBonus" => self.rules.handicap_bonus = named(&BONUS, value)?,
            "friendlyPassOk" => self.customs.friendly_pass = named(&FLAG, value)?,
            _ => return Err(format!("unknown rule: {key}")),
        }
        Ok(())
    }

    pub fn checked(self) -> Result<Terms, String> {
        match self.customs.button && self.rules.scoring != Scoring::Area {
            true => Err("the button needs area scoring".into()),
            false => Ok(self),
        }
    }

    pub fn json(self) -> Value {
        json!({
            "friendlyPassOk": self.customs.friendly_pass,
            "hasButton": self.customs.button,
            "ko": name_of(&KO, self.rules.ko),
            "scoring": name_of(&SCORING, self.rules.scoring),
            "suicide": self.rules.suicide,
            "tax": name_of(&TAX, self.customs.tax),
            "whiteHandicapBonus": name_of(&BONUS, self.rules.handicap_bonus),
        })
    }

    /// Whether dead stones must be captured before passing.
    pub fn needs_clean_up(self) -> bool {
        self.rules.scoring == Scoring::Area && !self.customs.friendly_pass
    }

    pub fn outcome(self, game: &Game, dead: &[Point]) -> Outcome {
        let mut lead = game.count(dead).lead();
        if self.customs.button {
            lead += 0.5 * f64::from(sign(first_to_pass(game).unwrap_or(game.to_move())));
        }
        let usual = Customs::of(game.rules()).tax;
        if self.customs.tax != usual {
            for group in groups(game, dead) {
                lead -= f64::from(sign(group.colour))
                    * (group.owes(self.customs.tax) - group.owes(usual));
            }
        }
        Outcome::from_lead(lead)
    }
}

/// Living stones and the points that they surround, all connected.
struct Group {
    colour: Colour,
    in_seki: bool,
    surrounded: u32,
}

impl Group {
    fn owes(&self, tax: Tax) -> f64 {
        match tax {
            Tax::Seki | Tax::All if self.in_seki => f64::from(self.surrounded),
            Tax::All => 2.0,
            _ => 0.0,
        }
    }
}

fn groups(game: &Game, dead: &[Point]) -> Vec<Group> {
    let mut by_area = game.clone();
    by_area.set_rules(RuleSet::Chinese.rules());
    let count = by_area.count(dead);
    let owner = |point: Point| {
        count.owners[point.index()].or(game
            .position()
            .stone(point)
            .filter(|_| !dead.contains(&point)))
    };
    let mut unseen: Vec<_> = game.board().points().map(owner).collect();
    let mut groups = Vec::new();
    for start in game.board().points() {
        let Some(colour) = unseen[start.index()].take() else {
            continue;
        };
        let (mut group, mut waiting) = (
            Group {
                colour,
                in_seki: false,
                surrounded: 0,
            },
            vec![start],
        );
        while let Some(point) = waiting.pop() {
            group.in_seki |= count.seki.contains(&point);
            group.surrounded += u32::from(count.owners[point.index()].is_some());
            let around = game.board().neighbours(point).iter();
            waiting.extend(around.filter(|near| {
                unseen[near.index()]
                    .take_if(|other| *other == colour)
                    .is_some()
            }));
        }
        groups.push(group);
    }
    groups
}
