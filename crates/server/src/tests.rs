//! Rooms and the store, with an engine that the test plays.

use std::{
    sync::{Arc, mpsc},
    time::Duration,
};

use ranka_game::{
    Answer, Command, Document, Occasion, Seats, Verdict,
    wire::{ErrorCode, MoveRequest},
};
use ranka_rules::{Move, Point};
use serde_json::{Value, from_value, json};
use sqlx::{SqlitePool, sqlite::SqliteConnectOptions};
use tempfile::TempDir;
use tokio::{
    sync::mpsc::{UnboundedReceiver, unbounded_channel},
    time::timeout,
};

use crate::{
    cameras::Cameras,
    engine::{Cancel, Engine},
    limits::stated,
    queue::FairQueue,
    room::{News, Room},
    rooms::Rooms,
    store::Store,
};

const PATIENCE: Duration = Duration::from_secs(120);

/// A search that blocks its thread until it is answered, and panics if it is dropped.
struct Search {
    cancel: Cancel,
    answer: mpsc::Sender<Answer>,
}

impl Search {
    fn play(self, index: usize) {
        self.answer
            .send(Answer::Move(Move::Place(Point::new(index))))
            .unwrap();
    }
}

struct Fixture {
    searches: UnboundedReceiver<Search>,
    store: Store,
    rooms: Rooms,
    folder: Arc<TempDir>,
}

impl Fixture {
    async fn new() -> Fixture {
        Fixture::within(Arc::new(TempDir::new().unwrap())).await
    }

    async fn within(folder: Arc<TempDir>) -> Fixture {
        let (started, searches) = unbounded_channel();
        let engine = Engine::new(move || {
            let started = started.clone();
            Box::new(move |_, _, cancel| {
                let (answer, answered) = mpsc::channel();
                drop(started.send(Search {
                    cancel: cancel.clone(),
                    answer,
                }));
                answered.recv().expect("the test answers its search")
            })
        });
        let store = Store::open(&folder.path().join("test.db")).await.unwrap();
        Fixture {
            searches,
            rooms: Rooms::new(store.clone(), engine),
            store,
            folder,
        }
    }

    async fn game(&self, opponent: &str) -> Arc<Room> {
        let request = from_value(json!({ "board": "9", "opponent": opponent })).unwrap();
        let occasion = Occasion {
            date: "2026-12-25".into(),
            takes_black: true,
        };
        let (document, first) = Document::create(&request, occasion).unwrap();
        let id = self
            .rooms
            .create("owner", &document, &first)
            .await
            .unwrap()
            .id;
        self.rooms.get(&id).await.unwrap()
    }

    async fn search(&mut self) -> Search {
        timeout(PATIENCE, self.searches.recv())
            .await
            .unwrap()
            .unwrap()
    }

    async fn run_sql(&self, sql: &'static str) {
        let options = SqliteConnectOptions::new().filename(self.folder.path().join("test.db"));
        let pool = SqlitePool::connect_with(options).await.unwrap();
        sqlx::raw_sql(sql).execute(&pool).await.unwrap();
        pool.close().await;
    }
}

fn move_command(room: &Room, number: u32, at: &str) -> Command {
    Command::Move(
        room.document().people(),
        MoveRequest {
            number,
            at: at.into(),
            ..MoveRequest::default()
        },
    )
}

async fn play(room: &Arc<Room>, number: u32, at: &str) -> Result<u32, ErrorCode> {
    room.clone()
        .submit(move_command(room, number, at))
        .await
        .map_err(|error| error.code)
}

async fn act(room: &Arc<Room>, action: Value) {
    let command = Command::Act(room.document().people(), from_value(action).unwrap());
    room.clone().submit(command).await.unwrap();
}

fn moves(room: &Room) -> Vec<String> {
    room.document().view("", Default::default()).moves
}

async fn until(room: &Room, reached: impl FnMut(&News) -> bool) {
    timeout(PATIENCE, room.watch().wait_for(reached))
        .await
        .unwrap()
        .unwrap();
}

/// These tests have one thread for requests, which a search on it would block for ever.
#[tokio::test]
async fn moves_go_on_while_the_engine_thinks() {
    let mut fixture = Fixture::new().await;
    let (room, other) = (fixture.game("engine").await, fixture.game("person").await);
    assert_eq!(play(&room, 1, "E5").await, Ok(2));
    let search = fixture.search().await;
    assert_eq!(moves(&room), ["E5"]);
    assert_eq!(play(&other, 1, "C3").await, Ok(2));
    room.clone()
        .submit(Command::Rename("Still thinking".into()))
        .await
        .unwrap();
    assert!(!search.cancel.is_cancelled());
    search.play(0);
    until(&room, |news| news.document.seq() == 4).await;
    assert_eq!(moves(&room), ["E5", "A9"]);
}

#[tokio::test]
async fn undo_cancels_the_search_and_its_answer_is_dropped() {
    let mut fixture = Fixture::new().await;
    let room = fixture.game("engine").await;
    play(&room, 1, "E5").await.unwrap();
    let undone = fixture.search().await;
    act(&room, json!({ "type": "undo" })).await;
    assert!(undone.cancel.is_cancelled());

    play(&room, 1, "C3").await.unwrap();
    let wanted = fixture.search().await;
    undone.play(0);
    // This test and the wanted search hold the room; the undone one lets go when it is over.
    let settled = async {
        while Arc::strong_count(&room) > 2 {
            tokio::time::sleep(Duration::from_millis(5)).await;
        }
    };
    timeout(PATIENCE, settled).await.unwrap();
    wanted.play(1);
    until(&room, |news| news.document.seq() == 5).await;
    assert_eq!(moves(&room), ["C3", "B9"]);
}

