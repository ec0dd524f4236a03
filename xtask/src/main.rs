//! Lob's chores. Each installs whatever it needs first.

mod board;
mod chip;
mod dist;
mod firmware;
mod flash;
mod freeze;
mod git;
mod needs;
mod paths;
mod shell;
mod sizes;
mod toolchain;
mod uf2;
mod web;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{Command, ExitCode};

use anyhow::Result;
use clap::Parser;
use lob_board::Board;

use crate::needs::Need;
use crate::shell::{cargo, root, run, together};

/// Lob's chores. Each installs whatever it needs first, and asks before it does.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Chore {
    /// Build the desktop game, and run it with ARGS
    #[command(disable_help_flag = true)]
    Play {
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        args: Vec<OsString>,
    },
    /// Run every test, the emulated handheld's, the window's and the browser's included
    Test,
    /// Write target/lob-BOARD.uf2 and .elf, and print their sizes
    Firmware {
        /// Just this board: a name from firmware/boards, or a TOML file of your own [default: all]
        #[arg(long)]
        board: Option<String>,
    },
    /// Say where each board's flash, RAM and stack go, largest first
    Sizes {
        /// Just this board [default: all]
        #[arg(long)]
        board: Option<String>,
    },
    /// Build the firmware, and put it on a board that is plugged in as a drive
    Flash {
        /// A name from firmware/boards, or a TOML file of your own
        #[arg(long)]
        board: String,
        /// Use a debug probe, by probe-rs, and show the log
        #[arg(long)]
        probe: bool,
        /// Where the board's drive is mounted [default: look for it]
        #[arg(long, value_name = "FOLDER", conflicts_with = "probe")]
        drive: Option<PathBuf>,
    },
    /// Write the browser game to target/web, as static files, with each board's UF2
    Web {
        /// Then serve it on localhost
        #[arg(long)]
        serve: bool,
        #[arg(long, default_value_t = 8000, requires = "serve")]
        port: u16,
    },
    /// Print the figures that the docs quote
    Bench {
        /// Any of scenes, loading, waits, input, solvers, desktop, engines, matches and builds; `balance`, and perhaps a game; or `profile`, and perhaps a scene's name, a time and a length in ms
        parts: Vec<String>,
    },
    /// Find the presses that earn stages' three stars, and write them as their solutions
    Solve {
        /// [default: every stage whose kept solution does not earn them]
        ids: Vec<String>,
    },
    /// Say how many tries the ordinary player needs at stage files
    Tries {
        /// The files, and perhaps how many tries to make [default: 60]. With `hold`, count the wins of one repeated press instead
        #[arg(required = true)]
        files: Vec<String>,
    },
    /// Gather the UF2s, the desktop game and the browser game in target/dist, with checksums and licences
    Dist,
    /// Check formatting, lints, docs and types
    Lint,
    /// Remake the pictures in the docs
    Pictures,
    /// Rewrite the tables of weapons, stages and other content in the docs, from the game's own
    Tables,
    /// Rewrite the checksums of the replays in tests/golden. Their pictures are left as they are
    Checksums,
    /// Build a commit's core as the frozen engine for its rules, in simulator/engines
    Freeze { commit: String },
}

fn main() -> ExitCode {
    let chore = Chore::parse();
    // Any Rust can build the desktop game, and a frozen engine needs that of its own commit.
    if !matches!(chore, Chore::Play { .. } | Chore::Freeze { .. })
        && let Err(error) = toolchain::pin()
    {
        return report(error);
    }
    let outcome = match chore {
        Chore::Play { args } => return play(&args).unwrap_or_else(report),
        Chore::Test => test(),
        Chore::Firmware { board } => {
            board::find_or_all(board.as_deref()).and_then(|boards| firmware::build(&boards))
        }
        Chore::Sizes { board } => {
            board::find_or_all(board.as_deref()).and_then(|boards| sizes::print(&boards))
        }
        Chore::Flash { board, probe: true, .. } => {
            board::find(&board).and_then(|board| flash::by_probe(&board))
        }
        Chore::Flash { board, drive, .. } => {
            board::find(&board).and_then(|board| flash::by_drive(&board, drive))
        }
        Chore::Bench { parts } if parts.first().is_some_and(|part| part == "balance") => {
            playtest(&parts)
        }
        Chore::Bench { parts } => bench(&parts),
        Chore::Solve { ids } => playtest(&[vec!["solve".into()], ids].concat()),
        Chore::Tries { files } => playtest(&[vec!["tries".into()], files].concat()),
        Chore::Dist => lob().and_then(|_| dist::gather()),
        Chore::Web { serve, port } => web::web(serve.then_some(port)),
        Chore::Freeze { commit } => freeze::freeze(&commit),
        Chore::Lint => lint(),
        Chore::Pictures => pictures(),
        Chore::Tables => run(cargo("run --quiet --locked --package lob-tests --bin tables")),
        Chore::Checksums => run(cargo("run --quiet --locked --package lob-tests --bin checksums")),
    };
    outcome.map_or_else(report, |()| ExitCode::SUCCESS)
}

