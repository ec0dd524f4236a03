//! The sky, and the ground that runs away to it.

use heapless::Vec;

use super::camera::{ArcheryCamera, pixel};
use crate::games::archery::content::{HORIZON, VenueInfo};
use crate::games::archery::rules::{FRONT_SPEED, Field};
use crate::graphics::palette::*;
use crate::graphics::scenery::Backdrop;
use crate::graphics::{Canvas, Colour, MIDDLE, Point, SIZE, at, fill, fill_whole, wave};
use crate::random::scatter;

const STRIPE_METRES: f32 = 4.0;
const PATH_HALF_WIDTH: f32 = 0.45;

#[derive(Clone, Copy, Default, PartialEq)]
enum Slope {
    #[default]
    Level,
    Uphill,
    Downhill,
}

/// One band of ground across the screen.
struct Stripe {
    top: i32,
    /// The stripe's colours: plain, under a gust, and on the path.
    colours: [Colour; 3],
}

/// The ground and the sky as they lie on the screen in this tick.
#[derive(Default)]
pub struct GroundView {
    /// The vanishing point.
    horizon: Point,
    slope: Slope,
    /// The stripes, nearest first.
    stripes: Vec<Stripe, 20>,
    /// The edges of the path and of a gust, in 256ths of a pixel across for each row down.
    path: [i32; 2],
    gust: Option<[i32; 2]>,
}

/// The left and right edges of the gust in view, in metres to the right, and its direction: 1 or
/// -1.
pub fn gust_edges(field: &Field) -> Option<([f32; 2], i32)> {
    let time = field.time();
    let gust = field.wind.gusts.iter().rfind(|gust| gust.is_in_view(time))?;
    let front = (time - gust.from) * FRONT_SPEED;
    let back = (time - gust.until) * FRONT_SPEED;
    Some(if gust.speed > 0.0 { ([back, front], 1) } else { ([-front, -back], -1) })
}

impl GroundView {
    pub fn set(&mut self, field: &Field, venue: &VenueInfo, camera: &ArcheryCamera) {
        let height = camera.eye.y.max(0.2);
        let slant = |right: f32| ((right - camera.eye.z) * 256.0 / height) as i32;
        self.horizon = pixel(camera.centre);
        self.path = [slant(-PATH_HALF_WIDTH), slant(PATH_HALF_WIDTH)];
        self.gust = gust_edges(field).map(|(edges, _)| edges.map(slant));
        self.slope = match (field.lane.slope * 10.0) as i32 {
            ..0 => Slope::Downhill,
            0 => Slope::Level,
            1.. => Slope::Uphill,
        };
        let drop = height * camera.focal;
        let nearest = camera.eye.x + drop / (SIZE - self.horizon.y).max(8) as f32;
        let gloom = if field.is_dark() { 9 } else { 0 };
        let [lit, plain, shade] = venue.ground;
        let mut number = (nearest * (1.0 / STRIPE_METRES)) as i32;
        self.stripes.clear();
        while !self.stripes.is_full() {
            number += 1;
            let away = number as f32 * STRIPE_METRES - camera.eye.x;
            let is_last = self.stripes.len() + 1 == self.stripes.capacity();
            let top = self.horizon.y + if is_last { 0 } else { (drop / away.max(0.5)) as i32 };
            let haze = (away as i32 >> 4).min(6);
            let base = mix(mix(plain, shade, 3 * (number & 1)), venue.view.sky[2], haze);
            let colours = [base, mix(base, lit, 9), mix(base, venue.path, 9)];
            _ = self.stripes.push(Stripe {
                top,
                colours: if gloom > 0 {
                    colours.map(|colour| mix(colour, INK, gloom))
                } else {
                    colours
                },
            });
        }
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, venue: &VenueInfo, drift: i32, ticks: i32) {
        if canvas.shows(0..self.horizon.y) {
            self.draw_beyond(&mut canvas.above(self.horizon.y), venue, drift, ticks);
        }
        let mut bottom = SIZE;
        for Stripe { top, colours: [plain, blown, path] } in &self.stripes {
            for (y, row) in canvas.rows(*top..bottom) {
                let across =
                    |slant: i32| self.horizon.x + ((slant * (y - self.horizon.y + 2)) >> 8);
                let ragged = (scatter((y - self.horizon.y) as u32 >> 1) & 3) as i32;
                let [left, right] = self.gust.map_or([0; 2], |edges| edges.map(across));
                let left = left + 4 * ragged;
                let right = (right - 4 * ragged).max(left);
                if self.gust.is_some() {
                    fill(row, 0..left, *plain);
                    fill(row, left..right, *blown);
                    fill(row, right..SIZE, *plain);
                } else {
                    fill_whole(row, *plain);
                }
                fill(
                    row,
                    across(self.path[0]) + ragged / 2..across(self.path[1]) + ragged / 2,
                    *path,
                );
            }
            bottom = bottom.min(*top);
        }
    }