#[tokio::test]
async fn resigning_or_deleting_cancels_the_search() {
    let mut fixture = Fixture::new().await;
    for resign in [true, false] {
        let room = fixture.game("engine").await;
        play(&room, 1, "E5").await.unwrap();
        let search = fixture.search().await;
        match resign {
            true => act(&room, json!({ "type": "resign" })).await,
            false => assert!(room.clone().delete_if(|_| true).await.unwrap()),
        }
        assert!(search.cancel.is_cancelled());
        search.play(0);
    }
}

#[tokio::test]
async fn a_new_server_takes_up_the_engines_turn_unasked() {
    let mut first = Fixture::new().await;
    let room = first.game("engine").await;
    play(&room, 1, "E5").await.unwrap();
    let _never_answered = first.search().await;

    let mut second = Fixture::within(first.folder.clone()).await;
    second.rooms.resume_engine_turns().await;
    second.search().await.play(0);
    let room = second.rooms.get(&room.id).await.unwrap();
    until(&room, |news| news.document.seq() == 3).await;
    assert!(second.store.awaiting_engine().await.unwrap().is_empty());
}

#[tokio::test]
async fn an_engine_that_panics_is_reported_and_tried_again() {
    let mut fixture = Fixture::new().await;
    let room = fixture.game("engine").await;
    play(&room, 1, "E5").await.unwrap();
    drop(fixture.search().await);
    until(&room, |news| news.trouble.is_some()).await;
    fixture.search().await.play(0);
    until(&room, |news| {
        news.document.seq() == 3 && news.trouble.is_none()
    })
    .await;
}

#[tokio::test]
async fn a_move_that_is_not_committed_is_neither_acknowledged_nor_shown() {
    let fixture = Fixture::new().await;
    let room = fixture.game("person").await;
    let fail = "CREATE TRIGGER fail BEFORE INSERT ON events BEGIN SELECT RAISE(ABORT, 'full'); END";
    fixture.run_sql(fail).await;
    assert_eq!(play(&room, 1, "E5").await, Err(ErrorCode::StoreFailed));
    assert!(moves(&room).is_empty());
    fixture.run_sql("DROP TRIGGER fail").await;
    assert_eq!(play(&room, 1, "C3").await, Ok(2));
    assert_eq!(
        fixture
            .store
            .load(&room.id)
            .await
            .unwrap()
            .unwrap()
            .events
            .len(),
        2
    );
}

#[tokio::test]
async fn an_event_is_appended_only_against_the_expected_number() {
    let fixture = Fixture::new().await;
    let room = fixture.game("person").await;
    for (at, appended) in [("E5", true), ("C3", false)] {
        let mut next = Document::clone(&room.document());
        let Ok(Verdict::New(event)) = next.decide(&move_command(&room, 1, at), 0) else {
            panic!()
        };
        next.apply(&event).unwrap();
        assert_eq!(
            fixture.store.append(&room.id, &event, &next).await.unwrap(),
            appended
        );
    }
    // The room is now behind the store, and catches up rather than overwrite it.
    assert_eq!(play(&room, 1, "G7").await, Err(ErrorCode::WrongNumber));
    assert_eq!(moves(&room), ["E5"]);
}

#[tokio::test]
async fn cameras_are_limited_and_an_idle_one_gives_up_its_place_and_its_room() {
    let fixture = Fixture::new().await;
    let recording = async || {
        let occasion = Occasion {
            date: "2026-12-25".into(),
            takes_black: true,
        };
        let (document, first) = Document::record(&Default::default(), occasion).unwrap();
        let created = fixture.rooms.create("owner", &document, &first).await;
        fixture.rooms.get(&created.unwrap().id).await.unwrap()
    };
    let queue = FairQueue::new(&stated::FRAME_QUEUE);
    // A frame that is no picture is only found out by a camera that has a place.
    let look = async |cameras: &Cameras, room: &Arc<Room>| {
        let looked = cameras.look(
            room.clone(),
            queue.join("owner", 1).unwrap(),
            vec![0],
            Default::default(),
        );
        looked.await.unwrap_err().code
    };
    let (patient, first, second) = (
        Cameras::new(1, 10 * PATIENCE),
        recording().await,
        recording().await,
    );
    assert_eq!(look(&patient, &first).await, ErrorCode::BadPicture);
    assert_eq!(look(&patient, &second).await, ErrorCode::Busy);
    assert_eq!(look(&patient, &first).await, ErrorCode::BadPicture);

    let hasty = Cameras::new(1, Duration::from_millis(20));
    assert_eq!(look(&hasty, &second).await, ErrorCode::BadPicture);
    let third = recording().await;
    let freed = async {
        while Arc::strong_count(&second) > 1 || look(&hasty, &third).await == ErrorCode::Busy {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    };
    timeout(PATIENCE, freed).await.unwrap();
}

#[tokio::test]
async fn a_seat_that_moves_too_fast_is_slowed_and_the_other_is_not() {
    let fixture = Fixture::new().await;
    let room = fixture.game("person").await;
    let admit = |black, white| room.admit_move(Seats { black, white });
    let admitted = (0..100_000)
        .take_while(|_| admit(true, false).is_ok())
        .count();
    assert!((100..100_000).contains(&admitted), "{admitted}");
    assert!((0..1000).all(|_| admit(false, false).is_ok()));
    assert!((0..100).all(|_| admit(false, true).is_ok()));
}
