//! A challenge or a turn as text: its length, its bytes and a CRC-32, in base 64 after `#lob=`.
//!
//! The length shows where the link ends, whatever follows it in a message, and that it has been cut.

use anyhow::{Result, ensure};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use lob_core::link::LinkError;
use percent_encoding::percent_decode_str;

const KEY: &str = "lob=";
const LENGTH_BYTES: usize = 2;
const CRC_BYTES: usize = 4;
/// A chat program leaves a final `-` or `_` out of a link, so a letter always follows the base 64.
const LAST_LETTER: char = 'z';
/// What a program puts in when it wraps or quotes a long line, besides white space.
const WRAPPING: [char; 4] = ['>', '\\', '\u{ad}', '\u{200b}'];

/// How many bytes fit in a fragment of this many characters.
pub fn bytes_in(chars: usize) -> usize {
    let digits = chars.saturating_sub("#".len() + KEY.len() + LAST_LETTER.len_utf8());
    (digits * 3 / 4).saturating_sub(LENGTH_BYTES + CRC_BYTES)
}

pub fn write(bytes: &[u8]) -> String {
    let length = (bytes.len() as u16).to_le_bytes();
    let whole = [&length, bytes, &crc32fast::hash(bytes).to_le_bytes()].concat();
    format!("#{KEY}{}{LAST_LETTER}", URL_SAFE_NO_PAD.encode(whole))
}

/// Returns `None` if the text has no fragment of Lob's.
pub fn read(text: &str) -> Result<Option<Vec<u8>>> {
    let mut text = format!("#{}", percent_decode_str(text).decode_utf8_lossy());
    text.retain(|letter| !letter.is_whitespace() && !WRAPPING.contains(&letter));
    let Some(start) = text.to_ascii_lowercase().find(&format!("#{KEY}")) else { return Ok(None) };
    let digits = &text.as_bytes()[start + "#".len() + KEY.len()..];
    let is_digit = |digit: &&u8| digit.is_ascii_alphanumeric() || b"-_".contains(digit);
    let digits = &digits[..digits.iter().take_while(is_digit).count()];

    let first = |count: usize| {
        ensure!(count <= digits.len(), "it has been cut short. Ask for the whole of it");
        Ok(URL_SAFE_NO_PAD.decode(&digits[..count]).map_err(|_| LinkError::Damaged)?)
    };
    let head = first(4)?;
    let length = usize::from(u16::from_le_bytes([head[0], head[1]]));
    let whole = first(((LENGTH_BYTES + length + CRC_BYTES) * 4).div_ceil(3))?;
    let (bytes, crc) = whole[LENGTH_BYTES..].split_at(length);
    ensure!(crc == crc32fast::hash(bytes).to_le_bytes(), LinkError::Damaged);
    Ok(Some(bytes.to_vec()))
}
