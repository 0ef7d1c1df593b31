//! What to ask a person about an account.

use ranka_rules::{Colour, Point};

use super::account::Account;
use super::evidence::{Evidence, Stone};
use super::judge::{Fault, Verdict, judge};
use super::stays::Frame;
use super::{Correction, Doubt, Question, cost};

/// A question's id is that of its stay times this, plus its kind.
pub const KINDS: u32 = 8;
/// The most points offered for a move that was not seen.
const MOST_GUESSES: usize = 3;
/// A stone is out of place for this many frames, or until the next move, before it is a question.
const GRACE: Frame = 25;

/// A question, and the frame from which it is asked.
pub type Due = (Question, Frame);

pub fn questions(evidence: &Evidence, account: &Account, verdict: &Verdict) -> Vec<Due> {
    let mut asker = Asker {
        evidence,
        account,
        verdict,
        numbers: account.numbered(evidence).1,
        asked: Vec::new(),
    };
    for step in 0..account.steps.len() {
        asker.about_a_pass(step);
        asker.about_order(step);
        asker.about_a_shift(step);
    }
    (verdict.faults.iter()).for_each(|&fault| asker.about_a_fault(fault));
    asker.asked
}

struct Asker<'a> {
    evidence: &'a Evidence,
    account: &'a Account,
    verdict: &'a Verdict,
    numbers: Vec<usize>,
    asked: Vec<Due>,
}

