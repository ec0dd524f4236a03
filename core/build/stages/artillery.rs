//! The lines of an Artillery stage.

use std::ops::RangeInclusive;

use anyhow::Result;

use super::goals::GoalKind;
use super::{Game, Line, TextFile, wrap};

pub const GAME: Game = Game { name: "artillery", variant: "Artillery", goals: GOALS, layout };

const fn goal(word: &'static str, text: &'static str, code: &'static str) -> GoalKind {
    GoalKind { word, text, code }
}

const GOALS: &[GoalKind] = &[
    goal("unhurt", "Take no damage", "Goal::Own(Feat::Unhurt)"),
    goal("health", "End with {} health or more", "Goal::Own(Feat::Health({}))"),
    goal("no-shells", "Fire no shells", "Goal::Own(Feat::NoShells)"),
    goal("no-repeats", "Use no weapon twice", "Goal::Own(Feat::NoRepeats)"),
    goal("last-blow", "End it with the new weapon", "Goal::Own(Feat::LastBlow)"),
    goal("chain", "Set off a chain of {}", "Goal::Own(Feat::Chain({}))"),
    goal("at-once", "Hit {} with one shot", "Goal::Own(Feat::AtOnce({}))"),
    goal("drown", "Put {} in the sea", "Goal::Own(Feat::Drown({}))"),
    goal("crates", "Collect {} crates", "Goal::Own(Feat::Crates({}))"),
];

const X: RangeInclusive<i32> = -367..=367;
const Y: RangeInclusive<i32> = 0..=288;
const HEALTH: RangeInclusive<i32> = 1..=250;
/// In pixels, beside a rival's face.
const SPEECH_WIDTH: i32 = 168;

fn layout(file: &mut TextFile, place: &Line) -> Result<String> {
    let landscape = place.lookup("Landscape::from_id", "place", &place.values("ID")?[0]);
    let patches = discs(file, "patch")?;
    let shape = shape(file, &patches)?;
    let mut starts = Vec::new();
    for line in file.all("start", 1..=4)? {
        let words = line.values("X [HEIGHT]")?;
        starts.push(start(&line, &words[0], words.get(1))?);
    }
    let mut targets = Vec::new();
    for line in file.all("target", 1..=12)? {
        let words = line.values("X HEALTH [HEIGHT]")?;
        targets.push((start(&line, &words[0], words.get(2))?, line.number(&words[1], HEALTH)?));
    }
    let mut elevation = 45;
    let mut mark_ms = None;
    if let Some(line) = file.optional("aim")? {
        let words = line.values("DEGREES [CHARGE_MS]")?;
        elevation = line.number(&words[0], -90..=90)?;
        mark_ms = words.get(1).map(|word| line.number(word, 0..=1600)).transpose()?;
    }
    let rival = rival(file, &patches, targets.len())?;
    let is_fight = rival != "None";
    Ok(format!(
        "landscape: {landscape}, shape: {shape}, starts: &{starts:?}, health: {}, \
         targets: &{targets:?}, objects: &[{}], crates: &[{}], kit: &[{}], winds: &{:?}, \
         can_walk: {}, must_bury: {}, elevation: {elevation}, mark_ms: {mark_ms:?}, rival: {rival}",
        file.number("health", 1..=100)?.unwrap_or(100),
        objects(file)?,
        crates(file)?,
        kit(file, "kit", usize::from(!is_fight))?,
        winds(file)?,
        file.flag("can-walk")? || is_fight,
        file.flag("bury")?,
    ))
}

fn shape(file: &mut TextFile, patches: &[(i32, i32, i32)]) -> Result<String> {
    Ok(format!(
        "Shape {{ points: &{:?}, hills: &{:?}, boulders: &{:?}, blocks: &{:?}, holes: &{:?}, rooms: &{:?} }}",
        points(file)?,
        discs(file, "hill")?,
        [&discs(file, "boulder")?, patches].concat(),
        boxes(file, "block")?,
        discs(file, "hole")?,
        boxes(file, "room")?,
    ))
}

fn start(line: &Line, x: &str, height: Option<&String>) -> Result<(i32, i32)> {
    Ok((line.number(x, X)?, height.map_or(Ok(*Y.end()), |word| line.number(word, Y))?))
}

fn weapon(line: &Line, id: &str) -> String {
    line.lookup("Weapon::from_id", "weapon", id)
}

fn kit(file: &mut TextFile, key: &'static str, least: usize) -> Result<String> {
    let mut kit = String::new();
    for line in file.all(key, least..=24)? {
        let words = line.values("WEAPON ROUNDS")?;
        kit += &format!("({}, {}), ", weapon(&line, &words[0]), line.number(&words[1], 0..=9)?);
    }
    Ok(kit)
}

