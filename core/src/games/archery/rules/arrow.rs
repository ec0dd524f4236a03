//! One arrow, from the string to wherever the integrator says that it stops.

use heapless::Vec;
use serde::Serialize;

use super::bow::FULL_SPEED;
use super::{Target, WALL_HEIGHT};
use crate::ballistics::{
    Air, Arc, Bow, Drag, Flight, Loft, Obstacle, Plane, State, Vec2, Vec3, Vector,
};

pub const GRAVITY: f32 = 9.8;
/// rho Cd A / 2m, for air of 1.225 kg/m^3 and a 20 g arrow with a Cd of 0.3 on 3 cm^2.
const DRAG: Drag = Drag::Quadratic(0.002_756_25);
pub const HAND: Vec3 = Vec3::new(0.0, 1.5, 0.0);
/// Within a millimetre for a flat shot, and a centimetre for a lob, whose rings are half a metre.
const STEP_SECONDS: f32 = 0.5;
/// Straight up and down is under ten seconds.
const MAX_ARCS: usize = 24;
/// Aiming is good to this share of a screen pixel.
const AIM_TOLERANCE: f32 = 0.3;

pub fn bow(target: &Target, wind: Vec3, loft: Loft) -> Bow {
    Bow {
        air: Air::trusted(GRAVITY, DRAG, wind),
        from: HAND,
        speed: FULL_SPEED,
        loft,
        tolerance: AIM_TOLERANCE / target.scale,
    }
}

/// Where an arrow ended up.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Strike {
    /// In the target's plane, this far from its centre at that moment.
    Plane(Vec2),
    /// In the ground, before an upright target.
    Short,
    Wall,
}

/// What the archer did.
#[derive(Clone, Copy, Debug)]
pub struct Release {
    /// Where the sight was, sway and all.
    pub mark: Vec2,
    pub loft: Loft,
    pub speed: f32,
    /// On the target's clock, in seconds.
    pub time: f32,
}

#[derive(Clone, Debug, Serialize)]
pub struct Arrow {
    arcs: Vec<Arc<Vec3>, MAX_ARCS>,
    pub loosed_at: f32,
    pub lands_at: f32,
    pub strike: Strike,
}

/// A wall with no thickness and no ends, across the range.
struct Wall(Option<f32>);

impl Obstacle<Vec3> for Wall {
    fn first_contact(&self, arc: &Arc<Vec3>) -> Option<f32> {
        let x = self.0?;
        // A headwind can bring an arrow back at it from behind.
        let side = Vec3::new(1.0_f32.copysign(arc.start().position.x - x), 0.0, 0.0);
        let fraction = Plane::trusted(Vec3::new(x, 0.0, 0.0), side).first_contact(arc)?;
        (arc.at(fraction).position.y <= WALL_HEIGHT).then_some(fraction)
    }
}

fn face_plane(target: &Target) -> Plane<Vec3> {
    Plane::trusted(
        target.point(Vec2::ZERO),
        if target.is_flat() { Vec3::new(0.0, 1.0, 0.0) } else { Vec3::new(-1.0, 0.0, 0.0) },
    )
}

fn flight(wind: Vec3, velocity: Vec3) -> Option<Flight<Vec3>> {
    Flight::new(Air::trusted(GRAVITY, DRAG, wind), HAND, velocity)
        .and_then(|flight| flight.step(STEP_SECONDS))
        .ok()
}

/// Where the sight must be for the arrow to leave at these angles.
pub fn mark_for(target: &Target, elevation: f32, azimuth: f32) -> Option<Vec2> {
    let landing = flight(Vec3::ZERO, Vec3::from_degrees(elevation, azimuth, FULL_SPEED))?
        .land(&face_plane(target))
        .ok()?;
    Some(target.mark(landing.state.position))
}

impl Arrow {
    /// The sight is set so that, in still air and at full draw, the arrow goes where it points.
    pub fn loose(target: &Target, wind: Vec3, release: Release) -> Option<Self> {
        const NEARLY: f32 = 0.01;
        let aim = bow(target, Vec3::ZERO, release.loft).aim(&target.point(release.mark)).ok()?;
        let ground = Plane::trusted(Vec3::new(0.0, target.floor(), 0.0), Vec3::new(0.0, 1.0, 0.0));
        let obstacles = (face_plane(target), (Wall(target.wall_x()), ground));
        let flight = flight(wind, Vec3::from_degrees(aim.elevation, aim.azimuth, release.speed))?;
        let arcs: Vec<Arc<Vec3>, MAX_ARCS> = flight.trace(&obstacles).take(MAX_ARCS).collect();
        let (end, lands_at) =
            arcs.last().map(|arc| (arc.end().position, release.time + arc.time_at(1.0)))?;
        let strike = match target.is_flat() {
            true if end.y > NEARLY => Strike::Wall,
            false if end.x < target.distance - NEARLY => Strike::Short,
            _ => Strike::Plane(target.mark(end) - target.centre(lands_at)),
        };
        Some(Self { arcs, loosed_at: release.time, lands_at, strike })
    }

    /// Its position and velocity at a time on the target's clock.
    pub fn at(&self, time: f32) -> State<Vec3> {
        let flown = time.min(self.lands_at) - self.loosed_at;
        let arc = self.arcs.iter().find(|arc| arc.time_at(1.0) >= flown).or(self.arcs.last());
        arc.map_or_else(Default::default, |arc| {
            let from = arc.time_at(0.0);
            let to = arc.time_at(1.0);
            arc.at(((flown - from) / (to - from).max(1e-6)).clamp(0.0, 1.0))
        })
    }
}
