//! The lines of a Hop stage.

use anyhow::Result;

use super::goals::GoalKind;
use super::{Game, Line, TextFile, wrap};

pub const GAME: Game = Game {
    name: "hop",
    variant: "Hop",
    goals: &[
        GoalKind { word: "no-falls", text: "Never fall", code: "Goal::Own(Feat::NoFalls)" },
        GoalKind { word: "coins", text: "Take {} coins", code: "Goal::Own(Feat::Coins({}))" },
        GoalKind {
            word: "perfects",
            text: "Land {} perfects",
            code: "Goal::Own(Feat::Perfects({}))",
        },
        GoalKind {
            word: "in-a-row",
            text: "Land {} perfects in a row",
            code: "Goal::Own(Feat::InARow({}))",
        },
        GoalKind { word: "secrets", text: "Find {} secrets", code: "Goal::Own(Feat::Secrets({}))" },
        GoalKind {
            word: "far-ways",
            text: "Take {} gold ways",
            code: "Goal::Own(Feat::FarWays({}))",
        },
    ],
    layout,
};

const LEVELS: [&str; 4] = ["Rookie", "Regular", "Veteran", "Ace"];
/// In pixels, in the mark at the screen's edge.
const RIVAL_WIDTH: i32 = 80;

/// A jump's way, the Rust for its platform, and that for the far one if it is a fork.
struct Step {
    axis: u8,
    near: String,
    far: Option<String>,
}

fn layout(file: &mut TextFile, place: &Line) -> Result<String> {
    let world = place.lookup("World::from_id", "place", &place.values("ID")?[0]);
    let mut rival = "None".to_owned();
    let rival_line = file.optional("rival")?;
    if let Some(line) = &rival_line {
        let Some((level, name)) = line.text.split_once([' ', ',', ';']) else {
            return Err(line.error("expected `rival LEVEL NAME`"));
        };
        let level = LEVELS[line.number(level, 1..=4)? as usize - 1];
        rival = format!("Some(({:?}, Level::{level}))", wrap(line, name.trim(), RIVAL_WIDTH, 1)?);
    }
    let mut steps: Vec<Step> = Vec::new();
    let lines = file.all_of(&["right", "left", "or"]);
    for line in &lines {
        if line.key != "or" {
            let axis = u8::from(line.key == "left");
            steps.push(Step { axis, near: spot(line, axis)?, far: None });
            continue;
        }
        if rival_line.is_some() {
            return Err(line.error("a race has no forks, since both must be on the same platforms"));
        }
        match steps.last_mut() {
            Some(step) if step.far.is_none() => step.far = Some(spot(line, 1 - step.axis)?),
            _ => return Err(line.error("`or` must come after a `left` or a `right`")),
        }
    }
    match lines.last() {
        None => return Err(file.error("there is no `left` or `right` line")),
        Some(line) if line.key == "or" => return Err(line.error("the last jump cannot be a fork")),
        Some(_) => {}
    }
    let code = |step: &Step| match &step.far {
        Some(far) => format!("({}, Some({far})), ", step.near),
        None => format!("({}, None), ", step.near),
    };
    Ok(format!(
        "world: {world}, steps: &[{}], rival: {rival}, hearts: {}, guided: {}",
        steps.iter().map(code).collect::<String>(),
        file.number("hearts", 1..=5)?.unwrap_or(3),
        file.number("guided", 0..=99)?.unwrap_or(0),
    ))
}

fn spot(line: &Line, axis: u8) -> Result<String> {
    let words = line.values("GAP SIZE LOOK [EXTRA] [EXTRA] [EXTRA] [EXTRA]")?;
    let mut height = 0;
    let mut coin = "None";
    let mut has_gust = false;
    let mut has_fog = false;
    for extra in &words[3..] {
        match extra.as_str() {
            "near-coin" => coin = "Some(Coin::Near)",
            "coin" => coin = "Some(Coin::Middle)",
            "far-coin" => coin = "Some(Coin::Far)",
            "gust" => has_gust = true,
            "fog" => has_fog = true,
            _ if extra.starts_with(|letter: char| letter.is_ascii_digit()) => {
                height = line.number(extra, 0..=48)?
            }
            _ => {
                let extras = "a height, near-coin, coin, far-coin, gust or fog";
                return Err(line.error(format!("expected {extras}, not `{extra}`")));
            }
        }
    }
    Ok(format!(
        "Spot {{ axis: {axis}, gap: {}, size: {}, height: {height}, look: {}, coin: {coin}, \
         has_gust: {has_gust}, has_fog: {has_fog} }}",
        line.number(&words[0], 80..=210)?,
        line.number(&words[1], 30..=70)?,
        line.lookup("Look::from_id", "look", &words[2]),
    ))
}