fn objects(file: &mut TextFile) -> Result<String> {
    let mut objects = String::new();
    for (key, most) in [("barrel", 16), ("mine", 8)] {
        for line in file.all(key, 0..=most)? {
            let words = line.values("X [HEIGHT]")?;
            let start = start(&line, &words[0], words.get(1))?;
            objects += &format!("(ObjectKind::named({key:?}), {start:?}), ");
        }
    }
    Ok(objects)
}

fn crates(file: &mut TextFile) -> Result<String> {
    let mut crates = String::new();
    for line in file.all("crate", 0..=4)? {
        let words = line.values("X WEAPON [HEIGHT]")?;
        let prize = match words[1].as_str() {
            "health" => "Prize::Health".to_owned(),
            id => format!("Prize::Round({})", weapon(&line, id)),
        };
        crates += &format!("({prize}, {:?}), ", start(&line, &words[0], words.get(2))?);
    }
    Ok(crates)
}

fn winds(file: &mut TextFile) -> Result<Vec<i32>> {
    let Some(line) = file.optional("wind")? else { return Ok(vec![0]) };
    let words = line.words();
    if words.is_empty() {
        return Err(line.error("expected `wind NUMBER ...`"));
    }
    words.iter().map(|word| line.number(word, -100..=100)).collect()
}

fn rival(file: &mut TextFile, patches: &[(i32, i32, i32)], fighters: usize) -> Result<String> {
    let Some(name) = file.optional("rival")? else { return Ok("None".into()) };
    let name = wrap(&name, &name.text, 84, 1)?;
    let plays = file.required("plays")?;
    let words = plays.values("LEVEL HABIT")?;
    let level = plays.number(&words[0], 1..=4)? - 1;
    let habit = plays.lookup("Habit::from_id", "habit", &words[1]);
    let face = file.required("face")?;
    let words = face.values("CHARACTER HAT")?;
    let body = face.lookup("sprites::characters::find", "character", &words[0]);
    let hat = face.lookup("sprites::hats::find", "hat", &words[1]);
    let [before, after] = [file.required("before")?, file.required("after")?];
    let mut prizes = String::new();
    for line in file.all("prize", 0..=2)? {
        prizes += &format!("{}, ", weapon(&line, &line.values("WEAPON")?[0]));
    }
    Ok(format!(
        "Some(Rival {{ name: {name:?}, level: Level::ALL[{level}], habit: {habit}, \
         outfit: Outfit {{ hat: &{hat}[0], body: &{body}[0] }}, before: {:?}, after: {:?}, \
         kit: &[{}], prizes: &[{prizes}], rule: {} }})",
        wrap(&before, &before.text, SPEECH_WIDTH, 2)?,
        wrap(&after, &after.text, SPEECH_WIDTH, 2)?,
        kit(file, "rival-kit", 0)?,
        rule(file, patches, fighters)?,
    ))
}

fn rule(file: &mut TextFile, patches: &[(i32, i32, i32)], fighters: usize) -> Result<String> {
    let Some(line) = file.optional("rule")? else { return Ok("None".into()) };
    let rule = match line.words().first().map(String::as_str) {
        Some("rebuilds") if patches.is_empty() => {
            return Err(line.error("there is no `patch` to rebuild"));
        }
        Some("rebuilds") => format!("Rebuilds(&{patches:?})"),
        Some("giant") => "Giant".into(),
        Some("twins") if fighters < 2 => return Err(line.error("twins need two `target` lines")),
        Some("twins") => "Twins".into(),
        Some("ship") => {
            let words = line.values("ship X REACH LEFTMOST RIGHTMOST")?;
            let reach = line.number(&words[2], 10..=100)?;
            let sea = X.start() + reach + 4..=X.end() - reach - 4;
            let x = line.number(&words[1], sea.clone())?;
            let limits = (
                line.number(&words[3], *sea.start()..=x)?,
                line.number(&words[4], x..=*sea.end())?,
            );
            format!("Ship {{ x: {x}, reach: {reach}, limits: {limits:?} }}")
        }
        _ => return Err(line.error("the rules are: rebuilds, giant, ship, twins")),
    };
    Ok(format!("Some(BossRule::{rule})"))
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

fn boxes(file: &mut TextFile, key: &'static str) -> Result<Vec<(i32, i32, i32, i32)>> {
    let corners = |line: &Line| {
        let words = line.values("LEFT BOTTOM RIGHT TOP")?;
        let left = line.number(&words[0], X)?;
        let bottom = line.number(&words[1], Y)?;
        let right = line.number(&words[2], left..=*X.end())?;
        Ok((left, bottom, right, line.number(&words[3], bottom..=*Y.end())?))
    };
    file.all(key, 0..=64)?.iter().map(corners).collect()
}
