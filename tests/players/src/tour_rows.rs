//! The rows that hold each tour to its shape: it gets harder, and its rivals cannot be learnt by heart.

use lob_core::Start;
use lob_core::inspect::{Random, has_rival, kept_solution};
use lob_core::stages::Stage;

use crate::players;
use crate::rig::Rig;
use crate::table::{FRESH_SEEDS, Table, percent};

const PLACES: usize = 4;
const MAX_TRIES_IN_FIRST_PLACE: f32 = 1.4;
const TRIES_IN_LAST_PLACE: std::ops::RangeInclusive<f32> = 2.0..=4.0;
const MAX_TRIES_AT_A_STAGE: f32 = 6.0;
const MAX_REPEATED_WINS_PERCENT: f32 = 20.0;

pub fn add(table: &mut Table<'_>) {
    add_ordinary_rows(table);
    add_repeated_row(table);
}

/// How many of its tries at a stage the ordinary player wins, one on each seed. The stage need not
/// be built in, and the balance table never uses a seed below a million, so tune with this.
pub fn ordinary_wins(stage: &Stage, seeds: std::ops::Range<u64>) -> usize {
    let play = players(stage.game().into()).play_ordinary;
    seeds.filter(|&seed| is_won(Rig::in_stage(stage, seed), seed, play)).count()
}

fn is_won(mut rig: Rig, seed: u64, play: fn(&mut Rig, &mut Random)) -> bool {
    play(&mut rig, &mut Random::new(seed));
    rig.stars() > 0
}

fn add_ordinary_rows(table: &mut Table<'_>) {
    let stages = table.stages("tour");
    let games = table.games(120, 4);
    let play = players(table.game).play_ordinary;
    let wins = stages.iter().zip(0..).map(|(id, index)| {
        let seeds = (0..games).map(|game| FRESH_SEEDS + 1000 * index + game);
        seeds.filter(|&seed| is_won(table.start(Start::Stage(id), seed), seed, play)).count()
    });
    let wins: Vec<usize> = wins.collect();
    let by_place = || wins.chunks(stages.len() / PLACES);
    if table.is_sample {
        // So few tries can show only that the end is harder than the start.
        let shares: Vec<f32> = by_place()
            .map(|wins| percent(wins.iter().sum(), wins.len() * games as usize))
            .collect();
        let [first, .., last] = shares[..] else { return };
        let measured = format!("wins {first:.0}% in the first place, and {last:.0}% in the last");
        return table.row(
            "ordinary player, tour",
            &measured,
            "fewer in the last",
            Some(last < first),
        );
    }
    let tries = |wins: &usize| games as f32 / *wins as f32;
    let means: Vec<f32> =
        by_place().map(|wins| wins.iter().map(tries).sum::<f32>() / wins.len() as f32).collect();
    let is_met = means.is_sorted_by(|one, next| one < next)
        && means[0] <= MAX_TRIES_IN_FIRST_PLACE
        && TRIES_IN_LAST_PLACE.contains(&means[PLACES - 1]);
    let figures: Vec<String> = means.iter().map(|mean| format!("{mean:.2}")).collect();
    table.row(
        "ordinary player: mean tries at a stage, place by place",
        &figures.join(", "),
        "rising, from 1.4 at most to between 2 and 4",
        Some(is_met),
    );
    let Some((wins, id)) = wins.iter().zip(&stages).min() else { return };
    table.row(
        "ordinary player: the hardest stage",
        &format!("{id}, {:.1} tries", tries(wins)),
        "6 at most",
        Some(tries(wins) <= MAX_TRIES_AT_A_STAGE),
    );
}

/// Plays each rival's three-star solution again, on other seeds than its own.
fn add_repeated_row(table: &mut Table<'_>) {
    let games = table.games(100, 10);
    let rivals = table.stages("tour").into_iter().filter(|id| has_rival(id));
    let wins = rivals.map(|id| {
        let is_won = |game: &u64| {
            let mut rig = table.start(Start::Stage(id), FRESH_SEEDS + game);
            kept_solution(id).iter().for_each(|&step| rig.follow(step));
            rig.settle();
            rig.stars() > 0
        };
        ((0..games).filter(is_won).count(), id)
    });
    let wins: Vec<(usize, &str)> = wins.collect();
    let share = percent(wins.iter().map(|stage| stage.0).sum(), wins.len() * games as usize);
    let rate = |wins: usize| percent(wins, games as usize);
    let weak = wins.iter().filter(|stage| rate(stage.0) > MAX_REPEATED_WINS_PERCENT);
    let weak: Vec<String> = weak.map(|(wins, id)| format!("{id} {:.0}%", rate(*wins))).collect();
    let weak = if weak.is_empty() { "none".into() } else { weak.join(", ") };
    table.row(
        "the same shots again, on a later try at a rival",
        &format!("wins {share:.1}%. Stages over the goal: {weak}"),
        "20% at most",
        Some(share <= MAX_REPEATED_WINS_PERCENT),
    );
}
