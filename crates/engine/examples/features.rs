//! Computes the network's inputs for `training/`: `features BOARD < GAMES > RECORDS`.
//!
//! A game is a line of moves. Each `?` between them writes a little-endian record: a `u64` of
//! inputs for each point, a `u16` segment for each point, a `u16` camp for each point, and an `i8`
//! that is 1 when Black is to move and -1 when White is.

mod notation;

use std::error::Error;
use std::io::{self, BufWriter, Write};

use ranka_engine::{Features, Topology, sign};
use ranka_rules::{Game, RuleSet};

fn write_record(out: &mut impl Write, topology: &Topology, game: &Game) -> io::Result<()> {
    let Features {
        bits,
        segments,
        camps,
    } = Features::new(topology, game);
    for bits in bits {
        out.write_all(&bits.to_le_bytes())?;
    }
    for group in segments.into_iter().chain(camps) {
        out.write_all(&group.to_le_bytes())?;
    }
    out.write_all(&(sign(game.to_move()) as i8).to_le_bytes())
}

fn main() -> Result<(), Box<dyn Error>> {
    let board = notation::board(&std::env::args().nth(1).ok_or("usage: features BOARD")?)?;
    let topology = Topology::new(&board);
    let mut out = BufWriter::new(io::stdout().lock());
    for line in io::stdin().lines() {
        let mut game = Game::new(board.clone(), RuleSet::Japanese.rules());
        for word in line?.split_whitespace() {
            if word == "?" {
                write_record(&mut out, &topology, &game)?;
            } else {
                let turn = notation::turn(&board, word)?;
                game.play_unchecked(turn.colour, turn.played);
            }
        }
    }
    Ok(out.flush()?)
}
