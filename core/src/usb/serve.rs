//! The handheld's side of USB: answering requests, and restoring a save.

use super::{CHUNK_BYTES, Chunk, Digest, Log, Refusal, Reply, Request, bundle};
use crate::console::{Console, Item};
use crate::link::LinkRoom;
use crate::save::{Flash, Found, Store};

/// Answers a request, without changing the game or the save. There is no `store` if the flash has
/// failed.
pub fn answer<F: Flash>(
    request: &Request,
    log: &Log,
    console: &Console,
    store: Option<&mut Store<F>>,
) -> Reply {
    let outcome = match (request, store) {
        (&Request::Log(from), _) => Ok(Reply::Log {
            bytes: log.chunk(from),
            length: log.length(),
            now_ms: console.now_ms(),
        }),
        (&Request::Challenge(from, room), _) => Ok(challenge(console, from, room)),
        (_, Some(store)) if store.found() == Found::Newer => Err(Refusal::OwnSaveIsNewer),
        (&Request::Backup(from), _) => Ok(backup(console, from)),
        (_, None) => Err(Refusal::FlashFailed),
        (Request::Stage(offset, bytes), Some(store)) => stage(store, *offset, bytes),
        (&(Request::Replace(digest) | Request::Merge(digest)), Some(store)) => check(store, digest),
    };
    outcome.unwrap_or_else(Reply::Refused)
}

fn backup(console: &Console, from: u32) -> Reply {
    let mut chunk = Chunk::new();
    let digest = bundle(console, &mut |offset, part| {
        let wanted = part.iter().skip(from.saturating_sub(offset) as usize);
        chunk.extend(wanted.copied().take(CHUNK_BYTES - chunk.len()));
    });
    Reply::Backup(chunk, digest)
}

#[inline(never)]
fn challenge(console: &Console, from: u32, room: LinkRoom) -> Reply {
    let bytes = console.last_challenge(room).unwrap_or_default();
    let chunk = bytes.iter().copied().skip(from as usize).take(CHUNK_BYTES).collect();
    Reply::Challenge(chunk, Digest::of(&bytes))
}

fn failed<E>(_: E) -> Refusal {
    Refusal::FlashFailed
}

fn stage<F: Flash>(store: &mut Store<F>, offset: u32, bytes: &[u8]) -> Result<Reply, Refusal> {
    let mut spare = store.spare();
    // The spare sectors hold the only good save if the region could not be written, so leave them.
    if spare.committed().map_err(failed)?.is_some() {
        return Err(Refusal::FlashFailed);
    }
    if offset == 0 {
        spare.clear().map_err(failed)?;
    }
    if !spare.write(offset, bytes).map_err(failed)? {
        return Err(Refusal::TooLarge);
    }
    Ok(Reply::Staged)
}

fn check<F: Flash>(store: &mut Store<F>, digest: Digest) -> Result<Reply, Refusal> {
    let mut is_known = |bytes: &[u8]| Item::is_known(bytes[0], bytes[1]);
    if !store.spare().holds(digest).map_err(failed)? {
        return Err(Refusal::Garbled);
    }
    if !store.spare().all_items(digest, &mut is_known).map_err(failed)? {
        return Err(Refusal::Unreadable);
    }
    Ok(Reply::Asking)
}

/// Replaces the save, once the player has agreed. A power cut leaves the old one or the new one, whole.
///
/// Each item is first tried on the console, so whatever the outcome, start again with a new console and store.
pub fn replace<F: Flash>(digest: Digest, console: &mut Console, store: &mut Store<F>) -> Reply {
    let mut replace = || {
        check(store, digest)?;
        console.erase(0);
        if !store
            .spare()
            .all_items(digest, &mut |item| console.import(item).is_ok())
            .map_err(failed)?
        {
            return Err(Refusal::Unreadable);
        }
        store.spare().commit(digest).map_err(failed)?;
        if !store.recover_from_spare().map_err(failed)? {
            return Err(Refusal::FlashFailed);
        }
        Ok(Reply::Restored)
    };
    replace().unwrap_or_else(Reply::Refused)
}

/// Merges into the save, once the player has agreed. A power cut loses nothing, and merging again finishes the job.
///
/// Whatever the outcome, start again with a new console and store, so that the log has the save that is played.
pub fn merge<F: Flash>(digest: Digest, console: &mut Console, store: &mut Store<F>) -> Reply {
    let mut merge = || {
        check(store, digest)?;
        if !store
            .spare()
            .all_items(digest, &mut |item| console.import(item).is_ok())
            .map_err(failed)?
        {
            return Err(Refusal::Unreadable);
        }
        store.save(console).map_err(failed)?;
        Ok(Reply::Restored)
    };
    merge().unwrap_or_else(Reply::Refused)
}
