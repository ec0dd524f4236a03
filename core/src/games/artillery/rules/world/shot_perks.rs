//! What a run's perks do to the first team's shots. They are part of the world, so the CPU and the
//! guide simulate shots with them.

use heapless::Vec;

use crate::ballistics::{Air, Vec2};
use crate::games::artillery::content::perks::{ArtilleryTrick, Moment};
use crate::games::artillery::content::{Flight, GRAVITY};
use crate::games::artillery::rules::{Blast, MissileEffect};

/// Each perk has at most one extra effect.
const MAX_EXTRAS: usize = crate::games::common::perks::MAX_PERKS;
/// A shot plunges if it falls as fast as one that was dropped from this many pixels up.
const PLUNGE_HEIGHT: f32 = 122.0;
const LOW_GRAVITY: f32 = 0.6;

/// What perks do to a shot's flight.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FlightPerks {
    ignores_wind: bool,
    has_low_gravity: bool,
    pub can_swoop: bool,
}

impl FlightPerks {
    pub fn gravity(self, flight: &Flight) -> f32 {
        if self.has_low_gravity { LOW_GRAVITY * flight.gravity } else { flight.gravity }
    }

    /// Whether a shot that is climbing at this speed, in pixels a second, is plunging.
    pub fn is_plunge(self, climb: f32) -> bool {
        let gravity = if self.has_low_gravity { LOW_GRAVITY * GRAVITY } else { GRAVITY };
        climb < 0.0 && climb * climb > 2.0 * gravity * PLUNGE_HEIGHT
    }

    pub fn air(self, flight: &Flight, wind: i32, facing: i32) -> Air<Vec2> {
        let flight = Flight { gravity: self.gravity(flight), ..*flight };
        flight.air(if self.ignores_wind { 0 } else { wind }, facing)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct ShotPerks {
    pub flight: FlightPerks,
    pub extras: Vec<(Moment, &'static MissileEffect), MAX_EXTRAS>,
    /// How many generations of a shot have the extras: the one from the gun, and then its pieces.
    /// It is 0 outside a run. Pieces of pieces never do, so every turn ends.
    pub generations: u8,
    has_wide_blasts: bool,
}

impl ShotPerks {
    pub const NONE: Self = Self {
        flight: FlightPerks { ignores_wind: false, has_low_gravity: false, can_swoop: false },
        extras: Vec::new(),
        generations: 0,
        has_wide_blasts: false,
    };

    pub fn in_a_run() -> Self {
        Self { generations: 1, ..Self::NONE }
    }

    pub fn add(&mut self, trick: ArtilleryTrick) {
        match trick {
            ArtilleryTrick::Extra(moment, effect) => _ = self.extras.push((moment, effect)),
            ArtilleryTrick::Inherit => self.generations = 2,
            ArtilleryTrick::WideBlasts => self.has_wide_blasts = true,
            ArtilleryTrick::Swoop => self.flight.can_swoop = true,
            ArtilleryTrick::IgnoreWind => self.flight.ignores_wind = true,
            ArtilleryTrick::LowGravity => self.flight.has_low_gravity = true,
            // These are the battle's business.
            ArtilleryTrick::Tailwind
            | ArtilleryTrick::Guide
            | ArtilleryTrick::ExtraBarrels
            | ArtilleryTrick::LitBarrel
            | ArtilleryTrick::Strike(_) => {}
        }
    }

    pub fn widen(&self, blast: Blast) -> Blast {
        if self.has_wide_blasts { Blast { radius: blast.radius * 3 / 2, ..blast } } else { blast }
    }
}