    fn draw_beyond(&self, canvas: &mut Canvas<'_>, venue: &VenueInfo, drift: i32, ticks: i32) {
        if self.slope == Slope::Downhill {
            return self.draw_river(canvas, venue, ticks);
        }
        // Up a slope, the hills are below the crest and there is only sky.
        let sunk = if self.slope == Slope::Uphill { 40 } else { 0 };
        let lowered = self.horizon.y - HORIZON + sunk;
        canvas.rect(at(0, 0), SIZE, lowered, venue.view.sky[0]);
        let scroll = at(4 * (MIDDLE - self.horizon.x), 0);
        let landmark = venue.view.landmark.filter(|_| self.slope == Slope::Level);
        Backdrop { landmark, ..venue.view }.draw(
            &mut canvas.below(lowered).raised(-lowered),
            scroll,
            drift >> 8,
            ticks,
        );
        if let (Slope::Uphill, Some(hillside)) = (self.slope, venue.hillside) {
            let corner = self.horizon - at(hillside.width / 2, hillside.height());
            hillside.draw(canvas, corner, WHITE, 0);
        } else if self.slope == Slope::Uphill {
            let [lit, plain, shade] = venue.ground;
            for crag in 0..7 {
                let bits = scatter(crag as u32 + 5) as i32;
                let x = self.horizon.x - 150 + 46 * crag + (bits & 15);
                let height = 5 + (bits >> 8 & 7) + 5 * (crag - 3).abs();
                let top = self.horizon.y - height;
                for (y, row) in canvas.rows(top..self.horizon.y) {
                    let half = 9 + (y - top) / 2 + ((y - top) >> 3 << 1);
                    fill(row, x - half..x + half, if y - top < 2 { lit } else { shade });
                    fill(row, x + half / 3..x + half, if y - top < 2 { lit } else { plain });
                }
            }
        }
    }

    /// Draws the view down a slope: the river at the bottom, and the far wall.
    fn draw_river(&self, canvas: &mut Canvas<'_>, venue: &VenueInfo, ticks: i32) {
        let [lit, plain, shade] = venue.ground;
        for (y, row) in canvas.rows(0..self.horizon.y) {
            let up = self.horizon.y - y;
            let bits = (scatter(up as u32) >> 8) as i32;
            let colour = match up {
                ..4 => lit,
                4 | 46 => WHITE,
                5..46 => mix(TEAL, NAVY, up >> 3 << 1),
                47..52 => lit,
                _ => mix(
                    mix(plain, shade, 4 + (scatter(up as u32 / 6) & 7) as i32),
                    PLUM,
                    ((up - 52) >> 3).min(10),
                ),
            };
            fill(row, 0..SIZE, colour);
            if (6..45).contains(&up) && up & 3 == 0 {
                let x = (bits + (ticks >> 1) + wave(ticks + bits, 3)) & 255;
                fill(row, x - 18..x, mix(colour, WHITE, 8));
            } else if up > 52 {
                let x = (scatter(up as u32 / 6 + 9) & 255) as i32 + self.horizon.x - MIDDLE;
                fill(row, x - 3..x + 1, UMBER);
                fill(row, (x ^ 128) - 20..(x ^ 128), mix(colour, lit, 3));
            }
        }
    }
}
