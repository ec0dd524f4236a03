//! One missile: how it flies, bounces, rolls or bores, pixel by pixel.

use serde::Serialize;

use super::fighter::BODY_RADIUS;
use super::path::{Path, STILL_AIR, TICK_SECONDS};
use super::spot::Steps;

use super::{Contact, Fighter, Ground, Missile, Spot, spot};
use crate::ballistics::{Vec2, Vector};

/// What a grenade keeps of its speed along a surface, and into it.
const BOUNCE_SLIDE: f32 = 0.55;
const BOUNCE_SPRING: f32 = 0.35;
/// Slower than this, in pixels a second, a grenade lies still.
const RESTING_SPEED: f32 = 45.0;
/// What a bounce's floats cost, against one for a plain tick.
const BOUNCE_WORK: u32 = 16;
/// A roller's speed is in sixteenths of a pixel a tick.
const ROLL_SPEEDS: (i32, i32) = (18, 36);
const ROLL_STEP: i32 = 3;

const BORING_STEPS_A_TICK: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Motion {
    Flying(Path),
    Resting,
    Rolling { speed: i32, owed: i32 },
    Boring { steps: Steps, radius: i32 },
}

/// What a tick came to, if anything.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Bounced,
    Bored {
        radius: i32,
    },
    /// A flare has landed.
    Lit,
    /// It has done its work here, and is gone.
    Burst,
}

/// What a missile ran into.
#[derive(Clone, Copy)]
enum Obstacle {
    /// The step that was blocked.
    Ground(Spot),
    /// The fighter's middle.
    Body(Spot),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Shot {
    #[serde(skip)]
    pub missile: &'static Missile,
    /// It came from the gun, and not from another missile.
    pub is_fired: bool,
    /// Always a clear pixel, unless it is boring.
    pub at: Spot,
    pub motion: Motion,
    /// Ticks that a fuse has burnt, a roller has rolled or a flare has lain.
    pub ticks: u16,
    /// A bit for each fighter that it started inside, and has yet to leave.
    leaving: u16,
}

impl Shot {
    pub fn new(
        missile: &'static Missile,
        wind: i32,
        from: Spot,
        velocity: Vec2,
        leaving: u16,
    ) -> Self {
        Self {
            missile,
            is_fired: false,
            at: from,
            motion: Motion::Flying(Path::new(missile.flight.air(wind), from, velocity)),
            ticks: 0,
            leaving,
        }
    }

    pub fn advance(
        &mut self,
        ground: &Ground,
        fighters: &[Fighter],
        work: &mut u32,
    ) -> Option<Outcome> {
        let limit = match (self.missile.flight.contact, &self.motion) {
            (Contact::Bounce { fuse_ticks }, _) => Some(fuse_ticks),
            (Contact::Roll { max_ticks }, Motion::Rolling { .. }) => Some(max_ticks),
            (Contact::Flare { ticks }, Motion::Resting) => Some(ticks),
            _ => None,
        };
        if let Some(limit) = limit {
            self.ticks += 1;
            if self.ticks >= limit {
                return Some(Outcome::Burst);
            }
        }
        match &mut self.motion {
            Motion::Flying(path) => {
                let offset = path.advance(work);
                let obstacle = self.travel(offset, ground, fighters, work)?;
                Some(self.strike(obstacle, ground, work))
            }
            Motion::Resting => None,
            &mut Motion::Rolling { speed, owed } => {
                *work += 2;
                self.roll(speed, owed, ground, fighters)
            }
            &mut Motion::Boring { ref mut steps, radius } => {
                *work += 1;
                let steps: heapless::Vec<Spot, BORING_STEPS_A_TICK> =
                    steps.take(BORING_STEPS_A_TICK).collect();
                let stopped = steps.is_empty()
                    || steps.into_iter().any(|step| self.step(step, fighters).is_some());
                Some(if stopped { Outcome::Burst } else { Outcome::Bored { radius } })
            }
        }
    }

    /// Visits every pixel on the way, unless nothing is near.
    fn travel(
        &mut self,
        offset: Spot,
        ground: &Ground,
        fighters: &[Fighter],
        work: &mut u32,
    ) -> Option<Obstacle> {
        let goal = self.at + offset;
        let reach = BODY_RADIUS + 1 + offset.x.abs().max(offset.y.abs());
        let is_near = |fighter: &Fighter| {
            let apart = fighter.middle() - self.at;
            apart.x.abs() <= reach && apart.y.abs() <= reach
        };
        let fighters = if fighters.iter().any(is_near) { fighters } else { &[] };
        if fighters.is_empty() && ground.is_below(self.at, goal) {
            self.at = goal;
            self.leaving = 0;
            return None;
        }
        *work += 1 + fighters.len() as u32 / 4;
        Steps::along(offset).find_map(|step| {
            if ground.is_solid(self.at + step) {
                Some(Obstacle::Ground(step))
            } else {
                self.step(step, fighters)
            }
        })
    }

