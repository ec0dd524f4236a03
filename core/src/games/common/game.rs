//! What passes between the console and a game.
//!
//! The console owns a round's life: it starts the round, counts its result, saves it and offers
//! another. A game only plays the round, and says how it stands.

use lob_stages::Stage;
use serde::Serialize;

use super::ghost::GhostNote;
use super::runs::RunRules;
use super::scorer::Scorer;
use super::stages::{StageReport, StageResult};
use super::{Choices, CourseCode};
use crate::graphics::Canvas;
use crate::graphics::scenery::Backdrop;
use crate::input::Button;
use crate::menu::Io;
use crate::sound::Tune;

/// The most bytes in a saved round's [checkpoint](Resumable).
pub const MAX_CHECKPOINT_BYTES: usize = 2200;
/// The most bytes in a saved round's [moves](Resumable).
pub const MAX_MOVES_BYTES: usize = 512;

/// What the console's menus need to know about a game.
pub struct GameInfo {
    /// The game's name on the command line, in links and in saves. It is also the screen's name in
    /// play.
    pub name: &'static str,
    /// The game's name as the player sees it.
    pub title: &'static str,
    /// The names that `lob replay --json` gives to its menu, its results and its saved round.
    pub menu_screen: &'static str,
    pub results_screen: &'static str,
    pub offer_screen: &'static str,
    /// The scenery behind the game's menu.
    pub backdrop: &'static Backdrop,
    /// The id of the mode that the CPU plays in a demo.
    pub demo_mode: &'static str,
    /// The words of the tour's ending: two lines about each of its four bosses, and two to finish.
    pub ending: [&'static str; 5],
    pub run: &'static RunRules,
    /// The row at which a ghost's running score is shown.
    pub ghost_tag_top: i32,
    /// The buttons whose presses it times in milliseconds. A challenge records only those times.
    pub timed_buttons: &'static [Button],
}

/// Whether a round is a mode or a stage, and which one.
#[derive(Clone, Copy, Debug)]
pub enum RoundKind<'a> {
    /// A mode, by its index in the game's table of modes.
    Mode(usize),
    Stage(&'a Stage),
}

/// All that a game needs to start a round.
#[derive(Clone, Copy, Debug)]
pub struct Launch<'a> {
    pub kind: RoundKind<'a>,
    /// The seed, and a mode's choices. Of the stages, only one with a rival uses the seed.
    pub course: CourseCode,
    /// The CPU takes every person's place.
    pub has_stand_in: bool,
    /// The console keeps the round when it is left, so the game must report its checkpoints and moves.
    pub is_saved: bool,
    /// The round can set a record, so the game must ask before it gives help.
    pub can_set_record: bool,
    /// An earlier try at this stage had help, and the player has not left since, so this try counts
    /// as helped too.
    pub was_helped: bool,
    /// What [`Game::carry_over`] gave for this try.
    pub carry_over: u32,
    /// The player is up against a ghost, so the game must leave room for its score.
    pub has_ghost: bool,
    /// In a round of a run: its perks, its terms, and its score so far.
    pub scorer: Option<&'a Scorer>,
}

impl<'a> Launch<'a> {
    /// A person's try that is not saved and sets no record.
    pub const fn new(kind: RoundKind<'a>, course: CourseCode) -> Self {
        Self {
            kind,
            course,
            has_stand_in: false,
            is_saved: false,
            can_set_record: false,
            was_helped: false,
            carry_over: 0,
            has_ghost: false,
            scorer: None,
        }
    }
}

/// The phase of a round, as the console sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    /// The round is being built, a little in each tick, and takes no presses.
    Loading,
    /// The round is waiting for a person's next shot or jump. A stage's solution waits for this.
    AwaitingPlayer,
    /// Anything else before the results: a flight, a CPU's turn, or the winner's cheer.
    Playing,
    /// It is time for the results. The console takes the buttons from here on.
    Over,
}

/// The state of a round, which the console reads in every tick.
#[derive(Clone, Copy)]
pub struct RoundStatus {
    pub phase: Phase,
    /// The first player's score.
    pub score: u32,
    /// The ticks on the round's own clock, which only Hop has.
    pub clock: u32,
    /// The round goes on until the player fails, so its score counts even if they leave first.
    pub is_open_ended: bool,
    /// The player has called the coach, or asked for the odds.
    pub was_helped: bool,
    pub tune: Option<&'static Tune>,
    /// The screen's name, if the round is on a page of its own, such as Artillery's draft.
    pub page: Option<&'static str>,
}

