//! A round of any mode or stage: aim, flight, a review of the shot, and after each end the
//! scorecard.

mod flight;

use heapless::Vec;
use lob_stages::Stage;
use lob_stages::archery::ArcheryStage;
use serde::{Deserialize, Serialize};

use super::bow::{MIN_DRAW_MS, Sway};
use super::format::turn_field;
use super::scoring::ArcheryTally;
use super::{
    AimSolution, ArcheryFormat, ArcheryPerks, Arrow, ArrowTraits, DISTANCES, Field, Hit, Lesson,
    Release, Sets, Sight, ThingState,
};
use crate::ballistics::{Loft, Vec2};
use crate::clock::Clock;
use crate::games::archery::content::Venue;
use crate::games::common::Level;
use crate::random::Random;

/// The least and most pixels by which the sight starts off a face on each axis, so that every arrow
/// has to be aimed.
const START_OFFSET: (i32, i32) = (6, 16);
const MATCH_CLOCK_SECONDS: u32 = 20;
const HURRIED_REVIEW_TICKS: u16 = 24;
const REVIEW_TICKS: u16 = 48;
const CLOSE_UP_TICKS: u16 = 80;
const COACHED_CLOSE_UP_TICKS: u16 = 240;
const UNATTENDED_CARD_TICKS: u16 = 180;
/// A volley's clock runs fast until its low arrow is due in this many seconds.
const VOLLEY_NOTICE: f32 = 2.2;

/// What an archer does in one tick. It is the only way in which a person or a CPU acts on a round.
#[derive(Clone, Copy, Debug, Default)]
pub struct ArcheryCommand {
    /// How far to move the sight, in pixels of the view: right, and up.
    pub nudge: [i32; 2],
    /// How long the string has been drawn so far.
    pub draw_ms: Option<u32>,
    /// The length of the draw, if the string was released in this tick.
    pub loose_ms: Option<u32>,
    pub toggle_coach: bool,
    /// Hurries a flight, and moves on from a review or a scorecard.
    pub next: bool,
}

/// Where a round is within a turn. Each number is the ticks spent in that phase so far.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum ArcheryPhase {
    Aim,
    Flight,
    /// The pause that shows what the arrow did.
    Review(u16),
    Scorecard(u16),
    Over(u16),
}

/// Something that happened in a tick, for the view and the sound to show.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ArcheryEvent {
    /// A new field has been set out.
    NewField,
    Loosed,
    Struck {
        thing: usize,
        points: u32,
        is_bull: bool,
    },
    /// The flight is over. It is a hit if it scored or lit a lantern.
    Landed {
        is_hit: bool,
    },
    Escaped,
    OutOfTime,
    TurnEnded,
    /// A perk's blast has gone off.
    Burst,
    /// A run's boss has shot the thing of this index.
    Taken(usize),
}

/// The events of one tick. Any that do not fit are dropped, which affects only the view.
pub type ArcheryEvents = Vec<ArcheryEvent, 16>;

/// All that decides a shot. This type is part of the save's format.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Loosed {
    /// The sight, with its sway.
    sight: [f32; 2],
    draw_ms: u32,
    /// When the string was let go, on the field's clock.
    at_ms: u32,
}

impl Loosed {
    pub fn is_valid(&self, now_ms: u32) -> bool {
        self.at_ms <= now_ms && self.sight.iter().all(|pixels| pixels.abs() < 1000.0)
    }
}

