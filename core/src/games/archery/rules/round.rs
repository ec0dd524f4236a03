//! A round of any mode: aim, flight, a close look, and after each end the scorecard.

use heapless::Vec;
use serde::Serialize;

use super::arrow::Release;
use super::bow::{self, MIN_DRAW_MS, Sway};
use super::{
    Advice, Arrow, Cause, DISTANCES, FULL_DRAW_MS, Format, Lesson, Motion, Sets, Setting, Strike,
    Target, advise,
};
use crate::ballistics::{Loft, Vec2, Vec3};
use crate::clock::Clock;
use crate::games::common::Level;
use crate::random::Random;

/// How far the sight can go from the target's place, in pixels: right, and up.
const SIGHT_REACH: Sight = [112, 78];
/// The bow comes up between so many pixels off each way, so that every arrow has to be aimed.
const RAISED_OFF: (i32, i32) = (12, 30);
/// A flight is shown for about this long, however long it really takes.
const SHOWN_SECONDS: (f32, f32) = (1.1, 2.4);
const CLOSE_UP_TICKS: u16 = 80;
const COACHED_CLOSE_UP_TICKS: u16 = 240;
const UNATTENDED_CARD_TICKS: u16 = 180;
/// Two arrows this close in time earn the whole bonus, and each so much more loses a point.
const TOGETHER_MS: u32 = 50;
const MS_A_POINT: u32 = 40;
/// The target's clock stops here, long before an `f32` would lose its milliseconds.
const MAX_AIM_MS: u32 = 3_600_000;

/// Pixels right and up from the target's place.
pub type Sight = [i32; 2];

/// What an archer does in one tick. People and CPUs have this and nothing else.
#[derive(Clone, Copy, Debug, Default)]
pub struct Command {
    /// Up to two pixels each way.
    pub nudge: Sight,
    /// How long the string has been drawn so far.
    pub draw_ms: Option<u32>,
    /// It was let go after this long.
    pub loose_ms: Option<u32>,
    pub toggle_coach: bool,
    /// Moves on from a close-up or a scorecard.
    pub next: bool,
}

/// The numbers are ticks so far.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Phase {
    Aim,
    Flight,
    CloseUp(u16),
    Scorecard(u16),
    Over(u16),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Loosed,
    Struck,
    TurnEnded,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Hit {
    pub archer: usize,
    pub strike: Strike,
    pub score: u8,
    /// For a volley's second arrow: how many milliseconds after the first it landed, and the bonus.
    pub timing: Option<(i32, u8)>,
}

