//! The game as the page sees it. `page/app/game.js` is the other side of this interface.
//!
//! Bytes come in through `inbox`. A function that answers with bytes leaves them at `outbox` and
//! returns their length, or else leaves a message there and returns minus its length. Times are the
//! page's, in milliseconds.

#![cfg(target_arch = "wasm32")]

mod frozen;
mod handheld;
mod imports;
mod player;
mod save;
mod timing;
mod viewer;

use std::cell::RefCell;

use anyhow::Result;
use lob_core::{Button, Date, Keyboard, RULES};
use lob_host::failure::describe;
use lob_host::link::{self, Link};
use lob_host::replay::LARGEST_FILE_KIB;
use lob_host::save::{has_header, summary, total_stars, would_replace_a_round};

use crate::handheld::Handheld;

thread_local! {
    static HANDHELD: RefCell<Handheld> = RefCell::new(Handheld::new());
    static INBOX: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static OUTBOX: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

fn with_handheld<T>(action: impl FnOnce(&mut Handheld) -> T) -> T {
    HANDHELD.with_borrow_mut(action)
}

fn give(bytes: impl Into<Vec<u8>>) -> isize {
    let bytes = bytes.into();
    let length = bytes.len();
    OUTBOX.set(bytes);
    length as isize
}

fn answer(outcome: Result<impl Into<Vec<u8>>>) -> isize {
    match outcome {
        Ok(bytes) => give(bytes),
        Err(error) => -give(describe(&error)),
    }
}

/// Makes room for the next call's bytes, and returns its address.
#[unsafe(no_mangle)]
pub extern "C" fn inbox(length: usize) -> *mut u8 {
    INBOX.set(vec![0; length]);
    INBOX.with_borrow_mut(|bytes| bytes.as_mut_ptr())
}

/// The address of the last answer.
#[unsafe(no_mangle)]
pub extern "C" fn outbox() -> *const u8 {
    OUTBOX.with_borrow(|bytes| bytes.as_ptr())
}

/// Starts a new game on the stored save. Answers `save`, `nothing`, `damaged` or `newer`.
#[unsafe(no_mangle)]
pub extern "C" fn power_on(seed: u32) -> isize {
    give(with_handheld(|handheld| handheld.power_on(seed.into())))
}

fn inbox_text() -> String {
    String::from_utf8_lossy(&INBOX.take()).into_owned()
}

/// Answers `yes` if the inbox has a link. If it has none, that is an error where one `is_expected`.
#[unsafe(no_mangle)]
pub extern "C" fn has_link(is_expected: u32) -> isize {
    let text = inbox_text();
    let link = if is_expected != 0 { Link::read(&text).map(Some) } else { Link::find(&text) };
    answer(link.map(|link| link.map_or("", |_| "yes")))
}

/// Opens the link in the inbox. If only an earlier release can show it, it answers with a replay that does.
#[unsafe(no_mangle)]
pub extern "C" fn open_link() -> isize {
    answer(Link::read(&inbox_text()).and_then(|link| {
        with_handheld(|handheld| handheld.player.open(&link))?;
        let is_earlier = link.footage()?.is_some_and(|footage| footage.rules < RULES);
        if is_earlier { link.replay() } else { Ok(String::new()) }
    }))
}

/// Takes the date where the player is.
#[unsafe(no_mangle)]
pub extern "C" fn set_date(year: i32, month: u32, day: u32) {
    if let Some(date) = Date::new(year, month as u8, day as u8) {
        with_handheld(|handheld| handheld.player.set_date(date));
    }
}

/// Plays a stage. The inbox has its file's name, of this many bytes, and then the file.
#[unsafe(no_mangle)]
pub extern "C" fn play_stage(name_length: usize) -> isize {
    let inbox = INBOX.take();
    let (name, file) = inbox.split_at(name_length.min(inbox.len()));
    answer(
        with_handheld(|it| it.player.play_stage(&String::from_utf8_lossy(name), file)).map(|()| ""),
    )
}

/// Answers with what to send a friend, given the page's address in the inbox. It is empty outside a round.
#[unsafe(no_mangle)]
pub extern "C" fn message() -> isize {
    let address = inbox_text();
    give(with_handheld(|it| link::message(&it.player.console, &address)).unwrap_or_default())
}

/// Whether the player has asked to share, since the last call.
#[unsafe(no_mangle)]
pub extern "C" fn take_share_request() -> bool {
    with_handheld(|handheld| handheld.player.console.take_share_request())
}

/// Takes an edge of a button, by its place in [`Button::ALL`].
#[unsafe(no_mangle)]
pub extern "C" fn input(at_ms: f64, button: usize, down: u32) {
    if let Some(&button) = Button::ALL.get(button) {
        with_handheld(|handheld| handheld.input(at_ms as u64, button, down != 0));
    }
}

/// Makes prompts name a keyboard's keys. The inbox has the characters on those for A, B, X and Y. If it
/// has anything else, prompts name the buttons.
#[unsafe(no_mangle)]
pub extern "C" fn set_keyboard() {
    let printed: Vec<char> = inbox_text().chars().collect();
    with_handheld(|handheld| handheld.keyboard = printed.try_into().ok().map(Keyboard::new));
}

/// Pauses the player's game, cancels a charge and saves, all at once.
#[unsafe(no_mangle)]
pub extern "C" fn pause() {
    with_handheld(Handheld::pause);
}

/// Plays the ticks that are due. Answers with the screen as RGBA, or with nothing if none was due.
#[unsafe(no_mangle)]
pub extern "C" fn frame(now_ms: f64) -> isize {
    answer(with_handheld(|handheld| handheld.frame(now_ms as u64)))
}

/// Answers with the sound since the last call, as 32-bit floats at 48 kHz.
#[unsafe(no_mangle)]
pub extern "C" fn samples() -> isize {
    give(with_handheld(Handheld::take_samples))
}

/// Answers with the screen's brightness, and the LED's red, green and blue.
#[unsafe(no_mangle)]
pub extern "C" fn lights() -> isize {
    give(with_handheld(|handheld| handheld.lights()))
}

/// Answers with the name of what is on the screen.
#[unsafe(no_mangle)]
pub extern "C" fn screen() -> isize {
    answer(with_handheld(|handheld| handheld.engine().screen()))
}

/// Answers with a replay of all that has been played since [`power_on`].
#[unsafe(no_mangle)]
pub extern "C" fn recording() -> isize {
    give(with_handheld(|handheld| handheld.player.recording()))
}

/// Answers with the player's save, as the desktop's file. It is empty if there is nothing in it.
#[unsafe(no_mangle)]
pub extern "C" fn save_file() -> isize {
    give(with_handheld(|handheld| handheld.player.save_file()))
}

/// Answers with a few words on what the save file in the inbox holds, if all of it can be used.
#[unsafe(no_mangle)]
pub extern "C" fn describe_save() -> isize {
    answer(save::open_whole(&INBOX.take()).map(|console| summary(&console)))
}

/// How many stars the player has.
#[unsafe(no_mangle)]
pub extern "C" fn stars() -> u32 {
    with_handheld(|handheld| total_stars(&handheld.player.console))
}

/// Merges in whatever another tab has saved.
#[unsafe(no_mangle)]
pub extern "C" fn follow_storage() {
    with_handheld(|handheld| handheld.player.follow_storage());
}

/// Whether importing the save file in the inbox would cost the player an unfinished round.
#[unsafe(no_mangle)]
pub extern "C" fn would_replace_round() -> bool {
    save::open_whole(&INBOX.take())
        .is_ok_and(|other| with_handheld(|it| would_replace_a_round(&it.player.console, &other)))
}

/// Merges the save file in the inbox into the player's.
#[unsafe(no_mangle)]
pub extern "C" fn import_save() -> isize {
    let other = save::open_whole(&INBOX.take());
    answer(other.and_then(|other| with_handheld(|it| it.player.import(&other))).map(|()| ""))
}

/// Makes the save file in the inbox the player's, and keeps a copy of the old one.
#[unsafe(no_mangle)]
pub extern "C" fn replace_save() -> isize {
    let other = save::open_whole(&INBOX.take());
    answer(other.and_then(|other| with_handheld(|it| it.player.replace(&other))).map(|()| ""))
}

/// Whether the inbox begins as a save file does.
#[unsafe(no_mangle)]
pub extern "C" fn is_save() -> bool {
    has_header(&INBOX.take())
}

/// The most that a replay may have, in MiB.
#[unsafe(no_mangle)]
pub extern "C" fn largest_file_mib() -> u32 {
    (LARGEST_FILE_KIB >> 10) as u32
}

/// Answers with the number of the rules of the replay in the inbox.
#[unsafe(no_mangle)]
pub extern "C" fn replay_rules() -> isize {
    answer(viewer::read(&INBOX.take()).map(|replay| replay.rules.to_string()))
}

/// Plays the replay in the inbox, on the page's frozen engine or on the live core.
#[unsafe(no_mangle)]
pub extern "C" fn start_replay(is_frozen: u32) -> isize {
    let viewer = viewer::Viewer::start(&INBOX.take(), is_frozen != 0);
    answer(viewer.map(|viewer| with_handheld(|handheld| handheld.watch(Some(viewer)))).map(|()| ""))
}

/// Goes back to the player's game.
#[unsafe(no_mangle)]
pub extern "C" fn stop_replay() {
    with_handheld(|handheld| handheld.watch(None));
}

/// Plays so many of the replay's ticks in each sixtieth of a second. At 0 it is paused.
#[unsafe(no_mangle)]
pub extern "C" fn set_replay_speed(speed: u32) {
    with_handheld(|handheld| handheld.viewer.iter_mut().for_each(|viewer| viewer.speed = speed));
}

/// Whether the replay has no `end` line, and so may have been cut short.
#[unsafe(no_mangle)]
pub extern "C" fn replay_lacks_end() -> bool {
    with_handheld(|it| it.viewer.as_ref().is_some_and(|viewer| viewer.playback.lacks_end()))
}

/// How much of the replay has been played, which is 1 only when it is over.
#[unsafe(no_mangle)]
pub extern "C" fn replay_progress() -> f64 {
    with_handheld(|handheld| handheld.viewer.as_ref().map_or(0.0, viewer::Viewer::progress))
}
