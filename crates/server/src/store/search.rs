//! Searching a library. Text is compared in its folded form, so that both databases agree.

use ranka_game::{
    library::{Day, Phrase, Search},
    wire::{GameSummary, LibraryOrder, Occurrence, ResultFilter},
};

use super::{
    Store,
    games::word,
    lists::{SUMMARY, summary_for},
    sql::Sql,
    statement::Row,
};

const SIDES: [(&str, &str); 2] = [("black", "white"), ("white", "black")];

/// One side of a game.
pub struct Appearance {
    pub name: String,
    pub rank: String,
    pub day: Option<Day>,
}

/// A library holds the online games that its people play in, and the others that they own.
fn in_library(owners: &str) -> String {
    format!(
        "(owner IN {owners} AND NOT online OR black_person IN {owners} OR white_person IN {owners})
        AND discard_after IS NULL"
    )
}

/// What follows a column in order to compare it with a phrase.
fn matching(sql: &mut Sql, phrase: &Phrase) -> String {
    if phrase.is_whole {
        return format!("= {}", sql.value(&phrase.text[..]));
    }
    let plain = phrase
        .text
        .replace('!', "!!")
        .replace('%', "!%")
        .replace('_', "!_");
    format!("LIKE {} ESCAPE '!'", sql.value(format!("%{plain}%")))
}

fn conditions(sql: &mut Sql, owners: &[&str], search: &Search) -> String {
    let owners = sql.list(owners.iter().copied());
    let mut all = vec![in_library(&owners)];
    let player = search.player.as_ref().map(|name| matching(sql, name));
    let is_theirs = |(side, other)| match &player {
        Some(player) => format!("{side}_key {player}"),
        None => format!(
            "({side}_person IN {owners} OR {side}_level IS NULL AND {other}_level IS NOT NULL)"
        ),
    };
    let either = |[black, white]: [String; 2]| format!("({black} OR {white})");
    if player.is_some() {
        all.push(either(SIDES.map(is_theirs)));
    }
    all.extend(search.result.map(|result| match result {
        ResultFilter::Won | ResultFilter::Lost => either(SIDES.map(|(side, other)| {
            let winner = if result == ResultFilter::Won {
                side
            } else {
                other
            };
            format!("winner = '{winner}' AND {}", is_theirs((side, other)))
        })),
        ResultFilter::Black => "winner = 'black'".to_owned(),
        ResultFilter::White => "winner = 'white'".to_owned(),
        ResultFilter::Draw => "ending = 'draw'".to_owned(),
        ResultFilter::None => "winner IS NULL AND COALESCE(ending, '') <> 'draw'".to_owned(),
    }));
    if let Some(title) = &search.title {
        all.push(format!("title_key {}", matching(sql, title)));
    }
    if let Some((from, to)) = search.played {
        all.push(format!(
            "played BETWEEN {} AND {}",
            sql.value(from),
            sql.value(to)
        ));
    }
    if let Some(by) = search.by {
        all.push(format!("ending = {}", sql.value(word(by))));
    }
    if let Some(board) = &search.board {
        all.push(format!("board = {}", sql.value(&board[..])));
    }
    all.join(" AND ")
}

fn occurrence(row: &Row) -> sqlx::Result<Occurrence> {
    Ok(Occurrence {
        name: row.get("name")?,
        games: row.get::<i64>("games")? as u32,
    })
}

impl Store {
    async fn found(
        &self,
        columns: &str,
        owners: &[&str],
        search: &Search,
    ) -> sqlx::Result<Vec<Row>> {
        let first = match search.order {
            LibraryOrder::Changed => "",
            LibraryOrder::Newest => "played DESC, ",
            LibraryOrder::Oldest => "played = 0, played, ",
            LibraryOrder::Unfinished => "phase = 'finished', ",
        };
        self.ask(owners, |sql| {
            format!(
                "SELECT {columns} FROM games WHERE {}
                ORDER BY {first}updated_at DESC, place, id LIMIT {} OFFSET {}",
                conditions(sql, owners, search),
                sql.value(search.limit.unwrap_or(u32::MAX)),
                sql.value(search.offset),
            )
        })
        .await
    }

