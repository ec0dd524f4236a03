//! Solves for the order that sends a weapon's missile to a point.

use crate::ballistics::{Estimate, Vec2, Vector};
use crate::games::artillery::rules::{
    ELEVATIONS, FULL_CHARGE_MS, Fighter, FlightPerks, MissileContact, Order, Spot, TICK_SECONDS,
    Weapon,
};

/// The flight times to try, as multiples of that of the least-speed arc: easiest first, flat last.
pub const LOFTS: [f32; 5] = [1.0, 1.3, 1.65, 2.2, 0.6];

fn whole_degrees(rightward: Vec2) -> i32 {
    (libm::roundf(rightward.degrees()) as i32).clamp(*ELEVATIONS.start(), *ELEVATIONS.end())
}

/// Returns the whole-degree elevation and the charge whose arc passes through `point` in this
/// `wind`. `loft` is an index into `LOFTS`.
pub fn aim(
    (shooter, perks): (&Fighter, FlightPerks),
    weapon: Weapon,
    point: Spot,
    loft: usize,
    wind: i32,
) -> Order {
    let offset = point - shooter.middle();
    let towards = if offset.x == 0 { shooter.facing } else { offset.x.signum() };
    let offset = offset.vector();
    let info = weapon.info();
    let flight = &info.missile.flight;
    if !info.launch.is_charged() {
        let line = whole_degrees(Vec2::new(offset.x.abs(), offset.y));
        // A bat sends its victim furthest with some lift, and what is dropped needs no aim.
        let elevation = match flight.fuse_ticks {
            _ if flight.gravity > 0.0 => shooter.elevation,
            ..=4 => (line + 24).min(*ELEVATIONS.end()),
            _ => line,
        };
        return Order { weapon, facing: towards, elevation, charge_ms: 0 };
    }
    let easiest = libm::sqrtf(2.0 * offset.length().max(20.0) / perks.gravity(flight));
    let time = match flight.contact {
        // A grenade that arrives as its fuse ends has no time to bounce away.
        MissileContact::Bounce if loft == 0 => f32::from(flight.fuse_ticks - 1) * TICK_SECONDS,
        // A boomerang is quickest on its way out.
        MissileContact::Pierce => 0.4 * easiest * LOFTS[loft],
        _ => easiest * LOFTS[loft],
    };
    let estimate = Estimate::near(perks.air(flight, wind, towards), offset, time);
    let (velocity, later) =
        (estimate.velocity(offset, time), estimate.velocity(offset, time * 1.02));
    let facing = if velocity.x == 0.0 { towards } else { 1.0_f32.copysign(velocity.x) as i32 };
    let rightward = |velocity: Vec2| Vec2::new(velocity.x * facing as f32, velocity.y);
    let along = rightward(later - velocity);
    let velocity = rightward(velocity);
    let elevation = whole_degrees(velocity);
    // The velocities that reach the point lie nearly on a line. Take the point at which the
    // barrel's direction crosses that line.
    let barrel = Vec2::from_degrees(elevation as f32, 1.0);
    let cross = |one: Vec2, other: Vec2| one.x * other.y - one.y * other.x;
    let speed = cross(velocity, along) / cross(barrel, along);
    // Straight up or down the two are parallel, and the crossing means nothing.
    let is_sane = (speed - velocity.length()).abs() < 0.2 * velocity.length();
    Order { weapon, facing, elevation, charge_ms: FULL_CHARGE_MS }.at_speed(if is_sane {
        speed
    } else {
        velocity.length()
    })
}
