//! What is particular to the Pico 2 and to the Picopad, and the figures that a board shows of itself.

use lob_core::{Button, Console, Edge, FrameReport, FrameStats};
use lob_tests::handheld::{BOARDS, PICO_2, PICOPAD, Scenario, saves};
use lob_tests::repository;

use crate::command::{Folder, play};
use crate::handheld::assert_desktop_agrees;
use crate::pacing::JUMP;
use crate::power::saved;

#[test]
#[ignore = "needs the firmware and Node"]
fn the_pico_2s_fpu_agrees_in_archery_and_hop_and_its_save_survives_a_restart() {
    let folder = Folder::new();
    let start = |presses: &str| {
        let mut scenario = Scenario::new(PICO_2, presses);
        scenario.flash = Some(folder.path("flash"));
        scenario.pictures = vec![scenario.end_ms - 700.0, scenario.end_ms - 60.0];
        let run = scenario.draw_only_pictures().run();
        assert!(run.log.contains(" checksum "), "{}", run.log);
        play(&run.replay((scenario.end_ms - run.epoch_ms()) as u64));
        run
    };
    let first = start(&format!("y left b {JUMP}"));
    assert_eq!(assert_desktop_agrees(&first, "pico2-hop"), ["hop"; 2]);
    // The title now starts on Hop.
    let second = start("up a @hunt a x right:300 a:1300 1100 a 100");
    assert_eq!(assert_desktop_agrees(&second, "pico2-archery"), ["archery"; 2]);
    // The preferences are item 1, and the volume has been changed once, from 4 to 3.
    assert!(saved(&first).is_empty());
    assert!(saved(&second)[0].starts_with("010306766f6c756d6503010103"), "{:?}", saved(&second));
}

#[test]
#[ignore = "needs the firmware and Node"]
fn the_picopad_has_an_even_dark_border_and_a_gauge_that_knows_the_cable() {
    let mut scenario = Scenario::new(PICOPAD, "2300");
    scenario.battery = vec![(0.0, 3850, false), (600.0, 3850, true), (1100.0, 3400, false)];
    let run = scenario.draw_only_pictures().run();
    let glass = run.glass();
    assert_eq!(glass.len(), 320 * 240);
    for row in glass.chunks(320) {
        assert!(row[..40] == glass[..40] && row[..40].iter().eq(row[280..].iter().rev()));
    }
    assert!(glass[..40].iter().all(|pixel| pixel >> 11 < 12));

    let replay = run.replay(3000);
    let reading = |line: &str| {
        let millivolts: u32 = line.split_once(" battery ")?.1[..4].parse().unwrap();
        Some(((millivolts + 5) / 10 * 10, line.ends_with("charging")))
    };
    let readings: Vec<(u32, bool)> = replay.lines().filter_map(reading).collect();
    assert_eq!(readings, [(3850, false), (3850, true), (3400, false)]);
    assert!(matches!(run.led_ms[..], [10.0..60.0]), "{:?}", run.led_ms);
}

/// The notes are from the first bar of `title.tune`.
#[test]
#[ignore = "needs the firmware and Node"]
fn the_picopads_speaker_plays_all_three_voices_and_rests_low() {
    // Then the music is turned off.
    let mut scenario = Scenario::new(PICOPAD, "700 y down left left left 700");
    scenario.listens_ms = Some((0.0, scenario.end_ms - 10.0));
    let run = scenario.run();
    let strength = |step: usize, hz: f64| {
        let start_ms = run.epoch_ms() + 40.0 + step as f64 * 13_000.0 / 60.0;
        let part = &run.speaker[(start_ms * 25.0) as usize..][..4000];
        let turn = std::f64::consts::TAU * hz / 25_000.0;
        // A window, so that the wave's lift does not spill into low notes.
        let weight = |at: usize| (std::f64::consts::PI * at as f64 / 4000.0).sin().powi(2);
        let sum = |wave: fn(f64) -> f64| {
            part.iter()
                .enumerate()
                .map(|(at, width)| weight(at) * width * wave(turn * at as f64))
                .sum::<f64>()
        };
        sum(f64::sin).hypot(sum(f64::cos))
    };
    // The lead, the bass and the harmony.
    for (step, hz) in [(0, 392.0), (0, 130.8), (1, 329.6)] {
        let ratio = strength(step, hz) / strength(step, hz * 1.1225);
        println!("{hz} Hz is {ratio:.0} times a tone above it");
        assert!(ratio > 8.0);
    }
    let mean = |samples: &[f64]| samples.iter().sum::<f64>() / samples.len() as f64;
    println!("the pin is high for {:.2} of the music", mean(&run.speaker[10_000..25_000]));
    assert_eq!(mean(&run.speaker[..5000]) + mean(&run.speaker[run.speaker.len() - 5000..]), 0.0);
}