/// The whole state of a round.
#[derive(Clone, Debug, Serialize)]
pub struct ArcheryRound {
    pub format: ArcheryFormat,
    /// The stage, if the round is one. It never changes in play, so the checksum leaves it out.
    #[serde(skip)]
    stage: Option<ArcheryStage>,
    /// The stage's line of advice, which the checksum also leaves out.
    #[serde(skip)]
    pub hint: Option<lob_stages::Advice>,
    /// Each archer's level, or `None` for a person. Only a match has a second.
    pub archers: [Option<Level>; 2],
    pub phase: ArcheryPhase,
    pub end: usize,
    /// The turn within this end. In a gallery it is the wave's index.
    pub turn: usize,
    pub archer: usize,
    pub field: Field,
    pub sight: Sight,
    pub draw_ms: Option<u32>,
    /// How well the latest arrow's release was timed.
    pub release: Release,
    /// The stage's advice is up, and every clock waits for the player's first press.
    pub is_reading: bool,
    /// What is left on the shot clock.
    pub clock_ms: Option<u32>,
    /// The arrows in the air or just landed: one, or a volley's two.
    pub arrows: Vec<Arrow, 2>,
    /// Whether the arrow is a good one, which slows down as it arrives.
    pub is_slow_motion: bool,
    /// The arrows shot in this end.
    pub hits: Vec<Hit, 6>,
    /// The totals of the finished ends. A match does not use them.
    pub ends: Vec<u32, { DISTANCES.len() }>,
    pub sets: Sets,
    pub tally: ArcheryTally,
    /// Why a stage or the Gauntlet is lost.
    pub failure: Option<&'static str>,
    /// Where the coach says to aim, while the coach is on.
    pub advice: Option<AimSolution>,
    pub lesson: Option<Lesson>,
    pub is_coaching: bool,
    pub was_coached: bool,
    #[serde(skip)]
    pub can_set_record: bool,
    #[serde(skip)]
    pub has_ghost: bool,
    /// Whether the coach's cost is on show. Where the coach costs a record or two stars, the first
    /// call only warns of that.
    pub is_coach_offered: bool,
    /// The run's part in the round, if it is a run's.
    pub perks: Option<ArcheryPerks>,
    /// What happened in the latest tick.
    #[serde(skip)]
    pub events: ArcheryEvents,
    /// The latest shot. A second arrow follows it a tick later.
    #[serde(skip)]
    loosed: Option<Loosed>,
    #[serde(skip)]
    is_second_arrow_due: bool,
    is_hurried: bool,
    sway: Sway,
    drawn_at_ms: u32,
    #[serde(skip)]
    pace: Clock,
    seed: u32,
}

impl ArcheryRound {
    #[cfg(test)]
    pub fn new(
        format: ArcheryFormat,
        stage: Option<&Stage>,
        archers: [Option<Level>; 2],
        seed: u32,
    ) -> Self {
        let mut round = Self::not_begun(format, stage, archers, seed, None);
        round.begin(stage);
        round
    }

    /// Builds a round that still needs [`Self::begin`]. A round is too large for the handheld's
    /// stack, so it is built in place and begun there.
    #[inline(always)]
    pub fn not_begun(
        format: ArcheryFormat,
        stage: Option<&Stage>,
        archers: [Option<Level>; 2],
        seed: u32,
        perks: Option<ArcheryPerks>,
    ) -> Self {
        let traits = perks.as_ref().map_or(ArrowTraits::PLAIN, |perks| perks.traits);
        Self {
            format,
            stage: None,
            hint: None,
            archers,
            phase: ArcheryPhase::Aim,
            end: 0,
            turn: 0,
            archer: 0,
            field: turn_field(format, stage.and_then(Stage::archery), (0, 0), seed, &traits),
            sight: Sight::default(),
            draw_ms: None,
            release: Release::default(),
            is_reading: false,
            clock_ms: None,
            arrows: Vec::new(),
            is_slow_motion: false,
            hits: Vec::new(),
            ends: Vec::new(),
            sets: Sets::first_to(if stage.is_some() { 4 } else { 6 }),
            tally: ArcheryTally::default(),
            failure: None,
            advice: None,
            lesson: None,
            is_coaching: false,
            was_coached: false,
            can_set_record: false,
            has_ghost: false,
            is_coach_offered: false,
            perks,
            events: Vec::new(),
            loosed: None,
            is_second_arrow_due: false,
            is_hurried: false,
            sway: Sway::new(&mut Random::new(seed.into())),
            drawn_at_ms: 0,
            pace: Clock::START,
            seed,
        }
    }

    #[inline(never)]
    pub fn begin(&mut self, stage: Option<&Stage>) {
        self.stage = stage.and_then(Stage::archery).cloned();
        self.hint = stage.map(|stage| stage.line.clone());
        self.raise_wind();
        self.nock();
        self.is_reading = stage.is_some() && self.cpu().is_none();
    }

    pub fn stage(&self) -> Option<&ArcheryStage> {
        self.stage.as_ref()
    }

    pub fn venue(&self) -> Venue {
        self.stage().map_or(self.format.venue(self.end, self.turn), |stage| stage.venue.into())
    }

    /// The level of the CPU that is to shoot, if one is.
    pub fn cpu(&self) -> Option<Level> {
        self.archers[self.archer]
    }

    pub fn is_between_friends(&self) -> bool {
        self.format == ArcheryFormat::Match && self.archers.iter().all(Option::is_none)
    }

    /// Whether a rival stands on the range.
    pub fn has_rival(&self) -> bool {
        self.format == ArcheryFormat::Match
            || self.perks.as_ref().is_some_and(|perks| perks.is_boss)
    }

    /// The shot that was made in the latest tick.
    pub fn just_loosed(&self) -> Option<Loosed> {
        self.loosed.filter(|_| self.events.contains(&ArcheryEvent::Loosed))
    }

