//! Boards, points, results and rule sets by name: what is read is written so that it reads back.
#![no_main]

use std::fmt::{Debug, Display};
use std::str::FromStr;
use std::sync::{Arc, LazyLock};

use ranka_rules::{Board, Grid, Outcome, RuleSet};
use ranka_surface::{Shape, parse_board};

static BOARDS: LazyLock<[Arc<Board>; 4]> =
    LazyLock::new(|| ["2", "19", "52x31", "cube:3"].map(|name| parse_board(name).unwrap()));

fn comes_back<T: FromStr + Display + Debug + PartialEq>(text: &str) {
    if let Ok(value) = text.parse::<T>() {
        assert_eq!(value.to_string().parse().ok(), Some(value));
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    comes_back::<Grid>(text);
    comes_back::<Shape>(text);
    comes_back::<Outcome>(text);
    comes_back::<RuleSet>(text);
    for board in &*BOARDS {
        if let Ok(played) = board.parse_move(text) {
            assert!(
                played
                    .point()
                    .is_none_or(|point| point.index() < board.point_count())
            );
            assert_eq!(board.parse_move(&board.move_name(played)), Ok(played));
        }
    }
});
