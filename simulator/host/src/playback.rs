//! A replay or a demo, being played on its engine.

use anyhow::{Result, ensure};
use lob_core::runner::Entry;
use lob_core::{Console, Output, RULES};

use crate::engine::Engine;
use crate::failure::bad_input;
use crate::link::Link;
use crate::opening::{Opening, Part};
use crate::replay::{Replay, Step};
use crate::save;
use crate::text::bad_line;

pub struct Playback {
    pub engine: Box<dyn Engine>,
    replay: Replay,
    /// How many of its steps have been followed.
    followed: usize,
    /// The items that a host would have in storage by now. Only the live core's are known.
    stored: Vec<Vec<u8>>,
}

impl Playback {
    /// Sets an engine up as the replay's header says. `frozen` is the engine for its rules, if they
    /// are an earlier release's and the host has it.
    pub fn start(replay: Replay, frozen: Option<Box<dyn Engine>>) -> Result<Self> {
        let engine = frozen.unwrap_or_else(|| Box::new(Console::new(replay.seed)));
        if engine.rules() != replay.rules {
            let advice = if replay.rules > RULES { ", so it needs a newer version" } else { "" };
            return Err(bad_input(format_args!(
                "{}: it was recorded under rules {}, and this version of Lob has rules 1 to {RULES}{advice}",
                replay.path.display(),
                replay.rules
            )));
        }
        let mut playback = Self::on(engine, replay);
        if playback.replay.hides_firmware {
            playback.engine.hide_firmware()?;
        }
        for (line, item) in std::mem::take(&mut playback.replay.saved) {
            playback.import(line, item)?;
        }
        if let Some(date) = playback.replay.date {
            playback.engine.set_date(date)?;
        }
        if let Some((line, link)) = playback.replay.link.take() {
            playback.open_link(line, &link)?;
        }
        let Self { engine, replay, .. } = &mut playback;
        match &replay.opening {
            Some((_, Opening { part: Some(Part::File(file)), .. })) => engine.play_stage(file)?,
            Some((line, opening)) if !engine.play(opening)? => {
                return Err(bad_line(&replay.path, *line, opening.not_found_message()));
            }
            _ => {}
        }
        Ok(playback)
    }

    /// Plays a replay's steps on an engine that is already set up.
    pub fn on(engine: Box<dyn Engine>, replay: Replay) -> Self {
        Self { engine, replay, followed: 0, stored: Vec::new() }
    }

    pub fn end_ms(&self) -> u64 {
        self.replay.end_ms
    }

    /// Whether the replay has no `end` line, and so may have been cut short.
    pub fn lacks_end(&self) -> bool {
        self.replay.lacks_end
    }

    pub fn tick(&mut self) -> Result<Output> {
        let end_ms = self.engine.next_tick_ms();
        while let Some(step) =
            self.replay.steps.get(self.followed).filter(|step| step.at_ms() < end_ms)
        {
            self.followed += 1;
            self.follow(step.clone())?;
        }
        let output = self.engine.tick()?;
        if output.is_time_to_save {
            self.save();
        }
        Ok(output)
    }

    /// Follows the steps after the last tick. Presses are left out, since they would need another tick.
    pub fn finish(&mut self) -> Result<()> {
        for step in self.replay.steps.split_off(self.followed) {
            if matches!(
                step,
                Step::Merge { .. }
                    | Step::Stage { .. }
                    | Step::Link { .. }
                    | Step::Date { .. }
                    | Step::Entry(Entry::Checksum { .. } | Entry::Erase { .. })
            ) {
                self.follow(step)?;
            }
        }
        Ok(())
    }

    /// A console with what a power cut would now leave. `None` on a frozen engine.
    pub fn stored(&self) -> Option<Box<Console>> {
        self.engine.console().and_then(|_| save::from_items(&self.stored).ok())
    }

    fn save(&mut self) {
        if let Some(console) = self.engine.console() {
            self.stored = save::items(console);
        }
    }

    fn import(&mut self, line: usize, item: Vec<u8>) -> Result<()> {
        self.engine.import(&item)?.map_err(|cause| {
            let rules = self.engine.rules();
            let cause = format!("this saved item cannot be used under rules {rules}: {cause}");
            bad_line(&self.replay.path, line, cause)
        })?;
        self.stored.push(item);
        Ok(())
    }

    fn open_link(&mut self, line: usize, link: &Link) -> Result<()> {
        self.engine.open_link(link)?.map_err(|cause| {
            bad_line(&self.replay.path, line, format!("this link cannot be followed: {cause}"))
        })
    }

    fn follow(&mut self, step: Step) -> Result<()> {
        let entry = match step {
            Step::Merge { line, item, .. } => return self.import(line, item),
            Step::Stage { file, .. } => return self.engine.play_stage(&file),
            Step::Link { line, link, .. } => return self.open_link(line, &link),
            Step::Date { date, .. } => return self.engine.set_date(date),
            Step::Entry(entry) => entry,
        };
        match entry {
            Entry::Edge(edge) => self.engine.input(edge),
            Entry::Pause { .. } => self.engine.pause(),
            Entry::Sleep { .. } => self.engine.sleep().map(|()| self.save()),
            Entry::Erase { .. } => self.engine.erase().map(|()| self.save()),
            Entry::Battery { battery, .. } => self.engine.set_battery(battery),
            Entry::Checksum { at_ms, value } => {
                let actual = self.engine.checksum()?;
                ensure!(
                    actual == value,
                    "the game differs from the recording at {at_ms} ms: its checksum is {actual:08x}, not {value:08x}"
                );
                Ok(())
            }
        }
    }
}
