//! `lob list`: the games' tables.

use std::fmt::Write;

use anyhow::Result;
use lob_core::{Entry, Game, RULES};
use serde_json::{Map, Value, json};

pub fn list(game: Option<Game>, as_json: bool) -> Result<String> {
    let games = game.as_ref().map_or(Game::ALL, std::slice::from_ref);
    if as_json {
        let games: Map<String, Value> =
            games.iter().map(|&game| (game.name().into(), lists_as_json(game))).collect();
        return Ok(json!({"rules": RULES, "games": games}).to_string());
    }
    let mut text = String::new();
    for &game in games {
        for list in entries(game).chunk_by(|one, next| one.list == next.list) {
            writeln!(text, "{} {}", game.name(), list[0].list)?;
            let id_width = list.iter().map(|entry| entry.id.len()).max().unwrap_or(0);
            let name_width = list.iter().map(|entry| entry.name.len()).max().unwrap_or(0);
            for Entry { id, name, about, .. } in list {
                let about = about.replace('\n', " ");
                let row = format!("  {id:id_width$}  {name:name_width$}  {about}");
                writeln!(text, "{}", row.trim_end())?;
            }
            text.push('\n');
        }
    }
    Ok(text.trim_end().into())
}

fn entries(game: Game) -> Vec<Entry> {
    let mut entries = Vec::new();
    game.list(|entry| entries.push(entry));
    entries
}

fn lists_as_json(game: Game) -> Value {
    let mut lists = json!({"modes": [], "stages": []});
    for list in entries(game).chunk_by(|one, next| one.list == next.list) {
        lists[list[0].list] = list.iter().map(entry_as_json).collect();
    }
    lists
}

fn entry_as_json(entry: &Entry) -> Value {
    let mut fields = json!({"id": entry.id, "name": entry.name});
    if !entry.about.is_empty() {
        fields["about"] = entry.about.replace('\n', " ").into();
    }
    if let Some(set) = entry.set {
        fields["set"] = set.into();
        fields["goals"] = entry.goals.into();
    }
    fields
}
