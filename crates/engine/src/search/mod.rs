//! Monte Carlo tree search guided by the network.

mod cache;
mod tree;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ranka_rules::{Board, Ending, Game, Move};

use self::cache::Cache;
use self::tree::{Edge, ROOT, Tree, Utility, Value};
use crate::evaluation::sign;
use crate::{Evaluation, Evaluator, Network, Topology};

/// The moves kept at a node. The policy gives the rest too little ever to be visited.
const MAX_EDGES: usize = 40;

/// A move at the root, with what its visits found for the side to move.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub played: Move,
    pub visits: u32,
    pub lead: f32,
    pub win_rate: f32,
    /// The moves expected, beginning with this one.
    pub line: Vec<Move>,
    merit: f32,
}

/// What a search found. Leads and win rates are for the side to move.
#[derive(Clone, Debug)]
pub struct Findings {
    pub visits: u32,
    pub lead: f32,
    pub win_rate: f32,
    /// The moves that were visited, best first.
    pub candidates: Vec<Candidate>,
    /// Black's ownership of each point, averaged over this search's visits.
    pub ownership: Vec<f32>,
    /// The network's own opinion of the position.
    pub evaluation: Arc<Evaluation>,
}

/// A search on one board, which keeps its tree and its evaluations from move to move.
pub struct Search {
    network: Arc<Network>,
    topology: Topology,
    cache: Cache,
    threads: usize,
    previous: Option<(Game, Tree)>,
}

/// What the threads of one search share.
struct Progress {
    tree: Tree,
    ownership_sum: Vec<f32>,
    ownership_count: f32,
}

impl Search {
    /// With one thread it starts none, and its results can be repeated.
    pub fn new(network: Arc<Network>, board: &Arc<Board>, threads: usize) -> Search {
        let cache = Cache::new(board.point_count());
        Search {
            network,
            topology: Topology::new(board),
            cache,
            threads,
            previous: None,
        }
    }

    pub fn board(&self) -> &Arc<Board> {
        &self.topology.board
    }

    /// Searches until the position has had `visits`, those kept from earlier moves included,
    /// or until `stop` says so. The position itself is always visited.
    pub fn run(&mut self, game: &Game, visits: u32, stop: &(dyn Fn() -> bool + Sync)) -> Findings {
        let kept = self
            .previous
            .take()
            .and_then(|(before, tree)| tree.after(moves_since(before, game)?));
        let (findings, tree) = self.grow(kept.unwrap_or_else(Tree::new), game, visits, stop);
        self.previous = Some((game.clone(), tree));
        findings
    }

    /// A search of some other position, which leaves the kept tree alone.
    pub fn probe(&self, game: &Game, visits: u32, stop: &(dyn Fn() -> bool + Sync)) -> Findings {
        self.grow(Tree::new(), game, visits, stop).0
    }

    fn grow(
        &self,
        tree: Tree,
        game: &Game,
        visits: u32,
        stop: &(dyn Fn() -> bool + Sync),
    ) -> (Findings, Tree) {
        let mut evaluator = Evaluator::new(&self.network, &self.topology);
        let evaluation = self.cache.evaluate(&mut evaluator, game);
        let root = &tree.nodes[ROOT];
        let centre = match root.visits {
            0 => evaluation.lead(game),
            _ => root.mean.lead,
        };
        let utility = Utility::new(centre, game.board().point_count());
        let ownership_sum = evaluation.ownership.clone();
        let progress = Mutex::new(Progress {
            tree,
            ownership_sum,
            ownership_count: 1.0,
        });
        self.visit(&progress, &mut evaluator, game, utility, 1);
        let work = |evaluator: &mut Evaluator| {
            while !stop() && self.visit(&progress, evaluator, game, utility, visits) {}
        };
        std::thread::scope(|scope| {
            // A thread for every few visits at most: more would only crowd the root.
            for _ in 1..self.threads.min(visits as usize / 8) {
                scope.spawn(|| work(&mut Evaluator::new(&self.network, &self.topology)));
            }
            work(&mut evaluator);
        });
        let progress = progress
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner);
        (
            progress.findings(sign(game.to_move()), utility, evaluation),
            progress.tree,
        )
    }

    /// Makes one visit, unless the root has had its `limit`.
    fn visit(
        &self,
        progress: &Mutex<Progress>,
        evaluator: &mut Evaluator,
        root: &Game,
        utility: Utility,
        limit: u32,
    ) -> bool {
        let (path, moves) = {
            let tree = &mut lock(progress).tree;
            if tree.nodes[ROOT].visits + tree.nodes[ROOT].pending >= limit {
                return false;
            }
            tree.descend(sign(root.to_move()), utility)
        };
        let mut game = root.clone();
        moves
            .iter()
            .for_each(|&played| game.play_unchecked(game.to_move(), played));
        let evaluation = self.cache.evaluate(evaluator, &game);
        let lead = evaluation.lead(&game);
        let estimate = Value {
            lead,
            win: evaluation.win_rate(lead),
        };
        // Two passes are valued by the network too. A count would reward passing while the
        // opponent's borders are open, and the opponent may always resume.
        let (edges, value) = match game.ending().filter(|_| !moves.is_empty()) {
            None => (edges(&evaluation, &game), estimate),
            Some(Ending::Cycle) => (
                Vec::new(),
                Value {
                    lead: 0.0,
                    win: 0.5,
                },
            ),
            Some(_) => (Vec::new(), estimate),
        };
        let mut progress = lock(progress);
        progress.tree.back_up(&path, edges, value);
        progress
            .ownership_sum
            .iter_mut()
            .zip(&evaluation.ownership)
            .for_each(|(sum, o)| *sum += o);
        progress.ownership_count += 1.0;
        true
    }
}

