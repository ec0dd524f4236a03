//! The page that offers to continue a saved round, and the wait for "Ready" that follows it.

use serde::Serialize;

use super::active::Active;
use super::attempt::RoundRequest;
use super::progress::unfinished::Slot;
use super::question::Question;
use crate::graphics::palette::INK;
use crate::graphics::widgets::HINTS_TOP;
use crate::graphics::{Canvas, SIZE, at};
use crate::menu::{Cursor, Io};

/// The question asked before replacing a saved round that this release cannot continue.
pub const REPLACE_NEWER: Question = Question {
    heading: "Replace it?",
    about: "The saved one needs a newer\nLob. Starting this one will\nreplace it for good.",
    answers: ["Keep it", "Replace it"],
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OfferAnswer {
    Continue,
    SomethingElse,
    /// End the saved round, and start the wanted one if there is one.
    Abandon,
    Back,
}

const ANSWERS: [OfferAnswer; 3] =
    [OfferAnswer::Continue, OfferAnswer::SomethingElse, OfferAnswer::Abandon];

/// The screen that offers to continue the round in a slot.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Offer {
    pub slot: Slot,
    /// The saved round's stamp when it was loaded into the game.
    #[serde(skip)]
    pub stamp: u32,
    /// The new round that the player asked for, if any, which needs the same slot.
    pub wanted: Option<RoundRequest>,
    cursor: Cursor,
}

impl Offer {
    pub fn new(slot: Slot, stamp: u32, wanted: Option<RoundRequest>) -> Self {
        Self { slot, stamp, wanted, cursor: Cursor(0) }
    }

    pub fn tick(&mut self, io: &mut Io<'_>) -> Option<OfferAnswer> {
        if io.backed_out() { Some(OfferAnswer::Back) } else { self.cursor.pick(&ANSWERS, io) }
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, game: &Active, ticks: i32) {
        const MENU_TOP: i32 = 128;
        let is_daily = self.slot.is_daily();
        let line = match ANSWERS[self.cursor.0] {
            OfferAnswer::SomethingElse => Some("It will be here for later."),
            OfferAnswer::Abandon if is_daily => Some("No later try will count."),
            OfferAnswer::Abandon => Some("This one will be gone for good."),
            OfferAnswer::Continue | OfferAnswer::Back => None,
        };
        game.draw_summary(canvas, is_daily, line, ticks);
        let abandon = if self.wanted.is_some() { "Play the new one" } else { "Abandon it" };
        let rows = ["Continue", "Something else", abandon];
        canvas.menu(&rows, |row| row, self.cursor.0, MENU_TOP, ticks);
        canvas.hints(&[("A", "Choose"), ("B", "Back")], HINTS_TOP);
    }
}

/// Draws the "Ready" prompt over a continued round, which stands still until the player presses A.
pub fn draw_ready(canvas: &mut Canvas<'_>) {
    canvas.rect(at(0, HINTS_TOP - 5), SIZE, SIZE, INK);
    canvas.hints(&[("A", "Ready"), ("Y", "Pause")], HINTS_TOP);
}
