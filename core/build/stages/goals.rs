//! A stage's three goals: `goal KIND [NUMBER]`, and after a colon any words to show for it.

use anyhow::Result;

use super::{Line, TextFile, wrap};

const WIDTH: i32 = 196;

pub struct GoalKind {
    pub word: &'static str,
    /// In this and `code`, `{}` stands for its number, if it has one.
    pub text: &'static str,
    pub code: &'static str,
}

const SHARED: [GoalKind; 4] = [
    GoalKind { word: "finish", text: "Finish", code: "Goal::Finish" },
    GoalKind { word: "score", text: "Score {} or more", code: "Goal::Score({})" },
    GoalKind { word: "seconds", text: "Take {} seconds or less", code: "Goal::Seconds({})" },
    GoalKind { word: "shots", text: "Use {} shots or fewer", code: "Goal::Shots({})" },
];

/// What each shows, and its Rust.
pub fn read(file: &mut TextFile, own: &[GoalKind]) -> Result<(Vec<String>, Vec<String>)> {
    let mut texts = Vec::new();
    let mut codes = Vec::new();
    for line in file.all("goal", 3..=3)? {
        let (text, code) = goal(&line, own)?;
        if codes.is_empty() && code != SHARED[0].code {
            return Err(line.error("the first goal must be `finish`"));
        }
        if codes.contains(&code) {
            return Err(line.error("this goal is given twice"));
        }
        texts.push(text);
        codes.push(code);
    }
    Ok((texts, codes))
}

fn goal(line: &Line, own: &[GoalKind]) -> Result<(String, String)> {
    let (rule, shown) = line.text.split_once(':').unwrap_or((&line.text, ""));
    let mut rule_line = line.clone();
    rule_line.text = rule.into();
    let word = rule_line.words().into_iter().next().unwrap_or_default();
    let kinds = || SHARED.iter().chain(own);
    let Some(kind) = kinds().find(|kind| kind.word == word) else {
        let words: Vec<&str> = kinds().map(|kind| kind.word).collect();
        return Err(line.error(format!("`{word}` is not a goal. They are: {}", words.join(", "))));
    };
    let mut number = String::new();
    if kind.code.contains("{}") {
        let words = rule_line.values(&format!("{word} NUMBER"))?;
        number = line.number(&words[1], 0..=1_000_000)?.to_string();
    } else {
        rule_line.values(&word)?;
    }
    let text = match (shown.trim(), kind.word, number.as_str()) {
        ("", "shots", "1") => "Do it in one shot".into(),
        ("", ..) => kind.text.replace("{}", &number),
        (shown, ..) => shown.into(),
    };
    Ok((wrap(line, &text, WIDTH, 1)?, kind.code.replace("{}", &number)))
}
