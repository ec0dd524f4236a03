//! Hop's rules. Places on the floor are `Vec2`s in pixels, whose two axes are the two ways that
//! the course can go: x is up and to the right on the screen, and y is up and to the left.

mod course;
mod hand;
mod hopper;
mod jump;
mod normal;

pub use course::{Course, Fork, HopCourse, Platform, Stage};
pub use hand::Hand;
pub use hopper::{Event, Hopper, Motion};
pub use jump::{Band, Line, Odds, Outcome, Stance};
pub use normal::{cdf, quantile};
