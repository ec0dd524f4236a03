//! The score, the clock, the race, hints and the results.

use super::pages::POLICIES;
use crate::clock::seconds;
use crate::games::hop::play::{Mode, Play};
use crate::games::hop::rules::{Course, Hopper, Motion};
use crate::graphics::character::{Face, LIVERIES, Pose};
use crate::graphics::palette::*;
use crate::graphics::widgets::{HEADING, HINTS_TOP, QUIET, TEXT};
use crate::graphics::{Canvas, MARGIN, MIDDLE, Pen, SIZE, at, label};

/// `best` is the record for this mode.
pub fn draw(canvas: &mut Canvas<'_>, play: &Play, best: Option<u32>, is_at_fork: bool) {
    if play.over.is_some() || play.is_handing_over {
        return draw_results(canvas, play, best);
    }
    let hopper = &play.hopper;
    if canvas.shows(MARGIN..40) {
        let headline =
            if play.mode.is_timed() { seconds(play.clock) } else { label!("{}", hopper.score) };
        canvas.text(&headline, at(MARGIN + 4, MARGIN + 4), Pen::new(WHITE).large().outlined());
        let corner = match (play.mode, play.first_score, best) {
            (Mode::Watch(policy), ..) => {
                POLICIES.iter().find(|entry| entry.1 == policy).map(|entry| label!("{}", entry.0))
            }
            (_, Some(score), _) => Some(label!("To beat: {score}")),
            (Mode::PassAndPlay, ..) => Some(label!("Red's run")),
            (Mode::Endless, _, Some(best)) => Some(label!("Best {best}")),
            _ if play.mode.is_timed() => {
                Some(label!("{}/{}", hopper.stance.index, Course::SPRINT_JUMPS))
            }
            _ => None,
        };
        if let Some(text) = corner {
            canvas.tag(&text, at(SIZE, MARGIN + 4), CREAM);
        }
    }
    if hopper.stance.combo > 1 {
        canvas.tag(&label!("★ {} in a row", hopper.stance.combo), at(0, HINTS_TOP - 22), GOLD);
    }
    match (play.mode, hopper.stance.index) {
        (Mode::Watch(_), 0) => canvas.hints(&[("B", "Stop watching")], HINTS_TOP),
        (Mode::Watch(_), _) => {}
        (_, 0) if hopper.charge_ms.is_some() => canvas.hints(&[("A", "Let go to jump")], HINTS_TOP),
        (_, 0) if hopper.motion == Motion::Standing => {
            canvas.hints(&[("A", "Hold to crouch")], HINTS_TOP)
        }
        _ if play.mode.is_timed() => draw_track(canvas, hopper, play.ghost.as_ref()),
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

fn draw_results(canvas: &mut Canvas<'_>, play: &Play, best: Option<u32>) {
    let hopper = &play.hopper;
    let top = 8 - (8 - play.over.unwrap_or(8).min(8) as i32).pow(2);
    let fault = if hopper.has_overshot() { "Too far!" } else { "Too short!" };
    let heading = match (play.mode, play.first_score) {
        _ if play.is_handing_over => label!("Blue's turn"),
        (_, Some(first)) if first == hopper.score => label!("A draw!"),
        (_, Some(first)) => label!("{} wins!", LIVERIES[usize::from(hopper.score > first)].name),
        _ if play.is_record => label!("New best!"),
        (Mode::Race(_) | Mode::Twin, _) if play.was_home => label!("You win!"),
        (Mode::Race(_), _) => label!("CPU wins"),
        (Mode::Twin, _) => label!("Twin wins"),
        _ if play.was_home => label!("Finished!"),
        _ => label!("{fault}"),
    };
    let headline = match play.first_score {
        Some(first) => label!("{first} - {}", hopper.score),
        None if play.is_handing_over => label!("Red: {}", hopper.score),
        None if play.mode.is_timed() => seconds(play.clock),
        None => label!("{}", hopper.score),
    };
    let note = match (play.mode, best) {
        _ if play.was_coached && matches!(play.mode, Mode::Endless | Mode::Sprint) => {
            label!("Coached, so it sets no record")
        }
        (Mode::Endless, _) if play.is_record && !play.was_home => label!("{fault}"),
        (Mode::Endless, Some(best)) => label!("Best {best}"),
        (Mode::Sprint, Some(best)) => label!("Best {}   Falls {}", seconds(best), hopper.falls),
        _ if play.mode.is_timed() => label!("Your falls: {}", hopper.falls),
        _ => label!(""),
    };
    canvas.panel(at(14, top), SIZE - 28, if note.is_empty() { 88 } else { 104 });
    canvas.text(&heading, at(MIDDLE, top + 9), HEADING);
    canvas.text(&headline, at(MIDDLE, top + 39), Pen::new(WHITE).large().centred());
    let detail = match play.first_score {
        Some(_) => label!("Red - Blue"),
        None => label!("Platforms {}   Perfects {}", hopper.stance.index, hopper.perfects),
    };
    canvas.text(&detail, at(MIDDLE, top + 67), TEXT.centred());
    canvas.text(&note, at(MIDDLE, top + 84), QUIET.centred());
    canvas.hints(
        if play.is_handing_over { &[("A", "Ready")] } else { &[("A", "Again"), ("B", "Menu")] },
        HINTS_TOP,
    );
}
