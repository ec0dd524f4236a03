//! Artillery's tables. They are data: the rules and the view give them meaning.

mod challenges;
mod landscapes;
mod parts;
mod shape;
pub mod themes;
mod weapons;

pub use challenges::{CHALLENGES, Goal};
pub use landscapes::{Hills, Landscape, Noise};
pub use parts::{Blast, Contact, Effect, GRAVITY, Look, Missile, Pattern, Spawn};
pub use shape::{Disc, HALF_WIDTH, HEIGHT, STAMINA, Shape};
pub use weapons::{Prize, Weapon};
