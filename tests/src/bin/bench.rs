//! Prints the figures in `docs/performance.md`. With `--profile`, each scene's hottest functions too.

use lob_tests::desktop::Desktop;
use lob_tests::handheld::{BOARDS, Run, Scenario};
use lob_tests::script;

/// The custom match's rows, set to four teams of four with an Ace going first.
const SIXTEEN: &str = "a down down down a left down down right down right down right right a a";
/// The same with a person going first, who throws a cluster at the neighbours.
const CLUSTER: &str = "a down down down a down down right down right down right right a a 100 up 100 x right right right a a:200";

/// A name, the presses that lead up to it, and those that are measured.
const SCENES: [(&str, &str, &str); 10] = [
    ("Title", "400", "1000"),
    ("Artillery's menu", "a 300", "1000"),
    ("Level 4 thinking, 16 characters", SIXTEEN, "1200"),
    ("A cluster among 16 characters", CLUSTER, "3000"),
    ("Practice range, charging", "a up a a 200", "a:1500"),
    ("Archery's hunt, with the coach", "down a up up a a x 200", "a:900 2000"),
    ("Archery's volley, with the coach", "down a up a a 200", "x a:900 500"),
    ("Hop, racing a ghost that plans", "up a down down a a 200", "a:650 2000"),
    ("Hop, Monte Carlo thinking", "up a up up a down a a", "1500"),
    ("Hop, the learner training", "up a up up a up a 200", "1500"),
];

fn main() {
    let shows_profile = std::env::args().any(|argument| argument == "--profile");
    println!(
        "| Scene | Board | Frames a second | Longest gap | Processor busy | Deepest stack |\n|---|---|---|---|---|---|"
    );
    for (name, lead_up, measured) in SCENES {
        let from_ms = script::edges(400.0, lead_up).1;
        let runs = std::thread::scope(|scope| {
            let run = |board| {
                let mut scenario = Scenario::new(board, &format!("{lead_up} {measured}"));
                scenario.profile_ms = shows_profile.then_some(from_ms);
                scenario.run()
            };
            BOARDS.map(|board| scope.spawn(move || run(board))).map(|thread| thread.join().unwrap())
        });
        for (board, run) in BOARDS.iter().zip(&runs) {
            println!("| {name} | {board} | {} |", frame_figures(run, from_ms));
        }
        let profile = runs[0].profile();
        let total: u64 = profile.iter().map(|(_, cycles)| cycles).sum();
        for (function, cycles) in profile.iter().take(16) {
            println!("    {:4.1}% {function}", 100.0 * *cycles as f64 / total as f64);
        }
    }
    for board in BOARDS {
        let run = Scenario::new(board, "").run();
        println!(
            "Power-on to title, {board}: {:.0} ms",
            run.frames.iter().find(|frame| frame.visible).unwrap().end_ms
        );
    }
    if cfg!(target_os = "linux") {
        key_timing();
    }
}

fn frame_figures(run: &Run, from_ms: f64) -> String {
    let frames =
        &run.frames[run.frames.partition_point(|frame| frame.end_ms < from_ms - 100.0).max(2)..];
    let (first, last) = (&frames[0], &frames[frames.len() - 1]);
    let elapsed = last.end_ms - first.end_ms;
    let gap = frames.windows(2).map(|pair| pair[1].end_ms - pair[0].end_ms).fold(0.0, f64::max);
    let (rate, busy) = (
        1000.0 * (frames.len() - 1) as f64 / elapsed,
        100.0 * (last.busy_ms - first.busy_ms) / elapsed,
    );
    format!(
        "{rate:.1} | {gap:.1} ms | {busy:.0}% | {:.1} KiB",
        f64::from(run.deepest_stack) / 1024.0
    )
}

fn key_timing() {
    const HOLD_MS: u64 = 708;
    let desktop = Desktop::open("artillery", 3);
    (0..21).for_each(|_| desktop.hold("space", HOLD_MS));
    let mut errors: Vec<u64> =
        script::holds(&desktop.replay(), "a").iter().map(|held| held.abs_diff(HOLD_MS)).collect();
    errors.sort_unstable();
    let (median, worst) = (errors[errors.len() / 2], errors[errors.len() - 1]);
    println!(
        "A {HOLD_MS} ms key in the window, {} times: off by {median} ms (median), {worst} ms at worst",
        errors.len()
    );
}
