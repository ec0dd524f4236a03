//! The score, the clock, the race, hints and the results.

use crate::games::hop::rules::{Course, Hopper, Motion, Rival, Round};
use crate::graphics::character::{Face, LIVERIES, Pose};
use crate::graphics::palette::*;
use crate::graphics::widgets::{HEADING, HINTS_TOP, QUIET, TEXT};
use crate::graphics::{Canvas, MARGIN, MIDDLE, Pen, SIZE, at, label, seconds};

/// What the round itself does not know.
#[derive(Clone, Copy)]
pub struct Captions {
    pub has_records: bool,
    pub best: Option<u32>,
    /// The name of the policy that is being watched.
    pub policy: &'static str,
}
pub fn draw(canvas: &mut Canvas<'_>, round: &Round, captions: Captions, is_at_fork: bool) {
    if round.over.is_some() || round.is_handing_over {
        return draw_results(canvas, round, captions);
    }
    let hopper = &round.hopper;
    if canvas.shows(MARGIN..40) {
        let headline =
            if round.rules.is_timed() { seconds(round.clock) } else { label!("{}", hopper.score) };
        canvas.text(&headline, at(MARGIN + 4, MARGIN + 4), Pen::new(WHITE).large().outlined());
        let corner = match (round.first_score, captions.best) {
            _ if round.rules.is_watched => Some(label!("{}", captions.policy)),
            (Some(score), _) => Some(label!("To beat: {score}")),
            _ if round.rules.rival == Some(Rival::Friend) => Some(label!("Red's run")),
            _ if round.rules.is_timed() => {
                Some(label!("{}/{}", hopper.stance.index, Course::SPRINT_JUMPS))
            }
            (_, best) => best.map(|best| label!("Best {best}")),
        };
        if let Some(text) = corner {
            canvas.tag(&text, at(SIZE, MARGIN + 4), CREAM);
        }
    }
    if hopper.stance.combo > 1 {
        canvas.tag(&label!("★ {} in a row", hopper.stance.combo), at(0, HINTS_TOP - 22), GOLD);
    }
    match (round.rules.is_watched, hopper.stance.index) {
        (true, 0) => canvas.hints(&[("B", "Stop watching")], HINTS_TOP),
        (true, _) => {}
        (_, 0) if hopper.charge_ms.is_some() => canvas.hints(&[("A", "Let go to jump")], HINTS_TOP),
        (_, 0) if hopper.motion == Motion::Standing => {
            canvas.hints(&[("A", "Hold to crouch")], HINTS_TOP)
        }
        _ if round.rules.is_timed() => draw_track(canvas, hopper, round.ghost.as_ref()),
        _ if is_at_fork && hopper.motion == Motion::Standing => {
            canvas.hints(&[("◀ ▶", "Choose"), ("X", "Odds")], HINTS_TOP)
        }
        _ => {}
    }
}

fn draw_track(canvas: &mut Canvas<'_>, hopper: &Hopper, ghost: Option<&Hopper>) {
    const Y: i32 = SIZE - MARGIN - 4;
    if !canvas.shows(Y - 20..SIZE) {
        return;
    }
    canvas.meter(at(13, Y - 1), 212, 3, 7 * hopper.stance.index as i32, GOLD);
    for (team, racer) in [(1, ghost), (0, Some(hopper))] {
        if let Some(racer) = racer {
            Pose::standing(team, 1, Face::Idle)
                .draw(canvas, at(14 + 7 * racer.stance.index as i32, Y - 2));
        }
    }
}

fn draw_results(canvas: &mut Canvas<'_>, round: &Round, captions: Captions) {
    let hopper = &round.hopper;
    let top = 8 - (8 - round.over.unwrap_or(8).min(8) as i32).pow(2);
    let fault = if hopper.has_overshot() { "Too far!" } else { "Too short!" };
    let heading = match (round.rules.rival, round.first_score) {
        _ if round.is_handing_over => label!("Blue's turn"),
        (_, Some(first)) if first == hopper.score => label!("A draw!"),
        (_, Some(first)) => label!("{} wins!", LIVERIES[usize::from(hopper.score > first)].name),
        _ if round.is_record => label!("New best!"),
        (Some(_), _) if round.was_home => label!("You win!"),
        (Some(Rival::Cpu), _) => label!("CPU wins"),
        (Some(Rival::Twin), _) => label!("Twin wins"),
        _ if round.was_home => label!("Finished!"),
        _ => label!("{fault}"),
    };
    let headline = match round.first_score {
        Some(first) => label!("{first} - {}", hopper.score),
        None if round.is_handing_over => label!("Red: {}", hopper.score),
        None if round.rules.is_timed() => seconds(round.clock),
        None => label!("{}", hopper.score),
    };
    let note = match (round.rules.is_timed(), captions.best) {
        _ if round.was_coached && captions.has_records => {
            label!("Coached, so it sets no record")
        }
        (false, _) if round.is_record && !round.was_home => label!("{fault}"),
        (false, Some(best)) => label!("Best {best}"),
        (true, Some(best)) => label!("Best {}   Falls {}", seconds(best), hopper.falls),
        (true, None) => label!("Your falls: {}", hopper.falls),
        (false, None) => label!(""),
    };
    canvas.panel(at(14, top), SIZE - 28, if note.is_empty() { 88 } else { 104 });
    canvas.text(&heading, at(MIDDLE, top + 9), HEADING);
    canvas.text(&headline, at(MIDDLE, top + 39), Pen::new(WHITE).large().centred());
    let detail = match round.first_score {
        Some(_) => label!("Red - Blue"),
        None => label!("Platforms {}   Perfects {}", hopper.stance.index, hopper.perfects),
    };
    canvas.text(&detail, at(MIDDLE, top + 67), TEXT.centred());
    canvas.text(&note, at(MIDDLE, top + 84), QUIET.centred());
    canvas.hints(
        if round.is_handing_over { &[("A", "Ready")] } else { &[("A", "Again"), ("B", "Menu")] },
        HINTS_TOP,
    );
}
