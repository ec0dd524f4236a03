//! The text files in `assets`: lines of a key and its words. Every error names the file and the line.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Context, Error, Result, anyhow};

#[derive(Clone)]
pub struct Line {
    /// The file and the line's number.
    place: String,
    /// In lower case.
    pub key: String,
    /// All that follows the key, as it was typed.
    pub text: String,
}

impl Line {
    pub fn error(&self, cause: impl Display) -> Error {
        anyhow!("{}: {cause}", self.place)
    }

    /// In lower case. Spaces, tabs, commas and semicolons all part them.
    pub fn words(&self) -> Vec<String> {
        let is_separator = |letter: char| letter.is_whitespace() || ",;".contains(letter);
        let words = self.text.split(is_separator).filter(|word| !word.is_empty());
        words.map(str::to_lowercase).collect()
    }

    /// `form` is such as `X HEALTH [HEIGHT]`, where a word in brackets may be left out.
    pub fn values(&self, form: &str) -> Result<Vec<String>> {
        let words = self.words();
        let most = form.split_whitespace().count();
        if !(most - form.matches('[').count()..=most).contains(&words.len()) {
            return Err(self.error(format!("expected `{}`", format!("{} {form}", self.key).trim())));
        }
        Ok(words)
    }

    pub fn number(&self, word: &str, range: RangeInclusive<i32>) -> Result<i32> {
        match word.parse() {
            Ok(number) if range.contains(&number) => Ok(number),
            _ => Err(self.error(format!(
                "expected a whole number from {} to {}, not `{word}`",
                range.start(),
                range.end()
            ))),
        }
    }

    /// Rust for what `find` gives for an id. Only the compiler has the table, so it reports a bad one.
    pub fn lookup(&self, find: &str, what: &str, id: &str) -> String {
        let complaint = format!("{}: there is no {what} called `{id}`", self.place);
        format!("{find}({id:?}).expect({complaint:?})")
    }
}

/// Whoever reads it takes the lines that they know, and any that are left are mistakes.
pub struct TextFile {
    name: String,
    lines: Vec<Line>,
    line_count: usize,
    known_keys: Vec<&'static str>,
}

impl TextFile {
    pub fn read(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        let text = std::fs::read_to_string(path).with_context(|| name.clone())?;
        let text = text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n");
        let mut lines = Vec::new();
        for (index, line) in text.lines().enumerate() {
            // A comment begins a word, so that F#5 is a note.
            let line = format!(" {}", line.replace('\t', " "));
            let line = line.split(" #").next().unwrap_or_default().trim();
            let (key, text) = line.split_once([' ', ',', ';']).unwrap_or((line, ""));
            if !key.is_empty() {
                let place = format!("{name}:{}", index + 1);
                lines.push(Line { place, key: key.to_lowercase(), text: text.trim().into() });
            }
        }
        Ok(Self { name, lines, line_count: text.lines().count().max(1), known_keys: Vec::new() })
    }

    /// For what is missing, which is found at the last line.
    pub fn error(&self, cause: impl Display) -> Error {
        anyhow!("{}:{}: {cause}", self.name, self.line_count)
    }

    /// Every line that is left.
    pub fn rest(self) -> Vec<Line> {
        self.lines
    }

    /// The lines with any of these keys, in the file's order.
    pub fn all_of(&mut self, keys: &[&'static str]) -> Vec<Line> {
        self.known_keys.extend(keys);
        self.lines.extract_if(.., |line| keys.contains(&line.key.as_str())).collect()
    }

    pub fn all(&mut self, key: &'static str, count: RangeInclusive<usize>) -> Result<Vec<Line>> {
        let lines = self.all_of(&[key]);
        if let Some(extra) = lines.get(*count.end()) {
            return Err(extra.error(format!("too many `{key}` lines: the most is {}", count.end())));
        }
        if lines.is_empty() && *count.start() > 0 {
            return Err(self.error(format!("there is no `{key}` line")));
        }
        if lines.len() < *count.start() {
            let least = count.start();
            return Err(self.error(format!("too few `{key}` lines: the least is {least}")));
        }
        Ok(lines)
    }

    pub fn optional(&mut self, key: &'static str) -> Result<Option<Line>> {
        Ok(self.all(key, 0..=1)?.pop())
    }

    pub fn required(&mut self, key: &'static str) -> Result<Line> {
        self.optional(key)?.ok_or_else(|| self.error(format!("there is no `{key}` line")))
    }

    /// Whether there is a line with this key and nothing else.
    pub fn flag(&mut self, key: &'static str) -> Result<bool> {
        let line = self.optional(key)?;
        Ok(line.map(|line| line.values("")).transpose()?.is_some())
    }

    pub fn number(&mut self, key: &'static str, range: RangeInclusive<i32>) -> Result<Option<i32>> {
        let Some(line) = self.optional(key)? else { return Ok(None) };
        line.number(&line.values("NUMBER")?[0], range).map(Some)
    }

    pub fn finish(self) -> Result<()> {
        let Some(line) = self.lines.first() else { return Ok(()) };
        let keys = self.known_keys.join(", ");
        Err(line.error(format!("`{}` is not a key. The keys are: {keys}", line.key)))
    }
}
