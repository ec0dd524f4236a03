//! Archery's run: its ideas for rounds, and how a round is generated from one.
//!
//! A wave is drawn as a picture of three rows and five columns, with a letter for each [piece](put).

use core::num::NonZeroU16;

use lob_stages::archery::{ArcheryStage, MAX_THINGS_IN_WAVE, Motion, Mount, Thing, Wave};
use lob_stages::{GameStage, KindId, Stage};

use super::content::perks::{FAMILIES, PERKS};
use crate::games::common::modes::ModeInfo;
use crate::games::common::runs::{self, Idea, RoundPlan, RunRules, Twist};
use crate::graphics::sprites;
use crate::random::Random;

pub static RUN: RunRules = RunRules {
    mode: ModeInfo::run("archery-run"),
    daily: ModeInfo::daily("archery-daily"),
    perk_count: PERKS.len(),
    perk: |index| &PERKS[index].info,
    families: FAMILIES,
    first_perks: [
        "keg-tip",
        "seeker",
        "twin",
        "fetch",
        "gale-force",
        "fork",
        "stowaway",
        "storm-caller",
        "hail",
    ],
    idea: |index| &IDEAS[index].info,
    bosses: [("pip", 95), ("dusty", 85), ("hex", 95), ("frost", 95)],
    twists: ["A gale is blowing", "Four seconds an arrow", "The targets are small"],
    advice: "Three arrows a wave. Each extra\ntarget hit is +1 multiplier.",
    shots_name: "arrows",
    shot_icon: &sprites::archery::QUIVER,
    shots: 18,
    targets: [
        280, 580, 1300, 3100, 6300, 14_000, 27_000, 56_000, 88_000, 130_000, 170_000, 210_000,
    ],
    steepness: 20,
    generate,
};

const GALE: Twist = Twist::Own(0);
const CLOCK: Twist = Twist::Own(1);
const SMALL: Twist = Twist::Own(2);

/// A round has this many waves, and then they begin again.
const WAVES: usize = 8;
/// The centimetres between a picture's cells, and the height of its middle row.
const CELL: i16 = 72;
const MIDDLE_ROW: i16 = 150;
/// The strongest steady wind, in metres a second. The sight could not allow for much more.
const MAX_WIND: i32 = 10;

/// What a round is generated from. Each pair is the least and the most.
struct WaveDesign {
    pictures: &'static [&'static str],
    distance: (i32, i32),
    wind: (i32, i32),
    gust: u8,
    /// How far the targets may be above or below the archer, in metres.
    rise: i32,
    /// The wind at the targets is against the wind at the archer.
    has_two_winds: bool,
}

const fn design(
    distance: (i32, i32),
    wind: (i32, i32),
    pictures: &'static [&'static str],
) -> WaveDesign {
    WaveDesign { pictures, distance, wind, gust: 0, rise: 0, has_two_winds: false }
}

