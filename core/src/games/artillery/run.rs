//! Artillery's run: its ideas for rounds, and how a round is generated from one.
//!
//! A field is the player's hill, a ridge, and three plateaus, each with a [`Camp`] on it.

use lob_stages::artillery::{ArtilleryRival, ArtilleryStage, Piece};
use lob_stages::{CharacterId, GameStage, HabitId, HatId, Stage, WeaponId};

use self::Camp::*;
use super::content::perks::{FAMILIES, PERKS};
use crate::games::common::modes::ModeInfo;
use crate::games::common::runs::{self, Idea, RoundPlan, RunRules, Twist};
use crate::graphics::sprites;
use crate::random::Random;

pub static RUN: RunRules = RunRules {
    mode: ModeInfo::run("artillery-run"),
    daily: ModeInfo::daily("artillery-daily"),
    perk_count: PERKS.len(),
    perk: |index| &PERKS[index].info,
    families: FAMILIES,
    first_perks: [
        "skipper",
        "swoop",
        "spotter",
        "moon-shot",
        "tailwind",
        "trident",
        "powder-monkey",
        "inferno",
        "meteor",
    ],
    idea: |index| &IDEAS[index].info,
    bosses: [("the-mason", 55), ("captain-gale", 95), ("big-yeti", 65), ("the-twins", 85)],
    twists: ["A gale is blowing", "A wall is in your way", "No barrels, and only shells"],
    advice: "A direct hit is x2, and each\nextra enemy is +1 multiplier.",
    shots_name: "shots",
    shot_icon: &sprites::console::SHOT,
    shots: 5,
    targets: [
        750, 1500, 3000, 5200, 13_000, 25_000, 45_000, 56_000, 120_000, 150_000, 170_000, 160_000,
    ],
    steepness: 20,
    generate,
};

const GALE: Twist = Twist::Own(0);
const WALL: Twist = Twist::Own(1);
const BARE: Twist = Twist::Own(2);

/// The player starts anywhere on its hill, so that no one hold reaches the camps in every round.
const START_X: (i32, i32) = (-250, -152);
/// The middle of each plateau, and how many enemies are on it. With more than seven in all, the
/// scenery would have to be left out to keep up the frames.
const PLATEAUS: [(i16, usize); 3] = [(0, 2), (92, 3), (184, 2)];
const HALF_PLATEAU: i16 = 36;
/// Each enemy's health, in each act.
const HEALTHS: [u8; 3] = [50, 70, 90];
/// Things are dropped from this height, unless they belong under something.
const SKY: i16 = 280;

/// What stands on a plateau.
#[derive(Clone, Copy)]
enum Camp {
    Huddle,
    /// Barrels among the enemies.
    Dump,
    Tower,
    Pit,
    Hut,
    Minefield,
    /// A ledge in the air, with a barrel under it.
    Shelf,
}

/// What a round is generated from.
struct FieldDesign {
    /// The heights of the player's hill, the ridge and the three plateaus. A ridge of 0 is the sea.
    heights: [i16; 5],
    camps: [Camp; 3],
    /// The least and the most wind, as the gauge shows it.
    wind: (i32, i32),
    /// A weapon to fire once, besides the shell.
    weapon: WeaponId,
    /// The sea runs between the plateaus.
    has_channels: bool,
    /// The enemies fire back.
    has_rival: bool,
}

const fn weapon(id: &str) -> WeaponId {
    WeaponId::from_id(id).expect("no weapon has this id")
}

const SHELL: WeaponId = weapon("shell");

const fn design(heights: [i16; 5], camps: [Camp; 3], wind: (i32, i32), lent: &str) -> FieldDesign {
    FieldDesign {
        heights,
        camps,
        wind,
        weapon: weapon(lent),
        has_channels: false,
        has_rival: false,
    }
}

const fn fight(design: FieldDesign) -> FieldDesign {
    FieldDesign { has_rival: true, ..design }
}

const fn islands(design: FieldDesign) -> FieldDesign {
    FieldDesign { has_channels: true, ..design }
}

