//! Stages from the command line and on the handheld, and the balance table.

use std::process::Command;

use lob_tests::handheld::{BOARDS, Scenario};
use object::{Object, ObjectSymbol};

use crate::command::{Folder, play};
use crate::handheld::assert_desktop_agrees;

#[test]
fn a_demo_plays_a_stage_to_its_results_unless_it_is_told_how_long() {
    let folder = Folder::new();
    let summary = folder.json("demo artillery --stage headwind");
    assert_eq!((&summary["stars"], &summary["screen"]), (&3.into(), &"artillery-results".into()));
    assert!(summary["time_ms"].as_u64() < Some(20_000));
    let summary = folder.json("demo artillery --stage headwind --seconds 1");
    assert_eq!((&summary["stars"], &summary["time_ms"]), (&0.into(), &1000.into()));
    assert!(folder.json("demo artillery --seconds 1")["stars"].is_null());
    folder.refuses("demo hop --stage headwind", 2, &["no stage called `headwind`", "lob list hop"]);
    folder.refuses("demo hop --stage a --mode b", 2, &["--stage", "--mode"]);
}

#[test]
fn a_replay_starts_in_a_stage_and_gives_its_stars() {
    let replay = "lob-replay 1\nrules 3\nseed 1\ngame artillery stage first-shot\n100 a down\n640 a up\n9000 end";
    assert_eq!(play(replay).0["stars"], 3);
    let folder = Folder::with("game", replay.replace("rules 3\n", ""));
    folder.refuses("replay game", 2, &["`stage`", "add the line `rules 3`"]);
}

#[test]
fn the_short_form_of_the_balance_table_meets_its_goals() {
    let output =
        Command::new(env!("CARGO_BIN_EXE_playtest")).args(["balance", "short"]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
}

#[test]
#[ignore = "needs the firmware and Node"]
fn two_puzzles_an_unlock_and_wearing_it_all_outlast_a_power_cut() {
    let folder = Folder::with("flash", vec![0xFF; 2 << 20]);
    let start = |presses: &str| {
        let mut scenario = Scenario::new(BOARDS[0], presses);
        scenario.flash = Some(folder.path("flash"));
        scenario.pictures = vec![scenario.end_ms - 60.0];
        scenario.draw_only_pictures().run()
    };
    let first = start("@artillery @puzzles a a:540 6000 a 2200 a a 200 up*18 a:518 6500");
    assert_eq!(assert_desktop_agrees(&first, "puzzles"), ["artillery-results"]);

    let later = start("a a 300");
    assert_eq!(assert_desktop_agrees(&later, "carried-on"), ["map"]);
    let hex = |text: &str| text.bytes().map(|byte| format!("{byte:02x}")).collect::<String>();
    let replay = later.replay(0);
    for kept in ["first-shot\x01\x07", "over-the-hill\x01\x07", "\x05party", "headwind"] {
        assert!(replay.contains(&hex(kept)), "{kept:?} is not in {replay}");
    }
}

#[test]
#[ignore = "needs the firmware"]
fn kept_solutions_stay_out_of_the_firmware() {
    let has = |program: &[u8], name: &str| {
        let symbols = object::File::parse(program).unwrap();
        symbols.symbols().any(|symbol| symbol.name().unwrap().contains(name))
    };
    let desktop = std::fs::read(env!("CARGO_BIN_EXE_lob-headless")).unwrap();
    let firmware = std::fs::read(lob_tests::repository("target/lob-picosystem.elf")).unwrap();
    assert!(
        has(&desktop, "kept_solution")
            && has(&firmware, "lob_core")
            && !has(&firmware, "kept_solution")
    );
}
