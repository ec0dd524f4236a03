//! Reading a replay.

use std::path::Path;

use lob_core::runner::Entry;
use lob_core::stages::MAX_TEXT_BYTES;
use lob_core::{Battery, Button, Date, Edge, RULES};

use super::{
    FORMAT, LARGEST_FILE_KIB, LONGEST_MS, MAGIC, NO_FIRMWARE, Replay, Step, course_named,
    date_named, game_named,
};
use crate::link::Link;
use crate::opening::{Opening, Part};
use crate::stage_file::{REPLAY_MARK, REPLAY_WORD, StageFile};
use crate::text::{bad_line, read_text, shortened};

/// A file that stops without `end`, as after a crash, runs on for this long.
const RUN_ON_MS: u64 = 1000;
/// A file that names no rules was written for the first.
const FIRST_RULES: u32 = 1;
/// The first rules in which saves merge, a code can carry choices, and a recording can carry a stage.
const MERGING_RULES: u32 = 3;

#[derive(Default)]
struct Reader {
    /// The number of the line being read, from 1.
    line: usize,
    has_header: bool,
    seed: Option<u64>,
    rules: Option<u32>,
    /// The number of the `no-firmware` line.
    no_firmware: Option<usize>,
    opening: Option<(usize, Opening)>,
    link: Option<(usize, Link)>,
    date: Option<Date>,
    /// The first line with a challenge, a turn or a date, and its word.
    needs_links: Option<(usize, &'static str)>,
    saved: Vec<(usize, Vec<u8>)>,
    steps: Vec<Step>,
    end_ms: Option<u64>,
    /// The text of a stage that is yet to be played, and the number of the line before its first.
    stage_text: Option<(usize, String)>,
}

impl Replay {
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        Self::parse(&read_text(path, LARGEST_FILE_KIB)?, path)
    }

    /// Reads a replay from its text. `path` is the file to name in an error.
    pub fn parse(text: &str, path: &Path) -> anyhow::Result<Self> {
        let mut reader = Reader::default();
        for line in text.lines() {
            reader.line += 1;
            if let Some(text) =
                line.trim_start().strip_prefix(REPLAY_MARK).filter(|_| reader.has_header)
            {
                reader.take_stage_line(text);
                continue;
            }
            let (line, link_text) = split_off_link(line);
            let line = line.split('#').next().unwrap_or_default().to_ascii_lowercase();
            reader
                .take(&line.split_whitespace().chain(link_text).collect::<Vec<_>>())
                .map_err(|cause| bad_line(path, reader.line, cause))?;
        }
        let last = reader.line.max(1);
        let needs_merging_rules =
            reader.no_firmware.map(|line| (line, NO_FIRMWARE)).or(reader.needs_links);
        let replay = reader.finish(path).map_err(|cause| bad_line(path, last, cause))?;
        if let Some((line, opening)) = &replay.opening
            && replay.rules == FIRST_RULES
            && (opening.part.is_some() || opening.course.is_some())
        {
            let word = opening.part.as_ref().map_or("course", Part::kind);
            let cause = format!("`{word}` is not in rules 1; add the line `rules {RULES}`");
            return Err(bad_line(path, *line, cause));
        }
        if let Some((line, Opening { course: Some(code), .. })) = &replay.opening
            && replay.rules < MERGING_RULES
            && code.to_string().contains('-')
        {
            let cause = format!("a course code with a hyphen needs rules {MERGING_RULES} or later");
            return Err(bad_line(path, *line, cause));
        }
        if let Some((line, Opening { part: Some(Part::File(_)), .. })) = &replay.opening
            && replay.rules < MERGING_RULES
        {
            return Err(bad_line(
                path,
                *line,
                format!("`{REPLAY_WORD}` needs rules {MERGING_RULES} or later"),
            ));
        }
        if let Some((line, word)) = needs_merging_rules.filter(|_| replay.rules < MERGING_RULES) {
            let cause = format!("`{word}` needs rules {MERGING_RULES} or later");
            return Err(bad_line(path, line, cause));
        }
        Ok(replay)
    }
}

