//! The console: the title, the menus and the save, round whichever game is chosen.

mod bookmarks;
mod button_test;
mod ceremony;
mod code_screen;
mod course;
mod dial;
mod draw;
mod flow;
mod goals_card;
mod items;
mod lobby;
mod logo;
mod map;
#[cfg(test)]
mod mashing;
mod notice;
#[cfg(feature = "playtest")]
pub mod playtest;
mod posters;
mod question;
mod results;
mod script;
mod stage_flow;
mod unlocks;
mod wardrobe;

mod options;
mod pause;
mod records_screen;
mod start;
mod status;
mod title;

use self::bookmarks::Bookmarks;
pub use self::course::Course;
use self::flow::{Outcome, Screen};
use self::items::Unknown;
pub use self::items::{ImportError, Saved};
pub(crate) use self::items::{Item, MAX_ITEM_BYTES};
pub use self::notice::Notice;
use self::script::Script;
pub use self::start::{Start, UnknownId};
pub use self::status::Battery;
use self::status::Status;
use self::unlocks::Worn;
pub use self::unlocks::list_unlocks;
use crate::checksum::checksum;
use crate::clock::{Clock, TICKS_PER_SECOND, next_frame};
use crate::games::Current;
use crate::games::common::{Game, GameId, Shared};
use crate::games::stages::Stage;

use crate::input::{Edge, Pad};
use crate::menu::{Cursor, Io};
use crate::settings::Settings;
use crate::sound::{Sequencer, Tone, Tune, Voices, tunes};

/// The number of the rules. It goes up whenever the same presses could give a different checksum.
pub const RULES: u32 = 2;

/// What a host has to do after a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Output {
    /// What to play until the next tick: an effect, or else the music's lead. `None` is silence.
    pub tone: Option<Tone>,
    /// The music's harmony and bass, for a host that can [mix](crate::Mixer) them with the tone.
    pub backing: [Option<Tone>; 2],
    /// The game's checksum, if a turn has just ended. Log it, or check it against a recording.
    pub checksum: Option<u32>,
    /// How bright the screen should look, out of 255.
    pub brightness: u8,
    /// The red, green and blue of an LED, if the host has one.
    pub led: [u8; 3],
    /// Play has come to a rest, at which a host can afford to call
    /// [`Store::save`](crate::save::Store::save).
    pub is_time_to_save: bool,
    /// The player has asked to restart into the bootloader, to update the firmware.
    pub wants_bootloader: bool,
}

/// A change in a menu is saved once the buttons have been left alone for this long.
const SETTLING_TICKS: u32 = TICKS_PER_SECOND;

/// The whole arcade. It is tens of KiB, so on a microcontroller keep it in a `static`.
///
/// ```
/// use lob_core::{Button, Console, Edge, SCREEN_SIZE};
///
/// let mut console = Console::new(42);
/// console.input(Edge { at_ms: 5, button: Button::A, down: true });
/// let output = console.tick();
/// assert!(output.tone.is_some());
/// assert_eq!(console.screen(), "artillery-menu");
///
/// let mut strip = [0; SCREEN_SIZE * 16];
/// for top in (0..SCREEN_SIZE).step_by(16) {
///     console.draw_rows(top, &mut strip);
///     // Send the strip to the panel.
/// }
/// ```
pub struct Console {
    clock: Clock,
    /// For animation only.
    ticks: i32,
    /// Since a button was last down.
    idle_ticks: u32,
    /// How many times the title has shown a game off.
    shows: u32,
    pad: Pad,
    /// The next press only wakes the host's screen.
    is_asleep: bool,
    /// A button went down in this tick while it was asleep.
    is_waking: bool,
    /// The host has paused it since the last tick.
    was_interrupted: bool,
    sound: Sequencer,
    status: Status,
    settings: Settings,
    shared: Shared,
    screen: Screen,
    /// The row chosen in the present game's menu.
    lobby: Cursor,
    /// For so many more ticks, a round's results take no notice of the buttons.
    guard_ticks: u32,
    /// From the last stage, until something else is played.
    last_stars: Option<u8>,
    /// A demo's presses.
    script: Option<Script>,
    /// The last stage that was failed, and how many times.
    failures: Option<(Stage, u8)>,
    bookmarks: Bookmarks,
    worn: Worn,
    current: Current,
    unknown: Unknown,
}

