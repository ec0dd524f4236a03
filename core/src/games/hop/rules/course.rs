//! The platforms. Any one follows from the seed and its number, so a course needs no memory.

use serde::Serialize;

use crate::ballistics::internal::largest_part;
use crate::ballistics::{Vec2, Vector};
use crate::random::{Random, scatter};

const FULL_SIZE: i32 = 60;
/// Any smaller, and the longest jump's safe window would be under 60 ms.
const SMALLEST: i32 = 38;
const HEIGHT_STEP: i32 = 12;
/// The game reaches its full difficulty after this many platforms.
const RAMP: u32 = 48;

/// A course of a hundred jumps, for measuring policies on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum HopCourse {
    /// Level, round platforms 60 across, whose centres are 100 to 250 apart.
    Plain,
    /// The same, but a third of the jumps offer a choice.
    Forks,
}

/// One of the two ways at a fork.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Fork {
    /// Close, large and safe.
    Near,
    /// Distant and small, with a bonus.
    Far,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Platform {
    /// 0 for along x, and 1 for along y.
    pub axis: usize,
    /// From the last platform's centre to this one's.
    pub gap: i32,
    /// Its side, or its diameter.
    pub size: i32,
    pub is_square: bool,
    /// Above the lowest platforms' tops.
    pub height: i32,
    pub bonus: u32,
}

impl Platform {
    pub const FIRST: Self =
        Self { axis: 0, gap: 0, size: FULL_SIZE, is_square: false, height: 0, bonus: 0 };

    /// A vector this long, along its axis.
    pub fn along(&self, length: f32) -> Vec2 {
        if self.axis == 0 { Vec2::new(length, 0.0) } else { Vec2::new(0.0, length) }
    }

    /// Whether it bears a landing this far from its centre. A square's corners do.
    pub fn holds(&self, offset: Vec2) -> bool {
        2.0 * if self.is_square { largest_part(offset) } else { offset.length() }
            <= self.size as f32
    }
}

/// Where the next jump can go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    pub near: Platform,
    pub far: Option<Platform>,
}

impl Step {
    pub fn platform(&self, fork: Fork) -> Platform {
        match self.far {
            Some(far) if fork == Fork::Far => far,
            _ => self.near,
        }
    }

    pub fn ways(&self) -> impl Iterator<Item = (Fork, Platform)> {
        [(Fork::Near, self.near)].into_iter().chain(self.far.map(|far| (Fork::Far, far)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum CourseKind {
    Lab(HopCourse),
    Endless,
    /// With no forks, so that a ghost is on the same platforms.
    Sprint,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Course {
    kind: CourseKind,
    seed: u32,
}

impl Course {
    pub const LAB_JUMPS: u32 = 100;
    pub const SPRINT_JUMPS: u32 = 30;

    pub fn new(kind: CourseKind, random: &mut Random) -> Self {
        Self { kind, seed: random.bits() }
    }

    pub fn lab(kind: HopCourse, random: &mut Random) -> Self {
        Self::new(CourseKind::Lab(kind), random)
    }

    pub fn jumps(&self) -> u32 {
        match self.kind {
            CourseKind::Lab(_) => Self::LAB_JUMPS,
            CourseKind::Endless => u32::MAX,
            CourseKind::Sprint => Self::SPRINT_JUMPS,
        }
    }

    /// Where jump number `index`, from 0, can go.
    pub fn step(&self, index: u32) -> Step {
        let mut random = Random::new(u64::from(self.seed) << 32 | u64::from(index));
        let plain = Platform {
            axis: random.between(0, 1) as usize,
            gap: random.between(100, 250),
            ..Platform::FIRST
        };
        let (near, fork_percent, bonuses) = match self.kind {
            CourseKind::Lab(kind) => {
                (plain, if kind == HopCourse::Forks { 33 } else { 0 }, [25, 50, 100, 150])
            }
            CourseKind::Endless => (
                self.ramped(plain, index, &mut random),
                if index < 5 { 0 } else { 22 },
                [15, 25, 40, 60],
            ),
            CourseKind::Sprint => (self.ramped(plain, index, &mut random), 0, [0; 4]),
        };
        if !random.chance(fork_percent) {
            return Step { near, far: None };
        }
        let size = SMALLEST + 6 * random.between(0, 2);
        let far = Platform {
            axis: 1 - near.axis,
            gap: random.between(181, 260),
            size,
            bonus: random.pick(&bonuses),
            ..near
        };
        Step {
            near: Platform { gap: random.between(124, 150), size: FULL_SIZE, ..near },
            far: Some(far),
        }
    }

    /// Gentle at first. Then gaps vary more, platforms shrink, and heights differ.
    fn ramped(&self, plain: Platform, index: u32, random: &mut Random) -> Platform {
        let up_to = |most: i32| most * index.min(RAMP) as i32 / RAMP as i32;
        let height = self.height(index);
        // A jump must be on its way down when it gets there, so a higher platform cannot be close.
        let closest =
            if height > self.height(index.saturating_sub(1)) { 124 } else { 104 - up_to(8) };
        Platform {
            gap: random.between(closest, 136 + up_to(124)),
            size: FULL_SIZE - random.between(up_to(8), up_to(FULL_SIZE - SMALLEST)),
            is_square: random.chance(50),
            height,
            ..plain
        }
    }

    fn height(&self, index: u32) -> i32 {
        let levels = 1 + (index / 12).min(2);
        HEIGHT_STEP * (scatter(self.seed ^ scatter(index)) % levels) as i32
    }
}
