//! `lob lab shot`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};
use lob_core::ballistics::{
    self, Drag, Landing, Outcome, State, Terrain, Vec2, Vector, drag_free_landing,
};
use serde::Serialize;

use super::drag::is_drag_free;
use super::plot::{self, Chart};
use super::world::{ShellFlight, World, outcome_name};
use super::{json_or, note_line, smooth_path};
use crate::failure::bad_input;
use crate::files::{OutputFile, refuse_overlap};

#[derive(Clone, Copy, ValueEnum)]
enum FlightMethod {
    /// Fourth-order Runge-Kutta
    Rk4,
    /// Adaptive Dormand-Prince 5(4)
    Rk45,
    /// Semi-implicit Euler, for comparison
    Euler,
    /// The closed form, for linear drag or none
    Exact,
}

#[derive(Args)]
pub struct ShotQuestion {
    /// Degrees from +x, so over 90 is to the left
    #[arg(long, value_name = "A", default_value_t = 45.0, allow_hyphen_values = true)]
    angle: f32,
    /// The launch speed
    #[arg(long, value_name = "V", default_value_t = 900.0, allow_hyphen_values = true)]
    speed: f32,
    /// A constant acceleration towards +x, in place of drag
    #[arg(long, value_name = "A", conflicts_with_all = ["drag", "mass", "area", "cd", "air_density", "law", "wind"], allow_hyphen_values = true)]
    push: Option<f32>,
    /// How to compute the flight
    #[arg(long, value_enum, default_value_t = FlightMethod::Rk4)]
    method: FlightMethod,
    /// Seconds for each step [default: to suit the air and the speed]
    #[arg(long, value_name = "H", allow_hyphen_values = true)]
    step: Option<f32>,
    /// Write the state after every step
    #[arg(long, value_name = "CSV")]
    trace: Option<PathBuf>,
    #[command(flatten)]
    world: World,
}

#[derive(Serialize)]
struct ShotAnswer {
    outcome: &'static str,
    x: f32,
    y: f32,
    vx: f32,
    vy: f32,
    time: f32,
    evaluations: u32,
    note: Option<String>,
}

impl ShotQuestion {
    pub fn answer(&self) -> Result<String> {
        let ground = self.world.ground()?;
        let terrain = ground.terrain()?;
        let start = State { position: self.world.start(&terrain)?, velocity: self.velocity()? };
        let flight = self.flight(start)?;
        let trace = OutputFile::reserve_optional(self.trace.as_deref())?;
        let plot = OutputFile::reserve_optional(self.world.plot.as_deref())?;
        refuse_overlap([
            self.world.terrain.as_deref(),
            self.trace.as_deref(),
            self.world.plot.as_deref(),
        ])?;

        let landing = flight.land(&terrain)?;
        if let Some(trace) = trace {
            write_trace(trace, &flight, start, &terrain)?;
        }
        if let Some(plot) = plot {
            let title = format!("{} degrees at {}", self.angle, self.speed);
            plot::write(
                plot,
                &[Chart::over(
                    &terrain,
                    title,
                    smooth_path(flight.trace(&terrain), landing.time),
                    None,
                )],
            )?;
        }
        let State { position: Vec2 { x, y }, velocity: Vec2 { x: vx, y: vy } } = landing.state;
        let verb = match landing.outcome {
            Outcome::Landed => "Landed",
            Outcome::OutOfBounds => "Went out of bounds",
            Outcome::TimedOut => "Timed out",
        };
        let note = self.world.default_limit_note(landing.outcome);
        let Landing { time, evaluations, .. } = landing;
        let outcome = outcome_name(landing.outcome);
        let answer = ShotAnswer { outcome, x, y, vx, vy, time, evaluations, note };
        json_or(self.world.json, &answer, || {
            Ok(format!(
                "{verb} at x = {x:.4}, y = {y:.4} after {time:.6} s\n{}{}Velocity then: {vx:.3}, {vy:.3}\n{}\nEvaluations: {evaluations}",
                note_line(answer.note.as_deref()),
                self.closed_form(start, &terrain, &landing)?,
                self.world.describe(self.drag()?)?
            ))
        })
    }

    fn velocity(&self) -> Result<Vec2> {
        if !self.angle.is_finite() {
            return Err(bad_input("the angle must be a finite number of degrees"));
        }
        if !(0.0..=1e6).contains(&self.speed) {
            return Err(bad_input("the speed must be a number from 0 to 1000000"));
        }
        Ok(Vec2::from_degrees(self.angle, self.speed))
    }

    fn drag(&self) -> Result<Drag> {
        self.push.map_or_else(|| self.world.drag(), |push| Ok(Drag::Push(push)))
    }

    fn flight(&self, start: State<Vec2>) -> Result<ShellFlight> {
        let method = match self.method {
            FlightMethod::Rk4 => ballistics::Method::Rk4,
            FlightMethod::Rk45 => ballistics::Method::Rk45,
            FlightMethod::Euler => ballistics::Method::Euler,
            FlightMethod::Exact => ballistics::Method::Exact,
        };
        let flight = self.world.flight(self.drag()?, start.position, start.velocity)?;
        let flight = flight.method(method).map_err(|error| {
            bad_input(format_args!("{error}: use --law linear or --drag 0, and no lift"))
        })?;
        Ok(self.step.map_or(Ok(flight), |step| flight.step(step))?)
    }

    /// With no drag, a line with the exact answer and how far the integrator is from it.
    fn closed_form(
        &self,
        start: State<Vec2>,
        terrain: &Terrain<'_>,
        landing: &Landing<Vec2>,
    ) -> Result<String> {
        if !is_drag_free(self.drag()?) || self.world.has_lift() {
            return Ok(String::new());
        }
        let gravity = self.world.gravity();
        let is_level = self.world.terrain.is_none() && landing.outcome == Outcome::Landed;
        let by_formula = drag_free_landing(start, gravity, self.push.unwrap_or(0.0), 0.0);
        let (time, state) = match by_formula {
            Ok(Some(exact)) if is_level => exact,
            _ => {
                let exact = self.flight(start)?.method(ballistics::Method::Exact)?.land(terrain)?;
                (exact.time, exact.state)
            }
        };
        let Vec2 { x, y } = state.position;
        let apart = (state.position - landing.state.position).length();
        Ok(format!(
            "Closed form: x = {x:.4}, y = {y:.4} after {time:.6} s, which is {apart:.4} away\n"
        ))
    }
}

fn write_trace(
    output: OutputFile,
    flight: &ShellFlight,
    start: State<Vec2>,
    terrain: &Terrain<'_>,
) -> Result<()> {
    output.write(|file| {
        writeln!(file, "time,x,y,vx,vy")?;
        let steps = flight.trace(terrain).map(|arc| (arc.time_at(1.0), arc.end()));
        for (time, State { position, velocity }) in [(0.0, start)].into_iter().chain(steps) {
            writeln!(file, "{time},{},{},{},{}", position.x, position.y, velocity.x, velocity.y)?;
        }
        Ok(())
    })
}