static IDEAS: [Idea<WaveDesign>; 12] = [
    Idea::new(
        "Market stall",
        "Close together, and keeping still.",
        135,
        design((24, 26), (1, 5), &[".o.o. ..o.. ooooo", "..o.. .ooo. .oKo.", "o...o .o.o. .ooo."]),
    ),
    Idea::new(
        "Kebabs",
        "Some stand one behind another.",
        115,
        design((24, 27), (1, 4), &["..o.. L.L.o .o.o.", "o...o .L.L. ..o..", ".o.o. ..L.. oL.K."]),
    ),
    Idea::new(
        "Powder cart",
        "Kegs take their neighbours too.",
        55,
        design((25, 28), (2, 6), &[".o..o o..o. .K..o", "o.o.. ...oo ok...", "..o.o .o... o..Ko"]),
    ),
    Idea::new(
        "Washing day",
        "Balloons, in a good breeze.",
        95,
        design((24, 27), (5, 8), &["bbb.b .b.b. ..K..", "b.b.b .bbb. b...b", ".bbb. b.b.b ..b.."]),
    ),
    Idea::new(
        "Shooting gallery",
        "Every row is on the move.",
        110,
        design((25, 28), (2, 6), &[".s.s. .sss. .s.s.", ".sss. ..k.. .sss.", "..s.. .s.s. .sss."]),
    ),
    Idea::new(
        "Over the fence",
        "Half a draw lobs to the far side.",
        115,
        design((26, 28), (1, 5), &["o.o.o .o.o. h...h", ".o.o. o.o.o ..h.K", "oo.oo ..o.. h.o.."]),
    ),
    Idea::new(
        "Cliff edge",
        "Steeply up, or steeply down.",
        125,
        WaveDesign {
            rise: 10,
            ..design(
                (26, 30),
                (3, 7),
                &["oo... .ooo. ...oo", "..o.. oo.oo .K.o.", "o.o.o ..L.. o...o"],
            )
        },
    ),
    Idea::new(
        "Picnic party",
        "Hit or blast a friend: no score.",
        90,
        design((24, 27), (3, 7), &[".o.o. oFoFo .o.o.", "o.o.o .oFo. oF.Fo", ".ooo. o.F.o .oKo."]),
    ),
    Idea::new(
        "Ghost train",
        "They go round, in two winds.",
        105,
        WaveDesign {
            has_two_winds: true,
            ..design(
                (26, 29),
                (5, 9),
                &["c.c.c .c.c. o.K.o", ".c.c. c.c.c .o.o.", "c...c .ccc. o...o"],
            )
        },
    ),
    Idea::new(
        "Windmill",
        "Shoot between the sails.",
        85,
        design((27, 30), (4, 9), &[".o.o. o.M.o .o.o.", "o.o.o .oMo. o...K", ".ooo. ..M.. oo.oo"]),
    ),
    Idea::new(
        "Jack in the box",
        "They pop up, and do not wait.",
        95,
        design((25, 28), (4, 8), &["p.p.p .ppp. p.p.p", ".p.p. ppKpp .p.p.", "pp.pp ..p.. pp.pp"]),
    ),
    Idea::new(
        "Long range",
        "Far away, with gusts.",
        120,
        WaveDesign {
            gust: 5,
            ..design(
                (36, 42),
                (3, 6),
                &["ooooo ..... .ooo.", ".ooo. o.K.o .o.o.", "o.o.o .L.L. ..o.."],
            )
        },
    ),
];

/// What stands round a boss's face.
const BOSS_PICTURES: [&str; 3] = ["b...b o...o o...o", "bb.bb ..... o...K", "b.b.b o...o ....."];

const fn kind(id: &str) -> KindId {
    KindId::from_id(id).expect("no kind of thing has this id")
}

/// Each place's targets: two that stand, and one that floats.
const KINDS: [[KindId; 3]; 4] = [
    [kind("pumpkin"), kind("apple"), kind("balloon")],
    [kind("gong"), kind("bottle"), kind("balloon")],
    [kind("pumpkin"), kind("bottle"), kind("ghost")],
    [kind("snowman"), kind("apple"), kind("balloon")],
];

/// Sets out one wave.
struct WaveMaker<'a> {
    plan: &'a RoundPlan,
    random: &'a mut Random,
    distance: i32,
    /// 1, or -1 to mirror the picture.
    side: i16,
    /// How long a moving thing takes to go and come back.
    period_ms: u16,
    things: heapless::Vec<Thing, MAX_THINGS_IN_WAVE>,
}

fn generate(plan: &RoundPlan, stage: &mut Stage) {
    if stage.is_boss {
        stage.line =
            "Your rival takes a target\nafter each of your arrows.".try_into().unwrap_or_default();
    }
    let GameStage::Archery(content) = &mut stage.content else { return };
    let random = &mut plan.random();
    // A boss keeps the waves of its match, each of which is one face.
    let faces: heapless::Vec<(Wave, Thing), 3> =
        content.waves.iter().copied().zip(content.things.iter().copied()).take(3).collect();
    content.goals = runs::goals();
    content.is_match = false;
    content.arrows = RUN.shots;
    content.spare = 99;
    content.clock_seconds = plan.has(CLOCK).then_some(4);
    content.waves.clear();
    content.things.clear();

    let first = random.between(0, 2) as usize;
    for index in (first..first + WAVES).map(|index| index % 3) {
        match plan.idea.map(|idea| &IDEAS[idea].design) {
            Some(design) => {
                let wave = random_wave(design, random);
                add_wave(content, plan, random, (wave, None), design.pictures[index]);
            }
            None => {
                let (wave, face) = faces[index % faces.len()];
                let wave = Wave { distance: wave.distance.min(36), ..wave };
                add_wave(content, plan, random, (wave, Some(face)), BOSS_PICTURES[index]);
            }
        }
    }
}

