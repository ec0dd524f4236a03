//! A try's splits, and a ghost: the splits of an earlier try.
//!
//! A game reports a *split* at each step of a round. In Hop that is the clock at each new platform,
//! and otherwise the score after each shot, or after each round of a run.

use heapless::Vec;

use super::round::Round;
use crate::games::GameId;
use crate::games::common::HAS_LINKS;
use crate::games::common::ghost::{GhostName, GhostNote, GhostStanding};

/// A friend's ghost may be of a long run of Endless. Past this many steps a ghost stands still.
pub const MAX_SPLITS: usize = if HAS_LINKS { 1000 } else { 40 };

pub type Splits = Vec<u32, MAX_SPLITS>;

#[derive(Clone)]
pub struct Ghost {
    pub name: GhostName,
    pub splits: Splits,
}

/// Whether a round's splits are times.
pub fn is_race(round: &Round) -> bool {
    round.game == GameId::Hop && !round.is_run()
}

impl Ghost {
    /// How the ghost stands in a race, after `clock` ticks.
    pub fn in_race(&self, clock: u32) -> GhostNote {
        let platform = self.splits.partition_point(|&landing| landing <= clock);
        let ticks_to_next = self.splits.get(platform).map(|landing| landing - clock);
        let standing = GhostStanding::Race { platform: platform as u32, ticks_to_next };
        GhostNote { name: self.name, standing }
    }

    /// How the ghost's score stands beside the player's `own` splits.
    pub fn beside(&self, own: &Splits) -> GhostNote {
        let latest = |splits: &[u32]| splits.last().copied().unwrap_or(0);
        let theirs = latest(&self.splits[..own.len().min(self.splits.len())]);
        GhostNote { name: self.name, standing: GhostStanding::Score { theirs, own: latest(own) } }
    }
}
