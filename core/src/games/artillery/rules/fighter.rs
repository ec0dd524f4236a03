//! A character: how it stands, walks, falls and is hurt.
//!
//! It only ever moves one pixel at a time into a place that is clear, so it cannot get stuck.

use serde::Serialize;

use super::path::Path;
use super::path::STILL_AIR;
use super::spot::Steps;
use super::{Ground, Spot, Weapon, spot};
use crate::ballistics::Vec2;
use crate::games::artillery::content::Blast;

pub const MAX_FIGHTERS: usize = 16;
/// A shot this near to a fighter's middle has hit it.
pub const BODY_RADIUS: i32 = 8;
/// The box that the ground keeps out. It is narrower than the picture, to sit well on slopes.
const HALF_WIDTH: i32 = 3;
const HEIGHT: i32 = 13;
/// The highest step, up or down, that can be walked.
const STEP: i32 = 4;
/// Up about 32 pixels, and 40 along.
const JUMP: Vec2 = Vec2::new(75.0, 240.0);
/// A fall of this far is free, and each three pixels more cost a point.
const SAFE_FALL: i32 = 40;
const WORST_FALL_DAMAGE: i32 = 25;
/// A blast hurts this far beyond its crater.
const BLAST_FRINGE: i32 = 14;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
struct Airborne {
    path: Path,
    from_height: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Fighter {
    pub team: usize,
    /// The clear pixel in the middle of its soles.
    pub feet: Spot,
    pub health: i32,
    /// Gone from the field. One with no health left stays until the dust has settled.
    pub out: bool,
    pub facing: i32,
    pub elevation: i32,
    pub weapon: Weapon,
    pub last_charge_ms: Option<u32>,
    airborne: Option<Airborne>,
}

impl Fighter {
    pub const FULL_HEALTH: i32 = 100;

    /// Standing on the first ground under `above`, and facing the middle of the world.
    pub fn new(team: usize, above: Spot, health: i32, ground: &Ground) -> Self {
        let mut feet = above;
        while feet.y > 0 && !is_supported(feet, ground) {
            feet.y -= 1;
        }
        Self {
            team,
            feet,
            health,
            out: false,
            facing: if feet.x > 0 { -1 } else { 1 },
            elevation: 45,
            weapon: Weapon::SHELL,
            last_charge_ms: None,
            airborne: None,
        }
    }

    /// Shots start here, inside the clear box, so a muzzle can never poke through a wall.
    pub fn middle(&self) -> Spot {
        self.feet + spot(0, HEIGHT / 2)
    }

    pub fn is_alive(&self) -> bool {
        self.health > 0
    }

    pub fn drowns_in(&self, water: i32) -> bool {
        self.middle().y < water
    }

    pub fn is_airborne(&self) -> bool {
        self.airborne.is_some()
    }

    /// Where one step of walking leads, and whether there is ground there. `None` at a wall.
    pub fn next_step(&self, direction: i32, ground: &Ground) -> Option<(Spot, bool)> {
        let ahead = step_across(self.feet, direction, STEP, ground)?;
        let landing =
            (0..=STEP).map(|down| ahead - spot(0, down)).find(|&feet| is_supported(feet, ground));
        Some((landing.unwrap_or(ahead), landing.is_some()))
    }

    /// Returns whether it moved.
    pub fn walk(&mut self, direction: i32, ground: &Ground) -> bool {
        let Some((feet, _)) = self.next_step(direction, ground) else { return false };
        self.feet = feet;
        self.check_footing(ground);
        true
    }

    pub fn jump(&mut self) {
        self.launch(Vec2::new(JUMP.x * self.facing as f32, JUMP.y));
    }

    /// Starts a fall if the ground has gone.
    pub fn check_footing(&mut self, ground: &Ground) {
        if !self.out && !self.is_airborne() && !is_supported(self.feet, ground) {
            self.launch(Vec2::default());
        }
    }

