//! Paints the ground's mask: textured soil, a lit crust and an outline.
//!
//! It works on a word of thirty-two pixels at a time. Most words are all sky or all soil, and cost
//! only a test or a copy.

pub mod far;

use embedded_graphics::pixelcolor::IntoStorage;

use super::camera::BattleViewport;
use crate::games::artillery::content::Theme;
use crate::games::artillery::rules::{Ground, HALF_WIDTH, WORDS, spot};
use crate::graphics::{Canvas, Colour, PixelRow, SCREEN_SIZE, SIZE, fill, span, stamp};

/// How deep the turf goes in each of sixteen columns, for a ragged lower edge.
const TURF_DEPTHS: [i32; 16] = [5, 6, 6, 5, 4, 4, 5, 7, 7, 6, 4, 5, 5, 6, 5, 4];
const DEEPEST_TURF: i32 = 9;
/// The waves never dip more than this many pixels below the sea's level, so no lower ground is
/// painted.
const TROUGH: i32 = 4;

/// A theme's soil and turf, as ready-made pixels.
pub struct Tile {
    /// The soil's pattern, thirty-two pixels square, in pairs of pixels. Each row is stored twice,
    /// the second time from its second pixel, so that it can be copied in whole words wherever the
    /// camera is.
    soil: [[[u32; 16]; 2]; 32],
    /// The turf's colours from the top down, in each of sixteen columns.
    turf: [[u16; DEEPEST_TURF as usize]; 16],
    /// How many columns the pattern has been moved left by, once it has been made.
    shift: Option<usize>,
}

impl Tile {
    pub const BLANK: Self = Self { soil: [[[0; _]; _]; _], turf: [[0; _]; _], shift: None };

    /// Makes the pixels, if they are not yet right for this viewport. The far view paints in the
    /// screen's own words, so there the pattern is moved to keep its place on the ground.
    #[inline(never)]
    pub fn set(&mut self, theme: &Theme, viewport: BattleViewport) {
        let scrolled = if viewport.is_close() { 0 } else { viewport.screen_length(viewport.left) };
        let shift = (scrolled & 31) as usize;
        if self.shift.replace(shift) == Some(shift) {
            return;
        }
        let colours = theme.soil.map(IntoStorage::into_storage);
        let [top, middle, fringe] = theme.turf.map(IntoStorage::into_storage);
        for (column, depth) in self.turf.iter_mut().zip(TURF_DEPTHS) {
            column.fill(fringe);
            column[..depth as usize].fill(middle);
            column[..3].fill(top);
        }
        for ([even, odd], shades) in self.soil.iter_mut().zip(theme.pattern) {
            let even: &mut [u16; 32] = bytemuck::cast_mut(even);
            for (column, pixel) in even.iter_mut().enumerate() {
                *pixel = colours[usize::from(shades[(column + shift) % 32]) % 4];
            }
            bytemuck::cast_slice_mut(odd)[..31].copy_from_slice(&even[1..]);
        }
    }

    /// Paints the pixels whose bits are set. The first `hidden` of the row are off the screen.
    #[inline(always)]
    fn paint(&self, y: i32, pixels: &mut [u16], mask: u32, hidden: usize) {
        let copies @ [even, odd] = &self.soil[y as usize % 32];
        let soil: &[u16; 64] = bytemuck::cast_ref(copies);
        if mask != u32::MAX || pixels.len() != 32 {
            return paint_some(pixels, mask >> hidden, &soil[hidden % 32..]);
        }
        let start = pixels.as_ptr().addr() >> 1 & 1;
        pixels[0] = soil[0];
        pixels[31] = soil[31];
        let Ok(pairs) = bytemuck::try_cast_slice_mut(&mut pixels[start..][..30]) else { return };
        copy_pairs(pairs, if start == 0 { even } else { odd });
        pixels[30] = soil[30];
    }
}

/// Copies the first fifteen pairs, three at a time, for which the compiler has one instruction and
/// needs no call.
#[inline(never)]
fn copy_pairs(to: &mut [u32], from: &[u32; 16]) {
    if let ([a, b, c, d, e], _) = to.as_chunks_mut::<3>() {
        let from = from.as_chunks::<3>().0;
        *a = from[0];
        *b = from[1];
        *c = from[2];
        *d = from[3];
        *e = from[4];
    }
}

// The small loops are functions of their own because a Cortex-M0+ has too few registers to share.
#[inline(never)]
fn paint_some(pixels: &mut [u16], mask: u32, soil: &[u16]) {
    if let Some(soil) = soil.first_chunk::<32>() {
        stamp(pixels, mask, |index| soil[index]);
    }
}

