//! Things that stop a flight.

use super::error::{bounded_vector, positive};
use super::{Arc, Error, Vector};

/// Something solid. Implement it to fly against your own world.
///
/// ```
/// use lob_ballistics::{Air, Arc, Drag, Flight, Obstacle, Vec2};
///
/// /// A net that catches whatever crosses x = 10.
/// struct Net;
///
/// impl Obstacle<Vec2> for Net {
///     fn first_contact(&self, arc: &Arc<Vec2>) -> Option<f32> {
///         (0..=1000).map(|i| i as f32 / 1000.0).find(|&s| arc.at(s).position.x >= 10.0)
///     }
/// }
///
/// let air = Air::new(9.8, Drag::None, Vec2::default())?;
/// let caught = Flight::new(air, Vec2::new(0.0, 0.0), Vec2::new(20.0, 5.0))?.land(&Net)?;
/// assert!((caught.time - 0.5).abs() < 1e-3);
/// # Ok::<(), lob_ballistics::Error>(())
/// ```
pub trait Obstacle<V> {
    /// The fraction of the way along `arc`, from 0 to 1, at which it first enters the obstacle.
    ///
    /// Test the whole arc, not its ends: one step can span a ridge.
    fn first_contact(&self, arc: &Arc<V>) -> Option<f32>;

    /// Whether `point` is too deep inside for a flight to start there.
    fn buries(&self, _point: V) -> bool {
        false
    }
}

/// Open sky.
impl<V> Obstacle<V> for () {
    fn first_contact(&self, _arc: &Arc<V>) -> Option<f32> {
        None
    }
}

/// Whichever of two obstacles comes first.
impl<V: Copy, A: Obstacle<V>, B: Obstacle<V>> Obstacle<V> for (A, B) {
    fn first_contact(&self, arc: &Arc<V>) -> Option<f32> {
        earlier(self.0.first_contact(arc), self.1.first_contact(arc))
    }

    fn buries(&self, point: V) -> bool {
        self.0.buries(point) || self.1.buries(point)
    }
}

pub(super) fn earlier(one: Option<f32>, other: Option<f32>) -> Option<f32> {
    one.into_iter().chain(other).reduce(f32::min)
}

/// How far under a surface a start may be, since a height typed as a decimal is never exact.
pub(super) fn start_slack<V: Vector>(point: V) -> f32 {
    1e-3 + 1e-6 * point.largest_part()
}

/// Everything behind a flat surface: level ground, a wall or a target's plane.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Plane<V> {
    origin: V,
    normal: V,
}

impl<V: Vector> Plane<V> {
    /// The plane through `origin` whose open side is the one that `normal` points to.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] for a number that is not finite, or a normal of no length.
    pub fn new(origin: V, normal: V) -> Result<Self, Error> {
        let length = positive("the normal's length", normal.length())?;
        Ok(Self { origin: bounded_vector("the plane", origin)?, normal: normal * (1.0 / length) })
    }
}

impl<V> Plane<V> {
    /// For Lob's games, whose normals are already of unit length.
    #[doc(hidden)]
    pub const fn trusted(origin: V, normal: V) -> Self {
        Self { origin, normal }
    }
}

impl<V: Vector> Obstacle<V> for Plane<V> {
    fn first_contact(&self, arc: &Arc<V>) -> Option<f32> {
        arc.height_over(self.origin, self.normal).first_descent(0.0, 1.0)
    }

    fn buries(&self, point: V) -> bool {
        (point - self.origin).dot(self.normal) < -start_slack(point)
    }
}
