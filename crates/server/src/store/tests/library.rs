//! Searching, comparing and adding many.

use ranka_game::{
    Command, Document, Seats,
    library::{Arrival, Likeness, Phrase, Search},
    wire::{Colour, LibraryQuery},
};
use serde_json::{Value, from_value, json};

use super::{Database, Game, large_record, occasion};
use crate::store::{Lacking, Origin, Store};

on_both!(
    a_library_is_searched_and_paged,
    games_that_have_changed_are_marked_again,
);

async fn add(store: &Store, owner: &str, files: impl IntoIterator<Item = (&str, String)>) {
    let arrivals = files.into_iter().map(|(id, file)| {
        let mut arrival = Arrival::open("", file.into_bytes()).unwrap();
        arrival.entry.summary.id = id.into();
        arrival
    });
    let arrivals: Vec<_> = arrivals.collect();
    store
        .add_records(Origin::now(owner), &arrivals)
        .await
        .unwrap();
}

async fn resign_as_black(game: &mut Game, store: &Store) {
    let seats = Seats {
        black: true,
        white: false,
    };
    let resign = Command::Act(seats, from_value(json!({ "type": "resign" })).unwrap());
    assert!(game.submit(store, resign).await.unwrap());
}

async fn a_library_is_searched_and_paged(database: Database) {
    let store = database.open().await;
    let records = [
        ("a", "PB[Ōtake Hideo]BR[9p]PW[ИЛЬЯ]DT[1999-12-31]RE[B+R]"),
        ("b", "PB[Илья]PW[Otake]DT[2000-05]RE[Black+2.5]SZ[9]"),
        (
            "c",
            "PB[100%_sure!]PW[이세돌]DT[2000-05-20,21]RE[W+T]SZ[9:13]",
        ),
        ("d", "GN[Corner problem]RE[0]"),
        ("e", "PB[OTAKE HIDEO]BR[9p]DT[2001]"),
    ];
    add(
        &store,
        "me",
        records.map(|(id, head)| (id, format!("(;{head})"))),
    )
    .await;
    add(&store, "another", [("x", format!("(;{})", records[0].1))]).await;
    let found = async |owner: &str, query: Value| {
        let search = Search::try_from(from_value::<LibraryQuery>(query).unwrap()).unwrap();
        let ids = store.search_ids(&[owner, "nobody"], &search).await.unwrap();
        let count = store.count(&[owner], &search).await.unwrap();
        assert!(search.limit.is_some() || count == ids.len() as u64);
        ids.concat()
    };
    for (query, expected) in [
        (json!({ "player": " ", "from": "" }), "abcde"),
        (json!({ "player": "oTAKE" }), "abe"),
        (json!({ "player": "\"otake\"" }), "b"),
        (json!({ "player": "илья" }), "ab"),
        (json!({ "player": "세돌" }), "c"),
        (json!({ "player": "%_SURE!" }), "c"),
        (json!({ "player": "o_ake" }), ""),
        (json!({ "player": "'; --\u{0}\\" }), ""),
        (json!({ "title": "CORNER" }), "d"),
        (json!({ "player": "otake", "result": "won" }), "a"),
        (json!({ "player": "otake", "result": "lost" }), "b"),
        (json!({ "result": "black", "by": "score" }), "b"),
        (json!({ "result": "white" }), "c"),
        (json!({ "result": "draw" }), "d"),
        (json!({ "result": "none" }), "e"),
        (json!({ "from": "2000-05-01", "to": "2000-05" }), "bc"),
        (json!({ "from": "2000-05-02" }), "ce"),
        (json!({ "to": "2000" }), "abc"),
        (json!({ "board": "19×19" }), "ade"),
        (json!({ "board": "9x13" }), "c"),
        (json!({ "order": "newest" }), "ecbad"),
        (json!({ "order": "oldest", "limit": 3, "offset": 2 }), "ced"),
    ] {
        assert_eq!(found("me", query.clone()).await, expected, "{query}");
    }
    let players = store.players(&["me"], None, false, 2).await.unwrap();
    let players: Vec<_> = players
        .iter()
        .map(|found| (&found.name[..], found.games))
        .collect();
    assert_eq!(players, [("OTAKE HIDEO", 2), ("ИЛЬЯ", 2)]);
    assert_eq!(
        store.players(&["me"], None, true, 9).await.unwrap().len(),
        1
    );
    assert_eq!(store.boards(&["me"]).await.unwrap()[0].games, 3);
    let name = Phrase::new("hideo").unwrap();
    assert_eq!(store.appearances(&["me"], &name).await.unwrap().len(), 2);

    let request = json!({ "board": "9", "colour": "black", "online": {} });
    let mut online = Game::challenge(&store, "o", request).await;
    online.join(&store, "Second").await;
    resign_as_black(&mut online, &store).await;
    let request = json!({ "board": "9", "opponent": "engine", "colour": "black" });
    let made = Document::create(&from_value(request).unwrap(), occasion()).unwrap();
    let mut alone = Game::keep(&store, "p", "second", made).await.unwrap();
    resign_as_black(&mut alone, &store).await;
    assert_eq!(
        found("second", json!({ "result": "won", "from": "2026-12-25" })).await,
        "o"
    );
    assert_eq!(found("second", json!({ "result": "lost" })).await, "p");
    let line = store.list("first").await.unwrap().remove(0);
    assert_eq!((line.online, line.seat), (true, Some(Colour::Black)));
}

async fn games_that_have_changed_are_marked_again(database: Database) {
    let store = database.open().await;
    let (large, _) = large_record(2);
    let file = String::from_utf8(large.file().unwrap().to_vec()).unwrap();
    add(
        &store,
        "owner",
        [("large", file), ("small", "(;SZ[9])".into())],
    )
    .await;
    assert!(store.load("large").await.unwrap().unwrap().file.as_deref() == large.file());
    let closest = async |owner: &str, document: &Document| {
        let entry = document.catalogued().unwrap();
        let kept = store.alike(&[owner], &[entry.marks]).await.unwrap();
        entry
            .closest(&kept)
            .map(|(likeness, kept)| (likeness, kept.summary.id.clone()))
    };
    assert_eq!(
        closest("owner", &large).await,
        Some((Likeness::Identical, "large".into()))
    );
    assert_eq!(closest("another", &large).await, None);

    let unmarked = async |lacking| store.unmarked(&["owner"], lacking, 9).await.unwrap();
    let mut game = Game::create(&store, "game").await.unwrap();
    for is_overtaken in [true, false] {
        let (mut behind, entry) = (
            unmarked(Lacking::Marks).await,
            game.document.catalogued().unwrap(),
        );
        assert_eq!(behind.len(), 1);
        behind[0].marks = Some((entry.marks, entry.first_digest));
        if is_overtaken {
            assert!(game.play(&store, "E5").await.unwrap());
        }
        store.mark(&behind).await.unwrap();
    }
    assert!(unmarked(Lacking::Marks).await.is_empty());
    assert_eq!(closest("owner", &game.document).await.unwrap().1, "game");
    assert!(game.play(&store, "C3").await.unwrap());
    assert_eq!(unmarked(Lacking::Marks).await[0].seq, 3);
    assert!(unmarked(Lacking::Keys).await.is_empty());
}