    pub fn has_person(&self) -> bool {
        self.archers.contains(&None)
    }

    /// The arc that the sight is set for.
    pub fn loft(&self) -> Loft {
        if self.field.lane.is_lob() && self.arrows.is_empty() { Loft::High } else { Loft::Low }
    }

    /// How many times the view is magnified now.
    pub fn zoom(&self) -> i32 {
        if self.draw_ms.is_some() { self.field.lane.zoom } else { 1 }
    }

    /// How far the sight has swayed after a draw of this length, in unzoomed pixels.
    pub fn sway(&self, draw_ms: u32) -> Vec2 {
        self.sway.at(draw_ms) * (1.0 / self.field.lane.zoom as f32)
    }

    /// Seconds until a volley's low arrow should be loosed. Only with the coach does it allow for
    /// the wind.
    pub fn low_arrow_due(&self) -> Option<f32> {
        let high = self.arrows.first()?;
        let seconds =
            self.advice.map_or(self.field.lane.full.calm_seconds, |advice| advice.flight_seconds);
        (self.phase == ArcheryPhase::Aim).then(|| high.lands_at - seconds - self.field.time())
    }

    pub fn tick(&mut self, command: &ArcheryCommand) {
        self.events.clear();
        let has_begun = command.nudge != [0; 2] || command.draw_ms.or(command.loose_ms).is_some();
        self.is_reading &= !has_begun && !command.toggle_coach;
        self.is_coach_offered &= !has_begun;
        let is_stopped = self.is_reading || self.is_coach_offered;
        let tick_ms =
            if is_stopped { 0 } else { (self.pace.next_ms() - self.pace.now_ms()) as u32 };
        self.pace.advance();
        if self.phase == ArcheryPhase::Aim || !self.format.has_close_up() {
            self.sight.tick(command.nudge, self.zoom());
        }
        match self.phase {
            ArcheryPhase::Aim => {
                let is_waiting =
                    self.draw_ms.is_none() && self.low_arrow_due() > Some(VOLLEY_NOTICE);
                self.advance_field(if is_waiting { 4 * tick_ms } else { tick_ms });
                self.aim(command, tick_ms);
            }
            ArcheryPhase::Flight => {
                self.is_hurried |= command.next;
                self.loose_second_arrow();
                self.advance_field(tick_ms * self.flight_percent() / 100);
                self.fly();
            }
            ArcheryPhase::Review(ticks) if command.next || ticks >= self.review_ticks() => {
                self.end_turn()
            }
            ArcheryPhase::Review(ticks) => {
                self.advance_field(tick_ms);
                self.phase = ArcheryPhase::Review(ticks + 1);
            }
            ArcheryPhase::Scorecard(ticks)
                if command.next || (!self.has_person() && ticks >= UNATTENDED_CARD_TICKS) =>
            {
                self.end += 1;
                self.turn = 0;
                self.hits.clear();
                self.begin_turn();
            }
            ArcheryPhase::Scorecard(ticks) => {
                self.phase = ArcheryPhase::Scorecard(ticks.saturating_add(1))
            }
            ArcheryPhase::Over(ticks) => self.phase = ArcheryPhase::Over(ticks.saturating_add(1)),
        }
    }

    /// How long the review of a shot lasts.
    fn review_ticks(&self) -> u16 {
        // With more to shoot at, there is no waiting.
        let goes_on = self.does_wave_go_on() && self.failure.is_none();
        match (self.is_hurried, self.format.has_close_up()) {
            _ if goes_on && self.arrows_left() > 0 => 0,
            (true, _) => HURRIED_REVIEW_TICKS,
            (_, false) => REVIEW_TICKS,
            _ if self.lesson.is_some() => COACHED_CLOSE_UP_TICKS,
            _ => CLOSE_UP_TICKS,
        }
    }

    /// Sets a wave of a saved round out afresh.
    pub fn go_to_wave(&mut self, index: usize) {
        self.turn = index;
        self.is_reading = false;
        self.set_out_field();
    }

    /// Makes that wave as it was at `time_ms`. `down` has a bit for each thing.
    pub fn restore_wave(&mut self, time_ms: u32, down: u16) {
        self.field.time_ms = time_ms;
        self.field.advance(0, |_| {});
        for (index, thing) in self.field.things.iter_mut().enumerate() {
            if down >> index & 1 == 1 {
                thing.state = ThingState::Down(0.0, thing.home());
            }
        }
        self.nock();
    }

    fn set_out_field(&mut self) {
        let traits = self.perks.as_ref().map_or(ArrowTraits::PLAIN, |perks| perks.traits);
        self.field =
            turn_field(self.format, self.stage(), (self.end, self.turn), self.seed, &traits);
        self.raise_wind();
    }

