//! `lob log`, `lob backup` and `lob restore`, through a pseudo-terminal to the emulated handheld.

use std::io::{BufRead, BufReader, Read};
use std::process::Stdio;

use lob_core::usb::{Message, Request};
use lob_tests::handheld::{BOARDS, Cable, Failure, Flood, PICO_2, PICOPAD, Scenario};
use lob_tests::picture::Picture;
use lob_tests::repository;
use lob_tests::scenes;
use lob_tests::script::Edge;

use crate::command::{Folder, play};
use crate::pacing::JUMP;
use crate::power::{migrated_items, saved};

fn without_comments(replay: &str) -> Vec<&str> {
    replay.lines().filter(|line| !line.starts_with('#')).collect()
}

fn end_ms(replay: &str) -> u64 {
    without_comments(replay).last().unwrap().strip_suffix(" end").unwrap().parse().unwrap()
}

fn released(name: &str) -> Vec<u8> {
    std::fs::read(repository(&format!("tests/fixtures/0.1.0/saves/{name}.save"))).unwrap()
}

/// Returns the replay, and what was said.
fn log(cable: &Cable) -> (String, String) {
    let output = Folder::new().run(&format!("log --port {}", cable.port));
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{said}");
    (String::from_utf8(output.stdout).unwrap(), said)
}

#[test]
#[ignore = "needs the firmware and Node"]
fn a_game_read_over_usb_is_the_probes_line_for_line_and_replays_with_every_checksum() {
    let games = [
        (
            Scenario::new(BOARDS[0], "a 300 a a 1100 a:600 5000")
                .with_save(&released("full")[16..]),
            1,
        ),
        (Scenario::new(PICO_2, &format!("{JUMP} a:1100 1900")), 2),
    ];
    for (mut scenario, least_checksums) in games {
        scenario.draw_only_pictures();
        let mut read = Default::default();
        let run = scenario.run_with_cable(|cable| read = log(cable));
        let (replay, said) = read;
        assert_eq!(said, "");
        assert_eq!(without_comments(&replay), without_comments(&run.replay(end_ms(&replay))));
        println!("{} checksums", replay.matches(" checksum ").count());
        assert!(replay.matches(" checksum ").count() >= least_checksums, "{replay}");
        play(&replay);
    }
}

/// More edges than the log holds, at a rate that the game's own queue takes.
fn rattle(from_ms: f64) -> Vec<Edge> {
    (0..9800)
        .map(|count| Edge(from_ms + 0.5 * f64::from(count), "up".into(), count % 2 == 0))
        .collect()
}

#[test]
#[ignore = "needs the firmware and Node"]
fn a_game_that_outgrows_the_log_replays_up_to_the_gap_and_says_so() {
    let mut scenario = Scenario::new(BOARDS[1], JUMP);
    scenario.edges.extend(rattle(scenario.end_ms));
    scenario.end_ms += 4950.0;
    scenario.draw_only_pictures();
    let mut read = Default::default();
    let run = scenario.run_with_cable(|cable| read = log(cable));
    let (replay, said) = read;
    assert!(said.contains("no longer fits") && replay.contains("stops at the gap"), "{said}");
    let whole = run.replay(10_000);
    let lines = without_comments(&replay);
    let kept = lines.len() - 1;
    println!("{kept} lines were kept of {}", whole.lines().count());
    assert!((8400..8700).contains(&kept) && lines[..kept] == without_comments(&whole)[..kept]);
    assert!(replay.contains(" checksum "));
    play(&replay);
}