    fn launch(&mut self, velocity: Vec2) {
        self.airborne = Some(Airborne {
            path: Path::new(STILL_AIR, self.feet, velocity),
            from_height: self.feet.y,
        });
    }

    /// Flies for a tick, sliding along walls and roofs. Returns whether it landed.
    pub fn fly(&mut self, ground: &Ground, work: &mut u32) -> bool {
        let Some(Airborne { path, from_height }) = &mut self.airborne else { return false };
        let from_height = *from_height;
        for step in Steps::along(path.advance(work)) {
            *work += 1;
            if step.x != 0 {
                self.feet = step_across(self.feet, step.x, 0, ground).unwrap_or(self.feet);
            } else if step.y > 0 && !is_row_blocked(self.feet + spot(0, HEIGHT), ground) {
                self.feet.y += 1;
            } else if step.y < 0 && is_supported(self.feet, ground) {
                self.airborne = None;
                self.hurt(
                    ((from_height - self.feet.y - SAFE_FALL) / 3).clamp(0, WORST_FALL_DAMAGE),
                );
                return true;
            } else if step.y < 0 {
                self.feet.y -= 1;
            }
        }
        false
    }

    /// Takes damage by its distance from a blast, and is thrown by it.
    pub fn suffer(&mut self, blast: Blast, centre: Spot) {
        let offset = self.middle() - centre;
        let reach = blast.radius + BLAST_FRINGE;
        if self.out || offset.length_squared() >= reach * reach {
            return;
        }
        let distance = offset.length().max(1);
        let direct = BODY_RADIUS + 1;
        let damage = (blast.damage * (reach - distance.max(direct)) / (reach - direct)).max(1);
        self.hurt(damage);
        // Always upwards too, or the ground would soak up the blow.
        let shove = 3 * damage;
        let velocity =
            spot(shove * offset.x / distance, 70 + shove + shove * offset.y.max(0) / distance / 2);
        self.launch(velocity.vector());
    }

    fn hurt(&mut self, damage: i32) {
        self.health = (self.health - damage).max(0);
    }

    pub fn leave(&mut self) {
        self.health = 0;
        self.out = true;
        self.airborne = None;
    }

    /// Clears a pocket round it, in ground that has just been built.
    pub fn make_room(&self, ground: &mut Ground) {
        ground.hollow(self.middle(), BODY_RADIUS + 1);
    }

    /// Whether every shot would meet the ground within a blast's reach.
    pub fn is_boxed_in(&self, ground: &Ground) -> bool {
        const WAYS_OUT: [Spot; 4] = [spot(31, 5), spot(26, 19), spot(16, 28), spot(3, 32)];
        let is_blocked = |way: Spot| {
            let mut at = self.middle();
            Steps::along(way).any(|step| {
                at = at + step;
                ground.is_solid(at)
            })
        };
        WAYS_OUT.iter().all(|way| is_blocked(*way) && is_blocked(spot(-way.x, way.y)))
    }

    #[cfg(test)]
    pub fn overlaps(&self, ground: &Ground) -> bool {
        (0..HEIGHT).any(|up| is_row_blocked(self.feet + spot(0, up), ground))
    }
}

fn is_row_blocked(middle: Spot, ground: &Ground) -> bool {
    ground.any_solid(middle.y, middle.x - HALF_WIDTH..=middle.x + HALF_WIDTH)
}

fn is_supported(feet: Spot, ground: &Ground) -> bool {
    is_row_blocked(feet - spot(0, 1), ground)
}

/// One pixel sideways, rising by up to `climb` if there is headroom.
fn step_across(feet: Spot, direction: i32, climb: i32, ground: &Ground) -> Option<Spot> {
    let edge = feet.x + direction * (HALF_WIDTH + 1);
    (0..=climb)
        .take_while(|&up| up == 0 || !is_row_blocked(feet + spot(0, HEIGHT + up - 1), ground))
        .find(|up| (0..HEIGHT).all(|row| !ground.is_solid(spot(edge, feet.y + up + row))))
        .map(|up| feet + spot(direction, up))
}
