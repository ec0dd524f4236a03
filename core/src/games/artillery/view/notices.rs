//! Words over the battle: whose turn it is, hints, and pointers to what is off the screen.

use super::camera::Frame;
use super::hud::BAR_TOP;
use crate::games::artillery::controls::Controls;
use crate::games::artillery::rules::{Battle, Format, Phase, Player, STAGES};
use crate::graphics::character::{Face, LIVERIES, Pose};
use crate::graphics::palette::*;
use crate::graphics::widgets::TEXT;
use crate::graphics::{Canvas, Colour, MARGIN, MIDDLE, Pen, SIZE, at, label};

/// Just under the readings at the top.
pub const TOP: i32 = 38;
const HINT_TOP: i32 = BAR_TOP - 20;
/// Distances are given in metres of this many pixels.
const METRE: i32 = 10;

pub fn draw(canvas: &mut Canvas<'_>, battle: &Battle, controls: &Controls, ticks: i32) {
    let is_person = battle.team().player == Player::Person;
    let is_first_shot = battle.team().stats.shots == 0;
    match (battle.phase, battle.format) {
        (Phase::Intro(elapsed), _) => draw_banner(canvas, battle, elapsed.into(), ticks),
        (Phase::Aim, _) if controls.tray.is_some() => {}
        (Phase::Aim, _) if controls.look.is_some() => {
            canvas.hints(&[("◀ ▶", "Look around")], HINT_TOP)
        }
        (Phase::Aim, _) if is_person && battle.charge_ms.is_some() && is_first_shot => {
            canvas.hints(&[("A", "Let go to fire"), ("B", "Cancel")], HINT_TOP)
        }
        (Phase::Aim, Format::Stage(index)) if is_first_shot => {
            canvas.panel(at(8, BAR_TOP - 41), SIZE - 16, 41);
            canvas.lines(STAGES[index].line, at(MIDDLE, BAR_TOP - 36), TEXT.centred());
        }
        (Phase::Aim, Format::Range) if !controls.wants_answer && battle.charge_ms.is_none() => {
            canvas.hints(&[("X", "Weapons and solver")], HINT_TOP);
        }
        (Phase::Aim, Format::Match { .. }) if is_first_shot && is_person => {
            canvas.hints(&[("▲▼", "Aim"), ("A", "Hold to charge")], HINT_TOP)
        }
        (Phase::Aim, Format::Match { .. })
            if is_first_shot && battle.teams.iter().any(|team| team.player == Player::Person) =>
        {
            canvas.hints(&[("A", "Hold to hurry")], HINT_TOP);
        }
        _ => {}
    }
}

/// Slides in, and stays for as long as the turn is waiting to begin.
fn draw_banner(canvas: &mut Canvas<'_>, battle: &Battle, elapsed: i32, ticks: i32) {
    const WIDTH: i32 = 156;
    let team = battle.fighter().team;
    if battle.is_handing_over() {
        canvas.hints(&[("A", "Ready")], HINT_TOP);
    }
    if !canvas.shows(TOP..TOP + 50) {
        return;
    }
    let left = MIDDLE - WIDTH / 2 - (8 - elapsed).max(0).pow(2) * 4;
    let text = match battle.team().player {
        Player::Cpu(level) => label!("{} ({})", LIVERIES[team].name, level.name()),
        _ if battle.is_handing_over() => label!("{}'s turn", LIVERIES[team].name),
        _ => label!("Your turn"),
    };
    canvas.panel(at(left, TOP), WIDTH, 30);
    Pose::standing(team, 1, Face::Idle).draw(canvas, at(left + 18, TOP + 23));
    canvas.world_text(
        &text,
        at(left + WIDTH / 2 + 12, TOP + 9),
        Pen::new(LIVERIES[team].ink).centred(),
    );
    let warning = match battle.flood_turn().saturating_sub(battle.turn) {
        0 => "Sudden death: the sea rises!",
        1..=2 => "The sea is about to rise",
        _ => return,
    };
    canvas.plate(at(24, TOP + 31), SIZE - 48, 19);
    canvas.text(
        warning,
        at(MIDDLE, TOP + 34),
        Pen::new(if ticks & 16 == 0 { WHITE } else { GOLD }).centred(),
    );
}

/// Straw targets have no livery.
pub fn team_ink(battle: &Battle, team: usize) -> Colour {
    if battle.teams[team].player == Player::Targets { WHITE } else { LIVERIES[team].ink }
}

/// Marks a shot that is above the screen, and the range of the nearest enemy to each side, if that is off it.
pub fn draw_pointers(canvas: &mut Canvas<'_>, battle: &Battle, frame: Frame) {
    for place in
        battle.world.shots.iter().map(|shot| frame.place(shot.at)).filter(|place| place.y < TOP - 4)
    {
        canvas.text(
            "▲",
            at(place.x.clamp(MARGIN + 5, SIZE - MARGIN - 5), TOP - 4),
            Pen::new(WHITE).outlined().centred(),
        );
    }
    if battle.phase != Phase::Aim || !canvas.shows(TOP..TOP + 17) {
        return;
    }
    let is_stage = matches!(battle.format, Format::Stage(_));
    for side in [-1, 1] {
        let is_beyond = |x: i32| (x - frame.left - MIDDLE) * side > MIDDLE + 2;
        // In a stage every target counts, so one in view does not stand for those behind it.
        let is_in_front = |x: i32| (x - battle.fighter().feet.x) * side > 0 && !is_stage;
        let is_that_way = |x: i32| is_beyond(x) || is_in_front(x);
        let enemies =
            battle.enemies().map(|(_, enemy)| enemy).filter(|enemy| is_that_way(enemy.feet.x));
        let nearest = enemies.min_by_key(|enemy| enemy.feet.x * side);
        let Some(enemy) = nearest.filter(|enemy| is_beyond(enemy.feet.x)) else { continue };
        let metres = (enemy.feet.x - battle.fighter().feet.x).abs() / METRE;
        let text = if side < 0 { label!("◀ {metres}m") } else { label!("{metres}m ▶") };
        let width = TEXT.width(&text) + 8;
        let left = if side < 0 { MARGIN } else { SIZE - MARGIN - width };
        canvas.plate(at(left, TOP), width, 17);
        canvas.text(&text, at(left + 4, TOP + 3), Pen::new(team_ink(battle, enemy.team)));
    }
}
