//! What a missile does where it ends, and what a blast does to all round it.

use super::fighter::{BODY_RADIUS, blast_impact};
use crate::ballistics::{Vec2, Vector};
use crate::games::artillery::content::perks::Moment;
use crate::games::artillery::content::{Spawn, SpawnPattern};
use crate::games::artillery::rules::{
    ArtilleryEvent, ArtilleryEvents, Blast, FlightPerks, FreeSpace, Ground, HEIGHT, Missile,
    MissileContact, MissileEffect, MissileMotion, Object, ObjectKind, Shot, Spot, World, spot,
};

/// The upward velocity added to every shove, so that the ground does not stop the victim at once.
const LIFT: Vec2 = Vec2::new(0.0, 110.0);
const MAX_SHIELD: i32 = 60;
const TOSS: Vec2 = Vec2::new(0.0, 120.0);

impl World {
    /// Ends a shot's flight with an effect, and then with the extra ones that perks have given it.
    pub(super) fn burst(
        &mut self,
        effect: &MissileEffect,
        shot: &Shot,
        ground: &Ground,
        events: &mut ArtilleryEvents,
    ) {
        if shot.generations == 0 {
            return self.apply(effect, shot, ground, events);
        }
        let Shot { at, ticks, .. } = *shot;
        let is_touched =
            |enemy: &super::Fighter| !enemy.out && at.is_within(enemy.radius() + 2, enemy.middle());
        let is_direct = self.fighters.iter().filter(|fighter| fighter.team != 0).any(is_touched);
        let is_plunge = self.perks.flight.is_plunge(shot.velocity().y);
        if shot.is_fired {
            _ = events.push(ArtilleryEvent::Impact { at, ticks, is_direct, is_plunge });
        }
        self.apply(effect, shot, ground, events);
        let moments =
            [(Moment::DirectHit, is_direct), (Moment::Plunge, is_plunge), (Moment::Burst, true)];
        for (moment, _) in moments.into_iter().filter(|&(_, has_come)| has_come) {
            self.apply_extras(moment, shot, ground, events);
        }
    }

    pub(super) fn look_for_apex(
        &mut self,
        index: usize,
        ground: &Ground,
        events: &mut ArtilleryEvents,
    ) {
        let shot = &mut self.shots[index];
        let is_falling = matches!(&shot.motion, MissileMotion::Flying(path) if path.is_falling());
        if shot.is_fired && is_falling && !core::mem::replace(&mut shot.has_peaked, true) {
            let shot = *shot;
            self.apply_extras(Moment::Apex, &shot, ground, events);
        }
    }

    fn apply_extras(
        &mut self,
        moment: Moment,
        shot: &Shot,
        ground: &Ground,
        events: &mut ArtilleryEvents,
    ) {
        for (_, effect) in self.perks.extras.clone().into_iter().filter(|extra| extra.0 == moment) {
            self.apply(effect, shot, ground, events);
            _ = events.push(ArtilleryEvent::Extra(moment));
        }
    }

    /// Drops a missile from a place, with no perks.
    pub fn drop_missile(&mut self, missile: &'static Missile, from: Spot) {
        let launch = (Vec2::new(0.0, -500.0), 1);
        _ = self.shots.push(Shot::new(missile, (0, FlightPerks::default()), from, launch, 0));
    }

    /// Explodes one of the shooter's own missiles.
    fn explode_missile(&mut self, blast: Blast, at: Spot) -> ArtilleryEvent {
        self.explode(self.perks_of(self.shooter).map_or(blast, |perks| perks.widen(blast)), at)
    }

    fn apply(
        &mut self,
        effect: &MissileEffect,
        shot: &Shot,
        ground: &Ground,
        events: &mut ArtilleryEvents,
    ) {
        let at = shot.at;
        let event = match *effect {
            MissileEffect::Nothing => return,
            MissileEffect::Blast(blast) => self.explode_missile(blast, at),
            MissileEffect::Mound { radius } => ArtilleryEvent::Built { at, radius },
            MissileEffect::Spawn(ref spawn, blast) => {
                self.spawn(spawn, shot);
                blast.map_or(ArtilleryEvent::Scattered(at), |blast| self.explode_missile(blast, at))
            }
            MissileEffect::Shove { reach, damage, speed } => {
                let velocity = shot.velocity();
                if !self.shove(
                    at,
                    reach,
                    damage,
                    velocity * (speed / velocity.length().max(1.0)) + LIFT,
                ) {
                    return;
                }
                ArtilleryEvent::Whacked(at)
            }
            MissileEffect::Pull { reach, damage } => {
                self.pull(at, reach, damage);
                ArtilleryEvent::Pulled { at, reach }
            }
            MissileEffect::Heal { reach, points } => {
                let near = self
                    .fighters
                    .iter_mut()
                    .filter(|fighter| at.is_within(reach, fighter.middle()));
                near.for_each(|fighter| fighter.heal(points));
                ArtilleryEvent::Healed(at)
            }
            MissileEffect::Shield { points } => {
                let fighter = &mut self.fighters[self.shooter];
                fighter.shield = (fighter.shield + points).min(MAX_SHIELD);
                ArtilleryEvent::Healed(fighter.middle())
            }
            MissileEffect::Teleport => self.teleport(at, ground),
            MissileEffect::Become(kind) => {
                let mut object = Object::new(kind, at);
                object.throw(shot.velocity());
                return self.add_object(object);
            }
            MissileEffect::Toss(kind) => {
                let mut object = Object::new(kind, at);
                object.throw(TOSS);
                return self.add_object(object);
            }
        };
        _ = events.push(event);
    }

