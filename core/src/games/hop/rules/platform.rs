//! A platform, and what it does as time passes. Its time is the ticks since the hopper came to the
//! platform before it, and it stops moving when it is landed on.

use serde::Serialize;

use super::JumpAids;
use crate::ballistics::{Vec2, Vector};
use crate::games::hop::content::{Coin, PlatformKind, PlatformLook};

/// How long a crumbling platform holds. It allows a look and the longest press, but no hesitation.
pub const CRUMBLE_TICKS: u32 = 135;
/// How far a moving platform goes each way. It is most of a platform, so it cannot be ignored.
pub const SWAY: i32 = 26;
/// How far a lift rises and sinks. A jump that ignores it misses at the top and at the bottom.
const LIFT_RISE: i32 = 22;
/// The period of a raft, a lift and a gust.
const CYCLE_TICKS: u32 = 192;
const BLINK_TICKS: u32 = 144;
const LIT_TICKS: u32 = 84;
const TICKS_TO_MELT_A_PIXEL: u32 = 7;
const MELTED_SIZE: i32 = 32;
const GUST_RAMP_TICKS: i32 = 24;
/// The share of its speed that a floating jump leaves with.
const FLOATING_BOOST: f32 = 0.86;

/// One platform of a course. Its lengths are in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Platform {
    /// The axis of the jump to this platform: 0 for x, and 1 for y.
    pub axis: usize,
    /// The distance from the last platform's centre to this one's.
    pub gap: i32,
    /// The platform's side, or its diameter.
    pub size: i32,
    /// The height of its top above the lowest platforms' tops.
    pub height: i32,
    pub bonus: u32,
    pub look: PlatformLook,
    pub coin: Option<Coin>,
    /// Whether a wind blows on and off against the jump to this platform.
    pub has_gust: bool,
    /// Whether fog hides this platform while the hopper crouches.
    pub has_fog: bool,
    /// Whether the jump to this platform teaches something, and so may show where it will land.
    pub has_ring: bool,
    /// How many ticks into its cycle the platform starts.
    pub phase: u8,
    /// What perks do to a jump to or from the platform.
    pub aids: JumpAids,
}

impl Platform {
    pub const FULL_SIZE: i32 = 60;
    /// A lift's middle height, from which it just sinks to the lowest.
    pub const LIFT_HEIGHT: i32 = LIFT_RISE;
    pub const FIRST: Self = Self {
        axis: 0,
        gap: 0,
        size: Self::FULL_SIZE,
        height: 0,
        bonus: 0,
        look: PlatformLook::named("teacup"),
        coin: None,
        has_gust: false,
        has_fog: false,
        has_ring: false,
        phase: 0,
        aids: JumpAids::NONE,
    };

    pub fn of_stage(
        platform: lob_stages::hop::Platform,
        axis: usize,
        bonus: u32,
        phase: u8,
    ) -> Self {
        let lob_stages::hop::Platform { gap, size, height, coin, has_gust, has_fog, .. } = platform;
        let look = PlatformLook::from(platform.look);
        let is_lift = look.info().kind == PlatformKind::Lift;
        Self {
            axis,
            gap: gap.into(),
            size: size.into(),
            height: if is_lift { Self::LIFT_HEIGHT } else { height.into() },
            bonus,
            look,
            coin,
            has_gust,
            has_fog,
            has_ring: platform.has_ring,
            phase,
            aids: JumpAids::NONE,
        }
    }

    pub fn kind(&self) -> PlatformKind {
        self.look.info().kind
    }

    pub fn is_square(&self) -> bool {
        self.look.info().is_square
    }

    /// A vector of this length, along the platform's axis.
    pub fn along(&self, length: f32) -> Vec2 {
        if self.axis == 0 { Vec2::new(length, 0.0) } else { Vec2::new(0.0, length) }
    }

