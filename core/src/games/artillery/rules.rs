//! Artillery's rules. They know nothing of buttons, pixels on a screen or sound.
//!
//! Positions are whole pixels with y up and x = 0 in the middle of the world, so that every
//! rounding is the same to the left as to the right.

mod battle;
mod challenges;
mod fighter;
mod fray;
mod ground;
mod landscape;
mod path;
mod scars;
mod setup;
mod shot;
mod snapshot;
mod spot;
mod supplies;
mod turns;
mod weapon;

pub(crate) use crate::games::Level;
pub use battle::{Battle, Command, Ending, Format, Phase, STAMINA, Team};
pub use challenges::{CHALLENGES, Goal};
pub use fighter::{Fighter, MOST_FIGHTERS};
pub use fray::{Event, Events, Fray};
pub use ground::{Ground, HALF_WIDTH, HEIGHT, WORDS};
pub use landscape::Landscape;
pub use path::TICK_SECONDS;
pub use setup::{LARGEST_TEAM, MOST_TEAMS, Player, Setup};
pub use shot::{FUSE_TICKS, Missile, Motion, PLANE_TICKS, Shot};
pub use snapshot::Snapshot;
pub use spot::{Spot, spot};
pub use supplies::{Crate, HEALING, Prize};
pub use weapon::{ELEVATIONS, FULL_CHARGE_MS, Order, Weapon};
