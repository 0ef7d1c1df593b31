//! Which stones are dead when play has stopped.
//!
//! Two opinions are mixed, as they fail in different places. Random games count liberties and
//! eyes truly, but let stones live by luck; the network knows shape, but misjudges large
//! capturing races and seki.

mod rollout;

use ranka_rules::{ByColour, Colour, Game, Point, Position};

pub(crate) use self::rollout::is_one_eye;
use crate::evaluation::sign;
use crate::{Evaluator, Network, Topology};

/// For each side to move first.
const ROLLOUTS: usize = 150;
/// As many as are played even when time is up.
const FEWEST_ROLLOUTS: usize = 10;
/// The rollouts' share of the verdict.
const ROLLOUT_WEIGHT: f32 = 0.5;
/// A chain is dead when its owner's mean ownership of it is below this. It is under zero so
/// that a chain which lives if its owner moves first is left on the board.
const DEAD_BELOW: f32 = -0.2;
/// Below this it is dead too if its life would leave a territory open: the players did stop.
const DOUBTFUL_BELOW: f32 = 0.3;
/// A neutral region with this many points out of the doubtful side's touch is neither a seki's
/// liberties nor that side's own room.
const OPEN_POINTS: usize = 3;

/// The stones that would be captured if the game were played out, in point order.
pub fn dead_stones(network: &Network, game: &Game) -> Vec<Point> {
    dead_stones_until(network, game, &|| false)
}

/// Once `stop` is true it makes do with fewer random games.
pub(crate) fn dead_stones_until(
    network: &Network,
    game: &Game,
    stop: &dyn Fn() -> bool,
) -> Vec<Point> {
    let (position, topology) = (game.position(), Topology::new(game.board()));
    let mut evaluator = Evaluator::new(network, &topology);
    let mut rng = fastrand::Rng::with_seed(0);
    let mut ownership = vec![0.0; game.board().point_count()];
    for first in Colour::BOTH {
        let opinion =
            evaluator.evaluate(&Game::from_position(position.clone(), first, game.rules()));
        for (mean, owned) in ownership.iter_mut().zip(opinion.ownership) {
            *mean += owned * (1.0 - ROLLOUT_WEIGHT) / 2.0;
        }
        let (mut sums, mut played) = (vec![0.0; ownership.len()], 0);
        while played < FEWEST_ROLLOUTS || (played < ROLLOUTS && !stop()) {
            let end = rollout::roll_out(position, first, &mut rng);
            for (point, _) in position.stones() {
                sums[point.index()] += rollout::final_ownership(&end, point);
            }
            played += 1;
        }
        for (mean, sum) in ownership.iter_mut().zip(sums) {
            *mean += sum * ROLLOUT_WEIGHT / (2 * played) as f32;
        }
    }
    let mut prospects = Prospects::new(position, &ownership);
    while prospects.settle_open_region() {}
    prospects.dead()
}

/// The stones of the chains that Black's `ownership` gives to their opponent, in point order.
pub(crate) fn dead_by_ownership(position: &Position, ownership: &[f32]) -> Vec<Point> {
    Prospects::new(position, ownership).dead()
}

struct Prospects<'a> {
    position: &'a Position,
    /// At each chain's head, from 1 (it lives) to -1 (it dies).
    by_head: Vec<f32>,
}

