//! Two untidy players at a board, frame by frame.

use glam::{Vec2, Vec3A};
use ranka_rules::{Board, ByColour, Colour, Game, Grid, Move, Point, RuleSet};

use super::{Film, Plan, Shot, Start, Trouble, play};
use crate::Hand;
use crate::chance::Chance;

/// The moves played before a film that starts in mid-game, for each point of the board.
const EARLIER_MOVES: f32 = 0.14;

/// Captured stones that still lie on the board.
struct Unlifted {
    points: Vec<Point>,
    by: Colour,
    /// The moves until they are lifted. `None` leaves them until one of their points is needed.
    wait: Option<usize>,
}

pub(super) struct Script {
    plan: Plan,
    grid: Grid,
    chance: Chance,
    game: Game,
    /// What the next frame shows.
    shot: Shot,
    shots: Vec<Shot>,
    troubles: Vec<Trouble>,
    unlifted: Vec<Unlifted>,
    people: ByColour<u64>,
    /// An arm on the board whenever no hand is at work, and for how many more moves.
    sleeve: Option<(Hand, usize)>,
}

impl Script {
    pub fn new(plan: Plan) -> Script {
        let grid = Grid::new(plan.size, plan.size).expect("a film's board has 2 to 52 lines");
        let mut chance = Chance::new(plan.seed ^ 0xF11A);
        Script {
            plan,
            grid,
            game: Game::new(Board::from_grid(grid), RuleSet::Chinese.rules()),
            shot: Shot {
                stones: vec![None; plan.size * plan.size],
                hand: None,
                shift: Vec2::ZERO,
                turn: 0.0,
                gain: Vec3A::ONE,
                drift: Vec2::ZERO,
            },
            shots: Vec::new(),
            troubles: Vec::new(),
            unlifted: Vec::new(),
            people: ByColour::from_fn(|_| chance.seed()),
            sleeve: None,
            chance,
        }
    }

    pub fn perform(mut self) -> Film {
        self.open();
        let setup = self.game.position().stones().collect();
        // How many more moves follow at once, and whether the camera misses them altogether.
        let (mut hurry, mut is_cut) = (0, false);
        for number in 1..=self.plan.moves {
            if hurry == 0 && number + 2 < self.plan.moves {
                self.interlude();
                (hurry, is_cut) = self.choose_hurry();
            }
            let Some(point) = play::choose(&self.game, &mut self.chance) else {
                break;
            };
            let frames = self.shots.len();
            self.make_move(point);
            if is_cut && hurry > 0 {
                self.shots.truncate(frames);
            }
            hurry = hurry.saturating_sub(1);
            if hurry == 0 {
                self.lift_late();
                self.rest();
            }
        }
        self.sleeve = None;
        self.rest();
        let moves = self.game.turns().collect();
        Film::of(self.plan, setup, moves, self.shots, self.troubles)
    }

    fn open(&mut self) {
        match self.plan.start {
            Start::Even => {}
            Start::WhiteFirst => self.game.set_to_move(Colour::White),
            Start::Handicap => {
                let count = 2 + self.chance.below(self.grid.max_fixed_handicap().max(2) - 1);
                let points = self.grid.fixed_handicap(count).unwrap_or_default();
                let is_in_view = self.chance.happens(0.5);
                if self.game.place_handicap(&points).is_ok() && is_in_view {
                    self.rest();
                    points
                        .iter()
                        .for_each(|&point| self.put(Colour::Black, point));
                }
            }
            Start::MidGame => {
                for _ in 0..(self.shot.stones.len() as f32 * EARLIER_MOVES) as usize {
                    let point = play::choose(&self.game, &mut self.chance);
                    let played = point.map_or(Move::Pass, Move::Place);
                    self.game.play_unchecked(self.game.to_move(), played);
                }
                let (position, rules) = (self.game.position().clone(), self.game.rules());
                self.game = Game::from_position(position, self.game.to_move(), rules);
            }
        }
        for (point, colour) in self.game.position().stones() {
            self.shot.stones[point.index()] = Some(colour);
        }
        self.rest();
        self.rest();
    }

    fn meets(&mut self, trouble: Trouble, chance: f32) -> bool {
        let happens = self.chance.happens(chance);
        self.troubles.extend(happens.then_some(trouble));
        happens
    }

    fn choose_hurry(&mut self) -> (usize, bool) {
        if self.meets(Trouble::Hurry, 0.05) {
            (2 + self.chance.below(2), false)
        } else if self.meets(Trouble::Cut, 0.015) {
            (self.chance.pick(&[2, 2, 2, 3]), true)
        } else {
            (0, false)
        }
    }

    /// What may happen between two moves.
    fn interlude(&mut self) {
        if self.meets(Trouble::Nudge, 0.02) {
            self.shot.shift = self.chance.scatter().clamp_length_max(1.5) * 0.4;
            self.shot.turn = self.chance.normal() * 0.025;
        }
        if self.meets(Trouble::Light, 0.02) {
            self.shot.gain = self.chance.tint(0.15) * self.chance.scale(0.5..1.4);
        }
        self.sleeve = self
            .sleeve
            .and_then(|(hand, moves)| Some((hand, moves.checked_sub(1)?)));
        if self.sleeve.is_none() && self.meets(Trouble::Sleeve, 0.015) {
            let lines = (self.plan.size - 1) as f32;
            let tip = Vec2::new(
                self.chance.within(0.0..lines),
                lines * self.chance.within(0.8..1.0),
            );
            let mut hand = self.hand(Colour::Black, tip, 0.3, None);
            hand.towards = Vec2::new(self.chance.pick(&[-0.95, 0.95]), 0.3).normalize();
            self.sleeve = Some((hand, 3 + self.chance.below(6)));
        }
        if self.unlifted.is_empty() && self.meets(Trouble::TakenBack, 0.015) {
            self.take_back();
        }
        if self.chance.happens(0.01) {
            self.knock();
        }
    }

