//! Drawing whichever screen is up.

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;

use super::flow::Screen;
use super::run;
use super::{
    Console, code_screen, goals_card, lobby, offer, pause, records_screen, results, title, wardrobe,
};
use crate::games::common::stages::Goals;
use crate::games::common::{Game, HAS_LINKS, Phase, RecordNotes};
use crate::games::stages;
use crate::graphics::palette::INK;
use crate::graphics::widgets::HINTS_TOP;
use crate::graphics::{Canvas, Colour, Keyboard, MARGIN, SCREEN_SIZE, SIZE, at, unpack};

impl Console {
    /// Draws the rows from `top` down, as many as fit in `pixels`, as RGB565 values.
    ///
    /// Drawing changes nothing, so a host may draw in strips of any height, or not at all.
    // The emulated handheld finds it by name, to skip it.
    #[inline(never)]
    pub fn draw_rows(&self, top: usize, pixels: &mut [u16]) {
        self.draw_rows_for(None, top, pixels);
    }

    /// Like [`draw_rows`](Self::draw_rows). With a keyboard, prompts name its keys in the place of buttons.
    /// A build for a microcontroller ignores the keyboard, to save RAM.
    pub fn draw_rows_for(&self, keyboard: Option<Keyboard>, top: usize, pixels: &mut [u16]) {
        let canvas = &mut Canvas::new(top, pixels);
        canvas.keyboard = keyboard;
        let progress = &self.progress;
        let preferences = &progress.preferences.values;
        let ticks = self.ticks;
        canvas.outfit = Some(preferences.worn.outfit());
        match &self.screen {
            &Screen::Title(cursor) => {
                title::draw(canvas, cursor, progress, ticks);
                self.status.draw_battery(canvas, 6, ticks);
            }
            Screen::Attract(_) => {
                self.draw_game(canvas);
                title::draw_attract_prompt(canvas, ticks);
            }
            &Screen::Wardrobe(cursor, _) => {
                let stars = stages::total_stars(&progress.goals);
                wardrobe::draw(canvas, cursor, preferences.worn, stars, ticks)
            }
            Screen::Records(screen, _) => screen.draw(canvas, progress, ticks),
            Screen::Options(options, _) => {
                let (settings, report) = (&preferences.settings, self.status.frame_report);
                options.draw(canvas, settings, &self.pad, report, self.has_firmware, ticks)
            }
            Screen::Lobby => {
                let level = self.choices().level();
                let menu = lobby::Menu {
                    game: self.active.id(),
                    level,
                    entered: self.courses.entered,
                    progress,
                };
                menu.draw(canvas, self.lobby_cursor, ticks)
            }
            Screen::Code(dial) => code_screen::draw(canvas, dial, ticks),
            Screen::Map(map) => map.draw(canvas, progress, ticks),
            Screen::Setup(_) => {
                if let Some(pages) = self.active.current.setup_pages() {
                    pages.draw(canvas, self.choices(), ticks);
                }
            }
            Screen::RunSetup(setup) => setup.draw(canvas, self.active.id(), progress, ticks),
            Screen::Daily(page) => page.draw(canvas, self.active.id(), progress, ticks),
            &Screen::Link(screen) if HAS_LINKS => self.draw_link_screen(canvas, screen),
            Screen::Link(_) => {}
            Screen::Offer(offer) => offer.draw(canvas, &self.active, ticks),
            &Screen::AskReplace(_, cursor) => offer::REPLACE_NEWER.draw(canvas, cursor, ticks),
            Screen::Help(_) => self.help_card().into_iter().for_each(|card| card.draw(canvas)),
            Screen::Ready => self.draw_ready(canvas),
            Screen::Play => self.draw_game(canvas),
            &Screen::Paused(cursor) => {
                self.draw_game(&mut canvas.above(pause::COVER_TOP));
                if let Some(attempt) = &self.attempt {
                    pause::draw(canvas, cursor, attempt, self.active.scorer(), ticks);
                }
                self.status.draw_battery(canvas, pause::COVER_TOP + 14, ticks);
            }
            &Screen::AskRestart(cursor) => pause::RESTART.draw(canvas, cursor, ticks),
            &Screen::Perks(slot, _) => self
                .active
                .run
                .iter()
                .for_each(|run| run::draw_build(canvas, &run.state, slot, None)),
            Screen::Goals(_) => self.draw_goals(canvas),
            Screen::ModeResults(results) => {
                if let Some(dial) = &results.initials_dial
                    && let Some((_, place)) =
                        self.attempt.as_ref().and_then(|attempt| attempt.place(progress))
                {
                    self.draw_game(&mut canvas.above(records_screen::INITIALS_TOP));
                    records_screen::draw_initials_entry(canvas, dial, Some(place), ticks);
                } else if self.has_challenge() {
                    self.draw_game(&mut canvas.above(HINTS_TOP - 3));
                    canvas.rect(at(0, HINTS_TOP - 3), SIZE, SIZE, INK);
                    let is_daily = self.attempt.as_ref().is_some_and(|last| last.round.is_daily());
                    let again = if is_daily { "Streak" } else { "Again" };
                    canvas.hints(&[("A", again), ("Y", "Share"), ("B", "Menu")], HINTS_TOP);
                } else {
                    self.draw_game(canvas);
                }
            }
            Screen::StageResults(results) => {
                self.stage.iter().for_each(|stage| results.draw(canvas, stage, ticks));
                if self.has_challenge() {
                    canvas.prompt(&[("Y", "Share")], results::SHARE_TOP);
                }
            }
            Screen::Ending(ending) => ending.draw(canvas, progress),
            Screen::Ceremony(ceremony, ..) => ceremony.draw(canvas, preferences.worn),
        }
        if let Some(dial) = &self.sharing.initials_dial {
            records_screen::draw_initials_entry(canvas, dial, None, ticks);
        }
        self.status.draw_announcement(canvas, self.announcement_top());
    }

