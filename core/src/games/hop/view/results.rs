//! The results screen of a mode, and the list of missions.

use super::notices::miss_label;
use crate::games::common::RecordNotes;
use crate::games::hop::content::Mission;
use crate::games::hop::rules::{HopRival, HopRound, Hopper, HopperMotion};
use crate::graphics::character::LIVERIES;
use crate::graphics::palette::*;
use crate::graphics::widgets::{HEADING, HINTS_TOP, QUIET, TEXT};
use crate::graphics::{Canvas, MIDDLE, Pen, SIZE, at, label, seconds};

/// What the HUD and the results show that the round itself does not know.
#[derive(Clone, Copy)]
pub struct Captions {
    pub records: RecordNotes,
    pub missions_done: u32,
    /// The name of the policy that is being watched.
    pub policy: &'static str,
}

pub fn draw_missions(
    canvas: &mut Canvas<'_>,
    missions: &[(Mission, bool)],
    hopper: &Hopper,
    top: i32,
) {
    let height = 16 * missions.len() as i32 + 4;
    if missions.is_empty() || !canvas.shows(top..top + height) {
        return;
    }
    canvas.plate(at(6, top), SIZE - 12, height);
    for (y, &(mission, is_done)) in (top + 4..).step_by(16).zip(missions) {
        if !canvas.shows(y..y + 14) {
            continue;
        }
        let pen = Pen::new(if is_done { LIME } else { CREAM });
        canvas.text(if is_done { "★" } else { "☆" }, at(10, y), pen);
        canvas.text(mission.info().name, at(25, y), pen);
        let (done, wanted) = hopper.progress(mission.info().feat);
        if (1..wanted).contains(&done) {
            canvas.text(&label!("{done}"), at(SIZE - 11, y), QUIET.right());
        }
    }
}

pub fn draw(
    canvas: &mut Canvas<'_>,
    round: &HopRound,
    captions: Captions,
    missions: &[(Mission, bool)],
) {
    // The console draws a stage's results.
    if round.course.stage().is_some() {
        return;
    }
    let hopper = &round.hopper;
    let RecordNotes { best, is_new_best, no_record, .. } = captions.records;
    let top = 3 - (8 - round.over.unwrap_or(8).min(8) as i32).pow(2);
    let fault = match hopper.motion {
        HopperMotion::Falling(fall, _) => miss_label(fall.miss),
        _ => label!(""),
    };
    let heading = match (round.rules.rival, round.first_score) {
        _ if round.handing_over.is_some() => label!("Blue's turn"),
        (_, Some(first)) if first == hopper.score => label!("A draw!"),
        (_, Some(first)) => label!("{} wins!", LIVERIES[usize::from(hopper.score > first)].name),
        _ if is_new_best => label!("New best!"),
        (Some(_), _) if round.has_reached_finish => label!("You win!"),
        (Some(HopRival::Cpu), _) => label!("CPU wins"),
        (Some(HopRival::Twin), _) => label!("Twin wins"),
        _ if round.has_reached_finish => label!("Finished!"),
        _ => label!("Down you go"),
    };
    let headline = match round.first_score {
        Some(first) => label!("{first} - {}", hopper.score),
        None if round.handing_over.is_some() => label!("Red: {}", hopper.score),
        None if round.rules.is_race() => seconds(round.clock),
        None => label!("{}", hopper.score),
    };
    let note = match (no_record, round.rules.is_race(), best.filter(|_| !is_new_best)) {
        (Some(why), ..) => label!("{why}"),
        (_, false, Some(best)) => label!("{fault}   Best {best}"),
        (_, true, Some(best)) => label!("Best {}   Falls {}", seconds(best), hopper.tally.falls),
        (_, true, None) => label!("Your falls: {}", hopper.tally.falls),
        (_, false, None) => fault,
    };
    canvas.panel(at(6, top), SIZE - 12, if note.is_empty() { 86 } else { 102 });
    draw_missions(canvas, missions, hopper, top + 103);
    canvas.text(&heading, at(MIDDLE, top + 9), HEADING);
    canvas.text(&headline, at(MIDDLE, top + 37), Pen::new(WHITE).large().centred());
    let detail = match round.first_score {
        Some(_) => label!("Red - Blue"),
        None => label!("Platforms {}   Perfects {}", hopper.stance.index, hopper.tally.perfects),
    };
    canvas.text(&detail, at(MIDDLE, top + 64), TEXT.centred());
    canvas.text(&note, at(MIDDLE, top + 81), QUIET.centred());
    canvas.prompt(
        if round.handing_over.is_some() {
            &[("A", "Ready")]
        } else {
            &[("A", "Again"), ("B", "Menu")]
        },
        HINTS_TOP,
    );
}
