//! Measuring a host's frames, for the settings' test page.

use crate::console::{FrameReport, FrameStats};

/// The figures are over this many frames, which is two seconds, as in the benchmark.
const WINDOW_FRAMES: u32 = 120;

/// The end of a frame. Both counts may wrap.
#[derive(Clone, Copy, Debug)]
pub struct FrameEnd {
    /// When it was, in microseconds.
    pub at_us: u32,
    /// How long the processor had been awake by then, in all.
    pub busy_us: u32,
}

/// Turns the ends of frames into a [`FrameReport`], for [`Console::set_frame_report`](crate::Console::set_frame_report).
#[derive(Default)]
pub struct FrameMeter {
    last: Option<FrameEnd>,
    frames_to_skip: u8,
    window: Window,
    worst: Option<FrameStats>,
}

#[derive(Default)]
struct Window {
    frames: u32,
    elapsed_us: u64,
    busy_us: u64,
    longest_gap_us: u32,
}

impl FrameMeter {
    /// Leaves out the next few frames, which something other than the game has held up.
    pub fn skip(&mut self, frames: u8) {
        self.frames_to_skip = self.frames_to_skip.max(frames);
    }

    /// Counts a frame. Every two seconds it returns a new report.
    pub fn count(&mut self, end: FrameEnd) -> Option<FrameReport> {
        let last = self.last.replace(end)?;
        if self.frames_to_skip > 0 {
            self.frames_to_skip -= 1;
            return None;
        }
        let gap_us = end.at_us.wrapping_sub(last.at_us);
        self.window.frames += 1;
        self.window.elapsed_us += u64::from(gap_us);
        self.window.busy_us += u64::from(end.busy_us.wrapping_sub(last.busy_us));
        self.window.longest_gap_us = self.window.longest_gap_us.max(gap_us);
        if self.window.frames < WINDOW_FRAMES {
            return None;
        }
        let now = core::mem::take(&mut self.window).stats();
        let worst = self.worst.map_or(now, |worst| FrameStats {
            rate_tenths: worst.rate_tenths.min(now.rate_tenths),
            gap_tenths_ms: worst.gap_tenths_ms.max(now.gap_tenths_ms),
            busy_percent: worst.busy_percent.max(now.busy_percent),
        });
        self.worst = Some(worst);
        Some(FrameReport { now, worst })
    }
}

impl Window {
    fn stats(&self) -> FrameStats {
        let rounded = |part: u64, whole: u64| {
            u16::try_from((part + whole / 2) / whole.max(1)).unwrap_or(u16::MAX)
        };
        FrameStats {
            rate_tenths: rounded(u64::from(self.frames) * 10_000_000, self.elapsed_us),
            gap_tenths_ms: rounded(self.longest_gap_us.into(), 100),
            busy_percent: rounded(100 * self.busy_us, self.elapsed_us),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_reports_the_last_two_seconds_and_the_worst_across_a_wrap_and_without_skipped_frames() {
        let mut meter = FrameMeter::default();
        let mut end = FrameEnd { at_us: u32::MAX - 1_000_000, busy_us: u32::MAX };
        let mut play = |meter: &mut FrameMeter, frames: u32, gap_us: u32, busy_us: u32| {
            let reports = (0..frames).filter_map(|_| {
                end.at_us = end.at_us.wrapping_add(gap_us);
                end.busy_us = end.busy_us.wrapping_add(busy_us);
                meter.count(end)
            });
            reports.collect::<Vec<_>>()
        };
        let stats = |rate_tenths, gap_tenths_ms, busy_percent| FrameStats {
            rate_tenths,
            gap_tenths_ms,
            busy_percent,
        };
        let slow = stats(500, 200, 25);
        assert_eq!(play(&mut meter, 121, 20_000, 5000), [FrameReport { now: slow, worst: slow }]);
        meter.skip(2);
        assert_eq!(play(&mut meter, 2, 90_000, 90_000), []);
        let report = FrameReport { now: stats(625, 160, 50), worst: stats(500, 200, 50) };
        assert_eq!(play(&mut meter, 120, 16_000, 8000), [report]);
    }
}