    fn take_back(&mut self) {
        let Some(point) = play::choose(&self.game, &mut self.chance) else {
            return;
        };
        let (colour, before) = (self.game.to_move(), self.shot.stones.clone());
        self.put(colour, point);
        let mut position = self.game.position().clone();
        position.play_unchecked(colour, point, |stone, _| {
            self.shot.stones[stone.index()] = None
        });
        self.rest();
        self.touch(colour, point, None);
        self.shot.stones = before;
        self.rest();
    }

    /// An old stone is pushed to the next point, and put back when someone notices.
    fn knock(&mut self) {
        let from = Point::new(self.chance.below(self.shot.stones.len()));
        if let Some((colour, to)) = self.shot.stones[from.index()].zip(self.free_neighbour(from)) {
            self.troubles.push(Trouble::Knocked);
            for (from, to) in [(from, to), (to, from)] {
                self.touch(colour, from, None);
                self.shot.stones.swap(from.index(), to.index());
                self.rest();
            }
        }
    }

    fn free_neighbour(&mut self, point: Point) -> Option<Point> {
        let near = self.chance.pick(self.game.board().neighbours(point));
        self.shot.stones[near.index()].is_none().then_some(near)
    }

    fn make_move(&mut self, point: Point) {
        let colour = self.game.to_move();
        if let Some(index) = self
            .unlifted
            .iter()
            .position(|left| left.points.contains(&point))
        {
            let left = self.unlifted.remove(index);
            self.lift(colour, &left.points);
            self.roll(1, None);
        }
        let first = self.free_neighbour(point);
        if let Some(first) = first.filter(|_| self.meets(Trouble::Slide, 0.06)) {
            self.put(colour, first);
            self.roll(1, None);
            self.shot.stones.swap(first.index(), point.index());
            self.touch(colour, point, None);
        } else {
            self.put(colour, point);
        }

        self.game.play_unchecked(colour, Move::Place(point));
        let points: Vec<_> = self
            .game
            .last_captures()
            .iter()
            .map(|stone| stone.0)
            .collect();
        if points.is_empty() {
            return;
        }
        self.troubles.extend(self.game.ko().map(|_| Trouble::Ko));
        let wait = if self.meets(Trouble::NeverLifted, 0.15) {
            None
        } else if self.meets(Trouble::LiftedLate, 0.35) {
            Some(self.chance.below(5))
        } else {
            return self.lift(colour, &points);
        };
        let by = colour;
        self.unlifted.push(Unlifted { points, by, wait });
    }

    fn lift_late(&mut self) {
        for mut left in std::mem::take(&mut self.unlifted) {
            if left.wait == Some(0) {
                self.rest();
                self.lift(left.by, &left.points);
            } else {
                left.wait = left.wait.map(|moves| moves - 1);
                self.unlifted.push(left);
            }
        }
    }

    /// Two at a time.
    fn lift(&mut self, by: Colour, points: &[Point]) {
        for pair in points.chunks(2) {
            self.touch(by, pair[0], None);
            pair.iter()
                .for_each(|point| self.shot.stones[point.index()] = None);
        }
    }

    fn put(&mut self, colour: Colour, point: Point) {
        if self.chance.happens(0.4) {
            let tip = self.place(point) + self.chance.scatter() * 1.5;
            let height = self.chance.within(0.8..2.5);
            let hand = self.hand(colour, tip, height, Some(colour));
            self.roll(1, Some(hand));
        }
        self.touch(colour, point, Some(colour));
        self.shot.stones[point.index()] = Some(colour);
    }

    fn touch(&mut self, colour: Colour, point: Point, holding: Option<Colour>) {
        let hand = self.hand(colour, self.place(point), 0.45, holding);
        self.roll(1, Some(hand));
    }

    fn place(&self, point: Point) -> Vec2 {
        let (column, row) = self.grid.coordinates(point);
        Vec2::new(column as f32, row as f32)
    }

    /// Black sits at the last row, and White at the first.
    fn hand(&mut self, whose: Colour, tip: Vec2, height: f32, holding: Option<Colour>) -> Hand {
        let side = if whose == Colour::Black { 1.0 } else { -1.0 };
        Hand {
            tip,
            height,
            towards: Vec2::new(self.chance.within(-0.2..0.8), 1.0).normalize() * side,
            holding,
            person: self.people[whose],
            pose: self.chance.seed(),
        }
    }

    fn rest(&mut self) {
        let beats = 1 + self.chance.below(3);
        self.roll(beats, self.sleeve.map(|(hand, _)| hand));
    }

    fn roll(&mut self, beats: usize, hand: Option<Hand>) {
        for _ in 0..beats * self.plan.slowness {
            self.shot.hand = hand;
            self.shot.drift.x += 0.01 / self.plan.slowness as f32;
            self.shots.push(self.shot.clone());
        }
    }
}
