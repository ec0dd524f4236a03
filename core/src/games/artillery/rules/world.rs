//! Everything that moves: the fighters and the shots among them.
//!
//! It reads the ground and only reports what should change, so the CPU can simulate a shot on a
//! copy with the very code that will then play it.

use heapless::Vec;
use serde::Serialize;

use super::fighter::BODY_RADIUS;
use super::shot::Outcome;
use super::weapon::{Blast, STILL_AIR};
use super::{
    Ending, Fighter, Ground, HALF_WIDTH, HEIGHT, MAX_FIGHTERS, Missile, Order, Prize, Shot, Spot,
    Weapon, spot,
};

/// A cluster's bomblets, or a plane's bombs. Only one weapon is ever in the air.
const MAX_SHOTS: usize = 5;
const BOMBLET: Blast = Blast { radius: 12, damage: 13 };
const BOMB: Blast = Blast { radius: 16, damage: 24 };
const BOMB_SPACING: i32 = 19;
const TUNNEL_RADIUS: i32 = 9;
const DIRT_RADIUS: i32 = 26;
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
        let air = order.weapon.air(self.wind);
        let from = self.fighters[shooter].middle();
        Shot::new(Missile::Fired(order.weapon), air, from, order.velocity(), 1 << shooter)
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
                Some(Outcome::Bored) => Some(Event::Bored { at, radius: TUNNEL_RADIUS }),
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

    fn burst(&mut self, missile: Missile, at: Spot) -> Option<Event> {
        let blast = match missile {
            Missile::Bomblet => BOMBLET,
            Missile::Bomb => BOMB,
            Missile::Fired(Weapon::Dirt) => return Some(Event::Built { at, radius: DIRT_RADIUS }),
            Missile::Fired(Weapon::Strike) => {
                self.spread(Missile::Bomb, 0, |place| {
                    (
                        spot(at.x + place * BOMB_SPACING, HEIGHT + 20 + 40 * place.abs()),
                        spot(0, -300),
                    )
                });
                return None;
            }
            Missile::Fired(weapon) => weapon.blast()?,
        };
        if missile == Missile::Fired(Weapon::Cluster) {
            let is_beside = |fighter: &Fighter| at.is_within(BODY_RADIUS + 2, fighter.middle());
            let beside = self
                .fighters
                .iter()
                .rev()
                .fold(0, |bits, fighter| bits << 1 | u16::from(is_beside(fighter)));
            self.spread(Missile::Bomblet, beside, |place| {
                (at, spot(place * 32, 380 - 30 * place.abs()))
            });
        }
        self.fighters.iter_mut().for_each(|fighter| fighter.suffer(blast, at));
        Some(Event::Blast { at, radius: blast.radius })
    }

    /// Releases five missiles, each with the start and velocity for its place from -2 to 2.
    fn spread(&mut self, missile: Missile, leaving: u16, launch: impl Fn(i32) -> (Spot, Spot)) {
        // Two may burst in one tick, and then their order matters. Taking it from a fighter, and not
        // from left and right, keeps a mirrored world exactly mirrored.
        let side = self.fighters.first().map_or(1, |fighter| fighter.facing);
        for place in [0, side, -side, 2 * side, -2 * side] {
            let (from, velocity) = launch(place);
            _ = self.shots.push(Shot::new(missile, STILL_AIR, from, velocity.vector(), leaving));
        }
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
