//! Leading a platform: the press that meets it, for a crouch that begins at a given time.

use core::ops::Range;

use super::{Accuracy, Hopper, JumpLine, Odds, Platform};
use crate::clamp::clamp;
use crate::games::hop::content::PlatformKind;

/// The rounds of the search for a press. Each cuts the error to a quarter or less.
const ROUNDS: usize = 4;
/// A lamp should be lit for this long on each side of a landing.
const MARGIN_TICKS: u32 = 14;

/// The ticks from a crouch to its jump. A release counts once the button has been quiet for 12 ms.
fn ticks_held(press_ms: f32) -> u32 {
    ((press_ms + 12.0) * 0.06 + 0.5) as u32
}

impl Hopper {
    /// The line that a press will take, if the crouch begins in `wait` ticks.
    pub fn line_after(&self, target: Platform, wait: u32, press_ms: f32) -> JumpLine {
        let release = wait + ticks_held(press_ms);
        JumpLine::timed(&self.stance_after(release).0, target, self.ticks + release, press_ms)
    }

    /// The line and the press that land `aim` past the centre, if the crouch begins in `wait`
    /// ticks.
    pub fn lead(&self, target: Platform, wait: u32, aim: f32) -> (JumpLine, f32) {
        let mut line = JumpLine::new(&self.stance, target);
        let mut press_ms = line.press_ms(aim);
        if self.needs_timing(target) {
            for _ in 0..ROUNDS {
                line = self.line_after(target, wait, press_ms);
                press_ms = line.press_ms(aim);
            }
        }
        (line, press_ms)
    }

    /// Whether the moment of the jump matters, because of the target or a belt underfoot.
    pub fn needs_timing(&self, target: Platform) -> bool {
        target.needs_timing() || self.stance.platform.kind() == PlatformKind::Conveyor
    }

    /// Whether such a press would land well inside the time that the platform is there.
    pub fn is_good_moment(&self, target: Platform, wait: u32, press_ms: f32) -> bool {
        let landing = wait + self.landing_tick(press_ms);
        target.solid_ticks(landing.saturating_sub(MARGIN_TICKS)) > 2 * MARGIN_TICKS
    }

    /// The range of presses around `press_ms` that land while the target is solid, for a crouch
    /// that begins now.
    fn solid_presses(&self, target: Platform, press_ms: f32) -> Option<Range<f32>> {
        /// No player's timing is off by this much.
        const SEARCH_TICKS: u32 = 30;
        if target.kind() != PlatformKind::Blinking {
            return Some(0.0..f32::MAX);
        }
        let landing = self.landing_tick(press_ms);
        let lit = (landing.saturating_sub(SEARCH_TICKS)..landing + SEARCH_TICKS)
            .find(|&tick| target.solid_ticks(tick) > 0)?;
        Some(self.press_landing_at(lit)..self.press_landing_at(lit + target.solid_ticks(lit)))
    }

    /// The tick at which a press lands, for a crouch that begins now.
    fn landing_tick(&self, press_ms: f32) -> u32 {
        self.ticks + ticks_held(press_ms) + JumpLine::flight_ticks(&self.stance, press_ms)
    }

    /// The shortest press that lands at `tick` or later, found by bisection.
    fn press_landing_at(&self, tick: u32) -> f32 {
        let mut press_ms = 0;
        for bit in (0..11).rev() {
            if self.landing_tick((press_ms + (1 << bit)) as f32) < tick {
                press_ms += 1 << bit;
            }
        }
        (press_ms + 1) as f32
    }

    /// The odds of a jump that aims `aim` past the centre, for a crouch that begins now.
    pub fn odds(&self, target: Platform, accuracy: &Accuracy, aim: f32) -> Odds {
        let (line, meant_ms) = self.lead(target, 0, aim);
        let Some(lit) = self.solid_presses(target, meant_ms) else { return Odds([0.0; 5]) };
        // One round from the aim's own line is enough, since each border's press is close to it.
        let presses = line.borders().map(|border| {
            let press_ms = line.press_ms(border);
            if self.needs_timing(target) {
                self.line_after(target, 0, press_ms).press_ms(border)
            } else {
                press_ms
            }
        });
        let under = line.chances_under(
            accuracy,
            aim,
            presses.map(|press| clamp(press, lit.start, lit.end)),
        );
        Odds(core::array::from_fn(|zone| under[zone + 1] - under[zone]))
    }

    /// Whether one press is plainly the right one, so that the jump measures the player's timing.
    pub fn has_one_ideal(&self, target: Platform) -> bool {
        let from = self.stance.platform.kind();
        !self.needs_timing(target)
            && !matches!(
                from,
                PlatformKind::Spring | PlatformKind::Sticky | PlatformKind::Crumbling
            )
            && target.kind() != PlatformKind::Ice
            && target.coin.is_none()
            && !target.has_fog
    }
}
