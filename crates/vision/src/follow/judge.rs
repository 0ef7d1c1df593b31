//! How well an account fits the rules and the evidence.

use ranka_rules::{Colour, Game, Illegal, Move, Position, RuleSet};

use super::account::{Account, Step};
use super::cost;
use super::evidence::{Evidence, Reappearance};
use super::stays::Frame;

/// So many stones out of place are a disturbance, and fewer are each a question.
const DISORDER: usize = 3;

/// Something that an account leaves unexplained.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    /// This stone of the evidence is in no way part of the game.
    Stray(usize),
    /// This step's stone left the board at this frame, and was never captured.
    Missing(usize, Frame),
    Illegal(usize),
    OutOfOrder(usize),
    /// Stones are out of place since this frame, before this step. The last may be past the end.
    Disturbed(usize, Frame),
}

#[derive(Clone, Debug, Default)]
pub struct Verdict {
    pub cost: f32,
    /// Of the last position.
    pub key: u64,
    pub faults: Vec<Fault>,
    /// For each step, the last stay of its stone.
    pub last_stays: Vec<usize>,
    /// For each step, the step that captured its stone.
    pub captors: Vec<Option<usize>>,
}

/// A stone that came or went unexplained.
struct Surprise {
    at: Frame,
    cost: f32,
    fault: Option<Fault>,
    is_lasting: bool,
}

/// `None` if the account cannot be. The `undecided` stones, which are in order, cost nothing yet,
/// and nor does a stone that left after the first of them came.
pub fn judge(evidence: &Evidence, account: &Account, undecided: &[usize]) -> Option<Verdict> {
    let mut judge = Judge {
        evidence,
        account,
        times: vec![0; account.steps.len()],
        surprises: Vec::new(),
        verdict: Verdict {
            last_stays: account.steps.iter().map(|step| step.rest).collect(),
            captors: vec![None; account.steps.len()],
            ..Verdict::default()
        },
    };
    judge.replay()?;
    judge.weigh_setup();
    judge.weigh_order();
    judge.weigh_other_stays(undecided);
    let horizon = undecided.first().map(|&stone| evidence.stones[stone].first);
    judge.weigh_departures(horizon.unwrap_or(Frame::MAX));
    judge.weigh_surprises();
    Some(judge.verdict)
}

struct Judge<'a> {
    evidence: &'a Evidence,
    account: &'a Account,
    /// The frame by which each step had been played.
    times: Vec<Frame>,
    surprises: Vec<Surprise>,
    verdict: Verdict,
}

