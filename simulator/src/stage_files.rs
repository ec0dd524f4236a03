//! Stage files on the desktop: `lob check`, and following a file as it is edited.

use std::path::{Path, PathBuf};

use anyhow::Result;
use lob_core::stages::SolutionStep;
use lob_core::{Console, GameId};
use lob_host::stage_file::{LARGEST_FILE_KIB, StageFile, mistake_in, read_solution_beside};
use lob_host::text::read_text;

use crate::failure::bad_input;
use crate::warn;

/// What a notice on the game's screen has room for.
const NOTICE_COLUMNS: usize = 28;
const NOTICE_LINES: usize = 3;

/// `lob check`. It reports every file that has a mistake, and not only the first.
pub fn check(paths: &[PathBuf]) -> Result<String> {
    let mut good = Vec::new();
    let mut mistakes = Vec::new();
    for path in paths {
        match StageFile::read(path).and_then(|file| Ok((file, read_solution_beside(path)?))) {
            Ok((file, solution)) => {
                let (game, outcome) = (file.game().name(), try_out(&file, solution));
                good.push(format!("{}: a good stage for {game}. {outcome}", path.display()))
            }
            Err(error) => mistakes.push(error),
        }
    }
    let Some(last) = mistakes.pop() else { return Ok(good.join("\n")) };
    mistakes.iter().for_each(warn);
    Err(last)
}

/// Plays a stage, to show the slips that no rule can catch, such as a start over the sea or a goal
/// that is out of reach.
fn try_out(file: &StageFile, solution: Option<Vec<SolutionStep>>) -> String {
    const IDLE_TICKS: u32 = 6 * 60;
    let mut idle = Box::new(Console::new(0));
    _ = idle.demo_stage(&file.stage, Some(&[]));
    (0..IDLE_TICKS).for_each(|_| _ = idle.tick());
    if idle.is_showing_results() {
        return "But it ends with no press: does anything start over the sea?".into();
    }
    let player = if solution.is_some() { "Its solution" } else { "The CPU" };
    let mut demo = Box::new(Console::new(0));
    _ = demo.demo_stage(&file.stage, solution.map(|steps| &*steps.leak()));
    play_to_end(&mut demo);
    match demo.stars() {
        _ if demo.has_solution_run_out() => "Its solution runs out before it ends.".into(),
        Some(stars @ 1..) => format!("{player} earns {stars} of its 3 stars."),
        _ => format!("{player} does not finish it."),
    }
}

/// Plays the demo of a stage or a run until its results, or until it plainly will not get there.
pub fn play_to_end(demo: &mut Console) {
    const LONGEST_MS: u64 = 30 * 60_000;
    while !demo.is_showing_results() && !demo.has_solution_run_out() && demo.now_ms() < LONGEST_MS {
        demo.tick();
    }
}

/// Reads a stage file, and refuses one that is for another game.
pub fn read_for(game: GameId, path: &Path) -> Result<StageFile> {
    let file = StageFile::read(path)?;
    if file.game() != game {
        let (theirs, asked) = (file.game().name(), game.name());
        return Err(bad_input(format_args!(
            "{}: this stage is for {theirs}, and not {asked}",
            path.display()
        )));
    }
    Ok(file)
}

/// A stage's file, which is being edited while it is played.
pub struct WatchedStage {
    path: PathBuf,
    /// The file's text at the last poll, even if it had a mistake.
    text: String,
}

impl WatchedStage {
    pub fn new(path: &Path, file: &StageFile) -> Self {
        Self { path: path.to_owned(), text: file.text.clone() }
    }

    /// Reads the file again. If it has changed, this returns the new stage, or else a notice of its
    /// mistake for the game's screen.
    pub fn poll(&mut self) -> Option<Result<StageFile, String>> {
        let text = match read_text(&self.path, LARGEST_FILE_KIB) {
            Ok(text) => text,
            // An editor may remove a file for a moment as it saves it.
            Err(_) if !self.path.exists() => return None,
            Err(error) => {
                let is_new_failure = !std::mem::take(&mut self.text).is_empty();
                return is_new_failure
                    .then(|| Err(notice("The stage's file cannot be read.", error)));
            }
        };
        if text == self.text {
            return None;
        }
        self.text = text;
        Some(StageFile::parse(&self.path, &self.text).map_err(|mistake| {
            notice(
                &format!("Line {}: {}", mistake.line, mistake.cause),
                mistake_in(&self.path, &mistake),
            )
        }))
    }
}

/// Wraps `brief` to fit the game's screen. That may cut it, so the whole error goes to standard error.
pub fn notice(brief: &str, error: anyhow::Error) -> String {
    warn(error);
    let brief = brief.replace('`', "'");
    let lines = textwrap::wrap(&brief, NOTICE_COLUMNS);
    let ending = if lines.len() > NOTICE_LINES { " ..." } else { "" };
    lines[..lines.len().min(NOTICE_LINES)].join("\n") + ending
}
