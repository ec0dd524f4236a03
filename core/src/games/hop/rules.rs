//! Hop's rules. Places on the floor are `Vec2`s in pixels, whose two axes are the two ways that
//! the course can go: x is up and to the right on the screen, and y is up and to the left.

mod accuracy;
mod course;
mod hopper;
mod jump;
mod normal;
mod round;

pub use accuracy::Accuracy;
pub use course::{Course, CourseKind, Fork, HopCourse, Platform, Step};
pub use hopper::{Event, Hopper, Motion};
pub use jump::{Band, Line, Odds, Outcome, Stance};
pub use normal::{cdf, quantile};
pub use round::{Rival, Round, Rules};
