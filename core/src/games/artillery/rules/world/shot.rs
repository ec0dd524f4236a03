//! One missile: how it flies, and what it does when it meets something, pixel by pixel.

mod ground_motion;

use serde::Serialize;

use super::bounce::{BOUNCE_WORK, rebound, surface_normal};
use super::fighter::BODY_RADIUS;
use super::path::{Path, STILL_AIR, TICK_SECONDS};
use crate::ballistics::{Vec2, Vector};
use crate::games::artillery::content::WEIGHTLESS;
use crate::games::artillery::rules::spot::Steps;
use crate::games::artillery::rules::{
    Control, Fighter, FlightPerks, Ground, Missile, MissileContact, Object, Spot, spot,
};

/// A roller's top speed, in sixteenths of a pixel a tick.
const MAX_ROLL_SPEED: i32 = 40;
/// The highest step that a roller can roll up or down.
const ROLL_STEP: i32 = 3;
/// The fraction of its speed along a surface that a bouncing missile keeps.
const BOUNCE_SLIDE: f32 = 0.55;
const BORING_STEPS_PER_TICK: usize = 2;
/// The ticks of flight in which a homing shell steers: once clear of its gun, until out of fuel.
const HOMING_TICKS: core::ops::Range<u16> = 16..200;
const TICKS_PER_STEER: u16 = 4;
const HOMING_SPEED: f32 = 420.0;
const HOMING_WORK: u32 = 20;
/// A swooping shot dives from this many pixels above an enemy, and to either side of it.
const SWOOP_HEIGHT: i32 = 36;
const SWOOP_WIDTH: i32 = 8;
const SWOOP_SPEED: f32 = 480.0;

/// How a shot is moving at present.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum MissileMotion {
    Flying(Path),
    Resting,
    Rolling { speed: i32, progress: i32 },
    Boring { steps: Steps, radius: i32 },
    Laying(Steps),
    Crawling,
    Flowing,
}

/// What happened to a shot in a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MissileOutcome {
    Bounced,
    Bored {
        radius: i32,
    },
    Laid,
    /// A flare has landed.
    Lit,
    /// The shot takes effect here, and goes on.
    Struck,
    /// The shot takes effect here, and is gone.
    Burst,
    /// The shot is gone, with no effect.
    Spent,
    /// The thrower has caught the shot.
    Caught,
}

/// What a missile can meet.
pub struct Surroundings<'a> {
    pub ground: &'a Ground,
    pub fighters: &'a [Fighter],
    pub objects: &'a [Object],
    pub wind: i32,
    /// The index of the fighter who fired.
    pub shooter: usize,
    /// A height that no fighter's middle and no object is above.
    pub skyline: i32,
}

/// What a missile ran into.
#[derive(Clone, Copy)]
pub enum Obstacle {
    /// The ground, with the step that it blocked.
    Ground(Spot),
    /// A fighter or an object, with its middle and, for a fighter, its index.
    Body(Spot, Option<usize>),
}

/// A missile in play.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Shot {
    #[serde(skip)]
    pub missile: &'static Missile,
    /// Whether the shot came from the gun, and not from another missile.
    pub is_fired: bool,
    /// The shot's position. It is always a clear pixel, unless the shot is boring or laying.
    pub at: Spot,
    /// The direction in which the shot was fired or is crawling: 1 for right and -1 for left.
    pub direction: i32,
    pub motion: MissileMotion,
    pub ticks: u16,
    /// The value of `ticks` at which the shot takes effect, wherever it is.
    pub fuse_tick: u16,
    /// How many generations of the shot have a run's extra effects, counting this one.
    pub generations: u8,
    pub has_peaked: bool,
    /// Whether a perk has yet to make the shot dive.
    can_swoop: bool,
    strikes: u8,
    /// A bit for each fighter that the shot is inside, and cannot hit until it has left.
    overlapped: u16,
}

impl Shot {
    pub fn new(
        missile: &'static Missile,
        (wind, perks): (i32, FlightPerks),
        from: Spot,
        (velocity, direction): (Vec2, i32),
        overlapped: u16,
    ) -> Self {
        let mut at = from;
        let mut motion = MissileMotion::Flying(Path::new(
            perks.air(&missile.flight, wind, direction),
            from,
            velocity,
        ));
        if let MissileContact::Lay { length } = missile.flight.contact {
            // Start just under the toes, so that a level girder can be walked on to.
            at = from + spot(6 * direction, -9);
            motion = MissileMotion::Laying(steps_for(velocity, length));
        }
        let fuse_tick = missile.flight.fuse_ticks;
        Self {
            missile,
            is_fired: false,
            at,
            direction,
            motion,
            ticks: 0,
            fuse_tick,
            generations: 0,
            has_peaked: false,
            can_swoop: perks.can_swoop && missile.flight.contact == MissileContact::Burst,
            strikes: 0,
            overlapped,
        }
    }

    /// Returns the velocity in pixels a second. It is zero unless the shot is flying.
    pub fn velocity(&self) -> Vec2 {
        if let MissileMotion::Flying(path) = &self.motion {
            path.velocity()
        } else {
            Vec2::default()
        }
    }

