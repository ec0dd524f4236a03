//! Reading the window's events, and giving each its time on the game's clock.

use std::time::Instant;

use lob::Session;
use lob_core::runner::Pacer;
use lob_core::{Edge, Keyboard};
use sdl2::clipboard::ClipboardUtil;
use sdl2::controller::GameController;
use sdl2::event::{Event, WindowEvent};
use sdl2::keyboard::{Keycode, Scancode};
use sdl2::{EventPump, GameControllerSubsystem, Sdl};

use super::controls::{Controls, is_shortcut, keyboard, toggles_full_screen};

pub struct Input {
    events: EventPump,
    clipboard: ClipboardUtil,
    controls: Controls,
    /// `None` where the system has no support for gamepads.
    gamepads: Option<GameControllerSubsystem>,
    /// A gamepad sends events only while it is held open.
    open_gamepads: Vec<GameController>,
    opened: Instant,
    pacer: Pacer,
    pub wants_to_quit: bool,
    pub wants_full_screen: bool,
    /// The window has been uncovered or resized, so what was drawn in it is gone.
    pub needs_redraw: bool,
}

impl Input {
    pub fn new(sdl: &Sdl, wants_full_screen: bool) -> Result<Self, String> {
        Ok(Self {
            events: sdl.event_pump()?,
            clipboard: sdl.video()?.clipboard(),
            controls: Controls::default(),
            gamepads: sdl.game_controller().ok(),
            open_gamepads: Vec::new(),
            opened: Instant::now(),
            pacer: Pacer::starting(0, 0),
            wants_to_quit: false,
            wants_full_screen,
            needs_redraw: true,
        })
    }

    /// The keyboard, unless the player is using a gamepad.
    pub fn keyboard_in_use(&self) -> Option<Keyboard> {
        (!self.controls.is_gamepad_in_use).then(keyboard)
    }

    /// Handles the events that have come, without waiting.
    pub fn listen(&mut self, session: &mut Session) {
        while let Some(event) = self.events.poll_event() {
            self.handle(&event, session);
        }
    }

    /// Handles events as they come, until the next tick is due.
    pub fn wait_for_tick(&mut self, session: &mut Session) {
        loop {
            self.listen(session);
            let wait_ms = session.next_tick_ms().saturating_sub(self.game_ms(session));
            if wait_ms == 0 {
                return;
            }
            if let Some(event) = self.events.wait_event_timeout(wait_ms as u32) {
                self.handle(&event, session);
            }
        }
    }

    /// Whether to play a tick now. If not, it is time to draw.
    pub fn take_tick(&mut self, session: &mut Session) -> bool {
        // A press that is still waiting would otherwise miss its tick.
        self.listen(session);
        self.pacer.take_tick(session.next_tick_ms(), self.elapsed_ms())
    }

    fn handle(&mut self, event: &Event, session: &mut Session) {
        match *event {
            Event::Quit { .. } => self.wants_to_quit = true,
            Event::Window { win_event: WindowEvent::FocusLost, .. } => session.pause(),
            Event::Window { .. } => self.needs_redraw = true,
            Event::KeyDown { scancode: Some(key), keymod, repeat: false, .. }
                if toggles_full_screen(key, keymod) =>
            {
                self.wants_full_screen ^= true
            }
            Event::KeyDown { scancode: Some(Scancode::F12), repeat: false, .. } => {
                session.take_screenshot()
            }
            Event::KeyDown { keycode: Some(key), keymod, repeat: false, .. }
                if is_shortcut(key, keymod, Keycode::C) =>
            {
                self.copy_link(session)
            }
            Event::KeyDown { keycode: Some(key), keymod, repeat: false, .. }
                if is_shortcut(key, keymod, Keycode::V) =>
            {
                session.paste(&self.clipboard.clipboard_text().unwrap_or_default())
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
        for (button, down) in self.controls.follow(event) {
            let at_ms = self.game_ms(session);
            session.push(Edge { at_ms, button, down });
        }
    }

    pub fn copy_link(&self, session: &mut Session) {
        session.copy_link(|text| self.clipboard.set_clipboard_text(text));
    }

    fn elapsed_ms(&self) -> u64 {
        self.opened.elapsed().as_millis() as u64
    }

    /// The present time by the game's clock, which does not count a stall such as a laptop's sleep.
    fn game_ms(&mut self, session: &Session) -> u64 {
        let now_ms = self.elapsed_ms();
        if self.pacer.has_stalled(session.next_tick_ms(), now_ms) {
            self.pacer = Pacer::starting(session.next_tick_ms(), now_ms);
        }
        self.pacer.game_ms(now_ms)
    }
}
