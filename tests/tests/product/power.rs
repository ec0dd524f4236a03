//! The handheld when it loses its power, is left alone, runs low, freezes or crashes.

use std::path::Path;

use lob_core::SCREEN_SIZE;
use lob_core::runner::Line;
use lob_tests::handheld::{BOARDS, Failure, PICO_2, Run, Scenario};
use lob_tests::{is_thorough, released_saves, repository};
use object::{Object, ObjectSection, ObjectSymbol};

use crate::command::Folder;
use crate::handheld::assert_desktop_agrees;

const SAVE: std::ops::Range<usize> = 0x10_0000..0x12_0000;

fn keep_pictures(run: &Run, name: &str) {
    for (index, (_, picture)) in run.pictures().enumerate() {
        picture.write(&repository(&format!("target/handheld-{name}-{index}.png")));
    }
}

pub fn saved(run: &Run) -> Vec<String> {
    run.replay(0).lines().filter_map(|line| line.strip_prefix("saved ")).map(String::from).collect()
}

#[test]
#[ignore = "needs the firmware and Node"]
fn a_record_outlasts_a_power_cut_and_a_new_uf2_on_flash_that_another_program_had_filled() {
    let folder = Folder::with(
        "flash",
        (0..2 << 20)
            .map(|index: u32| (index.wrapping_mul(0x9E37_79B1) >> 13) as u8)
            .collect::<Vec<_>>(),
    );
    let start = |presses: &str, loads_uf2| {
        let mut scenario = Scenario::new(BOARDS[0], presses);
        scenario.flash = Some(folder.path("flash"));
        scenario.loads_uf2 = loads_uf2;
        scenario.pictures = vec![scenario.end_ms - 60.0];
        scenario.watched_pixel = Some((12, 100));
        scenario.run()
    };
    // The region is searched and cleared before the title.
    // Then a jump that lands, one that does not, and initials.
    let first = start("2600 @hop @endless a a:600 800 a:1100 2600 up up 1150", true);
    let title = first.frames_from(first.epoch_ms());
    let gaps_ms = title.windows(2).map(|pair| pair[1].end_ms - pair[0].end_ms);
    let longest_gap_ms = gaps_ms.fold(0.0, f64::max);
    println!(
        "the title took {:.0} ms, and the longest gap is {longest_gap_ms:.0}",
        title[0].end_ms
    );
    assert!(longest_gap_ms < 34.0);
    // Meanwhile a page was up, and lit.
    let page = &first.frames_from(0.0)[0];
    assert!(page.end_ms < title[0].end_ms - 1000.0 && page.pixel != title[0].pixel);
    assert!(saved(&first).is_empty());
    assert_eq!(assert_desktop_agrees(&first, "record"), ["hop-results"]);
    let score = crate::command::play(&first.replay(20_000)).0["score"].as_u64().unwrap();
    let record = serde_json::json!({"hop-endless-2": [{"initials": "CAA", "score": score}]});

    for loads_uf2 in [false, true] {
        let later = start("up x 100", loads_uf2);
        assert_eq!(crate::command::play(&later.replay(100)).0["saved"]["records"], record);
        assert_eq!(assert_desktop_agrees(&later, "kept"), ["records"]);
        assert!(later.flash_writes_ms.is_empty());
    }
    let flash = std::fs::read(folder.path("flash")).unwrap();
    let is_untouched =
        |index: usize| flash[index] == ((index as u32).wrapping_mul(0x9E37_79B1) >> 13) as u8;
    assert!((SAVE.start - 4096..SAVE.start).chain(SAVE.end..flash.len()).all(is_untouched));
}

/// A folder whose file `flash` is a handheld's flash with this desktop save in it.
fn flash_with(save: &Path) -> Folder {
    let file = std::fs::read(save).unwrap();
    let mut flash = vec![0xFF; 2 << 20];
    flash[SAVE.start..][..file.len() - 16].copy_from_slice(&file[16..]);
    Folder::with("flash", flash)
}

/// Powers a handheld on with the flash in `folder`, and cuts the power after these presses.
fn power_on(board: &'static str, folder: &Folder, presses: &str) -> Run {
    let mut scenario = Scenario::new(board, presses);
    scenario.flash = Some(folder.path("flash"));
    // Converting a long match at start-up can put the title off by a second or more.
    scenario.is_on_game_clock = true;
    scenario.pictures = vec![scenario.end_ms - 60.0];
    scenario.draw_only_pictures().run()
}

