//! Taking a person's word, or a stored record's.

use ranka_rules::{Colour, Move, Point, Position};

use super::account::{Account, Step};
use super::judge::{Fault, judge};
use super::questions::KINDS;
use super::stays::{Frame, Stay};
use super::{Correction, CorrectionError, Doubt, Follower, Question, Transcript};

impl Follower {
    /// Closes a question with one of its answers, given by its index.
    pub fn answer(&mut self, question: u32, answer: usize) -> Result<(), CorrectionError> {
        let asked = self.transcript.questions.iter().find(|q| q.id == question);
        let asked = asked.ok_or(CorrectionError::NoSuchQuestion)?.clone();
        let correction = *(asked.answers.get(answer)).ok_or(CorrectionError::NoSuchAnswer)?;
        self.attempt(|follower| {
            follower.answered.push(question);
            match correction {
                Correction::Keep => follower.confirm(&asked),
                _ => follower.apply(correction)?,
            }
            Ok(())
        })
    }

    /// Changes the record. Later frames do not undo it.
    pub fn correct(&mut self, correction: Correction) -> Result<(), CorrectionError> {
        self.attempt(|follower| follower.apply(correction))
    }

    /// Makes a change whole or not at all.
    fn attempt(
        &mut self,
        change: impl FnOnce(&mut Follower) -> Result<(), CorrectionError>,
    ) -> Result<(), CorrectionError> {
        let mut changed = self.clone();
        change(&mut changed)?;
        changed.gather();
        if changed.overlaps() > self.overlaps() {
            return Err(CorrectionError::Occupied);
        }
        changed.rethink();
        changed.publish();
        *self = changed;
        Ok(())
    }

    /// How many stones of the account are played on top of another.
    fn overlaps(&self) -> usize {
        let mut position = Position::new(self.board().clone());
        let mut count = 0;
        for (index, step) in self.account.steps.iter().enumerate() {
            let stone = &self.evidence.stones[step.rest];
            count += usize::from(position.stone(stone.point).is_some());
            match index < self.account.setup {
                true => position.set(stone.point, Some(stone.colour)),
                false => position.play_unchecked(stone.colour, stone.point, |_, _| {}),
            }
        }
        count
    }

    fn confirm(&mut self, question: &Question) {
        let step = |number| self.step_of(number).ok();
        match question.doubt {
            Doubt::Pass => {
                if let Some(after) = step(question.number + 1).filter(|&after| after > 0) {
                    self.account.steps[after].follows_a_true_pass = true;
                    self.account.steps[after].is_sure = true;
                    self.account.steps[after - 1].is_sure = true;
                }
            }
            Doubt::Stray => {
                if let Some(stone) = self.evidence.index_of(question.id / KINDS) {
                    self.refuse(stone);
                }
            }
            _ => {
                if let Some(step) = step(question.number) {
                    self.account.steps[step].is_sure = true;
                }
            }
        }
    }

    fn apply(&mut self, correction: Correction) -> Result<(), CorrectionError> {
        match correction {
            Correction::Keep => {}
            Correction::Remove { number } => self.drop_step(self.step_of(number)?),
            Correction::Place { number, point } => match self.step_of(number) {
                Ok(step) => {
                    let colour = self.account.colour(&self.evidence, step);
                    if self.evidence.stones[self.account.steps[step].rest].point != point {
                        self.drop_step(step);
                        self.insert(step, colour, point)?;
                    }
                    self.account.steps[step].is_sure = true;
                }
                Err(CorrectionError::IsAPass(_)) => {
                    let colour = self.transcript.moves[number - 1].colour;
                    self.insert(self.step_of(number + 1)?, colour, point)?;
                }
                Err(error) => return Err(error),
            },
            Correction::Insert {
                number,
                colour,
                point,
            } => {
                if !(1..=self.transcript.moves.len() + 1).contains(&number) {
                    return Err(CorrectionError::NoSuchMove(number));
                }
                let numbers = self.account.numbered(&self.evidence).1;
                self.insert(numbers.partition_point(|&n| n < number), colour, point)?;
            }
            Correction::Swap { first, second } => {
                let (a, b) = (self.step_of(first)?, self.step_of(second)?);
                let (one, other) = (self.account.steps[a], self.account.steps[b]);
                for (index, Step { origin, rest, .. }) in [(a, other), (b, one)] {
                    let step = &mut self.account.steps[index];
                    (step.origin, step.rest, step.is_sure) = (origin, rest, true);
                }
            }
            Correction::SetUp { point, stone } => {
                (self.board().point(point.index())).ok_or(CorrectionError::NoSuchPoint)?;
                let is_there = |step: &Step| self.evidence.stones[step.rest].point == point;
                let setup = &self.account.steps[..self.account.setup];
                if let Some(step) = setup.iter().position(is_there) {
                    self.drop_step(step);
                }
                if let Some(colour) = stone {
                    self.insert(0, colour, point)?;
                    self.account.setup += 1;
                }
            }
        }
        Ok(())
    }

