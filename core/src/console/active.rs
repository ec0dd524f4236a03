//! What is being played: the game in memory, and the run that it is playing rounds for, if any.

use serde::Serialize;

use super::opening::Opening;
use super::run::{self, Run, RunChoices};
use crate::checksum::checksum;
use crate::games::common::scorer::Scorer;
use crate::games::common::stages::StageReport;
use crate::games::common::{
    Choices, DrawHud, Game, Launch, RecordNotes, Report, Resumable, RoundKind, RoundResult,
    RoundStatus,
};
use crate::games::{Current, GameId};
use crate::graphics::Canvas;
use crate::menu::Io;

/// A run and a plain round look the same to the rest of the console, through this.
#[derive(Serialize)]
pub struct Active {
    pub current: Current,
    pub run: Option<Run>,
    #[serde(skip)]
    opening: Opening,
}

impl Active {
    #[inline(always)]
    pub const fn new() -> Self {
        Self { current: Current::new(), run: None, opening: Opening::OPEN }
    }

    pub fn id(&self) -> GameId {
        self.current.id()
    }

    fn is_run(&self, mode: usize) -> bool {
        self.id().mode(mode).is_run
    }

    /// Makes a new run if the launch is of one, and otherwise forgets any.
    #[inline(never)]
    fn set_run(&mut self, launch: &Launch) {
        let is_run = matches!(launch.kind, RoundKind::Mode(mode) if self.is_run(mode));
        self.run = is_run.then(|| Run::new(self.id(), launch));
        self.opening = Opening::OPEN;
    }

    /// Moves the curtain on, whatever screen is up.
    pub fn tick_opening(&mut self) {
        if self.opening.is_shut() {
            self.begin_view();
        }
        self.opening.tick();
    }

    /// Shows a new round at once, with no curtain.
    pub fn skip_opening(&mut self) {
        self.begin_view();
        self.opening = Opening::OPEN;
    }

    /// Ends a run's round with the score that it has, if that meets its target.
    pub fn finish_run_round(&mut self) {
        if self.scorer().is_some_and(Scorer::has_met_target) {
            self.run.iter_mut().for_each(Run::finish_early);
        }
    }

    /// Draws the top half of the page that offers to continue the round.
    pub fn draw_summary(
        &self,
        canvas: &mut Canvas<'_>,
        is_daily: bool,
        line: Option<&str>,
        ticks: i32,
    ) {
        match (&self.run, &self.current) {
            (Some(run), _) => {
                let heading = if is_daily { "Saved daily" } else { "Saved run" };
                let in_round = self.scorer().map_or(0, |scorer| scorer.sheet.total);
                run::draw_summary(canvas, run, (heading, in_round), line, ticks)
            }
            (None, Current::Artillery(game)) => game.draw_summary(canvas, line, ticks),
            (None, _) => {}
        }
    }
}

impl Game for Active {
    fn choices_in(&self, mode: usize, wanted: Choices) -> Choices {
        if self.is_run(mode) {
            return RunChoices::unpack(wanted).pack();
        }
        self.current.game().choices_in(mode, wanted)
    }

    fn choices_for_new_course(&self, mode: usize, wanted: Choices) -> Choices {
        if self.is_run(mode) {
            return self.choices_in(mode, wanted);
        }
        self.current.game().choices_for_new_course(mode, wanted)
    }

    fn carry_over(&self, kind: RoundKind<'_>) -> u32 {
        self.current.game().carry_over(kind)
    }

    fn start(&mut self, launch: &Launch) {
        self.set_run(launch);
        if self.run.is_none() {
            self.current.game_mut().start(launch);
            self.opening = Opening::SHUT;
        }
    }

    fn begin_view(&mut self) {
        self.current.game_mut().begin_view();
    }

    fn tick(&mut self, io: &mut Io<'_>) -> Report {
        let Some(run) = &mut self.run else { return self.current.game_mut().tick(io) };
        let was_in_round = run.is_in_round();
        let report = run.tick(&mut self.current, io);
        if run.is_in_round() && !was_in_round {
            self.opening = Opening::SHUT;
        }
        report
    }

    fn status(&self) -> Option<RoundStatus> {
        match &self.run {
            Some(run) => run.status(&self.current),
            None => self.current.game().status(),
        }
    }

    fn result(&self) -> Option<RoundResult> {
        self.run.as_ref().map_or_else(|| self.current.game().result(), Run::result)
    }

    fn stage_report(&self) -> Option<StageReport> {
        self.run.is_none().then(|| self.current.game().stage_report())?
    }

    fn scorer(&self) -> Option<&Scorer> {
        self.run.as_ref().filter(|run| run.is_in_round()).and(self.current.game().scorer())
    }

    fn draw(&self, canvas: &mut Canvas<'_>, records: RecordNotes, console_hud: DrawHud<'_>) {
        self.opening.draw(canvas, &|canvas| match &self.run {
            Some(run) => run.draw(canvas, &self.current, records),
            None => self.current.game().draw(canvas, records, console_hud),
        });
    }

    fn checksum(&self) -> u32 {
        let game = || self.current.game().checksum();
        match &self.run {
            Some(run) => checksum(&(run, run.is_in_round().then(game))),
            None => game(),
        }
    }
}

impl Resumable for Active {
    fn checkpoint(&mut self, buffer: &mut [u8]) -> usize {
        match &self.run {
            Some(run) => run.checkpoint(&mut self.current, buffer),
            None => self.current.resumable_mut().checkpoint(buffer),
        }
    }

    fn moves(&self) -> &[u8] {
        let is_between_rounds = self.run.as_ref().is_some_and(|run| !run.is_in_round());
        if is_between_rounds { &[] } else { self.current.resumable().moves() }
    }

    fn resume(&mut self, launch: &Launch, checkpoint: &[u8], moves: &[u8]) -> Option<()> {
        self.set_run(launch);
        match &mut self.run {
            Some(run) => run.resume(&mut self.current, launch, checkpoint, moves),
            None => self.current.resumable_mut().resume(launch, checkpoint, moves),
        }
    }
}
