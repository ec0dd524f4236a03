//! Archery's scripted players, and the recipes that must not win.

mod perception;
mod player;

use lob_core::Start;
use lob_core::inspect::Random;

use self::player::{Style, play};
use crate::Players;
use crate::rig::Rig;
use crate::table::{Table, percent};

pub const PLAYERS: Players =
    Players { add_recipe_rows, play_skilled, play_ordinary, play_perfectly };

/// This many stages at the start of the tour only introduce the wind.
const FIRST_STAGES: usize = 3;
/// Where a player who only waits might park the sight. The best of them counts.
const PARKED_SIGHTS: [[i32; 2]; 6] = [[0, -25], [0, 0], [0, 25], [0, 50], [-45, 10], [45, 10]];

/// The points and the stars that a style earns, summed over `games` seeds.
fn total(table: &Table<'_>, round: Start<'_>, style: Style, games: u64) -> (usize, usize) {
    let mut points = 0;
    let mut stars = 0;
    for seed in 0..games {
        let rig = &mut table.start(round, seed);
        play(rig, style, &mut Random::new(seed));
        // A match's own score is in sets, which says little of how well it was shot.
        let is_stage = matches!(round, Start::Stage(_));
        points += if is_stage { player::round(rig).tally.score } else { rig.score() } as usize;
        stars += usize::from(rig.stars());
    }
    (points, stars)
}

fn add_recipe_rows(table: &mut Table<'_>) {
    let stages = table.stages("tour");
    let games = table.games(8, 2);
    let over = |table: &Table<'_>, stages: &[&str], style| -> Vec<(usize, usize)> {
        stages.iter().map(|id| total(table, Start::Stage(id), style, games)).collect()
    };

    let late = over(table, &stages[stages.len() / 2..], Style::Table);
    let stars = late.iter().map(|stage| stage.1).sum::<usize>() as f32 / games as f32;
    table.row(
        "a table of offsets, and one hold",
        &format!("{stars:.1} stars of {}", 3 * late.len()),
        "at most one star on the tour's second half",
        Some(stars <= 1.0),
    );

    let points =
        |style| over(table, &stages[FIRST_STAGES..], style).iter().map(|stage| stage.0).sum();
    let timed = points(Style::Skilled);
    let blind = percent(points(Style::IgnoresWind), timed);
    let careless = points(Style::Careless);
    table.row(
        "ignores the wind",
        &format!("{blind:.0}% of a reader's score, after the first three stages"),
        "under 60%",
        Some(blind < 60.0),
    );

    let range = |style| total(table, Start::Mode("range"), style, games).0;
    let [on_tour, on_range] =
        [percent(careless, timed), percent(range(Style::Careless), range(Style::Skilled))];
    table.row(
        "aims well, and lets go at any time from 0.5 to 1.3 s",
        &format!("{on_tour:.0}% of a timer's score on the tour, and {on_range:.0}% on the range"),
        "under 70%",
        Some(on_tour.max(on_range) < 70.0),
    );

    let hunt = |style| total(table, Start::Mode("hunt"), style, table.games(20, 5)).0;
    let parked =
        PARKED_SIGHTS.map(|position| hunt(Style::Waits(position))).into_iter().max().unwrap_or(0);
    let waits = percent(parked, hunt(Style::Skilled));
    table.row(
        "waits for a moving target",
        &format!("{waits:.0}% of a leader's score in the hunt"),
        "under 50%",
        Some(waits < 50.0),
    );
}

fn play_skilled(rig: &mut Rig, random: &mut Random) {
    play(rig, Style::Skilled, random);
}

fn play_ordinary(rig: &mut Rig, random: &mut Random) {
    play(rig, Style::Ordinary, random);
}

fn play_perfectly(rig: &mut Rig, random: &mut Random) {
    play(rig, Style::Perfect, random);
}
