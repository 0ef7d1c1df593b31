//! The search tree: the PUCT rule that chooses a way down it, and how values come back up.

use ranka_rules::Move;

use super::corrections::{Corrections, Finding};
use super::utility::{Trust, Utility, Value};

/// How much worse than its parent an untried move is taken to be, once the likely ones are tried.
const UNTRIED_PENALTY: f32 = 0.2;
/// The usual spread of utilities under a node. Where it is wider, so is the search.
const USUAL_SPREAD: f32 = 0.4;
/// A move this much worse than the likelier ones counts for little more than its prior's share.
const CLEARLY_WORSE: f32 = 0.15;

pub(super) type NodeId = usize;
pub(super) const ROOT: NodeId = 0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub played: Move,
    pub prior: f32,
    pub child: Option<u32>,
}

/// Means over a node and those under it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Means {
    pub value: Value,
    pub utility: f32,
    square: f32,
    /// The visits that count.
    pub weight: f32,
}

impl Means {
    fn add(&mut self, other: Means, weight: f32) {
        self.weight += weight;
        let share = weight / self.weight;
        self.value.lead += share * (other.value.lead - self.value.lead);
        self.value.win += share * (other.value.win - self.value.win);
        self.utility += share * (other.utility - self.utility);
        self.square += share * (other.square - self.square);
    }

    fn variance(self) -> f32 {
        (self.square - self.utility * self.utility).max(0.0)
    }

    /// How far the utility may be too high. Visits share much of their error, hence the wide margin.
    pub fn doubt(self) -> f32 {
        5.0 * ((self.variance() + 2.0 / self.weight.powi(3)) / self.weight).sqrt()
    }
}

/// What the network said of a node.
#[derive(Clone, Debug, Default)]
pub(super) struct Leaf {
    /// Likeliest first. None before the first visit, or where the game has ended.
    pub edges: Vec<Edge>,
    pub value: Value,
    /// 1 when Black is to move and -1 when White is.
    pub mover: f32,
    pub shape: Option<u64>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Node {
    pub leaf: Leaf,
    pub visits: u32,
    /// Visits on their way through this node, which other threads steer clear of.
    pub pending: u32,
    pub means: Means,
    finding: Finding,
}

#[derive(Debug)]
pub(super) struct Tree {
    /// A child comes after its parent.
    pub nodes: Vec<Node>,
    pub trust: Trust,
    utility: Utility,
    corrections: Corrections,
}

impl Tree {
    pub fn new(trust: Trust, utility: Utility) -> Tree {
        Tree {
            nodes: vec![Node::default()],
            trust,
            utility,
            corrections: Corrections::default(),
        }
    }

    pub fn child(&self, edge: &Edge) -> Option<&Node> {
        Some(&self.nodes[edge.child? as usize])
    }

    /// Walks to a leaf, and returns the nodes on the way and the moves between them.
    pub fn descend(&mut self) -> (Vec<NodeId>, Vec<Move>) {
        let (mut path, mut moves, mut at) = (vec![ROOT], Vec::new(), ROOT);
        while let Some(index) = self.select(at) {
            let fresh = self.nodes.len();
            let edge = &mut self.nodes[at].leaf.edges[index];
            moves.push(edge.played);
            at = *edge.child.get_or_insert(fresh as u32) as usize;
            if at == fresh {
                self.nodes.push(Node::default());
            }
            path.push(at);
        }
        path.iter().for_each(|&id| self.nodes[id].pending += 1);
        (path, moves)
    }

    fn select(&self, id: NodeId) -> Option<usize> {
        let Node {
            leaf,
            means,
            pending,
            ..
        } = &self.nodes[id];
        let parent = leaf.mover * means.utility;
        let tried = means.weight - 1.0 + *pending as f32;
        let variance =
            (means.variance() * means.weight + 2.0 * USUAL_SPREAD.powi(2)) / (means.weight + 1.0);
        let unrest = 0.15 + 0.85 * variance.sqrt() / USUAL_SPREAD;
        let breadth = (self.trust.exploration + 0.45 * (tried / 500.0).ln_1p())
            * unrest
            * (tried + 0.01).sqrt();
        let (mut best, mut best_urgency, mut tried_share) = (None, f32::MIN, 0.0_f32);
        for (index, edge) in leaf.edges.iter().enumerate() {
            let urgency = match self.child(edge) {
                None => {
                    // Until the likely moves are tried, one bad one says little of the others.
                    let own = leaf.mover * self.utility.of(leaf.value);
                    let penalty = if id == ROOT {
                        UNTRIED_PENALTY / 2.0
                    } else {
                        UNTRIED_PENALTY
                    };
                    own + tried_share.powi(2) * (parent - own) - penalty * tried_share.sqrt()
                        + breadth * edge.prior
                }
                Some(child) => {
                    let (weight, pending) = (child.means.weight, child.pending as f32);
                    let found =
                        weight * leaf.mover * child.means.utility + pending * (parent - 1.0);
                    found / (weight + pending) + breadth * edge.prior / (1.0 + weight + pending)
                }
            };
            if urgency > best_urgency {
                (best, best_urgency) = (Some(index), urgency);
            }
            // Moves are tried in order, so no later one can beat the first untried.
            if edge.child.is_none() {
                break;
            }
            tried_share += edge.prior;
        }
        best
    }

