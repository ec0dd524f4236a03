//! Runs a shipped UF2 on the emulated handheld in `tests/handheld`, and decodes its log.

pub mod saves;
#[cfg(unix)]
mod serial;

use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use base64::prelude::*;
use defmt_decoder::Table;
use lob_board::{Board, Wiring};
use serde::{Deserialize, Serialize};

#[cfg(unix)]
pub use self::serial::Cable;
use crate::picture::Picture;
use crate::profile::{self, Cost};
use crate::script::{self, Edge};
use crate::{built, repository};

/// The boards that most tests run on.
pub const BOARDS: [&str; 2] = ["picosystem", "pico-lcd13"];

/// Every RP2040 board runs the same code. The PicoSystem follows its panel's refresh, and the others do
/// not. Of those the Picopad is the slowest, since it also mixes sound.
pub const SLOWEST_BOARDS: [&str; 2] = [BOARDS[0], PICOPAD];

/// The board with a wide panel and a speaker.
pub const PICOPAD: &str = "picopad";
/// The board with an RP2350. Its emulator's times mean little.
pub const PICO_2: &str = "pico2-lcd13";

/// What can be made to go wrong with the main loop.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Failure {
    /// It loops for ever.
    Hang,
    /// It uses up the stack.
    Overflow,
    /// It goes to this address.
    Jump(u32),
}

/// A program on the USB host that sends the same request as fast as it can.
#[derive(Serialize)]
pub struct Flood {
    /// The request's bytes, which must fit in one packet.
    pub request: Vec<u8>,
    /// When the program stops reading the replies.
    pub reads_until_ms: f64,
}

/// A board, as the emulator is told of it.
#[derive(Serialize)]
struct EmulatedBoard {
    chip: &'static str,
    #[serde(flatten)]
    wiring: Wiring,
}

/// What to do to a handheld. Times are milliseconds from power-on.
#[derive(Serialize)]
pub struct Scenario {
    board: EmulatedBoard,
    uf2: PathBuf,
    /// Whether the UF2 is copied to the board before it starts.
    pub loads_uf2: bool,
    /// A file that holds the flash, before the run and after it. The run ends in a power cut.
    pub flash: Option<PathBuf>,
    /// What happens on the buttons' pins.
    pub edges: Vec<Edge>,
    /// Keep the first visible frame that ends after each of these times.
    pub pictures: Vec<f64>,
    /// A place on the screen whose colour is kept for every frame.
    pub watched_pixel: Option<(usize, usize)>,
    /// When to stop.
    pub end_ms: f64,
    /// Whether the times of the edges, pictures, end, profile and skipping are on the game's clock.
    pub is_on_game_clock: bool,
    /// How often the panel refreshes, if not at the rate that its registers give.
    pub refresh_hz: Option<f64>,
    /// Whether the panel's tearing-effect (TE) signal is connected, on a board that has a pin for it.
    pub has_te: bool,
    /// When the charger's status pin changes, and whether it goes high.
    pub charger_pin: Vec<(f64, bool)>,
    /// From when and until when the speaker is recorded.
    pub listens_ms: Option<(f64, f64)>,
    /// A program that floods the USB port. Without one the host is still plugged in, but the port is closed.
    pub flood: Option<Flood>,
    /// With a cable, the file that gives the emulator its orders.
    control: Option<PathBuf>,
    /// Whether the USB host loses the first packet each way, by starting their toggles again.
    pub clears_usb_halts: bool,
    /// When the USB cable is plugged in.
    pub usb_plugged_ms: f64,
    /// When the cell changes, to how many millivolts, and whether it is charging.
    pub battery: Vec<(f64, u16, bool)>,
    /// When the chip's timer leaps ahead, and by how many microseconds.
    pub timer_jumps: Vec<(f64, u64)>,
    /// When something goes wrong, and what.
    pub failure: Option<(f64, Failure)>,
    /// When the probe asks the log to block, and then stops reading it.
    pub unplug_ms: Option<f64>,
    /// When to start counting cycles by function.
    pub profile_ms: Option<f64>,
    /// The spans of time in which the game plays on and no frame is drawn, which is far quicker.
    pub skips: Vec<(f64, f64)>,
    /// The address of the function that draws.
    draw_address: u64,
    #[serde(skip)]
    scratch: Option<tempfile::NamedTempFile>,
}

/// A whole frame's trip along the wire.
#[derive(Deserialize)]
pub struct Frame {
    /// When its first command was sent.
    pub start_ms: f64,
    /// When its last pixel arrived.
    pub end_ms: f64,
    /// How long the processor had been awake by then, in all.
    pub busy_ms: f64,
    /// How long the backlight's pin had been high by then, in all.
    pub lit_ms: f64,
    /// How long after the panel's last TE pulse it started.
    pub after_mark_ms: Option<f64>,
    /// Whether the panel and its backlight were on.
    pub visible: bool,
    /// The watched pixel, as RGB565.
    pub pixel: Option<u16>,
    picture: Option<String>,
}

