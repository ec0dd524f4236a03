//! Skies, distant hills and landmarks.

use super::canvas::fill_whole;
use super::palette::mix;
use super::rle::RleSprite;
use super::{Canvas, Colour, Point, SIZE, at, fill, wave};
use crate::random::scatter;

/// A layer repeats after this many pixels.
const PERIOD: i32 = 512;
const DEPTH: usize = 128;

/// How far a landform reaches to each side, for each row down from its top.
pub(crate) struct Profile([u8; DEPTH]);

macro_rules! profile {
    (|$depth:ident| $half_width:expr) => {{
        let mut widths = [0; DEPTH];
        let mut $depth = 0_u32;
        while $depth < DEPTH as u32 {
            widths[$depth as usize] = $half_width as u8;
            $depth += 1;
        }
        Profile(widths)
    }};
}

pub(crate) static PEAKS: Profile =
    profile!(|depth| 1 + depth + (scatter(depth / 3) & 1) + depth / 9);
pub(crate) static DOMES: Profile = profile!(|depth| (depth * 110 + 40).isqrt() + depth / 3);
pub(crate) static MESAS: Profile =
    profile!(|depth| 15 + depth / 8 + depth / 14 * 3 + depth.saturating_sub(36));
pub(crate) static PINES: Profile = profile!(|depth| 1 + depth % 9 * 2 / 3 + depth / 9 * 3);

/// A row of distant landforms.
#[derive(Clone, Copy)]
pub(crate) struct Skyline {
    pub profile: &'static Profile,
    /// Each landform's x within the period, and its height.
    pub tops: &'static [(i16, u8)],
    /// The screen row where they meet the plain.
    pub foot: i32,
    pub shade: Colour,
    /// The colour of the side that faces the sun.
    pub lit: Colour,
    /// How far the colours fade towards the horizon's, in sixteenths.
    pub haze: i32,
}

/// The picture that a place is known by. It stands in front of the hills.
#[derive(Clone, Copy)]
pub(crate) struct Landmark {
    pub picture: &'static RleSprite,
    /// The screen column of its middle. It never slides more than [`LANDMARK_SWAY`] from there.
    pub x: i32,
    /// How many rows its foot is above the near hills'.
    pub lift: i32,
    /// How far its colours fade towards the horizon's, in sixteenths.
    pub haze: i32,
}

const LANDMARK_SWAY: i32 = 7;

fn sway(scroll: Point) -> i32 {
    wave(scroll.x >> 4, LANDMARK_SWAY)
}

/// How far the near hills have moved.
fn near_offset(scroll: Point) -> Point {
    at((scroll.x * 5) >> 4, (scroll.y * 5) >> 4)
}

/// What is overhead. The time of day places the sun, or the moon and stars.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Heavens {
    Day,
    Sunset,
    Twilight,
    Night,
    /// A cavern's roof, and so no sun, stars or clouds.
    Roof,
}

/// A sky and two layers that slide past it.
pub(crate) struct Backdrop {
    /// The sky's colours: overhead, halfway and at the horizon.
    pub sky: [Colour; 3],
    pub heavens: Heavens,
    /// The colour of the sun or the moon.
    pub light: Colour,
    pub cloud: Colour,
    pub far: Skyline,
    pub near: Skyline,
    pub landmark: Option<Landmark>,
}

impl Backdrop {
    /// `scroll` is how far the foreground has moved left and down, and `drift` how far the clouds have.
    pub fn draw(&self, canvas: &mut Canvas<'_>, scroll: Point, drift: i32, ticks: i32) {
        self.draw_plain(canvas, scroll, drift, ticks);
        if let Some(Landmark { picture, x, lift, haze }) = self.landmark {
            let top = self.near.foot + near_offset(scroll).y - lift - picture.height();
            picture.draw(canvas, at(x - sway(scroll) - picture.width / 2, top), self.sky[2], haze);
        }
    }

    /// Like [`draw`](Self::draw) without the landmark, for when it would be hidden or in the way.
    pub fn draw_plain(&self, canvas: &mut Canvas<'_>, scroll: Point, drift: i32, ticks: i32) {
        let far = at(scroll.x >> 3, scroll.y >> 3);
        let near = near_offset(scroll);
        self.draw_sky(canvas, self.far.foot + far.y);
        if self.heavens != Heavens::Roof {
            self.draw_heavens(canvas, at(wave(scroll.x >> 5, 8), scroll.y >> 5), ticks);
            self.draw_clouds(canvas, at(drift - (scroll.x >> 2), scroll.y >> 2));
        }
        self.far.draw(canvas, far, self.near.foot + near.y, self.sky[2]);
        self.near.draw(canvas, near, SIZE, self.sky[2]);
        if self.heavens == Heavens::Roof {
            let roof = &super::sprites::landmarks::CAVE_ROOF;
            roof.draw(canvas, at((SIZE - roof.width) / 2 - sway(scroll), 0), self.sky[2], 1);
        }
    }

    fn sky_at(&self, band: i32) -> Colour {
        let band = band.clamp(0, 32);
        if band < 16 {
            mix(self.sky[0], self.sky[1], band)
        } else {
            mix(self.sky[1], self.sky[2], band - 16)
        }
    }

