//! The manual's tables of content, which are made from `lob list --json` and the board files.
//!
//! A comment such as `<!-- lob list artillery weapons: name damage -->` names a list, and a JSON
//! field for each column. The table's two header lines follow it, and its rows are made here.

use std::path::PathBuf;

use lob_board::{Board, LampKind, Sound};
use serde_json::{Value, json};

use crate::{files_in, repository};

/// How the comment above a table begins.
pub const MARKER: &str = "<!-- lob list ";

/// The README, and every page in `docs`.
pub fn pages() -> Vec<PathBuf> {
    let mut pages = files_in("docs", "md");
    pages.extend(["README.md", "core/ballistics/README.md"].map(repository));
    pages
}

/// The breadboard's wiring diagram: where it is kept, and what it should be.
pub fn diagram() -> (PathBuf, String) {
    let diagram = Board::named("breadboard").and_then(|board| board.diagram());
    (repository("docs/breadboard.svg"), diagram.expect("the breadboard has a diagram"))
}

/// What `lob list --json` gives, with the boards added.
pub fn with_boards(mut list: Value) -> Value {
    list["boards"] = Board::built_in().iter().map(board_entry).collect();
    list
}

fn board_entry(board: &Board) -> Value {
    let wiring = &board.wiring;
    let sound = wiring.sound.map(|sound| match sound {
        Sound::Piezo(_) => "piezo",
        Sound::Speaker(_) => "speaker",
    });
    let led = wiring.lamps.iter().any(|lamp| lamp.kind != LampKind::Backlight).then_some("LED");
    let parts = [sound, led, wiring.battery.map(|_| "battery gauge")];
    json!({
        "file": format!("[`{0}`](../firmware/boards/{0}.toml)", board.name()),
        "about": board.about,
        "chip": board.chip.to_string(),
        "size": format!("{} x 240", wiring.display.rows),
        "parts": Vec::from_iter(parts.into_iter().flatten()).join(", "),
        "bootloader": board.bootloader,
    })
}

/// A page, with the rows of each marked table made afresh from `list`.
pub fn with_new_tables(page: &str, list: &Value) -> String {
    let mut rewritten = Vec::new();
    let mut lines = page.lines().peekable();
    while let Some(line) = lines.next() {
        rewritten.push(line.to_string());
        let Some(marker) = line.strip_prefix(MARKER) else { continue };
        let (name, fields) = marker.trim_end_matches("-->").split_once(':').expect(line);
        rewritten.extend(lines.by_ref().take(2).map(String::from));
        while lines.next_if(|line| line.starts_with('|')).is_some() {}

        let entries = entries(list, name);
        let fields: Vec<&str> = fields.split_whitespace().collect();
        for &field in &fields {
            let is_known = field == "#" || entries.iter().any(|entry| entry.get(field).is_some());
            assert!(is_known, "nothing in `{name}` has `{field}`");
        }
        for (index, entry) in entries.iter().enumerate() {
            let cells: Vec<String> = fields
                .iter()
                .map(
                    |&field| {
                        if field == "#" { (index + 1).to_string() } else { cell(&entry[field]) }
                    },
                )
                .collect();
            rewritten.push(format!("| {} |", cells.join(" | ")));
        }
    }
    rewritten.join("\n") + "\n"
}

/// `name` is `unlocks`, `boards`, or a game and then one of its lists or one of its sets of stages.
fn entries<'a>(list: &'a Value, name: &str) -> Vec<&'a Value> {
    let all = |list: &'a Value| list.as_array().into_iter().flatten();
    let entries: Vec<&Value> = match name.split_once(' ') {
        None => all(&list[name]).collect(),
        Some((game, set @ ("tour" | "puzzles"))) => {
            all(&list["games"][game]["stages"]).filter(|stage| stage["set"] == set).collect()
        }
        Some((game, name)) => all(&list["games"][game][name]).collect(),
    };
    assert!(!entries.is_empty(), "`lob list` has no `{name}`");
    entries
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(values) => values.iter().map(cell).collect::<Vec<_>>().join("; "),
        other => other.to_string(),
    }
}
