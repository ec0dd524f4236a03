//! The camera: at the archer's eye, zooming in at the draw, or chasing an arrow.

use crate::ballistics::{Vec2, Vec3};
use crate::games::archery::content::HORIZON;
use crate::games::archery::rules::{ArcheryRound, Arrow, FOCAL, HAND, Lane};
use crate::graphics::{MIDDLE, Point, at};

/// Nothing nearer than this many metres is drawn.
const NEAREST: f32 = 2.5;
/// Pixels are clamped to this, which is far off the screen and small enough to multiply.
const FURTHEST_PIXEL: i32 = 2000;
const CHASE_FOCAL: f32 = 760.0;
/// The chase camera is where the arrow was this many seconds ago, plus [`CHASE_OFFSET`].
const CHASE_LAG: f32 = 0.16;
const CHASE_OFFSET: Vec3 = Vec3::new(0.0, 0.3, -0.2);

/// A perspective camera. It looks along the ground, whatever the slope, so it takes points from
/// [`Lane::levelled`].
#[derive(Clone, Copy)]
pub struct ArcheryCamera {
    pub eye: Vec3,
    pub focal: f32,
    /// Where on the screen the far end of the range is.
    pub centre: Vec2,
}

/// Whether the camera follows the arrow. It follows one only to a face, which is drawn sharply at
/// any size, where a sprite would be a blur of blocks.
pub fn is_chasing(round: &ArcheryRound) -> bool {
    round.is_slow_motion && round.format.has_close_up() && !round.field.lane.is_lob()
}

/// Rounds a screen position to the nearest pixel.
pub fn pixel(position: Vec2) -> Point {
    // Adding this leaves the whole pixels in the low bits. A cast and a clamp would be six calls.
    const BIAS: f32 = 6144.5;
    let whole = |part: f32| {
        let in_2048ths = ((part + BIAS).to_bits() as i32).max(0) - 6144_f32.to_bits() as i32;
        (in_2048ths >> 11).clamp(-FURTHEST_PIXEL, FURTHEST_PIXEL)
    };
    at(whole(position.x), whole(position.y))
}

impl ArcheryCamera {
    pub const WIDE: Self =
        Self { eye: HAND, focal: FOCAL, centre: Vec2::new(MIDDLE as f32, HORIZON as f32) };

    pub fn new(round: &ArcheryRound, zoom: f32) -> Self {
        let field = &round.field;
        // The face stays where it is as the view closes in.
        let face = field.lane.sight_on(field.things[0].home()) * (zoom - 1.0);
        let standing = Self {
            focal: FOCAL * zoom,
            centre: Self::WIDE.centre - Vec2::new(face.x, -face.y),
            eye: HAND,
        };
        match round.arrows.last() {
            Some(arrow) if is_chasing(round) => standing.chasing(&field.lane, arrow, field.time()),
            _ => standing,
        }
    }

    /// The camera that chases an arrow. It keeps the point of impact in view, and eases that
    /// towards the middle of the screen.
    fn chasing(self, lane: &Lane, arrow: &Arrow, time: f32) -> Self {
        let (Some(first), Some(last)) = (arrow.contacts.first(), arrow.contacts.last()) else {
            return self;
        };
        let share = ((time - arrow.loosed_at) * 3.0).clamp(0.0, 1.0);
        let eased = share * share * (3.0 - 2.0 * share);
        let hit = lane.levelled(arrow.at(last.time).position);
        let behind = arrow.at(time.min(first.time) - CHASE_LAG).position;
        let eye = lane.levelled(behind) + CHASE_OFFSET * eased;
        let focal = self.focal + (CHASE_FOCAL - self.focal) * eased;
        let seen = self.position(hit, self.scale(hit.x));
        let wanted = seen + (Vec2::new(MIDDLE as f32, 134.0) - seen) * eased;
        let unturned = Self { eye, focal, centre: Vec2::default() };
        Self { centre: wanted - unturned.position(hit, unturned.scale(hit.x)), ..unturned }
    }

    /// The pixels that a metre covers, `x` metres down the range.
    pub fn scale(&self, x: f32) -> f32 {
        self.focal / (x - self.eye.x).max(NEAREST)
    }

    /// A point's screen position, given the [`Self::scale`] at its distance.
    pub fn position(&self, point: Vec3, scale: f32) -> Vec2 {
        self.centre + Vec2::new(point.z - self.eye.z, self.eye.y - point.y) * scale
    }

    /// A point's pixel and scale, or `None` if it is too near or behind the camera.
    pub fn project(&self, point: Vec3) -> Option<(Point, f32)> {
        let scale = self.scale(point.x);
        (point.x - self.eye.x >= NEAREST).then(|| (pixel(self.position(point, scale)), scale))
    }

    /// The pixel at which a sight is drawn.
    pub fn sight(&self, sight: Vec2) -> Point {
        pixel(self.centre + Vec2::new(sight.x, -sight.y) * (self.focal * (1.0 / FOCAL)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_position_is_rounded_to_the_nearest_pixel_and_clamped() {
        let near = (-20_000..20_000).map(|eighths| eighths as f32 / 8.0);
        for part in near.chain([5000.0, -7000.0, 1e30, -1e30, f32::INFINITY, f32::NEG_INFINITY]) {
            let nearest = (f64::from(part) + 0.5).floor().clamp(-2000.0, 2000.0) as i32;
            assert_eq!(pixel(Vec2::new(part, 0.0)), at(nearest, 0), "{part}");
        }
    }
}
