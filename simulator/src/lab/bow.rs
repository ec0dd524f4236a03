//! `lob lab bow`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use lob_core::ballistics::{Air, Bow, Flight, LimitedBy, Loft, ShellAim, Terrain, Vec2, Vec3};
use serde::Serialize;

use super::drag::{DragFlags, describe};
use super::plot::{self, Chart};
use super::terrain_file::TerrainFile;
use super::{Arc, Solved, json_or, limit_name, list, note_line, smooth_path, solve_within};
use crate::failure::bad_input;
use crate::files::{OutputFile, refuse_overlap};

/// rho Cd A / 2m, for air of 1.225 kg/m^3 and a 20 g arrow with a Cd of 0.3 on 3 cm^2.
const ARROW_DRAG: f32 = 0.002_756_25;
const TOLERANCE: f32 = 0.001;
const FASTEST_TARGET: f32 = 1000.0;

#[derive(Args)]
pub struct BowQuestion {
    /// Metres down range to the target
    #[arg(long, value_name = "D", default_value_t = 80.0, allow_hyphen_values = true)]
    distance: f32,
    /// The target's height in metres
    #[arg(long, value_name = "H", default_value_t = 1.2, allow_hyphen_values = true)]
    height: f32,
    /// The height that the arrow leaves from
    #[arg(long, value_name = "H", default_value_t = 1.5, allow_hyphen_values = true)]
    from_height: f32,
    /// The arrow's speed in m/s
    #[arg(long, value_name = "V", default_value_t = 50.0, allow_hyphen_values = true)]
    speed: f32,
    /// The downward acceleration
    #[arg(long, value_name = "G", default_value_t = 9.8, allow_hyphen_values = true)]
    gravity: f32,
    #[command(flatten)]
    drag: DragFlags,
    /// Wind towards the target, in m/s
    #[arg(long, value_name = "W", default_value_t = 0.0, allow_hyphen_values = true)]
    tailwind: f32,
    /// Wind towards the archer's right, in m/s
    #[arg(long, value_name = "W", default_value_t = 0.0, allow_hyphen_values = true)]
    crosswind: f32,
    /// The target's velocity: away, up and to the right
    #[arg(long, value_name = "VX,VY,VZ", default_value = "0,0,0", value_parser = list::<f32, 3>, allow_hyphen_values = true)]
    target_velocity: [f32; 3],
    /// The archer's velocity, which the arrow inherits
    #[arg(long, value_name = "VX,VY,VZ", default_value = "0,0,0", value_parser = list::<f32, 3>, allow_hyphen_values = true)]
    from_velocity: [f32; 3],
    /// A TOML file of points and hills, the same for every z [default: no ground]
    #[arg(long, value_name = "FILE")]
    terrain: Option<PathBuf>,
    /// Which path to take
    #[arg(long, value_enum, default_value_t = Arc::Low)]
    arc: Arc,
    /// How near the arrow must pass, in metres [default: 0.001]
    #[arg(long, value_name = "M", allow_hyphen_values = true)]
    tolerance: Option<f32>,
    /// Draw the path from the side and from above
    #[arg(long, value_name = "PNG")]
    plot: Option<PathBuf>,
    /// Answer in JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct WindOffset {
    up: f32,
    right: f32,
}

#[derive(Serialize)]
struct BowAnswer {
    outcome: &'static str,
    elevation: f32,
    azimuth: f32,
    velocity: [f32; 3],
    apex: f32,
    time: f32,
    miss: f32,
    evaluations: u32,
    limited_by: Option<&'static str>,
    wind_offset: Option<WindOffset>,
    tolerance: f32,
    note: Option<String>,
}

