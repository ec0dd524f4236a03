//! Running other programs.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};

static TOOLCHAIN: OnceLock<&str> = OnceLock::new();

/// Makes later commands use this toolchain of rustup's.
pub fn use_toolchain(name: &'static str) {
    TOOLCHAIN.get_or_init(|| name);
}

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap_or(Path::new("."))
}

/// A command from words with spaces between.
pub fn command(line: &str) -> Command {
    let mut words = line.split(' ');
    let mut command = Command::new(words.next().unwrap_or_default());
    command.args(words).current_dir(root());
    command.envs(TOOLCHAIN.get().map(|name| ("RUSTUP_TOOLCHAIN", name)));
    // Homebrew's libraries are not on the linker's path.
    if cfg!(target_os = "macos") && std::env::var_os("LIBRARY_PATH").is_none() {
        command.env("LIBRARY_PATH", "/opt/homebrew/lib:/usr/local/lib");
    }
    command
}

pub fn cargo(arguments: &str) -> Command {
    let mut cargo = command(&format!("cargo {arguments}"));
    // The other chores look for what is built under `target`.
    cargo.env_remove("CARGO_TARGET_DIR");
    // The variables that `cargo run` sets for xtask would make build scripts think that they had changed.
    for (name, _) in std::env::vars_os() {
        if name.to_str().is_some_and(|name| {
            name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_")
        }) {
            cargo.env_remove(name);
        }
    }
    cargo
}

pub const HANDHELD: &str = "tests/handheld";

pub fn npm(arguments: &str) -> Command {
    npm_in(HANDHELD, arguments)
}

pub fn npm_in(folder: &str, arguments: &str) -> Command {
    let mut npm =
        command(&format!("{} {arguments}", if cfg!(windows) { "npm.cmd" } else { "npm" }));
    npm.current_dir(root().join(folder));
    npm
}

pub fn describe(command: &Command) -> String {
    let words = [command.get_program()].into_iter().chain(command.get_args());
    words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ")
}

pub fn run(mut command: Command) -> Result<()> {
    let status =
        command.status().with_context(|| format!("cannot run `{}`", describe(&command)))?;
    ensure!(status.success(), "`{}` failed", describe(&command));
    Ok(())
}

/// Like [`run`], but holds back what the command prints until it has ended.
pub fn run_then_print(mut command: Command) -> Result<()> {
    let output =
        command.output().with_context(|| format!("cannot run `{}`", describe(&command)))?;
    io::stdout().write_all(&[output.stdout, output.stderr].concat())?;
    ensure!(output.status.success(), "`{}` failed", describe(&command));
    Ok(())
}

/// What a command prints, if it runs and succeeds.
pub fn output(mut command: Command) -> Option<String> {
    let output =
        command.stdin(Stdio::null()).output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

pub fn is_on_path(program: &str) -> bool {
    find_on_path(program).is_some()
}

pub fn find_on_path(program: &str) -> Option<PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    std::env::split_paths(&path)
        .map(|folder| folder.join(program).with_extension(std::env::consts::EXE_EXTENSION))
        .find(|file| file.is_file())
}

/// Does two jobs at once. Alone, each would leave a core idle for much of its time.
pub fn together(
    one: impl FnOnce() -> Result<()>,
    other: impl FnOnce() -> Result<()> + Send,
) -> Result<()> {
    std::thread::scope(|scope| {
        let other = scope.spawn(other);
        one().and(
            other.join().unwrap_or_else(|_| Err(anyhow::anyhow!("a job stopped with a panic"))),
        )
    })
}
