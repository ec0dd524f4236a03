//! The flags that `shot` and `aim` share.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use lob_core::ballistics::{Air, Drag, Error, Flight, Outcome, Terrain, Vec2};

use super::drag::DragFlags;
use super::list;
use super::terrain_file::TerrainFile;
use crate::failure::bad_input;

/// Artillery's drag constant.
pub const SHELL_DRAG: f32 = 0.0012;
const TIME_LIMIT: f32 = 120.0;

#[derive(Args)]
pub struct World {
    /// Where the shot starts [default: on the ground at x = 0]
    #[arg(long, value_name = "X,Y", value_parser = list::<f32, 2>, allow_hyphen_values = true)]
    from: Option<[f32; 2]>,
    /// The downward acceleration
    #[arg(long, value_name = "G", default_value_t = 900.0, allow_hyphen_values = true)]
    pub gravity: f32,
    #[command(flatten)]
    pub drag: DragFlags,
    /// The wind's speed towards +x
    #[arg(long, value_name = "W", default_value_t = 0.0, allow_hyphen_values = true)]
    wind: f32,
    /// A TOML file of points and hills [default: level at y = 0]
    #[arg(long, value_name = "FILE")]
    pub terrain: Option<PathBuf>,
    /// How far a flight may go either way, and down [default: 20000 either way, and 5000 down]
    #[arg(long, value_name = "X", allow_hyphen_values = true)]
    pub bounds: Option<f32>,
    /// Stop a flight after so many seconds, up to 3600 [default: 120]
    #[arg(long, value_name = "T", allow_hyphen_values = true)]
    pub until: Option<f32>,
    /// Draw the ground and the path
    #[arg(long, value_name = "PNG")]
    pub plot: Option<PathBuf>,
    /// Answer in JSON
    #[arg(long)]
    pub json: bool,
}

pub fn outcome_name(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Landed => "landed",
        Outcome::OutOfBounds => "out_of_bounds",
        Outcome::TimedOut => "timed_out",
    }
}

impl World {
    pub fn until(&self) -> f32 {
        self.until.unwrap_or(TIME_LIMIT)
    }

    pub fn flight(&self, air: Air<Vec2>, from: Vec2, launch: Vec2) -> Result<Flight<Vec2>, Error> {
        let flight = Flight::new(air, from, launch)?.until(self.until())?;
        self.bounds.map_or(Ok(flight), |bounds| flight.bounds(bounds))
    }

    pub fn bounds_note(&self) -> String {
        let sideways = self.bounds.unwrap_or(20_000.0);
        let down = self.bounds.unwrap_or(5_000.0);
        format!("The bounds are {sideways} either way and {down} down; --bounds X changes them")
    }

    pub fn time_note(&self) -> String {
        format!("The time limit is {} s; --until T changes it", self.until())
    }

    pub fn air(&self, drag: Drag) -> Result<Air<Vec2>, Error> {
        Air::new(self.gravity, drag, Vec2::new(self.wind, 0.0))
    }

    pub fn ground(&self) -> Result<TerrainFile> {
        self.terrain.as_deref().map_or_else(|| Ok(TerrainFile::level()), TerrainFile::read)
    }

    pub fn start(&self, terrain: &Terrain<'_>) -> Result<Vec2> {
        use lob_core::ballistics::Obstacle;
        let start = self.from.map_or(Vec2::new(0.0, terrain.height(0.0)), |[x, y]| Vec2::new(x, y));
        if terrain.buries(start) {
            return Err(bad_input(format_args!(
                "{}: at x = {} the ground is at y = {}",
                Error::StartUnderground,
                start.x,
                terrain.height(start.x)
            )));
        }
        Ok(start)
    }
}
