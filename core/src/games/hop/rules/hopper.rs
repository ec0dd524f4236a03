//! A character on a course, in real time.

use serde::Serialize;

use super::{Band, Course, Fork, Line, Outcome, Stance};
use crate::ballistics::Vec2;

/// The lowest platforms' tops are this far above the floor.
const FLOOR_DEPTH: i32 = 26;
/// A miss by less than this catches the edge, teeters and topples.
const BRINK: f32 = 7.0;
/// Sets gravity: a level jump of 100 pixels takes 26 ticks.
const TICKS_A_ROOT_PIXEL: f32 = 2.6;
const FALL_TICKS: u32 = 56;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Leap {
    pub line: Line,
    pub outcome: Outcome,
    /// How far it would go on the level. The path is `x - x^2 / level`.
    level: f32,
    /// How far it does go.
    reach: f32,
    pub ticks: u32,
    pub is_on_brink: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Motion {
    Standing,
    /// The numbers are ticks so far.
    Flying(Leap, u32),
    Falling(Leap, u32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Landed {
        band: Band,
        points: u32,
        is_near_edge: bool,
    },
    Stayed,
    Missed,
    /// It has finished falling.
    Down,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Hopper {
    pub stance: Stance,
    /// The centre of its platform, from the first one's.
    pub base: [i32; 2],
    pub motion: Motion,
    pub fork: Fork,
    pub charge_ms: Option<u32>,
    pub score: u32,
    pub perfects: u32,
    pub falls: u32,
}

impl Hopper {
    pub const FLOOR: i32 = -FLOOR_DEPTH;
    pub const START: Self = Self {
        stance: Stance::START,
        base: [0; 2],
        motion: Motion::Standing,
        fork: Fork::Near,
        charge_ms: None,
        score: 0,
        perfects: 0,
        falls: 0,
    };

    pub fn line(&self, course: &Course) -> Line {
        Line::new(&self.stance, course.step(self.stance.index).platform(self.fork))
    }

    pub fn jump(&mut self, line: Line, press_ms: u32) {
        let press_ms = press_ms as f32;
        let to_floor = (Self::FLOOR - self.stance.platform.height) as f32;
        let outcome = line.outcome(press_ms);
        let carry = |rise| Line::carry(press_ms, rise).unwrap_or(0.0);
        let is_on_brink =
            matches!(outcome, Outcome::Fell(Some(beyond)) if beyond.abs() < line.edge + BRINK);
        let reach = match outcome {
            Outcome::Stayed(distance) => distance,
            Outcome::Landed { beyond, .. } => line.distance + beyond,
            Outcome::Fell(Some(beyond)) if is_on_brink => line.distance + beyond,
            Outcome::Fell(Some(beyond)) if beyond > 0.0 => carry(to_floor),
            // Short, it may meet the platform's side before the floor.
            Outcome::Fell(_) => carry(to_floor).min(line.distance - line.edge - BRINK),
        };
        let level = carry(0.0).max(0.01);
        let ticks = ((TICKS_A_ROOT_PIXEL * reach / libm::sqrtf(level)) as u32).clamp(4, 90);
        self.motion = Motion::Flying(Leap { line, outcome, level, reach, ticks, is_on_brink }, 0);
        self.charge_ms = None;
    }

    pub fn tick(&mut self) -> Option<Event> {
        match &mut self.motion {
            Motion::Flying(leap, tick) if *tick + 1 >= leap.ticks => {
                let leap = *leap;
                Some(self.come_down(leap))
            }
            Motion::Flying(_, tick) => {
                *tick += 1;
                None
            }
            Motion::Falling(_, tick) => {
                *tick = tick.saturating_add(1);
                (*tick == FALL_TICKS).then_some(Event::Down)
            }
            Motion::Standing => None,
        }
    }

    fn come_down(&mut self, leap: Leap) -> Event {
        let Some(points) = self.stance.apply(&leap.line, leap.outcome) else {
            self.motion = Motion::Falling(leap, 0);
            self.falls += 1;
            return Event::Missed;
        };
        self.motion = Motion::Standing;
        let Outcome::Landed { band, beyond } = leap.outcome else { return Event::Stayed };
        let target = leap.line.target;
        self.base[target.axis] = self.base[target.axis].wrapping_add(target.gap);
        self.score = self.score.saturating_add(points);
        self.fork = Fork::Near;
        self.perfects += u32::from(band == Band::Perfect);
        Event::Landed { band, points, is_near_edge: beyond.abs() > leap.line.edge - 0.6 * BRINK }
    }

    pub fn has_overshot(&self) -> bool {
        matches!(self.motion, Motion::Falling(leap, _) if leap.reach > leap.line.distance)
    }

    /// Back on its feet in the middle of the platform that it jumped from.
    pub fn get_up(&mut self) {
        self.motion = Motion::Standing;
        self.stance = Stance { offset: Vec2::default(), combo: 0, ..self.stance };
    }

    /// Where it is from its platform's centre, and how high. A fall stays where the leap ended.
    pub fn position(&self) -> (Vec2, f32) {
        let height = self.stance.platform.height as f32;
        let (leap, along) = match self.motion {
            Motion::Standing => return (self.stance.offset, height),
            Motion::Flying(leap, tick) => (leap, leap.reach * tick as f32 / leap.ticks as f32),
            Motion::Falling(leap, _) => (leap, leap.reach),
        };
        (
            self.stance.offset + leap.line.direction * along,
            height + along - along * along / leap.level,
        )
    }
}
