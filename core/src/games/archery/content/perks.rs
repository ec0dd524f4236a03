//! Archery's perks: what they can answer, what they can do, and the table of them.

use self::ArcheryCue::*;
use self::ArcheryTrick::*;
use crate::games::common::perks::Perk;
use crate::games::common::perks::PerkEffect::*;
use crate::games::common::perks::When::*;

/// What can happen in a run's round, for a perk to answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ArcheryCue {
    /// An arrow has hit a target.
    Hit,
    DeadCentre,
    /// A dead centre from a clean release.
    CleanCentre,
    /// An arrow has hit the target that is marked.
    MarkHit,
    /// A gold arrow has hit.
    GoldHit,
    /// An arrow has hit a keg.
    KegHit,
    DartHit,
    /// A blast or a falling load has taken a target.
    Blasted,
    /// At a shot's first hit: the wind in metres a second, the centimetres that it has carried the
    /// arrow, and the tenths of a second that the arrow has flown.
    Wind,
    Drift,
    AirTime,
    /// The shot is over, and has scored.
    Scored,
}

/// What a perk can do to play.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ArcheryTrick {
    /// A dart flies from where the cue happened to the nearest target.
    Dart,
    /// A dart falls on a target from the sky.
    Hail,
    Lightning,
    /// There is a blast where the cue happened.
    Blast,
    /// The wind rises, for the rest of the round.
    RaiseWind,
    /// A second arrow flies at the next target, with the same error.
    SecondArrow,
    /// The arrow explodes among the targets, whether or not it hits.
    KegTip,
    WideBlasts,
    /// Each wave has one more keg.
    ExtraKeg,
    /// The arrow bends towards the middle of a target that it is near.
    Seek,
    /// One target is always marked.
    Mark,
    /// The arrow has more drag, so the wind carries it further.
    Feathers,
    SlowArrow,
    Gold,
    /// No wave is calm.
    StrongWind,
    /// The arrow swerves out and back, on its spin's lift.
    Spin,
}

pub const FAMILIES: [&str; 4] = ["Flock", "Powder", "Aim", "Weather"];
const FLOCK: u8 = 0;
const POWDER: u8 = 1;
const AIM: u8 = 2;
const WEATHER: u8 = 3;