    /// Whether a point at `offset` from the centre is on the platform. A square's corners count.
    pub fn holds(&self, offset: Vec2) -> bool {
        2.0 * if self.is_square() { offset.largest_part() } else { offset.length() }
            <= self.size as f32
    }

    /// Whether the moment of the jump to this platform matters.
    pub fn needs_timing(&self) -> bool {
        self.has_gust
            || matches!(
                self.kind(),
                PlatformKind::Moving
                    | PlatformKind::Lift
                    | PlatformKind::Blinking
                    | PlatformKind::Shrinking
            )
    }

    fn cycle(&self, ticks: u32, length: u32) -> u32 {
        ticks.wrapping_add(self.phase.into()) % length
    }

    /// A smooth wave from `-reach` to `reach`.
    fn swing(&self, ticks: u32, reach: i32) -> i32 {
        const HALF: i32 = CYCLE_TICKS as i32 / 2;
        let tick = self.cycle(ticks, CYCLE_TICKS) as i32;
        let along = tick % HALF;
        let arch = (4 * reach * along * (HALF - along) + HALF * HALF / 2) / (HALF * HALF);
        if tick < HALF { arch } else { -arch }
    }

    /// The platform as it is after `ticks`: moved, raised or melted.
    pub fn at(mut self, ticks: u32) -> Self {
        match self.kind() {
            PlatformKind::Moving => self.gap += self.swing(ticks, SWAY),
            PlatformKind::Lift => self.height += self.swing(ticks, LIFT_RISE),
            PlatformKind::Shrinking => {
                self.size = (self.size - (ticks / TICKS_TO_MELT_A_PIXEL) as i32).max(MELTED_SIZE)
            }
            _ => {}
        }
        self
    }

    /// For how many more ticks the platform can be landed on. It is 0 for a lamp that is out.
    pub fn solid_ticks(&self, ticks: u32) -> u32 {
        if self.kind() == PlatformKind::Blinking {
            LIT_TICKS.saturating_sub(self.cycle(ticks, BLINK_TICKS))
        } else {
            u32::MAX
        }
    }

    /// How hard the wind blows, in sixteenths.
    pub fn gust(&self, ticks: u32) -> i32 {
        const BLOWING_TICKS: i32 = 128;
        if !self.has_gust {
            return 0;
        }
        let tick = self.cycle(ticks, CYCLE_TICKS) as i32;
        16 * tick.min(BLOWING_TICKS - tick).clamp(0, GUST_RAMP_TICKS) / GUST_RAMP_TICKS
    }

    /// The factor on the speed of a jump from this platform. The distance goes as its square.
    pub fn boost(&self) -> f32 {
        let boost = match self.kind() {
            PlatformKind::Spring => 1.25,
            PlatformKind::Sticky => 0.82,
            _ => 1.0,
        };
        if self.aids.floats { FLOATING_BOOST * boost } else { boost }
    }

    /// How far a landing slides. On ice a jump at the middle only just holds, and a perfect starts
    /// near the edge.
    pub fn slide(&self) -> f32 {
        if self.kind() == PlatformKind::Ice { 0.36 * self.size as f32 } else { 0.0 }
    }

    /// The aim, in pixels past the centre, that leaves as much room to be short as to be long.
    pub fn safest_aim(&self) -> f32 {
        0.5 * self.slide()
    }

    /// How far past the centre the platform's coin is, if it has one.
    pub fn coin_offset(&self) -> Option<f32> {
        let share = match self.coin? {
            Coin::Near => -0.3,
            Coin::Middle => 0.0,
            Coin::Far => 0.3,
        };
        Some(share * self.size as f32)
    }

    /// Whether a landing `beyond` the centre takes the coin. A coin off centre is taken by any
    /// landing well to its side, but never by a perfect.
    pub fn gives_coin(&self, beyond: f32) -> bool {
        self.coin_offset().is_some_and(|offset| {
            self.aids.reaches_coins || (beyond - offset).abs() <= 0.18 * self.size as f32
        })
    }
}
