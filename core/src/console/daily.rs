//! The daily run: its course, which follows from the date, and the page before it.

use serde::Serialize;

use super::Console;
use super::attempt::{RoundRequest, Standing};
use super::flow::Screen;
use super::progress::Progress;
use super::progress::dailies::DailyResult;
use super::round::{Playable, Round};
use super::run::perk_view::{CARD_HEIGHT, draw_card};
use super::run::{RunChoices, RunOutcome};
use crate::date::Date;
use crate::games::GameId;
use crate::games::common::runs::{CHARACTERS, ROUNDS};
use crate::games::common::{CourseCode, CourseSeed};
use crate::graphics::character::{Face, Pose};
use crate::graphics::palette::*;
use crate::graphics::widgets::{HINTS_TOP, QUIET, TEXT};
use crate::graphics::{Canvas, MIDDLE, Pen, SIZE, at, label, wave};
use crate::input::Button;
use crate::random::Random;
use crate::sound;

/// A game's daily run on a date. Dailies are shared, so this must never change.
pub fn daily_round(game: GameId, date: Date) -> Round {
    let mut random = Random::at_step(date.number().into(), game as u8, 0);
    let seed = CourseSeed::from_number(random.bits() >> 7).unwrap_or_default();
    let choices = RunChoices::pack_daily(random.bits() as usize % CHARACTERS, date);
    Round {
        game,
        playable: Playable::Mode(game.daily_mode()),
        course: CourseCode { seed, choices },
    }
}

