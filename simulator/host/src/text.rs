//! Reading text as people really save it.

use std::borrow::Cow;
use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::Result;

use crate::failure::bad_input;

/// Over a week of hard play, as a replay.
pub const LARGEST_FILE_MIB: u64 = 64;

/// Reads UTF-8 or UTF-16, with or without a byte order mark, and with any line ending.
pub fn read_text(path: &Path) -> Result<String> {
    let refuse = |cause: &dyn Display| bad_input(format_args!("{}: {cause}", path.display()));
    let mut bytes = Vec::new();
    let limit = LARGEST_FILE_MIB << 20;
    File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .map_err(|error| refuse(&error))?;
    if bytes.len() as u64 > limit {
        return Err(refuse(&format_args!("the file is over the limit of {LARGEST_FILE_MIB} MiB")));
    }
    Ok(decode(&bytes))
}

pub fn decode(bytes: &[u8]) -> String {
    // A tool that knows nothing of UTF-16 may have added one byte to end the last line.
    let utf_16 = |unit: fn([u8; 2]) -> u16| {
        let units = bytes.as_chunks().0.iter().copied().map(unit);
        char::decode_utf16(units)
            .map(|letter| letter.unwrap_or(char::REPLACEMENT_CHARACTER))
            .collect()
    };
    let text: Cow<'_, str> = match *bytes {
        [0xFF, 0xFE, ..] | [1..=255, 0, ..] => utf_16(u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=255, ..] => utf_16(u16::from_be_bytes),
        // Only a comment can hold anything but ASCII, so another encoding's accents do no harm.
        _ => String::from_utf8_lossy(bytes),
    };
    with_plain_spaces(text.trim_start_matches('\u{FEFF}'))
}

/// Makes every line end in `\n`, and no-break spaces plain. It is one pass, as the text may be large.
fn with_plain_spaces(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let mut previous = ' ';
    for letter in text.chars() {
        match letter {
            '\n' if previous == '\r' => {}
            '\r' => plain.push('\n'),
            '\u{A0}' => plain.push(' '),
            _ => plain.push(letter),
        }
        previous = letter;
    }
    plain
}

/// An error in a file that the user wrote. `line` counts from 1.
pub fn bad_line(path: &Path, line: usize, cause: impl Display) -> anyhow::Error {
    bad_input(format_args!("{}, line {line}: {cause}", path.display()))
}

/// Safe to quote, however long or strange it is.
pub fn shortened(word: &str) -> String {
    word.chars().take(32).flat_map(char::escape_debug).collect()
}