    fn raise_wind(&mut self) {
        if let Some(perks) = &self.perks {
            let more = self.field.wind.lack(perks.traits.min_wind) + f32::from(perks.wave.storm);
            self.field.wind.strengthen(more, perks.traits.max_wind());
        }
    }

    pub(super) fn begin_turn(&mut self) {
        self.perks.iter_mut().for_each(|perks| perks.wave.arrows_used = 0);
        self.set_out_field();
        _ = self.events.push(ArcheryEvent::NewField);
        self.nock();
    }

    /// Readies the next arrow.
    pub(super) fn nock(&mut self) {
        let is_match = self.format == ArcheryFormat::Match;
        self.archer = if is_match { (self.sets.first_archer(self.end) + self.turn) % 2 } else { 0 };
        let mut random = Random::at_step(self.seed, 1, self.tally.arrows);
        if self.format.has_close_up() {
            let mut off = || random.between(START_OFFSET.0, START_OFFSET.1) * random.pick(&[-1, 1]);
            let face = self.field.lane.sight_on(self.field.things[0].home());
            self.sight = Sight::at([face.x as i32 + off(), face.y as i32 + off()]);
        }
        let usual = is_match.then_some(MATCH_CLOCK_SECONDS);
        self.clock_ms = self
            .stage()
            .map_or(usual, |stage| stage.clock_seconds.map(u32::from))
            .map(|seconds| seconds * 1000);
        self.sway = Sway::new(&mut random);
        self.phase = ArcheryPhase::Aim;
        self.advice = None;
        self.lesson = None;
        self.is_hurried = false;
        self.is_slow_motion = false;
        self.arrows.clear();
        self.tally.begin_arrow();
        self.perks.iter_mut().for_each(|perks| perks.nock(&self.field));
    }

    /// Plays one tick of aiming.
    fn aim(&mut self, command: &ArcheryCommand, tick_ms: u32) {
        if let (None, Some(draw_ms)) = (self.draw_ms, command.draw_ms.or(command.loose_ms)) {
            self.drawn_at_ms = self.field.time_ms.saturating_sub(draw_ms);
        }
        self.draw_ms = command.draw_ms;
        if command.toggle_coach {
            let has_stars = self.stage.is_some() && self.perks.is_none();
            let has_cost = (has_stars || self.can_set_record) && !self.was_coached;
            self.is_coach_offered = has_cost && !self.is_coach_offered;
            self.is_coaching = !self.is_coaching && !self.is_coach_offered;
        }
        self.clock_ms = self.clock_ms.map(|ms| ms.saturating_sub(tick_ms));
        // When the clock runs out, a drawn arrow goes as it is, and any other is lost.
        let is_out_of_time = self.clock_ms == Some(0);
        let loose_ms =
            if is_out_of_time { command.loose_ms.or(command.draw_ms) } else { command.loose_ms };
        if self.failure.is_some() || self.field.targets_left() == 0 {
            self.end_without_shot();
        } else if let Some(draw_ms @ MIN_DRAW_MS..) = loose_ms {
            self.loose(draw_ms);
        } else if is_out_of_time {
            _ = self.events.push(ArcheryEvent::OutOfTime);
            self.tally.arrows += 1;
            self.tally.misses += 1;
            self.perks.iter_mut().for_each(|perks| _ = perks.end_shot());
            self.end_without_shot();
        } else if self.arrows.first().is_some_and(|high| self.field.time() >= high.lands_at) {
            // A volley's second arrow is forfeit once the first has landed.
            self.phase = ArcheryPhase::Flight;
            self.draw_ms = None;
        } else {
            self.coach();
        }
    }

    /// Ends the turn without a shot.
    fn end_without_shot(&mut self) {
        self.draw_ms = None;
        self.record_hits();
        self.phase = ArcheryPhase::Review(0);
    }

    /// Updates the coach's mark.
    fn coach(&mut self) {
        if !self.is_coaching || self.cpu().is_some() {
            self.advice = None;
            return;
        }
        self.was_coached = true;
        // A lob's wind is steady, and its trial flights are slow to compute.
        let is_settled = self.advice.is_some_and(|advice| advice.is_settled);
        if self.field.lane.is_lob() && is_settled {
            return;
        }
        // A trial in every other tick is enough to follow anything.
        if self.advice.is_some() && self.field.time_ms % 32 < 16 {
            return;
        }
        let thing = self.field.nearest(self.sight.pixels());
        self.advice = thing.and_then(|thing| {
            AimSolution::refine(&self.field, thing, self.loft(), self.field.time(), self.advice)
        });
    }
}
