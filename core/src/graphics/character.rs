//! The characters of every game. They face right, and are made of a body, a face and a hat.

use embedded_graphics::pixelcolor::IntoStorage;

use super::palette::*;
use super::sprites::characters::{BLOB, FACES, FOOT};
use super::sprites::hats;
use super::{Canvas, Colour, Outfit, Point, SCREEN_SIZE, SIZE, Sprite, Tint, at, wave};

/// A hat's lowest rows are drawn over the head.
const HAT_OVERLAP: i32 = 3;

/// Teams differ in their hats as well as their colours.
pub struct Livery {
    pub name: &'static str,
    pub tint: Tint,
    /// For its words, on a dark ground.
    pub ink: Colour,
    hat: &'static Sprite,
}

pub static LIVERIES: [Livery; 4] = [
    Livery { name: "Red", tint: [PEACH, RED, BRICK], ink: PEACH, hat: &hats::HORNS },
    Livery { name: "Blue", tint: [SKY, AZURE, BLUE], ink: SKY, hat: &hats::ANTENNA },
    Livery { name: "Gold", tint: [CREAM, GOLD, ORANGE], ink: GOLD, hat: &hats::CROWN },
    Livery { name: "Green", tint: [LIME, GRASS, FOREST], ink: LIME, hat: &hats::SPROUT },
];

/// In the order of the frames of `FACES`.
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
    /// In place of its team's.
    pub outfit: Option<Outfit>,
    /// Screen pixels for each of its own.
    pub scale: i32,
    pub facing: i32,
    pub face: Face,
    /// Pixels shorter, and as many wider. Negative is stretched.
    pub squash: i32,
    /// How far the feet are from their resting places.
    pub stride: i32,
}

impl Pose {
    pub fn standing(team: usize, facing: i32, face: Face) -> Self {
        Self { team, outfit: None, scale: 1, facing, face, squash: 0, stride: 0 }
    }

    /// `soles` is the screen pixel in the middle of its feet.
    pub fn draw(&self, canvas: &mut Canvas<'_>, soles: Point) {
        let livery = &LIVERIES[self.team];
        let mirrored = self.facing < 0;
        let worn = if self.team == 0 { canvas.outfit } else { None };
        let outfit = self.outfit.or(worn).unwrap_or(Outfit { hat: livery.hat, body: &BLOB });
        // Places are from the soles, in the character's own pixels.
        let mut part = |sprite: &Sprite, corner: Point, size: Point| {
            canvas.stretched(
                sprite,
                soles + corner * self.scale,
                size * self.scale,
                mirrored,
                &livery.tint,
            );
        };
        for side in [-1, 1] {
            part(&FOOT, at(side * (3 + self.stride) - 2, -1), FOOT.size());
        }
        let middle = i32::from(mirrored);
        let size = outfit.body.size() + at(self.squash & !1, -self.squash);
        part(outfit.body, at(middle - size.x / 2, -size.y), size);
        // Every body has its head where the plain one does, whatever sticks out of it.
        let head = self.squash - BLOB.size().y;
        let size = outfit.hat.size();
        part(outfit.hat, at(middle - size.x / 2, head + HAT_OVERLAP - size.y), size);
        let face = &FACES[self.face as usize];
        part(
            face,
            at(middle - 4 + 2 * self.facing, head + 4 - self.squash.max(0) / 2),
            face.size(),
        );
    }

    /// The same, turned clockwise about its middle by so many 64ths of a turn. A ghost is drawn
    /// on every other pixel, within a whole outline.
    pub fn draw_turned(&self, canvas: &mut Canvas<'_>, soles: Point, turn: i32, is_ghost: bool) {
        /// Half the side of a square that holds any pose, however it is turned.
        const REACH: i32 = 16;
        const MIDDLE: Point = at(0, 7);
        /// No colour in the palette.
        const CLEAR: u16 = 0;
        let centre = soles - MIDDLE;
        if !canvas.shows(centre.y - REACH..centre.y + REACH)
            || !(-REACH..SIZE + REACH).contains(&centre.x)
        {
            return;
        }
        let mut upright = [[CLEAR; SCREEN_SIZE]; 2 * REACH as usize];
        let mut sheet = Canvas::new(0, upright.as_flattened_mut());
        sheet.outfit = canvas.outfit;
        Self { scale: 1, ..*self }.draw(&mut sheet, at(REACH, REACH) + MIDDLE);
        let sin = wave(turn, 256);
        let cos = wave(turn + 16, 256);
        for (y, row) in canvas.rows(centre.y - REACH..centre.y + REACH) {
            for x in (centre.x - REACH).max(0)..(centre.x + REACH).min(SIZE) {
                let offset = at(x, y) - centre;
                let [from_x, from_y] =
                    [offset.x * cos + offset.y * sin, offset.y * cos - offset.x * sin]
                        .map(|part| (REACH + ((part + 128) >> 8)) as usize);
                let pixel =
                    upright.get(from_y).and_then(|row| row.get(from_x)).copied().unwrap_or(CLEAR);
                if pixel != CLEAR && !(is_ghost && (x + y) & 1 == 1 && pixel != INK.into_storage())
                {
                    row[x as usize] = pixel;
                }
            }
        }
    }
}
