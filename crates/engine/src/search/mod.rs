//! Monte Carlo tree search guided by the network.

mod cache;
mod corrections;
mod findings;
mod tree;
mod utility;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ranka_rules::{Board, Ending, Game, Move};

use self::cache::Cache;
pub use self::findings::{Candidate, Findings};
use self::tree::{Edge, Leaf, ROOT, Tree};
use self::utility::{Trust, Utility, Value};
use crate::evaluation::sign;
use crate::{Evaluation, Evaluator, Network, Topology};

/// The moves kept at a node. The policy gives the rest too little ever to be visited.
const MAX_EDGES: usize = 40;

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
            .and_then(|(before, tree)| tree.after(&moves_since(before, game)?, game.board().point_count()));
        let (findings, tree) = self.grow(kept, game, visits, stop);
        self.previous = Some((game.clone(), tree));
        findings
    }

    /// A search of some other position, which leaves the kept tree alone.
    pub fn probe(&self, game: &Game, visits: u32, stop: &(dyn Fn() -> bool + Sync)) -> Findings {
        self.grow(None, game, visits, stop).0
    }

    fn grow(
        &self,
        kept: Option<Tree>,
        game: &Game,
        visits: u32,
        stop: &(dyn Fn() -> bool + Sync),
    ) -> (Findings, Tree) {
        let mut evaluator = Evaluator::new(&self.network, &self.topology);
        let evaluation = self.cache.evaluate(&mut evaluator, game);
        let tree = kept.unwrap_or_else(|| {
            let points = game.board().point_count();
            let trust = match self.network.katago_on(game.board()) {
                Some(_) => Trust::KATAGO,
                None => Trust::built_in(points),
            };
            Tree::new(trust, Utility::new(evaluation.lead(game), points))
        });
        let ownership_sum = evaluation.ownership.clone();
        let progress = Mutex::new(Progress {
            tree,
            ownership_sum,
            ownership_count: 1.0,
        });
        self.visit(&progress, &mut evaluator, game, 1);
        let work = |evaluator: &mut Evaluator| {
            while !stop() && self.visit(&progress, evaluator, game, visits) {}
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
        let ownership = progress.ownership_sum.iter().map(|sum| sum / progress.ownership_count);
        (Findings::of(&progress.tree, ownership.collect(), evaluation), progress.tree)
    }

    /// Makes one visit, unless the root has had its `limit`.
    fn visit(
        &self,
        progress: &Mutex<Progress>,
        evaluator: &mut Evaluator,
        root: &Game,
        limit: u32,
    ) -> bool {
        let (path, moves) = {
            let tree = &mut lock(progress).tree;
            if tree.nodes[ROOT].visits + tree.nodes[ROOT].pending >= limit {
                return false;
            }
            tree.descend()
        };
        let mut game = root.clone();
        moves
            .iter()
            .for_each(|&played| game.play_unchecked(game.to_move(), played));
        let evaluation = self.cache.evaluate(evaluator, &game);
        let estimate = Value { lead: evaluation.lead(&game), win: evaluation.win_rate(&game) };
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
        let leaf = Leaf { edges, value, mover: sign(game.to_move()), shape: corrections::shape(&game) };
        let mut progress = lock(progress);
        progress.tree.back_up(&path, leaf);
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
