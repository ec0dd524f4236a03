//! The colours of the landscapes that have structures.

use super::patterns::{BRICKS, CRYSTALS, FIBRES};
use super::themes::Theme;
use crate::graphics::palette::*;
use crate::graphics::scenery::{Backdrop, DOMES, Heavens, Landmark, MESAS, PEAKS, PINES, Skyline};
use crate::graphics::sprites::landmarks;

pub static CITADEL: Theme = Theme {
    backdrop: Backdrop {
        sky: [VIOLET, LILAC, CREAM],
        heavens: Heavens::Sunset,
        light: WHITE,
        cloud: CREAM,
        far: Skyline {
            profile: &PEAKS,
            tops: &[(230, 60), (340, 52), (450, 66)],
            foot: 178,
            shade: VIOLET,
            lit: LILAC,
            haze: 9,
        },
        near: Skyline {
            profile: &DOMES,
            tops: &[(30, 26), (190, 34), (360, 22)],
            foot: 196,
            shade: LILAC,
            lit: LILAC,
            haze: 5,
        },
        landmark: Some(Landmark { picture: &landmarks::CASTLE, x: 120, lift: 0, haze: 7 }),
    },
    turf: [LIME, GRASS, FOREST],
    soil: [MIST, STONE, SLATE, INK],
    pattern: &BRICKS,
    wall: NIGHT,
    water: [WHITE, AZURE, NAVY],
    leaves: [RED, GOLD],
};

pub static CAVERNS: Theme = Theme {
    backdrop: Backdrop {
        sky: [INK, NAVY, BLUE],
        heavens: Heavens::Roof,
        light: MINT,
        cloud: NAVY,
        far: Skyline {
            profile: &PEAKS,
            tops: &[(390, 70)],
            foot: 184,
            shade: NAVY,
            lit: NAVY,
            haze: 5,
        },
        near: Skyline {
            profile: &MESAS,
            tops: &[(300, 52), (440, 34)],
            foot: 200,
            shade: NAVY,
            lit: NAVY,
            haze: 1,
        },
        landmark: Some(Landmark { picture: &landmarks::CRYSTALS, x: 120, lift: 0, haze: 7 }),
    },
    turf: [MINT, TEAL, PINE],
    soil: [LILAC, MAUVE, PLUM, INK],
    pattern: &CRYSTALS,
    wall: rgb(0x211A33),
    water: [MINT, TEAL, INK],
    leaves: [MINT, LILAC],
};

pub static VIADUCT: Theme = Theme {
    backdrop: Backdrop {
        sky: [STONE, MIST, CREAM],
        heavens: Heavens::Day,
        light: WHITE,
        cloud: WHITE,
        far: Skyline {
            profile: &DOMES,
            tops: &[(20, 58), (310, 66), (430, 40)],
            foot: 174,
            shade: STONE,
            lit: MIST,
            haze: 9,
        },
        near: Skyline {
            profile: &PINES,
            tops: &[(330, 48), (420, 40)],
            foot: 196,
            shade: STONE,
            lit: STONE,
            haze: 7,
        },
        landmark: Some(Landmark { picture: &landmarks::TRAIN, x: 120, lift: 0, haze: 7 }),
    },
    turf: [GOLD, ORANGE, BRICK],
    soil: [SAND, CLAY, EARTH, INK],
    pattern: &BRICKS,
    wall: rgb(0x42282A),
    water: [ICE, TEAL, PINE],
    leaves: [ORANGE, RED],
};

pub static GROVE: Theme = Theme {
    backdrop: Backdrop {
        sky: [PINE, FOREST, LIME],
        heavens: Heavens::Twilight,
        light: CREAM,
        cloud: GRASS,
        far: Skyline {
            profile: &PINES,
            tops: &[(20, 96), (290, 84), (400, 98)],
            foot: 186,
            shade: FOREST,
            lit: FOREST,
            haze: 6,
        },
        near: Skyline {
            profile: &DOMES,
            tops: &[(60, 30), (220, 40), (390, 28)],
            foot: 200,
            shade: FOREST,
            lit: FOREST,
            haze: 2,
        },
        landmark: Some(Landmark { picture: &landmarks::TOADSTOOLS, x: 120, lift: 0, haze: 7 }),
    },
    turf: [PEACH, ROSE, MAUVE],
    soil: [CREAM, SAND, CLAY, INK],
    pattern: &FIBRES,
    wall: UMBER,
    water: [LIME, PINE, INK],
    leaves: [GOLD, CREAM],
};