    fn step_of(&self, number: usize) -> Result<usize, CorrectionError> {
        if !(1..=self.transcript.moves.len()).contains(&number) {
            return Err(CorrectionError::NoSuchMove(number));
        }
        let numbers = self.account.numbered(&self.evidence).1;
        (numbers.binary_search(&number)).map_err(|_| CorrectionError::IsAPass(number))
    }

    fn drop_step(&mut self, index: usize) {
        let verdict = judge(&self.evidence, &self.account, &[]);
        let step = self.account.remove(index);
        let last = verdict.map_or(step.rest, |verdict| verdict.last_stays[index]);
        let point = self.evidence.stones[step.rest].point;
        for stone in step.rest..=last {
            if self.evidence.stones[stone].point == point && !self.account.uses(stone) {
                self.refuse(stone);
            }
        }
        self.refuse(step.origin);
    }

    fn refuse(&mut self, stone: usize) {
        let stone = &self.evidence.stones[stone];
        let stays = self.stays.at(stone.point).iter_mut().chain(&mut self.told);
        (stays.filter(|stay| stay.id == stone.id)).for_each(|stay| stay.is_refused = true);
    }

    /// Puts a sure stone before a step. If the camera saw it and it was left out, it is that one.
    fn insert(&mut self, at: usize, colour: Colour, point: Point) -> Result<(), CorrectionError> {
        (self.board().point(point.index())).ok_or(CorrectionError::NoSuchPoint)?;
        let faults = judge(&self.evidence, &self.account, &[]).map(|verdict| verdict.faults);
        let is_it = |fault: Fault| match fault {
            Fault::Stray(index) => Some(&self.evidence.stones[index])
                .filter(|s| s.point == point && s.colour == colour && s.gone.is_none()),
            _ => None,
        };
        let seen = faults.into_iter().flatten().find_map(is_it);
        let time = at
            .checked_sub(1)
            .map_or(0, |step| self.account.steps[step].first);
        let time = seen.map_or(time, |stone| stone.first.min(time));
        // Its own stay comes first, so that whatever the camera sees there is this stone again.
        let id = self.stays.fresh_id();
        self.told.push(Stay::known(id, point, colour, time - 1));
        self.gather();
        let stone = self
            .evidence
            .index_of(id)
            .ok_or(CorrectionError::NoSuchPoint)?;
        let first = match self.account.steps.get(at) {
            Some(next) => next.first,
            None => self.stays.now,
        };
        let step = Step {
            after: first - 1,
            likely_after: first - 1,
            first,
            is_sure: true,
            ..Step::of(&self.evidence, stone)
        };
        self.account.steps.insert(at, step);
        Ok(())
    }

    /// Gives each stone of a record a stay before the first frame, and a sure step.
    pub(super) fn recall(&mut self, record: &Transcript) {
        let placed = record.moves.iter().filter_map(|turn| match turn.played {
            Move::Place(point) => Some((point, turn.colour)),
            Move::Pass => None,
        });
        let stones: Vec<_> = record.setup.iter().copied().chain(placed).collect();
        let mut position = Position::new(self.board().clone());
        let mut ids = Vec::new();
        for (index, &(point, colour)) in stones.iter().enumerate() {
            let time = index as Frame - stones.len() as Frame - 1;
            let stays = &mut self.stays;
            let id = stays.fresh_id();
            ids.push(id);
            if let Some(covered) = stays.at(point).last_mut() {
                covered.gone.get_or_insert(time);
            }
            stays.at(point).push(Stay::known(id, point, colour, time));
            if index < record.setup.len() {
                position.set(point, Some(colour));
                continue;
            }
            position.play_unchecked(colour, point, |captured, _| {
                if let Some(stay) = stays.at(captured).last_mut() {
                    (stay.gone, stay.was_hemmed_in) = (Some(time), true);
                }
            });
        }
        self.stays.start_after_a_record();
        self.gather();
        let step = |stone| Step {
            is_sure: true,
            follows_a_true_pass: true,
            ..Step::of(&self.evidence, stone)
        };
        let stones = ids.iter().filter_map(|&id| self.evidence.index_of(id));
        self.account = Account {
            steps: stones.map(step).collect(),
            setup: record.setup.len(),
        };
    }
}