    pub fn advance(&mut self, near: &Surroundings<'_>, work: &mut u32) -> Option<MissileOutcome> {
        self.ticks += 1;
        if self.ticks >= self.fuse_tick {
            return Some(MissileOutcome::Burst);
        }
        if let Control::Homing { reach } = self.missile.flight.control {
            self.home(reach, near, work);
        } else if self.can_swoop {
            self.swoop(near, work);
        }
        match &mut self.motion {
            MissileMotion::Flying(path) => {
                let offset = path.advance(work);
                let obstacle = self.sweep(offset, near, work)?;
                return Some(self.collide(obstacle, near, work));
            }
            &mut MissileMotion::Rolling { speed, progress } => {
                *work += 3;
                return self.roll(speed, progress, near);
            }
            &mut MissileMotion::Boring { ref mut steps, radius } => {
                *work += 2;
                let steps: heapless::Vec<Spot, BORING_STEPS_PER_TICK> =
                    steps.take(BORING_STEPS_PER_TICK).collect();
                let stopped = steps.is_empty()
                    || steps.into_iter().any(|step| self.step(step, near).is_some());
                return Some(if stopped {
                    MissileOutcome::Burst
                } else {
                    MissileOutcome::Bored { radius }
                });
            }
            MissileMotion::Laying(steps) => {
                let before = self.at;
                self.at = steps.take(BORING_STEPS_PER_TICK).fold(before, |at, step| at + step);
                return Some(if self.at == before {
                    MissileOutcome::Spent
                } else {
                    MissileOutcome::Laid
                });
            }
            MissileMotion::Crawling => self.crawl(near.ground),
            MissileMotion::Flowing => self.flow(near.ground, near.wind),
            MissileMotion::Resting => return None,
        }
        *work += 1;
        None
    }

    fn home(&mut self, reach: i32, near: &Surroundings<'_>, work: &mut u32) {
        if self.ticks == HOMING_TICKS.end {
            self.motion = MissileMotion::Flying(Path::new(STILL_AIR, self.at, self.velocity()));
        }
        if !HOMING_TICKS.contains(&self.ticks) || !self.ticks.is_multiple_of(TICKS_PER_STEER) {
            return;
        }
        let others = near
            .fighters
            .iter()
            .enumerate()
            .filter(|(index, fighter)| *index != near.shooter && !fighter.out);
        let offset = others
            .map(|(_, fighter)| fighter.middle() - self.at)
            .min_by_key(|offset| offset.length_squared());
        if let Some(offset) = offset.filter(|offset| offset.length_squared() <= reach * reach) {
            *work += HOMING_WORK;
            let wanted = offset.vector() * (HOMING_SPEED / offset.length().max(1) as f32);
            self.motion = MissileMotion::Flying(Path::new(
                WEIGHTLESS,
                self.at,
                (self.velocity() + wanted) * 0.5,
            ));
        }
    }

    /// Dives, if the shot is falling and has just come over an enemy.
    fn swoop(&mut self, near: &Surroundings<'_>, work: &mut u32) {
        let MissileMotion::Flying(path) = &self.motion else { return };
        if !path.is_falling() || self.at.y - SWOOP_HEIGHT > near.skyline {
            return;
        }
        *work += 1;
        let team = near.fighters[near.shooter].team;
        let enemies = near.fighters.iter().filter(|other| other.team != team && other.is_alive());
        let is_under = |to: &Spot| to.x.abs() <= SWOOP_WIDTH && (-SWOOP_HEIGHT..0).contains(&to.y);
        if let Some(to) = enemies.map(|enemy| enemy.middle() - self.at).find(is_under) {
            let velocity = to.vector() * (SWOOP_SPEED / to.length().max(1) as f32);
            self.motion = MissileMotion::Flying(Path::new(STILL_AIR, self.at, velocity));
            self.can_swoop = false;
        }
    }

    /// Moves by `offset`, and returns the first obstacle. It tests every pixel on the way, unless
    /// nothing is near.
    fn sweep(&mut self, offset: Spot, all: &Surroundings<'_>, work: &mut u32) -> Option<Obstacle> {
        let goal = self.at + offset;
        let reach = 2 * BODY_RADIUS + offset.x.abs().max(offset.y.abs());
        let is_near = |place: Spot| {
            (place.x - self.at.x).abs() <= reach && (place.y - self.at.y).abs() <= reach
        };
        let passes_bodies = self.at.y - reach > all.skyline
            || matches!(self.missile.flight.contact, MissileContact::Crawl | MissileContact::Flow);
        let has_fighter =
            !passes_bodies && all.fighters.iter().any(|fighter| is_near(fighter.middle()));
        let has_object = !passes_bodies && all.objects.iter().any(|object| is_near(object.at));
        if !has_fighter {
            self.overlapped = 0;
        }
        if !has_fighter && !has_object && all.ground.is_open_sky(self.at, goal) {
            self.at = goal;
            return None;
        }
        let near = Surroundings {
            fighters: if has_fighter { all.fighters } else { &[] },
            objects: if has_object { all.objects } else { &[] },
            ..*all
        };
        *work += 1 + (near.fighters.len() + near.objects.len()) as u32 / 4;
        Steps::along(offset).find_map(|step| {
            if near.ground.is_solid(self.at + step) {
                Some(Obstacle::Ground(step))
            } else {
                self.step(step, &near)
            }
        })
    }

