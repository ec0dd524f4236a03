//! The parts that a perk is put together from.
//!
//! A game has its own events (`E`) and its own ways to bend play (`P`). A perk is a list of rules,
//! each of which says when it acts and what it does. The [`Scorer`](super::scorer::Scorer) follows them.

use crate::graphics::{Sprite, sprites};

pub const FAMILIES: usize = 4;
/// The most perks in a game's table, since the perks that have been found are bits in a `u32`.
pub const MAX_PERKS_IN_TABLE: usize = 32;
/// The most perks that a player holds.
pub const MAX_PERKS: usize = 5;

/// What the menus know about a perk.
pub struct PerkInfo {
    /// The index of the perk's family. A game's table lists its perks family by family.
    pub family: u8,
    /// The id is also the name of the perk's icon, in `assets/perks`. No two games share one.
    pub id: &'static str,
    pub name: &'static str,
    /// What it does, in two lines.
    pub about: &'static str,
    /// A rare perk is seldom offered.
    pub is_rare: bool,
    pub icon: &'static Sprite,
}

/// An entry in a game's table of perks.
pub struct Perk<E: 'static, P: 'static> {
    pub info: PerkInfo,
    pub rules: &'static [(When<E>, PerkEffect<P>)],
}

impl<E, P> Perk<E, P> {
    pub const fn new(
        family: u8,
        id: &'static str,
        name: &'static str,
        about: &'static str,
        rules: &'static [(When<E>, PerkEffect<P>)],
    ) -> Self {
        let frames = sprites::perks::find(id).expect("there is no assets/perks/ID.png for this id");
        Self { info: PerkInfo { family, id, name, about, is_rare: false, icon: &frames[0] }, rules }
    }

    pub const fn rare(mut self) -> Self {
        self.info.is_rare = true;
        self
    }
}

/// When a rule acts. Each event comes with an amount, such as the wind's speed. Most have 1.
#[derive(Clone, Copy)]
pub enum When<E> {
    /// On every shot.
    Always,
    /// On every shot whose number in the round is a multiple of this.
    EveryShot(u8),
    /// Once for each unit of the event's amount.
    On(E),
    /// Once for each so many units of one event's amount.
    Per(u32, E),
    /// Once, if the event's amount is this or more.
    AtLeast(u32, E),
    /// Once for each so many units, counted from one event to the next. A perk has one such count.
    Every(u16, E),
}

/// What a rule does. A shot scores its points, times its multiplier.
#[derive(Clone, Copy)]
pub enum PerkEffect<P> {
    Points(u32),
    /// Adds to the multiplier.
    Multiplier(u32),
    /// Multiplies the multiplier, after all that is added to it.
    Times(u32),
    /// Adds one to the perk's level, which lasts from round to round.
    LevelUp,
    /// Sets the perk's level back to 0.
    Reset,
    /// Gives this many points for each of the perk's levels.
    PointsPerLevel(u32),
    /// Adds the perk's level to the multiplier.
    MultiplierPerLevel,
    ExtraShot,
    /// Bends play, in a way that only this game has.
    Play(P),
}
