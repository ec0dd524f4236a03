//! A player's game: the live core under the shared runner, with the page as its host.

use std::fmt::Write;

use anyhow::{Result, bail};
use lob_core::runner::{Host, Line, Runner};
use lob_core::save::Found;
use lob_core::{Console, Edge, EdgeQueue, Output};
use lob_host::opening::Opening;
use lob_host::replay;
use lob_host::text::shortened;

use crate::save::Save;

struct Page {
    edges: EdgeQueue,
    save: Save,
    recording: String,
}

impl Host for Page {
    type SaveError = ();

    fn next_edge(&mut self, before_ms: u64) -> Option<Edge> {
        self.edges.pop_before(before_ms)
    }

    fn log(&mut self, line: Line<'_>) {
        _ = writeln!(self.recording, "{line}");
    }

    fn save(&mut self, console: &Console) -> Result<(), ()> {
        self.save.write(console)
    }
}

pub struct Player {
    pub console: Box<Console>,
    runner: Runner<Page>,
    latest_edge_ms: u64,
}

impl Player {
    pub fn start(seed: u64, save_file: &[u8]) -> (Self, Found) {
        let mut console = Box::new(Console::new(seed));
        let (save, found) = Save::open(save_file, &mut console);
        let page = Page { edges: EdgeQueue::new(), save, recording: replay::header(seed) + "\n" };
        let runner = Runner::start(page, &console);
        (Self { console, runner, latest_edge_ms: 0 }, found)
    }

    /// Call it before the first tick.
    pub fn open(&mut self, opening: &Opening) -> Result<()> {
        // A trial, since a failure would leave the link's course entered.
        if let Some(part) = &opening.part
            && !opening.play(&mut Box::new(Console::new(0)))
        {
            bail!(
                "{} has no {} called `{}`",
                opening.game.name(),
                part.kind(),
                shortened(part.id())
            );
        }
        opening.play(&mut self.console);
        writeln!(self.runner.host().recording, "{opening}")?;
        Ok(())
    }

    pub fn push(&mut self, edge: Edge) {
        self.latest_edge_ms = edge.at_ms;
        self.runner.host().edges.push(edge);
    }

    /// It cannot wait for the next frame, since a hidden tab has none.
    pub fn pause(&mut self) {
        // A press that was still waiting would otherwise come after the pause, and end it.
        while self.console.next_tick_ms() <= self.latest_edge_ms {
            self.tick();
        }
        self.runner.pause();
        self.tick();
    }

    pub fn tick(&mut self) -> Output {
        let output = self.runner.tick(&mut self.console);
        if output.wants_bootloader {
            self.console.announce("Only a handheld has firmware.", 3);
        }
        output
    }

    pub fn recording(&mut self) -> String {
        format!("{}{}\n", self.runner.host().recording, replay::ending(&self.console))
    }

    /// `None` if nothing has ever been saved.
    pub fn save_file(&mut self) -> Option<Vec<u8>> {
        self.runner.save(&mut self.console);
        self.runner.host().save.file()
    }
}
