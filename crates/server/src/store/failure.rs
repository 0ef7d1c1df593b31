//! What a database's error means: for the writer, and in words for a player.

use std::{io, sync::Mutex, time::Instant};

use sqlx::{
    error::ErrorKind, migrate::MigrateError, postgres::PgDatabaseError, sqlite::SqliteError,
};

use crate::limits::Bucket;

const SQLITE_IOERR_FSYNC: i32 = 1034;
/// `SQLITE_IOERR_WRITE` and `SQLITE_IOERR_SHMSIZE`, as a quota or a limit of size gives them.
const SQLITE_NO_ROOM: [i32; 2] = [778, 4874];

const UNSAVED: &str = ", so this was not saved";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    DiskFull,
    DiskFault,
    Locked,
    ReadOnly,
    Damaged,
    Unreachable,
    /// PostgreSQL chose this transaction to give way, and it may be tried again.
    GaveWay,
    /// This write contradicts what is stored; the database is well.
    Contradiction,
    Other,
}

impl Cause {
    pub fn of(error: &sqlx::Error) -> Cause {
        use sqlx::Error::*;
        let reported = match error {
            Database(reported) => reported,
            Io(_) | Tls(_) | Protocol(_) | PoolTimedOut => return Cause::Unreachable,
            _ => return Cause::Other,
        };
        if reported.kind() != ErrorKind::Other {
            return Cause::Contradiction;
        }
        if let Some(reported) = reported.try_downcast_ref::<PgDatabaseError>() {
            return match reported.code() {
                "53100" => Cause::DiskFull,
                "58030" => Cause::DiskFault,
                "55P03" => Cause::Locked,
                "25006" => Cause::ReadOnly,
                "XX001" | "XX002" => Cause::Damaged,
                "40001" | "40P01" => Cause::GaveWay,
                "25P03" | "53300" => Cause::Unreachable,
                code if code.starts_with("08") || code.starts_with("57P") => Cause::Unreachable,
                _ => Cause::Other,
            };
        }
        let code = sqlite_code(error).unwrap_or(0);
        // The low byte of an extended code is the primary one.
        match code & 0xff {
            _ if SQLITE_NO_ROOM.contains(&code) => Cause::DiskFull,
            13 => Cause::DiskFull,
            10 | 14 => Cause::DiskFault,
            5 | 6 => Cause::Locked,
            8 => Cause::ReadOnly,
            11 | 26 => Cause::Damaged,
            _ => Cause::Other,
        }
    }
}

fn sqlite_code(error: &sqlx::Error) -> Option<i32> {
    let reported = error.as_database_error()?;
    reported.try_downcast_ref::<SqliteError>()?;
    reported.code()?.parse().ok()
}

/// Whether a commit that failed so may have gone through all the same.
pub fn leaves_doubt(error: &sqlx::Error) -> bool {
    Cause::of(error) == Cause::Unreachable || sqlite_code(error) == Some(SQLITE_IOERR_FSYNC)
}

/// The error's own words, without the driver's preamble.
pub fn detail(error: &sqlx::Error) -> String {
    match error {
        sqlx::Error::Database(reported) => reported.message().to_owned(),
        sqlx::Error::Io(cause) => cause.to_string(),
        sqlx::Error::PoolTimedOut => "no connection came in time".to_owned(),
        sqlx::Error::Migrate(failed) => match &**failed {
            MigrateError::Execute(cause) | MigrateError::ExecuteMigration(cause, _) => {
                detail(cause)
            }
            other => other.to_string(),
        },
        other => other.to_string(),
    }
}

/// A broken store fails every request, and the log may be on the same full disk.
pub fn is_worth_logging() -> bool {
    static LINES: Mutex<Bucket> = Mutex::new(Bucket::new(0.2, 10.0));
    LINES
        .lock()
        .is_ok_and(|mut lines| lines.take(Instant::now()))
}

/// Why the store did not do something, as a clause that any player may be shown. The database's
/// own words may name files and machines, so they go only to the log.
#[derive(Clone, Debug)]
pub struct Failure {
    text: String,
    is_disk_full: bool,
}

impl Failure {
    pub fn of_read(error: &sqlx::Error) -> Failure {
        Failure::of(error, "")
    }

    pub fn of_write(error: &sqlx::Error) -> Failure {
        Failure::of(error, UNSAVED)
    }

    pub fn of_commit_in_doubt(error: &sqlx::Error) -> Failure {
        Failure::of(error, ", and this may or may not have been saved")
    }

    pub fn unsaved(why: &str) -> Failure {
        Failure {
            text: format!("{why}{UNSAVED}"),
            is_disk_full: false,
        }
    }

    fn of(error: &sqlx::Error, fate: &str) -> Failure {
        let cause = Cause::of(error);
        let what = match cause {
            Cause::DiskFull => "the server's disk is full",
            Cause::DiskFault => "the server's disk failed",
            Cause::Locked => "another program has locked the database",
            Cause::ReadOnly => "the database is read-only",
            Cause::Damaged => "the database is damaged",
            Cause::Unreachable => "the database cannot be reached",
            Cause::GaveWay | Cause::Contradiction | Cause::Other => "the database failed",
        };
        Failure {
            text: format!("{what}{fate}"),
            is_disk_full: cause == Cause::DiskFull,
        }
    }
}

impl From<Failure> for sqlx::Error {
    fn from(Failure { text, is_disk_full }: Failure) -> sqlx::Error {
        match is_disk_full {
            true => io::Error::new(io::ErrorKind::StorageFull, text).into(),
            // The one kind that shows a text as it is.
            false => sqlx::Error::InvalidArgument(text),
        }
    }
}
