//! The rules written as plainly as possible: flood fills, and a copy of every past position.

use ranka_rules::{Board, ByColour, Colour, Illegal, KoRule, Move, Point, Rules};

pub type Stones = Vec<Option<Colour>>;

/// The points connected to `start` that hold what it holds, in point order.
pub fn chain(board: &Board, stones: &Stones, start: Point) -> Vec<Point> {
    let mut seen = vec![false; stones.len()];
    seen[start.index()] = true;
    let (mut chain, mut waiting) = (Vec::new(), vec![start]);
    while let Some(point) = waiting.pop() {
        chain.push(point);
        for &near in board.neighbours(point) {
            if stones[near.index()] == stones[start.index()] && !seen[near.index()] {
                seen[near.index()] = true;
                waiting.push(near);
            }
        }
    }
    chain.sort();
    chain
}

pub fn liberties(board: &Board, stones: &Stones, chain: &[Point]) -> Vec<Point> {
    let around = chain
        .iter()
        .flat_map(|&stone| board.neighbours(stone).iter().copied());
    let mut liberties: Vec<_> = around
        .filter(|near| stones[near.index()].is_none())
        .collect();
    liberties.sort();
    liberties.dedup();
    liberties
}

/// The stones after a play, and how many of each colour it removed.
pub fn place(
    board: &Board,
    stones: &Stones,
    colour: Colour,
    point: Point,
) -> (Stones, ByColour<u32>) {
    let (mut stones, mut lost) = (stones.clone(), ByColour::default());
    stones[point.index()] = Some(colour);
    let opponents = board
        .neighbours(point)
        .iter()
        .map(|&near| (near, colour.other()));
    for (start, owner) in opponents.chain([(point, colour)]) {
        if stones[start.index()] == Some(owner) {
            let chain = chain(board, &stones, start);
            if liberties(board, &stones, &chain).is_empty() {
                lost[owner] += chain.len() as u32;
                chain.iter().for_each(|stone| stones[stone.index()] = None);
            }
        }
    }
    (stones, lost)
}

#[derive(Clone)]
pub struct Situation {
    pub stones: Stones,
    pub to_move: Colour,
    pub prisoners: ByColour<u32>,
}

pub struct NaiveGame<'a> {
    board: &'a Board,
    rules: Rules,
    /// Every situation so far, the present one last.
    pub past: Vec<Situation>,
}

impl<'a> NaiveGame<'a> {
    pub fn new(board: &'a Board, rules: Rules) -> Self {
        let stones = vec![None; board.point_count()];
        let start = Situation {
            stones,
            to_move: Colour::Black,
            prisoners: ByColour::default(),
        };
        NaiveGame {
            board,
            rules,
            past: vec![start],
        }
    }

    pub fn now(&self) -> &Situation {
        self.past.last().unwrap()
    }

    pub fn after(&self, played: Move) -> Result<Situation, Illegal> {
        let (colour, mut next) = (self.now().to_move, self.now().clone());
        next.to_move = colour.other();
        let Move::Place(point) = played else {
            next.prisoners[colour.other()] += u32::from(self.rules.pass_stones);
            return Ok(next);
        };
        if next.stones[point.index()].is_some() {
            return Err(Illegal::Occupied);
        }
        let (stones, lost) = place(self.board, &next.stones, colour, point);
        if lost[colour] == 1 || (lost[colour] > 1 && !self.rules.suicide) {
            return Err(Illegal::Suicide);
        }
        if self
            .past
            .iter()
            .rev()
            .nth(1)
            .is_some_and(|before| before.stones == stones)
        {
            return Err(Illegal::Ko);
        }
        let repeats = |earlier: &Situation| {
            earlier.stones == stones
                && (self.rules.ko == KoRule::Positional || earlier.to_move != colour)
        };
        if self.rules.ko != KoRule::Simple && self.past.iter().any(repeats) {
            return Err(Illegal::Superko);
        }
        next.stones = stones;
        Colour::BOTH
            .into_iter()
            .for_each(|side| next.prisoners[side] += lost[side.other()]);
        Ok(next)
    }

    pub fn play(&mut self, played: Move) -> Result<(), Illegal> {
        self.past.push(self.after(played)?);
        Ok(())
    }
}
