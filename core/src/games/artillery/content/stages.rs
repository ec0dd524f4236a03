//! Looking up what a stage names in Artillery's tables.

use lob_stages::artillery::{ArtilleryRival, ArtilleryStage, Kit};
use lob_stages::{CharacterId, HabitId, HatId, LandscapeId, WeaponId};

use super::landscapes::Landscape;
use super::people::Habit;
use super::weapons::Weapon;
use crate::games::common::stages::Place;
use crate::graphics::{Outfit, Sprite, sprites};
use crate::id::from_stage_id;

from_stage_id!(WeaponId for Weapon);
from_stage_id!(LandscapeId for Landscape);
from_stage_id!(HabitId for Habit);

/// A team's rounds of each weapon, where `None` is no limit.
type Rounds = [Option<u8>; Weapon::ALL.len()];

/// Returns the player's starting rounds. A fight gives the shell, and one round of each earlier
/// fight's prizes.
pub fn own_rounds(stage: &ArtilleryStage) -> Rounds {
    let mut rounds = [Some(0); _];
    if stage.rival.is_some() {
        rounds[Weapon::SHELL.index()] = None;
        for &prize in &stage.earlier_prizes {
            rounds[Weapon::from(prize).index()] = Some(1);
        }
    }
    with_kit(rounds, &stage.kit)
}

pub fn rival_rounds(rival: &ArtilleryRival) -> Rounds {
    let mut rounds = [Some(0); _];
    rounds[Weapon::SHELL.index()] = None;
    with_kit(rounds, &rival.kit)
}

fn with_kit(mut rounds: Rounds, kit: &Kit) -> Rounds {
    for &(weapon, count) in kit {
        rounds[Weapon::from(weapon).index()] = Some(count);
    }
    rounds
}

/// The weapon that the player starts with in hand.
pub fn first_weapon(stage: &ArtilleryStage) -> Weapon {
    stage.kit.first().map_or(Weapon::SHELL, |&(weapon, _)| weapon.into())
}

pub fn rival_outfit(rival: &ArtilleryRival) -> Outfit {
    /// The sprite in a folder of `assets` for each id. The build fails if one is missing.
    macro_rules! sprites_of {
        ($id:ident in $folder:ident) => {{
            let mut all = [&sprites::characters::BLOB; _];
            let mut index = 0;
            while index < all.len() {
                all[index] =
                    &sprites::$folder::find($id::IDS[index]).expect("an id has no sprite")[0];
                index += 1;
            }
            all
        }};
    }
    static HATS: [&Sprite; HatId::IDS.len()] = sprites_of!(HatId in hats);
    static BODIES: [&Sprite; CharacterId::IDS.len()] = sprites_of!(CharacterId in characters);
    let body = BODIES[rival.character.index()];
    // The yeti's face is high on its head, where no hat would fit.
    if core::ptr::eq(body, &sprites::characters::YETI) {
        return Outfit::creature(body, [-1, -4]);
    }
    Outfit::new(body, HATS[rival.hat.index()])
}

/// Returns the stage place for a landscape's id. Every landscape is also a place.
pub const fn place(id: &str) -> Place {
    let landscape = Landscape::named(id).info();
    let theme = landscape.theme;
    Place {
        name: landscape.name,
        backdrop: &theme.backdrop,
        ground: [theme.turf[0], theme.turf[1], theme.soil[1]],
        tune: Some(landscape.tune),
    }
}
