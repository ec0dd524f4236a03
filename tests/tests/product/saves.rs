//! The desktop's save file.

use std::fs;

use lob_tests::picture::Picture;
use lob_tests::{released_saves, repository};
use serde_json::{Value, json};

use crate::command::{Folder, play};

const QUIETER: &str = "y left b";
/// The preferences after it: the volume has been changed once, to the number 3.
const QUIETER_ITEM: &str = "saved 010306766f6c756d6503010103\n";

/// Plays, and returns what was said and the recording, which begins with what was loaded.
fn session(folder: &Folder, save: &str, presses: &str) -> (String, String) {
    _ = fs::remove_file(folder.path("game.replay"));
    let mut command = folder.command(&format!("play --seed 1 --record game.replay --save {save}"));
    let output = command.env("LOB_PRESSES", presses).output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{message}");
    (message, fs::read_to_string(folder.path("game.replay")).unwrap())
}

fn fixture() -> Vec<u8> {
    fs::read(repository("tests/fixtures/format-1.save")).unwrap()
}

#[test]
fn a_setting_is_there_next_time_and_a_recording_carries_it() {
    let folder = Folder::new();
    let (message, first) = session(&folder, "new/folder/lob.save", QUIETER);
    assert!(message.is_empty() && !first.contains("saved"));
    let (_, second) = session(&folder, "new/folder/lob.save", "y left");
    assert!(second.contains(QUIETER_ITEM), "{second}");
    assert_eq!(play(&second).0["screen"], "settings");
}

/// The picture is the release's own, whose camera was elsewhere. The wind, the weapon's rounds, the
/// aim and the last charge must be as it shows them.
fn assert_same_readings(replay: &str, picture: &std::path::Path) {
    let now = play(replay).1;
    let then = Picture::read(picture);
    // The aim has moved three pixels, to make room for a minus sign.
    for (columns, rows, moved) in
        [(8..64, 6..30, 0), (26..42, 219..232, 0), (48..75, 219..232, 3), (80..208, 218..233, 0)]
    {
        for (x, y) in columns.flat_map(|x| rows.clone().map(move |y| (x, y))) {
            let place = 240 * y + x;
            assert_eq!(now.pixels[place + moved], then.pixels[place], "{x}, {y} of {picture:?}");
        }
    }
}

/// The file is never remade. `format-1.txt` says what was done to make it.
#[test]
fn the_first_format_opens_whole() {
    let folder = Folder::with("save", fixture());
    let (message, replay) = session(&folder, "save", "a a a 300");
    assert_eq!((message.as_str(), replay.matches("saved").count()), ("", 6));
    assert_same_readings(&replay, &repository("tests/fixtures/format-1-match.png"));
}

/// What `lob save` says that every format has.
fn earned(report: &Value) -> Value {
    let battle = &report["unfinished_match"];
    json!([report["records"], report["stars"], battle["landscape"], battle["turn"]])
}

#[test]
fn every_released_save_opens_whole_and_its_match_can_be_finished() {
    for path in released_saves() {
        println!("{}", path.display());
        let folder = Folder::with("save", fs::read(&path).unwrap());
        let before = folder.json("save save");
        let held: Value =
            serde_json::from_slice(&fs::read(path.with_extension("json")).unwrap()).unwrap();
        let (message, replay) = session(&folder, "save", "a a 300");
        assert_eq!((message.as_str(), &play(&replay).0["screen"]), ("", &json!("ready")));
        assert_eq!(earned(&folder.json("save save")), earned(&before));
        if held["report"].is_null() {
            assert_same_readings(
                &session(&folder, "save", "a a a 306").1,
                &path.with_extension("png"),
            );
        } else {
            assert_eq!(earned(&before), earned(&held["report"]));
        }
        // Shots at the fighter's own feet soon end it. Y would leave the results for nothing, so A is last.
        let presses = format!("a a 300 a {}", "down:3000 a:300 6000 ".repeat(60));
        let (_, replay) = session(&folder, "save", &presses);
        let (tag, ended) = (
            saved_item(&replay, &["06", "0e", "10"]),
            saved_item(&session(&folder, "save", "").1, &["0c"]),
        );
        // A round's item starts with its tag, and so does the first entry of the list of ended rounds.
        assert!(ended[8..].starts_with(&tag[4..12]), "{tag} {ended}");
    }
}

