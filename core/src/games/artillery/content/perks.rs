//! Artillery's perks: what they can answer, what they can do, and the table of them.

use self::ArtilleryCue::*;
use self::ArtilleryTrick::*;
use super::missiles::{BOMB, BOMBLET, DENSE, FLAME, LOB, PUFFS, blast, fountain};
use super::objects::ObjectKind;
use super::parts::{Flight, Missile, MissileEffect, MissileLook, Spawn, SpawnPattern};
use crate::games::common::perks::Perk;
use crate::games::common::perks::PerkEffect::*;
use crate::games::common::perks::When::*;
use crate::graphics::palette::{GOLD, SLATE};

/// What can happen in the player's turn of a run's round, for a perk to answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ArtilleryCue {
    /// The shot from the gun has struck an enemy's body.
    DirectHit,
    /// The shot from the gun has come down steeply and fast.
    Plunge,
    /// Where the shot from the gun comes down: the wind, as the gauge shows it, the pixels from the
    /// gun, and the ticks in the air.
    Wind,
    Distance,
    AirTime,
    /// An explosion has hurt an enemy.
    BlastHit,
    /// A barrel or a mine has exploded.
    Barrel,
    /// Flames have taken a point of an enemy's health.
    Burn,
    KnockOut,
    /// The turn is over, and has hurt an enemy.
    Scored,
}

/// A moment in a shot's flight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Moment {
    /// The top of its arc.
    Apex,
    Burst,
    /// A burst on an enemy's body.
    DirectHit,
    /// A burst at the end of a steep, fast fall.
    Plunge,
}

