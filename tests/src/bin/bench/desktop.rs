//! The release build of `lob`, on this machine.

use std::fmt::Write;
use std::process::Stdio;
use std::time::{Duration, Instant};

use lob_core::{Game, RULES};
use lob_tests::desktop::{Desktop, lob};
use lob_tests::script;

use crate::Table;

const HOUR_MS: u64 = 3_600_000;

pub fn figures(table: &mut Table) {
    for game in Game::ALL {
        let [(short, short_kib, _), (long, long_kib, file_kib)] =
            [1, 10].map(|hours| replay(*game, hours));
        let speed = (10 * HOUR_MS) as f64 / 1000.0 / long;
        let value = format!(
            "{speed:.0} times real time; {:.1} times as long as one hour; {long_kib} KiB against {short_kib}, for a file of {file_kib}",
            long / short
        );
        table.row(
            &format!("Ten hours of {}, replayed", game.name()),
            &value,
            "1,000",
            speed >= 1000.0,
        );
    }
    if cfg!(target_os = "linux") {
        key_timing(table);
    }
}

/// A shot every three seconds. Returns the best of three times in seconds, the peak memory where the
/// system tells it, and the file's size, both in KiB.
fn replay(game: Game, hours: u64) -> (f64, u64, usize) {
    let mut text = format!("lob-replay 1\nseed 1\nrules {RULES}\ngame {}\n", game.name());
    for at_ms in (1000..hours * HOUR_MS).step_by(3000) {
        writeln!(text, "{at_ms} a down\n{} a up", at_ms + 600 + at_ms / 3000 % 200).unwrap();
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, &text).unwrap();
    let mut peak_kib = 0;
    let seconds = [(); 3].map(|()| {
        let start = Instant::now();
        let mut child = lob().arg("replay").arg(file.path()).stdout(Stdio::null()).spawn().unwrap();
        while child.try_wait().unwrap().is_none() {
            let status =
                std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
            let kib = status.lines().find_map(|line| {
                line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse().ok()
            });
            peak_kib = kib.unwrap_or(peak_kib);
            std::thread::sleep(Duration::from_millis(1));
        }
        assert!(child.wait().unwrap().success());
        start.elapsed().as_secs_f64()
    });
    (seconds.into_iter().fold(f64::MAX, f64::min), peak_kib, text.len() / 1024)
}

fn key_timing(table: &mut Table) {
    const HOLD_MS: u64 = 708;
    let desktop = Desktop::open("artillery", 3);
    (0..21).for_each(|_| desktop.hold("space", HOLD_MS));
    let mut errors: Vec<u64> =
        script::holds(&desktop.replay(), "a").iter().map(|held| held.abs_diff(HOLD_MS)).collect();
    errors.sort_unstable();
    let median = errors[errors.len() / 2];
    let worst = errors[errors.len() - 1];
    table.note(
        &format!("A {HOLD_MS} ms key in the window, {} times", errors.len()),
        &format!("off by {median} ms (median), {worst} at worst"),
    );
}
