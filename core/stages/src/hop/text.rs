//! Reading the lines of a Hop stage.

use super::*;
use crate::GoalText;
use crate::goal::{self, COUNT, OwnGoal, count};
use crate::mistake::Cause;
use crate::text::{File, Line, Read, is_separator};

pub(crate) const KEYS: &[&str] =
    &["right", "left", "or", "hearts", "guided", "rival", "no-fever", "no-shield"];
const JUMP_KEYS: &[&str] = &["right", "left", "or"];
const EXTRAS: &[&str] = &["near-coin", "coin", "far-coin", "gust", "fog", "ring"];

impl OwnGoal for HopGoal {
    const WORDS: &[&str] = &["no-falls", "coins", "perfects", "in-a-row", "secrets", "far-ways"];

    fn read<'a>(word: &str, line: Line<'a>) -> Read<'a, (Self, &'static str)> {
        let count = || count(line, COUNT);
        Ok(match word {
            "no-falls" => (Self::NoFalls, "Never fall"),
            "coins" => (Self::Coins(count()?), "Take {} coin(s)"),
            "perfects" => (Self::Perfects(count()?), "Land {} perfect(s)"),
            "in-a-row" => (Self::InARow(count()?), "Land {} perfect(s) in a row"),
            "secrets" => (Self::Secrets(count()?), "Find {} secret(s)"),
            _ => (Self::FarWays(count()?), "Take {} gold way(s)"),
        })
    }
}

pub(crate) fn read<'a>(file: File<'a>, goal_texts: &mut [GoalText; 3]) -> Read<'a, HopStage> {
    let place = file.required("place")?;
    let mut stage = HopStage {
        world: WorldId::read(place, place.values("ID")?[0])?,
        goals: goal::read(file, goal_texts)?,
        jumps: Vec::new(),
        hearts: file.number("hearts", HEARTS)?.unwrap_or(3),
        guided: file.number("guided", GUIDED)?.unwrap_or(0),
        has_fever: !file.flag("no-fever")?,
        has_shield: !file.flag("no-shield")?,
        rival: file.optional("rival")?.map(read_rival).transpose()?,
    };
    for line in file.all_of(JUMP_KEYS) {
        let platform = read_platform(line)?;
        if !line.is("or") {
            let jump = Jump { goes_left: line.is("left"), near: platform, far: None };
            line.push(&mut stage.jumps, jump, "jumps")?;
            continue;
        }
        let Some(jump) = stage.jumps.last_mut().filter(|jump| jump.far.is_none()) else {
            return Err(line.mistake(Cause::Rule("`or` must come after a `left` or a `right`")));
        };
        jump.far = Some(platform);
        line.blame(stage.check_race())?;
    }
    if let Some(line) = file.all_of(JUMP_KEYS).last() {
        line.blame(stage.check_end())?;
    }
    Ok(stage)
}

fn read_rival(line: Line<'_>) -> Read<'_, HopRival> {
    let (level, name) =
        line.text.split_once(is_separator).ok_or_else(|| line.expected("LEVEL NAME"))?;
    Ok(HopRival { level: line.number(level, LEVEL)?, name: RIVAL_NAME_BOX.wrap(line, name)? })
}

fn read_platform(line: Line<'_>) -> Read<'_, Platform> {
    let words = line.values("GAP SIZE LOOK [HEIGHT] [COIN] [gust] [fog] [ring]")?;
    let mut platform = Platform {
        gap: line.number(words[0], GAP)?,
        size: line.number(words[1], SIZE)?,
        height: 0,
        look: LookId::read(line, words[2])?,
        coin: None,
        has_gust: false,
        has_fog: false,
        has_ring: false,
    };
    for word in &words[3..] {
        if word.starts_with(|letter: char| letter.is_ascii_digit() || letter == '-') {
            platform.height = line.number(word, HEIGHT)?;
            continue;
        }
        match line.choice(word, "a height or an extra", EXTRAS)? {
            "near-coin" => platform.coin = Some(Coin::Near),
            "coin" => platform.coin = Some(Coin::Middle),
            "far-coin" => platform.coin = Some(Coin::Far),
            "gust" => platform.has_gust = true,
            "ring" => platform.has_ring = true,
            _ => platform.has_fog = true,
        }
    }
    Ok(platform)
}
