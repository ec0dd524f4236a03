//! The frozen engines, in the release build of `lob`.

use std::path::Path;
use std::time::Instant;

use lob_tests::desktop::lob;
use lob_tests::{RELEASES, replays_in};

use crate::Table;

const TARGET: f64 = 200.0;
/// A shorter replay takes too little time to tell apart from starting the program.
const SHORTEST_SECONDS: f64 = 10.0;

pub fn figures(table: &mut Table) {
    for (release, rules) in RELEASES {
        release_figures(table, release, rules);
    }
}

fn release_figures(table: &mut Table, release: &str, rules: u32) {
    let empty = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&empty, format!("lob-replay 1\nrules {rules}\nseed 1\n0 end")).unwrap();
    let (_, start) = time(empty.path());
    let start_ms = format!("{:.0} ms", 1000.0 * start);
    table.note(&format!("Starting `lob` and the rules {rules} engine"), &start_ms);

    for folder in ["replays", "golden"] {
        let mut total_length = 0.0;
        let mut total_taken = 0.0;
        let mut slowest = f64::MAX;
        for path in replays_in(&format!("tests/fixtures/{release}/{folder}")) {
            let (length, taken) = time(&path);
            total_length += length;
            total_taken += taken;
            if length >= SHORTEST_SECONDS && taken > start {
                slowest = slowest.min(length / (taken - start));
            }
        }
        row(
            table,
            &format!("All of `{release}/{folder}`, with every start"),
            total_length / total_taken,
        );
        row(
            table,
            &format!("Its slowest of {SHORTEST_SECONDS} s or more, less the start"),
            slowest,
        );
    }
}

fn row(table: &mut Table, figure: &str, speed: f64) {
    table.row(figure, &format!("{speed:.0} times real time"), &TARGET.to_string(), speed >= TARGET);
}

/// How long a replay is, and the best of five times that `lob replay` takes, both in seconds.
fn time(replay: &Path) -> (f64, f64) {
    let mut length = 0.0;
    let mut best = f64::MAX;
    for _ in 0..5 {
        let start = Instant::now();
        let output = lob().args(["replay", "--json"]).arg(replay).output().unwrap();
        best = best.min(start.elapsed().as_secs_f64());
        assert!(output.status.success(), "{} does not play", replay.display());
        let summary: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        length = summary["time_ms"].as_f64().unwrap() / 1000.0;
    }
    (length, best)
}
