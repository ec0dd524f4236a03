//! Lob on an RP2040 or RP2350 handheld.
//!
//! Four levels of priority share one core. Buttons are highest, so that an edge is timed within
//! microseconds. The panel is next, so that the wire is never idle for want of a DMA start. Then come
//! the speaker and USB's set-up, which cannot wait for a frame. The game and the serial port take
//! turns with what is left, and the processor sleeps when all are waiting.

#![no_std]
#![no_main]

mod battery;
mod board;
mod bus;
mod buttons;
#[cfg(feature = "rp2040")]
mod divider;
mod fault;
mod game;
mod glass;
mod host;
mod lights;
mod load;
mod notice;
mod panel;
mod pins;
mod pwm;
mod refresh;
mod sound;
mod storage;
mod strips;
mod usb;
mod watchdog;

use core::future::poll_fn;
use core::pin::pin;

use defmt_rtt as _;
use embassy_executor::{InterruptExecutor, Spawner};
use embassy_rp::clocks::ClockConfig;
use embassy_rp::config::Config;
use embassy_rp::gpio::Level;
use embassy_rp::interrupt::{InterruptExt, Priority};
use embassy_rp::peripherals::{DMA_CH0, DMA_CH1, USB};
use embassy_rp::{bind_interrupts, dma, interrupt};
use embassy_time::Instant;
use lob_core::Console;
use lob_core::runner::{FrameMeter, Pacer, Runner};
use static_cell::StaticCell;

use crate::battery::Gauge;
use crate::game::Handheld;
use crate::host::HandheldHost;
use crate::lights::Lights;
use crate::sound::Sound;
use crate::storage::Storage;

/// The RP2040's stock speed. The RP2350 is slowed to it, because the panel's 62.5 MHz must be half.
const SYSTEM_HZ: u32 = 125_000_000;

static BUTTON_EXECUTOR: InterruptExecutor = InterruptExecutor::new();
static PANEL_EXECUTOR: InterruptExecutor = InterruptExecutor::new();
static SOUND_AND_USB_EXECUTOR: InterruptExecutor = InterruptExecutor::new();

#[interrupt]
unsafe fn SWI_IRQ_0() {
    // SAFETY: this is the interrupt that the executor was started on.
    load::count_as_busy(|| unsafe { BUTTON_EXECUTOR.on_interrupt() })
}

#[interrupt]
unsafe fn SWI_IRQ_1() {
    // SAFETY: this is the interrupt that the executor was started on.
    load::count_as_busy(|| unsafe { PANEL_EXECUTOR.on_interrupt() })
}

#[interrupt]
unsafe fn SWI_IRQ_2() {
    // SAFETY: this is the interrupt that the executor was started on.
    load::count_as_busy(|| unsafe { SOUND_AND_USB_EXECUTOR.on_interrupt() })
}

bind_interrupts!(struct Irqs {
    DMA_IRQ_0 => dma::InterruptHandler<DMA_CH0>, dma::InterruptHandler<DMA_CH1>;
    USBCTRL_IRQ => embassy_rp::usb::InterruptHandler<USB>;
});

defmt::timestamp!("{=u64:us}", Instant::now().as_micros());

/// Makes the console at run time. As a static's first value, its tens of KiB of zeros would be kept
/// in flash.
#[inline(never)]
fn new_console() -> &'static mut Console {
    static CONSOLE: StaticCell<Console> = StaticCell::new();
    CONSOLE.init_with(|| Console::new(0))
}

#[embassy_executor::main]
async fn main(spawner: Spawner) {
    let clocks = defmt::unwrap!(ClockConfig::system_freq(SYSTEM_HZ).ok());
    let chip = embassy_rp::init(Config::new(clocks));
    let Some(board) = board::wiring() else {
        defmt::error!("this image is for no board: make one with `cargo xtask firmware`");
        watchdog::enter_bootloader()
    };
    let froze = watchdog::start();
    defmt::info!("start lob {=str} on {=str}", env!("CARGO_PKG_VERSION"), board.name);
    interrupt::IO_IRQ_BANK0.set_priority(Priority::P0);
    interrupt::SWI_IRQ_0.set_priority(Priority::P1);
    interrupt::DMA_IRQ_0.set_priority(Priority::P2);
    interrupt::SWI_IRQ_1.set_priority(Priority::P2);
    interrupt::USBCTRL_IRQ.set_priority(Priority::P3);
    interrupt::SWI_IRQ_2.set_priority(Priority::P3);
    let sound_and_usb = SOUND_AND_USB_EXECUTOR.start(interrupt::SWI_IRQ_2);
    board.held_high.iter().for_each(|&pin| pins::hold(pin, Level::High));
    let mut lights = Lights::new(&board.lamps);
    let sound = Sound::start(board.sound, chip.DMA_CH1, sound_and_usb);

    // The save is read while the panel wakes, which is mostly waiting.
    let mut strips =
        panel::start(board.display, chip.DMA_CH0, PANEL_EXECUTOR.start(interrupt::SWI_IRQ_1));
    let console = new_console();
    let mut flash = storage::Region::new(chip.FLASH);
    let unique_id = flash.unique_id();
    let mut storage = Storage::open(flash, console);
    let needs_rewrite = storage.needs_rewrite();
    let crash = fault::report(console, froze);
    // SAFETY: this is the only call.
    let log = unsafe { host::start_log(crash.as_deref()) };
    panel::READY.wait().await;
    if needs_rewrite {
        notice::show(&notice::PREPARING, &mut strips, &mut lights).await;
        storage.rewrite(console);
    }
    buttons::start(board.buttons, BUTTON_EXECUTOR.start(interrupt::SWI_IRQ_0));
    usb::start(chip.USB, unique_id, sound_and_usb, spawner);
    let gauge = board.battery.map(|battery| Gauge::new(battery, chip.ADC));
    let runner =
        Runner::start(HandheldHost { storage, pacer: Pacer::starting(0, 0), log }, console);
    let meter = FrameMeter::default();
    let mut handheld = Handheld { console, runner, strips, lights, sound, gauge, meter };
    let mut game = pin!(handheld.run());
    poll_fn(|context| load::count_as_busy(|| game.as_mut().poll(context))).await
}
