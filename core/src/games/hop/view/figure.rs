//! The hopper as it is seen: crouching, somersaulting, teetering and toppling.

use super::slab::Slab;
use super::{FLOOR, project};
use crate::games::hop::content::PlatformKind;
use crate::games::hop::rules::{
    Assist, Band, Fall, HopEvent, Hopper, HopperMotion, JumpOutcome, Landing, Leap, Miss,
};
use crate::graphics::character::{Face, Pose};
use crate::graphics::palette::*;
use crate::graphics::sprites::perks::{KITE, PARACHUTE, POGO, ROCKET};
use crate::graphics::{Canvas, Colour, Outfit, Point, Sprite, at, wave};

/// A whole turn, in the units of a figure's rotation.
const TURN: i32 = 64;
const TEETER_TICKS: i32 = 18;
const SCALE: i32 = 2;

/// A hopper's pose and position on the screen for one tick.
#[derive(Clone, Copy, Default)]
pub struct Figure {
    pub soles: Point,
    /// How many pixels the crouch presses the platform down.
    pub sink: i32,
    pub has_just_hit_floor: bool,
    /// The shadow on a platform, if the hopper is over one.
    shadow: Option<Point>,
    /// The shadow on the floor, if the hopper is over no platform.
    floor_shadow: Option<Point>,
    pub facing: i32,
    pub face: Option<Face>,
    squash: i32,
    turn: i32,
    /// The ticks since the last landing, and that landing.
    landing: Option<(i32, Landing)>,
    /// What a perk has given the hopper to fly with, and how far above its soles that is.
    gear: Option<(&'static Sprite, i32)>,
}

impl Figure {
    /// Poses the figure to match `hopper`. `base` is the centre of its platform, on the floor.
    pub fn follow(
        &mut self,
        hopper: &Hopper,
        base: Point,
        event: Option<HopEvent>,
        facing: i32,
        ticks: i32,
    ) {
        let landing = match (event, self.landing) {
            (Some(HopEvent::Landed(landing)), _) => Some((0, landing)),
            (_, Some((age @ ..40, landing))) => Some((age + 1, landing)),
            _ => None,
        };
        *self = Self { facing, landing, ..Self::default() };
        let (position, height) = hopper.position();
        let position = base + at(position.x as i32, position.y as i32);
        self.soles = project(position.x, position.y, height as i32);
        match hopper.motion {
            HopperMotion::Standing => self.stand(hopper, ticks),
            HopperMotion::Flying(leap, tick) => self.fly(hopper, &leap, tick as i32, position),
            HopperMotion::Sliding(..) => {
                self.face = Some(Face::Flying);
                self.turn = -3 * facing;
                self.shadow = Some(self.soles);
            }
            HopperMotion::Falling(fall, tick) => {
                self.fall(&fall, tick.min(99) as i32, hopper.has_shield)
            }
        }
    }

    fn stand(&mut self, hopper: &Hopper, ticks: i32) {
        let softness = if hopper.stance.platform.kind() == PlatformKind::Spring { 2 } else { 1 };
        match (hopper.charge_ms, self.landing) {
            (Some(charge_ms), _) => {
                let depth = charge_ms.min(1000) as i32;
                self.face = Some(Face::Charging);
                self.squash = 1 + depth / 220;
                self.sink = softness * depth / 170;
            }
            (_, Some((age @ ..TEETER_TICKS, Landing { is_near_edge: true, .. }))) => {
                self.face = Some(Face::Flying);
                self.turn = wave(age * 7, 4);
            }
            (_, Some((age, landing))) => {
                self.face =
                    (landing.band == Band::Perfect || landing.took_coin).then_some(Face::Glad);
                self.squash = (4 - age / 2).max(0);
                self.sink = wave(age * 4, 3 * softness) * i32::from(age < 8 * softness);
            }
            _ => {
                self.face = (ticks & 255 < 8).then_some(Face::Blinking);
                self.squash = ticks >> 5 & 1;
            }
        }
        self.soles.y += self.sink;
        self.shadow = Some(self.soles + at(1, 1));
    }

    /// Puts a rocket in the place of any pogo stick.
    pub fn ride_rocket(&mut self) {
        self.gear = self.gear.map(|_| (&ROCKET, -4));
    }

