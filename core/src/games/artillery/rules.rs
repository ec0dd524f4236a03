//! Artillery's rules. They know nothing of buttons, pixels on a screen or sound.
//!
//! Positions are whole pixels with y up and x = 0 in the middle of the world, so that every
//! rounding is the same to the left as to the right.

mod battle;

mod craters;
mod fighter;
mod ground;
mod landscape;
mod order;
mod path;
mod setup;
mod shot;

mod spot;
mod supplies;
mod turns;

mod world;

pub use super::content::{
    Contact, Feat, HALF_WIDTH, HEIGHT, Landscape, Missile, Prize, STAGES, STAMINA, Weapon,
};
pub(crate) use crate::games::common::Level;
pub use battle::{Battle, Command, Ending, Format, Phase, Stats, Team};

pub use fighter::{Fighter, MAX_FIGHTERS};
pub use ground::{Ground, WORDS};

pub use craters::Craters;
pub use landscape::SEA_LEVEL;
pub use order::{ELEVATIONS, FULL_CHARGE_MS, Order};
pub use path::TICK_SECONDS;
pub use setup::{MAX_TEAM_SIZE, MAX_TEAMS, Player, Setup};
pub use shot::{Motion, Shot};
pub use spot::{Spot, spot};
pub use supplies::{Crate, HEALING};
pub use turns::MAX_WIND;
pub use world::{Event, Events, World};
