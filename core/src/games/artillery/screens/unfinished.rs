//! The offer to continue a match, with how it stands.

use crate::games::artillery::rules::Battle;
use crate::games::artillery::view::outfit;
use crate::graphics::character::{Face, LIVERIES, Pose};
use crate::graphics::widgets::{HINTS_TOP, TEXT};
use crate::graphics::{Canvas, MIDDLE, Pen, at, label};
use crate::menu::Cursor;

#[derive(Clone, Copy)]
pub enum Choice {
    Continue,
    Menu,
    Abandon,
}

pub const MENU: [(&str, Choice); 3] = [
    ("Continue", Choice::Continue),
    ("Something else", Choice::Menu),
    ("Abandon it", Choice::Abandon),
];

pub fn draw(canvas: &mut Canvas<'_>, battle: &Battle, cursor: Cursor, ticks: i32) {
    const TOP: i32 = 44;
    const APART: i32 = 48;
    canvas.sheet("Saved match", &battle.landscape.info().theme.backdrop, ticks);
    if canvas.shows(TOP..TOP + 82) {
        let line = match MENU[cursor.0].1 {
            Choice::Continue => match battle.rival() {
                Some(rival) => label!("Against {}, at turn {}.", rival.name, battle.turn),
                None => label!("It is at turn {}.", battle.turn),
            },
            Choice::Menu => label!("A new match will replace it."),
            Choice::Abandon => label!("It will be gone for good."),
        };
        canvas.text(&line, at(MIDDLE, TOP + 10), TEXT.centred());
        let first = MIDDLE - APART / 2 * (battle.teams.len() as i32 - 1);
        for (team, livery) in LIVERIES.iter().enumerate().take(battle.teams.len()) {
            let x = first + APART * team as i32;
            let health = battle.health(team);
            let face = if health > 0 { Face::Idle } else { Face::Hurt };
            Pose {
                outfit: outfit(battle, team),
                ..Pose::standing(team, if x > MIDDLE { -1 } else { 1 }, face)
            }
            .draw(canvas, at(x, TOP + 53));
            canvas.text(&label!("{health}"), at(x, TOP + 60), Pen::new(livery.ink).centred());
        }
    }
    canvas.menu(&MENU, |item| item.0, cursor.0, 128, ticks);
    canvas.hints(&[("A", "Choose"), ("B", "Back")], HINTS_TOP);
}
