//! What the archer sees: the target through the sight, or for a lob, the ground from above.

use super::{LEAVES, MORNING, face};
use crate::ballistics::{Vec2, Vec3};
use crate::games::archery::rules::{
    FULL_DRAW_MS, Format, HAND, Motion, Phase, Round, STEADY_UNTIL_MS, Setting,
};
use crate::graphics::palette::*;
use crate::graphics::scenery::draw_leaves;
use crate::graphics::{Canvas, Colour, MIDDLE, Point, SIZE, at, fill, wave};
use crate::random::scatter;

/// Where the target's place is on the screen.
const ORIGIN: Point = at(MIDDLE, 126);
const SIGHT_RADIUS: i32 = 9;

/// Everything that moves, in screen pixels.
pub struct Downrange {
    radius: i32,
    centre: Point,
    sight: Point,
    coach: Option<(Point, Point)>,
    /// A hunting arrow, and its size.
    arrow: Option<(Point, i32)>,
    /// The screen row of a rope's pivot or of the wall.
    fixture_y: i32,
}

impl Downrange {
    pub fn new(round: &Round) -> Self {
        let target = &round.target;
        let pixels =
            |offset: Vec2| at(libm::roundf(offset.x) as i32, -libm::roundf(offset.y) as i32);
        let place = |mark: Vec2| ORIGIN + pixels(mark * target.scale);
        let in_perspective = |point: Vec3| {
            let nearness = target.distance / point.x.max(2.0);
            let mark = Vec2::new(
                point.z * nearness,
                (point.y - HAND.y) * nearness + HAND.y - target.height,
            );
            (place(mark), (1.5 * nearness) as i32 + 1)
        };
        let fixture = match (target.motion, target.wall_x()) {
            (Motion::Swing { rope, .. }, _) => rope,
            (_, wall_x) => wall_x.map_or(0.0, |x| x - target.distance),
        };
        Self {
            radius: (0.5 * target.diameter * target.scale + 0.5) as i32,
            centre: place(target.centre(round.time())),
            sight: ORIGIN
                + at(round.sight[0], -round.sight[1])
                + pixels(round.sway(round.draw_ms.unwrap_or(0))),
            coach: round.advice.map(|advice| (place(advice.mark), place(advice.meeting))),
            arrow: match round.arrows.first() {
                Some(arrow) if round.format == Format::Hunt => {
                    Some(in_perspective(arrow.at(round.time()).position))
                }
                _ => None,
            },
            fixture_y: place(Vec2::new(0.0, fixture)).y,
        }
    }

    /// `wind` is in tenths of a metre a second: right, and away.
    pub fn draw_world(
        &self,
        canvas: &mut Canvas<'_>,
        round: &Round,
        group: &face::Group,
        wind: [i32; 2],
        drift: i32,
        ticks: i32,
    ) {
        let target = &round.target;
        let scroll =
            97 * (6 * round.end + if round.format == Format::Hunt { round.turn } else { 0 }) as i32;
        match target.setting {
            Setting::Field => {
                MORNING.draw(canvas, at(8 * scroll, 0), drift >> 8, ticks);
                draw_lawn(canvas, 176, 2);
            }
            Setting::Sky => MORNING.draw(canvas, at(8 * scroll, 150), drift >> 8, ticks),
            Setting::Valley => draw_river(canvas, ticks),
            Setting::Clout | Setting::Walled => draw_lawn(canvas, 0, 24),
        }
        let foot = if target.is_flat() {
            100
        } else if target.setting == Setting::Field {
            186
        } else {
            SIZE
        };
        draw_flag(canvas, at(38, 44), foot, wind[0], ticks);
        self.draw_mount(canvas, round);
        face::draw(canvas, self.centre, self.radius);
        if round.format != Format::Hunt && !target.is_flat() {
            face::draw_holes(canvas, group, self.centre, self.radius);
        }
        draw_leaves(canvas, LEAVES, at(0, 0), drift, ticks);
        if let Some((place, size)) = self.arrow {
            canvas.disc(place, size.min(9) + 1, INK);
            canvas.disc(place, size.min(9), RED);
            canvas.dot(place, size.min(9), WHITE);
        }
    }

