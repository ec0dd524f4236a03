//! Reading the window's events, and giving each its time on the game's clock.

use std::time::{Duration, Instant};

use lob::Session;
use lob_core::Edge;
use sdl2::controller::GameController;
use sdl2::event::{Event, WindowEvent};
use sdl2::keyboard::Scancode;
use sdl2::{EventPump, GameControllerSubsystem, Sdl};

use super::keys::Keys;

/// After a longer stall, such as a laptop's sleep, the game carries on from where it was.
const LONGEST_CATCH_UP_MS: u64 = 250;

pub struct Input {
    events: EventPump,
    keys: Keys,
    /// `None` where the system has no support for them.
    gamepads: Option<GameControllerSubsystem>,
    /// A gamepad sends events only while it is held open.
    open_gamepads: Vec<GameController>,
    /// When the game's time was zero.
    epoch: Instant,
    pub wants_to_quit: bool,
    pub wants_full_screen: bool,
}

impl Input {
    pub fn new(sdl: &Sdl, wants_full_screen: bool) -> Result<Self, String> {
        Ok(Self {
            events: sdl.event_pump()?,
            keys: Keys::default(),
            gamepads: sdl.game_controller().ok(),
            open_gamepads: Vec::new(),
            epoch: Instant::now(),
            wants_to_quit: false,
            wants_full_screen,
        })
    }

    /// Takes whatever has happened, without waiting.
    pub fn listen(&mut self, session: &mut Session) {
        while let Some(event) = self.events.poll_event() {
            self.take(&event, session);
        }
    }

    /// Takes events as they come until the next tick is due, and returns the time.
    pub fn wait_for_tick(&mut self, session: &mut Session) -> u64 {
        loop {
            self.listen(session);
            let now_ms = self.now_ms(session);
            let due_ms = session.console().next_tick_ms();
            if now_ms >= due_ms {
                return now_ms;
            }
            if let Some(event) = self.events.wait_event_timeout((due_ms - now_ms) as u32) {
                self.take(&event, session);
            }
        }
    }

    fn take(&mut self, event: &Event, session: &mut Session) {
        match *event {
            Event::Quit { .. } => self.wants_to_quit = true,
            Event::Window { win_event: WindowEvent::FocusLost, .. } => session.pause(),
            Event::KeyDown { scancode: Some(Scancode::F11), repeat: false, .. } => {
                self.wants_full_screen ^= true
            }
            Event::KeyDown { scancode: Some(Scancode::F12), repeat: false, .. } => {
                session.take_screenshot()
            }
            Event::ControllerDeviceAdded { which, .. } => self
                .open_gamepads
                .extend(self.gamepads.iter().flat_map(|gamepads| gamepads.open(which))),
            Event::ControllerDeviceRemoved { which, .. } => {
                self.open_gamepads.retain(|gamepad| gamepad.instance_id() != which);
                session.pause();
            }
            _ => {}
        }
        for (button, down) in self.keys.follow(event) {
            let at_ms = self.now_ms(session);
            session.push(Edge { at_ms, button, down });
        }
    }

    fn now_ms(&mut self, session: &Session) -> u64 {
        let now_ms = self.epoch.elapsed().as_millis() as u64;
        let due_ms = session.console().next_tick_ms();
        if now_ms <= due_ms + LONGEST_CATCH_UP_MS {
            return now_ms;
        }
        self.epoch += Duration::from_millis(now_ms - due_ms);
        due_ms
    }
}
