//! The UF2 files that users flash, on the emulated handheld.

use lob_core::GameId;
use lob_tests::handheld::{BOARDS, PICO_2, PICOPAD, Run, Scenario};
use lob_tests::picture::Picture;
use lob_tests::scenes::Scene;
use lob_tests::script::Edge;
use lob_tests::{is_thorough, repository};

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::command::play;

/// From the title into a duel with the CPU, past its card.
pub const DUEL: &str = "@artillery @cpu-duel a";

/// Finds the tick that each kept frame shows, and checks that the desktop draws the same pixels.
/// Playing the log also checks every checksum in it. Returns the screens' names.
pub fn assert_desktop_agrees(run: &Run, name: &str) -> Vec<String> {
    let compare = |(index, (frame, picture)): (usize, (&lob_tests::handheld::Frame, Picture))| {
        picture.write(&repository(&format!("target/handheld-{name}-{index}.png")));
        // A frame is drawn after the last tick before it starts or, if it queued, an earlier one.
        let started_ms = (frame.start_ms - run.epoch_ms()) as u64;
        let mut candidates = [0, 17, 34]
            .into_iter()
            .map(|earlier| play(&run.replay(started_ms.saturating_sub(earlier))));
        let (summary, _) = candidates
            .find(|(_, desktop)| desktop.rgb565() == picture.rgb565())
            .unwrap_or_else(|| panic!("{name}: frame {index} differs"));
        summary["screen"].as_str().unwrap().to_owned()
    };
    run.pictures().enumerate().map(compare).collect()
}

fn plays_a_duel(board: &'static str) {
    // Every button is used: walk, aim, look at the tray, pause, cancel a charge, then fire.
    let mut scenario =
        Scenario::new(board, &format!("{DUEL} left right:200 up up down x b y b a:600 8000"));
    scenario.pictures =
        vec![0.0, 1350.0, 1500.0, 2000.0, 2700.0, 3400.0, 4200.0, scenario.end_ms - 100.0];
    let run = scenario.draw_only_pictures().run();
    assert!(run.pictures().next().unwrap().0.end_ms < 700.0);
    let screens = assert_desktop_agrees(&run, board);
    assert_eq!(
        (screens[0].as_str(), screens.last().unwrap().as_str(), screens.len()),
        ("title", "artillery", 8)
    );

    let logged: Vec<&str> =
        run.log.lines().filter(|line| line.ends_with(" down") || line.ends_with(" up")).collect();
    assert_eq!(logged.len(), scenario.edges.len());
    for (line, Edge(_, button, down)) in logged.iter().zip(&scenario.edges) {
        assert!(
            line.ends_with(&format!(" {button} {}", if *down { "down" } else { "up" })),
            "{line}"
        );
    }
    // One for the player's turn, and one for the CPU's, which is all floating point.
    assert!(
        run.log.contains(" seed ") && run.log.matches(" checksum ").count() >= 2,
        "{}",
        run.log
    );
    play(&run.replay((scenario.end_ms - run.epoch_ms()) as u64));

    for pair in run.frames.windows(2).filter(|pair| pair[0].end_ms > scenario.end_ms - 150.0) {
        let awake = (pair[1].busy_ms - pair[0].busy_ms) / (pair[1].end_ms - pair[0].end_ms);
        assert!(awake < 0.9, "the processor hardly sleeps: it was awake for {awake} of a frame");
    }
    assert_eq!(run.piezo_rises_ms.is_empty(), board != "picosystem");
    assert_eq!(run.usb_device.as_deref(), Some("2e8a:000a LOBE660583883265C2F"));
}

#[test]
#[ignore = "needs the firmware and Node"]
fn the_pico_2_plays_a_duel_exactly_as_the_desktop_does() {
    plays_a_duel(PICO_2);
}

#[test]
#[ignore = "needs the firmware and Node"]
fn the_picopad_plays_a_duel_exactly_as_the_desktop_does() {
    plays_a_duel(PICOPAD);
}

#[test]
#[ignore = "needs the firmware and Node"]
fn the_picosystem_plays_a_duel_exactly_as_the_desktop_does() {
    plays_a_duel(BOARDS[0]);
}

#[test]
#[ignore = "needs the firmware and Node"]
fn the_pico_lcd13_plays_a_duel_exactly_as_the_desktop_does() {
    plays_a_duel(BOARDS[1]);
}

