//! What searches and the noticing of duplicates go by, and adding many records at once.

use ranka_game::{
    library::{Arrival, Catalogued, Day, Marks, fold},
    wire::GameSummary,
};

use super::{
    Store,
    games::{FILES, FIRST_EVENTS, GAMES, Origin, json, word},
    lists::{SUMMARY, summary, summary_for},
    queue::Write,
    sql::{Sql, values},
    statement::{Row, Statement, Value},
};

/// Past so many games with the same moves, only exact copies are looked for among the rest.
const MOST_ALIKE: usize = 256;

const MARK: &str = "UPDATE games SET (played, winner, ending, title_key, black_key, white_key,
        marked, fingerprint, notes, digest, first_digest)
    = ($3, $4, $5, $6, $7, $8, TRUE, $9, $10, $11, $12)
    WHERE id = $1 AND seq = $2";

/// Which rows are behind their events.
#[derive(Clone, Copy)]
pub enum Lacking {
    /// Those from before there were searches.
    Keys,
    /// Also those that have changed since they were last compared.
    Marks,
}

/// A game's marks as of one of its events. One that cannot be read has none.
pub struct Marking {
    pub summary: GameSummary,
    pub seq: u32,
    pub marks: Option<(Marks, i64)>,
}

/// For the columns from `played` to `white_key`.
pub(super) fn keys(game: &GameSummary) -> Vec<Value> {
    let (day, result) = (
        game.date.as_deref().and_then(Day::find),
        game.result.as_ref(),
    );
    values![
        day.map_or(0, Day::number),
        result.and_then(|result| word(result.winner)),
        result.and_then(|result| word(result.reason)),
        fold(&game.title),
        fold(&game.players.black.name),
        fold(&game.players.white.name),
    ]
}

/// For the columns from `fingerprint` to `first_digest`.
pub(super) fn marks(marks: Option<(Marks, i64)>) -> [Value; 4] {
    let numbers = marks.map(|(marks, first)| [marks.fingerprint, marks.notes, marks.digest, first]);
    [0, 1, 2, 3].map(|index| Value::Integer(numbers.map(|numbers| numbers[index])))
}

impl Store {
    /// Some of the games of a library that are to be [marked](Store::mark).
    pub async fn unmarked(
        &self,
        owners: &[&str],
        lacking: Lacking,
        most: u32,
    ) -> sqlx::Result<Vec<Marking>> {
        let text = |sql: &mut Sql| {
            let owners = sql.list(owners.iter().copied());
            let older = match lacking {
                Lacking::Keys => "AND played IS NULL",
                Lacking::Marks => "",
            };
            // Apart, so that each has its own index.
            let parts = [
                "marked = FALSE AND NOT online AND owner",
                "black_person",
                "white_person",
            ];
            let parts = parts.map(|whose| {
                format!(
                    "SELECT {SUMMARY}, seq FROM games
                    WHERE {whose} IN {owners} AND NOT marked AND discard_after IS NULL {older}"
                )
            });
            format!("{} LIMIT {}", parts.join(" UNION ALL "), sql.value(most))
        };
        let marking = |row: &Row| {
            Ok(Marking {
                summary: summary(row)?,
                seq: row.get::<i64>("seq")? as u32,
                marks: None,
            })
        };
        self.ask(owners, text).await?.iter().map(marking).collect()
    }

    /// A game that has had another event meanwhile stays unmarked.
    pub async fn mark(&self, markings: &[Marking]) -> sqlx::Result<()> {
        let marked = markings.iter().map(|marking| {
            let (id, summary) = (&marking.summary.id[..], &marking.summary);
            let mark = Statement::new(MARK).with(id).with(marking.seq);
            let mark = mark.with_all(keys(summary)).with_all(marks(marking.marks));
            self.state.queue.commit(Write::chore(id, [mark]))
        });
        futures_util::future::try_join_all(marked).await.map(drop)
    }

    /// The games of a library that may be the same as any of these, of which there is at least one.
    pub async fn alike(&self, owners: &[&str], wanted: &[Marks]) -> sqlx::Result<Vec<Catalogued>> {
        let select = async |condition: &(dyn Fn(&mut Sql) -> String + Sync)| {
            let text = |sql: &mut Sql| {
                let owners = sql.list(owners.iter().copied());
                // One expression, so that neither database goes through the library by its owner.
                format!(
                    "SELECT {SUMMARY}, fingerprint, notes, digest, first_digest FROM games
                    WHERE {} AND discard_after IS NULL AND CASE WHEN online
                        THEN black_person IN {owners} OR white_person IN {owners}
                        ELSE owner IN {owners} END
                    LIMIT {MOST_ALIKE}",
                    condition(sql)
                )
            };
            self.ask(owners, text).await
        };
        let fingerprints = |sql: &mut Sql| {
            format!(
                "fingerprint IN {}",
                sql.list(wanted.iter().map(|marks| marks.fingerprint))
            )
        };
        let digests = |sql: &mut Sql| sql.list(wanted.iter().map(|marks| marks.digest));
        let mut rows = select(&fingerprints).await?;
        if rows.len() == MOST_ALIKE {
            rows.extend(
                select(&|sql| format!("{} AND digest IN {}", fingerprints(sql), digests(sql)))
                    .await?,
            );
        }
        rows.extend(
            select(&|sql| {
                format!(
                    "first_digest IN {} AND first_digest <> digest",
                    digests(sql)
                )
            })
            .await?,
        );
        let catalogued = |row: &Row| {
            Ok(Catalogued {
                summary: summary_for(owners, row)?,
                marks: Marks {
                    fingerprint: row.get("fingerprint")?,
                    notes: row.get("notes")?,
                    digest: row.get("digest")?,
                },
                first_digest: row.get("first_digest")?,
            })
        };
        rows.iter().map(catalogued).collect()
    }

    /// Adds records under the ids in their summaries, numbered on from the origin's place. Each is
    /// stored whole or not at all, and all but large ones in one commit.
    pub async fn add_records(&self, origin: Origin<'_>, arrivals: &[Arrival]) -> sqlx::Result<()> {
        let (mut games, mut events, mut files) = (Vec::new(), Vec::new(), Vec::new());
        for (place, arrival) in (origin.place..).zip(arrivals) {
            let Arrival {
                document,
                first,
                entry,
                ..
            } = arrival;
            let (id, marks) = (
                &entry.summary.id[..],
                Some((entry.marks, entry.first_digest)),
            );
            let origin = Origin {
                place,
                marks,
                ..origin
            };
            if arrival.size() > super::games::PART {
                self.insert(id, origin, &Default::default(), document, first)
                    .await?;
                continue;
            }
            games.push(self.new_row(id, origin, document, &entry.summary, None)?);
            events.push(values![id, 1_u32, origin.at, json(first)?]);
            files.push(values![id, document.file().unwrap_or_default()]);
        }
        if games.is_empty() {
            return Ok(());
        }
        let inserts = [(GAMES, games), (FIRST_EVENTS, events), (FILES, files)];
        let inserts = inserts.map(|(table, rows)| Sql::insert(table, rows));
        let write = Write::new(&arrivals[0].entry.summary.id, inserts);
        self.state.queue.commit(write).await.map(drop)
    }
}
