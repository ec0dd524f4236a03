//! A place of a tour seen from the side, behind the map, a stage's results and the ending.

use crate::games::common::stages::Place;
use crate::graphics::palette::INK;
use crate::graphics::{Canvas, SIZE, at};

/// The row of a backdrop that the ground is level with.
const BACKDROP_FOOT: i32 = 184;

/// Draws the scenery down to the row `ground_top`, and the ground from there to the canvas's end.
pub fn draw(canvas: &mut Canvas<'_>, place: &Place, ground_top: i32, scroll: i32, ticks: i32) {
    if canvas.shows(0..ground_top) {
        let sky = &mut canvas.above(ground_top);
        let raised = &mut sky.raised(BACKDROP_FOOT - ground_top);
        place.backdrop.draw(raised, at(scroll, 0), ticks >> 3, ticks);
    }
    let [edge, top, side] = place.ground;
    for (y, height, colour) in [(0, 1, INK), (1, 2, edge), (3, 20, top), (23, SIZE, side)] {
        canvas.rect(at(0, ground_top + y), SIZE, height, colour);
    }
}
