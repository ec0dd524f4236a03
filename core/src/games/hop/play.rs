//! A round being played: the hoppers, whoever moves them, and the picture, kept in step.

use serde::Serialize;

use super::bot::Bot;
use super::calibration::Calibration;
use super::policy::{HopPolicy, Learner};
use super::rules::{Accuracy, Course, Event, Fork, Motion, Rival, Round, Rules};
use super::view::{Captions, View};
use crate::games::common::{Level, jingles};
use crate::graphics::Canvas;
use crate::input::Button;
use crate::menu::Io;
use crate::random::Random;
use crate::sound;

pub const WATCHED_ACCURACY: Accuracy = Accuracy::even(0.03);
/// Long enough to read its odds.
const WATCHED_PAUSE_TICKS: u32 = 50;
/// For each level, its spread and how long it stands between jumps.
const RIVALS: [(f32, u32); 4] = [(0.055, 55), (0.045, 36), (0.035, 22), (0.025, 10)];
const TWIN_PAUSE_TICKS: u32 = 30;

/// Who is to play.
#[derive(Clone, Copy)]
pub struct Players {
    /// What plays in the person's place, if anything.
    pub policy: Option<HopPolicy>,
    pub rival_level: Level,
    /// The person's, for a twin.
    pub accuracy: Accuracy,
}

#[derive(Serialize)]
pub struct Play {
    pub round: Round,
    ghost_bot: Option<Bot>,
    stand_in: Option<Bot>,
    /// How long A had been held before the landing. A crouch counts only from there.
    head_start_ms: u32,
    is_coaching: bool,
    #[serde(skip)]
    view: View,
}

impl Play {
    pub fn new(rules: Rules, players: Players, mut random: Random) -> Self {
        let random = &mut random;
        let course = Course::new(rules.course, random);
        let ghost_bot = match rules.rival {
            Some(Rival::Cpu) => {
                let (spread, pause_ticks) = RIVALS[players.rival_level as usize];
                Some(Bot::new(HopPolicy::Planner, Accuracy::even(spread), pause_ticks, random))
            }
            Some(Rival::Twin) => {
                Some(Bot::new(HopPolicy::Greedy, players.accuracy, TWIN_PAUSE_TICKS, random))
            }
            Some(Rival::Friend) | None => None,
        };
        let stand_in = players
            .policy
            .map(|policy| Bot::new(policy, WATCHED_ACCURACY, WATCHED_PAUSE_TICKS, random));
        Self {
            round: Round::new(rules, course),
            ghost_bot,
            stand_in,
            head_start_ms: 0,
            is_coaching: false,
            view: View::new(&course),
        }
    }

    pub fn is_unattended(&self) -> bool {
        self.stand_in.is_some()
    }

    /// Returns whether a jump ended.
    pub fn tick(
        &mut self,
        io: &mut Io<'_>,
        calibration: &mut Calibration,
        learner: Option<&mut Learner>,
    ) -> bool {
        let was_over = self.round.over.is_some();
        if self.round.is_handing_over {
            if self.is_unattended() || io.confirmed() {
                self.round.hand_over();
                self.view = View::new(&self.round.course);
            }
        } else if !was_over {
            self.drive(io, calibration, learner);
        }
        let event = self.round.tick();
        let Round { course, hopper, ghost, .. } = &self.round;
        if !was_over && self.round.over.is_some() {
            let is_happy = self.round.was_home || self.round.first_score.is_some();
            io.sound.play_jingle(if is_happy { &jingles::WIN } else { &jingles::LOSE });
        }
        let watched = match &self.stand_in {
            Some(bot) if self.round.rules.is_watched => bot.intent,
            _ => None,
        };
        let accuracy = (watched.is_some() || self.is_coaching)
            .then_some(|| watched.map_or_else(|| calibration.accuracy(), |_| WATCHED_ACCURACY));
        self.view.tick(course, hopper, ghost.as_ref(), event, io.sound);
        self.view.show_odds(course, hopper, accuracy, watched.map(|(choice, _)| choice.aim));
        matches!(event, Some(Event::Landed { .. } | Event::Down))
    }

    fn drive(
        &mut self,
        io: &mut Io<'_>,
        calibration: &mut Calibration,
        learner: Option<&mut Learner>,
    ) {
        if !self.is_unattended() {
            self.obey(io, calibration);
        }
        let Round { course, hopper, ghost, clock, .. } = &mut self.round;
        if let Some(bot) = &mut self.stand_in
            && hopper.motion == Motion::Standing
        {
            bot.drive(hopper, course, learner);
        }
        // The clock and the ghost both wait for the player to start.
        if *clock == 0 && hopper.charge_ms.is_none() && hopper.motion == Motion::Standing {
            return;
        }
        *clock = clock.saturating_add(1);
        if let (Some(bot), Some(ghost)) = (&mut self.ghost_bot, ghost)
            && ghost.motion == Motion::Standing
        {
            bot.drive(ghost, course, None);
        }
    }

    fn obey(&mut self, io: &mut Io<'_>, calibration: &mut Calibration) {
        if io.pad.pressed(Button::X) {
            self.is_coaching = !self.is_coaching;
            self.round.was_coached = true;
            io.sound.play(&sound::MOVE);
        }
        if self.round.hopper.motion != Motion::Standing {
            self.head_start_ms = io.pad.held_ms(Button::A).unwrap_or(0);
            return;
        }
        if self.round.hopper.charge_ms.is_some() {
            // Going back uses up the press of A too.
            io.backed_out();
        }
        if io.pad.pressed(Button::A) {
            self.head_start_ms = 0;
        }
        let on_the_ground = |held_ms: u32| held_ms.saturating_sub(self.head_start_ms);
        self.round.hopper.charge_ms = io.pad.held_ms(Button::A).map(on_the_ground);
        if let Some(press_ms) = io.pad.released(Button::A).map(on_the_ground) {
            let line = self.round.hopper.line(&self.round.course);
            // A friend's jumps say nothing about the owner's thumb.
            if self.round.first_score.is_none() {
                calibration.record(line.press_ms(0.0), press_ms as f32, line.target.axis);
            }
            self.round.hopper.jump(line, press_ms);
        }
        let Some(axis) =
            [Button::Right, Button::Left].into_iter().position(|button| io.pad.pressed(button))
        else {
            return;
        };
        if let Some(far) = self.round.course.step(self.round.hopper.stance.index).far {
            self.round.hopper.fork = if far.axis == axis { Fork::Far } else { Fork::Near };
            io.sound.play(&sound::MOVE);
        }
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, captions: Captions) {
        self.view.draw(canvas, &self.round, captions);
    }
}
