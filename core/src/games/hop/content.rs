//! Hop's tables: what platforms do and look like, the worlds, the stages and the missions.

mod kinds;
mod looks;
mod missions;
mod parts;
pub mod perks;
mod stages;
mod worlds;

pub use kinds::PlatformKind;
pub use lob_stages::hop::Coin;
pub use looks::PlatformLook;
pub use missions::{Feat, Mission};
pub use parts::{BODY_ROWS, Layer, Trim};
pub use worlds::{Floor, HORIZON, HopWorld, SKY_RAISED, WorldRival, place};
