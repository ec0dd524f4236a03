//! One try at a round, and what the console does with it in each tick: saving it, and recording its
//! result.

use lob_stages::Stage;
use serde::Serialize;

use super::progress::Progress;
use super::progress::bests::Best;
use super::progress::records::RecordTable;
use super::progress::unfinished::{RoundHeader, Slot};
use super::results::Results;
use super::round::Round;
use super::trace::final_score;
use crate::clock::TICKS_PER_SECOND;
use crate::games::common::stages::{StageReport, StageResult};
use crate::games::common::{Launch, RecordNotes, Report, Resumable, RoundResult, RoundStatus};
use crate::initials::Initials;
use crate::link::FinalScore;

/// A round that is left sooner than this, with nothing done in it, is not offered again.
const MIN_TICKS_TO_SAVE: u32 = 3 * TICKS_PER_SECOND;

/// Whether an attempt counts. Only a first try at a new random course, with no help, sets a record.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Standing {
    FirstTry,
    /// The course came from a code or a link, or has been restarted.
    Practice,
    /// The CPU or a script plays, and nothing is saved.
    Demo,
}

/// A round that is about to start.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct RoundRequest {
    pub round: Round,
    pub standing: Standing,
}

/// One try at a round, from its start until the player leaves its results.
#[derive(Clone, Copy)]
pub struct Attempt {
    pub round: Round,
    pub standing: Standing,
    /// A number that tells this attempt from every other, on any device, when two saves merge.
    pub tag: u32,
    /// The ticks played, including those from before the round was saved and continued.
    pub ticks: u32,
    pub was_helped: bool,
    /// The slot's stamp when this attempt last wrote to it, which reveals a change from another
    /// copy of the game. `None` while the attempt is not in its slot.
    pub slot_stamp: Option<u32>,
    /// The game's moves follow a checkpoint that the slot does not have.
    pub lacks_checkpoint: bool,
    /// The result, once it has been recorded.
    pub result: Option<RoundResult>,
    /// How well it went, if it has been finished and can be a challenge.
    pub final_score: Option<FinalScore>,
    /// A stage's results screen, which is made before the stars are added to those already won.
    pub results: Option<Results>,
    pub notes: RecordNotes,
    /// Whose challenge it answers, and their score. They are saved with the round.
    pub friend: Option<(Initials, FinalScore)>,
    pub slot: Option<Slot>,
    table: Option<RecordTable>,
}

impl Attempt {
    pub fn new(
        RoundRequest { round, standing }: RoundRequest,
        tag: u32,
        progress: &Progress,
    ) -> Self {
        let table = round.mode().and_then(|mode| RecordTable::from_id(mode.record_table?));
        let mut attempt = Self {
            round,
            standing,
            tag,
            ticks: 0,
            was_helped: false,
            slot_stamp: None,
            lacks_checkpoint: false,
            result: None,
            final_score: None,
            results: None,
            notes: RecordNotes::default(),
            friend: None,
            slot: Slot::of(&round).filter(|_| standing != Standing::Demo),
            table,
        };
        attempt.update_notes(progress);
        attempt
    }

