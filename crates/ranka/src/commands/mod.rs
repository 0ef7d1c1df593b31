//! One file a command. Each has its `Args` and a `run`; an error from `run` is exit code 1.

pub mod backup;
pub mod bench;
pub mod board;
pub mod completions;
pub mod convert;
pub mod diagram;
pub mod gtp;
pub mod influence;
pub mod info;
pub mod matches;
pub mod model;
pub mod play;
pub mod ratings;
pub mod review;
pub mod scan;
pub mod score;
pub mod serve;
pub mod watch;

use std::path::PathBuf;

use anyhow::Context;
use directories::ProjectDirs;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Run the server for the page, and print its address
    Serve(serve::Args),
    /// Copy every game and guest into one file, even while the server runs
    Backup(backup::SaveArgs),
    /// Bring back the games and guests of a backup
    Restore(backup::RestoreArgs),
    /// Describe a game record and show its last position
    Info(info::Args),
    /// Count a finished game from its record or a photo, finding its dead stones
    Score(score::Args),
    /// Read the position in a photo, a screenshot or a diagram
    Scan(scan::Args),
    /// Record the moves of a game from a video or a folder of frames
    Watch(watch::Args),
    /// Show who controls each point of a position
    Influence(influence::Args),
    /// Describe a board, or make one from a 3D model
    Board(board::Args),
    /// Save a record in any format, or a collection or an archive of them, as clean SGF
    Convert(convert::Args),
    /// Draw a position or a numbered range of moves as text, SVG or PNG
    Diagram(diagram::Args),
    /// Find a game's mistakes, and the better moves
    Review(review::Args),
    /// Chart a player's rank or rating over time, from their records
    Ratings(ratings::Args),
    /// Play a game in the terminal
    Play(play::Args),
    /// Print a script that completes Ranka's commands in a shell
    Completions(completions::Args),
    /// Be an engine for another Go program, over the Go Text Protocol
    Gtp(gtp::Args),
    /// Download, list, choose and remove stronger networks for the engine
    Model(model::Args),
    /// Play two GTP engines against each other
    Match(matches::Args),
    /// Measure the speed of the network and the search
    Bench(bench::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Command::Serve(args) => serve::run(args),
            Command::Backup(args) => backup::save(args),
            Command::Restore(args) => backup::restore(args),
            Command::Info(args) => info::run(args),
            Command::Score(args) => score::run(args),
            Command::Scan(args) => scan::run(args),
            Command::Watch(args) => watch::run(args),
            Command::Influence(args) => influence::run(args),
            Command::Board(args) => board::run(args),
            Command::Convert(args) => convert::run(args),
            Command::Diagram(args) => diagram::run(args),
            Command::Review(args) => review::run(args),
            Command::Ratings(args) => ratings::run(args),
            Command::Play(args) => play::run(args),
            Command::Completions(args) => completions::run(args),
            Command::Gtp(args) => gtp::run(args),
            Command::Model(args) => model::run(args),
            Command::Match(args) => matches::run(args),
            Command::Bench(args) => bench::run(args),
        }
    }
}

pub fn platform_data_dir() -> anyhow::Result<PathBuf> {
    let folders = ProjectDirs::from("", "", "ranka");
    let folders =
        folders.context("there is no home folder to keep games in; name one with --data-dir")?;
    Ok(folders.data_local_dir().to_owned())
}