pub static PERKS: &[Perk<ArcheryCue, ArcheryTrick>] = &[
    Perk::new(
        FLOCK,
        "fork",
        "Fork",
        "A hit throws a dart at the\nnearest target.",
        &[(On(Hit), Play(Dart))],
    ),
    Perk::new(
        FLOCK,
        "twin",
        "Twin",
        "A second arrow flies at\nthe next target along.",
        &[(Always, Play(SecondArrow))],
    ),
    Perk::new(
        FLOCK,
        "falconer",
        "Falconer",
        "Every third hit throws a dart.\nGrows by +1 point a dart.",
        &[(Every(3, Hit), Play(Dart)), (On(DartHit), LevelUp), (On(Scored), PointsPerLevel(1))],
    ),
    Perk::new(
        FLOCK,
        "hail",
        "Hail",
        "Every fourth hit brings\nthree darts out of the sky.",
        &[(Every(4, Hit), Play(Hail))],
    ),
    Perk::new(
        FLOCK,
        "swarm",
        "Swarm",
        "A dead centre throws a dart.\nEach dart is +1 multiplier.",
        &[(On(DeadCentre), Play(Dart)), (On(DartHit), Multiplier(1))],
    ),
    Perk::new(
        FLOCK,
        "ricochet",
        "Ricochet",
        "Every fifth hit throws a\ndart, and darts bounce on.",
        &[(Every(5, Hit), Play(Dart)), (On(DartHit), Play(Dart))],
    )
    .rare(),
    Perk::new(
        POWDER,
        "keg-tip",
        "Keg tip",
        "Every second arrow explodes,\nhit or miss.",
        &[(EveryShot(2), Play(KegTip))],
    ),
    Perk::new(
        POWDER,
        "firework",
        "Firework",
        "A dead centre explodes,\nand is x2.",
        &[(On(DeadCentre), Play(Blast)), (On(DeadCentre), Times(2))],
    ),
    Perk::new(
        POWDER,
        "stowaway",
        "Stowaway",
        "Every wave has one more keg.\nAn arrow in a keg is x3.",
        &[(Always, Play(ExtraKeg)), (On(KegHit), Times(3))],
    ),
    Perk::new(
        POWDER,
        "big-bang",
        "Big bang",
        "Blasts reach further. Every\nsixth hit explodes.",
        &[(Always, Play(WideBlasts)), (Every(6, Hit), Play(Blast))],
    ),
    Perk::new(
        POWDER,
        "firebug",
        "Firebug",
        "Grows by +1 multiplier for\nevery 6 targets blown up.",
        &[(Every(6, Blasted), LevelUp), (On(Scored), MultiplierPerLevel)],
    ),
    Perk::new(
        POWDER,
        "wildfire",
        "Wildfire",
        "What is blown up explodes.\nSo does every seventh hit.",
        &[(On(Blasted), Play(Blast)), (Every(7, Hit), Play(Blast))],
    )
    .rare(),
    Perk::new(
        AIM,
        "fetch",
        "Fetch",
        "A dead centre scores 5 more,\nand gives the arrow back.",
        &[(On(DeadCentre), ExtraShot), (On(DeadCentre), Points(5))],
    ),
    Perk::new(
        AIM,
        "seeker",
        "Seeker",
        "Arrows bend to the middle.\nA dead centre scores 10 more.",
        &[(Always, Play(Seek)), (On(DeadCentre), Points(10))],
    ),
    Perk::new(
        AIM,
        "golden-arrow",
        "Golden arrow",
        "Every third arrow is gold,\nand is x5 if it hits.",
        &[(EveryShot(3), Play(Gold)), (On(GoldHit), Times(5))],
    ),
    Perk::new(
        AIM,
        "follow-through",
        "Follow-through",
        "A dead centre from a clean\nrelease is x3.",
        &[(On(CleanCentre), Times(3))],
    ),
    Perk::new(
        AIM,
        "called-shot",
        "Called shot",
        "One target is marked.\nHit it with an arrow for x2.",
        &[(Always, Play(Mark)), (On(MarkHit), Times(2))],
    ),
    Perk::new(
        AIM,
        "marksman",
        "Marksman",
        "Grows by +1 multiplier for\nevery eight dead centres.",
        &[(Every(8, DeadCentre), LevelUp), (On(Scored), MultiplierPerLevel)],
    )
    .rare(),
    Perk::new(
        WEATHER,
        "gale-force",
        "Gale force",
        "The wind is never under 6.\nEvery 3 of it is +1 multiplier.",
        &[(Always, Play(StrongWind)), (Per(3, Wind), Multiplier(1))],
    ),
    Perk::new(
        WEATHER,
        "goose-feathers",
        "Goose feathers",
        "Wind carries arrows further.\nA point for each 2 cm of it.",
        &[(Always, Play(Feathers)), (Per(2, Drift), Points(1))],
    ),
    Perk::new(
        WEATHER,
        "storm-caller",
        "Storm caller",
        "A hit raises the wind, and\nscores three times its speed.",
        &[(On(Hit), Play(RaiseWind)), (On(Wind), Points(3))],
    ),
    Perk::new(
        WEATHER,
        "rainbow",
        "Rainbow",
        "Arrows fly slow and high. +1\nmultiplier for 0.4 s in the air.",
        &[(Always, Play(SlowArrow)), (Per(4, AirTime), Multiplier(1))],
    ),
    Perk::new(
        WEATHER,
        "corkscrew",
        "Corkscrew",
        "Arrows curl round fences. Wind\nscores, and counts double.",
        &[(Always, Play(Spin)), (On(Wind), Points(2))],
    ),
    Perk::new(
        WEATHER,
        "lightning",
        "Lightning",
        "A hit calls down a bolt\nfor every 4 of wind.",
        &[(Per(4, Wind), Play(Lightning))],
    )
    .rare(),
];
