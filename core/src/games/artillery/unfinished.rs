//! A match that was left between turns, to be continued. This layout is also the save's.

use serde::{Deserialize, Serialize};

use super::cpu::Experience;
use super::game_match::Match;
use super::rules::{Ground, Setup, Snapshot};
use crate::games::Code;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unfinished {
    pub setup: Setup,
    /// The world is made again from this.
    pub code: Code,
    experience: Experience,
    snapshot: Snapshot,
}

impl Unfinished {
    /// Call it as a turn begins.
    pub fn of(setup: Setup, code: Code, game_match: &Match, ground: &Ground) -> Option<Self> {
        let experience = game_match.cpu.experience(game_match.battle.world.fighters.len());
        Some(Self { setup, code, experience, snapshot: Snapshot::of(&game_match.battle, ground)? })
    }

    /// `game_match` and `ground` must be newly laid out from its setup and code.
    pub fn restore(&self, game_match: &mut Match, ground: &mut Ground) {
        self.snapshot.restore(&mut game_match.battle, ground);
        game_match.cpu.recall(&self.experience);
    }

    pub fn is_valid(&self) -> bool {
        self.snapshot.is_valid(&self.setup) && self.experience.is_valid()
    }
}
