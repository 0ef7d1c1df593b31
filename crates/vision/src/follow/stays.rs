//! Each point by itself: when stones came to it and left it. The rules play no part here.

use std::sync::Arc;

use ranka_rules::{Board, Colour, Point, Position};

use crate::Sight;

/// Frames are the only clock. Those of a resumed record are negative.
pub type Frame = i32;
pub const LONG_AGO: Frame = Frame::MIN / 4;

const STATES: [Option<Colour>; 3] = [None, Some(Colour::Black), Some(Colour::White)];
/// The log odds that change a point's state. One clear frame has them, as a folder needs.
const CHANGE: f32 = 0.8;
/// The most that one frame says, so that a doubtful state is not ruled out for long.
const MOST_ODDS: f32 = 3.0;
/// The weight of what is seen at the edge of a hand.
const FRINGE: f32 = 0.4;
/// A stone that a person refused is the same one if it is back within this many frames.
const REFUSAL_FRAMES: u32 = 5;

/// One unbroken stay of a stone on a point. It may be a move, a misreading, or an old stone that
/// was lost from sight.
#[derive(Clone, Debug)]
pub struct Stay {
    pub id: u32,
    pub point: Point,
    pub colour: Colour,
    /// The last frame that clearly showed the point without it.
    pub after: Frame,
    /// The last that showed it so with no hand near, clearly or not.
    pub likely_after: Frame,
    pub first: Frame,
    pub last: Frame,
    /// The first frame that showed it gone.
    pub gone: Option<Frame>,
    pub frames: u32,
    /// How many frames had surely shown the point without a stone, since the start.
    pub empty_before: u32,
    /// How many frames showed something else since the last stay of this colour here.
    pub break_before: Option<u32>,
    /// How many frames have shown something else since it went.
    pub absent: u32,
    /// How many of those clearly did, as against glare or the edge of a hand.
    pub clearly_absent: u32,
    /// Likewise of the frames in `break_before`.
    pub clear_break_before: u32,
    /// Whether it was so short of liberties when it went that it may have been captured.
    pub was_hemmed_in: bool,
    /// A person said that it is no move.
    pub is_refused: bool,
    /// It has been in the record, so a change of pace must not make it too short to count.
    pub is_recorded: bool,
    chances: f32,
    was_seen_clear: bool,
}

impl Stay {
    /// A stone known from a record or a person.
    pub fn known(id: u32, point: Point, colour: Colour, at: Frame) -> Stay {
        Stay {
            id,
            point,
            colour,
            after: at - 1,
            likely_after: at - 1,
            first: at,
            last: at,
            gone: None,
            frames: 10,
            empty_before: u32::MAX,
            break_before: None,
            absent: 0,
            clearly_absent: 0,
            clear_break_before: 0,
            was_hemmed_in: false,
            is_refused: false,
            is_recorded: false,
            chances: 10.0,
            was_seen_clear: true,
        }
    }

    /// From 0 to 1: how well the frames showed it.
    pub fn clearness(&self) -> f32 {
        let mean = self.chances / self.frames.max(1) as f32;
        if self.was_seen_clear {
            mean
        } else {
            mean / 2.0
        }
    }
}

/// The evidence gathered for a state other than the present one.
#[derive(Clone, Copy, Debug, Default)]
struct Leaning {
    odds: f32,
    since: Frame,
    frames: u32,
    chances: f32,
    empty_before: u32,
}

#[derive(Clone, Debug)]
struct Watch {
    stays: Vec<Stay>,
    leanings: [Leaning; 3],
    bare_at: Frame,
    likely_bare_at: Frame,
    empty_frames: u32,
}

impl Watch {
    fn standing(&self) -> Option<&Stay> {
        self.stays.last().filter(|stay| stay.gone.is_none())
    }

    fn state(&self) -> Option<Colour> {
        self.standing().map(|stay| stay.colour)
    }

