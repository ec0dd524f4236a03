//! What the handheld gives the shared runner: edges, a log, a flash and a seed.
//!
//! The log's lines are a replay's, so a game on the handheld can be played again on a desktop.

use core::mem::MaybeUninit;

use embassy_rp::clocks::RoscRng;
use embassy_time::Instant;
use lob_core::runner::{Host, Line, Pacer};
use lob_core::usb::Log;
use lob_core::{Console, Edge};

use crate::buttons;
use crate::storage::{self, Storage};

pub struct HandheldHost {
    pub storage: Storage,
    pub pacer: Pacer,
    /// The log that `lob log` reads. A probe gets the same lines by `defmt`.
    pub log: &'static mut Log,
}

/// Starts a run in the log, and returns it. The log outlasts a restart, so that the game which
/// crashed can still be read.
///
/// # Safety
///
/// Call it only once.
pub unsafe fn start_log(crash: Option<&str>) -> &'static mut Log {
    #[unsafe(link_section = ".uninit.log")]
    static mut LOG: MaybeUninit<Log> = MaybeUninit::uninit();
    // SAFETY: RAM always holds some bits, any bits are a valid log, and there is no other reference.
    let log = unsafe { &mut *core::hint::black_box((&raw mut LOG).cast::<Log>()) };
    log.start(crash);
    log
}

impl Host for HandheldHost {
    type SaveError = storage::Error;

    const RETRIES_SAVES: bool = false;

    fn next_edge(&mut self, before_ms: u64) -> Option<Edge> {
        let edge = buttons::pop_before(Instant::from_millis(self.pacer.host_ms(before_ms)))?;
        Some(Edge { at_ms: self.pacer.game_ms(edge.at_ms), ..edge })
    }

    fn log(&mut self, line: Line<'_>) {
        defmt::info!("{}", line);
        self.log.write(line);
    }

    fn save(&mut self, console: &Console) -> Result<(), Self::SaveError> {
        self.storage.save(console)
    }

    fn report(&mut self, _: Self::SaveError) {
        storage::log_failure();
    }

    /// The ring oscillator's bits are only roughly random, so the time of the first press is mixed in.
    fn late_seed(&mut self, first_edge_ms: u64) -> Option<u64> {
        Some(u64::from(RoscRng.next_u32()) ^ self.pacer.host_ms(first_edge_ms))
    }
}
