//! `lob lab bow`.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};
use lob_core::ballistics::{Air, ArrowAim, Bow, Drag, Flight, Loft, Terrain, Vec2, Vec3};
use serde::Serialize;

use super::plot::{self, Chart};
use super::{json_or, list, smooth_path};
use crate::failure::bad_input;
use crate::files::Output;

const GRAVITY: f32 = 9.8;
/// rho Cd A / 2m, for air of 1.225 kg/m^3 and a 20 g arrow with a Cd of 0.3 on 3 cm^2.
const ARROW_DRAG: f32 = 0.002_756_25;
const HAND: Vec3 = Vec3::new(0.0, 1.5, 0.0);
const FASTEST_TARGET: f32 = 1000.0;

#[derive(Clone, Copy, ValueEnum)]
enum Arc {
    /// The flat, quick path
    Low,
    /// The path that drops from above
    High,
}

#[derive(Args)]
pub struct Question {
    /// Metres down range to the target
    #[arg(long, value_name = "D", default_value_t = 80.0, allow_hyphen_values = true)]
    distance: f32,
    /// The target's height in metres. The arrow leaves from 1.5
    #[arg(long, value_name = "H", default_value_t = 1.2, allow_hyphen_values = true)]
    height: f32,
    /// The arrow's speed in m/s
    #[arg(long, value_name = "V", default_value_t = 50.0, allow_hyphen_values = true)]
    speed: f32,
    /// Wind towards the target, in m/s
    #[arg(long, value_name = "W", default_value_t = 0.0, allow_hyphen_values = true)]
    tailwind: f32,
    /// Wind towards the archer's right, in m/s
    #[arg(long, value_name = "W", default_value_t = 0.0, allow_hyphen_values = true)]
    crosswind: f32,
    /// The target's velocity: away, up and to the right
    #[arg(long, value_name = "VX,VY,VZ", default_value = "0,0,0", value_parser = list::<f32, 3>, allow_hyphen_values = true)]
    target_velocity: [f32; 3],
    /// Which path to take
    #[arg(long, value_enum, default_value_t = Arc::Low)]
    arc: Arc,
    /// How near the arrow must pass, in metres
    #[arg(long, value_name = "M", default_value_t = 0.001, allow_hyphen_values = true)]
    tolerance: f32,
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
struct Answer {
    outcome: &'static str,
    elevation: f32,
    azimuth: f32,
    time: f32,
    miss: f32,
    evaluations: u32,
    wind_offset: Option<WindOffset>,
}

impl Question {
    pub fn answer(&self) -> Result<String> {
        let [vx, vy, vz] = self.target_velocity;
        if !self.target_velocity.iter().all(|part| part.abs() <= FASTEST_TARGET) {
            return Err(bad_input(format_args!(
                "the target's velocity must be numbers from -{FASTEST_TARGET} to {FASTEST_TARGET}"
            )));
        }
        let target =
            |time: f32| Vec3::new(self.distance, self.height, 0.0) + Vec3::new(vx, vy, vz) * time;
        let air = Air::new(
            GRAVITY,
            Drag::Quadratic(ARROW_DRAG),
            Vec3::new(self.tailwind, 0.0, self.crosswind),
        )?;
        let loft = match self.arc {
            Arc::Low => Loft::Low,
            Arc::High => Loft::High,
        };
        let bow = Bow { air, from: HAND, speed: self.speed, loft, tolerance: self.tolerance };
        let plot = Output::reserve_optional(self.plot.as_deref())?;

        let ArrowAim { hit, elevation, azimuth, time, miss, evaluations, .. } = bow.aim(&target)?;
        let wind_offset = bow
            .wind_offset(&target)?
            .map(|offset| WindOffset { up: offset.up, right: offset.right });
        let (outcome, verdict) =
            if hit { ("hit", "Hit:") } else { ("unreachable", "Unreachable. The nearest shot is") };
        let headline = format!("{verdict} elevation {elevation:.4}, azimuth {azimuth:.4} degrees");
        if let Some(plot) = plot {
            let flight =
                Flight::new(air, HAND, Vec3::from_degrees(elevation, azimuth, self.speed))?
                    .until(time.min(120.0))?;
            write_plot(plot, &headline, &smooth_path(flight.trace(&()), time), target(time))?;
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
        json_or(
            self.json,
            &Answer { outcome, elevation, azimuth, time, miss, evaluations, wind_offset },
            || {
                Ok(format!(
                    "{headline}\nPasses {miss:.4} m from the target after {time:.4} s\n{drift}Evaluations: {evaluations}"
                ))
            },
        )
    }
}

fn write_plot(output: Output, headline: &str, path: &[Vec3], target: Vec3) -> Result<()> {
    let view = |title: String, y_label, ground, project: fn(Vec3) -> Vec2| Chart {
        title,
        labels: ["down range (m)", y_label],
        path: path.iter().copied().map(project).collect(),
        ground,
        target: Some(project(target)),
    };
    // A target below the archer's feet stands in a valley, whose shape is not known.
    let ground = (target.y >= 0.0).then_some(&Terrain::LEVEL);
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
