//! What is noted of a try as it is played: its presses, for a challenge, and its splits, for a ghost.

use super::RULES;
use super::attempt::{Attempt, Standing};
use super::ghost::{Ghost, Splits, is_race};
use super::progress::Progress;
use super::progress::ghosts::GhostOwner;
use super::progress::records::{RecordTable, Unit};
use super::round::Round;
use crate::games::GameId;
use crate::games::common::ghost::{GhostName, GhostNote};
use crate::games::common::stages::StageReport;
use crate::games::common::{HAS_LINKS, Launch, RoundResult};
use crate::initials::Initials;
use crate::input::recording::PressRecorder;
use crate::link::{
    self, Challenge, FinalScore, Link, LinkBody, LinkBytes, LinkRoom, Presses, StartFacts,
};

/// A handheld has room for 200 to 500 presses, which is most stages and modes.
const PRESS_BYTES: usize = if HAS_LINKS { link::MAX_BYTES } else { 768 };

/// A round that a friend can be challenged to.
#[derive(Clone, Copy)]
pub struct FinishedRound {
    pub round: Round,
    pub final_score: FinalScore,
    pub was_helped: bool,
}

pub struct Trace {
    pub presses: PressRecorder<PRESS_BYTES>,
    start_facts: StartFacts,
    splits: Splits,
    /// The ghost that the try is up against.
    pub ghost: Option<Ghost>,
    /// The last round that was finished, and whether the presses are still that round's.
    finished: Option<(FinishedRound, bool)>,
}

impl Trace {
    #[inline(always)]
    pub const fn new() -> Self {
        Self {
            presses: PressRecorder::new(),
            start_facts: StartFacts::PLAIN,
            splits: Splits::new(),
            ghost: None,
            finished: None,
        }
    }

    pub fn start(&mut self, game: GameId, launch: &Launch) {
        let Launch { has_stand_in, is_saved, can_set_record, was_helped, carry_over, .. } = *launch;
        self.start_facts =
            StartFacts { has_stand_in, is_saved, can_set_record, was_helped, carry_over };
        self.presses.start(game.info().timed_buttons);
        self.splits.clear();
        self.finished = self.finished.map(|(finished, _)| (finished, false));
    }

    /// A round that is continued has lost its presses and its splits.
    pub fn start_part_way(&mut self) {
        self.presses.discard();
        self.start_facts = StartFacts::PLAIN;
        self.splits.clear();
        self.ghost = None;
    }

    pub fn add_split(&mut self, split: u32) {
        _ = self.splits.push(split);
    }

    pub fn ghost_note(&self, round: &Round, clock: u32) -> Option<GhostNote> {
        let ghost = self.ghost.as_ref()?;
        Some(if is_race(round) { ghost.in_race(clock) } else { ghost.beside(&self.splits) })
    }

    /// Keeps a try that has just been decided, as a challenge and perhaps as the player's ghost.
    #[inline(never)]
    pub fn finish(&mut self, attempt: &Attempt, progress: &mut Progress) {
        let Some(final_score) = attempt.final_score else { return };
        let Attempt { round, was_helped, standing, .. } = *attempt;
        self.finished = Some((FinishedRound { round, final_score, was_helped }, true));
        let counts = round.mode().is_none() || attempt.can_set_record();
        if let Some(owner) = ghost_owner(&round)
            && counts
            && !was_helped
            && standing != Standing::Demo
        {
            progress.ghosts.submit(owner, &self.splits);
        }
    }

    /// The challenge for the last round that was finished.
    pub fn challenge(&self, initials: Initials, room: LinkRoom) -> Option<LinkBytes> {
        let (finished, has_presses) = self.finished?;
        let presses = self.presses.recording().filter(|_| has_presses);
        let presses =
            presses.map(|(ticks, bytes)| Presses { start_facts: self.start_facts, ticks, bytes });
        finished.challenge(initials, presses, room)
    }
}

impl FinishedRound {
    /// The link's bytes. If the presses do not fit, they are left out.
    pub fn challenge(
        &self,
        initials: Initials,
        presses: Option<Presses<'_>>,
        room: LinkRoom,
    ) -> Option<LinkBytes> {
        let Self { round, final_score, was_helped } = *self;
        let is_short = round.mode().is_none() || is_timed(&round);
        let room = if is_short { room.short } else { room.long };
        [(presses, room), (None, link::MAX_BYTES)].into_iter().find_map(|(presses, room)| {
            let challenge = Challenge {
                game: round.game.name(),
                is_stage: round.mode().is_none(),
                id: round.playable.id(round.game),
                seed: round.course.seed.number(),
                choices: round.course.choices.number(),
                initials,
                final_score,
                was_helped,
                presses,
            };
            Link { rules: RULES, body: LinkBody::Challenge(challenge) }.write(room)
        })
    }
}

fn record_table(round: &Round) -> Option<RecordTable> {
    RecordTable::from_id(round.mode()?.record_table?)
}

/// Whether a round's result is a time, as a sprint's is.
pub fn is_timed(round: &Round) -> bool {
    record_table(round).is_some_and(|table| table.info().unit == Unit::Ticks)
}

/// Whether a round is played alone for a score or a time, so that a friend can try to beat it.
pub fn can_be_challenge(round: &Round) -> bool {
    round.playable.stage().is_some() || round.is_run() || record_table(round).is_some()
}

/// How well a round went. `None` for a failed stage, or a round that cannot be a challenge.
pub fn final_score(
    round: &Round,
    result: RoundResult,
    report: Option<StageReport>,
) -> Option<FinalScore> {
    match (result, report) {
        _ if !can_be_challenge(round) => None,
        (RoundResult::Stage(result), Some(StageReport { score, ticks, .. })) => {
            result.is_finished().then_some(FinalScore { score, ticks })
        }
        (RoundResult::Score(ticks), _) if is_timed(round) => Some(FinalScore { score: 0, ticks }),
        (RoundResult::Score(score), _) => Some(FinalScore { score, ticks: 0 }),
        _ => None,
    }
}

fn ghost_owner(round: &Round) -> Option<GhostOwner> {
    let of_table = || record_table(round).map(GhostOwner::of_table);
    round.playable.stage().map(GhostOwner::of_stage).or_else(of_table)
}

/// The ghost of the player's best at a round.
pub fn own_ghost(round: &Round, progress: &Progress) -> Option<Ghost> {
    Some(Ghost { name: GhostName::Best, splits: progress.ghosts.splits(ghost_owner(round)?)? })
}
