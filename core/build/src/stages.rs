//! Turns `stages/GAME/SET/NUMBER-ID.stage`, and the solution beside each, into tables.
//! `docs/content.md` has the format.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use lob_stages::{Game, GameStage, LandscapeId, Stage, VenueId, WeaponId, WorldId, read_solution};

use super::name::check_id;
use super::{entries, files_in};

/// Each folder, and its variant of `Set`.
const SETS: [(&str, &str); 2] = [("tour", "Tour"), ("puzzles", "Puzzles")];

/// The folder of fights as release 0.2.0 had them, for those whose ground or teams have changed.
const RELEASED: &str = "released";

/// The table of stages, and the table of their solutions.
pub fn generate(folder: &Path) -> Result<(String, String)> {
    check_folders(folder)?;
    let mut stages = String::new();
    let mut solutions = String::new();
    let mut ids = BTreeSet::new();
    let mut prizes = Vec::new();
    for game in Game::ALL {
        for (set, variant) in SETS {
            let mut files = Vec::new();
            for (name, path) in files_in(&folder.join(game.name()).join(set), "stage")? {
                let (number, id) = split_name(&name).with_context(|| path.display().to_string())?;
                ensure!(ids.insert(id.clone()), "{}: another stage is `{id}` too", path.display());
                files.push((number, id, path));
            }
            files.sort();
            for (_, id, path) in files {
                let mut stage = read_stage(&path, &id, game)?;
                pass_on_prizes(&mut stage, &mut prizes);
                let old = folder.join(game.name()).join(RELEASED).join(format!("{id}.stage"));
                let released = old.exists().then(|| read_stage(&old, &id, game)).transpose()?;
                writeln!(stages, "{},", stage_code(&stage, released.as_ref(), variant)?)?;
                writeln!(solutions, "&[{}],", solution_code(&path.with_extension("solution"))?)?;
            }
        }
    }
    Ok((format!("&[\n{stages}]"), format!("&[\n{solutions}]")))
}

fn read_stage(path: &Path, id: &str, game: Game) -> Result<Stage> {
    let name = path.display();
    let text = fs::read_to_string(path).with_context(|| name.to_string())?;
    let stage = Stage::read(id, &text).map_err(|mistake| anyhow!("{name}:{mistake}"))?;
    ensure!(stage.game() == game, "{name}: this stage is for {}", stage.game().name());
    Ok(stage)
}

/// Gives a fight the `prizes` of the fights before it, and adds its own to them.
fn pass_on_prizes(stage: &mut Stage, prizes: &mut Vec<WeaponId>) {
    let GameStage::Artillery(fight) = &mut stage.content else { return };
    let Some(rival) = &fight.rival else { return };
    fight.earlier_prizes.extend(prizes.iter().copied());
    for prize in &rival.prizes {
        if !prizes.contains(prize) {
            prizes.push(*prize);
        }
    }
}

/// The Rust for a stage's `StageInfo`. The menus need its words at any time, and the rest is packed
/// until it is played.
fn stage_code(stage: &Stage, released: Option<&Stage>, set: &str) -> Result<String> {
    let Stage { id, name, line, hint, goal_texts, is_boss, is_always_open, content } = stage;
    let place = match content {
        GameStage::Artillery(stage) => LandscapeId::IDS[stage.landscape.index()],
        GameStage::Archery(stage) => VenueId::IDS[stage.venue.index()],
        GameStage::Hop(stage) => WorldId::IDS[stage.world.index()],
    };
    let game = stage.game();
    let has_rival = stage.has_rival();
    let prizes = stage.artillery().and_then(|stage| stage.rival.as_ref());
    let prizes = Vec::from_iter(prizes.iter().flat_map(|rival| &rival.prizes).map(|id| id.index()));
    let ghost_steps = match content {
        GameStage::Archery(stage) if !stage.is_match => stage.arrows.into(),
        GameStage::Hop(stage) => stage.jumps.len(),
        _ => 0,
    };
    let packed = pack(stage)?;
    let released = match released {
        Some(released) => format!("Some(&{:?})", pack(released)?),
        None => "None".into(),
    };
    Ok(format!(
        "StageInfo {{ id: {id:?}, game: GameId::{game:?}, set: Set::{set}, name: {name:?}, \
         line: {line:?}, hint: {hint:?}, place: super::{}::place({place:?}), \
         goals: {goal_texts:?}, is_always_open: {is_always_open}, is_boss: {is_boss}, \
         has_rival: {has_rival}, ghost_steps: {ghost_steps}, \
         prizes: &{prizes:?}, released: {released}, \
         packed: &{packed:?} }}",
        game.name(),
    ))
}

fn pack(stage: &Stage) -> Result<Vec<u8>> {
    let packed = match &stage.content {
        GameStage::Artillery(stage) => postcard::to_allocvec(stage),
        GameStage::Archery(stage) => postcard::to_allocvec(stage),
        GameStage::Hop(stage) => postcard::to_allocvec(stage),
    };
    packed.map_err(|error| anyhow!("{}: {error}", stage.id))
}

fn solution_code(path: &Path) -> Result<String> {
    let name = path.display();
    let text = fs::read_to_string(path)
        .with_context(|| format!("{name}: every stage needs its solution beside it"))?;
    let mut code = String::new();
    read_solution(&text, |step| code += &format!("{step:?}, "))
        .map_err(|mistake| anyhow!("{name}:{mistake}"))?;
    Ok(code)
}

/// Refuses unknown folders, where a stage would otherwise be left out in silence.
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
        let names = Game::ALL.map(Game::name);
        let form = format!(
            "a stage goes in GAME/tour or GAME/puzzles, and GAME is one of: {}",
            names.join(", ")
        );
        ensure!(names.contains(&game.as_str()), "{}: {form}", path.display());
        for (set, path) in visible(&path)? {
            let is_known = set == RELEASED || SETS.iter().any(|(name, _)| *name == set);
            ensure!(is_known, "{}: {form}", path.display());
        }
    }
    Ok(())
}

fn split_name(name: &str) -> Result<(u32, String)> {
    const FORM: &str = "a stage's file is called NUMBER-ID.stage, and the numbers give the order";
    let (number, id) = name.split_once('-').context(FORM)?;
    check_id(id)?;
    Ok((number.parse().context(FORM)?, id.into()))
}
