//! The main loop: edges in, a tick, and a frame out.
//!
//! The log's lines are a replay's, so a game on the handheld can be played again on a desktop.

use embassy_rp::clocks::RoscRng;
use embassy_time::{Duration, Instant, Timer, with_timeout};
use lob_core::{Console, Edge, Output, RULES, SCREEN_SIZE};

use crate::battery::Gauge;
use crate::clock::Clock;
use crate::lights::Lights;
use crate::panel::{self, Cue, STRIP_ROWS, Strips};
use crate::piezo::Piezo;
use crate::storage::Storage;
use crate::{buttons, refresh, watchdog};

/// When late it skips drawing, never ticks. But it draws after this many, however late it is.
const MAX_TICKS_A_FRAME: u32 = 8;
/// Time before the panel's mark for a tick and the first strip: what they are given at the start,
/// and the least that they get as the two clocks drift.
const USUAL_LEAD: Duration = Duration::from_millis(5);
const SHORTEST_LEAD: Duration = Duration::from_millis(3);
const DIM_AFTER: Duration = Duration::from_secs(60);
const SLEEP_AFTER: Duration = Duration::from_secs(120);

pub struct Handheld {
    pub console: &'static mut Console,
    pub storage: Storage,
    pub strips: Strips,
    pub lights: Lights,
    pub piezo: Option<Piezo>,
    pub gauge: Option<Gauge>,
}

impl Handheld {
    pub async fn run(mut self) -> ! {
        defmt::info!("rules {=u32}", RULES);
        self.console.export(|item| defmt::info!("saved {=[u8]:02x}", item));
        let mut clock = self.start_clock();
        let mut mark = None;
        let mut last_press = Instant::now();
        let mut is_seeded = false;
        loop {
            watchdog::feed();
            self.read_battery();
            self.draw(mark).await;
            last_press = buttons::PRESSED.try_take().unwrap_or(last_press);
            if last_press.elapsed() >= SLEEP_AFTER {
                last_press = self.sleep().await;
            }
            if clock.has_stalled(self.console) {
                clock = self.start_clock();
            }
            mark = refresh::next_mark(mark);
            let due = clock.due(self.console);
            Timer::at(mark.map_or(due, |mark| due.min(mark - SHORTEST_LEAD))).await;
            for _ in 0..MAX_TICKS_A_FRAME {
                let due = clock.due(self.console);
                if Instant::now() < due {
                    break;
                }
                while let Some(edge) = buttons::pop_before(due) {
                    if !core::mem::replace(&mut is_seeded, true) {
                        self.seed(edge.at_ms);
                    }
                    self.input(Edge { at_ms: clock.game_ms(edge.at_ms), ..edge });
                }
                let output = self.console.tick();
                self.obey(output, last_press.elapsed() >= DIM_AFTER);
            }
        }
    }

    fn start_clock(&self) -> Clock {
        let soon = Instant::now() + USUAL_LEAD;
        Clock::starting(
            self.console,
            refresh::next_mark(Some(soon)).map_or(soon, |mark| mark - USUAL_LEAD),
        )
    }

    async fn draw(&mut self, mark: Option<Instant>) {
        for top in (0..SCREEN_SIZE).step_by(STRIP_ROWS) {
            let strip = self.strips.send().await;
            strip.cue = if top == 0 { Cue::First(mark) } else { Cue::Next };
            self.console.draw_rows(top, &mut strip.pixels);
            self.strips.send_done();
        }
    }

    /// The ring oscillator's bits are only roughly random, so the time of the first press is mixed in.
    fn seed(&mut self, first_press_ms: u64) {
        let seed = u64::from(RoscRng.next_u32()) ^ first_press_ms;
        self.console.set_seed(seed);
        defmt::info!("seed {=u64}", seed);
    }

    fn input(&mut self, edge: Edge) {
        let edge = self.console.input(edge);
        let way = if edge.down { "down" } else { "up" };
        defmt::info!("{=u64} {=str} {=str}", edge.at_ms, edge.button.name(), way);
    }

    fn read_battery(&mut self) {
        if let Some(battery) = self.gauge.as_mut().and_then(Gauge::news) {
            self.console.set_battery(battery);
            let charging = if battery.is_charging { " charging" } else { "" };
            defmt::info!(
                "{=u64} battery {=u16}{=str}",
                self.console.now_ms(),
                battery.millivolts,
                charging
            );
        }
    }

    fn obey(&mut self, output: Output, is_dim: bool) {
        if let Some(checksum) = output.checksum {
            defmt::info!("{=u64} checksum {=u32:08x}", self.console.now_ms(), checksum);
        }
        self.piezo.iter_mut().for_each(|piezo| piezo.play(output.tone));
        let backlight = if is_dim { output.brightness / 2 } else { output.brightness };
        self.lights.set(if panel::is_showing() { backlight } else { 0 }, output.led);
        if output.is_time_to_save {
            self.storage.save(self.console);
        }
        if output.wants_bootloader {
            self.go_quiet();
            watchdog::enter_bootloader();
        }
    }

    fn go_quiet(&mut self) {
        self.piezo.iter_mut().for_each(|piezo| piezo.play(None));
        self.lights.set(0, [0; 3]);
        self.storage.save(self.console);
    }

    /// Returns the time of the press that ends it.
    async fn sleep(&mut self) -> Instant {
        /// Within the watchdog's patience.
        const NAP: Duration = Duration::from_millis(1500);
        /// A wink of the LED says that it is on, and will run its battery down.
        const WINK: [(Duration, [u8; 3]); 3] =
            [(NAP, [0; 3]), (NAP, [0; 3]), (Duration::from_millis(30), [0, 0, 120])];
        self.console.sleep();
        defmt::info!("{=u64} sleep", self.console.now_ms());
        self.go_quiet();
        self.strips.send().await.cue = Cue::Sleep;
        self.strips.send_done();
        loop {
            for (length, led) in WINK {
                watchdog::feed();
                self.lights.set(0, led);
                if let Ok(press) = with_timeout(length, buttons::PRESSED.wait()).await {
                    watchdog::feed();
                    return press;
                }
            }
        }
    }
}
