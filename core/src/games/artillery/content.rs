//! Artillery's data tables. The rules and the view interpret them.

mod built_themes;
mod landscapes;
mod missiles;
mod objects;
mod parts;
mod patterns;
mod people;
pub mod perks;
mod presets;
mod shape;
mod stages;
mod structures;
mod themes;
mod weapons;

pub use landscapes::{Features, Hills, Landscape, Noise};
pub use objects::{Blast, ObjectKind};
pub use parts::{
    Control, Flight, GRAVITY, Missile, MissileContact, MissileEffect, MissileLook, Spawn,
    SpawnPattern, Turn, WEIGHTLESS, vacuum,
};
pub use people::{Habit, NAMES, Remark};
pub use presets::{Kit, Preset};
pub use shape::{Block, Disc, GroundShape, HALF_WIDTH, HEIGHT, STAMINA};
pub use stages::{first_weapon, own_rounds, place, rival_outfit, rival_rounds};
pub use structures::Site;
pub use themes::Theme;
pub use weapons::{Prize, Supply, Weapon};
