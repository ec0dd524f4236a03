//! Turns `stages/GAME/SET/NUMBER-ID.stage`, and the solution beside each, into tables.
//! `docs/content.md` has the format.

#[path = "stages/archery.rs"]
mod archery;
#[path = "stages/artillery.rs"]
mod artillery;
#[path = "stages/goals.rs"]
mod goals;
#[path = "stages/hop.rs"]
mod hop;
#[path = "stages/solution.rs"]
mod solution;

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use self::goals::GoalKind;
use super::name::check_id;
use super::text::{Line, TextFile};
use super::wrap::wrap;
use super::{entries, files_in};

/// What a game adds to the lines that every stage has.
struct Game {
    name: &'static str,
    /// Its variant of `GameId`.
    variant: &'static str,
    goals: &'static [GoalKind],
    /// Takes its own lines, and gives the fields of its `Stage`. It is given the `place` line.
    layout: fn(&mut TextFile, &Line) -> Result<String>,
}

const GAMES: &[Game] = &[artillery::GAME, archery::GAME, hop::GAME];
/// Each folder, and its variant of `Set`.
const SETS: [(&str, &str); 2] = [("tour", "Tour"), ("puzzles", "Puzzles")];

// In pixels: a card on the title, and a panel in play.
const NAME_WIDTH: i32 = 132;
const LINE_WIDTH: i32 = 212;
/// As `MAX_ID_BYTES` in the core.
const MAX_ID_BYTES: usize = 24;

#[derive(Debug, Default)]
pub struct Code {
    /// What the console needs of every stage.
    pub stages: String,
    pub solutions: String,
    /// Each game's name, and its own table.
    pub layouts: Vec<(&'static str, String)>,
}

pub fn generate(folder: &Path) -> Result<Code> {
    check_folders(folder)?;
    let mut code = Code::default();
    let mut ids = BTreeSet::new();
    for game in GAMES {
        let mut layouts = Vec::new();
        for (set, variant) in SETS {
            let mut files = Vec::new();
            for (name, path) in files_in(&folder.join(game.name).join(set), "stage")? {
                let (number, id) = split_name(&name).with_context(|| path.display().to_string())?;
                ensure!(ids.insert(id.clone()), "{}: another stage is `{id}` too", path.display());
                files.push((number, id, path));
            }
            files.sort();
            for (_, id, path) in files {
                let (info, layout) = stage(TextFile::read(&path)?, game)?;
                let place = format!("game: GameId::{}, set: Set::{variant}", game.variant);
                let index = layouts.len();
                writeln!(
                    code.stages,
                    "StageInfo {{ id: {id:?}, {place}, layout: {index}, {info} }},"
                )?;
                layouts.push(format!("Stage {{ id: {id:?}, {layout} }},\n"));
                let solution = solution::read(&path.with_extension("solution"))?;
                writeln!(code.solutions, "&[{solution}],")?;
            }
        }
        code.layouts.push((game.name, format!("&[\n{}]", layouts.concat())));
    }
    code.stages = format!("&[\n{}]", code.stages);
    code.solutions = format!("&[\n{}]", code.solutions);
    Ok(code)
}

/// A stage in the wrong place would otherwise be left out in silence.
fn check_folders(folder: &Path) -> Result<()> {
    let visible = |folder: &Path| -> Result<Vec<_>> {
        let paths = if folder.is_dir() { entries(folder)? } else { Vec::new() };
        let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().to_string();
        Ok(paths
            .into_iter()
            .map(|path| (name(&path), path))
            .filter(|file| !file.0.starts_with('.'))
            .collect())
    };
    for (game, path) in visible(folder)? {
        let names: Vec<&str> = GAMES.iter().map(|game| game.name).collect();
        let form = format!(
            "a stage goes in GAME/tour or GAME/puzzles, and GAME is one of: {}",
            names.join(", ")
        );
        ensure!(names.contains(&game.as_str()), "{}: {form}", path.display());
        for (set, path) in visible(&path)? {
            ensure!(SETS.iter().any(|(name, _)| *name == set), "{}: {form}", path.display());
        }
    }
    Ok(())
}

fn split_name(name: &str) -> Result<(u32, String)> {
    const FORM: &str = "a stage's file is called NUMBER-ID.stage, and the numbers give the order";
    let (number, id) = name.split_once('-').context(FORM)?;
    check_id(id)?;
    ensure!(id.len() <= MAX_ID_BYTES, "an id has at most {MAX_ID_BYTES} letters");
    Ok((number.parse().context(FORM)?, id.into()))
}

/// The fields of its `StageInfo`, and those of its game's `Stage`.
fn stage(mut file: TextFile, game: &Game) -> Result<(String, String)> {
    let name = file.required("name")?;
    let name = wrap(&name, &name.text, NAME_WIDTH, 1)?;
    let line = file.required("line")?;
    let line = wrap(&line, &line.text, LINE_WIDTH, 2)?;
    let hint = file.optional("hint")?;
    let hint = hint.map(|hint| wrap(&hint, &hint.text, LINE_WIDTH, 2)).transpose()?;
    let place_line = file.required("place")?;
    let find = format!("super::{}::place", game.name);
    let place = place_line.lookup(&find, "place", &place_line.values("ID")?[0]);
    let is_always_open = file.flag("always-open")?;
    let is_boss = file.flag("boss")?;
    let (texts, goals) = goals::read(&mut file, game.goals)?;
    let layout = (game.layout)(&mut file, &place_line)?;
    file.finish()?;
    Ok((
        format!(
            "name: {name:?}, line: {line:?}, hint: {hint:?}, place: {place}, goals: {texts:?}, \
             is_always_open: {is_always_open}, is_boss: {is_boss}"
        ),
        format!("line: {line:?}, goals: [{}], {layout}", goals.join(", ")),
    ))
}
