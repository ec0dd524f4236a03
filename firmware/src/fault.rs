//! What happens when the impossible does: say where, and start again.

use cortex_m::peripheral::SCB;
use cortex_m_rt::{ExceptionFrame, exception};

/// Time for a probe to read the last line: a tenth of a second.
const LAST_WORDS_CYCLES: u32 = 12_500_000;

#[panic_handler]
fn panic(info: &core::panic::PanicInfo<'_>) -> ! {
    cortex_m::interrupt::disable();
    let (file, line) = info.location().map_or(("?", 0), |place| (place.file(), place.line()));
    defmt::error!("panic at {=str}:{=u32}", file, line);
    restart()
}

#[exception]
unsafe fn HardFault(frame: &ExceptionFrame) -> ! {
    defmt::error!("fault at {=u32:#010x}", frame.pc());
    restart()
}

fn restart() -> ! {
    cortex_m::asm::delay(LAST_WORDS_CYCLES);
    SCB::sys_reset()
}
