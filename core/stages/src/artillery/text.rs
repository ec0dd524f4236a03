//! Reading the lines of an Artillery stage.

use super::check::check_direction;
use super::*;
use crate::GoalText;
use crate::goal::{self, COUNT, OwnGoal, count};
use crate::mistake::Cause;
use crate::text::{File, Line, Read};

pub(crate) const KEYS: &[&str] = &[
    "ground",
    "hill",
    "boulder",
    "patch",
    "block",
    "hole",
    "room",
    "start",
    "health",
    "target",
    "barrel",
    "mine",
    "crate",
    "kit",
    "wind",
    "can-walk",
    "aim",
    "bury",
    "guide",
    "teaches",
    "shift",
    "rival",
    "face",
    "plays",
    "before",
    "after",
    "rival-kit",
    "prize",
    "rule",
];
const PIECE_KEYS: &[&str] = &["hill", "boulder", "patch", "block", "hole", "room"];
const RIVAL_KEYS: &[&str] =
    &["face", "plays", "before", "after", "rival-kit", "prize", "rule", "shift"];

impl OwnGoal for ArtilleryGoal {
    const WORDS: &[&str] = &[
        "unhurt",
        "health",
        "no-shells",
        "no-repeats",
        "last-blow",
        "chain",
        "at-once",
        "drown",
        "crates",
    ];

    fn read<'a>(word: &str, line: Line<'a>) -> Read<'a, (Self, &'static str)> {
        let few = || count(line, 0..=255);
        Ok(match word {
            "unhurt" => (Self::Unhurt, "Take no damage"),
            "health" => (Self::Health(count(line, COUNT)?), "End with {} health or more"),
            "no-shells" => (Self::NoShells, "Fire no shells"),
            "no-repeats" => (Self::NoRepeats, "Use no weapon twice"),
            "last-blow" => (Self::LastBlow, "End it with the new weapon"),
            "chain" => (Self::Chain(few()?), "Set off a chain of {}"),
            "at-once" => (Self::AtOnce(few()?), "Hit {} with one shot"),
            "drown" => (Self::Drown(few()?), "Put {} in the sea"),
            _ => (Self::Crates(few()?), "Collect {} crate(s)"),
        })
    }
}

pub(crate) fn read<'a>(file: File<'a>, goal_texts: &mut [GoalText; 3]) -> Read<'a, ArtilleryStage> {
    let place = file.required("place")?;
    let mut stage = ArtilleryStage {
        landscape: LandscapeId::read(place, place.values("ID")?[0])?,
        goals: goal::read(file, goal_texts)?,
        surface: read_surface(file)?,
        pieces: Vec::new(),
        starts: file.list("start", read_start)?,
        health: file.number("health", OWN_HEALTH)?.unwrap_or(100),
        targets: file.list("target", read_target)?,
        barrels: file.list("barrel", read_start)?,
        mines: file.list("mine", read_start)?,
        crates: file.list("crate", read_crate)?,
        kit: file.list("kit", read_rounds)?,
        earlier_prizes: Vec::new(),
        winds: read_winds(file)?,
        can_walk: file.flag("can-walk")?,
        must_bury: file.flag("bury")?,
        elevation: 45,
        mark_ms: None,
        has_guide: file.flag("guide")?,
        teaches: file.optional("teaches")?.map(read_control).transpose()?,
        shift: file.number("shift", SHIFT)?.unwrap_or(0),
        rival: None,
    };
    for line in file.all_of(PIECE_KEYS) {
        line.push(
            &mut stage.pieces,
            read_piece(line)?,
            "hills, boulders, patches, blocks, holes and rooms",
        )?;
        line.blame(stage.check_patch_count())?;
    }
    if let Some(line) = file.optional("aim")? {
        let words = line.values("DEGREES [CHARGE_MS]")?;
        stage.elevation = line.number(words[0], ELEVATION)?;
        stage.mark_ms = words.get(1).map(|word| line.number(word, CHARGE_MS)).transpose()?;
    }
    stage.rival = read_rival(file, &stage)?;
    stage.can_walk |= stage.rival.is_some();
    if let Some(line) = file.all("kit").last() {
        line.blame(stage.check_is_armed())?;
    }
    Ok(stage)
}

