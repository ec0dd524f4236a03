//! Run-length encodes a large picture, which is then far quicker to draw than pixel by pixel.

use anyhow::{Result, ensure};

use super::palette::{CLEAR, FIRST_COLOUR};
use super::sheet::Frame;

/// This must match `MAX_COLOURS` in `core/src/graphics/rle.rs`.
const MAX_COLOURS: usize = 12;

/// The Rust for an `RleSprite`.
pub fn code(Frame { width, pixels, .. }: &Frame) -> Result<String> {
    let mut colours: Vec<u8> = Vec::new();
    let mut row_starts = vec![0];
    let mut runs = Vec::new();
    for row in pixels.chunks(*width) {
        let mut left = 0;
        for run in row.chunk_by(|one, next| one == next) {
            let right = left + run.len();
            if run[0] != CLEAR {
                ensure!(run[0] >= FIRST_COLOUR, "a landmark cannot use the tint colours");
                let colour = run[0] - FIRST_COLOUR;
                let index =
                    colours.iter().position(|&known| known == colour).unwrap_or_else(|| {
                        colours.push(colour);
                        colours.len() - 1
                    });
                runs.push([left, right, index]);
            }
            left = right;
        }
        row_starts.push(runs.len());
    }
    let count = colours.len();
    ensure!(count <= MAX_COLOURS, "it has {count} colours, and a landmark may have {MAX_COLOURS}");
    Ok(format!("RleSprite::new({width}, &{colours:?}, &{row_starts:?}, &{runs:?})"))
}
