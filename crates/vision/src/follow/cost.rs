//! What each kind of surprise costs an account of the game, roughly as minus the log of its
//! chance. An ordinary move costs nothing.

/// Two stones of one colour in a row.
pub const PASS: f32 = 6.0;
/// The less usual colour moving first.
pub const ODD_START: f32 = 0.5;
pub const KO: f32 = 7.0;
/// Suicide, or a stone on top of another.
pub const ILLEGAL: f32 = 12.0;
/// For each line between a move and the one before, up to eight. It only breaks ties.
pub const DISTANCE: f32 = 0.01;

/// A move put before one that was seen while its own point was bare, for one frame.
pub const OUT_OF_ORDER: f32 = 3.0;
/// More for each time that the number of such frames grows by a factor of e.
pub const LONG_OUT_OF_ORDER: f32 = 1.5;
/// Less than two passes, so that a stone lost in glare for long still finds its turn.
pub const MOST_OUT_OF_ORDER: f32 = 10.0;
/// An order whose rival costs less than this much more is put to a person.
pub const CLOSE_ORDER: f32 = 1.0;

/// Leaving out a clear stone that is still there. It is more than a pass.
pub const STRAY: f32 = 10.0;
/// Leaving out a stone that came as its neighbour went. It is less than a pass.
pub const STRAY_NEIGHBOUR: f32 = 4.0;
/// Leaving out a stone that went again before anything else happened.
pub const TAKEN_BACK: f32 = 2.0;
/// More for each stone that came meanwhile, and again twice if that one outstayed it.
pub const OVERTAKEN: f32 = 1.0;
pub const MOST_TAKEN_BACK: f32 = 8.0;
/// The least for leaving out a stone that faded rather than went.
pub const FADED_STRAY: f32 = 5.0;
/// The share of these costs for a stone that was seen no longer than a misreading lasts.
pub const GLIMPSED: f32 = 0.15;
/// Playing a stone that was hardly seen at all.
pub const UNCLEAR: f32 = 2.0;
/// Playing a stone that was never seen to leave its point since it was last there.
pub const UNSEEN: f32 = 2.5;

/// A stone of the game that left the board uncaptured.
pub const MISSING: f32 = 6.0;
/// One that faded rather than went.
pub const FADED: f32 = 3.0;
/// A stone of the game that was lost from sight and came back.
pub const BREAK: f32 = 0.4;
/// One whose point was clearly bare meanwhile.
pub const CLEAR_BREAK: f32 = 3.5;
/// A capture whose stones still lie there.
pub const NOT_LIFTED: f32 = 1.0;
/// A stone that went to a neighbouring point.
pub const SHIFT: f32 = 3.0;

/// A handicap stone put down in view, on a star point and elsewhere.
pub const HANDICAP: [f32; 2] = [0.3, 1.5];

/// Giving up on the board between two moves, as when it is counted, cleared or knocked.
pub const DISTURBANCE: f32 = 12.0;
/// What any one surprise costs in a disturbance. It is more than an ordinary move.
pub const IN_DISTURBANCE: f32 = 1.0;
/// The most for play going on while the disorder lasts: so many moves prove that it does.
pub const RESUMING: f32 = 4.0;
/// Each move after a third of the stones have gone. It is more than ignoring the move.
pub const AFTER_THE_END: f32 = 3.0;
