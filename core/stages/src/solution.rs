//! A stage's solution: the presses that earn its three stars.

use crate::mistake::{Cause, Mistake};
use crate::text::{File, Line, Read, position};

/// How long a tap lasts, and the wait after any press.
pub const TAP_MS: u16 = 40;
/// The buttons, as a solution names them.
pub const BUTTON_NAMES: [&str; 8] = ["up", "down", "left", "right", "a", "b", "x", "y"];
/// The most presses and waits in a solution. Repeats multiply a text's length, so its size limit is
/// not enough.
const MAX_PRESSES: usize = 20_000;

/// One step of a solution. A button is its index in [`BUTTON_NAMES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SolutionStep {
    /// Play on this seed. It comes first, and only matters in a stage that has a rival.
    Seed(u16),
    /// Wait for this many milliseconds.
    Wait(u16),
    /// Wait until the game is waiting for the player.
    Ready,
    /// Press a button.
    Down(u8),
    /// Let a button go.
    Up(u8),
}

/// The seed that a solution names, or 0 if it names none.
pub fn solution_seed(steps: &[SolutionStep]) -> u16 {
    if let [SolutionStep::Seed(seed), ..] = steps { *seed } else { 0 }
}

/// Reads a solution's text, such as `ready up*21 a:592`, and gives each step to `take`.
pub fn read_solution(text: &str, mut take: impl FnMut(SolutionStep)) -> Result<(), Mistake<'_>> {
    let mut presses = 0;
    for line in File::new(text)?.lines() {
        if line.is("seed") {
            if presses > 0 {
                return Err(line.mistake(Cause::Rule("the `seed` must come first, and only once")));
            }
            take(SolutionStep::Seed(line.number(line.values("NUMBER")?[0], 0..=65_535)?));
            presses += 1;
            continue;
        }
        for word in [line.key].into_iter().chain(line.words()) {
            let (word, repeats) = word.split_once('*').unwrap_or((word, "1"));
            let repeats: usize = line.number(repeats, 1..=400)?;
            presses += repeats;
            if presses > MAX_PRESSES {
                return Err(line.mistake(Cause::TooMany("presses and waits", MAX_PRESSES)));
            }
            (0..repeats).try_for_each(|_| read_word(line, word, &mut take))?;
        }
    }
    Ok(())
}

fn read_word<'a>(
    line: Line<'a>,
    word: &'a str,
    take: &mut impl FnMut(SolutionStep),
) -> Read<'a, ()> {
    use SolutionStep::{Down, Ready, Up, Wait};
    const FORMS: &[&str] = &["ready", "500", "a", "a:700", "up*5", "+a", "-a"];
    let unknown = || line.mistake(Cause::Unknown(word, "a form of step", [FORMS, &[]]));
    let button = |name| position(&BUTTON_NAMES, name).map(|index| index as u8).ok_or_else(unknown);
    let ms = |word| line.number(word, 0..=60_000);
    if word.eq_ignore_ascii_case("ready") {
        take(Ready);
    } else if word.starts_with(|letter: char| letter.is_ascii_digit()) {
        take(Wait(ms(word)?));
    } else if let Some(name) = word.strip_prefix('+') {
        take(Down(button(name)?));
    } else if let Some(name) = word.strip_prefix('-') {
        take(Up(button(name)?));
    } else {
        let (button, held_ms) = match word.split_once(':') {
            Some((name, held)) => (button(name)?, ms(held)?),
            None => (button(word)?, TAP_MS),
        };
        [Down(button), Wait(held_ms), Up(button), Wait(TAP_MS)].into_iter().for_each(take);
    }
    Ok(())
}
