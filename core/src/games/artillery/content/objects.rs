//! Things that lie on the ground. Each has `assets/objects/ID.2-frames.png`: near, and far.

use crate::id::handle;

/// An explosion.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blast {
    /// Of the crater.
    pub radius: i32,
    /// For a direct hit.
    pub damage: i32,
}

pub struct ObjectInfo {
    pub id: &'static str,
    /// What it does when it is set off, if anything.
    pub blast: Option<Blast>,
    /// From being caught in a blast to its own. It is what lets a chain be followed and counted.
    pub fuse_ticks: u8,
    /// Shots hit it, and a hard knock sets it off.
    pub is_bulky: bool,
    /// Anything that moves near it sets it off.
    pub is_touchy: bool,
    /// What it keeps of its speed along the ground, at each bounce.
    pub slide: f32,
}

handle!(ObjectKind for ObjectInfo in OBJECTS);

impl ObjectKind {
    pub const BARREL: Self = Self::named("barrel");
    pub const MINE: Self = Self::named("mine");
    pub const GRAVE: Self = Self::named("grave");
}

static OBJECTS: &[ObjectInfo] = &[
    ObjectInfo {
        id: "barrel",
        blast: Some(Blast { radius: 26, damage: 32 }),
        fuse_ticks: 18,
        is_bulky: true,
        is_touchy: false,
        slide: 0.85,
    },
    ObjectInfo {
        id: "mine",
        blast: Some(Blast { radius: 20, damage: 40 }),
        fuse_ticks: 36,
        is_bulky: false,
        is_touchy: true,
        slide: 0.5,
    },
    ObjectInfo {
        id: "grave",
        blast: None,
        fuse_ticks: 0,
        is_bulky: true,
        is_touchy: false,
        slide: 0.6,
    },
];
