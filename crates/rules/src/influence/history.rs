//! What every wave did to one point, so that its value at any age can be read and corrected.

use std::collections::BTreeSet;

use super::wave::{hand_on, receive};

/// When a stone was placed: later stones have higher numbers.
pub(super) type Age = u64;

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
    /// that it meets. Later waves that would now go on differently are added to `disturbed`.
    #[inline]
    pub fn revise(&mut self, age: Age, offer: i16, disturbed: &mut BTreeSet<Age>) -> i16 {
        let index = self.0.partition_point(|touch| touch.age < age);
        let before = self.value_before(index);
        match self.0.get_mut(index).filter(|touch| touch.age == age) {
            Some(touch) if touch.offer == offer => return before,
            Some(_) if offer == 0 => _ = self.0.remove(index),
            Some(touch) => touch.offer = offer,
            None => self.0.insert(index, Touch { age, before, offer }),
        }
        let mut value = receive(before, offer);
        for touch in &mut self.0[index + usize::from(offer != 0)..] {
            if touch.before == value {
                break;
            }
            if hand_on(value, touch.offer) != hand_on(touch.before, touch.offer) {
                disturbed.insert(touch.age);
            }
            touch.before = value;
            value = receive(value, touch.offer);
        }
        before
    }
}
