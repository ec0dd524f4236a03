//! The slope of the range, the air's drag, and how the sight is set for both.

use serde::Serialize;

use super::ArrowTraits;
use super::bow::{Draw, FULL_SPEED, Release};
use crate::ballistics::{Air, ArrowAim, Bow, Drag, Loft, Vec2, Vec3, Vector};

pub const GRAVITY: f32 = 9.8;
/// A target arrow's drag: rho Cd A / 2m, for air of 1.225 kg/m^3 and a 20 g arrow with a Cd of 0.3
/// on 3 cm^2.
pub const TARGET_DRAG: f32 = 0.002_756_25;
/// The drag of an arrow with big feathers, which the wind carries about three times as far.
pub const FIELD_DRAG: f32 = 0.008;
/// Where the arrow leaves from, which is also the archer's eye.
pub const HAND: Vec3 = Vec3::new(0.0, 1.5, 0.0);
/// The view's focal length: the pixels that a metre covers, a metre away.
pub const FOCAL: f32 = 1400.0;
/// Pixels for a metre of ground that is seen from above.
pub const OVERHEAD_SCALE: f32 = 10.0;
/// The wall's height in metres, which is enough to stop any low shot.
pub const WALL_HEIGHT: f32 = 14.0;
/// How far the wall stands in front of the face's centre, in metres.
const WALL_GAP: f32 = 7.0;

/// How far each millisecond of error in the release moves an arrow, in pixels of the view. It is the
/// same at every distance, so that it can be learnt.
const PIXELS_PER_MS: f32 = 0.15;
/// A half draw's arc is steep, so the bow must tilt this much more to move its arrow as far.
const HALF_DRAW_TILT: f32 = 1.3;

/// A spinning arrow swerves this many metres to the side, half way to the targets.
const SWERVE: f32 = 0.9;

/// How the targets are placed on a lane.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum LaneKind {
    /// The targets stand upright.
    Open,
    /// A face lies on the ground, for a high arrow and then a low one.
    Clout,
    /// A face lies on the ground, behind a wall.
    Walled,
}

/// The strip of ground that is shot along, and the sight's setting for it.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Lane {
    pub kind: LaneKind,
    pub distance: f32,
    /// The ground's rise for each metre.
    pub slope: f32,
    /// How many times the view is magnified while the bow is drawn.
    pub zoom: i32,
    pub drag: f32,
    /// The lift of the arrow's spin, which is the curvature of its path. It bends to the right.
    pub spin: f32,
    pub full: SightSetting,
    /// The setting for a half draw, if the wave has a target that needs one.
    pub half: Option<SightSetting>,
}

/// How the sight is set for one length of draw.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct SightSetting {
    /// A clean arrow's speed, in metres a second.
    pub speed: f32,
    /// The tangent of the angle from the line of sight up to the arrow.
    pub holdover: f32,
    /// How long the arrow takes in still air.
    pub calm_seconds: f32,
}

impl SightSetting {
    /// The setting for a level shot of this length.
    fn new(speed: f32, drag: f32, metres: f32) -> Self {
        let aim = aim(speed, drag, Loft::Low, 0.000_1 * metres, Vec3::new(metres, HAND.y, 0.0));
        let heading = Vec2::from_degrees(aim.map_or(0.0, |aim| aim.elevation), 1.0);
        Self {
            speed,
            holdover: heading.y / heading.x,
            calm_seconds: aim.map_or(0.0, |aim| aim.time),
        }
    }
}

fn aim(speed: f32, drag: f32, loft: Loft, tolerance: f32, target: Vec3) -> Option<ArrowAim> {
    let air = Air::new(GRAVITY, Drag::Quadratic(drag), Vec3::ZERO).ok()?;
    Bow { air, from: HAND, speed, loft, tolerance }.aim(&target).ok()
}

impl Lane {
    /// The sight is set for a level shot of the same length, in still air of the usual density.
    /// So on a slope, or in thin air, the arrow flies high.
    pub fn new(kind: LaneKind, distance: f32, rise: f32, drag: f32, density: f32) -> Self {
        Self::for_arrow(kind, (distance, rise), drag, density, &ArrowTraits::PLAIN)
    }

