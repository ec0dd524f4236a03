//! A round: the course, who is on it, and how it stands.

use lob_stages::hop::HopGoal;
use serde::Serialize;

use super::{Course, CourseKind, HopEvent, HopPerks, Hopper, HopperMotion};
use crate::games::common::RoundResult;
use crate::games::common::stages::{GoalProgress, StageReport, StageResult, Totals};

/// A stage's last moment is shown for this long before its results.
const FINISH_DELAY_TICKS: u32 = 45;

/// What a mode or a stage of Hop plays.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct HopRules {
    pub course: CourseKind,
    pub rival: Option<HopRival>,
    /// The CPU plays, and shows its odds.
    pub is_watched: bool,
}

/// Who the player is up against.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum HopRival {
    /// A ghost, at the level that the menu or the stage gives.
    Cpu,
    /// A ghost with the player's own timing.
    Twin,
    /// A second person, who has the same course afterwards.
    Friend,
}

impl HopRules {
    /// Whether the round is a run against the clock, in which a fall only costs time.
    pub fn is_race(self) -> bool {
        self.course == CourseKind::Sprint
    }

    /// Whether the round has missions and a flag. Only Endless, played alone, does.
    pub fn has_missions(self) -> bool {
        self.course == CourseKind::Endless && self.rival.is_none()
    }
}

#[derive(Clone, Serialize)]
pub struct HopRound {
    pub rules: HopRules,
    pub course: Course,
    pub hopper: Hopper,
    pub ghost: Option<Hopper>,
    /// Ticks since the first crouch.
    pub clock: u32,
    /// In pass and play, the first player's score, once the second has taken over.
    pub first_score: Option<u32>,
    /// Ticks since the first player fell, until the second is ready.
    pub handing_over: Option<u32>,
    pub was_coached: bool,
    /// Whether the hopper was on the last platform when the round ended. A last leap may still land
    /// after the ghost has won.
    pub has_reached_finish: bool,
    /// Ticks since the round ended, if it has.
    pub over: Option<u32>,
    /// The run's part in the round, if it is a run's.
    pub perks: Option<HopPerks>,
}

impl HopRound {
    #[inline(always)]
    pub fn new(rules: HopRules, course: Course) -> Self {
        Self {
            rules,
            hopper: Hopper::new(&course),
            ghost: matches!(rules.rival, Some(HopRival::Cpu | HopRival::Twin))
                .then(|| Hopper::new(&course)),
            course,
            clock: 0,
            first_score: None,
            handing_over: None,
            was_coached: false,
            has_reached_finish: false,
            over: None,
            perks: None,
        }
    }

    /// Plays one tick, and returns what happened to the player's hopper.
    pub fn tick(&mut self) -> Option<HopEvent> {
        for ticks in [&mut self.over, &mut self.handing_over].into_iter().flatten() {
            *ticks = ticks.saturating_add(1);
        }
        // Once it is over, only a jump or a fall that is under way goes on.
        let is_resting = self.over.is_some() && self.hopper.motion == HopperMotion::Standing;
        let event = if is_resting { None } else { self.tick_hopper() };
        // In a run the ghost's every tick is on the clock, so that it can be played again.
        if self.over.is_none() && (self.perks.is_none() || self.clock > 0) {
            self.tick_ghost();
        }
        let has_friend_to_come =
            self.rules.rival == Some(HopRival::Friend) && self.first_score.is_none();
        let is_out_of_jumps =
            self.perks.as_ref().is_some_and(|perks| perks.scorer.shots_left() == 0);
        match event {
            Some(HopEvent::Down | HopEvent::Landed(_)) if is_out_of_jumps => self.end(),
            Some(HopEvent::Down)
                if self.rules.is_race() || self.hearts() > 0 || self.perks.is_some() =>
            {
                self.hopper.get_up()
            }
            Some(HopEvent::Down) if has_friend_to_come => self.handing_over = Some(0),
            Some(HopEvent::Down) => self.end(),
            _ if self.is_at_finish(&self.hopper) => self.end(),
            // A run's jump is scored before its rival can end the round.
            _ if self.perks.is_some() && !self.is_players_move() => {}
            _ if self.ghost.is_some_and(|ghost| self.is_at_finish(&ghost)) => self.end(),
            _ => {}
        }
        event
    }

