//! The baseline method: try a grid of shots, then refine the best one's angle and its speed.

use super::Problem;
use super::trial::{Report, Trial};
use crate::bounds::Bounds;
use crate::search::GoldenSection;

/// Artillery's limits in steps of 2 degrees and 20 pixels a second.
const ELEVATIONS: u32 = 41;
const SPEEDS: u32 = 51;
/// In the usual time limit of 120 s, this is a step of 1/240 s.
const STEPS_IN_THE_TIME_LIMIT: f32 = 28_800.0;
const GOLDEN_ROUNDS: u32 = 16;
const BISECTIONS: u32 = 20;

#[derive(Clone, Copy, Debug)]
enum Stage {
    Scan,
    Angle(GoldenSection),
    /// Shares of the speed range that fall short and that go long.
    Speed(f32, f32),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Grid {
    stage: Stage,
    /// Trials begun in this stage.
    trials: u32,
    /// Shares of the elevation and speed ranges.
    tried: (f32, f32),
    best: (f32, f32),
    best_miss: f32,
}

impl Default for Grid {
    fn default() -> Self {
        Self {
            stage: Stage::Scan,
            trials: 0,
            tried: (0.0, 0.0),
            best: (0.0, 0.0),
            best_miss: f32::INFINITY,
        }
    }
}

impl Grid {
    pub fn next_trial(&mut self, problem: &Problem, last: Option<&Report>) -> Option<Trial> {
        if let Some(report) = last {
            self.learn(problem, report);
        }
        match self.stage {
            Stage::Scan if self.trials == ELEVATIONS * SPEEDS => {
                let (from, to) = neighbours(self.best.0, ELEVATIONS);
                self.stage = Stage::Angle(GoldenSection::new(from, to));
                self.trials = 0;
            }
            Stage::Angle(_) if self.trials == GOLDEN_ROUNDS => {
                let (short, long) = neighbours(self.best.1, SPEEDS);
                self.stage = Stage::Speed(short, long);
                self.trials = 0;
            }
            Stage::Speed(..) if self.trials == BISECTIONS => return None,
            _ => {}
        }
        self.tried = match self.stage {
            Stage::Scan => {
                (share(self.trials / SPEEDS, ELEVATIONS), share(self.trials % SPEEDS, SPEEDS))
            }
            Stage::Angle(section) => (section.next_point(), self.best.1),
            Stage::Speed(short, long) => (self.best.0, 0.5 * (short + long)),
        };
        self.trials += 1;
        let launch = problem.limits.velocity(problem.facing(), self.tried.0, self.tried.1);
        let step = problem.limits.bounds.until.max(Bounds::DEFAULT.until) / STEPS_IN_THE_TIME_LIMIT;
        Some(Trial::whole(problem, launch, step))
    }

    fn learn(&mut self, problem: &Problem, report: &Report) {
        if report.worst_miss < self.best_miss {
            self.best = self.tried;
            self.best_miss = report.worst_miss;
        }
        match &mut self.stage {
            Stage::Scan => {}
            Stage::Angle(section) => _ = section.report(report.worst_miss),
            Stage::Speed(short, long) => {
                let went_long = (report.landing.x - problem.target.x) * problem.facing() > 0.0;
                *if went_long { long } else { short } = self.tried.1;
            }
        }
    }
}

fn share(index: u32, count: u32) -> f32 {
    index as f32 / (count - 1) as f32
}

fn neighbours(middle: f32, count: u32) -> (f32, f32) {
    let spacing = share(1, count);
    ((middle - spacing).max(0.0), (middle + spacing).min(1.0))
}
