//! The desktop's save file.

use std::fs;

use lob_tests::picture::Picture;
use lob_tests::{released_saves, repository};

use crate::command::{Folder, play};

const QUIETER: &str = "y left b";
/// The settings after it: the volume one down from full, full brightness, shake, normal speed, and the music as it was.
const QUIETER_ITEM: &str = "saved 01020303010003\n";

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
    let (message, replay) = session(&folder, "save", "a a 300");
    assert_eq!((message.as_str(), replay.matches("saved").count()), ("", 6));
    assert_same_readings(&replay, &repository("tests/fixtures/format-1-match.png"));
}

#[test]
fn every_released_save_goes_on_from_where_it_was() {
    for path in released_saves() {
        let folder = Folder::with("save", fs::read(&path).unwrap());
        let (message, replay) = session(&folder, "save", "a a 306");
        assert_eq!(message, "");
        assert_same_readings(&replay, &path.with_extension("png"));
    }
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
        assert_eq!(folder.json("save save")["format"], 2);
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
    newer[8] = 3;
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
fn a_second_copy_reads_the_save_and_leaves_the_writing_to_the_first() {
    let folder = Folder::with("save", fixture());
    let first_copy = fs::File::create(folder.path("save.lock")).unwrap();
    first_copy.lock().unwrap();
    let (message, replay) = session(&folder, "save", QUIETER);
    assert!(message.contains("another copy") && replay.contains("saved"), "{message}");
    assert!(fs::read(folder.path("save")).unwrap() == fixture());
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
        "lob-replay 1\nseed 1\nrules 2\n9 y down\n99 left down\n3000 end",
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
