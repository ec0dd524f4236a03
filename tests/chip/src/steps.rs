//! One RK4 step of a shell in quadratic drag and wind: ours, and two general libraries'.

use core::hint::black_box;

use lob_ballistics::{Air, Drag, Flight, Vec2};

use crate::stopwatch::time_steps;

const STEP: f32 = 1.0 / 60.0;
const STEPS: usize = 100;
/// Pixels, and pixels a second. It allows for a hundred roundings, and not for a lesser method.
const AGREEMENT: f32 = 0.002;

#[derive(Clone, Copy)]
struct Forces {
    gravity: f32,
    drag: f32,
    wind: f32,
}

impl Forces {
    /// The peers' right-hand side, with no operation to spare.
    #[inline(always)]
    fn slope(&self, [_, _, vx, vy]: [f32; 4]) -> [f32; 4] {
        let across = vx - self.wind;
        let braking = -self.drag * libm::sqrtf(across * across + vy * vy);
        [vx, vy, braking * across, braking * vy - self.gravity]
    }
}

pub fn compare() {
    let forces = black_box(Forces { gravity: 900.0, drag: 0.0012, wind: -40.0 });
    let start = [200.0, 180.0, 600.0, 750.0];
    let ours = ours(forces, start);
    for theirs in [multicalc(forces, start), numeris(forces, start)] {
        let agree = ours.iter().zip(theirs).all(|(ours, theirs)| (ours - theirs).abs() < AGREEMENT);
        assert!(agree, "we end at {ours:?}, and a peer at {theirs:?}");
    }
}

/// A step of a `Flight`, so it also pays for compensated sums and tests of stability and bounds.
fn ours(forces: Forces, [x, y, vx, vy]: [f32; 4]) -> [f32; 4] {
    let air = Air::new(forces.gravity, Drag::Quadratic(forces.drag), Vec2::new(forces.wind, 0.0));
    let flight = Flight::new(air.unwrap(), Vec2::new(x, y), Vec2::new(vx, vy)).unwrap();
    let trace = flight.step(STEP).unwrap().trace(&());
    let end = time_steps("RK4 step: Lob", trace, STEPS, Iterator::next).1.unwrap().end();
    [end.position.x, end.position.y, end.velocity.x, end.velocity.y]
}

// The peers' step is a constant, so the compiler works out its half and its sixth for them.

fn multicalc(forces: Forces, start: [f32; 4]) -> [f32; 4] {
    use multicalc::linear_algebra::Vector;
    let parts = |state: &Vector<4, f32>| core::array::from_fn(|index| state[index]);
    let slope = |_, state: &Vector<4, f32>| Vector::new(forces.slope(parts(state)));
    let step = |state: &mut _| *state = multicalc::ode::Rk4::step(&slope, 0.0, state, STEP);
    parts(&time_steps("RK4 step: multicalc", Vector::new(start), STEPS, step).0)
}

fn numeris(forces: Forces, start: [f32; 4]) -> [f32; 4] {
    use numeris::Vector;
    let parts = |state: &Vector<f32, 4>| core::array::from_fn(|index| state[index]);
    let slope = |_, state: &Vector<f32, 4>| Vector::from_array(forces.slope(parts(state)));
    let step = |state: &mut _| *state = numeris::ode::rk4_step(0.0, state, STEP, slope);
    parts(&time_steps("RK4 step: numeris", Vector::from_array(start), STEPS, step).0)
}
