//! What Lob's own games need beyond the library. None of it checks its input, and any of it may change.

use crate::integrate::Rk4;
pub use crate::timed::lob;
use crate::{Air, Arc, Gusts, State, Vector};

/// One RK4 step: the position as `a + b s + c s^2 + d s^3`, where `s` runs from 0 to 1, and the
/// state at the end.
pub fn cubic_step<V: Vector>(air: &Air<V>, start: State<V>, step: f32) -> ([V; 4], State<V>) {
    let arc = Rk4::new(air, step).arc(start, 0.0);
    (arc.coefficients(), arc.end())
}

/// One RK4 step through gusts, from `start` at `time`. `None` if they are not finite.
pub fn gusty_step<V: Vector>(
    air: &Air<V>,
    gusts: Gusts<'_, V>,
    start: State<V>,
    time: f32,
    step: f32,
) -> Option<Arc<V>> {
    let change = gusts.change(air, start, time, step, 1).ok()?;
    Some(Arc::new(start, change, time, step))
}

/// The greatest magnitude among the parts, found with no float arithmetic.
pub fn largest_part(vector: impl Vector) -> f32 {
    vector.largest_part()
}
