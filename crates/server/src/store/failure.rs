//! What a database's error means: for the writer, and in words for a player.

use sqlx::{
    error::ErrorKind, migrate::MigrateError, postgres::PgDatabaseError, sqlite::SqliteError,
};

const SQLITE_IOERR_FSYNC: i32 = 1034;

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
        // The low byte of an extended code is the primary one.
        match sqlite_code(error).map(|code| code & 0xff) {
            Some(13) => Cause::DiskFull,
            Some(10 | 14) => Cause::DiskFault,
            Some(5 | 6) => Cause::Locked,
            Some(8) => Cause::ReadOnly,
            Some(11 | 26) => Cause::Damaged,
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

/// Why the store did not do something, as a clause for a message.
#[derive(Clone, Debug)]
pub struct Failure(String);

impl Failure {
    pub fn of_read(error: &sqlx::Error) -> Failure {
        let what = match Cause::of(error) {
            Cause::DiskFull => "the server's disk is full",
            Cause::DiskFault => "the server's disk is full or faulty",
            Cause::Locked => "another program has locked the database",
            Cause::ReadOnly => "the database is read-only",
            Cause::Damaged => "the database is damaged",
            Cause::Unreachable => "the database cannot be reached",
            _ => return Failure(format!("the database refused: {}", detail(error))),
        };
        Failure(what.to_owned())
    }

    pub fn of_write(error: &sqlx::Error) -> Failure {
        Failure::unsaved(&Failure::of_read(error).0)
    }

    pub fn of_commit_in_doubt(error: &sqlx::Error) -> Failure {
        let Failure(what) = Failure::of_read(error);
        Failure(format!("{what}, and this may or may not have been saved"))
    }

    pub fn unsaved(why: &str) -> Failure {
        Failure(format!("{why}, so this was not saved"))
    }
}

impl From<Failure> for sqlx::Error {
    fn from(Failure(text): Failure) -> sqlx::Error {
        // The one kind that shows a text as it is.
        sqlx::Error::InvalidArgument(text)
    }
}
