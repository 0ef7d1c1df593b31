//! GTP command lines: each gets one well-formed reply, or none if it is blank.
#![no_main]

use std::cell::RefCell;
use std::time::Duration;

use ranka_engine::gtp::{Gtp, Host};
use ranka_engine::{Network, PlayerOptions, Strength};
use ranka_record::Record;
use ranka_rules::{Board, RuleSet};

/// These run the network, which would take all the time.
const THINKING: [&str; 4] = ["genmove", "final_s", "place_free", "raw-nn"];

thread_local!(static SENT: RefCell<String> = RefCell::default());

struct OneRecord;

impl Host for OneRecord {
    fn now(&self) -> Duration {
        Duration::ZERO
    }

    fn send(&self, text: &str) {
        SENT.with_borrow_mut(|sent| *sent += text);
    }

    fn has_input(&self) -> bool {
        true
    }

    fn wait_for_input(&self) {}

    fn read_record(&self, path: &str) -> Result<Record, String> {
        let file = b"(;SZ[5]KM[2]AB[dd];W[bb];B[];W[cc])";
        let found = ranka_record::read(file).ok().filter(|_| path == "game.sgf");
        Ok(found.ok_or(format!("no\n\n{path}"))?.record)
    }
}

libfuzzer_sys::fuzz_target!(|script: &str| {
    let options = PlayerOptions {
        strength: Strength::Visits(1),
        threads: 1,
        seed: 1,
    };
    let (host, board) = (Box::new(OneRecord), Board::grid(9, 9).unwrap());
    let mut gtp = Gtp::new(host, Network::built_in(), options, board, RuleSet::Chinese);
    for line in script.lines() {
        let plain = line.replace(char::is_control, "");
        if THINKING.iter().any(|command| plain.contains(command)) {
            continue;
        }
        if let Some(mut reply) = gtp.execute(line) {
            reply.text.insert_str(0, &SENT.take());
            assert!(reply.text.starts_with(['=', '?']), "{reply:?}");
            assert_eq!(
                reply.text.find("\n\n"),
                Some(reply.text.len() - 2),
                "{reply:?}"
            );
        }
    }
});
