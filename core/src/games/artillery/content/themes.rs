//! Each landscape's colours.

use super::patterns::{FACETS, PEBBLES, STRATA, SoilPattern};
use crate::graphics::Colour;
use crate::graphics::palette::*;
use crate::graphics::scenery::{Backdrop, DOMES, Heavens, Landmark, MESAS, PEAKS, PINES, Skyline};
use crate::graphics::sprites::landmarks;

pub struct Theme {
    pub backdrop: Backdrop,
    /// The colours of the untouched surface: lit, main and in shadow.
    pub turf: [Colour; 3],
    /// The colours under the turf: lit, main, in shadow and the outline.
    pub soil: [Colour; 4],
    /// The soil's pattern, as indices into its colours.
    pub pattern: &'static SoilPattern,
    /// The colour of the back wall of a crater or a cave. It is darker than any ground.
    pub wall: Colour,
    /// The sea's colours: the crest, the surface and the deep.
    pub water: [Colour; 3],
    /// The colours of the leaves or flakes that the wind carries.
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
            tops: &[(20, 62), (290, 60), (410, 76)],
            foot: 176,
            shade: BLUE,
            lit: AZURE,
            haze: 9,
        },
        near: Skyline {
            profile: &DOMES,
            tops: &[(400, 46), (310, 32)],
            foot: 196,
            shade: TEAL,
            lit: TEAL,
            haze: 7,
        },
        landmark: Some(Landmark { picture: &landmarks::WINDMILL, x: 128, lift: 0, haze: 5 }),
    },
    turf: [LIME, GRASS, FOREST],
    soil: [CLAY, EARTH, UMBER, INK],
    pattern: &PEBBLES,
    wall: rgb(0x33222A),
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
            tops: &[(10, 58), (300, 66), (420, 42)],
            foot: 176,
            shade: MAUVE,
            lit: ROSE,
            haze: 5,
        },
        near: Skyline {
            profile: &MESAS,
            tops: &[(120, 26), (260, 40), (400, 62)],
            foot: 198,
            shade: PLUM,
            lit: MAUVE,
            haze: 1,
        },
        landmark: Some(Landmark { picture: &landmarks::ARCH, x: 120, lift: 26, haze: 6 }),
    },
    turf: [CREAM, SAND, EARTH],
    soil: [ORANGE, CLAY, EARTH, INK],
    pattern: &STRATA,
    wall: UMBER,
    water: [MINT, TEAL, PINE],
    leaves: [GOLD, UMBER],
};

pub static GLACIER: Theme = Theme {
    backdrop: Backdrop {
        sky: [INK, NIGHT, PINE],
        heavens: Heavens::Night,
        light: ICE,
        cloud: SLATE,
        far: Skyline {
            profile: &PEAKS,
            tops: &[(330, 70), (440, 84)],
            foot: 182,
            shade: NIGHT,
            lit: SLATE,
            haze: 3,
        },
        near: Skyline {
            profile: &PINES,
            tops: &[(312, 46), (385, 60), (450, 52)],
            foot: 200,
            shade: INK,
            lit: NIGHT,
            haze: 2,
        },
        landmark: Some(Landmark { picture: &landmarks::ICE_CLIFFS, x: 120, lift: 8, haze: 4 }),
    },
    turf: [WHITE, ICE, SKY],
    soil: [ICE, MIST, STONE, INK],
    pattern: &FACETS,
    wall: rgb(0x3A3D5E),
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
            tops: &[(360, 44)],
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
        landmark: Some(Landmark { picture: &landmarks::LIGHTHOUSE, x: 120, lift: -4, haze: 6 }),
    },
    turf: [CREAM, GOLD, CLAY],
    soil: [STONE, SLATE, NIGHT, INK],
    pattern: &PEBBLES,
    wall: rgb(0x221C36),
    water: [WHITE, SKY, BLUE],
    leaves: [ROSE, FOREST],
};
