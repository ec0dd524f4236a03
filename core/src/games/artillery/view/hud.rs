//! The HUD round the edge of the screen: wind, teams, weapon, aim, charge and time.

use super::camera::BattleViewport;
use super::readings::{draw_clock, rounds};
use super::{art, tray};
use crate::games::artillery::controls::Controls;
use crate::games::artillery::rules::{
    Battle, BattleFormat, BattlePhase, FULL_CHARGE_MS, Order, RETREAT_TICKS, STAMINA, TeamPlayer,
};
use crate::games::common::ghost::GhostNote;
use crate::games::common::layout::Layout;
use crate::games::common::runs::HUD_AREA;
use crate::games::common::wind_gauge;
use crate::graphics::character::LIVERIES;
use crate::graphics::palette::*;
use crate::graphics::widgets::QUIET;
use crate::graphics::{Area, Canvas, MARGIN, Pen, SIZE, at, label};

const CORNER_WIDTH: i32 = 65;
const CORNER_HEIGHT: i32 = wind_gauge::HEIGHT;
const BAR_HEIGHT: i32 = 21;
pub const BAR_TOP: i32 = SIZE - MARGIN - BAR_HEIGHT;
pub const GHOST_TAG_TOP: i32 = MARGIN + CORNER_HEIGHT + 1;
const METER_LEFT: i32 = 80;
const METER_WIDTH: i32 = 128;

/// The row from which the bar or the tray hides the world.
pub fn covers_from(battle: &Battle, controls: &Controls) -> i32 {
    match controls.tray {
        Some(_) => tray::top(battle),
        None if battle.is_aiming(battle.active) => BAR_TOP,
        None => SIZE,
    }
}

/// Marks the rows of the HUD as taken.
pub fn take_room(battle: &Battle, controls: &Controls, layout: &mut Layout) {
    let bottom = if battle.perks.is_some() { HUD_AREA.bottom } else { MARGIN + CORNER_HEIGHT + 1 };
    layout.take(Area::new(at(0, 0), SIZE, bottom));
    if battle.has_ghost {
        layout.take(GhostNote::tag_area(GHOST_TAG_TOP));
    }
    layout.take(Area::new(at(0, covers_from(battle, controls).min(BAR_TOP)), SIZE, SIZE));
}

/// Draws the wind and the scores. `answer` is the solver's shot, on the range.
pub fn draw_top(canvas: &mut Canvas<'_>, battle: &Battle, answer: Option<Order>) {
    if canvas.shows(MARGIN..MARGIN + CORNER_HEIGHT) {
        draw_wind(canvas, battle.world.wind);
        if battle.perks.is_none() {
            draw_score_corner(canvas, battle, answer);
        }
    }
}

/// Draws the tray or the bar. Both are hidden during a shot, so that nothing happens behind them.
pub fn draw_foot(
    canvas: &mut Canvas<'_>,
    battle: &Battle,
    controls: &Controls,
    answer: Option<Order>,
    guide_ms: Option<u32>,
) {
    match controls.tray {
        Some(cell) => tray::draw(canvas, battle, cell),
        None if canvas.shows(BAR_TOP..SIZE) && battle.is_aiming(battle.active) => {
            draw_bar(canvas, battle, answer, guide_ms)
        }
        None => {}
    }
}

/// Tells a person to run, while they can and their fighter is in view.
pub fn draw_retreat(canvas: &mut Canvas<'_>, battle: &Battle, viewport: BattleViewport) {
    let is_new_to_it = battle.stage().is_some_and(|stage| stage.has_guide);
    if canvas.shows(BAR_TOP..SIZE)
        && battle.can_retreat()
        && battle.team().player == TeamPlayer::Person
        && viewport.shows(battle.fighter().middle())
        && !is_new_to_it
    {
        let left = i32::from(battle.retreat_ticks) * 60 / i32::from(RETREAT_TICKS);
        canvas.tag("◀ ▶ Run!", at(0, BAR_TOP + 8), CREAM);
        canvas.meter(at(64, BAR_TOP + 11), 60, 4, left, SKY);
    }
}

fn draw_wind(canvas: &mut Canvas<'_>, wind: i32) {
    canvas.plate(at(MARGIN, MARGIN), CORNER_WIDTH, CORNER_HEIGHT);
    wind_gauge::draw(canvas, MARGIN + CORNER_WIDTH / 2, &label!("Wind {}", wind.abs() / 10), wind);
}

