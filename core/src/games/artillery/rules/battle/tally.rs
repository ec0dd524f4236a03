//! What the first team has done so far, for a stage's goals.

use lob_stages::artillery::ArtilleryGoal;
use serde::Serialize;

use crate::games::artillery::rules::Weapon;
use crate::games::common::stages::GoalProgress;

/// The counts that a stage's goals are checked against.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct ArtilleryTally {
    pub was_hurt: bool,
    /// A bit for each weapon that has been fired.
    pub weapons: u64,
    pub has_repeated: bool,
    /// The most objects that one shot has set off.
    pub longest_chain: u8,
    /// The most enemies that one shot has hurt.
    pub most_hit: u8,
    pub drowned: u8,
    pub crates: u8,
    /// The weapon of the latest shot.
    pub last_weapon: Option<Weapon>,
}

impl ArtilleryTally {
    pub fn note_round(&mut self, weapon: Weapon) {
        self.has_repeated |= self.has_used(weapon);
        self.weapons |= 1 << weapon.index();
        self.last_weapon = Some(weapon);
    }

    pub fn has_used(&self, weapon: Weapon) -> bool {
        self.weapons >> weapon.index() & 1 == 1
    }

    pub fn progress(&self, goal: ArtilleryGoal, health: i32, first_weapon: Weapon) -> GoalProgress {
        let count = |name, done: u8, wanted: u8| GoalProgress::AtLeast {
            name,
            done: done.into(),
            wanted: wanted.into(),
        };
        match goal {
            ArtilleryGoal::Unhurt => GoalProgress::Flag(!self.was_hurt),
            ArtilleryGoal::Health(least) => GoalProgress::AtLeast {
                name: "Health",
                done: health.unsigned_abs(),
                wanted: least.max(0).unsigned_abs(),
            },
            ArtilleryGoal::NoShells => GoalProgress::Flag(!self.has_used(Weapon::SHELL)),
            ArtilleryGoal::NoRepeats => GoalProgress::Flag(!self.has_repeated),
            ArtilleryGoal::LastBlow => GoalProgress::Flag(self.last_weapon == Some(first_weapon)),
            ArtilleryGoal::Chain(least) => count("Chain", self.longest_chain, least),
            ArtilleryGoal::AtOnce(least) => count("At once", self.most_hit, least),
            ArtilleryGoal::Drown(least) => count("In the sea", self.drowned, least),
            ArtilleryGoal::Crates(least) => count("Crates", self.crates, least),
        }
    }

    #[cfg(any(test, feature = "inspect"))]
    pub fn meets(&self, goal: ArtilleryGoal, health: i32, first_weapon: Weapon) -> bool {
        self.progress(goal, health, first_weapon).is_met()
    }
}
