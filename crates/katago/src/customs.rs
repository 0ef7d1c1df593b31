use ranka_rules::{Rules, Scoring};

/// Which surrounded points do not count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tax {
    None,
    /// Those in a seki.
    Seki,
    /// Those, and two eyes of every group.
    All,
}

/// The choices of rule that KataGo's networks know and [`Rules`] does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Customs {
    pub tax: Tax,
    /// The first pass earns half a point, and does not help to end the game.
    pub button: bool,
    /// Dead stones are taken off by agreement, so need not be captured before passing.
    pub friendly_pass: bool,
}

impl Customs {
    /// The customs by which Ranka counts a game.
    pub fn of(rules: Rules) -> Customs {
        let by_area = rules.scoring == Scoring::Area;
        Customs {
            tax: if by_area { Tax::None } else { Tax::Seki },
            button: false,
            friendly_pass: by_area,
        }
    }
}
