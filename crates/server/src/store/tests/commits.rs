//! Group commits, and what a failure does to them and to the uptime.

use std::fs;

use futures_util::{FutureExt, future::join_all};
use ranka_game::Command;

use super::{Database, Game, large_record, until, wind_on};
use crate::store::{
    Store,
    link::Link,
    location::beside,
    queue::{MOST_WAITING, Queue, Write},
};

on_both!(
    waiting_writes_share_a_commit_but_not_their_faults,
    a_write_outlives_its_caller_and_a_close,
    a_failing_store_says_why_and_stops_the_clocks_until_it_is_mended,
    uptime_goes_on_from_a_close_or_from_the_last_event,
);

/// Leaves the writer waiting in a commit, until the connection that is returned lets go.
async fn block(database: &Database, store: &Store) -> Link {
    let mut other = database.link().await;
    let lock = database.choose("BEGIN IMMEDIATE", "BEGIN; LOCK TABLE people");
    other.script(lock).await.unwrap();
    let first = store.save_person("a", "1", "First", "").now_or_never();
    assert!(first.is_none());
    other
}

async fn waiting_writes_share_a_commit_but_not_their_faults(database: Database) {
    let store = database.open().await;
    let ids: Vec<String> = (0..50).map(|number| format!("{number:02}")).collect();
    let games = join_all(ids.iter().map(|id| Game::create(&store, id))).await;
    let mut games: Vec<Game> = games.into_iter().map(Result::unwrap).collect();
    let (mut rival, before) = (games[10].clone(), store.stats());

    let mut other = block(&database, &store).await;
    let (played, late, doubled, released) = tokio::join!(
        biased;
        join_all(games.iter_mut().map(|game| game.play(&store, "E5"))),
        rival.play(&store, "C3"),
        Game::create(&store, "25"),
        other.script("COMMIT"),
    );
    released.unwrap();
    assert!(played.into_iter().all(Result::unwrap));
    assert!(!late.unwrap());
    assert!(doubled.err().unwrap().to_string().contains("not saved"));
    assert_eq!(database.count("SELECT COUNT(*) FROM events").await, 100);
    let after = store.stats();
    assert!(after.commits - before.commits <= 2, "{before:?} {after:?}");
    assert_eq!((after.writes - before.writes, after.failures), (52, 1));
    assert!(after.commit_seconds > before.commit_seconds);
    assert!(!store.state.with_uptime(|uptime, _| uptime.is_failing()));
}

async fn a_write_outlives_its_caller_and_a_close(database: Database) {
    let store = database.open().await;
    let mut game = Game::create(&store, "a").await.unwrap();
    let mut other = block(&database, &store).await;
    assert!(game.play(&store, "E5").now_or_never().is_none());
    let ((), released) = tokio::join!(store.close(), other.script("COMMIT"));
    released.unwrap();
    assert_eq!(database.count("SELECT COUNT(*) FROM events").await, 2);
    let refusal = game.play(&store, "C3").await.unwrap_err().to_string();
    assert!(refusal.contains("stopping"), "{refusal}");
}

async fn a_failing_store_says_why_and_stops_the_clocks_until_it_is_mended(database: Database) {
    let store = database.open().await;
    let mut game = Game::create(&store, "a").await.unwrap();
    let fail = database.choose(
        "CREATE TRIGGER fail BEFORE UPDATE ON uptime BEGIN SELECT RAISE(ABORT, 'worn out'); END;
        CREATE TRIGGER also BEFORE INSERT ON events BEGIN SELECT RAISE(ABORT, 'worn out'); END",
        "CREATE FUNCTION fail() RETURNS TRIGGER AS 'BEGIN RAISE ''worn out''; END' LANGUAGE plpgsql;
        CREATE TRIGGER fail BEFORE UPDATE ON uptime FOR EACH ROW EXECUTE FUNCTION fail();
        CREATE TRIGGER fail BEFORE INSERT ON events FOR EACH ROW EXECUTE FUNCTION fail()",
    );
    database.run(fail).await;
    let refusal = game.play(&store, "E5").await.unwrap_err().to_string();
    let expected = "the database failed, so this was not saved";
    assert_eq!(refusal, expected);
    let is_failing = || store.state.with_uptime(|uptime, _| uptime.is_failing());
    assert!(is_failing());
    assert_eq!(store.list("owner").await.unwrap()[0].move_count, 0);

    let mend = database.choose(
        "DROP TRIGGER fail; DROP TRIGGER also",
        "DROP FUNCTION fail CASCADE",
    );
    database.run(mend).await;
    assert!(game.play(&store, "C3").await.unwrap());
    until(async || !is_failing()).await;
}

async fn uptime_goes_on_from_a_close_or_from_the_last_event(database: Database) {
    const DAY: u64 = 86_400_000;
    let store = database.open().await;
    wind_on(&store, DAY);
    store.close().await;

    let store = database.open().await;
    assert_eq!(store.uptime() / DAY, 1);
    wind_on(&store, 2 * DAY);
    Game::create(&store, "a").await.unwrap();
    // While a clock runs, it is written without waiting for a minute to pass.
    database.run("UPDATE games SET due_at = 1").await;
    let written = async || database.count("SELECT milliseconds FROM uptime").await as u64;
    until(async || written().await >= 2 * DAY).await;
    assert!(written().await < 2 * DAY + 50_000);
    store.close().await;

    // As after a kill, with the last heartbeat before the last event.
    database.run("UPDATE uptime SET milliseconds = 0").await;
    assert_eq!(database.open().await.uptime() / DAY, 2);
}

#[tokio::test]
async fn a_full_queue_refuses_at_once() {
    let (queue, _waiting) = Queue::new();
    (0..MOST_WAITING).for_each(|_| queue.post(Write::new("", [])));
    let refused = queue.commit(Write::new("", [])).now_or_never().unwrap();
    assert!(refused.unwrap_err().to_string().contains("cannot keep up"));
    let stats = queue.stats();
    assert_eq!((stats.queued, stats.failures), (MOST_WAITING as u64, 1));
}

#[tokio::test]
async fn moves_are_committed_between_the_parts_of_a_large_file() {
    let database = Database::sqlite();
    let store = database.open().await;
    let mut game = Game::create(&store, "a").await.unwrap();
    let mut upload = Box::pin(Game::keep(&store, "b", "owner", large_record(8)));
    let mut between = 0;
    while (&mut upload).now_or_never().is_none() {
        let rename = Command::Rename(between.to_string());
        assert!(game.submit(&store, rename).await.unwrap());
        between += 1;
    }
    assert!(between > 8, "{between}");
}

#[tokio::test]
async fn the_log_is_copied_into_the_database_as_play_goes_on() {
    let database = Database::sqlite();
    let store = database.open().await;
    let file = database.location.file().unwrap();
    let size = || fs::metadata(file).unwrap().len();
    let before = size();
    let ids: Vec<String> = (0..600).map(|number| number.to_string()).collect();
    join_all(ids.iter().map(|id| Game::create(&store, id))).await;
    until(async || size() > before).await;
    store.close().await;
    assert!(!beside(file, "-wal").exists());
}
