//! The player's best try is kept as a ghost, which does what they did.

use super::super::progress::ghosts::GhostOwner;
use super::super::script::{Script, kept_solution};
use super::*;
use crate::games::common::Game;
use crate::games::common::ghost::{GhostName, GhostStanding};
use crate::games::stages::StageId;

/// Plays a stage's solution as the player. Returns what a power cut at the very tick of
/// its result would leave.
fn play(console: &mut Console, stage: StageId, mut each_tick: impl FnMut(&Console)) -> Items {
    console.play_from(stage.info().game, Start::Stage(stage.info().id)).unwrap();
    console.script = Some(Script::new(kept_solution(stage), console.now_ms()));
    loop {
        let output = console.tick();
        each_tick(console);
        if console.attempt.unwrap().result.is_some() {
            assert!(output.is_time_to_save);
            return items(console);
        }
    }
}

#[test]
fn a_ghost_keeps_level_with_the_same_presses_in_every_stage_that_has_one() {
    let has_ghost = |stage: &StageId| stage.info().ghost_steps > 0 && !stage.info().has_rival;
    for stage in StageId::ALL.into_iter().filter(has_ghost) {
        let id = stage.info().id;
        let saved = play(&mut Box::new(Console::new(1)), stage, |console| {
            assert_eq!(console.attempt.unwrap().notes.ghost, None);
        });
        play(&mut console_with(&saved, 1), stage, |console| {
            let ghost = console.attempt.unwrap().notes.ghost.expect(id);
            assert_eq!(ghost.name, GhostName::Best);
            match ghost.standing {
                GhostStanding::Score { theirs, own } => assert_eq!(theirs, own, "{id}"),
                GhostStanding::Race { platform, ticks_to_next } => {
                    let Current::Hop(hop) = &console.active.current else { panic!() };
                    // Its times are rounded up to a pair of ticks.
                    let soon = platform + u32::from(ticks_to_next == Some(1));
                    assert!([platform, soon].contains(&hop.platform()), "{id}");
                }
            }
        });
        if stage.info().game == GameId::Archery {
            let console = console_with(&saved, 1);
            let splits = console.progress.ghosts.splits(GhostOwner::of_stage(stage)).unwrap();
            assert_eq!(splits.last(), Some(&console.progress.bests[stage.index()].score), "{id}");
        }
    }
}

#[test]
fn a_ghost_changes_nothing_in_the_round() {
    let stage = StageId::named("jelly");
    let mut console = Box::new(Console::new(1));
    let saved = play(&mut console, stage, |_| {});
    let mut again = console_with(&saved, 1);
    play(&mut again, stage, |_| {});
    assert_eq!(again.active.stage_report(), console.active.stage_report());
}

#[test]
fn of_two_ghosts_a_merge_keeps_the_quicker_in_hop_and_the_higher_in_archery() {
    for (id, better, worse) in [("jelly", 100, 120), ("windfalls", 12, 10)] {
        let owner = GhostOwner::of_stage(StageId::named(id));
        let [better, worse] = [better, worse].map(|step| {
            let mut console = Box::new(Console::new(0));
            console.progress.ghosts.submit(owner, &[step, 2 * step, 3 * step]);
            items(&console)
        });
        assert_eq!(items(&console_with(&[better.clone(), worse.clone()].concat(), 0)), better);
        assert_eq!(items(&console_with(&[worse, better.clone()].concat(), 0)), better);
    }
}
