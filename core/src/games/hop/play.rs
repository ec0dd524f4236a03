//! A round being played: the hoppers, whoever moves them, and the picture, kept in step.

use heapless::Vec;
use lob_stages::Stage;
use serde::Serialize;

use super::bot::Bot;
use super::calibration::Calibration;
use super::content::Mission;
use super::policy::{HopPolicy, Learner};
use super::progress::HopProgress;
use super::rules::{
    Accuracy, Course, CourseKind, Fork, HopEvent, HopPerks, HopRival, HopRound, HopRules,
    HopperMotion,
};
use super::save::{HopMoves, SavedJump};
use super::view::{Captions, HopView};
use crate::games::common::scorer::Scorer;
use crate::games::common::{DrawHud, Level, Phase, RoundStatus, jingles};
use crate::graphics::Canvas;
use crate::input::Button;
use crate::menu::Io;
use crate::random::Random;
use crate::sound;

pub const WATCHED_ACCURACY: Accuracy = Accuracy::unbiased(0.03);
/// How long a watched policy stands before a jump, which is long enough to read its odds.
const WATCHED_PAUSE_TICKS: u32 = 50;
const DEMO_PAUSE_TICKS: u32 = 16;
/// How many pixels the picture is raised by in a demo.
const DEMO_RAISED_BY: i32 = 14;
/// For each CPU level: its timing spread, and how many ticks it stands between jumps.
const RIVALS: [(f32, u32); 4] = [(0.055, 70), (0.045, 48), (0.035, 30), (0.025, 10)];
const TWIN_PAUSE_TICKS: u32 = 30;
/// Presses are ignored for this long after the first player falls, so that a late one never begins
/// the next player's run.
const HAND_OVER_TICKS: u32 = 36;
/// A new player is shown where a jump will land, until this many jumps have landed.
const GUIDED_LANDINGS: u8 = 3;

/// How many ticks a continued race's rival catches up by in one.
const CATCH_UP_TICKS: u32 = 40;

/// Who is to play.
#[derive(Clone, Copy)]
pub struct Players {
    /// The policy that plays in the person's place, if any.
    pub policy: Option<HopPolicy>,
    pub rival_level: Level,
    pub rival_policy: HopPolicy,
    /// The person's timing error, which a twin copies.
    pub accuracy: Accuracy,
}

/// A round in play, with its bots and its view.
#[derive(Serialize)]
pub struct HopPlay {
    pub round: HopRound,
    ghost_bot: Option<Bot>,
    /// The bot that plays in the person's place.
    stand_in: Option<Bot>,
    /// How long A had been held before the landing. A crouch counts only from there.
    head_start_ms: u32,
    is_coaching: bool,
    pub can_set_record: bool,
    /// Whether the cost of the odds is on show. Where they cost a record or the missions, the first
    /// press of X only warns of that.
    is_coach_offered: bool,
    /// This run's missions, and whether each has been done.
    missions: Vec<(Mission, bool), 3>,
    #[serde(skip)]
    view: HopView,
    /// How a run's round stands, as it is saved.
    #[serde(skip)]
    pub moves: HopMoves,
    /// A run's jump has been made, or changed, since the last save.
    #[serde(skip)]
    needs_saving: bool,
    /// The ticks that a continued race's rival has yet to catch up by.
    ghost_lag: u32,
}

impl HopPlay {
    /// Returns a round that still needs [`Self::set_up`]. A round is too large for the handheld's
    /// stack, so it is made where it is to stay, and its parts are then filled in one at a time.
    #[inline(always)]
    pub fn empty(rules: HopRules) -> Self {
        let round = HopRound::new(rules, Course::new(CourseKind::Endless, &mut Random::new(0)));
        Self {
            view: HopView::unplaced(&round),
            round,
            ghost_bot: None,
            stand_in: None,
            head_start_ms: 0,
            is_coaching: false,
            can_set_record: false,
            is_coach_offered: false,
            missions: Vec::new(),
            moves: HopMoves::default(),
            needs_saving: false,
            ghost_lag: 0,
        }
    }

