//! How a match ended.

use crate::games::artillery::rules::{Battle, Ending};
use crate::graphics::character::{Face, LIVERIES, Pose};
use crate::graphics::palette::*;
use crate::graphics::widgets::{HEADING, HINTS_TOP, QUIET, ROW, TEXT};
use crate::graphics::{Canvas, MIDDLE, Pen, SIZE, at, label};

const TOP: i32 = 8;

pub fn draw(canvas: &mut Canvas<'_>, battle: &Battle, ending: Ending, shown_for: u32) {
    // It drops in from above.
    let top = TOP - (10 - shown_for.min(10) as i32).pow(2);
    draw_table(canvas, battle, ending, top);
}

fn draw_table(canvas: &mut Canvas<'_>, battle: &Battle, ending: Ending, top: i32) {
    const HITS_X: i32 = 134;
    const DAMAGE_X: i32 = 194;
    let height = 61 + ROW * battle.teams.len() as i32;
    canvas.panel(at(10, top), SIZE - 20, height);
    // Otherwise it would seem to end for no reason, with more than one team standing.
    if battle.teams_standing() > 1 {
        let why = if ending == Ending::Draw {
            "High tide, and health is level"
        } else {
            "High tide: most health wins"
        };
        canvas.tag(why, at(MIDDLE, top + height + 4), CREAM);
    }
    match ending {
        Ending::Winner(team) => canvas.text(
            &label!("{} wins!", LIVERIES[team].name),
            at(MIDDLE, top + 9),
            Pen::new(LIVERIES[team].tint[1]).large().outlined().centred(),
        ),
        _ => canvas.text("A draw!", at(MIDDLE, top + 9), HEADING),
    }
    canvas.text(&label!("{} turns", battle.turn), at(20, top + 39), QUIET);
    canvas.text("Hits", at(HITS_X, top + 39), QUIET.centred());
    canvas.text("Damage", at(DAMAGE_X, top + 39), QUIET.centred());
    for (index, team) in battle.teams.iter().enumerate() {
        let y = top + 60 + ROW * index as i32;
        if canvas.shows(y - 6..y + 16) {
            let face = if ending == Ending::Winner(index) { Face::Glad } else { Face::Hurt };
            Pose::standing(index, 1, face).draw(canvas, at(28, y + 12));
            canvas.text(LIVERIES[index].name, at(43, y), Pen::new(LIVERIES[index].ink));
            canvas.text(
                &label!("{}/{}", team.stats.hits, team.stats.shots),
                at(HITS_X, y),
                TEXT.centred(),
            );
            canvas.text(&label!("{}", team.stats.damage), at(DAMAGE_X, y), TEXT.centred());
        }
    }
    canvas.hints(&[("A", "Rematch"), ("B", "Menu")], HINTS_TOP);
}
