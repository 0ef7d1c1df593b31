//! The network that a server plays and analyses with, loaded once and again when the choice changes.

use std::{
    sync::{Arc, Mutex},
    time::{Duration, Instant, SystemTime},
};

use ranka_engine::{Network, Search};
use ranka_rules::{Board, Game, Grid, RuleSet};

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
    /// What a visit on 19x19 took here. None for the built-in network, which is always quick.
    pub visit_time: Option<Duration>,
    /// Why this is the built-in network and not the one chosen.
    pub problem: Option<String>,
}

impl InUse {
    fn new(name: &str, network: Arc<Network>) -> InUse {
        InUse {
            name: name.to_owned(),
            visit_time: (name != BUILT_IN).then(|| time_a_visit(&network)),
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

/// The best of two, since the first also pays for cold caches.
fn time_a_visit(network: &Arc<Network>) -> Duration {
    let board = Board::from_grid("19".parse::<Grid>().expect("a size"));
    let game = Game::new(board.clone(), RuleSet::Chinese.rules());
    let once = || {
        let (search, began) = (Search::new(network.clone(), &board, 1), Instant::now());
        search.probe(&game, 1, &|| true);
        began.elapsed()
    };
    once().min(once())
}
