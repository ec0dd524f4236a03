//! Cycles and memory in the emulator, which are the same on every run. `cargo xtask firmware` checks the flash.

use lob_tests::handheld::{BOARDS, Scenario};
use lob_tests::profile::static_bytes;
use lob_tests::scenes::{CHAIN, RAM_BUDGET, SHIP, THINKING};

use crate::command::play;

#[test]
#[ignore = "needs the firmware and Node"]
fn the_heaviest_scene_keeps_to_its_cycles_and_its_ram() {
    let scenario = THINKING.scenario(BOARDS[0]);
    let run = scenario.run();
    let figures = THINKING.figures(&run);
    assert!(THINKING.is_met_by(&figures), "{figures:?}");
    // Reading a saved match and laying it out take the deepest stack.
    let resumed = Scenario::new(BOARDS[0], "a 50").with_a_well_used_save().run();
    let stack = run.deepest_stack.max(resumed.deepest_stack);
    assert!(
        static_bytes(&scenario.elf()) + u64::from(stack) <= RAM_BUDGET,
        "the stack reached {stack}"
    );
}

#[test]
#[ignore = "needs the firmware and Node"]
fn a_chain_of_ten_and_a_sailing_ship_keep_their_frames_and_the_desktops_checksums() {
    for scene in [CHAIN, SHIP] {
        let scenario = scene.scenario(BOARDS[0]);
        let run = scenario.run();
        let figures = scene.figures(&run);
        assert!(scene.is_met_by(&figures), "{}: {figures:?}", scene.name);
        assert!(run.log.contains(" checksum "), "{}", run.log);
        play(&run.replay((scenario.end_ms - run.epoch_ms()) as u64));
    }
}
