//! Which databases are opened, and which refused.

use ranka_game::Document;

use super::{Database, Game, large_record};
use crate::{
    folder::create_private,
    store::{Location, Store, schema, statement::Statement},
};

on_both!(
    a_database_of_the_first_schema_opens_whole,
    a_newer_database_is_refused_and_left_alone,
);

const FIRST_ROWS: &str = r#"
    INSERT INTO games VALUES
        ('g', 'host', 2, 10, 20, 'game', '9', 'Me', '', NULL, 'Ranka', '9k', 3, 'Old game', 1,
            'playing', NULL, TRUE),
        ('r', 'guest:1', 1, 30, 30, 'record', '9', '', '', NULL, '', '', NULL, 'Old record', 1,
            'finished', 'B+R', FALSE);
    INSERT INTO events VALUES ('g', 1, 10, '{"type":"created"}'),
        ('g', 2, 20, '{"type":"moved","at":"E5"}'), ('r', 1, 30, '{"type":"opened","title":"Old"}');
    INSERT INTO seats VALUES ('g', 'black', 'hash')"#;

async fn a_database_of_the_first_schema_opens_whole(database: Database) {
    if let Some(file) = database.location.file() {
        create_private(file).unwrap();
    }
    let mut link = database.link().await;
    schema::migrate(&mut link, 1).await.unwrap();
    link.script(FIRST_ROWS).await.unwrap();
    let (record, _) = large_record(2);
    let file = Statement::new("INSERT INTO files VALUES ('r', $1)").with(record.file().unwrap());
    link.execute(&file).await.unwrap();
    link.close().await.unwrap();

    let store = database.open().await;
    let game = store.load("g").await.unwrap().unwrap();
    assert_eq!(game.events[1], r#"{"type":"moved","at":"E5"}"#);
    assert_eq!(game.token_hashes.black.as_deref(), Some("hash"));
    assert_eq!(store.awaiting_engine().await.unwrap(), ["g"]);
    let line = store.list("host").await.unwrap().remove(0);
    assert_eq!((&line.title[..], line.updated_at), ("Old game", 20));
    assert_eq!(line.players.white.level, Some(3));

    let stored = store.load("r").await.unwrap().unwrap();
    assert!(stored.file.as_deref() == record.file());
    let first = serde_json::from_str(&stored.events[0]).unwrap();
    let mut record = Game {
        id: "r".into(),
        document: Document::replay(&[first], stored.file).unwrap(),
    };
    let rename = ranka_game::Command::Rename("New".into());
    assert!(record.submit(&store, rename).await.unwrap());
    assert_eq!(store.list("guest:1").await.unwrap()[0].title, "New");
}

async fn a_newer_database_is_refused_and_left_alone(database: Database) {
    database.open().await.close().await;
    let later = "UPDATE _sqlx_migrations SET version = 99 WHERE version = 3";
    database.run(later).await;
    let beats = database.count("SELECT beats FROM uptime").await;
    let refusal = Store::open_at(&database.location).await.err().unwrap();
    let refusal = refusal.to_string();
    assert!(refusal.starts_with(&database.location.to_string()));
    assert!(refusal.contains("newer release"), "{refusal}");
    assert_eq!(database.count("SELECT beats FROM uptime").await, beats);
}

#[tokio::test]
async fn a_sqlite_file_has_one_server_at_a_time() {
    let database = Database::sqlite();
    let first = database.open().await;
    let same = Database::at(database.url.replace("sqlite:", "sqlite://"), None);
    let refusal = Store::open_at(&same.location).await.err().unwrap();
    assert!(refusal.to_string().contains("another Ranka"), "{refusal}");
    assert!(!first.is_shared());
    first.close().await;
    same.open().await.ping().await.unwrap();
}

#[test]
fn a_url_is_understood_or_refused_and_its_password_is_never_shown() {
    let shown = |url| match Location::new(Some(url), "ranka.db".into()) {
        Ok(location) => format!("{location:?}"),
        Err(refusal) => refusal.to_string(),
    };
    for url in [
        "postgres://club:sesame@db.example:6000/go",
        "postgresql://club:se%2Fsame@db.example:6000/go?sslmode=require",
        "postgres://club:se@same@db.example:6000/go",
        "postgres://db.example:6000/go?user=club&password=sesame",
    ] {
        assert_eq!(shown(url), "postgres://club@db.example:6000/go");
    }
    for (url, why) in [
        ("mysql://club:sesame@db.example/go", "must begin with"),
        ("host=db.example password=sesame", "must begin with"),
        ("postgres:club:sesame@db.example", "must begin with"),
        ("", "must begin with"),
        ("postgres://club:1/sesame@db.example/go", "%2F"),
        ("postgres://club:1?sesame@db.example/go", "%3F"),
        ("postgres://club:sesame/go", "not of the form"),
        ("postgres://db.example/go?sslmode=sesame", "not of the form"),
        ("postgres://db.example/go?passwd=sesame", "may have only"),
        ("sqlite:", "path of a file"),
        ("sqlite::memory:", "path of a file"),
        ("sqlite:club.db?mode=memory", "path of a file"),
    ] {
        let refusal = shown(url);
        assert!(refusal.contains(why), "{url}: {refusal}");
        assert!(!refusal.contains("sesame"), "{refusal}");
    }
}
