//! Short, fixed puzzles. The first ten each teach one thing, and the last five test them.

use super::landscapes::Landscape;
use super::shape::{HEIGHT, STAMINA, Shape};
use super::weapons::{Prize, Weapon};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    /// Finish every target.
    Topple,
    /// Cover every target with earth.
    Bury,
}

#[derive(Debug)]
pub struct Challenge {
    pub id: &'static str,
    pub name: &'static str,
    /// Two short lines.
    pub hint: &'static str,
    pub goal: Goal,
    /// The most shots that earn three stars.
    pub par: u32,
    pub landscape: Landscape,
    pub shape: Shape<'static>,
    pub start: i32,
    /// Each one's x, the height that it is dropped from, and its health.
    pub targets: &'static [(i32, i32, i32)],
    pub kit: &'static [(Weapon, u8)],
    pub supply: Option<(i32, Prize)>,
    pub wind: i32,
    pub stamina: i32,
    /// The aim to start with, and a charge that stays marked on the meter.
    pub head_start: Option<(i32, u32)>,
}

impl Challenge {
    pub fn stars(&self, shots: u32) -> u8 {
        match shots.saturating_sub(self.par) {
            0 => 3,
            1 | 2 => 2,
            _ => 1,
        }
    }
}

const OPEN: Shape<'static> = Shape { points: &[(0, 70)], hills: &[], boulders: &[], holes: &[] };

const PLAIN: Challenge = Challenge {
    id: "",
    name: "",
    hint: "",
    goal: Goal::Topple,
    par: 1,
    landscape: Landscape::named("meadow"),
    shape: OPEN,
    start: -80,
    targets: &[],
    kit: &[(Weapon::named("shell"), 5)],
    supply: None,
    wind: 0,
    stamina: 0,
    head_start: None,
};

/// Dropped from the sky, and finished by a near miss.
const fn straw(x: i32) -> (i32, i32, i32) {
    (x, HEIGHT, 15)
}

