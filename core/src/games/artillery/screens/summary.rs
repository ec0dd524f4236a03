//! How a saved match stands, for the page that offers to continue it.

use crate::games::artillery::rules::{Battle, BattleFormat};
use crate::games::artillery::view::outfit;
use crate::graphics::character::{Face, LIVERIES, Pose};
use crate::graphics::widgets::TEXT;
use crate::graphics::{Canvas, MIDDLE, Pen, at, label};

pub fn draw_sheet(canvas: &mut Canvas<'_>, battle: &Battle, ticks: i32) {
    let heading = if battle.rival().is_some() { "Saved fight" } else { "Saved match" };
    canvas.sheet(heading, &battle.landscape.info().theme.backdrop, ticks);
}

/// Draws the summary on its sheet. `line`, if given, replaces the sentence about the match.
pub fn draw(canvas: &mut Canvas<'_>, battle: &Battle, line: Option<&str>) {
    const TOP: i32 = 44;
    const APART: i32 = 48;
    if canvas.shows(TOP..TOP + 82) {
        let about = match (battle.rival(), battle.format) {
            (Some(rival), _) => label!("Against {}, at turn {}.", rival.name, battle.turn),
            (None, BattleFormat::Survival(wave)) => label!("Survival, at wave {wave}."),
            (None, _) => label!("It is at turn {}.", battle.turn),
        };
        canvas.text(line.unwrap_or(&about), at(MIDDLE, TOP + 10), TEXT.centred());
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
}
