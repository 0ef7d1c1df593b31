//! Challenges, consent, chat, walking away and rematches.

use ranka_game::{
    Command, Document, Onlooker, Person, Seats, check_profile,
    wire::{
        ColourChoice, ErrorCode, GameView, IllegalPoint, IllegalReason, Phase, Profile,
        SocketMessage,
    },
};
use serde_json::{Value, from_value, json};

use crate::{BLACK, Reply, Table, WHITE, occasion};

const MINUTE: u64 = 60_000;
const WEEK: u64 = 7 * 24 * 60 * MINUTE;

fn person(name: &str, rank: &str) -> Person {
    Person {
        id: format!("secret-{name}"),
        handle: format!("handle-{name}"),
        name: name.into(),
        rank: rank.into(),
    }
}

fn challenge(request: Value, rank: &str) -> Table {
    let request = from_value(request).unwrap();
    let made = Document::challenge(&request, person("First", rank), occasion(true));
    Table::of(made.unwrap())
}

/// First plays Black against Second.
fn begun(mut request: Value) -> Table {
    request["online"] = json!({ "listed": true });
    let mut table = challenge(request, "");
    table.join("Second", "").unwrap();
    table
}

impl Table {
    fn join(&mut self, name: &str, rank: &str) -> Reply {
        self.submit(Command::Join {
            joiner: person(name, rank),
            takes_black: true,
        })
    }

    fn seen_by(&self, seats: Seats) -> GameView {
        self.document.view(
            "id",
            Onlooker {
                seats,
                owner: false,
                now: self.now,
            },
        )
    }

    fn does(&mut self, seats: Seats, kind: &str) -> Reply {
        self.act_as(seats, json!({ "type": kind }))
    }

    fn say(&mut self, name: &str, text: &str) -> Reply {
        self.submit(Command::Say(person(name, ""), text.into()))
    }

    fn heard_by(&self, seats: Seats) -> Vec<String> {
        let chat = self.seen_by(seats).online.unwrap().chat;
        chat.into_iter().map(|message| message.text).collect()
    }
}

#[test]
fn the_first_to_join_takes_the_seat() {
    let mut table = challenge(
        json!({ "board": "9", "colour": "white", "online": {} }),
        "3k",
    );
    assert_eq!(table.view().phase, Phase::Waiting);
    assert_eq!(table.try_move("E5"), Err(ErrorCode::WrongPhase));
    assert_eq!(table.act("resign"), Err(ErrorCode::WrongPhase));
    assert_eq!(table.join("First", ""), Err(ErrorCode::WrongSeat));
    assert_eq!(table.join("Second", "1d"), Ok(2));
    assert_eq!(table.join("Third", ""), Err(ErrorCode::SeatTaken));
    assert_eq!(table.play("E5").join("Second", "1d"), Ok(2));
    assert_eq!(table.document.seats_of("secret-Second"), BLACK);
    assert_eq!(table.document.seats_of("secret-First"), WHITE);
    assert_eq!(table.document.listing().lobby, None);
    assert!(!table.json().to_string().contains("secret"));
    let sgf = String::from_utf8(table.document.sgf().unwrap()).unwrap();
    for part in ["PB[Second]", "BR[1d]", "PW[First]", "WR[3k]"] {
        assert!(sgf.contains(part), "{sgf}");
    }
}

#[test]
fn ranks_settle_the_colours_handicap_and_komi() {
    use ColourChoice::*;
    for (board, ours, theirs, colour, handicap, komi, placed) in [
        ("19", "1d", "3k", Black, 3, 0.5, 3),
        ("19", "1k", "1d", White, 1, 0.5, 0),
        ("19", "5k", "5k", Random, 0, 6.5, 0),
        ("19", "9p", "30k", Black, 9, 0.5, 9),
        ("13", "1k", "9k", Black, 4, 0.5, 4),
        ("9", "1k", "10k", Black, 2, 0.5, 2),
        ("9", "2k", "1k", White, 0, 6.5, 0),
        ("19", "1d", "", White, 0, 6.5, 0),
        ("cube:9", "1d", "3k", Black, 3, 0.5, 0),
    ] {
        let mut table = challenge(
            json!({ "board": board, "online": { "byRank": true } }),
            ours,
        );
        let offer = table.document.offer(theirs).unwrap();
        assert_eq!(
            (offer.colour, offer.handicap, offer.komi),
            (colour, handicap, komi),
            "{board} {ours} {theirs}"
        );
        table.join("Second", theirs).unwrap();
        let view = table.view();
        assert_eq!(
            (view.handicap, view.komi, view.setup.len()),
            (handicap, Some(komi), placed)
        );
        assert_eq!(view.players.white.name == "Second", colour == White);
    }
}

