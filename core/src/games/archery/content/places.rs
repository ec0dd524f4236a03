//! The four places of the tour: each one's air, look, tune and rival.

use crate::games::common::Level;
use crate::games::common::stages::Place;
use crate::graphics::palette::*;
use crate::graphics::rle::RleSprite;
use crate::graphics::scenery::{Backdrop, DOMES, Heavens, Landmark, MESAS, PEAKS, PINES, Skyline};
use crate::graphics::sprites::{archery, characters, hats, landmarks};
use crate::graphics::{Colour, Outfit, Sprite};
use crate::id::handle;
use crate::sound::{Tune, tunes};

/// The screen row that is level with the archer's eye.
pub const HORIZON: i32 = 108;

/// The CPU archer whom a venue's match is against.
pub struct VenueRival {
    pub name: &'static str,
    pub level: Level,
    pub outfit: Outfit,
    /// What the rival says before the match.
    pub taunt: &'static str,
    /// What the rival says after winning a set, and after any other set.
    pub lines: [&'static str; 2],
}

pub struct VenueInfo {
    pub id: &'static str,
    pub name: &'static str,
    /// The air's density, as a share of what the sight is set for.
    pub density: f32,
    /// At night, a wave that has a lantern is dark until the lantern is lit.
    pub is_night: bool,
    /// The backdrop behind the tour's map and the scorecard.
    pub map: &'static Backdrop,
    /// The backdrop as it is seen down the range.
    pub view: Backdrop,
    /// The ground's colours: under a gust, plain, and in shade.
    pub ground: [Colour; 3],
    pub path: Colour,
    /// The colours of the leaves that the wind carries.
    pub leaves: [Colour; 2],
    pub tree: &'static Sprite,
    /// The hill that fills the view up a slope. Without one there are crags against the sky.
    pub hillside: Option<&'static RleSprite>,
    pub tune: &'static Tune,
    pub rival: VenueRival,
}

handle!(Venue for VenueInfo in VENUES);

impl Venue {
    pub const HOME: Self = Self::named("orchard");
}

pub const fn place(id: &str) -> Place {
    let venue = Venue::named(id);
    let VenueInfo { name, map, ground, tune, .. } = *venue.info();
    Place { name, backdrop: map, ground, tune: Some(tune) }
}

const fn down_range(map: &Backdrop) -> Backdrop {
    Backdrop {
        far: Skyline { foot: HORIZON + 8, ..map.far },
        near: Skyline { foot: HORIZON + 14, ..map.near },
        landmark: match map.landmark {
            Some(landmark) => Some(Landmark { lift: 13, ..landmark }),
            None => None,
        },
        ..*map
    }
}

const FAR_TOPS: &[(i16, u8)] = &[(20, 52), (120, 38), (235, 46), (330, 40), (430, 58)];
const TREE_TOPS: &[(i16, u8)] = &[
    (0, 34),
    (26, 40),
    (58, 28),
    (95, 26),
    (160, 27),
    (196, 36),
    (226, 32),
    (290, 38),
    (350, 40),
    (400, 30),
    (460, 38),
];
const LOW_TOPS: &[(i16, u8)] = &[(10, 30), (110, 21), (215, 28), (320, 24), (420, 32)];

pub static MORNING: Backdrop = Backdrop {
    sky: [AZURE, SKY, CREAM],
    heavens: Heavens::Day,
    light: WHITE,
    cloud: WHITE,
    far: Skyline { profile: &DOMES, tops: FAR_TOPS, foot: 172, shade: TEAL, lit: MINT, haze: 7 },
    near: Skyline {
        profile: &DOMES,
        tops: LOW_TOPS,
        foot: 184,
        shade: FOREST,
        lit: GRASS,
        haze: 4,
    },
    landmark: Some(Landmark { picture: &landmarks::ORCHARD, x: 120, lift: 0, haze: 4 }),
};

static SUNDOWN: Backdrop = Backdrop {
    sky: [PLUM, ROSE, GOLD],
    heavens: Heavens::Sunset,
    light: CREAM,
    cloud: PEACH,
    far: Skyline { profile: &MESAS, tops: FAR_TOPS, foot: 172, shade: MAUVE, lit: ROSE, haze: 4 },
    near: Skyline { profile: &MESAS, tops: LOW_TOPS, foot: 184, shade: BRICK, lit: CLAY, haze: 2 },
    landmark: Some(Landmark { picture: &landmarks::ARCH, x: 120, lift: 0, haze: 3 }),
};

static MIDNIGHT: Backdrop = Backdrop {
    sky: [INK, NIGHT, NAVY],
    heavens: Heavens::Night,
    light: CREAM,
    cloud: PLUM,
    far: Skyline { profile: &PEAKS, tops: FAR_TOPS, foot: 172, shade: NIGHT, lit: PLUM, haze: 3 },
    near: Skyline { profile: &PINES, tops: TREE_TOPS, foot: 184, shade: INK, lit: PINE, haze: 2 },
    landmark: Some(Landmark { picture: &landmarks::OWL_TREE, x: 100, lift: 0, haze: 3 }),
};

static HIGH_NOON: Backdrop = Backdrop {
    sky: [NAVY, BLUE, SKY],
    heavens: Heavens::Day,
    light: WHITE,
    cloud: ICE,
    far: Skyline { profile: &PEAKS, tops: FAR_TOPS, foot: 172, shade: STONE, lit: WHITE, haze: 3 },
    near: Skyline { profile: &DOMES, tops: LOW_TOPS, foot: 184, shade: LILAC, lit: WHITE, haze: 3 },
    landmark: Some(Landmark { picture: &landmarks::CABLE_CAR, x: 120, lift: 0, haze: 3 }),
};

static VENUES: &[VenueInfo] = &[
    VenueInfo {
        id: "orchard",
        name: "Orchard",
        density: 1.0,
        is_night: false,
        map: &MORNING,
        view: down_range(&MORNING),
        ground: [LIME, GRASS, FOREST],
        path: SAND,
        leaves: [ROSE, WHITE],
        tree: &archery::APPLE_TREE,
        hillside: None,
        tune: &tunes::ARCHERY_ORCHARD,
        rival: VenueRival {
            name: "Pip",
            level: Level::Rookie,
            outfit: Outfit::new(&characters::BUNNY, &hats::ARCHER),
            taunt: "I can do this with my ears.",
            lines: ["And I had my eyes shut!", "A bee put me off."],
        },
    },
    VenueInfo {
        id: "canyon",
        name: "Canyon",
        density: 1.0,
        is_night: false,
        map: &SUNDOWN,
        view: down_range(&SUNDOWN),
        ground: [SAND, CLAY, EARTH],
        path: PEACH,
        leaves: [CREAM, GOLD],
        tree: &archery::CACTUS,
        hillside: None,
        tune: &tunes::ARCHERY_CANYON,
        rival: VenueRival {
            name: "Dusty",
            level: Level::Regular,
            outfit: Outfit::new(&characters::CACTUS, &hats::COWBOY),
            taunt: "Draw, stranger.",
            lines: ["All downhill from here.", "Well, that stings."],
        },
    },
    VenueInfo {
        id: "hollow",
        name: "Owl Hollow",
        density: 1.0,
        is_night: true,
        map: &MIDNIGHT,
        view: down_range(&MIDNIGHT),
        ground: [TEAL, PINE, NIGHT],
        path: SLATE,
        leaves: [LIME, MINT],
        tree: &archery::DEAD_TREE,
        hillside: None,
        tune: &tunes::ARCHERY_HOLLOW,
        rival: VenueRival {
            name: "Hex",
            level: Level::Veteran,
            outfit: Outfit::new(&characters::CAT, &hats::WIZARD),
            taunt: "Afraid of the dark, dear?",
            lines: ["I see in the dark, dear.", "Hiss. Eight lives left."],
        },
    },
    VenueInfo {
        id: "summit",
        name: "Summit",
        density: 0.6,
        is_night: false,
        map: &HIGH_NOON,
        view: down_range(&HIGH_NOON),
        ground: [WHITE, ICE, STONE],
        path: SKY,
        leaves: [WHITE, AZURE],
        tree: &archery::FIR,
        hillside: Some(&landmarks::PISTE),
        tune: &tunes::ARCHERY_SUMMIT,
        rival: VenueRival {
            name: "Frost",
            level: Level::Ace,
            outfit: Outfit::new(&characters::PENGUIN, &hats::VIKING),
            taunt: "It is a long way down.",
            lines: ["The mountain is mine.", "You are getting warm."],
        },
    },
];
