//! The game's speed and its frames, whatever the panel and the timer do.

use lob_tests::handheld::{BOARDS, Run, Scenario};
use lob_tests::script::{self, Edge};

use crate::handheld::assert_desktop_agrees;

/// Into Hop on the course 00000, and a jump that lands.
pub const JUMP: &str = "@hop x a @endless a a:600 900";

/// When the jump's charge starts.
fn charge_ms(scenario: &Scenario) -> f64 {
    scenario.edges[scenario.edges.len() - 2].0
}

/// The log's stamp on a checksum is the chip's time, and the line has the game's.
fn lag_ms(run: &Run) -> f64 {
    let line = run.log.lines().rfind(|line| line.contains(" checksum ")).expect("nobody landed");
    let numbers: Vec<f64> = line.split(' ').take(2).map(|word| word.parse().unwrap()).collect();
    1000.0 * numbers[0] - run.timer_ahead_ms - run.epoch_ms() - numbers[1]
}

#[test]
#[ignore = "needs the firmware and Node"]
fn frames_follow_the_panel_where_its_rate_allows_and_the_game_keeps_its_speed_anyway() {
    let panels = [
        (Some(54.0), false),
        (Some(57.0), true),
        // The rate that the firmware sets, and then the same with a dead pin.
        (None, true),
        (None, false),
        (Some(66.0), false),
    ];
    for (refresh_hz, is_followed) in panels {
        let mut scenario = Scenario::new(BOARDS[0], JUMP);
        scenario.refresh_hz = refresh_hz;
        scenario.has_te = refresh_hz.is_some() || is_followed;
        scenario.skips = vec![(Scenario::TITLE_MS, charge_ms(&scenario) + 400.0)];
        let run = scenario.run();
        let frames = run.frames_from(charge_ms(&scenario) + 500.0);
        let rate = 1000.0 * (frames.len() - 1) as f64
            / (frames[frames.len() - 1].end_ms - frames[0].end_ms);
        let on_the_mark =
            frames.iter().filter(|frame| frame.after_mark_ms.is_some_and(|ms| ms < 0.2)).count();
        println!(
            "{refresh_hz:?} Hz: {rate:.2} frames a second, {on_the_mark} of {} on the mark",
            frames.len()
        );
        let expected = if is_followed { refresh_hz.unwrap_or(60.0) } else { 60.0 };
        assert!((rate - expected).abs() < 0.5);
        assert_eq!(on_the_mark * 100 >= frames.len() * 95, is_followed);
        assert!((0.0..20.0).contains(&lag_ms(&run)), "{}", run.log);
    }
}

#[test]
#[ignore = "needs the firmware and Node"]
fn a_press_across_the_32_bit_wrap_of_either_count_has_its_true_length() {
    for wrap_us in [1 << 32, 1000 << 32] {
        // The wrap comes in the middle of the charge.
        let mut scenario = Scenario::new(BOARDS[0], JUMP);
        let wrap_ms = charge_ms(&scenario) + 300.0;
        scenario.timer_jumps = vec![(0.0, wrap_us - 1000 * wrap_ms as u64)];
        let run = scenario.run();
        assert!(run.epoch_ms() < 1000.0 && (0.0..20.0).contains(&lag_ms(&run)));
        let replay = run.replay(2000);
        assert!(matches!(script::holds(&replay, "a")[..], [.., 599..=601]), "{replay}");
        for pair in run.frames_from(wrap_ms - 200.0).windows(2) {
            let gap_ms = pair[1].end_ms - pair[0].end_ms;
            assert!(gap_ms < 20.0, "{gap_ms} ms at {}", pair[1].end_ms);
        }
        crate::command::play(&replay);
    }
}

#[test]
#[ignore = "needs the firmware and Node"]
fn a_button_held_from_power_on_is_no_press_and_then_works() {
    let mut scenario = Scenario::new(BOARDS[1], "300 a:150 150");
    scenario.edges.extend([Edge(0.0, "a".into(), true), Edge(600.0, "a".into(), false)]);
    scenario.pictures = vec![650.0, 950.0];
    let run = scenario.run();
    assert_eq!(assert_desktop_agrees(&run, "held"), ["title", "artillery-menu"]);
    assert!(matches!(script::holds(&run.replay(1000), "a")[..], [149..=151]));
}
