//! The flags that give drag: its constant, or the body that it acts on.

use clap::Args;
use lob_core::ballistics::{Drag, Error};

/// At sea level, in kg/m^3.
const AIR_DENSITY: f32 = 1.225;

#[derive(Args)]
pub struct DragFlags {
    /// The drag constant, or 0 for none [default: a shell's 0.0012, an arrow's 0.00275625, or 0.8 under the linear law]
    #[arg(long, value_name = "K", allow_hyphen_values = true, conflicts_with_all = ["mass", "area", "cd", "air_density"])]
    pub drag: Option<f32>,
    /// The body's mass. With --area and --cd, the drag constant is RHO x C x A / 2M
    #[arg(long, value_name = "M", allow_hyphen_values = true, requires_all = ["area", "cd"])]
    pub mass: Option<f32>,
    /// The area that the body shows to the air
    #[arg(long, value_name = "A", allow_hyphen_values = true, requires_all = ["mass", "cd"])]
    area: Option<f32>,
    /// The body's drag coefficient
    #[arg(long, value_name = "C", allow_hyphen_values = true, requires_all = ["mass", "area"])]
    cd: Option<f32>,
    /// The density of the air, for --mass [default: 1.225]
    #[arg(long, value_name = "RHO", allow_hyphen_values = true, requires_all = ["mass", "area", "cd"])]
    air_density: Option<f32>,
}

impl DragFlags {
    pub fn quadratic(&self, default: f32) -> Result<Drag, Error> {
        match (self.mass, self.area, self.cd) {
            (Some(mass), Some(area), Some(cd)) => {
                Drag::of_body(mass, area, cd, self.air_density.unwrap_or(AIR_DENSITY))
            }
            _ => Ok(Drag::Quadratic(self.drag.unwrap_or(default))),
        }
    }
}
