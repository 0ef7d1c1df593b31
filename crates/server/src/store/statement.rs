//! A statement with its values, and a row of the answer, for either database.

use sqlx::{
    Decode, Postgres, Row as _, SqlSafeStr, SqlStr, Sqlite, Type,
    postgres::{PgArguments, PgRow},
    query::Query,
    sqlite::{SqliteArguments, SqliteRow},
};

/// PostgreSQL wants to know the type even of a null.
pub enum Value {
    Integer(Option<i64>),
    Text(Option<String>),
    Flag(bool),
    Bytes(Vec<u8>),
}

impl Value {
    pub fn size(&self) -> usize {
        match self {
            Value::Text(Some(text)) => text.len(),
            Value::Bytes(bytes) => bytes.len(),
            _ => size_of::<i64>(),
        }
    }
}

impl From<i64> for Value {
    fn from(number: i64) -> Value {
        Value::Integer(Some(number))
    }
}

impl From<u32> for Value {
    fn from(number: u32) -> Value {
        i64::from(number).into()
    }
}

impl From<u64> for Value {
    fn from(number: u64) -> Value {
        Some(number).into()
    }
}

impl From<Option<u64>> for Value {
    fn from(number: Option<u64>) -> Value {
        Value::Integer(number.map(|number| number.try_into().unwrap_or(i64::MAX)))
    }
}

impl From<Option<String>> for Value {
    /// PostgreSQL's text cannot hold NUL. Events escape it, so only the lists show the stand-in.
    fn from(text: Option<String>) -> Value {
        Value::Text(text.map(|text| match text.contains('\0') {
            true => text.replace('\0', "\u{fffd}"),
            false => text,
        }))
    }
}

impl From<String> for Value {
    fn from(text: String) -> Value {
        Some(text).into()
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Value {
        text.to_owned().into()
    }
}

impl From<bool> for Value {
    fn from(flag: bool) -> Value {
        Value::Flag(flag)
    }
}

impl From<&[u8]> for Value {
    fn from(bytes: &[u8]) -> Value {
        Value::Bytes(bytes.to_vec())
    }
}

pub struct Statement {
    sql: SqlStr,
    values: Vec<Value>,
}

macro_rules! bound {
    ($statement:expr) => {{
        let query = sqlx::query($statement.sql.clone());
        let values = $statement.values.iter();
        values.fold(query, |query, value| match value {
            Value::Integer(number) => query.bind(*number),
            Value::Text(text) => query.bind(text.as_deref()),
            Value::Flag(flag) => query.bind(*flag),
            Value::Bytes(bytes) => query.bind(bytes.as_slice()),
        })
    }};
}

impl Statement {
    pub fn new(sql: impl SqlSafeStr) -> Statement {
        Statement {
            sql: sql.into_sql_str(),
            values: Vec::new(),
        }
    }

    /// Gives the next of `$1`, `$2` and so on.
    pub fn with(mut self, value: impl Into<Value>) -> Statement {
        self.values.push(value.into());
        self
    }

    pub fn with_all(mut self, values: impl IntoIterator<Item = Value>) -> Statement {
        self.values.extend(values);
        self
    }

    /// About how many bytes it carries.
    pub fn size(&self) -> usize {
        self.values.iter().map(Value::size).sum()
    }

    pub fn for_sqlite(&self) -> Query<'static, Sqlite, SqliteArguments> {
        bound!(self)
    }

    pub fn for_postgres(&self) -> Query<'static, Postgres, PgArguments> {
        bound!(self)
    }
}

pub enum Row {
    Sqlite(SqliteRow),
    Postgres(PgRow),
}

/// What both databases can give.
pub trait Cell:
    for<'r> Decode<'r, Sqlite> + Type<Sqlite> + for<'r> Decode<'r, Postgres> + Type<Postgres>
{
}

impl<T> Cell for T where
    T: for<'r> Decode<'r, Sqlite> + Type<Sqlite> + for<'r> Decode<'r, Postgres> + Type<Postgres>
{
}

impl Row {
    pub fn get<T: Cell>(&self, column: &str) -> sqlx::Result<T> {
        match self {
            Row::Sqlite(row) => row.try_get(column),
            Row::Postgres(row) => row.try_get(column),
        }
    }

    pub fn first<T: Cell>(&self) -> sqlx::Result<T> {
        match self {
            Row::Sqlite(row) => row.try_get(0),
            Row::Postgres(row) => row.try_get(0),
        }
    }
}
