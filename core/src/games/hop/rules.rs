//! Hop's rules. Positions on the floor are `Vec2`s in pixels, whose two axes are the two directions
//! that the course can take: x is up and to the right on the screen, and y is up and to the left.

mod accuracy;
mod aids;
mod course;
mod endless;
mod hopper;
mod jump;
mod leap;
mod normal;
mod perk_play;
mod platform;
mod round;
mod tally;
mod timing;

pub use accuracy::Accuracy;
pub use aids::{Assist, Gifts, JumpAids};
pub use course::{Course, CourseKind, Fork, HopCourse, PODIUM, Step};
pub use endless::first_in_endless;
pub use hopper::{HopEvent, Hopper, HopperMotion, Landing, SECRET_TICKS};
pub use jump::{Band, JumpLine, JumpOutcome, Odds, Stance};
pub use leap::{Fall, Leap, Miss};
pub use normal::{cdf, quantile};
pub use perk_play::HopPerks;
pub use platform::{CRUMBLE_TICKS, Platform, SWAY};
pub use round::{HopRival, HopRound, HopRules};
pub use tally::HopTally;