#[test]
#[ignore = "needs the firmware and Node"]
fn a_log_that_is_followed_has_what_is_played_later() {
    let folder = Folder::new();
    let mut replay = String::new();
    let run = Scenario::new(BOARDS[1], "").run_with_cable(|cable| {
        let mut command =
            folder.command(&format!("log --port {} --follow --output game", cable.port));
        let mut lob = command.stderr(Stdio::piped()).spawn().unwrap();
        BufReader::new(lob.stderr.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
        cable.tap("y");
        while !replay.contains(" y up") && lob.try_wait().unwrap().is_none() {
            std::thread::sleep(std::time::Duration::from_millis(50));
            replay = std::fs::read_to_string(folder.path("game")).unwrap();
        }
        lob.kill().unwrap();
        lob.wait().unwrap();
    });
    assert!(replay.contains(" y up") && run.replay(99_000).contains(without_comments(&replay)[3]));
    play(&replay);
}

#[test]
#[ignore = "needs the firmware and Node"]
fn after_a_crash_the_log_still_has_the_game_that_led_to_it() {
    let mut scenario = Scenario::new(PICOPAD, JUMP);
    scenario.draw_only_pictures();
    scenario.failure = Some((scenario.end_ms, Failure::Overflow));
    scenario.end_ms += 600.0;
    let mut read = Default::default();
    scenario.run_with_cable(|cable| read = log(cable));
    let (replay, said) = read;
    assert!(said.contains("restarted after a stack overflow"), "{said}");
    assert!(replay.contains(" checksum "), "{replay}");
    play(&replay);
}

#[test]
#[ignore = "needs the firmware and Node"]
fn a_host_that_keeps_asking_and_stops_reading_costs_no_frame_and_no_press() {
    let scene = scenes::named("A cluster among 16");
    let scene = scene.part(scene.from_ms, 1200.0);
    let quiet = scene.scenario(PICOPAD).run();
    let mut scenario = scene.scenario(PICOPAD);
    let request = Message { tag: 1, body: Request::Log(0) }.frame().to_vec();
    scenario.flood = Some(Flood { request, reads_until_ms: 1000.0 });
    let run = scenario.run();
    let figures = scene.figures(&run);
    println!("{} frames against {}: {figures:?}", run.frames.len(), quiet.frames.len());
    assert!(run.usb_bytes_read > 500 && scene.is_met_by(&figures));
    assert_eq!(run.frames.len(), quiet.frames.len());
    assert_eq!(
        run.log.matches(" up\n").count() + run.log.matches(" down\n").count(),
        scenario.edges.len()
    );
}

/// Returns the exit code, and what was said after the question.
fn restore(folder: &Folder, file: &str, cable: &Cable, button: &str) -> (Option<i32>, String) {
    let mut command = folder.command(&format!("restore {file} --port {}", cable.port));
    let mut lob = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let mut errors = BufReader::new(lob.stderr.take().unwrap());
    let mut said = String::new();
    errors.read_line(&mut said).unwrap();
    assert!(
        said.contains("the handheld has") && said.contains("Press A on the handheld"),
        "{said}"
    );
    cable.tap(button);
    said.clear();
    errors.read_to_string(&mut said).unwrap();
    cable.tap("");
    (lob.wait().unwrap().code(), said)
}

#[test]
#[ignore = "needs the firmware and Node"]
fn a_save_goes_to_the_desktop_and_on_to_another_board_whole_if_the_player_agrees() {
    let folder = Folder::with("original", released("full"));
    std::fs::write(folder.path("copy.save"), "something else").unwrap();
    // It has been left alone, and is asleep.
    let mut from = Scenario::new(BOARDS[0], "200").with_save(&released("full")[16..]);
    from.timer_jumps = vec![(500.0, 130_000_000)];
    from.run_with_cable(|cable| {
        folder.answer(&format!("backup copy.save --port {}", cable.port));
        // Only the log can show that a tap has woken it.
        cable.tap("b");
        while !log(cable).0.contains(" b down") {}
    });
    let mut original = folder.json("save original");
    original["format"] = 3.into();
    assert_eq!(folder.json("save copy.save"), original);
    assert_eq!(std::fs::read(folder.path("copy.earlier-1.save")).unwrap(), b"something else");

    for board in [BOARDS[0], PICO_2] {
        let to = Scenario::new(board, "").with_save(&released("canyon")[16..]);
        let run = to.run_with_cable(|cable| {
            let (code, said) = restore(&folder, "copy.save --replace", cable, "b");
            assert!(code == Some(1) && said.contains("as it was"), "{said}");
            folder.answer(&format!("backup {board} --port {}", cable.port));
            assert_eq!(
                folder.json(&format!("save {board}"))["unfinished_match"]["landscape"],
                "canyon"
            );
            assert_eq!(
                restore(&folder, "copy.save --replace", cable, "a"),
                (Some(0), String::new())
            );
        });
        Picture::from_rgb565(run.glass().into_iter())
            .write(&repository("target/handheld-restore.png"));
        assert_eq!(run.endings.len(), 1);
        assert_eq!(saved(&run), migrated_items(&repository("tests/fixtures/0.1.0/saves/full.txt")));
    }
    // One copy for each restore that was agreed to.
    let copies = folder.names().into_iter().filter(|name| name.contains("replaced"));
    assert!(copies.eq(["copy.replaced-1.save", "copy.replaced-2.save"]));
    assert_eq!(folder.json("save copy.replaced-1.save")["unfinished_match"]["landscape"], "canyon");
}

#[test]
#[ignore = "needs the firmware and Node"]
fn a_restore_merges_and_keeps_what_the_handheld_had() {
    let newer = std::fs::read(repository("tests/fixtures/0.2.0/saves/the-mason.save")).unwrap();
    let folder = Folder::with("fight", newer);
    std::fs::write(folder.path("own"), released("full")).unwrap();
    let run =
        Scenario::new(BOARDS[0], "").with_save(&released("full")[16..]).run_with_cable(|cable| {
            assert_eq!(restore(&folder, "fight", cable, "a"), (Some(0), String::new()));
        });
    let merged = &play(&run.replay(100)).0["saved"];
    let own = folder.json("save own");
    assert_eq!(
        (&merged["records"], merged["unfinished"].as_array().unwrap().len()),
        (&own["records"], 2)
    );
    let stars = |report: &serde_json::Value| report["stars"].as_object().unwrap().clone();
    assert!(
        stars(&own)
            .keys()
            .chain(stars(&folder.json("save fight")).keys())
            .all(|id| stars(merged).contains_key(id))
    );
}

#[test]
fn a_bad_file_is_refused_before_the_port_is_opened_and_a_bad_port_loses_no_file() {
    let mut damaged = released("full");
    damaged[200] ^= 1;
    let folder = Folder::with("damaged", &damaged);
    std::fs::write(folder.path("text"), "hello").unwrap();
    folder.refuses("restore damaged --port ./none", 2, &["damaged: it is damaged"]);
    folder.refuses("restore text --port ./none", 2, &["not a Lob save"]);
    folder.refuses("restore missing --port ./none", 2, &["missing:"]);
    for command in ["backup text", "log --output text", "log"] {
        folder.refuses(&format!("{command} --port ./none"), 1, &["cannot open the port ./none"]);
    }
    folder.refuses("log --port ./text", 1, &["cannot open the port ./text"]);
    assert_eq!(folder.names(), ["damaged", "text"]);
    assert_eq!(std::fs::read(folder.path("text")).unwrap(), b"hello");
}

#[test]
#[ignore = "needs the firmware and Node"]
fn a_request_is_sent_again_if_opening_the_port_has_lost_a_packet_each_way() {
    let mut scenario = Scenario::new(BOARDS[1], "y 100");
    scenario.clears_usb_halts = true;
    scenario.run_with_cable(|cable| assert!(log(cable).0.contains(" y up")));
}

/// The emulated host fails a run in which the address takes over 2 ms.
#[test]
#[ignore = "needs the firmware and Node"]
fn a_cable_that_is_plugged_in_during_play_is_answered_at_any_phase_of_a_frame() {
    for phase_ms in [0.0, 4.0, 8.0, 12.0] {
        let mut scenario = Scenario::new(BOARDS[1], "@artillery @cpu-duel a 300");
        scenario.usb_plugged_ms = scenario.end_ms - 100.0 + phase_ms;
        scenario.skips = vec![(Scenario::TITLE_MS, scenario.end_ms - 150.0)];
        assert!(scenario.run().usb_device.is_some());
    }
}
