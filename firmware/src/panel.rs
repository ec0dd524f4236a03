//! The ST7789 panel. The game draws strips into a ring, and DMA sends each as it is ready.

use embassy_executor::SendSpawner;
use embassy_rp::gpio::{AnyPin, Level, Output};
use embassy_rp::peripherals::DMA_CH0;
use embassy_rp::spi::{self, Blocking, Phase, Polarity, Spi};
use embassy_rp::{Peri, bind_interrupts, dma, pac};
use embassy_sync::blocking_mutex::raw::CriticalSectionRawMutex;
use embassy_sync::zerocopy_channel::{Channel, Receiver, Sender};
use embassy_time::Timer;
use lob_core::SCREEN_SIZE;
use static_cell::{ConstStaticCell, StaticCell};

use crate::boards::PanelBus;

pub const STRIP_ROWS: usize = 40;
/// Four strips are 10 ms on the wire, which is how long the game may think without stalling it.
const RING: usize = 4;

const SLEEP_OUT: u8 = 0x11;
const NORMAL_MODE: u8 = 0x13;
const INVERT: u8 = 0x21;
const DISPLAY_ON: u8 = 0x29;
const COLUMNS: u8 = 0x2A;
const ROWS: u8 = 0x2B;
const WRITE: u8 = 0x2C;
const ORIENTATION: u8 = 0x36;
const PIXEL_FORMAT: u8 = 0x3A;
const RGB565: u8 = 0x55;
/// First and last, high byte first. The controller has 320 rows, and the glass shows 240.
const WHOLE_GLASS: [u8; 4] = [0, 0, 0, SCREEN_SIZE as u8 - 1];

pub struct Strip {
    pub top: usize,
    pub pixels: [u16; SCREEN_SIZE * STRIP_ROWS],
}

pub type Strips = Sender<'static, CriticalSectionRawMutex, Strip>;

pub struct Wiring {
    pub bus: Spi<'static, PanelBus, Blocking>,
    /// The same bus's registers and DMA request. embassy's driver only sends bytes.
    pub registers: pac::spi::Spi,
    pub request: pac::dma::vals::TreqSel,
    pub dma: Peri<'static, DMA_CH0>,
    pub chip_select: Peri<'static, AnyPin>,
    pub data_command: Peri<'static, AnyPin>,
    pub reset: Peri<'static, AnyPin>,
    pub backlight: Peri<'static, AnyPin>,
    /// The value for the MADCTL register.
    pub orientation: u8,
}

bind_interrupts!(struct Irqs {
    DMA_IRQ_0 => dma::InterruptHandler<DMA_CH0>;
});

/// The panel's top speed, in mode 3. Mode 0 idles for two clocks a word, which would fill the frame.
pub fn bus_config() -> spi::Config {
    let mut config = spi::Config::default();
    config.frequency = 62_500_000;
    config.polarity = Polarity::IdleHigh;
    config.phase = Phase::CaptureOnSecondTransition;
    config
}

struct Panel {
    _bus: Spi<'static, PanelBus, Blocking>,
    registers: pac::spi::Spi,
    request: pac::dma::vals::TreqSel,
    dma: dma::Channel<'static>,
    chip_select: Output<'static>,
    data_command: Output<'static>,
    reset: Output<'static>,
    backlight: Output<'static>,
}

/// Wakes the panel, and returns where to put strips. They must come in order, in whole frames.
pub async fn start(wiring: Wiring, spawner: SendSpawner) -> Strips {
    static STRIPS: ConstStaticCell<[Strip; RING]> =
        ConstStaticCell::new([const { Strip { top: 0, pixels: [0; _] } }; RING]);
    static CHANNEL: StaticCell<Channel<CriticalSectionRawMutex, Strip>> = StaticCell::new();

    let mut panel = Panel {
        _bus: wiring.bus,
        registers: wiring.registers,
        request: wiring.request,
        dma: dma::Channel::new(wiring.dma, Irqs),
        backlight: Output::new(wiring.backlight, Level::Low),
        chip_select: Output::new(wiring.chip_select, Level::High),
        data_command: Output::new(wiring.data_command, Level::High),
        reset: Output::new(wiring.reset, Level::Low),
    };
    panel.wake(wiring.orientation).await;
    let (sender, receiver) = CHANNEL.init(Channel::new(STRIPS.take())).split();
    spawner.spawn(defmt::unwrap!(stream(panel, receiver).ok()));
    sender
}

#[embassy_executor::task]
async fn stream(mut panel: Panel, mut strips: Receiver<'static, CriticalSectionRawMutex, Strip>) {
    // The panel's memory is random at power-on, so nothing is shown until a frame is in it.
    panel.send_frame(&mut strips).await;
    panel.command(DISPLAY_ON, &[]);
    Timer::after_millis(20).await;
    panel.backlight.set_high();
    loop {
        panel.send_frame(&mut strips).await;
    }
}

impl Panel {
    async fn wake(&mut self, orientation: u8) {
        // In mode 3 the clock may rest low until the first byte, so send one that nobody hears.
        self.write(0);
        Timer::after_millis(10).await;
        self.reset.set_high();
        Timer::after_millis(125).await;
        self.command(SLEEP_OUT, &[]);
        Timer::after_millis(120).await;
        self.command(PIXEL_FORMAT, &[RGB565]);
        self.command(ORIENTATION, &[orientation]);
        // On both boards' glass, "inverted" is the right way round.
        self.command(INVERT, &[]);
        self.command(NORMAL_MODE, &[]);
        Timer::after_millis(10).await;
        self.command(COLUMNS, &WHOLE_GLASS);
        self.command(ROWS, &WHOLE_GLASS);

        // From here on a word is a pixel, which halves the gaps on the wire and needs no byte
        // swap. A command is then a no-op byte followed by itself.
        self.deselect();
        self.registers.cr1().modify(|control| control.set_sse(false));
        self.registers.cr0().modify(|control| control.set_dss(16 - 1));
        self.registers.cr1().modify(|control| control.set_sse(true));
        self.write(0);
    }

    async fn send_frame(&mut self, strips: &mut Receiver<'static, CriticalSectionRawMutex, Strip>) {
        loop {
            let strip = strips.receive().await;
            let is_last = strip.top + STRIP_ROWS == SCREEN_SIZE;
            if strip.top == 0 {
                // Starting afresh each frame means that a lost bit spoils one frame at most.
                self.command(WRITE, &[]);
            }
            let data = self.registers.dr().as_ptr().cast::<u16>();
            // SAFETY: the strip stays borrowed until the transfer ends, and `data` is the bus's
            // own data register, paced by its own request line.
            unsafe { self.dma.write(&raw const strip.pixels[..], data, self.request, false) }.await;
            strips.receive_done();
            if is_last {
                return;
            }
        }
    }

    /// Leaves the panel selected, and expecting data.
    fn command(&mut self, command: u8, parameters: &[u8]) {
        self.deselect();
        self.data_command.set_low();
        self.chip_select.set_low();
        self.write(command);
        self.drain();
        self.data_command.set_high();
        parameters.iter().for_each(|&parameter| self.write(parameter));
    }

    fn deselect(&mut self) {
        self.drain();
        self.chip_select.set_high();
        // The panel needs 40 ns to notice.
        cortex_m::asm::delay(8);
    }

    fn write(&mut self, word: u8) {
        while !self.registers.sr().read().tnf() {}
        self.registers.dr().write(|register| register.set_data(word.into()));
    }

    /// A finished DMA transfer leaves up to eight words queued. No pin may move until they are out.
    fn drain(&mut self) {
        while self.registers.sr().read().bsy() {}
    }
}
