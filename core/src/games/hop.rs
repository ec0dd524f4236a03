//! Hop: hold A to crouch, and let go to jump to the next platform.

mod bot;
mod calibration;
pub(crate) mod content;
mod lab;
mod modes;
mod play;
#[cfg(feature = "playtest")]
mod playtest;
mod policy;
mod rules;
#[cfg(test)]
mod tests;
mod view;

use serde::Serialize;

pub(crate) use self::calibration::Calibration;
use self::content::STAGES;
pub(crate) use self::content::place;
pub use self::lab::HopLab;
pub(crate) use self::modes::MODES;
use self::play::{Play, Players};
pub use self::policy::HopPolicy;
use self::policy::Learner;
pub(crate) use self::rules::first_in_endless;
use self::rules::{CourseKind, Motion, Rival, Rules};
pub use self::rules::{Fork, HopCourse};
use self::view::{Captions, pages};
use super::common::cards::Card;
use super::common::stages::StageResult;
use super::common::{DEMO_RESULTS_TICKS, Event, Game, GameId, Level, Shared};
use crate::checksum::checksum;
use crate::clock::next_frame;
use crate::graphics::Canvas;
use crate::graphics::scenery::Backdrop;
use crate::input::Button;
use crate::menu::{Cursor, Io};
use crate::random::Random;
use crate::sound;
use crate::sound::Tune;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
enum Screen {
    Lobby,
    Lab(Cursor),
    Training,
    Statistics,
}

#[derive(Serialize)]
pub(crate) struct Hop {
    /// What is shown when nothing is being played.
    screen: Screen,
    /// Its place in the table.
    mode: usize,
    is_demo: bool,
    /// What plays when no person does.
    policy: HopPolicy,
    calibration: Calibration,
    /// It keeps what it has learnt until another game is played.
    learner: Option<Learner>,
    play: Option<Play>,
    #[serde(skip)]
    ticks: i32,
}

impl Hop {
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            screen: Screen::Lobby,
            mode: 0,
            is_demo: false,
            policy: HopPolicy::Planner,
            calibration: Calibration::NEW,
            learner: None,
            play: None,
            ticks: 0,
        }
    }

    fn begin(&mut self, shared: &mut Shared) -> Option<Event> {
        let rules = MODES[self.mode].rules;
        let players = Players {
            policy: (rules.is_watched || self.is_demo).then_some(self.policy),
            rival_level: shared.level(GameId::Hop),
            accuracy: self.calibration.accuracy(),
        };
        let play =
            self.play.insert(Play::new(rules, players, &shared.progress.hop, shared.seeds.next()));
        play.round.was_coached = !play.is_unattended() && shared.was_helped(GameId::Hop);
        // Watching needs no card.
        (!rules.is_watched).then_some(Event::Started)
    }

    fn tick_play(&mut self, io: &mut Io<'_>, shared: &mut Shared) -> Option<Event> {
        let play = self.play.as_mut()?;
        let was_in_play = play.round.over.is_none();
        let jumps = self.calibration.jumps;
        let jump_ended =
            play.tick(io, &mut self.calibration, &mut shared.progress.hop, self.learner.as_mut());
        if self.calibration.jumps != jumps {
            shared.progress.timing = self.calibration.timing();
        }
        let event = jump_ended.then_some(Event::TurnEnded);
        if play.round.course.stage().is_some() {
            return event;
        }
        if play.round.was_coached {
            shared.note_help(GameId::Hop);
        }
        let Some(shown_for) = play.round.over else {
            if play.round.rules.is_watched && io.backed_out() {
                self.open();
            }
            return event;
        };
        if let Some(record_table) = MODES[self.mode].record_table
            && was_in_play
            && !play.round.was_coached
            && !play.is_unattended()
        {
            play.round.is_record =
                shared.progress.records.submit(record_table, play.round.result());
        }
        if io.confirmed() || (play.is_unattended() && shown_for >= DEMO_RESULTS_TICKS / 2) {
            return self.begin(shared);
        }
        if io.backed_out() {
            self.open();
        }
        event
    }

    fn tick_menus(&mut self, io: &mut Io<'_>, shared: &mut Shared) -> Option<Event> {
        if io.backed_out() {
            self.screen = match self.screen {
                Screen::Training => Screen::Lab(Cursor(pages::LAB.len() - 2)),
                Screen::Statistics => Screen::Lab(Cursor(pages::LAB.len() - 1)),
                _ => Screen::Lobby,
            };
            return None;
        }
        let starts = match &mut self.screen {
            Screen::Lobby => false,
            Screen::Lab(cursor) => match cursor.pick(&pages::LAB, io)?.1 {
                Some(HopPolicy::Learned) => {
                    self.policy = HopPolicy::Learned;
                    self.screen = Screen::Training;
                    false
                }
                Some(policy) => {
                    self.policy = policy;
                    true
                }
                None => {
                    self.screen = Screen::Statistics;
                    false
                }
            },
            Screen::Training => {
                if io.take(Button::X, &sound::BACK) {
                    self.learner = None;
                }
                let learner = self.learner.get_or_insert_with(|| {
                    Learner::new(HopCourse::Forks, play::WATCHED_ACCURACY, shared.seeds.next())
                });
                learner.train_a_tick();
                io.confirmed()
            }
            Screen::Statistics => false,
        };
        if starts { self.begin(shared) } else { None }
    }

    fn captions(&self, shared: &Shared) -> Captions {
        let record_table = MODES[self.mode].record_table;
        let policy = pages::LAB.iter().find(|entry| entry.1 == Some(self.policy));
        Captions {
            has_records: record_table.is_some(),
            missions_done: shared.progress.hop.missions_done.count_ones(),
            best: record_table.and_then(|table| shared.progress.records.best(table)),
            policy: policy.map_or("", |entry| entry.0),
        }
    }
}

