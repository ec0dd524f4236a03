//! A thing on the range: where it is, whether an arrow meets it, and what that scores.

use serde::Serialize;

use super::Draw;
use super::lane::GRAVITY;
use crate::ballistics::{Vec2, Vec3, Vector};
use crate::games::archery::content::{AxisMotion, Prop, Role, ThingKind};

/// An arrow that touches a line takes the higher score, so its thickness counts.
const SHAFT_RADIUS: f32 = 0.003;
/// Distances are rounded to this many parts of a metre, so that an arrow can be exactly on a line.
const JUDGED_PARTS: f32 = 10_000.0;
/// A hit within this share of the way to the edge is dead centre.
const BULL: f32 = 0.45;
const BULL_POINTS: u8 = 5;

/// The sine of an angle in turns, to about a thousandth. `sinf` would cost the handheld ten times
/// as much.
pub fn sine(turns: f32) -> f32 {
    let part = turns - libm::floorf(turns + 0.5);
    let arch = 16.0 * part * (0.5 - part.abs());
    arch * (0.775 + 0.225 * arch.abs())
}

/// An offset's length as it is scored, in [`JUDGED_PARTS`] of a metre.
pub fn judged_distance(offset: Vec2) -> u32 {
    (offset.length() * JUDGED_PARTS + 0.5) as u32
}

/// How far a motion has carried a thing after `time` seconds.
fn along(axis: &AxisMotion, time: f32) -> f32 {
    let thrown = (axis.speed + axis.half_acceleration * time) * time;
    if axis.amplitude == 0.0 {
        thrown
    } else {
        thrown + axis.amplitude * sine(axis.frequency * time + axis.phase)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum ThingState {
    Standing,
    /// The thing has been falling since this time.
    Falling(f32),
    /// The thing was hit, or landed, at this time and position.
    Down(f32, Vec3),
    Escaped,
}

/// A target, tool, obstacle or friend in play.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Thing {
    /// How the thing was set out, with `home` counted from the archer.
    pub prop: Prop,
    pub state: ThingState,
    /// The role of the thing's kind, except that anything which carries a load is a tool.
    pub role: Role,
    /// Whether a fence stands so close in front of the thing that no arrow can get there.
    pub is_guarded: bool,
    /// The draw that reaches the thing: half, if there is room to lob over its fence.
    pub draw: Draw,
}

impl Thing {
    /// Half a windmill sail's width, as a share of its length.
    pub const SAIL: f32 = 0.15;
    pub const SAIL_TURNS_PER_SECOND: f32 = 0.11;

    pub fn home(&self) -> Vec3 {
        let [x, y, z] = self.prop.home;
        Vec3::new(x, y, z)
    }

    /// Half the thing's width and height, in metres.
    pub fn half(&self) -> Vec2 {
        let [width, height] = self.prop.kind.info().half;
        Vec2::new(width, height) * self.prop.scale
    }

    pub fn is_moving(&self) -> bool {
        self.prop.path != [AxisMotion::STILL; 2]
    }

    pub fn is_standing_target(&self) -> bool {
        self.role == Role::Target && self.state == ThingState::Standing
    }

    pub fn is_present(&self, time: f32) -> bool {
        self.state == ThingState::Standing && time >= self.prop.from && time < self.prop.until
    }

    pub fn position(&self, time: f32) -> Vec3 {
        let on_path = |time: f32| {
            let age = time - self.prop.from;
            self.home()
                + Vec3::new(0.0, along(&self.prop.path[1], age), along(&self.prop.path[0], age))
        };
        match self.state {
            ThingState::Down(_, position) => position,
            ThingState::Falling(since) => {
                on_path(since)
                    - Vec3::new(0.0, 0.5 * GRAVITY * (time - since) * (time - since), 0.0)
            }
            _ if self.is_moving() => on_path(time),
            _ => self.home(),
        }
    }

    /// How far out an offset is: 0 in the thing's middle, and 1 at its edge.
    fn share_of_radius(&self, offset: Vec2) -> f32 {
        let half = self.half();
        Vec2::new(offset.x / half.x, offset.y / half.y).length()
    }

    /// Whether the thing is hit by an arrow that passes at `offset` from its middle.
    pub fn covers(&self, offset: Vec2, time: f32) -> bool {
        let half = self.half();
        match self.prop.kind {
            ThingKind::FACE => self.ring(offset) > 0,
            ThingKind::FENCE => offset.x.abs() <= half.x && offset.y.abs() <= half.y,
            ThingKind::MILL => {
                let turns = time * Self::SAIL_TURNS_PER_SECOND;
                let sail = Vec2::new(sine(turns), sine(turns + 0.25));
                let off_sail =
                    offset.dot(sail).abs().min(offset.dot(Vec2::new(sail.y, -sail.x)).abs());
                self.share_of_radius(offset) <= 1.0 && off_sail <= Self::SAIL * half.x
            }
            // The arrow's head has some width, and a graze should count.
            _ => self.share_of_radius(offset) <= 1.1,
        }
    }

    /// The ring that an offset is in: from 10 in the middle of a face to 1 at the rim, and 0 off
    /// it.
    pub fn ring(&self, offset: Vec2) -> u8 {
        let ring = judged_distance(Vec2::new(self.half().x / 10.0, 0.0));
        let rings_out = judged_distance(offset)
            .saturating_sub(judged_distance(Vec2::new(SHAFT_RADIUS, 0.0)))
            .div_ceil(ring);
        11_u32.saturating_sub(rings_out.max(1)) as u8
    }

    /// What a hit scores, and whether it is dead centre.
    pub fn points(&self, offset: Vec2) -> (u8, bool) {
        if self.role != Role::Target {
            return (0, false);
        }
        if self.prop.kind == ThingKind::FACE {
            return (self.ring(offset), self.ring(offset) >= 9);
        }
        let is_bull = self.share_of_radius(offset) <= BULL;
        (self.prop.kind.info().points + if is_bull { BULL_POINTS } else { 0 }, is_bull)
    }
}
