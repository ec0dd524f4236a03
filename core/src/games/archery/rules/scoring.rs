//! What a round's arrows earn, and when it is won or lost.

use lob_stages::archery::ArcheryGoal;
use serde::Serialize;

use super::thing::judged_distance;
use super::{ArcheryEvent, ArcheryFormat, ArcheryPhase, ArcheryRound, Arrow, Stop};
use crate::ballistics::Vec2;
use crate::clock::TICKS_PER_SECOND;
use crate::games::archery::content::{Role, ThingKind};
use crate::games::common::RoundResult;
use crate::games::common::stages::{GoalProgress, Goals, StageReport, StageResult, Totals};

/// A volley's arrows earn the whole bonus if they land within this time of each other.
const TOGETHER_MS: u32 = 50;
/// Each further interval of this length costs one point of the bonus.
const MS_PER_POINT: u32 = 40;
/// The Gauntlet ends at this many misses.
pub const LIVES: u32 = 3;
/// The Gauntlet's multiplier rises by one for this many hits in a row.
const HITS_PER_MULTIPLIER: u32 = 3;
const MAX_MULTIPLIER: u32 = 5;

/// An arrow on a scorecard.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Hit {
    pub archer: usize,
    /// `None` if no arrow was loosed.
    pub stop: Option<Stop>,
    /// Metres from the middle of the thing that the arrow was meant for.
    pub offset: Vec2,
    /// Half the width of that thing, in metres.
    pub radius: f32,
    /// Whether the arrow fell short of the thing.
    pub is_short: bool,
    pub score: u8,
    /// For a volley's second arrow: how many milliseconds after the first it landed, and the bonus.
    pub timing: Option<(i32, u8)>,
}

impl Hit {
    pub fn points(&self) -> u32 {
        u32::from(self.score + self.timing.map_or(0, |(_, bonus)| bonus))
    }
}

/// A round's running counts. `score`, `bulls`, `streak` and `most_at_once` count only the first archer's
/// arrows.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct ArcheryTally {
    pub score: u32,
    pub ms: u32,
    pub arrows: u32,
    pub misses: u32,
    pub escapes: u32,
    pub bulls: u32,
    /// Arrows in a row that have hit.
    pub streak: u32,
    /// Targets that the present arrow has brought down.
    pub at_once: u32,
    /// The most targets that any one arrow has brought down.
    pub most_at_once: u32,
    /// Whether the present arrow has scored or lit a lantern.
    pub(super) has_hit: bool,
}

impl ArcheryTally {
    pub(super) fn begin_arrow(&mut self) {
        self.at_once = 0;
        self.has_hit = false;
    }
}

/// What follows a turn.
enum Next {
    /// Another arrow at the same targets.
    Arrow,
    Turn,
    /// A scorecard, or the results.
    Phase(ArcheryPhase),
}

impl ArcheryRound {
    pub fn end_total(&self, archer: usize) -> u32 {
        self.hits.iter().filter(|hit| hit.archer == archer).map(Hit::points).sum()
    }

    /// The first archer's score, or in a match their set points.
    pub fn total(&self) -> u32 {
        match self.format {
            ArcheryFormat::Match => self.sets.points[0].into(),
            ArcheryFormat::Gallery | ArcheryFormat::Gauntlet => self.tally.score,
            _ => self.ends.iter().take(self.end).sum::<u32>() + self.end_total(0),
        }
    }

    pub fn multiplier(&self) -> u32 {
        if self.format == ArcheryFormat::Gauntlet {
            (1 + self.tally.streak / HITS_PER_MULTIPLIER).min(MAX_MULTIPLIER)
        } else {
            1
        }
    }

    /// Turns in this end. A volley's two arrows are one turn.
    pub fn turns(&self) -> usize {
        match self.format {
            ArcheryFormat::Match if self.sets.is_shoot_off() => 2,
            ArcheryFormat::Volley => 3,
            ArcheryFormat::Gauntlet => usize::MAX,
            // A run's waves go on for as long as its arrows do.
            ArcheryFormat::Gallery if self.perks.is_some() => usize::MAX,
            ArcheryFormat::Gallery => self.stage().map_or(0, |stage| stage.waves.len()),
            _ => 6,
        }
    }

    /// The arrows that the present archer has left, in the quiver or in this end.
    pub fn arrows_left(&self) -> u32 {
        if let Some(perks) = &self.perks {
            return perks.scorer.shots_left();
        }
        match (self.format, self.stage()) {
            (ArcheryFormat::Gallery, Some(stage)) => {
                u32::from(stage.arrows).saturating_sub(self.tally.arrows)
            }
            (ArcheryFormat::Match, _) => self.turns().saturating_sub(self.turn).div_ceil(2) as u32,
            _ => self.turns().saturating_sub(self.turn) as u32,
        }
    }

