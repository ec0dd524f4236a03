//! A match that was left between turns, to be continued. This layout is also the save's.

use serde::{Deserialize, Serialize};

use super::bout::Bout;
use super::cpu::Experience;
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
    pub fn of(setup: Setup, code: Code, bout: &Bout, ground: &Ground) -> Option<Self> {
        let experience = bout.cpu.experience(bout.battle.fray.fighters.len());
        Some(Self { setup, code, experience, snapshot: Snapshot::of(&bout.battle, ground)? })
    }

    /// `bout` and `ground` must be newly laid out from its setup and code.
    pub fn restore(&self, bout: &mut Bout, ground: &mut Ground) {
        self.snapshot.restore(&mut bout.battle, ground);
        bout.cpu.recall(&self.experience);
    }

    pub fn is_sound(&self) -> bool {
        self.snapshot.is_sound(&self.setup) && self.experience.is_sound()
    }
}
