//! What the browser's tests need from Rust, as JSON.
//!
//! `presses ID` prints the edges of a stage's solution. `share` plays Artillery's first puzzle on the
//! emulated handheld, with one miss, and prints what `lob share` then reads, with the handheld's replay.

use std::process::Command;

use lob_tests::handheld::{BOARDS, Scenario};
use serde_json::{Value, json};

fn presses(id: &str) -> Value {
    let edges = lob_tests::solution_edges(id).into_iter();
    edges
        .map(|edge| json!({"atMs": edge.at_ms, "button": edge.button.name(), "down": edge.down}))
        .collect()
}

fn share() -> Value {
    let mut scenario = Scenario::new(BOARDS[1], "@artillery @puzzles a 300 a:200 4500 a:540 5000");
    let end_ms = scenario.draw_only_pictures().end_ms as u64;
    let mut link = String::new();
    let run = scenario.run_with_cable(|cable| {
        let lob = std::env::current_exe().unwrap().with_file_name("lob-headless");
        let output = Command::new(lob).args(["share", "--port", &cable.port]).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        link = String::from_utf8(output.stdout).unwrap();
    });
    json!({"link": link.trim(), "replay": run.replay(end_ms)})
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match &arguments[..] {
        [what, id] if what == "presses" => println!("{}", presses(id)),
        [what] if what == "share" => println!("{}", share()),
        _ => panic!("expected `presses ID` or `share`"),
    }
}
