//! A USB serial port. It passes requests to the game and replies back, and does all the waiting for the host.

use embassy_executor::Spawner;
use embassy_futures::join::join3;
use embassy_rp::Peri;
use embassy_rp::peripherals::USB;
use embassy_rp::usb::Driver;
use embassy_sync::blocking_mutex::raw::ThreadModeRawMutex;
use embassy_sync::channel::Channel;
use embassy_sync::signal::Signal;
use embassy_usb::class::cdc_acm::{CdcAcmClass, Receiver, Sender, State};
use embassy_usb::{Builder, Config};
use lob_core::usb::{Decoder, Message, Reply, Request, USB_IDS, USB_SERIAL_NUMBER};

use crate::Irqs;

const PACKET_BYTES: usize = 64;

pub static REQUESTS: Channel<ThreadModeRawMutex, Message<Request>, 1> = Channel::new();
static REPLY: Signal<ThreadModeRawMutex, Message<Reply>> = Signal::new();

/// Queues a reply, and returns at once. An earlier reply that the host has not taken is replaced.
pub fn reply(tag: u32, body: Reply) {
    REPLY.signal(Message { tag, body });
}

pub fn start(usb: Peri<'static, USB>, spawner: Spawner) {
    spawner.spawn(defmt::unwrap!(serve(usb).ok()));
}

#[embassy_executor::task]
async fn serve(usb: Peri<'static, USB>) {
    let mut config = Config::new(USB_IDS.0, USB_IDS.1);
    config.product = Some("Lob");
    config.serial_number = Some(USB_SERIAL_NUMBER);
    // This is in mA, and lets a board with a cell charge it.
    config.max_power = 500;
    let mut descriptors = [0; 128];
    let mut capabilities = [0; 32];
    let mut control = [0; PACKET_BYTES];
    let mut state = State::new();
    let driver = Driver::new(usb, Irqs);
    let mut builder =
        Builder::new(driver, config, &mut descriptors, &mut capabilities, &mut [], &mut control);
    let (sender, receiver) =
        CdcAcmClass::new(&mut builder, &mut state, PACKET_BYTES as u16).split();
    join3(builder.build().run(), receive(receiver), send(sender)).await;
}

async fn receive<'a>(mut port: Receiver<'a, Driver<'a, USB>>) {
    let mut decoder = Decoder::default();
    let mut packet = [0; PACKET_BYTES];
    loop {
        port.wait_connection().await;
        let length = port.read_packet(&mut packet).await.unwrap_or(0);
        for &byte in &packet[..length] {
            if let Some(request) = decoder.push(byte) {
                REQUESTS.send(request).await;
            }
        }
        // Otherwise a host that never stops writing could keep the game from its turn.
        embassy_futures::yield_now().await;
    }
}

async fn send<'a>(mut port: Sender<'a, Driver<'a, USB>>) {
    loop {
        let frame = REPLY.wait().await.frame();
        // A short packet ends a transfer, so the host passes each on at once.
        for packet in frame.chunks(PACKET_BYTES - 1) {
            _ = port.write_packet(packet).await;
        }
    }
}
