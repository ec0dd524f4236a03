//! A link that names only a round, such as `?game=hop&mode=sprint&course=7K2QX`.

use anyhow::{Error, Result, bail, ensure};

use crate::opening::{Opening, Part};
use crate::replay::{course_named, game_named};

const FIELDS: [&str; 4] = ["game", "mode", "stage", "course"];
/// What a sentence or a chat program puts after a link. No id or code ends with one.
const PUNCTUATION: [char; 12] = ['.', ',', ';', ':', '!', '?', ')', ']', '}', '>', '"', '\''];

/// No id or code needs escaping.
pub fn write(opening: &Opening) -> String {
    let mut query = format!("?game={}", opening.game.name());
    if let Some(part) = &opening.part {
        query += &format!("&{}={}", part.kind(), part.id());
    }
    if let Some(course) = opening.course {
        query += &format!("&course={course}");
    }
    query
}

/// Returns `None` if the text has none of Lob's fields. Any other field is ignored, since apps add
/// their own to the links that they pass on.
pub fn read(text: &str) -> Result<Option<Opening>> {
    let unwrapped = text.replace(['\r', '\n'], "");
    let word = unwrapped.split_whitespace().find(|word| word.contains('=')).unwrap_or_default();
    let query = word.split_once('?').map_or(word.trim_start_matches('#'), |(_, query)| query);
    let query = query.split('#').next().unwrap_or_default().trim_end_matches(PUNCTUATION);

    let mut values = [const { None }; FIELDS.len()];
    for (name, value) in form_urlencoded::parse(query.as_bytes()) {
        let Some(field) = FIELDS.iter().position(|field| name.eq_ignore_ascii_case(field)) else {
            continue;
        };
        ensure!(!value.contains('\0'), "it has a character that no link can have");
        let value = value.trim().to_owned();
        let is_same = *values[field].get_or_insert(value.clone()) == value;
        ensure!(is_same, "it names more than one {}", FIELDS[field]);
    }
    if values.iter().all(Option::is_none) {
        return Ok(None);
    }
    let [game, mode, stage, course] = values.map(Option::unwrap_or_default);
    ensure!(!game.is_empty(), "it names no game");
    let game = game_named(&game).map_err(Error::msg)?;
    let part = match (&*mode, &*stage) {
        ("", "") => None,
        (id, "") => Some(Part::Mode(id.to_ascii_lowercase())),
        ("", id) => Some(Part::Stage(id.to_ascii_lowercase())),
        _ => bail!("it names both a mode and a stage"),
    };
    ensure!(stage.is_empty() || course.is_empty(), "a stage is fixed, and takes no course code");
    let course = (!course.is_empty()).then(|| course_named(&course)).transpose();
    Ok(Some(Opening { game, part, course: course.map_err(Error::msg)? }))
}
