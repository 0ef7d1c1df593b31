//! The network's inputs, the same in training and in play.
//!
//! They describe the position for the side to move. Komi, rules and passes are left out: the
//! network estimates the area that each side ends with if play goes on, and the rest is arithmetic.

use ranka_rules::{Colour, Game, Point, Position};

use super::dragons::Dragons;
use super::topology::Topology;
use crate::ladder;

/// Where each group of inputs starts. "By side" is the mover's, then the opponent's.
/// `training/batches.py` reads `UNPLAYABLE` and `RECENT_MOVES`.
mod bit {
    /// Occupied, a ko or suicide.
    pub const UNPLAYABLE: usize = 0;
    /// The last three moves.
    pub const RECENT_MOVES: usize = 1;
    pub const KO: usize = 4;
    /// 0 to 3, and 4 or more.
    pub const FROM_EDGE: usize = 5;
    /// 0 to 8.
    pub const FROM_CORNER: usize = 10;
    /// By side, a stone with 1 to 4 liberties, and 5 or more.
    pub const STONE: usize = 19;
    /// A chain of 3 or more stones, and of 7 or more.
    pub const CHAIN_SIZE: usize = 29;
    /// By side, a chain in atari that cannot run.
    pub const CAUGHT: usize = 31;
    /// By side, a chain that a ladder would take.
    pub const LADDER_PREY: usize = 33;
    /// By side, a move that starts a working ladder.
    pub const LADDER_MOVE: usize = 35;
    /// By side, 0 to 3 liberties after playing here, and 4 or more.
    pub const LIBERTIES_AFTER: usize = 37;
    /// By side, playing here captures.
    pub const CAPTURES: usize = 47;
    /// By side, a real one-point eye.
    pub const EYE: usize = 49;
    /// By side, unconditionally theirs.
    pub const UNCONDITIONAL: usize = 51;
    /// By side, an empty region that touches only their stones.
    pub const SURROUNDED: usize = 53;
    /// An empty region of up to 2 points, and of up to 6.
    pub const SMALL_REGION: usize = 55;
    /// The steps of `DRAGON_STEPS` that a stone's dragon has in liberties, as three binary digits.
    pub const DRAGON_LIBERTIES: usize = 57;
    /// Of those, 3 or more touch no enemy stone, and 7 or more.
    pub const DRAGON_ROOM: usize = 60;
    /// It has an eye, and two.
    pub const DRAGON_EYES: usize = 62;
    pub const COUNT: usize = 64;
}

const DRAGON_STEPS: [usize; 7] = [3, 5, 6, 7, 9, 12, 17];

/// One position as the network sees it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Features {
    /// A bit for each input at each point.
    pub bits: Vec<u64>,
    /// The chain or empty region that each point is in, numbered from 0.
    pub segments: Vec<u16>,
    /// The loose group that each point belongs to, numbered from 1, or 0.
    pub camps: Vec<u16>,
}

impl Features {
    /// The number of inputs a point.
    pub const COUNT: usize = bit::COUNT;

    pub fn new(topology: &Topology, game: &Game) -> Features {
        let points = topology.board.point_count();
        let mut builder = Builder {
            position: game.position(),
            mover: game.to_move(),
            bits: vec![0; points],
            segments: vec![UNSEEN; points],
            liberties: Vec::new(),
        };
        builder.add_segments();
        for point in topology.board.points() {
            builder.set(
                point,
                bit::FROM_EDGE + topology.from_edge[point.index()].min(4),
            );
            if let steps @ ..=8 = topology.from_corner[point.index()] {
                builder.set(point, bit::FROM_CORNER + steps);
            }
            if game.position().stone(point).is_none() {
                Colour::BOTH
                    .into_iter()
                    .for_each(|colour| builder.add_move(colour, point));
            }
        }
        let camps = builder.add_dragons().camps();
        for (index, owner) in game
            .position()
            .unconditional_owners()
            .into_iter()
            .enumerate()
        {
            if let Some(colour) = owner {
                builder.set(Point::new(index), bit::UNCONDITIONAL + builder.side(colour));
            }
        }
        if let Some(ko) = game.ko() {
            builder.set(ko, bit::KO);
            builder.set(ko, bit::UNPLAYABLE);
        }
        for (age, point) in recent_moves(game).enumerate() {
            builder.set(point, bit::RECENT_MOVES + age);
        }
        Features {
            bits: builder.bits,
            segments: builder.segments,
            camps,
        }
    }

    pub(crate) fn is_playable(&self, point: Point) -> bool {
        self.bits[point.index()] & 1 << bit::UNPLAYABLE == 0
    }
}

/// Up to three stones, newest first, back to the last pass.
fn recent_moves(game: &Game) -> impl Iterator<Item = Point> {
    game.turns()
        .rev()
        .take(3)
        .map_while(|turn| turn.played.point())
}

const UNSEEN: u16 = u16::MAX;

