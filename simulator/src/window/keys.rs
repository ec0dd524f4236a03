//! The keyboard as a handheld's buttons.

use lob_core::Button;
use sdl2::event::Event;
use sdl2::keyboard::Scancode;

/// Keys go by their place on the keyboard, so WASD is the same shape in any layout.
fn button_for(key: Scancode) -> Option<Button> {
    Some(match key {
        Scancode::Up | Scancode::W => Button::Up,
        Scancode::Down | Scancode::S => Button::Down,
        Scancode::Left | Scancode::A => Button::Left,
        Scancode::Right | Scancode::D => Button::Right,
        Scancode::Space | Scancode::Z | Scancode::Return | Scancode::KpEnter => Button::A,
        Scancode::X | Scancode::Backspace => Button::B,
        Scancode::C => Button::X,
        Scancode::P | Scancode::Escape => Button::Y,
        _ => return None,
    })
}

/// The keys that are down.
#[derive(Default)]
pub struct Keys(Vec<Scancode>);

impl Keys {
    /// The button that this event moves, and whether down. A button is down while any of its keys
    /// is, so key repeat and a second key for the same button do nothing.
    pub fn follow(&mut self, event: &Event) -> Option<(Button, bool)> {
        let (key, down) = match *event {
            Event::KeyDown { scancode, .. } => (scancode?, true),
            Event::KeyUp { scancode, .. } => (scancode?, false),
            _ => return None,
        };
        let button = button_for(key)?;
        let was_down = self.holds(button);
        self.0.retain(|&held| held != key);
        self.0.extend(down.then_some(key));
        (self.holds(button) != was_down).then_some((button, down))
    }

    fn holds(&self, button: Button) -> bool {
        self.0.iter().any(|&key| button_for(key) == Some(button))
    }
}
