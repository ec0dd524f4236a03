//! `lob log`, `lob share`, `lob backup` and `lob restore`, which talk to a handheld over USB serial.

mod log;
mod port;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use lob_core::Console;
use lob_core::usb::{CHUNK_BYTES, CONFIRM_SECONDS, Digest, Reply, Request, bundle, unbundle};
use lob_host::link::{self, Link};
use lob_host::save::{self, summary};

pub use self::log::log;
pub use self::port::PortOption;
use self::port::{Port, unexpected};
use crate::save::{Backup, read_whole};
use crate::{files, warn};

/// How long to wait for the player's answer, and then for the slowest flash to be erased.
const RESTORE_TIME: Duration = Duration::from_secs(CONFIRM_SECONDS + 60);
const FETCH_ATTEMPTS: u32 = 5;
/// The most that is read from a handheld, which is far more than any save.
const MAX_BUNDLE_BYTES: usize = 128 << 10;

pub fn backup(port: &PortOption, path: &Path) -> Result<String> {
    let file = Backup::reserve(path)?;
    let console = read_save(&mut port.open()?)?;
    file.write(&console)?;
    Ok(format!("Copied the handheld's save to {}: {}", path.display(), summary(&console)))
}

pub fn share(port: &PortOption) -> Result<String> {
    // The page's address is not known here, so the link leaves room for a usual one.
    const ADDRESS_CHARS: usize = 60;
    let request = |offset| Request::Challenge(offset, link::room(ADDRESS_CHARS));
    let bytes = fetch(&mut port.open()?, request)?;
    ensure!(
        !bytes.is_empty(),
        "the handheld has finished no round since it was switched on. Finish a stage, a run or a mode that has records"
    );
    Ok(Link::Bytes(bytes).to_string())
}

fn read_save(port: &mut Port) -> Result<Box<Console>> {
    save::from_items(unbundle(&fetch(port, Request::Backup)?))
        .map_err(|cause| anyhow!("cannot read the handheld's save: {cause}"))
}

/// Fetches a save or a challenge, a part at a time. The game goes on meanwhile, so it starts again
/// if they change.
fn fetch(port: &mut Port, request: impl Fn(u32) -> Request) -> Result<Vec<u8>> {
    for _ in 0..FETCH_ATTEMPTS {
        let mut bytes = Vec::new();
        while bytes.len() < MAX_BUNDLE_BYTES {
            let (Reply::Backup(chunk, digest) | Reply::Challenge(chunk, digest)) =
                port.ask(request(bytes.len() as u32))?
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

pub fn restore(port: &PortOption, path: &Path, is_replacing: bool) -> Result<String> {
    let mut new = read_whole(path)?;
    if new.drop_link_matches() {
        warn("a handheld cannot play by link, so those matches stay only in the file");
    }
    let mut port = port.open()?;
    let own = read_save(&mut port)?;
    let saves = format!("the handheld has {}, and the file has {}", summary(&own), summary(&new));
    let digest = send_save(&mut port, &new)?;
    if !is_replacing {
        let loss = match save::would_replace_a_round(&own, &new) {
            true => ". An unfinished round in the file will take the place of the handheld's",
            false => "",
        };
        let question = format!(
            "{saves}{loss}. Press A on the handheld to merge them, or B to keep it as it is"
        );
        request_with_consent(&mut port, Request::Merge(digest), &question)?;
        return Ok(format!("Merged {} into the handheld's save", path.display()));
    }
    let copy = keep_copy(&own, path)?;
    let question = format!("{saves}. Press A on the handheld to replace its save, or B to keep it");
    request_with_consent(&mut port, Request::Replace(digest), &question).inspect_err(|error| {
        if error.is::<port::Refused>() {
            _ = fs::remove_file(&copy);
        }
    })?;
    Ok(format!(
        "Restored {} to the handheld. Its old save is kept as {}",
        path.display(),
        copy.display()
    ))
}

/// Keeps a copy of the handheld's save. Beside `my.save`, it is `my.replaced-1.save`.
fn keep_copy(console: &Console, beside: &Path) -> Result<PathBuf> {
    let name = |number| beside.with_extension(format!("replaced-{number}.save"));
    let path = files::first_free(name)
        .context("there is no free name for a copy of the handheld's save")?;
    Backup::reserve(&path)?.write(console)?;
    Ok(path)
}

/// Sends a save to the handheld's spare sectors.
fn send_save(port: &mut Port, console: &Console) -> Result<Digest> {
    let mut bytes = Vec::new();
    let digest = bundle(console, &mut |_, part| bytes.extend_from_slice(part));
    // Even an empty save has a first part, which clears the way.
    for offset in (0..bytes.len().max(1)).step_by(CHUNK_BYTES) {
        let chunk = bytes[offset..].iter().copied().take(CHUNK_BYTES).collect();
        if port.ask(Request::Stage(offset as u32, chunk))? != Reply::Staged {
            return Err(unexpected());
        }
    }
    Ok(digest)
}

/// Makes a request that the player must agree to on the handheld.
fn request_with_consent(port: &mut Port, request: Request, question: &str) -> Result<()> {
    let mut reply = port.ask(request)?;
    if reply == Reply::Asking {
        warn(question);
        reply = port.wait(RESTORE_TIME).map_err(|error| {
            if error.is::<port::Refused>() {
                return error;
            }
            error.context("the restore may not have finished, and `lob backup` will show what the handheld has")
        })?;
    }
    if reply == Reply::Restored { Ok(()) } else { Err(unexpected()) }
}
