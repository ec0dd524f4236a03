//! The characters of every game. They face right, and are made of a body, a face and a hat.

use super::blit::draw_row;

use super::palette::*;
use super::sprite::CLEAR;
use super::sprites::characters::{BLOB, FACES, FOOT};
use super::sprites::hats;
use super::{Area, Canvas, Colour, Outfit, Point, SIZE, Sprite, Tint, at, span, wave};

/// This many of a hat's lowest rows are drawn over the head.
const HAT_OVERLAP: i32 = 3;

/// A team's name, colours and hat. Teams differ in their hats as well as their colours.
pub struct Livery {
    pub name: &'static str,
    pub tint: Tint,
    /// The colour of the team's text on a dark background.
    pub ink: Colour,
    hat: &'static Sprite,
}

pub static LIVERIES: [Livery; 4] = [
    Livery { name: "Red", tint: [PEACH, RED, BRICK], ink: PEACH, hat: &hats::HORNS },
    Livery { name: "Blue", tint: [SKY, AZURE, BLUE], ink: SKY, hat: &hats::ANTENNA },
    Livery { name: "Gold", tint: [CREAM, GOLD, ORANGE], ink: GOLD, hat: &hats::CROWN },
    Livery { name: "Green", tint: [LIME, GRASS, FOREST], ink: LIME, hat: &hats::SPROUT },
];

/// A character's expression, in the order of the frames of `FACES`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Face {
    Idle,
    Blinking,
    Charging,
    Flying,
    Hurt,
    Glad,
}

const _: () = assert!(FACES.len() == Face::Glad as usize + 1, "each face needs one frame");

/// Everything that makes one picture of a character.
#[derive(Clone, Copy)]
pub struct Pose {
    pub team: usize,
    /// An outfit to wear instead of the team's.
    pub outfit: Option<Outfit>,
    /// Screen pixels per sprite pixel.
    pub scale: i32,
    pub facing: i32,
    pub face: Face,
    /// How many pixels shorter and wider the body is. A negative value stretches it.
    pub squash: i32,
    /// How far the feet are from their resting places.
    pub stride: i32,
}

impl Pose {
    pub fn standing(team: usize, facing: i32, face: Face) -> Self {
        Self { team, outfit: None, scale: 1, facing, face, squash: 0, stride: 0 }
    }

    /// Calls `part` with each sprite, its corner and its size, in unscaled pixels from the soles.
    fn parts(&self, worn: Option<Outfit>, mut part: impl FnMut(&Sprite, Point, Point)) {
        let worn = if self.team == 0 { worn } else { None };
        let outfit = self.outfit.or(worn).unwrap_or(Outfit::new(&BLOB, LIVERIES[self.team].hat));
        for side in [-1, 1] {
            part(&FOOT, at(side * (3 + self.stride) - 2, -1), FOOT.size());
        }
        let middle = i32::from(self.facing < 0);
        let size = outfit.body.size() + at(self.squash & !1, -self.squash);
        part(outfit.body, at(middle - size.x / 2, -size.y), size);
        // Every body has its head where the plain one does, whatever sticks out of it.
        let head = self.squash - BLOB.size().y;
        if let Some(hat) = outfit.hat {
            let size = hat.size();
            part(hat, at(middle - size.x / 2, head + HAT_OVERLAP - size.y), size);
        }
        let face = &FACES[self.face as usize];
        let [forwards, down] = outfit.face_offset.map(i32::from);
        let corner =
            at(middle - 4 + (2 + forwards) * self.facing, head + 4 + down - self.squash.max(0) / 2);
        part(face, corner, face.size());
    }

    /// The area of a standing character's body and hat.
    pub fn area(soles: Point, scale: i32) -> Area {
        Area::new(soles - at(9, 20) * scale, 18 * scale, 22 * scale)
    }

    /// Draws the character. `soles` is the screen pixel in the middle of its feet.
    pub fn draw(&self, canvas: &mut Canvas<'_>, soles: Point) {
        self.draw_tinted(canvas, soles, &LIVERIES[self.team].tint);
    }

