//! Ranka beside KataGo itself, on one of KataGo's networks. `docs/katago.md` has the commands.

mod agreement;
mod engines;
mod speed;

use std::error::Error;
use std::path::PathBuf;

use clap::Parser;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Figure {
    /// How far the outputs differ, over many rules and sizes
    Agreement,
    /// Visits a second, on all the cores that this process may use
    Speed,
}

#[derive(Parser)]
struct Args {
    figure: Option<Figure>,
    model: Option<PathBuf>,
    /// The KataGo program
    #[arg(long, default_value = "katago")]
    katago: PathBuf,
    /// Positions to compare
    #[arg(long, default_value = "200")]
    positions: usize,
    /// Visits in each timed search
    #[arg(long, default_value = "200")]
    visits: u32,
    /// KataGo's search threads for each core, of which the best counts
    #[arg(long, value_delimiter = ',', default_value = "1,2,4")]
    threads: Vec<usize>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let args = Args::parse();
    match (args.figure, &args.model) {
        (Some(Figure::Agreement), Some(model)) => agreement::report(&args, model),
        (Some(Figure::Speed), Some(model)) => speed::report(&args, model),
        _ => {
            eprintln!(
                "SKIPPED: the comparison with KataGo; give `agreement` or `speed`, and a network"
            );
            Ok(())
        }
    }
}