impl Game for Hop {
    fn card(&self) -> Card {
        const { Card::named("hop") }
    }

    fn enter(&mut self, shared: &mut Shared) {
        self.calibration =
            Calibration::from_timing(&shared.progress.timing).unwrap_or(Calibration::NEW);
    }

    fn open(&mut self) {
        self.play = None;
        self.is_demo = false;
    }

    fn start(&mut self, mode: usize, is_demo: bool, shared: &mut Shared) {
        self.enter(shared);
        self.mode = mode;
        self.is_demo = is_demo;
        self.policy = HopPolicy::Planner;
        self.begin(shared);
    }

    fn choose(&mut self, mode: usize, shared: &mut Shared) -> Option<Event> {
        self.mode = mode;
        if !MODES[mode].rules.is_watched {
            return self.begin(shared);
        }
        self.screen = Screen::Lab(Cursor(0));
        None
    }

    fn start_stage(&mut self, layout: usize, shared: &mut Shared) {
        self.enter(shared);
        self.is_demo = false;
        let rival = STAGES[layout].rival;
        let rules = Rules {
            course: CourseKind::Stage(layout),
            rival: rival.map(|_| Rival::Cpu),
            is_watched: false,
        };
        let players = Players {
            policy: None,
            rival_level: rival.map_or(Level::Rookie, |(_, level)| level),
            accuracy: self.calibration.accuracy(),
        };
        // A rival runs the same race every time.
        self.play = Some(Play::new(rules, players, &shared.progress.hop, Random::new(0)));
    }

    fn stage(&self) -> Option<usize> {
        let CourseKind::Stage(layout) = self.play.as_ref()?.round.rules.course else { return None };
        Some(layout)
    }

    fn stage_result(&self) -> Option<StageResult> {
        self.play.as_ref()?.round.stage_result()
    }

    fn has_code(&self) -> bool {
        self.stage().is_none()
    }

    fn tune(&self) -> Option<&'static Tune> {
        let round = &self.play.as_ref()?.round;
        Some(round.course.world(round.hopper.stance.index).info().tune)
    }

    fn is_ready(&self) -> bool {
        self.play.as_ref().is_some_and(|play| {
            play.round.hopper.motion == Motion::Standing && play.round.over.is_none()
        })
    }

    fn backdrop(&self) -> &'static Backdrop {
        &pages::DAWN
    }

    fn restart(&mut self, shared: &mut Shared) {
        match self.stage() {
            Some(layout) => self.start_stage(layout, shared),
            None => _ = self.begin(shared),
        }
    }

    fn is_in_play(&self) -> bool {
        self.play.as_ref().is_some_and(|play| !play.round.shows_results())
    }

    fn is_in_lobby(&self) -> bool {
        self.play.is_none() && self.screen == Screen::Lobby
    }

    fn tick(&mut self, io: &mut Io<'_>, shared: &mut Shared) -> Option<Event> {
        self.ticks = next_frame(self.ticks);
        if self.play.is_some() { self.tick_play(io, shared) } else { self.tick_menus(io, shared) }
    }

    fn draw(&self, canvas: &mut Canvas<'_>, shared: &Shared) {
        match (&self.play, self.screen) {
            (Some(play), _) => play.draw(canvas, self.captions(shared)),
            (None, Screen::Lobby) => {}
            (None, Screen::Lab(cursor)) => pages::draw_lab(canvas, cursor, self.ticks),
            (None, Screen::Training) => {
                pages::draw_training(canvas, self.learner.as_ref(), self.ticks)
            }
            (None, Screen::Statistics) => {
                pages::draw_statistics(canvas, &self.calibration, self.ticks)
            }
        }
    }

    fn screen(&self) -> &'static str {
        match (&self.play, self.screen) {
            (Some(_), _) if self.is_in_play() => "hop",
            (Some(_), _) => "hop-results",
            (None, Screen::Lobby) => "hop-menu",
            (None, Screen::Lab(_)) => "hop-policies",
            (None, Screen::Training) => "hop-training",
            (None, Screen::Statistics) => "hop-statistics",
        }
    }

    fn score(&self) -> u32 {
        self.play
            .as_ref()
            .map_or(0, |play| play.round.first_score.unwrap_or(play.round.hopper.score))
    }

    fn checksum(&self) -> u32 {
        checksum(self)
    }
}
