//! Where a run starts, if not at power-on: a game, and perhaps one part of it.

use std::fmt;

use lob_core::stages::SolutionStep;
use lob_core::{Console, CourseCode, GameId, Start};

use crate::stage_file::{REPLAY_WORD, StageFile};
use crate::text::shortened;

#[derive(Clone, Debug)]
pub struct Opening {
    pub game: GameId,
    /// `None` is the game's default round.
    pub part: Option<Part>,
    /// `None` leaves the course to the seed.
    pub course: Option<CourseCode>,
}

/// What to play in a game.
#[derive(Clone, Debug)]
pub enum Part {
    Mode(String),
    Stage(String),
    File(StageFile),
}

impl Part {
    /// The word before its id, in a replay.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Mode(_) => "mode",
            Self::Stage(_) => "stage",
            Self::File(_) => REPLAY_WORD,
        }
    }

    pub fn id(&self) -> &str {
        match self {
            Self::Mode(id) | Self::Stage(id) => id,
            Self::File(file) => &file.stage.id,
        }
    }
}

impl Opening {
    /// The opening for what [`Console::round`] gives.
    pub fn of((game, start, course): (GameId, Start<'_>, Option<CourseCode>)) -> Self {
        let part = match start {
            Start::Mode(id) => Part::Mode(id.into()),
            Start::Stage(id) => Part::Stage(id.into()),
        };
        Self { game, part: Some(part), course }
    }

    /// Opens the round as a link does, in a game that may be under way. Returns false if the game has
    /// no such part.
    pub fn open(&self, console: &mut Console) -> bool {
        let start = match &self.part {
            None => None,
            Some(Part::Mode(id)) => Some(Start::Mode(id)),
            Some(Part::Stage(id)) => Some(Start::Stage(id)),
            Some(Part::File(_)) => return false,
        };
        console.open_round(self.game, start, self.course).is_ok()
    }

    /// Starts the round for a player. Returns false if the game has no such part.
    pub fn play(&self, console: &mut Console) -> bool {
        self.set_course(console);
        match &self.part {
            None => console.play(self.game),
            Some(Part::Mode(id)) => return console.play_from(self.game, Start::Mode(id)).is_ok(),
            Some(Part::Stage(id)) => return console.play_from(self.game, Start::Stage(id)).is_ok(),
            Some(Part::File(file)) => file.play(console),
        }
        true
    }

    /// Starts the round for the CPU, or for a stage file's `solution`. Returns false if the game has no such part.
    pub fn demo(&self, console: &mut Console, solution: Option<&'static [SolutionStep]>) -> bool {
        self.set_course(console);
        match &self.part {
            None => console.demo(self.game),
            Some(Part::Mode(id)) => return console.demo_from(self.game, Start::Mode(id)).is_ok(),
            Some(Part::Stage(id)) => return console.demo_from(self.game, Start::Stage(id)).is_ok(),
            Some(Part::File(file)) => return console.demo_stage(&file.stage, solution).is_ok(),
        }
        true
    }

    fn set_course(&self, console: &mut Console) {
        if let Some(course) = self.course {
            console.set_course(course);
        }
    }

    /// What follows `game` in a replay.
    pub fn words(&self) -> String {
        let mut words = self.game.name().to_owned();
        if let Some(part) = &self.part {
            words += &format!(" {} {}", part.kind(), part.id());
        }
        if let Some(course) = self.course {
            words += &format!(" course {course}");
        }
        words
    }

    /// Says that the game has no such part.
    pub fn lacks(&self) -> String {
        let game = self.game.name();
        match &self.part {
            Some(part) => {
                format!("{game} has no {} called `{}`", part.kind(), shortened(part.id()))
            }
            None => format!("there is no game called `{game}`"),
        }
    }

    /// The same, for somebody at the command line.
    pub fn not_found_message(&self) -> String {
        format!("{}; `lob list {}` shows them", self.lacks(), self.game.name())
    }
}

/// Writes the opening as a replay's lines.
impl fmt::Display for Opening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.part {
            Some(Part::File(file)) => {
                f.write_str(&file.replay_lines(format_args!("game {}", self.game.name())))
            }
            _ => write!(f, "game {}", self.words()),
        }
    }
}
