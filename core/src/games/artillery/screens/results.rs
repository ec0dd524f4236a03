//! The results screens of a match and of Survival.

use crate::games::artillery::rules::{Battle, BattleFormat, Ending, MAX_TEAMS, Setup};
use crate::games::common::RecordNotes;
use crate::graphics::character::{Face, LIVERIES, Pose};
use crate::graphics::palette::*;
use crate::graphics::widgets::{HEADING, HINTS_TOP, QUIET, ROW, TEXT};
use crate::graphics::{Canvas, Label, MIDDLE, Pen, SIZE, at, label};

const TOP: i32 = 8;

/// Returns the top of the panel, which drops in from above.
fn panel_top(shown_for: u32) -> i32 {
    TOP - (10 - shown_for.min(10) as i32).pow(2)
}

/// Draws a match's results. `series` is each team's wins, in a best of three.
pub fn draw_match(
    canvas: &mut Canvas<'_>,
    battle: &Battle,
    ending: Ending,
    series: Option<[u8; MAX_TEAMS]>,
    shown_for: u32,
) {
    let top = panel_top(shown_for);
    draw_table(canvas, battle, ending, top);
    let Some(wins) = series else {
        return canvas.hints(&[("A", "Rematch"), ("B", "Menu")], HINTS_TOP);
    };
    let below = top + 65 + ROW * battle.teams.len() as i32;
    let (words, next) = match wins.iter().position(|&wins| wins == Setup::SERIES_WINS) {
        Some(team) => (label!("{} takes the series!", LIVERIES[team].name), "New series"),
        None if battle.teams.len() == 2 => {
            (label!("The series is {} to {}", wins[0], wins[1]), "Next match")
        }
        None => {
            let mut words = label!("Wins:");
            for (livery, wins) in LIVERIES.iter().zip(&wins[..battle.teams.len()]) {
                _ = words.push_str(&label!(" {} {wins}", livery.name));
            }
            (words, "Next match")
        }
    };
    canvas.tag(&words, at(MIDDLE, below), GOLD);
    canvas.hints(&[("A", next), ("B", "Menu")], HINTS_TOP);
}

pub fn draw_survival(
    canvas: &mut Canvas<'_>,
    battle: &Battle,
    records: RecordNotes,
    shown_for: u32,
) {
    let BattleFormat::Survival(wave) = battle.format else { return };
    let top = panel_top(shown_for);
    canvas.panel(at(16, top), SIZE - 32, 111);
    canvas.text("Overrun!", at(MIDDLE, top + 9), HEADING);
    canvas.text(
        &label!("{} beaten", battle.beaten),
        at(MIDDLE, top + 39),
        Pen::new(WHITE).large().centred(),
    );
    canvas.text(
        &label!("Wave {wave}, after {}", turns(battle)),
        at(MIDDLE, top + 70),
        TEXT.centred(),
    );
    let (note, colour) = match records {
        RecordNotes { no_record: Some(reason), .. } => (label!("{reason}"), PEACH),
        RecordNotes { is_new_best: true, .. } => (label!("★ A new best!"), GOLD),
        RecordNotes { best: Some(best), .. } => (label!("Best: {best}"), MIST),
        RecordNotes { best: None, .. } => (label!("Beat one to set a record"), MIST),
    };
    canvas.text(&note, at(MIDDLE, top + 89), Pen::new(colour).centred());
    canvas.hints(&[("A", "Again"), ("B", "Menu")], HINTS_TOP);
}

fn turns(battle: &Battle) -> Label {
    label!("{} turn{}", battle.turn, if battle.turn == 1 { "" } else { "s" })
}

fn draw_table(canvas: &mut Canvas<'_>, battle: &Battle, ending: Ending, top: i32) {
    const HITS_X: i32 = 134;
    const DAMAGE_X: i32 = 194;
    let height = 61 + ROW * battle.teams.len() as i32;
    canvas.panel(at(10, top), SIZE - 20, height);

    match ending {
        Ending::Winner(team) => canvas.text(
            &label!("{} wins!", LIVERIES[team].name),
            at(MIDDLE, top + 9),
            Pen::new(LIVERIES[team].tint[1]).large().outlined().centred(),
        ),
        _ => canvas.text("A draw!", at(MIDDLE, top + 9), HEADING),
    }
    canvas.text(&turns(battle), at(20, top + 39), QUIET);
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
}
