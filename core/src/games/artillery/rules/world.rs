//! Everything that moves: the fighters and the shots among them.
//!
//! It reads the ground and only reports what should change, so the CPU can simulate a shot on a
//! copy with the very code that will then play it.

use heapless::Vec;
use serde::Serialize;

use super::fighter::BODY_RADIUS;
use super::shot::Outcome;

use super::{
    Ending, Fighter, Ground, HALF_WIDTH, HEIGHT, MAX_FIGHTERS, Missile, Order, Prize, Shot, Spot,
    Weapon, spot,
};
use crate::games::artillery::content::{Effect, Pattern, Spawn};

/// Only one weapon is ever in the air, and none lets more than this go.
pub const MAX_SHOTS: usize = 9;
/// No wind can bring a shot back from this far out.
const LOST_AT_SEA: i32 = HALF_WIDTH + 200;

/// Something that happened in a tick, for the ground, the picture and the sound to follow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Blast { at: Spot, radius: i32 },
    Bored { at: Spot, radius: i32 },
    Built { at: Spot, radius: i32 },
    Bounced,
    FlareLit,
    Splash(Spot),
    Landed(usize),
    Drowned(usize),
    TurnBegan,
    Stepped,
    Jumped,
    Fired(Weapon),
    Defeated(usize),
    Collected { at: Spot, prize: Prize },
    WaterRose,
    Ended(Ending),
}

/// A tick makes at most one event for each shot, fighter and crate, and a few for the turn.
pub type Events = Vec<Event, { MAX_SHOTS + MAX_FIGHTERS + 11 }>;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct World {
    pub fighters: Vec<Fighter, MAX_FIGHTERS>,
    pub shots: Vec<Shot, MAX_SHOTS>,
    pub water: i32,
    /// In pixels a second, to the right.
    pub wind: i32,
}

impl World {
    pub fn shot(&self, shooter: usize, order: &Order) -> Shot {
        let from = self.fighters[shooter].middle();
        let missile = &order.weapon.info().missile;
        let mut shot = Shot::new(missile, self.wind, from, order.velocity(), 1 << shooter);
        shot.is_fired = true;
        shot
    }

    pub fn fire(&mut self, shooter: usize, order: &Order) {
        _ = self.shots.push(self.shot(shooter, order));
    }

    pub fn is_still(&self) -> bool {
        self.shots.is_empty() && !self.fighters.iter().any(Fighter::is_airborne)
    }

    pub fn is_lost(&self, shot: &Shot) -> bool {
        shot.at.y < self.water || shot.at.x.abs() > LOST_AT_SEA
    }

    /// Plays a tick. Returns its cost, in units of about one tick of one shot in open sky.
    pub fn advance(&mut self, ground: &Ground, events: &mut Events) -> u32 {
        let mut work = 1;
        for index in (0..self.shots.len()).rev() {
            let shot = &mut self.shots[index];
            let outcome = shot.advance(ground, &self.fighters, &mut work);
            let at = shot.at;
            let missile = shot.missile;
            let event = match outcome {
                _ if self.is_lost(&self.shots[index]) => {
                    self.shots.remove(index);
                    Some(Event::Splash(spot(at.x, self.water)))
                }
                Some(Outcome::Burst) => {
                    self.shots.remove(index);
                    work += self.fighters.len() as u32;
                    self.burst(missile, at)
                }
                Some(Outcome::Bounced) => Some(Event::Bounced),
                Some(Outcome::Bored { radius }) => Some(Event::Bored { at, radius }),
                Some(Outcome::Lit) => Some(Event::FlareLit),
                None => None,
            };
            events.extend(event);
        }
        for (index, fighter) in
            self.fighters.iter_mut().enumerate().filter(|(_, fighter)| !fighter.out)
        {
            let landed = fighter.is_airborne() && fighter.fly(ground, &mut work);
            if fighter.drowns_in(self.water) {
                fighter.leave();
                _ = events.push(Event::Drowned(index));
            } else if landed {
                _ = events.push(Event::Landed(index));
            }
        }
        work
    }

    fn burst(&mut self, missile: &Missile, at: Spot) -> Option<Event> {
        match &missile.effect {
            &Effect::Mound { radius } => return Some(Event::Built { at, radius }),
            Effect::Spawn(spawn, _) => self.spawn(spawn, at),
            Effect::Blast(_) => {}
        }
        let blast = missile.effect.blast()?;
        self.fighters.iter_mut().for_each(|fighter| fighter.suffer(blast, at));
        Some(Event::Blast { at, radius: blast.radius })
    }

    fn spawn(&mut self, spawn: &Spawn, at: Spot) {
        // Two may burst in one tick, and then their order matters. Taking it from a fighter, and not
        // from left and right, keeps a mirrored world exactly mirrored.
        let side = self.fighters.first().map_or(1, |fighter| fighter.facing);
        let pairs = (1..=spawn.pairs).flat_map(|pair| [pair * side, -pair * side]);
        for place in core::iter::once(0).chain(pairs) {
            let (from, velocity) = match spawn.pattern {
                Pattern::Fountain { spread } => (at, spot(place * spread, 380 - 30 * place.abs())),
                Pattern::Rain { spacing } => {
                    (spot(at.x + place * spacing, HEIGHT + 20 + 40 * place.abs()), spot(0, -300))
                }
            };
            let leaving = self.fighters_beside(from);
            _ = self.shots.push(Shot::new(
                spawn.missile,
                self.wind,
                from,
                velocity.vector(),
                leaving,
            ));
        }
    }

    /// A bit for each.
    fn fighters_beside(&self, at: Spot) -> u16 {
        let mut bits = 0;
        for (index, fighter) in self.fighters.iter().enumerate() {
            if at.is_within(BODY_RADIUS + 2, fighter.middle()) {
                bits |= 1 << index;
            }
        }
        bits
    }

    /// Changes the ground as `events` say, and lets fall whoever has lost their footing.
    pub fn reshape(&mut self, ground: &mut Ground, events: &Events) {
        for event in events {
            match *event {
                Event::Blast { at, radius } | Event::Bored { at, radius } => {
                    ground.carve(at, radius)
                }
                Event::Built { at, radius } => {
                    ground.build(at, radius);
                    let is_covered = |fighter: &&Fighter| {
                        !fighter.out && at.is_within(radius + BODY_RADIUS, fighter.middle())
                    };
                    self.fighters
                        .iter()
                        .filter(is_covered)
                        .for_each(|fighter| fighter.make_room(ground));
                }
                _ => continue,
            }
            self.fighters.iter_mut().for_each(|fighter| fighter.check_footing(ground));
        }
    }
}
