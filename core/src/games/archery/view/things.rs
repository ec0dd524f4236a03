//! Drawing a thing on the range, its mount, and its reaction to a hit.

use super::camera::{ArcheryCamera, pixel};
use super::face;
use crate::ballistics::{Vec2, Vec3};
use crate::games::archery::content::{Mount, Reaction, ThingKind};
use crate::games::archery::rules::{ArcheryRound, Thing, ThingState, sine};
use crate::graphics::character::{Face, Pose};
use crate::graphics::palette::*;
use crate::graphics::sprites::{characters, hats};
use crate::graphics::{Area, Canvas, Outfit, Point, at, wave};

/// Metres from the middle of a straw butt to its edge, unless its face is very small or large.
const BUTT_RADIUS: f32 = 0.68;
/// A thing springs up in so many milliseconds.
const RISING_MS: i32 = 160;

/// A thing as it appears on the screen in this tick. Its lengths are in pixels.
pub struct ProjectedThing {
    pub index: usize,
    pub centre: Point,
    pub half: Point,
    kind: ThingKind,
    mount: Mount,
    /// The row of the ground under it.
    foot: i32,
    /// The pixels that a metre covers at the thing.
    scale: i32,
    /// How far a keg's blast reaches.
    blast_radius: i32,
    /// The top of its cord, or the tip of a windmill's sail from the hub.
    anchor: Point,
    /// The radius of the straw butt behind a face, if it has one.
    butt: Option<i32>,
    /// Ticks since it was hit.
    age: Option<i32>,
    is_down: bool,
    is_hidden: bool,
    is_going_left: bool,
    /// How much is left of a lantern's light or of a target's time, in sixteenths.
    left: Option<i32>,
}

impl ProjectedThing {
    pub fn new(
        round: &ArcheryRound,
        index: usize,
        camera: &ArcheryCamera,
        age: Option<i32>,
    ) -> Option<Self> {
        let field = &round.field;
        let thing = &field.things[index];
        let prop = &thing.prop;
        let time = field.time();
        if time < prop.from || thing.state == ThingState::Escaped {
            return None;
        }
        let position = thing.position(time);
        let (centre, scale) = camera.project(position)?;
        let project = |point: Vec3| pixel(camera.position(point, scale));
        let mut mount = prop.mount;
        let anchor = match (prop.kind, mount, thing.state) {
            (ThingKind::MILL, ..) => {
                let turns = time * Thing::SAIL_TURNS_PER_SECOND;
                pixel(Vec2::new(sine(turns), -sine(turns + 0.25)) * (thing.half().x * scale))
            }
            (_, Mount::Load, ThingState::Standing) => {
                project(field.things[index - 1].position(time))
            }
            (_, Mount::Load, _) => {
                mount = Mount::Air;
                centre
            }
            _ => project(thing.home() + Vec3::new(0.0, 4.0, 0.0)),
        };
        let mut half = pixel(thing.half() * scale);
        let risen_ms = ((time - prop.from) * 1000.0) as i32;
        if risen_ms < RISING_MS && prop.from > 0.0 {
            half.y = (half.y * risen_ms / RISING_MS).max(1);
        }
        let left = match field.lit_until {
            Some(until) if prop.kind == ThingKind::LANTERN => Some((until - time) * (16.0 / 9.0)),
            _ if prop.until - prop.from < 60.0 && !thing.is_moving() => {
                Some(16.0 * (prop.until - time) / (prop.until - prop.from))
            }
            _ => None,
        };
        Some(Self {
            index,
            centre,
            half,
            kind: prop.kind,
            mount,
            foot: centre.y + (position.y * scale) as i32,
            scale: scale as i32,
            blast_radius: if prop.kind == ThingKind::KEG {
                (field.traits.blast_radius * scale) as i32
            } else {
                0
            },
            anchor,
            butt: (round.format.has_close_up() && index == 0)
                .then(|| ((BUTT_RADIUS * scale) as i32).min(half.x * 5 / 2).max(half.x + 2)),
            age,
            is_going_left: prop.path[0].speed < 0.0,
            is_down: matches!(thing.state, ThingState::Down(..)),
            is_hidden: !field.is_visible(thing) && thing.state == ThingState::Standing,
            left: left.map(|left| libm::ceilf(left).max(0.0) as i32),
        })
    }

