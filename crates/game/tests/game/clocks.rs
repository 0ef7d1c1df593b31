//! Clocks, with the time given.

use ranka_game::{
    Command,
    wire::{ClockFace, Colour, ErrorCode, MoveRequest},
};
use serde_json::{Value, json};

use crate::{BLACK, Reply, Table, WHITE};

/// A game in which Black's clock has just begun to run.
fn timed(clock: Value) -> Table {
    let mut table = Table::new(json!({ "board": "19", "clock": clock }));
    table.wait(1_000_000).play("A1").wait(1_000_000).play("T19");
    table
}

impl Table {
    /// Plays the next free point of the second column onwards, `elapsed` into the turn.
    fn move_after(&mut self, elapsed: u64, spent: Option<u32>) -> Reply {
        let view = self.wait(elapsed).view();
        let request = MoveRequest {
            number: view.moves.len() as u32 + 1,
            at: view.board.point_names[view.moves.len() * 2 + 38].clone(),
            after: None,
            spent,
        };
        self.submit(Command::Move(self.document.people(), request))
    }

    /// Black takes this long with no lag, and White no time at all.
    fn black_takes(&mut self, time: u32) -> [u32; 4] {
        self.move_after(time.into(), Some(time)).unwrap();
        self.move_after(0, Some(0)).unwrap();
        let ClockFace {
            main_ms,
            period_ms,
            periods,
            stones,
        } = self.view().clock.unwrap().faces.black;
        [main_ms, period_ms, periods, stones]
    }

    fn check_clock(&mut self) -> Option<String> {
        self.submit(Command::CheckClock).unwrap();
        self.view().result.map(|result| result.text)
    }
}

#[test]
fn clocks_start_when_both_have_moved() {
    let mut table =
        Table::new(json!({ "board": "9", "clock": { "type": "absolute", "main": 60 } }));
    assert_eq!(table.play("A1").wait(10_000_000).check_clock(), None);
    assert_eq!(table.document.listing().due_at, None);
    let clock = table.play("B2").wait(1_500).view().clock.unwrap();
    assert_eq!(
        (clock.running, clock.elapsed_ms),
        (Some(Colour::Black), 1_500)
    );
    assert_eq!(
        [clock.faces.black.main_ms, clock.faces.white.main_ms],
        [60_000; 2]
    );
}

#[test]
fn fischer_adds_after_each_move() {
    let mut table = timed(json!({ "type": "fischer", "main": 60, "increment": 10 }));
    assert_eq!(table.black_takes(25_000), [45_000, 0, 0, 0]);
    assert_eq!(table.black_takes(45_000), [10_000, 0, 0, 0]);
    assert_eq!(table.view().clock.unwrap().faces.white.main_ms, 80_000);
}

#[test]
fn byo_yomi_loses_only_the_periods_that_run_out() {
    let mut table = timed(json!({ "type": "byo-yomi", "main": 60, "period": 30, "periods": 4 }));
    assert_eq!(table.black_takes(50_000), [10_000, 30_000, 4, 0]);
    assert_eq!(table.black_takes(40_000), [0, 30_000, 4, 0]);
    assert_eq!(table.black_takes(30_001), [0, 30_000, 3, 0]);
    assert_eq!(table.black_takes(90_000), [0, 30_000, 1, 0]);
    assert_eq!(
        table.move_after(30_001, Some(30_001)),
        Err(ErrorCode::WrongPhase)
    );
}

#[test]
fn canadian_renews_the_period_after_its_stones() {
    let mut table = timed(json!({ "type": "canadian", "main": 10, "period": 60, "stones": 3 }));
    assert_eq!(table.black_takes(9_000), [1_000, 60_000, 0, 3]);
    assert_eq!(table.black_takes(21_000), [0, 40_000, 0, 2]);
    assert_eq!(table.black_takes(30_000), [0, 10_000, 0, 1]);
    assert_eq!(table.black_takes(10_000), [0, 60_000, 0, 3]);
}

