//! The fast method: aim at ever higher arcs through the target until one is clear.
//!
//! Arcs through one point are nested, so the highest that the gun allows clears the most. Only a
//! headwind spoils that: it can curl a high arc over the target and onto ground beyond it.

use super::trial::{Report, Trial};
use super::{Problem, ShellAim};
use crate::real::Real;
use crate::search::{Sample, Side, valley_edge};
use crate::timed::{Estimate, steps_for};
use crate::{Parts, Vec2, Vector};

/// The error allowed to a cheap flight, as a share of the tolerance.
const COARSE_MARGIN: f32 = 0.3;
/// The same for a shot that only just clears.
const FINE_MARGIN: f32 = 0.04;
/// Room for `f32` rounding, on top of either, as a share of the flight's size.
const ROUNDING_MARGIN: f32 = 1e-6;
const MAX_TRIALS_AN_ARC: u32 = 6;
const MAX_HALVINGS: u8 = 6;
const MAX_STEPS_A_TRIAL: u32 = 512;
/// The estimate is never this far out, so an arc that seems to need more is not tried.
const HOPELESS_EXCESS: f32 = 0.15;
/// Time of flight of the lob, against the arc of least speed: about 63 degrees on the level.
const LOB_TIME: f32 = 1.4;

/// Which arc through the target to try.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Choice {
    /// The last answer's.
    Warm,
    /// The one that needs least speed.
    Easiest,
    Lob,
    /// The highest that the gun allows.
    Highest,
    /// The same with shorter steps, for a shot that only just clears.
    HighestFinely,
    /// Halfway between an arc blocked short of the target and one blocked beyond it.
    Between {
        halvings: u8,
    },
    /// A flat shot at the least speed, for a target too near to lob at.
    PointBlank,
    /// Facing away, for the wind to carry the shell back.
    Backwards,
}

impl Choice {
    fn next(self) -> Option<Self> {
        Some(match self {
            Self::Warm => Self::Easiest,
            Self::Easiest => Self::Lob,
            Self::Lob => Self::Highest,
            Self::Highest => Self::HighestFinely,
            Self::HighestFinely => Self::Between { halvings: 0 },
            Self::Between { halvings } if halvings < MAX_HALVINGS => {
                Self::Between { halvings: halvings + 1 }
            }
            Self::Between { .. } => Self::PointBlank,
            Self::PointBlank => Self::Backwards,
            Self::Backwards => return None,
        })
    }

    /// Whether a higher arc is still to come, so that this one need not be tried to the last.
    fn is_optional(self) -> bool {
        matches!(self, Self::Warm | Self::Easiest | Self::Lob)
    }

