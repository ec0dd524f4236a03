//! What the three games share, and what the console asks of each.

pub mod cards;
pub mod jingles;
pub mod modes;
#[cfg(feature = "playtest")]
pub mod playtest;
pub mod progress;
pub mod records;
mod seeds;
pub mod stages;
pub mod wind_gauge;

use serde::Serialize;

use self::cards::Card;

use self::progress::Progress;
pub(crate) use self::seeds::{Code, Seeds};
use self::stages::StageResult;
use crate::graphics::Canvas;
use crate::graphics::scenery::Backdrop;
use crate::menu::Io;
use crate::sound::Tune;

/// One of the games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum GameId {
    /// Teams take turns to shell each other across ground that gives way.
    Artillery,
    /// Draw, hold and loose, in a wind that blows from any side.
    Archery,
    /// Jump from platform to platform, with one button.
    Hop,
}

impl GameId {
    /// Every game.
    pub const ALL: &[Self] = &[Self::Artillery, Self::Archery, Self::Hop];

    /// Its name on the command line and in replays, in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Artillery => "artillery",
            Self::Archery => "archery",
            Self::Hop => "hop",
        }
    }

    /// Its name on the screen.
    pub(crate) const fn title(self) -> &'static str {
        match self {
            Self::Artillery => "Artillery",
            Self::Archery => "Archery",
            Self::Hop => "Hop",
        }
    }
}

/// How well a CPU plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Level {
    Rookie,
    Regular,
    Veteran,
    Ace,
}

impl Level {
    pub const ALL: [Self; 4] = [Self::Rookie, Self::Regular, Self::Veteran, Self::Ace];

    pub fn name(self) -> &'static str {
        ["Rookie", "Regular", "Veteran", "Ace"][self as usize]
    }
}

/// All that outlives a game, since only one game is in memory at a time.
pub struct Shared {
    pub seeds: Seeds,
    pub progress: Progress,
    /// Something to tell the player. The console takes it after the tick.
    pub notice: Option<&'static str>,
    /// The CPU's, as chosen in each game's menu.
    pub levels: [Level; GameId::ALL.len()],
    /// A stage's kept solution has the buttons, so nothing is saved.
    pub is_scripted: bool,
}

impl Shared {
    pub const fn new(seed: u64) -> Self {
        Self {
            seeds: Seeds::new(seed),
            progress: Progress::NONE,
            notice: None,
            levels: [Level::Rookie; _],
            is_scripted: false,
        }
    }

    pub fn level(&self, game: GameId) -> Level {
        self.levels[game as usize]
    }

    /// The player has used a coach or the like on the present course.
    pub fn note_help(&mut self, game: GameId) {
        self.progress.note_help(game, self.seeds.latest);
    }

    /// Whether that has ever happened on the present course.
    pub fn was_helped(&self, game: GameId) -> bool {
        self.progress.helped.contains(&(game, self.seeds.latest))
    }
}

/// How long a demo shows its results, before the next round.
pub const DEMO_RESULTS_TICKS: u32 = 300;

/// What a game tells the console about a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// A round has begun.
    Started,
    /// A turn has ended, which is a good moment for a checksum.
    TurnEnded,
    /// The player has backed out of the game.
    Left,
}

/// A game as the console sees it.
pub trait Game {
    fn card(&self) -> Card;

    /// The player has come in from the title.
    fn enter(&mut self, _: &mut Shared) {}

    /// Leaves whatever it shows, for its list of modes.
    fn open(&mut self);

    /// The player has left a round from the pause menu.
    fn quit(&mut self, _: &mut Shared) {
        self.open();
    }

    /// Goes straight into a mode, by its place in the game's table. In a demo the CPU takes every
    /// person's place, and nothing is saved.
    fn start(&mut self, mode: usize, is_demo: bool, shared: &mut Shared);

    /// The player has picked a mode from the list. It may show a page of choices first.
    fn choose(&mut self, mode: usize, shared: &mut Shared) -> Option<Event> {
        self.start(mode, false, shared);
        Some(Event::Started)
    }

    /// Begins a stage, by its place in the game's own table.
    fn start_stage(&mut self, _layout: usize, _: &mut Shared) {}

    /// The place in that table of the stage that is being played.
    fn stage(&self) -> Option<usize> {
        None
    }

    /// How the stage went, once it is over. The console shows that and takes the buttons from then on.
    fn stage_result(&self) -> Option<StageResult> {
        None
    }

    /// Whether it is waiting for the player's next shot or jump. Kept solutions wait for this.
    fn is_ready(&self) -> bool {
        self.is_in_play()
    }

    /// Whether a restart would throw away so much that the player should be asked.
    fn has_much_to_lose(&self) -> bool {
        false
    }

    /// The music for the present round.
    fn tune(&self) -> Option<&'static Tune> {
        None
    }

    /// What is behind its list of modes.
    fn backdrop(&self) -> &'static Backdrop;

    /// Begins the present kind of round again.
    fn restart(&mut self, shared: &mut Shared);

    /// Whether a round is under way, and so can be paused.
    fn is_in_play(&self) -> bool;

    /// Whether it is at its list of modes, which the console runs in its place.
    fn is_in_lobby(&self) -> bool;

    /// Whether the present round's world came from a course code.
    fn has_code(&self) -> bool {
        true
    }

    fn tick(&mut self, io: &mut Io<'_>, shared: &mut Shared) -> Option<Event>;

    fn draw(&self, canvas: &mut Canvas<'_>, shared: &Shared);

    fn screen(&self) -> &'static str;

    fn score(&self) -> u32;

    fn checksum(&self) -> u32;
}
