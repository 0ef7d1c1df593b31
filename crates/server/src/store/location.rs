//! Where the database is. A password goes no further than the connection.

use std::{
    fmt,
    fs::{File, TryLockError},
    path::{Path, PathBuf},
    time::Duration,
};

use sqlx::{
    ConnectOptions,
    postgres::PgConnectOptions,
    sqlite::{SqliteConnectOptions, SqliteJournalMode, SqliteSynchronous},
};

use super::failure;
use crate::{StartError, folder::create_private};

/// How long a commit waits for another program that is writing to the database.
const BUSY_TIMEOUT: Duration = Duration::from_secs(10);

/// The driver would log any other with its value, which may be a misspelt password.
const PARAMETERS: [&str; 12] = [
    "application_name",
    "dbname",
    "host",
    "hostaddr",
    "options",
    "password",
    "port",
    "sslcert",
    "sslkey",
    "sslmode",
    "sslrootcert",
    "user",
];

#[derive(Clone)]
pub struct Location(Place);

#[derive(Clone)]
pub(super) enum Place {
    Sqlite(PathBuf),
    Postgres(Box<PgConnectOptions>),
}

impl Location {
    /// The database that a URL names, or else the data folder's file.
    pub fn new(url: Option<&str>, file: PathBuf) -> Result<Location, StartError> {
        let Some(url) = url else {
            return Ok(Location(Place::Sqlite(file)));
        };
        let place = match url.split_once(':') {
            Some(("sqlite", path)) => sqlite(path),
            Some(("postgres" | "postgresql", rest)) if rest.starts_with("//") => postgres(url),
            _ => Err("it must begin with postgres://, postgresql:// or sqlite:".to_owned()),
        };
        let refused = |why| StartError::Store(format!("--database: {why}"));
        place.map(Location).map_err(refused)
    }

    pub(super) fn place(&self) -> &Place {
        &self.0
    }

    pub(super) fn file(&self) -> Option<&Path> {
        match &self.0 {
            Place::Sqlite(path) => Some(path),
            Place::Postgres(_) => None,
        }
    }

    /// Keeps other servers off a SQLite file, since they would not hear of each other's moves.
    pub(super) fn claim(&self) -> Result<Option<File>, StartError> {
        let Some(path) = self.file() else {
            return Ok(None);
        };
        let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let failed = |cause| StartError::File {
            path: path.to_owned(),
            cause,
        };
        if real.is_dir() {
            return Err(failed(std::io::ErrorKind::IsADirectory.into()));
        }
        let lock = create_private(&beside(&real, "-lock")).map_err(failed)?;
        match lock.try_lock() {
            Ok(()) => Ok(Some(lock)),
            Err(TryLockError::WouldBlock) => Err(self.refusal(
                "another Ranka is using this database; stop it first (only PostgreSQL can be \
                 shared)",
            )),
            Err(TryLockError::Error(cause)) => Err(failed(cause)),
        }
    }

    pub(super) fn refusal(&self, why: impl fmt::Display) -> StartError {
        StartError::Store(format!("{self}: {why}"))
    }

    pub(super) fn unusable(&self, cause: sqlx::Error) -> StartError {
        let detail = failure::detail(&cause);
        self.refusal(format_args!("the database cannot be used: {detail}"))
    }
}

impl fmt::Display for Location {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.0 {
            Place::Sqlite(path) => path.display().fmt(out),
            Place::Postgres(options) => {
                let (user, port) = (options.get_username(), options.get_port());
                let socket = options.get_socket().map(|path| path.to_string_lossy());
                let host = socket.unwrap_or(options.get_host().into());
                let database = options.get_database().unwrap_or(user);
                write!(out, "postgres://{user}@{host}:{port}/{database}")
            }
        }
    }
}

impl fmt::Debug for Location {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

fn sqlite(path: &str) -> Result<Place, String> {
    let path = path.strip_prefix("//").unwrap_or(path);
    if path.is_empty() || path == ":memory:" || path.contains('?') {
        return Err("sqlite: must be followed by the path of a file, and nothing else".to_owned());
    }
    // SQLite would read a relative path that begins with `file:` as a URL of its own.
    let path = std::path::absolute(path).map_err(|error| error.to_string())?;
    Ok(Place::Sqlite(path))
}

fn postgres(url: &str) -> Result<Place, String> {
    let malformed = || {
        "it is not of the form postgres://USER:PASSWORD@HOST:PORT/DATABASE?sslmode=MODE (in a \
         password, write / as %2F, ? as %3F, # as %23 and @ as %40)"
            .to_owned()
    };
    // Such a password would be cut short, and its pieces taken for names that messages show.
    let (_, rest) = url.split_once("//").ok_or_else(malformed)?;
    let after_host = rest.find(['/', '?', '#']).map_or("", |end| &rest[end..]);
    if after_host.contains(['@', '#']) {
        return Err(malformed());
    }
    let query = after_host.split_once('?').map_or("", |(_, query)| query);
    let is_known = |pair: &str| PARAMETERS.contains(&pair.split('=').next().unwrap_or(pair));
    if !query.split_terminator('&').all(is_known) {
        let known = PARAMETERS.join(", ");
        return Err(format!("after the ? it may have only {known}"));
    }
    let mut options: PgConnectOptions = url.parse().map_err(|_| malformed())?;
    if options.get_application_name().is_none() {
        options = options.application_name("ranka");
    }
    Ok(Place::Postgres(Box::new(
        options.disable_statement_logging(),
    )))
}

pub(super) fn sqlite_options(path: &Path) -> SqliteConnectOptions {
    SqliteConnectOptions::new()
        .filename(path)
        .journal_mode(SqliteJournalMode::Wal)
        .synchronous(SqliteSynchronous::Full)
        // On macOS a plain fsync leaves the data in the drive's cache.
        .pragma("fullfsync", "ON")
        .foreign_keys(true)
        .busy_timeout(BUSY_TIMEOUT)
        .disable_statement_logging()
}

/// The path with something added to its name, as SQLite adds `-wal`.
pub(super) fn beside(path: &Path, ending: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(ending);
    name.into()
}
