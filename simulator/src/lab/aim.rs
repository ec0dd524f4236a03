//! `lob lab aim`.

use anyhow::Result;
use clap::{Args, ValueEnum};
use lob_core::ballistics::{
    Error, LimitedBy, Loft, Outcome, ShellAim, ShellProblem, ShellSearch, Terrain, Vec2,
};
use serde::Serialize;

use super::gun::{Gun, SPEEDS};
use super::plot::{self, Chart};
use super::world::{SHELL_DRAG, World, outcome_name};
use super::{Arc, Solved, json_or, list, note_line, smooth_path, solve_within};
use crate::failure::bad_input;
use crate::files::{Output, refuse_overlap};

const TOLERANCE: f32 = 1.0;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Method {
    /// A closed-form estimate, corrected by a few short flights
    Fast,
    /// A grid of shots, then a golden section and a bisection
    Grid,
}

#[derive(Clone, Copy)]
struct Target {
    x: f32,
    y: Option<f32>,
}

fn target(text: &str) -> Result<Target, &'static str> {
    match (list(text), list(text)) {
        (Ok([x]), _) => Ok(Target { x, y: None }),
        (_, Ok([x, y])) => Ok(Target { x, y: Some(y) }),
        _ => Err("expected X, or X,Y"),
    }
}

#[derive(Args)]
pub struct Question {
    /// The point to hit: on the ground at X, or anywhere at X,Y
    #[arg(long, value_name = "X[,Y]", value_parser = target, allow_hyphen_values = true)]
    target: Target,
    /// How the target moves, from the moment of the shot
    #[arg(long, value_name = "VX,VY", default_value = "0,0", value_parser = list::<f32, 2>, allow_hyphen_values = true)]
    target_velocity: [f32; 2],
    #[command(flatten)]
    gun: Gun,
    /// The flattest shot or the highest [default: low with --speed, and otherwise any]
    #[arg(long, value_enum)]
    arc: Option<Arc>,
    /// How near to the target the shell must come [default: 1]
    #[arg(long, value_name = "PX", allow_hyphen_values = true)]
    tolerance: Option<f32>,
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
    limited_by: Option<&'static str>,
    ending: Option<&'static str>,
    tolerance: f32,
    note: Option<String>,
}

impl Question {
    pub fn answer(&self) -> Result<String> {
        if self.method == Method::Grid && self.loft().is_some() {
            let flag = if self.arc.is_some() { "--arc" } else { "--speed" };
            return Err(bad_input(format_args!(
                "--method grid cannot choose an arc, so it cannot be used with {flag}"
            )));
        }
        let ground = self.world.ground()?;
        let terrain = ground.terrain()?;
        let Target { x, y } = self.target;
        let problem = ShellProblem {
            air: self.world.air(self.world.drag.quadratic(SHELL_DRAG)?)?,
            from: self.world.start(&terrain)?,
            target: Vec2::new(x, y.unwrap_or(terrain.height(x))),
            tolerance: TOLERANCE,
            limits: self.gun.limits(&self.world)?,
        };
        let plot = Output::reserve_optional(self.world.plot.as_deref())?;
        refuse_overlap([self.world.terrain.as_deref(), self.world.plot.as_deref()])?;

        let Solved { aim, tolerance, note } =
            solve_within(self.tolerance, TOLERANCE, |tolerance| {
                self.finish(self.search(ShellProblem { tolerance, ..problem })?, &terrain)
            })?;
        let note = self.limit_note(&aim, ShellProblem { tolerance, ..problem }, &terrain).or(note);
        let ShellAim { angle, speed, miss, landing: Vec2 { x, y }, time, evaluations, .. } = aim;
        let verdict = if aim.hit { "Hit:" } else { "Unreachable. The nearest shot is" };
        let headline = format!("{verdict} {angle:.4} degrees at speed {speed:.3}");
        if let Some(plot) = plot {
            let mut flight =
                self.world.flight(problem.air, problem.from, Vec2::from_degrees(angle, speed))?;
            if aim.ending.is_none() {
                flight = flight.until(time.min(self.world.until()))?;
            }
            let path = smooth_path(flight.trace(&terrain), time);
            let target = problem.target + self.velocity() * time;
            plot::write(plot, &[Chart::over(&terrain, headline.clone(), path, Some(target))])?;
        }
        let verb = match aim.ending {
            Some(Outcome::Landed) => "Lands at",
            Some(Outcome::OutOfBounds) => "Goes out of bounds at",
            Some(Outcome::TimedOut) => "Is timed out at",
            None => "Passes",
        };
        let answer = Answer {
            outcome: if aim.hit { "hit" } else { "unreachable" },
            angle,
            speed,
            miss,
            x,
            y,
            time,
            evaluations,
            limited_by: aim.limited_by.map(limit_name),
            ending: aim.ending.map(outcome_name),
            tolerance,
            note,
        };
        json_or(self.world.json, &answer, || {
            Ok(format!(
                "{headline}\n{verb} x = {x:.3}, y = {y:.3} after {time:.3} s, {miss:.3} from the target\n{}Evaluations: {evaluations}",
                note_line(answer.note.as_deref())
            ))
        })
    }

