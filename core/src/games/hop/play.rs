//! A round being played: the hoppers, whoever moves them, and the picture, kept in step.

use serde::Serialize;

use super::calibration::Calibration;
use super::policy::{Choice, HopPolicy, Learner, PolicyState};
use super::rules::{Accuracy, Course, Event, Fork, HopCourse, Hopper, Motion};
use super::view::View;
use crate::clock::hold_for;
use crate::games::Level;
use crate::graphics::Canvas;
use crate::input::Button;
use crate::menu::Io;
use crate::random::Random;
use crate::sound;

pub const WATCHED_ACCURACY: Accuracy = Accuracy::even(0.03);
/// Long enough to read its odds.
const WATCHED_PAUSE_TICKS: u32 = 50;
/// For each level, its hand and how long it stands between jumps.
const RIVALS: [(f32, u32); 4] = [(0.055, 55), (0.045, 36), (0.035, 22), (0.025, 10)];
const TWIN_PAUSE_TICKS: u32 = 30;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Mode {
    Endless,
    Sprint,
    Race(Level),
    /// A race against a ghost with the player's own hand.
    Twin,
    PassAndPlay,
    Watch(HopPolicy),
}

impl Mode {
    /// Whether it is a run to a finish, in which a fall only costs time.
    pub fn is_timed(self) -> bool {
        matches!(self, Self::Sprint | Self::Race(_) | Self::Twin)
    }
}

/// A policy and a hand, pressing A in real time as a person must.
#[derive(Serialize)]
struct Bot {
    #[serde(skip)]
    policy_state: PolicyState,
    accuracy: Accuracy,
    random: Random,
    pause_ticks: u32,
    /// Ticks since it landed.
    stood: u32,
    /// Its choice, and the press that its hand will really make.
    intent: Option<(Choice, u32)>,
    held_ticks: u32,
}

impl Bot {
    fn new(policy: HopPolicy, accuracy: Accuracy, pause_ticks: u32, random: &mut Random) -> Self {
        let policy_state = PolicyState::new(policy, Fork::Near, accuracy, random);
        Self {
            policy_state,
            accuracy,
            random: random.fork(),
            pause_ticks,
            stood: 0,
            intent: None,
            held_ticks: 0,
        }
    }

    fn drive(&mut self, hopper: &mut Hopper, course: &Course, learner: Option<&mut Learner>) {
        self.stood += 1;
        let Some((_, press_ms)) = self.intent else {
            self.intent =
                self.policy_state.policy(learner).think(course, &hopper.stance).map(|choice| {
                    hopper.fork = choice.fork;
                    let line = hopper.line(course);
                    (
                        choice,
                        (self.accuracy.press_ms(
                            line.press_ms(choice.aim),
                            line.target.axis,
                            self.random.gaussian(),
                        ) + 0.5) as u32,
                    )
                });
            return;
        };
        if self.stood <= self.pause_ticks {
            return;
        }
        hopper.charge_ms = hold_for(press_ms, &mut self.held_ticks);
        if hopper.charge_ms.is_none() {
            hopper.jump(hopper.line(course), press_ms);
            self.stood = 0;
            self.intent = None;
            self.held_ticks = 0;
        }
    }
}

#[derive(Serialize)]
pub struct Play {
    pub mode: Mode,
    pub course: Course,
    pub hopper: Hopper,
    pub ghost: Option<Hopper>,
    /// It moves the ghost if there is one, and otherwise the hopper.
    bot: Option<Bot>,
    /// How long A had been held before the landing. A crouch counts only from there.
    head_start_ms: u32,
    /// Ticks since the first crouch.
    pub clock: u32,
    /// In pass and play, once the first player has fallen.
    pub first_score: Option<u32>,
    pub is_handing_over: bool,
    pub is_coaching: bool,
    pub was_coached: bool,
    pub is_record: bool,
    /// It was home when the round ended. A last leap may still land after the ghost has won.
    pub was_home: bool,
    /// Ticks since it ended.
    pub over: Option<u32>,
    #[serde(skip)]
    view: View,
}

impl Play {
    pub fn new(mode: Mode, own_accuracy: Accuracy, mut random: Random) -> Self {
        let random = &mut random;
        let course = match mode {
            _ if mode.is_timed() => Course::sprint(random),
            // All four play the course that the learner trains on, so they can be compared.
            Mode::Watch(_) => Course::lab(HopCourse::Forks, random),
            _ => Course::endless(random),
        };
        let bot = match mode {
            Mode::Race(level) => Some((
                HopPolicy::Planner,
                Accuracy::even(RIVALS[level as usize].0),
                RIVALS[level as usize].1,
            )),
            Mode::Twin => Some((HopPolicy::Greedy, own_accuracy, TWIN_PAUSE_TICKS)),
            Mode::Watch(policy) => Some((policy, WATCHED_ACCURACY, WATCHED_PAUSE_TICKS)),
            _ => None,
        };
        Self {
            mode,
            course,
            hopper: Hopper::START,
            ghost: matches!(mode, Mode::Race(_) | Mode::Twin).then_some(Hopper::START),
            bot: bot.map(|(policy, accuracy, pause_ticks)| {
                Bot::new(policy, accuracy, pause_ticks, random)
            }),
            head_start_ms: 0,
            clock: 0,
            first_score: None,
            is_handing_over: false,
            is_coaching: false,
            was_coached: false,
            is_record: false,
            was_home: false,
            over: None,
            view: View::new(&course),
        }
    }

