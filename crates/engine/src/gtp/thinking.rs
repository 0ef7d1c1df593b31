//! The commands that search, and pondering between commands.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use ranka_rules::{Game, Move};

use super::report::{Dialect, Report};
use super::{Answer, Gtp};
use crate::search::Findings;
use crate::{Decision, Strength};

/// Where a search with no other end stops, to bound its memory.
const MAX_VISITS: u32 = 250_000;
/// The longest that a level thinks with no clock, which only a large network comes near.
const PATIENCE: Duration = Duration::from_secs(10);
/// How many times a move's allowance is asked whether more of it could change anything.
const GLANCES: u32 = 8;

/// Whether the best move would still have the most visits if the runner-up got all that remain.
fn is_settled(found: &Findings, visits_left: f64) -> bool {
    let [best, others @ ..] = &found.candidates[..] else {
        return false;
    };
    let runner_up = others.iter().map(|other| other.visits).max().unwrap_or(0);
    f64::from(best.visits) > f64::from(runner_up) + visits_left
}

impl Gtp {
    /// The most visits for the next move, and the most time.
    fn budget(&self, game: &Game) -> (u32, Option<Duration>) {
        let by_clock = self.clock.map(|clock| clock.allowance(game));
        let allowed = by_clock.into_iter().chain(self.settings.move_time).min();
        match (self.player.strength(), allowed) {
            (Strength::Visits(visits), _) => (visits, None),
            (Strength::FULL, Some(_)) => (MAX_VISITS, allowed),
            (level, _) => (level.visits(game.board()), allowed.or(Some(PATIENCE))),
        }
    }

    /// Searches until `visits`, `deadline` or `stop`, and reports on the way.
    fn search_for(
        &mut self,
        game: &Game,
        visits: u32,
        deadline: Duration,
        report: Option<&Report>,
        stop: fn(&dyn super::Host) -> bool,
    ) -> Findings {
        let (host, search) = (&*self.host, self.player.search(game.board()));
        search.restrict(report.map_or(&[], |report| &report.restrictions));
        loop {
            let interval = report.and_then(|report| report.interval);
            let pause = interval.map_or(deadline, |interval| {
                host.now().saturating_add(interval).min(deadline)
            });
            // However short the interval, each round makes a visit.
            let has_begun = AtomicBool::new(false);
            let is_time = || has_begun.swap(true, Ordering::Relaxed) && host.now() >= pause;
            let found = search.run(game, visits, &|| stop(host) || is_time());
            if let Some(report) = report.filter(|_| interval.is_some()) {
                host.send(&report.line(game, &found, search));
            }
            if found.visits >= visits || stop(host) || host.now() >= deadline {
                return found;
            }
        }
    }

    /// `None` is a resignation.
    fn decide(&mut self, game: &Game, clean_up: bool, report: Option<&Report>) -> Option<Move> {
        let ((visits, time), started) = (self.budget(game), self.host.now());
        let deadline = time.map_or(Duration::MAX, |time| started.saturating_add(time));
        let mut found = self.search_for(game, 1, deadline, report, |_| false);
        // Time that is saved is only worth something on a clock. The rest of an allowance is for
        // checking whether to pass.
        let glances = if self.clock.is_some() && time.is_some() {
            GLANCES
        } else {
            1
        };
        let kept = found.visits;
        for glance in 1..=glances {
            let share = 0.95 * f64::from(glance) / f64::from(glances);
            let until = time.map_or(deadline, |time| started.saturating_add(time.mul_f64(share)));
            found = self.search_for(game, visits, until, report, |_| false);
            let visits_a_glance = f64::from(found.visits.saturating_sub(kept)) / f64::from(glance);
            if found.visits >= visits
                || self.host.now() >= deadline
                || is_settled(&found, visits_a_glance * f64::from(glances - glance))
            {
                break;
            }
        }
        self.player
            .set_clean_up(clean_up || self.terms.needs_clean_up());
        let host = &*self.host;
        match self.player.decide(game, &found, &|| host.now() >= deadline) {
            Decision::Play(played) => Some(played),
            Decision::Resign => None,
        }
    }

    fn make_move(&mut self, game: &Game, clean_up: bool, report: Option<&Report>) -> String {
        let started = self.host.now();
        let Some(played) = self.decide(game, clean_up, report) else {
            return "resign".into();
        };
        self.put(game.to_move(), played);
        if let Some(clock) = &mut self.clock {
            clock.spend(game.to_move(), self.host.now().saturating_sub(started));
        }
        self.may_ponder = self.settings.ponder;
        game.board().move_name(played)
    }

    pub(super) fn genmove(&mut self, args: &[&str], clean_up: bool) -> Answer {
        Ok(self.make_move(&self.turned_to(args)?, clean_up, None))
    }

    pub(super) fn reg_genmove(&mut self, args: &[&str]) -> Answer {
        let game = self.turned_to(args)?;
        let played = self.decide(&game, false, None);
        Ok(played.map_or("resign".into(), |played| game.board().move_name(played)))
    }

    /// Reads an analysis command's options, and begins its reply.
    fn begin(&mut self, args: &[&str], dialect: Dialect) -> Result<(Game, Report), String> {
        let report = Report::parse(dialect, &self.game, args)?;
        let mut game = self.game.clone();
        game.set_to_move(report.colour.unwrap_or(game.to_move()));
        self.host
            .send(&format!("={}\n", self.id.take().unwrap_or_default()));
        Ok((game, report))
    }

    pub(super) fn analyze(&mut self, args: &[&str], dialect: Dialect) -> Answer {
        let (game, report) = self.begin(args, dialect)?;
        self.search_for(&game, MAX_VISITS, Duration::MAX, Some(&report), |host| {
            host.has_input()
        });
        self.host.wait_for_input();
        Ok(String::new())
    }

    pub(super) fn genmove_analyze(&mut self, args: &[&str], dialect: Dialect) -> Answer {
        let (game, report) = self.begin(args, dialect)?;
        Ok(format!(
            "play {}\n",
            self.make_move(&game, false, Some(&report))
        ))
    }

    /// If the engine has just moved and is set to ponder, thinks until the next command comes.
    pub fn ponder(&mut self) {
        if std::mem::take(&mut self.may_ponder) && self.game.ending().is_none() {
            // More would make a lower level stronger than it should be.
            let strength = self.player.strength();
            let visits = if strength == Strength::FULL {
                MAX_VISITS
            } else {
                strength.visits(self.game.board())
            };
            self.search_for(&self.game.clone(), visits, Duration::MAX, None, |host| {
                host.has_input()
            });
        }
    }
}