/// `LOB_THOROUGH=1` makes it every save, and not one in ten.
#[test]
#[ignore = "needs the firmware and Node"]
fn a_released_save_is_migrated_on_the_handheld_and_its_match_goes_on() {
    let step = if is_thorough() { 1 } else { 10 };
    for (index, path) in released_saves().into_iter().enumerate().step_by(step) {
        println!("{}", path.display());
        let folder = flash_with(&path);
        let board = BOARDS[index / step % 2];
        // A long match takes up to a second to load.
        let first = power_on(board, &folder, "a 300 a 1500 a 200");
        assert!(!first.flash_writes_ms.is_empty());
        assert_eq!(assert_desktop_agrees(&first, "continue"), ["artillery"]);

        // The desktop's reading of these is checked against what that release held.
        let expected = migrated_items(&path.with_extension("txt"));
        let later = power_on(board, &folder, "100");
        assert_eq!([saved(&first), saved(&later)], [expected.clone(), expected]);
    }
}

/// `LOB_THOROUGH=1` makes it every save, and not only one whose match is soon over.
#[test]
#[ignore = "needs the firmware and Node"]
fn a_released_saves_match_can_be_finished_on_the_handheld() {
    // Shots at the fighter's own feet soon end it.
    let presses =
        |shots: usize| format!("a 300 a 1500 a {}", "down:3000 a:300 6000 ".repeat(shots));
    let shots_needed = |path: &Path| {
        let is_enough = |&shots: &usize| {
            let folder = Folder::with("save", std::fs::read(path).unwrap());
            let mut play = folder.command("play --seed 1 --save save --record game");
            assert!(play.env("LOB_PRESSES", presses(shots)).status().unwrap().success());
            folder.json("replay game")["screen"] == "artillery-results"
        };
        (1..60).find(is_enough).unwrap()
    };
    let quickest = repository("tests/fixtures/0.2.0/saves/dynamite.save");
    for path in if is_thorough() { released_saves() } else { vec![quickest] } {
        let shots = shots_needed(&path);
        println!("{}: {shots} shots", path.display());
        let run = power_on(BOARDS[0], &flash_with(&path), &presses(shots));
        assert_eq!(assert_desktop_agrees(&run, "finished"), ["artillery-results"]);
    }
}

#[test]
#[ignore = "needs the firmware and Node"]
fn a_win_followed_at_once_by_a_power_cut_keeps_its_stars() {
    let presses = "@artillery @puzzles a 500 a:540";
    let folder = Folder::with("flash", vec![0xFF; 2 << 20]);
    let start = |presses: &str| {
        let mut scenario = Scenario::new(BOARDS[0], presses);
        scenario.flash = Some(folder.path("flash"));
        scenario
    };
    let whole = Scenario::new(BOARDS[0], &format!("{presses} 3000")).draw_only_pictures().run();
    let stars_at = |ms: u64| crate::command::play(&whole.replay(ms)).0["stars"].clone();
    let won_ms = (1500..5000).step_by(50).find(|&ms| stars_at(ms) == 3).unwrap();
    let mut cut = start(presses);
    cut.end_ms = whole.epoch_ms() + won_ms as f64 + 50.0;
    let cut = cut.draw_only_pictures().run();
    assert_eq!(crate::command::play(&cut.replay(won_ms + 50)).0["screen"], "artillery");
    let saved = &crate::command::play(&start("100").run().replay(100)).0["saved"];
    assert_eq!(saved["stars"], serde_json::json!({"first-shot": 3}));
}

#[test]
#[ignore = "needs the firmware and Node"]
fn the_watchdog_restarts_a_hung_main_loop_and_the_player_is_told() {
    let mut scenario = Scenario::new(BOARDS[1], "2600");
    scenario.failure = Some((400.0, Failure::Hang));
    scenario.pictures = vec![2900.0];
    let run = scenario.run();
    keep_pictures(&run, "freeze");
    assert!(
        matches!(&run.endings[..], [(2380.0..2401.0, by)] if by == "watchdog"),
        "{:?}",
        run.endings
    );
    assert_eq!(run.log.matches("restarted after a freeze").count(), 1, "{}", run.log);
}

#[test]
#[ignore = "needs the firmware and Node"]
fn a_stack_overflow_is_called_one_and_restarts_either_chip_in_a_tenth_of_a_second() {
    for board in [BOARDS[1], PICO_2] {
        let mut scenario = Scenario::new(board, "600");
        scenario.failure = Some((400.0, Failure::Overflow));
        scenario.pictures = vec![950.0];
        let run = scenario.run();
        keep_pictures(&run, "overflow");
        assert!(matches!(run.endings[..], [(500.0..505.0, _)]), "{board}: {:?}", run.endings);
        assert!(run.log.contains("restarted after a stack overflow"), "{}", run.log);
    }
}