    /// The same, with the sight set for an arrow that perks have changed.
    pub fn for_arrow(
        kind: LaneKind,
        (distance, rise): (f32, f32),
        drag: f32,
        density: f32,
        traits: &ArrowTraits,
    ) -> Self {
        let drag = drag * traits.drag;
        Self {
            kind,
            distance,
            slope: rise / distance,
            zoom: 1,
            drag: drag * density,
            spin: if traits.has_spin { 8.0 * SWERVE / (distance * distance) } else { 0.0 },
            full: SightSetting::new(traits.speed, drag, Vec2::new(distance, rise).length()),
            half: None,
        }
    }

    /// Sets the sight for a half draw too, whose arrow leaves at about 22 degrees.
    pub fn allow_half_draw(&mut self) {
        let metres = self.distance * Vec2::new(1.0, self.slope).length();
        let speed = libm::sqrtf(1.45 * GRAVITY * metres) * (1.0 + 0.4 * self.drag * metres);
        self.half = Some(SightSetting::new(speed, self.drag, metres));
    }

    pub fn setting(&self, draw: Draw) -> SightSetting {
        self.half.filter(|_| draw == Draw::Half).unwrap_or(self.full)
    }

    /// Judges a press of this length.
    pub fn release(&self, draw_ms: u32) -> Release {
        Release::of(if self.half.is_some() { Draw::nearest(draw_ms) } else { Draw::Full }, draw_ms)
    }

    /// The arrow's speed after a release.
    fn speed(&self, Release { draw, error_ms }: Release) -> f32 {
        let setting = self.setting(draw);
        // Both an arrow's drop and a lob's range change twice as fast as its speed.
        let metres = if self.is_lob() { self.distance } else { setting.holdover * self.distance };
        let pixels = 2.0 * metres.max(0.1) / self.metres_per_pixel() * self.zoom as f32;
        setting.speed * (1.0 + PIXELS_PER_MS * error_ms as f32 / pixels).clamp(0.4, 1.6)
    }

    /// Whether the face lies on the ground, so that arrows are lobbed onto it.
    pub fn is_lob(&self) -> bool {
        self.kind != LaneKind::Open
    }

    pub fn wall_x(&self) -> Option<f32> {
        (self.kind == LaneKind::Walled).then_some(self.distance - WALL_GAP)
    }

    /// Converts a point so that its height is counted from the ground under it, as things'
    /// positions are.
    pub fn levelled(&self, point: Vec3) -> Vec3 {
        Vec3::new(point.x, point.y - self.slope * point.x, point.z)
    }

    /// The sight that covers a levelled point.
    pub fn sight_on(&self, point: Vec3) -> Vec2 {
        if self.is_lob() {
            Vec2::new(point.z, point.x - self.distance) * OVERHEAD_SCALE
        } else {
            Vec2::new(point.z, point.y - HAND.y) * (FOCAL / point.x.max(1.0))
        }
    }

    /// How many metres a pixel of the sight covers at the targets.
    pub fn metres_per_pixel(&self) -> f32 {
        if self.is_lob() { 1.0 / OVERHEAD_SCALE } else { self.distance * (1.0 / FOCAL) }
    }

    /// The velocity of an arrow that is released cleanly.
    pub fn clean_launch(&self, sight: Vec2, loft: Loft, draw: Draw) -> Option<Vec3> {
        self.launch(sight, loft, Release { draw, error_ms: 0 })
    }

    /// The arrow's velocity as it leaves.
    pub fn launch(&self, sight: Vec2, loft: Loft, release: Release) -> Option<Vec3> {
        let speed = self.speed(release);
        if self.is_lob() {
            let mark = sight * (1.0 / OVERHEAD_SCALE);
            let aim = aim(
                FULL_SPEED,
                self.drag,
                loft,
                0.03,
                Vec3::new(self.distance + mark.y, 0.0, mark.x),
            )?;
            return Some(Vec3::from_degrees(aim.elevation, aim.azimuth, speed));
        }
        let line = sight * (1.0 / FOCAL);
        let tilt = if release.draw == Draw::Half { HALF_DRAW_TILT } else { 1.0 };
        let rise = self.slope + line.y * tilt;
        let holdover = self.setting(release.draw).holdover;
        let across = line.x - 0.5 * self.spin * self.distance;
        let heading = Vec3::new(1.0, (rise + holdover) / (1.0 - rise * holdover), across);
        Some(heading * (speed / heading.length()))
    }
}
