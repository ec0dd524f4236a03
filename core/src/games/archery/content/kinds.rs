//! The kinds of thing that an arrow can hit, and what each does then.

use crate::graphics::palette::*;
use crate::graphics::sprites::archery::*;
use crate::graphics::{Colour, Sprite};
use crate::id::handle;
use crate::sound::Effect;
use crate::sound::Note::{Beep, Glow, Rest, Rumble, Slide};

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub enum Role {
    /// A target scores, and a wave lasts until none is left.
    Target,
    /// A tool is shot for its effect, such as light or a blast.
    Tool,
    Obstacle,
    Friend,
}

/// What happens to an arrow that hits a thing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ArrowResponse {
    Passes,
    Stops,
    Glances,
}

/// The animation that a thing plays when it is hit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reaction {
    Topple,
    Split,
    /// The thing's second frame stays on the range.
    Remains,
    Pop,
    Ring,
    Dust,
    Rise,
    Light,
    Blast,
    Shake,
}

pub struct ThingKindInfo {
    pub id: &'static str,
    pub name: &'static str,
    pub about: &'static str,
    pub role: Role,
    pub response: ArrowResponse,
    /// Half its width and half its height, in metres.
    pub half: [f32; 2],
    /// The points for a hit. A face scores by its rings instead.
    pub points: u8,
    /// The sprites: whole, and then hit. A kind with none is drawn from shapes.
    pub frames: &'static [Sprite],
    pub reaction: Reaction,
    /// The word that floats up from a hit.
    pub word: &'static str,
    pub debris: &'static [Colour],
    pub sound: Effect,
}

handle!(ThingKind for ThingKindInfo in KINDS);

impl ThingKind {
    pub const FACE: Self = Self::named("face");
    pub const BALLOON: Self = Self::named("balloon");
    pub const CLAY: Self = Self::named("clay");
    pub const GHOST: Self = Self::named("ghost");
    pub const SKIER: Self = Self::named("skier");
    pub const LANTERN: Self = Self::named("lantern");
    pub const ROPE: Self = Self::named("rope");
    pub const KEG: Self = Self::named("keg");

    pub const FENCE: Self = Self::named("fence");
    pub const MILL: Self = Self::named("mill");
    pub const FRIEND: Self = Self::named("friend");
}

