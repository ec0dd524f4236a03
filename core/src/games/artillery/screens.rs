//! Artillery's menus and its results.

pub mod challenges;
pub mod results;
pub mod setup;
pub mod unfinished;

use super::rules::Landscape;
use super::view::themes;
use crate::graphics::Canvas;

pub fn draw_page(canvas: &mut Canvas<'_>, heading: &str, landscape: Landscape, ticks: i32) {
    canvas.page(heading, &themes::of(landscape).backdrop, ticks);
}
