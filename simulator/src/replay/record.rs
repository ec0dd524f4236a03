//! Writing a replay, a line at a time, so that even a crash leaves one that plays.

use std::fmt::Display;
use std::fs::File;
use std::io::{BufWriter, Write};

use anyhow::{Context, Result};
use lob_core::Console;
use lob_host::replay::{ending, header};

use crate::files::OutputFile;
use crate::warn;

enum State {
    /// Nothing has been played, so the file has not been touched.
    Waiting {
        header: String,
    },
    Writing(BufWriter<File>),
    Failed(anyhow::Error),
}

pub struct Recorder {
    output: OutputFile,
    state: State,
}

impl Recorder {
    pub fn new(output: OutputFile, seed: u64) -> Self {
        Self { output, state: State::Waiting { header: header(seed) } }
    }

    /// Opens the file and writes the lines so far, unless that has been done.
    pub fn start(&mut self) {
        if let State::Waiting { header } = &mut self.state {
            let header = std::mem::take(header);
            self.state = self.open().map_or_else(State::Failed, State::Writing);
            self.write(header);
        }
    }

    fn open(&mut self) -> Result<BufWriter<File>> {
        let (file, earlier) = self.output.open_in_place()?;
        if let Some(earlier) = earlier {
            warn(format_args!("the earlier recording is kept as {}", earlier.display()));
        }
        Ok(file)
    }

    /// Writes a line. A full disk ends the recording, but not the game.
    pub fn write(&mut self, line: impl Display) {
        match &mut self.state {
            State::Waiting { header } => *header += &format!("\n{line}"),
            State::Writing(file) => {
                let written = writeln!(file, "{line}").and_then(|()| file.flush());
                if let Err(error) = written.with_context(|| self.output.cannot_write()) {
                    warn("the recording has stopped, but the game goes on");
                    self.state = State::Failed(error);
                }
            }
            State::Failed(_) => {}
        }
    }

    pub fn finish(mut self, console: &Console) -> Result<()> {
        self.write(ending(console));
        if let State::Failed(error) = self.state { Err(error) } else { Ok(()) }
    }
}
