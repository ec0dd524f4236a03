//! How long the processor is awake, and when each frame ends, for the settings' test page.

use core::cell::Cell;

use embassy_sync::blocking_mutex::CriticalSectionMutex;
use embassy_time::Instant;
use lob_core::runner::FrameEnd;

#[derive(Clone, Copy)]
struct Load {
    /// How many calls of `count_as_busy` are under way, one interrupting another.
    depth: u32,
    /// When the first of them began.
    woke_us: u32,
    /// The time awake before that, in all.
    busy_us: u32,
    last_frame: FrameEnd,
}

static LOAD: CriticalSectionMutex<Cell<Load>> = CriticalSectionMutex::new(Cell::new(Load {
    depth: 0,
    woke_us: 0,
    busy_us: 0,
    last_frame: FrameEnd { at_us: 0, busy_us: 0 },
}));

/// Brings the time awake up to date, and then makes a change, which is given the time.
fn update(change: impl FnOnce(&mut Load, u32)) {
    LOAD.lock(|cell| {
        let mut load = cell.get();
        let now_us = Instant::now().as_micros() as u32;
        if load.depth > 0 {
            load.busy_us = load.busy_us.wrapping_add(now_us.wrapping_sub(load.woke_us));
        }
        load.woke_us = now_us;
        change(&mut load, now_us);
        cell.set(load);
    });
}

#[inline(never)]
fn change_depth(by: i32) {
    update(|load, _| load.depth = load.depth.wrapping_add_signed(by));
}

/// Does some work, and counts its time. Only embassy's own short interrupt handlers go uncounted.
pub fn count_as_busy<T>(work: impl FnOnce() -> T) -> T {
    change_depth(1);
    let result = work();
    change_depth(-1);
    result
}

pub fn note_frame_end() {
    update(|load, at_us| load.last_frame = FrameEnd { at_us, busy_us: load.busy_us });
}

pub fn last_frame() -> FrameEnd {
    LOAD.lock(Cell::get).last_frame
}