    /// Weighs one sight, and returns the state that the point has changed to, if it has.
    fn weigh(&mut self, sight: Sight, weight: f32, now: Frame) -> Option<usize> {
        let present = self.state();
        let odds = |state| (sight.chance_of(state) + 1e-4).ln();
        for (leaning, state) in self.leanings.iter_mut().zip(STATES) {
            if leaning.odds <= 0.0 {
                *leaning = Leaning {
                    since: now,
                    empty_before: self.empty_frames,
                    ..Leaning::default()
                };
            }
            leaning.odds += weight * (odds(state) - odds(present)).clamp(-MOST_ODDS, MOST_ODDS);
            leaning.frames += 1;
            leaning.chances += sight.chance_of(state);
        }
        let likeliest = |a: &usize, b: &usize| odds(STATES[*a]).total_cmp(&odds(STATES[*b]));
        let best = (0..STATES.len()).max_by(likeliest)?;
        (self.leanings[best].odds > CHANGE).then_some(best)
    }
}

/// The stays of every point.
#[derive(Clone, Debug)]
pub struct Stays {
    board: Arc<Board>,
    watches: Vec<Watch>,
    /// The number of frames taken.
    pub now: Frame,
    next_id: u32,
}

impl Stays {
    pub fn new(board: Arc<Board>, first_id: u32) -> Stays {
        let watch = Watch {
            stays: Vec::new(),
            leanings: Default::default(),
            bare_at: LONG_AGO,
            likely_bare_at: LONG_AGO,
            empty_frames: 0,
        };
        Stays {
            watches: vec![watch; board.point_count()],
            board,
            now: 0,
            next_id: first_id,
        }
    }

    pub fn fresh_id(&mut self) -> u32 {
        self.next_id += 1;
        self.next_id - 1
    }

    pub fn iter(&self) -> impl Iterator<Item = &Stay> {
        self.watches.iter().flat_map(|watch| &watch.stays)
    }

