//! Several stores on one PostgreSQL.

use futures_util::future::join_all;
use tokio::{sync::broadcast::Receiver, time::timeout};

use super::{CLUSTER, Database, Game, PATIENCE, cluster::Cluster, until, wind_on};
use crate::store::{Notice, Store};

macro_rules! postgresql {
    () => {
        match Database::postgresql() {
            Some(database) => database,
            None => return,
        }
    };
}

async fn next(notices: &mut Receiver<Notice>) -> Notice {
    timeout(PATIENCE, notices.recv()).await.unwrap().unwrap()
}

/// On a loaded machine a server can be silent for long enough to seem gone, and come back.
async fn next_deed(notices: &mut Receiver<Notice>) -> Notice {
    loop {
        match next(notices).await {
            Notice::Gone { .. } | Notice::Missed => (),
            notice => return notice,
        }
    }
}

fn changed(id: &str, seq: u32) -> Notice {
    Notice::Changed { id: id.into(), seq }
}

#[tokio::test]
async fn servers_that_start_together_agree_and_never_deadlock() {
    let database = postgresql!();
    let stores = join_all((0..4).map(|_| database.open())).await;
    let sites = stores.iter().map(|store| store.site(&store.state.name));
    let sites: Vec<_> = join_all(sites).await.into_iter().flatten().collect();
    assert_eq!(sites, [0; 4].map(|_| sites[0].clone()));

    let ids: Vec<String> = (0..40).map(|number| number.to_string()).collect();
    let games = join_all(ids.iter().map(|id| Game::create(&stores[0], id))).await;
    let mut games: Vec<Game> = games.into_iter().flatten().collect();
    for at in ["A1", "B1", "C1", "D1", "E1"] {
        let mut tries = Vec::new();
        for store in &stores {
            games.reverse();
            let play = async |mut game: Game| game.play(store, at).await.unwrap().then_some(game);
            tries.push(join_all(games.clone().into_iter().map(play)));
        }
        let winners = join_all(tries).await.into_iter().flatten().flatten();
        games = winners.collect();
        assert_eq!(games.len(), 40);
    }
    assert_eq!(database.count("SELECT COUNT(*) FROM events").await, 240);
    join_all(stores.iter().map(Store::close)).await;
    let deadlocks = "SELECT deadlocks FROM pg_stat_database WHERE datname = current_database()";
    assert_eq!(database.count(deadlocks).await, 0);
}

#[tokio::test]
async fn a_server_hears_what_the_others_do_and_not_itself() {
    let database = postgresql!();
    let (here, there) = (database.open().await, database.open().await);
    let (mut notices, server) = (here.notices(), there.state.name.clone());
    assert!(here.is_shared());
    let mut game = Game::create(&here, "a").await.unwrap();
    let mut behind = game.clone();
    assert!(game.play(&here, "E5").await.unwrap());
    here.tell("to itself".into());
    assert!(!behind.play(&there, "C3").await.unwrap());
    assert!(game.play(&there, "C3").await.unwrap());
    assert_eq!(next_deed(&mut notices).await, changed("a", 3));

    let long = "\"".repeat(1999);
    let texts = ["in", "out", "in", "", " two  words ", &long];
    texts.iter().for_each(|&text| there.tell(text.into()));
    for text in texts {
        let (server, text) = (server.clone(), text.into());
        assert_eq!(next_deed(&mut notices).await, Notice::Told { server, text });
    }
    there.delete("a").await.unwrap();
    let id = "a".into();
    assert_eq!(next_deed(&mut notices).await, Notice::Deleted { id });
    there.close().await;
    assert_eq!(next(&mut notices).await, Notice::Gone { server });
}

#[tokio::test]
async fn a_server_that_falls_silent_is_gone_until_it_is_heard_again() {
    let database = postgresql!();
    let store = database.open().await;
    let mut notices = store.notices();
    let last_words = "NOTIFY ranka, 'nonsense'; NOTIFY ranka, 'frozen beat 0 0'";
    database.run(last_words).await;
    let server = "frozen".into();
    assert_eq!(next(&mut notices).await, Notice::Gone { server });
    database.run(last_words).await;
    assert_eq!(next(&mut notices).await, Notice::Missed);
}

#[tokio::test]
async fn uptime_passes_from_server_to_server() {
    const DAY: u64 = 86_400_000;
    let database = postgresql!();
    let first = database.open().await;
    wind_on(&first, DAY);
    let second = database.open().await;
    until(async || second.uptime() >= DAY).await;
    wind_on(&second, 2 * DAY);
    until(async || first.uptime() >= 2 * DAY).await;
    until(async || first.uptime().abs_diff(second.uptime()) < 50).await;
}

#[tokio::test]
async fn a_restart_of_postgresql_is_ridden_out() {
    let Some(cluster) = Cluster::new() else {
        return;
    };
    let database = Database::at(cluster.database(), None);
    let (here, there) = (database.open().await, database.open().await);
    let mut game = Game::create(&here, "a").await.unwrap();
    let mut notices = here.notices();
    cluster.while_down(|| ());
    assert!(game.play(&here, "E5").await.unwrap());
    while next(&mut notices).await != Notice::Missed {}
    assert!(game.play(&there, "C3").await.unwrap());
    assert_eq!(next_deed(&mut notices).await, changed("a", 3));
    assert_eq!(here.load("a").await.unwrap().unwrap().events.len(), 3);
}

#[tokio::test]
async fn a_commit_that_loses_its_connection_is_not_said_to_have_failed() {
    let database = postgresql!();
    let store = database.open().await;
    let mut game = Game::create(&store, "a").await.unwrap();
    let cut_off = "CREATE FUNCTION cut() RETURNS TRIGGER LANGUAGE plpgsql AS
            'BEGIN PERFORM pg_terminate_backend(pg_backend_pid()), pg_sleep(60); RETURN NULL; END';
        CREATE CONSTRAINT TRIGGER cut AFTER INSERT ON events INITIALLY DEFERRED
            FOR EACH ROW EXECUTE FUNCTION cut()";
    database.run(cut_off).await;
    let mut notices = store.notices();
    let refusal = game.play(&store, "E5").await.unwrap_err().to_string();
    assert!(refusal.contains("may or may not"), "{refusal}");
    database.run("DROP FUNCTION cut CASCADE").await;
    assert!(game.play(&store, "E5").await.unwrap());
    assert_eq!(next(&mut notices).await, Notice::Missed);
}

#[tokio::test]
async fn a_database_that_cannot_be_used_is_named_without_its_password() {
    let database = postgresql!();
    let password = &CLUSTER.as_ref().unwrap().password;
    let narrow = "CREATE DATABASE narrow ENCODING 'LATIN1' TEMPLATE template0";
    database.run(narrow).await;
    let (server, _) = database.url.rsplit_once('/').unwrap();
    for (url, why) in [
        (database.url.replace('@', "0@"), "authentication failed"),
        (format!("{server}/missing"), "does not exist"),
        (format!("{server}/narrow"), "LATIN1"),
    ] {
        let location = Database::at(url, None).location;
        let refusal = Store::open_at(&location).await.err().unwrap().to_string();
        assert!(refusal.starts_with("postgres://ranka@127.0.0.1:"));
        assert!(refusal.contains(why), "{refusal}");
        assert!(!refusal.contains(password), "{refusal}");
    }
}
