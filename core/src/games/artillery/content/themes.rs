//! Each landscape's colours.

use crate::graphics::Colour;
use crate::graphics::palette::*;
use crate::graphics::scenery::{Backdrop, DOMES, Heavens, MESAS, PEAKS, PINES, Skyline};
use crate::random::scatter;

pub struct Theme {
    pub backdrop: Backdrop,
    /// The untouched surface: lit, main and in shadow.
    pub turf: [Colour; 3],
    /// What is under it: lit, main, in shadow and its outline.
    pub soil: [Colour; 4],
    /// The soil's pattern, as indices into its colours.
    pub pattern: &'static Pattern,
    /// The crest, the surface and the deep.
    pub water: [Colour; 3],
    /// Whatever the wind carries here.
    pub leaves: [Colour; 2],
}

pub static MEADOW: Theme = Theme {
    backdrop: Backdrop {
        sky: [AZURE, SKY, ICE],
        heavens: Heavens::Day,
        light: CREAM,
        cloud: WHITE,
        far: Skyline {
            profile: &PEAKS,
            tops: &[(30, 66), (160, 82), (100, 50), (290, 60), (410, 76), (350, 44), (470, 48)],
            foot: 176,
            shade: BLUE,
            lit: AZURE,
            haze: 9,
        },
        near: Skyline {
            profile: &DOMES,
            tops: &[(10, 44), (210, 52), (120, 30), (400, 46), (310, 32)],
            foot: 196,
            shade: TEAL,
            lit: TEAL,
            haze: 7,
        },
    },
    turf: [LIME, GRASS, FOREST],
    soil: [CLAY, EARTH, UMBER, INK],
    pattern: &PEBBLES,
    water: [WHITE, AZURE, NAVY],
    leaves: [GRASS, ORANGE],
};

pub static CANYON: Theme = Theme {
    backdrop: Backdrop {
        sky: [PLUM, ROSE, PEACH],
        heavens: Heavens::Sunset,
        light: CREAM,
        cloud: PEACH,
        far: Skyline {
            profile: &MESAS,
            tops: &[(20, 58), (190, 48), (120, 30), (300, 66), (420, 42)],
            foot: 176,
            shade: MAUVE,
            lit: ROSE,
            haze: 5,
        },
        near: Skyline {
            profile: &MESAS,
            tops: &[(70, 56), (260, 40), (400, 62)],
            foot: 198,
            shade: PLUM,
            lit: MAUVE,
            haze: 1,
        },
    },
    turf: [CREAM, SAND, EARTH],
    soil: [ORANGE, CLAY, EARTH, INK],
    pattern: &STRATA,
    water: [MINT, TEAL, PINE],
    leaves: [GOLD, UMBER],
};

pub static GLACIER: Theme = Theme {
    backdrop: Backdrop {
        sky: [INK, NAVY, TEAL],
        heavens: Heavens::Night,
        light: ICE,
        cloud: SLATE,
        far: Skyline {
            profile: &PEAKS,
            tops: &[(60, 78), (200, 92), (135, 52), (330, 70), (440, 84), (270, 46)],
            foot: 182,
            shade: NAVY,
            lit: SLATE,
            haze: 3,
        },
        near: Skyline {
            profile: &PINES,
            tops: &[
                (10, 62),
                (44, 44),
                (110, 70),
                (146, 50),
                (215, 58),
                (280, 72),
                (312, 46),
                (385, 60),
                (450, 52),
            ],
            foot: 200,
            shade: INK,
            lit: NIGHT,
            haze: 2,
        },
    },
    turf: [WHITE, ICE, SKY],
    soil: [SKY, AZURE, BLUE, INK],
    pattern: &FACETS,
    water: [ICE, BLUE, INK],
    leaves: [WHITE, ICE],
};

pub static ISLES: Theme = Theme {
    backdrop: Backdrop {
        sky: [TEAL, MINT, CREAM],
        heavens: Heavens::Day,
        light: WHITE,
        cloud: WHITE,
        far: Skyline {
            profile: &PEAKS,
            tops: &[(90, 56), (130, 34), (360, 44)],
            foot: 166,
            shade: TEAL,
            lit: MINT,
            haze: 5,
        },
        near: Skyline {
            profile: &DOMES,
            tops: &[(20, 14), (230, 22), (420, 12)],
            foot: 184,
            shade: TEAL,
            lit: TEAL,
            haze: 1,
        },
    },
    turf: [CREAM, GOLD, CLAY],
    soil: [STONE, SLATE, NIGHT, INK],
    pattern: &PEBBLES,
    water: [WHITE, SKY, BLUE],
    leaves: [ROSE, FOREST],
};

/// A square that repeats over the ground, as wide as a word of the mask.
pub type Pattern = [[u8; 32]; 32];

macro_rules! pattern {
    (|$x:ident, $y:ident| $shade:expr) => {{
        let mut pattern = [[0; 32]; 32];
        let mut cell = 0;
        while cell < 32 * 32 {
            let ($x, $y): (i32, i32) = (cell % 32, cell / 32);
            pattern[$y as usize][$x as usize] = $shade;
            cell += 1;
        }
        pattern
    }};
}

/// A stone in some of the 8 x 8 cells, lit above and shadowed below.
static PEBBLES: Pattern = pattern!(|x, y| {
    let x = (x + y / 8 * 4) % 32;
    let bits = scatter((x / 8 + y / 8 * 4) as u32 + 3) as i32;
    let across = x % 8 - (bits & 3);
    let up = y % 8 - (bits >> 2 & 3);
    let width = 2 + (bits >> 4 & 3);
    match (across >= 0 && across < width, up, bits >> 8 & 3) {
        (true, 1 | 2, 1..) if up == 1 || (across > 0 && across < width - 1) => 0,
        (true, 0, _) => 2,
        _ => 1,
    }
});

/// Wavy beds of rock.
static STRATA: Pattern = pattern!(|x, y| match (y + crate::graphics::wave(2 * x, 1) + 32) % 32 {
    0..=2 | 19 => 0,
    3 | 18 if x % 2 == 0 => 0,
    9..=12 | 26 => 2,
    8 | 13 if x % 2 == 1 => 2,
    _ => 1,
});

/// Slanting glints and cracks.
static FACETS: Pattern = pattern!(|x, y| match ((x + 32 - y) % 32, (x + y) % 32, y % 16) {
    (4 | 5, _, 2..=9) | (8, _, 4..=7) | (21, _, 9..=14) => 0,
    (_, 6, 0..=7) | (_, 21 | 22, 8..=12) => 2,
    _ => 1,
});
