//! Checks that the tour cannot be won by repeating one press of A.

use lob_core::inspect::artillery::FULL_CHARGE_MS;
use lob_core::{Button, Start};

use super::{MAX_TURNS, battle};
use crate::rig::Rig;
use crate::table::{FRESH_SEEDS, Table, percent};

/// The first fights only teach the press and the aim.
const LESSONS: usize = 2;
/// A fight counts as won by a hold that wins this often. A rival can lose by its own bad luck.
pub const WINNING_PERCENT: f32 = 10.0;

pub fn add(table: &mut Table<'_>) {
    let fights = &table.stages("tour")[LESSONS..];
    let step_ms = if table.is_sample { 200 } else { 25 };
    let games = table.games(100, 20);
    let rates = fights.iter().map(|id| {
        let start = |seed| table.start(Start::Stage(id), FRESH_SEEDS + seed);
        (best_hold_wins(start, step_ms, games), *id)
    });
    let rates: Vec<(usize, &str)> = rates.collect();
    let won =
        rates.iter().filter(|rate| percent(rate.0, games as usize) >= WINNING_PERCENT).count();
    let Some(&(most, id)) = rates.iter().max() else { return };
    table.row(
        "never aims, walks or chooses a weapon, and repeats its best hold",
        &format!(
            "wins {won} of {} fights; its best is {:.0}% of tries, at {id}",
            fights.len(),
            percent(most, games as usize)
        ),
        "none after the first two",
        Some(won == 0),
    );
}

/// Finds the hold that wins most on a few seeds, and returns its wins on `games` others.
pub fn best_hold_wins(start: impl Fn(u64) -> Rig, step_ms: usize, games: u64) -> usize {
    const SCOUTING_GAMES: u64 = 2;
    let wins = |hold_ms: u32, seeds: std::ops::Range<u64>| {
        seeds.filter(|&seed| is_won(start(seed), hold_ms)).count()
    };
    let holds = (150..=FULL_CHARGE_MS).step_by(step_ms);
    let promising = holds.filter(|&hold_ms| wins(hold_ms, 0..SCOUTING_GAMES) > 0);
    let best = promising.max_by_key(|&hold_ms| wins(hold_ms, SCOUTING_GAMES..12));
    best.map_or(0, |hold_ms| wins(hold_ms, 12..12 + games))
}

fn is_won(mut rig: Rig, hold_ms: u32) -> bool {
    while rig.ready() && battle(&rig).turn < MAX_TURNS {
        rig.hold(Button::A, hold_ms);
    }
    rig.stars() > 0
}
