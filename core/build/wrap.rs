//! Fitting a stage's words to the screen, with the game's own typeface.

#[allow(dead_code, reason = "only the widths are needed")]
#[path = "../src/graphics/font.rs"]
mod font;

use anyhow::Result;

use super::text::Line;

fn width(text: &str) -> i32 {
    text.chars().map(|letter| font::width(font::index(letter)) + 1).sum::<i32>() - 1
}

/// `text` in up to so many lines of so many pixels. `line` is for the errors.
pub fn wrap(line: &Line, text: &str, max_width: i32, max_lines: usize) -> Result<String> {
    let text = text.replace(['‘', '’'], "'").replace(['“', '”'], "\"");
    if let Some(letter) = text.chars().find(|&letter| !font::has(letter)) {
        return Err(line.error(format!("the typeface has no `{letter}`")));
    }
    let lines = break_lines(&text, max_width);
    if lines.is_empty() {
        return Err(line.error(format!("`{}` needs some words", line.key)));
    }
    if lines.len() > max_lines || lines.iter().any(|line| width(line) > max_width) {
        let room = format!("{max_lines} x {max_width} pixels");
        return Err(
            line.error(format!("`{text}` is {} pixels wide, and must fit in {room}", width(&text)))
        );
    }
    // The narrowest that needs no more lines, so that they are about as long as each other.
    let widths = (0..=max_width).rev();
    let even = widths.take_while(|&width| break_lines(&text, width).len() == lines.len()).last();
    Ok(break_lines(&text, even.unwrap_or(max_width)).join("\n"))
}

fn break_lines(text: &str, max_width: i32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(last) if width(&format!("{last} {word}")) <= max_width => {
                *last += &format!(" {word}")
            }
            _ => lines.push(word.into()),
        }
    }
    lines
}