static IDEAS: [Idea<FieldDesign>; 12] = [
    Idea::new(
        "Scarecrows",
        "In the open, side by side.",
        95,
        design([100, 80, 80, 84, 90], [Huddle, Huddle, Dump], (1, 4), "cluster"),
    ),
    Idea::new(
        "The depot",
        "Barrels set each other off.",
        105,
        design([110, 70, 74, 74, 74], [Dump, Dump, Minefield], (1, 4), "grenade"),
    ),
    Idea::new(
        "Rabbit holes",
        "Drop a shell in each pit.",
        80,
        design([120, 90, 96, 100, 104], [Pit, Pit, Dump], (1, 3), "roller"),
    ),
    Idea::new(
        "Kite weather",
        "A hillside, in a stiff wind.",
        95,
        design([80, 70, 80, 104, 128], [Huddle, Dump, Huddle], (4, 7), "feather"),
    ),
    Idea::new(
        "Sea stacks",
        "Knock them into the water.",
        115,
        islands(design([110, 0, 62, 74, 62], [Huddle, Dump, Huddle], (2, 6), "magnet")),
    ),
    Idea::new(
        "Watchtowers",
        "They fire back, from up high.",
        120,
        fight(design([100, 80, 84, 84, 84], [Tower, Dump, Tower], (2, 5), "cluster")),
    ),
    Idea::new(
        "Over the ridge",
        "You must lob, and so must they.",
        180,
        fight(design([90, 170, 90, 80, 90], [Huddle, Minefield, Dump], (2, 5), "air-strike")),
    ),
    Idea::new(
        "Top shelf",
        "Bring the ledges down.",
        115,
        design([120, 70, 70, 70, 70], [Shelf, Dump, Shelf], (3, 6), "splitter"),
    ),
    Idea::new(
        "The village",
        "They fire back, from indoors.",
        100,
        fight(design([120, 90, 90, 94, 90], [Dump, Hut, Hut], (3, 7), "digger")),
    ),
    Idea::new(
        "The heights",
        "Uphill, under fire.",
        120,
        fight(design([70, 80, 110, 140, 170], [Minefield, Dump, Tower], (3, 7), "napalm")),
    ),
    Idea::new(
        "Storm islands",
        "A gale, and the sea all round.",
        90,
        islands(design([100, 0, 70, 90, 70], [Pit, Dump, Tower], (6, 9), "homing")),
    ),
    Idea::new(
        "The quarry",
        "Far below, among the mines.",
        160,
        design([200, 120, 70, 64, 70], [Minefield, Pit, Dump], (4, 8), "ducks"),
    ),
];

/// Where each place's boss has its helpers, and then a barrel among them. Each is an x, and the
/// height that it is dropped from.
const HELPERS: [&[(i16, i16)]; 4] = [
    &[(14, SKY), (50, SKY), (212, SKY), (234, SKY), (32, SKY)],
    &[(112, 100), (26, 100), (138, 100)],
    &[(2, SKY), (92, SKY), (112, SKY), (178, 140), (206, 140), (76, SKY)],
    &[(46, SKY), (135, 140), (222, SKY), (-20, SKY), (-60, SKY), (-40, SKY)],
];

fn generate(plan: &RoundPlan, stage: &mut Stage) {
    if stage.is_boss {
        stage.line =
            "Only the score counts. The\nboss is one more target.".try_into().unwrap_or_default();
    }
    let GameStage::Artillery(content) = &mut stage.content else { return };
    let random = &mut plan.random();
    content.goals = runs::goals();
    content.earlier_prizes.clear();
    content.starts.truncate(1);
    match plan.idea {
        Some(idea) => make_field(content, &IDEAS[idea].design, plan, random),
        None => add_helpers(content, plan),
    }
    if let Some(rival) = &mut content.rival {
        rival.level = rival.level.min(plan.act as u8 + 1);
    }
    _ = content.kit.insert(0, (SHELL, 9));

    if plan.has(GALE) {
        for wind in &mut content.winds {
            *wind = wind.signum() * (wind.abs().min(60) + 40);
        }
    }
    if plan.has(WALL) {
        let (x, _) = content.starts[0];
        let ground = content.surface.iter().rfind(|point| point.0 <= x).map_or(0, |point| point.1);
        _ = content.pieces.push(Piece::Block((x + 62, 0, x + 72, (ground + 66).min(SKY))));
        content.shift = content.shift.min(10);
    }
    if plan.has(BARE) {
        content.barrels.clear();
        content.kit.truncate(1);
    }
}

fn add_helpers(content: &mut ArtilleryStage, plan: &RoundPlan) {
    let Some((&barrel, helpers)) = HELPERS[plan.place].split_last() else { return };
    content.targets.extend(helpers.iter().map(|&start| (start, HEALTHS[plan.act])));
    _ = content.barrels.push(barrel);
}