/// What a handheld did.
#[derive(Deserialize)]
pub struct Run {
    faults: Vec<String>,
    logs: Vec<String>,
    /// A line for each message, after its time in seconds by the chip's timer.
    #[serde(skip)]
    pub log: String,
    /// Every frame sent.
    pub frames: Vec<Frame>,
    /// When the piezo's pin went high.
    pub piezo_rises_ms: Vec<f64>,
    /// When each erase or write of the flash began and ended.
    pub flash_writes_ms: Vec<(f64, f64)>,
    /// When the panel was put to sleep.
    pub panel_sleeps_ms: Vec<f64>,
    /// When the firmware was stopped, and by `watchdog` or `bootloader`. After the watchdog it starts again.
    pub endings: Vec<(f64, String)>,
    /// How long the LED's red, green and blue were lit.
    pub led_ms: Vec<f64>,
    /// The share of each 40 microseconds for which the speaker's pin was high.
    pub speaker: Vec<f64>,
    /// The ids and the serial number that the USB host found.
    pub usb_device: Option<String>,
    /// How much a [`Flood`] read.
    pub usb_bytes_read: usize,
    glass: String,
    /// The most stack that was used, in bytes.
    pub deepest_stack: u32,
    /// How far the chip's timer had leapt ahead, by the end.
    #[serde(skip)]
    pub timer_ahead_ms: f64,
    profile: Vec<Cost>,
    #[serde(skip)]
    elf: Vec<u8>,
}

impl Scenario {
    /// A time from power-on by which the title is showing.
    pub const TITLE_MS: f64 = 400.0;

    /// Follows a [`script::edges`] from the moment that the title is up, and stops at its end.
    pub fn new(board: &str, presses: &str) -> Self {
        Self::on(Board::named(board).expect(board), presses)
    }

    /// The same on any board whose firmware has been built.
    pub fn on(board: Board, presses: &str) -> Self {
        let (edges, end_ms) = script::edges(Self::TITLE_MS, presses);
        let uf2 = built(&format!("target/lob-{}.uf2", board.name()));
        let elf = std::fs::read(uf2.with_extension("elf")).unwrap();
        let draw_address = profile::address_of(&elf, "Console>::draw_rows");
        Self {
            board: EmulatedBoard { chip: board.chip.key(), wiring: board.wiring },
            uf2,
            loads_uf2: true,
            flash: None,
            edges,
            pictures: Vec::new(),
            watched_pixel: None,
            skips: Vec::new(),
            draw_address,
            scratch: None,
            end_ms,
            is_on_game_clock: false,
            refresh_hz: None,
            has_te: true,
            charger_pin: Vec::new(),
            listens_ms: None,
            flood: None,
            control: None,
            clears_usb_halts: false,
            usb_plugged_ms: 0.0,
            battery: Vec::new(),
            timer_jumps: Vec::new(),
            failure: None,
            unplug_ms: None,
            profile_ms: None,
        }
    }

