//! `lob lab aim`.

use anyhow::Result;
use clap::{Args, ValueEnum};
use lob_core::ballistics::{Drag, Flight, Limits, ShellAim, ShellProblem, ShellSearch, Vec2};
use serde::Serialize;

use super::plot::{self, Chart};
use super::world::{SHELL_DRAG, World};
use super::{json_or, smooth_path};
use crate::files::{Output, refuse_overlap};

#[derive(Clone, Copy, ValueEnum)]
enum Method {
    /// A closed-form estimate, corrected by a few short flights
    Fast,
    /// A grid of shots, then a golden section and a bisection
    Grid,
}

#[derive(Args)]
pub struct Question {
    /// The x of the point on the ground to hit
    #[arg(long, value_name = "X", allow_hyphen_values = true)]
    target: f32,
    /// How near to it the shell must land
    #[arg(long, value_name = "PX", default_value_t = 1.0, allow_hyphen_values = true)]
    tolerance: f32,
    /// How to search
    #[arg(long, value_enum, default_value_t = Method::Fast)]
    method: Method,
    #[command(flatten)]
    world: World,
}

#[derive(Serialize)]
struct Answer {
    outcome: &'static str,
    angle: f32,
    speed: f32,
    miss: f32,
    x: f32,
    y: f32,
    time: f32,
    evaluations: u32,
}

impl Question {
    pub fn answer(&self) -> Result<String> {
        let ground = self.world.ground()?;
        let terrain = ground.terrain()?;
        let problem = ShellProblem {
            air: self.world.air(Drag::Quadratic(self.world.drag.unwrap_or(SHELL_DRAG)))?,
            from: self.world.start(&terrain)?,
            target: Vec2::new(self.target, terrain.height(self.target)),
            tolerance: self.tolerance,
            limits: Limits::ARTILLERY,
        };
        let search = match self.method {
            Method::Fast => ShellSearch::fast(problem)?,
            Method::Grid => ShellSearch::grid(problem)?,
        };
        let plot = Output::reserve_optional(self.world.plot.as_deref())?;
        refuse_overlap([self.world.terrain.as_deref(), self.world.plot.as_deref()])?;

        let ShellAim { hit, angle, speed, miss, landing: Vec2 { x, y }, time, evaluations, .. } =
            search.finish(&terrain)?;
        let (outcome, verdict) =
            if hit { ("hit", "Hit:") } else { ("unreachable", "Unreachable. The nearest shot is") };
        let headline = format!("{verdict} {angle:.4} degrees at speed {speed:.3}");
        if let Some(plot) = plot {
            let flight = Flight::new(problem.air, problem.from, Vec2::from_degrees(angle, speed))?;
            let path = smooth_path(flight.trace(&terrain), time);
            plot::write(
                plot,
                &[Chart::over(&terrain, headline.clone(), path, Some(problem.target))],
            )?;
        }
        json_or(
            self.world.json,
            &Answer { outcome, angle, speed, miss, x, y, time, evaluations },
            || {
                Ok(format!(
                    "{headline}\nLands at x = {x:.3}, y = {y:.3} after {time:.3} s, {miss:.3} from the target\nEvaluations: {evaluations}"
                ))
            },
        )
    }
}
