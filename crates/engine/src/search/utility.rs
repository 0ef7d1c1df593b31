//! What a search is after, and how widely it looks.

/// Black's lead in points, and chance of winning.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Value {
    pub lead: f32,
    pub win: f32,
}

/// The most that points are worth, beside 1 for a win and -1 for a loss. They keep play
/// purposeful when the winner is no longer in doubt.
const SCORE_WEIGHT: f32 = 0.35;

/// Turns a value into the one number that Black maximises and White minimises.
#[derive(Clone, Copy, Debug)]
pub(super) struct Utility {
    /// The lead around which points matter most.
    centre: f32,
    scale: f32,
}

impl Utility {
    pub fn new(centre: f32, points: usize) -> Utility {
        Utility {
            centre,
            scale: 0.9 * (points as f32).sqrt(),
        }
    }

    pub fn of(self, value: Value) -> f32 {
        let ahead = (value.lead - self.centre) / self.scale;
        2.0 * value.win - 1.0 + SCORE_WEIGHT * ahead / (1.0 + ahead * ahead).sqrt()
    }
}

/// How far a network's values are trusted against its policy.
#[derive(Clone, Copy, Debug)]
pub(super) struct Trust {
    /// How much the policy's advice counts in choosing what to visit.
    pub exploration: f32,
    /// What a logit of the policy is worth in the final choice.
    pub policy_weight: f32,
    /// The share of the error found after a local shape that is taken off where the shape recurs.
    pub correction: f32,
}

impl Trust {
    pub const KATAGO: Trust = Trust {
        exploration: 1.0,
        policy_weight: 0.0,
        correction: 0.45,
    };

    /// The built-in network's error is summed over the board and persists down a whole branch,
    /// where visits cannot average it out. So the larger the board, the more the policy counts.
    pub fn built_in(points: usize) -> Trust {
        let largeness = crate::evaluation::largeness(points);
        Trust {
            exploration: 1.3 + 0.7 * largeness,
            policy_weight: 0.08 * largeness,
            correction: 0.45,
        }
    }
}