    /// Hurts and throws everything that a blast reaches. Returns the event that digs its crater.
    pub fn explode(&mut self, blast: Blast, at: Spot) -> ArtilleryEvent {
        self.fighters.iter_mut().for_each(|fighter| fighter.take_blast(blast, at));
        for object in &mut self.objects {
            if let Some((_, velocity)) = blast_impact(blast, object.middle() - at) {
                object.throw(velocity.vector());
                object.set_off();
            }
        }
        ArtilleryEvent::Blast { at, radius: blast.radius }
    }

    /// Throws the fighters and objects within `reach`, apart from the shooter. Returns whether it
    /// hit any.
    fn shove(&mut self, at: Spot, reach: i32, damage: i32, velocity: Vec2) -> bool {
        let mut has_hit = false;
        for (index, fighter) in self.fighters.iter_mut().enumerate() {
            if index != self.shooter
                && !fighter.out
                && at.is_within(reach - BODY_RADIUS + fighter.radius(), fighter.middle())
            {
                fighter.strike(damage, velocity);
                has_hit = true;
            }
        }
        for object in self.objects.iter_mut().filter(|object| at.is_within(reach, object.middle()))
        {
            object.throw(velocity);
            has_hit = true;
        }
        has_hit
    }

    fn pull(&mut self, at: Spot, reach: i32, damage: i32) {
        // Throw each thing so that it lands a little past the centre of the pull.
        let towards =
            |from: Spot| spot((at.x - from.x) * 5 / 2, 220 + (at.y - from.y).max(0)).vector();
        for fighter in
            self.fighters.iter_mut().filter(|fighter| at.is_within(reach, fighter.middle()))
        {
            fighter.strike(damage, towards(fighter.middle()));
        }
        for object in self.objects.iter_mut().filter(|object| at.is_within(reach, object.middle()))
        {
            object.throw(towards(object.middle()));
        }
    }

    /// Moves the shooter to the nearest free place to `at`. If there is none, the shooter stays.
    fn teleport(&mut self, at: Spot, ground: &Ground) -> ArtilleryEvent {
        const REACH: i32 = 16;
        let space = FreeSpace::around(at, REACH, self.shooter, &self.fighters, ground);
        let fighter = &mut self.fighters[self.shooter];
        let from = fighter.middle();
        let back = -fighter.facing;
        let ring = |far: i32| {
            [
                (0, far),
                (back * far, 0),
                (back * far, far),
                (0, -far),
                (-back * far, 0),
                (back * far, -far),
            ]
        };
        let mut places = (0..=REACH).step_by(2).flat_map(ring).map(|(x, y)| at + spot(x, y));
        if let Some(feet) = places.find(|&feet| space.fits(feet))
            && !fighter.out
        {
            fighter.move_to(feet);
        }
        ArtilleryEvent::Teleported { from, to: fighter.middle() }
    }

    fn spawn(&mut self, spawn: &Spawn, spawner: &Shot) {
        let Shot { at, direction, .. } = *spawner;
        // Two missiles may burst in one tick, and then their order matters. Ordering them by the
        // shot's direction, and not from left to right, keeps a mirrored world exactly mirrored.
        let pairs = (1..=spawn.pairs).flat_map(|pair| [pair * direction, -pair * direction]);
        for place in core::iter::once(0).chain(pairs) {
            // Only a piece that flies on beside its spawner needs the same air.
            let mut perks = FlightPerks::default();
            let (from, velocity) = match spawn.pattern {
                SpawnPattern::Skip { along, up } => (at, spot(along * direction, up)),
                SpawnPattern::Fan { .. } if place == 0 => continue,
                SpawnPattern::Fan { spread } => {
                    perks = self.flight_perks(self.shooter);
                    (at, Spot::truncated(spawner.velocity()) + spot(place * spread, 0))
                }
                SpawnPattern::Fountain { speed, spread } => {
                    (at, spot(place * spread, speed - speed * place.abs() / 13))
                }
                SpawnPattern::Rain { spacing } => {
                    (spot(at.x + place * spacing, HEIGHT + 20 + 40 * place.abs()), spot(0, -300))
                }
            };
            let direction =
                if place == 0 || velocity.x * direction > 0 { direction } else { place.signum() };
            let mut shot = Shot::new(
                spawn.missile,
                (self.wind, perks),
                from,
                (velocity.vector(), direction),
                self.fighters_beside(from),
            );
            if spawn.missile.flight.contact != MissileContact::Flow {
                shot.generations = spawner.generations.saturating_sub(1);
            }
            shot.fuse_tick += 7 * place.unsigned_abs() as u16;
            _ = self.shots.push(shot);
        }
    }

    /// Returns a mask with a bit for each fighter that overlaps `at`.
    fn fighters_beside(&self, at: Spot) -> u16 {
        let mut bits = 0;
        for (index, fighter) in self.fighters.iter().enumerate() {
            if at.is_within(fighter.radius() + 2, fighter.middle()) {
                bits |= 1 << index;
            }
        }
        bits
    }

    pub fn add_object(&mut self, object: Object) {
        if self.objects.is_full()
            && let Some(oldest) =
                self.objects.iter().position(|object| object.kind == ObjectKind::GRAVE)
        {
            self.objects.remove(oldest);
        }
        _ = self.objects.push(object);
    }
}