/// Draws the top right corner: the teams' health, the wave, a puzzle's shots, or the range's hits
/// or answer.
fn draw_score_corner(canvas: &mut Canvas<'_>, battle: &Battle, answer: Option<Order>) {
    let left = SIZE - MARGIN - CORNER_WIDTH;
    let middle = left + CORNER_WIDTH / 2;
    canvas.plate(at(left, MARGIN), CORNER_WIDTH, CORNER_HEIGHT);
    let stats = battle.teams[0].stats;
    let (upper, lower, colour) = match (battle.format, answer) {
        (BattleFormat::Match { .. }, _) => return draw_teams(canvas, battle, left + 3),
        (BattleFormat::Stage, _) if !battle.is_puzzle() => {
            return draw_teams(canvas, battle, left + 3);
        }
        (BattleFormat::Survival(wave), _) => {
            (label!("Wave {}", wave.min(99)), label!("★ {}", battle.beaten), CREAM)
        }
        (BattleFormat::Stage, _) => (label!("Shots"), label!("{}", stats.shots), CREAM),
        (BattleFormat::Range, Some(order)) => {
            let arrow = if order.facing < 0 { '◀' } else { '▶' };
            (
                label!("{arrow} {}°", order.elevation),
                label!("{}%", order.charge_ms * 100 / FULL_CHARGE_MS),
                LIME,
            )
        }
        (BattleFormat::Range, None) => {
            (label!("Hits"), label!("{}/{}", stats.hits.min(999), stats.shots.min(999)), CREAM)
        }
    };
    canvas.text(&upper, at(middle, MARGIN + 3), Pen::new(colour).centred());
    canvas.text(&lower, at(middle, MARGIN + 16), Pen::new(colour).centred());
}

fn draw_teams(canvas: &mut Canvas<'_>, battle: &Battle, left: i32) {
    let count = battle.teams.len() as i32;
    let width = CORNER_WIDTH - 8;

    let pitch = (CORNER_HEIGHT - 6) / count;
    for (team, livery) in LIVERIES.iter().enumerate().take(battle.teams.len()) {
        let full = match battle.stage() {
            Some(stage) => stage.full_health[team],
            None => battle.preset.info().health * battle.world.fighters.len() as i32 / count,
        };
        let filled = ((battle.health(team) * width + full - 1) / full).min(width);
        canvas.meter(
            at(left, MARGIN + 3 + pitch * team as i32),
            width,
            pitch - 2 - i32::from(count == 2) * 2,
            filled,
            livery.tint[1],
        );
    }
}

fn draw_bar(
    canvas: &mut Canvas<'_>,
    battle: &Battle,
    answer: Option<Order>,
    guide_ms: Option<u32>,
) {
    let fighter = battle.fighter();
    let text_top = BAR_TOP + 5;
    canvas.rect(at(0, BAR_TOP), SIZE, SIZE - BAR_TOP, INK);
    canvas.rounded(at(MARGIN + 2, BAR_TOP + 2), 19, 17, 2, LIVERIES[fighter.team].tint[2]);
    canvas.icon(art::icon(fighter.weapon), at(MARGIN + 11, BAR_TOP + 10));
    canvas.text(&rounds(battle, fighter.weapon), at(MARGIN + 30, text_top), QUIET.centred());
    let is_right = answer.is_some_and(|order| {
        (order.facing, order.elevation) == (fighter.facing, fighter.elevation)
    });
    canvas.text(
        &label!("{}°", fighter.elevation),
        at(METER_LEFT - 3, text_top),
        Pen::new(if is_right { LIME } else { WHITE }).right(),
    );

    draw_clock(canvas, battle, text_top);
    if battle.phase == BattlePhase::Aim && (1..STAMINA).contains(&battle.stamina) {
        canvas.rect(at(METER_LEFT, BAR_TOP + 18), battle.stamina * METER_WIDTH / STAMINA, 2, SKY);
    }
    if !fighter.weapon.info().launch.is_charged() {
        let words = if battle.has_second_shot { "One more shot" } else { "Tap A to use it" };
        let place = at(METER_LEFT + METER_WIDTH / 2, text_top);
        return canvas.advice(words, place, QUIET.centred(), METER_WIDTH);
    }
    let length = |charge_ms: u32| (charge_ms * METER_WIDTH as u32 / FULL_CHARGE_MS) as i32;
    let filled = battle.charge_ms.map_or(0, length);
    canvas.rect(at(METER_LEFT, BAR_TOP + 5), METER_WIDTH, 10, SLATE);
    for (quarter, colour) in [CREAM, GOLD, ORANGE, RED].into_iter().enumerate() {
        let from = quarter as i32 * METER_WIDTH / 4;
        canvas.rect(at(METER_LEFT + from, BAR_TOP + 5), filled - from, 10, colour);
    }
    for tenth in 1..10 {
        canvas.rect(
            at(METER_LEFT + tenth * METER_WIDTH / 10, BAR_TOP + if tenth == 5 { 5 } else { 11 }),
            1,
            10,
            INK,
        );
    }
    // Beside the guide's mark, the last shot's would only mislead.
    let is_guided = battle.stage().is_some_and(|stage| stage.has_guide);
    let last_ms = fighter.last_charge_ms.filter(|_| !is_guided);
    let right_ms = answer.map(|order| order.charge_ms).or(guide_ms);
    for (charge_ms, colour) in [(last_ms, WHITE), (right_ms, LIME)] {
        if let Some(x) = charge_ms.map(|charge_ms| METER_LEFT + length(charge_ms)) {
            canvas.rect(at(x - 2, BAR_TOP + 2), 4, 15, INK);
            canvas.rect(at(x - 1, BAR_TOP + 2), 2, 15, colour);
        }
    }
}