/// How a round was decided.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum RoundResult {
    Stage(StageResult),
    /// Points or ticks, for the mode's table of records if it has one.
    Score(u32),
    /// A match is over. `rematch` is the choices for playing it again.
    Match {
        rematch: Choices,
    },
    /// A match is over but its series is not. The code is the next match's.
    SeriesGoesOn(CourseCode),
}

/// What happened in one tick of a game, for the console to act on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Report {
    /// A turn has ended, which is a good moment for a checksum.
    pub has_turn_ended: bool,
    /// The round is at rest, and its list of moves starts again from here. To save the round, the
    /// console must [take a checkpoint](Resumable::checkpoint) before the next tick.
    pub wants_checkpoint: bool,
    /// The player has done something in the round, so it is worth keeping.
    pub has_moved: bool,
    /// Something has happened that a power cut must not undo.
    pub must_save: bool,
    /// The player has backed out of the round.
    pub has_quit: bool,
    /// The player has finished a step of the round. In Hop this is the clock at a new platform, and
    /// otherwise the score after a shot, or after a run's round.
    pub split: Option<u32>,
}

/// What a game shows about the mode's records, and about a ghost.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RecordNotes {
    /// The best result from before this round.
    pub best: Option<u32>,
    /// This round has beaten `best`.
    pub is_new_best: bool,
    /// Why this round sets no record, in a mode that has them.
    pub no_record: Option<&'static str>,
    pub ghost: Option<GhostNote>,
}

/// Draws what the console adds to the HUD: a run's score and perks, or a ghost's score. A game calls
/// it with the rest of its words, so that the action is drawn over it.
pub type DrawHud<'a> = &'a dyn Fn(&mut Canvas<'_>);

/// A game, as the console sees it.
pub trait Game {
    /// Returns `wanted` without the choices that do not apply to this mode.
    fn choices_in(&self, mode: usize, wanted: Choices) -> Choices;

    /// The choices for a new random course: [`choices_in`](Self::choices_in), plus any that the
    /// player's own progress adds.
    fn choices_for_new_course(&self, mode: usize, wanted: Choices) -> Choices {
        self.choices_in(mode, wanted)
    }

    /// What a new try would take over from the last, such as the aim in a puzzle. It is 0 for nothing.
    fn carry_over(&self, _kind: RoundKind<'_>) -> u32 {
        0
    }

    /// Sets a round's rules up. It cannot be drawn until [`begin_view`](Self::begin_view) or a tick.
    fn start(&mut self, launch: &Launch);

    /// Builds the picture of a round that has been started, unless it has one.
    fn begin_view(&mut self) {}

    /// Plays a sixtieth of a second.
    fn tick(&mut self, io: &mut Io<'_>) -> Report;

    /// The round's status, or `None` before the first round.
    fn status(&self) -> Option<RoundStatus>;

    /// The round's result, as soon as nothing can change it, even while an animation is still
    /// playing.
    fn result(&self) -> Option<RoundResult>;

    /// The score, the time and the goals so far, if the round is a stage.
    fn stage_report(&self) -> Option<StageReport>;

    /// The score and the perks, if the round is a run's.
    fn scorer(&self) -> Option<&Scorer>;

    fn draw(&self, canvas: &mut Canvas<'_>, records: RecordNotes, console_hud: DrawHud<'_>);

    fn checksum(&self) -> u32;
}

/// Leaving a round and continuing it. Archery and Hop do that only in a run.
///
/// A saved round is a *checkpoint*, which is its state at a moment of rest, and the *moves* that have
/// been made since. With an empty checkpoint, the moves count from the start of the round.
pub trait Resumable {
    /// Writes the round's state, which always fits, and returns the length written.
    fn checkpoint(&mut self, buffer: &mut [u8]) -> usize;

    fn moves(&self) -> &[u8];

    /// Starts a saved round, which is [loading](Phase::Loading) until its moves have been replayed.
    /// Returns `None` if it uses something that this release does not have.
    fn resume(&mut self, launch: &Launch, checkpoint: &[u8], moves: &[u8]) -> Option<()>;
}

/// How the player left a game's setup pages.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SetupExit {
    Start,
    Back,
}

/// The pages of choices that a game shows before some of its modes.
pub trait SetupPages {
    /// Goes to the first page.
    fn open(&mut self);

    fn tick(&mut self, choices: &mut Choices, io: &mut Io<'_>) -> Option<SetupExit>;

    fn draw(&self, canvas: &mut Canvas<'_>, choices: Choices, ticks: i32);

    /// The screen name of the current page.
    fn screen(&self) -> &'static str;
}