impl Judge<'_> {
    fn replay(&mut self) -> Option<()> {
        let (evidence, account, verdict) = (self.evidence, self.account, &mut self.verdict);
        let mut holders = vec![0; evidence.board.point_count()];
        let mut position = Position::new(evidence.board.clone());
        for (index, step) in account.steps[..account.setup].iter().enumerate() {
            let stone = &evidence.stones[step.rest];
            position.stone(stone.point).is_none().then_some(())?;
            position.set(stone.point, Some(stone.colour));
            holders[stone.point.index()] = index;
        }
        let mut game = Game::from_position(position, Colour::Black, RuleSet::Japanese.rules());
        let mut previous = None;
        for (index, step) in account.steps.iter().enumerate().skip(account.setup) {
            let stone = &evidence.stones[step.rest];
            if previous.is_some() && game.to_move() != stone.colour {
                verdict.cost += cost::PASS;
            }
            game.set_to_move(stone.colour);
            let played = Move::Place(stone.point);
            if let Err(illegal) = game.check(played) {
                if let Some(lying) = game.position().stone(stone.point) {
                    (lying != stone.colour || step.is_sure).then_some(())?;
                    verdict.captors[holders[stone.point.index()]] = Some(index);
                }
                verdict.faults.push(Fault::Illegal(index));
                verdict.cost += match illegal {
                    Illegal::Ko => cost::KO,
                    _ => cost::ILLEGAL,
                };
            }
            holders[stone.point.index()] = index;
            game.play_unchecked(stone.colour, played);
            for (point, _) in game.last_captures() {
                verdict.captors[holders[point.index()]] = Some(index);
            }
            let distance = previous.map_or(0, |point| evidence.distance(point, stone.point));
            verdict.cost += cost::DISTANCE * distance.min(8) as f32;
            verdict.cost += evidence.prices[step.origin].as_move;
            previous = Some(stone.point);
        }
        let shifts = account.steps.iter().filter(|step| step.origin != step.rest);
        verdict.cost += cost::SHIFT * shifts.count() as f32;
        verdict.key = game.position().key();
        Some(())
    }

    fn weigh_setup(&mut self) {
        let (evidence, account) = (self.evidence, self.account);
        let mut is_black = true;
        for step in &account.steps[..account.setup] {
            let stone = &evidence.stones[step.origin];
            is_black &= stone.colour == Colour::Black;
            let is_there = stone.is_early && evidence.starts_with_stones;
            if !(step.is_sure || stone.is_in_first_frame() || is_there) {
                self.verdict.cost +=
                    cost::HANDICAP[usize::from(!evidence.stars.contains(&stone.point))];
                // One stone is no handicap.
                self.verdict.cost += if account.setup == 1 { cost::PASS } else { 0.0 };
            }
        }
        let usual = match account.setup {
            0 => Colour::Black,
            _ if is_black => Colour::White,
            _ => return,
        };
        if !account.moves().is_empty() && account.colour(evidence, account.setup) != usual {
            self.verdict.cost += cost::ODD_START;
        }
    }

    fn weigh_order(&mut self) {
        let Account { steps, setup } = self.account;
        let mut next_seen = Frame::MAX;
        for (index, step) in steps.iter().enumerate().rev() {
            let is_early = || self.evidence.stones[step.origin].is_early;
            if step.after >= next_seen && !step.is_sure && !(index < *setup && is_early()) {
                let frames = (step.after - next_seen + 1) as f32;
                let cost = cost::OUT_OF_ORDER + cost::LONG_OUT_OF_ORDER * frames.ln();
                self.verdict.cost += cost.min(cost::MOST_OUT_OF_ORDER);
                self.verdict.faults.push(Fault::OutOfOrder(index));
            } else if index >= *setup {
                let later = steps[index + 1..].iter().take(2);
                self.verdict.cost += later.map(|later| order_cost(step, later)).sum::<f32>();
            }
            self.times[index] = next_seen.min(step.first);
            if index >= *setup {
                next_seen = self.times[index];
            }
        }
    }

    /// A stay that is no step may be a step's stone seen again, captured or not. Or it is a stray.
    fn weigh_other_stays(&mut self, undecided: &[usize]) {
        let (evidence, steps) = (self.evidence, &self.account.steps);
        let mut step_of = vec![None; evidence.stones.len()];
        for (index, step) in steps.iter().enumerate() {
            (step_of[step.origin], step_of[step.rest]) = (Some(index), Some(index));
        }
        let mut holders = vec![None; evidence.board.point_count()];
        let mut undecided = undecided.iter().peekable();
        for (index, stone) in evidence.stones.iter().enumerate() {
            let is_decided = undecided.next_if_eq(&&index).is_none();
            let holder = &mut holders[stone.point.index()];
            if step_of[index].is_some() {
                *holder = step_of[index];
                continue;
            }
            let again = holder.filter(|&step| self.account.colour(evidence, step) == stone.colour);
            match again.and_then(|step| self.cost_as_seen_again(step, index)) {
                _ if !is_decided => {}
                Some(cost) if cost <= cost::TAKEN_BACK => self.verdict.cost += cost,
                Some(cost) => {
                    // When every stone comes back at once, each costs no more than a break.
                    self.verdict.cost += cost::BREAK - cost::IN_DISTURBANCE;
                    self.surprises.push(Surprise {
                        at: stone.first,
                        cost,
                        fault: None,
                        is_lasting: false,
                    });
                }
                None => self.surprises.push(Surprise {
                    at: stone.first,
                    cost: evidence.prices[index].as_stray,
                    fault: Some(Fault::Stray(index)),
                    is_lasting: stone.gone.is_none(),
                }),
            }
        }
    }

    fn cost_as_seen_again(&mut self, step: usize, index: usize) -> Option<f32> {
        let stone = &self.evidence.stones[index];
        let rest = &self.evidence.stones[self.account.steps[step].rest];
        if rest.point != stone.point {
            return (stone.first < rest.first).then_some(cost::BREAK);
        }
        let was_captured = |captor: usize| self.account.steps[captor].first < stone.first;
        let was_captured = self.verdict.captors[step].is_some_and(was_captured);
        let cost = match stone.reappearance {
            Some(Reappearance::Unbroken) => cost::BREAK,
            Some(Reappearance::AfterOneFrame) if was_captured => cost::NOT_LIFTED,
            Some(Reappearance::AfterFading) if was_captured => cost::FADED,
            _ if was_captured => return None,
            Some(Reappearance::Later) => cost::CLEAR_BREAK,
            _ => cost::BREAK,
        };
        self.verdict.last_stays[step] = index;
        Some(cost)
    }

    /// Stones should leave when they are captured, and only then.
    fn weigh_departures(&mut self, horizon: Frame) {
        let steps = &self.account.steps;
        let mut untidy = Vec::new();
        for step in 0..steps.len() {
            let captor = self.verdict.captors[step];
            // Some players lift the stones first.
            let could_explain = |gone: Frame, captor: usize| {
                steps[captor].after < gone + self.evidence.pace.frames_a_move
            };
            let last = &self.evidence.stones[self.verdict.last_stays[step]];
            match (last.gone, captor) {
                (None, Some(captor)) if !untidy.contains(&captor) => untidy.push(captor),
                (Some(gone), Some(captor)) if could_explain(gone, captor) => {}
                (Some(gone), _) if gone < horizon => self.surprises.push(Surprise {
                    at: gone,
                    cost: if last.went_clearly {
                        cost::MISSING
                    } else {
                        cost::FADED
                    },
                    fault: captor.is_none().then_some(Fault::Missing(step, gone)),
                    is_lasting: captor.is_none(),
                }),
                _ => {}
            }
        }
        self.verdict.cost += cost::NOT_LIFTED * untidy.len() as f32;
    }

    /// The surprises between two moves are paid for one by one, or together as a disturbance.
    fn weigh_surprises(&mut self) {
        let (verdict, setup) = (&mut self.verdict, self.account.setup);
        let moves = &self.times[setup..];
        let next_step = |surprise: &Surprise| setup + moves.partition_point(|&t| t < surprise.at);
        self.surprises.sort_unstable_by_key(|surprise| surprise.at);
        let (mut missing, mut is_over) = (0, false);
        for run in (self.surprises).chunk_by(|a, b| next_step(a) == next_step(b)) {
            let step = next_step(&run[0]);
            let moves_after = (self.times.len() - step) as f32;
            let is_large = |surprise: &&Surprise| surprise.cost > cost::TAKEN_BACK;
            let lasting = || run.iter().filter(is_large).filter(|s| s.is_lasting);
            let saving = |surprise: &Surprise| surprise.cost - cost::IN_DISTURBANCE;
            let mut saving = run.iter().filter(is_large).map(saving).sum::<f32>();
            saving -= cost::DISTURBANCE;
            if moves_after > 0.0 {
                saving -= cost::RESUMING.min(lasting().count() as f32);
            }
            verdict.cost += run.iter().map(|surprise| surprise.cost).sum::<f32>() - saving.max(0.0);
            match lasting().nth(DISORDER - 1).filter(|_| saving > 0.0) {
                Some(surprise) => verdict.faults.push(Fault::Disturbed(step, surprise.at)),
                None => (verdict.faults).extend(run.iter().filter_map(|surprise| surprise.fault)),
            }
            let is_missing = |s: &&Surprise| matches!(s.fault, Some(Fault::Missing(..)));
            missing += run.iter().filter(is_missing).count();
            if !is_over && missing > DISORDER && 3 * missing > step {
                is_over = true;
                verdict.cost += cost::AFTER_THE_END * moves_after;
            }
        }
    }
}

/// Each stone came at any time in its window, which a hand widens. This is the cost of the
/// chance that the two came in this order, when that is under a half.
fn order_cost(earlier: &Step, later: &Step) -> f32 {
    if earlier.first <= later.likely_after {
        return 0.0;
    }
    let window = |step: &Step| (step.first - step.likely_after).clamp(1, 50) as f32;
    let middle = |step: &Step| step.first as f32 - window(step) / 2.0;
    let lead = (middle(later) - middle(earlier)) / (window(earlier) + window(later));
    -(1.0 + 2.0 * lead).clamp(0.2, 1.0).ln() / 2.0
}