    /// Whether the next arrow is at the same targets.
    pub(super) fn does_wave_go_on(&self) -> bool {
        self.format == ArcheryFormat::Gallery
            && self.field.targets_left() > 0
            && self.perks.as_ref().is_none_or(|perks| perks.arrows_left_in_wave() > 0)
    }

    /// Whether to slow this arrow down as it arrives. In a gallery that is for one that ends the
    /// wave, and elsewhere for one that hits dead centre.
    pub(super) fn deserves_slow_motion(&self, arrow: &Arrow) -> bool {
        let things = &self.field.things;
        let mut targets =
            arrow.contacts.iter().filter(|contact| things[contact.thing].role == Role::Target);
        if self.format == ArcheryFormat::Gallery {
            return targets.count() == self.field.targets_left() && self.failure.is_none();
        }
        targets.any(|contact| things[contact.thing].points(contact.offset).1)
    }

    /// Scores a hit on the thing of this index. `offset` is where an arrow hit it, or `None` for a
    /// load or a blast.
    pub(super) fn score(&mut self, index: usize, offset: Option<Vec2>) {
        let thing = self.field.things[index];
        let by_other = if thing.role == Role::Target { 10 } else { 0 };
        let (points, is_bull) = offset.map_or((by_other, false), |offset| thing.points(offset));
        let mut points = u32::from(points);
        if thing.role == Role::Target {
            self.tally.at_once += 1;
            // The second target for one arrow is worth double, and so on.
            points *= self.tally.at_once * self.multiplier();
        }
        if self.archer == 0 {
            self.tally.score = self.tally.score.saturating_add(points);
            self.tally.bulls += u32::from(is_bull);
            self.tally.most_at_once = self.tally.most_at_once.max(self.tally.at_once);
        }
        self.tally.has_hit |= thing.role == Role::Target || thing.prop.kind == ThingKind::LANTERN;
        if thing.role == Role::Friend && self.format == ArcheryFormat::Gallery {
            self.failure = Some("You hit a friend");
        }
        _ = self.events.push(ArcheryEvent::Struck { thing: index, points, is_bull });
    }

    pub(super) fn note_escape(&mut self, index: usize) {
        if self.field.things[index].role != Role::Target {
            return;
        }
        self.tally.escapes += 1;
        _ = self.events.push(ArcheryEvent::Escaped);
        if self.perks.is_none()
            && self.stage().is_some_and(|stage| self.tally.escapes > stage.spare.into())
        {
            self.failure = Some("Too many got away");
        }
    }

    /// Adds the turn's arrows to the scorecard, or an empty entry if none was shot.
    pub(super) fn record_hits(&mut self) {
        if matches!(self.format, ArcheryFormat::Gallery | ArcheryFormat::Gauntlet) {
            self.hits.clear();
        }
        let first = &self.field.things[0];
        let none = Hit {
            archer: self.archer,
            stop: None,
            offset: Vec2::default(),
            radius: first.half().x,
            is_short: true,
            score: 0,
            timing: None,
        };
        if self.arrows.is_empty() {
            _ = self.hits.push(none);
        }
        for (index, arrow) in self.arrows.iter().enumerate() {
            let mut hit = Hit { stop: Some(arrow.stop), ..none };
            if let Some(nearest) = arrow.nearest {
                let thing = &self.field.things[nearest.thing];
                hit.offset = nearest.offset;
                hit.radius = thing.half().x;
                hit.is_short = false;
                if thing.covers(nearest.offset, nearest.time) {
                    hit.score = thing.points(nearest.offset).0;
                }
            } else {
                let off = arrow.at(arrow.lands_at).position - first.home();
                hit.offset = Vec2::new(off.z, -off.x.abs().max(2.0 * hit.radius));
            }
            if index == 1 {
                let late_ms =
                    libm::roundf((arrow.lands_at - self.arrows[0].lands_at) * 1000.0) as i32;
                let lost =
                    late_ms.unsigned_abs().saturating_sub(TOGETHER_MS).div_ceil(MS_PER_POINT);
                let both_hit = hit.score > 0 && self.hits.last().is_some_and(|high| high.score > 0);
                hit.timing =
                    Some((late_ms, if both_hit { 10_u32.saturating_sub(lost) as u8 } else { 0 }));
            }
            self.tally.has_hit |= hit.score > 0;
            _ = self.hits.push(hit);
        }
        let is_hit = self.tally.has_hit;
        if !self.arrows.is_empty() {
            _ = self.events.push(ArcheryEvent::Landed { is_hit });
        }
        if self.archer != 0 {
            return;
        }
        if is_hit {
            self.tally.streak += 1;
        } else if !self.arrows.is_empty() || self.format == ArcheryFormat::Gauntlet {
            self.tally.streak = 0;
            self.tally.misses += 1;
        }
    }