#[test]
fn names_and_ranks_are_checked() {
    let check = |name: &str, rank: &str| {
        check_profile(&Profile {
            name: name.into(),
            rank: Some(rank.into()),
        })
        .ok()
    };
    assert_eq!(
        check(" <b>碁</b> ", "12K"),
        Some(("<b>碁</b>".into(), "12k".into()))
    );
    for name in ["", "  ", "a\nb", "a\0", "\u{202e}a", &"a".repeat(41)] {
        assert_eq!(check(name, ""), None, "{name:?}");
    }
    for rank in ["31k", "0d", "10d", "k", "+3k", "03k", "3段", "dan"] {
        assert_eq!(check("a", rank), None, "{rank}");
    }
}

#[test]
fn an_undo_needs_the_other_players_consent() {
    let mut table = begun(json!({ "board": "9" }));
    assert_eq!(table.does(BLACK, "ask-undo"), Err(ErrorCode::NothingToUndo));
    table.play("A1 B2 C3 D4");
    assert_eq!(table.does(BLACK, "undo"), Err(ErrorCode::WrongSeat));
    assert_eq!(
        table.does(WHITE, "allow-undo"),
        Err(ErrorCode::NothingToUndo)
    );
    table.does(BLACK, "ask-undo").unwrap();
    assert_eq!(table.does(BLACK, "allow-undo"), Err(ErrorCode::WrongSeat));
    table.does(WHITE, "decline-undo").unwrap();
    assert!(!table.seen_by(BLACK).you.can_ask_undo);
    assert_eq!(table.does(BLACK, "ask-undo"), Err(ErrorCode::NothingToUndo));

    table.play("E5").does(BLACK, "ask-undo").unwrap();
    assert_eq!(table.play("F6").view().undo_asked_by, None);
    let asked = table.does(BLACK, "ask-undo").unwrap();
    let unseen = json!({ "type": "allow-undo", "after": asked - 1 });
    assert_eq!(table.act_as(WHITE, unseen), Err(ErrorCode::Stale));
    table.does(WHITE, "allow-undo").unwrap();
    assert_eq!(table.view().moves, ["A1", "B2", "C3", "D4"]);
    assert_eq!(
        table.send(BLACK, 5, "E5", Some(asked)),
        Err(ErrorCode::Stale)
    );
}

#[test]
fn spectators_words_reach_the_players_only_at_the_end() {
    let mut table = begun(json!({ "board": "9" }));
    let greeting = table.say("First", " hello ").unwrap();
    let advice = table.say("Third", "play E5").unwrap();
    let onlooker = Onlooker {
        seats: BLACK,
        ..Onlooker::default()
    };
    assert_eq!(
        table.document.change(onlooker),
        Some(SocketMessage::Said {
            seq: advice,
            message: None
        })
    );
    assert_eq!(table.heard_by(WHITE), ["hello"]);
    assert_eq!(table.heard_by(Seats::default()), ["hello", "play E5"]);
    assert_eq!(
        table.say("First", &"a".repeat(501)),
        Err(ErrorCode::BadRequest)
    );
    table.submit(Command::Strike(greeting)).unwrap();
    assert_eq!(
        table.submit(Command::Strike(greeting)),
        Err(ErrorCode::NotFound)
    );
    table.does(BLACK, "resign").unwrap();
    assert_eq!(table.heard_by(WHITE), ["play E5"]);
}

#[test]
fn aids_are_off_for_players_until_the_end_unless_agreed() {
    let mut table = begun(json!({ "board": "9" }));
    assert!(table.document.are_aids_off(BLACK) && table.seen_by(WHITE).you.aids_off);
    assert!(!table.document.are_aids_off(Seats::default()));
    table.does(BLACK, "resign").unwrap();
    assert!(!table.document.are_aids_off(BLACK));
    assert!(
        !begun(json!({ "board": "9", "aids": true }))
            .document
            .are_aids_off(BLACK)
    );
    assert!(
        !Table::new(json!({ "board": "9", "opponent": "engine" }))
            .document
            .are_aids_off(BLACK)
    );
}