    /// Completes the visit that [`descend`](Tree::descend) began.
    pub fn back_up(&mut self, path: &[NodeId], leaf: Leaf) {
        if let Some(&end) = path.last()
            && self.nodes[end].visits == 0
        {
            self.nodes[end].leaf = leaf;
        }
        for &id in path.iter().rev() {
            self.nodes[id].pending -= 1;
            self.nodes[id].visits += 1;
            self.recount(id);
        }
    }

    /// The means over a node's children. Visits spent on finding that a move is bad count less,
    /// since it will not be played.
    fn below(&self, leaf: &Leaf) -> Means {
        let (mut plain, mut priors, mut counted) = (Means::default(), 0.0, Vec::new());
        for (prior, child) in leaf
            .edges
            .iter()
            .map_while(|edge| Some((edge.prior, self.child(edge)?.means)))
        {
            if child.weight == 0.0 {
                continue;
            }
            let (mut weight, gap) = (child.weight, leaf.mover * (plain.utility - child.utility));
            if priors > 0.0 && gap > 0.0 {
                let excess = (weight - 2.0 * plain.weight * prior / priors).max(0.0);
                weight -= excess * (1.0 - (-gap / CLEARLY_WORSE).exp());
            }
            plain.add(child, weight);
            priors += prior;
            counted.push((child, weight));
        }
        let mut leaning = Means::default();
        for (child, weight) in counted {
            let deviations =
                leaf.mover * (child.utility - plain.utility) * (1.5 * weight.sqrt()).sqrt();
            leaning.add(
                child,
                weight / (1.0 + (-1.45 * deviations).min(9.0).exp()).powf(0.25),
            );
        }
        Means {
            weight: plain.weight,
            ..leaning
        }
    }

    fn recount(&mut self, id: NodeId) {
        let mut means = self.below(&self.nodes[id].leaf);
        let node = &mut self.nodes[id];
        let mut utility = self.utility.of(node.leaf.value);
        if let Some(shape) = node.leaf.shape {
            let finding = Finding::new(means.utility - utility, means.weight);
            let earlier = std::mem::replace(&mut node.finding, finding);
            utility += self.trust.correction * self.corrections.revise(shape, earlier, finding);
        }
        let weight = if node.leaf.edges.is_empty() {
            node.visits as f32
        } else {
            1.0
        };
        means.add(
            Means {
                value: node.leaf.value,
                utility,
                square: utility * utility,
                weight,
            },
            weight,
        );
        node.means = means;
    }

    /// This move, and after it the most visited ones for as far as the search went.
    pub fn line(&self, first: &Edge) -> impl Iterator<Item = (Move, u32)> {
        let visits = |edge: &Edge| self.child(edge).map_or(0, |child| child.visits);
        let onward = move |edge: &Edge| {
            // Backwards, so that the likelier of two equals is taken.
            let edges = self.child(edge)?.leaf.edges.iter().copied().rev();
            edges.max_by_key(visits).filter(|edge| visits(edge) > 0)
        };
        std::iter::successors(Some(*first), onward).map(move |edge| (edge.played, visits(&edge)))
    }

    /// The part of the tree below these moves, if the search got that far.
    pub fn after(mut self, moves: &[Move], points: usize) -> Option<Tree> {
        let root = moves.iter().try_fold(ROOT, |at, &played| {
            let edge = self.nodes[at]
                .leaf
                .edges
                .iter()
                .find(|edge| edge.played == played)?;
            Some(edge.child? as usize)
        })?;
        let mut kept = vec![std::mem::take(&mut self.nodes[root])];
        // A game's end has no moves, and play that resumes there needs some.
        kept[ROOT].leaf.edges.first()?;
        let mut done = 0;
        while done < kept.len() {
            kept[done].finding = Finding::default();
            for index in 0..kept[done].leaf.edges.len() {
                if let Some(old) = kept[done].leaf.edges[index].child {
                    kept[done].leaf.edges[index].child = Some(kept.len() as u32);
                    kept.push(std::mem::take(&mut self.nodes[old as usize]));
                }
            }
            done += 1;
        }
        let utility = Utility::new(kept[ROOT].means.value.lead, points);
        let mut tree = Tree {
            nodes: kept,
            ..Tree::new(self.trust, utility)
        };
        (0..tree.nodes.len()).rev().for_each(|id| tree.recount(id));
        Some(tree)
    }
}
