//! Artillery's menus and its results.

pub mod challenges;
pub mod lobby;
pub mod results;
pub mod setup;

use super::rules::Landscape;
use super::view::themes;
use crate::graphics::widgets::HEADING;
use crate::graphics::{Canvas, MIDDLE, at};

/// A landscape sliding by, under a heading.
fn draw_page(canvas: &mut Canvas<'_>, heading: &str, landscape: Landscape, ticks: i32) {
    themes::of(landscape).backdrop.draw(canvas, at(ticks, 0), 0, ticks);
    canvas.text(heading, at(MIDDLE, 8), HEADING.outlined());
}
