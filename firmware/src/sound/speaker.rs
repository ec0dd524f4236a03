//! A speaker that a transistor switches. All three voices are mixed, and DMA makes each sample a pulse's width.

use core::sync::atomic::{AtomicBool, Ordering};

use embassy_executor::SendSpawner;
use embassy_rp::peripherals::DMA_CH1;
use embassy_rp::{Peri, dma};
use embassy_sync::blocking_mutex::raw::CriticalSectionRawMutex;
use embassy_sync::signal::Signal;
use lob_board::Pin;
use lob_core::{Mixer, Tone};

use crate::pwm::Pwm;
use crate::{Irqs, SYSTEM_HZ};

/// The sample rate. There is one pulse for each sample, so this is also a tone, which must be too
/// high to hear.
const SAMPLE_RATE: u32 = 25_000;
const PERIOD: u16 = (SYSTEM_HZ / SAMPLE_RATE) as u16;
/// The samples in one DMA transfer, which last 5 ms.
const BLOCK: usize = 128;

type Notes = (Option<Tone>, [Option<Tone>; 2]);
const SILENCE: Notes = (None, [None; 2]);

static NOTES: Signal<CriticalSectionRawMutex, Notes> = Signal::new();
static WANTS_HUSH: AtomicBool = AtomicBool::new(false);
/// Whether the pin will come to rest low with no more help from the processor.
static IS_HUSHED: AtomicBool = AtomicBool::new(true);

/// Fades the sound out, does some work that stops the mixer, and fades it in again. Otherwise the pin
/// would keep its last pulse's width, which clicks.
pub fn while_hushed<T>(work: impl FnOnce() -> T) -> T {
    WANTS_HUSH.store(true, Ordering::Relaxed);
    while !IS_HUSHED.load(Ordering::Relaxed) {
        core::hint::spin_loop();
    }
    let result = work();
    WANTS_HUSH.store(false, Ordering::Relaxed);
    result
}

pub struct Speaker(Notes);

impl Speaker {
    pub fn start(pin: Pin, dma: Peri<'static, DMA_CH1>, spawner: SendSpawner) -> Self {
        spawner.spawn(defmt::unwrap!(stream(Pwm::start(pin, 1, PERIOD, false), dma).ok()));
        Self(SILENCE)
    }

    pub fn play(&mut self, tone: Option<Tone>, backing: [Option<Tone>; 2]) {
        if self.0 != (tone, backing) {
            self.0 = (tone, backing);
            NOTES.signal(self.0);
        }
    }
}

struct Pulses {
    mixer: Mixer,
    /// The DC offset added to the wave. The speaker draws current whenever the pin is high, so the
    /// offset rises only as far as the troughs need, and sinks back too slowly to hear.
    offset: i32,
    /// Whether the last block ended at no volume.
    is_faded_out: bool,
}

impl Pulses {
    #[inline(never)]
    fn fill(&mut self, widths: &mut [i16; BLOCK]) {
        self.mixer.fill(widths);
        let mut offset = self.offset;
        for width in widths.iter_mut() {
            let sample = i32::from(*width);
            offset = (offset - (offset >> 11) - 1).max(-sample).max(0);
            // All three voices at their loudest just fill the period.
            *width = (((sample + offset) * 5) >> 5).min(PERIOD.into()) as i16;
        }
        self.offset = offset;
        let was_faded_out = self.is_faded_out;
        self.is_faded_out = WANTS_HUSH.load(Ordering::Relaxed);
        if was_faded_out || self.is_faded_out {
            fade(widths, !was_faded_out, !self.is_faded_out);
        }
        // The block before this one is playing.
        IS_HUSHED.store(was_faded_out && self.is_faded_out, Ordering::Relaxed);
    }
}

fn fade(widths: &mut [i16; BLOCK], starts_loud: bool, ends_loud: bool) {
    for (done, width) in (1..).zip(widths) {
        let volume = usize::from(starts_loud) * (BLOCK - done) + usize::from(ends_loud) * done;
        *width = (*width as usize * volume / BLOCK) as i16;
    }
}

#[embassy_executor::task]
async fn stream(pwm: Pwm, dma: Peri<'static, DMA_CH1>) {
    let mut dma = dma::Channel::new(dma, Irqs);
    let mut pulses = Pulses { mixer: Mixer::new(SAMPLE_RATE), offset: 0, is_faded_out: false };
    let mut blocks = [[0; BLOCK]; 2];
    let [mut playing, mut next] = blocks.each_mut();
    let mut notes = SILENCE;
    loop {
        if notes == SILENCE && playing.iter().chain(next.iter()).all(|&width| width == 0) {
            IS_HUSHED.store(true, Ordering::Relaxed);
            notes = NOTES.wait().await;
        }
        notes = NOTES.try_take().unwrap_or(notes);
        pulses.mixer.play(notes.0, notes.1);
        core::mem::swap(&mut playing, &mut next);
        // The bus copies a half word to both of the slice's channels.
        let compare = pwm.slice().cc().as_ptr().cast::<u16>();
        let widths = &raw const playing[..] as *const [u16];
        // SAFETY: the block is left alone until the transfer ends, and `compare` is the slice's
        // own register, paced by its own request line.
        let transfer = unsafe { dma.write(widths, compare, pwm.request(), false) };
        pulses.fill(next);
        transfer.await;
    }
}
