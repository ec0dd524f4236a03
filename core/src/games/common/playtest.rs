//! What a scripted player has to work with: a game to look at, and the buttons.

use crate::input::Button;
use crate::random::Random;

/// How long a tap lasts, and the wait after any press, as in a solution's file.
pub const TAP_MS: u32 = 40;
/// The skilled player's: how long after something happens they can act on it.
pub const REACTION_MS: u32 = 250;
/// The standard deviation of the skilled player's timing.
pub const JITTER_MS: f32 = 25.0;

/// One round of the game `G`, in a whole console. All that is pressed is written down as a solution.
pub trait Rig<G> {
    fn game(&self) -> &G;

    /// Whether it has come to its results, or gone on for far too long.
    fn is_over(&self) -> bool;

    fn score(&self) -> u32;

    fn stars(&self) -> u8;

    fn wait(&mut self, ms: u32);

    /// Waits until the game is waiting for the player. Returns false if it is over first.
    fn ready(&mut self) -> bool;

    /// Half of a press. It takes no time.
    fn set(&mut self, button: Button, is_down: bool);

    /// A whole press, and the wait after it.
    fn hold(&mut self, button: Button, ms: u32);

    fn tap(&mut self, button: Button) {
        self.hold(button, TAP_MS);
    }

    /// Taps `more` so many times, or `less` if the count is negative.
    fn step(&mut self, less: Button, more: Button, count: i32) {
        for _ in 0..count.abs() {
            self.tap(if count < 0 { less } else { more });
        }
    }
}

/// What to start.
#[derive(Clone, Copy, Debug)]
pub enum Round<'a> {
    Mode(&'a str),
    Stage(&'a str),
}

/// Makes rounds of `G`, and prints the figures that come of them.
pub trait Bench<G> {
    fn start(&self, round: Round<'_>, seed: u64) -> Box<dyn Rig<G>>;

    /// A mode, with the CPU at this level.
    fn start_against(&self, level: super::Level, mode: &str, seed: u64) -> Box<dyn Rig<G>>;

    /// The ids of a set's stages, in order.
    fn stages(&self, set: super::stages::Set) -> Vec<&'static str>;

    /// How many games to play for a figure that takes `full` of them. CI plays fewer.
    fn games(&self, full: u64) -> u64;

    /// A row of the table. `goal` is in words, and `is_met` is `None` where nothing is yet held to it.
    fn row(&mut self, player: &str, measured: &str, goal: &str, is_met: Option<bool>);
}

/// What each game supplies.
pub trait Playtest: Sized {
    /// Plays this game's recipes, and adds their rows.
    fn recipes(bench: &mut dyn Bench<Self>);

    /// One policy for every stage of the tour. It sees only what is on the screen, reacts in
    /// [`REACTION_MS`] and times to [`JITTER_MS`].
    fn play_skilled(rig: &mut dyn Rig<Self>, random: &mut Random);

    /// Tries for all three stars, knowing everything and making no slips. It is run again with other
    /// chance until it has them.
    fn play_perfectly(rig: &mut dyn Rig<Self>, random: &mut Random);
}

/// A press or a wait as the skilled player makes it.
pub fn jittered(ms: f32, random: &mut Random) -> u32 {
    (ms + JITTER_MS * random.gaussian()).round().max(1.0) as u32
}

pub fn median(values: &mut [u32]) -> u32 {
    values.sort_unstable();
    values[values.len() / 2]
}

pub fn percent(part: usize, whole: usize) -> f32 {
    100.0 * part as f32 / whole.max(1) as f32
}