    /// Moves by a pixel, unless a fighter is in the way.
    fn step(&mut self, step: Spot, fighters: &[Fighter]) -> Option<Obstacle> {
        let to = self.at + step;
        for (index, fighter) in fighters.iter().enumerate() {
            if fighter.out || !to.is_within(BODY_RADIUS, fighter.middle()) {
                self.leaving &= !(1 << index);
            } else if self.leaving & 1 << index == 0 {
                return Some(Obstacle::Body(fighter.middle()));
            }
        }
        self.at = to;
        None
    }

    fn strike(&mut self, obstacle: Obstacle, ground: &Ground, work: &mut u32) -> Outcome {
        let Motion::Flying(path) = &self.motion else { return Outcome::Burst };
        let velocity = path.velocity();
        let (motion, outcome) = match (self.missile.flight.contact, obstacle) {
            (Contact::Bounce { .. }, _) => {
                *work += BOUNCE_WORK;
                (self.bounce(velocity, obstacle, ground), Outcome::Bounced)
            }
            (Contact::Roll { .. }, Obstacle::Ground(step)) => {
                // Off a wall, it rolls back.
                let is_wall = step.x != 0 && ground.is_solid(self.at + spot(step.x, ROLL_STEP));
                let along = (velocity.x * TICK_SECONDS * 8.0) as i32 * if is_wall { -1 } else { 1 };
                let speed = along.signum() * along.abs().clamp(ROLL_SPEEDS.0, ROLL_SPEEDS.1);
                (Motion::Rolling { speed, owed: 0 }, Outcome::Bounced)
            }
            (Contact::Bore { length, radius }, Obstacle::Ground(_)) => {
                let heading = velocity * (length / velocity.length().max(1.0));
                let steps = Steps::along(Spot::truncated(heading));
                (Motion::Boring { steps, radius }, Outcome::Bored { radius })
            }
            (Contact::Flare { .. }, _) => (Motion::Resting, Outcome::Lit),
            _ => return Outcome::Burst,
        };
        self.motion = motion;
        outcome
    }

    fn bounce(&self, velocity: Vec2, obstacle: Obstacle, ground: &Ground) -> Motion {
        let outward = match obstacle {
            Obstacle::Body(middle) => self.at - middle,
            Obstacle::Ground(step) => {
                // The slope is read from the pixels round about; failing that, from the one hit.
                let around = (-2..=2).flat_map(|x| (-2..=2).map(move |y| spot(x, y)));
                let slope = around
                    .filter(|&offset| ground.is_solid(self.at + offset))
                    .fold(spot(0, 0), |sum, offset| sum - offset);
                if slope.vector().dot(velocity) < 0.0 { slope } else { spot(0, 0) - step }
            }
        };
        let into = outward.vector()
            * (velocity.dot(outward.vector()) / outward.length_squared().max(1) as f32);
        let rebound = (velocity - into) * BOUNCE_SLIDE - into * BOUNCE_SPRING;
        if outward.y > outward.x.abs() && rebound.dot(rebound) < RESTING_SPEED * RESTING_SPEED {
            Motion::Resting
        } else {
            Motion::Flying(Path::new(STILL_AIR, self.at, rebound))
        }
    }

    /// Gains speed downhill and loses it uphill. It bursts on a fighter, or where it stops.
    fn roll(
        &mut self,
        mut speed: i32,
        mut owed: i32,
        ground: &Ground,
        fighters: &[Fighter],
    ) -> Option<Outcome> {
        if self.ticks.is_multiple_of(10) {
            speed -= speed.signum();
        }
        owed += speed.abs();
        while owed >= 16 && speed != 0 {
            owed -= 16;
            let at = self.at;
            let way = speed.signum();
            let is_clear = |x: i32, up: i32| !ground.is_solid(at + spot(x, up));
            let climb =
                (0..=ROLL_STEP).take_while(|&up| is_clear(0, up)).find(|&up| is_clear(way, up));
            let Some(climb) = climb.filter(|&climb| climb < speed.abs()) else {
                speed = -way * (speed.abs() / 2).max(6);
                continue;
            };
            let rise = (0..=ROLL_STEP).map(|down| climb - down).find(|&up| !is_clear(way, up - 1));
            if self.step(spot(way, rise.unwrap_or(0)), fighters).is_some() {
                return Some(Outcome::Burst);
            }
            let Some(rise) = rise else {
                let velocity = Vec2::new(speed as f32 * (1.0 / 16.0 / TICK_SECONDS), 0.0);
                self.motion = Motion::Flying(Path::new(STILL_AIR, self.at, velocity));
                return None;
            };
            speed = way * (speed.abs() - rise).min(ROLL_SPEEDS.1);
        }
        self.motion = Motion::Rolling { speed, owed };
        (speed == 0).then_some(Outcome::Burst)
    }
}