    /// Whether it is flown in long steps, and dropped at the first sign of a blockage.
    fn is_rough(self) -> bool {
        self.is_optional() || matches!(self, Self::Highest | Self::Between { .. })
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Fast {
    estimate: Estimate<Vec2>,
    choice: Choice,
    time: f32,
    trials: u32,
    /// How far from the target this arc's last trial ended.
    last_error: f32,
    /// The longest time of flight blocked short of the target, and the shortest blocked beyond it.
    window: (f32, Option<f32>),
    /// Flat shots still to try, one each way. On a slope, they hit a target at the gun's own feet.
    stabs: u8,
}

impl Fast {
    pub fn new(problem: &Problem) -> Self {
        Self {
            estimate: Estimate::arched(problem.air),
            choice: Choice::Easiest,
            time: easiest_time(problem),
            window: (0.0, None),
            stabs: if problem.offset().length() <= problem.tolerance { 2 } else { 0 },
            trials: 0,
            last_error: f32::INFINITY,
        }
    }

    pub fn warm(problem: &Problem, last: &ShellAim) -> Self {
        let mut fast = Self::new(problem);
        if last.hit && last.time > 0.0 {
            let velocity = Vec2::from_degrees(last.angle, last.speed);
            let travelled = last.landing - problem.from;
            fast.estimate.learn(velocity, travelled, last.time);
            fast.choice = Choice::Warm;
            fast.time = last.time;
        }
        fast
    }

    pub fn next_trial(&mut self, problem: &Problem, last: Option<&Report>) -> Option<Trial> {
        if self.stabs > 0 {
            self.stabs -= 1;
            let launch =
                problem.limits.velocity(if self.stabs == 0 { 1.0 } else { -1.0 }, 0.0, 0.0);
            return Some(Trial::whole(problem, launch, f32::INFINITY));
        }
        if last.is_some_and(|report| self.trials > 0 && !self.learn(problem, report)) {
            self.give_up_arc(problem)?;
        }
        loop {
            if let Some(trial) = self.trial(problem) {
                self.trials += 1;
                return Some(trial);
            }
            self.give_up_arc(problem)?;
        }
    }

    /// Corrects the estimate by a flight that missed, and says whether to stay with this arc.
    fn learn(&mut self, problem: &Problem, report: &Report) -> bool {
        self.estimate.learn(report.velocity, report.reached - problem.from, self.time);
        let error = (report.reached - problem.target_at(self.time)).length();
        let improving = error < 0.8 * core::mem::replace(&mut self.last_error, error);
        let blocked = report.worst_miss > 6.0 * error + problem.tolerance;
        if blocked && (report.landing.x - problem.target.x) * problem.facing() > -problem.tolerance
        {
            self.window.1 = Some(self.time);
        } else if blocked {
            self.window.0 = self.time;
        }
        let on_target = error < self.margin(problem) * 0.5;
        improving
            && !on_target
            && self.trials < MAX_TRIALS_AN_ARC
            && !(blocked && self.choice.is_rough())
    }

    fn give_up_arc(&mut self, problem: &Problem) -> Option<()> {
        self.choice = self.choice.next()?;
        self.trials = 0;
        self.last_error = f32::INFINITY;
        match self.choice {
            Choice::Lob => self.time *= LOB_TIME,
            Choice::Easiest | Choice::PointBlank => {
                self.estimate = Estimate::arched(problem.air);
                self.time = easiest_time(problem);
            }
            _ => {}
        }
        Some(())
    }

    fn margin(&self, problem: &Problem) -> f32 {
        problem.tolerance * if self.choice.is_rough() { COARSE_MARGIN } else { FINE_MARGIN }
    }

    /// The next flight along the chosen arc, if the gun can make it, or nearly.
    fn trial(&mut self, problem: &Problem) -> Option<Trial> {
        let limits = &problem.limits;
        let offset = problem.offset();
        let offset_at = |time| problem.motion.map_or(offset, |motion| offset + motion * time);
        let velocity = |time| self.estimate.velocity(offset_at(time), time);
        let highest = |facing| {
            valley_edge(|time| limits.excess(velocity(time), facing), self.time, Side::Late)
        };
        let edge = match self.choice {
            Choice::Warm | Choice::Easiest | Choice::Lob => None,
            Choice::Highest | Choice::HighestFinely => Some(highest(problem.facing())),
            Choice::Between { .. } if self.trials > 0 => None,
            Choice::Between { .. } => {
                Some(Sample { at: 0.5 * (self.window.0 + self.window.1?), value: 0.0 })
            }
            Choice::Backwards => Some(highest(-problem.facing())),
            Choice::PointBlank => {
                let too_fast = |time| velocity(time).length() / limits.slowest - 1.0;
                Some(valley_edge(too_fast, self.time, Side::Early))
            }
        };
        let mut time = edge.map_or(self.time, |edge| edge.at);
        if edge.is_some_and(|edge| edge.value > 0.0) {
            if self.choice == Choice::PointBlank {
                return None;
            }
            if let Some(apart) = self.estimate.at_full_stretch(time) {
                time = apart;
                self.last_error = f32::INFINITY;
            }
        }
        let wanted = velocity(time);
        let launch = match limits.correct(wanted) {
            Some(_) if self.choice.is_optional() => return None,
            allowed => allowed.unwrap_or(wanted),
        };
        let within_reach = (launch - wanted).length() <= HOPELESS_EXCESS * launch.length();
        if !(within_reach && time > 0.0 && time <= limits.bounds.until) {
            return None;
        }
        self.time = time;
        let (steps, error) = steps_for(&problem.air, launch, time, self.margin(problem));
        let size = (launch.largest_part() * time).max(offset.largest_part());
        let margin = error + ROUNDING_MARGIN * size.max(problem.from.largest_part());
        (steps <= MAX_STEPS_A_TRIAL).then(|| Trial::timed(problem, launch, time, steps, margin))
    }
}

/// Without drag, the flight of least speed takes as long as a fall of the same distance.
fn easiest_time(problem: &Problem) -> f32 {
    let distance = problem.offset().length().max(problem.tolerance);
    (Real(distance) * 2.0 / problem.air.gravity).sqrt().0
}
