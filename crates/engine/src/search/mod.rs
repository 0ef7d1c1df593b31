//! Monte Carlo tree search guided by the network.

mod cache;
mod corrections;
mod findings;
mod ownership;
mod restriction;
mod tree;
mod utility;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ranka_rules::{Board, Ending, Game, Move};

use self::cache::Cache;
pub use self::findings::{Candidate, Findings};
pub use self::ownership::Ownership;
pub use self::restriction::Restriction;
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
    restrictions: Vec<Restriction>,
    previous: Option<(Game, Progress)>,
}

/// What the threads of one search share.
struct Progress {
    tree: Tree,
    ownership: Ownership,
    /// By the first move of the visit.
    ownership_after: HashMap<Move, Ownership>,
}

impl Progress {
    fn new(tree: Tree, root: &Evaluation) -> Progress {
        let mut ownership = Ownership::default();
        ownership.add(&root.ownership);
        Progress {
            tree,
            ownership,
            ownership_after: HashMap::new(),
        }
    }
}

impl Search {
    /// With one thread it starts none, and its results can be repeated.
    pub fn new(network: Arc<Network>, board: &Arc<Board>, threads: usize) -> Search {
        Search {
            network,
            topology: Topology::new(board),
            cache: Cache::new(board.point_count()),
            threads,
            restrictions: Vec::new(),
            previous: None,
        }
    }

    pub fn board(&self) -> &Arc<Board> {
        &self.topology.board
    }

    /// These hold for every later [`run`](Search::run).
    pub fn restrict(&mut self, restrictions: &[Restriction]) {
        if restrictions != self.restrictions {
            (self.restrictions, self.previous) = (restrictions.to_vec(), None);
        }
    }

    /// Searches until the position has had `visits`, those kept from earlier moves included,
    /// or until `stop` says so. The position itself is always visited.
    pub fn run(&mut self, game: &Game, visits: u32, stop: &(dyn Fn() -> bool + Sync)) -> Findings {
        let kept = self
            .previous
            .take()
            .and_then(|(before, progress)| Some((moves_since(before, game)?, progress)));
        let (findings, progress) = self.grow(kept, game, &self.restrictions, visits, stop);
        self.previous = Some((game.clone(), progress));
        findings
    }

    /// A search of some other position, which leaves the kept tree alone.
    pub fn probe(&self, game: &Game, visits: u32, stop: &(dyn Fn() -> bool + Sync)) -> Findings {
        self.grow(None, game, &[], visits, stop).0
    }

    /// The ownership that the last [`run`](Search::run) found: in all, or after one move if it
    /// visited that.
    pub fn ownership(&self, after: Option<Move>) -> Option<&Ownership> {
        let (_, progress) = self.previous.as_ref()?;
        Some(
            after
                .and_then(|played| progress.ownership_after.get(&played))
                .unwrap_or(&progress.ownership),
        )
    }

    fn new_tree(&self, game: &Game, evaluation: &Evaluation) -> Tree {
        let points = game.board().point_count();
        let trust = match self.network.katago_on(game.board()) {
            Some(_) => Trust::KATAGO,
            None => Trust::built_in(points),
        };
        Tree::new(trust, Utility::new(evaluation.lead(game), points))
    }

    /// `kept` is an earlier search, and the moves played since.
    fn grow(
        &self,
        kept: Option<(Vec<Move>, Progress)>,
        game: &Game,
        restrictions: &[Restriction],
        visits: u32,
        stop: &(dyn Fn() -> bool + Sync),
    ) -> (Findings, Progress) {
        let mut evaluator = Evaluator::new(&self.network, &self.topology);
        let evaluation = self.cache.evaluate(&mut evaluator, game);
        let progress = Mutex::new(match kept {
            Some((moves, progress)) if moves.is_empty() => progress,
            kept => {
                let kept = kept.filter(|_| restrictions.is_empty());
                let tree = kept
                    .and_then(|(moves, kept)| kept.tree.after(&moves, game.board().point_count()));
                Progress::new(
                    tree.unwrap_or_else(|| self.new_tree(game, &evaluation)),
                    &evaluation,
                )
            }
        });
        self.visit(&progress, &mut evaluator, game, restrictions, 1);
        let work = |evaluator: &mut Evaluator| {
            while !stop() && self.visit(&progress, evaluator, game, restrictions, visits) {}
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
            Findings::of(
                &progress.tree,
                progress.ownership.means().collect(),
                evaluation,
            ),
            progress,
        )
    }

    /// Makes one visit, unless the root has had its `limit`.
    fn visit(
        &self,
        progress: &Mutex<Progress>,
        evaluator: &mut Evaluator,
        root: &Game,
        restrictions: &[Restriction],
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
        let estimate = Value {
            lead: evaluation.lead(&game),
            win: evaluation.win_rate(&game),
        };
        let is_allowed = |&(played, _): &(Move, f32)| {
            !restrictions
                .iter()
                .any(|restriction| restriction.forbids(game.to_move(), played, moves.len()))
        };
        // Two passes are valued by the network too. A count would reward passing while the
        // opponent's borders are open, and the opponent may always resume.
        let (edges, value) = match game.ending().filter(|_| !moves.is_empty()) {
            None => (
                edges(evaluation.ranked_moves(&game).filter(is_allowed)),
                estimate,
            ),
            Some(Ending::Cycle) => (
                Vec::new(),
                Value {
                    lead: 0.0,
                    win: 0.5,
                },
            ),
            Some(_) => (Vec::new(), estimate),
        };
        let leaf = Leaf {
            edges,
            value,
            mover: sign(game.to_move()),
            shape: corrections::shape(&game),
        };
        let mut progress = lock(progress);
        progress.tree.back_up(&path, leaf);
        progress.ownership.add(&evaluation.ownership);
        if let Some(&first) = moves.first() {
            progress
                .ownership_after
                .entry(first)
                .or_default()
                .add(&evaluation.ownership);
        }
        true
    }
}

fn lock(progress: &Mutex<Progress>) -> MutexGuard<'_, Progress> {
    progress.lock().unwrap_or_else(PoisonError::into_inner)
}

fn edges(ranked: impl Iterator<Item = (Move, f32)>) -> Vec<Edge> {
    let mut edges = Vec::with_capacity(MAX_EDGES);
    edges.extend(ranked.take(MAX_EDGES).map(|(played, prior)| Edge {
        played,
        prior,
        child: None,
    }));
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
