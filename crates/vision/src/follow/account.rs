//! One way to tell the game: which stays are its stones, and in what order.

use ranka_rules::{Colour, Move, Turn};

use super::evidence::Evidence;
use super::stays::Frame;

/// A stone of the game. Its stays are indexes into the evidence.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    /// The stay as which it was played.
    pub origin: usize,
    /// The stay whose point the record gives. It is another one if the stone was shifted.
    pub rest: usize,
    /// It was played after this frame and by `first`.
    pub after: Frame,
    pub likely_after: Frame,
    pub first: Frame,
    /// A person or a stored record says so, and the search leaves it alone.
    pub is_sure: bool,
    /// A person or a stored record says that nothing was missed just before it.
    pub follows_a_true_pass: bool,
}

impl Step {
    pub fn of(evidence: &Evidence, index: usize) -> Step {
        Step {
            origin: index,
            rest: index,
            after: evidence.stones[index].after,
            likely_after: evidence.stones[index].likely_after,
            first: evidence.stones[index].first,
            is_sure: false,
            follows_a_true_pass: false,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Account {
    /// The setup, then the moves. Passes are implied.
    pub steps: Vec<Step>,
    /// How many steps are setup.
    pub setup: usize,
}

impl Account {
    pub fn moves(&self) -> &[Step] {
        &self.steps[self.setup..]
    }

    pub fn colour(&self, evidence: &Evidence, step: usize) -> Colour {
        evidence.stones[self.steps[step].rest].colour
    }

    /// Whether this step is a move of the same colour as the move before.
    pub fn follows_a_pass(&self, evidence: &Evidence, step: usize) -> bool {
        step > self.setup && self.colour(evidence, step - 1) == self.colour(evidence, step)
    }

    pub fn uses(&self, stone: usize) -> bool {
        (self.steps.iter()).any(|step| step.origin == stone || step.rest == stone)
    }

    pub fn add_setup(&mut self, step: Step) {
        self.steps.insert(self.setup, step);
        self.setup += 1;
    }

    pub fn remove(&mut self, step: usize) -> Step {
        self.setup -= usize::from(step < self.setup);
        self.steps.remove(step)
    }

    /// The moves with their passes, and each step's move number, which is 0 in the setup.
    pub fn numbered(&self, evidence: &Evidence) -> (Vec<Turn>, Vec<usize>) {
        let (mut turns, mut numbers) = (Vec::new(), vec![0; self.setup]);
        for step in self.setup..self.steps.len() {
            let stone = &evidence.stones[self.steps[step].rest];
            if self.follows_a_pass(evidence, step) {
                let (colour, played) = (stone.colour.other(), Move::Pass);
                turns.push(Turn { colour, played });
            }
            let (colour, played) = (stone.colour, Move::Place(stone.point));
            turns.push(Turn { colour, played });
            numbers.push(turns.len());
        }
        (turns, numbers)
    }

    /// The same account under newer evidence, less any stone that is no longer in it.
    pub fn carried_over(&self, from: &Evidence, to: &Evidence) -> Account {
        let find = |index: usize| {
            let id = from.stones[index].id;
            let is_unmoved = to.stones.get(index).is_some_and(|stone| stone.id == id);
            is_unmoved.then_some(index).or_else(|| to.index_of(id))
        };
        let mut account = Account::default();
        for (index, &step) in self.steps.iter().enumerate() {
            let (origin, rest) = (find(step.origin), find(step.rest));
            if let (Some(origin), Some(rest)) = (origin.or(rest), rest.or(origin)) {
                account.setup += usize::from(index < self.setup);
                account.steps.push(Step {
                    origin,
                    rest,
                    ..step
                });
            }
        }
        account
    }
}
