//! A stage's three goals: `goal KIND [NUMBER]`, and after a colon any words to show for it.

use core::fmt::Write;
use core::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::mistake::{Cause, Checked, in_range, require};
use crate::stage::{GOAL_BOX, GoalText};
use crate::text::{File, Line, Read, position};

/// What earns a star. `G` is a game's own kinds of goal.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Goal<G> {
    /// Finish the stage. No other goal counts without it.
    Finish,
    /// Score at least this.
    Score(u32),
    /// Take at most this many seconds.
    Seconds(u32),
    /// Use at most this many shots, arrows or jumps.
    Shots(u32),
    /// A goal that only this game has.
    Own(G),
}

/// The range of any goal's number.
pub(crate) const COUNT: RangeInclusive<i32> = 0..=1_000_000;
const COMMON_WORDS: &[&str] = &["finish", "score", "seconds", "shots"];

/// A game's own kinds of goal.
pub(crate) trait OwnGoal: Copy + PartialEq {
    const WORDS: &[&str];

    /// The goal that `word` names, and its usual wording with `{}` for its number.
    /// `word` is one of `WORDS`.
    fn read<'a>(word: &str, line: Line<'a>) -> Read<'a, (Self, &'static str)>;
}

/// The number on a line such as `goal coins 6`.
pub(crate) fn count<T: TryFrom<i32>>(line: Line<'_>, range: RangeInclusive<i32>) -> Read<'_, T> {
    line.number(line.values("KIND NUMBER")?[1], range)
}

pub(crate) fn check<G: PartialEq>(goals: &[Goal<G>]) -> Checked {
    for (index, goal) in goals.iter().enumerate() {
        require(index > 0 || *goal == Goal::Finish, "the first goal must be `finish`")?;
        require(!goals[..index].contains(goal), "this goal is given twice")?;
        if let Goal::Score(number) | Goal::Seconds(number) | Goal::Shots(number) = *goal {
            in_range("a goal's number", number, COUNT)?;
        }
    }
    Ok(())
}

/// Returns the goals, and puts what is shown for each in `texts`.
pub(crate) fn read<'a, G: OwnGoal>(
    file: File<'a>,
    texts: &mut [GoalText; 3],
) -> Read<'a, [Goal<G>; 3]> {
    let lines = file.list::<_, 3>("goal", Ok)?;
    let mut goals = [Goal::Finish; 3];
    for (index, &line) in lines.iter().enumerate() {
        (goals[index], texts[index]) = read_one(line)?;
        line.blame(check(&goals[..=index]))?;
    }
    if !lines.is_full() {
        return Err(file.mistake_at_end(Cause::Rule("a stage needs three `goal` lines")));
    }
    Ok(goals)
}

fn read_one<G: OwnGoal>(line: Line<'_>) -> Read<'_, (Goal<G>, GoalText)> {
    let (rule, shown) = line.text.split_once(':').unwrap_or((line.text, ""));
    let line = Line { text: rule, ..line };
    let word = line.words().next().ok_or_else(|| line.expected("KIND [NUMBER][: TEXT]"))?;
    let (goal, wording) = match position(COMMON_WORDS, word).map(|index| COMMON_WORDS[index]) {
        Some("finish") => (Goal::Finish, "Finish"),
        Some("score") => (Goal::Score(count(line, COUNT)?), "Score {} or more"),
        Some("seconds") => (Goal::Seconds(count(line, COUNT)?), "Take {} second(s) or less"),
        Some(_) => (Goal::Shots(count(line, COUNT)?), "Use {} shots or fewer"),
        None => {
            let unknown = Cause::Unknown(word, "a goal", [COMMON_WORDS, G::WORDS]);
            let index = position(G::WORDS, word).ok_or(line.mistake(unknown))?;
            let (own, wording) = G::read(G::WORDS[index], line)?;
            (Goal::Own(own), wording)
        }
    };
    let mut usual = GoalText::new();
    // The longest wording with the longest number fits, so no write fails.
    _ = match wording.split_once("{}") {
        Some(_) if goal == Goal::Shots(1) => usual.write_str("Do it in one shot"),
        Some((start, end)) => {
            let number = count::<u32>(line, COUNT)?;
            let (noun, rest) = end.split_once("(s)").unwrap_or((end, ""));
            let plural = if number != 1 && noun != end { "s" } else { "" };
            write!(usual, "{start}{number}{noun}{plural}{rest}")
        }
        None if line.words().count() == 1 => usual.write_str(wording),
        None => {
            return Err(line.mistake(Cause::Rule(
                "this goal takes no number, and its wording goes after a colon",
            )));
        }
    };
    Ok((goal, GOAL_BOX.wrap(line, if shown.trim().is_empty() { &usual } else { shown })?))
}
