//! The games' tables, as a host sees them.

use super::common::GameId;
use super::common::modes::{About, Mode};
use super::stages::Stage;
use super::{archery, artillery, hop};

/// A mode, a stage, a weapon or anything else that has an id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Entry {
    /// The list that it is in, such as `modes`, `stages` or `weapons`.
    pub list: &'static str,
    /// Lower-case words with hyphens. It is never given to anything else in that list.
    pub id: &'static str,
    /// Its name on the screen.
    pub name: &'static str,
    /// A line or two about it, or nothing.
    pub about: &'static str,
    /// For a stage: `tour` or `puzzles`.
    pub set: Option<&'static str>,
    /// For a stage: what earns each star.
    pub goals: &'static [&'static str],
}

impl Entry {
    const fn new(list: &'static str, id: &'static str, name: &'static str) -> Self {
        Self { list, id, name, about: "", set: None, goals: &[] }
    }
}

impl GameId {
    /// Shows `visit` everything in this game's tables, a list at a time.
    ///
    /// ```
    /// let mut modes = Vec::new();
    /// lob_core::Game::Hop.list(|entry| modes.extend((entry.list == "modes").then_some(entry.id)));
    /// assert!(modes.contains(&"endless"));
    /// ```
    pub fn list(self, mut visit: impl FnMut(Entry)) {
        self.modes().map(entry).for_each(&mut visit);
        for stage in Stage::ALL.map(Stage::info).into_iter().filter(|stage| stage.game == self) {
            visit(Entry {
                about: stage.line,
                set: Some(stage.set.id()),
                goals: &stage.goals,
                ..Entry::new("stages", stage.id, stage.name)
            });
        }
        if self == Self::Archery {
            for kind in archery::Kind::ALL.map(archery::Kind::info) {
                visit(Entry { about: kind.about, ..Entry::new("targets", kind.id, kind.name) });
            }
            for venue in archery::Venue::ALL.map(archery::Venue::info) {
                visit(Entry::new("places", venue.id, venue.name));
            }
        }
        if self == Self::Hop {
            list_hop(&mut visit);
        }
        if self != Self::Artillery {
            return;
        }
        for weapon in artillery::Weapon::ALL.map(artillery::Weapon::info) {
            visit(Entry { about: weapon.about, ..Entry::new("weapons", weapon.id, weapon.name) });
        }
        for landscape in artillery::Landscape::ALL.map(artillery::Landscape::info) {
            visit(Entry::new("landscapes", landscape.id, landscape.name));
        }
    }

    pub(crate) fn mode(self, index: usize) -> Option<Mode> {
        match self {
            Self::Artillery => artillery::MODES.get(index).map(Mode::without_rules),
            Self::Archery => archery::MODES.get(index).map(Mode::without_rules),
            Self::Hop => hop::MODES.get(index).map(Mode::without_rules),
        }
    }

    pub(crate) fn modes(self) -> impl Iterator<Item = Mode> {
        (0..).map_while(move |index| self.mode(index))
    }

    /// A mode's place in the game's table.
    pub(crate) fn find_mode(self, id: &str) -> Option<usize> {
        self.modes().position(|mode| mode.id == id)
    }

    /// The mode that shows it off best.
    pub(crate) fn demo_mode(self) -> usize {
        let id = match self {
            Self::Artillery => "quick-match",
            Self::Archery => "cpu-match",
            Self::Hop => "sprint",
        };
        self.find_mode(id).unwrap_or(0)
    }
}

fn list_hop(visit: &mut impl FnMut(Entry)) {
    use hop::content::{Kind, Look, Mission, World};
    for kind in Kind::ALL.map(Kind::info) {
        visit(Entry { about: kind.about, ..Entry::new("platforms", kind.id, kind.name) });
    }
    for look in Look::ALL.map(Look::info) {
        visit(Entry::new("looks", look.id, look.name));
    }
    for world in World::ALL.map(World::info) {
        visit(Entry::new("worlds", world.id, world.name));
    }
    for mission in Mission::ALL.map(Mission::info) {
        visit(Entry::new("missions", mission.id, mission.name));
    }
}

fn entry(mode: Mode) -> Entry {
    let about = match mode.about {
        About::Line(line) => line,
        About::Level => "Against the CPU, at one of four levels",
    };
    Entry { about, ..Entry::new("modes", mode.id, mode.name) }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_id_is_well_formed_and_used_once_in_its_list() {
        let mut seen = BTreeSet::new();
        for &game in GameId::ALL {
            game.list(|entry| {
                assert!(crate::id::is_valid(entry.id), "{entry:?}");
                // Stars are saved by a stage's id alone.
                let owner = if entry.list == "stages" { "" } else { game.name() };
                assert!(seen.insert((owner, entry.list, entry.id)), "{entry:?}");
            });
        }
    }
}
