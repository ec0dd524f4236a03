//! Buttons: raw edges with times go in, and clean, timed presses come out.

mod pad;
mod queue;
pub(crate) mod recording;

pub(crate) use pad::Pad;
pub use queue::EdgeQueue;

/// One of the handheld's eight buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Button {
    /// Up on the d-pad.
    Up,
    /// Down on the d-pad.
    Down,
    /// Left on the d-pad.
    Left,
    /// Right on the d-pad.
    Right,
    /// Confirms. Hold it to charge and release it to shoot.
    A,
    /// Goes back, cancels a charge, or does the game's second action.
    B,
    /// Chooses a weapon or calls the coach.
    X,
    /// Pauses.
    Y,
}

impl Button {
    /// Every button.
    pub const ALL: [Self; 8] =
        [Self::Up, Self::Down, Self::Left, Self::Right, Self::A, Self::B, Self::X, Self::Y];

    /// The button's name in logs and replays, in lower case.
    pub const fn name(self) -> &'static str {
        ["up", "down", "left", "right", "a", "b", "x", "y"][self as usize]
    }

    /// The button with this [name](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|button| button.name() == name)
    }
}

/// A switch opening or closing, chatter and all. The console does the debouncing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Edge {
    /// Milliseconds since the console started.
    pub at_ms: u64,
    /// The button that changed.
    pub button: Button,
    /// Whether the button went down, and not up.
    pub down: bool,
}
