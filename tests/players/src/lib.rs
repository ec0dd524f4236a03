//! Scripted players: the balance table, and finding stages' solutions.
//!
//! A player looks at a round through [`lob_core::inspect`], and acts on it only by the buttons.

mod archery;
mod artillery;
mod hop;
mod rig;
mod run;
mod run_rows;
mod stage_rows;
mod table;
mod timing;
mod tour_rows;

use lob_core::inspect::{Random, kept_solution};
use lob_core::stages::{SolutionStep, Stage, solution_seed};
use lob_core::{Edge, GameId};

use self::rig::Rig;
pub use self::run::{
    Picking, PlayedRound, PlayedRun, RunPlayer, Skill, console_in_run, round_score, saved_run,
};
pub use self::run_rows::pairs;
pub use self::stage_rows::check_puzzle;
pub use self::table::{Row, Table};
pub use self::tour_rows::ordinary_wins;

/// The scripted players of one game.
struct Players {
    /// Plays the recipes, which are simple strategies that must not win, and adds their rows.
    add_recipe_rows: fn(&mut Table<'_>),
    /// Plays any stage of the tour as a skilled person would. It sees only what is on the screen,
    /// and has a person's [`timing`].
    play_skilled: fn(&mut Rig, &mut Random),
    /// Plays any stage of the tour as the [ordinary](timing::ORDINARY) player.
    play_ordinary: fn(&mut Rig, &mut Random),
    /// Tries for all three stars, knowing everything and making no slips.
    play_perfectly: fn(&mut Rig, &mut Random),
}

fn players(game: GameId) -> Players {
    match game {
        GameId::Artillery => artillery::PLAYERS,
        GameId::Archery => archery::PLAYERS,
        _ => hop::PLAYERS,
    }
}

/// Adds the rows for the simple recipes that must not win the table's game.
pub fn add_recipe_rows(table: &mut Table<'_>) {
    (players(table.game).add_recipe_rows)(table);
}

/// Adds the rows that every set of the game's stages is held to.
pub fn add_stage_rows(table: &mut Table<'_>) {
    stage_rows::add(table);
}

/// Adds the rows for the shape of the game's tour.
pub fn add_tour_rows(table: &mut Table<'_>) {
    tour_rows::add(table);
}

/// Adds the rows for the game's run.
pub fn add_run_rows(table: &mut Table<'_>) {
    run_rows::add(table);
}

/// How many of `games` tries at a fight are won by repeating the best single press of A.
pub fn one_hold_wins(stage: &Stage, games: u64) -> usize {
    artillery::best_hold_wins(|seed| Rig::in_stage(stage, seed), 25, games)
}

/// Looks for presses that earn a stage's three stars, and returns them as the text of a solution
/// file. If the kept solution leaves the stage in play, most tries use it as their opening. The
/// error is the most stars that any try earned.
pub fn solve(game: GameId, id: &str, tries: u64) -> Result<String, u8> {
    let kept = kept_solution(id);
    let is_opening = rig_after(game, id, kept).ready();
    let mut best = 0;
    for attempt in 0..tries {
        // A small seed is quick to dial as a course code.
        let fresh = [SolutionStep::Seed(attempt as u16 % 32)];
        let mut rig =
            rig_after(game, id, if is_opening && attempt % 4 != 3 { kept } else { &fresh });
        (players(game).play_perfectly)(&mut rig, &mut Random::new(attempt));
        let solution = rig.solution();
        rig.settle();
        if rig.stars() == 3 {
            return Ok(solution);
        }
        best = best.max(rig.stars());
    }
    Err(best)
}

/// The presses of a stage's kept solution, timed from the stage's start.
pub fn solution_edges(game: GameId, id: &str) -> Vec<Edge> {
    rig_after(game, id, kept_solution(id)).edges
}

/// A console in which a stage's kept solution has been played to its end.
pub fn console_after_solution(game: GameId, id: &str) -> Box<lob_core::Console> {
    let mut rig = rig_after(game, id, kept_solution(id));
    rig.settle();
    rig.into_console()
}

/// Starts a stage on the seed that `steps` name, and plays them.
fn rig_after(game: GameId, id: &str, steps: &[SolutionStep]) -> Rig {
    let mut rig = Rig::on_seed(game, id, solution_seed(steps));
    steps.iter().for_each(|&step| rig.follow(step));
    rig
}
