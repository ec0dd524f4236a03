//! The fighters as they are seen: their faces, their gait and their guns.

use super::art::TARGET;
use super::camera::Frame;
use super::effects::Effects;
use crate::ballistics::Vec2;
use crate::games::artillery::rules::{
    Battle, Event, Events, FULL_CHARGE_MS, Fighter, MAX_FIGHTERS, Player, Spot,
};
use crate::graphics::character::{Face, Pose};
use crate::graphics::palette::*;
use crate::graphics::{Canvas, Point, SIZE, at, wave};

const HURT_TICKS: u8 = 55;
const LANDING_TICKS: u8 = 8;
/// How many pixels a full charge flattens a fighter.
const DEEPEST_CROUCH: i32 = 4;

#[derive(Clone, Copy, Default)]
struct Mood {
    health: i32,
    hurt_ticks: u8,
    landing_ticks: u8,
}

pub struct Cast {
    moods: [Mood; MAX_FIGHTERS],
    /// The active fighter's elevation, and its barrel as a vector 256 long.
    barrel: (i32, Spot),
    walking_ticks: u8,
    /// The shot in this turn has hurt an enemy.
    has_scored: bool,
}

impl Cast {
    pub fn new(battle: &Battle) -> Self {
        let mut moods = [Mood::default(); MAX_FIGHTERS];
        for (mood, fighter) in moods.iter_mut().zip(&battle.world.fighters) {
            mood.health = fighter.health;
        }
        Self {
            moods,
            barrel: barrel(battle.fighter().elevation),
            walking_ticks: 0,
            has_scored: false,
        }
    }

    /// The active fighter's elevation when last seen.
    pub fn elevation(&self) -> i32 {
        self.barrel.0
    }

    pub fn tick(&mut self, battle: &Battle, events: &Events, effects: &mut Effects) {
        self.walking_ticks = self.walking_ticks.saturating_sub(1);
        self.has_scored &= !events.contains(&Event::TurnBegan);
        for (index, (mood, fighter)) in
            self.moods.iter_mut().zip(&battle.world.fighters).enumerate()
        {
            mood.hurt_ticks = mood.hurt_ticks.saturating_sub(1);
            mood.landing_ticks = mood.landing_ticks.saturating_sub(1);
            let change = fighter.health - core::mem::replace(&mut mood.health, fighter.health);
            if change < 0 {
                mood.hurt_ticks = HURT_TICKS;
                self.has_scored |= fighter.team != battle.fighter().team;
                effects.show_damage(index, fighter.middle(), -change);
            }
        }
        for event in events {
            match *event {
                Event::Stepped => self.walking_ticks = 4,
                Event::Landed(index) => self.moods[index].landing_ticks = LANDING_TICKS,
                _ => {}
            }
        }
        if self.barrel.0 != battle.fighter().elevation {
            self.barrel = barrel(battle.fighter().elevation);
        }
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, battle: &Battle, frame: Frame, ticks: i32) {
        // The active fighter is drawn last, so that it is never hidden.
        let others = (0..battle.world.fighters.len()).filter(|&index| index != battle.active);
        for index in others.chain([battle.active]) {
            let fighter = &battle.world.fighters[index];
            let soles = frame.place(fighter.feet);
            if fighter.out
                || !(-56..SIZE + 56).contains(&soles.x)
                || !canvas.shows(soles.y - 62..soles.y + 4)
            {
                continue;
            }
            if battle.teams[fighter.team].player == Player::Targets {
                canvas.icon(&TARGET, soles - at(0, 6));
                continue;
            }
            let pose = self.pose(index, battle, ticks);
            let hop = if pose.face == Face::Glad {
                wave(ticks * 3 + 9 * index as i32, 5).max(0)
            } else {
                0
            };
            if battle.is_aiming(index) {
                self.draw_gun(
                    canvas,
                    fighter,
                    frame.place(fighter.middle()) + at(0, pose.squash / 2),
                    battle.charge_ms,
                );
            }
            pose.draw(canvas, soles - at(0, hop));
        }
    }

    fn pose(&self, index: usize, battle: &Battle, ticks: i32) -> Pose {
        let fighter = &battle.world.fighters[index];
        let mood = &self.moods[index];
        let is_active = index == battle.active;
        let own_time = ticks + 37 * index as i32;
        let charge = if is_active { battle.charge_ms } else { None };
        let is_gloating = self.has_scored && fighter.team == battle.fighter().team;
        let (face, squash) = match charge {
            Some(charge) => {
                (Face::Charging, 1 + (charge * (DEEPEST_CROUCH as u32 - 1) / FULL_CHARGE_MS) as i32)
            }
            None if fighter.is_airborne() => (Face::Flying, -2),
            None if mood.hurt_ticks > 0 || !fighter.is_alive() => {
                (Face::Hurt, i32::from(mood.landing_ticks / 2))
            }
            None if is_gloating || battle.has_won(fighter.team) => (Face::Glad, 0),
            None if own_time & 255 < 8 => (Face::Blinking, 0),
            None => (Face::Idle, i32::from(mood.landing_ticks / 2).max(own_time >> 5 & 1)),
        };
        let stride = if is_active && self.walking_ticks > 0 { wave(ticks * 4, 2) } else { 0 };
        Pose { squash, stride, ..Pose::standing(fighter.team, fighter.facing, face) }
    }

    /// The barrel, and a line of sight that lights up as the charge grows.
    fn draw_gun(
        &self,
        canvas: &mut Canvas<'_>,
        fighter: &Fighter,
        pivot: Point,
        charge_ms: Option<u32>,
    ) {
        const DOTS: u32 = 5;
        let along = |length: i32| {
            pivot
                + at(
                    ((self.barrel.1.x * length + 128) >> 8) * fighter.facing,
                    -((self.barrel.1.y * length + 128) >> 8),
                )
        };
        canvas.line(pivot, along(17), 6, INK);
        canvas.line(pivot, along(16), 4, STONE);
        canvas.line(along(13), along(16), 4, ICE);
        for dot in 0..DOTS {
            let is_lit = charge_ms.is_some_and(|charge| charge * DOTS >= dot * FULL_CHARGE_MS);
            let place = along(23 + 6 * dot as i32);
            let radius = if is_lit { 2 + dot as i32 / 2 } else { 1 };
            canvas.disc(place, radius + 1, INK);
            canvas.disc(
                place,
                radius,
                if is_lit { [CREAM, GOLD, GOLD, ORANGE, RED][dot as usize] } else { WHITE },
            );
        }
    }
}

fn barrel(elevation: i32) -> (i32, Spot) {
    (elevation, Spot::truncated(Vec2::from_degrees(elevation as f32, 256.0)))
}
