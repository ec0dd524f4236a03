//! The flags that `shot` and `aim` share.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use lob_core::ballistics::{Air, Drag, Error, Terrain, Vec2};

use super::list;
use super::terrain_file::TerrainFile;
use crate::failure::bad_input;

/// Artillery's drag constant.
pub const SHELL_DRAG: f32 = 0.0012;

#[derive(Args)]
pub struct World {
    /// Where the shot starts [default: on the ground at x = 0]
    #[arg(long, value_name = "X,Y", value_parser = list::<f32, 2>, allow_hyphen_values = true)]
    from: Option<[f32; 2]>,
    /// The downward acceleration
    #[arg(long, value_name = "G", default_value_t = 900.0, allow_hyphen_values = true)]
    pub gravity: f32,
    /// The drag constant, or 0 for none [default: 0.0012, or 0.8 under the linear law]
    #[arg(long, value_name = "K", allow_hyphen_values = true)]
    pub drag: Option<f32>,
    /// The wind's speed towards +x
    #[arg(long, value_name = "W", default_value_t = 0.0, allow_hyphen_values = true)]
    wind: f32,
    /// A TOML file of points and hills [default: level at y = 0]
    #[arg(long, value_name = "FILE")]
    pub terrain: Option<PathBuf>,
    /// Draw the ground and the path
    #[arg(long, value_name = "PNG")]
    pub plot: Option<PathBuf>,
    /// Answer in JSON
    #[arg(long)]
    pub json: bool,
}

impl World {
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
