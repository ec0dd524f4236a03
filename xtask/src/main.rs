//! Lob's chores. Each installs whatever it needs first.

mod firmware;
mod needs;
mod shell;
mod uf2;

use std::ffi::OsString;
use std::process::{Command, ExitCode};

use anyhow::Result;
use clap::Parser;

use crate::firmware::Board;
use crate::needs::Need;
use crate::shell::{cargo, root, run};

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
    /// Run every test, the emulated handheld's and the window's included
    Test,
    /// Write target/lob-BOARD.uf2 and .elf, and print their sizes
    Firmware {
        /// Just this board [default: all]
        #[arg(long, value_enum)]
        board: Option<Board>,
    },
    /// Print the figures that the docs quote
    Bench,
    /// Check formatting, lints, docs and types, for the Rust and the JavaScript
    Lint,
    /// Remake the pictures in the docs
    Pictures,
}

fn main() -> ExitCode {
    let outcome = match Chore::parse() {
        Chore::Play { args } => play(&args),
        Chore::Test => test().map(|()| ExitCode::SUCCESS),
        Chore::Firmware { board } => firmware::build(board).map(|()| ExitCode::SUCCESS),
        Chore::Bench => bench().map(|()| ExitCode::SUCCESS),
        Chore::Lint => lint().map(|()| ExitCode::SUCCESS),
        Chore::Pictures => pictures().map(|()| ExitCode::SUCCESS),
    };
    outcome.unwrap_or_else(|error| {
        eprintln!("xtask: {error:#}");
        ExitCode::FAILURE
    })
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

fn build_everything() -> Result<()> {
    needs::provide(&Need::ALL)?;
    lob()?;
    firmware::build(None)
}

fn test() -> Result<()> {
    build_everything()?;
    run(shell::npm("test"))?;
    // The ignored tests are those that need more than Rust.
    run(cargo("test --locked --workspace -- --include-ignored"))
}

fn bench() -> Result<()> {
    build_everything()?;
    run(cargo("run --quiet --locked --package lob-tests --bin bench"))
}

fn lint() -> Result<()> {
    needs::provide(&[Need::ArmTarget, Need::Node, Need::NodePackages])?;
    run(cargo("fmt --all --check"))?;
    run(cargo("clippy --locked --workspace --all-targets --all-features -- --deny warnings"))?;
    let mut doc = cargo("doc --locked --workspace --no-deps");
    doc.env("RUSTDOCFLAGS", "--deny warnings");
    run(doc)?;
    firmware::lint()?;
    run(shell::npm("run --silent lint"))
}

fn pictures() -> Result<()> {
    ["artillery", "archery", "hop"].into_iter().try_for_each(|game| {
        let mut demo = lob()?;
        demo.current_dir(root())
            .args(format!("demo {game} --seed 6 --seconds 12 --gif docs/{game}.gif").split(' '));
        run(demo)
    })
}