#[test]
fn one_who_is_kept_waiting_can_end_the_game() {
    let clock = json!({ "type": "absolute", "main": 600 });
    for (clock, moves, patience, result) in [
        (&Value::Null, "A1 B2 C3", WEEK, "B+F"),
        (&Value::Null, "A1", WEEK, "Void"),
        (&clock, "A1", 5 * MINUTE, "Void"),
        (&clock, "A1 pass pass", 5 * MINUTE, "B+73.5"),
    ] {
        let mut table = begun(json!({ "board": "9", "clock": clock }));
        if table.wait(MINUTE).play(moves).view().phase == Phase::Counting {
            table.propose("");
            assert_eq!(
                table.wait(WEEK).does(BLACK, "claim"),
                Err(ErrorCode::WrongPhase)
            );
            table.does(BLACK, "accept").unwrap();
        }
        table
            .wait(patience - 1)
            .say("Second", "talk is no move")
            .unwrap();
        assert_eq!(table.view().online.unwrap().claim.unwrap().in_ms, 1);
        assert_eq!(table.does(BLACK, "claim"), Err(ErrorCode::WrongPhase));
        assert_eq!(
            table.wait(1).does(WHITE, "claim"),
            Err(ErrorCode::WrongPhase)
        );
        table.does(BLACK, "claim").unwrap();
        assert_eq!(table.view().result.unwrap().text, result);
        assert_eq!(table.document.listing().lobby, None);
    }
}

#[test]
fn a_rematch_needs_both_and_changes_colours_unless_there_is_a_handicap() {
    for (handicap, black) in [(0, "Second"), (2, "First")] {
        let mut table = begun(json!({ "board": "cube:3", "handicap": handicap }));
        assert_eq!(
            table.submit(Command::AskRematch(BLACK)),
            Err(ErrorCode::WrongPhase)
        );
        table.does(BLACK, "resign").unwrap();
        table.submit(Command::AskRematch(BLACK)).unwrap();
        table.does(WHITE, "decline-rematch").unwrap();
        assert!(table.document.rematch(WHITE, occasion(true), 0).is_none());
        table.submit(Command::AskRematch(BLACK)).unwrap();
        assert!(table.document.rematch(BLACK, occasion(true), 0).is_none());
        let next = Table::of(table.document.rematch(WHITE, occasion(true), 0).unwrap());
        assert_eq!(
            (&*next.view().players.black.name, next.view().board),
            (black, table.view().board)
        );
        table
            .submit(Command::Rematch(WHITE, "next".into()))
            .unwrap();
        assert_eq!(
            table.submit(Command::Rematch(WHITE, "again".into())),
            Err(ErrorCode::WrongPhase)
        );
        assert_eq!(table.view().online.unwrap().rematch.unwrap(), "next");
    }
}

#[test]
fn a_game_leaves_one_list_only_once_it_is_over() {
    let mut table = begun(json!({ "board": "9" }));
    assert!(table.document.listing().lobby.is_some());
    assert_eq!(
        table.submit(Command::Leave(BLACK)),
        Err(ErrorCode::WrongPhase)
    );
    table
        .submit(Command::Forfeit("secret-First".into()))
        .unwrap();
    assert_eq!(table.view().result.unwrap().text, "W+F");
    table.submit(Command::Leave(BLACK)).unwrap();
    let people = table.document.listing().people.unwrap();
    assert_eq!(
        (people.black, people.white),
        (None, Some("secret-Second".into()))
    );
}

#[test]
fn a_short_message_tells_all_that_a_move_changes() {
    let mut table = begun(json!({ "board": "9", "clock": { "type": "absolute", "main": 60 } }));
    let onlooker = |table: &Table| Onlooker {
        seats: WHITE,
        owner: false,
        now: table.now,
    };
    // It ends by taking a ko, with a suicide point in the corner.
    for at in "A2 E5 B1 D4 D5 E3 C4 F4 D3 J9 E4".split(' ') {
        let mut view = table.seen_by(WHITE);
        table.wait(700).play(at);
        let Some(SocketMessage::Moved { moved }) = table.document.change(onlooker(&table)) else {
            panic!("{at}")
        };
        let whole = table.seen_by(WHITE);
        let is_free = |point: &&IllegalPoint| point.reason != IllegalReason::Occupied;
        assert!(whole.illegal.iter().filter(is_free).eq(&moved.forbidden));
        assert!(at != "E4" || moved.forbidden.len() == 2);
        view.moves.push(moved.at);
        view.nodes.push(moved.node);
        view.online.as_mut().unwrap().claim = moved.claim;
        let folded = GameView {
            seq: moved.seq,
            current: view.current + 1,
            to_move: moved.to_move,
            clock: moved.clock,
            you: moved.you,
            legal: whole.legal.clone(),
            illegal: whole.illegal.clone(),
            ..view
        };
        assert_eq!(folded, whole);
    }
    table.play("pass pass");
    assert_eq!(table.document.change(onlooker(&table)), None);
}
