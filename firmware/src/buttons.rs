//! Stamps every edge with its time, in an interrupt, so that a slow frame cannot lengthen a press.

use core::cell::RefCell;

use embassy_executor::SendSpawner;
use embassy_rp::gpio::{Input, Pull};
use embassy_sync::blocking_mutex::CriticalSectionMutex;
use embassy_sync::blocking_mutex::raw::CriticalSectionRawMutex;
use embassy_sync::signal::Signal;
use embassy_time::Instant;
use lob_board::Pin;
use lob_core::{Button, Edge, EdgeQueue};

use crate::pins;

static EDGES: CriticalSectionMutex<RefCell<EdgeQueue>> =
    CriticalSectionMutex::new(RefCell::new(EdgeQueue::new()));

/// Which button last went down, and when.
pub static PRESSED: Signal<CriticalSectionRawMutex, (Button, Instant)> = Signal::new();

pub fn start(pins: [Pin; Button::ALL.len()], spawner: SendSpawner) {
    for (button, pin) in Button::ALL.into_iter().zip(pins) {
        let mut input = pins::input(pin, Pull::Up);
        input.set_schmitt(true);
        spawner.spawn(defmt::unwrap!(watch(button, input).ok()));
    }
}

/// Takes the oldest edge, if it came before `deadline`. The edge's time is on the chip's clock.
pub fn pop_before(deadline: Instant) -> Option<Edge> {
    EDGES.lock(|edges| edges.borrow_mut().pop_before(deadline.as_millis()))
}

/// Queues one button's edges. It waits on levels and not on edges, so a change during the last
/// one's handling is not missed.
#[embassy_executor::task(pool_size = Button::ALL.len())]
async fn watch(button: Button, mut input: Input<'static>) {
    let record = |down| {
        let edge = Edge { at_ms: Instant::now().as_millis(), button, down };
        EDGES.lock(|edges| edges.borrow_mut().push(edge));
    };
    // The pull-up needs a moment, and a button held from power-on is not a press.
    input.wait_for_high().await;
    loop {
        input.wait_for_low().await;
        record(true);
        PRESSED.signal((button, Instant::now()));
        input.wait_for_high().await;
        record(false);
    }
}
