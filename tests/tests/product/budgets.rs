//! Cycles and memory in the emulator, which are the same on every run. `cargo xtask firmware` checks the flash.

use lob_tests::handheld::{PICOPAD, Run, Scenario};
use lob_tests::profile::static_bytes;
use lob_tests::scenes::{self, LONGEST_GAP_MS, RAM_BUDGET, Scene};

use crate::command::play;

fn assert_within_ram(name: &str, scenario: &Scenario, run: &Run) {
    let (statics, stack) = (static_bytes(&scenario.elf()), u64::from(run.deepest_stack));
    assert!(statics + stack <= RAM_BUDGET, "{name}: {statics} of statics, and {stack} of stack");
}

/// The Picopad is the slowest board.
pub fn assert_it_keeps_up(scene: &Scene) {
    let scenario = scene.scenario(PICOPAD);
    let run = scenario.run();
    let figures = scene.figures(&run);
    println!("{}: {figures:.2?}", scene.name);
    assert!(scene.is_met_by(&figures), "{}: {figures:?}", scene.name);
    assert_within_ram(&scene.name, &scenario, &run);
    play(&run.replay(scene.end_ms as u64));
}

#[test]
#[ignore = "needs the firmware and Node"]
fn level_4_thinks_among_sixteen_within_its_cycles() {
    assert_it_keeps_up(&scenes::named("Level 4 thinking among 16"));
}

#[test]
#[ignore = "needs the firmware and Node"]
fn the_deepest_stacks_are_within_the_ram() {
    let deepest = |(name, scenario): (&'static str, Scenario)| {
        let run = scenario.run();
        println!("{name}: {} bytes", run.deepest_stack);
        (name, scenario, run)
    };
    let runs: Vec<_> = scenes::deep_stacks(PICOPAD).into_iter().map(deepest).collect();
    runs.iter().for_each(|(name, scenario, run)| assert_within_ram(name, scenario, run));
}

#[test]
#[ignore = "needs the firmware and Node"]
fn the_busiest_scene_keeps_its_frames() {
    assert_it_keeps_up(&scenes::busiest_match());
}

#[test]
#[ignore = "needs the firmware and Node"]
fn the_largest_sprites_keep_their_frames() {
    assert_it_keeps_up(&scenes::named("bank-shot").part(7100.0, 2000.0));
}

#[test]
#[ignore = "needs the firmware and Node"]
fn a_chain_of_ten_keeps_its_frames() {
    assert_it_keeps_up(&scenes::named("A chain of ten among 16").part(8000.0, 3000.0));
}

#[test]
#[ignore = "needs the firmware and Node"]
fn no_frame_is_late_while_a_round_is_started_or_continued() {
    for name in ["Starting 16: caverns", scenes::SLOWEST_GROUNDS[0], scenes::SLOWEST_GROUNDS[2]] {
        let whole = scenes::named(name);
        let scene = whole.part(whole.from_ms, 600.0);
        let figures = scene.figures(&scene.scenario(PICOPAD).run());
        assert!(figures.longest_gap_ms <= LONGEST_GAP_MS, "{name}: {figures:?}");
    }
}

#[test]
#[ignore = "needs the firmware and Node"]
fn the_slowest_boss_keeps_its_frames() {
    assert_it_keeps_up(&scenes::named("the-twins").part(650.0, 2000.0));
}

#[test]
#[ignore = "needs the firmware and Node"]
fn the_busiest_build_of_each_game_keeps_its_frames() {
    for (index, from_ms) in [(0, 11_400.0), (2, 50_300.0), (4, 17_300.0)] {
        let (game, seed, round, perks) = scenes::BUSIEST[index];
        let scene = Scene::of_build(game, seed, round, &perks).part(from_ms, 1500.0);
        let scenario = scene.scenario(PICOPAD);
        let run = scenario.run();
        let figures = scene.figures(&run);
        assert!(scene.is_met_by(&figures), "{}: {figures:?}", scene.name);
        assert_within_ram(&scene.name, &scenario, &run);
        let (summary, _) = play(&run.replay(scene.end_ms as u64));
        assert_eq!(
            (summary["screen"].as_str(), summary["run"]["perks"].clone()),
            (Some(game.name()), perks.into())
        );
    }
}

#[test]
#[ignore = "needs the firmware and Node"]
fn the_busiest_menus_let_the_processor_sleep() {
    assert_it_keeps_up(&scenes::named("Title"));
    assert_it_keeps_up(&scenes::named("Artillery's menu"));
}
