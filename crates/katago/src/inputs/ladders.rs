//! Ladders, by the conventions that the networks were taught with.
//!
//! The prey escapes with three liberties, with two on its own turn, or when the attacker has to
//! take a ko. A pair of kos that the attacker takes by turns is no escape.

use ranka_rules::{Colour, Point, Position};

/// Moves to read for one chain before it is taken to escape.
const BUDGET: u32 = 25_000;

#[derive(Debug, Default)]
pub(crate) struct Ladders {
    pub caught: Vec<Point>,
    /// The first moves of ladders that work, each with the colour of its prey.
    pub ataris: Vec<(Point, Colour)>,
}

/// Up to `MOST` of a chain's liberties.
pub(super) fn liberties<const MOST: usize>(
    position: &Position,
    stone: Point,
) -> ([Point; MOST], usize) {
    let (mut found, mut count) = ([stone; MOST], 0);
    for &near in position
        .chain(stone)
        .flat_map(|stone| position.board().neighbours(stone))
    {
        if position.stone(near).is_none() && !found[..count].contains(&near) {
            found[count] = near;
            count += 1;
            if count == MOST {
                break;
            }
        }
    }
    (found, count)
}

impl Ladders {
    pub fn of(position: &Position, ko: Option<Point>) -> Ladders {
        let mut ladders = Ladders::default();
        for (prey, defender) in position
            .stones()
            .filter(|&(stone, _)| position.chain_head(stone) == stone)
        {
            let chase = || Chase {
                prey,
                defender,
                budget: BUDGET,
                max_depth: position.board().point_count() * 3 / 2,
            };
            let (ataris, count) = liberties::<3>(position, prey);
            let known = ladders.ataris.len();
            if count == 2 {
                for (atari, other) in [(ataris[0], ataris[1]), (ataris[1], ataris[0])] {
                    if runs_free(position, other, atari) {
                        continue;
                    }
                    // A ko that the first atari takes is not held against the attacker.
                    if let Some((after, _)) = play(position.clone(), defender.other(), atari, ko)
                        && chase().is_caught(after, 0) == Some(true)
                    {
                        ladders.ataris.push((atari, defender));
                    }
                }
            }
            if ladders.ataris.len() > known
                || count == 1 && chase().is_caught(position.clone(), 0) == Some(true)
            {
                ladders.caught.extend(position.chain(prey));
            }
        }
        ladders
    }
}

/// Whether a stone on `point` would have three liberties of its own, with `atari` filled.
fn runs_free(position: &Position, point: Point, atari: Point) -> bool {
    let is_room = |&&near: &&Point| near != atari && position.stone(near).is_none();
    position
        .board()
        .neighbours(point)
        .iter()
        .filter(is_room)
        .count()
        >= 3
}

/// The position after a move if it is legal, and the ko that the move leaves.
fn play(
    mut position: Position,
    colour: Colour,
    point: Point,
    ko: Option<Point>,
) -> Option<(Position, Option<Point>)> {
    if ko == Some(point) || position.would_be_suicide(colour, point) {
        return None;
    }
    let (mut taken, mut count) = (None, 0);
    position.play_unchecked(colour, point, |stone, _| {
        (taken, count) = (Some(stone), count + 1)
    });
    let is_ko = count == 1 && position.chain_size(point) == 1 && position.atari(point).is_some();
    Some((position, taken.filter(|_| is_ko)))
}

/// Its answers are `None` once the budget is spent. Positions are passed by value, so that they
/// are copied only where the reading branches.
struct Chase {
    prey: Point,
    defender: Colour,
    budget: u32,
    max_depth: usize,
}

impl Chase {
    /// The moves that capture a neighbour of the prey.
    fn captures(&self, position: &Position) -> Vec<Point> {
        let mut captures = Vec::new();
        for &near in position
            .chain(self.prey)
            .flat_map(|stone| position.board().neighbours(stone))
        {
            if position.stone(near) == Some(self.defender.other())
                && let Some(capture) = position.atari(near)
                && !captures.contains(&capture)
            {
                captures.push(capture);
            }
        }
        captures
    }

    /// With the defender to move.
    fn is_caught(&mut self, position: Position, depth: usize) -> Option<bool> {
        let Some(liberty) = position.atari(self.prey) else {
            return Some(false);
        };
        for capture in self.captures(&position) {
            if capture != liberty && !self.fails(position.clone(), capture, depth)? {
                return Some(false);
            }
        }
        self.fails(position, liberty, depth)
    }

    fn fails(&mut self, position: Position, defence: Point, depth: usize) -> Option<bool> {
        self.budget = self.budget.checked_sub(1)?;
        let Some((position, ko)) = play(position, self.defender, defence, None) else {
            return Some(true);
        };
        let ([a, b, _], count) = liberties::<3>(&position, self.prey);
        if count != 2 || depth >= self.max_depth {
            return Some(count <= 2);
        }
        if self.is_double_ko(&position, [a, b]) {
            return Some(true);
        }
        match (runs_free(&position, a, b), runs_free(&position, b, a)) {
            (true, true) => Some(false),
            (true, false) => self.works(position, a, ko, depth),
            (false, true) => self.works(position, b, ko, depth),
            _ => Some(
                self.works(position.clone(), a, ko, depth)?
                    || self.works(position, b, ko, depth)?,
            ),
        }
    }

    fn works(
        &mut self,
        position: Position,
        atari: Point,
        ko: Option<Point>,
        depth: usize,
    ) -> Option<bool> {
        self.budget = self.budget.checked_sub(1)?;
        match play(position, self.defender.other(), atari, ko) {
            Some((after, None)) => self.is_caught(after, depth + 2),
            _ => Some(false),
        }
    }

    /// Whether both liberties are the mouths of kos, and connecting either gains nothing.
    fn is_double_ko(&self, position: &Position, mouths: [Point; 2]) -> bool {
        let is_ko = |mouth| {
            matches!(
                play(position.clone(), self.defender.other(), mouth, None),
                Some((_, Some(_)))
            )
        };
        let is_enclosed = |mouth| {
            position
                .board()
                .neighbours(mouth)
                .iter()
                .all(|&near| position.stone(near) == Some(self.defender))
        };
        let stays_short = |mouth| {
            play(position.clone(), self.defender, mouth, None)
                .is_none_or(|(after, _)| liberties::<3>(&after, mouth).1 <= 2)
        };
        mouths.into_iter().all(is_enclosed)
            && mouths
                .into_iter()
                .all(|mouth| is_ko(mouth) && stays_short(mouth))
            && self.captures(position).is_empty()
    }
}
