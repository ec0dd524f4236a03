//! A player's game: the live core under the shared runner, with the page as its host.

use std::fmt::Write;

use anyhow::{Error, Result, anyhow, bail};
use lob_core::runner::{Host, Line, Runner};
use lob_core::save::Found;
use lob_core::{Console, Date, Edge, EdgeQueue, Output};
use lob_host::link::Link;
use lob_host::replay;
use lob_host::save::{self, Keeper, SaveFailure, Storage};
use lob_host::stage_file::{self, StageFile};
use lob_host::text::{check_size, decode};

use crate::save::PageStorage;

/// The page as the runner's host.
struct Page {
    edges: EdgeQueue,
    /// `None` while the stored save is a newer release's, which is left as it is.
    keeper: Option<Keeper<PageStorage>>,
    recording: String,
}

impl Host for Page {
    type SaveError = SaveFailure;

    fn next_edge(&mut self, before_ms: u64) -> Option<Edge> {
        self.edges.pop_before(before_ms)
    }

    fn log(&mut self, line: Line<'_>) {
        _ = writeln!(self.recording, "{line}");
    }

    fn save(&mut self, console: &Console) -> Result<(), SaveFailure> {
        self.keeper.as_mut().map_or(Ok(()), |keeper| keeper.save(console))
    }
}

pub struct Player {
    pub console: Box<Console>,
    runner: Runner<Page>,
    latest_edge_ms: u64,
    date: Option<Date>,
}

impl Player {
    /// A game that does not touch the page's storage, to stand in until the page starts one.
    pub fn without_save() -> Self {
        Self::new(0, replay::new_console(0), None)
    }

    /// Starts a game on the stored save, and says what state that was in.
    pub fn start(seed: u64) -> (Self, Found) {
        let mut console = replay::new_console(seed);
        let (keeper, found) = match Keeper::open(PageStorage, &mut console) {
            Ok((_, Found::Newer)) => (None, Found::Newer),
            Ok((mut keeper, Found::Damaged)) => {
                // This keeps a copy of it. If that fails, the page says why, and the next save tries again.
                _ = keeper.save(&console);
                (Some(keeper), Found::Damaged)
            }
            Ok((keeper, found)) => (Some(keeper), found),
            Err(_) => (None, Found::Nothing),
        };
        (Self::new(seed, console, keeper), found)
    }

    fn new(seed: u64, console: Box<Console>, keeper: Option<Keeper<PageStorage>>) -> Self {
        let page = Page { edges: EdgeQueue::new(), keeper, recording: replay::header(seed) + "\n" };
        let runner = Runner::start(page, &console);
        Self { console, runner, latest_edge_ms: 0, date: None }
    }

    pub fn open(&mut self, link: &Link) -> Result<()> {
        // Another tab may already have taken the turn.
        self.follow_storage();
        link.open(&mut self.console)?;
        writeln!(self.runner.host().recording, "{} link {link}", self.console.now_ms())?;
        Ok(())
    }

    pub fn set_date(&mut self, date: Date) {
        if self.date.replace(date) != Some(date) {
            self.console.set_date(date);
            _ = writeln!(self.runner.host().recording, "{} date {date}", self.console.now_ms());
        }
    }

    /// Plays a stage's file. The stage takes its id from the file's `name`.
    pub fn play_stage(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        check_size(bytes.len(), stage_file::LARGEST_FILE_KIB).map_err(Error::msg)?;
        let text = decode(bytes);
        let file = StageFile::parse(name.as_ref(), &text)
            .map_err(|mistake| anyhow!("line {}: {}", mistake.line, mistake.cause))?;
        file.play(&mut self.console);
        writeln!(self.runner.host().recording, "{}", file.replay_lines(self.console.now_ms()))?;
        Ok(())
    }

    pub fn push(&mut self, edge: Edge) {
        self.latest_edge_ms = edge.at_ms;
        self.runner.host().edges.push(edge);
    }

    /// Pauses and saves now. It cannot wait for the next frame, since a hidden tab has none.
    pub fn pause(&mut self) {
        // A press that was still waiting would otherwise come after the pause, and end it.
        while self.console.next_tick_ms() <= self.latest_edge_ms {
            self.tick();
        }
        self.runner.pause();
        self.tick();
    }

    pub fn tick(&mut self) -> Output {
        self.runner.tick(&mut self.console)
    }

    pub fn recording(&mut self) -> String {
        format!("{}{}\n", self.runner.host().recording, replay::ending(&self.console))
    }

    /// Merges in whatever another tab has saved.
    pub fn follow_storage(&mut self) {
        if let Some(stored) = self.runner.host().keeper.as_mut().and_then(Keeper::poll) {
            save::follow(&stored, &mut self.runner, &mut self.console);
        }
    }

    pub fn import(&mut self, other: &Console) -> Result<()> {
        if self.runner.host().keeper.is_none() {
            bail!("your save here is from a newer version of Lob, and is left as it is");
        }
        self.follow_storage();
        save::import(other, &mut self.runner, &mut self.console);
        self.runner.save(&mut self.console);
        Ok(())
    }

    pub fn replace(&mut self, other: &Console) -> Result<()> {
        // Saving first puts the latest progress in the copy that is kept.
        self.runner.save(&mut self.console);
        let (mut keeper, _) = Keeper::open(PageStorage, &mut Box::new(Console::new(0)))?;
        if keeper.replace(other).is_err() {
            bail!("this browser cannot keep a copy of your save, which is left as it is");
        }
        self.runner.host().keeper.get_or_insert(keeper);
        self.follow_storage();
        Ok(())
    }

    /// The save as a file, which is empty if there is nothing in the save.
    pub fn save_file(&mut self) -> Vec<u8> {
        self.follow_storage();
        if self.runner.host().keeper.is_none() {
            return PageStorage.read().ok().flatten().unwrap_or_default();
        }
        if save::items(&self.console).is_empty() { Vec::new() } else { save::pack(&self.console) }
    }
}