struct Builder<'a> {
    position: &'a Position,
    mover: Colour,
    bits: Vec<u64>,
    segments: Vec<u16>,
    /// By segment; none for an empty region.
    liberties: Vec<Vec<Point>>,
}

impl<'a> Builder<'a> {
    fn set(&mut self, point: Point, bit: usize) {
        self.bits[point.index()] |= 1 << bit;
    }

    fn side(&self, colour: Colour) -> usize {
        usize::from(colour != self.mover)
    }

    fn add_segments(&mut self) {
        let (position, board) = (self.position, self.position.board());
        let mut members = Vec::new();
        for start in board.points() {
            if self.segments[start.index()] != UNSEEN {
                continue;
            }
            let (segment, stone) = (self.liberties.len() as u16, position.stone(start));
            let (mut touches, mut done) = ([false; 2], 0);
            self.segments[start.index()] = segment;
            members.clear();
            members.push(start);
            while let Some(&point) = members.get(done) {
                done += 1;
                for &near in board.neighbours(point) {
                    let beside = position.stone(near);
                    if beside == stone && self.segments[near.index()] == UNSEEN {
                        self.segments[near.index()] = segment;
                        members.push(near);
                    } else if let Some(colour) = beside {
                        touches[self.side(colour)] = true;
                    }
                }
            }
            let liberties = position.liberties(start);
            let shared = match stone {
                Some(colour) => self.chain_bits(colour, &members, &liberties),
                None => region_bits(members.len(), touches),
            };
            members
                .iter()
                .for_each(|point| self.bits[point.index()] |= shared);
            self.liberties.push(liberties);
        }
    }

    fn chain_bits(&mut self, colour: Colour, stones: &[Point], liberties: &[Point]) -> u64 {
        let side = self.side(colour);
        let mut bits = 1 << bit::UNPLAYABLE
            | 1 << (bit::STONE + 5 * side + liberties.len().clamp(1, 5) - 1)
            | u64::from(stones.len() >= 3) << bit::CHAIN_SIZE
            | u64::from(stones.len() >= 7) << (bit::CHAIN_SIZE + 1);
        if liberties.len() == 1 && ladder::is_caught(self.position, stones[0]) {
            bits |= 1 << (bit::CAUGHT + side);
        } else if let &[a, b] = liberties {
            for atari in ladder::capturing_moves(self.position, stones[0], [a, b]) {
                bits |= 1 << (bit::LADDER_PREY + side);
                self.set(atari, bit::LADDER_MOVE + 1 - side);
            }
        }
        bits
    }

    fn add_dragons(&mut self) -> Dragons<'a> {
        let dragons = Dragons::new(self.position, |colour, point| {
            let after = self.bits[point.index()] >> (bit::LIBERTIES_AFTER + 5 * self.side(colour));
            after & 0b11 == 0
        });
        for (stone, _) in self.position.stones() {
            let dragon = dragons.of(stone);
            let steps = DRAGON_STEPS.partition_point(|&step| step <= dragon.liberties);
            self.bits[stone.index()] |= (steps as u64) << bit::DRAGON_LIBERTIES
                | u64::from(dragon.room >= 3) << bit::DRAGON_ROOM
                | u64::from(dragon.room >= 7) << (bit::DRAGON_ROOM + 1)
                | u64::from(dragon.eyes >= 1) << bit::DRAGON_EYES
                | u64::from(dragon.eyes >= 2) << (bit::DRAGON_EYES + 1);
        }
        dragons
    }

    fn add_move(&mut self, colour: Colour, point: Point) {
        const ENOUGH: usize = 4;
        let (position, side) = (self.position, self.side(colour));
        let (mut found, mut count, mut captures) = ([point; ENOUGH], 0, false);
        let mut add = |liberty: Point| {
            if count < ENOUGH && !found.contains(&liberty) {
                found[count] = liberty;
                count += 1;
            }
        };
        for &near in position.board().neighbours(point) {
            let liberties = &self.liberties[usize::from(self.segments[near.index()])];
            match position.stone(near) {
                None => add(near),
                Some(stone) if stone == colour => {
                    liberties
                        .iter()
                        .take(ENOUGH + 1)
                        .for_each(|&liberty| add(liberty));
                }
                Some(_) if liberties.len() == 1 => {
                    captures = true;
                    add(near);
                }
                Some(_) => {}
            }
        }
        self.bits[point.index()] |= 1 << (bit::LIBERTIES_AFTER + 5 * side + count)
            | u64::from(captures) << (bit::CAPTURES + side)
            | u64::from(position.is_eye(colour, point)) << (bit::EYE + side)
            | u64::from(count == 0 && side == 0) << bit::UNPLAYABLE;
    }
}

fn region_bits(size: usize, [mover, opponent]: [bool; 2]) -> u64 {
    u64::from(mover && !opponent) << bit::SURROUNDED
        | u64::from(opponent && !mover) << (bit::SURROUNDED + 1)
        | u64::from(size <= 2) << bit::SMALL_REGION
        | u64::from(size <= 6) << (bit::SMALL_REGION + 1)
}