    /// The area that words must keep off, while the thing is there to be shot at.
    pub fn area(&self) -> Option<Area> {
        let is_subject = !self.is_hidden && !self.is_down && self.kind != ThingKind::MILL;
        is_subject.then(|| Area::around(self.centre, self.half))
    }

    /// Draws what is behind the thing and holds it up: its mount, and a face's straw butt.
    pub fn draw_support(&self, canvas: &mut Canvas<'_>, is_dark: bool, ticks: i32) {
        if self.is_hidden || (is_dark && self.kind == ThingKind::GHOST && !self.is_down) {
            return;
        }
        self.draw_mount(canvas, ticks);
        let Some(butt) = self.butt else { return };
        if canvas.shows(self.centre.y - butt - 2..self.centre.y + butt + 2) {
            canvas.ring(self.centre, butt + 1, butt, INK);
            canvas.ring(self.centre, butt, self.half.x - 4, SAND);
            for coil in (self.half.x + 4..butt).step_by(4 + self.scale as usize / 8) {
                canvas.ring(self.centre, coil, coil - 1, CLAY);
            }
        }
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, is_dark: bool, ticks: i32) {
        if self.is_hidden {
            return;
        }
        #[cfg(test)]
        self.area().into_iter().for_each(|area| canvas.note_subject(self.kind.info().id, area));
        if is_dark && self.kind == ThingKind::GHOST && !self.is_down {
            for side in [-1, 1] {
                canvas.rect(
                    self.centre + at(side * self.half.x / 3 - 1, -2),
                    3,
                    if ticks & 127 < 6 { 1 } else { 5 },
                    LIME,
                );
            }
            return;
        }
        // Nothing but a blast, a ripple or a ghost reaches further than this.
        let reach = 2 * self.half.y + 12;
        if self.age.is_none_or(|age| age > 60)
            && !canvas.shows(self.centre.y - reach - 2..self.centre.y + reach + 2)
        {
            return;
        }
        let age = self.age.unwrap_or(99);
        let shaken = self.centre + at(wave(age * 14, (24 - age).max(0) / 6), 0);
        match self.kind {
            ThingKind::FACE => self.draw_face(canvas, shaken),
            ThingKind::MILL => self.draw_sails(canvas),
            ThingKind::FRIEND => self.draw_friend(canvas, shaken, ticks),
            _ => self.draw_sprite(canvas, shaken, age, ticks),
        }
        if let (Some(left @ 1..), false) = (self.left, self.is_down) {
            let corner = self.centre - at(9, self.half.y + 8);
            canvas.meter(corner, 16, 3, left, if left > 5 { LIME } else { RED });
        }
    }

