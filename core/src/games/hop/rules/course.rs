//! The platforms in order. Any one follows from the seed and its number, so a course needs no memory.

use lob_stages::hop::HopStage;
use lob_stages::{Advice, Stage};
use serde::Serialize;

use super::endless::{self, Generator};
use super::{Platform, SWAY};
use crate::games::hop::content::{HopWorld, PlatformKind, PlatformLook};
use crate::random::{Random, scatter};

/// The bonus for taking the far way at a stage's fork.
const STAGE_BONUS: u32 = 40;
/// The look of a course's last platform.
pub const PODIUM: PlatformLook = PlatformLook::named("podium");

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
    /// A race through all four worlds. It has no forks, so that a ghost is on the same platforms.
    Sprint,
    /// [`Course::stage`] has its platforms.
    Stage,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Course {
    kind: CourseKind,
    seed: u32,
    /// The stage and its line of advice. They never change in play, so the checksum leaves them
    /// out.
    #[serde(skip)]
    stage: Option<(HopStage, Advice)>,
    #[serde(skip)]
    pub is_in_run: bool,
}

impl Course {
    pub const LAB_JUMPS: u32 = 100;
    pub const SPRINT_JUMPS: u32 = 30;

    pub fn new(kind: CourseKind, random: &mut Random) -> Self {
        Self::with_stage(kind, None, random)
    }

    /// Makes a course. A stage's platforms take the place of any that `kind` would give.
    pub fn with_stage(kind: CourseKind, stage: Option<&Stage>, random: &mut Random) -> Self {
        let stage = stage.and_then(|stage| Some((stage.hop()?.clone(), stage.line.clone())));
        Self { kind, seed: random.bits(), stage, is_in_run: false }
    }

    pub fn lab(kind: HopCourse, random: &mut Random) -> Self {
        Self::new(CourseKind::Lab(kind), random)
    }

    /// Whether this is a lab course, which is scored as the policies are measured: with no cap on
    /// the combo, no fever and no shield.
    pub fn is_lab(&self) -> bool {
        matches!(self.kind, CourseKind::Lab(_))
    }

    /// Whether waiting on a platform can find a secret. In a run it would score nothing.
    pub fn has_secrets(&self) -> bool {
        !self.is_lab() && !self.is_in_run
    }

    pub fn stage(&self) -> Option<&HopStage> {
        self.stage.as_ref().map(|(stage, _)| stage)
    }

    /// Whether perfects in a row earn a fever, and a shield. Early stages leave them for later.
    pub fn rewards(&self) -> (bool, bool) {
        self.stage().map_or((true, true), |stage| (stage.has_fever, stage.has_shield))
    }

    /// The stage's line of advice.
    pub fn hint(&self) -> Option<&str> {
        self.stage.as_ref().map(|(_, line)| line.as_str())
    }

    /// How many jumps the course has. Endless has `u32::MAX`.
    pub fn jumps(&self) -> u32 {
        match (self.stage(), self.kind) {
            (Some(stage), _) => stage.jumps.len() as u32,
            (None, CourseKind::Lab(_)) => Self::LAB_JUMPS,
            (None, CourseKind::Sprint) => Self::SPRINT_JUMPS,
            (None, _) => u32::MAX,
        }
    }

    fn generator(&self) -> Generator {
        Generator { seed: self.seed, is_sprint: self.kind == CourseKind::Sprint }
    }

    /// The world that platform number `index` is in. The first is number 0.
    pub fn world(&self, index: u32) -> HopWorld {
        match self.stage() {
            Some(stage) => stage.world.into(),
            None if self.is_lab() => HopWorld::ALL[0],
            None => self.generator().world(index),
        }
    }

    /// The platform that the round begins on.
    pub fn first(&self) -> Platform {
        Platform { look: self.world(0).info().looks[2], ..Platform::FIRST }
    }

    /// A line about what is new at platform number `index`. Only Endless has any.
    pub fn announcement(&self, index: u32) -> Option<&'static str> {
        if self.kind == CourseKind::Endless { endless::announcement(index) } else { None }
    }

    /// Where jump number `index`, from 0, can go.
    pub fn step(&self, index: u32) -> Step {
        let mut step = match (self.stage(), self.kind) {
            (Some(stage), _) => stage_step(stage, index, self.seed),
            (None, CourseKind::Lab(kind)) => return self.lab_step(kind, index),
            (None, _) => self.generator().step(index),
        };
        if index == self.jumps() - 1 {
            step.near.look = PODIUM;
        }
        step
    }

    /// Generates a jump of a lab course. The lab's figures depend on every random draw here, and on
    /// their order.
    fn lab_step(&self, kind: HopCourse, index: u32) -> Step {
        const ROUND_LOOKS: [PlatformLook; 4] = [
            PlatformLook::named("cake"),
            PlatformLook::named("melon"),
            PlatformLook::named("drum"),
            PlatformLook::named("teacup"),
        ];
        let mut random = Random::new(u64::from(self.seed) << 32 | u64::from(index));
        let near = Platform {
            axis: random.between(0, 1) as usize,
            gap: random.between(100, 250),
            look: ROUND_LOOKS[index as usize & 3],
            ..Platform::FIRST
        };
        if !random.chance(if kind == HopCourse::Forks { 33 } else { 0 }) {
            return Step { near, far: None };
        }
        let size = 38 + 6 * random.between(0, 2);
        let far = Platform {
            axis: 1 - near.axis,
            gap: random.between(181, 260),
            size,
            bonus: random.pick(&[25, 50, 100, 150]),
            look: endless::TROPHY,
            ..near
        };
        Step { near: Platform { gap: random.between(124, 150), ..near }, far: Some(far) }
    }
}

/// A stage's jump of this index. Past the end, it is the last jump again.
fn stage_step(stage: &HopStage, index: u32, seed: u32) -> Step {
    let jump_at = |index: u32| stage.jumps[(index as usize).min(stage.jumps.len() - 1)];
    let jump = jump_at(index);
    let axis = usize::from(jump.goes_left);
    let phase = scatter(index) as u8;
    let mut near = Platform::of_stage(jump.near, axis, 0, phase);
    // A race is never quite the same twice, so that its presses cannot be learnt by heart.
    if stage.rival.is_some() && scatter(seed ^ scatter(index)) & 16 != 0 {
        let before = index.checked_sub(1).map(|index| jump_at(index).near);
        let from = before.map_or(Platform::FIRST, |from| Platform::of_stage(from, 0, 0, 0));
        near.gap = swapped_gap(from, near).unwrap_or(near.gap);
    }
    Step { near, far: jump.far.map(|far| Platform::of_stage(far, 1 - axis, STAGE_BONUS, phase)) }
}

/// A short gap in the place of a long one, or a long for a short. `None` if the jump is one that is
/// fair at only some gaps.
fn swapped_gap(from: Platform, to: Platform) -> Option<i32> {
    const SHORTEST: i32 = 96;
    const LONGEST: i32 = 190;
    let has_lift = [from, to].iter().any(|platform| platform.kind() == PlatformKind::Lift);
    let sway = if to.kind() == PlatformKind::Moving { SWAY } else { 0 };
    (from.boost() == 1.0 && to.height <= from.height && !has_lift)
        .then(|| (SHORTEST + LONGEST - to.gap).clamp(SHORTEST + sway, LONGEST - sway))
}
