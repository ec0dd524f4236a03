//! A run: twelve generated rounds of one game, with hearts, coins and perks that last between them.
//!
//! To the rest of the console a run is one round of the mode `run`, which is saved in a slot.
//!
//! | Part | Job |
//! |---|---|
//! | `state` | What a run holds, and the rules that change it. |
//! | `ranks`, `choices` | What each rank adds, and what a course code says of a run. |
//! | `plan`, `offers` | The rounds and the perks that the course gives. |
//! | `pages`, `setup` | The buttons between rounds, and before the first. |
//! | `draw`, `perk_view`, `hud` | The pictures. |
//! | `save` | The checkpoint. |

mod choices;
mod draw;
mod hud;
pub mod offers;
pub mod pages;
pub mod perk_view;
pub mod plan;
pub mod ranks;
mod save;
pub mod setup;
pub mod state;

use lob_stages::Stage;
use serde::Serialize;

pub use self::choices::RunChoices;
pub use self::draw::{draw_build, draw_summary};
use self::hud::RunHud;
use self::pages::Pages;
pub use self::save::is_valid_checkpoint;
use self::state::{RunState, RunStep};
use crate::games::common::scorer::{ScoreSheet, Scorer};
use crate::games::common::{
    CourseCode, CourseSeed, Launch, Phase, RecordNotes, Report, RoundKind, RoundResult,
    RoundStatus, StageChoices, jingles,
};
use crate::games::{Current, GameId};
use crate::graphics::{Canvas, Outfit};
use crate::menu::Io;

/// A finished round stays on the screen for this long, so that its last shot is counted up.
const LINGER_TICKS: u8 = 45;

/// How a run has ended, or that it has not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum RunOutcome {
    /// It goes on.
    Playing,
    /// The last boss is beaten.
    Won,
    /// The last heart is gone.
    Lost,
}

/// How a run stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct RunFacts {
    /// The round, from 1 to 12.
    pub round: u8,
    /// The rank, from 1 to 8.
    pub rank: u8,
    /// The id of the perk in each slot.
    pub perks: [Option<&'static str>; 5],
    /// Whether it is over, and how.
    pub outcome: RunOutcome,
}

/// A run in play. The game in memory plays its rounds.
#[derive(Serialize)]
pub struct Run {
    pub state: RunState,
    pub pages: Pages,
    has_stand_in: bool,
    #[serde(skip)]
    is_saved: bool,
    #[serde(skip)]
    can_set_record: bool,
    /// The game has asked for a checkpoint in this round, so its moves count from there.
    #[serde(skip)]
    has_game_checkpoint: bool,
    /// Ticks since the round ended.
    lingered: u8,
    #[serde(skip)]
    hud: RunHud,
}

impl Run {
    pub fn new(game: GameId, launch: &Launch) -> Self {
        Self::with_state(RunState::new(game, launch.course), launch)
    }

    pub fn with_state(state: RunState, launch: &Launch) -> Self {
        Self {
            pages: Pages::new(&state),
            state,
            has_stand_in: launch.has_stand_in,
            is_saved: launch.is_saved,
            can_set_record: launch.can_set_record,
            has_game_checkpoint: false,
            lingered: 0,
            hud: RunHud::default(),
        }
    }

    pub fn is_in_round(&self) -> bool {
        matches!(self.state.step, RunStep::Playing { .. })
    }

    pub fn facts(&self) -> RunFacts {
        let state = &self.state;
        RunFacts {
            round: state.round + 1,
            rank: state.choices.rank.number(),
            perks: core::array::from_fn(|slot| Some(state.info(state.perks.get(slot)?.index).id)),
            outcome: self.outcome(),
        }
    }

    pub fn outcome(&self) -> RunOutcome {
        match self.state.step {
            RunStep::Over { is_won: true } => RunOutcome::Won,
            RunStep::Over { is_won: false } => RunOutcome::Lost,
            _ => RunOutcome::Playing,
        }
    }

