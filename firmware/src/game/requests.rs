//! Doing what `lob log`, `lob backup` and `lob restore` ask.

use embassy_futures::select::{Either3, select3};
use embassy_time::{Duration, Instant, Timer};
use lob_core::usb::{CONFIRM_SECONDS, Digest, Message, Refusal, Reply, Request};
use lob_core::{Button, Notice};

use super::Handheld;
use crate::{buttons, notice, usb, watchdog};

/// A press of A is ignored for this long after the question, since it was meant for the game.
const READING_TIME: Duration = Duration::from_millis(700);
/// Time for the host to take the last reply, before a restart takes the port away.
const LAST_REPLY_TIME: Duration = Duration::from_millis(250);

impl Handheld {
    /// Answers a request from USB. Returns whether the game was stopped to ask the player.
    pub(super) async fn serve(&mut self, request: Message<Request>) -> bool {
        let Message { tag, body } = request;
        if matches!(body, Request::Stage(0, _)) {
            // No press can be timed while the flash is written.
            self.runner.pause();
        }
        let host = self.runner.host();
        let reply = lob_core::usb::answer(&body, host.log, self.console, host.storage.store());
        let is_asking = reply == Reply::Asking;
        usb::reply(tag, reply);
        if is_asking && let Request::Replace(digest) | Request::Merge(digest) = body {
            let is_merge = matches!(body, Request::Merge(_));
            match self
                .confirm(if is_merge { &notice::ASK_MERGE } else { &notice::ASK_REPLACE })
                .await
            {
                Ok(()) => self.restore(tag, digest, is_merge).await,
                Err(refusal) => usb::reply(tag, Reply::Refused(refusal)),
            }
        }
        is_asking
    }

    async fn confirm(&mut self, question: &Notice) -> Result<(), Refusal> {
        self.silence();
        // To the game this is a sleep, so the press that ends it does nothing else.
        self.runner.sleep(self.console);
        notice::show(question, &mut self.strips, &mut self.lights).await;
        let asked = Instant::now();
        while asked.elapsed() < Duration::from_secs(CONFIRM_SECONDS) {
            watchdog::feed();
            let nap = Timer::after_millis(500);
            match select3(buttons::PRESSED.wait(), usb::REQUESTS.receive(), nap).await {
                Either3::First((Button::A, at)) if at > asked + READING_TIME => return Ok(()),
                Either3::First((Button::B, at)) if at > asked => return Err(Refusal::Declined),
                Either3::Second(other) => usb::reply(other.tag, Reply::Refused(Refusal::Busy)),
                _ => {}
            }
        }
        Err(Refusal::TimedOut)
    }

    async fn restore(&mut self, tag: u32, digest: Digest, is_merge: bool) -> ! {
        notice::show(&notice::RESTORING, &mut self.strips, &mut self.lights).await;
        if let Some(store) = self.runner.host().storage.store() {
            let restore = if is_merge { lob_core::usb::merge } else { lob_core::usb::replace };
            usb::reply(tag, restore(digest, self.console, store));
        }
        watchdog::feed();
        Timer::after(LAST_REPLY_TIME).await;
        watchdog::restart()
    }
}