impl<'a> Asker<'a> {
    fn stone(&self, step: usize) -> &'a Stone {
        &self.evidence.stones[self.account.steps[step].rest]
    }

    /// The number of the move before a step.
    fn number_before(&self, step: usize) -> usize {
        step.checked_sub(1).map_or(0, |step| self.numbers[step])
    }

    /// Adds a question about a stone, and returns it to be filled in.
    fn ask(&mut self, doubt: Doubt, stone: &Stone, number: usize, since: Frame) -> &mut Question {
        let has_play_gone_on = self.account.moves().last().is_some_and(|m| m.first > since);
        let question = Question {
            id: stone.id * KINDS + doubt as u32,
            doubt,
            number,
            colour: stone.colour,
            points: vec![stone.point],
            answers: vec![Correction::Keep],
        };
        let due = if has_play_gone_on { 0 } else { since + GRACE };
        &mut self.asked.push_mut((question, due)).0
    }

    fn removal(&self, step: usize) -> Correction {
        match self.numbers[step] {
            0 => Correction::SetUp {
                point: self.stone(step).point,
                stone: None,
            },
            number => Correction::Remove { number },
        }
    }

    fn about_a_pass(&mut self, step: usize) {
        if !self.account.follows_a_pass(self.evidence, step)
            || self.account.steps[step].follows_a_true_pass
        {
            return;
        }
        let (before, stone, number) = (self.stone(step - 1), self.stone(step), self.numbers[step]);
        let (colour, number) = (stone.colour.other(), number - 1);
        let guesses = self.guesses(step, colour).into_iter();
        let places = guesses.map(|point| Correction::Place { number, point });
        let removals = [self.removal(step - 1), self.removal(step)];
        let question = self.ask(Doubt::Pass, stone, number, -GRACE);
        (question.colour, question.points) = (colour, vec![before.point, stone.point]);
        question.answers.extend(places.chain(removals));
    }

    /// Where a move before this step could have gone unnoticed: at a stone that was left out, or
    /// at a captured one that still lay there.
    fn guesses(&self, step: usize, colour: Colour) -> Vec<Point> {
        let Verdict {
            faults,
            captors,
            last_stays,
            ..
        } = self.verdict;
        let strays = faults.iter().filter_map(|fault| match fault {
            Fault::Stray(stone) => Some(*stone),
            _ => None,
        });
        let is_captured = |old: &usize| captors[*old].is_some_and(|captor| captor < step);
        let unlifted = (0..step).filter(is_captured).map(|old| last_stays[old]);
        let (from, to) = (
            self.account.steps[step - 1].first,
            self.account.steps[step].first,
        );
        let was_there = |stone: &&Stone| match stone.gone {
            None => true,
            Some(gone) => gone > from + 1 && stone.first <= to && !stone.is_glimpse,
        };
        let is_free = |stone: &&Stone| {
            (0..step).all(|old| self.stone(old).point != stone.point || is_captured(&old))
        };
        let stones = strays
            .chain(unlifted)
            .map(|stone| &self.evidence.stones[stone]);
        let mut stones: Vec<_> = stones.filter(|stone| stone.colour == colour).collect();
        stones.retain(|stone| was_there(stone) && is_free(stone));
        stones.sort_by_key(|stone| (stone.first.abs_diff(to), stone.point));
        let mut points: Vec<_> = stones.iter().map(|stone| stone.point).collect();
        points.dedup();
        points.truncate(MOST_GUESSES);
        points
    }

    fn about_order(&mut self, step: usize) {
        let steps = &self.account.steps;
        let is_alike = |&later: &usize| self.stone(later).colour == self.stone(step).colour;
        let Some(later) = (step + 1..steps.len()).find(is_alike) else {
            return;
        };
        if step < self.account.setup || steps[step].is_sure || steps[later].is_sure {
            return;
        }
        let is_close = || {
            let mut swapped = self.account.clone();
            swapped.steps.swap(step, later);
            judge(self.evidence, &swapped, &[])
                .is_some_and(|rival| rival.cost < self.verdict.cost + cost::CLOSE_ORDER)
        };
        let defies_a_frame = self.verdict.faults.contains(&Fault::OutOfOrder(step));
        if defies_a_frame || (steps[later].after < steps[step].first && is_close()) {
            let (first, second) = (self.numbers[step], self.numbers[later]);
            let other = self.stone(later).point;
            let question = self.ask(Doubt::Order, self.stone(step), first, -GRACE);
            question.points.push(other);
            question.answers.push(Correction::Swap { first, second });
        }
    }

    fn about_a_shift(&mut self, step: usize) {
        let (stone, number) = (self.stone(step), self.numbers[step]);
        let point = self.evidence.stones[self.account.steps[step].origin].point;
        let next_move = self.account.steps.get((step + 1).max(self.account.setup));
        if point != stone.point && number > 0 && next_move.is_some_and(|m| m.first < stone.first) {
            let question = self.ask(Doubt::Shifted, stone, number, stone.first);
            question.points.insert(0, point);
            question.answers.push(Correction::Place { number, point });
        }
    }

    fn about_a_fault(&mut self, fault: Fault) {
        match fault {
            Fault::Missing(step, gone) => {
                let (removal, number) = (self.removal(step), self.numbers[step]);
                let question = self.ask(Doubt::Missing, self.stone(step), number, gone);
                question.answers.push(removal);
            }
            Fault::Illegal(step) if !self.account.steps[step].is_sure => {
                let (removal, number) = (self.removal(step), self.numbers[step]);
                let question = self.ask(Doubt::Illegal, self.stone(step), number, -GRACE);
                question.answers.push(removal);
            }
            Fault::Stray(index) => self.about_a_stray(&self.evidence.stones[index]),
            Fault::Disturbed(step, since) if step > 0 => {
                let number = self.number_before(step);
                let question = self.ask(Doubt::Disturbed, self.stone(step - 1), number, since);
                question.points.clear();
            }
            _ => {}
        }
    }

    fn about_a_stray(&mut self, stone: &Stone) {
        if stone.gone.is_some() || stone.is_glimpse || stone.clearness < 5 {
            return;
        }
        let Stone { colour, point, .. } = *stone;
        let is_later = |step: &usize| self.account.steps[*step].first > stone.first;
        let count = self.account.steps.len();
        let next = (self.account.setup..count).find(is_later).unwrap_or(count);
        let before = self.number_before(next);
        let is_held =
            |step| self.stone(step).point == point && self.verdict.captors[step].is_none();
        let holder = (0..count).find(|&step| is_held(step));
        let number = before + 1;
        let stone_there = Some(colour);
        let answer = match holder.map(|step| self.numbers[step]) {
            None => Some(Correction::Insert {
                number,
                colour,
                point,
            }),
            Some(0) => Some(Correction::SetUp {
                point,
                stone: stone_there,
            }),
            // The stone that it replaced has a question of its own.
            Some(_) => None,
        };
        if let Some(answer) = answer {
            (self.ask(Doubt::Stray, stone, before, stone.first).answers).push(answer);
        }
    }
}