#[test]
fn the_game_is_lost_once_the_allowance_is_over_too() {
    let mut table = timed(json!({ "type": "absolute", "main": 60 }));
    assert_eq!(table.document.listing().due_at, Some(table.now + 62_001));
    assert_eq!(table.wait(62_000).check_clock(), None);
    assert_eq!(
        table.move_after(1, Some(59_000)),
        Err(ErrorCode::WrongPhase)
    );
    assert_eq!(
        table.act_as(BLACK, json!({ "type": "resign" })),
        Err(ErrorCode::WrongPhase)
    );
    assert_eq!(table.check_clock().unwrap(), "W+T");
    let clock = table.view().clock.unwrap();
    assert_eq!((clock.running, clock.faces.black.main_ms), (None, 0));
    assert_eq!(table.document.listing().due_at, None);
    let sgf = String::from_utf8(table.document.sgf().unwrap()).unwrap();
    assert!(sgf.contains("RE[W+T]") && sgf.contains("TM[60]"), "{sgf}");
}

#[test]
fn a_move_made_with_time_showing_counts_though_it_arrives_late() {
    for spent in [Some(59_900), None] {
        let mut table = timed(json!({ "type": "absolute", "main": 60 }));
        table.move_after(61_900, spent).unwrap();
        let left = table.view().clock.unwrap().faces.black.main_ms;
        assert_eq!(left, 60_000 - spent.unwrap_or(60_000));
    }
}

#[test]
fn a_client_that_claims_to_take_no_time_gains_only_the_reserve() {
    let mut table = timed(json!({ "type": "absolute", "main": 600 }));
    for _ in 0..40 {
        table.move_after(5_000, Some(0)).unwrap();
        table.move_after(0, Some(9_999)).unwrap();
    }
    let faces = table.view().clock.unwrap().faces;
    assert_eq!(
        faces.black.main_ms,
        600_000 - 40 * 5_000 + 10_000 + 39 * 500
    );
    assert_eq!(faces.white.main_ms, 600_000);
}

#[test]
fn the_count_stops_the_clocks_and_an_undo_earns_no_increment() {
    let mut table = timed(json!({ "type": "fischer", "main": 60, "increment": 10 }));
    table.play("pass pass").propose("");
    assert_eq!(table.wait(10_000_000).check_clock(), None);
    table.act("resume").unwrap();
    table
        .wait(4_000)
        .act_as(WHITE, json!({ "type": "ask-undo" }))
        .unwrap();
    table
        .wait(1_000)
        .act_as(BLACK, json!({ "type": "allow-undo" }))
        .unwrap();
    let clock = table.view().clock.unwrap();
    assert_eq!((clock.running, clock.elapsed_ms), (Some(Colour::White), 0));
    assert_eq!(clock.faces.black.main_ms, 65_000);
}

#[test]
fn a_server_that_wakes_before_its_last_event_charges_nothing() {
    let mut table = timed(json!({ "type": "absolute", "main": 60 }));
    table.now -= 900;
    assert_eq!(table.black_takes(0), [60_000, 0, 0, 0]);
    assert_eq!(table.wait(900).view().clock.unwrap().elapsed_ms, 0);
}

#[test]
fn clocks_that_cannot_be_are_refused_by_name() {
    for (clock, opponent, cause) in [
        (
            json!({ "type": "absolute", "main": 0 }),
            "person",
            "main time",
        ),
        (
            json!({ "type": "absolute", "main": u32::MAX }),
            "person",
            "main time",
        ),
        (
            json!({ "type": "fischer", "main": 5, "increment": u32::MAX }),
            "person",
            "increment",
        ),
        (
            json!({ "type": "byo-yomi", "main": 0, "period": 0, "periods": 1 }),
            "person",
            "period",
        ),
        (
            json!({ "type": "canadian", "main": 0, "period": 9, "stones": 0 }),
            "person",
            "stones",
        ),
        (
            json!({ "type": "absolute", "main": 60 }),
            "engine",
            "computer",
        ),
    ] {
        let request = json!({ "board": "9", "clock": clock, "opponent": opponent });
        let refusal = Table::create(request, true).err().unwrap();
        assert!(refusal.message.contains(cause), "{refusal}");
    }
    let mut longest = timed(json!({ "type": "fischer", "main": 2_592_000, "increment": 604_800 }));
    for _ in 0..5 {
        assert_eq!(longest.black_takes(0)[0], 2_592_000_000);
    }
}
