//! One trial flight, a step at a time.
//!
//! A cheap flight is off by a little, and near a ridge a little decides where it lands. So each
//! arc is tested twice, moved to either side by the integrator's greatest error, and a shot is a
//! hit only if both land on the target.

use super::Problem;
use crate::real::Real;
use crate::search::{Sample, root_between};
use crate::stepper::{FINE, Stepper};
use crate::{Arc, Obstacle, Outcome, Parts, Rk4, State, Vec2, Vector};

/// Enough for the longest flight at the grid method's step.
pub(super) const MAX_STEPS: u32 = 32_768;

#[derive(Clone, Copy, Debug)]
enum Pace {
    /// So many more equal steps, which end where the target should be.
    Timed { rk4: Rk4<Vec2>, steps: u32 },
    /// Fine steps, until something ends the flight.
    Whole(Stepper<Vec2>),
}

/// How a trial flight went.
#[derive(Clone, Copy, Debug)]
pub(super) struct Report {
    pub velocity: Vec2,
    /// Where it ended, or passed nearest to a target in the air.
    pub landing: Vec2,
    pub time: f32,
    pub ending: Option<Outcome>,
    /// The most that it can miss by.
    pub worst_miss: f32,
    /// How far the flight may be from the true one.
    pub margin: f32,
    /// How the side that did worse ended.
    pub stop: End,
    /// Where the flight had got to when it stopped, obstacle or not.
    pub reached: Vec2,
    pub hit: bool,
    pub cut_short: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct End {
    pub position: Vec2,
    pub time: f32,
    pub outcome: Outcome,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Trial {
    /// The launch to report.
    pub launch: Vec2,
    state: State<Vec2>,
    time: f32,
    pace: Pace,
    margin: f32,
    /// How far the last arc's end was moved, and so the next arc's start.
    shift: Option<Vec2>,
    /// How each side ended.
    ends: [Option<End>; 2],
    /// For a target in the air: where the flight has been nearest to it, when, and how near.
    nearest: Option<(Vec2, Sample)>,
}

impl Trial {
    /// A flight of `time` in equal `steps`, whose error is within `margin`.
    pub fn timed(problem: &Problem, launch: Vec2, time: f32, steps: u32, margin: f32) -> Self {
        let rk4 = Rk4::new(&problem.air, time / steps as f32);
        Self::new(problem, launch, Pace::Timed { rk4, steps }, margin)
    }

    pub fn whole(problem: &Problem, launch: Vec2, longest_step: f32) -> Self {
        let mut stepper = Stepper::new(problem.from, launch, FINE, problem.limits.bounds.until);
        stepper.longest_step = longest_step;
        Self::new(problem, launch, Pace::Whole(stepper), 0.0)
    }

    fn new(problem: &Problem, launch: Vec2, pace: Pace, margin: f32) -> Self {
        let state = State { position: problem.from, velocity: launch };
        Self { launch, state, time: 0.0, pace, margin, shift: None, ends: [None; 2], nearest: None }
    }

    /// Takes one RK4 step, and reports if that ends the flight.
    pub fn step(&mut self, problem: &Problem, obstacle: &impl Obstacle<Vec2>) -> Option<Report> {
        let arc = match &mut self.pace {
            Pace::Timed { rk4, steps } => {
                *steps -= 1;
                rk4.arc(self.state, self.time)
            }
            Pace::Whole(stepper) => {
                let arc = stepper.step(&problem.air);
                self.margin = stepper.error();
                arc
            }
        };
        self.state = arc.end();
        self.time = arc.time_at(1.0);
        let was_flying = self.ends.iter().all(Option::is_none);
        let clear = self.probe(problem, &arc, obstacle);
        let mut has_passed = false;
        if let Some(velocity) = problem.motion
            && was_flying
        {
            has_passed = self.approach(problem, velocity, &arc, clear);
        }
        let mut cut_short = false;
        match self.pace {
            Pace::Timed { steps: 1.., .. } => return None,
            Pace::Timed { .. } if problem.motion.is_some() => {}
            Pace::Timed { .. } => {
                // It may be a hair short of the ground.
                let speed = self.state.velocity.largest_part().max(f32::EPSILON);
                self.probe(problem, &arc.coast(2.0 * problem.tolerance / speed), obstacle);
            }
            Pace::Whole(stepper) => {
                let is_over =
                    has_passed || stepper.timed_out || !self.ends.iter().any(Option::is_none);
                if !is_over && stepper.steps < MAX_STEPS {
                    return None;
                }
                cut_short = !is_over;
            }
        }
        Some(self.report(problem, cut_short))
    }

    /// Ends each side that this arc ends, and returns the fraction of it that both survive.
    fn probe(&mut self, problem: &Problem, arc: &Arc<Vec2>, obstacle: &impl Obstacle<Vec2>) -> f32 {
        if self.ends.iter().all(Option::is_some) {
            return 1.0;
        }
        let heading = arc.end().velocity;
        let size = heading.largest_part().max(f32::EPSILON);
        let shift = Vec2::new(-heading.y, heading.x) * (Real(self.margin) / size).0;
        // The lower side starts at the muzzle itself, which may be on the ground.
        let starts = match self.shift {
            Some(last) => [last, -last],
            None => [shift, -shift].map(|side| if side.y > 0.0 { side } else { Vec2::ZERO }),
        };
        self.shift = Some(shift);
        let exit = exit(problem, arc);
        let mut clear = 1.0_f32;
        for ((end, start_by), end_by) in self.ends.iter_mut().zip(starts).zip([shift, -shift]) {
            if end.is_some() {
                continue;
            }
            let side = arc.shifted(start_by, end_by);
            let (fraction, outcome) = match (obstacle.first_contact(&side), exit) {
                (Some(contact), Some(exit)) if contact < exit => (contact, Outcome::Landed),
                (_, Some(exit)) => (exit, Outcome::OutOfBounds),
                (Some(contact), None) => (contact, Outcome::Landed),
                (None, None) => continue,
            };
            let position = side.position_at(fraction);
            *end = Some(End { position, time: side.time_at(fraction), outcome });
            clear = clear.min(fraction);
        }
        clear
    }

    /// Follows the gap to a target in the air, up to the fraction `clear`. Says whether the flight
    /// has passed within the tolerance, and so is done.
    fn approach(&mut self, problem: &Problem, velocity: Vec2, arc: &Arc<Vec2>, clear: f32) -> bool {
        let gap = |fraction| arc.position_at(fraction) - problem.target_at(arc.time_at(fraction));
        let parting = |fraction| gap(fraction).dot(arc.at(fraction).velocity - velocity);
        let [start, end] = [0.0, clear].map(|at| Sample { at, value: parting(at) });
        let fraction = if end.value < 0.0 {
            clear
        } else if start.value < 0.0 {
            root_between(parting, start, end, 1e-6 * (end.value - start.value))
        } else {
            0.0
        };
        let here = Sample { at: arc.time_at(fraction), value: gap(fraction).length() };
        if self.nearest.is_none_or(|(_, nearest)| here.value < nearest.value) {
            self.nearest = Some((arc.position_at(fraction), here));
        }
        fraction < clear && here.value + self.margin <= problem.tolerance
    }

    fn report(&self, problem: &Problem, cut_short: bool) -> Report {
        let flying =
            End { position: self.state.position, time: self.time, outcome: Outcome::TimedOut };
        let [one, other] = self.ends.map(|end| end.unwrap_or(flying));
        let [one_miss, other_miss] =
            [one, other].map(|end| (end.position - problem.target).length());
        let worse = if one_miss > other_miss { one } else { other };
        let outcome = if one.outcome == Outcome::Landed { other.outcome } else { one.outcome };
        let mut report = Report {
            velocity: self.launch,
            landing: (one.position + other.position) * 0.5,
            time: one.time,
            ending: Some(outcome),
            worst_miss: one_miss.max(other_miss),
            margin: self.margin,
            stop: End { outcome, ..worse },
            reached: self.state.position,
            hit: outcome == Outcome::Landed,
            cut_short,
        };
        if let Some((position, nearest)) = self.nearest {
            let first = if one.time < other.time { one } else { other };
            report.landing = position;
            report.time = nearest.at;
            report.ending = None;
            report.worst_miss = nearest.value + self.margin;
            report.stop = first;
            report.hit = true;
        }
        report.hit &=
            report.worst_miss <= problem.tolerance && report.time <= problem.limits.bounds.until;
        report
    }
}

/// The fraction of `arc` at which it leaves the bounds. A wind can bring it back within one step.
fn exit(problem: &Problem, arc: &Arc<Vec2>) -> Option<f32> {
    let bounds = &problem.limits.bounds;
    let before = arc.start().velocity.x;
    let after = arc.end().velocity.x;
    if before.is_sign_negative() != after.is_sign_negative() && before != after {
        let turn = before / (before - after);
        if let Some(exit) = bounds.exit(problem.from, &arc.cut_at(turn)) {
            return Some(exit * turn);
        }
    }
    bounds.exit(problem.from, arc)
}
