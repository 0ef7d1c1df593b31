//! When to pass.
//!
//! The network learnt from games that go on until every dead stone is captured, and to it a
//! stone inside settled territory costs nothing. People stop sooner, so each chosen move is
//! checked here: one inside territory must be needed, and a pass must leave no border open.

use ranka_rules::{Colour, Game, Move, Point, Scoring};

use super::survey::Survey;
use crate::search::{Findings, Search};

/// The search that looks for a weakness after a pass.
const PASS_VISITS: u32 = 24;
/// The search that checks each filling of a neutral point, and how many are checked.
const FILL_VISITS: u32 = 6;
const FILLS_TRIED: usize = 6;
/// Differences in points below this may be the network's error.
const NOISE: f32 = 2.0;

pub(super) struct Finisher<'a> {
    pub search: &'a Search,
    pub game: &'a Game,
    pub findings: &'a Findings,
    pub survey: &'a Survey,
    /// Neutral points are worth nothing to this player, whatever the rules.
    pub casual: bool,
    /// Dead stones must be captured before passing.
    pub clean_up: bool,
    pub stop: &'a (dyn Fn() -> bool + Sync),
}

impl Finisher<'_> {
    /// The move to play in place of `chosen`, which is most often `chosen` itself.
    pub fn refine(&self, chosen: Move) -> Move {
        let (game, survey, ownership) = (self.game, self.survey, &self.findings.ownership);
        let is_open = |colour| survey.has_open_border(game.board(), ownership, colour);
        let dame_are_worthless = self.casual || game.rules().scoring == Scoring::Territory;
        let may_leave_dame = game.passes_in_a_row() > 0
            && dame_are_worthless
            && !survey.has_open_space(game.board())
            && !Colour::BOTH.into_iter().any(is_open);
        if !may_leave_dame && chosen.point().is_some_and(|point| survey.is_neutral(point)) {
            return chosen;
        }
        let passed = self.after(Move::Pass, PASS_VISITS);
        if chosen != Move::Pass {
            let gain = passed.lead - self.after(chosen, PASS_VISITS).lead;
            let in_doubt = survey.is_in_doubt(ownership) || survey.is_in_doubt(&passed.ownership);
            if gain > if in_doubt { 0.0 } else { NOISE } {
                return chosen;
            }
        }
        let fill = (!may_leave_dame)
            .then(|| self.fill(passed.lead, is_open(game.to_move())))
            .flatten();
        let capture = || self.clean_up.then(|| self.capture(passed.lead)).flatten();
        fill.or_else(capture).map_or(Move::Pass, Move::Place)
    }

    /// A search after the move, so its lead is the opponent's.
    fn after(&self, played: Move, visits: u32) -> Findings {
        let mut next = self.game.clone();
        next.play_unchecked(next.to_move(), played);
        next.resume();
        self.search.probe(&next, visits, self.stop)
    }

    /// The legal points, likeliest first.
    fn points(&self) -> impl Iterator<Item = Point> {
        self.findings
            .evaluation
            .ranked_moves(self.game)
            .filter_map(|(played, _)| played.point())
    }

    /// The likeliest of these points that loses nothing beside a pass, as one in a seki would.
    fn harmless(&self, points: impl Iterator<Item = Point>, after_pass: f32) -> Option<Point> {
        points
            .take(FILLS_TRIED)
            .find(|&p| self.after(Move::Place(p), FILL_VISITS).lead < after_pass + NOISE / 2.0)
    }

    fn fill(&self, after_pass: f32, must_close: bool) -> Option<Point> {
        let neutral = || {
            self.points()
                .filter(|&p| self.survey.is_neutral(p) && !self.is_self_atari(p))
        };
        self.harmless(neutral(), after_pass)
            .or_else(|| neutral().next().filter(|_| must_close))
    }

    fn is_self_atari(&self, point: Point) -> bool {
        let mut position = self.game.position().clone();
        position.play_unchecked(self.game.to_move(), point, |_, _| {});
        position.liberties(point).len() < 2
    }

    fn capture(&self, after_pass: f32) -> Option<Point> {
        let (position, opponent) = (self.game.position(), self.game.to_move().other());
        let is_prey = |point: &Point| {
            position.stone(*point) == Some(opponent) && self.survey.dead.contains(point)
        };
        let beside_prey = self
            .points()
            .filter(|&p| position.board().neighbours(p).iter().any(is_prey));
        self.harmless(beside_prey, after_pass + NOISE)
    }
}
