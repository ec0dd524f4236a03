//! A USB serial port. It passes requests to the game and replies back, and does all the waiting for the host.

use core::fmt::Write;

use embassy_executor::{SendSpawner, Spawner};
use embassy_futures::join::join;
use embassy_rp::Peri;
use embassy_rp::peripherals::USB;
use embassy_rp::usb::Driver;
use embassy_sync::blocking_mutex::raw::ThreadModeRawMutex;
use embassy_sync::channel::Channel;
use embassy_sync::signal::Signal;
use embassy_usb::class::cdc_acm::{CdcAcmClass, Receiver, Sender, State};
use embassy_usb::{Builder, Config, UsbDevice};
use lob_core::usb::{Decoder, Message, Reply, Request, USB_IDS, USB_SERIAL_PREFIX};
use static_cell::StaticCell;

use crate::Irqs;

const PACKET_BYTES: usize = 64;
/// The most that is sent in one packet. Being short, it ends a transfer, so the host passes it on at
/// once. Over 50 bytes, a packet to a Raspberry Pi 4 could lock an RP2040's controller: erratum E15.
const SENT_BYTES: usize = 48;

type Usb = Driver<'static, USB>;

pub static REQUESTS: Channel<ThreadModeRawMutex, Message<Request>, 1> = Channel::new();
static REPLY: Signal<ThreadModeRawMutex, Message<Reply>> = Signal::new();

/// Queues a reply, and returns at once. An earlier reply that the host has not taken is replaced.
pub fn reply(tag: u32, body: Reply) {
    REPLY.signal(Message { tag, body });
}

/// What the USB stack borrows for good.
struct Buffers {
    serial_number: heapless::String<19>,
    descriptors: [u8; 128],
    capabilities: [u8; 32],
    control: [u8; PACKET_BYTES],
}

/// `urgent` must be above the game, since a host allows only 2 ms for a new address to be taken.
pub fn start(usb: Peri<'static, USB>, unique_id: u64, urgent: SendSpawner, spawner: Spawner) {
    static BUFFERS: StaticCell<Buffers> = StaticCell::new();
    static STATE: StaticCell<State<'static>> = StaticCell::new();
    let Buffers { serial_number, descriptors, capabilities, control } = BUFFERS.init(Buffers {
        serial_number: heapless::String::new(),
        descriptors: [0; _],
        capabilities: [0; _],
        control: [0; _],
    });
    // Windows takes two devices with one serial number for the same device.
    _ = write!(serial_number, "{USB_SERIAL_PREFIX}{unique_id:016X}");
    let mut config = Config::new(USB_IDS.0, USB_IDS.1);
    config.product = Some("Lob");
    config.serial_number = Some(serial_number);
    // This is in mA, and lets a board with a cell charge it.
    config.max_power = 500;
    let driver = Driver::new(usb, Irqs);
    let mut builder = Builder::new(driver, config, descriptors, capabilities, &mut [], control);
    let port = CdcAcmClass::new(&mut builder, STATE.init(State::new()), PACKET_BYTES as u16);
    urgent.spawn(defmt::unwrap!(answer_control_requests(Device(builder.build())).ok()));
    spawner.spawn(defmt::unwrap!(serve(port).ok()));
}

struct Device(UsbDevice<'static, Usb>);

// SAFETY: the device shares only the line settings and their waker with the port, which never looks at them.
unsafe impl Send for Device {}

#[embassy_executor::task]
async fn answer_control_requests(mut device: Device) {
    device.0.run().await
}

/// This takes turns with the game, so no amount of traffic can hold a frame up.
#[embassy_executor::task]
async fn serve(port: CdcAcmClass<'static, Usb>) {
    let (sender, receiver) = port.split();
    join(receive(receiver), send(sender)).await;
}

async fn receive(mut port: Receiver<'static, Usb>) {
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

async fn send(mut port: Sender<'static, Usb>) {
    loop {
        let frame = REPLY.wait().await.frame();
        for packet in frame.chunks(SENT_BYTES) {
            _ = port.write_packet(packet).await;
        }
    }
}
