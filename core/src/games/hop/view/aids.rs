//! What helps with a jump: the ring, the signs at a fork, and the odds.

use heapless::Vec;

use super::platforms::Block;
use super::project;
use super::slab::Slab;
use crate::ballistics::Vec2;
use crate::games::common::layout::Layout;
use crate::games::hop::rules::{
    Accuracy, Band, Fork, HopRound, Hopper, HopperMotion, JumpOutcome, Leap, Odds, Stance,
};
use crate::graphics::palette::*;
use crate::graphics::widgets::tag_area;
use crate::graphics::{Area, Canvas, Colour, Label, Pen, Point, SIZE, at, label, wave};

/// A platform whose middle is nearer to the edge than this is pointed to.
const EDGE: i32 = 14;
pub const GUIDE_DOTS: usize = 10;
/// The odds of one way are worked out again this often, since platforms move. The ways take turns.
const FORECAST_TICKS: u32 = 8;

#[derive(Default)]
pub struct HopAids {
    /// The path of the jump if it were made now, and a colour for how it would end.
    guide: Option<([Point; GUIDE_DOTS], Colour)>,
    /// The chances for each way, in percent: a perfect, and a safe landing.
    percents: [Option<(u32, u32)>; 2],
    /// Where a watched policy is aiming.
    aim: Option<Point>,
    signs: Vec<(Area, Label, Colour), 6>,
    /// The arrow over the chosen way of a fork.
    pointer: Option<Area>,
}

/// The dots of a leap's path, from the origin. The last is where it comes down.
pub fn path_of(leap: &Leap, from: &Stance) -> [Point; GUIDE_DOTS] {
    core::array::from_fn(|dot| {
        let (position, height) = leap.position(from, (dot + 1) as f32 / GUIDE_DOTS as f32, 0.0);
        project_floats(position, height)
    })
}

/// Draws a path, with a ring at its end.
pub fn draw_path(
    canvas: &mut Canvas<'_>,
    origin: Point,
    [dots @ .., end]: &[Point; GUIDE_DOTS],
    colour: Colour,
) {
    for &dot in dots {
        canvas.dot(origin + dot, 5, INK);
        canvas.dot(origin + dot, 3, colour);
    }
    Slab::disc(origin + *end, 13).draw_ring(canvas, 6, INK);
    Slab::disc(origin + *end, 11).draw_ring(canvas, 2, colour);
}

fn project_floats(position: Vec2, height: f32) -> Point {
    project(position.x as i32, position.y as i32, height as i32)
}

impl HopAids {
    /// Updates the aids. It shows odds if there is an `accuracy`, for an aim of `aim` past the
    /// centre, or else for the centre.
    pub fn tick(
        &mut self,
        round: &HopRound,
        is_guided: bool,
        accuracy: Option<impl FnOnce() -> Accuracy>,
        aim: Option<f32>,
    ) {
        let HopRound { hopper, course, .. } = round;
        self.guide = None;
        if hopper.motion != HopperMotion::Standing || round.over.is_some() {
            return *self = Self::default();
        }
        if is_guided && let Some(charge_ms) = hopper.charge_ms {
            let leap = hopper.leap(hopper.target(course), charge_ms);
            let path = path_of(&leap, &hopper.stance);
            let colour = match leap.outcome {
                JumpOutcome::Landed { band: Band::Perfect, .. } => GOLD,
                JumpOutcome::Landed { .. } => LIME,
                JumpOutcome::Stayed(_) | JumpOutcome::Fell(_) => WHITE,
            };
            self.guide = Some((path, colour));
        }
        let Some(accuracy) = accuracy else {
            self.percents = [None; 2];
            return;
        };
        let way = match hopper.ticks % FORECAST_TICKS {
            _ if hopper.charge_ms.is_some() => return,
            0 => 0,
            4 => 1,
            _ => return,
        };
        let step = hopper.step(course);
        let Some(platform) = [Some(step.near), step.far][way] else { return };
        let odds = hopper.odds(platform, &accuracy(), aim.unwrap_or(0.0));
        // The chance of safety is rounded down and capped, so that it never promises a landing.
        self.percents[way] = Some((
            (odds.0[Odds::PERFECT] * 100.0 + 0.5) as u32,
            ((odds.safe() * 100.0) as u32).min(99),
        ));
        self.aim = aim.map(|aim| {
            let (line, _) = hopper.lead(step.platform(hopper.fork), 0, aim);
            project_floats(
                hopper.stance.offset + line.direction * (line.distance + aim),
                line.target.height as f32,
            )
        });
    }

    /// Finds room by each way for its bonus and its odds. A way at the screen's edge gets an arrow.
    pub fn place_signs(
        &mut self,
        origin: Point,
        hopper: &Hopper,
        ahead: &[Block],
        layout: &mut Layout,
    ) {
        self.signs.clear();
        self.pointer = None;
        if hopper.motion != HopperMotion::Standing {
            return;
        }
        for (fork, block) in [Fork::Near, Fork::Far].into_iter().zip(ahead) {
            let top = block.top_area(origin);
            let x = (top.left + top.right) / 2;
            if ahead.len() > 1 && fork == hopper.fork {
                self.pointer = layout.place(&[Area::new(at(x - 10, top.top - 27), 20, 26)]);
            }
            let name = match block.platform.bonus {
                0 => label!("Near"),
                bonus => label!("+{bonus}"),
            };
            let name = match x {
                _ if ahead.len() == 1 && block.platform.bonus == 0 => None,
                ..EDGE => Some(label!("◀ {name}")),
                _ if x > SIZE - EDGE => Some(label!("{name} ▶")),
                _ => Some(name).filter(|_| block.platform.bonus > 0),
            };
            let odds = self.percents[fork as usize];
            let lines = [
                name.map(|name| (name, GOLD)),
                odds.map(|(_, safe)| {
                    (label!("{safe}% safe"), if safe < 90 { PEACH } else { MINT })
                }),
                odds.map(|(perfect, _)| (label!("{perfect}% ★"), CREAM)),
            ];
            let (above, below) = (top.top - 15, top.bottom + 4);
            let rows = [above, above - 27, above - 16, above - 43, below, below + 16, below + 32];
            for (text, colour) in lines.into_iter().flatten() {
                let first = tag_area(&text, at(x, 2));
                let areas = rows.map(|y| Area { top: y - 2, bottom: y + 13, ..first });
                self.signs.extend(layout.place(&areas).map(|area| (area, text, colour)));
            }
        }
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, origin: Point, hopper: &Hopper, ticks: i32) {
        if hopper.motion != HopperMotion::Standing {
            return;
        }
        if let Some(area) = self.pointer {
            let place = at(area.left + 10, area.top + 2 + wave(ticks * 3, 2));
            canvas.world_text("▼", place, Pen::new(WHITE).large().outlined().centred());
        }
        for (area, text, colour) in &self.signs {
            canvas.tag_in(*area, text, *colour);
        }
        if let Some(aim) = self.aim {
            canvas.rect(origin + aim - at(7, 0), 15, 1, INK);
            canvas.rect(origin + aim - at(0, 4), 1, 9, INK);
            canvas.dot(origin + aim, 3, RED);
        }
        if let Some((path, colour)) = &self.guide {
            draw_path(canvas, origin, path, *colour);
        }
    }
}
