//! The image in `tests/chip`: the same core on a bare processor, with drawing off.

use lob_core::Game;
use lob_tests::chip::{solver_figures, whole_match};

use crate::Table;

const CYCLES_A_MILLISECOND: f64 = 125_000.0;

pub fn timings(table: &mut Table) {
    let figures = solver_figures();
    let peers = figures
        .iter()
        .filter(|figure| figure.name.contains("multicalc") || figure.name.contains("numeris"));
    let faster_peer = peers.map(|figure| figure.mean).min().unwrap() as f64;
    for figure in &figures {
        let name = format!("{} ({} cases)", figure.name, figure.cases);
        let [mean_ms, worst_ms] =
            [figure.mean, figure.worst].map(|cycles| cycles as f64 / CYCLES_A_MILLISECOND);
        let times = format!("{mean_ms:.2} ms, {worst_ms:.2} at worst");
        let share = figure.mean as f64 / faster_peer;
        let has = |word| figure.name.contains(word);
        if has("RK4") && has("Lob") {
            table.row(
                &name,
                &format!("{} cycles: {share:.2} of the faster peer's", figure.mean),
                "0.8",
                share <= 0.8,
            );
        } else if has("RK4") {
            table.note(&name, &format!("{} cycles", figure.mean));
        } else if has("aim") && !has("grid") {
            table.row(&name, &times, "3 on average", mean_ms <= 3.0);
        } else {
            table.note(&name, &times);
        }
    }
}

pub fn matches(table: &mut Table) {
    for &game in Game::ALL {
        let value = format!("{} checksums, all the same as the host's", whole_match(game));
        table.note(&format!("A whole match of {}, on the chip", game.name()), &value);
    }
}
