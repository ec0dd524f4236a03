//! Artillery's tables. They are data: the rules and the view give them meaning.

mod landscapes;
mod parts;
mod shape;
mod stages;
pub mod themes;
mod weapons;

pub use landscapes::{Hills, Landscape, Noise};
pub use parts::{Blast, Contact, Effect, GRAVITY, Look, Missile, Pattern, Spawn};
pub use shape::{Disc, HALF_WIDTH, HEIGHT, STAMINA, Shape};
pub use stages::{Feat, STAGES, place};
pub use weapons::{Prize, Weapon};
