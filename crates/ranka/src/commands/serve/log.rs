//! The server's log, on standard error.

use std::io;

use clap::ValueEnum;
use tracing_subscriber::{
    filter::{LevelFilter, Targets},
    fmt,
    prelude::*,
};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    Json,
}

#[derive(Clone, Copy, ValueEnum)]
enum Level {
    Error,
    Warn,
    Info,
    Debug,
}

#[derive(clap::Args)]
#[group(skip)]
pub struct Log {
    /// How to write the log
    #[arg(
        long = "log",
        value_name = "FORMAT",
        env = "RANKA_LOG",
        default_value = "text"
    )]
    format: Format,

    /// How much to log; debug gives a line a request [default: warn, or with --log json info]
    #[arg(long = "log-level", value_name = "LEVEL", env = "RANKA_LOG_LEVEL")]
    level: Option<Level>,
}

impl Log {
    pub fn is_for_people(&self) -> bool {
        self.format == Format::Text
    }

    pub fn begin(&self) {
        let level = match (self.level, self.format) {
            (Some(Level::Error), _) => LevelFilter::ERROR,
            (Some(Level::Warn), _) | (None, Format::Text) => LevelFilter::WARN,
            (Some(Level::Info), _) | (None, Format::Json) => LevelFilter::INFO,
            (Some(Level::Debug), _) => LevelFilter::DEBUG,
        };
        // Libraries are not heard at any level: they quote URLs, headers and passwords.
        let ours = Targets::new().with_target("ranka", level);
        let log = tracing_subscriber::registry().with(ours);
        // A log that cannot be written, as on a full disk, must not fail the request that it is of.
        let lines = fmt::layer().log_internal_errors(false);
        let lines = lines.with_writer(io::stderr).with_target(false);
        match self.format {
            Format::Text => log.with(lines).init(),
            Format::Json => log.with(lines.json().flatten_event(true)).init(),
        }
    }
}
