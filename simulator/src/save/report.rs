//! `lob save`: what a save file holds. It never writes.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;

use anyhow::Result;
use lob_core::save::{FORMAT, Found};
use lob_core::{Console, Saved};
use lob_host::save;
use serde::Serialize;

use crate::failure::bad_input;
use crate::warn;

#[derive(Default, Serialize)]
pub struct Report {
    format: u32,
    records: BTreeMap<String, Vec<Record>>,
    stars: BTreeMap<String, u8>,
    bests: BTreeMap<String, Best>,
    /// The one that was played last comes first.
    unfinished: Vec<Unfinished>,
    /// The unfinished Artillery match that was played last.
    unfinished_match: Option<Match>,
    /// By game.
    dailies: BTreeMap<&'static str, Dailies>,
    link_matches: Vec<LinkMatch>,
}

#[derive(Serialize)]
struct Dailies {
    last: String,
    score: u32,
    streak: u16,
    longest_streak: u16,
}

#[derive(Serialize)]
struct LinkMatch {
    friend: String,
    turn: u8,
    state: &'static str,
}

#[derive(Serialize)]
struct Unfinished {
    game: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    mode: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stage: Option<String>,
    #[serde(flatten)]
    battle: Option<Match>,
}

#[derive(Serialize)]
struct Record {
    initials: String,
    score: u32,
}

#[derive(Serialize)]
struct Best {
    score: u32,
    seconds: f64,
}

#[derive(Clone, Serialize)]
struct Match {
    code: String,
    landscape: String,
    teams: usize,
    team_size: usize,
    turn: u32,
}

pub fn report(path: &Path, as_json: bool) -> Result<String> {
    let report = Report::read(path)?;
    if as_json { Ok(serde_json::to_string(&report)?) } else { report.text() }
}

impl Report {
    pub fn of(console: &Console) -> Self {
        let mut report = Self { format: FORMAT.into(), ..Self::default() };
        console.describe_save(|saved| report.add(saved));
        report
    }

    fn read(path: &Path) -> Result<Self> {
        let refuse = |cause: &str| bad_input(format_args!("{}: {cause}", path.display()));
        let opened = save::open(&save::read(path).map_err(|error| refuse(&error.to_string()))?);
        let format = opened.format.ok_or_else(|| refuse("this is not a Lob save"))?;
        match opened.found {
            Found::Save => {}
            Found::Newer if format > FORMAT.into() => {
                return Err(refuse(&format!(
                    "save format {format} is from a newer version of Lob"
                )));
            }
            Found::Newer => warn("part of it is from a newer version of Lob, and is not shown"),
            _ if opened.is_readable => warn("it is damaged; this is what can be read"),
            _ => return Err(refuse("it is damaged, and none of it can be read")),
        }
        Ok(Self { format, ..Self::of(&opened.console) })
    }

    fn add(&mut self, saved: Saved<'_>) {
        match saved {
            Saved::Record { table, initials, score } => {
                let record = Record { initials: initials.into(), score };
                self.records.entry(table.into()).or_default().push(record);
            }
            Saved::Stars { stage, stars } => _ = self.stars.insert(stage.into(), stars),
            Saved::Best { stage, score, ticks } => {
                let seconds = (f64::from(ticks) / 0.06).round() / 1000.0;
                self.bests.insert(stage.into(), Best { score, seconds });
            }
            Saved::Unfinished { game, is_stage, id, .. } => self.unfinished.push(Unfinished {
                game: game.name(),
                mode: (!is_stage).then(|| id.into()),
                stage: is_stage.then(|| id.into()),
                battle: None,
            }),
            Saved::Dailies { game, last, streak, longest_streak, score } => {
                let dailies = Dailies { last: last.to_string(), score, streak, longest_streak };
                self.dailies.insert(game.name(), dailies);
            }
            Saved::LinkMatch { friend, turn, awaits_player, is_over } => {
                let state = match (is_over, awaits_player) {
                    (true, _) => "over",
                    (_, true) => "your turn",
                    (_, false) => "their turn",
                };
                self.link_matches.push(LinkMatch { friend: friend.into(), turn, state });
            }
            Saved::Match { code, landscape, teams, team_size, turn } => {
                let code = code.to_string();
                let battle = Match { code, landscape: landscape.into(), teams, team_size, turn };
                self.unfinished_match.get_or_insert_with(|| battle.clone());
                if let Some(round) = self.unfinished.last_mut() {
                    round.battle = Some(battle);
                }
            }
            _ => {}
        }
    }

    fn text(&self) -> Result<String> {
        let mut text = format!("Save format {}\n", self.format);
        writeln!(text, "Records: {}", self.records.values().flatten().count())?;
        for (table, records) in &self.records {
            let rows: Vec<String> =
                records.iter().map(|row| format!("{} {}", row.initials, row.score)).collect();
            writeln!(text, "  {table:24}  {}", rows.join(", "))?;
        }
        writeln!(text, "Stars: {}", self.stars.values().copied().map(u32::from).sum::<u32>())?;
        for (stage, stars) in &self.stars {
            write!(text, "  {stage:24}  {stars}")?;
            if let Some(Best { score, seconds }) = self.bests.get(stage) {
                write!(text, "  best score {score}, best time {seconds:.1} s")?;
            }
            writeln!(text)?;
        }
        for (game, Dailies { last, score, streak, longest_streak }) in &self.dailies {
            writeln!(
                text,
                "Daily, {game}: {score} on {last}. Streak {streak}, longest {longest_streak}"
            )?;
        }
        for LinkMatch { friend, turn, state } in &self.link_matches {
            writeln!(text, "By link with {friend}: after turn {turn}, {state}")?;
        }
        write!(text, "Unfinished: {}", self.unfinished.len())?;
        for Unfinished { game, mode, stage, battle } in &self.unfinished {
            let id = mode.as_ref().or(stage.as_ref()).map_or("", String::as_str);
            write!(text, "\n  {:24}", format!("{game} {id}"))?;
            match battle {
                Some(Match { turn, .. }) if stage.is_some() => write!(text, "  at turn {turn}")?,
                Some(Match { code, landscape, teams, team_size, turn }) => write!(
                    text,
                    "  {teams} teams of {team_size} on {landscape}, course {code}, at turn {turn}"
                )?,
                None if matches!(id, "run" | "daily") => {}
                None => text += "  from a newer version of Lob",
            }
        }
        Ok(text)
    }
}
