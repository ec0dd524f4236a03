//! The score, the clock, the race and hints.

use lob_stages::hop::HopStage;

use super::results::{Captions, draw_missions};
use super::rival;
use crate::games::common::ghost::{GhostNote, GhostStanding};
use crate::games::common::goal_counter;
use crate::games::common::layout::Layout;
use crate::games::hop::content::Mission;
use crate::games::hop::rules::{HopRival, HopRound, HopperMotion};
use crate::graphics::character::{Face, Pose};
use crate::graphics::palette::*;
use crate::graphics::sprites::hop as art;
use crate::graphics::widgets::{ADVICE_WIDTH, HINTS_TOP, TEXT};
use crate::graphics::{Area, Canvas, MARGIN, MIDDLE, Pen, SIZE, at, label, seconds};

/// The row under the score, at which a stage's advice or the missions start.
const ADVICE_TOP: i32 = 37;
const ADVICE_HEIGHT: i32 = 38;

/// Whether the player has yet to jump, and so is shown the advice or the missions.
fn is_waiting(round: &HopRound) -> bool {
    round.hopper.motion == HopperMotion::Standing && round.hopper.tally.jumps == 0
}

/// Marks the rows of the HUD as taken.
pub fn take_room(round: &HopRound, mission_count: usize, layout: &mut Layout) {
    let advice = match round.course.hint() {
        _ if !is_waiting(round) => 0,
        Some(_) => ADVICE_HEIGHT,
        None => 16 * mission_count as i32 + 4,
    };
    layout.take(Area::new(at(0, 0), SIZE, ADVICE_TOP + advice));
    // This leaves room for the warning about the odds, too.
    layout.take(Area::new(at(0, HINTS_TOP - 18), SIZE, SIZE));
}

pub fn draw(
    canvas: &mut Canvas<'_>,
    round: &HopRound,
    captions: Captions,
    missions: &[(Mission, bool)],
    ticks: i32,
) {
    let hopper = &round.hopper;
    let stage = round.course.stage();
    if canvas.shows(0..36) && round.perks.is_some() {
        draw_streak(canvas, round);
    } else if canvas.shows(0..36) {
        draw_score(canvas, round, ticks);
        match stage {
            Some(stage) => draw_goals(canvas, round, stage),
            None => draw_corner(canvas, round, captions),
        }
    }
    let is_waiting = is_waiting(round);
    if is_waiting
        && let Some(line) = round.course.hint()
        && canvas.shows(ADVICE_TOP..ADVICE_TOP + ADVICE_HEIGHT)
    {
        canvas.plate(
            at(8, ADVICE_TOP),
            SIZE - 16,
            if line.contains('\n') { ADVICE_HEIGHT } else { 21 },
        );
        canvas.advice(line, at(MIDDLE, ADVICE_TOP + 4), TEXT.centred(), ADVICE_WIDTH);
    }
    if is_waiting && hopper.charge_ms.is_none() {
        draw_missions(canvas, missions, hopper, ADVICE_TOP);
    }
}

/// Draws the prompt or the race's track at the foot of the screen. `cost_of_odds` is given while
/// the player is being warned of it.
pub fn draw_prompt(
    canvas: &mut Canvas<'_>,
    round: &HopRound,
    is_at_fork: bool,
    cost_of_odds: Option<&str>,
    ghost: Option<GhostNote>,
) {
    let hopper = &round.hopper;
    if let Some(cost) = cost_of_odds {
        canvas.tag(cost, at(MIDDLE, HINTS_TOP - 16), PEACH);
        return canvas.prompt(&[("X", "Show them anyway")], HINTS_TOP);
    }
    match (round.rules.is_watched, hopper.stance.index) {
        (true, 0) => canvas.prompt(&[("B", "Stop watching")], HINTS_TOP),
        (true, _) => {}
        (_, 0) if hopper.charge_ms.is_some() => {
            canvas.prompt(&[("A", "Let go to jump")], HINTS_TOP)
        }
        (_, 0) if hopper.motion == HopperMotion::Standing => {
            canvas.prompt(&[("A", "Hold to crouch")], HINTS_TOP)
        }
        _ if is_at_fork && hopper.motion == HopperMotion::Standing => {
            canvas.prompt(&[("◀ ▶", "Choose"), ("X", "Odds")], HINTS_TOP)
        }
        // A run's course is far longer than its jumps, unless it is a race.
        _ if round.perks.is_some() && round.ghost.is_none() => {}
        _ if round.rules.is_race() || round.course.stage().is_some() => {
            draw_track(canvas, round, ghost)
        }
        _ => {}
    }
}

