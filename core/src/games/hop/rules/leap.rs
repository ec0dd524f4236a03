//! The path of a jump, and of the fall that may follow.

use serde::Serialize;

use super::{Assist, JumpLine, JumpOutcome, Stance};
use crate::ballistics::Vec2;

/// A miss by fewer pixels than this catches the edge, teeters and topples.
pub const BRINK: f32 = 7.0;

const STOMP_TICKS: u32 = 5;
/// A glide or a brake makes a leap this many ticks longer, so that it is seen.
const ASSIST_TICKS: u32 = 14;

/// Why a hopper fell.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Miss {
    /// The press was this many milliseconds shorter than any that would have landed.
    Short(u32),
    /// The press was this many milliseconds longer than any that would have landed.
    Long(u32),
    /// The lamp was out.
    Gone,
    Crumbled,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Fall {
    /// Where the fall began, from the centre of the platform that was left.
    pub position: Vec2,
    pub height: f32,
    pub miss: Miss,
    pub is_on_brink: bool,
}

/// A jump in progress: its path, and how it will end.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Leap {
    pub line: JumpLine,
    pub outcome: JumpOutcome,
    pub press_ms: f32,
    /// How far the jump would go on level ground. Its height after `x` pixels is `x - x^2 / level`.
    level: f32,
    /// How far the jump goes through the air.
    pub reach: f32,
    /// How far it then slides on ice.
    pub slide: f32,
    pub ticks: u32,
    pub assist: Option<Assist>,
}

impl Leap {
    pub fn new(from: &Stance, line: JumpLine, press_ms: f32) -> Self {
        let outcome = line.outcome(press_ms);
        let mut level = line.carry(press_ms, 0.0).unwrap_or(0.0).max(0.01);
        let (reach, assist) = match outcome {
            JumpOutcome::Stayed(distance) => (distance, None),
            // A jump that is too low for the platform may meet its side.
            _ => {
                line.reach(press_ms).unwrap_or((level.min(line.distance - line.edge - BRINK), None))
            }
        };
        // An aid stretches or shortens the whole arc.
        if line.target.aids.steers() && matches!(outcome, JumpOutcome::Landed { .. }) {
            level = reach * reach / (reach - line.rise()).max(1.0);
        }
        let touches = (reach - line.distance).abs() <= line.edge;
        Self {
            line,
            outcome,
            press_ms,
            level,
            reach,
            slide: if touches { line.target.slide() } else { 0.0 },
            ticks: JumpLine::flight_ticks(from, press_ms)
                + ASSIST_TICKS * u32::from(assist.is_some()),
            assist,
        }
    }

    /// The leap that drops straight down from this one at `tick`, if that is over the target.
    pub fn stomp(&self, tick: u32) -> Option<Self> {
        let reach = self.reach * tick as f32 / self.ticks as f32;
        let beyond = reach - self.line.distance;
        let height = reach - reach * reach / self.level;
        let can_drop =
            beyond.abs() <= self.line.edge && height >= self.line.rise() && !self.line.is_gone;
        let is_own = !matches!(self.assist, Some(Assist::Bounce | Assist::Stomp(_)));
        (can_drop && is_own).then(|| Self {
            outcome: self.line.landing(beyond),
            reach,
            slide: 0.0,
            ticks: STOMP_TICKS,
            assist: Some(Assist::Stomp(height)),
            ..*self
        })
    }

    /// The hopper's position and height. `flown` and `slid` are the shares of the flight and the
    /// slide that are done.
    pub fn position(&self, from: &Stance, flown: f32, slid: f32) -> (Vec2, f32) {
        let (along, height) = match self.assist {
            Some(Assist::Stomp(height)) => {
                (self.reach, height + (self.line.rise() - height) * flown)
            }
            _ => {
                let along = self.reach * flown;
                (along, along - along * along / self.level)
            }
        };
        (
            from.offset + self.line.direction * (along + self.slide * slid),
            from.platform.height as f32 + height,
        )
    }

    /// The fall that follows this leap, if it misses.
    pub fn fall(&self, from: &Stance) -> Fall {
        let line = &self.line;
        let (position, height) = self.position(from, 1.0, 1.0);
        let beyond = self.reach + self.slide - line.distance;
        let [near_edge, .., far_edge] = line.borders();
        let off_by =
            |edge| (libm::ceilf((self.press_ms - line.press_ms(edge)).abs()) as u32).max(1);
        let miss = if line.is_gone && beyond.abs() <= line.edge {
            Miss::Gone
        } else if beyond > 0.0 {
            Miss::Long(off_by(far_edge))
        } else {
            Miss::Short(off_by(near_edge))
        };
        Fall {
            position,
            height,
            miss,
            is_on_brink: !line.is_gone && beyond.abs() < line.edge + BRINK,
        }
    }
}
