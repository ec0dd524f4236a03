//! The rows that every game's stages are held to: random buttons, and the skilled player.

use lob_core::inspect::{Random, kept_solution};
use lob_core::stages::{SolutionStep, Stage};
use lob_core::{Button, Start};

use crate::artillery::is_won_by_direct_shots;
use crate::players;
use crate::rig::{Rig, TAP_MS};
use crate::table::{Table, median, percent};
use crate::timing::SKILLED;

/// Random buttons may win this many stages at the start of a set.
const EASY_STAGES: usize = 2;
/// The share of tries that random buttons may win. A puzzle of two shots can fall to luck.
const MAX_LUCKY_PERCENT: f32 = 3.0;
const MAX_MEDIAN_TRIES: u32 = 5;
/// A player who has not finished by then is counted as taking this many.
const MAX_TRIES: u32 = 12;
/// Random buttons are given as long as a stage should last.
const MASHING_MS: u64 = 5 * 60_000;

pub fn add(table: &mut Table<'_>) {
    for set in ["tour", "puzzles"] {
        let stages = table.stages(set);
        if !stages.is_empty() {
            add_random_row(table, set, &stages[EASY_STAGES..]);
            add_skilled_rows(table, set, &stages);
        }
    }
}

fn add_random_row(table: &mut Table<'_>, set: &str, stages: &[&str]) {
    let tries_each = table.games(50, 4) as usize;
    let mut random = Random::new(0);
    let mut wins = 0;
    for &id in stages {
        let is_won = |&seed: &u64| mash(table.start(Start::Stage(id), seed), &mut random) > 0;
        wins += (0..tries_each as u64).filter(is_won).count();
    }
    let tries = tries_each * stages.len();
    let share = percent(wins, tries);
    table.row(
        &format!("random buttons, {set}, after the first two"),
        &format!("wins {share:.1}% of {tries} tries"),
        &format!("{MAX_LUCKY_PERCENT}% at most"),
        Some(share <= MAX_LUCKY_PERCENT),
    );
}

/// Holds a puzzle that is not built in to the goals of those that are, and names the first that it misses.
pub fn check_puzzle(stage: &Stage, solution: &[SolutionStep]) -> Result<(), &'static str> {
    const TRIES: usize = 100;
    let mut random = Random::new(0);
    let mut stars = |is_jittered: bool| {
        let mut rig = Rig::in_stage(stage, 1);
        if is_jittered {
            follow_with_jitter(&mut rig, solution, &mut random);
        } else {
            solution.iter().for_each(|&step| rig.follow(step));
        }
        rig.settle();
        rig.stars()
    };
    if stars(false) < 3 {
        return Err("its solution does not earn three stars");
    }
    if (0..TRIES).filter(|_| stars(true) > 0).count() < TRIES / MAX_MEDIAN_TRIES as usize {
        return Err("the skilled player needs too many tries");
    }
    let lucky = (0..TRIES).filter(|_| mash(Rig::in_stage(stage, 1), &mut random) > 0).count();
    if percent(lucky, TRIES) > MAX_LUCKY_PERCENT {
        return Err("random buttons win it");
    }
    if is_won_by_direct_shots(|| Rig::in_stage(stage, 1)) {
        return Err("direct shots win it");
    }
    Ok(())
}

/// Presses random buttons until the round ends or time is up, and returns the stars earned.
fn mash(mut rig: Rig, random: &mut Random) -> u8 {
    let buttons: Vec<Button> =
        Button::ALL.into_iter().filter(|&button| button != Button::Y).collect();
    while !rig.is_over() && rig.console().now_ms() < MASHING_MS {
        rig.hold(random.pick(&buttons), random.between(TAP_MS as i32, 1600) as u32);
    }
    rig.stars()
}

fn add_skilled_rows(table: &mut Table<'_>, set: &str, stages: &[&str]) {
    let players = table.games(21, 5);
    let mut medians = Vec::new();
    let mut means = Vec::new();
    let mut total_ms = 0;
    for (index, &id) in (0..).zip(stages) {
        let tries_of = |player: u64| {
            count_tries(table, set, id, &mut Random::new(player << 8 | index), &mut total_ms)
        };
        let mut tries: Vec<u32> = (0..players).map(tries_of).collect();
        means.push(tries.iter().sum::<u32>() as f32 / players as f32);
        medians.push(median(&mut tries));
    }
    let first_tries = medians.iter().filter(|&&tries| tries == 1).count();
    let most = medians.iter().max().unwrap_or(&0);
    let minutes = total_ms / players / 60_000;
    table.row(
        &format!("skilled player, {set}: median tries at each stage"),
        &format!(
            "1 at {first_tries} of {} stages, and {most} at most; {minutes} minutes in all",
            medians.len()
        ),
        &format!("{MAX_MEDIAN_TRIES} at most"),
        Some(medians.iter().all(|&tries| tries <= MAX_MEDIAN_TRIES)),
    );
    if set == "tour" {
        let (early, late) = means.split_at(means.len() / 2);
        let [early, late] = [early, late].map(|half| half.iter().sum::<f32>() / half.len() as f32);
        table.row(
            "skilled player, tour: mean tries in each half",
            &format!("{early:.2}, then {late:.2}"),
            "more in the second",
            Some(late > early),
        );
    }
}

/// How many tries one player takes to finish a stage. Their time is added to `total_ms`.
fn count_tries(
    table: &Table<'_>,
    set: &str,
    id: &str,
    random: &mut Random,
    total_ms: &mut u64,
) -> u32 {
    let is_finished = |_: &u32| {
        let mut rig = table.start(Start::Stage(id), random.bits().into());
        match set {
            "tour" => (players(table.game).play_skilled)(&mut rig, random),
            _ => follow_with_jitter(&mut rig, kept_solution(id), random),
        }
        *total_ms += rig.console().now_ms();
        rig.settle();
        rig.stars() > 0
    };
    (1..MAX_TRIES).find(is_finished).unwrap_or(MAX_TRIES)
}

/// Plays a solution with a person's timing errors. Taps stay exact, because a person counts them.
fn follow_with_jitter(rig: &mut Rig, steps: &[SolutionStep], random: &mut Random) {
    for &step in steps {
        rig.follow(match step {
            SolutionStep::Wait(ms) if u32::from(ms) > TAP_MS => {
                SolutionStep::Wait(SKILLED.jittered(ms.into(), random) as u16)
            }
            other => other,
        });
    }
}
