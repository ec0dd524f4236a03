//! Errors, as a player is told of them.

use std::fmt;

/// A fault in what the user gave, and not in the machine.
#[derive(Debug)]
pub struct BadInput(String);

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
pub fn describe(error: &anyhow::Error) -> String {
    let mut message = error.to_string();
    for cause in error.chain().skip(1).map(ToString::to_string) {
        if !message.ends_with(&cause) {
            message = format!("{message}: {cause}");
        }
    }
    message
}
