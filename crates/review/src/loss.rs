//! What a move costs, and how bad that is.

use ranka_engine::sign;
use ranka_game::wire::{Grade, Loss, Outlook};
use ranka_rules::Colour;

/// The least loss in points that earns each grade.
const GRADES: [(f32, Grade); 3] = [
    (10.0, Grade::Blunder),
    (4.0, Grade::Mistake),
    (1.5, Grade::Inaccuracy),
];
/// For an engine that has no lead, the points that a whole win counts as.
const POINTS_OF_A_WIN: f32 = 50.0;

pub(crate) fn rounded(value: f32, steps: f32) -> f32 {
    // Adding 0 turns -0 into 0.
    (value * steps).round() / steps + 0.0
}

pub(crate) fn outlook(win_rate: f32, lead: Option<f32>) -> Outlook {
    Outlook {
        win_rate: rounded(win_rate.clamp(0.0, 1.0), 1000.0),
        lead: lead.map(|lead| rounded(lead, 10.0)),
    }
}

/// In points, or what stands for them.
pub(crate) fn size(loss: Loss) -> f32 {
    loss.points.unwrap_or(POINTS_OF_A_WIN * loss.win_rate)
}

/// Black's gain from one to the other: in points, or else in win rate.
pub(crate) fn rise(from: Outlook, to: Outlook) -> f32 {
    let points = from.lead.zip(to.lead).map(|(from, to)| to - from);
    points.unwrap_or(to.win_rate - from.win_rate)
}

/// The loss of the engine's own choice, in the units that it has.
pub(crate) fn of_best(outlook: Outlook) -> Loss {
    Loss {
        points: outlook.lead.and(Some(0.0)),
        win_rate: 0.0,
        grade: Grade::Best,
    }
}

/// What `mover` gives up by reaching `got` when `could` was there to be had.
pub(crate) fn between(mover: Colour, could: Outlook, got: Outlook) -> Loss {
    let drop = |could: f32, got: f32, steps| rounded((sign(mover) * (could - got)).max(0.0), steps);
    let leads = could.lead.zip(got.lead);
    let mut loss = Loss {
        points: leads.map(|(could, got)| drop(could, got, 10.0)),
        win_rate: drop(could.win_rate, got.win_rate, 1000.0),
        grade: Grade::Good,
    };
    if let Some((_, grade)) = GRADES.into_iter().find(|(least, _)| size(loss) >= *least) {
        loss.grade = grade;
    }
    loss
}