fn saved_item(replay: &str, keys: &[&str]) -> String {
    let mut items = replay.lines().filter_map(|line| line.strip_prefix("saved "));
    items.find(|item| keys.contains(&&item[..2])).unwrap_or_default().into()
}

#[test]
fn a_damaged_save_is_kept_under_another_name_and_what_can_be_read_is_used() {
    let whole = fixture();
    let mut flipped = fixture();
    *flipped.last_mut().unwrap() ^= 1;
    let mut bad_header = fixture();
    bad_header[0] ^= 1;
    let folder = Folder::new();
    let cases = [
        (flipped, 6),
        (whole[..whole.len() - 1].to_vec(), 6),
        (bad_header, 6),
        (whole[..5].to_vec(), 0),
        (whole[..10].to_vec(), 0),
    ];
    for (number, (bytes, items)) in (1..).zip(cases) {
        fs::write(folder.path("save"), &bytes).unwrap();
        let (message, replay) = session(&folder, "save", "");
        assert!(
            message.contains("damaged") && message.contains(&format!("save.damaged-{number}")),
            "{message}"
        );
        assert!(fs::read(folder.path(&format!("save.damaged-{number}"))).unwrap() == bytes);
        assert_eq!(replay.matches("saved").count(), items);
        let (message, again) = session(&folder, "save", "");
        assert_eq!((message.as_str(), again.matches("saved").count()), ("", items));
    }
}

#[test]
fn a_flipped_bit_in_the_header_or_the_label_costs_nothing() {
    let whole =
        Folder::with("save", fs::read(repository("tests/fixtures/0.1.0/saves/full.save")).unwrap());
    for name in ["format-bit", "crc-bit", "label-bit"] {
        let bytes =
            fs::read(repository(&format!("tests/fixtures/0.2.0/damaged/{name}.save"))).unwrap();
        let folder = Folder::with("save", bytes);
        assert!(session(&folder, "save", "100").0.contains("is damaged"), "{name}");
        assert_eq!(earned(&folder.json("save save")), earned(&whole.json("save save")), "{name}");
    }
}

