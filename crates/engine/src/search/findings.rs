//! What a search reports.

use std::sync::Arc;

use ranka_rules::Move;

use super::tree::{Edge, ROOT, Tree};
use super::utility::Value;
use crate::Evaluation;

/// A move needs this share of the leader's visits to be chosen over it.
const ENOUGH_VISITS: f32 = 0.15;

/// A move at the root, with what its visits found for the side to move.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub played: Move,
    pub visits: u32,
    pub prior: f32,
    pub lead: f32,
    pub win_rate: f32,
    /// Winning and points as one number, from about -1 to 1, and how far it may be too high.
    pub utility: f32,
    pub doubt: f32,
    /// The moves expected, beginning with this one.
    pub line: Vec<Move>,
    pub line_visits: Vec<u32>,
}

impl Candidate {
    /// A move with no visits, taken to be as good as the position.
    pub(crate) fn untried(played: Move, prior: f32, found: &Findings) -> Candidate {
        let &Findings {
            lead,
            win_rate,
            utility,
            ..
        } = found;
        Candidate {
            played,
            visits: 0,
            prior,
            lead,
            win_rate,
            utility,
            doubt: 2.0,
            line: vec![played],
            line_visits: vec![0],
        }
    }
}

/// What a search found. Leads and win rates are for the side to move.
#[derive(Clone, Debug)]
pub struct Findings {
    pub visits: u32,
    pub lead: f32,
    pub win_rate: f32,
    pub utility: f32,
    /// The moves that were visited, best first.
    pub candidates: Vec<Candidate>,
    /// Black's ownership of each point, averaged over this search's visits.
    pub ownership: Vec<f32>,
    /// The network's own opinion of the position.
    pub evaluation: Arc<Evaluation>,
}

impl Findings {
    pub(super) fn of(tree: &Tree, ownership: Vec<f32>, evaluation: Arc<Evaluation>) -> Findings {
        let root = &tree.nodes[ROOT];
        let mover = root.leaf.mover;
        let win_rate = |value: Value| 0.5 + mover * (value.win - 0.5);
        let candidate = |edge: &Edge| {
            let child = tree.child(edge)?;
            let (line, line_visits) = tree.line(edge).unzip();
            Some(Candidate {
                played: edge.played,
                visits: child.visits,
                prior: edge.prior,
                lead: mover * child.means.value.lead,
                win_rate: win_rate(child.means.value),
                utility: mover * child.means.utility,
                doubt: child.means.doubt(),
                line,
                line_visits,
            })
        };
        let mut candidates: Vec<_> = root.leaf.edges.iter().filter_map(candidate).collect();
        // The sort is stable, so of two equals the likelier stays first.
        candidates.sort_by_key(|candidate| std::cmp::Reverse(candidate.visits));
        let most = candidates
            .first()
            .map_or(0.0, |leader| leader.visits as f32);
        let trusted =
            candidates.partition_point(|other| other.visits as f32 >= ENOUGH_VISITS * most);
        let merit = |candidate: &Candidate| {
            candidate.utility - candidate.doubt
                + tree.trust.policy_weight * candidate.prior.max(1e-9).ln()
        };
        candidates[..trusted].sort_by(|a, b| merit(b).total_cmp(&merit(a)));
        Findings {
            visits: root.visits,
            lead: mover * root.means.value.lead,
            win_rate: win_rate(root.means.value),
            utility: mover * root.means.utility,
            candidates,
            ownership,
            evaluation,
        }
    }
}
