//! Hop's run: its ideas for rounds, and how a round is generated from one.
//!
//! A course is a string of phrases, and a phrase has a word for each platform: a letter for its kind,
//! and then any [marks](PlatformMaker::make).

use lob_stages::hop::{Coin, HopStage, Jump, Platform};
use lob_stages::{GameStage, LookId, Stage};

use super::content::perks::{FAMILIES, PERKS};
use super::content::{HopWorld, PlatformKind, PlatformLook};
use super::rules::SWAY;
use crate::games::common::modes::ModeInfo;
use crate::games::common::runs::{self, Idea, RoundPlan, RunRules, Twist};
use crate::graphics::sprites;
use crate::random::Random;

pub static RUN: RunRules = RunRules {
    mode: ModeInfo::run("hop-run"),
    daily: ModeInfo::daily("hop-daily"),
    perk_count: PERKS.len(),
    perk: |index| &PERKS[index].info,
    families: FAMILIES,
    first_perks: [
        "pogo",
        "lucky-charm",
        "lodestone",
        "jelly-legs",
        "kite",
        "long-arms",
        "parachute",
        "rocket",
        "fever",
    ],
    idea: |index| &IDEAS[index].info,
    bosses: [("the-ant", 85), ("the-heron", 75), ("the-foreman", 85), ("the-summit", 70)],
    twists: ["Gusts blow", "Fog rolls in", "The platforms are small"],
    advice: "The middle scores most. Perfects\nin a row add to the multiplier.",
    shots_name: "jumps",
    shot_icon: &sprites::console::JUMP,
    shots: 32,
    targets: [
        350, 980, 2300, 6000, 12_000, 25_000, 44_000, 74_000, 110_000, 140_000, 180_000, 210_000,
    ],
    steepness: 70,
    generate,
};

const GUSTS: Twist = Twist::Own(0);
const FOG: Twist = Twist::Own(1);
const SMALL: Twist = Twist::Own(2);

/// A boss's race is over this many jumps of its course in the tour.
const RACE_JUMPS: usize = 24;
const SHORTEST: i32 = 100;
const LONGEST: i32 = 190;
const SMALLEST: u8 = 50;
const STAIR: u8 = 12;

/// The phrases that each idea's course is made of.
static IDEAS: [Idea<&[&str]>; 12] = [
    Idea::new(
        "Stepping stones",
        "The same press, again and again.",
        75,
        &["p p= p=$", "p< p= p= p=", "p>$ p= p="],
    ),
    Idea::new(
        "Pocket money",
        "Coins on nearly every one.",
        110,
        &["p$ p<$ p", "p>$ p$ p$", "p<$ p p$"],
    ),
    Idea::new("Wobble", "Jelly throws you further.", 75, &["j p$ p<", "p j j p", "p<$ j p p$"]),
    Idea::new("Crumbs", "A biscuit will not wait.", 80, &["b p$ p", "b< b< p$", "p> b p<$ b p"]),
    Idea::new(
        "Regatta",
        "Jump to where the raft will be.",
        120,
        &["r p$ p<", "p> r p", "r p r p$"],
    ),
    Idea::new(
        "Staircase",
        "Up takes more, and down less.",
        135,
        &["p^ p^$ p^ pv pv$ pv", "p^ p< pv$", "f p$ p<"],
    ),
    Idea::new(
        "Crossroads",
        "The gold way pays more.",
        170,
        &["pY p$ p<", "p> pY p", "p<$ pY p pY p"],
    ),
    Idea::new(
        "Giant steps",
        "Every gap is a long one.",
        135,
        &["p> p>$ p>", "j p> p>", "p>$ p p>"],
    ),
    Idea::new(
        "Night shift",
        "Belts, lamps and glue.",
        110,
        &["t p$ l p", "g p<$ t p", "l p$ g p<"],
    ),
    Idea::new(
        "Thin ice",
        "Land short on ice, and slide.",
        110,
        &["i p$ p<", "s p i p$", "p<$ i s p"],
    ),
    Idea::new(
        "Pinnacles",
        "Small, high and close.",
        100,
        &["p<- p^- p<-$", "p<-$ pv- p<-", "p^ p<-$ pv p<-"],
    ),
    Idea::new(
        "Squalls",
        "Wait out a gust, or press on.",
        105,
        &["p~ p<$ p~", "r p~$ p", "p<~ p? p$"],
    ),
];

const fn look(id: &str) -> LookId {
    LookId::from_id(id).expect("no platform has this look")
}

/// The look for each letter but `p`, which is any plain look of the place.
const LOOKS: [(u8, LookId); 9] = [
    (b'j', look("jelly")),
    (b'b', look("biscuit")),
    (b'r', look("raft")),
    (b'f', look("fountain")),
    (b't', look("belt")),
    (b'l', look("lamp")),
    (b'g', look("glue")),
    (b'i', look("ice")),
    (b's', look("snowman")),
];

fn kind_of(platform: &Platform) -> PlatformKind {
    PlatformLook::from(platform.look).info().kind
}

