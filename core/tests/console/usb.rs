//! The handheld's end of `lob log`, `lob backup` and `lob restore`.

use lob_core::runner::{Entry, Line};
use lob_core::save::{Found, Store};
use lob_core::usb::*;
use lob_core::{Button, Console, Edge};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::flash::Chip;
use crate::migration::exported;
use crate::player::{Items, Player, items};
use crate::repairs::some_cuts;
use crate::saves::another_programs_map;

type Flash = Chip<4, 4>;

struct Handheld {
    store: Store<Flash>,
    console: Box<Console>,
    log: Box<Log>,
}

impl Handheld {
    fn on(flash: Flash) -> Self {
        let (store, console) = flash.open();
        Self { store, console, log: Box::default() }
    }

    fn with(save: &Items) -> Self {
        let (mut store, _) = Flash::blank().open();
        store.save(&Player::with(save, 0).console).unwrap();
        Self::on(Flash::holding(store.flash().bytes.clone()))
    }

    fn ask(&mut self, request: Request) -> Reply {
        answer(&request, &self.log, &self.console, Some(&mut self.store))
    }

    /// Stages a bundle and asks to restore it. Returns the first refusal, or else the last reply.
    fn offer(&mut self, bundle: &[u8], digest: Digest) -> Reply {
        for (offset, chunk) in (0..).step_by(CHUNK_BYTES).zip(bundle.chunks(CHUNK_BYTES)) {
            let reply = self.ask(Request::Stage(offset, Chunk::from_slice(chunk).unwrap()));
            if reply != Reply::Staged {
                return reply;
            }
        }
        self.ask(Request::Replace(digest))
    }

    /// Adds what it can of the log to `read`.
    fn read_log(&mut self, read: &mut Vec<u8>) {
        while let Reply::Log { bytes, .. } = self.ask(Request::Log(read.len() as u32))
            && !bytes.is_empty()
        {
            read.extend(bytes);
        }
    }
}

fn bundle_of(save: &Items) -> Vec<u8> {
    save.values()
        .flat_map(|item| [&(item.len() as u16).to_le_bytes(), &item[..]].concat())
        .collect()
}

#[test]
fn a_restore_that_is_cut_off_at_any_byte_leaves_the_old_save_or_the_new_one_whole() {
    let [old, new] =
        ["canyon", "full"].map(|name| items(&Player::with(&exported(name), 0).console));
    let mut handheld = Handheld::with(&old);
    let before = handheld.store.flash().bytes.clone();
    let bundle = bundle_of(&new);
    let digest = Digest::of(&bundle);
    assert_eq!(handheld.offer(&bundle, digest), Reply::Asking);
    assert_eq!(handheld.store.flash().contents().1, old);
    assert_eq!(replace(digest, &mut handheld.console, &mut handheld.store), Reply::Restored);
    let mut counts = [0, 0];
    some_cuts(before, &handheld.store.flash().operations, 1, |bytes| {
        let (found, save) = Flash::holding(bytes.to_vec()).contents();
        assert!(found == Found::Save && (save == new || (save == old && counts[1] == 0)));
        counts[usize::from(save == new)] += 1;
    });
    println!("{counts:?} cuts left the old and the new");
    assert!(counts.iter().all(|&count| count > 500));
}

#[test]
fn a_merge_that_is_cut_off_at_any_byte_loses_nothing_and_can_be_done_again() {
    let [old, new] =
        ["canyon", "full"].map(|name| items(&Player::with(&exported(name), 0).console));
    let with_new = |save: &Items| {
        let mut console = Player::with(save, 0).console;
        new.values().for_each(|item| console.import(item).unwrap());
        items(&console)
    };
    let mut handheld = Handheld::with(&old);
    let before = handheld.store.flash().bytes.clone();
    let bundle = bundle_of(&new);
    assert_eq!(handheld.offer(&bundle, Digest::of(&bundle)), Reply::Asking);
    assert_eq!(
        merge(Digest::of(&bundle), &mut handheld.console, &mut handheld.store),
        Reply::Restored
    );
    assert_eq!(handheld.store.flash().contents(), (Found::Save, with_new(&old)));
    some_cuts(before, &handheld.store.flash().operations, 3, |bytes| {
        let (found, save) = Flash::holding(bytes.to_vec()).contents();
        assert_eq!((found, with_new(&save)), (Found::Save, with_new(&old)));
    });
}

