//! `lob log`, `lob backup` and `lob restore`, which talk to a handheld over USB serial.

mod log;
mod port;

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use lob_core::link::{CHUNK_BYTES, CONFIRM_SECONDS, Digest, Reply, Request, bundle, unbundle};
use lob_core::{Console, Saved};

pub use self::log::log;
pub use self::port::PortOption;
use self::port::{Port, unexpected};
use crate::save::{Backup, read_whole};
use crate::warn;

/// For the player's answer, and then for the slowest flash to be erased.
const RESTORE_TIME: Duration = Duration::from_secs(CONFIRM_SECONDS + 60);
const BACKUP_ATTEMPTS: u32 = 5;
/// Far more than any save.
const MAX_BUNDLE_BYTES: usize = 128 << 10;

pub fn backup(port: &PortOption, path: &Path) -> Result<String> {
    let file = Backup::reserve(path)?;
    let mut console = Box::new(Console::new(0));
    for item in unbundle(&fetch_save(&mut port.open()?)?) {
        console
            .import(item)
            .map_err(|cause| anyhow!("cannot read the handheld's save: {cause}"))?;
    }
    file.write(&console)?;
    Ok(format!("Copied the handheld's save to {}: {}", path.display(), summary(&console)))
}

/// The game goes on meanwhile, so the save may change part of the way through.
fn fetch_save(port: &mut Port) -> Result<Vec<u8>> {
    for _ in 0..BACKUP_ATTEMPTS {
        let mut bytes = Vec::new();
        while bytes.len() < MAX_BUNDLE_BYTES {
            let Reply::Backup(chunk, digest) = port.ask(Request::Backup(bytes.len() as u32))?
            else {
                return Err(unexpected());
            };
            bytes.extend_from_slice(&chunk);
            if Digest::of(&bytes) == digest {
                return Ok(bytes);
            }
            if chunk.is_empty() {
                break;
            }
        }
    }
    bail!("the handheld's save kept changing while it was read. Pause the game, and try again")
}

pub fn restore(port: &PortOption, path: &Path) -> Result<String> {
    let console = read_whole(path)?;
    let mut bytes = Vec::new();
    let digest = bundle(&console, &mut |_, part| bytes.extend_from_slice(part));
    let mut port = port.open()?;
    // Even an empty save has a first part, which clears the way.
    for offset in (0..bytes.len().max(1)).step_by(CHUNK_BYTES) {
        let chunk = bytes[offset..].iter().copied().take(CHUNK_BYTES).collect();
        if port.ask(Request::Stage(offset as u32, chunk))? != Reply::Staged {
            return Err(unexpected());
        }
    }
    let mut reply = port.ask(Request::Restore(digest))?;
    if reply == Reply::Asking {
        warn(format_args!(
            "press A on the handheld to replace its save with this one ({}), or B to keep it",
            summary(&console)
        ));
        reply = port.wait(RESTORE_TIME).map_err(|error| {
            if error.is::<port::Refused>() {
                return error;
            }
            error.context(
                "the handheld has its old save or the new one, and `lob backup` will show which",
            )
        })?;
    }
    if reply != Reply::Restored {
        return Err(unexpected());
    }
    Ok(format!("Restored {} to the handheld", path.display()))
}

fn summary(console: &Console) -> String {
    let mut total_stars = 0;
    let mut records = 0;
    console.describe_save(|saved| match saved {
        Saved::Stars { stars, .. } => total_stars += u32::from(stars),
        Saved::Record { .. } => records += 1,
        _ => {}
    });
    format!("stars {total_stars}, records {records}")
}