fn lock(progress: &Mutex<Progress>) -> MutexGuard<'_, Progress> {
    progress.lock().unwrap_or_else(PoisonError::into_inner)
}

fn edges(evaluation: &Evaluation, game: &Game) -> Vec<Edge> {
    let edge = |(played, prior): (Move, f32)| Edge {
        played,
        prior,
        child: None,
    };
    let mut edges: Vec<_> = evaluation
        .ranked_moves(game)
        .take(MAX_EDGES)
        .map(edge)
        .collect();
    let total = edges
        .iter()
        .map(|edge| edge.prior)
        .sum::<f32>()
        .max(f32::MIN_POSITIVE);
    edges.iter_mut().for_each(|edge| edge.prior /= total);
    edges
}

/// The moves that lead from one game to the other, if it is the same game further on.
fn moves_since(mut before: Game, game: &Game) -> Option<Vec<Move>> {
    let shared = before.turns().len();
    if !before.turns().eq(game.turns().take(shared)) {
        return None;
    }
    let mut moves = Vec::new();
    for turn in game.turns().skip(shared) {
        if turn.colour != before.to_move() {
            return None;
        }
        before.play_unchecked(turn.colour, turn.played);
        moves.push(turn.played);
    }
    let state = |game: &Game| {
        let terms = (game.rules(), game.komi(), game.handicap(), game.prisoners());
        (
            terms,
            game.position().key(),
            game.to_move(),
            game.passes_in_a_row(),
        )
    };
    (state(&before) == state(game)).then_some(moves)
}

impl Progress {
    fn findings(&self, mover: f32, utility: Utility, evaluation: Arc<Evaluation>) -> Findings {
        let root = &self.tree.nodes[ROOT];
        let win_rate = |value: Value| 0.5 + mover * (value.win - 0.5);
        let candidate = |edge: &Edge| {
            let child = &self.tree.nodes[edge.child?];
            Some(Candidate {
                played: edge.played,
                visits: child.visits,
                lead: mover * child.mean.lead,
                win_rate: win_rate(child.mean),
                line: self.tree.line(edge),
                merit: utility.merit(mover, edge.prior, child),
            })
        };
        let mut candidates: Vec<_> = root.edges.iter().filter_map(candidate).collect();
        let most = candidates
            .iter()
            .map(|candidate| candidate.visits)
            .max()
            .unwrap_or(0);
        let trusted = |candidate: &Candidate| 6 * candidate.visits > most;
        candidates.sort_by(|a, b| {
            trusted(b)
                .cmp(&trusted(a))
                .then(b.merit.total_cmp(&a.merit))
        });
        Findings {
            visits: root.visits,
            lead: mover * root.mean.lead,
            win_rate: win_rate(root.mean),
            candidates,
            ownership: self
                .ownership_sum
                .iter()
                .map(|sum| sum / self.ownership_count)
                .collect(),
            evaluation,
        }
    }
}
