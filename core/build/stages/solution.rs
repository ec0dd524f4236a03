//! A stage's kept solution: the presses that earn its three stars.

use std::path::Path;

use anyhow::{Context, Result};

use super::{Line, TextFile};

/// How long a tap lasts, and the wait after any press. `playtest.rs` in the core keeps the same time.
const TAP_MS: i32 = 40;
const BUTTONS: [&str; 8] = ["Up", "Down", "Left", "Right", "A", "B", "X", "Y"];

/// Rust for its steps.
pub fn read(path: &Path) -> Result<String> {
    let file = TextFile::read(path).context("every stage needs its solution beside it")?;
    let mut code = String::new();
    for line in file.rest() {
        for word in [line.key.clone()].into_iter().chain(line.words()) {
            let (word, count) = word.split_once('*').unwrap_or((&word, "1"));
            code += &steps(&line, word)?.repeat(line.number(count, 1..=400)? as usize);
        }
    }
    Ok(code)
}

fn steps(line: &Line, word: &str) -> Result<String> {
    let press = |name: &str, is_down: bool| {
        let Some(button) = BUTTONS.iter().find(|button| button.eq_ignore_ascii_case(name)) else {
            let forms = "`ready`, a wait such as `500`, or a press such as `a`, `a:700`, `up*5`, `+a` or `-a`";
            return Err(line.error(format!("expected {forms}, not `{word}`")));
        };
        Ok(format!("{}(Button::{button}), ", if is_down { "Down" } else { "Up" }))
    };
    let wait =
        |ms: &str| Ok::<_, anyhow::Error>(format!("Wait({}), ", line.number(ms, 0..=60_000)?));
    if word == "ready" {
        return Ok("Ready, ".into());
    }
    if word.starts_with(|letter: char| letter.is_ascii_digit()) {
        return wait(word);
    }
    if let Some(name) = word.strip_prefix(['+', '-']) {
        return press(name, word.starts_with('+'));
    }
    let tap = TAP_MS.to_string();
    let (name, held) = word.split_once(':').unwrap_or((word, &tap));
    Ok([press(name, true)?, wait(held)?, press(name, false)?, wait(&tap)?].concat())
}
