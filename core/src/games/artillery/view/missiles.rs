//! What flies and falls: missiles, the plane and crates.

use super::art::{CRATE, ICONS, PARACHUTE, PLANE};
use super::camera::Frame;
use crate::clock::TICKS_PER_SECOND;
use crate::games::artillery::rules::{
    Battle, FUSE_TICKS, Missile, Motion, PLANE_TICKS, Prize, Weapon,
};
use crate::graphics::palette::*;
use crate::graphics::{Canvas, Colour, Pen, Point, SIZE, at, label, wave};

pub fn draw(canvas: &mut Canvas<'_>, battle: &Battle, frame: Frame, ticks: i32) {
    for shot in &battle.world.shots {
        let place = frame.place(shot.at);
        match shot.missile {
            Missile::Fired(Weapon::Shell) => ball(canvas, place, 3, SLATE),
            Missile::Bomb => ball(canvas, place, 3, FOREST),
            Missile::Bomblet => ball(canvas, place, 2, RED),
            Missile::Fired(Weapon::Cluster) => ball(canvas, place, 4, RED),
            Missile::Fired(Weapon::Dirt) => ball(canvas, place, 5, CLAY),
            Missile::Fired(Weapon::Feather) => canvas
                .icon(&ICONS[Weapon::Feather as usize], place + at(3 + wave(ticks * 4, 1), -3)),
            Missile::Fired(Weapon::Digger) => {
                canvas.icon(&ICONS[Weapon::Digger as usize], place + at(ticks >> 1 & 1, 0))
            }
            Missile::Fired(Weapon::Roller) => {
                let centre = place - at(0, 3);
                let turn = shot.at.x * 3;
                ball(canvas, centre, 4, GOLD);
                canvas.dot(centre + at(wave(turn, 2), -wave(turn + 16, 2)), 3, INK);
            }
            Missile::Fired(Weapon::Grenade) => {
                let left = u32::from(FUSE_TICKS - shot.ticks);
                ball(
                    canvas,
                    place - at(0, 2),
                    3,
                    if left < 40 && ticks & 4 == 0 { WHITE } else { GRASS },
                );
                canvas.text(
                    &label!("{}", left.div_ceil(TICKS_PER_SECOND)),
                    place - at(0, 21),
                    Pen::new(WHITE).outlined().centred(),
                );
            }
            Missile::Fired(Weapon::Strike) => {
                ball(canvas, place, 2, if ticks & 4 == 0 { WHITE } else { RED });
                if shot.motion == Motion::Resting {
                    let facing = battle.fighter().facing;
                    let flown = (SIZE + 80) * i32::from(shot.ticks) / i32::from(PLANE_TICKS)
                        - 40
                        - SIZE / 2;
                    canvas.sprite(
                        &PLANE,
                        at(SIZE / 2 - 14 + flown * facing, 42),
                        facing < 0,
                        &[WHITE; 3],
                    );
                }
            }
        }
    }
}

fn ball(canvas: &mut Canvas<'_>, centre: Point, radius: i32, colour: Colour) {
    canvas.disc(centre, radius + 1, INK);
    canvas.disc(centre, radius, colour);
    canvas.dot(centre - at(radius / 3, radius / 3), 2, WHITE);
}

pub fn draw_crates(canvas: &mut Canvas<'_>, battle: &Battle, frame: Frame, ticks: i32) {
    for supply in &battle.crates {
        let sway = if supply.falling { wave(ticks, 2) } else { 0 };
        let corner = frame.place(supply.at) - at(6 - sway, 9);
        if supply.falling {
            canvas.sprite(&PARACHUTE, corner - at(2 + sway, 10), false, &[WHITE; 3]);
        }
        let tint = if supply.prize == Prize::Health {
            [WHITE, GRASS, GRASS]
        } else {
            [GOLD, EARTH, EARTH]
        };
        canvas.sprite(&CRATE, corner, false, &tint);
    }
}
