//! The baseline: Monte Carlo tree search with RAVE, as programs played before networks.

use std::time::Instant;

use fastrand::Rng;
use ranka_engine::Decision;
use ranka_rules::{Colour, Game, Move, Point};

use crate::playout::Playout;

/// The visits at which a move's own results and its all-moves-as-first ones count about alike.
const RAVE_EQUIVALENCE: f32 = 2000.0;
const VISITS_TO_EXPAND: f32 = 4.0;
/// Knowledge goes in as so many imagined games.
const PRIOR_GAMES: f32 = 10.0;
/// It resigns when it wins less than this share of at least so many playouts.
const HOPELESS: f32 = 0.02;
const PLAYOUTS_TO_RESIGN: f32 = 300.0;

#[derive(Clone, Copy, Default)]
struct Tally {
    games: f32,
    wins: f32,
}

impl Tally {
    fn add(&mut self, games: f32, wins: f32) {
        self.games += games;
        self.wins += wins;
    }

    fn mean(self) -> f32 {
        self.wins / self.games
    }
}

/// A move, with the results for whoever makes it.
#[derive(Default)]
struct Node {
    point: Option<Point>,
    visits: f32,
    wins: f32,
    /// These two include the imagined games.
    own: Tally,
    as_first: Tally,
    children: Vec<Node>,
}

impl Node {
    fn new(game: &Playout, point: Point) -> Node {
        let (position, board) = (&game.position, game.position.board());
        let is_safe = game.stones_risked(point) == 0;
        let mut own_chains = game.beside(point, Some(game.mover));
        let rescues = is_safe && own_chains.any(|stone| position.atari(stone).is_some());
        let is_local = (game.last).is_some_and(|p| board.faces_at(p).any(|f| f.contains(&point)));
        let is_lonely = game.beside(point, None).count() == board.neighbours(point).len();
        let merits = 2 * u8::from(position.would_capture(game.mover, point))
            + 2 * u8::from(rescues)
            + u8::from(is_local);
        let faults = 2 * u8::from(!is_safe) + u8::from(is_lonely && board.is_on_edge(point));
        let prior = Tally {
            games: PRIOR_GAMES * f32::from(1 + merits + faults),
            wins: PRIOR_GAMES * (0.5 + f32::from(merits)),
        };
        Node {
            point: Some(point),
            own: prior,
            as_first: prior,
            ..Node::default()
        }
    }

    fn expand(&mut self, game: &Playout, rng: &mut Rng) {
        let points = game.empty.iter().filter(|&&point| game.is_candidate(point));
        self.children = points.map(|&point| Node::new(game, point)).collect();
        rng.shuffle(&mut self.children);
    }

    /// The blend of Gelly and Silver (2011).
    fn urgency(&self) -> f32 {
        let (own, all) = (self.own.games, self.as_first.games);
        let share = all / (all + own + all * own / RAVE_EQUIVALENCE);
        share * self.as_first.mean() + (1.0 - share) * self.own.mean()
    }
}

/// One walk down the tree and on to the game's end.
struct Descent<'a> {
    game: Playout,
    komi: f64,
    rng: &'a mut Rng,
    /// Who played each point first, from the node being updated on.
    first_player: Vec<Option<Colour>>,
}

impl Descent<'_> {
    fn visit(&mut self, node: &mut Node) -> Colour {
        if node.children.is_empty() && node.visits >= VISITS_TO_EXPAND {
            node.expand(&self.game, self.rng);
        }
        node.visits += 1.0;
        let mover = self.game.mover;
        let urgencies = node.children.iter_mut().map(|next| (next.urgency(), next));
        let Some((_, child)) = urgencies.max_by(|a, b| a.0.total_cmp(&b.0)) else {
            return self.play_out();
        };
        self.game.play(child.point);
        let winner = self.visit(child);
        let won = f32::from(winner == mover);
        child.wins += won;
        child.own.add(1.0, won);
        if let Some(point) = child.point {
            self.first_player[point.index()] = Some(mover);
        }
        for other in &mut node.children {
            if other.point.and_then(|p| self.first_player[p.index()]) == Some(mover) {
                other.as_first.add(1.0, won);
            }
        }
        winner
    }

    fn play_out(&mut self) -> Colour {
        for _ in 0..3 * self.first_player.len() {
            let choice = self.game.choose(self.rng);
            if let Some(point) = choice {
                self.first_player[point.index()].get_or_insert(self.game.mover);
            }
            self.game.play(choice);
            if self.game.passes >= 2 {
                break;
            }
        }
        match self.game.area() > self.komi {
            true => Colour::Black,
            false => Colour::White,
        }
    }
}

/// The most visited move, and the playouts made. It passes only when every move would fill an eye
/// or give a chain away, so that no judge of dead stones is needed.
pub fn choose(game: &Game, deadline: Instant, rng: &mut Rng) -> (Decision, u32) {
    let (start, mut root) = (Playout::new(game), Node::default());
    root.expand(&start, rng);
    let is_sound = |p| game.check(Move::Place(p)).is_ok() && start.stones_risked(p) <= 5;
    root.children
        .retain(|child| child.point.is_some_and(is_sound));
    while !root.children.is_empty() && Instant::now() < deadline {
        let mut descent = Descent {
            game: start.clone(),
            komi: game.komi(),
            rng,
            first_player: vec![None; game.board().point_count()],
        };
        descent.visit(&mut root);
    }
    let children = root.children.iter();
    let best = children.max_by(|a, b| a.visits.total_cmp(&b.visits));
    let point = best.and_then(|best| best.point);
    let wins: f32 = root.children.iter().map(|child| child.wins).sum();
    let decision = match root.visits >= PLAYOUTS_TO_RESIGN && wins < HOPELESS * root.visits {
        true => Decision::Resign,
        false => Decision::Play(point.map_or(Move::Pass, Move::Place)),
    };
    (decision, root.visits as u32)
}
