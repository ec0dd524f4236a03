//! The title screen.

use super::logo;
use crate::games::common::GameId;
use crate::graphics::palette::*;
use crate::graphics::scenery::{Backdrop, DOMES, Heavens, PEAKS, Skyline};
use crate::graphics::widgets::HINTS_TOP;
use crate::graphics::{Canvas, Pen, SIZE, at};
use crate::menu::Cursor;

pub static DUSK: Backdrop = Backdrop {
    sky: [NAVY, MAUVE, PEACH],
    heavens: Heavens::Twilight,
    light: CREAM,
    cloud: ROSE,
    far: Skyline {
        profile: &PEAKS,
        tops: &[(20, 58), (150, 70), (95, 44), (280, 52), (400, 66), (345, 38), (465, 40)],
        foot: 196,
        shade: PLUM,
        lit: MAUVE,
        haze: 3,
    },
    near: Skyline {
        profile: &DOMES,
        tops: &[(40, 30), (170, 22), (290, 34), (410, 24)],
        foot: 214,
        shade: NIGHT,
        lit: NIGHT,
        haze: 0,
    },
};

pub fn draw(canvas: &mut Canvas<'_>, cursor: Cursor, ticks: i32) {
    DUSK.draw(canvas, at(ticks, 0), 0, ticks);
    logo::draw(canvas, 52, ticks);
    canvas.menu(GameId::ALL, |game| game.title(), cursor.0, 131, ticks);
    canvas.hints(&[("A", "Play"), ("X", "Records"), ("Y", "Settings")], HINTS_TOP);
}

/// Over a game that the CPU is showing off.
pub fn draw_invitation(canvas: &mut Canvas<'_>, ticks: i32) {
    canvas.rect(at(0, HINTS_TOP - 25), SIZE, SIZE, INK);
    canvas.text("LOB", at(10, HINTS_TOP - 13), Pen::new(GOLD).large());
    let pen = Pen::new(if ticks & 63 < 44 { CREAM } else { STONE });
    canvas.text("Press any button", at(SIZE - 10, HINTS_TOP - 7), pen.right());
}
