//! Archery: draw, hold and loose, in a wind that blows from any side. Everything is in SI units.

pub(crate) mod content;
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

use self::content::STAGES;
pub(crate) use self::content::place;
pub(crate) use self::modes::MODES;
use self::play::Play;
use self::rules::{Format, Phase};
use super::common::cards::Card;
use super::common::stages::StageResult;
use super::common::{DEMO_RESULTS_TICKS, Event, Game, GameId, Level, Shared};
use crate::checksum::checksum;
use crate::graphics::Canvas;
use crate::graphics::scenery::Backdrop;
use crate::menu::Io;
use crate::random::Random;
use crate::sound::Tune;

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
        let play = self.play.insert(Play::new(rules.format, None, archers, shared.seeds.next()));
        play.round.was_coached = !self.is_demo && shared.was_helped(GameId::Archery);
        Some(Event::Started)
    }
}

impl Game for Archery {
    fn card(&self) -> Card {
        if self.stage().is_none() && MODES[self.mode].rules.format == Format::Volley {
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

    fn start_stage(&mut self, layout: usize, _: &mut Shared) {
        let stage = &STAGES[layout];
        let format = if stage.is_match { Format::Match } else { Format::Gallery };
        let rival = stage.is_match.then_some(stage.venue.info().rival.level);
        // The gusts follow from the id, so that a stage is the same every time.
        let random = Random::new(checksum(&stage.id).into());
        self.is_demo = false;
        self.play = Some(Play::new(format, Some(layout), [None, rival], random));
    }

    fn stage(&self) -> Option<usize> {
        self.play.as_ref()?.round.layout
    }

    fn stage_result(&self) -> Option<StageResult> {
        self.play.as_ref()?.round.stage_result()
    }

    fn is_ready(&self) -> bool {
        self.play.as_ref().is_some_and(|Play { round, .. }| match round.phase {
            Phase::Aim => round.cpu().is_none(),
            phase => matches!(phase, Phase::Scorecard(_)),
        })
    }

    fn tune(&self) -> Option<&'static Tune> {
        self.play.as_ref().map(|play| play.round.venue().info().tune)
    }

    fn has_code(&self) -> bool {
        self.stage().is_none()
    }

    fn restart(&mut self, shared: &mut Shared) {
        match self.stage() {
            Some(layout) => self.start_stage(layout, shared),
            None => _ = self.begin(shared),
        }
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
        if round.layout.is_some() {
            return event;
        }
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
        &content::MORNING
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