/// What a perk can do to play.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ArtilleryTrick {
    /// The shot has one more effect, made of the same parts as a weapon's.
    Extra(Moment, &'static MissileEffect),
    /// What the shot spawns has its extra effects too.
    Inherit,
    WideBlasts,
    /// A falling shot dives at an enemy that it passes over.
    Swoop,
    IgnoreWind,
    LowGravity,
    /// The wind is behind the player's shots, and drops for the rival's.
    Tailwind,
    /// The meter marks the charge that reaches the nearest enemy.
    Guide,
    /// The round starts with a barrel beside some of its enemies.
    ExtraBarrels,
    /// A lit barrel appears where the cue happened.
    LitBarrel,
    /// This missile falls on an enemy.
    Strike(&'static Missile),
}

static PIECE: Missile =
    Missile { flight: LOB, effect: blast(15, 18), look: MissileLook::Ball(2, SLATE), smoke: PUFFS };
static SKIPPING: Missile = Missile {
    flight: DENSE,
    effect: blast(20, 26),
    look: MissileLook::Ball(3, SLATE),
    smoke: PUFFS,
};
static EMBER: Missile = Missile {
    flight: Flight { fuse_ticks: 110, ..FLAME.flight },
    effect: MissileEffect::Nothing,
    look: MissileLook::Flame,
    smoke: None,
};
static THUNDERBOLT: Missile = Missile {
    flight: DENSE,
    effect: blast(13, 22),
    look: MissileLook::Beacon(3, GOLD),
    smoke: None,
};

const fn spawn(missile: &'static Missile, pairs: i32, pattern: SpawnPattern) -> MissileEffect {
    MissileEffect::Spawn(Spawn { missile, pairs, pattern }, None)
}

static SKIP: MissileEffect = spawn(&SKIPPING, 0, SpawnPattern::Skip { along: 62, up: 250 });
static FAN: MissileEffect = spawn(&PIECE, 1, SpawnPattern::Fan { spread: 52 });
static SPLINTERS: MissileEffect = MissileEffect::Spawn(fountain(&BOMBLET, 2, 260, 26), None);
static SPARE_PIECE: MissileEffect = spawn(&BOMBLET, 0, SpawnPattern::Skip { along: -30, up: 280 });
static FLAMES: MissileEffect = MissileEffect::Spawn(fountain(&EMBER, 2, 190, 40), None);
static BARREL: MissileEffect = MissileEffect::Toss(ObjectKind::BARREL);
static PUNCH: MissileEffect = blast(12, 30);
static TWISTER: MissileEffect = MissileEffect::Pull { reach: 70, damage: 8 };
static METEOR: MissileEffect = blast(30, 20);

pub const FAMILIES: [&str; 4] = ["Shrapnel", "Fire", "Sniper", "Sky"];
const SHRAPNEL: u8 = 0;
const FIRE: u8 = 1;
const SNIPER: u8 = 2;
const SKY: u8 = 3;

pub static PERKS: &[Perk<ArtilleryCue, ArtilleryTrick>] = &[
    Perk::new(
        SHRAPNEL,
        "skipper",
        "Skipper",
        "A shot bursts, bounces on,\nand bursts again.",
        &[(Always, Play(Extra(Moment::Burst, &SKIP)))],
    ),
    Perk::new(
        SHRAPNEL,
        "trident",
        "Trident",
        "A shot splits in three at\nthe top of its arc.",
        &[(Always, Play(Extra(Moment::Apex, &FAN)))],
    ),
    Perk::new(
        SHRAPNEL,
        "splinters",
        "Splinters",
        "A direct hit splits into\nfive bomblets.",
        &[(Always, Play(Extra(Moment::DirectHit, &SPLINTERS)))],
    ),
    Perk::new(
        SHRAPNEL,
        "barrage",
        "Barrage",
        "Every second blast that hurts\ncalls a bomb down on an enemy.",
        &[(Every(2, BlastHit), Play(Strike(&BOMB)))],
    ),
    Perk::new(
        SHRAPNEL,
        "drum-roll",
        "Drum roll",
        "Every blast that hurts an\nenemy is +1 multiplier.",
        &[(On(BlastHit), Multiplier(1))],
    ),
    Perk::new(
        SHRAPNEL,
        "heirloom",
        "Heirloom",
        "A shot throws a piece back,\nand pieces have your perks.",
        &[(Always, Play(Inherit)), (Always, Play(Extra(Moment::Burst, &SPARE_PIECE)))],
    )
    .rare(),
    Perk::new(
        FIRE,
        "inferno",
        "Inferno",
        "Your craters burn. Every 4\nof burning is +1 multiplier.",
        &[(Always, Play(Extra(Moment::Burst, &FLAMES))), (Every(4, Burn), Multiplier(1))],
    ),
    Perk::new(
        FIRE,
        "powder-monkey",
        "Powder monkey",
        "A shot leaves a barrel.\nA barrel scores 15 more.",
        &[(Always, Play(Extra(Moment::Burst, &BARREL))), (On(Barrel), Points(15))],
    ),
    Perk::new(
        FIRE,
        "last-gasp",
        "Last gasp",
        "Whoever you knock out\ngoes up like a barrel.",
        &[(On(KnockOut), Play(LitBarrel))],
    ),
    Perk::new(
        FIRE,
        "big-bore",
        "Big bore",
        "Your blasts reach much\nfurther.",
        &[(Always, Play(WideBlasts))],
    ),
    Perk::new(
        FIRE,
        "supply-drop",
        "Supply drop",
        "Rounds have three more\nbarrels, each +1 multiplier.",
        &[(Always, Play(ExtraBarrels)), (On(Barrel), Multiplier(1))],
    ),
    Perk::new(
        FIRE,
        "pyromaniac",
        "Pyromaniac",
        "Grows by +1 multiplier for\nevery two barrels.",
        &[(Every(2, Barrel), LevelUp), (On(Scored), MultiplierPerLevel)],
    )
    .rare(),
    Perk::new(
        SNIPER,
        "swoop",
        "Swoop",
        "A shot dives on an enemy that\nit passes. A dive is 50 points.",
        &[(Always, Play(Swoop)), (On(Plunge), Points(50))],
    ),
    Perk::new(
        SNIPER,
        "bounty",
        "Bounty",
        "A knock-out is 30 points\nand another shot, up to 3.",
        &[(On(KnockOut), ExtraShot), (On(KnockOut), Points(30))],
    ),
    Perk::new(
        SNIPER,
        "bullseye",
        "Bullseye",
        "A direct hit is x6, and not x2.",
        &[(On(DirectHit), Times(3))],
    ),
    Perk::new(
        SNIPER,
        "lead-shot",
        "Lead shot",
        "Wind cannot move your shots,\nand a direct hit hurts twice.",
        &[(Always, Play(IgnoreWind)), (Always, Play(Extra(Moment::DirectHit, &PUNCH)))],
    ),
    Perk::new(
        SNIPER,
        "spotter",
        "Spotter",
        "The meter marks the charge.\nA direct hit is +3 multiplier.",
        &[(Always, Play(Guide)), (On(DirectHit), Multiplier(3))],
    ),
    Perk::new(
        SNIPER,
        "notches",
        "Notches",
        "Grows by +1 multiplier for\nevery direct hit.",
        &[(On(DirectHit), LevelUp), (On(Scored), MultiplierPerLevel)],
    )
    .rare(),
    Perk::new(
        SKY,
        "tailwind",
        "Tailwind",
        "The wind is behind you, and\nevery 2 of it is +1 multiplier.",
        &[(Always, Play(Tailwind)), (Per(2, Wind), Multiplier(1))],
    ),
    Perk::new(
        SKY,
        "moon-shot",
        "Moon shot",
        "Your shots fall slowly, and\ntheir time in the air scores.",
        &[(Always, Play(LowGravity)), (Per(2, AirTime), Points(1))],
    ),
    Perk::new(
        SKY,
        "long-shot",
        "Long shot",
        "The further a shot goes,\nthe more multiplier it has.",
        &[(Per(100, Distance), Multiplier(1))],
    ),
    Perk::new(
        SKY,
        "twister",
        "Twister",
        "A burst hurts everybody near\nit, and drags them together.",
        &[(Always, Play(Extra(Moment::Burst, &TWISTER)))],
    ),
    Perk::new(
        SKY,
        "meteor",
        "Meteor",
        "A shot from very high up\nbursts twice, and is x2.",
        &[(Always, Play(Extra(Moment::Plunge, &METEOR))), (On(Plunge), Times(2))],
    ),
    Perk::new(
        SKY,
        "thunderhead",
        "Thunderhead",
        "A bolt strikes an enemy\nfor every 3 of wind.",
        &[(Per(3, Wind), Play(Strike(&THUNDERBOLT)))],
    )
    .rare(),
];