impl Reader {
    fn take(&mut self, words: &[&str]) -> Result<(), String> {
        match *words {
            [] => {}
            [MAGIC, version] if !self.has_header => {
                match number::<u64>("the format's version", version)? {
                    FORMAT => self.has_header = true,
                    other => {
                        return Err(format!(
                            "this is replay format {other}, and this version of lob reads format {FORMAT}"
                        ));
                    }
                }
            }
            _ if !self.has_header => {
                return Err(format!(
                    "this is not a replay: it should begin with `{MAGIC} {FORMAT}`"
                ));
            }
            _ if self.end_ms.is_some() => return Err("nothing can follow the `end` line".into()),
            [key @ ("seed" | "rules" | "game" | "link" | "date" | "saved" | NO_FIRMWARE), ..]
                if !self.steps.is_empty() =>
            {
                return Err(format!("`{key}` must come before the first press"));
            }
            ["seed", seed] => set_once("seed", &mut self.seed, number("the seed", seed)?)?,
            ["rules", rules] => {
                set_once("rules", &mut self.rules, number("the number of the rules", rules)?)?
            }
            [NO_FIRMWARE] => set_once(NO_FIRMWARE, &mut self.no_firmware, self.line)?,
            ["saved", digits] => self.take_saved(digits)?,
            ["link", _] | ["game", ..] if self.opening.is_some() || self.link.is_some() => {
                return Err("`game` or `link` is given twice".into());
            }
            ["link", text] => match read_link(text)? {
                Link::Round(opening) => self.opening = Some((self.line, opening)),
                link => {
                    self.needs_links.get_or_insert((self.line, "link"));
                    self.link = Some((self.line, link));
                }
            },
            ["date", date] => {
                self.needs_links.get_or_insert((self.line, "date"));
                set_once("date", &mut self.date, date_named(date)?)?
            }
            ["game", ref rest @ ..] => self.take_opening(rest)?,
            [key @ ("seed" | "rules" | "saved" | "link" | "date"), ..] => {
                return Err(format!("`{key}` takes one value"));
            }
            [word, ..] if word.starts_with(char::is_alphabetic) => {
                return Err(format!(
                    "expected a time in milliseconds, `seed`, `rules`, `game` or `saved`, not `{}`",
                    shortened(word)
                ));
            }
            [time, ref rest @ ..] => {
                self.take_timed(number("a time in milliseconds", time)?, rest)?
            }
        }
        Ok(())
    }

    fn take_opening(&mut self, words: &[&str]) -> Result<(), String> {
        let (words, course) = match words {
            [before @ .., "course", code] => (before, Some(course_named(code)?)),
            _ => (words, None),
        };
        let (game, part) = match *words {
            [game] => (game, None),
            [game, "mode", id] => (game, Some(Part::Mode(id.into()))),
            [game, "stage", id] => (game, Some(Part::Stage(id.into()))),
            [game, REPLAY_WORD, id] => {
                let file = self.finish_stage(id)?;
                if file.game() != game_named(game)? {
                    return Err(format!("this stage is for {}", file.game().name()));
                }
                (game, Some(Part::File(file)))
            }
            _ => {
                return Err("`game` takes one value, and may go on with `mode ID` or `stage ID`, and then `course CODE`".into());
            }
        };
        self.opening = Some((self.line, Opening { game: game_named(game)?, part, course }));
        Ok(())
    }

    fn take_stage_line(&mut self, line: &str) {
        let (before, text) = self.stage_text.get_or_insert((self.line - 1, String::new()));
        // Blank lines keep the stage's lines in step with the replay's, for an error.
        if text.len() <= MAX_TEXT_BYTES {
            let skipped = self.line - 1 - *before - text.matches('\n').count();
            *text += &format!("{}{line}\n", "\n".repeat(skipped));
        }
    }

    /// Reads the stage whose text has just been given. A mistake is reported at its line in the replay.
    fn finish_stage(&mut self, id: &str) -> Result<StageFile, String> {
        let (before, text) = self.stage_text.take().ok_or_else(|| {
            format!(
                "the stage's lines, each after a `{REPLAY_MARK}`, must come before `{REPLAY_WORD}`"
            )
        })?;
        StageFile::with_id(id, &text).map_err(|mistake| {
            self.line = before + mistake.line;
            mistake.cause.to_string()
        })
    }

    fn take_saved(&mut self, digits: &str) -> Result<(), String> {
        let item = saved_item(digits)?;
        if self.saved.iter().any(|(_, other)| other[0] == item[0]) {
            return Err(format!("saved item {} is given twice", item[0]));
        }
        self.saved.push((self.line, item));
        Ok(())
    }

