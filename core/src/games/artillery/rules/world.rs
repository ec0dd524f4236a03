//! Everything that moves: the fighters, the objects and the shots among them.
//!
//! The world reads the ground and only reports what should change, so the CPU can simulate a shot
//! on a copy with the very code that will then play it.

mod bounce;
mod effects;
pub mod fighter;
pub mod object;
pub mod order;
pub mod path;
pub mod shot;
pub mod shot_perks;
pub mod supplies;

use heapless::{Vec, VecView};
use serde::Serialize;

use self::fighter::BODY_RADIUS;
use self::shot::{MissileOutcome, Surroundings};
use super::ground::landscape::SEA_LEVEL;
use super::{
    Control, Ending, Fighter, FlightPerks, FreeSpace, Ground, HALF_WIDTH, Jump, MAX_FIGHTERS,
    MAX_OBJECTS, MissileMotion, Object, Order, Prize, Shot, ShotPerks, Spot, TRIP_REACH, Weapon,
    spot,
};
use crate::games::artillery::content::perks::Moment;

/// The most shots in flight. No weapon spawns more than this, and a perk's further pieces are dropped.
pub const MAX_SHOTS: usize = 12;
/// No wind can bring a shot back from this far out.
const LOST_AT_SEA: i32 = HALF_WIDTH + 300;
/// However many flames touch a fighter, it loses a point this often.
const BURN_TICKS: u8 = 4;
const BURN_REACH: i32 = BODY_RADIUS + 4;
const BEAM_RADIUS: i32 = 2;

/// Something that happened in a tick, for the ground, the picture and the sound to follow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ArtilleryEvent {
    Blast {
        at: Spot,
        radius: i32,
    },
    Bored {
        at: Spot,
        radius: i32,
    },
    Built {
        at: Spot,
        radius: i32,
    },
    /// A piece of a girder has been laid here.
    Laid(Spot),
    /// A missile has spawned others here, with no blast.
    Scattered(Spot),
    /// A shove has hit something here.
    Whacked(Spot),
    Pulled {
        at: Spot,
        reach: i32,
    },
    Healed(Spot),
    Teleported {
        from: Spot,
        to: Spot,
    },
    /// The shooter has caught its boomerang.
    Caught,
    Bounced,
    FlareLit,
    /// Something has moved near a mine and set it off.
    Tripped,
    Splash(Spot),
    Landed(usize),
    Drowned(usize),
    TurnBegan,
    /// Everything has come to rest after a shot. `harm` is the damage to the other teams, and
    /// `own_harm` is the damage to the shooter's.
    ShotOver {
        harm: u32,
        own_harm: u32,
    },
    Stepped,
    Jumped(Jump),
    Fired(Weapon),
    Defeated(usize),
    /// A fighter has joined the battle.
    Arrived(usize),
    Collected {
        at: Spot,
        prize: Prize,
    },
    /// A ship, with this middle and half-width, has moved by a step.
    Sailed {
        x: i32,
        reach: i32,
    },
    /// In a run: the shot from the player's gun has come down, after so many ticks.
    Impact {
        at: Spot,
        ticks: u16,
        is_direct: bool,
        is_plunge: bool,
    },
    /// A perk's extra effect has gone off.
    Extra(Moment),
    WaterRose,
    SuddenDeath,
    Ended(Ending),
}

/// The events of one tick. There is at most one for each shot and fighter, two for each object, and
/// a few for the turn. Perks can make more, and any that do not fit are dropped.
pub type ArtilleryEvents = Vec<ArtilleryEvent, { MAX_SHOTS + MAX_FIGHTERS + 2 * MAX_OBJECTS + 12 }>;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct World {
    pub fighters: Vec<Fighter, MAX_FIGHTERS>,
    pub objects: Vec<Object, MAX_OBJECTS>,
    pub shots: Vec<Shot, MAX_SHOTS>,
    /// The sea's height.
    pub water: i32,
    /// The wind, from -100 to 100. A positive wind blows to the right.
    pub wind: i32,
    /// The index of the fighter who fired last.
    pub shooter: usize,
    /// How many objects have exploded since the last shot was fired.
    pub chain: u8,
    /// How many points flames have taken from the first team's enemies. The count wraps.
    #[serde(skip)]
    pub burns: u8,
    /// They follow from the run's scorer, so the checksum leaves them out.
    #[serde(skip)]
    pub perks: ShotPerks,
    ticks: u8,
}