    /// Whatever holds the face up.
    fn draw_mount(&self, canvas: &mut Canvas<'_>, round: &Round) {
        let centre = self.centre;
        let radius = self.radius;
        let beam = |canvas: &mut Canvas<'_>, corner: Point, width, height| {
            canvas.rect(corner - at(1, 1), width + 2, height + 2, INK);
            canvas.rect(corner, width, height, EARTH);
            canvas.rect(corner, width.min(height).min(2) + (width - height).max(0), 2, CLAY);
        };
        match (round.target.setting, round.target.motion) {
            (Setting::Walled, _) => return draw_wall(canvas, self.fixture_y),
            (Setting::Clout, _) => return,
            (_, Motion::Swing { .. }) => {
                // The pivot is above the screen, so start where the rope comes into view.
                let entry = ORIGIN.x
                    + (centre.x - ORIGIN.x) * -self.fixture_y / (centre.y - self.fixture_y).max(1);
                canvas.line(at(entry, 0), centre, 2, UMBER);
            }
            (_, Motion::Drift { .. }) => {
                let balloon = centre - at(0, radius + 36);
                canvas.rect(balloon, 1, 40, INK);
                canvas.disc(balloon, 21, INK);
                canvas.disc(balloon, 20, ROSE);
                canvas.disc(balloon - at(7, 8), 5, PEACH);
            }
            (Setting::Valley, _) => {
                beam(canvas, centre - at(3, 0), 6, radius + 12);
                beam(canvas, centre + at(-34, radius + 10), 68, 9);
            }
            (_, Motion::Shuttle { .. }) => {
                beam(canvas, at(0, centre.y + radius + 34), SIZE, 4);
                beam(canvas, centre - at(3, 0), 6, radius + 20);
                beam(canvas, centre + at(-22, radius + 18), 44, 7);
                for side in [-1, 1] {
                    canvas.disc(centre + at(side * 15, radius + 28), 6, INK);
                    canvas.disc(centre + at(side * 15, radius + 28), 4, STONE);
                }
            }
            (Setting::Sky, _) => beam(canvas, centre - at(4, 0), 8, SIZE),
            (Setting::Field, _) => {
                canvas.rounded(centre + at(-radius, radius + 26), 2 * radius, 9, 4, FOREST);
                for side in [-1, 1] {
                    beam(canvas, centre + at(side * (radius - 16) - 4, 0), 8, radius + 30);
                }
            }
        }
        canvas.ring(centre, radius + 7, radius + 6, INK);
        canvas.ring(centre, radius + 6, radius, SAND);
        canvas.ring(centre, radius + 4, radius + 3, CLAY);
    }

    /// The ring closes as the bow is drawn, and is green for as long as it is steady.
    pub fn draw_sight(&self, canvas: &mut Canvas<'_>, round: &Round, ticks: i32) {
        if round.phase != Phase::Aim {
            return;
        }
        if let Some((mark, meeting)) = self.coach {
            if round.target.motion != Motion::Still {
                canvas.ring(meeting, self.radius, self.radius - 1, MINT);
            }
            draw_diamond(canvas, mark, 7 + (ticks >> 4 & 1), INK);
            draw_diamond(canvas, mark, 5 + (ticks >> 4 & 1), MINT);
        }
        let (radius, colour) = match round.draw_ms {
            None => (SIGHT_RADIUS + 20, WHITE),
            Some(draw_ms @ ..FULL_DRAW_MS) => {
                (SIGHT_RADIUS + ((FULL_DRAW_MS - draw_ms) / 40) as i32, WHITE)
            }
            Some(..=STEADY_UNTIL_MS) => (SIGHT_RADIUS, LIME),
            Some(_) => (SIGHT_RADIUS + 2, ORANGE),
        };
        let thickness = if colour == LIME { 4 } else { 2 };
        for (grown, colour) in [(1, INK), (0, colour)] {
            canvas.ring(self.sight, radius + thickness + grown, radius - grown, colour);
            for (corner, size) in [
                (at(-radius - 9, 0), at(8, 1)),
                (at(radius + 2, 0), at(8, 1)),
                (at(0, -radius - 9), at(1, 8)),
                (at(0, radius + 2), at(1, 8)),
            ] {
                canvas.rect(
                    self.sight + corner - at(grown, grown),
                    size.x + 2 * grown,
                    size.y + 2 * grown,
                    colour,
                );
            }
        }
        for (grown, colour) in [(1, INK), (0, colour)] {
            for half in [at(5 + grown, 1 + grown), at(1 + grown, 5 + grown)] {
                canvas.rect(self.sight - half, 2 * half.x + 1, 2 * half.y + 1, colour);
            }
        }
        canvas.pixel(self.sight, INK);
    }
}