static KINDS: &[ThingKindInfo] = &[
    ThingKindInfo {
        id: "face",
        name: "Face",
        about: "Ten rings. The nearer the middle, the more",
        role: Role::Target,
        response: ArrowResponse::Stops,
        half: [0.36, 0.36],
        points: 0,
        frames: &[],
        reaction: Reaction::Topple,
        word: "",
        debris: &[SAND, CLAY],
        sound: Effect {
            rank: 5,
            notes: &[Glow(SAND), Rumble(260, 5), Beep(784, 4), Beep(1047, 6)],
        },
    },
    ThingKindInfo {
        id: "apple",
        name: "Apple",
        about: "It splits, and the arrow flies on",
        role: Role::Target,
        response: ArrowResponse::Passes,
        half: [0.22, 0.22],
        points: 10,
        frames: &APPLE,
        reaction: Reaction::Split,
        word: "Split!",
        debris: &[CREAM, RED, WHITE],
        sound: Effect {
            rank: 5,
            notes: &[Glow(CREAM), Rumble(1500, 3), Slide(700, 1400, 5), Beep(1760, 4)],
        },
    },
    ThingKindInfo {
        id: "bottle",
        name: "Bottle",
        about: "It shatters, and the arrow flies on",
        role: Role::Target,
        response: ArrowResponse::Passes,
        half: [0.17, 0.33],
        points: 10,
        frames: &BOTTLE,
        reaction: Reaction::Remains,
        word: "Smash!",
        debris: &[MINT, TEAL, WHITE],
        sound: Effect {
            rank: 5,
            notes: &[
                Glow(MINT),
                Beep(3136, 2),
                Rumble(4200, 8),
                Beep(2637, 2),
                Rest(2),
                Beep(3520, 2),
            ],
        },
    },
    ThingKindInfo {
        id: "balloon",
        name: "Balloon",
        about: "It pops, and drops whatever it carries",
        role: Role::Target,
        response: ArrowResponse::Passes,
        half: [0.26, 0.3],
        points: 10,
        frames: &[BALLOON],
        reaction: Reaction::Pop,
        word: "Pop!",
        debris: &[ROSE, RED, PEACH],
        sound: Effect {
            rank: 5,
            notes: &[Glow(ROSE), Rumble(2400, 2), Rest(2), Slide(1900, 500, 9)],
        },
    },
    ThingKindInfo {
        id: "gong",
        name: "Gong",
        about: "It rings, and stops the arrow",
        role: Role::Target,
        response: ArrowResponse::Stops,
        half: [0.36, 0.36],
        points: 10,
        frames: &[GONG],
        reaction: Reaction::Ring,
        word: "Bong!",
        debris: &[GOLD, CREAM],
        sound: Effect {
            rank: 5,
            notes: &[
                Glow(GOLD),
                Beep(587, 2),
                Beep(294, 8),
                Beep(298, 6),
                Beep(292, 6),
                Beep(296, 6),
                Beep(294, 6),
            ],
        },
    },
    ThingKindInfo {
        id: "clay",
        name: "Clay pigeon",
        about: "It is thrown once, and bursts into dust",
        role: Role::Target,
        response: ArrowResponse::Passes,
        half: [0.3, 0.22],
        points: 10,
        frames: &[PIGEON],
        reaction: Reaction::Dust,
        word: "Dust!",
        debris: &[ORANGE, SAND, CLAY],
        sound: Effect {
            rank: 5,
            notes: &[Glow(ORANGE), Rumble(900, 9), Beep(1319, 3), Beep(1976, 5)],
        },
    },
    ThingKindInfo {
        id: "pumpkin",
        name: "Pumpkin",
        about: "It bursts, and stops the arrow",
        role: Role::Target,
        response: ArrowResponse::Stops,
        half: [0.29, 0.25],
        points: 10,
        frames: &PUMPKIN,
        reaction: Reaction::Remains,
        word: "Splat!",
        debris: &[ORANGE, GOLD, CREAM],
        sound: Effect { rank: 5, notes: &[Glow(ORANGE), Slide(420, 110, 6), Rumble(300, 9)] },
    },
    ThingKindInfo {
        id: "ghost",
        name: "Ghost",
        about: "Its eyes show in the dark",
        role: Role::Target,
        response: ArrowResponse::Passes,
        half: [0.26, 0.29],
        points: 10,
        frames: &GHOST,
        reaction: Reaction::Rise,
        word: "Boo!",
        debris: &[ICE, LILAC],
        sound: Effect {
            rank: 5,
            notes: &[Glow(ICE), Slide(500, 1000, 7), Slide(1000, 700, 5), Slide(700, 1700, 10)],
        },
    },
    ThingKindInfo {
        id: "snowman",
        name: "Snowman",
        about: "It loses its head",
        role: Role::Target,
        response: ArrowResponse::Stops,
        half: [0.25, 0.36],
        points: 10,
        frames: &SNOWMAN,
        reaction: Reaction::Remains,
        word: "Poff!",
        debris: &[WHITE, ICE, SKY],
        sound: Effect {
            rank: 5,
            notes: &[Glow(WHITE), Rumble(600, 7), Slide(1200, 1600, 3), Slide(1600, 600, 8)],
        },
    },
    ThingKindInfo {
        id: "skier",
        name: "Skier",
        about: "A snowman who is not standing for it",
        role: Role::Target,
        response: ArrowResponse::Stops,
        half: [0.33, 0.36],
        points: 10,
        frames: &[SKIER],
        reaction: Reaction::Dust,
        word: "Wipeout!",
        debris: &[WHITE, ICE, RED],
        sound: Effect { rank: 5, notes: &[Glow(WHITE), Rumble(600, 7), Slide(1600, 400, 14)] },
    },
    ThingKindInfo {
        id: "rope",
        name: "Rope",
        about: "Cut it, and its load falls",
        role: Role::Tool,
        response: ArrowResponse::Passes,
        half: [0.15, 0.4],
        points: 0,
        frames: &[ROPE],
        reaction: Reaction::Pop,
        word: "Snap!",
        debris: &[SAND, CLAY],
        sound: Effect {
            rank: 5,
            notes: &[Glow(SAND), Beep(2093, 1), Slide(260, 160, 4), Slide(1500, 500, 18)],
        },
    },
    ThingKindInfo {
        id: "lantern",
        name: "Lantern",
        about: "It lights the range for a while",
        role: Role::Tool,
        response: ArrowResponse::Stops,
        half: [0.27, 0.33],
        points: 0,
        frames: &LANTERN,
        reaction: Reaction::Light,
        word: "Light!",
        debris: &[GOLD, ORANGE, CREAM],
        sound: Effect {
            rank: 5,
            notes: &[
                Glow(GOLD),
                Rumble(700, 4),
                Beep(880, 3),
                Beep(1109, 3),
                Beep(1319, 3),
                Beep(1760, 9),
            ],
        },
    },
    ThingKindInfo {
        id: "keg",
        name: "Powder keg",
        about: "It takes all that is near with it",
        role: Role::Tool,
        response: ArrowResponse::Stops,
        half: [0.23, 0.27],
        points: 0,
        frames: &[KEG],
        reaction: Reaction::Blast,
        word: "Boom!",
        debris: &[GOLD, ORANGE, RED, SLATE],
        sound: Effect { rank: 6, notes: &[Glow(GOLD), Rumble(900, 4), Rumble(220, 28)] },
    },
    ThingKindInfo {
        id: "plate",
        name: "Steel plate",
        about: "An arrow glances off it",
        role: Role::Tool,
        response: ArrowResponse::Glances,
        half: [0.25, 0.33],
        points: 0,
        frames: &[PLATE],
        reaction: Reaction::Ring,
        word: "Ping!",
        debris: &[WHITE, GOLD],
        sound: Effect { rank: 5, notes: &[Glow(WHITE), Beep(3520, 2), Slide(3300, 1900, 10)] },
    },
    ThingKindInfo {
        id: "anvil",
        name: "Anvil",
        about: "It flattens what it falls on",
        role: Role::Obstacle,
        response: ArrowResponse::Stops,
        half: [0.28, 0.19],
        points: 0,
        frames: &[ANVIL],
        reaction: Reaction::Shake,
        word: "Clank",
        debris: &[MIST, WHITE],
        sound: Effect { rank: 5, notes: &[Glow(MIST), Beep(1245, 2), Beep(622, 3), Beep(1245, 5)] },
    },
    ThingKindInfo {
        id: "fence",
        name: "Fence",
        about: "It stops an arrow from the front",
        role: Role::Obstacle,
        response: ArrowResponse::Stops,
        half: [0.48, 0.48],
        points: 0,
        frames: &[FENCE],
        reaction: Reaction::Shake,
        word: "Clunk",
        debris: &[STONE, MIST],
        sound: Effect { rank: 5, notes: &[Glow(STONE), Beep(233, 3), Rumble(300, 5)] },
    },
    ThingKindInfo {
        id: "mill",
        name: "Windmill",
        about: "Shoot between its sails",
        role: Role::Obstacle,
        response: ArrowResponse::Stops,
        half: [1.25, 1.25],
        points: 0,
        frames: &[],
        reaction: Reaction::Shake,
        word: "Thwack",
        debris: &[CREAM, CLAY],
        sound: Effect {
            rank: 5,
            notes: &[Glow(CREAM), Rumble(500, 3), Beep(175, 3), Rest(2), Beep(147, 5)],
        },
    },
    ThingKindInfo {
        id: "friend",
        name: "Friend",
        about: "Never to be hit",
        role: Role::Friend,
        response: ArrowResponse::Stops,
        half: [0.26, 0.26],
        points: 0,
        frames: &[],
        reaction: Reaction::Shake,
        word: "Ow!",
        debris: &[GOLD, WHITE],
        sound: Effect { rank: 6, notes: &[Glow(GOLD), Slide(900, 1500, 5), Slide(1500, 300, 20)] },
    },
];