impl World {
    #[inline(always)]
    pub const fn empty() -> Self {
        Self {
            fighters: Vec::new(),
            objects: Vec::new(),
            shots: Vec::new(),
            water: SEA_LEVEL,
            wind: 0,
            shooter: 0,
            chain: 0,
            burns: 0,
            perks: ShotPerks::NONE,
            ticks: 0,
        }
    }

    /// Overwrites this world with `other`. A `clone` would pass all 5 KiB through the stack.
    pub fn copy_from(&mut self, other: &Self) {
        fn copy<T: Clone>(to: &mut VecView<T>, from: &[T]) {
            to.clear();
            _ = to.extend_from_slice(from);
        }
        let Self { fighters, objects, shots, water, wind, shooter, chain, burns, perks, ticks } =
            other;
        copy(&mut self.fighters, fighters);
        copy(&mut self.objects, objects);
        copy(&mut self.shots, shots);
        self.water = *water;
        self.wind = *wind;
        self.shooter = *shooter;
        self.chain = *chain;
        self.burns = *burns;
        self.perks.clone_from(perks);
        self.ticks = *ticks;
    }

    /// The perks of a fighter's shots. Only the first team has any.
    fn perks_of(&self, shooter: usize) -> Option<&ShotPerks> {
        (self.fighters[shooter].team == 0).then_some(&self.perks)
    }

    pub fn flight_perks(&self, shooter: usize) -> FlightPerks {
        self.perks_of(shooter).map_or(FlightPerks::default(), |perks| perks.flight)
    }

    pub fn shot(&self, shooter: usize, order: &Order) -> Shot {
        let from = self.fighters[shooter].middle();
        let missile = &order.weapon.info().missile;
        let air = (self.wind, self.flight_perks(shooter));
        let mut shot =
            Shot::new(missile, air, from, (order.velocity(), order.facing), 1 << shooter);
        shot.is_fired = true;
        shot.generations = self.perks_of(shooter).map_or(0, |perks| perks.generations);
        shot
    }

    pub fn fire(&mut self, shooter: usize, order: &Order) {
        self.shooter = shooter;
        self.chain = 0;
        self.ticks = 0;
        _ = self.shots.push(self.shot(shooter, order));
    }

    /// The shot that a press of A would set off.
    pub fn armed_shot(&self) -> Option<&Shot> {
        self.shots.first().filter(|shot| matches!(shot.missile.flight.control, Control::Trigger(_)))
    }

    pub fn trigger(&mut self, ground: &Ground, events: &mut ArtilleryEvents) {
        if let Some(&shot) = self.armed_shot()
            && let Control::Trigger(effect) = shot.missile.flight.control
        {
            self.shots.remove(0);
            self.burst(effect, &shot, ground, events);
        }
    }

    pub fn is_still(&self) -> bool {
        self.shots.is_empty()
            && !self.fighters.iter().any(Fighter::is_airborne)
            && self.objects.iter().all(Object::is_still)
    }

    pub fn is_lost(&self, at: Spot) -> bool {
        at.y < self.water || at.x.abs() > LOST_AT_SEA
    }

    pub fn surroundings<'a>(&'a self, shooter: usize, ground: &'a Ground) -> Surroundings<'a> {
        Surroundings {
            ground,
            fighters: &self.fighters,
            objects: &self.objects,
            wind: self.wind,
            shooter,
            skyline: i32::MAX,
        }
    }

    /// Returns the height of the highest fighter or object, or `None` if anything but shots is
    /// moving.
    pub fn calm_skyline(&self) -> Option<i32> {
        let mut skyline = i32::MIN;
        for fighter in &self.fighters {
            if fighter.is_airborne() || (!fighter.out && fighter.drowns_in(self.water)) {
                return None;
            }
            skyline = skyline.max(fighter.middle().y);
        }
        for object in &self.objects {
            if !object.is_still() {
                return None;
            }
            skyline = skyline.max(object.at.y);
        }
        Some(skyline)
    }

    /// Plays a tick. Returns its cost, in units of about one tick of one shot in open sky.
    pub fn advance(&mut self, ground: &Ground, events: &mut ArtilleryEvents) -> u32 {
        self.advance_from_calm(ground, events, &mut None)
    }

