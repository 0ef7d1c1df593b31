//! A statement whose text depends on what is asked. What people wrote only ever becomes a value.

use sqlx::AssertSqlSafe;

use super::statement::{Statement, Value};

#[derive(Default)]
pub struct Sql {
    values: Vec<Value>,
}

impl Sql {
    /// Takes a value, and gives what stands for it in the text.
    pub fn value(&mut self, value: impl Into<Value>) -> String {
        self.values.push(value.into());
        format!("${}", self.values.len())
    }

    /// The same for at least one value, as `($1, $2)`.
    pub fn list<V: Into<Value>>(&mut self, values: impl IntoIterator<Item = V>) -> String {
        let places: Vec<_> = values.into_iter().map(|value| self.value(value)).collect();
        format!("({})", places.join(", "))
    }

    pub fn finish(self, text: String) -> Statement {
        Statement::new(AssertSqlSafe(text)).with_all(self.values)
    }

    /// Adds at least one row to a table, which is given with its columns.
    pub fn insert(table: &str, rows: impl IntoIterator<Item = Vec<Value>>) -> Statement {
        let mut sql = Sql::default();
        let rows: Vec<_> = rows.into_iter().map(|row| sql.list(row)).collect();
        sql.finish(format!("INSERT INTO {table} VALUES {}", rows.join(", ")))
    }
}

/// Values of different types, in order.
macro_rules! values {
    ($($value:expr),* $(,)?) => {
        vec![$($crate::store::statement::Value::from($value)),*]
    };
}

pub(super) use values;