fn make_field(
    content: &mut ArtilleryStage,
    design: &FieldDesign,
    plan: &RoundPlan,
    random: &mut Random,
) {
    let [hill, ridge, plateaus @ ..] =
        design.heights.map(|height| if height == 0 { 0 } else { height + random.around(8) as i16 });
    for list in [&mut content.barrels.as_mut_view(), &mut content.mines.as_mut_view()] {
        list.clear();
    }
    content.surface.clear();
    content.pieces.clear();
    content.targets.clear();
    content.crates.clear();
    content.surface.extend([(-310, 0), (-262, hill), (-140, hill), (-100, ridge), (-76, ridge)]);

    // The camps come in any order.
    let first = random.between(0, 2) as usize;
    for (index, ((x, count), y)) in PLATEAUS.into_iter().zip(plateaus).enumerate() {
        let x = x + random.around(5) as i16;
        if design.has_channels && index > 0 {
            _ = content.surface.push((PLATEAUS[index].0 - 46, 0));
        }
        content.surface.extend([(x - HALF_PLATEAU, y), (x + HALF_PLATEAU, y)]);
        let spots = design.camps[(first + index) % 3].build(content, x, y);
        content.targets.extend(spots.into_iter().take(count).map(|spot| (spot, HEALTHS[plan.act])));
    }
    _ = content.surface.push((if design.has_channels { 240 } else { 310 }, 0));

    content.starts[0] = (random.between(START_X.0, START_X.1) as i16, SKY);
    content.shift = 0;
    // The player must aim afresh in every round.
    content.elevation = random.pick(&[20, 28, 66, 74]);
    content.kit = [(design.weapon, 1)].into_iter().collect();
    let way = random.pick(&[-10, 10]);
    // The wind turns once, half way through.
    let wind = |turn| {
        (way * if turn < 3 { 1 } else { -1 } * random.between(design.wind.0, design.wind.1)) as i8
    };
    content.winds = (0..8).map(wind).collect();
    content.rival.take_if(|_| !design.has_rival);
    content.rival.iter_mut().for_each(|rival| make_raider(rival, plan.act));
}

/// Turns a place's boss into the leader of an ordinary camp.
fn make_raider(rival: &mut ArtilleryRival, act: usize) {
    const LOOKS: (CharacterId, HatId, HabitId) = (
        CharacterId::from_id("blob").expect("it is a character"),
        HatId::from_id("pirate").expect("it is a hat"),
        HabitId::from_id("steady").expect("it is a habit"),
    );
    (rival.character, rival.hat, rival.habit) = LOOKS;
    rival.name = "Raider".try_into().unwrap_or_default();
    rival.before = "Clear off! This is\nour camp.".try_into().unwrap_or_default();
    rival.after = "All right, all right.\nWe were leaving.".try_into().unwrap_or_default();
    rival.level = act.max(1) as u8;
    rival.kit.clear();
    rival.rule = None;
}

impl Camp {
    /// Builds the camp on a plateau whose middle is at `x` and `y`. Returns its places for enemies.
    fn build(self, content: &mut ArtilleryStage, x: i16, y: i16) -> [(i16, i16); 3] {
        let outdoors = |offsets: [i16; 3]| offsets.map(|offset| (x + offset, SKY));
        match self {
            Huddle => outdoors([-10, 10, 29]),
            Dump => {
                _ = content.barrels.push((x - 2, SKY));
                outdoors([-20, 16, 31])
            }
            Tower => {
                _ = content.pieces.push(Piece::Block((x - 9, y - 4, x + 9, y + 38)));
                outdoors([0, -22, 24])
            }
            Pit => {
                _ = content.pieces.push(Piece::Hole((x, y, 23)));
                outdoors([-7, 7, 31])
            }
            Hut => {
                content.pieces.extend([
                    Piece::Block((x - 26, y - 4, x + 26, y + 27)),
                    Piece::Room((x - 21, y + 1, x + 21, y + 21)),
                ]);
                [(x, SKY), (x - 10, y + 8), (x + 10, y + 8)]
            }
            Minefield => {
                content.mines.extend([(x - 14, SKY), (x + 14, SKY)]);
                outdoors([-30, 0, 30])
            }
            Shelf => {
                _ = content.pieces.push(Piece::Block((x - 24, y + 52, x + 24, y + 58)));
                _ = content.barrels.push((x, y + 20));
                [(x - 10, SKY), (x + 10, SKY), (x + 18, y + 20)]
            }
        }
    }
}
