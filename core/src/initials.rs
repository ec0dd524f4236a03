//! A player's initials, which go in records and in links.

use serde::{Deserialize, Serialize};

/// What initials are made of.
pub const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-";

/// A player's initials, as indices into [`LETTERS`]. They are stored as ASCII.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "[u8; 3]", try_from = "[u8; 3]")]
pub struct Initials(pub [u8; 3]);

impl Initials {
    pub const DEFAULT: Self = Self([0; 3]);

    pub fn to_ascii(self) -> [u8; 3] {
        self.0.map(|letter| LETTERS.as_bytes()[usize::from(letter)])
    }

    pub fn from_ascii(ascii: [u8; 3]) -> Option<Self> {
        let [first, second, third] =
            ascii.map(|letter| LETTERS.bytes().position(|other| other == letter));
        Some(Self([first? as u8, second? as u8, third? as u8]))
    }
}

impl From<Initials> for [u8; 3] {
    fn from(initials: Initials) -> Self {
        initials.to_ascii()
    }
}

impl TryFrom<[u8; 3]> for Initials {
    type Error = &'static str;

    fn try_from(ascii: [u8; 3]) -> Result<Self, Self::Error> {
        Self::from_ascii(ascii).ok_or("these are not initials")
    }
}