fn read_control(line: Line<'_>) -> Read<'_, Control> {
    const CONTROLS: &[&str] = &["charge", "aim", "tray", "walk", "jump"];
    Ok(match line.choice(line.values("CONTROL")?[0], "a control", CONTROLS)? {
        "charge" => Control::Charge,
        "aim" => Control::Aim,
        "tray" => Control::Tray,
        "walk" => Control::Walk,
        _ => Control::Jump,
    })
}

fn read_surface(file: File<'_>) -> Read<'_, Vec<(i16, i16), 64>> {
    const FORM: &str = "X,Y X,Y ...";
    let mut surface = Vec::new();
    for line in file.all("ground") {
        let mut words = line.words().peekable();
        words.peek().ok_or_else(|| line.expected(FORM))?;
        while let Some(x) = words.next() {
            let y = words.next().ok_or_else(|| line.expected(FORM))?;
            line.push(&mut surface, (line.number(x, X)?, line.number(y, Y)?), "points of ground")?;
        }
        line.blame(check_direction(&surface))?;
    }
    Ok(surface)
}

fn read_piece(line: Line<'_>) -> Read<'_, Piece> {
    Ok(match line.choice(line.key, "a piece of ground", PIECE_KEYS)? {
        "hill" => Piece::Hill(read_disc(line)?),
        "boulder" => Piece::Boulder(read_disc(line)?),
        "patch" => Piece::Patch(read_disc(line)?),
        "hole" => Piece::Hole(read_disc(line)?),
        "block" => Piece::Block(read_block(line)?),
        _ => Piece::Room(read_block(line)?),
    })
}

fn read_disc(line: Line<'_>) -> Read<'_, Disc> {
    let words = line.values("X Y RADIUS")?;
    Ok((line.number(words[0], X)?, line.number(words[1], Y)?, line.number(words[2], RADIUS)?))
}

fn read_block(line: Line<'_>) -> Read<'_, Block> {
    let words = line.values("LEFT BOTTOM RIGHT TOP")?;
    let left: i16 = line.number(words[0], X)?;
    let bottom: i16 = line.number(words[1], Y)?;
    let right = line.number(words[2], left.into()..=*X.end())?;
    Ok((left, bottom, right, line.number(words[3], bottom.into()..=*Y.end())?))
}

/// Reads a starting position. With no height, a thing is dropped from the sky.
fn start_at<'a>(line: Line<'a>, x: &'a str, height: Option<&&'a str>) -> Read<'a, Start> {
    Ok((line.number(x, X)?, height.map_or(Ok(*Y.end() as i16), |word| line.number(word, Y))?))
}

fn read_start(line: Line<'_>) -> Read<'_, Start> {
    let words = line.values("X [HEIGHT]")?;
    start_at(line, words[0], words.get(1))
}

fn read_target(line: Line<'_>) -> Read<'_, (Start, u8)> {
    let words = line.values("X HEALTH [HEIGHT]")?;
    Ok((start_at(line, words[0], words.get(2))?, line.number(words[1], TARGET_HEALTH)?))
}

fn read_crate(line: Line<'_>) -> Read<'_, (Start, Option<WeaponId>)> {
    let words = line.values("X WEAPON [HEIGHT]")?;
    let is_weapon = !words[1].eq_ignore_ascii_case("health");
    let weapon = is_weapon.then(|| WeaponId::read(line, words[1])).transpose()?;
    Ok((start_at(line, words[0], words.get(2))?, weapon))
}

fn read_rounds(line: Line<'_>) -> Read<'_, (WeaponId, u8)> {
    let words = line.values("WEAPON ROUNDS")?;
    Ok((WeaponId::read(line, words[0])?, line.number(words[1], ROUNDS)?))
}

fn read_winds(file: File<'_>) -> Read<'_, Winds> {
    let Some(line) = file.optional("wind")? else { return Ok(Winds::from_array([0])) };
    let mut winds = Winds::new();
    for word in line.words() {
        line.push(&mut winds, line.number(word, WIND)?, "winds")?;
    }
    if winds.is_empty() { Err(line.expected("NUMBER ...")) } else { Ok(winds) }
}

fn read_rival<'a>(file: File<'a>, stage: &ArtilleryStage) -> Read<'a, Option<ArtilleryRival>> {
    let Some(name) = file.optional("rival")? else {
        let cause = Cause::Rule("this line is for a fight, and there is no `rival` line");
        return file.all_of(RIVAL_KEYS).next().map_or(Ok(None), |line| Err(line.mistake(cause)));
    };
    let plays = file.required("plays")?;
    let style = plays.values("LEVEL HABIT")?;
    let face = file.required("face")?;
    let looks = face.values("CHARACTER HAT")?;
    Ok(Some(ArtilleryRival {
        name: RIVAL_NAME_BOX.read(name)?,
        level: plays.number(style[0], LEVEL)?,
        habit: HabitId::read(plays, style[1])?,
        character: CharacterId::read(face, looks[0])?,
        hat: HatId::read(face, looks[1])?,
        before: SPEECH_BOX.read(file.required("before")?)?,
        after: SPEECH_BOX.read(file.required("after")?)?,
        kit: file.list("rival-kit", read_rounds)?,
        prizes: file.list("prize", |line| WeaponId::read(line, line.values("WEAPON")?[0]))?,
        rule: file.optional("rule")?.map(|line| read_rule(line, stage)).transpose()?,
    }))
}

fn read_rule<'a>(line: Line<'a>, stage: &ArtilleryStage) -> Read<'a, BossRule> {
    let word = line.words().next().ok_or_else(|| line.expected("RULE"))?;
    let rule = match line.choice(word, "a rule", &["rebuilds", "giant", "twins", "ship"])? {
        "rebuilds" => BossRule::Rebuilds,
        "giant" => BossRule::Giant,
        "twins" => BossRule::Twins,
        "ship" => {
            let words = line.values("ship X REACH LEFTMOST RIGHTMOST")?;
            let reach = line.number(words[2], SHIP_REACH)?;
            let sea = sea_for_ship(reach);
            let x: i16 = line.number(words[1], sea.clone())?;
            let left = line.number(words[3], *sea.start()..=x.into())?;
            let right = line.number(words[4], x.into()..=*sea.end())?;
            BossRule::Ship { x, reach, limits: (left, right) }
        }
        _ => return Err(line.expected("RULE")),
    };
    line.blame(stage.check_rule(rule))?;
    Ok(rule)
}