#[test]
#[ignore = "needs the firmware and Node"]
fn the_picopads_speaker_fades_out_before_each_erase_of_the_flash() {
    let dim_the_screen = "300 y down down left b 600";
    let mut scenario = Scenario::new(PICOPAD, dim_the_screen).with_save(&saves::about_to_erase());
    scenario.listens_ms = Some((0.0, scenario.end_ms));
    let run = scenario.draw_only_pictures().run();
    let samples =
        |from_ms: f64, to_ms: f64| &run.speaker[(from_ms * 25.0) as usize..(to_ms * 25.0) as usize];
    let mut erases = run.flash_writes_ms.iter().filter(|(start, end)| end - start > 40.0);
    let &(start_ms, end_ms) = erases.next().expect("nothing was erased");
    let loudest = |from_ms, to_ms| samples(from_ms, to_ms).iter().copied().fold(0.0, f64::max);
    // The last block takes up to 5 ms more to play out.
    assert_eq!(loudest(start_ms + 5.2, end_ms), 0.0);
    assert!(
        loudest(start_ms - 40.0, start_ms - 10.0) > 0.05 && loudest(end_ms, end_ms + 60.0) > 0.05
    );
}

#[test]
#[ignore = "needs the firmware and Node"]
fn the_test_page_shows_the_figures_that_the_emulator_measures() {
    let mut scenario = Scenario::new(BOARDS[0], "y down*5 a 4200");
    scenario.pictures = vec![scenario.end_ms - 50.0];
    let run = scenario.run();
    let (_, picture) = run.pictures().next().unwrap();
    picture.write(&repository("target/handheld-test-page.png"));

    let frames = run.frames_from(scenario.end_ms - 2000.0);
    let (first, last) = (&frames[0], &frames[frames.len() - 1]);
    let busy_percent = 100.0 * (last.busy_ms - first.busy_ms) / (last.end_ms - first.end_ms);
    let gaps_ms = frames.windows(2).map(|pair| pair[1].end_ms - pair[0].end_ms);
    let gap_tenths_ms = (10.0 * gaps_ms.fold(0.0, f64::max)).round() as u16;
    println!("busy {busy_percent:.2}%, gap {gap_tenths_ms}");

    let mut console = Box::new(Console::new(0));
    for button in [[Button::Y].as_slice(), &[Button::Down; 5], &[Button::A]].concat() {
        for down in [true, false] {
            console.input(Edge { at_ms: console.now_ms(), button, down });
            (0..3).for_each(|_| _ = console.tick());
        }
    }
    let row_for_now = |pixels: &[u16]| {
        pixels[240 * 154..240 * 168]
            .chunks(240)
            .flat_map(|row| row[16..228].to_vec())
            .collect::<Vec<_>>()
    };
    let mut is_shown = |busy_percent: f64| {
        let now = FrameStats { rate_tenths: 600, gap_tenths_ms, busy_percent: busy_percent as u16 };
        console.set_frame_report(FrameReport { now, worst: now });
        let mut pixels = vec![0; 240 * 240];
        console.draw_rows(0, &mut pixels);
        row_for_now(&pixels) == row_for_now(&picture.rgb565())
    };
    assert!(is_shown(busy_percent.floor()) || is_shown(busy_percent.ceil()));
}