    fn take_timed(&mut self, at_ms: u64, words: &[&str]) -> Result<(), String> {
        if self.seed.is_none() {
            return Err("a line such as `seed 42` must come before this one".into());
        }
        if at_ms > LONGEST_MS {
            return Err(format!(
                "{at_ms} ms is past the limit of {LONGEST_MS} ms, which is a week"
            ));
        }
        if let Some(before) = self.steps.last().map(Step::at_ms).filter(|&before| before > at_ms) {
            return Err(format!("times must be in order, but {at_ms} comes after {before}"));
        }
        match *words {
            ["end"] => self.end_ms = Some(at_ms),
            ["checksum", digits] => {
                let value = u32::from_str_radix(digits, 16).map_err(|_| {
                    format!("a checksum is eight hexadecimal digits, not `{}`", shortened(digits))
                })?;
                self.push(Entry::Checksum { at_ms, value });
            }
            [word @ ("saved" | "erase" | "link" | "date" | REPLAY_WORD), ..]
                if self.rules.unwrap_or(FIRST_RULES) < MERGING_RULES =>
            {
                return Err(format!("`{word}` with a time needs rules {MERGING_RULES} or later"));
            }
            ["saved", digits] => {
                self.steps.push(Step::Merge { at_ms, line: self.line, item: saved_item(digits)? })
            }
            [REPLAY_WORD, id] => {
                let file = self.finish_stage(id)?;
                self.steps.push(Step::Stage { at_ms, file });
            }
            ["link", text] => {
                self.steps.push(Step::Link { at_ms, line: self.line, link: read_link(text)? })
            }
            ["date", date] => self.steps.push(Step::Date { at_ms, date: date_named(date)? }),
            ["erase"] => self.push(Entry::Erase { at_ms }),
            ["pause"] => self.push(Entry::Pause { at_ms }),
            ["sleep"] => self.push(Entry::Sleep { at_ms }),
            ["battery", millivolts] | ["battery", millivolts, "charging"] => {
                let battery = Battery {
                    millivolts: number("a battery's millivolts", millivolts)?,
                    is_charging: words.len() == 3,
                };
                self.push(Entry::Battery { at_ms, battery });
            }
            [name, way] => {
                let button = Button::ALL
                    .into_iter()
                    .find(|button| button.name() == name)
                    .ok_or_else(|| {
                        format!(
                            "there is no button called `{}`; the buttons are: {}",
                            shortened(name),
                            Button::ALL.map(Button::name).join(", ")
                        )
                    })?;
                if !matches!(way, "down" | "up") {
                    return Err(format!("a button goes `down` or `up`, not `{}`", shortened(way)));
                }
                self.push(Entry::Edge(Edge { at_ms, button, down: way == "down" }));
            }
            _ => {
                return Err(format!(
                    "expected something like `{at_ms} a down`, `{at_ms} a up` or `{at_ms} end`"
                ));
            }
        }
        Ok(())
    }

    fn push(&mut self, entry: Entry) {
        self.steps.push(Step::Entry(entry));
    }

    fn finish(self, path: &Path) -> Result<Replay, String> {
        if !self.has_header {
            return Err(format!("the file is empty; a replay begins with `{MAGIC} {FORMAT}`"));
        }
        if self.stage_text.is_some() {
            return Err(format!("a stage's lines must be followed by a line with `{REPLAY_WORD}`"));
        }
        Ok(Replay {
            path: path.to_owned(),
            seed: self.seed.ok_or("the replay needs a line such as `seed 42`")?,
            rules: self.rules.unwrap_or(FIRST_RULES),
            hides_firmware: self.no_firmware.is_some(),
            opening: self.opening,
            link: self.link,
            date: self.date,
            saved: self.saved,
            end_ms: self.end_ms.unwrap_or(self.steps.last().map_or(0, Step::at_ms) + RUN_ON_MS),
            lacks_end: self.end_ms.is_none(),
            steps: self.steps,
        })
    }
}

/// Splits a line after its word `link`, if it has one. A link keeps its `#` and its letter case.
fn split_off_link(line: &str) -> (&str, Option<&str>) {
    let before_comment = line.split('#').next().unwrap_or_default().to_ascii_lowercase();
    if !before_comment.split_whitespace().take(2).any(|word| word == "link") {
        return (line, None);
    }
    let (head, text) = line.split_at(before_comment.find("link").unwrap_or(0) + "link".len());
    (head, Some(text.trim()).filter(|text| !text.is_empty()))
}

fn read_link(text: &str) -> Result<Link, String> {
    Link::read(text).map_err(|cause| format!("this link cannot be followed: {cause}"))
}

fn saved_item(digits: &str) -> Result<Vec<u8>, String> {
    let nibbles: Option<Vec<u32>> = digits.chars().map(|digit| digit.to_digit(16)).collect();
    let nibbles = (nibbles.filter(|nibbles| nibbles.len().is_multiple_of(2)))
        .ok_or("a saved item is pairs of hexadecimal digits")?;
    Ok(nibbles.chunks(2).map(|pair| (pair[0] << 4 | pair[1]) as u8).collect())
}

fn set_once<T>(key: &str, slot: &mut Option<T>, value: T) -> Result<(), String> {
    slot.replace(value).map_or(Ok(()), |_| Err(format!("`{key}` is given twice")))
}

fn number<T: std::str::FromStr<Err = std::num::ParseIntError>>(
    what: &str,
    word: &str,
) -> Result<T, String> {
    word.parse().map_err(|error: std::num::ParseIntError| match error.kind() {
        std::num::IntErrorKind::PosOverflow => {
            format!("`{}` is too large for {what}", shortened(word))
        }
        _ => format!("{what} must be a whole number, 0 or more, not `{}`", shortened(word)),
    })
}
