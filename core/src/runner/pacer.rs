//! The game's time against a host's. Both are 64 bits of milliseconds, so neither ever wraps.

/// Longer than a flash's slowest erase. After a longer stall, such as sleep or a debugger's halt,
/// the game goes on from where it was.
const MAX_CATCH_UP_MS: u64 = 500;
/// When late, a host skips drawing and never a tick. But it draws after this many, however late it is.
const MAX_TICKS_A_FRAME: u32 = 8;

/// Says when a tick is due. `next_tick_ms` is always [`Console::next_tick_ms`](crate::Console::next_tick_ms),
/// and `now_ms` is by the host's clock.
#[derive(Clone, Debug)]
pub struct Pacer {
    /// The host's time when the game's was zero.
    epoch_ms: u64,
    ticks_this_frame: u32,
}

impl Pacer {
    /// The next tick will be due at `due_ms` by the host's clock, which is never behind the game's.
    pub fn starting(next_tick_ms: u64, due_ms: u64) -> Self {
        Self { epoch_ms: due_ms.saturating_sub(next_tick_ms), ticks_this_frame: 0 }
    }

    /// A time of the game's, by the host's clock.
    pub fn host_ms(&self, game_ms: u64) -> u64 {
        self.epoch_ms + game_ms
    }

    /// A time of the host's, by the game's clock.
    pub fn game_ms(&self, host_ms: u64) -> u64 {
        host_ms.saturating_sub(self.epoch_ms)
    }

    /// Whether the game is too far behind to catch up. If it is, start a new pacer.
    pub fn has_stalled(&self, next_tick_ms: u64, now_ms: u64) -> bool {
        now_ms > self.host_ms(next_tick_ms) + MAX_CATCH_UP_MS
    }

    /// Whether to play a tick now. Ask until it says no, and then draw.
    pub fn take_tick(&mut self, next_tick_ms: u64, now_ms: u64) -> bool {
        let is_due = now_ms >= self.host_ms(next_tick_ms);
        let should_tick = is_due && self.ticks_this_frame < MAX_TICKS_A_FRAME;
        self.ticks_this_frame = if should_tick { self.ticks_this_frame + 1 } else { 0 };
        should_tick
    }
}
