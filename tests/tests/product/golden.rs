//! Every replay in `tests/golden` must keep its checksums, and end on the picture beside it.
//!
//! A new or changed picture is written as `NAME.actual.png`. Look at it, and rename it if it is right.

use lob_tests::repository;

use crate::command::play;

#[test]
fn golden_replays_keep_their_checksums_and_pictures() {
    let files =
        std::fs::read_dir(repository("tests/golden")).unwrap().map(|entry| entry.unwrap().path());
    let replays: Vec<_> = files
        .filter(|path| path.extension().is_some_and(|extension| extension == "replay"))
        .collect();
    assert!(!replays.is_empty());
    let mut changed = Vec::new();
    for path in replays {
        let replay = std::fs::read_to_string(&path).unwrap();
        println!("{}", path.display());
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
