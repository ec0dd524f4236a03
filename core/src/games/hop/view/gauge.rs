//! What makes a press readable: a gauge beside the hopper and, after a fall, the jump that was needed.

use super::aids::{GUIDE_DOTS, draw_path, path_of};
use crate::games::hop::rules::{Assist, HopEvent, Hopper, HopperMotion, Leap, Miss};
use crate::graphics::palette::*;
use crate::graphics::{Area, Canvas, Point, at};

/// The gauge runs from `LEAST_MS` to `MOST_MS`, with a notch at every `NOTCH_MS`.
const LEAST_MS: i32 = 300;
const MOST_MS: i32 = 1100;
const NOTCH_MS: i32 = 100;
const PIXELS_PER_NOTCH: i32 = 8;
const WIDTH: i32 = 6;

#[derive(Default)]
pub struct PressGauge {
    /// The leap in flight, or the latest.
    leap: Option<Leap>,
    /// After a fall: the press that was needed, and the path that it would have taken.
    needed: Option<(u32, [Point; GUIDE_DOTS])>,
}

fn height_of(press_ms: u32) -> i32 {
    ((press_ms.min(MOST_MS as u32) as i32).max(LEAST_MS) - LEAST_MS) * PIXELS_PER_NOTCH / NOTCH_MS
}

impl PressGauge {
    pub fn tick(&mut self, hopper: &Hopper, event: Option<HopEvent>) {
        if let HopperMotion::Flying(leap, _) = hopper.motion
            && leap.assist != Some(Assist::Bounce)
        {
            self.leap = Some(leap);
            self.needed = None;
        }
        if let (Some(HopEvent::Missed(Miss::Short(_) | Miss::Long(_))), Some(leap)) =
            (event, self.leap)
        {
            let press_ms = leap.line.press_ms(leap.line.target.safest_aim());
            let needed = Leap::new(&hopper.stance, leap.line, press_ms);
            self.needed = Some((press_ms as u32, path_of(&needed, &hopper.stance)));
        }
    }

    /// Where the gauge is, with its middle at `middle`'s x and its foot just below. `None` while it
    /// is not shown.
    pub fn area(&self, hopper: &Hopper, middle: Point) -> Option<Area> {
        let is_shown = hopper.charge_ms.is_some()
            || (self.needed.is_some() && hopper.motion == HopperMotion::Standing);
        let height = height_of(MOST_MS as u32) + 2;
        is_shown.then(|| Area::new(middle + at(-6, 8 - height), WIDTH + 6, height))
    }

    /// Draws the jump that was needed, until the next crouch.
    pub fn draw_needed(&self, canvas: &mut Canvas<'_>, origin: Point, hopper: &Hopper) {
        if let (Some((_, path)), None) = (&self.needed, hopper.charge_ms) {
            draw_path(canvas, origin, path, GOLD);
        }
    }

    /// Draws the gauge, with a white mark at the last press and a gold one at the press that it
    /// should have been.
    pub fn draw(&self, canvas: &mut Canvas<'_>, area: Area, hopper: &Hopper) {
        if !canvas.shows(area.top - 2..area.bottom + 2) {
            return;
        }
        let (left, foot) = (area.left + 3, area.bottom - 1);
        canvas.rect(at(left - 1, area.top), WIDTH + 2, area.height(), INK);
        canvas.rect(at(left, area.top + 1), WIDTH, area.height() - 2, SLATE);
        let filled = hopper.charge_ms.map_or(0, height_of);
        canvas.rect(at(left, foot - filled), WIDTH, filled, MINT);
        for y in (area.top + 1..foot).step_by(PIXELS_PER_NOTCH as usize) {
            canvas.rect(at(left, y), WIDTH / 2, 1, INK);
        }
        let last = self.leap.map(|leap| (leap.press_ms as u32, WHITE));
        for (press_ms, colour) in last.into_iter().chain(self.needed.map(|(ms, _)| (ms, GOLD))) {
            let y = foot - height_of(press_ms);
            canvas.rect(at(area.left, y - 2), area.width(), 4, INK);
            canvas.rect(at(area.left + 1, y - 1), area.width() - 2, 2, colour);
        }
    }
}
