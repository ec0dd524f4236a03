//! `lob save`: what a save file holds. It never writes.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;

use anyhow::Result;
use lob_core::save::{Found, Store};
use lob_core::{Console, Saved};
use lob_host::image::{self, Image};
use serde::Serialize;

use crate::failure::bad_input;
use crate::warn;

#[derive(Default, Serialize)]
struct Report {
    format: u32,
    records: BTreeMap<String, Vec<Record>>,
    stars: BTreeMap<String, u8>,
    unfinished_match: Option<Match>,
}

#[derive(Serialize)]
struct Record {
    initials: String,
    score: u32,
}

#[derive(Serialize)]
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
    fn read(path: &Path) -> Result<Self> {
        let refuse = |cause: &str| bad_input(format_args!("{}: {cause}", path.display()));
        let bytes = image::read(path).map_err(|error| refuse(&error.to_string()))?;
        let format = image::format(&bytes).ok_or_else(|| refuse("this is not a Lob save"))?;
        let (image, file_is) = Image::unpack(&bytes);
        if file_is == Found::Newer {
            return Err(refuse(&format!("save format {format} is from a newer version of Lob")));
        }
        let mut console = Box::new(Console::new(0));
        let store = Store::open(image, &mut console).map_err(|_| refuse("it is damaged"))?;
        match (file_is, store.found()) {
            (Found::Save, Found::Save) => {}
            (_, Found::Nothing) => return Err(refuse("it is damaged, and none of it can be read")),
            (_, Found::Newer) => {
                warn("part of it is from a newer version of Lob, and is not shown")
            }
            _ => warn("it is damaged; this is what can be read"),
        }
        let mut report = Self { format, ..Self::default() };
        console.describe_save(|saved| report.add(saved));
        Ok(report)
    }

    fn add(&mut self, saved: Saved<'_>) {
        match saved {
            Saved::Record { table, initials, score, .. } => {
                let record = Record { initials: initials.into(), score };
                self.records.entry(table.into()).or_default().push(record);
            }
            Saved::Stars { stage, stars, .. } => _ = self.stars.insert(stage.into(), stars),
            Saved::Match { code, landscape, teams, team_size, turn, .. } => {
                let code = code.into();
                let landscape = landscape.into();
                self.unfinished_match = Some(Match { code, landscape, teams, team_size, turn });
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
            writeln!(text, "  {stage:24}  {stars}")?;
        }
        match &self.unfinished_match {
            Some(Match { code, landscape, teams, team_size, turn }) => write!(
                text,
                "Unfinished match: {teams} teams of {team_size} on {landscape}, course {code}, at turn {turn}"
            )?,
            None => text += "Unfinished match: none",
        }
        Ok(text)
    }
}
