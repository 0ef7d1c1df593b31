//! What a network is told of a game, from the side of the player to move.
//!
//! Games under territory scoring are always in KataGo's main phase: Ranka settles life and death
//! by agreement, so the inputs for playing it out stay zero.

mod area;
mod ladders;
mod passes;

use std::collections::HashMap;

use ranka_rules::{Colour, Game, Illegal, KoRule, Move, Point, Scoring};

use crate::{Customs, Tax};
use ladders::{Ladders, liberties};
use passes::Passes;

pub(crate) const PLANES: usize = 22;
pub(crate) const GLOBALS: usize = 19;

mod plane {
    pub const ON_BOARD: usize = 0;
    /// The mover's, then the opponent's.
    pub const STONES: usize = 1;
    /// One, two and three.
    pub const LIBERTIES: usize = 3;
    pub const KO: usize = 6;
    /// Five, latest first.
    pub const MOVES: usize = 9;
    /// Now, one move ago and two.
    pub const CAUGHT: usize = 14;
    pub const LADDER_ATARI: usize = 17;
    /// The mover's, then the opponent's.
    pub const AREA: usize = 18;
}

mod global {
    /// Five, latest first.
    pub const PASSES: usize = 0;
    pub const KOMI: usize = 5;
    pub const SUPERKO: usize = 6;
    pub const SUPERKO_KIND: usize = 7;
    pub const SUICIDE: usize = 8;
    pub const TERRITORY: usize = 9;
    pub const SEKI_TAX: usize = 10;
    pub const GROUP_TAX: usize = 11;
    pub const PASS_ENDS: usize = 14;
    pub const BUTTON: usize = 17;
    pub const KOMI_PARITY: usize = 18;
}

/// A search asks for each position's ladders again with its children and grandchildren.
#[derive(Debug, Default)]
pub(crate) struct KnownLadders(HashMap<(u64, usize, usize, Option<Point>), Ladders>);

impl KnownLadders {
    const MOST: usize = 4096;

