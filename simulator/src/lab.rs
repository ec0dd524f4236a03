//! `lob lab`: the ballistics library and the CPU players, from the command line.

mod aim;
mod bow;
mod drag;
mod duel;
mod gun;
mod hop;
mod plot;
mod shot;
mod terrain_file;
mod world;

use anyhow::Result;
use clap::{Subcommand, ValueEnum};
use indicatif::{ProgressIterator, ProgressStyle};
use lob_core::ballistics::{self, Error, LimitedBy, Loft, Vector};
use serde::Serialize;

#[derive(Subcommand)]
pub enum Lab {
    /// Fly one shot, and say where it lands
    Shot(shot::ShotQuestion),
    /// Find the angle and speed that put a shell on a target, or either one for the other
    Aim(aim::AimQuestion),
    /// Find the elevation and azimuth that put an arrow in a target
    Bow(bow::BowQuestion),
    /// Score a way of playing Hop
    Hop(hop::HopQuestion),
    /// Play Artillery matches between two CPU levels
    Duel(duel::DuelQuestion),
}

impl Lab {
    pub fn run(&self) -> Result<String> {
        match self {
            Self::Shot(question) => question.answer(),
            Self::Aim(question) => question.answer(),
            Self::Bow(question) => question.answer(),
            Self::Hop(question) => question.answer(),
            Self::Duel(question) => question.answer(),
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum Arc {
    /// The flat, quick path
    Low,
    /// The path that drops from above
    High,
}

impl From<Arc> for Loft {
    fn from(arc: Arc) -> Self {
        match arc {
            Arc::Low => Self::Low,
            Arc::High => Self::High,
        }
    }
}

/// An aim, and the tolerance that it was held to.
struct Solved<T> {
    aim: T,
    tolerance: f32,
    note: Option<String>,
}

/// The default tolerance gives way where `f32` cannot hold it. One that was asked for does not.
fn solve_within<T>(
    asked: Option<f32>,
    default: f32,
    solve: impl Fn(f32) -> Result<T, Error>,
) -> Result<Solved<T>, Error> {
    let tolerance = asked.unwrap_or(default);
    match solve(tolerance) {
        Err(Error::ToleranceTooFine { finest }) if asked.is_none() => {
            let note = format!(
                "The tolerance is {finest:.4}, since f32 cannot hold {default} over so long a flight"
            );
            Ok(Solved { aim: solve(finest)?, tolerance: finest, note: Some(note) })
        }
        other => Ok(Solved { aim: other?, tolerance, note: None }),
    }
}

fn limit_name(limit: LimitedBy) -> &'static str {
    match limit {
        LimitedBy::Speed => "speed",
        LimitedBy::Angle => "angle",
        LimitedBy::Apex => "apex",
        LimitedBy::Terrain => "terrain",
        LimitedBy::Bounds => "bounds",
        LimitedBy::Time => "time",
    }
}

fn note_line(note: Option<&str>) -> String {
    note.map(|note| format!("{note}\n")).unwrap_or_default()
}

fn json_or(
    json: bool,
    answer: &impl Serialize,
    readable: impl FnOnce() -> Result<String>,
) -> Result<String> {
    if json {
        Ok(serde_json::to_string(answer)?)
    } else {
        readable().map(|text| without_negative_zeros(&text))
    }
}

/// A landing a hair under level ground would otherwise print as `-0.000`.
fn without_negative_zeros(text: &str) -> String {
    let is_negative_zero = |word: &str| {
        word.starts_with("-0.") && word.trim_end_matches([' ', ',', '\n']).parse() == Ok(0.0)
    };
    text.split_inclusive([' ', '\n'])
        .map(|word| &word[usize::from(is_negative_zero(word))..])
        .collect()
}

/// Counts from 0 to `count`, with a progress bar on standard error if that is a terminal.
fn progress(count: u32, what: &str) -> Result<impl Iterator<Item = u32>> {
    let style = ProgressStyle::with_template(&format!(
        "{{wide_bar}} {{pos}}/{{len}} {what}, {{eta}} left"
    ))?;
    Ok((0..count).progress_with_style(style))
}

/// Parses so many values with commas between, such as `-20,5`.
fn list<T: std::str::FromStr, const N: usize>(text: &str) -> Result<[T; N], String> {
    let values: Result<Vec<T>, _> = text.split(',').map(|value| value.trim().parse()).collect();
    values
        .ok()
        .and_then(|values| values.try_into().ok())
        .ok_or_else(|| format!("expected {N} numbers with commas between"))
}

/// Points along a flight of this `duration`, close enough together to plot.
fn smooth_path<V: Vector>(arcs: impl Iterator<Item = ballistics::Arc<V>>, duration: f32) -> Vec<V> {
    const POINTS: u32 = 120;
    let mut points = Vec::new();
    let mut next = 0;
    let mut end = None;
    for arc in arcs {
        let from = arc.time_at(0.0);
        let to = arc.time_at(1.0);
        while let Some(time) =
            Some(duration * next as f32 / POINTS as f32).filter(|&time| time < to && next < POINTS)
        {
            points.push(arc.at((time - from) / (to - from)).position);
            next += 1;
        }
        end = Some(arc.end().position);
    }
    points.extend(end);
    points
}
