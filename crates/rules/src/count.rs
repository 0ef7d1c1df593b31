use crate::regions::Regions;
use crate::{ByColour, Colour, Game, Outcome, Point, Position, Scoring, seki};

/// A counted game. What the rules do not score is zero, so each side's parts add up to its total.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Count {
    /// For each point, whose territory it is. Points under dead stones may be; living stones are not.
    pub owners: Vec<Option<Colour>>,
    /// The stones that live in seki, in point order.
    pub seki: Vec<Point>,
    /// Each side's points of territory.
    pub territory: ByColour<u32>,
    /// Each side's living stones, under area scoring.
    pub stones: ByColour<u32>,
    /// The stones that each side took in play or as dead, under territory scoring.
    pub prisoners: ByColour<u32>,
    /// White's komi.
    pub komi: f64,
    /// White's points for Black's handicap stones.
    pub handicap_bonus: u32,
}

impl Count {
    /// A side's points.
    pub fn total(&self, colour: Colour) -> f64 {
        let points = self.territory[colour] + self.stones[colour] + self.prisoners[colour];
        match colour {
            Colour::Black => f64::from(points),
            Colour::White => f64::from(points + self.handicap_bonus) + self.komi,
        }
    }

    /// Black's points less White's.
    pub fn lead(&self) -> f64 {
        self.total(Colour::Black) - self.total(Colour::White)
    }

    /// Who won, and by how much.
    pub fn outcome(&self) -> Outcome {
        Outcome::from_lead(self.lead())
    }
}

impl Game {
    /// Counts the position as it stands, once the chains on the `dead` points are taken off.
    ///
    /// ```
    /// use ranka_rules::{Board, Game, RuleSet};
    ///
    /// let board = Board::grid(3, 3)?;
    /// let mut game = Game::new(board.clone(), RuleSet::Chinese.rules());
    /// game.play(board.parse_move("B2")?)?;
    /// game.play(board.parse_move("A1")?)?;
    /// assert_eq!(game.count(&[board.parse_point("A1")?]).outcome().to_string(), "B+9");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count(&self, dead: &[Point]) -> Count {
        let (position, rules) = (self.position(), self.rules());
        let mut is_dead = vec![false; self.board().point_count()];
        dead.iter()
            .for_each(|&point| is_dead[position.chain_head(point).index()] = true);
        let mut living = Position::new(self.board().clone());
        let (mut stones, mut prisoners) = (ByColour::default(), self.prisoners());
        for (point, colour) in position.stones() {
            if is_dead[position.chain_head(point).index()] {
                prisoners[colour.other()] += 1;
            } else {
                stones[colour] += 1;
                living.set(point, Some(colour));
            }
        }
        let mut owners = surrounded(&living);
        let mut outside_seki = owners.clone();
        let seki = seki::withhold(position, &mut living, &mut outside_seki);
        match rules.scoring {
            Scoring::Area => prisoners = ByColour::default(),
            Scoring::Territory => {
                stones = ByColour::default();
                owners = outside_seki;
            }
        }
        let held = |colour| {
            owners
                .iter()
                .filter(|&&owner| owner == Some(colour))
                .count() as u32
        };
        Count {
            territory: ByColour::from_fn(held),
            owners,
            seki,
            stones,
            prisoners,
            komi: self.komi(),
            handicap_bonus: rules.handicap_bonus.points(self.handicap()) as u32,
        }
    }
}

/// For each empty point, the one colour that it can reach, if there is just one.
fn surrounded(position: &Position) -> Vec<Option<Colour>> {
    let board = position.board();
    let mut owners = vec![None; board.point_count()];
    for region in Regions::of(board, |point| position.stone(point).is_none()).pieces {
        let around = region.iter().flat_map(|&point| board.neighbours(point));
        let mut walls = around.filter_map(|&point| position.stone(point));
        let owner = walls
            .next()
            .filter(|&first| walls.all(|colour| colour == first));
        region
            .iter()
            .for_each(|point| owners[point.index()] = owner);
    }
    owners
}
