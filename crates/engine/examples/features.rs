//! Computes the network's inputs for `training/`: `features WIDTH HEIGHT < GAMES > RECORDS`.
//!
//! A game is a line of moves such as `B60` (a point's index) or `W-` (a pass). Each `?` between
//! them writes a little-endian record: a `u64` of inputs for each point, a `u16` segment for
//! each point, and an `i8` that is 1 when Black is to move and -1 when White is.

use std::error::Error;
use std::io::{self, BufWriter, Write};

use ranka_engine::{Features, Topology};
use ranka_rules::{Board, Colour, Game, Move, RuleSet};

fn main() -> Result<(), Box<dyn Error>> {
    let sides: Vec<usize> = std::env::args()
        .skip(1)
        .map(|arg| arg.parse())
        .collect::<Result<_, _>>()?;
    let [width, height] = sides[..] else {
        return Err("usage: features WIDTH HEIGHT".into());
    };
    let board = Board::grid(width, height)?;
    let topology = Topology::new(&board);
    let mut out = BufWriter::new(io::stdout().lock());
    for line in io::stdin().lines() {
        let mut game = Game::new(board.clone(), RuleSet::Japanese.rules());
        for word in line?.split_whitespace() {
            if word == "?" {
                let features = Features::new(&topology, &game);
                features
                    .bits
                    .iter()
                    .try_for_each(|bits| out.write_all(&bits.to_le_bytes()))?;
                features
                    .segments
                    .iter()
                    .try_for_each(|id| out.write_all(&id.to_le_bytes()))?;
                let sign: i8 = if game.to_move() == Colour::Black {
                    1
                } else {
                    -1
                };
                out.write_all(&sign.to_le_bytes())?;
                continue;
            }
            let colour = if word.starts_with('B') {
                Colour::Black
            } else {
                Colour::White
            };
            let played = match &word[1..] {
                "-" => Move::Pass,
                index => Move::Place(
                    board
                        .point(index.parse()?)
                        .ok_or("a move is off the board")?,
                ),
            };
            game.play_unchecked(colour, played);
        }
    }
    Ok(out.flush()?)
}