/// `tests/fixtures/0.1.0/README.md` says how it was made.
#[test]
#[ignore = "needs the firmware and Node"]
fn a_region_that_the_released_firmware_wrote_opens_whole_on_both_chips() {
    let path = repository("tests/fixtures/0.1.0/handheld.region");
    for board in [BOARDS[0], PICO_2] {
        let mut scenario =
            Scenario::new(board, "a 300 a 100 a 200").with_save(&std::fs::read(&path).unwrap());
        scenario.pictures = vec![scenario.end_ms - 60.0];
        let run = scenario.draw_only_pictures().run();
        assert_eq!(assert_desktop_agrees(&run, "released"), ["artillery"]);
        assert_eq!(saved(&run), migrated_items(&path.with_extension("txt")));
    }
}

/// The items that a release exported, as this one stores them.
pub fn migrated_items(path: &Path) -> Vec<String> {
    let mut console = Box::new(lob_core::Console::new(0));
    for line in std::fs::read_to_string(path).unwrap().lines() {
        let byte = |index: usize| u8::from_str_radix(&line[2 * index..][..2], 16).unwrap();
        console.import(&(0..line.len() / 2).map(byte).collect::<Vec<u8>>()).unwrap();
    }
    let mut items = Vec::new();
    console.export(|item| items.push(Line::Saved(item).to_string().split_off(6)));
    items
}

#[test]
#[ignore = "needs the firmware and Node"]
fn a_pulsing_charger_keeps_the_bolt_until_three_seconds_after_its_last_pulse() {
    let mut scenario = Scenario::new(BOARDS[0], "y 4600");
    scenario.battery = vec![(0.0, 4150, true)];
    // The pulse falls between two readings of the cell.
    scenario.charger_pin = vec![(400.0, true), (1050.0, false), (1100.0, true)];
    let run = scenario.draw_only_pictures().run();
    let replay = run.replay(9000);
    let readings: Vec<&str> = replay.lines().filter(|line| line.contains("battery")).collect();
    assert!(
        matches!(readings[..], [first, last] if first.ends_with("charging") && !last.ends_with("charging")),
        "{replay}"
    );
    let gone_ms = readings[1].split(' ').next().unwrap().parse::<f64>().unwrap() + run.epoch_ms();
    assert!((4050.0..4650.0).contains(&gone_ms), "{gone_ms}");
}

/// Where the firmware loads a source location, and then calls the panic for an index out of bounds.
fn a_failed_bounds_check(elf: &[u8]) -> u32 {
    let file = object::File::parse(elf).unwrap();
    let panic = file
        .symbols()
        .find(|symbol| symbol.name().unwrap().contains("panic_bounds_check"))
        .unwrap();
    let text = file.section_by_name(".text").unwrap();
    let code: Vec<i64> = text
        .data()
        .unwrap()
        .as_chunks()
        .0
        .iter()
        .map(|pair| u16::from_le_bytes(*pair).into())
        .collect();
    let is_it = |(address, words): &(i64, &[i64])| {
        // `ldr r2, [pc, ...]`, and a `bl` forwards by less than 4 MiB.
        let target = address + 6 + ((words[1] & 0x3FF) << 12 | (words[2] & 0x7FF) << 1);
        (words[0] >> 8, words[1] >> 10, words[2] >> 11) == (0x4A, 0x3C, 0x1F)
            && target == panic.address() as i64 & !1
    };
    (text.address() as i64..).step_by(2).zip(code.windows(3)).find(is_it).unwrap().0 as u32
}

#[test]
#[ignore = "needs the firmware and Node"]
fn after_a_panic_the_next_start_shows_where_it_happened() {
    let mut scenario = Scenario::new(BOARDS[0], "1000");
    scenario.failure = Some((400.0, Failure::Jump(a_failed_bounds_check(&scenario.elf()))));
    scenario.pictures = vec![1300.0];
    let run = scenario.run();
    keep_pictures(&run, "panic");
    let after = |words: &str| run.log.split_once(words).expect(&run.log).1.lines().next().unwrap();
    let logged = after(" panic at ");
    let shown = after("restarted after a crash at ");
    assert!(logged.ends_with(shown) && shown.contains(".rs:"), "{}", run.log);
    let title = crate::command::play(&run.replay(500)).1;
    let picture = run.pictures().next().unwrap().1;
    let top_middle = SCREEN_SIZE * 5 + SCREEN_SIZE / 2;
    assert!(title.rgb565()[top_middle] != picture.rgb565()[top_middle]);
}

