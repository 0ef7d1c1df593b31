//! One file a command. Each has its `Args` and a `run`; an error from `run` is exit code 1.

pub mod serve;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Run the server for the page, and print its address
    Serve(serve::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Command::Serve(args) => serve::run(args),
        }
    }
}
