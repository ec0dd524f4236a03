//! Rewrites the checksums of the replays in `tests/golden`. Their pictures are left alone.
//!
//! One with a comment such as `# presses: @hop @sprint a:700 900` has its presses written from that,
//! and one with `# solution until 4000` has them from its stage's kept solution. With
//! `# the ordinary player's run of hop`, they are a whole run's, or with `for 5 rounds, then a 600`
//! they are those rounds' and some more.

use std::fs;

use anyhow::{Context, Result};
use lob::Session;
use lob_core::GameId;
use lob_tests::scenes::Scene;
use lob_tests::{replays_in, script};

fn main() -> Result<()> {
    let mut changed = 0;
    for path in replays_in("tests/golden") {
        let old = fs::read_to_string(&path)?;
        let new = with_new_checksums(&with_new_presses(&old))
            .with_context(|| path.display().to_string())?;
        if new != old {
            fs::write(&path, new)?;
            changed += 1;
        }
    }
    println!("{changed} replays in tests/golden have new checksums");
    Ok(())
}

fn with_new_presses(replay: &str) -> String {
    let after = |start: &str| replay.lines().find_map(|line| Some(line.split_once(start)?.1));
    let mut edges = Vec::new();
    let end_ms;
    if let Some(presses) = after("# presses: ") {
        let (scripted, script_end_ms) = script::edges(100.0, presses);
        edges.extend(
            scripted.into_iter().map(|script::Edge(at_ms, name, down)| (at_ms as u64, name, down)),
        );
        end_ms = script_end_ms as u64;
    } else if let Some(until) = after("# solution until ") {
        let id = replay
            .lines()
            .find(|line| line.starts_with("game "))
            .and_then(|line| line.split(' ').nth(3));
        edges.extend(
            lob_tests::solution_edges(id.unwrap())
                .iter()
                .map(|edge| (edge.at_ms, edge.button.name().into(), edge.down)),
        );
        end_ms = until.parse().unwrap();
    } else if let Some(words) = after("# the ordinary player's run of ") {
        let (name, part) = words.split_once(" for ").unwrap_or((words, "99 rounds, then 3000"));
        let (rounds, presses) = part.split_once(" rounds, then ").unwrap();
        let scene = Scene::of_run(GameId::from_name(name).unwrap(), rounds.parse().unwrap());
        let (more, script_end_ms) = script::edges(scene.end_ms, presses);
        let all = scene.edges.into_iter().chain(more);
        edges.extend(all.map(|script::Edge(at_ms, name, down)| (at_ms as u64, name, down)));
        end_ms = script_end_ms as u64;
    } else {
        return replay.into();
    }
    let header =
        replay.lines().take_while(|line| !line.starts_with(|letter: char| letter.is_ascii_digit()));
    let mut lines: Vec<String> = header.map(String::from).collect();
    for (at_ms, name, down) in edges.into_iter().filter(|edge| edge.0 < end_ms) {
        lines.push(format!("{at_ms} {name} {}", if down { "down" } else { "up" }));
    }
    // The last tick ends on a multiple of 50 ms.
    let end_ms = end_ms.next_multiple_of(50);
    format!("{}\n{end_ms} checksum 0\n{end_ms} end\n", lines.join("\n"))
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
            let new = format!("checksum {:08x}", session.checksum()?);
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