#[test]
#[ignore = "needs the firmware and Node"]
fn left_alone_it_dims_and_then_sleeps_paused_and_the_waking_press_does_nothing_else() {
    for board in BOARDS {
        // The timer leaps a minute, twice. The sleep is longer than the watchdog's patience.
        let mut scenario = Scenario::new(board, "@hop @endless a 3680 a 500 a 200");
        scenario.timer_jumps = vec![(1000.0, 60_000_000), (1300.0, 60_000_000)];
        scenario.pictures = vec![4850.0];
        let run = scenario.run();
        let duty = |at_ms| {
            let frames = run.frames_from(at_ms);
            (frames[6].lit_ms - frames[0].lit_ms) / (frames[6].end_ms - frames[0].end_ms)
        };
        assert!(duty(800.0) > 0.99 && (0.08..0.16).contains(&duty(1100.0)) && duty(4800.0) > 0.99);
        assert!(matches!(run.panel_sleeps_ms[..], [1300.0..1400.0]), "{:?}", run.panel_sleeps_ms);
        let asleep =
            run.frames.windows(2).find(|pair| pair[1].end_ms - pair[0].end_ms > 3000.0).unwrap();
        assert!(
            asleep[1].lit_ms - asleep[0].lit_ms < 1.0
                && asleep[1].busy_ms - asleep[0].busy_ms < 30.0
        );
        assert_eq!(assert_desktop_agrees(&run, "sleep"), ["paused"]);
        assert_eq!(crate::command::play(&run.replay(9000)).0["screen"], "hop");
    }
}

#[test]
#[ignore = "needs the firmware and Node"]
fn the_battery_is_shown_and_a_low_one_lights_the_led() {
    let mut scenario = Scenario::new(BOARDS[0], "2300");
    scenario.battery = vec![(0.0, 3750, true), (600.0, 3400, false)];
    scenario.pictures = vec![500.0, 1200.0];
    let run = scenario.draw_only_pictures().run();
    assert_desktop_agrees(&run, "battery");
    let replay = run.replay(3000);
    let readings: Vec<Vec<&str>> = replay
        .lines()
        .filter(|line| line.contains("battery"))
        .map(|line| line.split(' ').skip(2).collect())
        .collect();
    let is_near =
        |word: &str, millivolts: u32| word.parse::<u32>().unwrap().abs_diff(millivolts) < 5;
    assert!(
        matches!((&readings[0][..], &readings[1][..]), ([one, "charging"], [other]) if is_near(one, 3750) && is_near(other, 3400)),
        "{replay}"
    );
    assert!(matches!(run.led_ms[..], [10.0..60.0, 0.0, 0.0]), "{:?}", run.led_ms);
}

#[test]
#[ignore = "needs the firmware and Node"]
fn the_update_item_saves_and_then_restarts_as_a_drive() {
    for board in [BOARDS[1], PICO_2] {
        let run = Scenario::new(board, "y left up up a down a 100").run();
        assert!(
            matches!(&run.endings[..], [(880.0..920.0, by)] if by == "bootloader"),
            "{:?}",
            run.endings
        );
        assert!(!run.flash_writes_ms.is_empty());
    }
}

#[test]
#[ignore = "needs the firmware"]
fn the_pico_2s_image_is_laid_out_as_its_boot_rom_requires() {
    let uf2 = std::fs::read(repository("target/lob-pico2-lcd13.uf2")).unwrap();
    let words: Vec<u32> = uf2.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
    let mut image: Vec<u32> = Vec::new();
    for (index, block) in (0..).zip(words.chunks(128)) {
        let count = words.len() as u32 / 128;
        assert_eq!(
            block[..8],
            [
                0x0A32_4655,
                0x9E5D_5157,
                0x2000,
                0x1000_0000 + 256 * index,
                256,
                index,
                count,
                0xE48B_FF59
            ]
        );
        image.extend(&block[8..72]);
    }
    let stack = image[0];
    let reset = image[1];
    assert!((0x2000_0000..=0x2008_2000).contains(&stack) && stack.is_multiple_of(8));
    assert!(reset % 2 == 1 && (0x1000_0000..0x1000_0000 + 4 * image.len() as u32).contains(&reset));
    // A secure Arm executable for the RP2350, in a block that links to itself.
    let image_def = [0xFFFF_DED3, 0x1021_0142, 0x0000_01FF, 0, 0xAB12_3579];
    assert!(image[..1024].windows(5).any(|block| block == image_def));
    assert!(4 * image.len() < SAVE.start);
}
