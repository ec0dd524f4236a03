//! Artillery: teams take turns to shell each other across ground that gives way.
//!
//! | Part | Job |
//! |---|---|
//! | `content` | The tables: weapons, landscapes, presets and the CPU's habits. |
//! | `rules` | The ground, what moves on it, and the turns. A boss's rule is read by `lob-stages`, set up in `rules/battle/stage.rs` and played in `bosses.rs` beside it. |
//! | `cpu`, `controls` | A CPU's choices, and a person's buttons. Both become the rules' `ArtilleryCommand`s. |
//! | `game_match`, `play` | A battle with its CPUs, and that with its controls and picture. |
//! | `view`, `screens` | The battle's picture and sound, and the draft, setup and results pages. |
//! | `modes`, `choices`, `kind` | The menu's modes, what a course code says of a match, and generating one. |
//! | `run` | Generating a run's rounds. |
//! | `by_link` | What the console needs for a match by link. |
//! | `save`, `moves` | A checkpoint of a battle, and what has been done since. |

mod by_link;
mod choices;
pub(crate) mod content;
mod controls;
mod cpu;
mod game_match;
#[cfg(feature = "inspect")]
pub mod inspect;
mod kind;
mod modes;
mod moves;
mod play;
mod rules;
mod run;
mod save;
mod screens;
#[cfg(test)]
pub(crate) mod tests;
mod view;

use serde::Serialize;

pub(crate) use self::by_link::MatchStanding;
pub(crate) use self::content::{Landscape, place};
pub use self::game_match::{Duel, duel};
use self::kind::BattleKind;
use self::modes::ArtilleryRules;
pub(crate) use self::modes::MODES;
use self::play::ArtilleryPlay;
use self::rules::{BattleFormat, Ending, Ground, Level, Setup, TeamPlayer};
use self::save::Restoring;
pub(crate) use self::save::{MatchFacts, OldMatch};
use self::screens::results;
use self::screens::setup::CustomPage;
use self::view::ArtilleryView;
use super::common::scorer::Scorer;
use super::common::stages::StageReport;
use super::common::{
    Choices, CourseCode, DrawHud, Game, GameInfo, Launch, Phase, RecordNotes, Report, RoundKind,
    RoundResult, RoundStatus,
};
use crate::checksum::checksum;
use crate::clock::next_frame;
use crate::graphics::Canvas;
use crate::input::Button;
use crate::menu::Io;

pub(crate) static INFO: GameInfo = GameInfo {
    name: "artillery",
    title: "Artillery",
    menu_screen: "artillery-menu",
    results_screen: "artillery-results",
    offer_screen: "artillery-continue",
    backdrop: &Landscape::MEADOW.info().theme.backdrop,
    demo_mode: "quick-match",
    ending: [
        "The Mason is building again,\nand this time it is a bridge.",
        "Captain Gale has a new boat.\nIt has no barrels on it.",
        "Big Yeti has dried out,\nand is learning to swim.",
        "The Twins have made it up,\nand came out to see the sun.",
        "Peace at last. The shells\nthat are left are fireworks.",
    ],
    run: &run::RUN,
    timed_buttons: &[Button::A, Button::B],
    ghost_tag_top: view::GHOST_TAG_TOP,
};

// The field order matters. With a small field on each side of the ground, the compiler clears the
// ground in place. Next to a large `None`, both are made on the stack and copied.
#[derive(Serialize)]
#[repr(C)]
pub(crate) struct Artillery {
    pub custom_page: CustomPage,
    /// The present round's mode and code, unless it is a stage.
    mode: Option<(usize, CourseCode)>,
    #[serde(skip)]
    ticks: i32,
    ground: Ground,
    /// A checksum of the present round's stage, to tell another try from another stage.
    #[serde(skip)]
    stage: Option<u32>,
    play: Option<ArtilleryPlay>,
    #[serde(skip)]
    picture: Picture,
}

/// A checkpoint waits in the view's place, since a handheld has no RAM for both.
#[expect(clippy::large_enum_variant, reason = "there is no heap to box it in")]
enum Picture {
    /// There is no round, or a saved one is catching up.
    None,
    Restoring(Restoring),
    /// The round has started, and its view is still to be built.
    Due,
    Shown(ArtilleryView),
}

impl Picture {
    fn view(&self) -> Option<&ArtilleryView> {
        if let Self::Shown(view) = self { Some(view) } else { None }
    }
}

impl Artillery {
    // This is not a constant, because that would be kept in flash, ground and all.
    #[inline(always)]
    pub const fn new() -> Self {
        Self {
            custom_page: CustomPage::FIRST_ROW,
            mode: None,
            stage: None,
            ground: Ground::EMPTY,
            play: None,
            picture: Picture::None,
            ticks: 0,
        }
    }

    #[inline(never)]
    fn generate(&mut self, launch: &Launch<'_>, kind: BattleKind<'_>) {
        self.mode = if let RoundKind::Mode(mode) = launch.kind {
            Some((mode, launch.course))
        } else {
            None
        };
        self.stage = stage_checksum(launch.kind);
        self.picture = Picture::None;
        self.play = None;
        let play = self.play.insert(ArtilleryPlay::empty());
        kind.generate(&mut play.game_match, &mut self.ground, launch.course);
        if let Some(scorer) = launch.scorer {
            play.game_match.battle.join_run(scorer, &self.ground);
        }
        play.open_draft();
        play.is_saved = launch.is_saved;
        play.game_match.battle.has_ghost = launch.has_ghost;
    }

    /// The present round's setup, if it is a match.
    fn setup(&self) -> Option<Setup> {
        let (mode, course) = self.mode?;
        BattleKind::of(RoundKind::Mode(mode), course.choices).setup()
    }

