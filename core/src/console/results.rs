//! The results screen of a stage. The hero stands in the stage's place while the stars appear, above
//! the score, the time and how near each goal was.

use lob_stages::Stage;
use serde::Serialize;

use super::place_view;
use super::progress::Progress;
use super::progress::bests::Best;
use super::unlocks::Unlock;
use crate::clock::TICKS_PER_SECOND;
use crate::games::common::stages::{GoalProgress, Goals, StageReport, StageResult};
use crate::games::stages::{self, StageId};
use crate::graphics::character::{Face, Pose};
use crate::graphics::palette::*;
use crate::graphics::widgets::{ADVICE_WIDTH, HEADING, HINTS_TOP, QUIET, TEXT};
use crate::graphics::{Canvas, Label, MIDDLE, Pen, SIZE, at, label, seconds, wave};
use crate::input::Button;
use crate::menu::Io;
use crate::sound::Note::{Beep, Glow};
use crate::sound::{self, Effect, JINGLE_RANK};

const GROUND_TOP: i32 = 96;
/// The row of the prompt to share, under the stars.
pub const SHARE_TOP: i32 = 72;
const CARD_TOP: i32 = 105;
const ROW: i32 = 17;
const FIGURES_TOP: i32 = CARD_TOP + 6;
const GOALS_TOP: i32 = FIGURES_TOP + 2 * ROW + 4;
const NOTE_TOP: i32 = GOALS_TOP + 3 * ROW + 2;
const LEFT: i32 = 8;
const RIGHT: i32 = SIZE - 8;
const TICKS_PER_STAR: u32 = 22;
/// A chime for each star, rising through the chord that the winning tune ends on.
const CHIMES: [Effect; 3] = [
    Effect { rank: JINGLE_RANK, notes: &[Glow(GOLD), Beep(1047, 3), Beep(1319, 7)] },
    Effect { rank: JINGLE_RANK, notes: &[Glow(GOLD), Beep(1319, 3), Beep(1568, 7)] },
    Effect { rank: JINGLE_RANK, notes: &[Glow(GOLD), Beep(1568, 3), Beep(2093, 14)] },
];

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Results {
    /// The built-in stage, or `None` for one from a file, which earns nothing that is saved.
    pub stage: Option<StageId>,
    pub result: StageResult,
    #[serde(skip)]
    report: StageReport,
    /// The best from before this try.
    best: Best,
    /// Whether this try counts towards the best. One that had help does not.
    pub sets_best: bool,
    /// The goals that had been met before this try.
    earlier: Goals,
    /// The player's stars in all games, before this try.
    pub stars_before: u32,
    pub offers_hint: bool,
    shows_hint: bool,
    ticks: u32,
}

/// Where the player chooses to go from a stage's results.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum ResultsChoice {
    Again,
    Next,
    Map,
}

impl Results {
    /// The results of a stage that the save knows nothing of.
    pub fn new(result: StageResult, report: StageReport) -> Self {
        Self {
            stage: None,
            result,
            report,
            best: Best::NONE,
            sets_best: false,
            earlier: Goals::NONE,
            stars_before: 0,
            offers_hint: !result.is_finished(),
            shows_hint: false,
            ticks: 0,
        }
    }

    /// Notes what the player had at a built-in stage. Call it before this try is recorded.
    pub fn compare_with(&mut self, stage: StageId, progress: &Progress) {
        self.stage = Some(stage);
        self.best = progress.bests[stage.index()];
        self.earlier = stage.goals(&progress.goals);
        self.stars_before = stages::total_stars(&progress.goals);
    }

    /// How many of the stars have appeared so far.
    fn stars_shown(&self) -> u8 {
        (self.ticks / TICKS_PER_STAR).min(self.result.goals.stars().into()) as u8
    }

    /// The goals whose stars have appeared so far.
    fn lit(&self) -> Goals {
        let mut met = [false; 3];
        for goal in
            (0..3).filter(|&goal| self.result.goals.has(goal)).take(self.stars_shown().into())
        {
            met[goal] = true;
        }
        Goals::from_met(met)
    }

