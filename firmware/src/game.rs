//! The main loop: edges in, a tick, and a frame out.
//!
//! The log's lines are a replay's, so a game on the handheld can be played again on a desktop.

use embassy_rp::clocks::RoscRng;
use embassy_time::{Duration, Instant, Timer};
use lob_core::{Console, RULES, SCREEN_SIZE};
use static_cell::ConstStaticCell;

use crate::buttons;
use crate::panel::{STRIP_ROWS, Strips};
use crate::piezo::Piezo;

/// When late it skips drawing, never ticks. But it draws after this many, however late it is.
const MOST_TICKS_A_FRAME: u32 = 8;

static CONSOLE: ConstStaticCell<Console> = ConstStaticCell::new(Console::new(0));

pub async fn run(mut strips: Strips, mut piezo: Option<Piezo>, epoch: Instant) -> ! {
    let console = CONSOLE.take();
    let due = |console: &Console| epoch + Duration::from_millis(console.next_tick_ms());
    let mut is_seeded = false;
    loop {
        for top in (0..SCREEN_SIZE).step_by(STRIP_ROWS) {
            let strip = strips.send().await;
            strip.top = top;
            console.draw_rows(top, &mut strip.pixels);
            strips.send_done();
        }
        Timer::at(due(console)).await;
        for _ in 0..MOST_TICKS_A_FRAME {
            while let Some(edge) = buttons::pop_before(console.next_tick_ms()) {
                if !core::mem::replace(&mut is_seeded, true) {
                    seed(console, edge.at_ms);
                }
                let edge = console.input(edge);
                let way = if edge.down { "down" } else { "up" };
                defmt::info!("{=u64} {=str} {=str}", edge.at_ms, edge.button.name(), way);
            }
            let output = console.tick();
            if let Some(checksum) = output.checksum {
                defmt::info!("{=u64} checksum {=u32:08x}", console.now_ms(), checksum);
            }
            if let Some(piezo) = &mut piezo {
                piezo.play(output.tone);
            }
            if Instant::now() < due(console) {
                break;
            }
        }
    }
}

/// The ring oscillator's bits are only roughly random, so the time of the first press is mixed in.
fn seed(console: &mut Console, first_press_ms: u64) {
    let seed = u64::from(RoscRng.next_u32()) ^ first_press_ms;
    console.set_seed(seed);
    defmt::info!("seed {=u64}", seed);
    defmt::info!("rules {=u32}", RULES);
}
