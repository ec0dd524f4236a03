//! A console, where its presses come from, and what is kept of it.

use std::iter::Peekable;
use std::path::PathBuf;
use std::vec;

use anyhow::{Result, bail};
use lob_core::{Console, Edge, EdgeQueue, Game, Output, RULES};

use crate::picture::{Animation, take_screenshot};
use crate::replay::{Entry, Recorder, Replay};
use crate::save::SaveFile;
use crate::{files, warn};

enum Source {
    Player { edges: Box<EdgeQueue>, wants_pause: bool },
    Script { entries: Peekable<vec::IntoIter<Entry>>, end_ms: u64 },
}

/// One run of the console.
pub struct Session {
    console: Box<Console>,
    source: Source,
    save: Option<SaveFile>,
    recorder: Option<Recorder>,
    animation: Option<Animation>,
}

impl Session {
    /// A player's game.
    pub fn live(
        seed: u64,
        game: Option<Game>,
        save: Option<PathBuf>,
        recording: Option<files::Output>,
    ) -> Self {
        let mut console = Box::new(Console::new(seed));
        let save = SaveFile::open(save, &mut console);
        let recorder = recording.map(|output| Recorder::new(output, seed, game, &console));
        game.into_iter().for_each(|game| console.play(game));
        let source = Source::Player { edges: Box::default(), wants_pause: false };
        Self { console, source, save, recorder, animation: None }
    }

    /// A replay, from its file's bytes.
    pub fn of_replay(bytes: &[u8]) -> Result<Self> {
        Replay::parse(&files::decode(bytes), "the replay".as_ref()).map(Self::replaying)
    }

    pub(crate) fn replaying(mut replay: Replay) -> Self {
        if replay.rules != RULES {
            warn(format_args!(
                "this was recorded under rules {}, and these are rules {RULES}: the game may go differently, so its checksums are skipped",
                replay.rules
            ));
            replay.entries.retain(|entry| !matches!(entry, Entry::Checksum { .. }));
        }
        let mut console = Console::new(replay.seed);
        // The reader has tried each of them.
        replay.saved.iter().for_each(|item| _ = console.import(item));
        replay.game.into_iter().for_each(|game| console.play(game));
        Self::scripted(console, replay.entries, replay.end_ms)
    }

    pub(crate) fn unattended(console: Console, end_ms: u64) -> Self {
        Self::scripted(console, Vec::new(), end_ms)
    }

    fn scripted(console: Console, entries: Vec<Entry>, end_ms: u64) -> Self {
        let source = Source::Script { entries: entries.into_iter().peekable(), end_ms };
        Self { console: Box::new(console), source, save: None, recorder: None, animation: None }
    }

    pub(crate) fn film(&mut self, mut animation: Animation) -> Result<()> {
        animation.add(&self.console)?;
        self.animation = Some(animation);
        Ok(())
    }

    /// The console, to draw or to ask the time.
    pub fn console(&self) -> &Console {
        &self.console
    }

    pub(crate) fn length_ms(&self) -> u64 {
        if let Source::Script { end_ms, .. } = self.source { end_ms } else { u64::MAX }
    }

    /// Whether a replay or a demo has played its last tick.
    pub fn is_over(&self) -> bool {
        self.console.next_tick_ms() > self.length_ms()
    }

    /// Takes a player's edge. A replay ignores it.
    pub fn push(&mut self, edge: Edge) {
        if let Source::Player { edges, .. } = &mut self.source {
            edges.push(edge);
        }
    }

    /// Pauses a player's game at the next tick. A replay ignores it.
    pub fn pause(&mut self) {
        if let Source::Player { wants_pause, .. } = &mut self.source {
            *wants_pause = true;
        }
    }

    /// Writes a picture of the screen, and says where.
    pub fn take_screenshot(&mut self) {
        match take_screenshot(&self.console) {
            Ok(path) => {
                warn(format_args!("wrote {}", path.display()));
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                self.console.announce(&format!("Saved {name}"), 2);
            }
            Err(error) => {
                warn(format_args!("{error:#}"));
                self.console.announce("The picture cannot be written.", 4);
            }
        }
    }

    /// Plays a tick, and returns what the window has to do.
    pub fn tick(&mut self) -> Result<Output> {
        let deadline = self.console.next_tick_ms();
        match &mut self.source {
            Source::Player { edges, wants_pause } => {
                while let Some(edge) = edges.pop_before(deadline) {
                    let edge = self.console.input(edge);
                    self.recorder.iter_mut().for_each(|recorder| recorder.write(Entry::Edge(edge)));
                }
                if std::mem::take(wants_pause) {
                    self.console.pause();
                    let entry = Entry::Pause { at_ms: deadline - 1 };
                    self.recorder.iter_mut().for_each(|recorder| recorder.write(entry));
                }
            }
            Source::Script { entries, .. } => {
                while let Some(entry) = entries.next_if(|entry| entry.at_ms() < deadline) {
                    follow(&mut self.console, entry)?;
                }
            }
        }
        let output = self.console.tick();
        if let Some(recorder) = &mut self.recorder {
            recorder.start();
            output
                .checksum
                .into_iter()
                .for_each(|value| recorder.write(Entry::Checksum { at_ms: deadline, value }));
        }
        if let Some(save) = &mut self.save
            && output.is_time_to_save
        {
            save.save(&mut self.console);
        }
        if output.wants_bootloader {
            self.console.announce("Only a handheld has firmware.", 3);
        }
        if let Some(animation) = &mut self.animation {
            animation.add(&self.console)?;
        }
        Ok(output)
    }

    pub(crate) fn finish(&mut self) -> Result<()> {
        // A window that never opened must leave the save as it was.
        if let Some(save) = &mut self.save
            && self.console.now_ms() > 0
        {
            save.save(&mut self.console);
        }
        if let (true, Source::Script { entries, .. }) = (self.is_over(), &mut self.source) {
            entries
                .filter(|entry| matches!(entry, Entry::Checksum { .. }))
                .try_for_each(|entry| follow(&mut self.console, entry))?;
        }
        self.animation.take().map_or(Ok(()), Animation::finish)?;
        self.recorder.take().map_or(Ok(()), |recorder| recorder.finish(&self.console))
    }
}

/// A checksum describes the state after the last tick that had ended by its time.
fn follow(console: &mut Console, entry: Entry) -> Result<()> {
    match entry {
        Entry::Edge(edge) => _ = console.input(edge),
        Entry::Checksum { at_ms, value } if value != console.checksum() => {
            bail!(
                "the game differs from the recording at {at_ms} ms: its checksum is {:08x}, not {value:08x}",
                console.checksum()
            )
        }
        Entry::Checksum { .. } => {}
        Entry::Pause { .. } => console.pause(),
        Entry::Sleep { .. } => console.sleep(),
        Entry::Battery { battery, .. } => console.set_battery(battery),
    }
    Ok(())
}
