//! One file a command. Each has its `Args` and a `run`; an error from `run` is exit code 1.

pub mod info;
pub mod serve;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Run the server for the page, and print its address
    Serve(serve::Args),
    /// Describe a game record and show its last position
    Info(info::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Command::Serve(args) => serve::run(args),
            Command::Info(args) => info::run(args),
        }
    }
}
