//! `ranka completions`: a script that completes commands and flags in a shell.

use std::io::{self, Write};

use anyhow::Result;
use clap::{Arg, CommandFactory};
use clap_complete::{Shell, generate};
use ranka_rules::RuleSet;

#[derive(clap::Args)]
pub struct Args {
    shell: Shell,
}

/// Rules have many spellings, so their parser lists none, and a shell would offer file names.
fn offer_rules(argument: Arg) -> Arg {
    match argument.get_long() {
        Some("rules") => {
            argument.value_parser(Vec::from_iter(RuleSet::ALL.iter().map(|set| set.name())))
        }
        _ => argument,
    }
}

pub fn run(args: Args) -> Result<()> {
    let mut command =
        crate::Cli::command().mut_subcommands(|command| command.mut_args(offer_rules));
    // The generator panics on a failed write, as into a closed pipe.
    let mut script = Vec::new();
    generate(args.shell, &mut command, "ranka", &mut script);
    Ok(io::stdout().write_all(&script)?)
}
