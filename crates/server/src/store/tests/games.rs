//! What is kept of games and people.

use futures_util::FutureExt;
use ranka_game::{
    Command, Document, Seats,
    wire::{Colour, GameSummary, Phase},
};
use ranka_rules::ByColour;
use serde_json::{from_value, json};

use super::{Database, Game, large_record, occasion, until, wind_on};
use crate::{clock, identity::HOST, store::Store};

on_both!(
    a_game_is_kept_from_its_creation_to_its_deletion,
    lists_follow_an_online_game,
    the_lobby_gives_the_latest_of_each_kind,
    a_large_record_is_kept_and_deleted_in_parts,
    an_upload_that_is_given_up_leaves_nothing,
    people_hosts_and_the_site_are_kept,
);

async fn listed(store: &Store, owner: &str) -> Vec<String> {
    let games = store.list(owner).await.unwrap();
    assert_eq!(store.count_games(owner).await.unwrap(), games.len() as u64);
    games.into_iter().map(|game| game.id).collect()
}

async fn in_lobby(store: &Store, since: i64, most: u32) -> Vec<String> {
    let lobby = store.lobby(since, most).await.unwrap();
    lobby.into_iter().map(|(game, _)| game.id).collect()
}

async fn a_game_is_kept_from_its_creation_to_its_deletion(database: Database) {
    let store = database.open().await;
    let request = json!({ "board": "9", "opponent": "engine", "level": 3, "colour": "black" });
    let (document, first) = Document::create(&from_value(request).unwrap(), occasion()).unwrap();
    let hashes = ByColour {
        black: Some("hash".to_owned()),
        white: None,
    };
    let created = store.create("a", "owner", &hashes, &document, &first);
    created.await.unwrap();
    let id = "a".to_owned();
    let mut game = Game { id, document };
    let mut behind = game.clone();
    assert!(store.awaiting_engine().await.unwrap().is_empty());
    assert!(game.play(&store, "E5").await.unwrap());
    let title = "'); DROP TABLE games; -- 囲碁 $1";
    let rename = |title: &str| Command::Rename(title.into());
    assert!(game.submit(&store, rename(title)).await.unwrap());
    assert!(!behind.submit(&store, rename("Late")).await.unwrap());
    store.close().await;

    let store = database.open().await;
    let stored = store.load("a").await.unwrap().unwrap();
    assert_eq!((&stored.owner[..], stored.token_hashes), ("owner", hashes));
    assert_eq!((stored.events.len(), stored.file), (3, None));
    assert!(stored.events[1].contains("E5"));
    for seq in 0..=3 {
        let later = store.events_after("a", seq).await.unwrap().unwrap();
        assert_eq!(later, stored.events[seq as usize..]);
    }
    assert_eq!(store.awaiting_engine().await.unwrap(), ["a"]);
    let line = store.list("owner").await.unwrap().remove(0);
    assert!((clock::now() - 600_000..=line.updated_at).contains(&line.created_at));
    let expected = GameSummary {
        id: "a".into(),
        created_at: line.created_at,
        updated_at: line.updated_at,
        seat: Some(Colour::Black),
        ..game.document.summary()
    };
    assert_eq!((&line.title[..], &line), (title, &expected));
    assert!(listed(&store, "another").await.is_empty());

    store.delete("a").await.unwrap();
    assert!(store.load("a").await.unwrap().is_none());
    assert_eq!(store.events_after("a", 0).await.unwrap(), None);
    assert!(!game.submit(&store, rename("Gone")).await.unwrap());
    assert_eq!(database.count("SELECT COUNT(*) FROM events").await, 0);
}

async fn lists_follow_an_online_game(database: Database) {
    let store = database.open().await;
    let request = json!({
        "board": "9", "colour": "black", "online": { "listed": true },
        "clock": { "type": "absolute", "main": 60 },
    });
    let mut game = Game::challenge(&store, "a", request).await;
    let (line, terms) = store.lobby(0, 10).await.unwrap().remove(0);
    assert_eq!(line.phase, Phase::Waiting);
    assert_eq!(Some(terms), game.document.listing().lobby);
    assert_eq!(listed(&store, "first").await, ["a"]);
    assert!(listed(&store, "second").await.is_empty());

    game.join(&store, "Second").await;
    let players = store.list("second").await.unwrap().remove(0).players;
    assert_eq!([players.white.name, players.white.rank], ["Second", "5k"]);
    assert_eq!(store.unfinished_of("second").await.unwrap(), ["a"]);
    wind_on(&store, 1 << 40);
    for at in ["E5", "C3"] {
        assert!(game.play(&store, at).await.unwrap());
    }
    let due_at = game.document.listing().due_at.unwrap();
    assert!(store.due(due_at - 1).await.unwrap().is_empty());
    assert_eq!(store.due(due_at).await.unwrap(), ["a"]);
    assert_eq!(in_lobby(&store, 0, 10).await, ["a"]);

    let black = Seats {
        black: true,
        white: false,
    };
    for command in [Command::Forfeit("first".into()), Command::Leave(black)] {
        assert!(game.submit(&store, command).await.unwrap());
    }
    assert!(store.due(u64::MAX).await.unwrap().is_empty());
    assert!(in_lobby(&store, 0, 10).await.is_empty());
    assert!(store.unfinished_of("second").await.unwrap().is_empty());
    assert!(listed(&store, "first").await.is_empty());
    assert_eq!(listed(&store, "second").await, ["a"]);
}

