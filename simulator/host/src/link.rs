//! Links as text, for the page, the desktop and a handheld. `docs/files.md` has the format.
//!
//! A link to a round is a query, such as `?game=hop&mode=sprint&course=7K2QX`. A challenge or a turn
//! is a fragment, `#lob=...`, which a browser never sends to the host.

mod fragment;
mod query;

use std::fmt;

use anyhow::{Context, Result, bail, ensure};
use lob_core::Console;
use lob_core::link::{Footage, LinkRoom, footage};

use crate::opening::Opening;
use crate::replay::{FORMAT, MAGIC, NO_FIRMWARE};

/// The most characters in a challenge for a stage or a sprint, and in any link, with its address.
pub const MAX_SHORT_CHARS: usize = 600;
pub const MAX_CHARS: usize = 2000;
/// The longest text that is searched for a link. It leaves room for a message around one.
const MAX_TEXT_CHARS: usize = 10_000;

#[derive(Clone, Debug)]
pub enum Link {
    Round(Opening),
    /// A challenge or a turn, for [`Console::open_link`].
    Bytes(Vec<u8>),
}

impl Link {
    /// Finds a link in an address or a message. Returns `None` if there is nothing of Lob's in it.
    pub fn find(text: &str) -> Result<Option<Self>> {
        ensure!(
            text.chars().count() <= MAX_TEXT_CHARS,
            "it is too long: no link has over {MAX_CHARS} characters"
        );
        Ok(match fragment::read(text)? {
            Some(bytes) => Some(Self::Bytes(bytes)),
            None => query::read(text)?.map(Self::Round),
        })
    }

    /// Like [`find`](Self::find), where the text must have a link.
    pub fn read(text: &str) -> Result<Self> {
        Self::find(text)?.context("it is not a Lob link, which has `?game=` or `#lob=` in it")
    }

    /// The link for what a console shows: a challenge, a turn, or else the round that is being
    /// played. `address_chars` is the length of the address that it will follow.
    pub fn of(console: &Console, address_chars: usize) -> Option<Self> {
        let round = || console.round().map(Opening::of).map(Self::Round);
        console.link(room(address_chars)).map(|bytes| Self::Bytes(bytes.to_vec())).or_else(round)
    }

    /// Opens the link in a player's game. After an error nothing has changed.
    pub fn open(&self, console: &mut Console) -> Result<()> {
        match self {
            Self::Bytes(bytes) => Ok(console.open_link(bytes)?),
            Self::Round(opening) if opening.open(console) => Ok(()),
            Self::Round(opening) => bail!("{}", opening.lacks()),
        }
    }

    /// What there is to watch in the link, if anything.
    pub fn footage(&self) -> Result<Option<Footage>> {
        match self {
            Self::Bytes(bytes) => Ok(footage(bytes)?),
            Self::Round(_) => Ok(None),
        }
    }

    /// A replay that watches the link, under the rules that made it.
    pub fn replay(&self) -> Result<String> {
        /// Time to read the challenge, and to see its end. A turn has no set length.
        const READING_MS: u64 = 1500;
        const ENDING_MS: u64 = 1900;
        const TURN_MS: u64 = 40_000;
        let Footage { rules, ticks } = self.footage()?.context("it has no presses to watch")?;
        let header = format!("{MAGIC} {FORMAT}\nrules {rules}\nseed 0\n{NO_FIRMWARE}\nlink {self}");
        let Some(ticks) = ticks else { return Ok(format!("{header}\n{TURN_MS} end\n")) };
        let end_ms = READING_MS + u64::from(ticks) * 1000 / 60 + ENDING_MS;
        Ok(format!("{header}\n{READING_MS} x down\n{} x up\n{end_ms} end\n", READING_MS + 50))
    }
}

/// Writes the link from its `?` or `#` on.
impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::Round(opening) => query::write(opening),
            Self::Bytes(bytes) => fragment::write(bytes),
        })
    }
}

/// How many bytes fit in a link after an address of this length.
pub fn room(address_chars: usize) -> LinkRoom {
    let bytes_in = |chars: usize| fragment::bytes_in(chars.saturating_sub(address_chars));
    LinkRoom { short: bytes_in(MAX_SHORT_CHARS), long: bytes_in(MAX_CHARS) }
}

/// What a player sends: the link after `address`, and before them a daily's line of text.
pub fn message(console: &Console, address: &str) -> Option<String> {
    let link = Link::of(console, address.len())?;
    Some(match console.daily_line() {
        Some(line) => format!("{line} {address}{link}"),
        None => format!("{address}{link}"),
    })
}
