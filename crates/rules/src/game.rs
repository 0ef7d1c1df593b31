use std::sync::Arc;

use crate::{Board, ByColour, Colour, Illegal, KoRule, Move, Point, Position, Rules};

/// A situation that comes round this often with no pass in between is a cycle.
const CYCLE_REPEATS: usize = 3;
const SEEN_WORDS: usize = 256;

/// A move and who made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Turn {
    /// Who moved.
    pub colour: Colour,
    /// What they played.
    pub played: Move,
}

/// Why play has stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// Both sides passed, and the game is to be counted.
    Passes,
    /// Under simple ko the same situation came round a third time with no pass in between,
    /// and the game is [`Void`](crate::Outcome::Void).
    Cycle,
}

/// Why handicap stones cannot be placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum HandicapError {
    /// The game has stones or moves already.
    #[error("handicap stones go on an empty board, before the first move")]
    NotEmpty,
    /// Fewer than two stones, or no point left empty.
    #[error("a handicap is two stones or more, and leaves a point empty")]
    Count,
    /// A point is named twice.
    #[error("two handicap stones are on the same point")]
    Repeated,
}

/// What a move changes besides the stones.
#[derive(Clone, Copy, Debug)]
struct State {
    to_move: Colour,
    /// Where `to_move` may not take back.
    ko: Option<Point>,
    passes_in_a_row: u32,
    prisoners: ByColour<u32>,
}

/// What is needed to take a move back.
#[derive(Clone, Copy, Debug)]
struct Step {
    turn: Turn,
    before: State,
    key_before: u64,
    replaced: Option<Colour>,
    first_capture: u32,
}

/// A position with its rules, komi and past.
///
/// Moves are taken back by reversing what they changed, so [`undo`](Game::undo) and
/// [`jump_to`](Game::jump_to) cost only the moves that they cross.
///
/// ```
/// use ranka_rules::{Board, Ending, Game, Move, RuleSet};
///
/// let board = Board::grid(9, 9)?;
/// let mut game = Game::new(board.clone(), RuleSet::Chinese.rules());
/// for played in [board.parse_move("E5")?, Move::Pass, Move::Pass] {
///     game.play(played)?;
/// }
/// assert_eq!(game.ending(), Some(Ending::Passes));
/// game.jump_to(0);
/// assert_eq!(game.position().stones().count(), 0);
/// assert_eq!(game.redo().map(|turn| board.move_name(turn.played)).as_deref(), Some("E5"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    position: Position,
    rules: Rules,
    komi: f64,
    handicap: usize,
    state: State,
    steps: Vec<Step>,
    captures: Vec<(Point, Colour)>,
    /// Each move taken back, with the state after it: play may have been resumed there.
    undone: Vec<(Turn, State)>,
    /// A bit for the key of each position that was left, so that most moves are known to be
    /// new without a look through `steps`. A bit left set by an undone move does no harm.
    seen: [u64; SEEN_WORDS],
}

fn seen_bit(key: u64) -> (usize, u64) {
    ((key >> 6) as usize % SEEN_WORDS, 1 << (key & 63))
}

impl Game {
    /// An empty board with Black to move and no komi.
    pub fn new(board: Arc<Board>, rules: Rules) -> Game {
        Game::from_position(Position::new(board), Colour::Black, rules)
    }

    /// A game that starts from these stones, with no komi.
    pub fn from_position(position: Position, to_move: Colour, rules: Rules) -> Game {
        Game {
            position,
            rules,
            komi: 0.0,
            handicap: 0,
            state: State {
                to_move,
                ko: None,
                passes_in_a_row: 0,
                prisoners: ByColour::default(),
            },
            steps: Vec::new(),
            captures: Vec::new(),
            undone: Vec::new(),
            seen: [0; SEEN_WORDS],
        }
    }

    /// The board.
    #[inline]
    pub fn board(&self) -> &Arc<Board> {
        self.position.board()
    }

    /// The stones now on the board.
    #[inline]
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The rules in force.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Changes the rules from here on, and for the count.
    pub fn set_rules(&mut self, rules: Rules) {
        self.rules = rules;
    }

    /// White's komi, without any bonus for the handicap.
    pub fn komi(&self) -> f64 {
        self.komi
    }

    /// Sets White's komi.
    pub fn set_komi(&mut self, komi: f64) {
        self.komi = komi;
    }

    /// The number of Black's handicap stones.
    pub fn handicap(&self) -> usize {
        self.handicap
    }