impl BowQuestion {
    pub fn answer(&self) -> Result<String> {
        let [vx, vy, vz] = self.target_velocity;
        if !self.target_velocity.iter().all(|part| part.abs() <= FASTEST_TARGET) {
            return Err(bad_input(format_args!(
                "the target's velocity must be numbers from -{FASTEST_TARGET} to {FASTEST_TARGET}"
            )));
        }
        let target =
            |time: f32| Vec3::new(self.distance, self.height, 0.0) + Vec3::new(vx, vy, vz) * time;
        let drag = self.drag.drag(Some(ARROW_DRAG), false)?;
        let air = Air::new(self.gravity, drag, Vec3::new(self.tailwind, 0.0, self.crosswind))?;
        let from = Vec3::new(0.0, self.from_height, 0.0);
        let bow =
            |tolerance| Bow { air, from, speed: self.speed, loft: self.arc.into(), tolerance };
        let from_velocity = Vec3::from(self.from_velocity);
        let ground = self.terrain.as_deref().map(TerrainFile::read).transpose()?;
        let terrain = ground.as_ref().map(TerrainFile::terrain).transpose()?;
        let plot = OutputFile::reserve_optional(self.plot.as_deref())?;
        refuse_overlap([self.terrain.as_deref(), self.plot.as_deref()])?;

        let Solved { aim, tolerance, note } =
            solve_within(self.tolerance, TOLERANCE, |tolerance| {
                let search = bow(tolerance).search(target)?.shooter_velocity(from_velocity)?;
                search.nearest().finish(terrain.as_slice())
            })?;
        let ShellAim { hit, angle: elevation, azimuth, apex, time, miss, evaluations, .. } = aim;
        let note = aim.limited_by.and_then(|limit| self.explain(limit)).or(note);
        let wind_offset = bow(tolerance)
            .wind_offset_moving(from_velocity, &target)?
            .map(|offset| WindOffset { up: offset.up, right: offset.right });
        let (outcome, verdict) =
            if hit { ("hit", "Hit:") } else { ("unreachable", "Unreachable. The nearest shot is") };
        let headline = format!("{verdict} elevation {elevation:.4}, azimuth {azimuth:.4} degrees");
        if let Some(plot) = plot {
            let flight = Flight::new(air, from, aim.velocity + from_velocity)?
                .bounds(1e6)?
                .until(time.min(3600.0))?;
            let path = smooth_path(flight.trace(&()), time);
            write_plot(plot, &headline, &path, target(time), terrain.as_ref())?;
        }
        let drift = wind_offset.as_ref().map_or(
            "would not reach the target's plane".into(),
            |WindOffset { up, right }| {
                let level = if *up < 0.0 { "low" } else { "high" };
                let side = if *right < 0.0 { "left" } else { "right" };
                format!("would strike {:.3} m {level} and {:.3} m {side}", up.abs(), right.abs())
            },
        );
        let is_calm = self.tailwind == 0.0 && self.crosswind == 0.0;
        let drift =
            if is_calm { String::new() } else { format!("Aimed for still air, it {drift}\n") };
        let answer = BowAnswer {
            outcome,
            elevation,
            azimuth,
            velocity: aim.velocity.into(),
            apex,
            time,
            miss,
            evaluations,
            limited_by: aim.limited_by.map(limit_name),
            wind_offset,
            tolerance,
            note,
        };
        json_or(self.json, &answer, || {
            Ok(format!(
                "{headline}\nPasses {miss:.4} m from the target after {time:.4} s\n{drift}{}Launch velocity: {:.3}, {:.3}, {:.3}. Apex: {apex:.3} m\n{}\nEvaluations: {evaluations}",
                note_line(answer.note.as_deref()),
                aim.velocity.x,
                aim.velocity.y,
                aim.velocity.z,
                describe(self.gravity, drag)
            ))
        })
    }

    /// A bow has no limit but its speed and the ground.
    fn explain(&self, limit: LimitedBy) -> Option<String> {
        match (limit, self.arc.into()) {
            (LimitedBy::Speed, _) => Some(format!("It needs more than --speed {}", self.speed)),
            (LimitedBy::Terrain, Loft::Low) => {
                Some("The terrain is in the way of the low arc; try --arc high".into())
            }
            (LimitedBy::Terrain, Loft::High) => {
                Some("The terrain is in the way of the high arc".into())
            }
            _ => None,
        }
    }
}

fn write_plot(
    output: OutputFile,
    headline: &str,
    path: &[Vec3],
    target: Vec3,
    terrain: Option<&Terrain<'_>>,
) -> Result<()> {
    let view = |title: String, y_label, ground, project: fn(Vec3) -> Vec2| Chart {
        title,
        labels: ["down range (m)", y_label],
        path: path.iter().copied().map(project).collect(),
        ground,
        target: Some(project(target)),
    };
    // A target below the archer's feet stands in a valley, whose shape is not known.
    let ground = terrain.or((target.y >= 0.0).then_some(&Terrain::LEVEL));
    let side = view(headline.into(), "height (m)", ground, |point| Vec2::new(point.x, point.y));
    plot::write(
        output,
        &[
            side,
            view("From above".into(), "to the left (m)", None, |point| {
                Vec2::new(point.x, -point.z)
            }),
        ],
    )
}