#[test]
fn one_flipped_bit_costs_a_released_file_one_item_at_the_most_and_todays_nothing() {
    use lob_host::save::{items, open, pack};
    let released = fs::read(repository("tests/fixtures/0.2.0/saves/series.save")).unwrap();
    let whole = open(&released).console;
    for (file, allowed) in [(&released, 1), (&pack(&whole), 0)] {
        // Every bit of the header and the first items, and one bit of each byte after them.
        for bit in (0..8 * 100).chain((8 * 100..8 * file.len()).step_by(9)) {
            let mut flipped = file.clone();
            flipped[bit / 8] ^= 1 << (bit % 8);
            let opened = open(&flipped);
            let kept = items(&opened.console);
            let lost = items(&whole).into_iter().filter(|item| !kept.contains(item)).count();
            assert!(
                lost <= allowed && opened.found != lob_core::save::Found::Newer,
                "bit {bit}: {lost}"
            );
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn on_a_full_disk_a_damaged_save_stays_as_it_is_and_an_empty_one_is_never_silent() {
    let damaged = fs::read(repository("tests/fixtures/0.2.0/damaged/crc-bit.save")).unwrap();
    let folder = Folder::with("save", &damaged);
    let output =
        folder.limited("-f 0", "play --save save").env("LOB_PRESSES", QUIETER).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("too large"));
    assert_eq!(folder.names(), ["save", "save.lock"]);
    assert!(fs::read(folder.path("save")).unwrap() == damaged);

    assert!(session(&Folder::with("save", ""), "save", "").0.contains("save is empty"));
}

#[test]
fn a_named_file_that_is_no_save_is_left_alone() {
    for notes in ["eggs\n".to_owned(), "a long shopping list\n".repeat(20_000)] {
        let folder = Folder::with("notes.txt", &notes);
        let (message, _) = session(&folder, "notes.txt", QUIETER);
        assert!(message.contains("notes.txt: it is not a Lob save"), "{message}");
        assert!(fs::read_to_string(folder.path("notes.txt")).unwrap() == notes);
        assert_eq!(folder.names(), ["game.replay", "notes.txt"]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn in_the_usual_place_even_a_file_of_zeros_is_a_damaged_save() {
    let folder = Folder::new();
    fs::create_dir(folder.path("lob")).unwrap();
    fs::write(folder.path("lob/lob.save"), [0; 500]).unwrap();
    let mut command = folder.command("play");
    command.env("XDG_DATA_HOME", folder.path("")).env("LOB_PRESSES", QUIETER);
    assert!(command.output().unwrap().status.success());
    assert_eq!(fs::read(folder.path("lob/lob.save.damaged-1")).unwrap(), [0; 500]);
    assert!(session(&folder, "lob/lob.save", "").1.contains(QUIETER_ITEM));
}

#[cfg(unix)]
#[test]
fn a_private_save_stays_private_even_when_it_was_damaged() {
    use std::os::unix::fs::PermissionsExt;
    for bytes in [&fixture()[..], &fixture()[..100]] {
        let folder = Folder::with("save", bytes);
        fs::set_permissions(folder.path("save"), fs::Permissions::from_mode(0o600)).unwrap();
        session(&folder, "save", QUIETER);
        assert_eq!(folder.json("save save")["format"], 3);
        assert_eq!(fs::metadata(folder.path("save")).unwrap().permissions().mode() & 0o777, 0o600);
    }
}

#[cfg(unix)]
#[test]
fn a_link_to_a_save_that_is_not_there_yet_stays_a_link() {
    let folder = Folder::new();
    fs::create_dir(folder.path("links")).unwrap();
    std::os::unix::fs::symlink("links/second", folder.path("save")).unwrap();
    std::os::unix::fs::symlink("../cloud/lob.save", folder.path("links/second")).unwrap();
    assert_eq!(session(&folder, "save", QUIETER).0, "");
    assert!(folder.path("save").is_symlink() && folder.path("links/second").is_symlink());
    assert!(session(&folder, "cloud/lob.save", "").1.contains(QUIETER_ITEM));
}

#[test]
fn a_newer_or_read_only_save_is_left_as_it_is() {
    let mut newer = fixture();
    newer[8] = 4;
    for (bytes, is_read_only, words) in
        [(newer, false, "newer version"), (fixture(), true, "read-only")]
    {
        let folder = Folder::with("save", &bytes);
        let mut permissions = fs::metadata(folder.path("save")).unwrap().permissions();
        permissions.set_readonly(is_read_only);
        fs::set_permissions(folder.path("save"), permissions).unwrap();
        let (message, _) = session(&folder, "save", "y left b y left b");
        assert_eq!(message.matches(words).count(), 1, "{message}");
        assert!(fs::read(folder.path("save")).unwrap() == bytes);
    }
}

#[test]
fn a_save_that_release_0_2_has_locked_is_read_and_left_to_it() {
    let folder = Folder::with("save", fixture());
    let first_copy = fs::File::create(folder.path("save.lock")).unwrap();
    first_copy.lock().unwrap();
    let (message, replay) = session(&folder, "save", QUIETER);
    assert!(message.contains("another copy") && replay.contains("saved"), "{message}");
    assert!(fs::read(folder.path("save")).unwrap() == fixture());
}

fn open_copy(folder: &Folder, seed: u64, name: &str) -> lob::Session {
    lob::Session::live(seed, folder.path("save"), &folder.path(name)).unwrap()
}

fn press(session: &mut lob::Session, presses: &str) {
    lob_tests::script::play(presses, session).unwrap();
}

const FIRST_SHOT: &str = "@artillery @puzzles a 500 a:540 7000 b 1200 a 1200 b b";
const ERASE: &str = "y up a down a b";

#[test]
fn two_copies_of_the_game_both_save_and_each_ones_recording_still_plays() {
    let folder = Folder::new();
    let [mut one, mut other] =
        [(1, "one"), (2, "other")].map(|(seed, name)| open_copy(&folder, seed, name));
    press(&mut one, FIRST_SHOT);
    press(&mut other, "y left b @hop @endless a a:600 1200 a:1400 4000 b b 1100");
    press(&mut one, "1100 a");
    let report = folder.json("save save");
    assert_eq!(
        (&report["stars"], report["records"]["hop-endless-2"].as_array().unwrap().len()),
        (&json!({"first-shot": 3}), 1)
    );
    for (mut session, name) in [(one, "one"), (other, "other")] {
        session.finish().unwrap();
        let saved = &folder.json(&format!("replay {name}"))["saved"];
        assert_eq!(earned(saved), earned(&report), "{name}");
    }
}

#[test]
fn erasing_leaves_none_of_the_old_bytes_and_another_copy_does_not_undo_it() {
    let folder = Folder::with(
        "save",
        fs::read(repository("tests/fixtures/0.2.0/damaged/crc-bit.save")).unwrap(),
    );
    let [mut one, mut other] =
        [(1, "one"), (2, "other")].map(|(seed, name)| open_copy(&folder, seed, name));
    assert!(folder.path("save.damaged-1").exists());
    press(&mut one, ERASE);
    // It changes a setting, and saves, before it has next looked at the file.
    press(&mut other, "y left b");
    press(&mut other, "1100 @hop");
    other.finish().unwrap();
    assert_eq!(folder.names(), ["one", "other", "save", "save.lock"]);
    assert!(fs::read(folder.path("save")).unwrap().len() < 64);
    assert_eq!(folder.json("replay other")["saved"]["stars"], json!({}));
}

#[test]
fn a_replay_says_what_a_power_cut_would_leave_and_a_save_lists_each_unfinished_round() {
    let folder = Folder::new();
    let shoot_and_quit = "4500 a:400 y up a";
    let presses = format!(
        "@artillery @tour a {shoot_and_quit} b @survival a {shoot_and_quit} down a @quick-match a {shoot_and_quit}"
    );
    let presses = presses.replace("@survival", "down*4 a down a").replace("@quick-match", "up a");
    session(&folder, "save", &presses);
    let report = folder.json("save save");
    let rounds = report["unfinished"].as_array().unwrap().iter();
    let rounds: Vec<_> =
        rounds.map(|round| json!([round["game"], round["mode"], round["stage"]])).collect();
    let expected = [
        json!(["artillery", "quick-match", null]),
        json!(["artillery", "survival", null]),
        json!(["artillery", null, "hello-neighbour"]),
    ];
    assert_eq!(rounds, expected);
    assert_eq!(report["unfinished_match"]["code"], report["unfinished"][0]["code"]);
    assert_eq!(folder.json("replay game.replay")["saved"], report);
}

#[test]
fn a_folder_that_cannot_be_made_is_a_warning_and_the_game_goes_on() {
    let folder = Folder::with("file", "");
    for save in ["file/lob.save", "."] {
        let (message, replay) = session(&folder, save, "a");
        assert!(message.contains("nothing will be saved"), "{message}");
        assert_eq!(play(&replay).0["screen"], "artillery-menu");
    }
    folder.refuses("play --save file --record file", 2, &["named twice"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_one_warning_and_the_old_save_stays_whole() {
    let folder = Folder::with("save", fixture());
    let mut command = folder.limited("-f 0", "play --save save");
    let output = command.env("LOB_PRESSES", "100").output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && message.matches("too large").count() == 1, "{message}");
    assert_eq!(folder.names(), ["save", "save.lock"]);
    assert!(fs::read(folder.path("save")).unwrap() == fixture());
}

#[cfg(target_os = "linux")]
#[test]
fn only_play_touches_the_platforms_data_folder() {
    let folder = Folder::with(
        "game.replay",
        "lob-replay 1\nseed 1\nrules 3\n9 y down\n99 left down\n3000 end",
    );
    let is_there_after = |arguments: &str| {
        let mut command = folder.command(arguments);
        assert!(
            command
                .env("XDG_DATA_HOME", folder.path("data"))
                .env("LOB_PRESSES", QUIETER)
                .output()
                .unwrap()
                .status
                .success()
        );
        (folder.path("data").exists(), folder.path("data/lob/lob.save").exists())
    };
    let commands = ["demo hop --seconds 5", "replay game.replay", "lab shot", "play"];
    assert_eq!(
        commands.map(is_there_after),
        [(false, false), (false, false), (false, false), (true, true)]
    );
}