    /// Plays a tick as [`advance`](Self::advance) does, but skips the fighters and objects while
    /// `calm` holds a [`calm_skyline`](Self::calm_skyline). Clears `calm` when they may have been
    /// disturbed.
    pub fn advance_from_calm(
        &mut self,
        ground: &Ground,
        events: &mut ArtilleryEvents,
        calm: &mut Option<i32>,
    ) -> u32 {
        let mut work = 1 + (self.fighters.len() + self.objects.len()) as u32 / 10;
        self.ticks = self.ticks.wrapping_add(1);
        self.advance_shots(ground, events, &mut work, calm);
        if self.ticks.is_multiple_of(BURN_TICKS)
            && self.shots.iter().any(|shot| shot.motion == MissileMotion::Flowing)
        {
            *calm = None;
            self.burn(&mut work);
        }
        if calm.is_none() {
            self.advance_objects(ground, events, &mut work);
            self.advance_fighters(ground, events, &mut work);
        }
        work
    }

    fn advance_shots(
        &mut self,
        ground: &Ground,
        events: &mut ArtilleryEvents,
        work: &mut u32,
        calm: &mut Option<i32>,
    ) {
        for index in (0..self.shots.len()).rev() {
            let Self { fighters, objects, wind, shooter, .. } = self;
            let skyline = calm.unwrap_or(i32::MAX);
            let near =
                Surroundings { ground, fighters, objects, wind: *wind, shooter: *shooter, skyline };
            let outcome = self.shots[index].advance(&near, work);
            let at = self.shots[index].at;
            if self.is_lost(at) {
                self.shots.remove(index);
                _ = events.push(ArtilleryEvent::Splash(spot(at.x, self.water)));
                continue;
            }
            let Some(outcome) = outcome else {
                if self.shots[index].generations > 0 {
                    self.look_for_apex(index, ground, events);
                }
                continue;
            };
            let shot = self.shots[index];
            if matches!(
                outcome,
                MissileOutcome::Burst | MissileOutcome::Spent | MissileOutcome::Caught
            ) {
                self.shots.remove(index);
            }
            match outcome {
                MissileOutcome::Burst | MissileOutcome::Struck => {
                    *calm = None;
                    *work += (self.fighters.len() + self.objects.len()) as u32;
                    self.burst(&shot.missile.effect, &shot, ground, events);
                }
                MissileOutcome::Bounced | MissileOutcome::Spent => {
                    _ = events.push(ArtilleryEvent::Bounced)
                }
                MissileOutcome::Bored { radius } => {
                    _ = events.push(ArtilleryEvent::Bored { at, radius })
                }
                MissileOutcome::Laid => _ = events.push(ArtilleryEvent::Laid(at)),
                MissileOutcome::Lit => _ = events.push(ArtilleryEvent::FlareLit),
                MissileOutcome::Caught => _ = events.push(ArtilleryEvent::Caught),
            }
        }
    }

    fn burn(&mut self, work: &mut u32) {
        let flames: Vec<Spot, MAX_SHOTS> = self
            .shots
            .iter()
            .filter(|shot| shot.motion == MissileMotion::Flowing)
            .map(|shot| shot.at)
            .collect();

        *work += (self.fighters.len() + self.objects.len()) as u32 / 2;
        let is_touched =
            |middle: Spot| flames.iter().any(|flame| flame.is_within(BURN_REACH, middle));
        for fighter in self.fighters.iter_mut().filter(|fighter| is_touched(fighter.middle())) {
            self.burns = self.burns.wrapping_add((fighter.team != 0 && fighter.is_alive()).into());
            fighter.hurt(1);
        }
        for object in self.objects.iter_mut().filter(|object| is_touched(object.middle())) {
            object.set_off();
        }
    }

    fn advance_objects(&mut self, ground: &Ground, events: &mut ArtilleryEvents, work: &mut u32) {
        let mut has_exploded = false;
        for index in (0..self.objects.len()).rev() {
            let object = &mut self.objects[index];
            if object.is_still() {
                continue;
            }
            let has_bounced = object.fly(ground, work);
            object.fuse = object.fuse.map(|ticks| ticks.saturating_sub(1));
            let Object { kind, at, fuse, .. } = *object;
            let middle = object.middle();
            if self.is_lost(at) {
                self.objects.remove(index);
                _ = events.push(ArtilleryEvent::Splash(spot(at.x, self.water)));
            } else if let (Some(0), Some(blast), false) = (fuse, kind.info().blast, has_exploded) {
                // One explosion a tick, so that each is seen and a frame has time to dig its
                // crater.
                has_exploded = true;
                self.objects.remove(index);
                self.chain += 1;
                *work += (self.fighters.len() + self.objects.len()) as u32;
                let event = self.explode(blast, middle);
                _ = events.push(event);
            } else if self.objects[index].is_moving() {
                self.trip_mines(middle, events);
                if has_bounced {
                    _ = events.push(ArtilleryEvent::Bounced);
                }
            }
        }
    }

