//! Each world's sky, its floor, and what lies about on it.

use crate::games::hop::content::{Floor, HORIZON, HopWorld, SKY_RAISED};
use crate::graphics::palette::{WHITE, mix};
use crate::graphics::{Canvas, Point, SIZE, at, fill, fill_whole, wave};
use crate::random::scatter;

/// Draws the sky and the floor. `origin` is where the floor's own origin is on the screen. The
/// pattern repeats every 8,192 pixels or fewer.
pub fn draw(canvas: &mut Canvas<'_>, world: HopWorld, origin: Point, ticks: i32) {
    let world = world.info();
    if canvas.shows(0..HORIZON) {
        let mut sky = canvas.above(HORIZON);
        world.sky.draw(&mut sky.raised(SKY_RAISED), at(-origin.x & 8191, 0), ticks >> 4, ticks);
    }
    if !canvas.shows(HORIZON..SIZE) {
        return;
    }
    let canvas = &mut canvas.below(HORIZON);
    let [far, near, pattern, _] = world.colours;
    let mut band = -1;
    let mut tones = [far; 3];
    for (y, row) in canvas.rows(HORIZON..SIZE) {
        if band != (y - HORIZON) >> 3 {
            band = (y - HORIZON) >> 3;
            let base = mix(far, near, (band + 2).min(16));
            let strength = (1 + band / 2).min(5);
            tones = match world.floor {
                Floor::Gingham => {
                    [base, mix(base, pattern, strength), mix(base, WHITE, 2 * strength)]
                }
                Floor::Tiles => [
                    base,
                    mix(base, pattern, 1 + strength / 3),
                    mix(base, pattern, 1 + strength / 3),
                ],
                Floor::Water => [base, mix(base, pattern, 6), mix(base, WHITE, 4)],
                Floor::Snow => [base, mix(base, pattern, 12), mix(base, pattern, 7)],
            };
        }
        fill_whole(row, tones[0]);
        let down = y - origin.y;
        match world.floor {
            Floor::Gingham | Floor::Tiles => {
                let half = 32 - 2 * ((down & 31) - 16).abs();
                let shift = origin.x + 64 * (down >> 5) + half;
                // The right edge of each tile that shows. Their two tones take turns.
                let mut right = shift & 63;
                let [mut tone, mut other] =
                    if shift & 64 == 0 { [tones[1], tones[2]] } else { [tones[2], tones[1]] };
                while right - 2 * half < SIZE {
                    fill(row, right - 2 * half..right, tone);
                    right += 64;
                    core::mem::swap(&mut tone, &mut other);
                }
            }
            Floor::Water if down & 3 == 0 => {
                let bits = (scatter((down & 511) as u32) >> 1) as i32;
                let length = 8 + (bits & 15) + wave((ticks >> 1) + (bits >> 4 & 63), 6);
                for x in [bits >> 10, (bits >> 10) + 100 + (bits >> 20 & 63)] {
                    let x = ((x + origin.x + wave((ticks >> 2) + down, 4)) & 255) - 8;
                    fill(row, x - length / 2..x + length / 2, tones[1 + (down >> 2 & 1) as usize]);
                }
            }
            Floor::Snow if down & 15 < 6 => {
                // Each drift is six rows of a low dome.
                let bits = (scatter((down >> 4 & 63) as u32) >> 1) as i32;
                let half = [10, 19, 26, 31, 35, 30][(down & 15) as usize];
                let x = ((bits + origin.x) & 511) - 40;
                for x in [x - 340, x - 170, x, x + 170] {
                    fill(row, x - half..x + half, tones[1 + usize::from(down & 15 > 3)]);
                }
            }
            Floor::Water | Floor::Snow => {}
        }
    }
    // One prop in each cell of 128 by 64.
    let rows = canvas.clip(0..SIZE);
    for down in (rows.start - origin.y) >> 6..=(rows.end - origin.y) >> 6 {
        for across in -origin.x >> 7..=(SIZE - origin.x) >> 7 {
            let bits = (scatter((across & 63 | (down & 127) << 6) as u32) >> 1) as i32;
            let prop = world.props[((bits & 255) as usize * world.props.len()) >> 8];
            let within = at((bits >> 8 & 63) + (bits >> 14 & 31), bits >> 20 & 31);
            canvas.sprite(
                prop,
                origin + at(across << 7, down << 6) + within,
                bits & 1 == 1,
                &[WHITE; 3],
            );
        }
    }
}
