//! A console, where its presses come from, and what is kept of it.

use std::iter::Peekable;
use std::vec;

use anyhow::{Result, bail};
use lob_core::{Console, Edge, EdgeQueue, Game, RULES, Tone};

use crate::picture::Animation;
use crate::replay::{Entry, Recorder, Replay};
use crate::warn;

enum Source {
    Player(Box<EdgeQueue>),
    Script { entries: Peekable<vec::IntoIter<Entry>>, end_ms: u64 },
}

/// One run of the console.
pub struct Session {
    console: Box<Console>,
    source: Source,
    recorder: Option<Recorder>,
    animation: Option<Animation>,
}

fn console_for(seed: u64, game: Option<Game>) -> Console {
    let mut console = Console::new(seed);
    if let Some(game) = game {
        console.play(game);
    }
    console
}

impl Session {
    pub(crate) fn live(seed: u64, game: Option<Game>, recorder: Option<Recorder>) -> Self {
        Self {
            console: Box::new(console_for(seed, game)),
            source: Source::Player(Box::default()),
            recorder,
            animation: None,
        }
    }

    pub(crate) fn replaying(mut replay: Replay) -> Self {
        if replay.rules != RULES {
            warn(format_args!(
                "this was recorded under rules {}, and these are rules {RULES}: the game may go differently, so its checksums are skipped",
                replay.rules
            ));
            replay.entries.retain(|entry| matches!(entry, Entry::Edge(_)));
        }
        Self::scripted(console_for(replay.seed, replay.game), replay.entries, replay.end_ms)
    }

    pub(crate) fn unattended(console: Console, end_ms: u64) -> Self {
        Self::scripted(console, Vec::new(), end_ms)
    }

    fn scripted(console: Console, entries: Vec<Entry>, end_ms: u64) -> Self {
        let source = Source::Script { entries: entries.into_iter().peekable(), end_ms };
        Self { console: Box::new(console), source, recorder: None, animation: None }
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
        if let Source::Player(queue) = &mut self.source {
            queue.push(edge);
        }
    }

    /// Plays a tick, and returns what to sound.
    pub fn tick(&mut self) -> Result<Option<Tone>> {
        let deadline = self.console.next_tick_ms();
        match &mut self.source {
            Source::Player(queue) => {
                while let Some(edge) = queue.pop_before(deadline) {
                    let edge = self.console.input(edge);
                    self.recorder.iter_mut().for_each(|recorder| recorder.write(Entry::Edge(edge)));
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
        if let Some(animation) = &mut self.animation {
            animation.add(&self.console)?;
        }
        Ok(output.tone)
    }

    pub(crate) fn finish(&mut self) -> Result<()> {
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
    }
    Ok(())
}
