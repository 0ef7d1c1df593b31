//! When to pass.
//!
//! The network learnt from games that go on until every dead stone is captured, and to it a
//! stone inside settled territory costs nothing. People stop sooner, so each chosen move is
//! checked here: one inside territory must be needed, and a pass must leave no border open.

use ranka_rules::{Colour, Game, Move, Point, Scoring};

use super::survey::Survey;
use crate::Network;
use crate::dead::{dead_stones_until, is_one_eye};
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
    pub network: &'a Network,
    /// Neutral points are worth nothing to this player, whatever the rules.
    pub casual: bool,
    /// Dead stones must be captured before passing.
    pub clean_up: bool,
    pub stop: &'a (dyn Fn() -> bool + Sync),
}

impl Finisher<'_> {
    /// The move to play in place of `chosen`, which is most often `chosen` itself.
    /// `glance` is the position as the search alone would count it.
    pub fn refine(&self, chosen: Move, glance: &Survey) -> Move {
        // The network can take a large sacrifice for a killing one, so its shape has the last word.
        let others = self.findings.candidates.iter().map(|other| other.played);
        let chosen = std::iter::once(chosen)
            .chain(others)
            .find(|played| !played.point().is_some_and(|p| self.gives_two_eyes(p)))
            .unwrap_or(Move::Pass);
        let is_border = |survey: &Survey, point: Point| {
            survey.is_neutral(point)
                && !self.may_leave_dame(survey)
                && self.stones_given_away(point) < 3
        };
        if chosen.point().is_some_and(|point| is_border(glance, point)) {
            return chosen;
        }
        let passed = self.after(Move::Pass, PASS_VISITS);
        let gain = chosen
            .point()
            .map_or(0.0, |_| passed.lead - self.after(chosen, PASS_VISITS).lead);
        if gain > NOISE {
            return chosen;
        }
        // The game may end here, so what matters is how it would really be counted.
        let dead = dead_stones_until(self.network, self.game, self.stop);
        let survey = Survey::new(self.game, dead);
        if let Move::Place(point) = chosen {
            let in_doubt = survey.is_in_doubt(&self.findings.ownership)
                || survey.is_in_doubt(&passed.ownership);
            let spoils_seki = survey.is_neutral(point) && self.stones_given_away(point) >= 3;
            if is_border(&survey, point) || (in_doubt && gain > NOISE / 4.0 && !spoils_seki) {
                return chosen;
            }
        }
        let fill = (!self.may_leave_dame(&survey)).then(|| self.fill(&survey, passed.lead));
        let capture = || {
            self.clean_up
                .then(|| self.capture(&survey, passed.lead))
                .flatten()
        };
        fill.flatten()
            .or_else(capture)
            .map_or(Move::Pass, Move::Place)
    }

    fn is_open(&self, survey: &Survey, colour: Colour) -> bool {
        survey.has_open_border(self.game.board(), &self.findings.ownership, colour)
    }

    /// Whether the opponent has passed with nothing left but neutral points of no worth.
    fn may_leave_dame(&self, survey: &Survey) -> bool {
        self.game.passes_in_a_row() > 0
            && (self.casual || self.game.rules().scoring == Scoring::Territory)
            && !survey.has_open_space(self.game.board())
            && !Colour::BOTH
                .into_iter()
                .any(|colour| self.is_open(survey, colour))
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

    fn fill(&self, survey: &Survey, after_pass: f32) -> Option<Point> {
        let neutral = || {
            self.points()
                .filter(|&p| survey.is_neutral(p) && self.stones_given_away(p) == 0)
        };
        let must_close = self.is_open(survey, self.game.to_move());
        self.harmless(neutral(), after_pass)
            .or_else(|| neutral().next().filter(|_| must_close))
    }

    /// The chain that this move leaves in atari, if it does.
    fn sacrifice(&self, point: Point) -> Vec<Point> {
        let mut position = self.game.position().clone();
        position.play_unchecked(self.game.to_move(), point, |_, _| {});
        let is_in_atari = position.atari(point).is_some();
        position.chain(point).filter(|_| is_in_atari).collect()
    }

    fn stones_given_away(&self, point: Point) -> usize {
        self.sacrifice(point).len()
    }

    /// Whether it captures nothing, and offers stones whose place would be room to live in.
    fn gives_two_eyes(&self, point: Point) -> bool {
        let stones = self.sacrifice(point);
        !stones.is_empty()
            && !self
                .game
                .position()
                .would_capture(self.game.to_move(), point)
            && !is_one_eye(self.game.board(), &stones)
    }

    fn capture(&self, survey: &Survey, after_pass: f32) -> Option<Point> {
        let (position, opponent) = (self.game.position(), self.game.to_move().other());
        let is_prey =
            |point: &Point| position.stone(*point) == Some(opponent) && survey.dead.contains(point);
        let beside_prey = self
            .points()
            .filter(|&p| position.board().neighbours(p).iter().any(is_prey));
        self.harmless(beside_prey, after_pass + NOISE)
    }
}
