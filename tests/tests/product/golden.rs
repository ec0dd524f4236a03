//! Every replay in `tests/golden` must keep its checksums on the live core, and end on the picture
//! beside it.
//!
//! A new or changed picture is written as `NAME.actual.png`. Look at it, and rename it if it is right.
//! After a change to the game's state, `cargo xtask checksums` rewrites the checksums.

use lob_core::{HINT_ROWS, RULES, SCREEN_SIZE, draw_keys};
use lob_tests::picture::Picture;
use lob_tests::{replays_in, repository};

use crate::command::play;

#[test]
fn golden_replays_keep_their_checksums_and_pictures() {
    let mut changed = Vec::new();
    for path in replays_in("tests/golden") {
        let replay = std::fs::read_to_string(&path).unwrap();
        println!("{}", path.display());
        let rules = format!("rules {RULES}");
        assert!(replay.lines().any(|line| line == rules), "{} needs `{rules}`", path.display());
        let (summary, picture) = play(&replay);
        let line =
            format!("{} checksum {}", summary["time_ms"], summary["checksum"].as_str().unwrap());
        assert!(replay.contains(&line), "{} needs `{line}` before its end", path.display());
        if !picture.is_golden(&path.with_extension("png")) {
            changed.push(path.with_extension("actual.png"));
        }
    }
    assert!(changed.is_empty(), "look at {changed:#?}");
}

#[test]
fn the_strip_of_keys_keeps_its_picture() {
    let mut pixels = [0; SCREEN_SIZE * HINT_ROWS];
    draw_keys(&[("Space", "A"), ("X", "B"), ("C", "X"), ("P", "Y")], &mut pixels);
    let strip = Picture::from_rgb565(pixels.into_iter());
    assert!(strip.is_golden(&repository("tests/golden/keys.png")), "look at keys.actual.png");
}