impl<'a> Prospects<'a> {
    fn new(position: &'a Position, ownership: &[f32]) -> Prospects<'a> {
        let proven = position.unconditional_owners();
        let mut by_head = vec![0.0; ownership.len()];
        for (point, colour) in position.stones() {
            let owned = proven[point.index()].map_or(ownership[point.index()], sign);
            by_head[position.chain_head(point).index()] +=
                sign(colour) * owned / position.chain_size(point) as f32;
        }
        Prospects { position, by_head }
    }

    fn of(&self, stone: Point) -> f32 {
        self.by_head[self.position.chain_head(stone).index()]
    }

    fn living(&self, point: Point) -> Option<Colour> {
        self.position
            .stone(point)
            .filter(|_| self.of(point) >= DEAD_BELOW)
    }

    fn dead(&self) -> Vec<Point> {
        let stones = self.position.stones().map(|(point, _)| point);
        stones
            .filter(|&point| self.living(point).is_none())
            .collect()
    }

    /// Finds a wide region that only doubtful chains keep from being territory, and kills them.
    fn settle_open_region(&mut self) -> bool {
        let board = self.position.board();
        let mut seen = vec![false; board.point_count()];
        for start in board.points() {
            if self.living(start).is_some() || std::mem::replace(&mut seen[start.index()], true) {
                continue;
            }
            let (mut waiting, mut walls) = (vec![start], ByColour::<Vec<Point>>::default());
            let mut untouched = ByColour::<usize>::default();
            while let Some(point) = waiting.pop() {
                let mut touches = ByColour::<bool>::default();
                for &near in board.neighbours(point) {
                    if let Some(colour) = self.living(near) {
                        walls[colour].push(near);
                        touches[colour] = true;
                    } else if !std::mem::replace(&mut seen[near.index()], true) {
                        waiting.push(near);
                    }
                }
                for colour in Colour::BOTH {
                    untouched[colour] += usize::from(!touches[colour]);
                }
            }
            let strongest = |colour| {
                walls[colour]
                    .iter()
                    .map(|&stone| self.of(stone))
                    .reduce(f32::max)
            };
            if let (Some(black), Some(white)) = (strongest(Colour::Black), strongest(Colour::White))
                && let weaker = Colour::BOTH[usize::from(black >= white)]
                && untouched[weaker] >= OPEN_POINTS
                && black.min(white) < DOUBTFUL_BELOW
                && black.max(white) >= DOUBTFUL_BELOW
            {
                for &stone in &walls[weaker] {
                    self.by_head[self.position.chain_head(stone).index()] = -1.0;
                }
                return true;
            }
        }
        false
    }
}

#[test]
fn a_doubtful_stone_dies_inside_a_territory_and_lives_on_its_own_border() {
    let board = ranka_rules::Board::grid(7, 3).unwrap();
    let verdict = |doubtful: &str| {
        let (mut position, mut ownership) = (Position::new(board.clone()), vec![0.0; 21]);
        for (names, colour, owned) in [
            ("D1 D2 D3", Colour::Black, 1.0),
            ("E1 E3", Colour::White, -1.0),
            (doubtful, Colour::White, 0.0),
        ] {
            for point in names
                .split(' ')
                .map(|name| board.parse_point(name).unwrap())
            {
                position.set(point, Some(colour));
                ownership[point.index()] = owned;
            }
        }
        let mut prospects = Prospects::new(&position, &ownership);
        while prospects.settle_open_region() {}
        prospects.dead().len()
    };
    assert_eq!((verdict("B2"), verdict("F2")), (1, 0));
}

#[test]
fn a_doubtful_group_does_not_die_with_the_stones_that_it_captures() {
    let board = ranka_rules::Board::grid(7, 3).unwrap();
    let (mut position, mut ownership) = (Position::new(board.clone()), vec![0.0; 21]);
    for (names, colour, owned) in [
        ("A1 A2 A3", Colour::Black, 1.0),
        ("D2 E2 F2", Colour::Black, -1.0),
        (
            "B1 C1 D1 E1 F1 B3 C3 D3 E3 F3 G1 G2 G3",
            Colour::White,
            -0.1,
        ),
    ] {
        for name in names.split(' ') {
            let point = board.parse_point(name).unwrap();
            position.set(point, Some(colour));
            ownership[point.index()] = owned;
        }
    }
    let mut prospects = Prospects::new(&position, &ownership);
    while prospects.settle_open_region() {}
    assert_eq!(prospects.dead().len(), 3);
}

#[test]
fn the_random_games_stop_when_time_is_up_and_still_find_a_plain_death() {
    let board = ranka_rules::Board::grid(7, 7).unwrap();
    let mut position = Position::new(board.clone());
    let at = |name: &str| board.parse_point(name).unwrap();
    for row in 1..=7 {
        position.set(at(&format!("C{row}")), Some(Colour::Black));
        position.set(at(&format!("D{row}")), Some(Colour::White));
    }
    position.set(at("A1"), Some(Colour::White));
    let game = Game::from_position(
        position,
        Colour::Black,
        ranka_rules::RuleSet::Chinese.rules(),
    );
    let glances = std::cell::Cell::new(0);
    let is_late = || {
        glances.set(glances.get() + 1);
        true
    };
    let dead = dead_stones_until(&Network::built_in(), &game, &is_late);
    assert_eq!((dead, glances.get()), (vec![at("A1")], 2));
}