    pub fn set_up(&mut self, stage: Option<&Stage>, players: Players, mut random: Random) {
        self.set_course(stage, &mut random);
        self.add_bots(players, &mut random);
        let is_demo = self.stand_in.is_some() && !self.round.rules.is_watched;
        self.reset_view(if is_demo { DEMO_RAISED_BY } else { 0 });
    }

    #[inline(never)]
    fn set_course(&mut self, stage: Option<&Stage>, random: &mut Random) {
        let rules = self.round.rules;
        self.round = HopRound::new(rules, Course::with_stage(rules.course, stage, random));
    }

    #[inline(never)]
    fn reset_view(&mut self, raised_by: i32) {
        self.view = HopView::unplaced(&self.round);
        self.view.place(&self.round, raised_by);
    }

    #[inline(never)]
    fn add_bots(&mut self, players: Players, random: &mut Random) {
        let rules = self.round.rules;
        self.ghost_bot = match rules.rival {
            Some(HopRival::Cpu) => {
                let (spread, pause_ticks) = RIVALS[players.rival_level as usize];
                Some(Bot::new(
                    players.rival_policy,
                    Accuracy::unbiased(spread),
                    pause_ticks,
                    random,
                ))
            }
            Some(HopRival::Twin) => {
                Some(Bot::new(HopPolicy::Greedy, players.accuracy, TWIN_PAUSE_TICKS, random))
            }
            Some(HopRival::Friend) | None => None,
        };
        let pause_ticks = if rules.is_watched { WATCHED_PAUSE_TICKS } else { DEMO_PAUSE_TICKS };
        self.stand_in =
            players.policy.map(|policy| Bot::new(policy, WATCHED_ACCURACY, pause_ticks, random));
    }

    /// Makes the round one of a run's.
    pub fn join_run(&mut self, scorer: &Scorer) {
        self.round.course.is_in_run = true;
        self.round.perks = Some(HopPerks::new(scorer, &mut self.round.hopper));
        self.reset_view(0);
    }

    /// Goes on from a round that has been restored. Its rival must catch up first.
    pub fn pick_up(&mut self) {
        self.ghost_lag = self.round.clock;
        self.reset_view(0);
        self.view.settle();
    }

    /// Plays some of the ticks that the rival is behind by. Returns whether there were any.
    pub fn catch_up(&mut self) -> bool {
        let ticks = self.ghost_lag.min(CATCH_UP_TICKS);
        for _ in 0..ticks {
            self.drive_ghost();
            self.round.tick_ghost();
        }
        self.ghost_lag -= ticks;
        ticks > 0
    }

    pub fn take_need_to_save(&mut self) -> bool {
        core::mem::take(&mut self.needs_saving)
    }

    /// Gives a person's run of Endless its missions and its flag. Any other round has neither.
    pub fn set_missions(&mut self, missions: [Option<Mission>; 3], best_platform: u32) {
        if self.is_own_endless() {
            self.missions =
                missions.into_iter().flatten().map(|mission| (mission, false)).collect();
            self.view.best_platform = best_platform;
        }
    }

    pub fn status(&self) -> RoundStatus {
        let round = &self.round;
        RoundStatus {
            phase: match (round.shows_results(), round.is_players_move()) {
                _ if self.ghost_lag > 0 => Phase::Loading,
                (true, _) => Phase::Over,
                (_, true) => Phase::AwaitingPlayer,
                _ => Phase::Playing,
            },
            score: round.first_score.unwrap_or(round.hopper.score),
            clock: round.clock,
            is_open_ended: self.is_own_endless(),
            was_helped: round.was_coached,
            tune: Some(round.course.world(round.hopper.stance.index).info().tune),
            page: None,
        }
    }

    /// Whether the hopper has missed, and is falling.
    pub fn is_falling(&self) -> bool {
        matches!(self.round.hopper.motion, HopperMotion::Falling(..))
    }

    fn is_unattended(&self) -> bool {
        self.stand_in.is_some()
    }

    fn is_own_endless(&self) -> bool {
        self.round.rules.has_missions() && !self.is_unattended()
    }