    fn advance_fighters(&mut self, ground: &Ground, events: &mut ArtilleryEvents, work: &mut u32) {
        let mut has_moved = false;
        for index in 0..self.fighters.len() {
            let fighter = &self.fighters[index];
            if fighter.is_airborne() {
                has_moved = true;
                let space = FreeSpace::of(index, &self.fighters, ground);
                if self.fighters[index].fly(&space, work) {
                    _ = events.push(ArtilleryEvent::Landed(index));
                }
                self.trip_mines(self.fighters[index].middle(), events);
            }
            let fighter = &mut self.fighters[index];
            if !fighter.out && fighter.drowns_in(self.water) {
                has_moved = true;
                fighter.leave();
                _ = events.push(ArtilleryEvent::Drowned(index));
            }
        }
        if has_moved {
            self.check_stacks(ground);
        }
    }

    /// Starts a fall for each fighter that is not on the ground and has lost its support, such as
    /// another's head.
    pub fn check_stacks(&mut self, ground: &Ground) {
        for index in 0..self.fighters.len() {
            let fighter = &self.fighters[index];
            let is_on_ground = ground.is_solid(fighter.feet - spot(0, 1));
            if !is_on_ground && !fighter.out && !fighter.is_airborne() {
                let space = FreeSpace::of(index, &self.fighters, ground);
                self.fighters[index].check_footing(&space);
            }
        }
    }

    /// Sets off the resting mines near `at`, where something has moved.
    pub fn trip_mines(&mut self, at: Spot, events: &mut ArtilleryEvents) {
        for object in &mut self.objects {
            let is_near = (object.at.x - at.x).abs() <= TRIP_REACH
                && at.is_within(TRIP_REACH, object.middle());
            if is_near
                && object.kind.info().has_proximity_fuse
                && !object.is_moving()
                && object.set_off()
            {
                _ = events.push(ArtilleryEvent::Tripped);
            }
        }
    }

    /// Changes the ground as `events` say, and lets fall whatever has lost its footing.
    pub fn reshape(&mut self, ground: &mut Ground, events: &ArtilleryEvents) {
        let mut has_changed = false;
        for event in events {
            match *event {
                ArtilleryEvent::Blast { at, radius } | ArtilleryEvent::Bored { at, radius } => {
                    ground.carve(at, radius)
                }
                ArtilleryEvent::Built { at, radius } => self.build(ground, at, radius),
                ArtilleryEvent::Laid(at)
                    if !self
                        .fighters
                        .iter()
                        .any(|fighter| fighter.is_in_the_way(at, BEAM_RADIUS)) =>
                {
                    ground.build(at, BEAM_RADIUS)
                }
                _ => continue,
            }
            has_changed = true;
        }
        if has_changed {
            self.check_footing(ground);
        }
    }

    /// Adds a ball of ground, and hollows out a pocket for each fighter inside it.
    pub fn build(&self, ground: &mut Ground, at: Spot, radius: i32) {
        ground.build(at, radius);
        for fighter in self.fighters.iter().filter(|fighter| fighter.is_in_the_way(at, radius)) {
            fighter.make_room(ground);
        }
    }

    /// Puts everything straight down on whatever is now under it, with no fall and no harm.
    pub fn drop_to_ground(&mut self, ground: &Ground) {
        for fighter in self.fighters.iter_mut().filter(|fighter| !fighter.out) {
            fighter.feet = Fighter::new(fighter.team, fighter.feet, fighter.health, ground).feet;
        }
        for object in &mut self.objects {
            object.at = Object::resting(object.kind, object.at, ground).at;
        }
    }

    pub fn check_footing(&mut self, ground: &Ground) {
        self.check_stacks(ground);
        self.objects.iter_mut().for_each(|object| object.check_footing(ground));
        self.shots.iter_mut().for_each(|shot| shot.check_footing(ground));
    }
}