    /// Moves by a pixel, unless a body is in the way.
    pub(super) fn step(&mut self, step: Spot, near: &Surroundings<'_>) -> Option<Obstacle> {
        let to = self.at + step;
        for (index, fighter) in near.fighters.iter().enumerate() {
            if fighter.out || !to.is_within(fighter.radius(), fighter.middle()) {
                self.overlapped &= !(1 << index);
            } else if self.overlapped & 1 << index == 0 {
                return Some(Obstacle::Body(fighter.middle(), Some(index)));
            }
        }
        // A shot that starts inside an object, as when the shooter stands in front of one, may
        // leave it.
        for middle in
            near.objects.iter().filter(|object| object.kind.info().is_bulky).map(Object::middle)
        {
            if to.is_within(BODY_RADIUS - 1, middle)
                && !self.at.is_within(BODY_RADIUS - 1, middle)
                && self.overlapped == 0
            {
                return Some(Obstacle::Body(middle, None));
            }
        }
        self.at = to;
        None
    }

    fn collide(
        &mut self,
        obstacle: Obstacle,
        near: &Surroundings<'_>,
        work: &mut u32,
    ) -> MissileOutcome {
        let velocity = self.velocity();
        let (motion, outcome) = match (self.missile.flight.contact, obstacle) {
            (MissileContact::Bounce, _) => {
                *work += BOUNCE_WORK;
                let normal = match obstacle {
                    Obstacle::Body(middle, _) => self.at - middle,
                    Obstacle::Ground(step) => surface_normal(self.at, step, velocity, near.ground),
                };
                let flying =
                    |velocity| MissileMotion::Flying(Path::new(STILL_AIR, self.at, velocity));
                (
                    rebound(velocity, normal, BOUNCE_SLIDE).map_or(MissileMotion::Resting, flying),
                    MissileOutcome::Bounced,
                )
            }
            (MissileContact::Roll, Obstacle::Ground(step)) => {
                // Off a wall, it rolls back.
                let is_wall =
                    step.x != 0 && near.ground.is_solid(self.at + spot(step.x, ROLL_STEP));
                let along = (velocity.x * TICK_SECONDS * 8.0) as i32 * if is_wall { -1 } else { 1 };
                let speed = along.signum() * along.abs().clamp(10, MAX_ROLL_SPEED);
                (MissileMotion::Rolling { speed, progress: 0 }, MissileOutcome::Bounced)
            }
            (MissileContact::Bore { length, radius }, Obstacle::Ground(_)) => (
                MissileMotion::Boring { steps: steps_for(velocity, length), radius },
                MissileOutcome::Bored { radius },
            ),
            (MissileContact::Flare { ticks }, _) => {
                self.fuse_tick = self.ticks + ticks;
                (MissileMotion::Resting, MissileOutcome::Lit)
            }
            (MissileContact::Crawl, _) => (MissileMotion::Crawling, MissileOutcome::Bounced),
            (MissileContact::Flow, _) => (MissileMotion::Flowing, MissileOutcome::Bounced),
            (MissileContact::Pierce, Obstacle::Body(_, Some(index))) if index == near.shooter => {
                return MissileOutcome::Caught;
            }
            (MissileContact::Pierce, Obstacle::Body(_, Some(index))) => {
                self.overlapped |= 1 << index;
                return MissileOutcome::Struck;
            }
            (MissileContact::Pierce, Obstacle::Ground(_)) => return MissileOutcome::Spent,
            (MissileContact::Smash { times }, _) if self.strikes + 1 < times => {
                self.strikes += 1;
                self.overlapped = u16::MAX;
                (
                    MissileMotion::Flying(Path::new(STILL_AIR, self.at, Vec2::new(0.0, 130.0))),
                    MissileOutcome::Struck,
                )
            }
            _ => return MissileOutcome::Burst,
        };
        self.motion = motion;
        outcome
    }

    /// Starts a fall if the ground that it lay on has gone.
    pub fn check_footing(&mut self, ground: &Ground) {
        let is_loose = self.missile.flight.contact == MissileContact::Bounce
            && self.motion == MissileMotion::Resting;
        if is_loose && !ground.any_solid(self.at.y - 2, self.at.x - 1..=self.at.x + 1) {
            self.motion = MissileMotion::Flying(Path::new(STILL_AIR, self.at, Vec2::default()));
        }
    }
}

/// Returns the steps of a line that is `length` pixels long, in the direction of `velocity`.
fn steps_for(velocity: Vec2, length: f32) -> Steps {
    Steps::along(Spot::truncated(velocity * (length / velocity.length().max(1.0))))
}
