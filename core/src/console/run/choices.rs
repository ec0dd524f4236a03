//! What shapes a run besides its seed, and how that is packed into a course code.

use serde::Serialize;

use super::ranks::Rank;
use crate::console::unlocks::Unlock;
use crate::date::Date;
use crate::games::common::{Choices, Level, runs};

/// The characters. Codes are shared, so this order must never change.
pub const CHARACTERS: [Unlock; runs::CHARACTERS] = [
    Unlock::named("blob"),
    Unlock::named("cat"),
    Unlock::named("robot"),
    Unlock::named("bunny"),
    Unlock::named("penguin"),
    Unlock::named("octopus"),
    Unlock::named("cactus"),
    Unlock::named("dragon"),
    Unlock::named("star"),
];

/// The bases of the rank's digit and the character's, which has room for more. In a daily, the last
/// digit is its date plus one.
const BASES: [usize; 3] = [Rank::COUNT, 32, 1 << 16];

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct RunChoices {
    pub rank: Rank,
    /// An index into [`CHARACTERS`].
    pub character_index: usize,
}

impl RunChoices {
    pub fn new(rank: Rank, character: Unlock) -> Self {
        let character_index = CHARACTERS.iter().position(|&other| other == character).unwrap_or(0);
        Self { rank, character_index }
    }

    pub fn unpack(choices: Choices) -> Self {
        let [rank, character, _] = choices.unpack(BASES);
        Self { rank: Rank::numbered(rank as u8 + 1), character_index: character % CHARACTERS.len() }
    }

    pub fn pack(self) -> Choices {
        let rank = usize::from(self.rank.number() - 1);
        Choices::pack(Level::Rookie, [rank, self.character_index, 0], BASES)
    }

    /// A daily's choices. It is played at the first rank.
    pub fn pack_daily(character_index: usize, date: Date) -> Choices {
        Choices::pack(Level::Rookie, [0, character_index, usize::from(date.number()) + 1], BASES)
    }

    /// The date in a daily's choices.
    pub fn date(choices: Choices) -> Option<Date> {
        let [.., digit] = choices.unpack(BASES);
        (digit as u16).checked_sub(1)?.try_into().ok()
    }

    pub fn character(self) -> Unlock {
        CHARACTERS[self.character_index]
    }
}
