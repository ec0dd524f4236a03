//! The shell's side of the search that brackets: it flies what the sweep asks for, a step at a time.

use super::trial::{End, MAX_STEPS, Report, Trial};
use super::{LimitedBy, Problem};
use crate::stepper::Stepper;
use crate::sweep::{Allowed, Pick, Request, Sweep, Verdict};
use crate::{Air, Obstacle, Outcome, State, Vec2, Vec3, Vector};

/// A clear shot that misses by under so many times the flight's error has only rounding to blame.
const ROUNDING_MISS: f32 = 32.0;

#[derive(Clone, Copy, Debug)]
enum Work {
    Flying {
        flight: Stepper<Vec2>,
        time: f32,
    },
    Checking {
        trial: Trial,
        time: f32,
        is_exact: bool,
    },
    /// The sweep found no hit, and this is the shot that came closest to one.
    Closest(Trial),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Bracket {
    sweep: Sweep,
    work: Option<Work>,
    pub pick: Pick,
    /// The best hit, or else the closest shot.
    pub result: Option<Report>,
    /// A tolerance that would have been met, if only rounding was in the way.
    pub finest: Option<f32>,
    /// A flight ran out of steps, within the time limit or after it.
    pub ran_out_at: Option<f32>,
}

impl Bracket {
    pub fn new(problem: &Problem, pick: Pick) -> Self {
        let Problem { air, limits, tolerance, .. } = *problem;
        let air = Air { gravity: air.gravity, drag: air.drag, wind: solid(air.wind) };
        let allowed = Allowed {
            slowest: limits.slowest,
            fastest: limits.fastest,
            lowest: limits.lowest.to_radians(),
            highest: limits.highest.to_radians(),
            facing: limits.facing,
        };
        let target = sight(problem, 0.0);
        let sweep = Sweep::new(air, 2, allowed, pick, target, tolerance, limits.bounds.until);
        let mut bracket =
            Self { sweep, work: None, pick, result: None, finest: None, ran_out_at: None };
        bracket.work = bracket.next_work(problem);
        bracket
    }

    pub fn is_over(&self) -> bool {
        self.work.is_none()
    }

    /// Whether the arc asked for exists, so that a search for the nearest shot would find the other.
    pub fn has_arc(&self) -> bool {
        matches!(self.pick, Pick::Arc(_)) && self.sweep.is_in_range()
    }

    pub fn limited_by(&self) -> LimitedBy {
        self.sweep.limited_by()
    }

    /// Takes one RK4 step.
    pub fn step(&mut self, problem: &Problem, obstacle: &impl Obstacle<Vec2>) {
        match &mut self.work {
            None => return,
            Some(Work::Flying { flight, time }) => {
                flight.step(&problem.air);
                if flight.timed_out {
                    let State { position, velocity } = flight.state();
                    let end = State { position: solid(position), velocity: solid(velocity) };
                    self.sweep.flown(end, sight(problem, *time));
                } else if flight.steps == MAX_STEPS {
                    self.ran_out_at = Some(*time);
                } else {
                    return;
                }
            }
            Some(Work::Checking { trial, time, is_exact }) => {
                let Some(report) = trial.step(problem, obstacle) else { return };
                let is_rounding = report.worst_miss > problem.tolerance
                    && report.worst_miss < ROUNDING_MISS * report.margin;
                if *is_exact && is_rounding {
                    let finest = 2.0 * report.worst_miss;
                    self.finest = Some(self.finest.map_or(finest, |other| other.min(finest)));
                }
                if self.sweep.checked(verdict(problem, obstacle, &report, *time)) {
                    self.result = Some(report);
                }
            }
            Some(Work::Closest(trial)) => {
                self.result = trial.step(problem, obstacle);
                if self.result.is_none() {
                    return;
                }
                self.work = None;
                return;
            }
        }
        self.work = self.next_work(problem);
    }

    fn next_work(&self, problem: &Problem) -> Option<Work> {
        let request = if self.ran_out_at.is_some() { None } else { self.sweep.request() };
        match request {
            Some(Request::Fly { launch, time, share }) => {
                let flight = Stepper::new(Vec2::ZERO, flat(launch), share, time);
                Some(Work::Flying { flight, time })
            }
            Some(Request::Check { launch, time, is_exact }) => {
                Some(Work::Checking { trial: allowed_trial(problem, launch), time, is_exact })
            }
            None if self.result.is_some() => None,
            None => Some(Work::Closest(allowed_trial(problem, self.sweep.closest()?))),
        }
    }
}

fn allowed_trial(problem: &Problem, launch: Vec3) -> Trial {
    let launch = flat(launch);
    // The angle is flown as it will be reported, rounding and all.
    let allowed = problem.limits.correct(launch).unwrap_or(launch);
    let (angle, speed) = problem.limits.angle_and_speed(allowed);
    let mut trial = Trial::whole(problem, Vec2::from_degrees(angle, speed), f32::INFINITY);
    trial.launch = allowed;
    trial
}

/// For a shot that was meant to be at the target at `due`.
fn verdict(
    problem: &Problem,
    obstacle: &impl Obstacle<Vec2>,
    report: &Report,
    due: f32,
) -> Verdict {
    let End { position: stop, time, outcome } = report.stop;
    // Rounding alone can bury a target that stands on a steep wall, at every time alike.
    let target = problem.target_at(due);
    let has_sunk = target != problem.target && obstacle.buries(target);
    let range = problem.offset_at(due).x;
    let along = (stop.x - problem.from.x) * 1.0_f32.copysign(range);
    match outcome {
        _ if report.hit => Verdict::Hit,
        Outcome::OutOfBounds => Verdict::OutOfBounds,
        Outcome::TimedOut => Verdict::TooLate,
        Outcome::Landed if has_sunk => Verdict::Buried,
        Outcome::Landed if time > due => Verdict::Overshot,
        Outcome::Landed if along < -problem.tolerance => Verdict::BlockedBehind,
        Outcome::Landed if along < range.abs() => Verdict::BlockedShort,
        Outcome::Landed => Verdict::BlockedBeyond,
    }
}

/// The target's state, measured from the muzzle.
fn sight(problem: &Problem, time: f32) -> State<Vec3> {
    let velocity = solid(problem.motion.unwrap_or(Vec2::ZERO));
    State { position: solid(problem.offset_at(time)), velocity }
}

fn solid(vector: Vec2) -> Vec3 {
    Vec3::new(vector.x, vector.y, 0.0)
}

fn flat(vector: Vec3) -> Vec2 {
    Vec2::new(vector.x, vector.y)
}
