//! The kinds of round: which targets each one sets, and in what wind.

use serde::Serialize;

use super::{Motion, Setting, Target};
use crate::ballistics::Vec3;

use crate::random::Random;

/// Metres to the target, and its face's diameter.
pub const DISTANCES: [(u8, f32); 5] = [(18, 0.4), (30, 0.8), (50, 0.8), (70, 1.22), (90, 1.22)];
const MATCH_DISTANCE: usize = 3;
const FACE_HEIGHT: f32 = 1.3;
/// A still face is drawn this wide, so a ring is five pixels and a step of the sight a fifth of one.
const FACE_PIXELS: f32 = 100.0;
/// A moving one is smaller, to leave room for its path.
const QUARRY_PIXELS: f32 = 60.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Format {
    Range,

    Match,
    Hunt,
    Volley,
}

impl Format {
    /// How many ends there are, if that is fixed. An end is a row of the scorecard.
    pub fn ends(self) -> Option<usize> {
        match self {
            Self::Range => Some(DISTANCES.len()),
            Self::Match => None,
            Self::Hunt | Self::Volley => Some(2),
        }
    }

    /// Turns in an end. A volley's two arrows are one turn.
    pub fn turns(self) -> usize {
        if self == Self::Volley { 3 } else { 6 }
    }

    pub fn target(self, end: usize, turn: usize, random: &mut Random) -> Target {
        let still = |setting, distance: f32, height, diameter: f32| Target {
            setting,
            distance,
            height,
            diameter,
            motion: Motion::Still,
            scale: FACE_PIXELS / diameter,
        };
        let field = |(metres, diameter): (u8, f32)| {
            still(Setting::Field, metres.into(), FACE_HEIGHT, diameter)
        };
        match self {
            Self::Range => field(DISTANCES[end]),
            Self::Match => field(DISTANCES[MATCH_DISTANCE]),
            Self::Hunt => quarry(end, turn, random),
            // Far enough that the high arrow is not long in the air, and the low one is.
            Self::Volley if end == 0 => still(Setting::Clout, (110 + 15 * turn) as f32, 0.0, 10.0),
            Self::Volley => still(Setting::Walled, (120 - 25 * turn) as f32, 0.0, 10.0),
        }
    }

    /// In whole tenths of a metre a second, which is what the gauge shows. The strongest keeps the
    /// mark to aim at on the screen.
    pub fn wind(self, random: &mut Random) -> Vec3 {
        let (along, across) = match self {
            Self::Range | Self::Match => (30, 40),
            Self::Hunt => (20, 25),
            Self::Volley => (12, 20),
        };
        Vec3::new(random.around(along) as f32, 0.0, random.around(across) as f32) * 0.1
    }
}

/// The hunt goes through each kind twice, further off and faster the second time.
fn quarry(end: usize, turn: usize, random: &mut Random) -> Target {
    const DIAMETER: f32 = 1.22;
    let distance = (random.between(22, 32) + 14 * end as i32) as f32;
    let phase = random.unit();
    let haste = 1.0 + 0.35 * end as f32;
    let shuttle = |seconds: f32| Motion::Shuttle { reach: 1.5, period: seconds / haste, phase };
    let swing = Motion::Swing { rope: 6.0 / haste, radians: 0.17 * haste * haste, phase };
    let (setting, height, motion) = match turn {
        0 => (Setting::Field, FACE_HEIGHT, shuttle(9.0)),
        1 => (Setting::Sky, random.between(10, 16) as f32, Motion::Still),
        2 => (Setting::Field, FACE_HEIGHT, swing),
        3 => (Setting::Valley, random.between(-14, -8) as f32, shuttle(7.5)),
        4 => (
            Setting::Sky,
            random.between(8, 14) as f32,
            Motion::Drift { reach: 1.4, period: 10.0 / haste, phase },
        ),
        _ => (Setting::Sky, random.between(8, 14) as f32, swing),
    };
    Target {
        setting,
        distance,
        height,
        diameter: DIAMETER,
        motion,
        scale: QUARRY_PIXELS / DIAMETER,
    }
}
