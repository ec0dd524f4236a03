//! The ST7789 panel: its start-up and sleep, and the DMA that sends it each band of a frame.

use core::sync::atomic::{AtomicBool, Ordering};

use embassy_executor::SendSpawner;
use embassy_rp::gpio::{Level, Output, Pull};
use embassy_rp::peripherals::DMA_CH0;
use embassy_rp::{Peri, dma};
use embassy_sync::blocking_mutex::raw::CriticalSectionRawMutex;
use embassy_sync::signal::Signal;
use embassy_time::{Duration, Instant, Timer};
use lob_board::Display;

use crate::bus::Bus;
use crate::glass::{self, WRITE};
use crate::strips::{self, Bands, Cue, Strips, TRANSFERS_PER_FRAME};
use crate::{Irqs, load, pins, refresh};

const RESET: u8 = 0x01;
const SLEEP_IN: u8 = 0x10;
const SLEEP_OUT: u8 = 0x11;
const DISPLAY_OFF: u8 = 0x28;
const DISPLAY_ON: u8 = 0x29;

/// The data sheet's wait after a reset, and between going to sleep and waking.
const SETTLING_MS: u64 = 121;
/// Twice its wait before any command, after power comes on or the panel wakes.
const COMMAND_WAIT_MS: u64 = 10;
/// A frame is on the wire for longer than this.
const FRAME_MS: u64 = 15;

/// Signalled once, when the panel can take its first frame.
pub static READY: Signal<CriticalSectionRawMutex, ()> = Signal::new();
static IS_SHOWING: AtomicBool = AtomicBool::new(false);

struct Panel {
    bus: Bus,
    dma: dma::Channel<'static>,
    reset: Option<Output<'static>>,
}

/// Whether there is a picture to light.
pub fn is_showing() -> bool {
    IS_SHOWING.load(Ordering::Relaxed)
}

/// Starts to wake the panel, and returns where to draw its frames.
pub fn start(display: Display, dma: Peri<'static, DMA_CH0>, spawner: SendSpawner) -> Strips {
    let reset = display.reset.map(|pin| pins::output(pin, Level::Low));
    let panel = Panel { bus: Bus::new(&display), dma: dma::Channel::new(dma, Irqs), reset };
    if let Some(pin) = display.te {
        spawner.spawn(defmt::unwrap!(refresh::watch(pins::input(pin, Pull::Down)).ok()));
    }
    let (strips, bands) = strips::split();
    spawner.spawn(defmt::unwrap!(stream(panel, display, bands).ok()));
    strips
}

#[embassy_executor::task]
async fn stream(mut panel: Panel, display: Display, mut bands: Bands) {
    panel.power_up(&display).await;
    READY.signal(());
    loop {
        // The panel's memory is random at power-on, so nothing is shown until a frame is in it.
        panel.send_frame(&mut bands).await;
        panel.bus.command(DISPLAY_ON, &[]);
        // By the end of another frame, the glass has been refreshed.
        while panel.send_frame(&mut bands).await {
            IS_SHOWING.store(true, Ordering::Relaxed);
        }
        IS_SHOWING.store(false, Ordering::Relaxed);
        panel.bus.command(DISPLAY_OFF, &[]);
        panel.bus.command(SLEEP_IN, &[]);
        Timer::after_millis(SETTLING_MS).await;
        bands.wait().await;
        panel.bus.command(SLEEP_OUT, &[]);
        Timer::after_millis(SETTLING_MS).await;
    }
}

impl Panel {
    async fn power_up(&mut self, display: &Display) {
        // The data sheet asks for ten microseconds of the reset pin.
        Timer::after_millis(if self.reset.is_some() { 1 } else { COMMAND_WAIT_MS }).await;
        match &mut self.reset {
            Some(pin) => pin.set_high(),
            None => self.bus.command(RESET, &[]),
        }
        Timer::after_millis(SETTLING_MS).await;
        self.bus.command(SLEEP_OUT, &[]);
        // The first frame is sent in the last of this time, since the glass is switched on after it.
        let settled = Instant::now() + Duration::from_millis(SETTLING_MS - FRAME_MS);
        Timer::after_millis(COMMAND_WAIT_MS).await;
        glass::configure(&mut self.bus, display);
        // From here on a word is a pixel, which halves the gaps on the wire and needs no byte
        // swap. A command is then a no-op byte followed by itself.
        self.bus.set_word_bits(16);
        Timer::at(settled).await;
    }

    /// Sends a frame's bands. Returns `false` if the cue is to sleep instead.
    async fn send_frame(&mut self, bands: &mut Bands) -> bool {
        for _ in 0..TRANSFERS_PER_FRAME {
            let cue = bands.next_cue().await;
            match cue {
                Cue::Sleep => return false,
                Cue::OnMark(mark) => refresh::wait_for(mark).await,
                Cue::At(start) => Timer::at(start).await,
                Cue::Next => {}
            }
            if cue != Cue::Next {
                // With a chip select, starting afresh means that a lost bit spoils one frame at most.
                self.bus.command(WRITE, &[]);
            }
            let data = self.bus.data_register();
            // SAFETY: the bands are not released until the transfer ends, and `data` is the bus's
            // own data register, paced by its own request line.
            unsafe { self.dma.write(bands.pixels(), data, self.bus.request, false) }.await;
            bands.release();
        }
        load::note_frame_end();
        true
    }
}
