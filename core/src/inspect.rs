//! A read-only view of the round in play, for the project's scripted players.
//!
//! A player can copy what it sees and try things out on the copy, with the game's own rules. It can
//! change the round itself only by the buttons. These types may change in any release.

use lob_stages::SolutionStep;

use crate::Console;
use crate::games::Current;
pub use crate::games::archery::inspect as archery;
pub use crate::games::artillery::inspect as artillery;
pub use crate::games::common::Level;
use crate::games::common::{CourseCode, CourseSeed};
pub use crate::games::hop::inspect as hop;
use crate::games::stages::StageId;
pub use crate::random::Random;

/// The parts of a run that a scripted player can read.
pub mod run {
    pub use crate::console::run::offers::{Pick, best_pick};
    pub use crate::console::run::pages::Pages;
    pub use crate::console::run::state::{RunState, RunStep};
    use crate::console::run::{RunChoices, ranks::Rank};
    pub use crate::games::common::runs::{CHARACTERS, ROUNDS};
    use crate::games::common::{CourseCode, CourseSeed};

    /// The course code of a run.
    pub fn course(seed: u64, rank: u8, character_index: usize) -> CourseCode {
        let choices = RunChoices { rank: Rank::numbered(rank), character_index }.pack();
        CourseCode { seed: CourseSeed::of_round(seed, 1), choices }
    }
}

/// The run in play and the page that it last showed, if there is one.
pub fn run(console: &Console) -> Option<(&run::RunState, &run::Pages)> {
    console.active_run().map(|run| (&run.state, &run.pages))
}

/// Changes a run that is between rounds, to measure a build or a round without playing up to it.
pub fn edit_run(console: &mut Console, edit: impl FnOnce(&mut run::RunState)) {
    console.edit_run(edit);
}

/// The battle in play, if there is one.
pub fn battle(console: &Console) -> Option<artillery::BattleScene<'_>> {
    if let Current::Artillery(game) = console.current() { artillery::scene(game) } else { None }
}

/// The round of Archery in play, if there is one.
pub fn archery_round(console: &Console) -> Option<&archery::ArcheryRound> {
    if let Current::Archery(game) = console.current() { archery::round(game) } else { None }
}

/// The round of Hop in play, if there is one.
pub fn hop_round(console: &Console) -> Option<&hop::HopRound> {
    if let Current::Hop(game) = console.current() { hop::round(game) } else { None }
}

/// Whether the round is waiting for the player to act.
pub fn is_awaiting_player(console: &Console) -> bool {
    console.is_awaiting_player()
}

/// A new console, in whose menus the CPU is at this level.
pub fn console_against(level: Level, seed: u64) -> Console {
    let mut console = Console::new(seed);
    console.choose_level(level);
    console
}

/// Whether a built-in stage has a rival.
pub fn has_rival(id: &str) -> bool {
    StageId::from_id(id).is_some_and(|stage| stage.info().has_rival)
}

/// The course code that has this number as its seed.
pub fn course_with_seed(seed: u16) -> CourseCode {
    let seed = CourseSeed::from_number(seed.into()).unwrap_or_default();
    CourseCode { seed, ..CourseCode::ZERO }
}

/// The stored solution of a built-in stage. An unknown id has no steps.
pub fn kept_solution(id: &str) -> &'static [SolutionStep] {
    StageId::from_id(id).map_or(&[], crate::console::kept_solution)
}
