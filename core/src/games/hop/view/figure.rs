//! The hopper as it is seen: crouching, somersaulting, teetering and toppling.

use super::platforms::draw_blot;
use super::project;
use crate::games::hop::rules::{Band, Event, Hopper, Motion, Outcome};
use crate::graphics::character::{Face, Pose};
use crate::graphics::palette::SLATE;
use crate::graphics::{Canvas, Point, at, wave};

/// A whole turn.
const TURN: i32 = 64;
const TEETER_TICKS: i32 = 22;

#[derive(Clone, Copy, Default)]
pub struct Figure {
    pub soles: Point,
    /// How far its crouch presses its platform down.
    pub sink: i32,
    /// It has fallen past the far side of the platform that it missed.
    pub is_behind: bool,
    shadow: Option<Point>,
    facing: i32,
    face: Option<Face>,
    squash: i32,
    turn: i32,
    /// Ticks since it landed, and how.
    landing: Option<(i32, Band, bool)>,
}

impl Figure {
    /// `origin` is the base that the picture is placed from.
    pub fn follow(
        &mut self,
        hopper: &Hopper,
        origin: [i32; 2],
        event: Option<Event>,
        facing: i32,
        ticks: i32,
    ) {
        self.landing = match event {
            Some(Event::Landed { band, is_near_edge, .. }) => Some((0, band, is_near_edge)),
            _ => self
                .landing
                .map(|(age, band, edge)| (age + 1, band, edge))
                .filter(|(age, ..)| *age < 40),
        };
        let (place, height) = hopper.position();
        let [x, y] = [(0, place.x), (1, place.y)]
            .map(|(axis, part)| hopper.base[axis].wrapping_sub(origin[axis]) + part as i32);
        let mut height = height as i32;
        *self = Self { facing, landing: self.landing, ..Self::default() };
        match (hopper.motion, hopper.charge_ms, self.landing) {
            (Motion::Flying(leap, tick), ..) => {
                let is_tiny = matches!(leap.outcome, Outcome::Stayed(_));
                self.face = Some(Face::Flying);
                self.turn =
                    if is_tiny { 0 } else { facing * TURN * tick as i32 / leap.ticks as i32 };
                let under = if 2 * tick < leap.ticks {
                    hopper.stance.platform.height
                } else {
                    leap.line.target.height
                };
                self.shadow = Some(project(x, y, under));
                self.is_behind = matches!(leap.outcome, Outcome::Fell(Some(0.0..)))
                    && height < under
                    && !leap.is_on_brink;
            }
            (Motion::Falling(leap, tick), ..) => {
                let is_long = matches!(leap.outcome, Outcome::Fell(Some(0.0..)));
                let tick = tick.min(99) as i32 - if leap.is_on_brink { TEETER_TICKS } else { 0 };
                let lean = if is_long { facing } else { -facing };
                self.face = Some(if tick < 0 { Face::Flying } else { Face::Hurt });
                self.is_behind = is_long && tick > 4;
                self.turn = if tick < 0 {
                    wave(tick * 6, 4) + 2 * lean
                } else {
                    lean * (3 + tick).min(TURN / 4)
                };
                height = (height - tick.max(0).pow(2) / 5).max(Hopper::FLOOR);
            }
            (_, Some(charge_ms), _) => {
                let depth = charge_ms.min(1200) as i32;
                self.face = Some(Face::Charging);
                self.squash = 1 + depth / 240;
                self.sink = depth / 150;
            }
            (.., Some((age, _, true))) if age < TEETER_TICKS => {
                self.face = Some(Face::Flying);
                self.turn = wave(age * 6, 4);
            }
            (.., Some((age, band, _))) => {
                self.face = (band == Band::Perfect).then_some(Face::Glad);
                self.squash = (4 - age / 2).max(0);
                self.sink = wave(age * 4, 3) * i32::from(age < 8);
            }
            _ => {
                self.face = (ticks & 255 < 8).then_some(Face::Blinking);
                self.squash = ticks >> 5 & 1;
            }
        }
        self.soles = project(x, y, height) + at(0, self.sink);
        if hopper.motion == Motion::Standing {
            self.shadow = Some(self.soles + at(1, 1));
        }
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, origin: Point, team: usize, is_ghost: bool) {
        if let Some(shadow) = self.shadow
            && !is_ghost
        {
            draw_blot(canvas, origin + shadow, 6, SLATE);
        }
        let pose = Pose {
            squash: self.squash,
            ..Pose::standing(
                team,
                if self.facing < 0 { -1 } else { 1 },
                self.face.unwrap_or(Face::Idle),
            )
        };
        if self.turn == 0 && !is_ghost {
            pose.draw(canvas, origin + self.soles);
        } else {
            pose.draw_turned(canvas, origin + self.soles, self.turn, is_ghost);
        }
    }
}
