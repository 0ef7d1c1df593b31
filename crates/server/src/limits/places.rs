//! Counts what is held at once, in all and by each holder.

use std::{
    collections::HashMap,
    hash::Hash,
    sync::{Arc, Mutex},
};

use crate::locked;

pub struct Places<K> {
    in_all: usize,
    of_one: usize,
    /// Has only those who hold a place, so it is bounded as the places are.
    held: Arc<Mutex<Held<K>>>,
}

struct Held<K> {
    in_all: usize,
    by: HashMap<K, usize>,
}

#[derive(Debug, PartialEq)]
pub enum Full {
    InAll,
    ForThisOne,
}

/// Given back when it is dropped.
pub struct Place<K: Eq + Hash> {
    holder: Option<K>,
    held: Arc<Mutex<Held<K>>>,
}

impl<K: Clone + Eq + Hash> Places<K> {
    pub fn new(in_all: usize, of_one: usize) -> Places<K> {
        let held = Held {
            in_all: 0,
            by: HashMap::new(),
        };
        Places {
            in_all,
            of_one,
            held: Arc::new(Mutex::new(held)),
        }
    }

    /// With no holder, only the limit in all applies.
    pub fn take(&self, holder: Option<K>) -> Result<Place<K>, Full> {
        let mut held = locked(&self.held);
        if held.in_all >= self.in_all {
            return Err(Full::InAll);
        }
        if let Some(holder) = &holder {
            let count = held.by.entry(holder.clone()).or_default();
            if *count >= self.of_one {
                return Err(Full::ForThisOne);
            }
            *count += 1;
        }
        held.in_all += 1;
        Ok(Place {
            holder,
            held: self.held.clone(),
        })
    }

    pub fn taken(&self) -> usize {
        locked(&self.held).in_all
    }

    pub fn most(&self) -> usize {
        self.in_all
    }
}

impl<K: Eq + Hash> Drop for Place<K> {
    fn drop(&mut self) {
        let mut held = locked(&self.held);
        held.in_all -= 1;
        if let Some(holder) = &self.holder
            && let Some(count) = held.by.get_mut(holder)
        {
            *count -= 1;
            if *count == 0 {
                held.by.remove(holder);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn places_are_limited_for_each_and_in_all_and_leave_nothing_behind() {
        let places = Places::new(4, 2);
        let mut held = Vec::from(['a', 'a', 'b'].map(|one| places.take(Some(one)).unwrap()));
        assert_eq!(places.take(Some('a')).err(), Some(Full::ForThisOne));
        held.push(places.take(None).unwrap());
        assert_eq!(places.take(Some('b')).err(), Some(Full::InAll));
        drop(held);
        assert!(places.taken() == 0 && locked(&places.held).by.is_empty());
    }
}
