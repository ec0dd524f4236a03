//! The dates whose daily run has been played, in each game, and how the latest went.
//!
//! A streak is worked out from the dates, so it is right in whatever order they were played or merged.

use heapless::Vec;
use serde::{Deserialize, Serialize};

use super::entries::{ItemEntry, Writer, entries};
use crate::date::Date;
use crate::games::GameId;
use crate::stored::read;

/// How many separate streaks are remembered. Any date before them counts as played.
const MAX_STREAKS: usize = 8;

/// How the first try at a daily has gone so far. This type is part of the save's format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct DailyResult {
    pub date: Date,
    pub score: u32,
    /// The round that it reached, from 1.
    pub round: u8,
    pub is_won: bool,
    pub was_helped: bool,
}

/// One game's dailies. This type is part of the save's format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dailies {
    /// The first and last date of each streak, oldest first. No two touch.
    streaks: Vec<(Date, Date), MAX_STREAKS>,
    /// The last date that has been dropped from `streaks`.
    forgotten_until: Option<Date>,
    pub longest_streak: u16,
    /// The results of the two latest dates, oldest first. A change of time zone can bring yesterday back.
    results: Vec<DailyResult, 2>,
}

impl Dailies {
    pub const NONE: Self =
        Self { streaks: Vec::new(), forgotten_until: None, longest_streak: 0, results: Vec::new() };

    pub fn has_played(&self, date: Date) -> bool {
        Some(date) <= self.forgotten_until
            || self.streaks.iter().any(|&(first, last)| (first..=last).contains(&date))
    }

    pub fn last_played(&self) -> Option<Date> {
        self.streaks.last().map(|streak| streak.1)
    }

    /// The days in the streak that `today` is in, or would add to.
    pub fn streak(&self, today: Date) -> u16 {
        let touches =
            |&&(first, last): &&(Date, Date)| (first..=last.plus_days(1)).contains(&today);
        self.streaks.iter().find(touches).map_or(0, |&streak| length(streak))
    }

    pub fn result(&self, date: Date) -> Option<DailyResult> {
        self.results.iter().copied().find(|result| result.date == date)
    }

    /// Counts a date as played, and keeps its result unless a better one is there.
    pub fn note(&mut self, result: DailyResult) {
        if self.result(result.date) < Some(result) {
            self.add_streak((result.date, result.date));
            self.add_result(result);
        }
    }

    fn add_result(&mut self, mut result: DailyResult) {
        result = self.result(result.date).map_or(result, |held| held.max(result));
        self.results.retain(|held| held.date != result.date);
        if self.results.is_full() && self.results[0] < result {
            self.results.remove(0);
        }
        _ = self.results.insert(self.results.partition_point(|&held| held < result), result);
    }

    fn add_streak(&mut self, mut new: (Date, Date)) {
        self.streaks.retain(|&(first, last)| {
            let touches = first <= new.1.plus_days(1) && new.0 <= last.plus_days(1);
            if touches {
                new = (new.0.min(first), new.1.max(last));
            }
            !touches
        });
        self.longest_streak = self.longest_streak.max(length(new));
        if self.streaks.is_full() {
            let dropped = if new < self.streaks[0] { new } else { self.streaks.remove(0) };
            self.forgotten_until = self.forgotten_until.max(Some(dropped.1));
        }
        _ = self.streaks.insert(self.streaks.partition_point(|&held| held < new), new);
    }

    fn merge(&mut self, other: &Self) {
        // The latest come first, so that an old streak is dropped only if there is still no room.
        let mut all = Vec::<_, { 2 * MAX_STREAKS }>::new();
        all.extend(self.streaks.iter().chain(&other.streaks).copied());
        self.streaks.clear();
        while let Some(latest) = (0..all.len()).max_by_key(|&index| all[index].1) {
            self.add_streak(all.swap_remove(latest));
        }
        other.results.iter().for_each(|&result| self.add_result(result));
        self.forgotten_until = self.forgotten_until.max(other.forgotten_until);
        self.longest_streak = self.longest_streak.max(other.longest_streak);
    }
}

fn length((first, last): (Date, Date)) -> u16 {
    last.number() - first.number() + 1
}

pub type AllDailies = [Dailies; GameId::ALL.len()];

pub fn encode(all: &AllDailies, writer: &mut Writer<'_>) {
    for (game, dailies) in GameId::ALL.iter().zip(all) {
        if *dailies != Dailies::NONE {
            writer.entry(game.name(), dailies);
        }
    }
}

pub fn merge(all: &mut AllDailies, body: &[u8]) -> Option<()> {
    let mut merged = all.clone();
    for entry in entries(body)? {
        if let Some(game) = GameId::from_name(entry.id) {
            let other: Dailies = read(entry.value)?;
            other.streaks.iter().all(|(first, last)| first <= last).then_some(())?;
            merged[game as usize].merge(&other);
        }
    }
    *all = merged;
    Some(())
}

pub fn is_known(entry: &ItemEntry<'_>) -> bool {
    GameId::from_name(entry.id).is_some()
}
