//! What there is to shoot at, where, and in which stages.

mod kinds;
pub mod perks;
mod places;
mod stages;

pub use kinds::{ArrowResponse, Reaction, Role, ThingKind};
pub use lob_stages::archery::Mount;
pub use places::{HORIZON, MORNING, Venue, VenueInfo, place};
pub use stages::{AxisMotion, Prop, Wave};
