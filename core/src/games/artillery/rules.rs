//! Artillery's rules. They know nothing of buttons, pixels on a screen or sound.
//!
//! Positions are whole pixels with y up and x = 0 in the middle of the world, so that every
//! rounding is the same to the left as to the right.

mod battle;
mod challenges;
mod craters;
mod fighter;
mod ground;
mod landscape;
mod path;
mod setup;
mod shot;
mod snapshot;
mod spot;
mod supplies;
mod turns;
mod weapon;
mod world;

pub(crate) use crate::games::Level;
pub use battle::{Battle, Command, Ending, Format, Phase, STAMINA, Team};
pub use challenges::{CHALLENGES, Goal};
pub use fighter::{Fighter, MAX_FIGHTERS};
pub use ground::{Ground, HALF_WIDTH, HEIGHT, WORDS};
pub use landscape::Landscape;
pub use path::TICK_SECONDS;
pub use setup::{MAX_TEAM_SIZE, MAX_TEAMS, Player, Setup};
pub use shot::{FUSE_TICKS, Missile, Motion, PLANE_TICKS, Shot};
pub use snapshot::Snapshot;
pub use spot::{Spot, spot};
pub use supplies::{Crate, HEALING, Prize};
pub use weapon::{ELEVATIONS, FULL_CHARGE_MS, Order, Weapon};
pub use world::{Event, Events, World};