/// Paints the pixels whose bits are set, one by one. That is quickest for an edge, which crosses
/// most rows at only a few pixels.
#[inline(never)]
fn paint_edge(pixels: &mut [u16], mut mask: u32, colour: u16) {
    while mask != 0 {
        let Some(pixel) = pixels.get_mut(mask.trailing_zeros() as usize) else { return };
        *pixel = colour;
        mask &= mask - 1;
    }
}

/// Paints a word's masked pixels in one colour. Most masks are empty, so that test is inlined.
#[inline(always)]
fn paint(row: &mut PixelRow, left: i32, mask: u32, colour: Colour) {
    if mask != 0 {
        paint_word(row, left, mask, colour);
    }
}

#[inline(never)]
fn paint_word(row: &mut PixelRow, left: i32, mask: u32, colour: Colour) {
    if mask == u32::MAX {
        return fill(row, left..left + 32, colour);
    }
    stamp(span(row, left..left + 32), mask >> (-left).max(0), |_| colour.into_storage());
}

/// Masks of one word of the ground, each a subset of the one before.
struct Layers {
    /// The pixels within the outline.
    inside: u32,
    /// Those of `inside` that are not just above a hollow.
    unshaded: u32,
    /// Those of `unshaded` that are not just below a hollow.
    plain: u32,
}

impl Layers {
    #[inline(never)]
    fn of(ground: &Ground, y: i32, word: usize) -> Self {
        let row = ground.row(y);
        let beside = |word: usize| row.get(word).copied().unwrap_or(0);
        let [down_3, down_2, below, solid, above, up_2, up_3] = ground.column(y - 3, word);
        let flanked = (solid << 1 | beside(word.wrapping_sub(1)) >> 31)
            & (solid >> 1 | beside(word + 1) << 31);
        let inside = solid & above & below & flanked;
        let unshaded = inside & down_2 & down_3;
        Self { inside, unshaded, plain: unshaded & up_2 & up_3 }
    }
}

/// The screen row from which the land and the sea hide everything behind them.
pub fn covers_from(
    ground: &Ground,
    walls: &far::Walls,
    viewport: BattleViewport,
    water: i32,
) -> i32 {
    if !viewport.is_close() {
        return walls.covers_from(viewport).min(viewport.to_screen(spot(0, water)).y + TROUGH);
    }
    let floor = |word: i32| match word as usize {
        word @ ..WORDS => ground.floor(word).max(ground.wall_word(word).least),
        _ => 0,
    };
    viewport.top + 1 - words_in(viewport).map(floor).min().unwrap_or(0).max(water - TROUGH)
}

/// Returns the indices of the mask's words that are on the screen. They may reach past the world's
/// ends.
fn words_in(viewport: BattleViewport) -> core::ops::Range<i32> {
    let first_column = viewport.left + HALF_WIDTH;
    first_column >> 5..((first_column + SIZE - 1) >> 5) + 1
}

#[inline(never)]
pub fn draw(
    canvas: &mut Canvas<'_>,
    ground: &Ground,
    theme: &Theme,
    tile: &Tile,
    viewport: BattleViewport,
    water: i32,
) {
    let [lit, _, shadow, outline] = theme.soil.map(IntoStorage::into_storage);
    let first_column = viewport.left + HALF_WIDTH;
    // For each row of the screen, the pixels of the present word that are within the outline.
    let mut within = [0; SCREEN_SIZE];
    for word in words_in(viewport).map(|word| word as usize).filter(|&word| word < WORDS) {
        let rows =
            canvas.clip(viewport.top - ground.ceiling(word) + 1..viewport.top - water + TROUGH);
        if rows.is_empty() {
            continue;
        }
        let left = 32 * word as i32 - first_column;
        let hidden = (-left).max(0) as usize;
        let columns = left.max(0) as usize..(left + 32).clamp(0, SIZE) as usize;
        // Deep down it is all plain soil.
        let deep =
            (viewport.top - ground.floor(word) + 1 + DEEPEST_TURF).max(rows.start).min(rows.end);
        for (screen_y, row) in canvas.rows(deep..rows.end) {
            tile.paint(viewport.top - screen_y, &mut row[columns.clone()], u32::MAX, hidden);
        }
        let rows = rows.start..deep;
        if rows.is_empty() {
            continue;
        }
        let walls = ground.wall_word(word);
        for (screen_y, row) in canvas.rows(rows.clone()) {
            let y = viewport.top - screen_y;
            let solid = ground.row(y)[word];
            within[screen_y as usize] = 0;
            // Where there has been ground, the back wall shows and not the sky.
            let wall = if solid == u32::MAX { 0 } else { walls.above(y) & !solid };
            if solid == 0 {
                paint(row, left, wall, theme.wall);
                continue;
            }
            let Layers { inside, unshaded, plain } = Layers::of(ground, y, word);
            within[screen_y as usize] = inside;
            // With no sky to keep, it is quicker to copy a whole word of soil and paint over it.
            let soil = if solid | wall == u32::MAX { u32::MAX } else { plain };
            tile.paint(y, &mut row[columns.clone()], soil, hidden);
            paint(row, left, wall, theme.wall);
            let pixels = &mut row[columns.clone()];
            if plain != solid {
                paint_edge(pixels, (unshaded ^ plain) >> hidden, lit);
                if inside != unshaded {
                    paint_edge(pixels, (inside ^ unshaded) >> hidden, shadow);
                }
                paint_edge(pixels, (solid ^ inside) >> hidden, outline);
            }
        }
        if viewport.top - rows.start + DEEPEST_TURF < ground.lowest_turf(word) {
            continue;
        }
        let first = rows.start;
        let count = rows.len();
        let within = &within[first as usize..][..count];
        let strip = canvas.held(rows).as_flattened_mut();
        let shown = hidden..((SIZE - left) as usize).min(32);
        for (column, &turf) in shown.clone().zip(&ground.turf(word)[shown]) {
            let top = viewport.top - i32::from(turf) - first;
            if (-DEEPEST_TURF..count as i32).contains(&top) {
                let colours = &tile.turf[column % 16][..TURF_DEPTHS[column % 16] as usize + 2];
                let Some(colours) = colours.get((-top - 1).max(0) as usize..) else { continue };
                let y = (top + 1).max(0) as usize;
                let x = (left + column as i32) as usize;
                let pixels = strip.get_mut(y * SCREEN_SIZE + x..).unwrap_or_default();
                draw_turf(pixels, &within[y..], colours, 1 << column);
            }
        }
    }
}

