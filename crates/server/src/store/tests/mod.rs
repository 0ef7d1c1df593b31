//! The store's tests. Those named in `on_both!` run on SQLite and on PostgreSQL.

/// Makes two tests of each `async fn(Database)`.
macro_rules! on_both {
    ($($test:ident),* $(,)?) => {
        mod sqlite {$(
            #[tokio::test]
            async fn $test() {
                super::$test(super::Database::sqlite()).await;
            }
        )*}

        mod postgresql {$(
            #[tokio::test]
            async fn $test() {
                if let Some(database) = super::Database::postgresql() {
                    super::$test(database).await;
                }
            }
        )*}
    };
}

#[cfg(unix)]
mod cluster;
mod commits;
mod games;
mod library;
mod opening;
#[cfg(unix)]
mod servers;

use std::time::{Duration, Instant};

use ranka_game::{Command, Document, Event, Occasion, Person, Seats, Verdict};
use serde_json::{Value, from_value, json};
use tempfile::TempDir;

use super::{Location, Store, link::Link, statement::Statement, uptime::Beat};

const PATIENCE: Duration = Duration::from_secs(120);

/// A new, empty database.
struct Database {
    url: String,
    location: Location,
    _folder: Option<TempDir>,
}

#[cfg(unix)]
static CLUSTER: std::sync::LazyLock<Option<cluster::Cluster>> =
    std::sync::LazyLock::new(cluster::Cluster::new);

impl Database {
    fn at(url: String, folder: Option<TempDir>) -> Database {
        Database {
            location: Location::new(Some(&url), "unused".into()).unwrap(),
            url,
            _folder: folder,
        }
    }

    fn sqlite() -> Database {
        let folder = TempDir::new().unwrap();
        let url = format!("sqlite:{}", folder.path().join("club.db").display());
        Database::at(url, Some(folder))
    }

    #[cfg(unix)]
    fn postgresql() -> Option<Database> {
        Some(Database::at(CLUSTER.as_ref()?.database(), None))
    }

    #[cfg(not(unix))]
    fn postgresql() -> Option<Database> {
        use std::io::Write;
        let notice = "SKIPPED: a test on PostgreSQL, which is started only on Unix";
        let _ = writeln!(std::io::stderr(), "{notice}");
        None
    }

    async fn open(&self) -> Store {
        Store::open_at(&self.location).await.unwrap()
    }

    /// Another program's connection.
    async fn link(&self) -> Link {
        Link::connect(&self.location).await.unwrap()
    }

    async fn run(&self, sql: &'static str) {
        let mut link = self.link().await;
        link.script(sql).await.unwrap();
        link.close().await.unwrap();
    }

    async fn count(&self, sql: &'static str) -> i64 {
        let mut link = self.link().await;
        let count = link.value(Statement::new(sql)).await.unwrap();
        link.close().await.unwrap();
        count
    }

    fn choose(&self, sqlite: &'static str, postgresql: &'static str) -> &'static str {
        self.location.file().map_or(postgresql, |_| sqlite)
    }
}

impl Store {
    async fn list(&self, owner: &str) -> sqlx::Result<Vec<ranka_game::wire::GameSummary>> {
        self.search(&[owner], &Default::default()).await
    }
}

async fn until(mut reached: impl AsyncFnMut() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !reached().await {
        assert!(Instant::now() < deadline, "it never happened");
        tokio::time::sleep(Duration::from_millis(10)).await;
    }
}

/// Moves a store's uptime on, as a server that had run for so long would.
fn wind_on(store: &Store, uptime: u64) {
    let beat = Beat {
        uptime,
        still_for: 0,
    };
    store.state.with_uptime(|clock, now| clock.hear(beat, now));
}

fn occasion() -> Occasion {
    Occasion {
        date: "2026-12-25".into(),
        takes_black: true,
    }
}

fn person(name: &str) -> Person {
    Person {
        id: name.to_lowercase(),
        handle: format!("handle of {name}"),
        name: name.into(),
        rank: "5k".into(),
    }
}

/// A stored game, as one server knows it.
#[derive(Clone)]
struct Game {
    id: String,
    document: Document,
}

impl Game {
    async fn keep(
        store: &Store,
        id: &str,
        owner: &str,
        (document, first): (Document, Event),
    ) -> sqlx::Result<Game> {
        let hashes = Default::default();
        store.create(id, owner, &hashes, &document, &first).await?;
        let id = id.to_owned();
        Ok(Game { id, document })
    }

    async fn create(store: &Store, id: &str) -> sqlx::Result<Game> {
        let request = from_value(json!({ "board": "9" })).unwrap();
        let made = Document::create(&request, occasion()).unwrap();
        Game::keep(store, id, "owner", made).await
    }

    /// A challenge by First, who takes Black.
    async fn challenge(store: &Store, id: &str, request: Value) -> Game {
        let made = Document::challenge(&from_value(request).unwrap(), person("First"), occasion());
        Game::keep(store, id, "first", made.unwrap()).await.unwrap()
    }

    async fn submit(&mut self, store: &Store, command: Command) -> sqlx::Result<bool> {
        let Ok(Verdict::New(event)) = self.document.decide(&command, store.uptime()) else {
            panic!("{command:?} does nothing");
        };
        let mut next = self.document.clone();
        next.apply(&event).unwrap();
        let appended = store.append(&self.id, &event, &next).await?;
        if appended {
            self.document = next;
        }
        Ok(appended)
    }

    async fn join(&mut self, store: &Store, name: &str) {
        let join = Command::Join {
            joiner: person(name),
            takes_black: false,
        };
        assert!(self.submit(store, join).await.unwrap());
    }

    async fn play(&mut self, store: &Store, at: &str) -> sqlx::Result<bool> {
        let number = self.document.summary().move_count + 1;
        let request = from_value(json!({ "number": number, "at": at })).unwrap();
        let seats = Seats {
            black: number % 2 == 1,
            white: number.is_multiple_of(2),
        };
        self.submit(store, Command::Move(seats, request)).await
    }
}

/// A record whose file fills so many parts, and a little more.
fn large_record(parts: usize) -> (Document, Event) {
    let comment: String = (0..parts * super::games::PART / 8)
        .map(|count| format!("{count:7} "))
        .collect();
    Document::open("", format!("(;SZ[9]C[{comment}];B[ee])").into_bytes()).unwrap()
}