    pub fn at(&mut self, point: Point) -> &mut Vec<Stay> {
        &mut self.watches[point.index()].stays
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn state(&self, index: usize) -> Option<Colour> {
        self.watches[index].state()
    }

    pub fn forget(&mut self, ids: &[u32]) {
        for watch in &mut self.watches {
            watch.stays.retain(|stay| !ids.contains(&stay.id));
        }
    }

    /// Says that nothing new can be older than a resumed record.
    pub fn start_after_a_record(&mut self) {
        for watch in &mut self.watches {
            (watch.bare_at, watch.empty_frames) = (-1, u32::MAX / 2);
        }
    }

    /// Takes a frame. A stay or a break of at most `flicker` frames is dropped, unless a capture
    /// could explain it.
    pub fn observe(&mut self, sights: &[Sight], flicker: u32) {
        let board = self.board.clone();
        let is_hidden = |point: &Point| sights[point.index()].hidden > 0.5;
        let mut before = Position::new(board.clone());
        (board.points()).for_each(|point| before.set(point, self.state(point.index())));
        let mut lifted = Vec::new();
        for point in board.points().filter(|point| !is_hidden(point)) {
            let sight = sights[point.index()];
            let is_clear = !board.neighbours(point).iter().any(is_hidden);
            let weight = (1.0 - sight.hidden) * if is_clear { 1.0 } else { FRINGE };
            let change = self.watches[point.index()].weigh(sight, weight, self.now);
            if let Some(state) = change {
                let is_open = |point: &&Point| sights[point.index()].empty > 0.5;
                let is_hemmed_in = before.liberties(point).iter().filter(is_open).count() <= 1;
                let left = self.change(point, state, is_hemmed_in, flicker);
                lifted.extend(left.filter(|_| is_hemmed_in));
            }
            self.count(point, sight, is_clear);
        }
        for stay in lifted {
            self.suspect_a_retake(&stay, &before);
        }
        self.now += 1;
    }

    /// Lets every point that leans to another state change to it, as no frame will settle it.
    pub fn finish(&mut self) {
        for point in self.board.points() {
            let leanings = self.watches[point.index()].leanings;
            if let Some(state) = leanings.iter().position(|leaning| leaning.odds > 0.0) {
                self.change(point, state, true, 0);
                if let Some(stay) = self.at(point).last_mut() {
                    stay.frames += 1;
                    stay.chances += 0.5;
                    stay.was_seen_clear = true;
                }
            }
        }
    }

    /// Returns the stay that ended, if one did.
    fn change(&mut self, point: Point, to: usize, hemmed_in: bool, flicker: u32) -> Option<Stay> {
        let id = self.fresh_id();
        let watch = &mut self.watches[point.index()];
        let leaning = std::mem::take(&mut watch.leanings)[to];
        let mut ended = None;
        if let Some(stay) = watch.stays.last_mut().filter(|stay| stay.gone.is_none()) {
            stay.gone = Some(leaning.since);
            stay.was_hemmed_in = hemmed_in;
            ended = Some(stay.clone());
            if stay.frames <= flicker && !hemmed_in && !stay.is_recorded {
                watch.stays.pop();
            }
        }
        let Some(colour) = STATES[to] else {
            return ended;
        };
        if let Some(stay) = watch.stays.last_mut()
            && stay.colour == colour
            && (1..=flicker).contains(&stay.absent)
            && stay.frames > stay.absent
            && !stay.was_hemmed_in
        {
            (stay.gone, stay.absent, stay.clearly_absent) = (None, 0, 0);
            return ended;
        }
        let earlier = watch.stays.iter().rfind(|stay| stay.colour == colour);
        let stay = Stay {
            after: watch.bare_at.min(leaning.since - 1),
            likely_after: watch.likely_bare_at.min(leaning.since - 1),
            // The present frame is counted afterwards.
            frames: leaning.frames - 1,
            chances: leaning.chances * (1.0 - 1.0 / leaning.frames as f32),
            empty_before: leaning.empty_before,
            break_before: earlier.map(|stay| stay.absent),
            clear_break_before: earlier.map_or(0, |stay| stay.clearly_absent),
            is_refused: earlier.is_some_and(|s| s.is_refused && s.absent <= REFUSAL_FRAMES),
            was_seen_clear: false,
            ..Stay::known(id, point, colour, leaning.since)
        };
        watch.stays.push(stay);
        ended
    }

    fn count(&mut self, point: Point, sight: Sight, is_clear: bool) {
        let watch = &mut self.watches[point.index()];
        let state = watch.state();
        let is_sure = sight.chance_of(state) > if is_clear { 0.9 } else { 0.99 };
        // One of each colour may be waiting to come back.
        for stay in watch.stays.iter_mut().rev().take(2) {
            if stay.gone.is_some() {
                stay.absent += 1;
                stay.clearly_absent += u32::from(is_sure);
            } else if sight.stone() == state || stay.frames == 0 {
                stay.last = self.now;
                stay.frames += 1;
                stay.chances += sight.chance_of(state);
                stay.was_seen_clear |= is_clear;
            }
        }
        // A new stone may be taken for the other colour at first, which says nothing of its time.
        let is_settled = watch.standing().is_none_or(|stay| stay.frames > 2);
        if is_settled && is_sure {
            watch.bare_at = self.now;
        }
        if is_settled && (is_sure || is_clear) {
            watch.likely_bare_at = self.now;
        }
        // A stone of the setup may lie in glare for long, so a doubtful frame does not count.
        watch.empty_frames += u32::from(state.is_none() && sight.empty > 0.95);
    }

    /// A player whose captured stone was never lifted retakes a ko or a snapback by lifting the
    /// other side's. That move shows no new stone, so the old one is given a second stay.
    fn suspect_a_retake(&mut self, lifted: &Stay, before: &Position) {
        for &near in self.board.clone().neighbours(lifted.point) {
            let is_dead = before.chain_size(near) == 1 && before.liberties(near).is_empty();
            let (id, now) = (self.fresh_id(), self.now);
            if let Some(old) = self.at(near).last_mut()
                && is_dead
                && old.gone.is_none()
                && old.colour != lifted.colour
                && old.first < lifted.first
            {
                (old.gone, old.was_hemmed_in) = (Some(now), true);
                let stay = Stay {
                    after: lifted.last,
                    likely_after: lifted.last,
                    frames: 1,
                    chances: 1.0,
                    break_before: Some(0),
                    is_refused: old.is_refused,
                    ..Stay::known(id, near, old.colour, now)
                };
                self.at(near).push(stay);
            }
        }
    }
}
