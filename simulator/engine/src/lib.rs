//! One [`Console`] as a WebAssembly module that imports nothing. `docs/engines.md` has the interface.
//!
//! Arguments and results are whole numbers. Text, saved items and a tick's output go through the
//! [`buffer`]. Frozen engines are never rebuilt, so add exports freely and change none.

use std::cell::RefCell;

use lob_core::save::SECTOR_BYTES;
use lob_core::stages::Stage;
use lob_core::{
    Battery, Button, Console, CourseCode, Date, Edge, GameId, ImportError, RULES, SCREEN_SIZE,
    Start, Tone, UnknownId,
};

/// No saved item is larger than a sector.
const BUFFER_BYTES: usize = SECTOR_BYTES as usize;

struct State {
    console: Box<Console>,
    buffer: Vec<u8>,
    pixels: Vec<u16>,
    stage_text: Vec<u8>,
}

thread_local! {
    static STATE: RefCell<State> = RefCell::new(State {
        console: Box::new(Console::new(0)),
        buffer: vec![0; BUFFER_BYTES],
        pixels: vec![0; SCREEN_SIZE * SCREEN_SIZE],
        stage_text: Vec::new(),
    });
}

fn with_console<T>(action: impl FnOnce(&mut Console) -> T) -> T {
    STATE.with_borrow_mut(|state| action(&mut state.console))
}

/// Lends the console and the buffer's first `length` bytes.
fn with_bytes<T>(length: usize, action: impl FnOnce(&mut Console, &[u8]) -> T) -> T {
    STATE.with_borrow_mut(|state| {
        action(&mut state.console, &state.buffer[..length.min(BUFFER_BYTES)])
    })
}

/// Puts bytes in the buffer, and returns how many.
fn give(bytes: &[u8]) -> usize {
    STATE.with_borrow_mut(|state| state.buffer[..bytes.len()].copy_from_slice(bytes));
    bytes.len()
}

/// Reads the words that follow `game` in a replay.
fn read_round(words: &[u8]) -> Option<(GameId, Option<Start<'_>>, Option<CourseCode>)> {
    let mut words: Vec<&str> = str::from_utf8(words).ok()?.split(' ').collect();
    let mut course = None;
    if let [_, .., "course", code] = words[..] {
        course = Some(CourseCode::parse(code)?);
        words.truncate(words.len() - 2);
    }
    let start = match words[1..] {
        [] => None,
        ["mode", id] => Some(Start::Mode(id)),
        ["stage", id] => Some(Start::Stage(id)),
        _ => return None,
    };
    Some((GameId::from_name(words[0])?, start, course))
}

/// Starts a round, or returns `None` if there is no such round.
fn start(console: &mut Console, words: &[u8], is_demo: bool) -> Option<()> {
    let (game, start, course) = read_round(words)?;
    course.into_iter().for_each(|course| console.set_course(course));
    match start {
        None if is_demo => console.demo(game),
        None => console.play(game),
        Some(start) if is_demo => console.demo_from(game, start).ok()?,
        Some(start) => console.play_from(game, start).ok()?,
    }
    Some(())
}

/// Puts an error's message in the buffer, and returns its length, which is 0 if there was no error.
fn give_error(outcome: Result<(), impl ToString>) -> usize {
    outcome.err().map_or(0, |error| give(error.to_string().as_bytes()))
}

/// The number of this engine's rules.
#[unsafe(no_mangle)]
pub extern "C" fn rules() -> u32 {
    RULES
}

/// The address of the buffer, which has 4,096 bytes and never moves.
#[unsafe(no_mangle)]
pub extern "C" fn buffer() -> *mut u8 {
    STATE.with_borrow_mut(|state| state.buffer.as_mut_ptr())
}

/// Replaces the console with a new one, at its title and at time zero.
#[unsafe(no_mangle)]
pub extern "C" fn reset(seed: u64) {
    with_console(|console| *console = Console::new(seed));
}

/// Takes the saved item in the buffer. Returns 0, or 1 if it is from a newer release, or 2 if it is damaged.
#[unsafe(no_mangle)]
pub extern "C" fn import_item(length: usize) -> u32 {
    match with_bytes(length, Console::import) {
        Ok(()) => 0,
        Err(ImportError::Newer) => 1,
        Err(ImportError::Damaged) => 2,
    }
}

/// Puts a saved item in the buffer, counting from 0. Returns its length, which is 0 past the last.
#[unsafe(no_mangle)]
pub extern "C" fn export_item(index: usize) -> usize {
    let mut items = Vec::new();
    with_console(|console| console.export(|item| items.push(item.to_vec())));
    items.get(index).map_or(0, |item| give(item))
}

/// Goes straight into what the buffer names, such as `hop mode sprint`. Returns whether it exists.
#[unsafe(no_mangle)]
pub extern "C" fn play(length: usize) -> bool {
    with_bytes(length, |console, words| start(console, words, false).is_some())
}

/// Lets the CPU play what the buffer names. Returns whether it exists.
#[unsafe(no_mangle)]
pub extern "C" fn demo(length: usize) -> bool {
    with_bytes(length, |console, words| start(console, words, true).is_some())
}

/// Opens a link to the round that the buffer names. Returns 0, or the length of an error's message.
#[unsafe(no_mangle)]
pub extern "C" fn open_round(length: usize) -> usize {
    give_error(with_bytes(length, |console, words| {
        let (game, start, course) = read_round(words).ok_or(UnknownId)?;
        console.open_round(game, start, course)
    }))
}

