//! The stages, from `assets/stages/hop`.

use serde::Serialize;

use super::looks::Look;
use super::missions::Feat;
use super::worlds::World;
use crate::games::common::Level;
use crate::games::common::stages::Goal;

/// Where on its platform a coin is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Coin {
    Near,
    Middle,
    Far,
}

/// A platform as a stage keeps it, in few bytes.
#[derive(Clone, Copy)]
pub struct Spot {
    pub axis: u8,
    pub gap: u8,
    pub size: u8,
    pub height: u8,
    pub look: Look,
    pub coin: Option<Coin>,
    pub has_gust: bool,
    pub has_fog: bool,
}

pub struct Stage {
    #[allow(dead_code, reason = "every game's stages have it")]
    pub id: &'static str,
    pub line: &'static str,
    pub goals: [Goal<Feat>; 3],
    pub world: World,
    /// Each jump's platform, and the far way if it is a fork.
    pub steps: &'static [(Spot, Option<Spot>)],
    pub hearts: u32,
    /// So many of its first jumps show where they will land.
    pub guided: u32,
    /// One who must be beaten to the end.
    pub rival: Option<(&'static str, Level)>,
}

pub static STAGES: &[Stage] = include!(concat!(env!("OUT_DIR"), "/hop_stages.rs"));
