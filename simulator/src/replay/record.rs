//! Writing a replay, a line at a time, so that even a crash leaves one that plays.

use std::fs::File;
use std::io::{BufWriter, Write};

use anyhow::{Context, Result};
use lob_core::{Console, Game, RULES};

use super::{Entry, FORMAT, MAGIC};
use crate::files::Output;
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
    output: Output,
    state: State,
}

impl Recorder {
    /// `console` has its save, and has not been played.
    pub fn new(output: Output, seed: u64, game: Option<Game>, console: &Console) -> Self {
        let mut saved = String::new();
        console.export(|item| {
            saved += "\nsaved ";
            saved.extend(item.iter().map(|byte| format!("{byte:02x}")));
        });
        let game = game.map(|game| format!("\ngame {}", game.name())).unwrap_or_default();
        Self {
            output,
            state: State::Waiting {
                header: format!("{MAGIC} {FORMAT}\nseed {seed}\nrules {RULES}{game}{saved}"),
            },
        }
    }

    pub fn start(&mut self) {
        if let State::Waiting { header } = &mut self.state {
            let header = std::mem::take(header);
            self.state = self.output.open().map_or_else(State::Failed, State::Writing);
            self.line(&header);
        }
    }

    pub fn write(&mut self, entry: Entry) {
        self.start();
        self.line(&entry.to_string());
    }

    /// A full disk ends the recording, but not the game.
    fn line(&mut self, line: &str) {
        let State::Writing(file) = &mut self.state else { return };
        if let Err(error) = writeln!(file, "{line}")
            .and_then(|()| file.flush())
            .with_context(|| self.output.complaint())
        {
            warn("the recording has stopped, but the game goes on");
            self.state = State::Failed(error);
        }
    }

    pub fn finish(mut self, console: &Console) -> Result<()> {
        if matches!(self.state, State::Writing(_)) {
            self.write(Entry::Checksum { at_ms: console.now_ms(), value: console.checksum() });
            self.line(&format!("{} end", console.now_ms()));
        }
        if let State::Failed(error) = self.state { Err(error) } else { Ok(()) }
    }
}