fn report(error: anyhow::Error) -> ExitCode {
    eprintln!("xtask: {error:#}");
    ExitCode::FAILURE
}

/// Builds the desktop game, and returns the command that runs it.
fn lob() -> Result<Command> {
    needs::provide(&[Need::Sdl2])?;
    run(cargo("build --release --locked --package lob"))?;
    Ok(Command::new(root().join("target/release/lob")))
}

fn play(args: &[OsString]) -> Result<ExitCode> {
    let status = lob()?.args(args).status()?;
    Ok(ExitCode::from(status.code().map_or(1, |code| code as u8)))
}

/// Installs what the desktop game, the firmware and the emulated handheld need.
fn provide_for_handheld() -> Result<()> {
    needs::provide(&[Need::Sdl2, Need::Node, Need::Xvfb, Need::NodePackages(shell::HANDHELD)])?;
    needs::provide(&chip::CHIPS.map(|chip| Need::Target(chip::names(chip).target)))
}

fn test() -> Result<()> {
    provide_for_handheld()?;
    web::provide_for_tests()?;
    together(|| run(for_tests("build --bins --tests")), || web::web(None))?;
    run(shell::npm("test"))?;
    together(test_rust, web::test)
}

fn test_rust() -> Result<()> {
    // The ignored tests are those that need more than Rust. The window's own tests link SDL2, so
    // they too are left out of a plain `cargo test`.
    let mut tests = for_tests("test --tests --bin lob");
    // Some tests mostly wait, for a window or a serial port, so a spare thread keeps the cores busy.
    let threads = std::thread::available_parallelism().map_or(1, usize::from) + 1;
    tests.args(["--", "--include-ignored", &format!("--test-threads={threads}")]);
    run(tests)?;
    run(for_tests("test --doc"))
}

fn for_tests(arguments: &str) -> Command {
    let mut cargo = cargo(&format!("{arguments} --locked --workspace"));
    // An incremental build of the optimised core is slower the first time, and so are its tests.
    cargo.env("CARGO_INCREMENTAL", "0");
    cargo
}

fn bench(parts: &[String]) -> Result<()> {
    provide_for_handheld()?;
    together(|| lob().map(drop), || firmware::build(&Board::built_in()))?;
    firmware::build_chip()?;
    needs::provide(&[Need::Target("wasm32-unknown-unknown")])?;
    run(cargo(
        "build --locked --package lob-engine --profile counted --target wasm32-unknown-unknown",
    ))?;
    let mut bench = cargo("run --quiet --locked --package lob-tests --bin bench --");
    bench.args(parts).env("LOB_BUILD", "release");
    run(bench)
}

fn playtest(arguments: &[String]) -> Result<()> {
    let mut playtest = cargo("run --quiet --locked --package lob-tests --bin playtest --");
    playtest.args(arguments);
    run(playtest)
}

fn lint() -> Result<()> {
    needs::provide(&[Need::Node, Need::NodePackages(shell::HANDHELD)])?;
    run(cargo("fmt --all --check"))?;
    run(cargo("clippy --locked --workspace --all-targets --all-features -- --deny warnings"))?;
    let mut doc = cargo("doc --locked --workspace --no-deps");
    doc.env("RUSTDOCFLAGS", "--deny warnings");
    run(doc)?;
    lint_other_desktops()?;
    firmware::lint()?;
    web::lint()?;
    run(cargo("fmt --check --manifest-path tests/fuzz/Cargo.toml"))?;
    run(cargo(
        "clippy --locked --manifest-path tests/fuzz/Cargo.toml --target-dir target --no-default-features -- --deny warnings",
    ))?;
    run(shell::npm("run --silent lint"))
}

/// Type-checks the desktop game for Windows and macOS. Nothing is linked, so it needs neither's SDK.
fn lint_other_desktops() -> Result<()> {
    const TARGETS: [&str; 2] = ["x86_64-pc-windows-msvc", "aarch64-apple-darwin"];
    needs::provide(&TARGETS.map(Need::Target))?;
    let targets = TARGETS.map(|target| format!("--target {target}")).join(" ");
    run(cargo(&format!("clippy --locked --no-deps --package lob {targets} -- --deny warnings")))
}

fn pictures() -> Result<()> {
    let clips = [
        ("artillery", "--mode run --seed 9 --seconds 14"),
        ("archery", "--mode run --seed 9 --seconds 12"),
        ("hop", "--mode run --seed 9 --seconds 12"),
    ];
    for (game, clip) in clips {
        let words = format!("demo {game} {clip} --gif docs/{game}.gif");
        let mut demo = lob()?;
        demo.current_dir(root()).args(words.split(' '));
        run(demo)?;
    }
    Ok(())
}
