//! The ground from above, for aiming at a face that lies on it.

use super::face;
use super::weather::draw_flag;
use crate::games::archery::content::HORIZON;
use crate::games::archery::rules::{LaneKind, OVERHEAD_SCALE};
use crate::graphics::palette::*;
use crate::graphics::sprites::landmarks::FAIR;
use crate::graphics::{Area, Canvas, MIDDLE, SIZE, at};

const FACE_RADIUS: i32 = 5 * OVERHEAD_SCALE as i32;
pub const FACE_AREA: Area = Area::around(at(MIDDLE, HORIZON), at(FACE_RADIUS, FACE_RADIUS));

/// Draws the overhead view. `wind` is in tenths of a metre a second.
pub fn draw(canvas: &mut Canvas<'_>, lane_kind: LaneKind, wind: i32, ticks: i32) {
    const METRE: i32 = OVERHEAD_SCALE as i32;
    draw_lawn(canvas, 0, 24);
    FAIR.draw(canvas, at(0, 0), GRASS, 0);
    face::draw(canvas, at(MIDDLE, HORIZON), FACE_RADIUS);
    canvas.note_subject("the face", FACE_AREA);
    draw_flag(canvas, at(176, 52), 78, 28, 3 * wind, ticks);
    if lane_kind == LaneKind::Walled {
        draw_wall(canvas, HORIZON + 7 * METRE);
    }
}

/// Draws mown stripes from `top` down. The first is `stripe` rows deep, and nearer ones widen to
/// 24.
pub fn draw_lawn(canvas: &mut Canvas<'_>, mut top: i32, mut stripe: i32) {
    for colour in [GRASS, mix(GRASS, FOREST, 5)].into_iter().cycle() {
        if top >= SIZE {
            return;
        }
        canvas.rect(at(0, top), SIZE, stripe, colour);
        top += stripe;
        stripe = (stripe + 2).min(24);
    }
}

fn draw_wall(canvas: &mut Canvas<'_>, top: i32) {
    canvas.rect(at(0, top - 8), SIZE, 8, PINE);
    canvas.rect(at(0, top - 1), SIZE, 19, INK);
    for brick in 0..22 {
        let course = brick % 2;
        let along = brick / 2 * 24;
        canvas.rect(
            at(along - 12 * course, top + 9 * course),
            23,
            8,
            if course == 0 { MIST } else { STONE },
        );
    }
}
