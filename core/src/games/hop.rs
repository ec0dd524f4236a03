//! Hop: hold A to crouch, and let go to jump to the next platform.
//!
//! | Part | Job |
//! |---|---|
//! | `content` | The tables: kinds of platform, their looks, the worlds and the missions. |
//! | `rules` | Courses, a jump, the hopper's score, and a round. |
//! | `policy`, `bot` | The CPU's ways of choosing a jump, and the presses that make it. |
//! | `play` | A round with its buttons, its bots and its picture. |
//! | `view` | The picture and the sound. |
//! | `modes`, `choices` | The menu's modes, and what a course code says of a round. |
//! | `run`, `save` | Generating a run's rounds, and continuing one that was left. |
//! | `progress`, `calibration` | What is saved: the missions, the furthest platform, and the player's timing. |
//! | `lab`, `lab_pages` | Measuring the policies from the command line, and the Lab's menus. |

mod bot;
mod calibration;
mod choices;
pub(crate) mod content;
#[cfg(feature = "inspect")]
pub mod inspect;
mod lab;
mod lab_pages;
mod modes;
mod play;
mod policy;
mod progress;
mod rules;
mod run;
mod save;
#[cfg(test)]
mod tests;
mod view;

use serde::Serialize;

pub(crate) use self::calibration::{Calibration, Timing};
use self::choices::{HopChoices, Training};
pub(crate) use self::content::place;
pub use self::lab::HopLab;
use self::lab_pages::{LabPage, Trainee};
pub(crate) use self::modes::MODES;
use self::play::{HopPlay, Players};
pub use self::policy::HopPolicy;
pub(crate) use self::progress::HopProgress;
pub(crate) use self::rules::first_in_endless;
use self::rules::{CourseKind, HopRival, HopRules};
pub use self::rules::{Fork, HopCourse};
use self::view::{Captions, pages};
use super::common::scorer::Scorer;
use super::common::stages::StageReport;
use super::common::{
    Choices, DrawHud, Game, GameInfo, Launch, Level, Phase, RecordNotes, Report, RoundKind,
    RoundResult, RoundStatus,
};
use crate::checksum::checksum;
use crate::graphics::Canvas;
use crate::input::Button;
use crate::menu::Io;
use crate::random::Random;

pub(crate) static INFO: GameInfo = GameInfo {
    name: "hop",
    title: "Hop",
    menu_screen: "hop-menu",
    results_screen: "hop-results",
    offer_screen: "hop-continue",
    backdrop: &pages::DAWN,
    demo_mode: "sprint",
    ending: [
        "Antonia has carried home\nevery crumb that you dropped.",
        "Herbert is back on one leg,\nand says that he let you win.",
        "Sprocket has wound down,\nand takes the night off.",
        "The Yeti has saved you\nthe last of the cocoa.",
        "From a picnic to the summit,\nand you hopped all the way.",
    ],
    run: &run::RUN,
    timed_buttons: &[Button::A],
    // Its ghost is seen on the course.
    ghost_tag_top: 0,
};

/// The game, as the console runs it.
#[derive(Serialize)]
pub(crate) struct Hop {
    /// A copy of the saved progress, which the console merges back into the save.
    #[serde(skip)]
    pub progress: HopProgress,
    lab_page: LabPage,
    /// The Lab's learner. It keeps what it has learnt until another game is played.
    trainee: Option<Trainee>,
    /// The present round's policy, and how the learner must be trained before it can play.
    watched: (HopPolicy, Training),
    play: Option<HopPlay>,
}

impl Hop {
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            progress: HopProgress::NONE,
            lab_page: LabPage::FIRST,
            trainee: None,
            watched: (HopPolicy::Planner, Training::NONE),
            play: None,
        }
    }

    #[inline(never)]
    fn empty_play(&mut self, rules: HopRules) -> &mut HopPlay {
        self.play = None;
        self.play.insert(HopPlay::empty(rules))
    }

    /// Whether the round is waiting for the learner to be trained, as it does when it comes from a
    /// friend's code.
    fn is_training(&self) -> bool {
        let (policy, training) = self.watched;
        policy == HopPolicy::Learned
            && self.trainee.as_ref().is_none_or(|trainee| trainee.training != training)
    }
}

#[cfg(test)]
impl Hop {
    pub fn platform(&self) -> u32 {
        self.play.as_ref().unwrap().round.hopper.stance.index
    }

    /// The rival's platform, and its whole state as text.
    pub fn ghost(&self) -> (u32, String) {
        let ghost = self.play.as_ref().and_then(|play| play.round.ghost).unwrap();
        (ghost.stance.index, ron::to_string(&ghost).unwrap())
    }

    /// The round's state as text. It leaves out the flag, which marks the player's own best and
    /// changes nothing.
    pub fn shape(&self) -> String {
        ron::to_string(&self.play.as_ref().map(|play| &play.round)).unwrap()
    }
}

