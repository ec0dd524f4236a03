//! Hop's perks: what they can answer, what they can do, and the table of them.

use self::HopCue::*;
use self::HopTrick::*;
use crate::games::common::perks::Perk;
use crate::games::common::perks::PerkEffect::*;
use crate::games::common::perks::When::*;

/// What can happen in a run's round, for a perk to answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HopCue {
    RoundBegan,
    /// The player's own jump has landed, and not a bounce.
    Landed,
    Perfect,
    /// A landing in the inner half of a platform, perfect or not.
    Inner,
    /// A landing before the platform's centre, or past it.
    Short,
    Long,
    /// At a perfect: how many there have been in a row.
    Streak,
    /// At a landing: the pixels by which the jump was longer than a short one.
    Length,
    /// At a landing: the ticks that the jump was in the air.
    AirTime,
    Stomped,
    /// A landing with a shield on.
    Shielded,
    Bounced,
    Coin,
    Fell,
    /// The jump and its bounces are over, and have scored.
    Scored,
    /// The same, with the coins that the player holds.
    Purse,
}

/// What a perk can do to play.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HopTrick {
    /// The hopper goes on to the next platform by itself, as part of the same jump.
    Bounce,
    /// Three bounces.
    Rocket,
    WidenNext,
    CoinOnNext,
    RingOnNext,
    Shield,
    /// The flight bends towards the platform's centre.
    Pull,
    /// A jump that is a little short glides on to the edge.
    Glide,
    /// A jump that is a little long drops on the far edge.
    Brake,
    /// A press over the platform drops straight down.
    Stomp,
    /// A jump is slow, and needs a longer press.
    Float,
    /// Every platform is smaller.
    Narrow,
    /// Any landing takes the platform's coin.
    ReachCoins,
}

pub const FAMILIES: [&str; 4] = ["Bounce", "Daring", "Poise", "Fortune"];
const BOUNCE: u8 = 0;
const DARING: u8 = 1;
const POISE: u8 = 2;
const FORTUNE: u8 = 3;

