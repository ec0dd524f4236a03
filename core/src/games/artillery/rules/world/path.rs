//! A ballistic flight, played back a tick at a time in whole pixels.
//!
//! One RK4 step lasts sixteen ticks. Its arc is turned into integers once, and the ticks between
//! cost no float at all, which is what lets the CPU simulate dozens of shots in a second.

use serde::Serialize;

use crate::ballistics::{Air, State, Vec2};
use crate::games::artillery::content::{GRAVITY, vacuum};
use crate::games::artillery::rules::{Spot, spot};

/// Physics runs at five eighths of real time, so that a shot can be followed.
pub const TICK_SECONDS: f32 = 1.0 / 96.0;
/// Air with gravity and no drag or wind, for fighters and for whatever has bounced or rolled.
pub const STILL_AIR: Air<Vec2> = vacuum(GRAVITY);
const TICKS_PER_ARC: i32 = 16;
/// The arc's terms are in 128ths of a pixel, and a position has twelve more bits from the ticks.
const TERM_SCALE: f32 = 128.0;
const POSITION_BITS: u32 = 7 + 12;
/// The cost of an RK4 step, where a plain tick costs 1.
const ARC_WORK: u32 = 24;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Path {
    air: Air<Vec2>,
    /// Where the next arc starts.
    next: State<Vec2>,
    /// The coefficients of the present arc's cubic, from the constant term up.
    terms: [Spot; 4],
    /// Ticks into the present arc.
    tick: i32,
    at: Spot,
}

impl Path {
    pub fn new(air: Air<Vec2>, from: Spot, velocity: Vec2) -> Self {
        let next = State { position: from.vector(), velocity };
        Self { air, next, terms: [spot(0, 0); 4], tick: TICKS_PER_ARC, at: from }
    }

    /// Moves on by a tick, adds the cost to `work`, and returns the offset travelled.
    pub fn advance(&mut self, work: &mut u32) -> Spot {
        if self.tick == TICKS_PER_ARC {
            let arc = self.air.step(self.next, TICKS_PER_ARC as f32 * TICK_SECONDS);
            self.terms = arc.coefficients().map(|term| Spot::truncated(term * TERM_SCALE));
            self.next = arc.end();
            self.tick = 0;
            *work += ARC_WORK;
        }
        *work += 1;
        self.tick += 1;
        let n = self.tick;
        let part = |[a, b, c, d]: [i32; 4]| {
            let scaled = (a << 12) + n * ((b << 8) + n * ((c << 4) + n * d));
            scaled.signum() * ((scaled.abs() + (1 << (POSITION_BITS - 1))) >> POSITION_BITS)
        };
        let to = spot(part(self.terms.map(|term| term.x)), part(self.terms.map(|term| term.y)));
        to - core::mem::replace(&mut self.at, to)
    }

    pub fn is_falling(&self) -> bool {
        let [_, b, c, _] = self.terms;
        8 * b.y + self.tick * c.y < 0
    }

    /// Returns the present velocity, in pixels a second.
    pub fn velocity(&self) -> Vec2 {
        if self.tick == TICKS_PER_ARC {
            return self.next.velocity;
        }
        let n = self.tick;
        let part = |[_, b, c, d]: [i32; 4]| (b << 8) + n * ((c << 5) + n * 3 * d);
        let scaled = spot(part(self.terms.map(|term| term.x)), part(self.terms.map(|term| term.y)));
        scaled.vector() * (1.0 / TICK_SECONDS / (1 << POSITION_BITS) as f32)
    }
}