/// The date of a round that is a daily.
pub fn date_of(round: &Round) -> Option<Date> {
    RunChoices::date(round.course.choices).filter(|_| round.is_daily())
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct DailyPage {
    pub date: Date,
    /// The host has no clock, so the player dials the date.
    is_dialled: bool,
}

impl Console {
    /// Tells the console the date where the player is, for the daily run. Call it again when that
    /// changes. With no date, the player dials one.
    pub fn set_date(&mut self, today: Date) {
        self.today = Some(today);
        if let Screen::Daily(page) = &mut self.screen {
            *page = DailyPage { date: today, is_dialled: false };
        }
    }

    /// The date of an entered code, or else today's. A dial starts at the day after the last daily.
    fn daily_date(&self) -> Date {
        let entered = self.courses.entered.and_then(|code| RunChoices::date(code.choices));
        // Somebody who plays all three games has already dialled today in the first.
        let dailies = &self.progress.dailies;
        let latest = dailies.iter().filter_map(|dailies| dailies.last_played()).max();
        let is_played = |&date: &Date| dailies[self.active.id() as usize].has_played(date);
        let next = latest.map(|date| if is_played(&date) { date.plus_days(1) } else { date });
        entered.or(self.today).or(next).unwrap_or(Date::FIRST_DAILY)
    }

    /// The daily's page. After a daily has been `played`, a dial stays at its date.
    pub(super) fn open_daily(&self, played: Option<Date>) -> Screen {
        let is_dialled = self.today.is_none();
        let date = played.filter(|_| is_dialled).unwrap_or_else(|| self.daily_date());
        Screen::Daily(DailyPage { date, is_dialled })
    }

    pub(super) fn daily_request(&self, date: Option<Date>) -> RoundRequest {
        let game = self.active.id();
        let date = date.unwrap_or_else(|| self.daily_date());
        let standing =
            if self.daily_counts(date) { Standing::FirstTry } else { Standing::Practice };
        RoundRequest { round: daily_round(game, date), standing }
    }

    /// Whether a try at a date would be the one that counts. A friend in another time zone may be
    /// a day ahead or behind.
    pub(super) fn daily_counts(&self, date: Date) -> bool {
        !self.progress.dailies[self.active.id() as usize].has_played(date)
            && self.today.is_none_or(|today| today.number().abs_diff(date.number()) <= 1)
    }

    pub(super) fn tick_daily(&mut self, mut page: DailyPage) -> Screen {
        let has_result = self.daily_result(page.date).is_some();
        let mut io = self.io();
        if page.is_dialled {
            let days = io.pad.slow_steps(Button::Left, Button::Right);
            let months = io.pad.slow_steps(Button::Down, Button::Up);
            if days != 0 || months != 0 {
                io.sound.play(&sound::MOVE);
                page.date = page.date.plus_months(months).plus_days(days);
            }
        }
        if io.backed_out() {
            return Screen::Lobby;
        }
        if io.confirmed() {
            return self.request(self.daily_request(Some(page.date)));
        }
        if has_result && !page.is_dialled && io.take(Button::Y, &sound::CONFIRM) {
            self.share();
        }
        Screen::Daily(page)
    }

    pub(super) fn daily_result(&self, date: Date) -> Option<DailyResult> {
        self.progress.dailies[self.active.id() as usize].result(date)
    }

    /// Counts the first try at a daily as it goes. That begins only once the run has been saved, so
    /// that a power cut cannot use the try up and leave nothing to continue.
    pub(super) fn note_daily(&mut self) {
        let (Some(attempt), Some(run)) = (&self.attempt, &self.active.run) else { return };
        let Some(date) = date_of(&attempt.round) else { return };
        if attempt.standing == Standing::FirstTry && self.has_much_to_lose(attempt) {
            self.progress.dailies[attempt.round.game as usize].note(DailyResult {
                date,
                score: run.state.score,
                round: run.state.round + 1,
                is_won: run.outcome() == RunOutcome::Won,
                was_helped: run.state.was_helped,
            });
        }
    }
}

impl DailyPage {
    #[inline(never)]
    pub fn draw(&self, canvas: &mut Canvas<'_>, game: GameId, progress: &Progress, ticks: i32) {
        const CARD_TOP: i32 = 136;
        const FOOT_TOP: i32 = CARD_TOP + CARD_HEIGHT + 8;
        let dailies = &progress.dailies[game as usize];
        let is_played = dailies.has_played(self.date);
        let result = dailies.result(self.date);
        canvas.sheet("The daily", game.info().backdrop, ticks);
        if canvas.shows(46..68) {
            let pen = Pen::new(canvas.row(at(12, 46), SIZE - 24, self.is_dialled));
            canvas.text(&label!("{}, {}", game.title(), self.date), at(MIDDLE, 51), pen.centred());
            if self.is_dialled {
                canvas.text("◀", at(19, 51), pen);
                canvas.text("▶", at(SIZE - 19, 51), pen.right());
            }
        }
        if canvas.shows(70..FOOT_TOP) {
            let choices = RunChoices::unpack(daily_round(game, self.date).course.choices);
            if canvas.shows(70..CARD_TOP) {
                let worn = progress.preferences.values.worn.with(choices.character());
                let pose = Pose::standing(0, 1, Face::Glad);
                canvas.rounded(at(12, 72), 62, 58, 4, MIST);
                Pose {
                    outfit: Some(worn.outfit()),
                    scale: 2,
                    squash: wave(ticks, 1).max(0),
                    ..pose
                }
                .draw(canvas, at(43, 124));
                draw_result(canvas, result, is_played);
            }
            let first_perk = game.info().run.first_perks[choices.character_index];
            if let Some(index) =
                game.find_perk(first_perk).filter(|_| canvas.shows(CARD_TOP..FOOT_TOP))
            {
                draw_card(canvas, game, index, "", CARD_TOP, false);
            }
        }
        if canvas.shows(FOOT_TOP..FOOT_TOP + 16) {
            let streak = label!("★ Streak: {}", dailies.streak(self.date));
            canvas.text(&streak, at(12, FOOT_TOP), Pen::new(GOLD));
            let longest = label!("Longest: {}", dailies.longest_streak);
            canvas.text(&longest, at(SIZE - 12, FOOT_TOP), QUIET.right());
        }
        let play = ("A", if is_played { "Practice" } else { "Play" });
        let hints: &[_] = match result {
            _ if self.is_dialled => &[play, ("▲▼", "Month"), ("B", "Back")],
            Some(_) => &[play, ("Y", "Share"), ("B", "Back")],
            None => &[play, ("B", "Back")],
        };
        canvas.hints(hints, HINTS_TOP);
    }
}

fn draw_result(canvas: &mut Canvas<'_>, result: Option<DailyResult>, is_played: bool) {
    const LEFT: i32 = 84;
    let Some(result) = result else {
        let words = if is_played {
            "You have had your\nfirst try at this one."
        } else {
            "Everybody has this\ncourse and this perk.\nYour first try counts."
        };
        return canvas.lines(words, at(LEFT, 78), TEXT);
    };
    canvas.text(&label!("{}", result.score), at(LEFT, 78), Pen::new(GOLD).large());
    let (words, colour) = match result.is_won {
        true => (label!("Won!"), LIME),
        false => (label!("Round {} of {ROUNDS}", result.round), CREAM),
    };
    canvas.text(&words, at(LEFT, 108), Pen::new(colour));
}
