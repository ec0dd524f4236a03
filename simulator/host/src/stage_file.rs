//! A player's own stage, from a file or from a recording that carries one.

use std::path::Path;

use anyhow::Result;
use lob_core::stages::{self, MAX_TEXT_BYTES, Mistake, SolutionStep, Stage, id_of_file};
use lob_core::{Console, GameId};

use crate::text::{bad_line, read_text};

/// In a replay, this begins each line of a stage's text.
pub const REPLAY_MARK: char = '|';
/// In a replay, this word and an id play the stage whose text has just been given.
pub const REPLAY_WORD: &str = "stage-file";
/// The largest file that is read. One in UTF-16 is twice the size of its text.
pub const LARGEST_FILE_KIB: u64 = 2 * (MAX_TEXT_BYTES as u64 >> 10);

/// A valid stage, and the text that it was read from.
#[derive(Clone, Debug)]
pub struct StageFile {
    pub stage: Box<Stage>,
    pub text: String,
}

impl StageFile {
    pub fn read(path: &Path) -> Result<Self> {
        let text = read_text(path, LARGEST_FILE_KIB)?;
        Self::parse(path, &text).map_err(|mistake| mistake_in(path, &mistake))
    }

    /// Reads a stage from its text. The stage takes its id from the name in `path`.
    pub fn parse<'a>(path: &Path, text: &'a str) -> Result<Self, Mistake<'a>> {
        Self::with_id(&id_of_file(&path.file_stem().unwrap_or_default().to_string_lossy()), text)
    }

    pub fn with_id<'a>(id: &str, text: &'a str) -> Result<Self, Mistake<'a>> {
        Ok(Self { stage: Box::new(Stage::read(id, text)?), text: text.into() })
    }

    pub fn game(&self) -> GameId {
        self.stage.game().into()
    }

    pub fn play(&self, console: &mut Console) {
        console.play_stage(&self.stage).expect("it was checked when it was read");
    }

    /// The stage as a replay's lines, and then the line that plays it, which begins with `start`.
    /// Comments are left out, so they stay private.
    pub fn replay_lines(&self, start: impl std::fmt::Display) -> String {
        let lines = stages::lines(&self.text)
            .map(|line| format!("{REPLAY_MARK}{} {}", line.key, line.text));
        let text: String = lines.map(|line| format!("{}\n", line.trim_end())).collect();
        format!("{text}{start} {REPLAY_WORD} {}", self.stage.id)
    }
}

/// The presses in the solution beside a stage's file, if there is one and it has any.
pub fn read_solution_beside(stage: &Path) -> Result<Option<Vec<SolutionStep>>> {
    let path = stage.with_extension("solution");
    if !path.exists() {
        return Ok(None);
    }
    let text = read_text(&path, LARGEST_FILE_KIB)?;
    let mut steps = Vec::new();
    stages::read_solution(&text, |step| steps.push(step))
        .map_err(|mistake| mistake_in(&path, &mistake))?;
    Ok(Some(steps).filter(|steps| !steps.is_empty()))
}

/// A mistake as an error that names its file and line.
pub fn mistake_in(path: &Path, mistake: &Mistake<'_>) -> anyhow::Error {
    bad_line(path, mistake.line, &mistake.cause)
}