fn random_wave(design: &WaveDesign, random: &mut Random) -> Wave {
    let wind = (random.between(design.wind.0, design.wind.1) * random.pick(&[-1, 1])) as i8;
    Wave {
        distance: random.between(design.distance.0, design.distance.1) as u8,
        rise: (design.rise * random.pick(&[-1, 1])) as i8,
        wind: [if design.has_two_winds { -wind / 3 } else { wind }, wind],
        gust: design.gust,
        thing_count: 0,
    }
}

fn add_wave(
    content: &mut ArcheryStage,
    plan: &RoundPlan,
    random: &mut Random,
    (mut wave, face): (Wave, Option<Thing>),
    picture: &str,
) {
    if plan.has(GALE) {
        let more = 4 * i32::from(wave.wind[1].signum());
        wave.wind =
            wave.wind.map(|speed| (i32::from(speed) + more).clamp(-MAX_WIND, MAX_WIND) as i8);
        wave.gust = wave.gust.max(5);
    }
    let mut maker = WaveMaker {
        plan,
        distance: wave.distance.into(),
        side: random.pick(&[-1, 1]),
        period_ms: random.between(6000, 8000) as u16,
        random,
        things: face.into_iter().collect(),
    };
    for (row, letters) in [1, 0, -1].into_iter().zip(picture.split(' ')) {
        (-2..).zip(letters.bytes()).for_each(|(column, letter)| maker.put(letter, column, row));
    }
    _ = content.waves.push(Wave { thing_count: maker.things.len() as u8, ..wave });
    _ = content.things.extend_from_slice(&maker.things);
}

impl WaveMaker<'_> {
    /// Puts the piece for one letter of a picture in its cell.
    fn put(&mut self, letter: u8, column: i16, row: i16) {
        let [heavy, light, floating] = KINDS[self.plan.place];
        // Far things are larger, so that distance is about the wind and not the size.
        let size = (60 + 2 * self.distance as u16) * if self.plan.has(SMALL) { 8 } else { 10 } / 10;
        let standing = Thing {
            kind: self.random.pick(&[heavy, heavy, light]),
            x: self.side * column * CELL + self.random.around(5) as i16,
            y: MIDDLE_ROW + row * CELL + self.random.around(5) as i16,
            beyond: 0,
            size,
            after_ms: 0,
            for_ms: None,
            mount: Mount::Post,
            motion: Motion::Still,
        };
        let afloat = Thing { kind: floating, mount: Mount::Air, ..standing };
        let target = if row > 0 { afloat } else { standing };
        // Neighbouring rows slide opposite ways.
        let slide = Motion::Slide([self.side * if row == 0 { 60 } else { -60 }, 0], self.period_ms);
        let keg = Thing { kind: const { kind("keg") }, ..standing };
        let nearer = |thing: Thing, metres: i8| {
            let share = |far: i16| {
                (i32::from(far) * (self.distance - i32::from(metres)) / self.distance) as i16
            };
            Thing {
                beyond: -metres,
                x: share(thing.x),
                y: MIDDLE_ROW + share(thing.y - MIDDLE_ROW),
                ..thing
            }
        };
        let piece: &[Thing] = match letter {
            b'o' => &[target],
            b'b' => &[afloat],
            b'F' => &[Thing { kind: const { kind("friend") }, size: 100, ..standing }],
            b'K' => &[keg],
            b'k' => &[Thing { mount: Mount::Cart, motion: slide, ..keg }],
            b's' if row > 0 => &[Thing { motion: slide, ..afloat }],
            b's' => &[Thing { mount: Mount::Cart, motion: slide, ..standing }],
            b'c' => &[Thing { motion: Motion::Circle(self.side * 26, self.period_ms), ..afloat }],
            b'L' => {
                &[Thing { kind: heavy, ..standing }, nearer(Thing { kind: light, ..standing }, 2)]
            }
            b'h' => &[
                standing,
                nearer(Thing { kind: const { kind("fence") }, size: 60, ..standing }, 6),
            ],
            b'M' => &[Thing { kind: const { kind("mill") }, beyond: -1, size: 100, ..standing }],
            b'p' => {
                let after_ms = 700 * self.random.between(0, 5) as u16;
                &[Thing { after_ms, for_ms: NonZeroU16::new(9000), ..target }]
            }
            _ => &[],
        };
        _ = self.things.extend_from_slice(piece);
    }
}
