mod archives;
mod charsets;
mod collections;
mod formats;
mod information;
mod laws;
mod limits;
mod mutations;
mod repairs;
mod replay;
mod surfaces;
mod writing;

use ranka_record::{Reading, Record};

fn reading(bytes: impl AsRef<[u8]>) -> Reading {
    let bytes = bytes.as_ref();
    ranka_record::read(bytes).unwrap_or_else(|error| panic!("{}: {error}", bytes.escape_ascii()))
}

fn record(bytes: impl AsRef<[u8]>) -> Record {
    reading(bytes).record
}

fn warnings(reading: &Reading) -> String {
    let lines: Vec<_> = reading.warnings.iter().map(ToString::to_string).collect();
    lines.join("\n")
}

/// The main line as `B C7, W pass`.
fn moves(record: &Record) -> String {
    let name = |turn: ranka_rules::Turn| {
        format!(
            "{} {}",
            turn.colour.letter(),
            record.board().move_name(turn.played)
        )
    };
    record.turns().map(name).collect::<Vec<_>>().join(", ")
}