#[test]
fn a_bundle_that_is_garbled_unreadable_or_too_large_is_refused_and_changes_nothing() {
    let mut handheld = Handheld::with(&exported("full"));
    let old = items(&handheld.console);
    let good = bundle_of(&old);
    assert_eq!(
        handheld.offer(&good[..good.len() - 1], Digest::of(&good)),
        Reply::Refused(Refusal::Garbled)
    );
    let cases: [(&[u8], _); 5] = [
        (&[2, 0, 1, 99], Refusal::Unreadable),
        (&[2, 0, 99, 1], Refusal::Unreadable),
        (&[9, 0, 1, 2], Refusal::Unreadable),
        (&[0, 0], Refusal::Unreadable),
        (&[1; 16 << 10], Refusal::TooLarge),
    ];
    for (bundle, refusal) in cases {
        assert_eq!(handheld.offer(bundle, Digest::of(bundle)), Reply::Refused(refusal));
    }
    let stray = Request::Stage(u32::MAX, Chunk::from_array([1; 9]));
    assert_eq!(handheld.ask(stray), Reply::Refused(Refusal::TooLarge));
    // A volume of 99 shows only when the item is tried.
    let loud = [7, 0, 1, 2, 99, 0, 0, 0, 0];
    assert_eq!(handheld.offer(&loud, Digest::of(&loud)), Reply::Asking);
    let reply = replace(Digest::of(&loud), &mut handheld.console, &mut handheld.store);
    assert_eq!(reply, Reply::Refused(Refusal::Unreadable));
    assert_eq!(handheld.store.flash().contents(), (Found::Save, old));

    let mut newer = Handheld::on(Flash::holding(another_programs_map(&[(0, b"\x09lob")])));
    assert_eq!(newer.ask(Request::Backup(0)), Reply::Refused(Refusal::OwnSaveIsNewer));
    assert_eq!(newer.offer(&good, Digest::of(&good)), Reply::Refused(Refusal::OwnSaveIsNewer));
}

fn entries(bytes: &[u8]) -> Vec<Entry> {
    let mut entries = Vec::new();
    read_log(bytes, |logged| {
        if let Logged::Line(Line::Entry(entry)) = logged {
            entries.push(entry);
        }
    });
    entries
}

#[test]
fn a_reader_that_keeps_up_gets_all_of_a_long_game_and_a_late_one_gets_its_start() {
    let mut handheld = Handheld::on(Flash::blank());
    let edge = |count: u64| Edge {
        at_ms: 400 * count,
        button: Button::ALL[count as usize % 8],
        down: count % 3 == 1,
    };
    let played: Vec<Entry> = (0..20_000).map(edge).map(Entry::Edge).collect();
    let mut followed = Vec::new();
    handheld.log.start(None);
    for burst in played.chunks(250) {
        burst.iter().for_each(|&entry| handheld.log.write(Line::Entry(entry)));
        handheld.read_log(&mut followed);
    }
    assert_eq!(entries(&followed), played);
    let mut late = Vec::new();
    handheld.read_log(&mut late);
    // An edge is four bytes.
    assert_eq!(entries(&late), played[..LOG_HEAD_BYTES as usize / 4]);
}

#[test]
fn the_longest_message_is_found_after_any_noise() {
    let mut random = SplitMix64::seed_from_u64(1);
    let bytes = Chunk::from_array([0xFF; CHUNK_BYTES]);
    let message =
        Message { tag: u32::MAX, body: Reply::Log { bytes, length: u32::MAX, now_ms: u64::MAX } };
    let mut decoder = Decoder::default();
    for length in 0..600 {
        let noise: Vec<u8> = (0..length).map(|_| random.next_u32() as u8).collect();
        read_log(&noise, |_| {});
        let stream = noise.into_iter().chain(message.frame());
        assert_eq!(stream.filter_map(|byte| decoder.push(byte)).last().as_ref(), Some(&message));
    }
}
