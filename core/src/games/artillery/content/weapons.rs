//! The weapons, in the tray's order. Each has an icon, `assets/weapons/ID.png`.
//!
//! Three good shells beat a fighter. A weapon that is harder to place hits harder.

use serde::Serialize;

use super::parts::*;
use crate::ballistics::Drag;
use crate::graphics::palette::*;
use crate::id::handle;

pub struct WeaponInfo {
    pub id: &'static str,
    pub name: &'static str,
    /// One line, for the tray.
    pub about: &'static str,
    /// What a team begins a match with. `None` never runs out, and so is never in a crate.
    pub rounds: Option<u8>,
    pub launch: Launch,
    pub missile: Missile,
}

handle!(Weapon for WeaponInfo in WEAPONS);

impl Weapon {
    /// What a fighter holds at first, and falls back on.
    pub const SHELL: Self = Self::named("shell");
    /// What a buried fighter always finds.
    pub const DIGGER: Self = Self::named("digger");
}

/// What is in a crate.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Prize {
    Health,
    Round(Weapon),
}

const GUN: Launch = Launch { min_speed: 200.0, max_speed: 1200.0 };

const LOB: Flight =
    Flight { gravity: GRAVITY, drag: Drag::Quadratic(0.0012), contact: Contact::Burst };
/// Too dense for the wind to move.
const DENSE: Flight = Flight { drag: Drag::None, ..LOB };

const PUFFS: Option<Smoke> = Some(Smoke { speed: 2, ticks: 20, colours: &[WHITE, MIST] });

const fn blast(radius: i32, damage: i32) -> Effect {
    Effect::Blast(Blast { radius, damage })
}

static BOMBLET: Missile =
    Missile { flight: DENSE, effect: blast(12, 13), look: Look::Ball(2, RED), smoke: None };
static BOMB: Missile =
    Missile { flight: DENSE, effect: blast(16, 24), look: Look::Ball(3, FOREST), smoke: None };

static WEAPONS: &[WeaponInfo] = &[
    WeaponInfo {
        id: "shell",
        name: "Shell",
        about: "Bursts where it lands",
        rounds: None,
        launch: GUN,
        missile: Missile {
            flight: LOB,
            effect: blast(20, 38),
            look: Look::Ball(3, SLATE),
            smoke: PUFFS,
        },
    },
    WeaponInfo {
        id: "grenade",
        name: "Grenade",
        about: "Bounces. Three-second fuse",
        rounds: Some(3),
        launch: GUN,
        missile: Missile {
            flight: Flight { contact: Contact::Bounce { fuse_ticks: 180 }, ..DENSE },
            effect: blast(26, 50),
            look: Look::Ball(3, GRASS),
            smoke: None,
        },
    },
    WeaponInfo {
        id: "feather",
        name: "Feather",
        about: "Big, and rides the wind",
        rounds: Some(2),
        launch: GUN,
        missile: Missile {
            // It hangs in the air, which gives the wind time to work.
            flight: Flight { gravity: GRAVITY / 2.0, drag: Drag::Linear(1.5), ..LOB },
            effect: blast(30, 55),
            look: Look::FloatingIcon,
            smoke: None,
        },
    },
    WeaponInfo {
        id: "cluster",
        name: "Cluster",
        about: "Scatters five bomblets",
        rounds: Some(2),
        launch: GUN,
        missile: Missile {
            flight: LOB,
            effect: Effect::Spawn(
                Spawn { missile: &BOMBLET, pairs: 2, pattern: Pattern::Fountain { spread: 32 } },
                Some(Blast { radius: 14, damage: 16 }),
            ),
            look: Look::Ball(4, RED),
            smoke: PUFFS,
        },
    },
    WeaponInfo {
        id: "roller",
        name: "Roller",
        about: "Rolls on until it hits",
        rounds: Some(2),
        launch: GUN,
        missile: Missile {
            flight: Flight { contact: Contact::Roll { max_ticks: 210 }, ..LOB },
            effect: blast(22, 42),
            look: Look::Wheel(4, GOLD),
            smoke: None,
        },
    },
    WeaponInfo {
        id: "digger",
        name: "Digger",
        about: "Bores through the ground",
        rounds: Some(2),
        launch: GUN,
        missile: Missile {
            flight: Flight { contact: Contact::Bore { length: 76.0, radius: 9 }, ..LOB },
            effect: blast(14, 30),
            look: Look::ShakingIcon,
            smoke: None,
        },
    },
    WeaponInfo {
        id: "dirt-ball",
        name: "Dirt ball",
        about: "Builds a wall, or buries",
        rounds: Some(2),
        launch: GUN,
        missile: Missile {
            flight: LOB,
            effect: Effect::Mound { radius: 26 },
            look: Look::Ball(5, CLAY),
            smoke: None,
        },
    },
    WeaponInfo {
        id: "air-strike",
        name: "Air strike",
        about: "A flare calls five bombs",
        rounds: Some(1),
        launch: GUN,
        missile: Missile {
            flight: Flight { contact: Contact::Flare { ticks: 50 }, ..LOB },
            effect: Effect::Spawn(
                Spawn { missile: &BOMB, pairs: 2, pattern: Pattern::Rain { spacing: 19 } },
                None,
            ),
            look: Look::Beacon(2, RED),
            smoke: Some(Smoke { speed: 6, ticks: 34, colours: &[RED, ROSE] }),
        },
    },
];