    fn has_finished(&self, hopper: &Hopper) -> bool {
        hopper.stance.index == self.course.jumps()
    }

    /// Returns whether a jump ended.
    pub fn tick(
        &mut self,
        io: &mut Io<'_>,
        calibration: &mut Calibration,
        learner: Option<&mut Learner>,
    ) -> bool {
        if let Some(ticks) = &mut self.over {
            *ticks = ticks.saturating_add(1);
        } else if self.is_handing_over {
            self.hand_over(io);
        } else {
            self.drive(io, calibration, learner);
        }
        let event = self.hopper.tick();
        if let Some(ghost) = &mut self.ghost
            && ghost.tick() == Some(Event::Down)
        {
            ghost.get_up();
        }
        match event {
            Some(Event::Down) if self.mode.is_timed() => self.hopper.get_up(),
            Some(Event::Down) if self.mode == Mode::PassAndPlay && self.first_score.is_none() => {
                self.is_handing_over = true
            }
            Some(Event::Down) => self.end(self.mode == Mode::PassAndPlay, io),
            _ if self.has_finished(&self.hopper) => self.end(true, io),
            _ if self.ghost.is_some_and(|ghost| self.has_finished(&ghost)) => self.end(false, io),
            _ => {}
        }
        let watched = match &self.bot {
            Some(bot) if self.ghost.is_none() => bot.intent,
            _ => None,
        };
        let accuracy = (watched.is_some() || self.is_coaching)
            .then_some(|| watched.map_or_else(|| calibration.accuracy(), |_| WATCHED_ACCURACY));
        self.view.tick(&self.course, &self.hopper, self.ghost.as_ref(), event, io.sound);
        self.view.show_odds(
            &self.course,
            &self.hopper,
            accuracy,
            watched.map(|(choice, _)| choice.aim),
        );
        matches!(event, Some(Event::Landed { .. } | Event::Down))
    }

    fn end(&mut self, is_happy: bool, io: &mut Io<'_>) {
        if self.over.is_none() {
            self.over = Some(0);
            self.hopper.charge_ms = None;
            self.was_home = self.has_finished(&self.hopper);
            io.sound.play(if is_happy { &sound::WIN } else { &sound::LOSE });
        }
    }

    fn hand_over(&mut self, io: &mut Io<'_>) {
        if io.confirmed() {
            self.first_score = Some(self.hopper.score);
            self.is_handing_over = false;
            self.hopper = Hopper::START;
            self.view = View::new(&self.course);
        }
    }

    fn drive(
        &mut self,
        io: &mut Io<'_>,
        calibration: &mut Calibration,
        learner: Option<&mut Learner>,
    ) {
        let is_watched = matches!(self.mode, Mode::Watch(_));
        if !is_watched {
            self.obey(io, calibration);
        }
        // The clock and the ghost both wait for the player to start.
        let has_started = is_watched
            || self.clock > 0
            || self.hopper.charge_ms.is_some()
            || self.hopper.motion != Motion::Standing;
        self.clock = self.clock.saturating_add(has_started.into());
        let driven = self.ghost.as_mut().unwrap_or(&mut self.hopper);
        if has_started
            && driven.motion == Motion::Standing
            && let Some(bot) = &mut self.bot
        {
            bot.drive(driven, &self.course, learner);
        }
    }

    fn obey(&mut self, io: &mut Io<'_>, calibration: &mut Calibration) {
        if io.pad.pressed(Button::X) {
            self.is_coaching = !self.is_coaching;
            self.was_coached = true;
            io.sound.play(&sound::MOVE);
        }
        if self.hopper.motion != Motion::Standing {
            self.head_start_ms = io.pad.held_ms(Button::A).unwrap_or(0);
            return;
        }
        if self.hopper.charge_ms.is_some() {
            // Going back uses up the press of A too.
            io.backed_out();
        }
        if io.pad.pressed(Button::A) {
            self.head_start_ms = 0;
        }
        let on_the_ground = |held_ms: u32| held_ms.saturating_sub(self.head_start_ms);
        self.hopper.charge_ms = io.pad.held_ms(Button::A).map(on_the_ground);
        if let Some(press_ms) = io.pad.released(Button::A).map(on_the_ground) {
            let line = self.hopper.line(&self.course);
            // A friend's jumps say nothing about the owner's thumb.
            if self.first_score.is_none() {
                calibration.record(line.press_ms(0.0), press_ms as f32, line.target.axis);
            }
            self.hopper.jump(line, press_ms);
        }
        let Some(axis) =
            [Button::Right, Button::Left].into_iter().position(|button| io.pad.pressed(button))
        else {
            return;
        };
        if let Some(far) = self.course.step(self.hopper.stance.index).far {
            self.hopper.fork = if far.axis == axis { Fork::Far } else { Fork::Near };
            io.sound.play(&sound::MOVE);
        }
    }

    /// `best` is the record for this mode.
    pub fn draw(&self, canvas: &mut Canvas<'_>, best: Option<u32>) {
        self.view.draw(canvas, self, best);
    }
}