    pub fn tick(&mut self, has_hint: bool, io: &mut Io<'_>) -> Option<ResultsChoice> {
        self.offers_hint &= has_hint;
        let before = self.stars_shown();
        self.ticks = self.ticks.saturating_add(1);
        if self.stars_shown() > before {
            io.sound.play(&CHIMES[usize::from(before)]);
        }
        if io.confirmed() {
            return Some(if self.result.is_finished() {
                ResultsChoice::Next
            } else {
                ResultsChoice::Again
            });
        }
        if self.offers_hint && io.take(Button::X, &sound::MOVE) {
            self.shows_hint = !self.shows_hint;
        }
        if io.take(Button::X, &sound::CONFIRM) {
            return Some(ResultsChoice::Again);
        }
        io.backed_out().then_some(ResultsChoice::Map)
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, stage: &Stage, ticks: i32) {
        if canvas.shows(0..CARD_TOP) {
            self.draw_scene(&mut canvas.above(CARD_TOP), stage, ticks);
        }
        canvas.rect(at(0, CARD_TOP), SIZE, 2, INK);
        canvas.rect(at(0, CARD_TOP + 2), SIZE, SIZE, NIGHT);
        match &stage.hint {
            _ if !canvas.shows(FIGURES_TOP..GOALS_TOP) => {}
            Some(hint) if self.shows_hint => {
                canvas.advice(hint, at(MIDDLE, FIGURES_TOP), Pen::new(LIME).centred(), ADVICE_WIDTH)
            }
            _ => self.draw_figures(canvas),
        }
        canvas.rect(at(LEFT, GOALS_TOP - 5), RIGHT - LEFT, 1, SLATE);
        for (goal, text) in stage.goal_texts.iter().enumerate() {
            self.draw_goal(canvas, goal, text);
        }
        if canvas.shows(NOTE_TOP..HINTS_TOP) {
            let (note, pen) = self.note();
            canvas.text(&note, at(MIDDLE, NOTE_TOP), pen.centred());
        }
        let back = ("B", if self.stage.is_some() { "Map" } else { "Menu" });
        let hints: &[_] = match (self.result.is_finished(), self.stage) {
            (true, Some(_)) => &[("A", "Next"), ("X", "Again"), back],
            (true, None) => &[("A", "Again"), back],
            _ if self.offers_hint && stage.hint.is_some() => {
                &[("A", "Try again"), ("X", "Hint"), back]
            }
            _ => &[("A", "Try again"), back],
        };
        canvas.hints(hints, HINTS_TOP);
    }

    /// Draws the place, the hero and any rival, under the heading and the stars.
    fn draw_scene(&self, canvas: &mut Canvas<'_>, stage: &Stage, ticks: i32) {
        place_view::draw(canvas, &stages::place_of(stage), GROUND_TOP, 0, ticks);
        let has_won = self.result.is_finished();
        let mut draw_character = |team: usize, outfit, x: i32, is_winner: bool| {
            let (face, hop) =
                if is_winner { (Face::Glad, wave(ticks * 2, 8).abs()) } else { (Face::Hurt, 0) };
            let pose = Pose::standing(team, (MIDDLE - x).signum(), face);
            Pose { outfit, scale: 2, squash: 2 * i32::from(!is_winner), ..pose }
                .draw(canvas, at(x, GROUND_TOP + 3 - hop));
        };
        draw_character(0, None, 32, has_won);
        if let Some(rival) = stages::rival_outfit(stage) {
            draw_character(1, Some(rival), SIZE - 32, !has_won);
        }
        let (heading, pen) = match self.stars_shown() {
            _ if !has_won => ("Not quite", Pen::new(WHITE).large().centred()),
            ..2 => ("Done!", HEADING),
            2 => ("Well done!", HEADING),
            _ => ("Perfect!", HEADING),
        };
        canvas.text(heading, at(MIDDLE, 7), pen.outlined());
        if has_won && canvas.shows(24..72) {
            self.draw_stars(canvas);
        }
    }

    fn draw_stars(&self, canvas: &mut Canvas<'_>) {
        let pen = |colour| Pen::new(colour).large().outlined().centred();
        canvas.rounded(at(MIDDLE - 50, 33), 100, 30, 8, NIGHT);
        for star in 0..3 {
            let place = at(MIDDLE + 30 * (i32::from(star) - 1), 36);
            if star >= self.stars_shown() {
                canvas.text("★", place, pen(SLATE));
                continue;
            }
            let age = (self.ticks - TICKS_PER_STAR * u32::from(star + 1)).min(99) as i32;
            if age < 10 {
                canvas.ring(place + at(0, 11), 12 + age, 7 + age * 3 / 2, CREAM);
            }
            let colour = if age < 4 { WHITE } else { GOLD };
            canvas.text("★", place - at(0, (6 - age).max(0)), pen(colour));
        }
    }