impl Console {
    /// A console at its title, at time zero.
    pub const fn new(seed: u64) -> Self {
        Self {
            clock: Clock::START,
            ticks: 0,
            idle_ticks: 0,
            shows: 0,
            pad: Pad::new(),
            is_asleep: false,
            is_waking: false,
            was_interrupted: false,
            sound: Sequencer::new(),
            status: Status::NEW,
            settings: Settings::DEFAULT,
            shared: Shared::new(seed),
            screen: Screen::Title(Cursor(0)),
            lobby: Cursor(0),
            guard_ticks: 0,
            last_stars: None,
            script: None,
            failures: None,
            bookmarks: Bookmarks::NONE,
            worn: Worn::PLAIN,
            current: Current::new(),
            unknown: Unknown::NONE,
        }
    }

    /// Changes the seed. Until the first press this is just as if it had been given at the start,
    /// so a host with no source of chance can take one from the time of that press.
    pub fn set_seed(&mut self, seed: u64) {
        self.shared.seeds.seed = seed;
    }

    /// The time at which the last tick ended, in milliseconds from the start.
    pub fn now_ms(&self) -> u64 {
        self.clock.now_ms()
    }

    /// The time at which the next tick ends. Give it the edges from before then, and then step it.
    pub fn next_tick_ms(&self) -> u64 {
        self.clock.next_ms()
    }

    /// Takes a raw edge for the next tick. One that is dated outside that tick, or out of order, is
    /// moved to the nearest time that is not. Returns it as taken, which is what a log should hold.
    pub fn input(&mut self, edge: Edge) -> Edge {
        let edge =
            Edge { at_ms: edge.at_ms.clamp(self.pad.now_ms(), self.next_tick_ms() - 1), ..edge };
        self.pad.feed(edge);
        self.is_waking |= self.is_asleep && edge.down;
        edge
    }

    /// Pauses a round, if one is under way, and cancels a charge. Call it on losing the player's attention.
    pub fn pause(&mut self) {
        self.pad.spend_all();
        self.was_interrupted = true;
        if self.is_in_play() {
            self.screen = Screen::Paused(Cursor(0));
        }
    }

    /// Pauses, for a host that is switching its screen off. The press that wakes it does nothing else.
    pub fn sleep(&mut self) {
        self.pause();
        self.is_asleep = true;
    }

    /// Shows a battery gauge in the menus, and warns when it is low.
    pub fn set_battery(&mut self, battery: Battery) {
        self.status.set_battery(battery);
    }

    /// Shows up to three lines of about thirty letters over everything, for so long or until a press.
    /// It has no effect on the game.
    pub fn announce(&mut self, text: &str, seconds: u8) {
        self.status.announce(text, seconds);
    }

    /// Plays a sixtieth of a second.
    pub fn tick(&mut self) -> Output {
        self.follow_script();
        self.clock.advance();
        self.ticks = next_frame(self.ticks);
        self.pad.begin_tick(self.clock.now_ms());
        self.idle_ticks = if self.pad.is_idle() { self.idle_ticks.wrapping_add(1) } else { 0 };
        if core::mem::take(&mut self.is_waking) {
            self.pad.spend_all();
            self.is_asleep = false;
        }
        self.status.tick(self.pad.is_any_pressed());
        let screen = self.screen();
        let outcome = self.update();
        self.pad.end_tick();
        if let Some(notice) = self.shared.notice.take() {
            self.announce(notice, 8);
        }

        let turn_ended = outcome == Some(Outcome::TurnEnded);
        // Only Artillery waits between turns. In the others, the next press is already being timed.
        let is_at_rest = if self.is_in_play() {
            turn_ended && self.current.id() == GameId::Artillery
        } else {
            screen != self.screen() || self.idle_ticks == SETTLING_TICKS
        };
        let Voices { effect, music } = self.sound.tick(self.tune());
        let [lead, harmony, bass] = music.map(|tone| self.settings.music(tone));
        Output {
            tone: self.settings.effect(effect).or(lead),
            backing: [harmony, bass],
            checksum: turn_ended.then(|| self.checksum()),
            brightness: self.settings.light(),
            led: self.status.light(self.ticks).unwrap_or(self.sound.light()),
            is_time_to_save: core::mem::take(&mut self.was_interrupted) || is_at_rest,
            wants_bootloader: outcome == Some(Outcome::Update),
        }
    }

