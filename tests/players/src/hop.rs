//! Hop's scripted players.

mod run_jump;

use lob_core::inspect::hop::{Fork, HopRound, JumpLine, Platform, SECRET_TICKS, Stance};
use lob_core::inspect::{self, Random};
use lob_core::stages::Goal;
use lob_core::stages::hop::HopGoal;
use lob_core::{Button, Start};

use crate::Players;
use crate::rig::Rig;
use crate::table::{Table, median, percent};
use crate::timing::{ORDINARY, Reflexes, SKILLED, misjudgement};

pub const PLAYERS: Players =
    Players { add_recipe_rows, play_skilled, play_ordinary, play_perfectly };

/// The step in which a player waits for a good moment. It is three ticks.
const STEP_MS: u32 = 50;
/// How long the skilled player watches something move, before trusting where it will be.
const WATCHING_MS: u32 = 250;

fn round(rig: &Rig) -> &HopRound {
    inspect::hop_round(rig.console()).expect("a round has been started")
}

/// Waits for a good moment to jump, and returns the press in milliseconds. `None` if the wait has
/// ended in a fall.
fn await_moment(rig: &mut Rig, aim: f32, wait_ticks: u32) -> Option<f32> {
    while !rig.is_over() && inspect::is_awaiting_player(rig.console()) {
        let HopRound { hopper, course, .. } = round(rig);
        let target = hopper.target(course);
        let (_, press_ms) = hopper.lead(target, wait_ticks, aim);
        if hopper.is_good_moment(target, wait_ticks, press_ms) {
            return Some(press_ms);
        }
        rig.wait(STEP_MS);
    }
    None
}

/// Looks at the next jump for as long as it needs, and returns the aim.
fn look(rig: &mut Rig, reflexes: Reflexes) -> f32 {
    let HopRound { hopper, course, perks, .. } = round(rig);
    let target = hopper.target(course);
    let needs_watching = hopper.needs_timing(target);
    let is_in_run = perks.is_some() && round(rig).is_players_move();
    let aim = if is_in_run { run_jump::choose(rig, reflexes) } else { target.safest_aim() };
    if needs_watching {
        rig.wait(WATCHING_MS);
    }
    aim
}

/// Plays with a person's timing, and returns how many platforms were reached. `leads` is whether
/// the player allows for what platforms do. One who does not jumps for what is there now, as if
/// every platform were plain.
fn play_by_eye(rig: &mut Rig, leads: bool, random: &mut Random) -> u32 {
    while rig.ready() {
        rig.wait(SKILLED.reaction_ms);
        let HopRound { hopper, course, .. } = round(rig);
        let target = hopper.target(course);
        if !leads {
            let plain = |platform| Platform { look: Platform::FIRST.look, ..platform };
            let from = Stance { platform: plain(hopper.stance.platform), ..hopper.stance };
            let press_ms = JumpLine::new(&from, plain(target.at(hopper.ticks))).press_ms(0.0);
            rig.hold(Button::A, SKILLED.jittered(press_ms, random));
            continue;
        }
        let aim = look(rig, SKILLED);
        // The player means to begin in 50 ms, and both ends of the press are off by a little.
        let Some(press_ms) = await_moment(rig, aim, 3) else { continue };
        rig.wait((STEP_MS as f32 + SKILLED.jitter_ms * random.gaussian()).max(0.0) as u32);
        rig.hold(Button::A, SKILLED.jittered(press_ms, random));
        run_jump::stomp(rig, SKILLED, random);
    }
    round(rig).hopper.stance.index
}

/// Makes the same press for every jump, and returns how many platforms were reached.
fn play_fixed_press(rig: &mut Rig, press_ms: u32) -> u32 {
    while rig.ready() && round(rig).hopper.tally.jumps < 200 {
        rig.wait(SKILLED.reaction_ms);
        rig.hold(Button::A, press_ms);
    }
    round(rig).hopper.stance.index
}

