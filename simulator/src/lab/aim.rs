//! `lob lab aim`.

use anyhow::Result;
use clap::{Args, ValueEnum};
use lob_core::ballistics::{
    Error, Forces, LimitedBy, Loft, Outcome, ShellAim, ShellProblem, ShellSearch, Terrain, Vec2,
    Vector,
};
use serde::Serialize;

use super::gun::{ANY_SPEED, Gun, SPEEDS};
use super::plot::{self, Chart};
use super::world::{World, outcome_name};
use super::{Arc, Solved, json_or, limit_name, list, note_line, smooth_path, solve_within};
use crate::failure::bad_input;
use crate::files::{OutputFile, refuse_overlap};

/// In Artillery's pixels.
const TOLERANCE: f32 = 1.0;
/// In the user's own units, as a share of the distance.
const RELATIVE_TOLERANCE: f32 = 1e-4;

type Problem = ShellProblem<Vec2, Forces<'static, Vec2>>;
type Search = ShellSearch<Vec2, Forces<'static, Vec2>>;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum AimMethod {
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
pub struct AimQuestion {
    /// The point to hit: on the ground at X, or anywhere at X,Y
    #[arg(long, value_name = "X[,Y]", value_parser = target, allow_hyphen_values = true)]
    target: Target,
    /// How the target moves, from the moment of the shot
    #[arg(long, value_name = "VX,VY", default_value = "0,0", value_parser = list::<f32, 2>, allow_hyphen_values = true)]
    target_velocity: [f32; 2],
    /// The shooter's velocity, which the shot inherits
    #[arg(long, value_name = "VX,VY", default_value = "0,0", value_parser = list::<f32, 2>, allow_hyphen_values = true)]
    from_velocity: [f32; 2],
    #[command(flatten)]
    gun: Gun,
    /// The flattest shot or the highest [default: low with --speed, and otherwise any]
    #[arg(long, value_enum)]
    arc: Option<Arc>,
    /// How near to the target the shell must come [default: 1; a ten-thousandth of the distance with --gravity]
    #[arg(long, value_name = "PX", allow_hyphen_values = true)]
    tolerance: Option<f32>,
    /// How to search
    #[arg(long, value_enum, default_value_t = AimMethod::Fast)]
    method: AimMethod,
    #[command(flatten)]
    world: World,
}

