//! The lines of an Artillery stage.

use std::ops::RangeInclusive;

use anyhow::Result;

use super::goals::GoalKind;
use super::{Game, Line, TextFile};

pub const GAME: Game = Game {
    name: "artillery",
    variant: "Artillery",
    goals: &[GoalKind { word: "unhurt", text: "Take no damage", code: "Goal::Own(Feat::Unhurt)" }],
    layout,
};

const X: RangeInclusive<i32> = -367..=367;
const Y: RangeInclusive<i32> = 0..=288;

fn layout(file: &mut TextFile, place: &Line) -> Result<String> {
    let landscape = place.lookup("Landscape::from_id", "place", &place.values("ID")?[0]);
    let points = points(file)?;
    let [hills, boulders, holes] =
        [discs(file, "hill")?, discs(file, "boulder")?, discs(file, "hole")?];
    let start = file.number("start", X)?.ok_or_else(|| file.error("there is no `start` line"))?;
    let mut targets = Vec::new();
    for line in file.all("target", 1..=15)? {
        let words = line.values("X HEALTH [HEIGHT]")?;
        let height = words.get(2).map_or(Ok(*Y.end()), |word| line.number(word, Y))?;
        targets.push((line.number(&words[0], X)?, height, line.number(&words[1], 1..=250)?));
    }
    let mut kit = String::new();
    for line in file.all("kit", 1..=8)? {
        let words = line.values("WEAPON ROUNDS")?;
        kit += &format!("({}, {}), ", weapon(&line, &words[0]), line.number(&words[1], 1..=9)?);
    }
    let mut supply = "None".to_owned();
    if let Some(line) = file.optional("crate")? {
        let words = line.values("X WEAPON")?;
        let x = line.number(&words[0], X)?;
        supply = format!("Some(({x}, Prize::Round({})))", weapon(&line, &words[1]));
    }
    let mut head_start = None;
    if let Some(line) = file.optional("aim")? {
        let words = line.values("DEGREES CHARGE_MS")?;
        head_start = Some((line.number(&words[0], -90..=90)?, line.number(&words[1], 0..=1600)?));
    }
    Ok(format!(
        "landscape: {landscape}, shape: Shape {{ points: &{points:?}, hills: &{hills:?}, \
         boulders: &{boulders:?}, holes: &{holes:?}, blocks: &[], rooms: &[] }}, start: {start}, targets: &{targets:?}, \
         kit: &[{kit}], supply: {supply}, head_start: {head_start:?}, wind: {}, can_walk: {}, \
         must_bury: {}",
        file.number("wind", -100..=100)?.unwrap_or(0),
        file.flag("can-walk")?,
        file.flag("bury")?,
    ))
}

fn weapon(line: &Line, id: &str) -> String {
    line.lookup("Weapon::from_id", "weapon", id)
}

fn points(file: &mut TextFile) -> Result<Vec<(i32, i32)>> {
    let mut points: Vec<(i32, i32)> = Vec::new();
    for line in file.all("ground", 1..=16)? {
        let words = line.words();
        let (pairs, odd) = words.as_chunks::<2>();
        if pairs.is_empty() || !odd.is_empty() {
            return Err(line.error("expected `ground X,Y X,Y ...`"));
        }
        for [x, y] in pairs {
            let x = line.number(x, X)?;
            if let Some((before, _)) = points.last().filter(|last| last.0 >= x) {
                return Err(line
                    .error(format!("the ground goes to the right, but {x} comes after {before}")));
            }
            points.push((x, line.number(y, Y)?));
        }
    }
    Ok(points)
}

fn discs(file: &mut TextFile, key: &'static str) -> Result<Vec<(i32, i32, i32)>> {
    let disc = |line: &Line| {
        let words = line.values("X Y RADIUS")?;
        Ok((
            line.number(&words[0], X)?,
            line.number(&words[1], Y)?,
            line.number(&words[2], 1..=120)?,
        ))
    };
    file.all(key, 0..=64)?.iter().map(disc).collect()
}
