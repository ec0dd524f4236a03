//! The game's time against the chip's. Both are 64 bits, so neither ever wraps.

use embassy_time::{Duration, Instant};
use lob_core::Console;

/// After a longer stall, such as sleep or a debugger's halt, the game goes on from where it was.
const LONGEST_CATCH_UP: Duration = Duration::from_millis(500);

pub struct Clock {
    /// When the game's time was zero.
    epoch_ms: u64,
}

impl Clock {
    /// The next tick will be due at `first`.
    pub fn starting(console: &Console, first: Instant) -> Self {
        let epoch_ms = first.as_millis().saturating_sub(console.next_tick_ms());
        defmt::info!("clock zero is {=u64} ms", epoch_ms);
        Self { epoch_ms }
    }

    pub fn due(&self, console: &Console) -> Instant {
        Instant::from_millis(self.epoch_ms + console.next_tick_ms())
    }

    pub fn has_stalled(&self, console: &Console) -> bool {
        Instant::now() > self.due(console) + LONGEST_CATCH_UP
    }

    pub fn game_ms(&self, chip_ms: u64) -> u64 {
        chip_ms.saturating_sub(self.epoch_ms)
    }
}