/// Draws the perfects in a row, which add to a run's multiplier.
fn draw_streak(canvas: &mut Canvas<'_>, round: &HopRound) {
    let streak = round.hopper.stance.combo.min(99);
    if streak > 0 {
        canvas.plate(at(MARGIN, MARGIN), 66, 33);
        canvas.text("In a row", at(MARGIN + 33, MARGIN + 4), TEXT.centred());
        canvas.text(&label!("★ {streak}"), at(MARGIN + 33, MARGIN + 19), Pen::new(GOLD).centred());
    }
}

fn draw_score(canvas: &mut Canvas<'_>, round: &HopRound, ticks: i32) {
    let hopper = &round.hopper;
    let is_hot = hopper.has_fever && !round.rules.is_race();
    let headline =
        if round.rules.is_race() { seconds(round.clock) } else { label!("{}", hopper.score) };
    let colour = if is_hot { [GOLD, ORANGE][(ticks >> 3 & 1) as usize] } else { WHITE };
    let pen = Pen::new(colour).large();
    let stars = hopper.stance.combo.min(5) as i32;
    let after = at(MARGIN + 8 + pen.width(&headline), MARGIN + 4);
    let mut beside = 9 * stars;
    if is_hot {
        beside = beside.max(TEXT.width("x2"));
    }
    let right = if beside > 0 { after.x + beside + 3 } else { after.x };
    // No colour of text stands out from all four worlds' skies.
    canvas.plate(at(MARGIN, MARGIN), right - MARGIN, 30);
    canvas.text(&headline, at(MARGIN + 4, MARGIN + 4), pen);
    if is_hot {
        canvas.text("x2", after, Pen::new(GOLD));
    }
    for star in 0..stars {
        canvas.icon(&art::GLINT[0], after + at(4 + 9 * star, 18));
    }
}

fn draw_corner(canvas: &mut Canvas<'_>, round: &HopRound, captions: Captions) {
    let index = round.hopper.stance.index;
    let text = match round.first_score {
        _ if round.rules.is_watched => label!("{}", captions.policy),
        Some(score) => label!("To beat: {score}"),
        _ if round.rules.rival == Some(HopRival::Friend) => label!("Red's run"),
        _ if round.rules.is_race() => label!("{index}/{}", round.course.jumps()),
        _ if index == 0 => label!("Missions {}/{}", captions.missions_done, Mission::ALL.len()),
        _ => label!("Platform {index}"),
    };
    canvas.tag(&text, at(SIZE, MARGIN + 2), CREAM);
    if let Some(GhostNote { name, standing: GhostStanding::Race { platform, .. } }) =
        captions.records.ghost.filter(|_| !round.rules.is_race())
    {
        canvas.tag(&label!("{name} at {platform}"), at(SIZE, MARGIN + 18), ICE);
    } else if captions.records.no_record.is_some() {
        canvas.tag("No record", at(SIZE, MARGIN + 18), PEACH);
    } else if let Some(best) = captions.records.best
        && !round.rules.is_race()
    {
        canvas.tag(&label!("Best {best}"), at(SIZE, MARGIN + 18), GOLD);
    }
}

/// Draws the hearts, and the counter for a goal.
fn draw_goals(canvas: &mut Canvas<'_>, round: &HopRound, stage: &HopStage) {
    for heart in 0..u32::from(stage.hearts) {
        let frame = usize::from(heart >= round.hearts());
        canvas.icon(&art::HEART[frame], at(SIZE - 12 - 15 * heart as i32, 11));
    }
    if let Some((words, colour)) = round.stage_report().as_ref().and_then(goal_counter::words) {
        canvas.tag(&words, at(SIZE, 22), colour);
    }
}

/// Draws the bar that shows how far along the course each racer is.
fn draw_track(canvas: &mut Canvas<'_>, round: &HopRound, ghost: Option<GhostNote>) {
    const Y: i32 = SIZE - MARGIN - 4;
    const LENGTH: i32 = 210;
    if !canvas.shows(Y - 26..SIZE) {
        return;
    }
    let along = |index: u32| LENGTH * index as i32 / round.course.jumps() as i32;
    canvas.meter(at(13, Y - 1), LENGTH + 2, 3, along(round.hopper.stance.index), GOLD);
    if let Some(GhostNote { standing: GhostStanding::Race { platform, .. }, .. }) = ghost {
        let soles = at(14 + along(platform.min(round.course.jumps())), Y - 2);
        Pose::standing(0, 1, Face::Idle).draw_ghost(canvas, soles);
    }
    let own = (round.ghost.is_some() || ghost.is_some()).then_some((0, &round.hopper));
    for (team, racer) in round.ghost.iter().map(|rival| (1, rival)).chain(own) {
        let outfit = rival::outfit(round).filter(|_| team == 1);
        Pose { outfit, ..Pose::standing(team, 1, Face::Idle) }
            .draw(canvas, at(14 + along(racer.stance.index), Y - 2));
    }
}