#[test]
#[ignore = "needs the firmware and Node"]
fn archerys_busiest_stage_keeps_its_frame_rate_and_the_desktops_checksums() {
    let whole = lob_tests::scenes::named("The old mill, with the coach");
    // From the aiming, through the draw, to the arrow's landing.
    let scene = whole.part(whole.end_ms - 3500.0, 3500.0);
    let mut scenario = scene.scenario(BOARDS[0]);
    scenario.pictures = vec![scene.from_ms + 500.0, scene.end_ms - 1500.0];
    let run = scenario.run();
    assert_eq!(assert_desktop_agrees(&run, "old-mill"), ["archery"; 2]);
    assert!(run.log.contains(" checksum "), "{}", run.log);
    play(&run.replay(scene.end_ms as u64));
    let figures = scene.figures(&run);
    assert!(scene.is_met_by(&figures), "{figures:?}");
}

#[test]
#[ignore = "needs the firmware and Node"]
fn archerys_solvers_give_the_same_bits_on_the_handheld() {
    // The hunt, with the coach leading a moving target, and a late release into the sway.
    let mut scenario = Scenario::new(BOARDS[1], "@archery @hunt a x right:300 a:1300 1100 a 100");
    scenario.pictures = vec![1200.0, 2500.0, 2900.0, 3650.0];
    let run = scenario.draw_only_pictures().run();
    assert_eq!(assert_desktop_agrees(&run, "archery"), ["archery"; 4]);
    assert!(run.log.contains(" checksum "), "{}", run.log);
    play(&run.replay((scenario.end_ms - run.epoch_ms()) as u64));
}

#[test]
#[ignore = "needs the firmware and Node"]
fn hops_planner_gives_the_same_bits_on_the_handheld() {
    let mut scenario = Scenario::new(BOARDS[0], "@hop @watch down down a a 3000");
    scenario.pictures = vec![1900.0, 2600.0, 3200.0, 3900.0];
    let run = scenario.draw_only_pictures().run();
    assert_eq!(assert_desktop_agrees(&run, "hop"), ["hop"; 4]);
    assert!(run.log.contains(" checksum "), "{}", run.log);
    play(&run.replay((scenario.end_ms - run.epoch_ms()) as u64));
}

/// The desktop, with another seed of its own, makes the same presses. Playing the log checks every
/// checksum in it.
#[test]
#[ignore = "needs the firmware and Node"]
fn the_same_code_and_presses_give_the_same_run_on_the_handheld() {
    let games = if is_thorough() { GameId::ALL } else { &[GameId::Hop] };
    for &game in games {
        let mut scene = Scene::of_run(game, if is_thorough() { usize::MAX } else { 1 });
        scene.end_ms += 2000.0;
        let run = scene.part(scene.end_ms - 50.0, 50.0).scenario(BOARDS[1]).run();
        let replay = run.replay(scene.end_ms as u64);
        let (summary, _) = play(&replay);
        println!("{}: {} with a score of {}", game.name(), summary["run"], summary["score"]);
        assert!(summary["score"].as_u64() > Some(0) && replay.contains(" checksum "), "{summary}");

        let is_press = |line: &&str| !line.contains("checksum") && !line.starts_with("seed ");
        let presses: Vec<&str> = replay.lines().filter(is_press).collect();
        let (other, _) = play(&presses.join("\n").replacen("\nrules", "\nseed 77\nrules", 1));
        assert_eq!((&other["run"], &other["score"]), (&summary["run"], &summary["score"]));
    }
}

/// An edge of A, and then 10 ms of bounces that end at the same level.
fn chattering(at_ms: f64, down: bool) -> impl Iterator<Item = Edge> {
    const BOUNCES_MS: [f64; 11] = [0.0, 0.05, 0.2, 0.9, 1.0, 2.7, 3.1, 6.0, 6.4, 9.7, 10.0];
    BOUNCES_MS
        .into_iter()
        .enumerate()
        .map(move |(index, after)| Edge(at_ms + after, "a".into(), down == (index % 2 == 0)))
}

