//! The content that a stage can name. `lob-core` has each thing's table, and does not compile if
//! an id here is missing from it.

use core::fmt;

use serde::{Deserialize, Serialize};

use crate::mistake::Cause;
use crate::text::{Line, Read};

/// Makes `$name`, which is one byte and is always one of `$ids`.
macro_rules! ids {
    ($(#[$doc:meta])* $name:ident, $thing:literal, $ids:expr) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(try_from = "u8", into = "u8")]
        pub struct $name(u8);

        impl $name {
            /// Every id, as a stage's text has it.
            pub const IDS: &[&str] = &$ids;

            /// Finds an id, in any letter case.
            pub const fn from_id(id: &str) -> Option<Self> {
                let mut index = 0;
                while index < Self::IDS.len() {
                    if Self::IDS[index].eq_ignore_ascii_case(id) {
                        return Some(Self(index as u8));
                    }
                    index += 1;
                }
                None
            }

            /// The id's index in [`IDS`](Self::IDS). This may differ in the next release, so never
            /// store it.
            pub const fn index(self) -> usize {
                self.0 as usize
            }

            pub(crate) fn read<'a>(line: Line<'a>, word: &'a str) -> Read<'a, Self> {
                Self::from_id(word)
                    .ok_or_else(|| line.mistake(Cause::Unknown(word, $thing, [Self::IDS, &[]])))
            }
        }

        impl TryFrom<u8> for $name {
            type Error = &'static str;

            fn try_from(index: u8) -> Result<Self, &'static str> {
                Self::IDS.get(usize::from(index)).map(|_| Self(index)).ok_or("no id has this index")
            }
        }

        impl From<$name> for u8 {
            fn from(id: $name) -> u8 {
                id.0
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(Self::IDS[self.index()])
            }
        }
    };
}

ids!(
    /// One of Artillery's weapons.
    WeaponId, "a weapon",
    [
        "shell", "grenade", "feather", "cluster", "roller", "digger", "dirt-ball", "air-strike",
        "bat", "rifle", "dynamite", "mine", "beetle", "splitter", "homing", "boomerang", "napalm",
        "magnet", "girder", "teleport", "shield", "medkit", "piano", "ducks",
    ]
);

ids!(
    /// One of Artillery's places.
    LandscapeId, "a place",
    ["meadow", "canyon", "glacier", "isles", "citadel", "caverns", "viaduct", "grove"]
);

ids!(
    /// How an Artillery rival likes to play.
    HabitId, "a habit",
    ["steady", "sapper", "brawler", "sailor", "firebug"]
);

ids!(
    /// A rival's body.
    CharacterId, "a character",
    ["blob", "bunny", "cactus", "cat", "dragon", "octopus", "penguin", "robot", "star", "yeti"]
);

ids!(
    /// A rival's hat.
    HatId, "a hat",
    [
        "antenna", "archer", "bow", "cake", "cap", "chef", "cowboy", "crown", "duck", "flower",
        "halo", "hard-hat", "horns", "jester", "party", "pirate", "propeller", "sprout",
        "toadstool", "top-hat", "viking", "wizard",
    ]
);

ids!(
    /// One of Archery's places.
    VenueId, "a place",
    ["orchard", "canyon", "hollow", "summit"]
);

ids!(
    /// A kind of thing on Archery's range.
    KindId, "a kind of thing",
    [
        "face", "apple", "bottle", "balloon", "gong", "clay", "pumpkin", "ghost", "snowman", "rope",
        "lantern", "keg", "plate", "anvil", "fence", "mill", "friend", "skier",
    ]
);

ids!(
    /// One of Hop's places.
    WorldId, "a place",
    ["picnic", "pond", "works", "summit"]
);

ids!(
    /// What one of Hop's platforms looks like, which also decides what it does.
    LookId, "a look",
    [
        "cake", "cheese", "teacup", "books", "melon", "sandwich", "jelly", "biscuit", "stump",
        "toadstool", "barrel", "crate", "well", "raft", "fountain", "drum", "clock", "dice",
        "present", "record-player", "belt", "lamp", "glue", "stool", "chimney", "cocoa", "cabin",
        "ice", "snowman", "trophy", "podium",
    ]
);