    /// Someone who is nobody yet has an empty library.
    pub(super) async fn ask(
        &self,
        owners: &[&str],
        text: impl FnOnce(&mut Sql) -> String,
    ) -> sqlx::Result<Vec<Row>> {
        if owners.is_empty() {
            return Ok(Vec::new());
        }
        let mut sql = Sql::default();
        let text = text(&mut sql);
        self.readers.rows(sql.finish(text)).await
    }

    pub async fn search(&self, owners: &[&str], search: &Search) -> sqlx::Result<Vec<GameSummary>> {
        let rows = self.found(SUMMARY, owners, search).await?;
        rows.iter().map(|row| summary_for(owners, row)).collect()
    }

    pub async fn search_ids(&self, owners: &[&str], search: &Search) -> sqlx::Result<Vec<String>> {
        let rows = self.found("id", owners, search).await?;
        rows.iter().map(Row::first).collect()
    }

    /// How many games a search finds on all its pages.
    pub async fn count(&self, owners: &[&str], search: &Search) -> sqlx::Result<u64> {
        let text = |sql: &mut Sql| {
            format!(
                "SELECT COUNT(*) FROM games WHERE {}",
                conditions(sql, owners, search)
            )
        };
        let rows = self.ask(owners, text).await?;
        Ok(rows.first().map_or(Ok(0), Row::first::<i64>)? as u64)
    }

    pub async fn count_games(&self, owner: &str) -> sqlx::Result<u64> {
        self.count(&[owner], &Search::default()).await
    }

    pub async fn boards(&self, owners: &[&str]) -> sqlx::Result<Vec<Occurrence>> {
        let text = |sql: &mut Sql| {
            let library = in_library(&sql.list(owners.iter().copied()));
            format!(
                "SELECT board AS name, COUNT(*) AS games FROM games WHERE {library}
                GROUP BY board ORDER BY games DESC, name LIMIT 100"
            )
        };
        self.ask(owners, text)
            .await?
            .iter()
            .map(occurrence)
            .collect()
    }

    /// The players who occur most. With `ranked`, only games with a rank and a date count.
    pub async fn players(
        &self,
        owners: &[&str],
        name: Option<&Phrase>,
        ranked: bool,
        most: u32,
    ) -> sqlx::Result<Vec<Occurrence>> {
        let text = |sql: &mut Sql| {
            let only = if ranked {
                "WHERE played > 0 AND grade NOT IN ('', '?', '-')"
            } else {
                ""
            };
            // SQLite compares bytes, and PostgreSQL would go by its locale.
            let bytewise = if self.is_shared() {
                "COLLATE \"C\""
            } else {
                ""
            };
            format!(
                "SELECT MIN(spelling {bytewise}) AS name, COUNT(*) AS games FROM ({}) AS sides {only}
                GROUP BY folded ORDER BY games DESC, folded {bytewise} LIMIT {}",
                sides(sql, owners, name),
                sql.value(most),
            )
        };
        self.ask(owners, text)
            .await?
            .iter()
            .map(occurrence)
            .collect()
    }

    /// Each side of a game that someone of such a name played, in the order of their coming.
    pub async fn appearances(
        &self,
        owners: &[&str],
        name: &Phrase,
    ) -> sqlx::Result<Vec<Appearance>> {
        let text = |sql: &mut Sql| {
            format!(
                "{} ORDER BY created_at, place",
                sides(sql, owners, Some(name))
            )
        };
        let appearance = |row: &Row| {
            let played: Option<i64> = row.get("played")?;
            Ok(Appearance {
                name: row.get("spelling")?,
                rank: row.get("grade")?,
                day: played.and_then(|played| Day::from_number(played as u32)),
            })
        };
        self.ask(owners, text)
            .await?
            .iter()
            .map(appearance)
            .collect()
    }
}

/// Selects a row for each named side of each game.
fn sides(sql: &mut Sql, owners: &[&str], name: Option<&Phrase>) -> String {
    let library = in_library(&sql.list(owners.iter().copied()));
    let name = name.map_or("<> ''".to_owned(), |name| matching(sql, name));
    let side = |(side, _)| {
        format!(
            "SELECT {side}_key AS folded, {side}_name AS spelling, {side}_rank AS grade, played,
                created_at, place
            FROM games WHERE {library} AND {side}_key {name}"
        )
    };
    SIDES.map(side).join(" UNION ALL ")
}
