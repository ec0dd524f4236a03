//! A run's checkpoint: the run's own state, and then any checkpoint of the round in play.

use heapless::Vec;
use serde::{Deserialize, Serialize};

use super::Run;
use super::hud::RunHud;
use super::state::{HeldPerk, MAX_COINS, MAX_HEARTS, RunState, RunStep};
use crate::games::Current;
use crate::games::common::Launch;
use crate::games::common::perks::MAX_PERKS;
use crate::games::common::runs::ROUNDS;
use crate::games::common::scorer::{Combo, MAX_SCORE, PerkMemory, ScoreSheet};

/// This type is part of the save's format. The course code, which is in the slot's header, gives
/// the rank and the character.
#[derive(Serialize, Deserialize)]
struct SavedRun<'a> {
    round: u8,
    retries: u8,
    step: RunStep,
    hearts: u8,
    coins: u16,
    score: u32,
    #[serde(borrow)]
    perks: Vec<(&'a str, PerkMemory), MAX_PERKS>,
    best: (Combo, u8),
    was_helped: bool,
    /// The round's score at the game's own checkpoint, if one follows.
    sheet: Option<ScoreSheet>,
}

impl<'a> SavedRun<'a> {
    /// Splits a checkpoint into the run and the game's part. `None` unless some release could have
    /// written it. Its perks may be unknown to this release.
    fn split(bytes: &'a [u8]) -> Option<(Self, &'a [u8])> {
        let (saved, rest) = postcard::take_from_bytes::<Self>(bytes).ok()?;
        let is_valid = usize::from(saved.round.max(saved.best.1)) < ROUNDS
            && (1..=MAX_HEARTS).contains(&saved.hearts)
            && saved.coins <= MAX_COINS
            && saved.score <= MAX_SCORE
            && !matches!(saved.step, RunStep::Over { .. })
            && saved.perks.iter().all(|(id, _)| crate::id::is_valid(id));
        is_valid.then_some((saved, rest))
    }
}

pub fn is_valid_checkpoint(bytes: &[u8]) -> bool {
    bytes.is_empty() || SavedRun::split(bytes).is_some()
}

impl Run {
    /// Writes the checkpoint, and returns its length.
    #[inline(never)]
    pub fn checkpoint(&self, current: &mut Current, buffer: &mut [u8]) -> usize {
        let state = &self.state;
        let has_game_part = self.is_in_round() && self.has_game_checkpoint;
        let saved = SavedRun {
            round: state.round,
            retries: state.retries,
            step: state.step,
            hearts: state.hearts,
            coins: state.coins,
            score: state.score,
            perks: state
                .perks
                .iter()
                .map(|held| (state.info(held.index).id, held.memory))
                .collect(),
            best: state.best,
            was_helped: state.was_helped,
            sheet: current.game().scorer().filter(|_| has_game_part).map(|scorer| scorer.sheet),
        };
        let length = postcard::to_slice(&saved, buffer).map_or(0, |written| written.len());
        if !has_game_part {
            return length;
        }
        length + current.resumable_mut().checkpoint(&mut buffer[length..])
    }

    /// Continues a new run from a checkpoint. Returns `None` if it holds a perk that this release
    /// does not have.
    #[inline(never)]
    pub fn resume(
        &mut self,
        current: &mut Current,
        launch: &Launch,
        checkpoint: &[u8],
        moves: &[u8],
    ) -> Option<()> {
        if checkpoint.is_empty() {
            return Some(());
        }
        let (saved, game_part) = SavedRun::split(checkpoint)?;
        let SavedRun {
            round, retries, step, hearts, coins, score, best, was_helped, sheet, ..
        } = saved;
        let game = self.state.game;
        let held = |&(id, memory)| Some(HeldPerk { index: game.find_perk(id)?, memory });
        let perks = saved.perks.iter().map(held).collect::<Option<_>>()?;
        let state = RunState {
            round,
            retries,
            step,
            hearts,
            coins,
            score,
            perks,
            best,
            was_helped,
            ..RunState::new(game, launch.course)
        };
        *self = Self::with_state(state, launch);
        if !self.is_in_round() {
            return Some(());
        }
        self.has_game_checkpoint = !game_part.is_empty();
        self.launch_round(sheet, |launch| {
            current.resumable_mut().resume(launch, game_part, moves)
        })?;
        // The moves may have brought a later score with them.
        self.hud = RunHud::new(current.game().scorer()?);
        Some(())
    }
}
