//! The tour. Each stage is a file in `assets/stages/archery`.

use serde::Serialize;

use super::{Kind, Venue};
use crate::games::common::stages::Goal;

/// Archery's own goals.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Feat {
    NoMiss,
    NoEscape,
    /// Hits in the very middle, or in a face's gold.
    Bulls(u32),
    /// Targets with one arrow.
    AtOnce(u32),
    /// The rival wins no set.
    Sweep,
}

/// Motion along one axis, in metres and seconds: a throw, and a wobble on top of it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Axis {
    pub speed: f32,
    /// Half its acceleration.
    pub pull: f32,
    pub reach: f32,
    /// Wobbles a second.
    pub rate: f32,
    /// In turns.
    pub phase: f32,
}

impl Axis {
    pub const STILL: Self = Self { speed: 0.0, pull: 0.0, reach: 0.0, rate: 0.0, phase: 0.0 };

    pub const fn thrown(speed: f32, pull: f32) -> Self {
        Self { speed, pull, ..Self::STILL }
    }

    pub const fn wobble(reach: f32, rate: f32, phase: f32) -> Self {
        Self { reach, rate, phase, ..Self::STILL }
    }
}

/// What holds a thing up.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Mount {
    Post,
    Cart,
    Cord,
    Air,
    /// It hangs from the thing before it, and falls when that is hit.
    Load,
}

/// A thing as it is set out.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Prop {
    pub kind: Kind,
    /// Metres: beyond the wave's distance, above the ground, and to the right.
    pub home: [f32; 3],
    /// Right, and up.
    pub path: [Axis; 2],
    pub mount: Mount,
    /// Times its kind's size.
    pub scale: f32,
    /// Seconds into the wave at which it appears, and at which it gets away.
    pub from: f32,
    pub until: f32,
}

impl Prop {
    pub const FOR_EVER: f32 = 1e6;

    pub const fn still(kind: Kind, home: [f32; 3], scale: f32) -> Self {
        let path = [Axis::STILL; 2];
        Self { kind, home, path, mount: Mount::Post, scale, from: 0.0, until: Self::FOR_EVER }
    }
}

/// All that is on the range at one time.
#[derive(Clone, Copy)]
pub struct Wave<'a> {
    /// What the sight is set for, in metres along the level.
    pub distance: f32,
    /// How far the ground there is above the archer's.
    pub rise: f32,
    /// Metres a second to the right: at the archer, and at the targets.
    pub wind: [f32; 2],
    /// The strongest gust.
    pub gust: f32,
    pub props: &'a [Prop],
}

pub struct Stage {
    pub id: &'static str,
    pub line: &'static str,
    pub goals: [Goal<Feat>; 3],
    pub venue: Venue,
    /// Sets against the venue's rival, each at the next wave's face.
    pub is_match: bool,
    pub arrows: u32,
    /// So many targets may get away.
    pub spare: u32,
    pub clock_seconds: Option<u32>,
    pub waves: &'static [Wave<'static>],
}

pub static STAGES: &[Stage] = include!(concat!(env!("OUT_DIR"), "/archery_stages.rs"));
