//! What stars buy: hats, from `assets/hats/ID.png`, and characters, from `assets/characters/ID.png`.

use crate::games::{CatalogEntry, Fact};
use crate::graphics::{Outfit, Sprite, sprites};
use crate::id::handle;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum UnlockKind {
    Hat,
    Character,
}

pub struct UnlockInfo {
    pub id: &'static str,
    pub name: &'static str,
    pub kind: UnlockKind,
    /// The total of stars that earns it. Once released, never raise it.
    pub stars: u32,
    pub sprite: &'static Sprite,
}

handle!(Unlock for UnlockInfo in UNLOCKS);

const fn hat(stars: u32, id: &'static str, name: &'static str) -> UnlockInfo {
    let frames = sprites::hats::find(id).expect("there is no assets/hats/ID.png for this id");
    UnlockInfo { id, name, kind: UnlockKind::Hat, stars, sprite: &frames[0] }
}

const fn character(stars: u32, id: &'static str, name: &'static str) -> UnlockInfo {
    let frames =
        sprites::characters::find(id).expect("there is no assets/characters/ID.png for this id");
    UnlockInfo { id, name, kind: UnlockKind::Character, stars, sprite: &frames[0] }
}

/// Every unlock, in the order that they are earned. They come quickly at first.
static UNLOCKS: &[UnlockInfo] = &[
    character(0, "blob", "Blob"),
    hat(0, "horns", "Horns"),
    hat(2, "party", "Party hat"),
    hat(7, "cap", "Cap"),
    character(12, "cat", "Cat"),
    hat(17, "pirate", "Pirate hat"),
    hat(23, "flower", "Daisy"),
    hat(29, "hard-hat", "Hard hat"),
    character(36, "robot", "Robot"),
    hat(43, "cowboy", "Cowboy hat"),
    hat(51, "bow", "Bow"),
    character(60, "bunny", "Bunny"),
    hat(69, "chef", "Chef's hat"),
    hat(79, "archer", "Archer's cap"),
    character(90, "penguin", "Penguin"),
    hat(101, "propeller", "Propeller"),
    hat(113, "viking", "Viking helmet"),
    character(125, "octopus", "Octopus"),
    hat(138, "toadstool", "Toadstool"),
    hat(151, "top-hat", "Top hat"),
    character(165, "cactus", "Cactus"),
    hat(179, "duck", "Rubber duck"),
    hat(194, "wizard", "Wizard's hat"),
    character(210, "dragon", "Dragon"),
    hat(226, "cake", "Cake"),
    hat(243, "jester", "Jester's cap"),
    hat(262, "halo", "Halo"),
    character(282, "star", "Star"),
];

impl Unlock {
    /// The first unlock that needs more than `stars`.
    pub fn next_after(stars: u32) -> Option<Self> {
        Self::ALL.into_iter().find(|unlock| unlock.info().stars > stars)
    }
}

/// Calls `visit` with every hat and character, in the order that they are earned.
pub fn list_unlocks(mut visit: impl FnMut(CatalogEntry)) {
    for unlock in UNLOCKS {
        let kind = if unlock.kind == UnlockKind::Hat { "hat" } else { "character" };
        visit(
            CatalogEntry::new("unlocks", unlock.id, unlock.name)
                .with("kind", Fact::Text(kind))
                .with("stars", Fact::Number(unlock.stars as i32)),
        );
    }
}

/// The hat and the character that the player has chosen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Worn {
    pub hat: Unlock,
    pub character: Unlock,
}

impl Worn {
    pub const PLAIN: Self = Self { hat: Unlock::named("horns"), character: Unlock::named("blob") };

    pub fn with(self, unlock: Unlock) -> Self {
        match unlock.info().kind {
            UnlockKind::Hat => Self { hat: unlock, ..self },
            UnlockKind::Character => Self { character: unlock, ..self },
        }
    }

    pub fn has(self, unlock: Unlock) -> bool {
        self.with(unlock) == self
    }

    pub fn outfit(self) -> Outfit {
        Outfit::new(self.character.info().sprite, self.hat.info().sprite)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The ceremony goes from each to the next by its price.
    #[test]
    fn each_unlock_costs_more_than_the_one_before() {
        assert!(UNLOCKS[1..].is_sorted_by(|one, next| one.stars < next.stars));
    }
}
