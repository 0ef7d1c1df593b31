//! The network that a server plays and analyses with, loaded once and again when the choice changes.

use std::{
    sync::{Arc, Mutex},
    time::SystemTime,
};

use ranka_engine::Network;

use super::{BUILT_IN, Result, Shelf};
use crate::locked;

/// A name, with the size and date of its file.
type Stamp = (String, Option<(u64, SystemTime)>);

pub struct Chosen {
    pub shelf: Shelf,
    held: Mutex<Option<(Stamp, InUse)>>,
}

#[derive(Clone)]
pub struct InUse {
    pub name: String,
    pub network: Arc<Network>,
    /// Why this is the built-in network and not the one chosen.
    pub problem: Option<String>,
}

impl InUse {
    fn new(name: &str, network: Arc<Network>) -> InUse {
        InUse {
            name: name.to_owned(),
            network,
            problem: None,
        }
    }
}

impl Chosen {
    pub fn new(shelf: Shelf) -> Chosen {
        Chosen {
            shelf,
            held: Mutex::default(),
        }
    }

    fn stamp(&self, name: &str) -> Stamp {
        (name.to_owned(), self.shelf.stamp(name))
    }

    /// It looks in the folder each time, where a command may have chosen another. Loading one
    /// takes seconds.
    pub fn in_use(&self) -> InUse {
        let mut held = locked(&self.held);
        let name = self.shelf.chosen();
        let stamp = self.stamp(&name);
        held.take_if(|(before, _)| *before != stamp);
        let load = || match self.shelf.load(&name, None) {
            Ok(network) => InUse::new(&name, network),
            Err(fault) => {
                tracing::warn!("{fault}; the built-in network is used instead");
                let instead = "The built-in network is used instead.";
                InUse {
                    problem: Some(format!("{} {instead}", fault.sentence())),
                    ..InUse::new(BUILT_IN, Network::built_in())
                }
            }
        };
        held.get_or_insert_with(|| (stamp, load())).1.clone()
    }

    pub fn choose(&self, name: &str, network: Arc<Network>) -> Result<()> {
        let in_use = InUse::new(name, network);
        let mut held = locked(&self.held);
        self.shelf.choose(name)?;
        *held = Some((self.stamp(name), in_use));
        Ok(())
    }
}