#[derive(Serialize)]
struct AimAnswer {
    outcome: &'static str,
    angle: f32,
    speed: f32,
    velocity: [f32; 2],
    apex: f32,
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

impl AimQuestion {
    pub fn answer(&self) -> Result<String> {
        self.refuse_misuse_of_the_grid()?;
        let ground = self.world.ground()?;
        let terrain = ground.terrain()?;
        let Target { x, y } = self.target;
        let drag = self.world.drag()?;
        let from = self.world.start(&terrain)?;
        let target = Vec2::new(x, y.unwrap_or(terrain.height(x)));
        let tolerance = if self.world.has_own_units() {
            (RELATIVE_TOLERANCE * from.distance(target)).max(1e-6)
        } else {
            TOLERANCE
        };
        let air = self.world.forces(drag)?;
        let problem =
            ShellProblem { air, from, target, tolerance, limits: self.gun.limits(&self.world)? };
        let plot = OutputFile::reserve_optional(self.world.plot.as_deref())?;
        refuse_overlap([self.world.terrain.as_deref(), self.world.plot.as_deref()])?;

        let Solved { aim, tolerance, note } =
            solve_within(self.tolerance, tolerance, |tolerance| {
                self.finish(self.search(ShellProblem { tolerance, ..problem })?.nearest(), &terrain)
            })?;
        let note = self.limit_note(&aim, ShellProblem { tolerance, ..problem }, &terrain).or(note);
        let ShellAim {
            angle, speed, apex, miss, landing: Vec2 { x, y }, time, evaluations, ..
        } = aim;
        let verdict = if aim.hit { "Hit:" } else { "Unreachable. The nearest shot is" };
        let headline = format!("{verdict} {angle:.4} degrees at speed {speed:.3}");
        if let Some(plot) = plot {
            let mut flight =
                self.world.flight(drag, from, aim.velocity + self.from_velocity.into())?;
            if aim.ending.is_none() {
                flight = flight.until(time.min(self.world.until()))?;
            }
            let path = smooth_path(flight.trace(&terrain), time);
            let target = target + Vec2::from(self.target_velocity) * time;
            plot::write(plot, &[Chart::over(&terrain, headline.clone(), path, Some(target))])?;
        }
        let verb = match aim.ending {
            Some(Outcome::Landed) => "Lands at",
            Some(Outcome::OutOfBounds) => "Goes out of bounds at",
            Some(Outcome::TimedOut) => "Is timed out at",
            None => "Passes",
        };
        let answer = AimAnswer {
            outcome: if aim.hit { "hit" } else { "unreachable" },
            angle,
            speed,
            velocity: aim.velocity.into(),
            apex,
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
                "{headline}\n{verb} x = {x:.3}, y = {y:.3} after {time:.3} s, {miss:.3} from the target\n{}Launch velocity: {:.3}, {:.3}. Apex: {apex:.3}\n{}\nEvaluations: {evaluations}",
                note_line(answer.note.as_deref()),
                aim.velocity.x,
                aim.velocity.y,
                self.world.describe(drag)?
            ))
        })
    }

    fn refuse_misuse_of_the_grid(&self) -> Result<()> {
        let choices = [
            ("--arc", self.arc.is_some()),
            ("--speed", self.gun.speed.is_some()),
            ("--apex", self.gun.apex.is_some()),
            ("--time", self.gun.time.is_some()),
        ];
        match choices.into_iter().find(|&(_, is_given)| is_given && self.method == AimMethod::Grid)
        {
            Some((flag, _)) => Err(bad_input(format_args!(
                "--method grid cannot choose an arc, so it cannot be used with {flag}"
            ))),
            None => Ok(()),
        }
    }

    fn loft(&self) -> Option<Loft> {
        self.arc.map(Loft::from).or(self.gun.speed.map(|_| Loft::Low))
    }

    fn search(&self, problem: Problem) -> Result<Search, Error> {
        let Gun { angle, apex, time, speeds, .. } = self.gun;
        let wants_slowest =
            angle.or(apex).or(time).is_some() || speeds.is_some() || self.world.has_own_units();
        match self.loft() {
            Some(loft) => ShellSearch::arc(problem, loft),
            None if self.method == AimMethod::Grid => ShellSearch::grid(problem),
            None if wants_slowest => ShellSearch::least_speed(problem),
            None => ShellSearch::fast(problem),
        }
    }

    fn finish(&self, search: Search, terrain: &Terrain<'_>) -> Result<ShellAim, Error> {
        search
            .intercept(self.target_velocity.into())?
            .shooter_velocity(self.from_velocity.into())?
            .finish(terrain)
    }

    fn limit_note(
        &self,
        aim: &ShellAim,
        problem: Problem,
        terrain: &Terrain<'_>,
    ) -> Option<String> {
        let explain = |limit| self.gun.explain(limit, &self.world, problem.target - problem.from);
        match (aim.limited_by, self.loft()) {
            (Some(LimitedBy::Terrain), Some(Loft::Low)) if self.gun.speed.is_some() => {
                Some("The terrain is in the way of the low arc; try --arc high".into())
            }
            (Some(limit @ LimitedBy::Speed), _) => {
                Some(match self.least_speed(ANY_SPEED, problem, terrain) {
                    Some(speed) => {
                        format!("{}. The least speed that reaches it is {speed:.3}", explain(limit))
                    }
                    None => explain(limit),
                })
            }
            (Some(limit), _) => Some(explain(limit)),
            // In metres, a hit at Artillery's speeds is seldom the answer that was wanted.
            (None, None) if self.gun.speeds.is_none() && !self.world.has_own_units() => {
                let [floor, _] = SPEEDS;
                let speed = self.least_speed([ANY_SPEED[0], floor], problem, terrain)?;
                (speed < 0.99 * floor).then(|| {
                    format!("A speed of {speed:.3} would do, but the least allowed is {floor}; --speeds MIN,MAX changes that")
                })
            }
            (None, _) => None,
        }
    }

    /// The least of these `speeds` that hits, if any does.
    fn least_speed(
        &self,
        speeds: [f32; 2],
        problem: Problem,
        terrain: &Terrain<'_>,
    ) -> Option<f32> {
        let limits = self.gun.limits_with_speeds(&self.world, speeds).ok()?;
        let search = ShellSearch::least_speed(ShellProblem { limits, ..problem }).ok()?;
        self.finish(search, terrain).ok().filter(|aim| aim.hit).map(|aim| aim.speed)
    }
}