/// Opens the challenge or the turn in the buffer. Returns 0, or the length of an error's message.
#[unsafe(no_mangle)]
pub extern "C" fn open_link(length: usize) -> usize {
    give_error(with_bytes(length, Console::open_link))
}

/// [`Console::set_date`]. A date that does not exist is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn set_date(year: i32, month: u32, day: u32) {
    if let Some(date) = Date::new(year, month as u8, day as u8) {
        with_console(|console| console.set_date(date));
    }
}

/// Adds the buffer's bytes to the text of a stage, which may be longer than the buffer.
#[unsafe(no_mangle)]
pub extern "C" fn add_stage_text(length: usize) {
    STATE.with_borrow_mut(|state| {
        state.stage_text.extend(&state.buffer[..length.min(BUFFER_BYTES)])
    });
}

/// Plays the stage whose text has been added, under the id in the buffer. Returns whether it is valid.
#[unsafe(no_mangle)]
pub extern "C" fn play_stage(length: usize) -> bool {
    let text = STATE.with_borrow_mut(|state| std::mem::take(&mut state.stage_text));
    with_bytes(length, |console, id| {
        let stage = Stage::read(&String::from_utf8_lossy(id), &String::from_utf8_lossy(&text)).ok();
        stage.is_some_and(|stage| console.play_stage(&stage).is_ok())
    })
}

/// Takes an edge of a button, by its place in [`Button::ALL`], and returns its time as taken.
/// Any other number is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn input(at_ms: u64, button: usize, down: u32) -> u64 {
    let Some(&button) = Button::ALL.get(button) else { return at_ms };
    with_console(|console| console.input(Edge { at_ms, button, down: down != 0 }).at_ms)
}

/// [`Console::hide_firmware`].
#[unsafe(no_mangle)]
pub extern "C" fn hide_firmware() {
    with_console(Console::hide_firmware);
}

/// [`Console::pause`].
#[unsafe(no_mangle)]
pub extern "C" fn pause() {
    with_console(Console::pause);
}

/// [`Console::sleep`].
#[unsafe(no_mangle)]
pub extern "C" fn sleep() {
    with_console(Console::sleep);
}

/// [`Console::erase`].
#[unsafe(no_mangle)]
pub extern "C" fn erase() {
    with_console(|console| console.erase(console.erasures().saturating_add(1)));
}

/// [`Console::set_battery`].
#[unsafe(no_mangle)]
pub extern "C" fn set_battery(millivolts: u32, is_charging: u32) {
    let millivolts = millivolts.try_into().unwrap_or(u16::MAX);
    let battery = Battery { millivolts, is_charging: is_charging != 0 };
    with_console(|console| console.set_battery(battery));
}

/// Shows the text in the buffer over everything.
#[unsafe(no_mangle)]
pub extern "C" fn announce(length: usize, seconds: u32) {
    let seconds = seconds.try_into().unwrap_or(u8::MAX);
    with_bytes(length, |console, text| console.announce(&String::from_utf8_lossy(text), seconds));
}

/// Plays a sixtieth of a second, puts its output in the buffer, and returns the output's length.
#[unsafe(no_mangle)]
pub extern "C" fn tick() -> usize {
    let output = with_console(Console::tick);
    let word = |tone: Option<Tone>, last: u8| {
        let [hz_low, hz_high] = tone.map_or(0, |tone| tone.hz).to_le_bytes();
        [hz_low, hz_high, tone.map_or(0, |tone| tone.volume), last]
    };
    let [red, green, blue] = output.led;
    let flags = u8::from(output.checksum.is_some())
        | u8::from(output.is_time_to_save) << 1
        | u8::from(output.wants_bootloader) << 2;
    let words = [
        word(output.tone, output.brightness),
        [red, green, blue, flags],
        output.checksum.unwrap_or(0).to_le_bytes(),
        word(output.backing[0], 0),
        word(output.backing[1], 0),
    ];
    give(words.as_flattened())
}

/// [`Console::now_ms`].
#[unsafe(no_mangle)]
pub extern "C" fn now_ms() -> u64 {
    with_console(|console| console.now_ms())
}

/// [`Console::next_tick_ms`].
#[unsafe(no_mangle)]
pub extern "C" fn next_tick_ms() -> u64 {
    with_console(|console| console.next_tick_ms())
}

/// Draws the screen, and returns the address of its RGB565 pixels, row by row from the top.
#[unsafe(no_mangle)]
pub extern "C" fn draw() -> *const u16 {
    STATE.with_borrow_mut(|state| {
        state.console.draw_rows(0, &mut state.pixels);
        state.pixels.as_ptr()
    })
}

/// Puts the screen's name in the buffer, and returns its length.
#[unsafe(no_mangle)]
pub extern "C" fn screen() -> usize {
    give(with_console(|console| console.screen()).as_bytes())
}

/// [`Console::score`].
#[unsafe(no_mangle)]
pub extern "C" fn score() -> u32 {
    with_console(|console| console.score())
}

/// [`Console::stars`], or -1.
#[unsafe(no_mangle)]
pub extern "C" fn stars() -> i32 {
    with_console(|console| console.stars().map_or(-1, i32::from))
}

/// [`Console::checksum`].
#[unsafe(no_mangle)]
pub extern "C" fn checksum() -> u32 {
    with_console(|console| console.checksum())
}