    /// Declares a handicap whose stones reach the board some other way, as in a record.
    pub fn set_handicap(&mut self, stones: usize) {
        self.handicap = stones;
    }

    /// Puts Black's handicap stones on the empty board and gives White the move.
    ///
    /// ```
    /// use ranka_rules::{Board, Colour, Game, Grid, RuleSet};
    ///
    /// let grid = Grid::new(19, 19)?;
    /// let mut game = Game::new(Board::from_grid(grid), RuleSet::Japanese.rules());
    /// game.place_handicap(&grid.fixed_handicap(4).unwrap())?;
    /// assert_eq!((game.handicap(), game.to_move()), (4, Colour::White));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn place_handicap(&mut self, points: &[Point]) -> Result<(), HandicapError> {
        if !self.steps.is_empty() || self.position.stones().next().is_some() {
            return Err(HandicapError::NotEmpty);
        }
        if !(2..self.board().point_count()).contains(&points.len()) {
            return Err(HandicapError::Count);
        }
        if (0..points.len()).any(|i| points[..i].contains(&points[i])) {
            return Err(HandicapError::Repeated);
        }
        points
            .iter()
            .for_each(|&point| self.set_up(point, Some(Colour::Black)));
        self.handicap = points.len();
        self.set_to_move(Colour::White);
        Ok(())
    }

    /// Puts a stone on a point or empties it, capturing nothing. The game starts anew from the
    /// result: prisoners stay, and earlier moves are forgotten.
    pub fn set_up(&mut self, point: Point, stone: Option<Colour>) {
        self.position.set(point, stone);
        self.state.ko = None;
        self.state.passes_in_a_row = 0;
        self.steps.clear();
        self.captures.clear();
        self.undone.clear();
    }

    /// Whose turn it is.
    #[inline]
    pub fn to_move(&self) -> Colour {
        self.state.to_move
    }

    /// Gives a side the move, for records and protocols in which turns need not alternate.
    pub fn set_to_move(&mut self, colour: Colour) {
        if colour != self.state.to_move {
            self.state.to_move = colour;
            self.state.ko = None;
        }
    }

    /// The point where the side to move may not take a ko back.
    pub fn ko(&self) -> Option<Point> {
        self.state.ko
    }

    /// How many prisoners each side has taken, pass stones included.
    pub fn prisoners(&self) -> ByColour<u32> {
        self.state.prisoners
    }

    /// Declares how many prisoners each side has, for a game that starts from a position.
    pub fn set_prisoners(&mut self, prisoners: ByColour<u32>) {
        self.state.prisoners = prisoners;
    }

    /// The moves played, oldest first.
    pub fn turns(&self) -> impl DoubleEndedIterator<Item = Turn> + ExactSizeIterator + Clone {
        self.steps.iter().map(|step| step.turn)
    }

    /// The stones that the last move captured.
    #[inline]
    pub fn last_captures(&self) -> &[(Point, Colour)] {
        self.steps
            .last()
            .map_or(&[], |step| &self.captures[step.first_capture as usize..])
    }

    /// Whether the side to move may make this move. A pass is always legal.
    #[inline]
    pub fn check(&self, played: Move) -> Result<(), Illegal> {
        let Move::Place(point) = played else {
            return Ok(());
        };
        let (position, colour) = (&self.position, self.state.to_move);
        if position.stone(point).is_some() {
            return Err(Illegal::Occupied);
        }
        if self.state.ko == Some(point) {
            return Err(Illegal::Ko);
        }
        if position.would_be_suicide(colour, point) {
            let joins = |&near: &Point| position.stone(near) == Some(colour);
            if !self.rules.suicide || !self.board().neighbours(point).iter().any(joins) {
                return Err(Illegal::Suicide);
            }
        }
        if self.rules.ko != KoRule::Simple && self.repeats(point) {
            return Err(Illegal::Superko);
        }
        Ok(())
    }

    fn repeats(&self, point: Point) -> bool {
        let colour = self.state.to_move;
        let key = self.position.key_after(colour, point);
        let either_to_move = self.rules.ko == KoRule::Positional;
        let same =
            |step: &Step| step.key_before == key && (either_to_move || step.turn.colour != colour);
        self.may_have_seen(key) && self.steps.iter().any(same)
    }

    fn may_have_seen(&self, key: u64) -> bool {
        let (word, bit) = seen_bit(key);
        self.seen[word] & bit != 0
    }

    /// Makes a move for the side to move. This is allowed after an [`ending`](Game::ending) too.
    ///
    /// ```
    /// use ranka_rules::{Board, Game, Illegal, RuleSet};
    ///
    /// let board = Board::grid(5, 5)?;
    /// let mut game = Game::new(board.clone(), RuleSet::Japanese.rules());
    /// for name in ["A1", "B1", "B2", "C2", "E5", "D1", "C1"] {
    ///     game.play(board.parse_move(name)?)?;
    /// }
    /// assert_eq!(game.ko(), Some(board.parse_point("B1")?));
    /// assert_eq!(game.play(board.parse_move("B1")?), Err(Illegal::Ko));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn play(&mut self, played: Move) -> Result<(), Illegal> {
        self.check(played)?;
        self.play_unchecked(self.state.to_move, played);
        Ok(())
    }

    /// Makes a move for either side, legal or not, as [`Position::play_unchecked`] does.
    #[inline]
    pub fn play_unchecked(&mut self, colour: Colour, played: Move) {
        self.undone.clear();
        self.apply(Turn { colour, played });
    }

    #[inline]
    fn apply(&mut self, turn: Turn) {
        let Turn { colour, played } = turn;
        let (key_before, first_capture) = (self.position.key(), self.captures.len());
        // A server copies thousands of games at each move, and doubling would leave them half empty.
        let made = self.steps.len();
        if made == self.steps.capacity() {
            self.steps
                .reserve_exact((made + made / 8 + 1).next_multiple_of(32) - made);
        }
        self.steps.push(Step {
            turn,
            before: self.state,
            key_before,
            replaced: played.point().and_then(|point| self.position.stone(point)),
            first_capture: first_capture as u32,
        });
        let (word, bit) = seen_bit(key_before);
        self.seen[word] |= bit;
        self.state.to_move = colour.other();
        self.state.ko = None;
        let Move::Place(point) = played else {
            self.state.passes_in_a_row += 1;
            self.state.prisoners[colour.other()] += u32::from(self.rules.pass_stones);
            return;
        };
        self.state.passes_in_a_row = 0;
        self.position.play_unchecked(colour, point, |stone, owner| {
            self.captures.push((stone, owner));
            self.state.prisoners[owner.other()] += 1;
        });
        if let [(taken, _)] = self.captures[first_capture..]
            && self.position.chain_size(point) == 1
            && self.position.atari(point).is_some()
        {
            self.state.ko = Some(taken);
        }
    }

    /// Takes back the last move, and returns it.
    pub fn undo(&mut self) -> Option<Turn> {
        let step = self.steps.pop()?;
        for (stone, owner) in self.captures.drain(step.first_capture as usize..) {
            self.position.set(stone, Some(owner));
        }
        if let Move::Place(point) = step.turn.played {
            self.position.set(point, step.replaced);
        }
        self.undone.push((step.turn, self.state));
        self.state = step.before;
        Some(step.turn)
    }

    /// Makes again the move that was last taken back, unless another was played since.
    pub fn redo(&mut self) -> Option<Turn> {
        let (turn, after) = self.undone.pop()?;
        self.apply(turn);
        self.state = after;
        Some(turn)
    }

    /// Steps back or forward until `moves` have been played, or as near to that as there are moves.
    pub fn jump_to(&mut self, moves: usize) {
        while self.steps.len() > moves && self.undo().is_some() {}
        while self.steps.len() < moves && self.redo().is_some() {}
    }

    /// The passes since the last stone or [`resume`](Game::resume).
    pub fn passes_in_a_row(&self) -> usize {
        self.state.passes_in_a_row as usize
    }

    /// Why play has stopped, if it has.
    pub fn ending(&self) -> Option<Ending> {
        let white_passed_last = self.state.to_move == Colour::Black;
        if self.state.passes_in_a_row >= 2 && (white_passed_last || !self.rules.pass_stones) {
            Some(Ending::Passes)
        } else {
            self.is_in_cycle().then_some(Ending::Cycle)
        }
    }

    fn is_in_cycle(&self) -> bool {
        let key = self.position.key();
        if self.rules.ko != KoRule::Simple || !self.may_have_seen(key) {
            return false;
        }
        let since_pass = self
            .steps
            .iter()
            .rev()
            .take_while(|step| step.turn.played != Move::Pass);
        let same = |step: &&Step| step.key_before == key && step.turn.colour == self.state.to_move;
        1 + since_pass.filter(same).count() >= CYCLE_REPEATS
    }

    /// Goes on after two passes, so that it takes two new ones to stop again.
    pub fn resume(&mut self) {
        self.state.passes_in_a_row = 0;
    }
}
