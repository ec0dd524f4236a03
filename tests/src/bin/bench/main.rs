//! Prints the figures in `docs/performance.md`, as one table, and fails if a target is missed.
//!
//! Arguments choose parts: `scenes`, `loading`, `waits`, `input`, `solvers`, `desktop` and `engines`, which are the default;
//! `matches` and `builds`, which are long; and `profile`, perhaps with a scene's name.

mod desktop;
mod engines;
mod handheld;
mod solvers;
mod work;

use std::process::ExitCode;

/// Prints each row as it comes.
#[derive(Default)]
struct Table {
    misses: usize,
}

impl Table {
    fn row(&mut self, figure: &str, value: &str, target: &str, is_met: bool) {
        self.misses += usize::from(!is_met);
        println!("| {figure} | {value} | {target}{} |", if is_met { "" } else { " **missed**" });
    }

    fn note(&mut self, figure: &str, value: &str) {
        self.row(figure, value, "", true);
    }
}

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let mut parts: Vec<&str> = arguments.iter().map(String::as_str).collect();
    if let ["profile", ref words @ ..] = parts[..] {
        match words {
            [] => handheld::profile_all(),
            _ => handheld::profile(words),
        }
        return ExitCode::SUCCESS;
    }
    if parts.is_empty() {
        parts = vec!["scenes", "loading", "waits", "input", "solvers", "desktop", "engines"];
    }
    let mut table = Table::default();
    println!("| Figure | Measured | Target |\n|---|---|---|");
    for part in parts {
        match part {
            "scenes" => handheld::scenes(&mut table),
            "loading" => handheld::loading(&mut table),
            "waits" => handheld::waits(&mut table),
            "input" => handheld::input(&mut table),
            "solvers" => solvers::timings(&mut table),
            "matches" => solvers::matches(&mut table),
            "builds" => handheld::find_busiest_builds(),
            "desktop" => desktop::figures(&mut table),
            "engines" => engines::figures(&mut table),
            other => {
                eprintln!(
                    "there is no part called `{other}`: try scenes, loading, waits, input, solvers, desktop, engines, matches, builds or profile [SCENE]"
                );
                return ExitCode::from(2);
            }
        }
    }
    ExitCode::from(u8::from(table.misses > 0))
}