    pub(super) fn end_turn(&mut self) {
        _ = self.events.push(ArcheryEvent::TurnEnded);
        match self.judge_turn() {
            Next::Arrow => self.nock(),
            Next::Turn => {
                self.turn += 1;
                self.begin_turn();
            }
            Next::Phase(phase) => self.phase = phase,
        }
    }

    /// The round's result, if it is over or the turn that has just been shot is its last.
    pub fn result_after_this_turn(&mut self) -> Option<RoundResult> {
        // The round is too large to copy on the handheld's stack, so what judging changes is put back.
        let before = (self.phase, self.failure, self.sets, self.ends.clone());
        if !matches!(self.phase, ArcheryPhase::Over(_))
            && let Next::Phase(phase) = self.judge_turn()
        {
            self.phase = phase;
        }
        let result = matches!(self.phase, ArcheryPhase::Over(_)).then(|| {
            self.stage_result().map_or(RoundResult::Score(self.total()), RoundResult::Stage)
        });
        (self.phase, self.failure, self.sets, self.ends) = before;
        result
    }

    /// Decides what follows the turn. It also records a failure, and scores a finished end.
    fn judge_turn(&mut self) -> Next {
        let is_gallery = self.format == ArcheryFormat::Gallery;
        let goes_on = self.does_wave_go_on();
        let is_last = !goes_on && self.turn + 1 >= self.turns();
        if is_gallery && !is_last && self.arrows_left() == 0 {
            self.failure = self.failure.or(Some("Out of arrows"));
        }
        if self.format == ArcheryFormat::Gauntlet && self.tally.misses >= LIVES {
            self.failure = Some("Three misses");
        }
        if self.failure.is_some() || (is_gallery && is_last) {
            Next::Phase(ArcheryPhase::Over(0))
        } else if goes_on {
            Next::Arrow
        } else if is_last {
            Next::Phase(self.close_end())
        } else {
            Next::Turn
        }
    }

    /// Scores the finished end, and returns the phase that follows.
    fn close_end(&mut self) -> ArcheryPhase {
        match self.format {
            ArcheryFormat::Match if self.sets.is_shoot_off() => {
                let distance = |archer| {
                    let hit = self.hits.iter().find(|hit| hit.archer == archer && !hit.is_short);
                    hit.map_or(u32::MAX, |hit| judged_distance(hit.offset))
                };
                self.sets.score_shoot_off([0, 1].map(distance));
            }
            ArcheryFormat::Match => {
                self.sets.score_set([0, 1].map(|archer| self.end_total(archer)))
            }
            _ => _ = self.ends.push(self.end_total(0)),
        }
        if self.sets.winner() == Some(1) {
            self.failure = Some("Your rival won");
        }
        let is_over = self.sets.winner().is_some() || Some(self.ends.len()) == self.format.ends();
        if is_over { ArcheryPhase::Over(0) } else { ArcheryPhase::Scorecard(0) }
    }

    pub fn stage_result(&self) -> Option<StageResult> {
        let report = self.stage_report().filter(|_| matches!(self.phase, ArcheryPhase::Over(_)))?;
        if let Some(reason) = self.failure {
            return Some(StageResult::failed(reason));
        }
        if self.was_coached {
            return Some(StageResult {
                goals: Goals::from_met([true, false, false]),
                reason: "Coached, so one star only",
            });
        }
        Some(StageResult::finished(&report))
    }

    pub fn stage_report(&self) -> Option<StageReport> {
        if self.perks.is_some() {
            return None;
        }
        let tally = &self.tally;
        let ticks = tally.ms / 50 * TICKS_PER_SECOND / 20;
        let totals = Totals { score: tally.score, ticks, shots: tally.arrows };
        Some(StageReport::new(&self.stage()?.goals, totals, |goal| match *goal {
            ArcheryGoal::NoMiss => GoalProgress::never(tally.misses),
            ArcheryGoal::NoEscape => GoalProgress::never(tally.escapes),
            ArcheryGoal::Bulls(wanted) => {
                GoalProgress::AtLeast { name: "Centre", done: tally.bulls, wanted }
            }
            ArcheryGoal::AtOnce(wanted) => {
                GoalProgress::AtLeast { name: "At once", done: tally.most_at_once, wanted }
            }
            ArcheryGoal::Sweep => GoalProgress::Flag(self.sets.points[1] == 0),
        }))
    }
}
