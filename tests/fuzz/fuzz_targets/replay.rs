//! Any bytes as a replay, and as a handheld's log. What is accepted must play.

#![no_main]

use lob::{Session, replay_from_log};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let from_log = replay_from_log(&String::from_utf8_lossy(bytes), None).unwrap_or_default();
    for mut session in [bytes, from_log.as_bytes()].into_iter().flat_map(Session::of_replay) {
        while !session.is_over() && session.next_tick_ms() <= 300 && session.tick().is_ok() {}
    }
});
