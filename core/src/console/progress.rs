//! Everything that is saved.
//!
//! Two copies always merge, and the outcome is the same in either order and however often it is
//! done. So a second tab, an import or a restore needs no winner. Only erasing takes anything away.

pub mod bests;
pub mod dailies;
mod describe;
mod entries;
mod format1;
mod format2;
pub mod ghosts;
mod hop;
mod items;
pub mod link_matches;
pub mod preferences;
pub mod records;
pub mod runs;
pub mod unfinished;

use serde::Serialize;

use self::bests::Best;
use self::dailies::{AllDailies, Dailies};
pub use self::describe::Saved;
use self::entries::UnknownEntries;
use self::ghosts::Ghosts;
pub use self::items::{ImportError, Item, MAX_ITEM_BYTES};
use self::link_matches::LinkMatches;
use self::preferences::Preferences;
use self::records::Records;
use self::runs::RunProgress;
use self::unfinished::Unfinished;
use super::cards::Card;
use super::round::Playable;
use crate::checksum::checksum;
use crate::games::common::stages::{Goals, StageResult};
use crate::games::hop::HopProgress;
use crate::games::stages::{GoalsMet, StageId};

const FAILURES_FOR_A_HINT: u8 = 3;

/// The contents of the save, in memory.
pub struct Progress {
    pub preferences: Preferences,
    pub cards_seen: [bool; Card::ALL.len()],
    pub records: Records,
    pub goals: GoalsMet,
    pub bests: [Best; StageId::ALL.len()],
    pub ghosts: Ghosts,
    /// How many times each stage has been failed or restarted, until its hint is earned.
    failures: [u8; StageId::ALL.len()],
    pub hop: HopProgress,
    pub runs: RunProgress,
    pub dailies: AllDailies,
    pub unfinished: Unfinished,
    pub link_matches: LinkMatches,
    /// Entries from a later release, kept to be written back.
    unknown: UnknownEntries,
}

impl Progress {
    // Not a constant, which would be kept in flash, slots and all.
    #[inline(always)]
    pub const fn new() -> Self {
        Self {
            preferences: Preferences::DEFAULT,
            cards_seen: [false; _],
            records: Records::new(),
            goals: [Goals::NONE; _],
            bests: [Best::NONE; _],
            failures: [0; _],
            hop: HopProgress::NONE,
            runs: RunProgress::NONE,
            ghosts: Ghosts::new(),
            dailies: [Dailies::NONE; _],
            unfinished: Unfinished::new(),
            link_matches: LinkMatches::new(),
            unknown: UnknownEntries::new(),
        }
    }

    /// Erases everything in place, since a handheld's stack has no room for a second `Progress`.
    pub fn clear(&mut self) {
        let Self {
            preferences,
            cards_seen,
            records,
            goals,
            bests,
            failures,
            hop,
            runs,
            ghosts,
            dailies,
            unfinished,
            link_matches,
            unknown,
        } = self;
        *preferences = Preferences::DEFAULT;
        cards_seen.fill(false);
        *records = Records::new();
        goals.fill(Goals::NONE);
        bests.fill(Best::NONE);
        failures.fill(0);
        *hop = HopProgress::NONE;
        *runs = RunProgress::NONE;
        ghosts.clear();
        dailies.fill(Dailies::NONE);
        unfinished.clear();
        link_matches.retain(|_| false);
        unknown.clear();
    }

    /// Drops each match by link that the player has left, here or in another copy of the save.
    pub fn forget_left_matches(&mut self) {
        self.link_matches.retain(|tag| !self.unfinished.has_ended(tag));
    }

    pub fn record_stage(&mut self, stage: StageId, result: StageResult) {
        if !result.is_finished() {
            return self.note_failure(stage);
        }
        self.goals[stage.index()].add(result.goals);
        let next = Playable::Stage(stage.onward(&self.goals));
        self.preferences.values.set_bookmark(stage.info().game, next);
    }

    pub fn note_failure(&mut self, stage: StageId) {
        if stage.info().hint.is_some() && !self.has_earned_hint(stage) {
            self.failures[stage.index()] += 1;
        }
    }

    pub fn has_earned_hint(&self, stage: StageId) -> bool {
        self.failures[stage.index()] >= FAILURES_FOR_A_HINT
    }

    /// A tag for a new attempt. The tags already in the save are hashed into it, so that the same
    /// `salt` never gives one of them again.
    pub fn new_tag(&self, salt: &impl Serialize) -> u32 {
        let matches = self.link_matches.listed().fold(0, |sum, held| sum ^ held.facts.tag);
        checksum(&(salt, self.records.digest(), self.unfinished.digest() ^ matches))
    }
}
