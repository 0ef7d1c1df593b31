//! An edited tree and its history. Nodes keep their ids and are never dropped, so a change costs
//! the same in a tree of any size, and so does undoing it.

use std::{cmp::Reverse, collections::BinaryHeap, mem, sync::Arc};

use super::stored::{Change, Edition, History, StoredNode, StoredProperty, weight};
use crate::Damaged;

/// Shared, since every commit copies the outline and every step keeps what it replaced.
type Properties = Arc<[Arc<StoredProperty>]>;

#[derive(Clone, Debug)]
struct Slot {
    parent: u32,
    children: Vec<u32>,
    properties: Properties,
}

/// Doing one of these gives the one that takes it back.
#[derive(Clone, Debug)]
enum Act {
    /// Puts a node at this place among its parent's children, or with none takes it out.
    Link(u32, Option<usize>),
    Hold(u32, Properties),
}

#[derive(Clone, Debug)]
struct Step {
    /// To be done from the last to the first.
    acts: Vec<Act>,
    node: Option<u32>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Outline {
    slots: Vec<Slot>,
    undoable: Vec<Arc<Step>>,
    redoable: Vec<Arc<Step>>,
}

fn misfit() -> Damaged {
    Damaged::by("an edit does not fit the record")
}

impl Outline {
    pub fn new(base: &[StoredNode]) -> Result<Outline, Damaged> {
        let mut outline = Outline::default();
        for node in base {
            let id = outline.push(node)?;
            if id > 0 {
                outline.slots[node.0 as usize].children.push(id);
            }
        }
        Ok(outline)
    }

    /// The id that the next node will have.
    pub fn next_id(&self) -> u32 {
        self.slots.len() as u32
    }

    pub fn parent(&self, id: u32) -> u32 {
        self.slots[id as usize].parent
    }

    pub fn properties(&self, id: u32) -> impl Iterator<Item = &StoredProperty> {
        self.slots[id as usize].properties.iter().map(|p| &**p)
    }

    pub fn weight(&self, id: u32) -> usize {
        1 + self.properties(id).map(weight).sum::<usize>()
    }

    pub fn can_undo(&self) -> bool {
        !self.undoable.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redoable.is_empty()
    }

    /// Carries out an edit, and gives the node that it is about.
    pub fn apply(&mut self, edition: &Edition) -> Result<Option<u32>, Damaged> {
        match edition.history {
            Some(History::Undo) => {
                let step = self.undoable.pop().ok_or_else(misfit)?;
                let back = self.retrace(&step);
                self.redoable.push(back);
                return Ok(step.node);
            }
            Some(History::Redo) => {
                let step = self.redoable.pop().ok_or_else(misfit)?;
                let back = self.retrace(&step);
                self.undoable.push(back);
                return Ok(step.node);
            }
            Some(History::Amend) | None => {}
        }
        let (mut acts, node) = (Vec::new(), edition.node);
        for change in &edition.changes {
            let act = self.prepare(change)?;
            acts.push(self.act(act));
        }
        node.map(|id| self.slot(id)).transpose()?;
        self.redoable.clear();
        match self.undoable.last_mut() {
            Some(last) if edition.history.is_some() => Arc::make_mut(last).acts.extend(acts),
            _ => self.undoable.push(Arc::new(Step { acts, node })),
        }
        Ok(node)
    }

    /// The ids of the tree's nodes, each after its parent and its elder siblings, and otherwise
    /// oldest first: so a new node comes last and disturbs no other's number.
    pub fn order(&self) -> Vec<u32> {
        let mut order = Vec::with_capacity(self.slots.len());
        let mut ready = BinaryHeap::from([Reverse((0, 0))]);
        while let Some(Reverse((id, place))) = ready.pop() {
            order.push(id);
            let slot = &self.slots[id as usize];
            ready.extend(slot.children.first().map(|&child| Reverse((child, 0))));
            if id > 0 {
                let next = self.slots[slot.parent as usize].children.get(place + 1);
                ready.extend(next.map(|&sibling| Reverse((sibling, place + 1))));
            }
        }
        order
    }

    fn slot(&self, id: u32) -> Result<&Slot, Damaged> {
        self.slots.get(id as usize).ok_or_else(misfit)
    }

    fn push(&mut self, (parent, properties): &StoredNode) -> Result<u32, Damaged> {
        let id = self.next_id();
        if *parent >= id.max(1) {
            return Err(misfit());
        }
        self.slots.push(Slot {
            parent: *parent,
            children: Vec::new(),
            properties: properties.iter().cloned().map(Arc::new).collect(),
        });
        Ok(id)
    }

    fn prepare(&mut self, change: &Change) -> Result<Act, Damaged> {
        Ok(match *change {
            Change::Add(ref node) => Act::Link(self.push(node)?, Some(usize::MAX)),
            Change::Remove(0) | Change::Place(0, _) => return Err(misfit()),
            Change::Remove(id) => self.slot(id).map(|_| Act::Link(id, None))?,
            Change::Place(id, place) => self.slot(id).map(|_| Act::Link(id, Some(place)))?,
            Change::Set(id, ref property) => {
                let mut properties = self.slot(id)?.properties.to_vec();
                let new = (!property.1.is_empty()).then(|| Arc::new(property.clone()));
                match properties.iter().position(|old| old.0 == property.0) {
                    Some(place) => drop(properties.splice(place..=place, new)),
                    None => properties.extend(new),
                }
                Act::Hold(id, properties.into())
            }
        })
    }

    fn act(&mut self, act: Act) -> Act {
        match act {
            Act::Hold(id, new) => {
                let held = &mut self.slots[id as usize].properties;
                Act::Hold(id, mem::replace(held, new))
            }
            Act::Link(id, place) => {
                let parent = self.parent(id) as usize;
                let siblings = &mut self.slots[parent].children;
                let is_new = place == Some(usize::MAX);
                let find = || siblings.iter().rposition(|&sibling| sibling == id);
                let old = if is_new { None } else { find() };
                if let Some(old) = old {
                    siblings.remove(old);
                }
                if let Some(place) = place {
                    siblings.insert(place.min(siblings.len()), id);
                }
                Act::Link(id, old)
            }
        }
    }

    fn retrace(&mut self, Step { acts, node }: &Step) -> Arc<Step> {
        let acts = acts.iter().rev().map(|act| self.act(act.clone())).collect();
        Arc::new(Step { acts, node: *node })
    }
}