    /// What asking for the odds would now cost, in words.
    fn cost_of_odds(&self) -> Option<&'static str> {
        match (self.can_set_record, self.missions.iter().any(|(_, is_done)| !is_done)) {
            _ if self.round.was_coached => None,
            (true, true) => Some("Odds: no record, no missions"),
            (true, false) => Some("The odds cost your record"),
            (false, true) => Some("The odds stop your missions"),
            (false, false) => None,
        }
    }

    /// Whether the player is new, or at the start of a stage that has the ring for its first jumps.
    fn is_learning(&self, progress: &HopProgress) -> bool {
        let round = &self.round;
        let is_new =
            progress.guided_landings < GUIDED_LANDINGS && !progress.calibration.is_settled();
        match round.course.stage() {
            Some(stage) => round.hopper.stance.index < stage.guided.into(),
            None => is_new,
        }
    }

    /// Whether to show the ring where a jump will land. Endless shows it for a new kind of platform
    /// only until the player has been past that.
    fn is_guided(&self, progress: &HopProgress) -> bool {
        let HopRound { hopper, course, .. } = &self.round;
        let is_new_kind = hopper.target(course).has_ring
            && (course.stage().is_some() || progress.best_platform <= hopper.stance.index);
        (self.is_learning(progress) || is_new_kind) && !self.is_unattended()
    }

    /// Plays one tick. Returns whether a jump ended.
    pub fn tick(
        &mut self,
        io: &mut Io<'_>,
        progress: &mut HopProgress,
        learner: Option<&mut Learner>,
    ) -> bool {
        let was_over = self.round.over.is_some();
        // The ring and the timing matter only in a crouch, and looking up a platform is not cheap.
        let is_crouching =
            self.round.hopper.charge_ms.is_some() || io.pad.released(Button::A).is_some();
        let is_guided = is_crouching && self.is_guided(progress);
        let was_learning = self.is_learning(progress) && !self.is_unattended();
        if let Some(ticks) = self.round.handing_over {
            if ticks >= HAND_OVER_TICKS && (self.is_unattended() || io.confirmed()) {
                self.round.hand_over();
                self.reset_view(0);
            }
            io.pad.spend(Button::A);
        } else if !was_over {
            if !self.is_unattended() {
                // A friend's jumps, guided ones and a run's say nothing about the owner's timing.
                let is_own =
                    self.round.first_score.is_none() && !is_guided && self.round.perks.is_none();
                self.read_buttons(io, is_own.then_some(&mut progress.calibration));
            }
            self.drive(learner);
        }
        let event = self.round.tick();
        self.record_moves(event);
        if !was_over && self.round.over.is_some() && self.round.perks.is_none() {
            let is_happy = self.round.has_reached_finish || self.round.first_score.is_some();
            io.sound.play_jingle(if is_happy { &jingles::WIN } else { &jingles::LOSE });
        }
        self.view.tick(&self.round, event, io.sound);
        if was_learning && matches!(event, Some(HopEvent::Landed(_))) {
            progress.guided_landings =
                progress.guided_landings.saturating_add(1).min(GUIDED_LANDINGS);
            if !self.is_learning(progress) && self.round.over.is_none() {
                self.view.announce_no_ring();
            }
        }
        if event.is_some() && self.is_own_endless() && !self.round.was_coached {
            self.note_progress(io, progress);
        }
        let watched = match &self.stand_in {
            Some(bot) if self.round.rules.is_watched => bot.choice,
            _ => None,
        };
        let accuracy = (watched.is_some() || self.is_coaching).then_some(|| {
            watched.map_or_else(|| progress.calibration.accuracy(), |_| WATCHED_ACCURACY)
        });
        self.view.aids.tick(&self.round, is_guided, accuracy, watched.map(|choice| choice.aim));
        self.view.place_words(&self.round, self.missions.len());
        matches!(event, Some(HopEvent::Landed(_) | HopEvent::Down))
    }

    /// Keeps a run's round ready to be saved.
    fn record_moves(&mut self, event: Option<HopEvent>) {
        if self.round.perks.is_some() {
            self.needs_saving |= event == Some(HopEvent::Missed(super::rules::Miss::Crumbled));
            self.moves.note_standing(&self.round);
            self.moves.write();
        }
    }

    fn note_progress(&mut self, io: &mut Io<'_>, progress: &mut HopProgress) {
        let hopper = &mut self.round.hopper;
        progress.best_platform = progress.best_platform.max(hopper.stance.index);
        for (mission, is_done) in &mut self.missions {
            if !*is_done && hopper.has_done(mission.info().feat) {
                *is_done = true;
                progress.missions_done |= mission.bit();
                hopper.has_shield = true;
                self.view.announce_mission(*mission, io.sound);
            }
        }
    }

    /// Plays one tick for each bot, and runs the clock.
    fn drive(&mut self, learner: Option<&mut Learner>) {
        let is_bouncing = self.round.perks.as_ref().is_some_and(HopPerks::is_bouncing);
        let HopRound { course, hopper, clock, .. } = &mut self.round;
        if let Some(bot) = self.stand_in.as_mut().filter(|_| !is_bouncing) {
            bot.drive(hopper, course, learner);
        }
        // The clock and the ghost both wait for the player to start.
        if *clock == 0 && hopper.charge_ms.is_none() && hopper.motion == HopperMotion::Standing {
            return;
        }
        *clock = clock.saturating_add(1);
        self.drive_ghost();
    }

    fn drive_ghost(&mut self) {
        if let (Some(bot), Some(ghost)) = (&mut self.ghost_bot, &mut self.round.ghost) {
            bot.drive(ghost, &self.round.course, None);
        }
    }

    fn read_buttons(&mut self, io: &mut Io<'_>, calibration: Option<&mut Calibration>) {
        if io.pad.pressed(Button::X) {
            self.is_coach_offered = self.cost_of_odds().is_some() && !self.is_coach_offered;
            self.is_coaching = !self.is_coaching && !self.is_coach_offered;
            self.round.was_coached |= self.is_coaching;
            io.sound.play(&sound::MOVE);
        }
        self.is_coach_offered &= !io.pad.pressed(Button::A);
        let is_players_move = self.round.is_players_move();
        let HopRound { course, hopper, perks, .. } = &mut self.round;
        if io.pad.pressed(Button::A)
            && let Some(tick) = hopper.stomp()
        {
            io.pad.spend(Button::A);
            self.moves.jump.iter_mut().for_each(|jump| jump.stomp_tick = Some(tick));
            self.needs_saving = true;
        }
        if matches!(hopper.motion, HopperMotion::Falling(..)) {
            // A press that a fall cut short must not become a jump when the hopper is back on its
            // feet.
            io.pad.spend(Button::A);
        }
        if !is_players_move {
            self.head_start_ms = io.pad.held_ms(Button::A).unwrap_or(0);
            return;
        }
        if hopper.charge_ms.is_some() {
            // Going back uses up the press of A too.
            io.backed_out();
        }
        if io.pad.pressed(Button::A) {
            self.head_start_ms = 0;
        }
        let on_the_ground = |held_ms: u32| held_ms.saturating_sub(self.head_start_ms);
        hopper.charge_ms = io.pad.held_ms(Button::A).map(on_the_ground);
        if let Some(press_ms) = io.pad.released(Button::A).map(on_the_ground) {
            let target = hopper.target(course);
            if let Some(calibration) = calibration
                && hopper.has_one_ideal(target)
            {
                calibration.record(hopper.lead(target, 0, 0.0).1, press_ms as f32, target.axis);
            }
            self.moves.jump = Some(SavedJump { press_ms, stomp_tick: None });
            self.needs_saving = perks.is_some();
            return hopper.jump(target, press_ms);
        }
        let Some(axis) =
            [Button::Right, Button::Left].into_iter().position(|button| io.pad.pressed(button))
        else {
            return;
        };
        if let Some(far) = course.step(hopper.stance.index).far {
            hopper.fork = if far.axis == axis { Fork::Far } else { Fork::Near };
            io.sound.play(&sound::MOVE);
        }
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, captions: Captions, console_hud: DrawHud<'_>) {
        let cost_of_odds = self.cost_of_odds().filter(|_| self.is_coach_offered);
        self.view.draw(canvas, &self.round, captions, &self.missions, cost_of_odds, console_hud);
    }
}
