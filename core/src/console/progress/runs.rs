//! What lasts from run to run: the highest rank won in each game, and the perks that have been found.
//!
//! The saved item has an entry for each game with a win, under the game's name, and one for each perk.

use super::entries::{ItemEntry, Writer, entries};
use crate::console::run::ranks::Rank;
use crate::console::run::state::{RunState, RunStep};
use crate::games::GameId;
use crate::stored::read;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RunProgress {
    /// The number of the highest rank that has been won in each game, or 0.
    pub ranks_won: [u8; GameId::ALL.len()],
    /// For each game, a bit for each perk that the player has held.
    pub found: [u32; GameId::ALL.len()],
}

impl RunProgress {
    pub const NONE: Self = Self { ranks_won: [0; _], found: [0; _] };

    /// The highest rank that is open.
    pub fn highest_rank(&self, game: GameId) -> Rank {
        Rank::numbered(self.ranks_won[game as usize].saturating_add(1))
    }

    pub fn has_found(&self, game: GameId, index: u8) -> bool {
        self.found[game as usize] >> index & 1 == 1
    }

    /// Takes in what a run has earned so far. A friend's code may be for a rank that is not open,
    /// and winning that counts as winning the highest that is.
    pub fn note(&mut self, run: &RunState) {
        run.perks.iter().for_each(|held| self.found[run.game as usize] |= 1 << held.index);
        if run.step == (RunStep::Over { is_won: true }) {
            let won = run.choices.rank.number().min(self.highest_rank(run.game).number());
            self.ranks_won[run.game as usize] = self.ranks_won[run.game as usize].max(won);
        }
    }

    pub fn encode(&self, writer: &mut Writer<'_>) {
        for &game in GameId::ALL {
            if self.ranks_won[game as usize] > 0 {
                writer.entry(game.name(), &self.ranks_won[game as usize]);
            }
            for index in game.perks().filter(|&index| self.has_found(game, index)) {
                writer.entry(game.perk(index).id, &());
            }
        }
    }

    pub fn merge(&mut self, body: &[u8]) -> Option<()> {
        let mut merged = *self;
        for entry in entries(body)? {
            if let Some(game) = GameId::from_name(entry.id) {
                let won = &mut merged.ranks_won[game as usize];
                *won = read::<u8>(entry.value)?.max(*won);
            } else if let Some((game, index)) = find_perk(entry.id) {
                merged.found[game as usize] |= 1 << index;
            }
        }
        *self = merged;
        Some(())
    }
}

fn find_perk(id: &str) -> Option<(GameId, u8)> {
    GameId::ALL.iter().find_map(|&game| Some((game, game.find_perk(id)?)))
}

pub fn is_known(entry: &ItemEntry<'_>) -> bool {
    GameId::from_name(entry.id).is_some() || find_perk(entry.id).is_some()
}
