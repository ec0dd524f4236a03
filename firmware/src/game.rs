//! The main loop: it draws a frame, waits for the panel, and has the runner play what is due.

mod requests;

use embassy_futures::select::{Either3, select3};
use embassy_time::{Duration, Instant, Timer};
use lob_core::runner::{FrameMeter, Pacer, Runner};
use lob_core::{Console, Output};

use crate::battery::Gauge;
use crate::host::HandheldHost;
use crate::lights::Lights;
use crate::sound::Sound;
use crate::strips::{Cue, Strips};
use crate::{buttons, load, panel, refresh, usb, watchdog};

/// How long before the panel's refresh mark a tick starts, to leave time for it and the first strip.
const USUAL_LEAD: Duration = Duration::from_millis(5);
/// The least that the lead may shrink to as the chip's clock drifts from the panel's.
const SHORTEST_LEAD: Duration = Duration::from_millis(3);
/// With no mark to follow, a frame is sent this long after its tick is due. A slow tick then uses
/// up the wait, and does not put its frame out of step.
const FREE_LEAD: Duration = Duration::from_micros(5500);
/// A frame that answers a button waits less. Any sooner, and the last would still be on the wire.
const ANSWER_LEAD: Duration = Duration::from_millis(4);
/// How many frames a save holds up: the one that is on the wire, and the next.
const FRAMES_HELD_UP: u8 = 2;
const DIM_AFTER: Duration = Duration::from_secs(60);
const SLEEP_AFTER: Duration = Duration::from_secs(120);

pub struct Handheld {
    pub console: &'static mut Console,
    pub runner: Runner<HandheldHost>,
    pub strips: Strips,
    pub lights: Lights,
    pub sound: Sound,
    pub gauge: Option<Gauge>,
    pub meter: FrameMeter,
}

impl Handheld {
    pub async fn run(&mut self) -> ! {
        self.start_clock();
        self.meter.skip(FRAMES_HELD_UP);
        let mut mark = None;
        let mut cue = Cue::At(Instant::now());
        let mut is_time_to_save = false;
        let mut last_press = Instant::now();
        loop {
            watchdog::feed();
            self.read_battery();
            self.strips.draw_frame(cue, &|top, pixels| self.console.draw_rows(top, pixels)).await;
            self.measure_frame();
            // After the frame, so that the press which led to it is seen first.
            if core::mem::take(&mut is_time_to_save) {
                self.runner.save(self.console);
            }
            // One request to a frame, while the last strips are still on their way.
            if let Ok(request) = usb::REQUESTS.try_receive()
                && self.serve(request).await
            {
                last_press = Instant::now();
                self.start_clock();
                self.meter.skip(FRAMES_HELD_UP);
            }
            last_press = buttons::PRESSED.try_take().map_or(last_press, |(_, at)| at);
            if last_press.elapsed() >= SLEEP_AFTER {
                last_press = self.sleep().await;
                self.meter.skip(FRAMES_HELD_UP);
            }
            let next_tick_ms = self.console.next_tick_ms();
            if self.pacer().has_stalled(next_tick_ms, Instant::now().as_millis()) {
                self.start_clock();
            }
            mark = refresh::next_mark(mark);
            let due = Instant::from_millis(self.pacer().host_ms(next_tick_ms));
            let last_start = mark.map(|mark| mark - SHORTEST_LEAD);
            Timer::at(last_start.map_or(due, |last_start| due.min(last_start))).await;
            // A tick that falls due after `last_start` is left for the next frame. Otherwise a
            // frame that is a little late would take that one too, and be very late.
            let now = Instant::now().min(last_start.unwrap_or(Instant::MAX));
            let mut lead = FREE_LEAD;
            while self.take_tick(now) {
                let output = self.runner.tick_without_saving(self.console);
                if self.console.has_new_input() {
                    lead = ANSWER_LEAD;
                }
                is_time_to_save |= output.is_time_to_save;
                self.apply_output(output, last_press.elapsed() >= DIM_AFTER);
            }
            cue = mark.map_or(Cue::At(due + lead), Cue::OnMark);
        }
    }

    fn pacer(&mut self) -> &mut Pacer {
        &mut self.runner.host().pacer
    }

    fn take_tick(&mut self, now: Instant) -> bool {
        let next_tick_ms = self.console.next_tick_ms();
        self.pacer().take_tick(next_tick_ms, now.as_millis())
    }

    fn start_clock(&mut self) {
        let soon = Instant::now() + USUAL_LEAD;
        let first = refresh::next_mark(Some(soon)).map_or(soon, |mark| mark - USUAL_LEAD);
        *self.pacer() = Pacer::starting(self.console.next_tick_ms(), first.as_millis());
        defmt::info!("clock zero is {=u64} ms", self.pacer().host_ms(0));
    }

    /// Counts the frame before the one that has just been drawn, which is still on the wire.
    fn measure_frame(&mut self) {
        if self.runner.host().storage.take_has_written() {
            self.meter.skip(FRAMES_HELD_UP);
        }
        if let Some(report) = self.meter.count(load::last_frame()) {
            self.console.set_frame_report(report);
        }
    }

    fn read_battery(&mut self) {
        if let Some(battery) = self.gauge.as_mut().and_then(Gauge::poll) {
            self.runner.set_battery(self.console, battery);
        }
    }

    fn apply_output(&mut self, output: Output, is_dim: bool) {
        self.sound.play(output.tone, output.backing);
        let backlight = if is_dim { output.brightness / 2 } else { output.brightness };
        self.lights.set(if panel::is_showing() { backlight } else { 0 }, output.led);
        if output.wants_bootloader {
            self.turn_off_outputs();
            self.runner.save(self.console);
            watchdog::enter_bootloader();
        }
    }

    fn silence(&mut self) {
        self.sound.play(None, [None; 2]);
    }

    fn turn_off_outputs(&mut self) {
        self.silence();
        self.lights.set(0, [0; 3]);
    }

    /// Sleeps with the screen off until a press, or until the host asks for a restore. Returns the
    /// time of waking.
    async fn sleep(&mut self) -> Instant {
        /// The longest wait, which is within the watchdog's timeout.
        const LONGEST_WAIT: Duration = Duration::from_millis(1500);
        /// The LED blinks, to show that the handheld is on and will run its battery down.
        const BLINK: [(Duration, [u8; 3]); 3] = [
            (LONGEST_WAIT, [0; 3]),
            (LONGEST_WAIT, [0; 3]),
            (Duration::from_millis(30), [0, 0, 120]),
        ];
        self.turn_off_outputs();
        self.runner.sleep(self.console);
        self.strips.sleep();
        loop {
            for (length, led) in BLINK {
                watchdog::feed();
                self.lights.set(0, led);
                let end = Instant::now() + length;
                loop {
                    let event =
                        select3(buttons::PRESSED.wait(), Timer::at(end), usb::REQUESTS.receive())
                            .await;
                    watchdog::feed();
                    match event {
                        Either3::First((_, at)) => return at,
                        Either3::Second(()) => break,
                        Either3::Third(request) => {
                            if self.serve(request).await {
                                return Instant::now();
                            }
                        }
                    }
                }
            }
        }
    }
}
