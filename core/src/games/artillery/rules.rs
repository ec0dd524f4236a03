//! Artillery's rules. They know nothing of buttons, pixels on a screen or sound.
//!
//! Positions are whole pixels with y up and x = 0 in the middle of the world, so that every
//! rounding is the same to the left as to the right.
//!
//! Each layer uses only those before it:
//!
//! - `spot`: a position.
//! - `ground`: the land, how it is generated, and its craters.
//! - `world`: what moves on the ground: fighters, shots, barrels, mines and crates.
//! - `battle`: teams and turns, how each kind of battle is set up, and the bosses' rules.

mod battle;
mod ground;
mod spot;
mod world;

pub use battle::setup::{MAX_TEAM_SIZE, MAX_TEAMS, Setup};
pub use battle::stage::StageRules;
pub use battle::tally::ArtilleryTally;
pub use battle::team::{Stats, Team, TeamPlayer};
pub use battle::turns::MAX_WIND;
pub use battle::{
    ArtilleryCommand, Battle, BattleFormat, BattlePhase, Ending, RETREAT_STAMINA, RETREAT_TICKS,
};
pub use ground::craters::Craters;
pub use ground::heights::Heights;
pub use ground::landscape::SEA_LEVEL;
pub use ground::{Ground, OutlineCursor, WORDS};
pub use spot::{Spot, spot};
pub use world::fighter::{Fighter, FreeSpace, Jump, MAX_FIGHTERS};
pub use world::object::{MAX_OBJECTS, Object, TRIP_REACH};
pub use world::order::{ELEVATIONS, FULL_CHARGE_MS, Order};
pub use world::path::TICK_SECONDS;
pub use world::shot::{MissileMotion, Shot};
pub use world::shot_perks::{FlightPerks, ShotPerks};
pub use world::supplies::Crate;
pub use world::{ArtilleryEvent, ArtilleryEvents, World};

pub use super::content::{
    Blast, Control, HALF_WIDTH, HEIGHT, Habit, Landscape, Missile, MissileContact, MissileEffect,
    ObjectKind, Preset, Prize, STAMINA, Turn, Weapon,
};
pub(crate) use crate::games::common::Level;