#[test]
#[ignore = "needs the firmware and Node"]
fn a_chattering_press_with_a_break_in_it_is_one_press_of_its_true_length_at_any_phase() {
    // Phases across a frame, each at another fraction of a millisecond.
    let phases = if is_thorough() { &[0.0, 3.4, 6.8, 10.2, 13.6][..] } else { &[3.4, 13.6] };
    for phase in phases {
        let mut scenario = Scenario::new(BOARDS[0], DUEL);
        let lead_up_edges = scenario.edges.len();
        let down_ms = scenario.end_ms + phase;
        let breaks =
            [Edge(down_ms + 300.0, "a".into(), false), Edge(down_ms + 301.0, "a".into(), true)];
        scenario.edges.extend(
            chattering(down_ms, true).chain(breaks).chain(chattering(down_ms + 708.0, false)),
        );
        scenario.pictures = vec![down_ms + 780.0];
        scenario.end_ms = down_ms + 820.0;
        let run = scenario.draw_only_pictures().run();
        assert_desktop_agrees(&run, "chatter");

        // The game keeps the length of its last charge. So compare it with clean presses.
        let end_ms = (scenario.end_ms - run.epoch_ms()) as u64 + 8000;
        let replay = run.replay(end_ms);
        let lines: Vec<&str> = replay.lines().collect();
        let first_edge = lines.iter().position(|line| line.ends_with(" a down")).unwrap();
        let (lead_up, press) = lines.split_at(first_edge + lead_up_edges);
        let start_ms: u64 = press[0].strip_suffix(" a down").unwrap().parse().unwrap();
        let fired = play(&replay).0["checksum"].clone();
        let matches = |held: &u64| {
            let clean =
                format!("{}\n{start_ms} a down\n{} a up\n", lead_up.join("\n"), start_ms + held);
            // The last bounce can put the release off to the next tick, without changing its length.
            [String::new(), format!("{0} a down\n{0} a up\n", start_ms + held + 10)]
                .iter()
                .any(|bounce| play(&format!("{clean}{bounce}{end_ms} end")).0["checksum"] == fired)
        };
        let lengths: Vec<u64> = (706..=710).filter(matches).collect();
        assert!(
            matches!(lengths[..], [707..=709]),
            "at phase {phase} it was {lengths:?}:\n{}",
            run.log
        );
    }
}

#[test]
#[ignore = "needs the firmware and Node"]
fn a_full_log_that_nobody_reads_does_not_stop_the_game() {
    let mut scenario = Scenario::new(BOARDS[1], "");
    scenario.unplug_ms = Some(400.0);
    // Far more than the log's 2 KiB.
    scenario.edges = (0..1200)
        .map(|count| Edge(410.0 + 0.4 * f64::from(count), "left".into(), count % 2 == 0))
        .collect();
    scenario.end_ms = 1000.0;
    let run = scenario.run();
    assert!(run.frames.last().unwrap().end_ms > 980.0);
}

#[test]
#[ignore = "needs the firmware and Node"]
fn mashed_with_taps_chords_and_a_leap_of_its_clock_it_still_agrees_with_the_desktop() {
    let mut scenario = Scenario::new(BOARDS[0], "@artillery @quick-match a");
    let mut dice = SplitMix64::seed_from_u64(1);
    for button in ["up", "down", "left", "right", "a", "x"] {
        let mut at_ms = 900.0;
        let mut down = true;
        while at_ms < 3000.0 {
            scenario.edges.push(Edge(at_ms, button.into(), down));
            at_ms += [0.05, 0.3, 1.0, 1.0, 9.0, 40.0, 130.0, 500.0][dice.next_u32() as usize % 8];
            down = !down;
        }
    }
    scenario.timer_jumps = vec![(1500.0, 9_000_000)];
    scenario.pictures = vec![2200.0, 3100.0];
    scenario.end_ms = 3200.0;
    let run = scenario.draw_only_pictures().run();
    assert_eq!(assert_desktop_agrees(&run, "mashed"), ["artillery"; 2]);
}

#[test]
#[ignore = "needs the firmware and Node"]
fn hops_busiest_stage_holds_its_frame_rate_and_gives_the_same_bits_on_the_handheld() {
    let scene = lob_tests::scenes::named("the-heron").part(10_000.0, 3000.0);
    let mut scenario = scene.scenario(BOARDS[0]);
    scenario.pictures = vec![10_200.0, 11_000.0, 12_000.0, 12_800.0];
    let run = scenario.run();
    assert_eq!(assert_desktop_agrees(&run, "regatta"), ["hop"; 4]);
    assert!(run.log.matches(" checksum ").count() >= 6, "{}", run.log);
    play(&run.replay(scene.end_ms as u64));
    let figures = scene.figures(&run);
    assert!(scene.is_met_by(&figures), "{figures:?}");
}