fn generate(plan: &RoundPlan, stage: &mut Stage) {
    if stage.is_boss {
        stage.line =
            "The round ends when either\nof you reaches the flag.".try_into().unwrap_or_default();
    }
    let GameStage::Hop(content) = &mut stage.content else { return };
    let random = &mut plan.random();
    content.goals = runs::goals();
    (content.guided, content.has_fever, content.has_shield) = (0, false, false);
    match plan.idea {
        Some(idea) => make_course(content, IDEAS[idea].design, random),
        None => content.jumps.truncate(RACE_JUMPS),
    }
    let mut is_from_spring = false;
    for (index, jump) in content.jumps.iter_mut().enumerate() {
        let platform = &mut jump.near;
        let is_plain = kind_of(platform) == PlatformKind::Plain;
        // A spring magnifies any error, and a small platform has no room for more.
        let can_be_harder = is_plain && !is_from_spring && platform.size > SMALLEST;
        // Perks change how a press carries, so the first jump shows it.
        platform.has_ring = index == 0;
        platform.has_gust |= plan.has(GUSTS) && can_be_harder && random.chance(45);
        platform.has_fog |= plan.has(FOG) && is_plain && index > 0 && random.chance(70);
        if plan.has(SMALL) && can_be_harder && !platform.has_gust {
            platform.size = (platform.size - 8).max(SMALLEST);
        }
        is_from_spring = kind_of(platform) == PlatformKind::Spring;
        if plan.idea.is_none() && is_plain && random.chance(20) {
            platform.coin = platform.coin.or(Some(Coin::Middle));
        }
    }
}

/// Fills the whole stage, since bounces can carry a hopper far past its jumps.
fn make_course(content: &mut HopStage, phrases: &[&str], random: &mut Random) {
    let world = HopWorld::from(content.world).info();
    let mut maker = PlatformMaker {
        plain: world.looks.iter().filter_map(|look| LookId::from_id(look.info().id)).collect(),
        last: Jump { far: None, ..content.jumps[0] },
        random,
    };
    maker.last.near.height = 0;
    maker.last.near.look = maker.plain[0];
    content.rival = None;
    content.jumps.clear();
    _ = content.jumps.push(maker.make(b"p<"));
    while !content.jumps.is_full() {
        for word in maker.random.pick(phrases).split(' ') {
            _ = content.jumps.push(maker.make(word.as_bytes()));
        }
    }
    content.jumps.last_mut().into_iter().for_each(|last| last.far = None);
}

struct PlatformMaker<'a> {
    plain: heapless::Vec<LookId, 8>,
    last: Jump,
    random: &'a mut Random,
}

impl PlatformMaker<'_> {
    /// Makes the jump for one word. The marks are `<` and `>` for a short or a long gap, `=` for the
    /// last gap again, `^` and `v` for up and down, `-` for small, `$` for a coin, `~` for a gust,
    /// `?` for fog, and `Y` for a fork.
    fn make(&mut self, word: &[u8]) -> Jump {
        let has = |mark: u8| word[1..].contains(&mark);
        let from = self.last.near;
        let special = LOOKS.iter().find(|(letter, _)| *letter == word[0]);
        let mut platform = Platform {
            gap: 0,
            size: if has(b'-') { SMALLEST } else { self.random.between(58, 64) as u8 },
            height: match from.height {
                height if has(b'^') => (height + STAIR).min(3 * STAIR),
                height if has(b'v') => height.saturating_sub(STAIR),
                _ if special.is_some() => 0,
                height => height,
            },
            look: special.map_or_else(|| self.random.pick(&self.plain), |(_, look)| *look),
            coin: has(b'$')
                .then(|| self.random.pick(&[Coin::Near, Coin::Middle, Coin::Middle, Coin::Far])),
            has_gust: has(b'~'),
            has_fog: has(b'?'),
            has_ring: false,
        };
        if matches!(
            kind_of(&platform),
            PlatformKind::Ice | PlatformKind::Shrinking | PlatformKind::Conveyor
        ) {
            platform.size = 70;
        }
        let wanted = match () {
            () if has(b'=') => from.gap.into(),
            () if has(b'<') || has(b'Y') => self.random.between(SHORTEST, 125),
            () if has(b'>') => self.random.between(160, LONGEST),
            () => self.random.between(110, 170),
        };
        platform.gap = fair_gap(wanted, &from, &platform);

        // A jump from a belt is along the belt.
        let is_from_belt = kind_of(&from) == PlatformKind::Conveyor;
        let goes_left = if is_from_belt { self.last.goes_left } else { self.random.chance(50) };
        let far = has(b'Y').then(|| Platform {
            gap: self.random.between(156, 176) as u8,
            size: 46,
            look: const { look("trophy") },
            coin: Some(Coin::Middle),
            ..platform
        });
        self.last = Jump { goes_left, near: platform, far };
        self.last
    }
}

/// The gap nearest to `wanted` at which the jump can be made, and seen.
fn fair_gap(wanted: i32, from: &Platform, to: &Platform) -> u8 {
    let sway = if kind_of(to) == PlatformKind::Moving { SWAY } else { 0 };
    // A jump must be on its way down when it gets there, so a higher platform cannot be close.
    let is_climb = to.height > from.height || kind_of(to) == PlatformKind::Lift;
    let (least, most) = match kind_of(from) {
        PlatformKind::Spring => (160, LONGEST),
        PlatformKind::Sticky => (SHORTEST, 150),
        _ => (if is_climb { 128 } else { SHORTEST }, LONGEST),
    };
    wanted.max(least + sway).min(most - sway) as u8
}
