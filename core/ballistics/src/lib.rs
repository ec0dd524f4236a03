//! Flight under gravity, drag and wind, and the solvers that aim it.
//!
//! Everything is `f32`, nothing allocates, every loop has a bound, and the same question gives
//! the same bits on every machine. x runs down range, y is up and z is to the shooter's right.
//! Angles are in degrees. Any one system of units will do.
//!
//! | To | Use |
//! |---|---|
//! | follow a launch until it lands | [`Flight`], against a [`Terrain`], a [`Plane`] or your own [`Obstacle`] |
//! | find the angle, the speed or both that hit a point, over the ground | [`ShellSearch`] |
//! | find the direction that meets a target at a set speed | [`Bow`] |
//! | fly or aim a bow in wind that varies | [`Gusts`] |
//! | do it by algebra | [`launch_angles`], [`drag_free_landing`], [`Air::exact`], [`PressLaw`] |
//!
//! ```
//! use lob_ballistics::{Air, Drag, Flight, Terrain, Vec2};
//!
//! let air = Air::new(9.81, Drag::Quadratic(0.00613125), Vec2::new(0.0, 0.0))?;
//! let baseball = Flight::new(air, Vec2::new(0.0, 0.0), Vec2::from_degrees(45.0, 40.0))?;
//! let landing = baseball.land(&Terrain::LEVEL)?;
//! assert!((landing.state.position.x - 96.067).abs() < 0.001);
//! # Ok::<(), lob_ballistics::Error>(())
//! ```

#![cfg_attr(not(test), no_std)]

mod air;
mod arc;
mod arrow;
mod bounds;
mod closed_form;
mod cubic;
mod error;
mod flight;
mod gusts;
mod integrate;
#[doc(hidden)]
pub mod internal;
mod obstacle;
#[cfg(test)]
mod random;
mod real;
mod search;
mod shell;
mod stepper;
mod sweep;
mod terrain;
mod timed;
mod vector;

pub use air::{Air, Drag, State};
pub use arc::Arc;
pub use arrow::{ArrowAim, Bow, Loft, Offset, Target};
pub use closed_form::{PressLaw, drag_free_landing, launch_angles, quadratic_roots};
pub use error::Error;
pub use flight::{Flight, Landing, Method, Outcome, Trace};
pub use gusts::Gusts;
use integrate::Rk4;
pub use obstacle::{Obstacle, Plane};
pub use shell::{LimitedBy, Limits, ShellAim, ShellProblem, ShellSearch};
pub use terrain::{Hill, Terrain};
use vector::Parts;
pub use vector::{Vec2, Vec3, Vector};

/// Runs the README's example as a test.
#[cfg(doctest)]
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
struct Readme;
