//! Draws the missiles, the plane, the objects and the crates.

use super::art::{self, CRATE, PARACHUTE, PLANE, SMALL_CRATE};
use super::camera::BattleViewport;
use crate::games::artillery::content::MissileLook;
use crate::games::artillery::rules::{Battle, MissileContact, MissileMotion, Prize, Shot};
use crate::graphics::palette::*;
use crate::graphics::{Canvas, Colour, Point, SIZE, at, wave};

pub fn draw(canvas: &mut Canvas<'_>, battle: &Battle, viewport: BattleViewport, ticks: i32) {
    for shot in &battle.world.shots {
        let place = viewport.to_screen(shot.at);
        draw_missile(canvas, battle, shot, place, ticks);
        if let MissileContact::Flare { ticks } = shot.missile.flight.contact
            && shot.motion == MissileMotion::Resting
        {
            let facing = battle.fighter().facing;
            let flown = (SIZE + 80) * i32::from(ticks + shot.ticks - shot.fuse_tick)
                / i32::from(ticks)
                - 40
                - SIZE / 2;
            canvas.sprite(&PLANE, at(SIZE / 2 - 14 + flown * facing, 42), facing < 0, &[WHITE; 3]);
        }
    }
}

#[inline(never)]
fn draw_missile(canvas: &mut Canvas<'_>, battle: &Battle, shot: &Shot, place: Point, ticks: i32) {
    /// A bouncing missile flashes for this many ticks before it explodes.
    const WARNING_TICKS: u16 = 40;
    let icon = art::icon(battle.fighter().weapon);
    let blink = |colour| if ticks & 4 == 0 { WHITE } else { colour };
    match (shot.missile.look, shot.missile.flight.contact) {
        (MissileLook::Ball(radius, colour), MissileContact::Bounce) => {
            let is_due = shot.fuse_tick - shot.ticks < WARNING_TICKS;
            ball(
                canvas,
                place - at(0, radius - 1),
                radius,
                if is_due { blink(colour) } else { colour },
            );
        }
        (MissileLook::Ball(radius, colour), _) => ball(canvas, place, radius, colour),
        (MissileLook::Beacon(radius, colour), _) => ball(canvas, place, radius, blink(colour)),
        (MissileLook::Wheel(radius, colour), _) => {
            let centre = place - at(0, radius - 1);
            let turn = shot.at.x * 3;
            ball(canvas, centre, radius, colour);
            canvas.dot(centre + at(wave(turn, 2), -wave(turn + 16, 2)), 3, INK);
        }
        (MissileLook::FloatingIcon, _) => canvas.icon(icon, place + at(3 + wave(ticks * 4, 1), -3)),
        (MissileLook::Icon(scale), _) => {
            let size = icon.size() * scale;
            let waddle = if shot.motion == MissileMotion::Crawling { ticks >> 2 & 1 } else { 0 };
            canvas.stretched(
                icon,
                place - at(size.x / 2, size.y - 2 + waddle),
                size,
                shot.direction < 0,
                &[WHITE; 3],
            );
        }
        (MissileLook::SpinningIcon, _) => {
            let width = wave(ticks * 6, icon.size().x);
            let size = at(width.abs().max(3), icon.size().y);
            canvas.stretched(icon, place - size / 2, size, width < 0, &[WHITE; 3]);
        }
        (MissileLook::Flame, _) => {
            // Each flame sways at its own phase, so that several in one place are still seen as
            // several.
            let own_time = ticks + 3 * i32::from(shot.fuse_tick);
            let place = place + at(wave(own_time, 6), 0);
            let flicker = wave(own_time * 5 + shot.at.x * 9, 2);
            canvas.disc(place - at(0, 2), 4, RED);
            canvas.rect(place - at(2, 9 + flicker), 4, 8, ORANGE);
            canvas.rect(place - at(1, 5 - flicker), 2, 5, GOLD);
        }
        (MissileLook::Hidden, _) => {}
        (MissileLook::ShakingIcon, _) => canvas.icon(icon, place + at(ticks >> 1 & 1, 0)),
    }
}

fn ball(canvas: &mut Canvas<'_>, centre: Point, radius: i32, colour: Colour) {
    canvas.disc(centre, radius + 1, INK);
    canvas.disc(centre, radius, colour);
    canvas.dot(centre - at(radius / 3, radius / 3), 2, WHITE);
}

pub fn draw_objects(
    canvas: &mut Canvas<'_>,
    battle: &Battle,
    viewport: BattleViewport,
    ticks: i32,
) {
    for object in &battle.world.objects {
        let foot = viewport.to_screen(object.at);
        if !canvas.shows(foot.y - 16..foot.y + 10) {
            continue;
        }
        let sprite = art::object(object.kind, viewport.is_far());
        // An object that has been set off swells and flashes. A mine blinks even at rest.
        let is_flashing = object.fuse.is_some() && ticks & 2 == 0;
        if is_flashing {
            canvas.disc(viewport.to_screen(object.middle()), viewport.screen_length(9), WHITE);
        }
        let light = if is_flashing || ticks & 48 == 0 { RED } else { BRICK };
        let is_turned = object.is_moving() && object.at.x & 4 == 0;
        canvas.sprite(
            sprite,
            foot - at(sprite.size().x / 2, sprite.size().y - 2),
            is_turned,
            &[light; 3],
        );
    }
    draw_crates(canvas, battle, viewport, ticks);
}

fn draw_crates(canvas: &mut Canvas<'_>, battle: &Battle, viewport: BattleViewport, ticks: i32) {
    for supply in &battle.crates {
        let sway = if supply.falling { wave(ticks, 2) } else { 0 };
        let corner = viewport.to_screen(supply.at) - at(6 - sway, 9);
        if supply.falling {
            canvas.sprite(&PARACHUTE, corner - at(2 + sway, 10), false, &[WHITE; 3]);
        }
        let tint = if supply.prize == Prize::Health {
            [WHITE, GRASS, GRASS]
        } else {
            [GOLD, EARTH, EARTH]
        };
        if viewport.is_far() {
            canvas.sprite(&SMALL_CRATE, corner + at(2, 4), false, &tint);
        } else {
            canvas.sprite(&CRATE, corner, false, &tint);
        }
    }
}