    fn fly(&mut self, hopper: &Hopper, leap: &Leap, tick: i32, position: Point) {
        self.face = Some(Face::Flying);
        let is_falling = 2 * tick > leap.ticks as i32;
        self.gear = match leap.assist {
            Some(Assist::Glide) if is_falling => Some((&KITE, 42)),
            Some(Assist::Brake) if is_falling => Some((&PARACHUTE, 42)),
            Some(Assist::Bounce) => Some((&POGO, -2)),
            _ => None,
        };
        if let Some(Assist::Stomp(_)) = leap.assist {
            self.squash = -3;
        } else if self.gear.is_none() && !matches!(leap.outcome, JumpOutcome::Stayed(_)) {
            self.turn = self.facing * TURN * tick / leap.ticks as i32;
        }
        let along = leap.reach * tick as f32 / leap.ticks as f32;
        if (along - leap.line.distance).abs() < leap.line.edge - 6.0 && !leap.line.is_gone {
            self.shadow = Some(project(position.x, position.y, leap.line.target.height));
        } else if hopper.stance.platform.holds(hopper.position().0) {
            self.shadow = Some(project(position.x, position.y, hopper.stance.platform.height));
        } else {
            self.floor_shadow = Some(project(position.x, position.y, FLOOR));
        }
    }

    fn fall(&mut self, fall: &Fall, tick: i32, has_shield: bool) {
        let tick = tick - if fall.is_on_brink { TEETER_TICKS } else { 0 };
        // A very short jump tumbles forward, or it would seem to lie on the platform that it left.
        let is_very_short = fall.position.x.abs() + fall.position.y.abs() < 60.0;
        let lean = match fall.miss {
            Miss::Long(_) => self.facing,
            Miss::Short(_) if is_very_short => self.facing,
            _ => -self.facing,
        };
        if tick < 0 {
            self.face = Some(Face::Flying);
            self.turn = wave(tick * 7, 4) + 2 * lean;
            return;
        }
        let room = (fall.height as i32 - FLOOR).max(0);
        let drop = |tick: i32| (tick * tick / 4).min(room);
        // The hopper tumbles clear of the platform's side, so that it is never seen through it.
        let aside =
            if matches!(fall.miss, Miss::Short(_) | Miss::Long(_)) { tick.min(14) } else { 0 };
        self.soles += at(lean * aside * if lean == self.facing { 2 } else { 1 }, 0);
        self.floor_shadow = Some(self.soles + at(0, room));
        if has_shield {
            self.face = Some(Face::Flying);
            self.soles.y += drop(tick).min(room / 2) - (tick - 8).max(0);
            return;
        }
        self.face = Some(Face::Hurt);
        self.turn = lean * (3 + tick).min(TURN / 4);
        self.soles.y += drop(tick);
        self.has_just_hit_floor = drop(tick) == room && (tick == 0 || drop(tick - 1) < room);
    }

    pub fn celebrate(&mut self, ticks: i32) {
        self.face = Some(Face::Glad);
        self.soles.y -= wave(ticks * 2, 14).abs();
    }

    fn pose(&self, team: usize) -> Pose {
        let facing = if self.facing < 0 { -1 } else { 1 };
        Pose {
            squash: self.squash,
            scale: SCALE,
            ..Pose::standing(team, facing, self.face.unwrap_or(Face::Idle))
        }
    }

    pub fn draw_floor_shadow(&self, canvas: &mut Canvas<'_>, origin: Point, colour: Colour) {
        if let Some(shadow) = self.floor_shadow {
            Slab::disc(origin + shadow, 13).draw_top(canvas, colour);
        }
    }

    pub fn draw_rival(&self, canvas: &mut Canvas<'_>, origin: Point, outfit: Option<Outfit>) {
        self.draw_pose(canvas, Pose { outfit, ..self.pose(1) }, origin + self.soles);
    }

    fn draw_pose(&self, canvas: &mut Canvas<'_>, pose: Pose, soles: Point) {
        if self.turn == 0 {
            pose.draw(canvas, soles);
        } else {
            pose.draw_turned(canvas, soles, self.turn);
        }
    }

    pub fn draw(
        &self,
        canvas: &mut Canvas<'_>,
        origin: Point,
        team: usize,
        hopper: &Hopper,
        ticks: i32,
    ) {
        let soles = origin + self.soles;
        if let Some(shadow) = self.shadow {
            Slab::disc(origin + shadow, 11).draw_top(canvas, SLATE);
        }
        if hopper.has_shield && canvas.shows(soles.y - 42..soles.y + 12) {
            let radius = 24 + wave(ticks * 2, 1);
            canvas.ring(soles - at(0, 15), radius + 1, radius, BLUE);
            canvas.ring(soles - at(0, 15), radius, radius - 2, ICE);
            canvas.dot(soles - at(14, 29), 4, WHITE);
        }
        if let Some((sprite, height)) = self.gear {
            let size = sprite.size() * SCALE;
            canvas.stretched(sprite, soles - at(0, height) - size / 2, size, false, &[WHITE; 3]);
        }
        self.draw_pose(canvas, self.pose(team), soles);
        canvas.note_subject("the hopper", Pose::area(soles, SCALE));
    }
}
