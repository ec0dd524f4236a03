//! The unlock screen: a parcel shakes, and bursts open on a new hat or character.

use serde::Serialize;

use super::unlocks::{Unlock, UnlockKind, Worn};
use crate::graphics::character::{Face, Pose};
use crate::graphics::palette::*;
use crate::graphics::widgets::{HEADING, HINTS_TOP};
use crate::graphics::{Canvas, MIDDLE, Pen, SIZE, at, wave};
use crate::menu::Io;
use crate::random::scatter;
use crate::sound::{Jingle, tunes};

static FANFARE: Jingle = Jingle { tune: &tunes::UNLOCK, glow: VIOLET };
/// The parcel shakes for the length of the tune's first bar.
const SHAKING_TICKS: i32 = 40;
/// The prize is shown for this long before a press can dismiss it, so that quick taps cannot.
const GUARD_TICKS: i32 = 75;
const FLOOR: i32 = 162;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Ceremony {
    pub unlock: Unlock,
    ticks: i32,
}

impl Ceremony {
    pub fn new(unlock: Unlock) -> Self {
        Self { unlock, ticks: 0 }
    }

    /// Plays a tick, and returns whether the ceremony is over.
    pub fn tick(&mut self, worn: &mut Worn, io: &mut Io<'_>) -> bool {
        if self.ticks == 0 {
            io.sound.play_jingle(&FANFARE);
        }
        self.ticks = (self.ticks + 1).min(1 << 20);
        if self.ticks < SHAKING_TICKS {
            if io.confirmed() {
                self.ticks = SHAKING_TICKS;
            }
            return false;
        }
        if self.ticks < SHAKING_TICKS + GUARD_TICKS {
            return false;
        }
        if io.confirmed() {
            *worn = worn.with(self.unlock);
            return true;
        }
        io.backed_out()
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, worn: Worn) {
        let age = self.ticks - SHAKING_TICKS;
        canvas.rect(at(0, 0), SIZE, FLOOR, PLUM);
        if age >= 0 {
            let radius = (20 + 8 * age).min(70) + wave(age, 2);
            canvas.above(FLOOR).ring(at(MIDDLE, 116), radius, radius - 12, MAUVE);
            canvas.above(FLOOR).disc(
                at(MIDDLE, 116),
                radius - 12,
                if age < 4 { WHITE } else { PEACH },
            );
        }
        canvas.rect(at(0, FLOOR), SIZE, SIZE, NIGHT);
        if age < 0 {
            return draw_parcel(canvas, self.ticks);
        }
        let info = self.unlock.info();
        let heading = if info.kind == UnlockKind::Hat { "A new hat!" } else { "A new look!" };
        canvas.text(heading, at(MIDDLE, 10), HEADING.outlined());
        let outfit = Some(worn.with(self.unlock).outfit());
        Pose { outfit, scale: 3, ..Pose::standing(0, 1, Face::Glad) }
            .draw(canvas, at(MIDDLE, FLOOR - 6 - wave(age * 2, 14).max(0)));
        canvas.text(info.name, at(MIDDLE, FLOOR + 14), Pen::new(WHITE).large().centred());
        for fleck in 0..28 {
            let bits = (scatter(fleck) >> 1) as i32;
            let y = (age * (3 + (bits & 3)) / 3 - (bits >> 2 & 127)) % (FLOOR - 2);
            let place = at((bits >> 10 & 255) + wave(age + (bits >> 20), 4), y);
            canvas.rect(place, 3, 1 + (y >> 2 & 2), [GOLD, MINT, WHITE, SKY][fleck as usize % 4]);
        }
        if age >= GUARD_TICKS {
            canvas.hints(&[("A", "Wear it"), ("B", "Later")], HINTS_TOP);
        }
    }
}

fn draw_parcel(canvas: &mut Canvas<'_>, ticks: i32) {
    let corner = at(MIDDLE - 30 + wave(ticks * 12, ticks / 8), FLOOR - 54);
    for side in [-1, 1] {
        canvas.disc(corner + at(30 + 10 * side, -7), 10, INK);
        canvas.ring(corner + at(30 + 10 * side, -7), 8, 3, GOLD);
    }
    canvas.rounded(corner - at(2, 2), 64, 56, 3, INK);
    canvas.rect(corner, 60, 52, TEAL);
    canvas.rect(corner, 60, 12, MINT);
    canvas.rect(corner + at(0, 12), 60, 2, INK);
    canvas.rect(corner + at(24, 0), 12, 52, GOLD);
}