    /// Draws the score and the time, each above its best.
    fn draw_figures(&self, canvas: &mut Canvas<'_>) {
        let StageReport { score, ticks, .. } = self.report;
        canvas.text(&label!("Score {score}"), at(LEFT, FIGURES_TOP), TEXT);
        canvas.text(&label!("Time {}", seconds(ticks)), at(RIGHT, FIGURES_TOP), TEXT.right());
        let best = |is_beaten: bool, figure: Label| match self.best {
            _ if self.sets_best && is_beaten => (label!("New best!"), Pen::new(GOLD)),
            Best::NONE => (label!("No best yet"), QUIET),
            _ => (label!("Best {figure}"), QUIET),
        };
        let (words, pen) = best(score > self.best.score, label!("{}", self.best.score));
        canvas.text(&words, at(LEFT, FIGURES_TOP + ROW), pen);
        let (words, pen) = best(ticks < self.best.ticks, seconds(self.best.ticks));
        canvas.text(&words, at(RIGHT, FIGURES_TOP + ROW), pen.right());
    }

    fn draw_goal(&self, canvas: &mut Canvas<'_>, goal: usize, text: &str) {
        const TEXT_LEFT: i32 = LEFT + 16;
        let top = GOALS_TOP + ROW * goal as i32;
        if !canvas.shows(top..top + ROW) {
            return;
        }
        let is_lit = self.lit().has(goal);
        let star = if is_lit || self.earlier.has(goal) { "★" } else { "☆" };
        canvas.text(star, at(LEFT, top), Pen::new(if is_lit { GOLD } else { STONE }));
        canvas.text(text, at(TEXT_LEFT, top), if is_lit { TEXT } else { QUIET });
        let progress = self.report.goals[goal];
        let room = RIGHT - TEXT_LEFT - TEXT.width(text) - 5;
        if let Some(words) = nearness(progress).into_iter().find(|words| TEXT.width(words) <= room)
        {
            let colour = if is_lit {
                MINT
            } else if progress.is_met() {
                MIST
            } else {
                PEACH
            };
            canvas.text(&words, at(RIGHT, top), Pen::new(colour).right());
        }
    }

    /// The line under the goals: why the stage was lost, or else the next unlock.
    fn note(&self) -> (Label, Pen) {
        if !self.result.reason.is_empty() {
            return (label!("{}", self.result.reason), Pen::new(PEACH));
        }
        if self.stage.is_none() {
            return (label!("A file's stars are not kept"), QUIET);
        }
        let mut met = self.earlier;
        met.add(self.lit());
        let stars = self.stars_before + u32::from(met.stars() - self.earlier.stars());
        match Unlock::next_after(self.stars_before).map(Unlock::info) {
            None => (label!("You have {stars} ★"), QUIET),
            Some(next) if stars >= next.stars => (label!("Something new for you!"), Pen::new(LIME)),
            Some(next) => (label!("{} more ★ to unlock: {}", next.stars - stars, next.name), QUIET),
        }
    }
}

/// Says how near a goal was: in full, and then in short for when that does not fit.
fn nearness(progress: GoalProgress) -> [Label; 2] {
    match progress {
        GoalProgress::Flag(_) | GoalProgress::AtMost { used: 0, limit: 0, .. } => {
            Default::default()
        }
        GoalProgress::AtLeast { done, wanted, .. } => {
            [label!("{done} of {wanted}"), label!("{done}")]
        }
        GoalProgress::AtMost { used: 1, limit: 0, .. } => [label!("once"), label!("1")],
        GoalProgress::AtMost { used, limit: 0, .. } => [label!("{used} times"), label!("{used}")],
        GoalProgress::AtMost { used, .. } => [label!("{used} used"), label!("{used}")],
        GoalProgress::Time { ticks, .. } => {
            [seconds(ticks), label!("{}", ticks.div_ceil(TICKS_PER_SECOND))]
        }
    }
}
