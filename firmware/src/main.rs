//! Lob on an RP2040 handheld.
//!
//! Three levels of priority share one core. Buttons are highest, so that an edge is timed within
//! microseconds. The panel is next, so that the wire is never idle for want of a DMA start. The
//! game has what is left, and the processor sleeps when all three are waiting.

#![no_std]
#![no_main]

mod boards;
mod buttons;
mod fault;
mod game;
mod panel;
mod piezo;

use defmt_rtt as _;
use embassy_executor::{InterruptExecutor, Spawner};
use embassy_rp::interrupt;
use embassy_rp::interrupt::{InterruptExt, Priority};
use embassy_time::Instant;

static BUTTON_EXECUTOR: InterruptExecutor = InterruptExecutor::new();
static PANEL_EXECUTOR: InterruptExecutor = InterruptExecutor::new();

#[interrupt]
unsafe fn SWI_IRQ_0() {
    // SAFETY: this is the interrupt that the executor was started on.
    unsafe { BUTTON_EXECUTOR.on_interrupt() }
}

#[interrupt]
unsafe fn SWI_IRQ_1() {
    // SAFETY: this is the interrupt that the executor was started on.
    unsafe { PANEL_EXECUTOR.on_interrupt() }
}

defmt::timestamp!("{=u64:us}", Instant::now().as_micros());

#[embassy_executor::main]
async fn main(_spawner: Spawner) {
    let board = boards::wire(embassy_rp::init(Default::default()));
    interrupt::IO_IRQ_BANK0.set_priority(Priority::P0);
    interrupt::SWI_IRQ_0.set_priority(Priority::P1);
    interrupt::DMA_IRQ_0.set_priority(Priority::P2);
    interrupt::SWI_IRQ_1.set_priority(Priority::P2);

    let strips = panel::start(board.panel, PANEL_EXECUTOR.start(interrupt::SWI_IRQ_1)).await;
    let epoch = Instant::now();
    defmt::info!("start lob {=str} on {=str}", env!("CARGO_PKG_VERSION"), boards::NAME);
    buttons::start(board.buttons, epoch, BUTTON_EXECUTOR.start(interrupt::SWI_IRQ_0));
    game::run(strips, board.piezo, epoch).await
}
