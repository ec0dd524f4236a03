//! Paints the ground when the camera is zoomed out. Each row of the mask is shrunk to the screen,
//! run by run, and painted with the soil, a crust and an outline.

use embedded_graphics::pixelcolor::IntoStorage;

use super::super::camera::BattleViewport;
use super::{TROUGH, Tile, paint, paint_edge};
use crate::games::artillery::content::Theme;
use crate::games::artillery::rules::{Ground, HALF_WIDTH, Heights, WORDS, spot};
use crate::graphics::{Canvas, SCREEN_SIZE, SIZE, span};

const MASK_WORDS: usize = SCREEN_SIZE.div_ceil(32);
/// A bit for each pixel of a screen row.
type Mask = [u32; MASK_WORDS];

/// The back wall's height behind each column of the screen.
pub struct Walls {
    words: [Heights; MASK_WORDS],
    /// The viewport's left and scale for which the heights were sampled.
    basis: (i32, i32),
}

impl Walls {
    pub const NONE: Self = Self { words: [Heights::ZERO; _], basis: (0, 0) };

    #[inline(never)]
    pub fn resample(&mut self, ground: &Ground, viewport: BattleViewport) {
        if self.basis == (viewport.left, viewport.scale) {
            return;
        }
        self.basis = (viewport.left, viewport.scale);
        let first = ((viewport.left + HALF_WIDTH) << 8) + viewport.scale / 2;
        for (index, word) in self.words.iter_mut().enumerate() {
            let columns = (32 * index as i32..).map(|x| (first + x * viewport.scale) >> 8);
            // Lower the wall a little, so that none of it shows above the ground on a slope.
            let height =
                |column: i32| ground.walls().get(column as usize).map_or(0, |wall| wall - 3);
            *word = Heights::new(columns.map(|column| height(column).into()));
        }
    }

    /// The screen row from which the ground or its back wall hides the sky.
    pub fn covers_from(&self, viewport: BattleViewport) -> i32 {
        let least = self.words.iter().map(|word| word.least).min().unwrap_or(0);
        // Rows are rounded one way for the screen and another for the mask.
        viewport.to_screen(spot(0, least)).y + 3
    }

    #[inline(never)]
    fn mask(&self, word: usize, y: i32) -> u32 {
        self.words[word].above(y)
    }
}

#[inline(never)]
pub fn draw(
    canvas: &mut Canvas<'_>,
    ground: &Ground,
    theme: &Theme,
    (tile, walls): (&Tile, &Walls),
    viewport: BattleViewport,
    water: i32,
) {
    let ceiling = (0..WORDS).map(|word| ground.ceiling(word)).max().unwrap_or(0);
    let rows = canvas.clip(
        viewport.to_screen(spot(0, ceiling)).y..viewport.to_screen(spot(0, water)).y + TROUGH,
    );
    if rows.is_empty() {
        return;
    }
    let height =
        |screen_y: i32| viewport.top - ((screen_y * viewport.scale + viewport.scale / 2) >> 8);
    let sample = |screen_y: i32| shrink(ground.row(height(screen_y)), viewport);
    let [lit, _, _, outline] = theme.soil;
    let pattern_top = viewport.screen_length(viewport.top);
    // The row being painted, the three above it and the one below, which slide down together.
    let mut near: [Mask; 5] = core::array::from_fn(|index| {
        if index == 0 { [0; _] } else { sample(rows.start - 4 + index as i32) }
    });
    for (screen_y, row) in canvas.rows(rows) {
        near = [near[1], near[2], near[3], near[4], sample(screen_y + 1)];
        let [up_3, up_2, above, solid, below] = &near;
        let y = height(screen_y);
        for word in 0..MASK_WORDS {
            let here = solid[word];
            let left = 32 * word as i32;
            if here != u32::MAX && y < walls.words[word].greatest {
                paint(row, left, walls.mask(word, y) & !here, theme.wall);
            }
            if here == 0 {
                continue;
            }
            // The screen's own edges are not the ground's.
            let before = if word == 0 { 1 } else { solid[word - 1] >> 31 };
            let after = solid.get(word + 1).map_or(0, |next| next << 31);
            let inside =
                here & above[word] & below[word] & (here << 1 | before) & (here >> 1 | after);
            let crust = inside & !(up_2[word] & up_3[word]);
            tile.paint(pattern_top - screen_y, span(row, left..left + 32), here, 0);
            if inside != here {
                paint_edge(span(row, left..left + 32), here ^ inside, outline.into_storage());
            }
            if crust != 0 {
                let dug = walls.mask(word, height(screen_y - 4));
                paint(row, left, crust & dug, lit);
                paint(row, left, crust & !dug, theme.turf[1]);
            }
        }
    }
}

/// Shrinks a row of the world's mask to the screen's scale. Only the ends of its runs cost
/// anything.
#[inline(never)]
fn shrink(source: &[u32; WORDS], viewport: BattleViewport) -> Mask {
    let mut mask = [0; MASK_WORDS];
    let mut last_bit = 0;
    let mut from = 0;
    let first_column = viewport.left + HALF_WIDTH;
    // A few columns more on each side, for what is rounded onto the screen.
    let first = (first_column - 8).max(0) as usize / 32;
    let last = (first_column + (((SIZE + 4) * viewport.scale) >> 8)).max(0) as usize / 32;
    for word in first..last + 2 {
        // Past the last word it is all clear, which ends a run that is still open.
        let bits = if word <= last { source.get(word).copied().unwrap_or(0) } else { 0 };
        let mut edges = bits ^ (bits << 1 | last_bit);
        last_bit = bits >> 31;
        while edges != 0 {
            let bit = edges.trailing_zeros();
            edges &= edges - 1;
            let x =
                viewport.screen_length(32 * word as i32 + bit as i32 - HALF_WIDTH - viewport.left);
            if bits >> bit & 1 == 1 {
                from = x;
            } else {
                // However thin a run is, it keeps a pixel.
                set(&mut mask, from.max(0), x.max(from + 1).min(SIZE + 1));
            }
        }
    }
    mask
}

fn set(mask: &mut Mask, mut from: i32, to: i32) {
    while from < to {
        let end = to.min((from | 31) + 1);
        mask[from as usize / 32] |= u32::MAX >> (32 - (end - from)) << (from & 31);
        from = end;
    }
}
