//! The flight, seen from the side, with the camera following.

use heapless::Vec;

use super::MORNING;
use super::downrange::draw_lawn;
use crate::ballistics::{Vec2, Vec3, Vector};
use crate::games::archery::rules::{Arrow, Phase, Round, WALL_HEIGHT};
use crate::graphics::character::{Face, LIVERIES, Pose};
use crate::graphics::palette::*;
use crate::graphics::{Canvas, MIDDLE, Point, SIZE, at};

const GROUND_Y: i32 = 200;
const ARCHER_X: i32 = 24;
/// Pixels from the archer to the target. A lob fits on the screen, and a flat shot scrolls.
const LOB_SPAN: i32 = 190;
const FLAT_SPAN: i32 = 520;
const ARROW_LENGTH: f32 = 18.0;

#[derive(Default)]
pub struct SideOn {
    scroll: i32,
    span: i32,
    /// Each arrow's point and nock.
    arrows: Vec<(Point, Point), 2>,
    trail: Vec<Point, 96>,
    /// The wall's top.
    wall: Option<Point>,
    ticks: u32,
}

impl SideOn {
    pub fn tick(&mut self, round: &Round) {
        if round.arrows.is_empty() {
            self.trail.clear();
        }
        if round.arrows.is_empty() || !matches!(round.phase, Phase::Aim | Phase::Flight) {
            return;
        }
        let target = &round.target;
        self.span = if target.is_flat() { LOB_SPAN } else { FLAT_SPAN };
        // Heights are not to the same scale: the arc is stretched or squashed to fill the sky.
        let scale = Vec2::new(
            self.span as f32 / target.distance,
            if target.is_flat() { 1.55 } else { 14.0 },
        );
        let flattened = |point: Vec3| Vec2::new(point.x * scale.x, -point.y * scale.y);
        let pixels = |place: Vec2| at(ARCHER_X + place.x as i32, GROUND_Y + place.y as i32);
        self.wall = target.wall_x().map(|x| pixels(flattened(Vec3::new(x, WALL_HEIGHT, 0.0))));
        let ends = |arrow: &Arrow| {
            let state = arrow.at(round.time());
            let point = flattened(state.position);
            let heading = flattened(state.velocity);
            (pixels(point), pixels(point - heading * (ARROW_LENGTH / heading.length().max(0.001))))
        };
        self.arrows = round.arrows.iter().map(ends).collect();
        self.ticks += 1;
        if self.ticks.is_multiple_of(if target.is_flat() { 6 } else { 2 }) {
            self.arrows.iter().for_each(|&(_, nock)| _ = self.trail.push(nock));
        }
        self.scroll =
            (self.arrows[0].0.x - MIDDLE).clamp(0, (self.span + 2 * ARCHER_X + 2 - SIZE).max(0));
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, round: &Round, ticks: i32) {
        let shift = at(-self.scroll, 0);
        MORNING.draw(canvas, at(2 * self.scroll, 0), 0, ticks);
        draw_lawn(canvas, 184, 4);
        for tuft in 0..7 {
            canvas.rect(at((tuft * 77 - self.scroll) & 255, GROUND_Y - 8 + tuft * 3), 7, 1, LIME);
        }
        let archer = at(ARCHER_X, GROUND_Y) + shift;
        let target = at(ARCHER_X + self.span, GROUND_Y) + shift;
        if round.target.is_flat() {
            for (half, colour) in [(11, INK), (10, WHITE), (6, AZURE), (4, RED), (2, GOLD)] {
                canvas.rounded(
                    target - at(half, 1 + half / 4),
                    2 * half,
                    3 + half / 2,
                    1 + half / 4,
                    colour,
                );
            }
        } else {
            canvas.rect(target + at(3, -16), 3, 17, EARTH);
            for (half, colour) in [(13, INK), (12, WHITE), (8, AZURE), (5, RED), (2, GOLD)] {
                canvas.rounded(
                    target - at(half / 3, 18 + half),
                    2 * (half / 3) + 3,
                    2 * half + 1,
                    half / 3 + 1,
                    colour,
                );
            }
            canvas.rounded(archer - at(14, 13), 24, 15, 2, INK);
            canvas.rounded(archer - at(13, 12), 22, 13, 2, SAND);
        }
        if let Some(top) = self.wall {
            canvas.rect(top + shift - at(3, 0), 6, GROUND_Y - top.y + 1, INK);
            canvas.rect(top + shift - at(2, -1), 4, GROUND_Y - top.y - 1, STONE);
        }
        let soles = archer - at(4, if round.target.is_flat() { 0 } else { 14 });
        Pose::standing(round.archer, 1, Face::Flying).draw(canvas, soles);
        for (from, to) in
            [(at(8, -19), at(13, -13)), (at(13, -13), at(13, -3)), (at(13, -3), at(8, 3))]
        {
            canvas.line(soles + from, soles + to, 2, UMBER);
        }
        canvas.rect(soles + at(8, -19), 1, 22, CREAM);
        for &dot in &self.trail {
            canvas.dot(dot + shift, 2, WHITE);
        }
        for &(point, nock) in &self.arrows {
            canvas.line(nock + shift, point + shift, 2, INK);
            canvas.disc(nock + shift, 3, INK);
            canvas.disc(nock + shift, 2, LIVERIES[round.archer].tint[1]);
            canvas.dot(point + shift, 3, SLATE);
        }
    }
}