/// Paints one column of turf, down from the first of `pixels`. Turf is a few pixels deep and may be
/// on a cliff, so columns suit it better than rows.
#[inline(never)]
fn draw_turf(pixels: &mut [u16], within: &[u32], colours: &[u16], bit: u32) {
    let mut index = 0;
    for (within, &colour) in within.iter().zip(colours) {
        if within & bit != 0
            && let Some(pixel) = pixels.get_mut(index)
        {
            *pixel = colour;
        }
        index += SCREEN_SIZE;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::artillery::rules::Battle;
    use crate::games::{GameId, stages};
    use crate::random::Random;

    /// Single rows take every short cut that depends on the strip, and the whole screen takes none.
    #[test]
    fn at_any_zoom_single_rows_match_the_whole_screen_and_the_land_covers_the_rows_it_reports() {
        const BLANK: u16 = 0xF81F;
        let mut random = Random::new(5);
        let mut ground = Ground::EMPTY;
        for stage in stages::all_of(GameId::Artillery) {
            let battle = Battle::new_stage(&stage, &mut ground);
            let water = battle.world.water;
            ground.carve(spot(random.between(-200, 200), random.between(20, 90)), 40);
            let theme = battle.landscape.info().theme;
            let mut tile = Tile::BLANK;
            for case in 0..12 {
                let scale = if case < 6 { 256 } else { random.between(257, 640) };
                let left = -400 + 120 * (case % 6) + random.between(0, 31);
                let top = random.between(150, 220) * scale / 256;
                let viewport = BattleViewport {
                    left,
                    top,
                    scale,
                    inverse_scale: ((1 << 16) + scale / 2) / scale,
                };
                tile.set(theme, viewport);
                let mut walls = far::Walls::NONE;
                walls.resample(&ground, viewport);
                let picture = |rows: usize| {
                    let mut pixels = vec![BLANK; SCREEN_SIZE * SCREEN_SIZE];
                    for (number, strip) in pixels.chunks_mut(rows * SCREEN_SIZE).enumerate() {
                        let canvas = &mut Canvas::new(number * rows, strip);
                        if viewport.is_close() {
                            draw(canvas, &ground, theme, &tile, viewport, water);
                        } else {
                            far::draw(canvas, &ground, theme, (&tile, &walls), viewport, water);
                        }
                    }
                    pixels
                };
                let whole = picture(SCREEN_SIZE);
                assert!(picture(1) == whole, "{}, case {case}", stage.id);
                let sea = viewport.to_screen(spot(0, water)).y + TROUGH;
                for y in covers_from(&ground, &walls, viewport, water).max(0)..sea.min(SIZE) {
                    let row = &whole[y as usize * SCREEN_SIZE..][..SCREEN_SIZE];
                    assert!(!row.contains(&BLANK), "{}, case {case}, row {y}", stage.id);
                }
            }
        }
    }
}
