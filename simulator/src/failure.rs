//! How the command ends: 0 for an answer, 1 for a failure, and 2 for bad arguments or a bad file.

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

pub use lob_host::failure::bad_input;
use lob_host::failure::{BadInput, describe};

use crate::warn;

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
