//! The keyboard and gamepads as a handheld's buttons.

use lob_core::{Button, Keyboard};
use sdl2::controller::{Axis, Button as PadButton};
use sdl2::event::Event;
use sdl2::keyboard::{Keycode, Mod, Scancode};

/// A stick closes a direction past the first, and opens it again under the second, so it cannot flutter.
const STICK_CLOSES: i32 = 19_000;
const STICK_OPENS: i32 = 13_000;

const ALT: Mod = Mod::LALTMOD.union(Mod::RALTMOD);
/// With any of these held, a key is a shortcut of the desktop's. The last is AltGr.
const SHORTCUT: Mod = ALT
    .union(Mod::LCTRLMOD)
    .union(Mod::RCTRLMOD)
    .union(Mod::LGUIMOD)
    .union(Mod::RGUIMOD)
    .union(Mod::MODEMOD);

pub fn toggles_full_screen(key: Scancode, held: Mod) -> bool {
    let is_enter = matches!(key, Scancode::Return | Scancode::KpEnter);
    key == Scancode::F11 || (is_enter && held.intersects(ALT))
}

/// Whether a key is this letter with Ctrl or Cmd. It goes by what is printed, as in other programs.
pub fn is_shortcut(key: Keycode, held: Mod, letter: Keycode) -> bool {
    key == letter && held.intersects(Mod::LCTRLMOD | Mod::RCTRLMOD | Mod::LGUIMOD | Mod::RGUIMOD)
}

