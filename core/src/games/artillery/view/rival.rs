//! A tour's rival: its face, and its lines before and after the fight.

use lob_stages::artillery::ArtilleryRival;

use super::art;
use super::camera::BattleViewport;
use crate::games::artillery::content::{Habit, rival_outfit};
use crate::games::artillery::rules::{Battle, Weapon, spot};
use crate::games::common::layout::Layout;
use crate::graphics::character::{Face, LIVERIES, Pose};
use crate::graphics::palette::*;
use crate::graphics::widgets::{ADVICE_WIDTH, QUIET, TEXT};
use crate::graphics::{Area, Canvas, MIDDLE, Outfit, Pen, SIZE, at, label, wave};

pub const HEIGHT: i32 = 62;
const WORDS_LEFT: i32 = 56;
const PRIZE_HEIGHT: i32 = 44;

/// What a team wears in place of its livery's own hat.
pub fn outfit(battle: &Battle, team: usize) -> Option<Outfit> {
    if team == 1 { battle.rival().map(rival_outfit) } else { None }
}

pub fn draw_greeting(canvas: &mut Canvas<'_>, battle: &Battle, top: i32, ticks: i32) {
    if let Some(rival) = battle.rival() {
        draw_line(canvas, rival, &rival.before, Face::Glad, top, ticks);
    }
}

/// Draws a beaten rival's last line, and the prizes.
pub fn draw_defeat(canvas: &mut Canvas<'_>, battle: &Battle, ticks: i32) {
    if let Some(rival) = battle.rival().filter(|_| battle.has_won(0)) {
        draw_line(canvas, rival, &rival.after, Face::Hurt, 4, ticks);
        draw_prizes(canvas, rival);
    }
}

/// Marks what [`draw_defeat`] covers as taken.
pub fn take_room(battle: &Battle, layout: &mut Layout) {
    if let Some(rival) = battle.rival().filter(|_| battle.has_won(0)) {
        let height = 6 + HEIGHT + PRIZE_HEIGHT * rival.prizes.len() as i32;
        layout.take(Area::new(at(0, 0), SIZE, height));
    }
}

#[inline(never)]
fn draw_prizes(canvas: &mut Canvas<'_>, rival: &ArtilleryRival) {
    for (index, weapon) in rival.prizes.iter().copied().map(Weapon::from).enumerate() {
        let top = 6 + HEIGHT + PRIZE_HEIGHT * index as i32;
        if canvas.shows(top..top + PRIZE_HEIGHT) {
            canvas.panel(at(6, top), SIZE - 12, PRIZE_HEIGHT - 2);
            let name = label!("Yours to keep: {}", weapon.info().name);
            let pen = Pen::new(GOLD).centred();
            canvas.icon(art::icon(weapon), at(MIDDLE - pen.width(&name) / 2 - 2, top + 12));
            canvas.text(&name, at(MIDDLE + 10, top + 6), pen);
            canvas.advice(weapon.info().about, at(MIDDLE, top + 23), TEXT.centred(), ADVICE_WIDTH);
        }
    }
}

#[inline(never)]
fn draw_line(
    canvas: &mut Canvas<'_>,
    rival: &ArtilleryRival,
    line: &str,
    face: Face,
    top: i32,
    ticks: i32,
) {
    // A tall hat stands out of the panel.
    if !canvas.shows(top - 12..top + HEIGHT) {
        return;
    }
    canvas.panel(at(6, top), SIZE - 12, HEIGHT);
    let squash = wave(ticks * 4, 1).max(0);
    Pose { outfit: Some(rival_outfit(rival)), scale: 2, squash, ..Pose::standing(1, 1, face) }
        .draw(canvas, at(30, top + HEIGHT - 10));
    canvas.text(&rival.name, at(WORDS_LEFT, top + 7), Pen::new(LIVERIES[1].ink));
    let habit = Habit::from(rival.habit);
    if habit != Habit::STEADY {
        canvas.text(habit.info().name, at(SIZE - 14, top + 7), QUIET.right());
    }
    canvas.lines(line, at(WORDS_LEFT, top + 25), TEXT);
}

/// Draws the link between the twins, for as long as they can heal each other.
pub fn draw_link(canvas: &mut Canvas<'_>, battle: &Battle, viewport: BattleViewport, ticks: i32) {
    const BEADS: i32 = 8;
    let Some([one, other]) = battle.linked_twins() else { return };
    let apart = other.middle() - one.middle();
    for bead in 1..BEADS {
        let along =
            spot(apart.x * bead / BEADS, apart.y * bead / BEADS + wave(8 * bead + 2 * ticks, 3));
        let place = viewport.to_screen(one.middle() + along);
        canvas.dot(place, 5, INK);
        canvas.dot(place, 3, MINT);
    }
}