    #[inline(never)]
    fn reset_view(&mut self) {
        if let Some(play) = &self.play {
            self.picture = Picture::Shown(ArtilleryView::not_begun(play.battle()));
            if let Picture::Shown(view) = &mut self.picture {
                view.begin(play.battle(), &self.ground);
            }
        }
    }

    /// Returns what follows a match with this ending: the next of its series, or else a rematch.
    fn after_match(&self, ending: Ending) -> Option<RoundResult> {
        let (mode, course) = self.mode?;
        let ArtilleryRules::Match(rules) = MODES[mode].rules else { return None };
        let setup = choices::unpack(rules, course.choices);
        let choices = choices::pack(rules, &setup.after(ending));
        Some(match setup.series_after(ending) {
            Some(wins) if !wins.contains(&Setup::SERIES_WINS) => {
                RoundResult::SeriesGoesOn(CourseCode {
                    seed: course.seed.next_in_series(),
                    choices,
                })
            }
            _ => RoundResult::Match { rematch: choices },
        })
    }
}

fn stage_checksum(kind: RoundKind<'_>) -> Option<u32> {
    if let RoundKind::Stage(stage) = kind { Some(checksum(&stage.content)) } else { None }
}

impl Game for Artillery {
    fn choices_in(&self, mode: usize, wanted: Choices) -> Choices {
        match MODES[mode].rules {
            ArtilleryRules::Match(rules) => choices::pack(rules, &choices::unpack(rules, wanted)),
            ArtilleryRules::Survival | ArtilleryRules::Range => Choices::DEFAULT,
        }
    }

    fn carry_over(&self, kind: RoundKind<'_>) -> u32 {
        let is_another_try = self.stage.is_some() && self.stage == stage_checksum(kind);
        self.play.as_ref().filter(|_| is_another_try).map_or(0, ArtilleryPlay::packed_aim)
    }

    fn start(&mut self, launch: &Launch) {
        let mut launch = *launch;
        if launch.has_stand_in {
            launch.course.choices = launch.course.choices.with_level(Level::Ace);
        }
        self.generate(&launch, BattleKind::of(launch.kind, launch.course.choices));
        self.picture = Picture::Due;
        if let Some(play) = &mut self.play {
            play.restore_aim(launch.carry_over);
            if launch.has_stand_in {
                play.game_match.give_to_cpus();
            }
        }
    }

    fn begin_view(&mut self) {
        if matches!(self.picture, Picture::Due) {
            self.reset_view();
        }
    }

    fn tick(&mut self, io: &mut Io<'_>) -> Report {
        self.begin_view();
        self.ticks = next_frame(self.ticks);
        match (&mut self.play, &mut self.picture) {
            (_, Picture::Restoring(_)) => self.restore_some(),
            (Some(play), Picture::Shown(_)) if play.draft.is_some() => return play.tick_draft(io),
            (Some(play), Picture::Shown(view)) => return play.tick(&mut self.ground, view, io),
            (Some(play), Picture::None) if play.replay.is_some() => play.catch_up(&mut self.ground),
            _ => self.reset_view(),
        }
        Report::default()
    }

    fn status(&self) -> Option<RoundStatus> {
        let play = self.play.as_ref()?;
        let battle = play.battle();
        let is_aiming =
            battle.phase == rules::BattlePhase::Aim && battle.team().player == TeamPlayer::Person;
        let is_survival = matches!(battle.format, BattleFormat::Survival(_));
        Some(RoundStatus {
            phase: match play.shown_ending() {
                _ if matches!(self.picture, Picture::None | Picture::Restoring(_)) => {
                    Phase::Loading
                }
                Some(_) => Phase::Over,
                None if is_aiming => Phase::AwaitingPlayer,
                None => Phase::Playing,
            },
            score: match battle.verdict {
                Some(Ending::Stage(result)) => result.goals.stars().into(),
                _ => battle.running_score(),
            },
            clock: 0,
            is_open_ended: is_survival,
            was_helped: false,
            tune: Some(battle.landscape.info().tune),
            page: play.draft.and(Some("artillery-draft")),
        })
    }

    fn result(&self) -> Option<RoundResult> {
        let battle = self.play.as_ref()?.battle();
        match (battle.verdict?, battle.format) {
            (Ending::Stage(result), _) => Some(RoundResult::Stage(result)),
            (_, BattleFormat::Survival(_)) => Some(RoundResult::Score(battle.beaten_so_far())),
            (ending, _) => self.after_match(ending),
        }
    }

    fn stage_report(&self) -> Option<StageReport> {
        self.play.as_ref()?.battle().stage_report(&self.ground)
    }

    fn scorer(&self) -> Option<&Scorer> {
        Some(&self.play.as_ref()?.battle().perks.as_ref()?.scorer)
    }

    fn draw(&self, canvas: &mut Canvas<'_>, records: RecordNotes, console_hud: DrawHud<'_>) {
        let (Some(play), Some(view)) = (&self.play, self.picture.view()) else { return };
        if let Some(draft) = &play.draft {
            return draft.draw(canvas, play.battle(), self.ticks);
        }
        play.draw(canvas, &self.ground, view, console_hud);
        let ending = play.shown_ending().filter(|_| play.battle().perks.is_none());
        let Some((ending, shown_for)) = ending else { return };
        match self.setup() {
            Some(setup) => results::draw_match(
                canvas,
                play.battle(),
                ending,
                setup.series_after(ending),
                shown_for,
            ),
            None => results::draw_survival(canvas, play.battle(), records, shown_for),
        }
    }

    fn checksum(&self) -> u32 {
        checksum(self)
    }
}
