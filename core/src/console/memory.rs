//! What the console keeps between runs, as items of bytes: a key, a version, and then `postcard`.
//!
//! To change an item's layout, raise its version and go on reading the old one.

use serde::de::DeserializeOwned;

use super::Console;
use crate::games::artillery::{Artillery, Stars, Unfinished};
use crate::games::hop::Calibration;
use crate::games::records::Records;
use crate::settings::Settings;

/// The largest is an unfinished match. It must fit in a flash sector.
pub(crate) const MAX_ITEM_BYTES: usize = 4000;
const VERSION: u8 = 1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Item {
    Settings = 1,
    CardsSeen = 2,
    Records = 3,
    Stars = 4,
    Calibration = 5,
    Match = 6,
}

impl Item {
    pub const ALL: [Self; 6] = [
        Self::Settings,
        Self::CardsSeen,
        Self::Records,
        Self::Stars,
        Self::Calibration,
        Self::Match,
    ];
}

/// Why a saved item could not be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum ImportError {
    /// A later release wrote it.
    Newer,
    /// No release could have written it.
    Damaged,
}

impl core::fmt::Display for ImportError {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.write_str(match self {
            Self::Newer => "it is from a newer version of Lob",
            Self::Damaged => "it is damaged",
        })
    }
}

impl core::error::Error for ImportError {}

impl Console {
    /// Lends the bytes of each saved item that is not as it is in a new console. A recording begins
    /// with them, so that it can be played without the save.
    #[inline(never)]
    pub fn export(&self, mut keep: impl FnMut(&[u8])) {
        let mut buffer = [0; MAX_ITEM_BYTES];
        for item in Item::ALL.into_iter().filter(|&item| !self.is_as_new(item)) {
            keep(self.encode(item, &mut buffer));
        }
    }

    /// Takes back an item from [`export`](Self::export). Call it before the first tick.
    #[inline(never)]
    pub fn import(&mut self, bytes: &[u8]) -> Result<(), ImportError> {
        match *bytes {
            [key @ 1..=255, version @ 1..=255, ref body @ ..] => {
                let item =
                    Item::ALL.into_iter().find(|&item| item as u8 == key && version <= VERSION);
                self.decode(item.ok_or(ImportError::Newer)?, body).ok_or(ImportError::Damaged)
            }
            _ => Err(ImportError::Damaged),
        }
    }

    pub(crate) fn encode<'a>(&self, item: Item, buffer: &'a mut [u8; MAX_ITEM_BYTES]) -> &'a [u8] {
        buffer[0] = item as u8;
        buffer[1] = VERSION;
        let body = &mut buffer[2..];
        let written = match item {
            Item::Settings => postcard::to_slice(&self.settings, body),
            Item::CardsSeen => postcard::to_slice(&self.cards_seen, body),
            Item::Records => postcard::to_slice(&self.shared.records, body),
            Item::Stars => postcard::to_slice(&self.artillery.stars, body),
            Item::Calibration => postcard::to_slice(&self.hop.calibration, body),
            Item::Match => postcard::to_slice(&self.artillery.unfinished, body),
        };
        // Only a full buffer can fail, and the buffer holds the largest match.
        let length = written.map_or(0, |written| written.len());
        &buffer[..2 + length]
    }

    fn decode(&mut self, item: Item, body: &[u8]) -> Option<()> {
        match item {
            Item::Settings => self.settings = read(body).filter(Settings::is_valid)?,
            Item::CardsSeen => self.cards_seen = read(body)?,
            Item::Records => self.shared.records = read(body).filter(Records::is_valid)?,
            Item::Stars => {
                self.artillery.stars =
                    read(body).filter(|stars: &Stars| stars.iter().all(|&won| won <= 3))?
            }
            Item::Calibration => {
                self.hop.calibration = read(body).and_then(Calibration::checked)?
            }
            Item::Match => {
                self.artillery.unfinished = read(body)
                    .filter(|kept: &Option<Unfinished>| kept.iter().all(Unfinished::is_valid))?
            }
        }
        Some(())
    }

    pub(crate) fn is_as_new(&self, item: Item) -> bool {
        match item {
            Item::Settings => self.settings == Settings::DEFAULT,
            Item::CardsSeen => self.cards_seen == 0,
            Item::Records => self.shared.records == Records::NONE,
            Item::Stars => self.artillery.stars == Artillery::NO_STARS,
            Item::Calibration => self.hop.calibration.jumps == 0,
            Item::Match => self.artillery.unfinished.is_none(),
        }
    }

    pub(crate) fn forget_everything(&mut self) {
        self.settings = Settings::DEFAULT;
        self.cards_seen = 0;
        self.shared.records = Records::NONE;
        self.artillery.stars = Artillery::NO_STARS;
        self.artillery.unfinished = None;
        self.hop.calibration = Calibration::NEW;
    }
}

fn read<T: DeserializeOwned>(body: &[u8]) -> Option<T> {
    postcard::take_from_bytes(body).ok().filter(|(_, rest)| rest.is_empty()).map(|(value, _)| value)
}
