//! A player's game: the live core under the shared runner, with the desktop as its host.

use std::fmt::Display;
use std::path::PathBuf;

use anyhow::{Context, Result};
use lob_core::runner::{Host, Line, Runner};
use lob_core::{Console, Date, Edge, EdgeQueue, Keyboard, Output, RULES};
use lob_host::link::Link;
use lob_host::replay::new_console;
use lob_host::save::Keeper;

use crate::calendar::today;
use crate::opening::Opening;
use crate::replay::Recorder;
use crate::save::{self, SaveFile};
use crate::stage_files::{WatchedStage, notice};
use crate::{files, warn};

/// How often to look for what another copy of the game has saved, and at the date.
const SAVE_POLL_MS: u64 = 1000;
/// How often to look for a change in a stage's file.
const STAGE_POLL_MS: u64 = 250;

/// The desktop as the runner's host.
struct Desktop {
    edges: EdgeQueue,
    save: Option<Keeper<SaveFile>>,
    recorder: Option<Recorder>,
}

impl Host for Desktop {
    type SaveError = anyhow::Error;

    fn next_edge(&mut self, before_ms: u64) -> Option<Edge> {
        self.edges.pop_before(before_ms)
    }

    fn log(&mut self, line: Line<'_>) {
        if let Some(recorder) = &mut self.recorder {
            recorder.write(line);
        }
    }

    fn save(&mut self, console: &Console) -> Result<()> {
        let Some(keeper) = &mut self.save else { return Ok(()) };
        keeper
            .save(console)
            .with_context(|| format!("cannot save to {}", keeper.storage.path.display()))
    }

    fn report(&mut self, error: anyhow::Error) {
        warn(format_args!("{error:#}; the game goes on"));
    }
}

pub struct Player {
    pub console: Box<Console>,
    /// The keyboard whose keys the prompts name, unless a gamepad is in use.
    pub keyboard: Option<Keyboard>,
    runner: Runner<Desktop>,
    watched: Option<WatchedStage>,
    date: Option<Date>,
    /// The date was given, and does not follow the clock.
    is_date_fixed: bool,
}

impl Player {
    pub fn start(
        seed: u64,
        fixed_date: Option<Date>,
        opening: Option<Opening>,
        watched: Option<WatchedStage>,
        save: Option<PathBuf>,
        recording: Option<files::OutputFile>,
    ) -> Self {
        let mut console = new_console(seed);
        let desktop = Desktop {
            edges: EdgeQueue::new(),
            save: save::open(save, &mut console),
            recorder: recording.map(|output| Recorder::new(output, seed)),
        };
        let runner = Runner::start(desktop, &console);
        let date = fixed_date.or_else(today);
        let is_date_fixed = fixed_date.is_some();
        let mut player = Self { console, keyboard: None, runner, watched, date, is_date_fixed };
        if let Some(date) = date {
            player.console.set_date(date);
            player.record(format_args!("date {date}"));
        }
        if let Some(opening) = opening {
            opening.play(&mut player.console);
            player.record(opening);
        }
        player
    }

    fn record(&mut self, line: impl Display) {
        if let Some(recorder) = &mut self.runner.host().recorder {
            recorder.write(line);
        }
    }

    /// Opens a link, or tells the player why not.
    pub fn open_link(&mut self, link: Result<Link>) {
        // Another copy of the game may already have taken the turn.
        self.follow_save();
        let link = match link.and_then(|link| link.open(&mut self.console).map(|()| link)) {
            Ok(link) => link,
            Err(cause) => {
                let words = format!("No link opened: {cause}.");
                return self.console.announce(&notice(&words, cause), 8);
            }
        };
        self.record(format!("{} link {link}", self.console.now_ms()));
        if link.footage().is_ok_and(|footage| footage.is_some_and(|footage| footage.rules < RULES))
        {
            self.console.announce("An earlier Lob made this link.\n`lob watch` can show it.", 8);
        }
    }

    fn follow_save(&mut self) {
        if let Some(stored) = self.runner.host().save.as_mut().and_then(Keeper::poll) {
            lob_host::save::follow(&stored, &mut self.runner, &mut self.console);
        }
    }

    fn follow_date(&mut self) {
        let Some(date) = today().filter(|_| !self.is_date_fixed) else { return };
        if self.date.replace(date) != Some(date) {
            self.console.set_date(date);
            self.record(format!("{} date {date}", self.console.now_ms()));
        }
    }

    pub fn push(&mut self, edge: Edge) {
        self.runner.host().edges.push(edge);
    }

    pub fn pause(&mut self) {
        self.runner.pause();
    }

    pub fn tick(&mut self) -> Output {
        if let Some(recorder) = &mut self.runner.host().recorder {
            recorder.start();
        }
        if self.console.next_tick_ms().is_multiple_of(SAVE_POLL_MS) {
            self.follow_save();
            self.follow_date();
        }
        if self.console.next_tick_ms().is_multiple_of(STAGE_POLL_MS) {
            self.follow_stage_file();
        }
        self.runner.tick(&mut self.console)
    }

    /// Starts the stage again if its file has changed. After a mistake, the last good version goes on.
    fn follow_stage_file(&mut self) {
        match self.watched.as_mut().and_then(WatchedStage::poll) {
            Some(Ok(file)) => {
                self.console.announce("", 0);
                file.play(&mut self.console);
                self.record(file.replay_lines(self.console.now_ms()));
            }
            Some(Err(mistake)) => self.console.announce(&mistake, u8::MAX),
            None => {}
        }
    }

    pub fn finish(&mut self) -> Result<()> {
        // A window that never opened must leave the save as it was.
        if self.console.now_ms() > 0 {
            self.runner.save(&mut self.console);
        }
        self.runner.host().recorder.take().map_or(Ok(()), |recorder| recorder.finish(&self.console))
    }
}