fn add_recipe_rows(table: &mut Table<'_>) {
    let games = table.games(200, 50);
    let endless = |seed| table.start(Start::Mode("endless"), seed);
    let presses = || (560..=860).step_by(20);
    let fixed_press = |press_ms: u32| {
        let mut reached: Vec<u32> =
            (0..games).map(|seed| play_fixed_press(&mut endless(seed), press_ms)).collect();
        let survivors = reached.iter().filter(|&&platforms| platforms >= 6).count();
        (survivors, median(&mut reached), press_ms)
    };
    let (survivors, platforms, press_ms) = presses().map(fixed_press).max().unwrap_or_default();
    let by_eye = |leads| {
        let run = |seed| play_by_eye(&mut endless(seed), leads, &mut Random::new(seed));
        median(&mut (0..games).map(run).collect::<Vec<u32>>())
    };
    let skilled = by_eye(true);
    let without_leading = by_eye(false);
    let is_won_by_fixed_press = |&id: &&str| {
        presses().any(|press_ms| {
            let mut rig = table.start(Start::Stage(id), 1);
            play_fixed_press(&mut rig, press_ms);
            rig.stars() > 0
        })
    };
    let won = table.stages("tour").into_iter().filter(is_won_by_fixed_press).count();
    let is_won_without_leading = |&id: &&str| {
        let wins = (0..5).filter(|&seed| {
            let mut rig = table.start(Start::Stage(id), seed);
            play_by_eye(&mut rig, false, &mut Random::new(seed));
            rig.stars() > 0
        });
        wins.count() >= 3
    };
    let won_without_leading: Vec<&str> =
        table.stages("tour").into_iter().filter(is_won_without_leading).collect();
    let share = percent(survivors, games as usize);
    let measured =
        format!("{press_ms} ms survives six jumps on {share:.0}% of courses; median {platforms}");
    table.row("one fixed press", &measured, "25% at most", Some(share <= 25.0));
    table.row("one fixed press, tour", &format!("finishes {won} stages"), "none", Some(won == 0));
    table.row(
        "judges each gap, but treats every platform as plain",
        &format!(
            "{without_leading} platforms in Endless (median), against the skilled player's {skilled}"
        ),
        "under half",
        Some(2 * without_leading < skilled),
    );
    table.row(
        "the same, tour",
        &format!(
            "usually finishes {}: {}",
            won_without_leading.len(),
            won_without_leading.join(", ")
        ),
        "half at most",
        Some(won_without_leading.len() <= 12),
    );
}

fn play_skilled(rig: &mut Rig, random: &mut Random) {
    play_by_eye(rig, true, random);
}

/// Misjudges each new gap, unless the ring shows where it will land. After a fall it knows the
/// press that was needed, from the gauge.
fn play_ordinary(rig: &mut Rig, random: &mut Random) {
    let mut last_jump = None;
    while rig.ready() {
        rig.wait(ORDINARY.reaction_ms);
        let HopRound { hopper, course, .. } = round(rig);
        let (index, target) = (hopper.stance.index, hopper.target(course));
        let has_ring =
            target.has_ring || course.stage().is_some_and(|stage| index < stage.guided.into());
        let is_known = last_jump.replace(index) == Some(index) || has_ring;
        let error = if is_known { 0.0 } else { misjudgement(random) * target.gap as f32 };
        let aim = look(rig, ORDINARY);
        let Some(press_ms) = await_moment(rig, aim + error, 3) else { continue };
        rig.wait(ORDINARY.jittered(STEP_MS as f32, random));
        rig.hold(Button::A, ORDINARY.jittered(press_ms, random));
        run_jump::stomp(rig, ORDINARY, random);
    }
}

fn play_perfectly(rig: &mut Rig, _: &mut Random) {
    while rig.ready() {
        rig.wait(4 * STEP_MS);
        let HopRound { hopper, course, .. } = round(rig);
        let goals = course.stage().map_or(&[][..], |stage| &stage.goals);
        let wants = |is_it: fn(&HopGoal) -> bool| {
            goals.iter().any(|goal| matches!(goal, Goal::Own(feat) if is_it(feat) && !hopper.has_done((*feat).into())))
        };
        let waits = hopper.is_on_secret() && wants(|feat| matches!(feat, HopGoal::Secrets(_)));
        let step = course.step(hopper.stance.index);
        let coin = step.platform(Fork::Far).coin_offset();
        let aim =
            if wants(|feat| matches!(feat, HopGoal::Coins(_))) { coin.unwrap_or(0.0) } else { 0.0 };
        if waits {
            rig.wait(SECRET_TICKS * STEP_MS / 3);
        }
        if let Some(far) = step.far {
            rig.tap([Button::Right, Button::Left][far.axis]);
        }
        if let Some(press_ms) = await_moment(rig, aim, 0) {
            rig.hold(Button::A, press_ms.round() as u32);
        }
    }
}
