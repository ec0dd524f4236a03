//! The loop that every host shares: edges in, a tick, the replay's lines, and saving.
//!
//! A host implements [`Host`], and gives it to a [`Runner`]. For each frame it asks a [`Pacer`] how
//! many ticks are due, plays them, and draws.
//!
//! ```
//! use lob_core::runner::{Host, Line, Pacer, Runner};
//! use lob_core::{Button, Console, Edge, EdgeQueue};
//!
//! #[derive(Default)]
//! struct Desk {
//!     edges: EdgeQueue,
//!     log: Vec<String>,
//! }
//!
//! impl Host for Desk {
//!     type SaveError = core::convert::Infallible;
//!
//!     fn next_edge(&mut self, before_ms: u64) -> Option<Edge> {
//!         self.edges.pop_before(before_ms)
//!     }
//!
//!     fn log(&mut self, line: Line<'_>) {
//!         self.log.push(line.to_string());
//!     }
//!
//!     fn save(&mut self, _: &Console) -> Result<(), Self::SaveError> {
//!         Ok(())
//!     }
//! }
//!
//! let mut console = Console::new(42);
//! let mut runner = Runner::start(Desk::default(), &console);
//! let mut pacer = Pacer::starting(console.next_tick_ms(), 16);
//! runner.host().edges.push(Edge { at_ms: 30, button: Button::A, down: true });
//!
//! let now_ms = 50;
//! while pacer.take_tick(console.next_tick_ms(), now_ms) {
//!     runner.tick(&mut console);
//! }
//! assert_eq!(console.now_ms(), 50);
//! assert_eq!(runner.host().log[1], "30 a down");
//! ```

mod log;
mod meter;
mod pacer;
#[cfg(test)]
mod tests;

pub use self::log::{Entry, Line};
pub use self::meter::{FrameEnd, FrameMeter};
pub use self::pacer::Pacer;
use crate::console::{Battery, Console, ImportError, Output, RULES};
use crate::input::Edge;

/// What a platform supplies to the [`Runner`]. Its times are on the game's clock, and [`Pacer`]
/// converts them.
pub trait Host {
    /// Why a save can fail.
    type SaveError;

    /// Whether to try again after a save has failed. A full disk may be emptied, but worn flash
    /// would only stall every turn.
    const RETRIES_SAVES: bool = true;

    /// Takes the oldest edge, if it came before this time.
    fn next_edge(&mut self, before_ms: u64) -> Option<Edge>;

    /// Records a line of the replay.
    fn log(&mut self, line: Line<'_>);

    /// Writes whatever has changed in the console's save.
    fn save(&mut self, console: &Console) -> Result<(), Self::SaveError>;

    /// Receives the error when saving starts to fail. The player has already been told, so this is
    /// for the details.
    fn report(&mut self, _error: Self::SaveError) {}

    /// A host with no source of randomness at power-on can give the seed here, at the first edge.
    fn late_seed(&mut self, _first_edge_ms: u64) -> Option<u64> {
        None
    }
}

/// Plays a console for a [`Host`], and logs all that a replay of it needs.
///
/// The console is lent to each call, so that a handheld can keep it in a `static`.
pub struct Runner<H> {
    host: H,
    has_had_an_edge: bool,
    wants_pause: bool,
    last_save_failed: bool,
}

impl<H: Host> Runner<H> {
    /// Starts a runner, and logs the rules and the saved items. `console` must have its save
    /// loaded, and not have been played.
    pub fn start(mut host: H, console: &Console) -> Self {
        host.log(Line::Rules(RULES));
        console.export(|item| host.log(Line::Saved(item)));
        Self { host, has_had_an_edge: false, wants_pause: false, last_save_failed: false }
    }

    /// The host that the runner was started with.
    pub fn host(&mut self) -> &mut H {
        &mut self.host
    }

    /// Plays a tick with the edges from before its end, and saves if it is time to. The tone, the
    /// lights and the bootloader are left to the caller.
    pub fn tick(&mut self, console: &mut Console) -> Output {
        let output = self.tick_without_saving(console);
        if output.is_time_to_save {
            self.save(console);
        }
        output
    }

    /// Like [`tick`](Self::tick), for a host that draws the tick's frame first, and then calls
    /// [`save`](Self::save) if [it is time to](Output::is_time_to_save).
    pub fn tick_without_saving(&mut self, console: &mut Console) -> Output {
        let end_ms = console.next_tick_ms();
        while let Some(edge) = self.host.next_edge(end_ms) {
            self.input(console, edge);
        }
        if core::mem::take(&mut self.wants_pause) {
            console.pause();
            self.log(Entry::Pause { at_ms: end_ms - 1 });
        }
        let output = console.tick();
        if let Some(value) = output.checksum {
            self.log(Entry::Checksum { at_ms: end_ms, value });
        }
        output
    }

    /// Pauses in the next tick, after its edges, so that none of them can undo it.
    pub fn pause(&mut self) {
        self.wants_pause = true;
    }

    /// Pauses and saves at once, for a host that is switching its screen off.
    pub fn sleep(&mut self, console: &mut Console) {
        console.sleep();
        self.log(Entry::Sleep { at_ms: console.now_ms() });
        self.save(console);
    }

    /// Passes on a new reading of the battery.
    pub fn set_battery(&mut self, console: &mut Console, battery: Battery) {
        console.set_battery(battery);
        self.log(Entry::Battery { at_ms: console.now_ms(), battery });
    }

    /// Merges in an item from another copy of the game, as [`Console::import`] does, and logs it.
    pub fn merge(&mut self, console: &mut Console, item: &[u8]) -> Result<(), ImportError> {
        console.import(item)?;
        self.host.log(Line::Merged(console.now_ms(), item));
        Ok(())
    }

    /// Erases the save, as [`Console::erase`] does, and logs it.
    pub fn erase(&mut self, console: &mut Console, erasures: u32) {
        console.erase(erasures);
        self.log(Entry::Erase { at_ms: console.now_ms() });
    }

    /// Saves now, as before quitting. The game goes on after a failure, and the player is told of it
    /// once, until a save has worked again.
    pub fn save(&mut self, console: &mut Console) {
        if self.last_save_failed && !H::RETRIES_SAVES {
            return;
        }
        match self.host.save(console) {
            Ok(()) => self.last_save_failed = false,
            Err(_) if self.last_save_failed => {}
            Err(error) => {
                self.last_save_failed = true;
                console.announce("The save cannot be written.", 8);
                self.host.report(error);
            }
        }
    }

    fn input(&mut self, console: &mut Console, edge: Edge) {
        if !core::mem::replace(&mut self.has_had_an_edge, true)
            && let Some(seed) = self.host.late_seed(edge.at_ms)
        {
            console.set_seed(seed);
            self.host.log(Line::Seed(seed));
        }
        self.log(Entry::Edge(console.input(edge)));
    }

    fn log(&mut self, entry: Entry) {
        self.host.log(Line::Entry(entry));
    }
}
