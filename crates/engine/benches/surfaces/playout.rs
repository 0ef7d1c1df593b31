//! The baseline's board, and its random games: they capture, run from atari and keep eyes.

use fastrand::Rng;
use ranka_engine::sign;
use ranka_rules::{Colour, Game, Point, Position};

/// The chances of answering an atari, and of playing in contact beside the last move.
const URGENT: f32 = 0.9;
const CONTACT: f32 = 0.4;

/// A game under simple ko that knows its empty points.
#[derive(Clone)]
pub struct Playout {
    pub position: Position,
    pub mover: Colour,
    pub last: Option<Point>,
    pub passes: u32,
    pub empty: Vec<Point>,
    /// Each empty point's index in `empty`.
    places: Vec<usize>,
    ko: Option<Point>,
}

impl Playout {
    pub fn new(game: &Game) -> Playout {
        let (position, points) = (game.position().clone(), game.board().points());
        let mut places = vec![0; points.len()];
        let empty: Vec<_> = points.filter(|&p| position.stone(p).is_none()).collect();
        for (place, point) in empty.iter().enumerate() {
            places[point.index()] = place;
        }
        Playout {
            position,
            mover: game.to_move(),
            last: game.turns().next_back().and_then(|t| t.played.point()),
            passes: 0,
            empty,
            places,
            ko: game.ko(),
        }
    }

    pub fn play(&mut self, choice: Option<Point>) {
        (self.ko, self.last) = (None, choice);
        self.passes += 1;
        if let Some(point) = choice {
            let place = self.places[point.index()];
            self.empty.swap_remove(place);
            if let Some(moved) = self.empty.get(place) {
                self.places[moved.index()] = place;
            }
            let before = self.empty.len();
            self.position.play_unchecked(self.mover, point, |stone, _| {
                self.places[stone.index()] = self.empty.len();
                self.empty.push(stone);
            });
            if let [taken] = self.empty[before..]
                && self.position.chain_size(point) == 1
                && self.position.atari(point).is_some()
            {
                self.ko = Some(taken);
            }
            self.passes = 0;
        }
        self.mover = self.mover.other();
    }

    pub fn beside(&self, point: Point, stone: Option<Colour>) -> impl Iterator<Item = Point> {
        let neighbours = self.position.board().neighbours(point).iter().copied();
        neighbours.filter(move |&near| self.position.stone(near) == stone)
    }

    /// Whether an empty point is legal and no eye of the mover's.
    pub fn is_candidate(&self, point: Point) -> bool {
        self.ko != Some(point)
            && !self.position.would_be_suicide(self.mover, point)
            && !self.position.is_eye(self.mover, point)
    }

    /// The size of the chain that a stone here would leave in atari, or 0 if it would not.
    pub fn stones_risked(&self, point: Point) -> usize {
        let joined = || self.beside(point, Some(self.mover));
        let stones = std::iter::once(point).chain(joined().flat_map(|p| self.position.chain(p)));
        let around = stones.flat_map(|stone| self.beside(stone, None));
        let mut liberties = around.filter(|&liberty| liberty != point);
        let first = liberties.next();
        if liberties.any(|other| Some(other) != first)
            || self.position.would_capture(self.mover, point)
        {
            return 0;
        }
        let mut heads: Vec<_> = joined().map(|p| self.position.chain_head(p)).collect();
        heads.sort_unstable();
        heads.dedup();
        let sizes = heads.into_iter().map(|head| self.position.chain_size(head));
        1 + sizes.sum::<usize>()
    }

    /// A capture of the last stone, or a way out for a chain that it put in atari.
    fn urgent_move(&self, last: Point) -> Option<Point> {
        let position = &self.position;
        let threatened = || {
            let own = self.beside(last, Some(self.mover));
            own.filter(|&stone| position.atari(stone).is_some())
        };
        let attackers = threatened()
            .flat_map(|stone| position.chain(stone))
            .flat_map(|stone| self.beside(stone, Some(self.mover.other())));
        std::iter::once(last)
            .chain(attackers)
            .chain(threatened())
            .filter_map(|stone| position.atari(stone))
            .find(|&point| self.is_candidate(point) && self.stones_risked(point) == 0)
    }

    fn contact_move(&self, last: Point, rng: &mut Rng) -> Option<Point> {
        let face = rng.choice(self.position.board().faces_at(last))?;
        let point = *rng.choice(face)?;
        let is_sound = self.position.stone(point).is_none()
            && self.beside(point, Some(self.mover)).next().is_some()
            && self.is_candidate(point)
            && self.stones_risked(point) == 0;
        is_sound.then_some(point)
    }

    pub fn choose(&self, rng: &mut Rng) -> Option<Point> {
        if let Some(last) = self.last {
            let urgent = (rng.f32() < URGENT).then(|| self.urgent_move(last));
            let answer = urgent.flatten().or_else(|| {
                let tries = if rng.f32() < CONTACT { 4 } else { 0 };
                (0..tries).find_map(|_| self.contact_move(last, rng))
            });
            if answer.is_some() {
                return answer;
            }
        }
        let (before, after) = self.empty.split_at(rng.usize(..self.empty.len().max(1)));
        // A sacrifice of up to three stones may kill. A larger one most often ruins a seki.
        let mut points = after.iter().chain(before).copied();
        points.find(|&point| self.is_candidate(point) && self.stones_risked(point) <= 3)
    }

    /// Black's area less White's, once only eyes and shared liberties are empty.
    pub fn area(&self) -> f64 {
        let stones = self.position.stones();
        let eyes = self.empty.iter().filter_map(|&point| {
            let touches = |colour| self.beside(point, Some(colour)).next().is_some();
            Colour::BOTH
                .into_iter()
                .find(|&colour| touches(colour) && !touches(colour.other()))
        });
        let owners = stones.map(|(_, colour)| colour).chain(eyes);
        owners.map(sign).map(f64::from).sum()
    }
}
