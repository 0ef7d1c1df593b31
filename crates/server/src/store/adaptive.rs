//! The result that the adaptive opponent goes by.

use ranka_game::wire::AdaptiveResult;

use super::{Store, sql::Sql, statement::Row};

impl Store {
    /// Of the last game begun against it on this board that someone has won.
    pub async fn last_adaptive(
        &self,
        owners: &[&str],
        board: &str,
    ) -> sqlx::Result<Option<AdaptiveResult>> {
        // No title can match, since JSON escapes its quotes.
        let text = |sql: &mut Sql| {
            format!(
                r#"SELECT black_level, white_level, winner FROM games
                WHERE owner IN {} AND board = {} AND COALESCE(black_level, white_level) > 0
                    AND winner IS NOT NULL AND discard_after IS NULL
                    AND (SELECT event FROM events WHERE game_id = id AND events.seq = 1)
                        LIKE '%"adaptive":true%'
                ORDER BY created_at DESC LIMIT 1"#,
                sql.list(owners.iter().copied()),
                sql.value(board),
            )
        };
        let result = |row: &Row| {
            let (level, person) = match row.get::<Option<i64>>("black_level")? {
                Some(level) => (level, "white"),
                None => (row.get("white_level")?, "black"),
            };
            Ok(AdaptiveResult {
                level: level as u32,
                won: row.get::<String>("winner")? == person,
            })
        };
        let rows = self.ask(owners, text).await?;
        rows.first().map(result).transpose()
    }
}
