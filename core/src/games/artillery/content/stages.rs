//! The stages, from `assets/stages/artillery`.

use super::landscapes::Landscape;
use super::objects::ObjectKind;
use super::people::Habit;
use super::shape::{Disc, Shape};
use super::weapons::{Prize, Weapon};
use crate::games::common::Level;
use crate::games::common::stages::{Goal, Place};
use crate::graphics::{Outfit, sprites};

/// Artillery's own kinds of goal.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(dead_code, reason = "the stages' files choose which are used")]
pub enum Feat {
    Unhurt,
    /// The team ends with this much health or more.
    Health(i32),
    NoShells,
    /// No weapon is used twice.
    NoRepeats,
    /// The last shot is with the weapon that was first in hand.
    LastBlow,
    Chain(u8),
    /// One shot hurts so many enemies.
    AtOnce(u8),
    Drown(u8),
    Crates(u8),
}

/// An x, and the height that it is dropped from.
pub type Start = (i32, i32);

pub struct Stage {
    pub id: &'static str,
    pub line: &'static str,
    pub goals: [Goal<Feat>; 3],
    /// It is finished by covering every target with earth, and not by beating them.
    pub must_bury: bool,
    pub landscape: Landscape,
    pub shape: Shape<'static>,
    pub starts: &'static [Start],
    pub health: i32,
    /// Each one's place and health.
    pub targets: &'static [(Start, i32)],
    pub objects: &'static [(ObjectKind, Start)],
    pub crates: &'static [(Prize, Start)],
    /// The first is in hand. In a fight, these are changes to the tour's kit.
    pub kit: &'static [(Weapon, u8)],
    /// One for each round, and then from the first again.
    pub winds: &'static [i32],
    pub can_walk: bool,
    /// The aim to start with.
    pub elevation: i32,
    /// A charge that stays marked on the meter.
    pub mark_ms: Option<u32>,
    /// With one, the targets are its team and fight back.
    pub rival: Option<Rival>,
}

pub struct Rival {
    pub name: &'static str,
    pub level: Level,
    pub habit: Habit,
    pub outfit: Outfit,
    pub before: &'static str,
    pub after: &'static str,
    /// As well as the shell.
    pub kit: &'static [(Weapon, u8)],
    /// What beating it adds to the tour's kit.
    pub prizes: &'static [Weapon],
    pub rule: Option<BossRule>,
}

#[derive(Clone, Copy)]
#[allow(dead_code, reason = "the stages' files choose which are used")]
pub enum BossRule {
    /// These balls of ground come back after each of its turns.
    Rebuilds(&'static [Disc]),
    /// Its first fighter is huge, and takes no damage.
    Giant,
    /// All that is within `reach` of `x` sails with the wind after every turn, between two limits.
    Ship { x: i32, reach: i32, limits: (i32, i32) },
    /// Its first two fighters heal each other while they are near.
    Twins,
}

pub static STAGES: &[Stage] = include!(concat!(env!("OUT_DIR"), "/artillery_stages.rs"));

impl Stage {
    /// The player's rounds. A fight has the shell, and one of each earlier fight's prizes.
    pub fn rounds(&self) -> [Option<u8>; Weapon::ALL.len()] {
        let mut rounds = [Some(0); Weapon::ALL.len()];
        if self.rival.is_some() {
            rounds[Weapon::SHELL.index()] = None;
            let earlier = STAGES.iter().take_while(|stage| stage.id != self.id);
            for prize in earlier.flat_map(|stage| &stage.rival).flat_map(|rival| rival.prizes) {
                rounds[prize.index()] = Some(1);
            }
        }
        for &(weapon, count) in self.kit {
            rounds[weapon.index()] = Some(count);
        }
        rounds
    }

    pub fn first_weapon(&self) -> Weapon {
        self.kit.first().map_or(Weapon::SHELL, |&(weapon, _)| weapon)
    }
}

/// Each landscape is a place.
pub const fn place(id: &str) -> Option<Place> {
    let Some(landscape) = Landscape::from_id(id) else { return None };
    let theme = landscape.info().theme;
    Some(Place {
        name: landscape.info().name,
        backdrop: &theme.backdrop,
        ground: [theme.turf[0], theme.turf[1], theme.soil[1]],
        tune: Some(landscape.info().tune),
    })
}