    fn draw_mount(&self, canvas: &mut Canvas<'_>, ticks: i32) {
        let Self { centre, half, foot, scale, .. } = *self;
        let base = centre.y + half.y - 1;
        let width = (scale / 12).max(2);
        if self.kind == ThingKind::ROPE || self.mount == Mount::Cord {
            let end = if self.is_down { centre - at(0, half.y) } else { centre };
            let top =
                if self.mount == Mount::Cord { self.anchor } else { at(centre.x, self.anchor.y) };
            return canvas.stroke(top, end, 1 + scale / 60, UMBER);
        }
        match self.mount {
            Mount::Load => {
                canvas.stroke(self.anchor + at(0, scale / 4), centre, 1 + scale / 60, UMBER)
            }
            Mount::Air if self.kind == ThingKind::SKIER && !self.is_down => {
                self.draw_spray(canvas, ticks)
            }
            Mount::Air | Mount::Cord => {}
            _ if !canvas.shows(centre.y..foot + width + 2) => {}
            Mount::Post if self.kind == ThingKind::MILL => {
                canvas.stroke(centre, at(centre.x, foot), 3 * width + 2, INK);
                canvas.stroke(centre, at(centre.x, foot), 3 * width, BRICK);
            }
            Mount::Post if self.butt.is_some() || self.kind == ThingKind::FENCE => {
                let spread = self.butt.unwrap_or(half.x + width) * 2 / 3;
                for side in [-1, 1] {
                    draw_post(canvas, centre + at(side * spread, 0), foot, width);
                }
            }
            Mount::Post | Mount::Cart => {
                draw_post(canvas, at(centre.x, base), foot, width);
                draw_plank(canvas, at(centre.x, base), half.x.min(scale / 5), 1 + width / 2);
                if self.mount == Mount::Cart {
                    draw_plank(canvas, at(centre.x, foot - 2 * width), 4 * width, width);
                    for side in [-1, 1] {
                        let hub = at(centre.x + side * 3 * width, foot - width / 2);
                        canvas.disc(hub, width + 1, INK);
                        canvas.disc(hub, width, STONE);
                        canvas.dot(hub + at(wave(ticks * 4, 1), wave(ticks * 4 + 16, 1)), 2, INK);
                    }
                }
            }
        }
    }

    /// Draws the snow that a skier throws up behind.
    fn draw_spray(&self, canvas: &mut Canvas<'_>, ticks: i32) {
        let back = if self.is_going_left { 1 } else { -1 };
        for puff in 0..4 {
            let age = (ticks + 4 * puff) & 15;
            let centre = self.centre + at(back * (self.half.x + age), self.half.y - 4 - age / 2);
            canvas.disc(centre, 4 - age / 5, SKY);
            canvas.disc(centre - at(0, 1), 3 - age / 5, WHITE);
        }
    }

    fn draw_face(&self, canvas: &mut Canvas<'_>, centre: Point) {
        let radius = self.half.x;
        // A face that is hit stays up for long enough to show the arrow, and then falls backwards.
        let height = if self.is_down {
            radius * (46 - self.age.unwrap_or(46)).clamp(0, 8) / 8
        } else {
            self.half.y
        };
        if height >= radius {
            face::draw(canvas, centre, radius);
        } else {
            let corner = centre + at(-radius, radius - 2 * height - 3);
            canvas.rounded(corner, 2 * radius + 1, 2 * height + 4, height + 1, INK);
            canvas.rounded(corner + at(1, 1), 2 * radius - 1, 2 * height + 2, height, WHITE);
        }
    }

    fn draw_sails(&self, canvas: &mut Canvas<'_>) {
        let width = (self.half.x as f32 * 2.0 * Thing::SAIL) as i32;
        let tips = [self.anchor, at(-self.anchor.y, self.anchor.x)];
        for tip in tips.into_iter().flat_map(|tip| [tip, -tip]) {
            if !canvas
                .shows(self.centre.y + tip.y.min(0) - width..self.centre.y + tip.y.max(0) + width)
            {
                continue;
            }
            canvas.stroke(self.centre + tip / 8, self.centre + tip, width + 2, INK);
            canvas.stroke(self.centre + tip * 5 / 32, self.centre + tip - tip / 32, width, CREAM);
            canvas.stroke(self.centre + tip * 3 / 4, self.centre + tip * 7 / 8, width, RED);
            canvas.stroke(self.centre, self.centre + tip, 2, EARTH);
        }
        canvas.disc(self.centre, width / 2 + 2, INK);
        canvas.disc(self.centre, width / 2, CLAY);
    }