impl Hit {
    pub fn points(&self) -> u32 {
        u32::from(self.score + self.timing.map_or(0, |(_, bonus)| bonus))
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Round {
    pub format: Format,
    /// Each archer's level, or `None` for a person. Only a match has a second.
    pub archers: [Option<Level>; 2],
    pub phase: Phase,
    pub end: usize,
    pub turn: usize,
    pub archer: usize,
    pub target: Target,
    pub wind: Vec3,
    pub sight: Sight,
    pub draw_ms: Option<u32>,
    /// The target's clock, which slows and speeds up with a flight's playback.
    pub time_ms: u32,
    /// In the air or just landed: one, or a volley's two.
    pub arrows: Vec<Arrow, 2>,
    /// This end's.
    pub hits: Vec<Hit, 6>,
    /// The finished ends' totals, for one archer alone.
    pub ends: Vec<u32, { DISTANCES.len() }>,
    pub sets: Sets,
    /// The coach's mark, while the coach is called.
    pub advice: Option<Advice>,
    pub lesson: Option<Lesson>,
    pub is_coaching: bool,
    pub was_coached: bool,
    sway: Sway,
    drawn_at_ms: u32,
    #[serde(skip)]
    pace: Clock,
    random: Random,
}

impl Round {
    pub fn new(format: Format, archers: [Option<Level>; 2], mut random: Random) -> Self {
        let mut round = Self {
            format,
            archers,
            phase: Phase::Aim,
            end: 0,
            turn: 0,
            archer: 0,
            target: format.target(0, 0, &mut random),
            wind: Vec3::default(),
            sight: [0; 2],
            draw_ms: None,
            time_ms: 0,
            arrows: Vec::new(),
            hits: Vec::new(),
            ends: Vec::new(),
            sets: Sets::default(),
            advice: None,
            lesson: None,
            is_coaching: false,
            was_coached: false,
            sway: Sway::new(&mut random),
            drawn_at_ms: 0,
            pace: Clock::START,
            random,
        };
        round.begin_turn();
        round
    }

    /// The level of the CPU that is to shoot, if one is.
    pub fn cpu(&self) -> Option<Level> {
        self.archers[self.archer]
    }

    pub fn has_person(&self) -> bool {
        self.archers.contains(&None)
    }

    /// The nearest place that the sight can go.
    pub fn within_reach(sight: Sight) -> Sight {
        [0, 1].map(|axis| sight[axis].clamp(-SIGHT_REACH[axis], SIGHT_REACH[axis]))
    }

    pub fn time(&self) -> f32 {
        self.time_ms as f32 * 0.001
    }

    /// The arc that the sight is set for.
    pub fn loft(&self) -> Loft {
        if self.target.is_flat() && self.arrows.is_empty() { Loft::High } else { Loft::Low }
    }

    /// How far the sight has swayed at this draw, in pixels.
    pub fn sway(&self, draw_ms: u32) -> Vec2 {
        self.sway.at(draw_ms)
    }

    pub fn end_total(&self, archer: usize) -> u32 {
        self.hits.iter().filter(|hit| hit.archer == archer).map(Hit::points).sum()
    }

    /// The first archer's score, or in a match their set points.
    pub fn total(&self) -> u32 {
        match self.format {
            Format::Match => self.sets.points[0].into(),
            _ => self.ends.iter().take(self.end).sum::<u32>() + self.end_total(0),
        }
    }

    pub fn turns(&self) -> usize {
        if self.sets.is_shoot_off() { 2 } else { self.format.turns() }
    }

    pub fn tick(&mut self, command: &Command) -> Option<Event> {
        let tick_ms = (self.pace.next_ms() - self.pace.now_ms()) as u32;
        self.pace.advance();
        match self.phase {
            Phase::Aim => {
                self.time_ms = (self.time_ms + tick_ms).min(MAX_AIM_MS);
                return self.aim(command);
            }
            Phase::Flight => return self.fly(tick_ms),
            Phase::CloseUp(ticks)
                if command.next
                    || ticks
                        >= if self.lesson.is_some() {
                            COACHED_CLOSE_UP_TICKS
                        } else {
                            CLOSE_UP_TICKS
                        } =>
            {
                self.end_turn();
                return Some(Event::TurnEnded);
            }
            Phase::Scorecard(ticks)
                if command.next || (!self.has_person() && ticks >= UNATTENDED_CARD_TICKS) =>
            {
                self.end += 1;
                self.turn = 0;
                self.hits.clear();
                self.begin_turn();
            }
            Phase::CloseUp(ref mut ticks)
            | Phase::Scorecard(ref mut ticks)
            | Phase::Over(ref mut ticks) => *ticks = ticks.saturating_add(1),
        }
        None
    }

    fn begin_turn(&mut self) {
        let is_match = self.format == Format::Match;
        self.archer = if is_match { (self.sets.first_archer(self.end) + self.turn) % 2 } else { 0 };
        self.target = self.format.target(self.end, self.turn, &mut self.random);
        // Two rivals get the same wind for each pair of arrows.
        if !is_match || self.turn.is_multiple_of(2) {
            self.wind = self.format.wind(&mut self.random);
        }
        self.sight = [(); 2]
            .map(|()| self.random.between(RAISED_OFF.0, RAISED_OFF.1) * self.random.pick(&[-1, 1]));
        self.sway = Sway::new(&mut self.random);
        self.phase = Phase::Aim;
        self.time_ms = 0;
        self.advice = None;
        self.lesson = None;
        self.arrows.clear();
    }

    fn aim(&mut self, command: &Command) -> Option<Event> {
        self.sight = Self::within_reach(
            [0, 1].map(|axis| self.sight[axis] + command.nudge[axis].clamp(-2, 2)),
        );
        if let (None, Some(draw_ms)) = (self.draw_ms, command.draw_ms.or(command.loose_ms)) {
            self.drawn_at_ms = self.time_ms.saturating_sub(draw_ms);
        }
        self.draw_ms = command.draw_ms;
        self.is_coaching ^= command.toggle_coach;
        if let Some(draw_ms) = command.loose_ms.filter(|&draw_ms| draw_ms >= MIN_DRAW_MS) {
            return self.loose(draw_ms);
        }
        if !self.is_coaching || self.cpu().is_some() {
            self.advice = None;
        } else if self.advice.is_none() || self.target.motion != Motion::Still {
            self.advice = advise(&self.target, self.wind, self.loft(), self.time());
            self.was_coached = true;
        }
        // A volley's second arrow is forfeit once the first has landed.
        if self.arrows.first().is_some_and(|high| self.time() >= high.lands_at) {
            self.phase = Phase::Flight;
            self.draw_ms = None;
        }
        None
    }

    fn loose(&mut self, draw_ms: u32) -> Option<Event> {
        // The arrow left at the button's edge, which was a little before this tick.
        let time = self.drawn_at_ms.saturating_add(draw_ms).min(self.time_ms) as f32 * 0.001;
        let metres = 1.0 / self.target.scale;
        let sight = Vec2::new(self.sight[0] as f32, self.sight[1] as f32) * metres;
        let sway = self.sway(draw_ms) * metres;
        let arrow = Arrow::loose(
            &self.target,
            self.wind,
            Release { mark: sight + sway, loft: self.loft(), speed: bow::speed(draw_ms), time },
        )?;
        let lesson = self.advice.take().map(|advice| {
            Lesson::of(&self.target, &advice, arrow.strike, (sight, sway), draw_ms < FULL_DRAW_MS)
        });
        // Of a volley's two lessons, the first that has something to teach.
        self.lesson = self.lesson.filter(|first| first.cause != Cause::Clean).or(lesson);
        _ = self.arrows.push(arrow);
        self.draw_ms = None;
        if self.target.setting != Setting::Clout || self.arrows.is_full() {
            self.phase = Phase::Flight;
        }
        Some(Event::Loosed)
    }

    fn fly(&mut self, tick_ms: u32) -> Option<Event> {
        let lands_at = self.arrows.iter().map(|arrow| arrow.lands_at).fold(0.0, f32::max);
        let seconds = lands_at - self.arrows.last().map_or(0.0, |arrow| arrow.loosed_at);
        // A moving target keeps its pace, so that the lead can be judged.
        let rate = if self.format == Format::Hunt {
            1.0
        } else {
            seconds / seconds.clamp(SHOWN_SECONDS.0, SHOWN_SECONDS.1)
        };
        self.time_ms += ((tick_ms as f32 * rate) as u32).max(1);
        if self.time() < lands_at {
            return None;
        }
        for (index, arrow) in self.arrows.iter().enumerate() {
            let score = if let Strike::Plane(offset) = arrow.strike {
                self.target.score(offset)
            } else {
                0
            };
            let timing = (index == 1).then(|| {
                let late_ms =
                    libm::roundf((arrow.lands_at - self.arrows[0].lands_at) * 1000.0) as i32;
                let lost = late_ms.unsigned_abs().saturating_sub(TOGETHER_MS).div_ceil(MS_A_POINT);
                let both_hit = score > 0 && self.hits.last().is_some_and(|high| high.score > 0);
                (late_ms, if both_hit { 10_u32.saturating_sub(lost) as u8 } else { 0 })
            });
            _ = self.hits.push(Hit { archer: self.archer, strike: arrow.strike, score, timing });
        }
        self.phase = Phase::CloseUp(0);
        Some(Event::Struck)
    }

    fn end_turn(&mut self) {
        self.turn += 1;
        if self.turn < self.turns() {
            return self.begin_turn();
        }
        match self.format {
            Format::Match if self.sets.is_shoot_off() => {
                let distance = |archer| match self
                    .hits
                    .iter()
                    .find(|hit| hit.archer == archer)
                    .map(|hit| hit.strike)
                {
                    Some(Strike::Plane(offset)) => Target::judged(offset),
                    _ => u32::MAX,
                };
                self.sets.score_shoot_off([0, 1].map(distance));
            }
            Format::Match => self.sets.score_set([0, 1].map(|archer| self.end_total(archer))),
            _ => _ = self.ends.push(self.end_total(0)),
        }
        let is_over = self.sets.winner().is_some() || Some(self.ends.len()) == self.format.ends();
        self.phase = if is_over { Phase::Over(0) } else { Phase::Scorecard(0) };
    }
}