    /// Draws the character pale and hatless, as the ghost of an earlier try.
    pub fn draw_ghost(&self, canvas: &mut Canvas<'_>, soles: Point) {
        Self { outfit: Some(Outfit { hat: None, ..Outfit::new(&BLOB, &hats::HORNS) }), ..*self }
            .draw_tinted(canvas, soles, &[WHITE, ICE, MIST]);
    }

    fn draw_tinted(&self, canvas: &mut Canvas<'_>, soles: Point, tint: &Tint) {
        self.parts(canvas.outfit, |sprite, corner, size| {
            canvas.stretched(
                sprite,
                soles + corner * self.scale,
                size * self.scale,
                self.facing < 0,
                tint,
            );
        });
    }

    /// Draws the character rotated clockwise about its middle by `turn` 64ths of a turn.
    pub fn draw_turned(&self, canvas: &mut Canvas<'_>, soles: Point, turn: i32) {
        const MIDDLE: Point = at(0, 7);
        let centre = soles - MIDDLE * self.scale;
        let reach = REACH * self.scale;
        if !canvas.shows(centre.y - reach..centre.y + reach)
            || !(-reach..SIZE + reach).contains(&centre.x)
        {
            return;
        }
        let mut upright = [[CLEAR; SHEET]; SHEET];
        self.parts(canvas.outfit, |sprite, corner, size| {
            copy(&mut upright, sprite, corner + MIDDLE + at(REACH, REACH), size, self.facing < 0);
        });
        let tint = &LIVERIES[self.team].tint;
        let stride = at(wave(turn + 16, 256), -wave(turn, 256));
        let corner = centre - at(reach, reach);
        let across = 256 / self.scale;
        // It is turned in its own pixels and then enlarged, which is a quarter of the work at scale 2.
        for own_row in 0..2 * REACH {
            let top = corner.y + own_row * self.scale;
            if !canvas.shows(top..top + self.scale) {
                continue;
            }
            let mut indices = [CLEAR; SHEET];
            let from = at(-stride.y, stride.x) * (own_row - REACH) - stride * REACH;
            sample(&mut indices, &upright, from + at(1, 1) * (256 * REACH + 128), stride);
            let Some(first) = indices.iter().position(|&index| index != CLEAR) else { continue };
            let last = indices.iter().rposition(|&index| index != CLEAR).unwrap_or(first);
            let left = (corner.x + first as i32 * self.scale).max(0);
            let right = corner.x + (last as i32 + 1) * self.scale;
            for row in canvas.held(top..top + self.scale) {
                draw_row(
                    span(row, left..right),
                    &indices,
                    (left - corner.x) * across,
                    across,
                    tint,
                );
            }
        }
    }
}

/// Samples along a line of a sheet. Positions are in 256ths of a pixel.
#[inline(never)]
fn sample(indices: &mut [u8], sheet: &[[u8; SHEET]; SHEET], mut from: Point, stride: Point) {
    for index in indices {
        let x = (from.x >> 8) as usize;
        let y = (from.y >> 8) as usize;
        if x | y < SHEET {
            *index = sheet[y % SHEET][x % SHEET];
        }
        from.x += stride.x;
        from.y += stride.y;
    }
}

/// Half the side of a square that holds any pose, in its own pixels.
const REACH: i32 = 16;
const SHEET: usize = 2 * REACH as usize;

/// Stretches a sprite's palette indices onto a sheet. What does not fit is left off.
fn copy(
    sheet: &mut [[u8; SHEET]; SHEET],
    sprite: &Sprite,
    corner: Point,
    size: Point,
    mirrored: bool,
) {
    let source = sprite.size();
    let stride = at((source.x << 8) / size.x, (source.y << 8) / size.y);
    for y in 0..size.y {
        let Some(row) = sheet.get_mut((corner.y + y) as usize) else { continue };
        let indices = &sprite.pixels[(((y * stride.y + stride.y / 2) >> 8) * source.x) as usize..];
        for x in 0..size.x {
            let index = indices[((x * stride.x + stride.x / 2) >> 8) as usize];
            let column = corner.x + if mirrored { size.x - 1 - x } else { x };
            if index != CLEAR
                && let Some(pixel) = row.get_mut(column as usize)
            {
                *pixel = index;
            }
        }
    }
}