    /// An announcement keeps clear of the HUD in play, and of the stars on a stage's results.
    fn announcement_top(&self) -> i32 {
        match self.screen {
            Screen::Play => 58,
            Screen::StageResults(_) => 104,
            _ => MARGIN,
        }
    }

    fn draw_game(&self, canvas: &mut Canvas<'_>) {
        let notes = self.attempt.as_ref().map_or(RecordNotes::default(), |attempt| attempt.notes);
        let top = self.active.id().info().ghost_tag_top;
        let draw_ghost = |canvas: &mut Canvas<'_>| {
            notes.ghost.iter().for_each(|ghost| ghost.draw_tag(canvas, top));
        };
        self.active.draw(canvas, notes, &draw_ghost);
    }

    fn draw_goals(&self, canvas: &mut Canvas<'_>) {
        let Some(stage) = &self.stage else { return };
        let (backdrop, won) =
            match self.attempt.as_ref().and_then(|attempt| attempt.round.playable.stage()) {
                Some(id) => (id.info().place.backdrop, id.goals(&self.progress.goals)),
                None => (self.active.id().info().backdrop, Goals::NONE),
            };
        goals_card::draw_page(canvas, stage, backdrop, won, self.ticks);
    }

    fn draw_ready(&self, canvas: &mut Canvas<'_>) {
        if self.phase() == Some(Phase::Loading) {
            let is_daily = self.attempt.is_some_and(|attempt| attempt.round.is_daily());
            return self.active.draw_summary(canvas, is_daily, Some("One moment..."), self.ticks);
        }
        self.draw_game(canvas);
        offer::draw_ready(canvas);
    }
}

/// Draws the whole screen on any `embedded-graphics` display, a few rows at a time.
impl Drawable for Console {
    type Color = Colour;
    type Output = ();

    fn draw<D: DrawTarget<Color = Colour>>(&self, target: &mut D) -> Result<(), D::Error> {
        const ROWS: usize = 16;
        let mut strip = [0; SCREEN_SIZE * ROWS];
        (0..SCREEN_SIZE).step_by(ROWS).try_for_each(|top| {
            self.draw_rows(top, &mut strip);
            let area =
                Rectangle::new(at(0, top as i32), Size::new(SCREEN_SIZE as u32, ROWS as u32));
            target.fill_contiguous(&area, strip.iter().copied().map(unpack))
        })
    }
}
