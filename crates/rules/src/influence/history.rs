//! What every wave did to one point, so that its value at any age can be read and corrected.

use std::collections::BTreeSet;

use super::wave::{hand_on, receive};
use crate::Point;

/// When a stone was placed: later stones have higher numbers.
pub(super) type Age = u32;

/// The waves that are yet to be spread again, each with the points where its course changes.
pub(super) type Disturbed = BTreeSet<(Age, Point)>;

#[derive(Clone, Copy, Debug)]
struct Touch {
    age: Age,
    before: i16,
    offer: i16,
}

/// The waves that reached a point, oldest first.
#[derive(Clone, Debug, Default)]
pub(super) struct History(Vec<Touch>);

impl History {
    /// The point's value now.
    #[inline]
    pub fn value(&self) -> i16 {
        self.value_before(self.0.len())
    }

    #[inline]
    fn value_before(&self, index: usize) -> i16 {
        self.0[..index]
            .last()
            .map_or(0, |touch| receive(touch.before, touch.offer))
    }

    /// Adds the newest wave, and gives the value that it met.
    #[inline]
    pub fn push(&mut self, age: Age, offer: i16) -> i16 {
        let before = self.value();
        self.0.push(Touch { age, before, offer });
        before
    }

    /// Changes what the wave of `age` offers here, 0 if it no longer comes, and gives the value
    /// that it meets. The change is carried forward until it fades, or until it reaches a wave
    /// that would now hand on a different amount. `disturb` is told that wave's age, and revising
    /// that wave carries the change on.
    #[inline]
    pub fn revise(&mut self, age: Age, offer: i16, disturb: impl FnOnce(Age)) -> i16 {
        let index = self.0.partition_point(|touch| touch.age < age);
        let before = self.value_before(index);
        match self.0.get_mut(index).filter(|touch| touch.age == age) {
            Some(_) if offer == 0 => _ = self.0.remove(index),
            Some(touch) => touch.offer = offer,
            None => self.0.insert(index, Touch { age, before, offer }),
        }
        let mut value = receive(before, offer);
        for touch in &mut self.0[index + usize::from(offer != 0)..] {
            if touch.before == value {
                break;
            }
            let met = std::mem::replace(&mut touch.before, value);
            if hand_on(value, touch.offer) != hand_on(met, touch.offer) {
                disturb(touch.age);
                break;
            }
            value = receive(value, touch.offer);
        }
        before
    }
}
