//! One table of a board file: its values by key, in any letter case, with errors that name a line.

use std::ops::RangeInclusive;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{BoardError, Result};

/// What display modules print beside their pins, and the key that each means.
const PRINTED_NAMES: [(&str, &str); 4] =
    [("scl clk", "sck"), ("sda din", "mosi"), ("res rst", "reset"), ("bl blk", "backlight")];

pub fn parse(text: &str) -> Result<DeTable<'_>> {
    DeTable::parse(text).map(Spanned::into_inner).map_err(|error| BoardError {
        line: line_at(text, error.span().map_or(0, |span| span.start)),
        message: format!(
            "this is not TOML: {}. Text goes in quotes, and a pin that is not there has no line",
            error.message()
        ),
    })
}

fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

/// Some words as "a, b or c".
pub fn alternatives(words: impl IntoIterator<Item = String>) -> String {
    let words = Vec::from_iter(words);
    match words.split_last() {
        Some((last, others @ [_, ..])) => format!("{} or {last}", others.join(", ")),
        _ => words.concat(),
    }
}

pub struct Section<'a> {
    text: &'a str,
    table: &'a DeTable<'a>,
    /// What a message calls it.
    name: String,
    line: usize,
}

impl<'a> Section<'a> {
    /// The keys before the first table. `keys` are those that it may have, with spaces between.
    pub fn top(text: &'a str, table: &'a DeTable<'a>, keys: &str) -> Result<Self> {
        Self { text, table, name: "the top of the file".into(), line: 1 }.checked(keys)
    }

    pub fn section(&self, key: &str, keys: &str) -> Result<Option<Self>> {
        let Some(table) = self.read(key, &format!("a table: [{key}]"), DeValue::as_table)? else {
            return Ok(None);
        };
        let section =
            Self { text: self.text, table, name: format!("[{key}]"), line: self.line(key) };
        section.checked(keys).map(Some)
    }

    fn checked(self, keys: &str) -> Result<Self> {
        let mut written = Vec::from_iter(self.table.keys());
        written.sort_by_key(|key| key.span().start);
        let mut seen = Vec::new();
        for key in written {
            let line = line_at(self.text, key.span().start);
            let key = key.get_ref().to_lowercase();
            if seen.contains(&key) {
                return Err(BoardError { line, message: format!("`{key}` is given twice") });
            }
            if !keys.split(' ').any(|known| known == key) {
                return Err(BoardError { line, message: self.unknown(&key, keys) });
            }
            seen.push(key);
        }
        Ok(self)
    }

    fn unknown(&self, key: &str, keys: &str) -> String {
        let is_in = |words: &str, word: &str| words.split(' ').any(|other| other == word);
        let meant =
            PRINTED_NAMES.iter().find(|(printed, own)| is_in(printed, key) && is_in(keys, own));
        let known = alternatives(keys.split(' ').map(|key| format!("`{key}`")));
        let advice = match meant {
            Some((_, own)) => format!("`{own}`"),
            None => format!("{known}. A key belongs to the last [heading] above it"),
        };
        format!("{} has no key called {key:?}. Use {advice}", self.name)
    }

    fn entry(&self, key: &str) -> Option<(usize, &'a DeValue<'a>)> {
        let mut entries = self.table.iter();
        let (key, value) = entries.find(|(other, _)| other.get_ref().eq_ignore_ascii_case(key))?;
        Some((line_at(self.text, key.span().start), value.get_ref()))
    }

    /// The line of a key, or else of the table.
    pub fn line(&self, key: &str) -> usize {
        self.entry(key).map_or(self.line, |(line, _)| line)
    }

    pub fn error(&self, key: &str, message: &str) -> BoardError {
        BoardError { line: self.line(key), message: message.into() }
    }

    pub fn require<T>(&self, key: &str, value: Option<T>) -> Result<T> {
        value.ok_or_else(|| self.error(key, &format!("{} needs `{key}`", self.name)))
    }

    /// A key's value, if the key is there. `wanted` ends the sentence "It must be".
    pub fn read<T>(
        &self,
        key: &str,
        wanted: &str,
        convert: impl Fn(&'a DeValue<'a>) -> Option<T>,
    ) -> Result<Option<T>> {
        let refusal = || self.error(key, &format!("`{key}` must be {wanted}"));
        self.entry(key).map(|(_, value)| convert(value).ok_or_else(refusal)).transpose()
    }

    pub fn text(&self, key: &str) -> Result<Option<&'a str>> {
        self.read(key, "text in quotes", DeValue::as_str)
    }

    pub fn flag(&self, key: &str) -> Result<Option<bool>> {
        self.read(key, "true or false", DeValue::as_bool)
    }

    pub fn integer(&self, key: &str, range: RangeInclusive<u16>) -> Result<Option<u16>> {
        let wanted = format!("a whole number from {} to {}", range.start(), range.end());
        self.read(key, &wanted, |value| integer(value).filter(|number| range.contains(number)))
    }

    pub fn number(&self, key: &str, range: RangeInclusive<f64>) -> Result<Option<f64>> {
        let wanted = format!("a number from {} to {}", range.start(), range.end());
        self.read(key, &wanted, |value| {
            let fraction = || value.as_float()?.as_str().parse().ok();
            integer(value).map(f64::from).or_else(fraction).filter(|number| range.contains(number))
        })
    }

    /// One of some words or numbers. Spaces and letter case make no difference.
    pub fn choice<T: Copy>(&self, key: &str, choices: &[(&str, T)]) -> Result<Option<T>> {
        let wanted = alternatives(choices.iter().map(|(word, _)| word.to_string()));
        self.read(key, &wanted, |value| {
            let number = || integer(value).map(|number| number.to_string());
            let word = value.as_str().map(|word| word.replace(' ', "")).or_else(number)?;
            choices.iter().find(|(other, _)| other.eq_ignore_ascii_case(&word)).map(|&(_, it)| it)
        })
    }
}

pub fn integer(value: &DeValue<'_>) -> Option<u16> {
    let integer = value.as_integer()?;
    u16::from_str_radix(integer.as_str(), integer.radix()).ok()
}
