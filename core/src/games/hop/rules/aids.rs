//! What perks do to a jump and to the next platform. The ring, the odds and the CPU all work from
//! platforms that carry these.

use serde::{Deserialize, Serialize};

use super::Platform;
use crate::clamp::clamp;
use crate::games::hop::content::Coin;
use crate::games::hop::content::perks::HopTrick;

/// The pixels by which a pull bends a jump, and by which a glide or a brake can save one.
const PULL: u8 = 5;
const RESCUE: u8 = 24;
/// A rescued jump lands this far inside the edge.
const FOOTHOLD: f32 = 3.0;
const NARROWING: u8 = 12;
const WIDENING: i32 = 22;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct JumpAids {
    pull: u8,
    glide: u8,
    brake: u8,
    /// The pixels that are taken off the platform's size.
    pub narrowing: u8,
    pub can_stomp: bool,
    pub floats: bool,
    pub reaches_coins: bool,
}

/// What carried a leap to where it ends, if the press alone did not.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Assist {
    Glide,
    Brake,
    Bounce,
    /// The leap drops straight down, from this height above its start.
    Stomp(f32),
}

impl JumpAids {
    pub const NONE: Self = Self {
        pull: 0,
        glide: 0,
        brake: 0,
        narrowing: 0,
        can_stomp: false,
        floats: false,
        reaches_coins: false,
    };

    pub fn add(&mut self, trick: HopTrick) {
        match trick {
            HopTrick::Pull => self.pull = PULL,
            HopTrick::Glide => self.glide = RESCUE,
            HopTrick::Brake => self.brake = RESCUE,
            HopTrick::Narrow => self.narrowing = NARROWING,
            HopTrick::Stomp => self.can_stomp = true,
            HopTrick::Float => self.floats = true,
            HopTrick::ReachCoins => self.reaches_coins = true,
            // These answer a cue, and do not last.
            HopTrick::Bounce
            | HopTrick::Rocket
            | HopTrick::WidenNext
            | HopTrick::CoinOnNext
            | HopTrick::RingOnNext
            | HopTrick::Shield => {}
        }
    }

    pub fn without_steering(self) -> Self {
        Self { pull: 0, glide: 0, brake: 0, ..self }
    }

    pub fn steers(&self) -> bool {
        self.pull | self.glide | self.brake != 0
    }

    /// Where a jump comes down, that would have come down `beyond` the centre with no aid.
    pub fn steer(&self, beyond: f32, edge: f32) -> (f32, Option<Assist>) {
        let pull = f32::from(self.pull);
        let beyond = beyond - clamp(beyond, -pull, pull);
        if (-edge - f32::from(self.glide)..-edge).contains(&beyond) {
            (FOOTHOLD - edge, Some(Assist::Glide))
        } else if beyond > edge && beyond <= edge + f32::from(self.brake) {
            (edge - FOOTHOLD, Some(Assist::Brake))
        } else {
            (beyond, None)
        }
    }

    /// Moves the borders of a platform's zones out to where a jump must be sent to end on them.
    pub fn widen(&self, borders: [f32; 6]) -> [f32; 6] {
        let Self { pull, glide, brake, .. } = *self;
        let near = [pull + glide, pull, pull].map(|by| -f32::from(by));
        let far = [pull, pull, pull + brake].map(f32::from);
        core::array::from_fn(|index| {
            borders[index] + if index < 3 { near[index] } else { far[index - 3] }
        })
    }
}

/// What perks have done to the next platform. This type is part of the save's format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Gifts {
    pub is_wider: bool,
    pub has_coin: bool,
    pub has_ring: bool,
}

impl Gifts {
    pub fn apply(self, platform: &mut Platform) {
        platform.size += WIDENING * i32::from(self.is_wider);
        platform.coin = platform.coin.or(self.has_coin.then_some(Coin::Middle));
        platform.has_ring |= self.has_ring;
    }
}
