//! The log as a handheld keeps it in RAM: a replay's lines, at about four bytes an edge.

use postcard::ser_flavors::Flavor;
use serde::{Deserialize, Serialize};

use super::{CHUNK_BYTES, Chunk};
use crate::console::Battery;
use crate::input::{Button, Edge};
use crate::runner::{Entry, Line};

/// The bytes at the log's start that are never overwritten, since no replay can do without them.
/// They hold the largest save.
pub const LOG_HEAD_BYTES: u32 = 25_856;
/// The size of the ring buffer that holds the latest bytes after the head, for a desktop that is
/// keeping up.
const RING_BYTES: u32 = 1 << 10;

/// One thing that [`read_log`] finds in a log.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Logged<'a> {
    /// The firmware started.
    Start,
    /// The crash that ended the run before this one.
    RestartedAfter(&'a str),
    Line(Line<'a>),
}

/// A line of the log as it is stored. Each time is the milliseconds since the last record that had
/// one.
#[derive(Serialize, Deserialize)]
enum LogRecord<'a> {
    Start,
    RestartedAfter(&'a str),
    Seed(u64),
    Rules(u32),
    Saved(&'a [u8]),
    /// The byte is twice the button's index in [`Button::ALL`], plus one if it went down.
    Edge(u64, u8),
    Checksum(u64, u32),
    Pause(u64),
    Sleep(u64),
    Battery(u64, u16, bool),
    Erase(u64),
}

/// The handheld's log. Any bit pattern is a valid log, so it can be kept in RAM across a restart.
pub struct Log {
    length: u32,
    last_ms: u64,
    bytes: [u8; (LOG_HEAD_BYTES + RING_BYTES) as usize],
}

impl Default for Log {
    fn default() -> Self {
        Self { length: 0, last_ms: 0, bytes: [0; _] }
    }
}

/// Where the byte at this offset of the log is stored: in the head, or in the ring.
fn storage_index(offset: u32) -> usize {
    offset.checked_sub(LOG_HEAD_BYTES).map_or(offset, |past| LOG_HEAD_BYTES + past % RING_BYTES)
        as usize
}

impl Log {
    /// Begins a run. After a crash it keeps the last run too, if all of that is there.
    pub fn start(&mut self, crash: Option<&str>) {
        if crash.is_none() || self.length > LOG_HEAD_BYTES {
            self.length = 0;
        }
        self.last_ms = 0;
        self.push(&LogRecord::Start);
        if let Some(crash) = crash {
            self.push(&LogRecord::RestartedAfter(crash));
        }
    }

    pub fn write(&mut self, line: Line<'_>) {
        let record = match line {
            Line::Seed(seed) => LogRecord::Seed(seed),
            Line::Rules(rules) => LogRecord::Rules(rules),
            Line::Saved(item) => LogRecord::Saved(item),
            // A handheld restarts whenever its save is changed from outside.
            Line::Merged(..) => return,
            Line::Entry(entry) => {
                let after_ms = entry.at_ms().wrapping_sub(self.last_ms);
                self.last_ms = entry.at_ms();
                match entry {
                    Entry::Edge(edge) => {
                        LogRecord::Edge(after_ms, 2 * edge.button as u8 + u8::from(edge.down))
                    }
                    Entry::Checksum { value, .. } => LogRecord::Checksum(after_ms, value),
                    Entry::Pause { .. } => LogRecord::Pause(after_ms),
                    Entry::Sleep { .. } => LogRecord::Sleep(after_ms),
                    Entry::Erase { .. } => LogRecord::Erase(after_ms),
                    Entry::Battery { battery, .. } => {
                        LogRecord::Battery(after_ms, battery.millivolts, battery.is_charging)
                    }
                }
            }
        };
        self.push(&record);
    }

    #[inline(never)]
    fn push(&mut self, record: &LogRecord<'_>) {
        _ = postcard::serialize_with_flavor(record, Appender { end: self.length, log: self });
    }

    /// How many bytes have been written, kept or not.
    pub(super) fn length(&self) -> u32 {
        self.length
    }

    /// Up to a chunk of the bytes that are still kept from this offset on.
    pub(super) fn chunk(&self, from: u32) -> Chunk {
        let is_kept = |&offset: &u32| offset < LOG_HEAD_BYTES || self.length - offset <= RING_BYTES;
        let offsets = (from..self.length).take(CHUNK_BYTES).take_while(is_kept);
        offsets.map(|offset| self.bytes[storage_index(offset)]).collect()
    }
}

/// Writes one record. The log's length grows only when the record is whole, so a crash cannot leave
/// half of one.
struct Appender<'a> {
    log: &'a mut Log,
    end: u32,
}

impl Flavor for Appender<'_> {
    type Output = ();

    #[inline(never)]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.log.bytes[storage_index(self.end)] = byte;
        self.end = self.end.saturating_add(1);
        Ok(())
    }

    fn finalize(self) -> postcard::Result<()> {
        self.log.length = self.end;
        Ok(())
    }
}

/// Decodes a log from its start, and calls `show` with each record. Returns whether every byte
/// could be read.
pub fn read_log(mut bytes: &[u8], mut show: impl FnMut(Logged<'_>)) -> bool {
    let mut now_ms = 0_u64;
    while let Ok((record, rest)) = postcard::take_from_bytes(bytes) {
        if matches!(record, LogRecord::Start) {
            now_ms = 0;
        }
        let mut at = |after_ms| {
            now_ms = now_ms.wrapping_add(after_ms);
            now_ms
        };
        let timed = |entry| Logged::Line(Line::Entry(entry));
        show(match record {
            LogRecord::Start => Logged::Start,
            LogRecord::RestartedAfter(crash) => Logged::RestartedAfter(crash),
            LogRecord::Seed(seed) => Logged::Line(Line::Seed(seed)),
            LogRecord::Rules(rules) => Logged::Line(Line::Rules(rules)),
            LogRecord::Saved(item) => Logged::Line(Line::Saved(item)),
            LogRecord::Edge(after_ms, code) => {
                let Some(&button) = Button::ALL.get(usize::from(code / 2)) else { return false };
                timed(Entry::Edge(Edge { at_ms: at(after_ms), button, down: code % 2 == 1 }))
            }
            LogRecord::Checksum(after_ms, value) => {
                timed(Entry::Checksum { at_ms: at(after_ms), value })
            }
            LogRecord::Pause(after_ms) => timed(Entry::Pause { at_ms: at(after_ms) }),
            LogRecord::Sleep(after_ms) => timed(Entry::Sleep { at_ms: at(after_ms) }),
            LogRecord::Erase(after_ms) => timed(Entry::Erase { at_ms: at(after_ms) }),
            LogRecord::Battery(after_ms, millivolts, is_charging) => timed(Entry::Battery {
                at_ms: at(after_ms),
                battery: Battery { millivolts, is_charging },
            }),
        });
        bytes = rest;
    }
    bytes.is_empty()
}