async fn the_lobby_gives_the_latest_of_each_kind(database: Database) {
    let store = database.open().await;
    for number in 1..=7 {
        let request = json!({ "board": "9", "online": { "listed": number < 7 } });
        let mut game = Game::challenge(&store, &number.to_string(), request).await;
        if number % 2 == 0 {
            game.join(&store, "Second").await;
        }
    }
    let spread = "UPDATE games SET updated_at = CAST(id AS BIGINT)";
    database.run(spread).await;
    assert_eq!(in_lobby(&store, 0, 2).await, ["6", "5", "4", "3"]);
    assert_eq!(in_lobby(&store, 4, 9).await, ["6", "5", "4"]);
}

async fn a_large_record_is_kept_and_deleted_in_parts(database: Database) {
    let store = database.open().await;
    let game = Game::keep(&store, "a", "owner", large_record(3)).await;
    let stored = store.load("a").await.unwrap().unwrap();
    assert!(stored.file.as_deref() == game.unwrap().document.file());
    assert_eq!(database.count("SELECT COUNT(*) FROM file_parts").await, 3);
    assert_eq!(listed(&store, "owner").await, ["a"]);

    let odd = b"(;SZ[9]PB[a\0b]BR[\0]GN[c\0d]RE[\0];B[ee])";
    let opened = Document::open("e\0f.sgf", odd.to_vec()).unwrap();
    Game::keep(&store, "b", "odd\0", opened).await.unwrap();
    assert_eq!(store.load("b").await.unwrap().unwrap().file.unwrap(), odd);
    assert_eq!(listed(&store, "odd\0").await, ["b"]);

    let lengthen = "WITH RECURSIVE later (seq) AS
            (SELECT 2 UNION ALL SELECT seq + 1 FROM later WHERE seq < 2500)
        INSERT INTO events SELECT 'b', seq, 0, '' FROM later;
        UPDATE games SET seq = 2500 WHERE id = 'b'";
    database.run(lengthen).await;
    for (id, owner) in [("a", "owner"), ("b", "odd\0")] {
        store.delete(id).await.unwrap();
        assert!(store.load(id).await.unwrap().is_none());
        assert!(listed(&store, owner).await.is_empty());
    }
    until(async || database.count("SELECT COUNT(*) FROM games").await == 0).await;
}

async fn an_upload_that_is_given_up_leaves_nothing(database: Database) {
    let store = database.open().await;
    let games = async || database.count("SELECT COUNT(*) FROM games").await;
    let mut upload = Box::pin(Game::keep(&store, "a", "owner", large_record(3)));
    assert!((&mut upload).now_or_never().is_none());
    until(async || games().await == 1).await;
    assert!(store.load("a").await.unwrap().is_none());
    assert!(listed(&store, "owner").await.is_empty());
    drop(upload);
    until(async || games().await == 0).await;

    // As a killed server leaves one, beside one that another server is still writing.
    for id in ["old", "new"] {
        Game::create(&store, id).await.unwrap();
    }
    store.close().await;
    let hide = "UPDATE games SET discard_after = CASE id WHEN 'old' THEN 1 ELSE 99999999999999 END";
    database.run(hide).await;
    let _store = database.open().await;
    until(async || games().await == 1).await;
    let kept = "SELECT COUNT(*) FROM events WHERE game_id = 'new'";
    assert_eq!(database.count(kept).await, 1);
}

async fn people_hosts_and_the_site_are_kept(database: Database) {
    let store = database.open().await;
    for (owner, handle) in [(HOST, "0"), ("a", "1"), ("b", "2")] {
        store.save_person(owner, handle, "Old", "").await.unwrap();
    }
    let spread = "UPDATE people SET created_at = CAST(handle AS BIGINT)";
    database.run(spread).await;
    assert!(store.set_removed("1", true).await.unwrap().unwrap().removed);
    assert_eq!(store.set_removed("9", true).await.unwrap(), None);
    store.save_person("a", "1", "New", "3d").await.unwrap();
    let person = store.person("a").await.unwrap().unwrap();
    assert_eq!([&person.name, &person.rank], ["New", "3d"]);
    assert_eq!((person.removed, person.created_at), (true, 1));
    assert_eq!(store.person("c").await.unwrap(), None);
    assert_eq!(store.removed().await.unwrap(), ["a"]);
    for (most, owners) in [(9, &["b", "a"][..]), (1, &["b"])] {
        let guests = store.guests(most).await.unwrap();
        assert!(guests.iter().map(|guest| &guest.owner).eq(owners));
    }
    store.set_removed("1", false).await.unwrap();
    assert!(store.removed().await.unwrap().is_empty());

    assert_eq!(store.site("first").await.unwrap(), "first");
    assert_eq!(store.site("second").await.unwrap(), "first");
    for (folder, key) in [("here", "lost"), ("there", "other"), ("here", "new")] {
        store.register_host(folder, key, "cookie").await.unwrap();
    }
    let mut hashes = store.host_hashes().await.unwrap();
    hashes.sort();
    let expected = ["new", "other"].map(|key| (key.to_owned(), "cookie".to_owned()));
    assert_eq!(hashes, expected);
}
