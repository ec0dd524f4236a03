//! Any bytes as a log, as requests on the USB port, and as a save to restore. Only a restore may change the save.

#![no_main]

use lob_core::Console;
use lob_core::save::{RamFlash, Store};
use lob_core::usb::{
    CHUNK_BYTES, Chunk, Decoder, Digest, Log, Reply, Request, answer, merge, read_log, replace,
};
use lob_fuzz::{SECTOR, items};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    read_log(bytes, |_| {});

    let mut flash = [0xFF; 8 * SECTOR];
    let mut console = Box::new(Console::new(1));
    let mut store = Store::open(RamFlash::<_, 4, 4>(&mut flash), &mut console).unwrap();
    console.import(&[2, 1, 0x55]).unwrap();
    store.save(&console).unwrap();
    let before = items(&console);

    let log = Box::<Log>::default();
    let mut decoder = Decoder::default();
    for message in bytes.iter().filter_map(|&byte| decoder.push(byte)) {
        answer(&message.body, &log, &console, Some(&mut store));
    }
    for (offset, chunk) in (0..).step_by(CHUNK_BYTES).zip(bytes.chunks(CHUNK_BYTES)) {
        let request = Request::Stage(offset, Chunk::from_slice(chunk).unwrap());
        answer(&request, &log, &console, Some(&mut store));
    }
    let restore = if bytes.len().is_multiple_of(2) { merge } else { replace };
    let is_restored = restore(Digest::of(bytes), &mut console, &mut store) == Reply::Restored;

    let mut restarted = Box::new(Console::new(1));
    Store::open(RamFlash::<_, 4, 4>(&mut flash), &mut restarted).unwrap();
    assert!(is_restored || items(&restarted) == before);
});
