//! Drawing whichever screen is up.

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;

use super::flow::Screen;
use super::{
    Console, code_screen, goals_card, lobby, pause, records_screen, results, title, wardrobe,
};
use crate::games::stages;
use crate::graphics::{Canvas, Colour, SCREEN_SIZE, at, unpack};

impl Console {
    /// Draws the rows from `top` down, as many as fit in `pixels`, as RGB565 values.
    ///
    /// Drawing changes nothing, so a host may draw in strips of any height, or not at all.
    // The emulated handheld finds it by name, to skip it.
    #[inline(never)]
    pub fn draw_rows(&self, top: usize, pixels: &mut [u16]) {
        let canvas = &mut Canvas::new(top, pixels);
        canvas.outfit = Some(self.worn.outfit());
        let game = self.current_game();
        let shared = &self.shared;
        let progress = &shared.progress;
        let ticks = self.ticks;
        match self.screen {
            Screen::Title(cursor) => {
                title::draw(canvas, cursor, &self.bookmarks, progress, ticks);
                self.status.draw_battery(canvas, 6, ticks);
            }
            Screen::Attract(_) => {
                game.draw(canvas, shared);
                title::draw_invitation(canvas, ticks);
            }
            Screen::Help(_) => game.card().draw(canvas),
            Screen::Game if game.is_in_lobby() => {
                lobby::draw(canvas, self.lobby, self.current.id(), game.backdrop(), shared, ticks)
            }
            Screen::Game => game.draw(canvas, shared),
            Screen::Signing(dial) => {
                game.draw(canvas, shared);
                let place = progress.records.pending_record.map_or(0, |(_, place)| place);
                records_screen::draw_signing(canvas, &dial, place, ticks);
            }
            Screen::Paused(cursor) => {
                game.draw(&mut canvas.above(pause::SHUTTER_TOP), shared);
                let code = game.has_code().then_some(shared.seeds.latest);
                pause::draw(canvas, cursor, game.stage().is_some(), code, ticks);
                self.status.draw_battery(canvas, pause::SHUTTER_TOP + 14, ticks);
            }
            Screen::AskRestart(cursor) => pause::RESTART.draw(canvas, cursor, ticks),
            Screen::Goals(stage, _) => {
                goals_card::draw_page(canvas, stage, stage.goals(progress), ticks)
            }
            Screen::Map(map) => map.draw(canvas, progress, ticks),
            Screen::Results(results) => {
                game.draw(&mut canvas.below(results::BOTTOM), shared);
                results.draw(canvas);
            }
            Screen::Ceremony(ceremony, ..) => ceremony.draw(canvas, self.worn),
            Screen::Wardrobe(cursor, _) => {
                wardrobe::draw(canvas, cursor, self.worn, stages::total_stars(progress), ticks)
            }
            Screen::Code(dial) => code_screen::draw(canvas, &dial, ticks),
            Screen::Records(page, _) => records_screen::draw(canvas, page, progress, ticks),
            Screen::Options(options, _) => options.draw(canvas, &self.settings, &self.pad, ticks),
        }
        self.status.draw_announcement(canvas);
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