    fn draw_sky(&self, canvas: &mut Canvas<'_>, horizon: i32) {
        let mut band = i32::MIN;
        let mut colour = self.sky[0];
        for (y, row) in canvas.rows(0..horizon) {
            // Every band reaches one stray row into the one above, which softens the steps.
            let height = horizon - 24 - y;
            let here = 32 - 2 * (((height - if height & 7 == 1 { 2 } else { 0 }) >> 3).max(0));
            if here != band {
                band = here;
                colour = self.sky_at(here + ((32 - here) >> 2));
            }
            fill_whole(row, colour);
        }
    }

    fn draw_heavens(&self, canvas: &mut Canvas<'_>, scroll: Point, ticks: i32) {
        let (place, radius) = match self.heavens {
            Heavens::Day => (at(176, 78), 13),
            Heavens::Sunset => (at(150, 112), 28),
            Heavens::Night | Heavens::Roof => (at(186, 84), 14),
            Heavens::Twilight => (at(206, 28), 12),
        };
        let is_dark = matches!(self.heavens, Heavens::Night | Heavens::Twilight);
        let centre = place + at(-scroll.x, scroll.y);
        if is_dark && canvas.shows(0..140) {
            for star in 0..44 {
                let bits = scatter(star) as i32;
                let twinkle = wave((ticks >> 1).wrapping_add(bits >> 20), 4);
                let place = at(((bits & 255) - scroll.x) & 255, ((bits >> 8) & 127) + scroll.y);
                if canvas.shows(place.y - 1..place.y + 1) {
                    canvas.dot(
                        place,
                        1 + i32::from(star & 7 == 0),
                        mix(self.sky[0], self.light, 11 + twinkle),
                    );
                }
            }
        }
        canvas.ring(centre, radius + 4, radius, mix(self.sky[1], self.light, 7));
        canvas.disc(centre, radius, self.light);
        if is_dark {
            for (x, y, radius) in [(-5, -4, 3), (5, 3, 4), (-3, 7, 2)] {
                canvas.disc(centre + at(x, y), radius, mix(self.light, self.sky[1], 3));
            }
        }
    }

    fn draw_clouds(&self, canvas: &mut Canvas<'_>, offset: Point) {
        const CLOUDS: [(i32, i32, i32); 5] =
            [(20, 74, 44), (130, 44, 34), (235, 92, 56), (330, 20, 40), (420, 60, 48)];
        for (x, y, width) in CLOUDS {
            let corner = at(wrap(x + offset.x), y + offset.y);
            if corner.x >= SIZE
                || corner.x + width < 0
                || !canvas.shows(corner.y - 12..corner.y + 10)
            {
                continue;
            }
            canvas.rounded(corner + at(0, 2), width, 8, 4, mix(self.cloud, self.sky[1], 7));
            canvas.rounded(corner, width, 8, 4, self.cloud);
            if self.heavens == Heavens::Day {
                canvas.rounded(corner + at(width / 6, -10), width / 2, 17, 8, self.cloud);
            }
            canvas.rounded(corner + at(width * 3 / 8, -5), width / 2, 11, 5, self.cloud);
        }
    }
}

/// Wraps an x within the period to a screen x, leaving room on the left for something to slide in.
fn wrap(x: i32) -> i32 {
    const ROOM: i32 = (PERIOD - SIZE) / 2;
    ((x + ROOM) & (PERIOD - 1)) - ROOM
}

impl Skyline {
    fn draw(&self, canvas: &mut Canvas<'_>, scroll: Point, bottom: i32, horizon: Colour) {
        let foot = self.foot + scroll.y;
        if !canvas.shows(foot - DEPTH as i32..bottom) {
            return;
        }
        let [shade, lit] = [self.shade, self.lit].map(|colour| mix(colour, horizon, self.haze));
        for &(x, height) in self.tops {
            let x = wrap(i32::from(x) - scroll.x);
            let top = foot - i32::from(height);
            let widest = i32::from(self.profile.0[usize::from(height)]);
            if x + widest < 0 || x - widest >= SIZE {
                continue;
            }
            for (y, row) in canvas.rows(top..foot) {
                let half = i32::from(self.profile.0[(y - top) as usize & (DEPTH - 1)]);
                if shade == lit {
                    fill(row, x - half..x + half, shade);
                    continue;
                }
                let crease = x + (half >> 2);
                fill(row, x - half..crease, shade);
                fill(row, crease..x + half, lit);
            }
        }
        canvas.rect(at(0, foot), SIZE, bottom - foot, shade);
    }
}

/// Draws leaves in the wind. `drift` is how far the wind has blown, in 64ths of a pixel. Each
/// leaf's position follows from it, so none needs any state.
pub fn draw_leaves(
    canvas: &mut Canvas<'_>,
    colours: [Colour; 2],
    scroll: Point,
    drift: i32,
    ticks: i32,
) {
    const LEAVES: u32 = 14;
    for leaf in 0..LEAVES {
        let bits = (scatter(leaf + 77) >> 1) as i32;
        let pace = 3 + (bits & 3);
        let flutter = ticks + (bits >> 4 & 63);
        let y = (((bits >> 10) + ((ticks * pace) >> 4) + scroll.y + wave(flutter, 2)) & 255) - 8;
        if canvas.shows(y..y + 3) {
            let x = (((bits >> 20) + (((drift >> 4) * pace) >> 3) - scroll.x
                + wave(flutter >> 1, 5))
                & 255)
                - 8;
            let colour = colours[leaf as usize & 1];
            let tilt = flutter >> 3 & 1;
            canvas.rect(at(x, y + tilt), 2, 2, colour);
            canvas.rect(at(x + 1, y + 1 - tilt), 2, 2, colour);
        }
    }
}