    fn velocity(&self) -> Vec2 {
        Vec2::new(self.target_velocity[0], self.target_velocity[1])
    }

    fn loft(&self) -> Option<Loft> {
        self.arc.map(Loft::from).or(self.gun.speed.map(|_| Loft::Low))
    }

    fn search(&self, problem: ShellProblem) -> Result<ShellSearch, Error> {
        match self.loft() {
            Some(loft) => ShellSearch::arc(problem, loft),
            None if self.method == Method::Grid => ShellSearch::grid(problem),
            None if self.gun.angle.is_some() || self.gun.speeds.is_some() => {
                ShellSearch::least_speed(problem)
            }
            None => ShellSearch::fast(problem),
        }
    }

    /// A shell must land on a target that stands on the ground, and pass through any other.
    fn finish(&self, search: ShellSearch, terrain: &Terrain<'_>) -> Result<ShellAim, Error> {
        let is_on_the_ground = self.target.y.is_none_or(|y| y == terrain.height(self.target.x));
        if is_on_the_ground && self.target_velocity == [0.0; 2] {
            search.finish(terrain)
        } else {
            search.intercept(self.velocity())?.finish(terrain)
        }
    }

    fn limit_note(
        &self,
        aim: &ShellAim,
        problem: ShellProblem,
        terrain: &Terrain<'_>,
    ) -> Option<String> {
        match (aim.limited_by, self.loft()) {
            (Some(LimitedBy::Terrain), Some(Loft::Low)) => {
                Some("The terrain is in the way of the low arc; try --arc high".into())
            }
            (Some(limit), _) => {
                Some(self.gun.explain(limit, &self.world, problem.target - problem.from))
            }
            (None, None) if self.gun.speeds.is_none() => self.slower_shot(problem, terrain),
            (None, _) => None,
        }
    }

    /// In metres, a hit at Artillery's speeds is seldom the answer that was wanted.
    fn slower_shot(&self, problem: ShellProblem, terrain: &Terrain<'_>) -> Option<String> {
        let [floor, _] = SPEEDS;
        let limits = self.gun.limits_with_speeds(&self.world, [1e-6, floor]).ok()?;
        let search = ShellSearch::least_speed(ShellProblem { limits, ..problem }).ok()?;
        let slower = self.finish(search, terrain).ok()?;
        (slower.hit && slower.speed < 0.99 * floor).then(|| {
            format!(
                "A speed of {:.3} would do, but the least allowed is {floor}; --speeds MIN,MAX changes that",
                slower.speed
            )
        })
    }
}

fn limit_name(limit: LimitedBy) -> &'static str {
    match limit {
        LimitedBy::Speed => "speed",
        LimitedBy::Angle => "angle",
        LimitedBy::Terrain => "terrain",
        LimitedBy::Bounds => "bounds",
        LimitedBy::Time => "time",
    }
}
