//! The ghost of an earlier try. Only the times of its landings are known, so it crouches and leaps
//! to meet each of them.

use super::HopView;
use crate::games::common::ghost::{GhostNote, GhostStanding};
use crate::graphics::character::{Face, Pose};
use crate::graphics::{Canvas, Point, at, wave};

const LEAP_TICKS: i32 = 26;
const CROUCH_TICKS: i32 = 32;
const LEAP_HEIGHT: i32 = 46;

impl HopView {
    /// Draws the ghost, if it is on or between platforms that are in view.
    #[inline(never)]
    pub(super) fn draw_ghost(&self, canvas: &mut Canvas<'_>, origin: Point, note: GhostNote) {
        let GhostStanding::Race { platform, ticks_to_next } = note.standing else { return };
        // At a fork it takes the way that the player took, or else the near one.
        let top = |number: u32| {
            let mut blocks = self.behind.iter().rev().chain(&self.ahead);
            blocks.find(|block| block.number == number).map(|block| block.top())
        };
        let (from, to) = (top(platform), top(platform + 1));
        let left = ticks_to_next.map_or(i32::MAX, |ticks| ticks.min(999) as i32);
        let facing = from.zip(to).map_or(1, |(from, to)| if to.x < from.x { -1 } else { 1 });
        // With the other end of its leap out of view, it leaps from or to somewhere beyond this one.
        let beyond = at(0, -70);
        let (soles, face, squash) = match (from, to) {
            (None, None) => return,
            (None, _) if left > LEAP_TICKS => return,
            _ if left <= LEAP_TICKS => {
                let start = from.or(to.map(|to| to - beyond)).unwrap_or_default();
                let end = to.unwrap_or(start + beyond * 3);
                let gone = ((LEAP_TICKS - left) * 2521) >> 11;
                let soles = start + (end - start) * gone / 32 - at(0, wave(gone, LEAP_HEIGHT));
                (soles, Face::Flying, -1)
            }
            _ if left <= LEAP_TICKS + CROUCH_TICKS => {
                let squash = 1 + ((LEAP_TICKS + CROUCH_TICKS - left) >> 3);
                (from.unwrap_or_default(), Face::Charging, squash)
            }
            _ => (from.unwrap_or_default(), Face::Idle, 0),
        };
        // Where it shares a spot with the hopper, it stands aside.
        let apart = soles - self.figure.soles;
        let aside = (24 - apart.x.abs() - apart.y.abs()).max(0);
        let soles = origin + soles + at(aside * self.figure.facing, aside / 3);
        if canvas.shows(soles.y - 40..soles.y + 6) {
            Pose { scale: 2, squash, ..Pose::standing(0, facing, face) }.draw_ghost(canvas, soles);
        }
    }
}