pub static PERKS: &[Perk<HopCue, HopTrick>] = &[
    Perk::new(
        BOUNCE,
        "pogo",
        "Pogo",
        "A perfect bounces on to\nthe next platform.",
        &[(On(Perfect), Play(Bounce))],
    ),
    Perk::new(
        BOUNCE,
        "rocket",
        "Rocket",
        "Every seventh landing flies\non over three more.",
        &[(Every(7, Landed), Play(Rocket))],
    ),
    Perk::new(
        BOUNCE,
        "stomp",
        "Stomp",
        "Press A over a platform to\ndrop on it, and bounce on.",
        &[(Always, Play(Stomp)), (On(Stomped), Play(Bounce))],
    ),
    Perk::new(
        BOUNCE,
        "jelly-legs",
        "Jelly legs",
        "A jump over a wide gap\nbounces on to the next.",
        &[(AtLeast(55, Length), Play(Bounce))],
    ),
    Perk::new(
        BOUNCE,
        "snowball",
        "Snowball",
        "Every sixth landing bounces.\nA bounce scores 30 more.",
        &[(Every(6, Landed), Play(Bounce)), (On(Bounced), Points(30))],
    ),
    Perk::new(
        BOUNCE,
        "skimming-stone",
        "Skimming stone",
        "Every twelfth landing bounces.\nA bounce goes on for five.",
        &[(Every(12, Landed), Play(Bounce)), (On(Bounced), Play(Bounce))],
    )
    .rare(),
    Perk::new(
        DARING,
        "kite",
        "Kite",
        "A near miss glides on. Short\nof the middle is +5 multiplier.",
        &[(Always, Play(Glide)), (On(Short), Multiplier(5))],
    ),
    Perk::new(
        DARING,
        "parachute",
        "Parachute",
        "A slight overshoot drops in.\nPast the middle is 45 points.",
        &[(Always, Play(Brake)), (On(Long), Points(45))],
    ),
    Perk::new(
        DARING,
        "tightrope",
        "Tightrope",
        "Platforms are smaller, and\nevery landing is x4.",
        &[(Always, Play(Narrow)), (On(Landed), Times(4))],
    ),
    Perk::new(
        DARING,
        "slingshot",
        "Slingshot",
        "A jump over a wide gap\nis x4.",
        &[(AtLeast(55, Length), Times(4))],
    ),
    Perk::new(
        DARING,
        "moon-boots",
        "Moon boots",
        "Jumps float, and need longer\npresses. Time aloft scores.",
        &[(Always, Play(Float)), (Per(2, AirTime), Points(1))],
    ),
    Perk::new(
        DARING,
        "daredevil",
        "Daredevil",
        "+1 multiplier per two landings,\nuntil a fall or the next round.",
        &[
            (Every(2, Landed), LevelUp),
            (On(Scored), MultiplierPerLevel),
            (On(Fell), Reset),
            (On(RoundBegan), Reset),
        ],
    )
    .rare(),
    Perk::new(
        POISE,
        "red-carpet",
        "Red carpet",
        "A perfect scores 30 more,\nand widens the next platform.",
        &[(On(Perfect), Points(30)), (On(Perfect), Play(WidenNext))],
    ),
    Perk::new(
        POISE,
        "lodestone",
        "Lodestone",
        "Every jump bends towards\nthe platform's middle.",
        &[(Always, Play(Pull))],
    ),
    Perk::new(
        POISE,
        "fever",
        "Fever",
        "Each perfect in a row, up to\nfive, is +2 multiplier more.",
        &[(On(Streak), Multiplier(2))],
    ),
    Perk::new(
        POISE,
        "second-sight",
        "Second sight",
        "A perfect is x3, and shows\nwhere the next jump lands.",
        &[(On(Perfect), Times(3)), (On(Perfect), Play(RingOnNext))],
    ),
    Perk::new(
        POISE,
        "encore",
        "Encore",
        "A perfect is +1 multiplier,\nand gives the jump back.",
        &[(On(Perfect), ExtraShot), (On(Perfect), Multiplier(1))],
    ),
    Perk::new(
        POISE,
        "metronome",
        "Metronome",
        "Grows by +1 multiplier for\nevery six perfects.",
        &[(Every(6, Perfect), LevelUp), (On(Scored), MultiplierPerLevel)],
    )
    .rare(),
    Perk::new(
        FORTUNE,
        "mint",
        "Mint",
        "A landing near the middle\nputs a coin on the next.",
        &[(On(Inner), Play(CoinOnNext)), (On(Coin), Points(15))],
    ),
    Perk::new(
        FORTUNE,
        "long-arms",
        "Long arms",
        "Any landing takes the coin.\nA coin is +2 multiplier.",
        &[(Always, Play(ReachCoins)), (On(Coin), Multiplier(2))],
    ),
    Perk::new(
        FORTUNE,
        "piggy-bank",
        "Piggy bank",
        "Grows by +1 point a jump\nfor every coin.",
        &[(On(Coin), LevelUp), (On(Scored), PointsPerLevel(1))],
    ),
    Perk::new(
        FORTUNE,
        "lucky-charm",
        "Lucky charm",
        "A coin gives you a shield,\nwhich is +2 multiplier.",
        &[(On(Coin), Play(Shield)), (On(Shielded), Multiplier(2))],
    ),
    Perk::new(
        FORTUNE,
        "tycoon",
        "Tycoon",
        "+1 multiplier for every six\ncoins that you have not spent.",
        &[(Per(6, Purse), Multiplier(1))],
    ),
    Perk::new(
        FORTUNE,
        "jackpot",
        "Jackpot",
        "Every third coin is x8.",
        &[(Every(3, Coin), Times(8))],
    )
    .rare(),
];
