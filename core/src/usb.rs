//! What `lob` and a handheld say to each other over USB serial. It is not for other programs.
//!
//! The desktop asks, and the handheld answers. Each request names the part that it wants, so the
//! handheld keeps nothing for a desktop, and never waits for one. A message is `postcard` in a COBS
//! frame. The two ends may be of different releases, so a new variant goes last.

mod log;
mod serve;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use self::log::{LOG_HEAD_BYTES, Log, Logged, read_log};
pub use self::serve::{answer, merge, replace};
use crate::link::LinkRoom;
pub use crate::save::bundle::{Digest, bundle, unbundle};

/// Raspberry Pi's vendor id, and its product id for a plain serial port.
pub const USB_IDS: (u16, u16) = (0x2E8A, 0x000A);
/// How a handheld's serial number starts, which tells it from other such ports. Windows does not
/// pass the product's name on.
pub const USB_SERIAL_PREFIX: &str = "LOB";
/// How long the handheld waits for the press that confirms a restore.
pub const CONFIRM_SECONDS: u64 = 30;
/// The most bytes of a log or a bundle that one message carries.
pub const CHUNK_BYTES: usize = 192;
const FRAME_BYTES: usize = CHUNK_BYTES + 48;

/// Part of a log or of a bundle.
pub type Chunk = heapless::Vec<u8, CHUNK_BYTES>;
/// A message, encoded for the wire.
pub type WireFrame = heapless::Vec<u8, FRAME_BYTES>;

/// A request or a reply. A reply has its request's tag, so that one left over from an earlier
/// command is not mistaken for it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Message<T> {
    pub tag: u32,
    pub body: T,
}

/// What the desktop asks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    /// The log from this offset.
    Log(u32),
    /// The save's bundle from this offset.
    Backup(u32),
    /// Part of a bundle to restore. The part at offset 0 comes first.
    Stage(u32, Chunk),
    /// Ask the player whether to replace the save with what was staged.
    Replace(Digest),
    /// Ask the player whether to merge what was staged into the save.
    Merge(Digest),
    /// The challenge for the last round that was finished, from this offset.
    Challenge(u32, LinkRoom),
}

impl Request {
    /// Whether it does no harm if it arrives twice. The others would ask the player twice.
    pub fn is_safe_to_repeat(&self) -> bool {
        !matches!(self, Self::Replace(_) | Self::Merge(_))
    }
}

/// What the handheld answers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reply {
    /// Part of the log. If there are no bytes and the log is longer than the offset, it has a gap
    /// there.
    Log {
        bytes: Chunk,
        length: u32,
        now_ms: u64,
    },
    /// Part of the bundle, and the digest of all of it, which may change between two requests.
    Backup(Chunk, Digest),
    Staged,
    /// The handheld is asking the player. Another reply follows when they have answered.
    Asking,
    Restored,
    Refused(Refusal),
    /// Part of the challenge, and the digest of all of it. It is empty if there is none.
    Challenge(Chunk, Digest),
}

/// Why the handheld refused a request.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Refusal {
    /// The handheld's own save is from a later release than its firmware.
    OwnSaveIsNewer,
    /// The handheld's firmware cannot read the bundle.
    Unreadable,
    TooLarge,
    /// The staged bytes do not match the digest.
    Garbled,
    FlashFailed,
    Declined,
    /// Nobody pressed a button.
    TimedOut,
    /// The handheld is still asking the player about an earlier restore.
    Busy,
}

impl<T: Serialize> Message<T> {
    /// Encodes the message. The frame starts with a zero too, which ends any frame that was cut
    /// short before it.
    pub fn frame(&self) -> WireFrame {
        let mut frame = WireFrame::from_array([0; FRAME_BYTES]);
        let length = postcard::to_slice_cobs(self, &mut frame[1..]).map_or(0, |bytes| bytes.len());
        frame.truncate(1 + length);
        frame
    }
}

/// Finds messages in a stream of bytes, and skips all else.
#[derive(Default)]
pub struct Decoder(WireFrame);

impl Decoder {
    /// Takes the next byte, and returns a message if the byte completes one.
    pub fn push<T: DeserializeOwned>(&mut self, byte: u8) -> Option<Message<T>> {
        if byte != 0 {
            _ = self.0.push(byte);
            return None;
        }
        let message = postcard::from_bytes_cobs(&mut self.0).ok();
        self.0.clear();
        message
    }
}
