//! Rewrites the checksum lines of the replays in `tests/golden`, and nothing else.

use std::fs;

use anyhow::{Context, Result};
use lob::Session;
use lob_tests::replays_in;

fn main() -> Result<()> {
    let mut changed = 0;
    for path in replays_in("tests/golden") {
        let old = fs::read_to_string(&path)?;
        let new = with_new_checksums(&old).with_context(|| path.display().to_string())?;
        if new != old {
            fs::write(&path, new)?;
            changed += 1;
        }
    }
    println!("{changed} replays in tests/golden have new checksums");
    Ok(())
}

fn with_new_checksums(replay: &str) -> Result<String> {
    let mut presses = String::new();
    let mut rewritten = String::new();
    for line in replay.lines() {
        if let [time, "checksum", old, ..] = line.split_whitespace().collect::<Vec<_>>()[..] {
            let mut session = Session::of_replay(format!("{presses}{time} end").as_bytes())?;
            while !session.is_over() {
                session.tick()?;
            }
            let new = format!("checksum {:08x}", session.console().checksum());
            rewritten += &line.replace(&format!("checksum {old}"), &new);
        } else {
            presses += line;
            presses.push('\n');
            rewritten += line;
        }
        rewritten.push('\n');
    }
    Ok(rewritten)
}