fn draw_diamond(canvas: &mut Canvas<'_>, centre: Point, radius: i32, colour: Colour) {
    for (y, row) in canvas.rows(centre.y - radius..centre.y + radius + 1) {
        let half = radius - (y - centre.y).abs();
        fill(row, centre.x - half..centre.x + half + 1, colour);
    }
}

/// Mown stripes from `top` down, which widen as they come nearer unless they start wide.
pub fn draw_lawn(canvas: &mut Canvas<'_>, mut top: i32, mut stripe: i32) {
    for colour in [GRASS, mix(GRASS, FOREST, 5)].into_iter().cycle() {
        if top >= SIZE {
            return;
        }
        canvas.rect(at(0, top), SIZE, stripe, colour);
        top += stripe;
        stripe = (stripe + 2).min(24);
    }
}

fn draw_river(canvas: &mut Canvas<'_>, ticks: i32) {
    const BANK: i32 = 70;
    for (y, row) in canvas.rows(0..SIZE) {
        let colour = match y - BANK {
            ..-8 => mix(GRASS, FOREST, y >> 4 << 1 & 6),
            -8..0 => SAND,
            0..2 => WHITE,
            depth => mix(SKY, BLUE, (3 + (depth >> 4)).min(14)),
        };
        fill(row, 0..SIZE, colour);
        if y > BANK && y % 8 == 0 {
            let x = ((scatter(y as u32) >> 1) as i32 % 256 + ticks / 3) & 255;
            fill(row, x - 16..x, mix(colour, WHITE, 7));
        }
    }
}

fn draw_wall(canvas: &mut Canvas<'_>, top: i32) {
    canvas.rect(at(0, top - 8), SIZE, 8, PINE);
    canvas.rect(at(0, top - 1), SIZE, 19, INK);
    for brick in 0..22 {
        let course = brick % 2;
        let along = brick / 2 * 24;
        canvas.rect(
            at(along - 12 * course, top + 9 * course),
            23,
            8,
            if course == 0 { MIST } else { STONE },
        );
    }
}

/// It hangs in a calm, and stands out further and flaps faster as the wind rises.
fn draw_flag(canvas: &mut Canvas<'_>, top: Point, foot: i32, wind: i32, ticks: i32) {
    const PIECES: i32 = 12;
    if !canvas.shows(top.y - 6..foot) {
        return;
    }
    let way = if wind < 0 { -1 } else { 1 };
    let strength = wind.abs().min(40);
    canvas.rect(top - at(2, 4), 4, foot - top.y + 4, INK);
    canvas.rect(top - at(1, 3), 2, foot - top.y + 2, MIST);
    for (grown, shade) in [(1, None), (0, Some([ORANGE, CREAM]))] {
        for piece in 0..PIECES {
            let flap = wave(piece * 7 - ticks * (1 + strength / 12), 2) * piece / 8;
            let place = top
                + at(
                    way * (2 + piece * (8 + strength) / 18),
                    piece * (40 - strength) / 22 + flap + piece / 4,
                );
            let colour = shade.map_or(INK, |stripes| stripes[(piece / 3 % 2) as usize]);
            canvas.rect(
                place - at(1 + grown, grown),
                3 + 2 * grown,
                12 - piece / 2 + 2 * grown,
                colour,
            );
        }
    }
}