impl Game for Hop {
    fn choices_in(&self, mode: usize, wanted: Choices) -> Choices {
        let rules = MODES[mode].rules;
        HopChoices::unpack(rules, wanted).pack(rules)
    }

    fn choices_for_new_course(&self, mode: usize, wanted: Choices) -> Choices {
        let rules = MODES[mode].rules;
        HopChoices::unpack(rules, wanted).for_player(&self.progress).pack(rules)
    }

    fn start(&mut self, launch: &Launch) {
        let (rules, stage, choices, random) = match launch.kind {
            RoundKind::Mode(index) => {
                let rules = MODES[index].rules;
                let choices = HopChoices::unpack(rules, launch.course.choices);
                (rules, None, choices, launch.course.seed.random())
            }
            RoundKind::Stage(stage) => {
                let rival = stage.hop().and_then(|stage| stage.rival.as_ref());
                let rules = HopRules {
                    course: CourseKind::Stage,
                    rival: rival.map(|_| HopRival::Cpu),
                    is_watched: false,
                };
                let level = rival.map_or(Level::Rookie, |rival| Level::numbered(rival.level));
                let choices = HopChoices::unpack(rules, Choices::DEFAULT);
                let random =
                    if rival.is_some() { launch.course.seed.random() } else { Random::new(0) };
                (rules, Some(stage), HopChoices { level, ..choices }, random)
            }
        };
        self.watched = (choices.policy, choices.training);
        let players = Players {
            policy: (rules.is_watched || launch.has_stand_in).then_some(choices.policy),
            rival_level: choices.level,
            // A run's rival must catch up quickly when the round is continued.
            rival_policy: if launch.scorer.is_some() {
                HopPolicy::Greedy
            } else {
                HopPolicy::Planner
            },
            accuracy: choices.twin,
        };
        let best_platform = self.progress.best_platform;
        let play = self.empty_play(rules);
        play.set_up(stage, players, random);
        play.set_missions(choices.missions, best_platform);
        launch.scorer.into_iter().for_each(|scorer| play.join_run(scorer));
        play.round.was_coached = launch.was_helped;
        play.can_set_record = launch.can_set_record;
    }

    fn tick(&mut self, io: &mut Io<'_>) -> Report {
        if self.is_training() {
            Trainee::train_towards(&mut self.trainee, self.watched.1);
            return Report::default();
        }
        let Some(play) = &mut self.play else { return Report::default() };
        if play.catch_up() {
            return Report::default();
        }
        let missions_done = self.progress.missions_done;
        let learner = self.trainee.as_mut().map(|trainee| &mut trainee.learner);
        let was_falling = play.is_falling();
        let platform = play.round.hopper.stance.index;
        let has_turn_ended = play.tick(io, &mut self.progress, learner);
        // A miss may end a run of Endless, so its score is saved without waiting for the fall to end.
        let has_missed = play.is_falling() && !was_falling && play.status().is_open_ended;
        Report {
            has_turn_ended,
            must_save: has_missed
                || play.take_need_to_save()
                || self.progress.missions_done != missions_done,
            has_quit: play.round.rules.is_watched && io.backed_out(),
            split: (play.round.hopper.stance.index > platform).then_some(play.round.clock),
            ..Report::default()
        }
    }

    fn status(&self) -> Option<RoundStatus> {
        let status = self.play.as_ref()?.status();
        if self.is_training() {
            return Some(RoundStatus {
                phase: Phase::Loading,
                page: Some("hop-training"),
                ..status
            });
        }
        Some(status)
    }

    fn result(&self) -> Option<RoundResult> {
        self.play.as_ref()?.round.result()
    }

    fn stage_report(&self) -> Option<StageReport> {
        self.play.as_ref()?.round.stage_report()
    }

    fn scorer(&self) -> Option<&Scorer> {
        Some(&self.play.as_ref()?.round.perks.as_ref()?.scorer)
    }

    fn draw(&self, canvas: &mut Canvas<'_>, records: RecordNotes, console_hud: DrawHud<'_>) {
        if self.is_training() {
            let learner = self.trainee.as_ref().map(|trainee| &trainee.learner);
            return pages::draw_training(canvas, learner, &[("Y", "Pause")], 0);
        }
        let Some(play) = &self.play else { return };
        let policy = pages::LAB.iter().find(|entry| entry.1 == Some(self.watched.0));
        let captions = Captions {
            records,
            missions_done: self.progress.missions_done.count_ones(),
            policy: policy.map_or("", |entry| entry.0),
        };
        play.draw(canvas, captions, console_hud);
    }

    fn checksum(&self) -> u32 {
        checksum(&(self, &self.progress.calibration))
    }
}
