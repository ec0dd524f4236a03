//! Everything in the `lob` command that needs no window.
//!
//! This library exists so that the command can be tested where SDL2 is not installed. It is not
//! for other programs, and may change in any release: use `lob-core`, or the command line.

mod arguments;
mod calendar;
mod commands;
mod engine;
mod failure;
mod files;
mod handheld;
mod lab;
mod list;
mod picture;
mod replay;
mod save;
mod session;
mod stage_files;
mod wave;

use std::process::ExitCode;

use clap::Parser;
use lob_host::opening;

#[doc(hidden)]
pub use crate::{
    list::list, picture::Screen, replay::replay_from_log, session::Session, wave::FloatMixer,
};

/// How the window should open.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct WindowOptions {
    /// `None` leaves it to the size of the display.
    pub scale: Option<u32>,
    pub is_full_screen: bool,
    pub mute: bool,
}

/// Shows a session in a window until one of the two ends.
#[doc(hidden)]
pub type OpenWindow = fn(&mut Session, WindowOptions) -> anyhow::Result<()>;

/// Runs the command line.
#[doc(hidden)]
pub fn main(open_window: OpenWindow) -> ExitCode {
    match commands::run(arguments::Arguments::parse().command(), open_window) {
        Ok(answer) => failure::print(&answer),
        Err(error) => failure::report(&error),
    }
}

/// Tells the user something on standard error. Unlike `eprintln!`, it cannot panic.
#[doc(hidden)]
pub fn warn(message: impl std::fmt::Display) {
    use std::io::Write;
    _ = writeln!(std::io::stderr(), "lob: {message}");
}
