//! A replay or a demo, being played on its engine.

use std::cell::OnceCell;

use anyhow::{Result, ensure};
use lob_core::runner::Entry;
use lob_core::{Console, Output, RULES};

use crate::engine::Engine;
use crate::replay::Replay;
use crate::text::bad_line;

pub struct Playback {
    pub engine: Box<dyn Engine>,
    replay: Replay,
    /// How many of its entries have been followed.
    followed: usize,
    /// For [`console`](Self::console). The command itself never makes one.
    stand_in: OnceCell<Box<Console>>,
}

impl Playback {
    /// Starts on the frozen engine for its rules, if the host has one, and else on the live core.
    /// The engine is also the judge of its saved items.
    pub fn start(mut replay: Replay, frozen: Option<Box<dyn Engine>>) -> Result<Self> {
        let mut engine = frozen.unwrap_or_else(|| Box::new(Console::new(replay.seed)));
        for (line, item) in &replay.saved {
            engine.import(item)?.map_err(|cause| {
                let cause = format!(
                    "this saved item cannot be used under rules {}: {cause}",
                    engine.rules()
                );
                bad_line(&replay.path, *line, cause)
            })?;
        }
        if let Some((line, opening)) = &replay.opening
            && !engine.play(opening)?
        {
            return Err(bad_line(&replay.path, *line, opening.complaint()));
        }
        if engine.rules() != replay.rules {
            replay.entries.retain(|entry| !matches!(entry, Entry::Checksum { .. }));
        }
        Ok(Self::on(engine, replay))
    }

    /// `engine` is already where the replay's header would put it.
    pub fn on(engine: Box<dyn Engine>, replay: Replay) -> Self {
        Self { engine, replay, followed: 0, stand_in: OnceCell::new() }
    }

    /// What to tell the player, if there is no engine for its rules.
    pub fn warning(&self) -> Option<String> {
        let rules = self.replay.rules;
        (rules != self.engine.rules()).then(|| format!(
            "this was recorded under rules {rules}, and these are rules {RULES}: the game may go differently, so its checksums are skipped"
        ))
    }

    pub fn end_ms(&self) -> u64 {
        self.replay.end_ms
    }

    pub fn tick(&mut self) -> Result<Output> {
        let due = entries_before(self.engine.next_tick_ms(), &self.replay.entries[self.followed..]);
        self.followed += due.len();
        due.iter().try_for_each(|&entry| follow(&mut *self.engine, entry))?;
        if let Some(console) = self.stand_in.get_mut() {
            tick_stand_in(console, due);
        }
        self.engine.tick()
    }

    /// Checks the checksums that come after the last tick.
    pub fn finish(&mut self) -> Result<()> {
        self.replay.entries[self.followed..]
            .iter()
            .filter(|entry| matches!(entry, Entry::Checksum { .. }))
            .try_for_each(|&entry| follow(&mut *self.engine, entry))
    }

    /// A frozen engine has no console to lend, so a live one stands in: it has had the same presses,
    /// and is kept at the same time from then on.
    pub fn console(&self) -> &Console {
        self.engine.console().unwrap_or_else(|| self.stand_in.get_or_init(|| self.new_stand_in()))
    }

    fn new_stand_in(&self) -> Box<Console> {
        let mut console = Box::new(Console::new(self.replay.seed));
        // The live core reads every item that an earlier one does.
        self.replay.saved.iter().for_each(|(_, item)| _ = console.import(item));
        if let Some((_, opening)) = &self.replay.opening {
            opening.play(&mut console);
        }
        let mut entries = &self.replay.entries[..];
        while console.now_ms() < self.engine.now_ms() {
            let due = entries_before(console.next_tick_ms(), entries);
            entries = &entries[due.len()..];
            tick_stand_in(&mut console, due);
        }
        console
    }
}

fn entries_before(end_ms: u64, entries: &[Entry]) -> &[Entry] {
    &entries[..entries.iter().take_while(|entry| entry.at_ms() < end_ms).count()]
}

fn tick_stand_in(console: &mut Console, due: &[Entry]) {
    // Only a checksum can fail on the live core, and these were made under other rules.
    due.iter().for_each(|&entry| _ = follow(console, entry));
    console.tick();
}

fn follow(engine: &mut dyn Engine, entry: Entry) -> Result<()> {
    match entry {
        Entry::Edge(edge) => engine.input(edge),
        Entry::Pause { .. } => engine.pause(),
        Entry::Sleep { .. } => engine.sleep(),
        Entry::Battery { battery, .. } => engine.set_battery(battery),
        Entry::Checksum { at_ms, value } => {
            let actual = engine.checksum()?;
            ensure!(
                actual == value,
                "the game differs from the recording at {at_ms} ms: its checksum is {actual:08x}, not {value:08x}"
            );
            Ok(())
        }
    }
}