pub static CHALLENGES: &[Challenge] = &[
    Challenge {
        id: "first-shot",
        name: "First shot",
        hint: "Hold A to charge,\nand let go at the mark.",
        // At this angle anything from 400 to 680 ms will do, which is what a first press tends to be.
        head_start: Some((10, 540)),
        shape: Shape {
            points: &[
                (-360, 0),
                (-300, 70),
                (-100, 84),
                (-60, 84),
                (0, 66),
                (60, 72),
                (120, 72),
                (300, 96),
                (360, 0),
            ],
            ..OPEN
        },
        targets: &[straw(70)],
        ..PLAIN
    },
    Challenge {
        id: "over-the-hill",
        name: "Over the hill",
        hint: "Aim higher with ▲\nto drop a shell behind it.",
        shape: Shape {
            points: &[(-360, 0), (-300, 64), (300, 64), (360, 0)],
            hills: &[(0, 110, 44), (-30, 70, 32), (34, 66, 28)],
            ..OPEN
        },
        start: -100,
        targets: &[straw(100)],
        ..PLAIN
    },
    Challenge {
        id: "headwind",
        name: "Headwind",
        hint: "Wind slows a long shot.\nHold B to look ahead.",
        landscape: Landscape::named("glacier"),
        shape: Shape {
            points: &[
                (-360, 0),
                (-280, 100),
                (-170, 100),
                (-90, 56),
                (-20, 124),
                (50, 60),
                (140, 84),
                (240, 84),
                (290, 130),
                (360, 0),
            ],
            ..OPEN
        },
        start: -200,
        targets: &[straw(190)],
        wind: -90,
        ..PLAIN
    },
    Challenge {
        id: "special-delivery",
        name: "Special delivery",
        hint: "A grenade bounces, and\nbursts after three seconds.",
        landscape: Landscape::named("canyon"),
        shape: Shape {
            points: &[
                (-360, 0),
                (-300, 104),
                (-50, 104),
                (-40, 62),
                (50, 62),
                (52, 170),
                (220, 170),
                (360, 0),
            ],
            holes: &[(54, 80, 18), (66, 80, 18), (78, 80, 18), (90, 80, 18), (102, 80, 18)],
            ..OPEN
        },
        targets: &[(100, 70, 20)],
        kit: &[(Weapon::named("grenade"), 5)],
        ..PLAIN
    },
    Challenge {
        id: "air-mail",
        name: "Air mail",
        hint: "Throw the feather high.\nThe wind does the rest.",
        landscape: Landscape::named("isles"),
        shape: Shape {
            points: &[
                (-350, 0),
                (-310, 70),
                (-230, 70),
                (-170, 0),
                (40, 0),
                (90, 62),
                (220, 62),
                (290, 0),
            ],
            hills: &[(-90, 150, 14)],
            boulders: &[(-90, 165, 26)],
            ..OPEN
        },
        start: -270,
        targets: &[straw(150)],
        kit: &[(Weapon::named("feather"), 5)],
        wind: 100,
        ..PLAIN
    },
    Challenge {
        id: "three-in-a-row",
        name: "Three in a row",
        hint: "A cluster scatters five\nbomblets where it lands.",
        shape: Shape {
            points: &[
                (-360, 0),
                (-300, 80),
                (-130, 110),
                (-90, 110),
                (-20, 70),
                (150, 70),
                (300, 110),
                (360, 0),
            ],
            ..OPEN
        },
        start: -105,
        targets: &[(35, HEIGHT, 3), (65, HEIGHT, 3), (95, HEIGHT, 3)],
        kit: &[(Weapon::named("cluster"), 5)],
        ..PLAIN
    },
    Challenge {
        id: "downhill",
        name: "Downhill",
        hint: "Land the roller on the\nslope, and let it run.",
        landscape: Landscape::named("glacier"),
        shape: Shape {
            points: &[
                (-360, 0),
                (-300, 110),
                (-110, 110),
                (-90, 70),
                (-50, 70),
                (-30, 124),
                (80, 64),
                (150, 56),
                (152, 170),
                (260, 180),
                (360, 0),
            ],
            boulders: &[(140, 112, 30), (108, 124, 30), (150, 150, 30)],
            ..OPEN
        },
        start: -130,
        targets: &[(138, 64, 20)],
        kit: &[(Weapon::named("roller"), 5)],
        ..PLAIN
    },
    Challenge {
        id: "knock-knock",
        name: "Knock knock",
        hint: "The digger bores straight\non from where it lands.",
        landscape: Landscape::named("canyon"),
        shape: Shape {
            points: &[(-360, 0), (-300, 76), (300, 76), (360, 0)],
            hills: &[(70, 84, 62)],
            holes: &[(66, 86, 13)],
            ..OPEN
        },
        start: -90,
        targets: &[(66, 80, 15)],
        kit: &[(Weapon::named("digger"), 5)],
        ..PLAIN
    },
    Challenge {
        id: "tuck-in",
        name: "Tuck in",
        hint: "Bury the target under\na ball of dirt.",
        goal: Goal::Bury,
        shape: Shape {
            points: &[
                (-360, 0),
                (-300, 60),
                (-120, 96),
                (-70, 96),
                (20, 84),
                (60, 60),
                (100, 60),
                (150, 96),
                (300, 70),
                (360, 0),
            ],
            ..OPEN
        },
        start: -95,
        targets: &[straw(80)],
        kit: &[(Weapon::named("dirt-ball"), 5)],
        wind: 30,
        ..PLAIN
    },
    Challenge {
        id: "call-it-in",
        name: "Call it in",
        hint: "A plane bombs wherever\nthe flare comes down.",
        landscape: Landscape::named("isles"),
        shape: Shape {
            points: &[
                (-300, 0),
                (-230, 74),
                (-130, 74),
                (-70, 0),
                (10, 0),
                (60, 66),
                (200, 66),
                (260, 0),
            ],
            hills: &[(-30, 110, 12)],
            boulders: &[(-30, 120, 22)],
            ..OPEN
        },
        start: -170,
        targets: &[(90, HEIGHT, 10), (130, HEIGHT, 10), (170, HEIGHT, 10)],
        kit: &[(Weapon::named("air-strike"), 5)],
        wind: -30,
        ..PLAIN
    },
    Challenge {
        id: "overboard",
        name: "Overboard",
        hint: "Too tough to beat, but\nit cannot swim.",
        landscape: Landscape::named("isles"),
        shape: Shape {
            points: &[
                (-280, 0),
                (-200, 80),
                (-90, 80),
                (-40, 0),
                (20, 0),
                (40, 84),
                (96, 84),
                (100, 0),
            ],
            ..OPEN
        },
        start: -120,
        targets: &[(84, HEIGHT, 250)],
        wind: 20,
        ..PLAIN
    },
    Challenge {
        id: "supply-run",
        name: "Supply run",
        hint: "Walk, and tap B to jump.\nX has what the crate holds.",
        landscape: Landscape::named("canyon"),
        shape: Shape {
            points: &[
                (-360, 0),
                (-300, 70),
                (-126, 70),
                (-124, 90),
                (-40, 90),
                (-20, 50),
                (20, 50),
                (40, 100),
                (300, 100),
                (360, 0),
            ],
            ..OPEN
        },
        start: -150,
        targets: &[(76, HEIGHT, 20), (124, HEIGHT, 20)],
        kit: &[(Weapon::named("shell"), 4)],
        supply: Some((-95, Prize::Round(Weapon::named("feather")))),
        stamina: STAMINA,
        ..PLAIN
    },
    Challenge {
        id: "both-barrels",
        name: "Both barrels",
        hint: "One upwind, one downwind.\nTap ◀ or ▶ to turn round.",
        par: 2,
        landscape: Landscape::named("glacier"),
        shape: Shape {
            points: &[
                (-360, 0),
                (-300, 90),
                (-200, 90),
                (-130, 150),
                (-70, 70),
                (-20, 110),
                (20, 110),
                (80, 60),
                (150, 140),
                (210, 70),
                (300, 70),
                (360, 0),
            ],
            ..OPEN
        },
        start: 0,
        targets: &[straw(250), straw(-240)],
        kit: &[(Weapon::named("shell"), 6)],
        wind: 80,
        ..PLAIN
    },
    Challenge {
        id: "boomerang",
        name: "Boomerang",
        hint: "The cave faces away. Let\nthe wind bring it back.",
        landscape: Landscape::named("meadow"),
        shape: Shape {
            points: &[(-360, 0), (-300, 70), (300, 70), (360, 0)],
            hills: &[(-10, 110, 46)],
            boulders: &[(26, 128, 26)],
            ..OPEN
        },
        start: -100,
        targets: &[(46, 80, 35)],
        kit: &[(Weapon::named("feather"), 5)],
        wind: -100,
        ..PLAIN
    },
    Challenge {
        id: "final-exam",
        name: "Final exam",
        hint: "Three targets. Press X to\npick the right tool for each.",
        par: 3,
        landscape: Landscape::named("canyon"),
        shape: Shape {
            points: &[
                (-360, 0),
                (-300, 130),
                (-210, 130),
                (-190, 96),
                (-60, 96),
                (-20, 90),
                (70, 52),
                (110, 52),
                (112, 140),
                (300, 140),
                (360, 0),
            ],
            hills: &[(-110, 100, 46)],
            boulders: &[(96, 104, 28), (66, 116, 24)],
            holes: &[(-110, 100, 12)],
        },
        start: -240,
        targets: &[(-110, 94, 15), (96, 58, 20), straw(230)],
        kit: &[
            (Weapon::named("shell"), 2),
            (Weapon::named("roller"), 2),
            (Weapon::named("digger"), 2),
        ],
        wind: 40,
        ..PLAIN
    },
];
