//! The path of a jump, and of the fall that may follow.

use serde::Serialize;

use super::{Line, Outcome, Stance};
use crate::ballistics::Vec2;

/// A miss by less than this catches the edge, teeters and topples.
pub const BRINK: f32 = 7.0;

/// Why it fell.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Miss {
    /// By so many milliseconds, from the nearest press that would have held.
    Short(u32),
    Long(u32),
    /// The lamp was out.
    Gone,
    Crumbled,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Fall {
    /// Where it began, from the centre of the platform that was left, and how high.
    pub place: Vec2,
    pub height: f32,
    pub miss: Miss,
    pub is_on_brink: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Leap {
    pub line: Line,
    pub outcome: Outcome,
    press_ms: f32,
    /// How far it would go on the level. The path is `x - x^2 / level`.
    level: f32,
    /// How far it goes through the air, and then over ice.
    pub reach: f32,
    pub slide: f32,
    pub ticks: u32,
}

impl Leap {
    pub fn new(from: &Stance, line: Line, press_ms: f32) -> Self {
        let outcome = line.outcome(press_ms);
        let level = line.carry(press_ms, 0.0).unwrap_or(0.0).max(0.01);
        let reach = match outcome {
            Outcome::Stayed(distance) => distance,
            // Too low for the platform, it may meet its side.
            _ => line
                .carry(press_ms, line.rise())
                .unwrap_or(level.min(line.distance - line.edge - BRINK)),
        };
        let touches = (reach - line.distance).abs() <= line.edge;
        Self {
            line,
            outcome,
            press_ms,
            level,
            reach,
            slide: if touches { line.target.slide() } else { 0.0 },
            ticks: Line::flight_ticks(from, press_ms),
        }
    }

    /// Where it is and how high, so far through its flight and so far through its slide.
    pub fn position(&self, from: &Stance, flown: f32, slid: f32) -> (Vec2, f32) {
        let along = self.reach * flown;
        (
            from.offset + self.line.direction * (along + self.slide * slid),
            from.platform.height as f32 + along - along * along / self.level,
        )
    }

    pub fn fall(&self, from: &Stance) -> Fall {
        let line = &self.line;
        let (place, height) = self.position(from, 1.0, 1.0);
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
        Fall { place, height, miss, is_on_brink: !line.is_gone && beyond.abs() < line.edge + BRINK }
    }
}
