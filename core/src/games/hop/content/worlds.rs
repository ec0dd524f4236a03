//! The four worlds.

use super::looks::PlatformLook;
use crate::games::common::stages::Place;
use crate::graphics::palette::*;
use crate::graphics::scenery::{
    Backdrop, DOMES, Heavens, Landmark, MESAS, PEAKS, PINES, Profile, Skyline,
};
use crate::graphics::sprites::{characters, hop as art, landmarks};
use crate::graphics::{Colour, Outfit, Sprite};
use crate::id::handle;
use crate::sound::{Tune, tunes};

/// The screen row where the floor begins.
pub const HORIZON: i32 = 72;
/// In play the top of the sky is cut off, which brings the sun down into what is left.
pub const SKY_RAISED: i32 = 52;

#[derive(Clone, Copy, PartialEq)]
pub enum Floor {
    Gingham,
    Water,
    Tiles,
    Snow,
}

/// The character who races the player in a world's stages.
pub struct WorldRival {
    pub outfit: Outfit,
    /// What it says at the start, when the player falls, and when it falls itself.
    pub taunt: &'static str,
    pub gloat: &'static str,
    pub cry: &'static str,
}

pub struct WorldInfo {
    pub id: &'static str,
    pub name: &'static str,
    /// The backdrop behind the tour's map.
    backdrop: Backdrop,
    /// The backdrop behind the course.
    pub sky: Backdrop,
    pub floor: Floor,
    /// The floor's colours: far off, close by, its pattern, and a shadow on it.
    pub colours: [Colour; 4],
    /// The lit edge, the top and the side of the map's path, and of what a high platform stands on.
    pub ground: [Colour; 3],
    /// The sprites that are scattered on the floor.
    pub props: &'static [&'static Sprite],
    /// The colours of the specks that drift through the air.
    pub motes: [Colour; 2],
    /// The looks of the world's plain platforms.
    pub looks: &'static [PlatformLook],
    pub tune: &'static Tune,
    pub rival: WorldRival,
}

handle!(HopWorld for WorldInfo in WORLDS);

const fn hills(
    profile: &'static Profile,
    tops: &'static [(i16, u8)],
    [shade, lit]: [Colour; 2],
    haze: i32,
) -> Skyline {
    Skyline { profile, tops, foot: 180, shade, lit, haze }
}

/// The same scenery, with its two skylines standing on these rows.
const fn standing(backdrop: Backdrop, far: i32, near: i32) -> Backdrop {
    Backdrop {
        far: Skyline { foot: far, ..backdrop.far },
        near: Skyline { foot: near, ..backdrop.near },
        ..backdrop
    }
}

const fn on_map(backdrop: Backdrop) -> Backdrop {
    standing(backdrop, 150, 172)
}

const fn in_play(backdrop: Backdrop) -> Backdrop {
    standing(backdrop, SKY_RAISED + HORIZON - 10, SKY_RAISED + HORIZON - 3)
}

const NOON: Backdrop = Backdrop {
    sky: [BLUE, AZURE, ICE],
    heavens: Heavens::Day,
    light: CREAM,
    cloud: WHITE,
    far: hills(&DOMES, &[(40, 26), (170, 18), (300, 30), (430, 20)], [TEAL, MINT], 4),
    near: hills(&DOMES, &[(0, 12), (110, 17), (230, 10), (350, 16), (440, 11)], [GRASS, LIME], 0),
    landmark: Some(Landmark { picture: &landmarks::HAMPER, x: 120, lift: -3, haze: 0 }),
};
const SUNSET: Backdrop = Backdrop {
    sky: [MAUVE, ROSE, GOLD],
    heavens: Heavens::Sunset,
    light: CREAM,
    cloud: PEACH,
    far: hills(&DOMES, &[(30, 18), (270, 22), (400, 14)], [MAUVE, MAUVE], 5),
    near: hills(
        &PINES,
        &[(8, 34), (30, 24), (56, 30), (210, 26), (232, 38), (320, 22), (344, 32), (440, 28)],
        [PLUM, PLUM],
        0,
    ),
    landmark: Some(Landmark { picture: &landmarks::WATER_MILL, x: 112, lift: -3, haze: 0 }),
};
const MIDNIGHT: Backdrop = Backdrop {
    sky: [INK, NIGHT, VIOLET],
    heavens: Heavens::Night,
    light: CREAM,
    cloud: PLUM,
    far: hills(
        &MESAS,
        &[(20, 34), (84, 22), (150, 30), (250, 36), (330, 24), (420, 32)],
        [NAVY, BLUE],
        4,
    ),
    near: hills(
        &MESAS,
        &[(50, 18), (124, 26), (210, 14), (290, 24), (380, 16), (470, 27)],
        [INK, NIGHT],
        0,
    ),
    landmark: Some(Landmark { picture: &landmarks::TOY_WORKS, x: 120, lift: -3, haze: 1 }),
};
const DAYBREAK: Backdrop = Backdrop {
    sky: [NAVY, TEAL, MINT],
    heavens: Heavens::Night,
    light: WHITE,
    cloud: MINT,
    far: hills(&PEAKS, &[(30, 44), (110, 30), (230, 48), (330, 34), (430, 42)], [STONE, WHITE], 1),
    near: hills(
        &PINES,
        &[(10, 18), (70, 24), (88, 16), (160, 20), (270, 25), (290, 17), (380, 22), (460, 19)],
        [PINE, FOREST],
        0,
    ),
    landmark: Some(Landmark { picture: &landmarks::BASE_CAMP, x: 120, lift: -3, haze: 0 }),
};

