//! The search tree, and the PUCT rule that chooses a way down it.

use ranka_rules::Move;

/// How much the policy's advice counts against the values found, on 9x9 and on 19x19.
const SMALL_EXPLORATION: f32 = 1.3;
const LARGE_EXPLORATION: f32 = 2.2;
/// What a logit of the policy is worth in the final choice on 19x19: about two points in an even game.
const LARGE_POLICY_WEIGHT: f32 = 0.11;
/// How much worse than its parent an untried move is taken to be, once the likely ones are tried.
const UNTRIED_PENALTY: f32 = 0.2;
/// The most that points are worth, beside 1 for a win and -1 for a loss. They keep play
/// purposeful when the winner is no longer in doubt.
const SCORE_WEIGHT: f32 = 0.45;

pub(super) type NodeId = usize;
pub(super) const ROOT: NodeId = 0;

/// Black's lead in points, and chance of winning.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Value {
    pub lead: f32,
    pub win: f32,
}

/// Turns a value into the one number that Black maximises and White minimises.
#[derive(Clone, Copy, Debug)]
pub(super) struct Utility {
    /// The lead around which points matter most.
    centre: f32,
    scale: f32,
    exploration: f32,
    policy_weight: f32,
}

impl Utility {
    pub fn new(centre: f32, points: usize) -> Utility {
        // A value's error is summed over the board and persists down a whole branch, where
        // visits cannot average it out. So the larger the board, the more the policy counts.
        let largeness = ((points as f32 - 81.0) / (361.0 - 81.0)).clamp(0.0, 1.0);
        Utility {
            centre,
            scale: 0.75 * (points as f32).sqrt(),
            exploration: SMALL_EXPLORATION + largeness * (LARGE_EXPLORATION - SMALL_EXPLORATION),
            policy_weight: largeness * LARGE_POLICY_WEIGHT,
        }
    }

    /// How good a move is for `mover`, by its search and its prior. Few visits are trusted less.
    pub fn merit(self, mover: f32, prior: f32, child: &Node) -> f32 {
        let doubt = 0.35 / (child.visits as f32).sqrt();
        mover * self.of(child.mean) - doubt + self.policy_weight * prior.max(1e-9).ln()
    }

    pub fn of(self, value: Value) -> f32 {
        let ahead = (value.lead - self.centre) / self.scale;
        2.0 * value.win - 1.0 + SCORE_WEIGHT * ahead / (1.0 + ahead * ahead).sqrt()
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub played: Move,
    pub prior: f32,
    pub child: Option<NodeId>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Node {
    /// Likeliest first. None before the first visit, or where the game has ended.
    pub edges: Vec<Edge>,
    pub visits: u32,
    /// Visits on their way through this node, which other threads steer clear of.
    pub pending: u32,
    pub mean: Value,
}

#[derive(Debug)]
pub(super) struct Tree {
    pub nodes: Vec<Node>,
}

impl Tree {
    pub fn new() -> Tree {
        Tree {
            nodes: vec![Node::default()],
        }
    }

    /// Walks to a leaf, and returns the nodes on the way and the moves between them.
    /// `mover` is 1 when Black is to move at the root and -1 when White is.
    pub fn descend(&mut self, mut mover: f32, utility: Utility) -> (Vec<NodeId>, Vec<Move>) {
        let (mut path, mut moves, mut at) = (vec![ROOT], Vec::new(), ROOT);
        while let Some(index) = self.select(at, mover, utility) {
            let fresh = self.nodes.len();
            let edge = &mut self.nodes[at].edges[index];
            moves.push(edge.played);
            at = *edge.child.get_or_insert(fresh);
            if at == fresh {
                self.nodes.push(Node::default());
            }
            path.push(at);
            mover = -mover;
        }
        path.iter().for_each(|&id| self.nodes[id].pending += 1);
        (path, moves)
    }

    fn select(&self, id: NodeId, mover: f32, utility: Utility) -> Option<usize> {
        let node = &self.nodes[id];
        let parent = mover * utility.of(node.mean);
        let breadth = utility.exploration * ((node.visits + node.pending) as f32).sqrt();
        let (mut best, mut best_urgency, mut tried_share) = (None, f32::MIN, 0.0_f32);
        for (index, edge) in node.edges.iter().enumerate() {
            let urgency = match edge.child.map(|child| &self.nodes[child]) {
                None => parent - UNTRIED_PENALTY * tried_share.sqrt() + breadth * edge.prior,
                Some(child) => {
                    let (visits, pending) = (child.visits as f32, child.pending as f32);
                    let found = visits * mover * utility.of(child.mean) + pending * (parent - 1.0);
                    found / (visits + pending) + breadth * edge.prior / (1.0 + visits + pending)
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
    pub fn back_up(&mut self, path: &[NodeId], edges: Vec<Edge>, value: Value) {
        if let Some(&leaf) = path.last()
            && self.nodes[leaf].edges.is_empty()
        {
            self.nodes[leaf].edges = edges;
        }
        for &id in path {
            let node = &mut self.nodes[id];
            node.pending -= 1;
            node.visits += 1;
            node.mean.lead += (value.lead - node.mean.lead) / node.visits as f32;
            node.mean.win += (value.win - node.mean.win) / node.visits as f32;
        }
    }

    /// This move, and after it the most visited ones for as far as the search went.
    pub fn line(&self, first: &Edge) -> Vec<Move> {
        let visits = |edge: &&Edge| edge.child.map_or(0, |child| self.nodes[child].visits);
        let onward = |edge: &&Edge| {
            // Backwards, so that the likelier of two equals is taken.
            let edges = self.nodes[edge.child?].edges.iter().rev();
            edges.max_by_key(visits).filter(|edge| visits(edge) > 0)
        };
        let edges = std::iter::successors(Some(first), onward);
        edges.map(|edge| edge.played).collect()
    }

    /// The part of the tree below these moves, if the search got that far.
    pub fn after(mut self, moves: impl IntoIterator<Item = Move>) -> Option<Tree> {
        let root = moves.into_iter().try_fold(ROOT, |at, played| {
            self.nodes[at]
                .edges
                .iter()
                .find(|edge| edge.played == played)?
                .child
        })?;
        let mut kept = vec![std::mem::take(&mut self.nodes[root])];
        let mut done = 0;
        while done < kept.len() {
            for index in 0..kept[done].edges.len() {
                if let Some(old) = kept[done].edges[index].child {
                    kept[done].edges[index].child = Some(kept.len());
                    kept.push(std::mem::take(&mut self.nodes[old]));
                }
            }
            done += 1;
        }
        // A game's end has no moves, and play that resumes there needs some.
        (!kept[ROOT].edges.is_empty()).then_some(Tree { nodes: kept })
    }
}
