//! What every game shares, and what the console asks of each. Nothing here names a game.

mod course;
pub mod floating_text;
mod game;
pub mod ghost;
pub mod goal_counter;
pub mod jingles;
pub mod layout;
pub mod modes;
pub mod perks;
pub mod runs;
pub mod scorer;
pub mod stages;
pub mod wind_gauge;

use serde::Serialize;

pub use self::course::{Choices, CourseCode, CourseSeed, StageChoices};
pub use self::game::{
    DrawHud, Game, GameInfo, Launch, MAX_CHECKPOINT_BYTES, MAX_MOVES_BYTES, Phase, RecordNotes,
    Report, Resumable, RoundKind, RoundResult, RoundStatus, SetupExit, SetupPages,
};

/// Whether this build opens links. A handheld cannot, and is spared their code and their memory.
pub const HAS_LINKS: bool = !cfg!(target_os = "none");

/// How well a CPU plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Level {
    Rookie,
    Regular,
    Veteran,
    Ace,
}

impl Level {
    pub const ALL: [Self; 4] = [Self::Rookie, Self::Regular, Self::Veteran, Self::Ace];

    /// The level with this number on the screen, from 1 to 4.
    pub fn numbered(number: u8) -> Self {
        Self::ALL[usize::from(number).clamp(1, Self::ALL.len()) - 1]
    }

    pub fn name(self) -> &'static str {
        ["Rookie", "Regular", "Veteran", "Ace"][self as usize]
    }
}