    fn tick_hopper(&mut self) -> Option<HopEvent> {
        let Some(perks) = &mut self.perks else { return self.hopper.tick(&self.course) };
        let before = self.hopper;
        let mut event = self.hopper.tick(&self.course);
        perks.tick(&before, &mut event, &mut self.hopper, &self.course);
        event
    }

    pub fn tick_ghost(&mut self) {
        if let Some(ghost) = &mut self.ghost
            && ghost.tick(&self.course) == Some(HopEvent::Down)
        {
            ghost.get_up();
        }
    }

    /// Whether the hopper is standing, and will stay there until it is told to jump.
    pub fn is_players_move(&self) -> bool {
        self.hopper.motion == HopperMotion::Standing
            && self.over.is_none()
            && !self.perks.as_ref().is_some_and(HopPerks::is_bouncing)
    }

    /// Starts the second player's run, in pass and play.
    pub fn hand_over(&mut self) {
        self.first_score = Some(self.hopper.score);
        self.handing_over = None;
        self.hopper = Hopper::new(&self.course);
    }

    /// The hearts that are left. Only a stage has any.
    pub fn hearts(&self) -> u32 {
        self.course
            .stage()
            .map_or(0, |stage| u32::from(stage.hearts).saturating_sub(self.hopper.tally.falls))
    }

    pub fn shows_results(&self) -> bool {
        let delay = if self.course.stage().is_some() && self.has_reached_finish {
            FINISH_DELAY_TICKS
        } else {
            0
        };
        // A mode's results would cover a last leap, so they wait for it to come down.
        let is_leaping =
            self.course.stage().is_none() && matches!(self.hopper.motion, HopperMotion::Flying(..));
        self.over.is_some_and(|ticks| ticks >= delay) && !is_leaping
    }

    /// The round's result. It is known from the tick at which somebody reaches the flag, or the
    /// last fall ends.
    pub fn result(&self) -> Option<RoundResult> {
        self.over?;
        let score = if self.rules.is_race() { self.clock } else { self.hopper.score };
        Some(self.stage_result().map_or(RoundResult::Score(score), RoundResult::Stage))
    }

    fn stage_result(&self) -> Option<StageResult> {
        let report = self.stage_report()?;
        if !self.has_reached_finish {
            let is_beaten = self.ghost.is_some_and(|ghost| self.is_at_finish(&ghost));
            return Some(StageResult::failed(if is_beaten {
                "Beaten to the flag"
            } else {
                "Out of hearts"
            }));
        }
        Some(StageResult::finished(&report))
    }

    pub fn stage_report(&self) -> Option<StageReport> {
        if self.perks.is_some() {
            return None;
        }
        let hopper = &self.hopper;
        let totals = Totals { score: hopper.score, ticks: self.clock, shots: hopper.tally.jumps };
        Some(StageReport::new(&self.course.stage()?.goals, totals, |&goal| {
            let (mut done, wanted) = hopper.progress(goal.into());
            let name = match goal {
                HopGoal::NoFalls => return GoalProgress::never(hopper.tally.falls),
                HopGoal::Coins(_) => "Coins",
                HopGoal::Perfects(_) => "Perfects",
                HopGoal::InARow(_) => "In a row",
                HopGoal::Secrets(_) => "Secrets",
                HopGoal::FarWays(_) => "Gold ways",
            };
            // The goal is judged by the best streak, but in play only the present one can grow.
            if matches!(goal, HopGoal::InARow(_)) && done < wanted && self.over.is_none() {
                done = hopper.stance.combo;
            }
            GoalProgress::AtLeast { name, done, wanted }
        }))
    }

    fn is_at_finish(&self, hopper: &Hopper) -> bool {
        hopper.stance.index == self.course.jumps()
    }

    fn end(&mut self) {
        if self.over.is_none() {
            self.over = Some(0);
            self.hopper.charge_ms = None;
            self.has_reached_finish = self.is_at_finish(&self.hopper);
        }
    }
}
