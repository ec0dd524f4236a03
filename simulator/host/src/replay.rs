//! Replay files: a seed, and the time of every press. `docs/files.md` has the format.

mod read;

use std::path::PathBuf;

use lob_core::runner::{Entry, Line};
use lob_core::{Console, CourseCode, Date, GameId};

use crate::link::Link;
use crate::opening::Opening;
use crate::stage_file::StageFile;
use crate::text::shortened;

pub const MAGIC: &str = "lob-replay";
pub const FORMAT: u64 = 1;
/// The line that says that the game was played on a computer, whose settings offer no firmware update.
pub const NO_FIRMWARE: &str = "no-firmware";
/// The largest replay that is read, which is over a week of hard play.
pub const LARGEST_FILE_KIB: u64 = 64 << 10;
/// The longest replay that is played: a week.
pub const LONGEST_MS: u64 = 7 * 24 * 60 * 60 * 1000;

#[derive(Debug, Default)]
pub struct Replay {
    /// The file to name in an error that only its engine can find.
    pub path: PathBuf,
    pub seed: u64,
    /// The number of the rules that it was played under.
    pub rules: u32,
    /// Whether it has the [`NO_FIRMWARE`] line.
    pub hides_firmware: bool,
    /// Where it starts, with that line's number. `None` starts at power-on.
    pub opening: Option<(usize, Opening)>,
    /// The challenge or the turn that it starts with in the place of an opening, with that line's number.
    pub link: Option<(usize, Link)>,
    /// The date at its start. With none, the daily's date is dialled.
    pub date: Option<Date>,
    /// The saved items that it began with, each with its line's number.
    pub saved: Vec<(usize, Vec<u8>)>,
    pub steps: Vec<Step>,
    pub end_ms: u64,
    /// It has no `end` line, as when a crash or a failed copy has cut a recording short.
    pub lacks_end: bool,
}

/// A line that has a time.
#[derive(Clone, Debug)]
pub enum Step {
    Entry(Entry),
    /// A saved item that came from another copy of the game, or from an import.
    Merge {
        at_ms: u64,
        line: usize,
        item: Vec<u8>,
    },
    /// The player's own stage was started, as when its file has changed.
    Stage {
        at_ms: u64,
        file: StageFile,
    },
    /// A link was opened.
    Link {
        at_ms: u64,
        line: usize,
        link: Link,
    },
    /// The date changed.
    Date {
        at_ms: u64,
        date: Date,
    },
}

impl Step {
    pub fn at_ms(&self) -> u64 {
        match self {
            Self::Entry(entry) => entry.at_ms(),
            Self::Merge { at_ms, .. }
            | Self::Stage { at_ms, .. }
            | Self::Link { at_ms, .. }
            | Self::Date { at_ms, .. } => *at_ms,
        }
    }
}

/// A new console for a player at a computer. [`header`] says the same in a recording.
pub fn new_console(seed: u64) -> Box<Console> {
    let mut console = Box::new(Console::new(seed));
    console.hide_firmware();
    console
}

/// The first lines of a recording of a [`new_console`], which come before the runner's.
pub fn header(seed: u64) -> String {
    format!("{MAGIC} {FORMAT}\n{}\n{NO_FIRMWARE}", Line::Seed(seed))
}

/// A recording's last lines.
pub fn ending(console: &Console) -> String {
    let at_ms = console.now_ms();
    format!("{}\n{at_ms} end", Entry::Checksum { at_ms, value: console.checksum() })
}

pub fn course_named(code: &str) -> Result<CourseCode, String> {
    CourseCode::parse(code).ok_or_else(|| {
        format!(
            "`{}` is not a course code, which is five letters and digits with no U, and perhaps a hyphen and up to six more",
            shortened(code)
        )
    })
}

pub fn date_named(text: &str) -> Result<Date, String> {
    let read = || {
        let [year, month, day] = text.split('-').collect::<Vec<_>>()[..] else { return None };
        Date::new(year.parse().ok()?, month.parse().ok()?, day.parse().ok()?)
    };
    read().ok_or_else(|| {
        format!("`{}` is not a date from 2000 to 2099, written as YYYY-MM-DD", shortened(text))
    })
}

pub fn game_named(name: &str) -> Result<GameId, String> {
    GameId::ALL.iter().copied().find(|game| game.name().eq_ignore_ascii_case(name)).ok_or_else(
        || {
            let names: Vec<&str> = GameId::ALL.iter().map(|game| game.name()).collect();
            format!(
                "there is no game called `{}`; the games are: {}",
                shortened(name),
                names.join(", ")
            )
        },
    )
}
