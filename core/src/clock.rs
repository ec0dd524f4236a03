//! Game time: sixty ticks a second, counted in whole milliseconds.

/// How many times a second a host steps the console.
pub const TICKS_PER_SECOND: u32 = 60;

/// Converts ticks to milliseconds, rounding down.
pub(crate) const fn ticks_to_ms(ticks: u32) -> u32 {
    ticks * 1000 / TICKS_PER_SECOND
}

/// Holds a button for a CPU player, in real time as a person would. Adds one to `ticks`, and
/// returns the milliseconds held so far, or `None` once `length_ms` is up.
pub(crate) fn hold_for(length_ms: u32, ticks: &mut u32) -> Option<u32> {
    let held_ms = ticks_to_ms(*ticks);
    *ticks += 1;
    (held_ms < length_ms).then_some(held_ms)
}

/// Advances an animation counter. It wraps early, so that drawing can multiply it without overflow.
pub(crate) const fn next_frame(ticks: i32) -> i32 {
    (ticks + 1) & 0xFF_FFFF
}

/// Three ticks make exactly 50 ms, so the clock never drifts and never divides.
pub(crate) const TICK_LENGTHS_MS: [u8; 3] = [16, 17, 17];

/// The console's time, which advances a tick at a time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clock {
    now_ms: u64,
    /// The next tick's index in `TICK_LENGTHS_MS`.
    phase: usize,
}

impl Clock {
    pub const START: Self = Self { now_ms: 0, phase: 0 };

    pub fn now_ms(&self) -> u64 {
        self.now_ms
    }

    pub fn next_ms(&self) -> u64 {
        self.now_ms + u64::from(TICK_LENGTHS_MS[self.phase])
    }

    /// The index in `TICK_LENGTHS_MS` of the tick that has just ended.
    pub fn last_phase(&self) -> usize {
        self.phase.checked_sub(1).unwrap_or(2)
    }

    pub fn advance(&mut self) {
        self.now_ms = self.next_ms();
        self.phase = if self.phase == 2 { 0 } else { self.phase + 1 };
    }
}
