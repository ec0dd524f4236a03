//! A replay plays on the engine that its `rules` line names. The expected values were all made by
//! the releases themselves: see the READMEs in `tests/fixtures`.

use std::fs;
use std::path::{Path, PathBuf};

use lob::Session;
use lob_core::RULES;
use lob_tests::picture::Picture;
use lob_tests::{RELEASES, replays_in, repository};
use serde_json::Value;

use crate::command::{Folder, last_frame, play};

fn released(path: &str) -> PathBuf {
    repository("tests/fixtures/0.1.0").join(path)
}

/// Returns its summary. `lob replay` itself fails on a checksum that differs.
fn assert_plays_as_released(path: &Path, rules: u32) -> Value {
    println!("{}", path.display());
    let replay = fs::read_to_string(path).unwrap();
    let folder = Folder::with("game", &replay);
    let output = folder.run("replay game --json --screenshot last.png");
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    let summary: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((&summary["rules"], &summary["saved"]), (&rules.into(), &Value::Null));
    let checksum = summary["checksum"].as_str().unwrap();
    assert!(replay.contains(&format!("{} checksum {checksum}", summary["time_ms"])));
    assert!(Picture::read(&folder.path("last.png")) == Picture::read(&path.with_extension("png")));
    summary
}

/// The CRC of every tick's tone, brightness and LED.
fn outputs_crc(path: &Path) -> String {
    let mut session = Session::of_replay(&fs::read(path).unwrap()).unwrap();
    let mut crc = crc32fast::Hasher::new();
    while !session.is_over() {
        let output = session.tick().unwrap();
        let (hz, volume) = output.tone.map_or((0, 0), |tone| (tone.hz, tone.volume));
        crc.update(&hz.to_le_bytes());
        crc.update(&[volume, output.brightness]);
        crc.update(&output.led);
    }
    format!("{:08x}", crc.finalize())
}

#[test]
fn released_golden_replays_keep_their_checksums_and_pictures() {
    for (release, rules) in RELEASES {
        for path in replays_in(&format!("tests/fixtures/{release}/golden")) {
            assert_plays_as_released(&path, rules);
        }
    }
}

#[test]
fn released_recordings_keep_their_checksums_pictures_scores_and_tones() {
    for (release, rules) in RELEASES {
        let folder = format!("tests/fixtures/{release}/replays");
        let mut endings = Vec::new();
        for path in replays_in(&folder) {
            let summary = assert_plays_as_released(&path, rules);
            let name = path.file_stem().unwrap().display();
            let screen = summary["screen"].as_str().unwrap();
            endings.push(format!("{name} {screen} {} {}", summary["score"], outputs_crc(&path)));
        }
        let expected = fs::read_to_string(repository(&folder).join("endings.txt")).unwrap();
        assert_eq!(endings, expected.lines().skip(1).collect::<Vec<_>>());
    }
}

#[test]
fn the_rules_line_chooses_the_engine_and_rules_with_no_engine_are_refused() {
    let replay =
        |line: &str| Folder::with("game", format!("lob-replay 1\nseed 1\n{line}\n100 end"));
    assert_eq!(replay("").json("replay game")["rules"], 1);
    for rules in 1..=RULES {
        assert_eq!(replay(&format!("rules {rules}")).json("replay game")["rules"], rules);
    }
    for rules in [0, RULES + 1, 999] {
        let line = format!("rules {rules}");
        replay(&line).refuses("replay game --json", 2, &[&line]);
    }
}

#[test]
fn a_frozen_engine_refuses_a_wrong_checksum_and_a_bad_saved_item() {
    let cases = [
        ("50 checksum 00000000".to_owned(), 1, ["differs", "at 50 ms"]),
        ("saved 0101".to_owned(), 2, ["line 3", "rules 1"]),
        ("saved 0102".to_owned(), 2, ["line 3", "newer"]),
        (format!("saved 0601{}", "ff".repeat(9000)), 2, ["line 3", "rules 1"]),
    ];
    for (line, code, words) in cases {
        let folder = Folder::with("game", format!("lob-replay 1\nseed 1\n{line}\n100 end"));
        folder.refuses("replay game", code, &words);
    }
}

#[test]
fn a_released_save_continues_its_match_on_the_frozen_engine() {
    let items = fs::read_to_string(released("saves/glacier.txt")).unwrap();
    let saved: String = items.lines().map(|item| format!("saved {item}\n")).collect();
    let presses = "100 a down\n140 a up\n180 a down\n220 a up\n566 end";
    let (_, picture) = play(&format!("lob-replay 1\nseed 1\n{saved}{presses}"));
    assert!(picture == Picture::read(&released("saves/glacier.png")));
}

#[test]
fn an_animation_of_a_released_replay_ends_on_its_picture() {
    let path = released("golden/hop-menu.replay");
    let folder = Folder::with("game", fs::read(&path).unwrap());
    folder.answer("replay game --gif all.gif");
    let (pixels, _) = last_frame(&folder.path("all.gif"));
    assert!(pixels == Picture::read(&path.with_extension("png")).pixels);
}

#[test]
fn the_package_of_lob_holds_every_frozen_engine() {
    let mut cargo = std::process::Command::new(env!("CARGO"));
    cargo.args(["package", "--list", "--offline", "--allow-dirty", "--package", "lob"]);
    let output = cargo.current_dir(repository("")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let files = String::from_utf8(output.stdout).unwrap();
    for (_, rules) in RELEASES {
        assert!(files.contains(&format!("rules-{rules}.wasm")), "{files}");
    }
}