    /// Generates the present round, and lends its launch to `start`. With a `sheet`, the round has
    /// got that far.
    #[inline(never)]
    fn launch_round<R>(
        &mut self,
        sheet: Option<ScoreSheet>,
        start: impl FnOnce(&Launch) -> Option<R>,
    ) -> Option<R> {
        let RunStep::Playing { is_risky } = self.state.step else { return None };
        let round = plan::round(&self.state, is_risky);
        let mut stage: Option<Stage> = None;
        plan::generate(self.state.game, &round.plan, &mut stage);
        let perks = self.state.perks.iter().map(|held| held.index).collect();
        let scorer = Scorer::new(perks, round.terms, sheet.unwrap_or(self.state.new_sheet()));
        self.hud = RunHud::new(&scorer);
        self.lingered = 0;
        let course = CourseCode {
            seed: CourseSeed::from_number(round.plan.seed >> 7)?,
            choices: StageChoices::Seeded { skipped: None }.pack(),
        };
        start(&Launch {
            has_stand_in: self.has_stand_in,
            is_saved: self.is_saved,
            can_set_record: self.can_set_record,
            was_helped: self.state.was_helped,
            scorer: Some(&scorer),
            ..Launch::new(RoundKind::Stage(stage.as_ref()?), course)
        })
    }

    /// Starts the round that the state is at, if it is at one.
    pub fn start_round(&mut self, current: &mut Current) {
        self.has_game_checkpoint = false;
        self.launch_round(None, |launch| {
            current.game_mut().start(launch);
            Some(())
        });
    }

    /// Ends the round at its next tick, with the score that it has.
    pub fn finish_early(&mut self) {
        self.lingered = LINGER_TICKS;
    }

    pub fn tick(&mut self, current: &mut Current, io: &mut Io<'_>) -> Report {
        if self.is_in_round() {
            return self.tick_round(current, io);
        }
        if !self.pages.tick(&mut self.state, self.has_stand_in, io) {
            return Report::default();
        }
        self.start_round(current);
        changed()
    }

    fn tick_round(&mut self, current: &mut Current, io: &mut Io<'_>) -> Report {
        let game = current.game_mut();
        // A round that the player has finished is not played on, so its score cannot fall.
        let mut report =
            if self.lingered < LINGER_TICKS { game.tick(io) } else { Report::default() };
        // A run's steps are its rounds, and not their shots.
        report.split = None;
        let (Some(status), Some(scorer)) = (game.status(), game.scorer()) else { return report };
        if status.phase == Phase::Loading {
            self.hud = RunHud::new(scorer);
            return report;
        }
        self.hud.tick(scorer, io.sound);
        self.has_game_checkpoint |= report.wants_checkpoint;
        // Help must be saved at once, or leaving would take it back.
        if status.was_helped && !core::mem::replace(&mut self.state.was_helped, true) {
            report = changed();
        }
        self.lingered += u8::from(status.phase == Phase::Over);
        // The end is saved at once, or a power cut could take back a race that has been lost.
        report.must_save |= self.lingered == 1;
        if self.lingered < LINGER_TICKS {
            return report;
        }
        io.sound.play_jingle(if scorer.has_met_target() { &jingles::WIN } else { &jingles::LOSE });
        self.state.finish_round(scorer);
        self.pages = Pages::new(&self.state);
        Report { split: Some(self.state.score), ..changed() }
    }

    pub fn status(&self, current: &Current) -> Option<RoundStatus> {
        let (phase, tune, page) = if self.is_in_round() {
            let RoundStatus { phase, tune, .. } = current.game().status()?;
            (if phase == Phase::Over { Phase::Playing } else { phase }, tune, None)
        } else {
            let (phase, page) = self.pages.status(&self.state);
            (phase, plan::place(&self.state).tune, Some(page))
        };
        let RunState { score, was_helped, .. } = self.state;
        Some(RoundStatus { phase, score, clock: 0, is_open_ended: true, was_helped, tune, page })
    }

    pub fn result(&self) -> Option<RoundResult> {
        matches!(self.state.step, RunStep::Over { .. })
            .then_some(RoundResult::Score(self.state.score))
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, current: &Current, records: RecordNotes) {
        // A friend's code may be for a character that the player does not wear.
        let body = self.state.choices.character().info().sprite;
        canvas.outfit = canvas.outfit.map(|outfit| Outfit { body, ..outfit });
        let game = current.game();
        match game.scorer().filter(|_| self.is_in_round()) {
            Some(scorer) => {
                game.draw(canvas, records, &|canvas| self.hud.draw(canvas, self.state.game, scorer))
            }
            None => draw::page(canvas, &self.state, &self.pages, records),
        }
    }
}

/// The report of a tick that has changed the run's own state.
fn changed() -> Report {
    Report { has_turn_ended: true, wants_checkpoint: true, must_save: true, ..Report::default() }
}