    fn of(&mut self, game: &Game, width: usize) -> &Ladders {
        if self.0.len() >= KnownLadders::MOST {
            self.0.clear();
        }
        let key = (
            game.position().key(),
            width,
            game.board().point_count(),
            game.ko(),
        );
        self.0
            .entry(key)
            .or_insert_with(|| Ladders::of(game.position(), game.ko()))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Inputs {
    pub width: usize,
    /// For each point, a bit for each plane.
    pub planes: Vec<u32>,
    pub globals: [f32; GLOBALS],
}

impl Inputs {
    pub fn new(
        game: &Game,
        width: usize,
        customs: Customs,
        assumes_suicide: bool,
        ladders: &mut KnownLadders,
    ) -> Inputs {
        let planes = vec![1 << plane::ON_BOARD; game.board().point_count()];
        let mut inputs = Inputs {
            width,
            planes,
            globals: [0.0; GLOBALS],
        };
        let passes = Passes::of(game, customs);
        inputs.add_stones(game);
        let shown = inputs.add_history(game, passes.history);
        inputs.add_ladders(game, shown, ladders);
        inputs.add_rules(game, customs, &passes);
        if game.rules().scoring == Scoring::Area {
            let mut owners = area::owners(game.position(), assumes_suicide || game.rules().suicide);
            if customs.tax != Tax::None {
                area::tax_seki(game.position(), &mut owners);
            }
            for (point, owner) in game.board().points().zip(owners) {
                if let Some(owner) = owner {
                    inputs.set(point, plane::AREA + usize::from(owner != game.to_move()));
                }
            }
        }
        inputs
    }

    fn set(&mut self, point: Point, plane: usize) {
        self.planes[point.index()] |= 1 << plane;
    }

    fn add_stones(&mut self, game: &Game) {
        let position = game.position();
        for point in game.board().points() {
            let Some(colour) = position.stone(point) else {
                if matches!(
                    game.check(Move::Place(point)),
                    Err(Illegal::Ko | Illegal::Superko)
                ) {
                    self.set(point, plane::KO);
                }
                continue;
            };
            self.set(point, plane::STONES + usize::from(colour != game.to_move()));
            if position.chain_head(point) == point
                && let (_, count @ 1..=3) = liberties::<4>(position, point)
            {
                position
                    .chain(point)
                    .for_each(|stone| self.set(stone, plane::LIBERTIES + count - 1));
            }
        }
    }

    /// Returns how many moves were shown. They stop where the players did not take turns.
    fn add_history(&mut self, game: &Game, most: usize) -> usize {
        let mut colour = game.to_move();
        let mut shown = 0;
        for turn in game.turns().rev().take(most) {
            colour = colour.other();
            match turn.played {
                _ if turn.colour != colour => break,
                Move::Place(point) => self.set(point, plane::MOVES + shown),
                Move::Pass => self.globals[global::PASSES + shown] = 1.0,
            }
            shown += 1;
        }
        shown
    }

    fn add_ladders(&mut self, game: &Game, history: usize, known: &mut KnownLadders) {
        let mut then = game.clone();
        for age in 0..3 {
            if (1..=history).contains(&age) {
                then.undo();
            }
            let ladders = known.of(&then, self.width);
            ladders
                .caught
                .iter()
                .for_each(|&stone| self.set(stone, plane::CAUGHT + age));
            for &(atari, prey) in &ladders.ataris {
                if age == 0 && prey != game.to_move() {
                    self.set(atari, plane::LADDER_ATARI);
                }
            }
        }
    }

    fn add_rules(&mut self, game: &Game, customs: Customs, passes: &Passes) {
        let (rules, points) = (game.rules(), self.planes.len());
        let most = points as f32 + 20.0;
        let komi = favour(game.to_move()) * white_bonus(game, passes.button_holder);
        let komi = komi.clamp(-most, most);
        self.globals[global::KOMI] = komi / 20.0;
        self.globals[global::SUPERKO_KIND] = match rules.ko {
            KoRule::Positional => 0.5,
            KoRule::Situational => -0.5,
            _ => 0.0,
        };
        if rules.scoring == Scoring::Area {
            // A zigzag that is zero at each komi which allows a draw, and rises there.
            let past_a_draw = (komi - (points % 2) as f32 + 0.5).rem_euclid(2.0) - 0.5;
            self.globals[global::KOMI_PARITY] = past_a_draw.min(1.0 - past_a_draw);
        }
        for (input, holds) in [
            (global::SUPERKO, rules.ko != KoRule::Simple),
            (global::SUICIDE, rules.suicide),
            (global::TERRITORY, rules.scoring == Scoring::Territory),
            (global::SEKI_TAX, customs.tax != Tax::None),
            (global::GROUP_TAX, customs.tax == Tax::All),
            (global::PASS_ENDS, passes.would_end),
            (
                global::BUTTON,
                customs.button && passes.button_holder.is_none(),
            ),
        ] {
            self.globals[input] = f32::from(holds);
        }
    }
}

/// 1 for White and -1 for Black.
pub(crate) fn favour(colour: Colour) -> f32 {
    if colour == Colour::White { 1.0 } else { -1.0 }
}

/// Everything that White gets beside the area of the board.
fn white_bonus(game: &Game, button_holder: Option<Colour>) -> f32 {
    let rules = game.rules();
    let mut bonus = game.komi() as f32 + rules.handicap_bonus.points(game.handicap()) as f32;
    bonus += button_holder.map_or(0.0, |holder| 0.5 * favour(holder));
    if rules.scoring == Scoring::Territory {
        // Territory is area less a point for every stone played.
        bonus -= game
            .position()
            .stones()
            .map(|(_, colour)| favour(colour))
            .sum::<f32>();
        bonus += game.prisoners().white as f32 - game.prisoners().black as f32;
    }
    bonus
}
