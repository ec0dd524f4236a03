//! Archery: draw, hold and loose, in a wind that blows from any side. Everything is in SI units.
//!
//! | Part | Job |
//! |---|---|
//! | `content` | The tables: kinds of target, places and their rivals, and how a stage's things move. |
//! | `rules` | The bow, the arrow, the wind, the field of targets, and a round's turns and scoring. |
//! | `cpu` | A CPU archer, which gives the same `ArcheryCommand`s as a person's buttons. |
//! | `play` | A round with its buttons, its CPU and its picture. |
//! | `view` | The picture and the sound: the range, the close-up of a face, and the scorecard. |
//! | `modes` | The menu's modes. |
//! | `run`, `save` | Generating a run's rounds, and continuing one that was left. |

pub(crate) mod content;
mod cpu;
#[cfg(feature = "inspect")]
pub mod inspect;
mod modes;
mod play;
mod rules;
mod run;
mod save;
#[cfg(test)]
mod tests;
mod view;

use serde::Serialize;

use self::content::Venue;
pub(crate) use self::content::place;
pub(crate) use self::modes::MODES;
use self::play::ArcheryPlay;
use self::rules::{ArcheryFormat, ArcheryPerks};
use super::common::scorer::Scorer;
use super::common::stages::StageReport;
use super::common::{
    Choices, DrawHud, Game, GameInfo, Launch, Level, RecordNotes, Report, RoundKind, RoundResult,
    RoundStatus,
};
use crate::checksum::checksum;
use crate::graphics::Canvas;
use crate::input::Button;
use crate::menu::Io;
use crate::random::Random;

pub(crate) static INFO: GameInfo = GameInfo {
    name: "archery",
    title: "Archery",
    menu_screen: "archery-menu",
    results_screen: "archery-results",
    offer_screen: "archery-continue",
    backdrop: &content::MORNING,
    demo_mode: "cpu-match",
    ending: [
        "Pip has given up blaming\nthe bees, and picks apples.",
        "Dusty says that it has all\nbeen uphill since you left.",
        "Hex leaves a lantern lit,\nin case you come by.",
        "Frost has thawed enough\nto hand over the mountain.",
        "You are the best archer\nfrom orchard to summit.",
    ],
    run: &run::RUN,
    timed_buttons: &[Button::A, Button::Up, Button::Down, Button::Left, Button::Right],
    ghost_tag_top: view::GHOST_TAG_TOP,
};

/// The game, as the console runs it.
#[derive(Serialize)]
pub(crate) struct Archery {
    play: Option<ArcheryPlay>,
}

impl Archery {
    #[inline(always)]
    pub const fn new() -> Self {
        Self { play: None }
    }
}

impl Game for Archery {
    fn choices_in(&self, mode: usize, wanted: Choices) -> Choices {
        let level = if MODES[mode].rules.has_cpu { wanted.level() } else { Level::Rookie };
        Choices::DEFAULT.with_level(level)
    }

    #[inline(never)]
    fn start(&mut self, launch: &Launch) {
        let (format, stage, archers, random) = match launch.kind {
            RoundKind::Mode(index) => {
                let rules = &MODES[index].rules;
                let archers = if launch.has_stand_in {
                    [Some(Level::Veteran), Some(Level::Ace)]
                } else {
                    [None, rules.has_cpu.then_some(launch.course.choices.level())]
                };
                (rules.format, None, archers, launch.course.seed.random())
            }
            RoundKind::Stage(stage) => {
                let Some(content) = stage.archery() else { return };
                let format =
                    if content.is_match { ArcheryFormat::Match } else { ArcheryFormat::Gallery };
                let rival =
                    content.is_match.then_some(Venue::from(content.venue).info().rival.level);
                let archers = [launch.has_stand_in.then_some(Level::Ace), rival];
                // A gallery's gusts follow from its id, so that it is the same every time.
                let random = if content.is_match || launch.scorer.is_some() {
                    launch.course.seed.random()
                } else {
                    Random::new(checksum(&stage.id).into())
                };
                (format, Some(stage), archers, random)
            }
        };
        self.play = None;
        let perks = launch
            .scorer
            .zip(stage)
            .map(|(scorer, stage)| ArcheryPerks::new(scorer, stage.is_boss));
        let play = self.play.insert(ArcheryPlay::not_begun(format, stage, archers, random, perks));
        play.round.has_ghost = launch.has_ghost;
        play.round.begin(stage);
        play.round.was_coached = launch.was_helped;
        play.round.can_set_record = launch.can_set_record;
    }

    fn begin_view(&mut self) {
        self.play.iter_mut().for_each(ArcheryPlay::begin_view);
    }

    fn tick(&mut self, io: &mut Io<'_>) -> Report {
        self.play.as_mut().map_or(Report::default(), |play| play.tick(io))
    }

    fn status(&self) -> Option<RoundStatus> {
        self.play.as_ref().map(ArcheryPlay::status)
    }

    fn result(&self) -> Option<RoundResult> {
        self.play.as_ref()?.result
    }

    fn stage_report(&self) -> Option<StageReport> {
        self.play.as_ref()?.round.stage_report()
    }

    fn scorer(&self) -> Option<&Scorer> {
        Some(&self.play.as_ref()?.round.perks.as_ref()?.scorer)
    }

    fn draw(&self, canvas: &mut Canvas<'_>, records: RecordNotes, console_hud: DrawHud<'_>) {
        if let Some(play) = &self.play {
            play.draw(canvas, records, console_hud);
        }
    }

    fn checksum(&self) -> u32 {
        checksum(self)
    }
}