    /// What the game needs to start this attempt. `stage` is as for [`Round::kind`].
    pub fn launch<'a>(&self, stage: &'a mut Option<Stage>) -> Option<Launch<'a>> {
        Some(Launch {
            has_stand_in: self.standing == Standing::Demo,
            is_saved: self.slot.is_some() || self.round.is_by_link(),
            can_set_record: self.can_set_record(),
            was_helped: self.was_helped,
            ..Launch::new(self.round.kind(stage)?, self.round.course)
        })
    }

    pub fn can_set_record(&self) -> bool {
        self.record_table().is_some()
    }

    pub fn is_in_slot(&self) -> bool {
        self.slot_stamp.is_some()
    }

    /// Whether nobody is playing, so that one round should follow another with no press.
    pub fn is_unattended(&self) -> bool {
        self.standing == Standing::Demo || self.round.mode().is_some_and(|mode| mode.is_watched)
    }

    /// The table that the attempt can still set a record in.
    fn record_table(&self) -> Option<RecordTable> {
        self.table.filter(|_| self.standing == Standing::FirstTry && !self.was_helped)
    }

    /// The attempt's table of records and its position there, from 0, if it has set a record.
    pub fn place(&self, progress: &Progress) -> Option<(RecordTable, usize)> {
        let table = self.table?;
        Some((table, progress.records.place(table, self.tag)?))
    }

    /// Updates the attempt and the progress after a tick of play. Returns whether the save must now
    /// be written.
    pub fn after_tick(
        &mut self,
        (report, status, result): (Report, RoundStatus, Option<RoundResult>),
        stage_report: Option<StageReport>,
        game: &mut dyn Resumable,
        progress: &mut Progress,
    ) -> bool {
        if self.result.is_some() {
            return false;
        }
        self.ticks = self.ticks.saturating_add(1);
        self.was_helped |= status.was_helped;
        self.result = result;
        match result {
            Some(result) => self.record_result(result, stage_report, progress),
            None => self.update_slot(report, game, progress),
        }
        // The score so far stands, however the player leaves.
        if status.is_open_ended && result.is_none() {
            self.submit(status.score, progress);
        }
        self.update_notes(progress);
        self.standing != Standing::Demo && (result.is_some() || report.must_save)
    }

    /// Copies the game's checkpoint and moves to the slot, once the round is worth saving.
    fn update_slot(&mut self, report: Report, game: &mut dyn Resumable, progress: &mut Progress) {
        let Some(slot) = self.slot else { return };
        let is_worth_saving =
            report.wants_checkpoint || report.has_moved || self.ticks >= MIN_TICKS_TO_SAVE;
        self.lacks_checkpoint &= !report.wants_checkpoint;
        if !self.is_in_slot() && is_worth_saving && !self.lacks_checkpoint {
            self.claim_slot(progress);
        }
        if !self.is_in_slot() {
            return;
        }
        let Some(saved) = progress.unfinished.get_mut(slot) else { return };
        if report.wants_checkpoint {
            saved.take_checkpoint(self.ticks, game);
        }
        saved.set_moves(self.ticks, game.moves());
        self.slot_stamp = Some(saved.stamp());
    }

    /// Puts the round in its slot, as it is at its start.
    pub fn claim_slot(&mut self, progress: &mut Progress) {
        if let Some(slot) = self.slot {
            let is_first_try = self.standing == Standing::FirstTry;
            let mut header = RoundHeader::of(&self.round, self.tag, is_first_try);
            header.friend = self.friend;
            self.slot_stamp = Some(progress.unfinished.start(slot, header).stamp());
        }
    }

    /// Takes the round out of its slot for good.
    pub fn end(&mut self, progress: &mut Progress) {
        if self.slot_stamp.take().is_some() {
            progress.unfinished.end(self.tag);
        }
    }

    fn record_result(
        &mut self,
        result: RoundResult,
        report: Option<StageReport>,
        progress: &mut Progress,
    ) {
        self.end(progress);
        self.final_score = final_score(&self.round, result, report);
        match (result, report) {
            (RoundResult::Stage(result), Some(report)) => {
                self.record_stage(result, report, progress)
            }
            (RoundResult::Score(score), _) => self.submit(score, progress),
            (RoundResult::SeriesGoesOn(course), _) => {
                let request =
                    RoundRequest { round: Round { course, ..self.round }, standing: self.standing };
                Self::new(request, progress.new_tag(&self.tag), progress).claim_slot(progress);
            }
            _ => {}
        }
    }

    fn record_stage(&mut self, result: StageResult, report: StageReport, progress: &mut Progress) {
        let results = self.results.insert(Results::new(result, report));
        let Some(stage) = self.round.playable.stage() else { return };
        results.compare_with(stage, progress);
        results.sets_best = result.is_finished() && !self.was_helped;
        if self.standing != Standing::Demo {
            progress.record_stage(stage, result);
            if results.sets_best {
                progress.bests[stage.index()].merge(Best::of(&report));
            }
        }
        results.offers_hint &= progress.has_earned_hint(stage);
    }

    fn submit(&self, score: u32, progress: &mut Progress) {
        if let Some(table) = self.record_table() {
            progress.records.submit(table, self.tag, score, progress.preferences.values.initials);
        }
    }

    fn update_notes(&mut self, progress: &Progress) {
        if self.standing == Standing::Practice && self.round.is_daily() {
            self.notes.no_record = Some("Only the first try counts");
        }
        let Some(table) = self.table else { return };
        self.notes = RecordNotes {
            best: progress.records.best_of_others(table, self.tag),
            is_new_best: self.result.is_some()
                && self.record_table().is_some()
                && progress.records.place(table, self.tag) == Some(0),
            no_record: match self.standing {
                Standing::Demo => None,
                _ if self.was_helped => Some("No record, with help"),
                Standing::Practice => Some("No record in practice"),
                Standing::FirstTry => None,
            },
            ..self.notes
        };
    }
}
