//! The bytes in a link to a friend: a challenge, or a turn of Artillery. `docs/files.md` has the format.
//!
//! A host turns them into text and back. These types are the format: to change one, raise
//! [`FORMAT`] and go on reading the old one.

use heapless::Vec;
use serde::{Deserialize, Serialize};

use crate::checksum::RULES;
use crate::initials::Initials;
use crate::stored::read;

/// The version of the format, which is a link's first byte.
pub const FORMAT: u8 = 1;
/// The most bytes in a link.
pub const MAX_BYTES: usize = 1400;

/// A link, before it is turned into text.
pub type LinkBytes = Vec<u8, MAX_BYTES>;

/// How many bytes a host can fit in a link, which depends on the length of its address.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct LinkRoom {
    /// In a challenge for a stage or a sprint.
    pub short: usize,
    /// In any other link.
    pub long: usize,
}

/// Why a link cannot be opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum LinkError {
    /// A later release made it.
    Newer,
    /// No release could have made it.
    Damaged,
    /// Its presses do not give its score.
    WrongScore,
    /// It is a new match, and there is no room for one more.
    TooManyMatches,
    /// The player has left its match for good.
    MatchWasLeft,
}

impl core::fmt::Display for LinkError {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.write_str(match self {
            Self::Newer => "it is from a newer version of Lob",
            Self::Damaged => "it has been changed or damaged",
            Self::WrongScore => "its presses do not give its score, so it has been changed",
            Self::TooManyMatches => {
                "eight matches by link are under way. Finish or leave one, and open it again"
            }
            Self::MatchWasLeft => "you have left that match",
        })
    }
}

impl core::error::Error for LinkError {}

/// What a host needs to know to show a link on the engine that made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Footage {
    /// The number of the rules that the link was made under.
    pub rules: u32,
    /// How long a challenge's presses last. A turn does not say.
    pub ticks: Option<u32>,
}

/// Returns `None` if the link has nothing to watch.
pub fn footage(bytes: &[u8]) -> Result<Option<Footage>, LinkError> {
    let Link { rules, body } = Link::read(bytes)?;
    Ok(match body {
        LinkBody::Challenge(challenge) => {
            challenge.presses.map(|presses| Footage { rules, ticks: Some(presses.ticks) })
        }
        LinkBody::Turn(turn) => turn.shown.map(|_| Footage { rules, ticks: None }),
    })
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Link<'a> {
    pub rules: u32,
    #[serde(borrow)]
    pub body: LinkBody<'a>,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum LinkBody<'a> {
    #[serde(borrow)]
    Challenge(Challenge<'a>),
    #[serde(borrow)]
    Turn(Turn<'a>),
}

/// A finished round.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Challenge<'a> {
    pub game: &'a str,
    pub is_stage: bool,
    pub id: &'a str,
    pub seed: u32,
    pub choices: u32,
    pub initials: Initials,
    pub final_score: FinalScore,
    pub was_helped: bool,
    /// With none, the score is only claimed.
    #[serde(borrow)]
    pub presses: Option<Presses<'a>>,
}

/// All that it takes to play a round again.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Presses<'a> {
    pub start_facts: StartFacts,
    /// The ticks until the round was decided.
    pub ticks: u32,
    /// The recording, in the form of `input::recording`.
    pub bytes: &'a [u8],
}

/// How well a round went. The higher score is better, and of two the same, the shorter time.
/// A sprint has only a time.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
pub(crate) struct FinalScore {
    pub score: u32,
    pub ticks: u32,
}

/// What shaped a round from its start, besides its course. The fields are those of `Launch`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct StartFacts {
    pub has_stand_in: bool,
    pub is_saved: bool,
    pub can_set_record: bool,
    pub was_helped: bool,
    pub carry_over: u32,
}

impl StartFacts {
    pub const PLAIN: Self = Self {
        has_stand_in: false,
        is_saved: false,
        can_set_record: false,
        was_helped: false,
        carry_over: 0,
    };
}

/// One turn of a match by link.
#[derive(Serialize, Deserialize)]
pub(crate) struct Turn<'a> {
    pub facts: TurnFacts,
    /// The checkpoint from which the match goes on. It is empty once the match is over.
    pub after: &'a [u8],
    /// The checkpoint from which the turn is shown, which is empty at the match's start, and the
    /// moves that follow it. The checkpoint ends with this range of `after`, since the two share most
    /// of their ground.
    #[serde(borrow)]
    pub shown: Option<(&'a [u8], core::ops::Range<u16>, &'a [u8])>,
}

/// All of a turn but its checkpoints and moves.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct TurnFacts {
    /// A number that tells the match from any other.
    pub tag: u32,
    pub seed: u32,
    /// The turn's number, from 1. The first team takes the odd ones.
    pub number: u8,
    /// Each team's initials, once its player has sent a turn.
    pub initials: [Option<Initials>; 2],
    /// Each team's health, before the turn and after it.
    pub health: [[u16; 2]; 2],
    pub end: TurnEnd,
}

/// How far a turn has got. A later variant is further on.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
pub(crate) enum TurnEnd {
    /// The player is still taking it. Only a save has such a turn.
    UnderWay,
    MatchGoesOn,
    Won {
        team: u8,
    },
    Drawn,
}

impl<'a> Link<'a> {
    pub fn read(bytes: &'a [u8]) -> Result<Self, LinkError> {
        let (&format, rest) = bytes.split_first().ok_or(LinkError::Damaged)?;
        if format > FORMAT {
            return Err(LinkError::Newer);
        }
        let link = read::<Self>(rest).filter(|_| format == FORMAT && bytes.len() <= MAX_BYTES);
        match link {
            Some(link) if link.rules > RULES => Err(LinkError::Newer),
            link => link.ok_or(LinkError::Damaged),
        }
    }

    /// Returns `None` if the link takes more than `room` bytes.
    pub fn write(&self, room: usize) -> Option<LinkBytes> {
        let mut bytes = LinkBytes::new();
        bytes.resize(room.min(MAX_BYTES), FORMAT).ok()?;
        let length = postcard::to_slice(self, bytes.get_mut(1..)?).ok()?.len();
        bytes.truncate(1 + length);
        Some(bytes)
    }
}
