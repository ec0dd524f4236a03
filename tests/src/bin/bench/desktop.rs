//! The release build of `lob`, on this machine.

use std::fmt::Write;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use lob_core::{GameId, RULES};
use lob_tests::desktop::{Desktop, lob};
use lob_tests::script;

use crate::Table;

const HOUR_MS: u64 = 3_600_000;
/// How much longer ten hours may take than one. A steady cost gives 10, give or take a wall clock's
/// noise. A cost that grew with the time played would give far more.
const MAX_RATIO: f64 = 15.0;

pub fn figures(table: &mut Table) {
    for game in GameId::ALL {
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
            &format!("1,000; {MAX_RATIO} times"),
            speed >= 1000.0 && long <= MAX_RATIO * short,
        );
    }
    if cfg!(target_os = "linux") {
        key_timing(table);
        window_load(table);
    }
}

/// A shot every three seconds. Returns the best of three times in seconds, the peak memory where the
/// system tells it, and the file's size, both in KiB.
fn replay(game: GameId, hours: u64) -> (f64, u64, usize) {
    let mut text = format!("lob-replay 1\nseed 1\nrules {RULES}\ngame {}\n", game.name());
    for at_ms in (1000..hours * HOUR_MS).step_by(3000) {
        writeln!(text, "{at_ms} a down\n{} a up", at_ms + 600 + at_ms / 3000 % 200).unwrap();
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, &text).unwrap();
    let mut peak_kib = 0;
    let seconds = [(); 3].map(|()| {
        let start = Instant::now();
        peak_kib = peak_memory_kib(lob().arg("replay").arg(file.path()));
        start.elapsed().as_secs_f64()
    });
    (seconds.into_iter().fold(f64::MAX, f64::min), peak_kib, text.len() / 1024)
}

/// Runs it to its end. It is 0 where the system does not tell.
fn peak_memory_kib(command: &mut Command) -> u64 {
    let mut child = command.stdout(Stdio::null()).spawn().unwrap();
    let mut peak_kib = 0;
    while child.try_wait().unwrap().is_none() {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let kib = status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse().ok());
        peak_kib = kib.unwrap_or(peak_kib);
        std::thread::sleep(Duration::from_millis(1));
    }
    assert!(child.wait().unwrap().success());
    peak_kib
}

fn window_load(table: &mut Table) {
    let desktop = Desktop::open_on("artillery --seed 1", (1920, 1080), None);
    let playing = processor_percent(&desktop);
    desktop.hold("p", 40);
    let paused = processor_percent(&desktop);
    desktop.xdotool("search --name Lob windowunmap --sync");
    let hidden = processor_percent(&desktop);
    table.row(
        "The window's share of a core",
        &format!("{playing:.1}% in play, {paused:.1}% paused, {hidden:.1}% hidden"),
        "hidden, under a quarter of play",
        hidden < playing / 4.0,
    );
}

/// The game's own processor time over ten seconds, which leaves out the X server's.
fn processor_percent(desktop: &Desktop) -> f64 {
    let used_hundredths = || {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", desktop.process())).unwrap();
        let user_and_system = stat.split(' ').skip(13).take(2);
        user_and_system.map(|field| field.parse::<f64>().unwrap()).sum::<f64>()
    };
    let start = Instant::now();
    let before = used_hundredths();
    std::thread::sleep(Duration::from_secs(10));
    (used_hundredths() - before) / start.elapsed().as_secs_f64()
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
