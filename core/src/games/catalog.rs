//! The games' modes, stages and other content, listed for a host, as in `lob list`.

use self::Fact::{Number, Text};
use super::common::modes::ModeInfo;
use super::stages::{StageId, StageInfo};
use super::{GameId, archery, artillery, hop};

/// A mode, a stage, a weapon or anything else that has an id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct CatalogEntry {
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
    facts: [Option<(&'static str, Fact)>; MAX_FACTS],
}

const MAX_FACTS: usize = 6;

/// A value from an entry's table, such as a weapon's damage or a stage's place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Fact {
    /// A count or an amount.
    Number(i32),
    /// A name, or a word or two.
    Text(&'static str),
}

impl CatalogEntry {
    pub(crate) const fn new(list: &'static str, id: &'static str, name: &'static str) -> Self {
        Self { list, id, name, about: "", set: None, goals: &[], facts: [None; MAX_FACTS] }
    }

    /// The entry's other values, each under the name that `lob list --json` gives it.
    pub fn facts(&self) -> impl Iterator<Item = (&'static str, Fact)> {
        self.facts.into_iter().flatten()
    }

    pub(crate) fn with(mut self, name: &'static str, fact: Fact) -> Self {
        self.facts[self.facts().count()] = Some((name, fact));
        self
    }
}

impl GameId {
    /// Calls `visit` with each entry in this game's tables, a list at a time.
    ///
    /// ```
    /// let mut modes = Vec::new();
    /// lob_core::GameId::Hop.list(|entry| modes.extend((entry.list == "modes").then_some(entry.id)));
    /// assert!(modes.contains(&"endless"));
    /// ```
    pub fn list(self, mut visit: impl FnMut(CatalogEntry)) {
        self.modes().map(entry).for_each(&mut visit);
        for stage in StageId::ALL.map(StageId::info).into_iter().filter(|stage| stage.game == self)
        {
            visit(stage_entry(stage));
        }
        self.perks().for_each(|index| visit(perk_entry(self, index)));
        match self {
            Self::Artillery => list_artillery(&mut visit),
            Self::Archery => list_archery(&mut visit),
            Self::Hop => list_hop(&mut visit),
        }
    }
}

fn stage_entry(stage: &'static StageInfo) -> CatalogEntry {
    let entry = CatalogEntry {
        about: stage.line,
        set: Some(stage.set.id()),
        goals: &stage.goals,
        ..CatalogEntry::new("stages", stage.id, stage.name)
    };
    entry.with("place", Text(stage.place.name))
}

fn list_artillery(visit: &mut impl FnMut(CatalogEntry)) {
    use artillery::content::{Landscape, Preset, Weapon};
    Weapon::ALL.map(weapon_entry).into_iter().for_each(&mut *visit);
    for landscape in Landscape::ALL.map(Landscape::info) {
        visit(CatalogEntry::new("landscapes", landscape.id, landscape.name));
    }
    for preset in Preset::ALL.map(Preset::info) {
        visit(
            CatalogEntry {
                about: preset.about,
                ..CatalogEntry::new("presets", preset.id, preset.name)
            }
            .with("min_wind", Number(preset.min_wind))
            .with("max_wind", Number(preset.max_wind))
            .with("barrels", Number(preset.barrels as i32))
            .with("mines", Number(preset.mines as i32)),
        );
    }
}

fn weapon_entry(weapon: artillery::content::Weapon) -> CatalogEntry {
    use artillery::content::Supply;
    let weapon = weapon.info();
    let rounds = match weapon.supply {
        Supply::Unlimited => Text("no limit"),
        Supply::Rounds(rounds) => Number(rounds.into()),
        Supply::CratesOnly => Text("crates only"),
    };
    let entry = CatalogEntry {
        about: weapon.about,
        ..CatalogEntry::new("weapons", weapon.id, weapon.name)
    }
    .with("tier", Number(weapon.tier.into()))
    .with("rounds", rounds)
    .with("wind", Text(weapon.missile.flight.drift()));
    match weapon.missile.main_effect().damage() {
        (0, _) => entry,
        (damage, pieces) => entry.with("damage", Number(damage)).with("pieces", Number(pieces)),
    }
}

fn list_archery(visit: &mut impl FnMut(CatalogEntry)) {
    use archery::content::{ArrowResponse, ThingKind, Venue};
    for kind in ThingKind::ALL.map(ThingKind::info) {
        let arrow = match kind.response {
            ArrowResponse::Passes => "flies on",
            ArrowResponse::Stops => "stops",
            ArrowResponse::Glances => "glances off",
        };
        let mut entry =
            CatalogEntry { about: kind.about, ..CatalogEntry::new("targets", kind.id, kind.name) }
                .with("arrow", Text(arrow));
        if kind.points > 0 {
            entry = entry.with("points", Number(kind.points.into()));
        }
        visit(entry);
    }
    for venue in Venue::ALL.map(Venue::info) {
        visit(
            CatalogEntry::new("places", venue.id, venue.name).with("rival", Text(venue.rival.name)),
        );
    }
}

fn list_hop(visit: &mut impl FnMut(CatalogEntry)) {
    use hop::content::{HopWorld, Mission, PlatformKind, PlatformLook};
    for kind in PlatformKind::ALL {
        let info = kind.info();
        let mut entry = CatalogEntry {
            about: info.about,
            ..CatalogEntry::new("platforms", info.id, info.name)
        };
        if let Some((number, look)) = hop::first_in_endless(kind) {
            entry = entry.with("look", Text(look.info().name));
            entry = entry.with("first_in_endless", Number(number as i32));
        }
        visit(entry);
    }
    for look in PlatformLook::ALL.map(PlatformLook::info) {
        visit(CatalogEntry::new("looks", look.id, look.name));
    }
    for world in HopWorld::ALL.map(HopWorld::info) {
        visit(CatalogEntry::new("worlds", world.id, world.name));
    }
    for mission in Mission::ALL.map(Mission::info) {
        visit(CatalogEntry::new("missions", mission.id, mission.name));
    }
}

fn entry(mode: &ModeInfo) -> CatalogEntry {
    let entry = CatalogEntry { about: mode.line, ..CatalogEntry::new("modes", mode.id, mode.name) };
    mode.group.map_or(entry, |group| entry.with("group", Text(group.name)))
}

fn perk_entry(game: GameId, index: u8) -> CatalogEntry {
    let perk = game.perk(index);
    CatalogEntry { about: perk.about, ..CatalogEntry::new("perks", perk.id, perk.name) }
        .with("family", Text(game.info().run.families[usize::from(perk.family)]))
        .with("rarity", Text(if perk.is_rare { "rare" } else { "common" }))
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
                // Stars and found perks are saved by an id alone.
                let owner = if matches!(entry.list, "stages" | "perks") { "" } else { game.name() };
                assert!(seen.insert((owner, entry.list, entry.id)), "{entry:?}");
            });
        }
    }
}
