//! One trial flight, a step at a time.
//!
//! A cheap flight is off by a little, and near a ridge a little decides where it lands. So each
//! arc is tested twice, moved to either side by the integrator's greatest error, and a shot is a
//! hit only if both land on the target.

use super::ShellProblem;
use crate::flight::{LONGEST_FLIGHT, out_of_bounds, step_for};
use crate::{Arc, Obstacle, Parts, Rk4, State, Vec2, Vector};

/// Enough for the longest flight at the grid method's step.
const MAX_STEPS: u32 = 32_768;
/// The step of a flight that runs until it lands, as in [`step_for`].
const LANDING_STEP: f32 = 0.06;
/// The error of such a flight, as a share of the tolerance.
const LANDING_MARGIN: f32 = 1.0 / 128.0;

#[derive(Clone, Copy, Debug)]
enum Pace {
    /// So many equal steps, which end where the target should be.
    Timed { rk4: Rk4<Vec2>, steps: u32 },
    /// Until it lands, in steps no longer than this.
    ToLanding { longest_step: f32 },
}

/// How a trial flight went.
#[derive(Clone, Copy, Debug)]
pub(super) struct Report {
    pub velocity: Vec2,
    pub landing: Vec2,
    pub time: f32,
    /// The greater miss of the two sides.
    pub worst_miss: f32,
    /// Where the flight had got to when it stopped, obstacle or not.
    pub reached: Vec2,
    pub hit: bool,
    pub cut_short: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Trial {
    launch: Vec2,
    state: State<Vec2>,
    time: f32,
    steps: u32,
    pace: Pace,
    margin: f32,
    /// How far the last arc's end was moved, and so the next arc's start.
    shift: Option<Vec2>,
    /// Where and when each side met the obstacle.
    contacts: [Option<(Vec2, f32)>; 2],
}

impl Trial {
    /// A flight of `time` in equal `steps`, whose error is within `margin`.
    pub fn timed(problem: &ShellProblem, launch: Vec2, time: f32, steps: u32, margin: f32) -> Self {
        let rk4 = Rk4::new(&problem.air, time / steps as f32);
        Self::new(problem, launch, Pace::Timed { rk4, steps }, margin)
    }

    pub fn to_landing(problem: &ShellProblem, launch: Vec2, longest_step: f32) -> Self {
        let margin = problem.tolerance.min(1.0) * LANDING_MARGIN;
        Self::new(problem, launch, Pace::ToLanding { longest_step }, margin)
    }

    fn new(problem: &ShellProblem, launch: Vec2, pace: Pace, margin: f32) -> Self {
        let state = State { position: problem.from, velocity: launch };
        Self { launch, state, time: 0.0, steps: 0, pace, margin, shift: None, contacts: [None; 2] }
    }

    /// Takes one RK4 step, and reports if that ends the flight.
    pub fn step(
        &mut self,
        problem: &ShellProblem,
        obstacle: &impl Obstacle<Vec2>,
    ) -> Option<Report> {
        let rk4 = match self.pace {
            Pace::Timed { rk4, .. } => rk4,
            Pace::ToLanding { longest_step } => {
                let step = step_for(&problem.air, self.state.velocity, LANDING_STEP);
                Rk4::new(&problem.air, step.min(longest_step))
            }
        };
        let arc = rk4.arc(self.state, self.time);
        self.state = arc.end();
        self.time = arc.time_at(1.0);
        self.steps += 1;
        self.probe(&arc, obstacle);
        let landed = self.contacts.iter().all(Option::is_some);
        match self.pace {
            Pace::Timed { steps, .. } if self.steps < steps => return None,
            Pace::Timed { .. } => {
                // It may be a hair short of the ground.
                let speed = self.state.velocity.largest_part().max(f32::EPSILON);
                self.probe(&arc.coast(2.0 * problem.tolerance / speed), obstacle);
            }
            Pace::ToLanding { .. } => {
                let lost =
                    self.time >= LONGEST_FLIGHT || out_of_bounds(problem.from, self.state.position);
                if !landed && !lost && self.steps < MAX_STEPS {
                    return None;
                }
            }
        }
        Some(self.report(problem))
    }

    fn probe(&mut self, arc: &Arc<Vec2>, obstacle: &impl Obstacle<Vec2>) {
        let heading = arc.end().velocity;
        let size = heading.largest_part().max(f32::EPSILON);
        let shift = Vec2::new(-heading.y, heading.x) * (self.margin / size);
        // The lower side starts at the muzzle itself, which may be on the ground.
        let starts = match self.shift {
            Some(last) => [last, -last],
            None => [shift, -shift].map(|side| if side.y > 0.0 { side } else { Vec2::ZERO }),
        };
        for ((contact, start), end) in self.contacts.iter_mut().zip(starts).zip([shift, -shift]) {
            if contact.is_none() {
                let side = arc.shifted(start, end);
                *contact = obstacle
                    .first_contact(&side)
                    .map(|fraction| (side.at(fraction).position, side.time_at(fraction)));
            }
        }
        self.shift = Some(shift);
    }

    fn report(&self, problem: &ShellProblem) -> Report {
        let landed = self.contacts.iter().all(Option::is_some);
        let [(one, time), (other, _)] =
            self.contacts.map(|end| end.unwrap_or((self.state.position, self.time)));
        let worst_miss = (one - problem.target).length().max((other - problem.target).length());
        Report {
            velocity: self.launch,
            landing: (one + other) * 0.5,
            time,
            worst_miss,
            reached: self.state.position,
            hit: landed && worst_miss <= problem.tolerance,
            cut_short: self.steps >= MAX_STEPS,
        }
    }
}
