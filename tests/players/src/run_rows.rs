//! The rows that hold each game's run to its goals: picks matter, no perk is needed or useless, and
//! perks combine.

use std::ops::RangeInclusive;

use lob_core::GameId;

use crate::run::{Picking, PlayedRun, RunPlayer, Skill, round_score};
use crate::table::{FRESH_SEEDS, Table, median, percent};

const ORDINARY_WINS_PERCENT: RangeInclusive<f32> = 35.0..=65.0;
const MINUTES_TO_WIN: RangeInclusive<f32> = 12.0..=18.0;
const MAX_WINS_WITH_NO_PICKS_PERCENT: f32 = 5.0;
const TOP_RANK_WINS_PERCENT: RangeInclusive<f32> = 10.0..=30.0;
const MAX_SHARE_OF_BUILDS_PERCENT: f32 = 50.0;
/// Each perk of a pair must raise a round's mean score by this share.
const LEAST_GAIN: f64 = 0.05;
/// Together they must raise it by this many times the sum of their gains.
const LEAST_SYNERGY: f64 = 1.5;

/// The pairs of perks that the manual names.
pub fn pairs(game: GameId) -> [[&'static str; 2]; 6] {
    match game {
        GameId::Artillery => [
            ["splinters", "drum-roll"],
            ["barrage", "drum-roll"],
            ["heirloom", "skipper"],
            ["swoop", "bullseye"],
            ["inferno", "bullseye"],
            ["moon-shot", "long-shot"],
        ],
        GameId::Archery => [
            ["fork", "ricochet"],
            ["twin", "hail"],
            ["firework", "wildfire"],
            ["seeker", "follow-through"],
            ["corkscrew", "gale-force"],
            ["storm-caller", "lightning"],
        ],
        _ => [
            ["pogo", "skimming-stone"],
            ["rocket", "snowball"],
            ["lodestone", "fever"],
            ["mint", "jackpot"],
            ["red-carpet", "second-sight"],
            ["jelly-legs", "slingshot"],
        ],
    }
}

pub fn add(table: &mut Table<'_>) {
    if table.is_sample {
        return add_sample_row(table);
    }
    let suited = add_suited_row(table);
    add_build_row(table, &suited);
    add_careless_rows(table, win_percent(&suited));
    add_top_rank_row(table);
    add_pair_rows(table);
}

fn play(table: &Table<'_>, skill: Skill, picking: Picking, rank: u8, count: u64) -> Vec<PlayedRun> {
    let player = RunPlayer { game: table.game, skill, picking, rank };
    (FRESH_SEEDS..FRESH_SEEDS + count).map(|seed| player.play(seed)).collect()
}

fn win_percent(runs: &[PlayedRun]) -> f32 {
    percent(runs.iter().filter(|run| run.is_won).count(), runs.len())
}

fn describe_wins(runs: &[PlayedRun]) -> String {
    format!("wins {:.0}% of {}", win_percent(runs), runs.len())
}

/// So few runs can show only that picks matter.
fn add_sample_row(table: &mut Table<'_>) {
    let [suited, never] = [Picking::Suited, Picking::Never].map(|picking| {
        let runs = play(table, Skill::Ordinary, picking, 1, 5);
        runs.iter().flat_map(|run| &run.rounds).filter(|round| round.score >= round.target).count()
    });
    table.row(
        "ordinary player, run",
        &format!("meets {suited} targets with picks, and {never} with none"),
        "twice as many with picks",
        Some(suited >= 2 * never),
    );
}

fn add_suited_row(table: &mut Table<'_>) -> Vec<PlayedRun> {
    let runs = play(table, Skill::Ordinary, Picking::Suited, 1, 360);
    let wins = runs.iter().filter(|run| run.is_won);
    let mut seconds: Vec<u32> = wins.map(|run| (60.0 * run.minutes) as u32).collect();
    let minutes = if seconds.is_empty() { 0.0 } else { median(&mut seconds) as f32 / 60.0 };
    table.row(
        "ordinary player, run at rank 1, with picks that suit its build",
        &format!("{}; the median win takes {minutes:.1} minutes", describe_wins(&runs)),
        "35 to 65%, in 12 to 18 minutes",
        Some(
            ORDINARY_WINS_PERCENT.contains(&win_percent(&runs))
                && MINUTES_TO_WIN.contains(&minutes),
        ),
    );
    runs
}

fn add_build_row(table: &mut Table<'_>, runs: &[PlayedRun]) {
    let wins: Vec<&PlayedRun> = runs.iter().filter(|run| run.is_won).collect();
    let mut shares = Vec::new();
    table.game.list(|entry| {
        if entry.list == "perks" {
            let builds = wins.iter().filter(|run| run.perks.contains(&entry.id)).count();
            shares.push((builds, entry.id));
        }
    });
    shares.sort_unstable();
    let [(fewest, rarest), .., (most, commonest)] = shares[..] else { return };
    let [least, most] = [fewest, most].map(|builds| percent(builds, wins.len()));
    table.row(
        "the share of those winning builds that hold a perk",
        &format!("from {commonest} {most:.0}% down to {rarest} {least:.1}%"),
        "50% at most, and every perk in some",
        Some(most <= MAX_SHARE_OF_BUILDS_PERCENT && fewest > 0),
    );
}

fn add_careless_rows(table: &mut Table<'_>, suited_percent: f32) {
    let runs = play(table, Skill::Ordinary, Picking::Random, 1, 180);
    let is_met = win_percent(&runs) <= suited_percent / 2.0;
    table.row(
        "the same, with random picks",
        &describe_wins(&runs),
        "half as often at most",
        Some(is_met),
    );

    let runs = play(table, Skill::Ordinary, Picking::Never, 1, 90);
    let is_met = win_percent(&runs) <= MAX_WINS_WITH_NO_PICKS_PERCENT;
    table.row("the same, with no picks", &describe_wins(&runs), "5% at most", Some(is_met));

    // The best hold is found on other seeds, since the luckiest of eight would seem better than it is.
    let holds = [600, 700, 800, 900].into_iter().flat_map(|ms| [(ms, 0), (ms, 70)]);
    let skills = holds.map(|(ms, step_ms)| Skill::Blind { ms, step_ms });
    let targets_met = |&skill: &Skill| {
        let player = RunPlayer { game: table.game, skill, picking: Picking::Suited, rank: 1 };
        let rounds = (0..45).flat_map(|seed| player.play(seed).rounds);
        rounds.filter(|round| round.score >= round.target).count()
    };
    let Some(best) = skills.max_by_key(targets_met) else { return };
    let runs = play(table, best, Picking::Suited, 1, 180);
    table.row(
        "picks well, but never aims or looks, and repeats its best one hold or three",
        &describe_wins(&runs),
        "5% at most",
        Some(win_percent(&runs) <= MAX_WINS_WITH_NO_PICKS_PERCENT),
    );
}

fn add_top_rank_row(table: &mut Table<'_>) {
    let runs = play(table, Skill::Skilled, Picking::Suited, 8, 180);
    table.row(
        "skilled player, run at rank 8",
        &describe_wins(&runs),
        "10 to 30%",
        Some(TOP_RANK_WINS_PERCENT.contains(&win_percent(&runs))),
    );
}

fn add_pair_rows(table: &mut Table<'_>) {
    let game = table.game;
    let total = |perks: &[&str]| {
        let seeds = FRESH_SEEDS..FRESH_SEEDS + 120;
        seeds.map(|seed| f64::from(round_score(game, perks, seed))).sum::<f64>()
    };
    let plain = total(&[]);
    for [one, other] in pairs(game) {
        let [first, second, both] =
            [&[one][..], &[other], &[one, other]].map(|perks| total(perks) / plain - 1.0);
        let percents = [first, second, both].map(|gain| 100.0 * gain);
        table.row(
            &format!("a round's mean score with {one}, with {other}, and with both"),
            &format!("{:+.0}%, {:+.0}% and {:+.0}%", percents[0], percents[1], percents[2]),
            "+5% each, and together 1.5 times their sum",
            Some(first.min(second) >= LEAST_GAIN && both >= LEAST_SYNERGY * (first + second)),
        );
    }
}
