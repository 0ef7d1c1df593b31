//! `ranka completions`: a script that completes commands and flags in a shell.

use std::io::{self, Write};

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::{Shell, generate};

#[derive(clap::Args)]
pub struct Args {
    shell: Shell,
}

pub fn run(args: Args) -> Result<()> {
    // The generator panics on a failed write, as into a closed pipe.
    let mut script = Vec::new();
    generate(args.shell, &mut crate::Cli::command(), "ranka", &mut script);
    Ok(io::stdout().write_all(&script)?)
}
