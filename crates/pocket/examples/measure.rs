//! The native side of the offline app's comparisons: `measure BOARD` prints a line of JSON for each
//! instruction set of this processor, slowest first.

use std::{error::Error, sync::LazyLock, time::Instant};

use ranka_tensor::Kernels;

static START: LazyLock<Instant> = LazyLock::new(Instant::now);

fn main() -> Result<(), Box<dyn Error>> {
    let board = std::env::args().nth(1).ok_or("usage: measure BOARD")?;
    for kernels in Kernels::available() {
        let measured = ranka_pocket::measure::network(&board, kernels, || START.elapsed())?;
        println!("{}", serde_json::to_string(&measured)?);
    }
    Ok(())
}