    fn draw_friend(&self, canvas: &mut Canvas<'_>, centre: Point, ticks: i32) {
        let face = match self.age {
            Some(_) => Face::Hurt,
            None if ticks & 127 < 8 => Face::Blinking,
            None => Face::Flying,
        };
        let outfit = Some(Outfit::new(&characters::BLOB, &hats::CAP));
        let scale = ((self.half.x + 3) / 7).max(1);
        Pose { scale, outfit, ..Pose::standing(2, 1, face) }
            .draw(canvas, centre + at(0, self.half.y - scale));
    }

    fn draw_sprite(&self, canvas: &mut Canvas<'_>, shaken: Point, age: i32, ticks: i32) {
        let Self { centre, half, .. } = *self;
        let info = self.kind.info();
        let frame = |canvas: &mut Canvas<'_>, frame: usize, centre: Point, is_mirrored: bool| {
            canvas.stretched(
                &info.frames[frame],
                centre - half - at(1, 1),
                half * 2 + at(2, 2),
                is_mirrored,
                &[WHITE; 3],
            );
        };
        let ripple = |canvas: &mut Canvas<'_>, radius: i32, colour| {
            canvas.ring(centre, radius, radius - 2, colour)
        };
        match info.reaction {
            Reaction::Light => {
                let is_lit = self.left.map_or(self.age.is_some(), |left| left > 0);
                if is_lit {
                    canvas.ring(centre, half.y + 6 + wave(ticks * 3, 2), half.y + 4, ORANGE);
                    canvas.disc(centre, half.y + 2, CLAY);
                }
                frame(canvas, usize::from(is_lit), shaken, false);
            }
            Reaction::Ring => {
                // A gong that has been rung tips over, so that it is plain which are left.
                let tipped =
                    if self.is_down { (age - 20).clamp(0, 8) * half.y * 3 / 16 } else { 0 };
                let corner = shaken - half + at(-1, tipped - 1);
                canvas.stretched(
                    &info.frames[0],
                    corner,
                    half * 2 + at(2, 2 - tipped),
                    false,
                    &[WHITE; 3],
                );
                if age < 40 {
                    ripple(canvas, half.y + 3 + (age & 15) * 3 / 2, info.debris[0]);
                }
            }
            _ if !self.is_down => frame(canvas, 0, shaken, self.is_going_left),
            Reaction::Shake | Reaction::Topple => frame(canvas, 0, shaken, false),
            Reaction::Remains => frame(canvas, 1, centre, false),
            _ if age > 56 => {}
            Reaction::Split => {
                for side in [-1, 1] {
                    let flown = at(side * (2 + age * half.x / 14), (age - 12) * age * half.y / 200);
                    frame(canvas, 1, centre + flown, side > 0);
                }
            }
            Reaction::Rise if age & 2 == 0 || age < 24 => {
                frame(canvas, 1, centre + at(wave(age * 5, 5), -age * half.y / 10), false)
            }
            Reaction::Pop if age < 8 => ripple(canvas, half.x + 2 * age, WHITE),
            Reaction::Blast if age < 24 => {
                let radius = self.blast_radius * (age + 5).min(20) / 20;
                let hollow = radius * (age - 8).max(-1) / 16;
                canvas.ring(centre, radius, hollow, if age < 3 { WHITE } else { ORANGE });
                canvas.ring(centre, (radius + hollow) / 2 + 2, hollow, GOLD);
            }
            Reaction::Rise | Reaction::Pop | Reaction::Blast | Reaction::Dust => {}
        }
    }
}

fn draw_post(canvas: &mut Canvas<'_>, top: Point, foot: i32, width: i32) {
    let left = top.x - width / 2;
    canvas.rect(at(left - 1, top.y), width + 2, foot - top.y + 1, UMBER);
    canvas.rect(at(left, top.y), width, foot - top.y, EARTH);
}

fn draw_plank(canvas: &mut Canvas<'_>, top: Point, half: i32, depth: i32) {
    canvas.rect(top - at(half + 1, 0), 2 * half + 3, depth + 2, UMBER);
    canvas.rect(top + at(-half, 1), 2 * half + 1, depth, CLAY);
}