macro_rules! looks {
    ($($id:literal)*) => { &[$(PlatformLook::named($id)),*] };
}

static WORLDS: &[WorldInfo] = &[
    WorldInfo {
        id: "picnic",
        name: "The Picnic",
        backdrop: on_map(NOON),
        sky: in_play(NOON),
        floor: Floor::Gingham,
        colours: [CREAM, PEACH, ROSE, MAUVE],
        ground: [CREAM, SAND, CLAY],
        props: &[&art::STRAWBERRY, &art::ANT, &art::DAISY],
        motes: [WHITE, GOLD],
        looks: looks!("cake" "cheese" "teacup" "books" "melon" "sandwich"),
        tune: &tunes::HOP_PICNIC,
        rival: WorldRival {
            outfit: Outfit::creature(&characters::ANT, [4, -2]),
            taunt: "Six legs beat two!",
            gloat: "Crumbs!",
            cry: "My knees!",
        },
    },
    WorldInfo {
        id: "pond",
        name: "The Mill Pond",
        backdrop: on_map(SUNSET),
        sky: in_play(SUNSET),
        floor: Floor::Water,
        colours: [ROSE, BLUE, PEACH, NAVY],
        ground: [MIST, STONE, SLATE],
        props: &[&art::LILY, &art::REEDS, &art::DUCKLING],
        motes: [GOLD, CREAM],
        looks: looks!("stump" "toadstool" "crate" "barrel" "well"),
        tune: &tunes::HOP_POND,
        rival: WorldRival {
            outfit: Outfit::creature(&characters::HERON, [-1, -9]),
            taunt: "Do try to keep dry.",
            gloat: "How clumsy.",
            cry: "I was fishing!",
        },
    },
    WorldInfo {
        id: "works",
        name: "The Toy Works",
        backdrop: on_map(MIDNIGHT),
        sky: in_play(MIDNIGHT),
        floor: Floor::Tiles,
        colours: [PLUM, NIGHT, VIOLET, INK],
        ground: [LILAC, VIOLET, PLUM],
        props: &[&art::COG, &art::BRICK, &art::MARBLE],
        motes: [LILAC, GOLD],
        looks: looks!("drum" "dice" "clock" "present" "record-player"),
        tune: &tunes::HOP_WORKS,
        rival: WorldRival {
            outfit: Outfit::creature(&characters::WIND_UP, [0, -7]),
            taunt: "Back to work, you!",
            gloat: "Faulty part!",
            cry: "My spring!",
        },
    },
    WorldInfo {
        id: "summit",
        name: "The Summit",
        backdrop: on_map(DAYBREAK),
        sky: in_play(DAYBREAK),
        floor: Floor::Snow,
        colours: [ICE, MIST, WHITE, STONE],
        ground: [WHITE, STONE, SLATE],
        props: &[&art::FIR, &art::ROCK, &art::FIR],
        motes: [WHITE, WHITE],
        looks: looks!("stool" "chimney" "cocoa" "cabin"),
        tune: &tunes::HOP_SUMMIT,
        rival: WorldRival {
            outfit: Outfit::creature(&characters::YETI, [-1, -4]),
            taunt: "My mountain. Go home.",
            gloat: "Har har har!",
            cry: "Oof. Soft snow.",
        },
    },
];

/// The place on the tour's map for the world of this id.
pub const fn place(id: &str) -> Place {
    let world = HopWorld::named(id);
    let world = world.info();
    Place {
        name: world.name,
        backdrop: &world.backdrop,
        ground: world.ground,
        tune: Some(world.tune),
    }
}
