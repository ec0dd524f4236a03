//! What happens when the impossible does: note where, start again, and then tell the player.

use core::fmt::Write;
use core::mem::MaybeUninit;

use cortex_m_rt::{ExceptionFrame, exception};
use lob_core::Console;

use crate::watchdog;

/// Time for a probe to read the last line: a tenth of a second.
const LAST_WORDS_CYCLES: u32 = 12_500_000;
const SEAL: u64 = u64::from_be_bytes(*b"lob died");
/// What fits across the screen.
const PLACE_BYTES: usize = 30;
const SHOWN_SECONDS: u8 = 60;

#[derive(Clone, Copy)]
#[repr(C)]
struct LastWords {
    seal: u64,
    /// Padded with spaces.
    place: [u8; PLACE_BYTES],
}

/// A restart leaves RAM as it was, and start-up leaves this section alone.
#[unsafe(link_section = ".uninit.last_words")]
static mut LAST_WORDS: MaybeUninit<LastWords> = MaybeUninit::uninit();

#[panic_handler]
fn panic(info: &core::panic::PanicInfo<'_>) -> ! {
    cortex_m::interrupt::disable();
    let (file, line) = info.location().map_or(("?", 0), |place| (place.file(), place.line()));
    // The end of a path says the most. The rest of the room is for the line.
    let tail = file.get(file.len().saturating_sub(PLACE_BYTES - 6)..).unwrap_or("?");
    let tail = tail.split_once(['/', '\\']).map_or(tail, |(_, whole_names)| whole_names);
    note(format_args!("{tail}:{line}"));
    defmt::error!("panic at {=str}:{=u32}", file, line);
    restart()
}

#[exception]
unsafe fn HardFault(frame: &ExceptionFrame) -> ! {
    note(format_args!("address {:#010x}", frame.pc()));
    defmt::error!("fault at {=u32:#010x}", frame.pc());
    restart()
}

/// It comes before the log, which may be the very thing that failed.
fn note(place: core::fmt::Arguments<'_>) {
    let mut text = heapless::String::<PLACE_BYTES>::new();
    let mut words = LastWords { seal: SEAL, place: [b' '; _] };
    _ = text.write_fmt(place);
    words.place.iter_mut().zip(text.bytes()).for_each(|(kept, byte)| *kept = byte);
    // SAFETY: nothing else runs after a fault.
    unsafe { (&raw mut LAST_WORDS).write_volatile(MaybeUninit::new(words)) };
}

fn restart() -> ! {
    cortex_m::asm::delay(LAST_WORDS_CYCLES);
    watchdog::restart()
}

/// Says why the last run ended, if it did not end by the power switch.
pub fn report(console: &mut Console, froze: bool) {
    let place = (&raw mut LAST_WORDS).cast::<LastWords>();
    // SAFETY: RAM always holds some bits, any bits are valid here, and only a fault writes them.
    let words = unsafe { place.read_volatile() };
    // SAFETY: as above.
    unsafe { place.write_volatile(LastWords { seal: 0, ..words }) };
    if let (SEAL, Ok(place)) = (words.seal, str::from_utf8(words.place.trim_ascii_end())) {
        defmt::warn!("restarted after a crash at {=str}", place);
        let mut text = heapless::String::<64>::new();
        _ = write!(text, "Sorry! Lob crashed at\n{place}");
        console.announce(&text, SHOWN_SECONDS);
    } else if froze {
        defmt::warn!("restarted after a freeze");
        console.announce("Sorry! Lob froze,\nand had to restart.", SHOWN_SECONDS);
    }
}
