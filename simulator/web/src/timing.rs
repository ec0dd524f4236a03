//! The game's clock against the page's.

use lob_core::runner::Pacer;
use lob_core::{Button, Edge};

/// The game runs this far behind the page, so that an event that is delivered a little after its
/// timestamp is still in time for its own tick.
const LAG_MS: u64 = 8;
/// A press that is later than this has no timestamp worth keeping.
const MAX_LATENESS_MS: u64 = 100;
/// Half a tick. Starting so far from a frame keeps a 60 Hz display at one tick in each.
const HALF_TICK_MS: u64 = 8;
/// The pacer needs a clock that is never behind the game's, and a page's starts at zero.
const HEAD_START_MS: u64 = 1_000_000;

#[derive(Default)]
pub struct Timing {
    /// `None` until the first frame or edge.
    pacer: Option<Pacer>,
    /// How much later than its timestamp each button's press had to be dated.
    lateness_ms: [u64; Button::ALL.len()],
    latest_edge_ms: u64,
}

impl Timing {
    /// After a stall, such as a hidden tab's, the game goes on from where it was.
    fn pacer(&mut self, next_tick_ms: u64, page_ms: u64) -> &mut Pacer {
        let now_ms = page_ms + HEAD_START_MS;
        self.pacer.take_if(|pacer| pacer.has_stalled(next_tick_ms, now_ms));
        self.pacer.get_or_insert(Pacer::starting(next_tick_ms, now_ms - LAG_MS - HALF_TICK_MS))
    }

    /// Whether to play a tick now. Ask until it says no, and then draw.
    pub fn take_tick(&mut self, next_tick_ms: u64, page_ms: u64) -> bool {
        self.pacer(next_tick_ms, page_ms).take_tick(next_tick_ms, page_ms + HEAD_START_MS - LAG_MS)
    }

    /// Dates an edge by the game's clock, which is at `now_ms`. If a press has missed its tick, its
    /// release is put off by as much, so the time held is still the time between their timestamps.
    pub fn date(&mut self, edge: Edge, now_ms: u64, next_tick_ms: u64) -> Edge {
        let stamped_ms = self.pacer(next_tick_ms, edge.at_ms).game_ms(edge.at_ms + HEAD_START_MS);
        let earliest_ms = self.latest_edge_ms.max(now_ms);
        let lateness_ms = &mut self.lateness_ms[edge.button as usize];
        let wanted_ms = if edge.down { stamped_ms } else { stamped_ms + *lateness_ms };
        let at_ms = wanted_ms.max(earliest_ms);
        *lateness_ms = (at_ms - stamped_ms).min(MAX_LATENESS_MS);
        self.latest_edge_ms = at_ms;
        Edge { at_ms, ..edge }
    }
}
