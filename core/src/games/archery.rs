//! Archery: draw, hold and loose, in a wind that blows from any side. Everything is in SI units.

mod cpu;
mod modes;
mod play;
#[cfg(feature = "playtest")]
mod playtest;
mod rules;
#[cfg(test)]
mod tests;
mod view;

use serde::Serialize;

pub(crate) use self::modes::MODES;
use self::play::Play;
use self::rules::{Format, Phase};
use super::common::cards::Card;
use super::common::{DEMO_RESULTS_TICKS, Event, Game, GameId, Level, Shared};
use crate::checksum::checksum;

use crate::graphics::Canvas;
use crate::graphics::scenery::Backdrop;
use crate::menu::Io;

#[derive(Serialize)]
pub(crate) struct Archery {
    /// Its place in the table.
    mode: usize,
    is_demo: bool,
    play: Option<Play>,
}

impl Archery {
    #[inline(always)]
    pub const fn new() -> Self {
        Self { mode: 0, is_demo: false, play: None }
    }

    fn begin(&mut self, shared: &mut Shared) -> Option<Event> {
        let rules = &MODES[self.mode].rules;
        let archers = if self.is_demo {
            [Some(Level::Veteran), Some(Level::Ace)]
        } else {
            [None, rules.has_cpu.then_some(shared.level(GameId::Archery))]
        };
        let play = self.play.insert(Play::new(rules.format, archers, shared.seeds.next()));
        play.round.was_coached = !self.is_demo && shared.was_helped(GameId::Archery);
        Some(Event::Started)
    }
}

impl Game for Archery {
    fn card(&self) -> Card {
        if MODES[self.mode].rules.format == Format::Volley {
            const { Card::named("volley") }
        } else {
            const { Card::named("archery") }
        }
    }

    fn open(&mut self) {
        self.play = None;
        self.is_demo = false;
    }

    fn start(&mut self, mode: usize, is_demo: bool, shared: &mut Shared) {
        self.mode = mode;
        self.is_demo = is_demo;
        self.begin(shared);
    }

    fn restart(&mut self, shared: &mut Shared) {
        self.begin(shared);
    }

    fn is_in_play(&self) -> bool {
        self.play.as_ref().is_some_and(|play| !matches!(play.round.phase, Phase::Over(_)))
    }

    fn is_in_lobby(&self) -> bool {
        self.play.is_none()
    }

    fn tick(&mut self, io: &mut Io<'_>, shared: &mut Shared) -> Option<Event> {
        let was_in_play = self.is_in_play();
        let play = self.play.as_mut()?;
        let event = play.tick(io).then_some(Event::TurnEnded);
        let round = &play.round;
        if round.was_coached {
            shared.note_help(GameId::Archery);
        }
        let Phase::Over(shown_for) = round.phase else { return event };
        if let Some(record_table) = MODES[self.mode].record_table
            && was_in_play
            && !round.was_coached
            && !self.is_demo
        {
            play.is_record = shared.progress.records.submit(record_table, round.total());
        }
        if io.confirmed() || (self.is_demo && u32::from(shown_for) >= DEMO_RESULTS_TICKS) {
            return self.begin(shared);
        }
        if io.backed_out() {
            self.open();
        }
        event
    }

    fn draw(&self, canvas: &mut Canvas<'_>, _: &Shared) {
        if let Some(play) = &self.play {
            play.draw(canvas);
        }
    }

    fn backdrop(&self) -> &'static Backdrop {
        &view::MORNING
    }

    fn screen(&self) -> &'static str {
        match &self.play {
            None => "archery-menu",
            Some(_) if self.is_in_play() => "archery",
            Some(_) => "archery-results",
        }
    }

    fn score(&self) -> u32 {
        self.play.as_ref().map_or(0, |play| play.round.total())
    }

    fn checksum(&self) -> u32 {
        checksum(self)
    }
}