    /// Puts these bytes at the start of the save's flash.
    pub fn with_save(mut self, region: &[u8]) -> Self {
        const SAVE_OFFSET: usize = 0x10_0000;
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, [&vec![0xFF; SAVE_OFFSET], region].concat()).unwrap();
        self.flash = Some(file.path().into());
        self.scratch = Some(file);
        self
    }

    /// Skips the drawing from the title on, except just before each picture and the end. It is for
    /// tests that do not measure the frames.
    pub fn draw_only_pictures(&mut self) -> &mut Self {
        // These allow for one whole frame before a picture, and for the one that is kept.
        const BEFORE_MS: f64 = 55.0;
        const AFTER_MS: f64 = 35.0;
        let mut from_ms = Self::TITLE_MS;
        for &picture_ms in self.pictures.iter().chain([&self.end_ms]) {
            if picture_ms - BEFORE_MS > from_ms {
                self.skips.push((from_ms, picture_ms - BEFORE_MS));
            }
            from_ms = from_ms.max(picture_ms + AFTER_MS);
        }
        self
    }

    /// The ELF file that the UF2 was made from.
    pub fn elf(&self) -> Vec<u8> {
        std::fs::read(self.uf2.with_extension("elf")).unwrap()
    }

    /// Runs the emulator. Panics if the firmware did anything that would break a real board.
    pub fn run(&self) -> Run {
        let (mut node, _scenario) = self.start(Stdio::piped());
        if self.is_on_game_clock {
            self.tell_clock_zero(&mut node);
        }
        self.finish(node)
    }

    /// Reads the log of the start-up from the emulator, and answers with when the game's clock was zero.
    fn tell_clock_zero(&self, node: &mut Child) {
        // The emulator says no more until it has the answer, so the buffer takes only this line.
        let mut line = String::new();
        BufReader::new(node.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let log = decode(&self.elf(), &BASE64_STANDARD.decode(line.trim_end()).unwrap());
        let zero_ms = epochs_ms(&log).next().expect("it never started");
        write!(node.stdin.take().unwrap(), "{zero_ms}").unwrap();
    }

    fn start(&self, input: Stdio) -> (Child, tempfile::NamedTempFile) {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, serde_json::to_vec(self).unwrap()).unwrap();
        let node = Command::new("node")
            .arg(repository("tests/handheld/run.mjs"))
            .arg(file.path())
            .stdin(input)
            .stdout(Stdio::piped())
            .spawn();
        (node.expect("cannot run node"), file)
    }

    fn finish(&self, node: Child) -> Run {
        let output = node.wait_with_output().unwrap();
        assert!(output.status.success(), "the emulator failed");
        let mut run: Run = serde_json::from_slice(&output.stdout).unwrap();
        run.elf = self.elf();
        run.timer_ahead_ms = self.timer_jumps.iter().map(|jump| jump.1 as f64 / 1000.0).sum();
        run.log = run
            .logs
            .iter()
            .map(|log| decode(&run.elf, &BASE64_STANDARD.decode(log).unwrap()))
            .collect();
        // A restore ends in a restart, after which the firmware reports no crash.
        let may_restart = self.control.is_some() && !run.log.contains("restarted after");
        let has_crashed = self.failure.is_none()
            && !may_restart
            && run.endings.iter().any(|(_, by)| by == "watchdog");
        assert!(
            run.faults.is_empty() && !has_crashed,
            "{}: {:#?}\n{}",
            self.board.wiring.name,
            run.faults,
            run.log
        );
        run
    }
}

fn decode(elf: &[u8], bytes: &[u8]) -> String {
    let table = Table::parse(elf).unwrap().expect("the firmware has no defmt table");
    let mut decoder = table.new_stream_decoder();
    decoder.received(bytes);
    let mut log = String::new();
    while let Ok(frame) = decoder.decode() {
        log += &format!("{} {}\n", frame.display_timestamp().unwrap(), frame.display_message());
    }
    log
}

/// Each time, from power-on, at which a log says that the game's clock was zero.
fn epochs_ms(log: &str) -> impl Iterator<Item = f64> {
    let number = |text: &str| text.split(' ').next().unwrap().parse().unwrap();
    log.split("clock zero is ").skip(1).map(number)
}

impl Run {
    /// The frames that were kept, in order.
    pub fn pictures(&self) -> impl Iterator<Item = (&Frame, Picture)> {
        self.frames.iter().filter_map(|frame| {
            let bytes = BASE64_STANDARD.decode(frame.picture.as_ref()?).unwrap();
            Some((
                frame,
                Picture::from_rgb565(bytes.as_chunks().0.iter().copied().map(u16::from_le_bytes)),
            ))
        })
    }

    /// The whole screen as RGB565, with a wide panel's margins. It is taken at the end, or before a cable's first tap.
    pub fn glass(&self) -> Vec<u16> {
        let bytes = BASE64_STANDARD.decode(&self.glass).unwrap();
        bytes.as_chunks().0.iter().copied().map(u16::from_le_bytes).collect()
    }

    /// When the game's clock was zero, from power-on. It moves after a stall: this is the last.
    pub fn epoch_ms(&self) -> f64 {
        epochs_ms(&self.log).last().expect("it never started") - self.timer_ahead_ms
    }

    /// When the game's clock was zero, before any stall moved it.
    pub fn first_epoch_ms(&self) -> f64 {
        epochs_ms(&self.log).next().expect("it never started")
    }

    /// The log as `lob from-log` makes it a replay, cut off at this time on the game's clock.
    pub fn replay(&self, end_ms: u64) -> String {
        let is_in_time = |line: &&str| {
            line.split(' ').next().unwrap().parse::<u64>().map_or(true, |at_ms| at_ms <= end_ms)
        };
        let replay = lob::replay_from_log(&self.log, Some(self.logs.len())).unwrap();
        format!(
            "{}\n{end_ms} end\n",
            replay.lines().filter(is_in_time).collect::<Vec<_>>().join("\n")
        )
    }

    /// The frames that a player saw, from this time on.
    pub fn frames_from(&self, from_ms: f64) -> &[Frame] {
        &self.frames[self
            .frames
            .iter()
            .position(|frame| frame.visible && frame.end_ms >= from_ms)
            .unwrap()..]
    }

    /// What each function cost from `profile_ms` on, the one with the most cycles first.
    pub fn profile(&self) -> Vec<(String, Cost)> {
        profile::by_function(&self.elf, &self.profile)
    }
}
