//! The lines of an Archery stage.

use std::ops::RangeInclusive;

use anyhow::Result;

use super::goals::GoalKind;
use super::{Game, Line, TextFile};

pub const GAME: Game = Game {
    name: "archery",
    variant: "Archery",
    goals: &[
        GoalKind { word: "no-miss", text: "Never miss", code: "Goal::Own(Feat::NoMiss)" },
        GoalKind {
            word: "no-escape",
            text: "Let none get away",
            code: "Goal::Own(Feat::NoEscape)",
        },
        GoalKind { word: "bulls", text: "Hit {} dead centre", code: "Goal::Own(Feat::Bulls({}))" },
        GoalKind {
            word: "at-once",
            text: "Get {} with one arrow",
            code: "Goal::Own(Feat::AtOnce({}))",
        },
        GoalKind { word: "sweep", text: "Win every set", code: "Goal::Own(Feat::Sweep)" },
    ],
    layout,
};

/// As `MAX_THINGS` in the core.
const MAX_PROPS: usize = 10;
const CENTIMETRES: RangeInclusive<i32> = -900..=900;
const MS: RangeInclusive<i32> = 0..=60_000;
const PERIOD_MS: RangeInclusive<i32> = 1000..=60_000;
/// Half of a thrown thing's acceleration. It glides, so this is far less than gravity.
const GLIDE: f32 = -0.25;
const OPTIONS: &str = "beyond M, size PERCENT, after MS, for MS, slide X Y MS, swing X MS, \
                       circle R MS, fly X Y, toss X Y, floats, hangs";

fn layout(file: &mut TextFile, place: &Line) -> Result<String> {
    let venue = place.lookup("Venue::from_id", "place", &place.values("ID")?[0]);
    let is_match = file.flag("match")?;
    let arrows = match file.number("arrows", 1..=99)? {
        Some(arrows) => arrows,
        None if is_match => 0,
        None => return Err(file.error("there is no `arrows` line")),
    };
    let mut waves: Vec<(Line, Vec<String>)> = Vec::new();
    for line in file.all_of(&["wave", "put"]) {
        if line.key == "wave" {
            waves.push((line, Vec::new()));
            continue;
        }
        let Some((_, props)) = waves.last_mut() else {
            return Err(line.error("a `wave` line must come before the first `put`"));
        };
        if props.len() == MAX_PROPS {
            return Err(line.error(format!("a wave holds at most {MAX_PROPS} things")));
        }
        if is_match && props.is_empty() && line.words().first().is_some_and(|kind| kind != "face") {
            return Err(line.error("in a match, each wave begins with a `face`"));
        }
        props.push(prop(&line, props.is_empty())?);
    }
    if waves.is_empty() {
        return Err(file.error("there is no `wave` line"));
    }
    let waves: Vec<String> =
        waves.iter().map(|(line, props)| wave(line, props)).collect::<Result<_>>()?;
    Ok(format!(
        "venue: {venue}, is_match: {is_match}, arrows: {arrows}, spare: {}, clock_seconds: {:?}, \
         waves: &[{}]",
        file.number("spare", 0..=99)?.unwrap_or(0),
        file.number("clock", 2..=60)?,
        waves.join(", ")
    ))
}

fn wave(line: &Line, props: &[String]) -> Result<String> {
    let words = line.values("METRES NEAR_WIND FAR_WIND GUST [RISE]")?;
    if props.is_empty() {
        return Err(line.error("this wave has no `put` line"));
    }
    let distance = line.number(&words[0], 15..=70)?;
    let rise = words.get(4).map_or(Ok(0), |word| line.number(word, -distance..=distance))?;
    Ok(format!(
        "Wave {{ distance: {distance}.0, rise: {rise}.0, wind: [{}.0, {}.0], gust: {}.0, props: &[{}] }}",
        line.number(&words[1], -20..=20)?,
        line.number(&words[2], -20..=20)?,
        line.number(&words[3], 0..=20)?,
        props.join(", ")
    ))
}

fn prop(line: &Line, is_first: bool) -> Result<String> {
    let mut words = line.words().into_iter();
    let form = || line.error(format!("expected `put KIND X Y`, and then any of: {OPTIONS}"));
    let kind = line.lookup("Kind::from_id", "target", &words.next().ok_or_else(form)?);
    let number = |words: &mut dyn Iterator<Item = String>,
                  range: RangeInclusive<i32>,
                  unit: f32| {
        Ok::<f32, anyhow::Error>(line.number(&words.next().ok_or_else(form)?, range)? as f32 / unit)
    };
    let wobble = |reach: f32, period: f32, phase: f32| {
        format!("Axis::wobble({reach:?}, {:?}, {phase:?})", 1.0 / period)
    };
    let right = number(&mut words, CENTIMETRES, 100.0)?;
    let up = number(&mut words, -100..=900, 100.0)?;
    let mut beyond = 0.0;
    let mut scale = 1.0;
    let mut from = 0.0;
    let mut life = None;
    let mut mount = "Post";
    let mut path = "Axis::STILL; 2".to_owned();
    while let Some(option) = words.next() {
        let words = &mut words;
        match option.as_str() {
            "beyond" => beyond = number(words, -10..=30, 1.0)?,
            "size" => scale = number(words, 30..=300, 100.0)?,
            "after" => from = number(words, MS, 1000.0)?,
            "for" => life = Some(number(words, PERIOD_MS, 1000.0)?),
            "floats" => mount = "Air",
            "hangs" if is_first => {
                return Err(line.error("there is nothing before it to hang from"));
            }
            "hangs" => mount = "Load",
            "slide" => {
                let x = number(words, CENTIMETRES, 100.0)?;
                let y = number(words, CENTIMETRES, 100.0)?;
                let period = number(words, PERIOD_MS, 1000.0)?;
                path = format!("{}, {}", wobble(x, period, 0.0), wobble(y, period, 0.0));
                mount = if y == 0.0 { "Cart" } else { "Air" };
            }
            "swing" | "circle" => {
                let reach = number(words, CENTIMETRES, 100.0)?;
                let period = number(words, PERIOD_MS, 1000.0)?;
                let mut rise = wobble(reach.abs(), period, 0.25);
                mount = "Air";
                if option == "swing" {
                    rise = wobble(reach * reach / 16.0, period / 2.0, 0.75);
                    mount = "Cord";
                }
                path = format!("{}, {rise}", wobble(reach, period, 0.0));
            }
            "fly" | "toss" => {
                let x = number(words, CENTIMETRES, 100.0)?;
                let y = number(words, CENTIMETRES, 100.0)?;
                let pull = if option == "toss" { GLIDE } else { 0.0 };
                path = format!("Axis::thrown({x:?}, 0.0), Axis::thrown({y:?}, {pull:?})");
                mount = "Air";
            }
            _ => return Err(form()),
        }
    }
    if path.contains("thrown") && life.is_none() {
        return Err(
            line.error("a thing that flies off needs `for MS`, or its wave might never end")
        );
    }
    let until = life.map_or("Prop::FOR_EVER".into(), |life| format!("{:?}", from + life));
    Ok(format!(
        "Prop {{ kind: {kind}, home: [{beyond:?}, {up:?}, {right:?}], path: [{path}], \
         mount: Mount::{mount}, scale: {scale:?}, from: {from:?}, until: {until} }}"
    ))
}
