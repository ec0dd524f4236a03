//! Leaving a run's round and continuing it.
//!
//! The round's "moves" are how it stood when an arrow was last on the string, and the shot that was
//! then made, if any. So a shot in the air is made again, and is never taken back.

use heapless::Vec;
use serde::{Deserialize, Serialize};

use super::Archery;
use super::content::perks::PERKS;
use super::play::ArcheryPlay;
use super::rules::{ArcheryPhase, ArcheryRound, Loosed, Sight, ThingState, WaveState};
use crate::games::common::scorer::ScoreSheet;
use crate::games::common::{Game, Launch, Resumable};
use crate::stored::read;

/// A saved round is never past this wave or this time. Either would take a day of play.
const MAX_WAVE: u32 = 1 << 15;
const MAX_MS: u32 = 3_600_000;

pub type ArcheryMoves = Vec<u8, 128>;

/// This type is part of the save's format.
#[derive(Serialize, Deserialize)]
struct SavedRange {
    sheet: ScoreSheet,
    wave_index: u32,
    wave: WaveState,
    time_ms: u32,
    /// A bit for each thing that is down.
    down: u16,
    clock_ms: Option<u32>,
    sight: [i32; 2],
}

/// Each of these may take a search, and a handheld has time for only one in a tick.
#[derive(Clone, Copy)]
pub enum LoadingStep {
    Wave,
    Shot,
    Dot,
    View,
}

/// Takes a step in continuing a round from its moves, and returns the next.
pub fn load(play: &mut ArcheryPlay, step: LoadingStep) -> Option<LoadingStep> {
    let round = &mut play.round;
    match (step, read_moves(&play.moves)) {
        (LoadingStep::Wave, Some((saved, _))) => {
            round.go_to_wave(saved.wave_index as usize);
            Some(LoadingStep::Shot)
        }
        (LoadingStep::Shot, Some((saved, loosed))) => {
            round.restore_wave(saved.time_ms, saved.down);
            round.clock_ms = saved.clock_ms;
            round.sight = Sight::at_goal(saved.sight);
            loosed.into_iter().for_each(|loosed| round.shoot(loosed));
            Some(LoadingStep::Dot)
        }
        (LoadingStep::Wave | LoadingStep::Shot | LoadingStep::Dot, _) => {
            play.view.find_dot(round);
            Some(LoadingStep::View)
        }
        (LoadingStep::View, _) => {
            play.begin_view();
            None
        }
    }
}

fn read_moves(moves: &[u8]) -> Option<(SavedRange, Option<Loosed>)> {
    read::<(SavedRange, Option<Loosed>)>(moves).filter(|(saved, loosed)| {
        saved.wave_index <= MAX_WAVE
            && saved.time_ms <= MAX_MS
            && loosed.is_none_or(|loosed| loosed.is_valid(saved.time_ms))
    })
}

/// Brings `moves` up to date, after a tick.
pub fn record(round: &ArcheryRound, moves: &mut ArcheryMoves) {
    let Some(perks) = &round.perks else { return };
    let loosed = round.just_loosed();
    if round.is_reading || (round.phase != ArcheryPhase::Aim && loosed.is_none()) {
        return;
    }
    let is_down = |index: usize| matches!(round.field.things[index].state, ThingState::Down(..));
    let saved = SavedRange {
        sheet: perks.scorer.sheet,
        wave_index: (round.turn as u32).min(MAX_WAVE),
        wave: perks.wave,
        time_ms: round.field.time_ms,
        down: (0..round.field.things.len())
            .fold(0, |bits, index| bits | u16::from(is_down(index)) << index),
        clock_ms: round.clock_ms,
        sight: round.sight.goal,
    };
    _ = moves.resize_default(moves.capacity());
    let length = postcard::to_slice(&(saved, loosed), moves).map_or(0, |written| written.len());
    moves.truncate(length);
}

impl Resumable for Archery {
    fn checkpoint(&mut self, _: &mut [u8]) -> usize {
        0
    }

    fn moves(&self) -> &[u8] {
        self.play.as_ref().map_or(&[], |play| &play.moves)
    }

    fn resume(&mut self, launch: &Launch, _: &[u8], moves: &[u8]) -> Option<()> {
        self.start(launch);
        let play = self.play.as_mut()?;
        play.loading = Some(LoadingStep::Wave);
        if moves.is_empty() {
            return Some(());
        }
        let (saved, _) = read_moves(moves)?;
        play.moves = ArcheryMoves::from_slice(moves).ok()?;
        let perks = play.round.perks.as_mut()?;
        perks.scorer.restore(PERKS, saved.sheet);
        perks.wave = saved.wave;
        Some(())
    }
}
