//! The WebAssembly module's imports and exports. `web/src/pocket/worker.ts` is the other side.
#![allow(unsafe_code, reason = "naming an import or an export counts as unsafe")]

use std::{cell::RefCell, time::Duration};

use ranka_service::Machine;

use crate::Pocket;

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    safe fn now() -> f64;
    safe fn elapsed() -> f64;
    safe fn random() -> u64;
    safe fn send(json: *const u8, json_length: usize, bytes: *const u8, length: usize);
    safe fn panicked(text: *const u8, length: usize);
}

fn start() -> Pocket {
    std::panic::set_hook(Box::new(|cause| {
        let text = cause.to_string();
        panicked(text.as_ptr(), text.len());
    }));
    let machine = Machine {
        threads: 1,
        now: || now() as i64,
        elapsed: || Duration::from_secs_f64(elapsed() / 1000.0),
        random: || random(),
    };
    Pocket::new(machine, |json, bytes| {
        send(json.as_ptr(), json.len(), bytes.as_ptr(), bytes.len());
    })
}

thread_local! {
    static POCKET: RefCell<Pocket> = RefCell::new(start());
    static INBOX: RefCell<Vec<u8>> = RefCell::default();
}

/// Where to write a message: its bytes, and then its JSON.
#[unsafe(no_mangle)]
extern "C" fn inbox(length: usize) -> *mut u8 {
    INBOX.set(vec![0; length]);
    INBOX.with_borrow_mut(Vec::as_mut_ptr)
}

#[unsafe(no_mangle)]
extern "C" fn deliver(bytes_length: usize) {
    let mut bytes = INBOX.take();
    let json = bytes.split_off(bytes_length);
    POCKET.with_borrow_mut(|pocket| pocket.deliver(&json, bytes));
}
