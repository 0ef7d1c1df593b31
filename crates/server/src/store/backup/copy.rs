//! Copies every row from one kind of database to the other.

use futures_util::TryStreamExt;
use sqlx::{AssertSqlSafe, sqlite::SqliteConnectOptions};

use crate::store::{
    link::Link,
    schema,
    sql::Sql,
    statement::{Row, Statement, Value},
};

const ROWS_AT_ONCE: usize = 250;
const BYTES_AT_ONCE: usize = 1 << 20;

/// In the order of their making, so that each comes after those that it refers to.
const COLUMNS: &str = "SELECT tables.name AS owner, columns.name, columns.type
    FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns
    WHERE tables.type = 'table' AND tables.name <> '_sqlx_migrations'
        AND tables.name NOT GLOB 'sqlite_*'
    ORDER BY tables.rowid, columns.cid";

pub struct Table {
    name: String,
    /// Each name, with its type.
    columns: Vec<(String, String)>,
}

/// The tables of a SQLite database.
pub async fn tables(link: &mut Link) -> sqlx::Result<Vec<Table>> {
    let mut tables: Vec<Table> = Vec::new();
    for row in link.rows(Statement::new(COLUMNS)).await? {
        let (name, column) = (row.get("owner")?, (row.get("name")?, row.get("type")?));
        match tables.last_mut() {
            Some(table) if table.name == name => table.columns.push(column),
            _ => tables.push(Table {
                name,
                columns: vec![column],
            }),
        }
    }
    Ok(tables)
}

/// The tables that this release's migrations make. Only their names go into statements, and never
/// those of a file that was handed in.
pub async fn known_tables() -> sqlx::Result<Vec<Table>> {
    let mut link = Link::sqlite(SqliteConnectOptions::new().in_memory(true)).await?;
    schema::migrate(&mut link, schema::LATEST).await?;
    tables(&mut link).await
}

/// Gives the target the source's rows in place of its own.
pub async fn replace(tables: &[Table], source: &mut Link, target: &mut Link) -> sqlx::Result<()> {
    for table in tables {
        let (name, columns) = (&table.name, table.column_list());
        let empty = Statement::new(AssertSqlSafe(format!("DELETE FROM {name}")));
        target.execute(&empty).await?;
        let select = Statement::new(AssertSqlSafe(format!("SELECT {columns} FROM {name}")));
        let (mut rows, mut batch, mut bytes) = (source.stream(select), Vec::new(), 0);
        let into = format!("{name} ({columns})");
        while let Some(row) = rows.try_next().await? {
            let values = table
                .columns
                .iter()
                .map(|(column, kind)| read(&row, column, kind));
            let values = values.collect::<sqlx::Result<Vec<_>>>()?;
            bytes += values.iter().map(Value::size).sum::<usize>();
            batch.push(values);
            if batch.len() >= ROWS_AT_ONCE || bytes >= BYTES_AT_ONCE {
                target.execute(&Sql::insert(&into, batch.drain(..))).await?;
                bytes = 0;
            }
        }
        if !batch.is_empty() {
            target.execute(&Sql::insert(&into, batch)).await?;
        }
    }
    Ok(())
}

fn read(row: &Row, column: &str, kind: &str) -> sqlx::Result<Value> {
    Ok(match kind {
        "BIGINT" => Value::Integer(row.get(column)?),
        "BOOLEAN" => Value::Flag(row.get(column)?),
        "BYTEA" => Value::Bytes(row.get(column)?),
        _ => row.get::<Option<String>>(column)?.into(),
    })
}

impl Table {
    fn column_list(&self) -> String {
        let names: Vec<&str> = self.columns.iter().map(|(name, _)| &name[..]).collect();
        names.join(", ")
    }
}
