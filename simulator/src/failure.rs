//! How the command ends: 0 for an answer, 1 for a failure, and 2 for bad arguments or a bad file.

use std::fmt;
use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use crate::warn;

/// A fault in what the user gave, and not in the machine.
#[derive(Debug)]
struct BadInput(String);

impl fmt::Display for BadInput {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for BadInput {}

pub fn bad_input(cause: impl fmt::Display) -> anyhow::Error {
    BadInput(cause.to_string()).into()
}

/// An error and its causes. Some libraries' errors repeat their cause, and it is said only once.
fn describe(error: &anyhow::Error) -> String {
    let mut message = error.to_string();
    for cause in error.chain().skip(1).map(ToString::to_string) {
        if !message.ends_with(&cause) {
            message = format!("{message}: {cause}");
        }
    }
    message
}

pub fn report(error: &anyhow::Error) -> ExitCode {
    warn(describe(error));
    let is_bad_input = error.is::<BadInput>() || error.is::<lob_core::ballistics::Error>();
    ExitCode::from(if is_bad_input { 2 } else { 1 })
}

pub fn print(answer: &str) -> ExitCode {
    let mut out = std::io::stdout();
    match answer.lines().try_for_each(|line| writeln!(out, "{line}")) {
        // A reader such as `head` has had all that it wanted.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            report(&anyhow::Error::new(error).context("cannot write the answer"))
        }
        _ => ExitCode::SUCCESS,
    }
}
