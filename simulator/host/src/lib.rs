//! What the desktop and the browser share: replays, links, save files and engines.
//!
//! It is not for other programs, and may change in any release.

#![expect(missing_docs, reason = "it is public only to Lob's own two hosts")]

pub mod engine;
pub mod failure;
pub mod link;
pub mod opening;
pub mod playback;
pub mod replay;
pub mod save;
pub mod stage_file;
pub mod text;
