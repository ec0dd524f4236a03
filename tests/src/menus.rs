//! The presses that choose something from a menu by its id. The core's own tests use this too.

use lob_core::{CatalogEntry, Fact, GameId};

/// Replaces each `@ID` in a script with presses. A game is chosen from the title and a mode or a set from
/// its game's menu, with the cursor at the top, where it starts. `@run` and `@daily` are the same in every game.
pub fn expand(script: &str) -> String {
    let words = script.split_whitespace();
    let words = words.map(|word| word.strip_prefix('@').map_or(word.into(), choose));
    words.collect::<Vec<String>>().join(" ")
}

/// The presses that choose a row of a menu.
fn pick(rows: &[&str], row: &str) -> Option<String> {
    let down = rows.iter().position(|&other| other == row)?;
    let up = rows.len() - down;
    Some(if down <= up { "down ".repeat(down) } else { "up ".repeat(up) } + "a")
}

fn group_of(mode: &CatalogEntry) -> Option<&'static str> {
    mode.facts()
        .find_map(|fact| if let ("group", Fact::Text(name)) = fact { Some(name) } else { None })
}

fn choose_in(game: GameId, id: &str) -> Option<String> {
    let (mut rows, mut modes) = (Vec::new(), Vec::new());
    game.list(|entry| {
        rows.extend(entry.set);
        modes.extend((entry.list == "modes").then_some(entry));
    });
    rows.dedup();
    rows.splice(1..1, ["run", "daily"]);
    for row in modes.iter().map(|mode| group_of(mode).unwrap_or(mode.id)) {
        if !rows.contains(&row) {
            rows.push(row);
        }
    }
    pick(&rows, id).or_else(|| {
        let group = group_of(modes.iter().find(|mode| mode.id == id)?)?;
        let members = modes.iter().filter(|mode| group_of(mode) == Some(group));
        let members: Vec<&str> = members.map(|mode| mode.id).collect();
        Some(format!("{} {}", pick(&rows, group)?, pick(&members, id)?))
    })
}

fn choose(id: &str) -> String {
    let games: Vec<&str> = GameId::ALL.iter().map(|game| game.name()).collect();
    pick(&games, id).or_else(|| GameId::ALL.iter().find_map(|&game| choose_in(game, id))).expect(id)
}