    fn follow_script(&mut self) {
        let Some(mut script) = self.script else { return };
        let is_ready = self.is_in_play() && self.current_game().is_ready();
        while let Some(edge) = script.next_edge(self.now_ms()..self.next_tick_ms(), is_ready) {
            self.input(edge);
        }
        self.script = Some(script);
    }

    fn tune(&self) -> Option<&'static Tune> {
        let game = self.current_game();
        match self.screen {
            _ if self.is_asleep => None,
            Screen::Game if game.is_in_play() => game.tune(),
            Screen::Game if game.screen().ends_with("results") => None,
            Screen::Map(map) => map.stage.info().place.tune.or(Some(&tunes::TITLE)),
            Screen::Title(_)
            | Screen::Attract(_)
            | Screen::Game
            | Screen::Wardrobe(..)
            | Screen::Code(_)
            | Screen::Records(..)
            | Screen::Options(..) => Some(&tunes::TITLE),
            _ => None,
        }
    }

    /// Whether a round is under way, with no menu over it.
    fn is_in_play(&self) -> bool {
        self.screen == Screen::Game && self.current_game().is_in_play()
    }

    fn current_game(&self) -> &dyn Game {
        self.current.game()
    }

    fn parts(&mut self) -> (&mut dyn Game, Io<'_>, &mut Shared) {
        let io = Io { pad: &mut self.pad, sound: &mut self.sound, settings: &mut self.settings };
        (self.current.game_mut(), io, &mut self.shared)
    }

    /// A name for what is on the screen, such as `title`, `paused` or `artillery`.
    pub fn screen(&self) -> &'static str {
        match self.screen {
            Screen::Title(_) => "title",
            Screen::Help(_) => "help",
            Screen::Paused(_) => "paused",
            Screen::Attract(_) => "attract",
            Screen::Code(_) => "course-code",
            Screen::Records(..) => "records",
            Screen::Options(options, _) => options.screen(),
            Screen::AskRestart(_) => "restart",
            Screen::Goals(..) => "goals",
            Screen::Map(_) => "map",
            Screen::Ceremony(..) => "unlock",
            Screen::Wardrobe(..) => "wardrobe",
            Screen::Game | Screen::Signing(_) | Screen::Results(_) => self.current_game().screen(),
        }
    }

    /// The first player's score in the present round. In Artillery it is the damage done, or a
    /// finished stage's stars.
    pub fn score(&self) -> u32 {
        self.current_game().score()
    }

    /// The stars that the latest go at a stage has earned: 0 until it is finished. `None` if the latest
    /// round was not a stage.
    pub fn stars(&self) -> Option<u8> {
        let game = self.current_game();
        match game.stage() {
            Some(_) => Some(game.stage_result().map_or(0, |result| result.goals.stars())),
            None => self.last_stars,
        }
    }

    /// A checksum of the chosen game's whole state, exact positions included, with its records. It leaves
    /// out the time, the settings, the other games, and what is only for show: the camera, particles and sound.
    pub fn checksum(&self) -> u32 {
        let game = self.current.id();
        let Shared { seeds, progress, .. } = &self.shared;
        let results = progress.records.results(game);
        let lobby = (self.lobby, self.shared.level(game));
        checksum(&(seeds, results, lobby, &self.screen, game, self.current_game().checksum()))
    }
}
