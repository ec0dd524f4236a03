//! How quick and how exact the scripted players are.

use lob_core::inspect::Random;

#[derive(Clone, Copy, PartialEq)]
pub struct Reflexes {
    /// How long after something happens the player can act on it.
    pub reaction_ms: u32,
    /// The standard deviation of the player's timing.
    pub jitter_ms: f32,
}

pub const SKILLED: Reflexes = Reflexes { reaction_ms: 250, jitter_ms: 25.0 };
/// The tours are tuned to this player. Change the game to suit it, and never the reverse.
pub const ORDINARY: Reflexes = Reflexes { reaction_ms: 300, jitter_ms: 40.0 };
/// The standard deviation of the ordinary player's judgement of a distance or an aim-off, as a
/// share of it.
const MISJUDGEMENT: f32 = 0.05;

impl Reflexes {
    /// Adds the player's timing error to the length of a press or a wait.
    pub fn jittered(self, ms: f32, random: &mut Random) -> u32 {
        (ms + self.jitter_ms * random.gaussian()).round().max(1.0) as u32
    }
}

/// The share by which the ordinary player misjudges something new.
pub fn misjudgement(random: &mut Random) -> f32 {
    MISJUDGEMENT * random.gaussian()
}