/// Keys go by their place on the keyboard, so WASD is the same shape in any layout.
fn button_for_key(key: Scancode) -> Option<Button> {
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

fn button_for_pad(button: PadButton) -> Option<Button> {
    Some(match button {
        PadButton::DPadUp => Button::Up,
        PadButton::DPadDown => Button::Down,
        PadButton::DPadLeft => Button::Left,
        PadButton::DPadRight => Button::Right,
        PadButton::A => Button::A,
        PadButton::B => Button::B,
        PadButton::X => Button::X,
        PadButton::Y | PadButton::Start => Button::Y,
        _ => return None,
    })
}

/// The keys for A, B, X and Y, as the present layout prints them.
pub fn keyboard() -> Keyboard {
    Keyboard::new([Scancode::Z, Scancode::X, Scancode::C, Scancode::P].map(|key| {
        // A printing key's code is its character.
        let code = Keycode::from_scancode(key).map_or(0, |code| code.into_i32());
        char::from_u32(code as u32).unwrap_or_default()
    }))
}

/// Something that can hold a button down. A number says which gamepad it is on.
#[derive(Clone, Copy, PartialEq)]
enum Control {
    Key(Scancode),
    Pad(u32, PadButton),
    Stick(u32),
}

/// The state of the keyboard and the gamepads.
#[derive(Default)]
pub struct Controls {
    held: Vec<(Control, Button)>,
    /// Whether the latest press was on a gamepad, whose buttons have the game's own names.
    pub is_gamepad_in_use: bool,
}

impl Controls {
    /// The buttons that this event moves, and whether down. A button is down while any of its
    /// controls is, so key repeat and a second key for the same button do nothing.
    pub fn follow(&mut self, event: &Event) -> Vec<(Button, bool)> {
        let before = Button::ALL.map(|button| self.holds(button));
        match *event {
            // A shortcut's key goes on repeating after Alt is let go, and is still no press.
            Event::KeyDown { keymod, repeat, .. } if repeat || keymod.intersects(SHORTCUT) => {}
            Event::KeyDown { scancode: Some(key), .. } => self.set(Control::Key(key), button_for_key(key), true),
            Event::KeyUp { scancode: Some(key), .. } => self.set(Control::Key(key), button_for_key(key), false),
            Event::ControllerButtonDown { which, button, .. } => self.set(Control::Pad(which, button), button_for_pad(button), true),
            Event::ControllerButtonUp { which, button, .. } => self.set(Control::Pad(which, button), button_for_pad(button), false),
            Event::ControllerAxisMotion { which, axis: Axis::LeftX, value, .. } => self.lean(which, [Button::Left, Button::Right], value),
            Event::ControllerAxisMotion { which, axis: Axis::LeftY, value, .. } => self.lean(which, [Button::Up, Button::Down], value),
            Event::ControllerDeviceRemoved { which, .. } => {
                self.held.retain(|(held, _)| !matches!(*held, Control::Pad(pad, _) | Control::Stick(pad) if pad == which))
            }
            _ => {}
        }
        let now = Button::ALL.map(|button| (button, self.holds(button)));
        now.into_iter()
            .zip(before)
            .filter(|((_, down), was_down)| down != was_down)
            .map(|(moved, _)| moved)
            .collect()
    }

    fn lean(&mut self, pad: u32, buttons: [Button; 2], value: i16) {
        for (button, lean) in buttons.into_iter().zip([-i32::from(value), value.into()]) {
            let was_closed = self.held.contains(&(Control::Stick(pad), button));
            self.set(
                Control::Stick(pad),
                Some(button),
                lean > if was_closed { STICK_OPENS } else { STICK_CLOSES },
            );
        }
    }

    fn set(&mut self, control: Control, button: Option<Button>, down: bool) {
        let Some(button) = button else { return };
        self.held.retain(|&held| held != (control, button));
        if down {
            self.held.push((control, button));
            self.is_gamepad_in_use = !matches!(control, Control::Key(_));
        }
    }

    fn holds(&self, button: Button) -> bool {
        self.held.iter().any(|held| held.1 == button)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stick(value: i16) -> Event {
        Event::ControllerAxisMotion { timestamp: 0, which: 1, axis: Axis::LeftX, value }
    }

    fn space(keymod: Mod, down: bool) -> Event {
        let scancode = Some(Scancode::Space);
        let keycode = None;
        if down {
            Event::KeyDown { timestamp: 0, window_id: 0, keycode, scancode, keymod, repeat: false }
        } else {
            Event::KeyUp { timestamp: 0, window_id: 0, keycode, scancode, keymod, repeat: false }
        }
    }

    #[test]
    fn a_shortcut_presses_nothing_but_never_keeps_a_button_down() {
        let left = [Mod::LALTMOD, Mod::LCTRLMOD, Mod::LGUIMOD];
        let right = [Mod::RALTMOD, Mod::RCTRLMOD, Mod::RGUIMOD, Mod::MODEMOD];
        let harmless = Mod::LSHIFTMOD | Mod::CAPSMOD | Mod::NUMMOD;
        for held in left.into_iter().chain(right) {
            let mut controls = Controls::default();
            assert_eq!(controls.follow(&space(held, true)), []);
            assert_eq!(controls.follow(&space(held, false)), []);
            assert_eq!(controls.follow(&space(harmless, true)), [(Button::A, true)]);
            assert_eq!(controls.follow(&space(held, false)), [(Button::A, false)]);
        }
    }

    #[test]
    fn f11_and_alt_with_enter_fill_the_screen() {
        assert!(toggles_full_screen(Scancode::F11, Mod::NOMOD));
        assert!(toggles_full_screen(Scancode::Return, Mod::LALTMOD | Mod::NUMMOD));
        assert!(toggles_full_screen(Scancode::KpEnter, Mod::RALTMOD));
        assert!(!toggles_full_screen(Scancode::Return, Mod::NOMOD));
        assert!(!toggles_full_screen(Scancode::Return, Mod::LCTRLMOD));
        assert!(!toggles_full_screen(Scancode::Space, Mod::LALTMOD));
    }

    #[test]
    fn a_stick_does_not_flutter_and_can_cross_in_one_move() {
        let mut controls = Controls::default();
        let moves =
            [15_000, 20_000, 15_000, i16::MIN, 0].map(|value| controls.follow(&stick(value)));
        let left = Button::Left;
        let right = Button::Right;
        assert_eq!(
            moves,
            [
                vec![],
                vec![(right, true)],
                vec![],
                vec![(left, true), (right, false)],
                vec![(left, false)]
            ]
        );
    }

    #[test]
    fn the_latest_press_says_whether_a_gamepad_is_in_use_and_a_resting_stick_does_not() {
        let mut controls = Controls::default();
        let events = [stick(500), stick(20_000), space(Mod::NOMOD, true), stick(0)];
        let in_use = events.map(|event| {
            controls.follow(&event);
            controls.is_gamepad_in_use
        });
        assert_eq!(in_use, [false, true, false, false]);
    }

    #[test]
    fn a_gamepad_that_is_unplugged_lets_go_of_its_own_buttons() {
        let mut controls = Controls::default();
        let press = |which, button| Event::ControllerButtonDown { timestamp: 0, which, button };
        assert_eq!(controls.follow(&press(1, PadButton::Start)), [(Button::Y, true)]);
        assert_eq!(controls.follow(&press(2, PadButton::A)), [(Button::A, true)]);
        assert_eq!(
            controls.follow(&Event::ControllerDeviceRemoved { timestamp: 0, which: 1 }),
            [(Button::Y, false)]
        );
    }
}
