//! The console: the title, the menus and the save that surround whichever game is chosen.
//!
//! | Part | Job |
//! |---|---|
//! | `flow`, `draw` | Which screen is up, and ticking and drawing it. |
//! | `round`, `courses` | A round as one value, and where its course comes from. |
//! | `starting`, `host_start`, `offer`, `opening` | Starting or continuing a round, from a menu or at a host's call. |
//! | `attempt`, `playing`, `pause`, `results` | One try at a round: playing it, saving it and counting its result. |
//! | `active`, `run` | The game in memory, and a run of its rounds. |
//! | `daily` | The run whose course comes from the date. |
//! | `trace`, `ghost` | A try's presses and splits, and the ghost that it is up against. |
//! | `sharing`, `links` | Making a link for a friend, and opening one. |
//! | `progress`, `saving`, `unlocks` | Everything that is saved, how a host reads and writes it, and what stars buy. |
//! | `title`, `lobby`, `map`, `cards`, `ceremony`, `ending`, `wardrobe`, `test_page`, `*_screen` | One screen each. |
//! | `dial`, `question`, `goals_card`, `logo`, `place_view`, `posters` | Pieces of screens. |
//! | `status`, `notice`, `script` | A host's messages and still pages, and playing a stage's solution. |

mod active;
mod attempt;
mod cards;
mod ceremony;
mod code_screen;
mod courses;
mod daily;
mod dial;
mod draw;
mod ending;
mod flow;
mod ghost;
mod goals_card;
mod host_start;
mod links;
mod lobby;
mod logo;
mod map;
mod notice;
mod offer;
mod opening;
mod pause;
mod place_view;
mod playing;
mod posters;
mod progress;
mod question;
mod records_screen;
mod results;
mod round;
pub(crate) mod run;
mod saving;
mod script;
mod settings_screen;
mod sharing;
mod starting;
mod status;
mod test_page;
#[cfg(test)]
pub(crate) mod tests;
mod title;
mod trace;
mod unlocks;
mod wardrobe;

use lob_stages::Stage;

use self::active::Active;
use self::attempt::Attempt;
use self::courses::Courses;
use self::flow::Screen;
pub use self::host_start::{Start, UnknownId};
use self::links::{LinkScreen, MaybeLinks};
use self::lobby::LobbyCursor;
pub use self::notice::Notice;
use self::progress::Progress;
pub use self::progress::{ImportError, Saved};
pub(crate) use self::progress::{Item, MAX_ITEM_BYTES};
pub use self::run::{RunFacts, RunOutcome};
use self::script::Script;
#[cfg(feature = "inspect")]
pub(crate) use self::script::kept_solution;
use self::sharing::Sharing;
pub use self::status::Battery;
use self::status::Status;
pub use self::test_page::{FrameReport, FrameStats};
use self::trace::Trace;
pub use self::unlocks::list_unlocks;
pub(crate) use crate::checksum::RULES;
use crate::checksum::checksum;
use crate::clock::{Clock, TICKS_PER_SECOND, next_frame};
use crate::date::Date;
use crate::games::common::{Game, Phase};
use crate::input::{Edge, Pad};
use crate::menu::{Cursor, Io};
use crate::sound::{Sequencer, Tone, Tune, Voices, tunes};

/// What a host has to do after a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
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
    /// Something has happened that a power cut must not undo, or play has come to a rest. The host
    /// should call [`Store::save`](crate::save::Store::save).
    pub is_time_to_save: bool,
    /// The player has asked to restart into the bootloader, to update the firmware.
    pub wants_bootloader: bool,
}

/// What the host must be asked to do at the end of this tick.
#[derive(Clone, Copy)]
struct Due {
    save: bool,
    checksum: bool,
    bootloader: bool,
}

impl Due {
    const NOTHING: Self = Self { save: false, checksum: false, bootloader: false };
}

/// A change in a menu is saved once the buttons have been left alone for this long.
const SAVE_DELAY_TICKS: u32 = TICKS_PER_SECOND;
/// A pause is saved after this long, and not at once, since a save would hold up a quick second press.
const PAUSE_SAVE_DELAY_TICKS: u32 = TICKS_PER_SECOND / 4;
/// A score that is already a record is saved in mid-run once the buttons have been left alone for
/// this long. The player may be reaching for the power switch.
const RECORD_SAVE_DELAY_TICKS: u32 = 2 * TICKS_PER_SECOND;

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
    /// A count of ticks, for animation only.
    ticks: i32,
    /// The ticks since a button was last down.
    idle_ticks: u32,
    /// How many attract-mode demos the title has started.
    attract_count: u32,
    pad: Pad,
    /// A button went down or came up in the last tick.
    has_new_input: bool,
    /// The next press only wakes the host's screen.
    is_asleep: bool,
    /// A button went down in this tick while the console was asleep.
    is_waking: bool,
    /// Whether the host has firmware, which the settings then offer to update.
    has_firmware: bool,
    due: Due,
    sound: Sequencer,
    status: Status,
    progress: Progress,
    erasures: u32,
    /// An item has been imported since the last tick.
    has_merged: bool,
    courses: Courses,
    screen: Screen,
    /// The row chosen in the current game's menu.
    lobby_cursor: LobbyCursor,
    /// The ticks left in which a round's results ignore the buttons.
    guard_ticks: u32,
    /// The stars from the last stage played, until something else is played.
    last_stars: Option<u8>,
    /// The solution that a demo is playing.
    script: Option<Script>,
    /// The round that is being played, or whose results are up.
    attempt: Option<Attempt>,
    /// The whole stage that is being played, or was last: a built-in one unpacked, or the host's.
    stage: Option<Stage>,
    active: Active,
    trace: Trace,
    sharing: Sharing,
    links: MaybeLinks,
    /// The date where the player is, if the host has a clock.
    today: Option<Date>,
}

impl Console {
    /// A console at its title, at time zero.
    #[inline(always)]
    pub const fn new(seed: u64) -> Self {
        Self {
            clock: Clock::START,
            ticks: 0,
            idle_ticks: 0,
            attract_count: 0,
            pad: Pad::new(),
            has_new_input: false,
            is_asleep: false,
            is_waking: false,
            has_firmware: true,
            due: Due::NOTHING,
            sound: Sequencer::new(),
            status: Status::NEW,
            progress: Progress::new(),
            erasures: 0,
            has_merged: false,
            courses: Courses::new(seed),
            screen: Screen::Title(Cursor(0)),
            lobby_cursor: LobbyCursor::TOP,
            guard_ticks: 0,
            last_stars: None,
            script: None,
            attempt: None,
            stage: None,
            active: Active::new(),
            trace: Trace::new(),
            sharing: Sharing::IDLE,
            links: MaybeLinks::new(),
            today: None,
        }
    }

    /// Changes the seed. Until the first press this is just as if it had been given at the start,
    /// so a host with no source of randomness can take one from the time of that press.
    pub fn set_seed(&mut self, seed: u64) {
        self.courses.seed = seed;
    }

    /// Takes "Update the firmware" out of the settings, for a host that has none. It changes what
    /// presses do there, so call it before the first tick, and note it in any recording.
    pub fn hide_firmware(&mut self) {
        self.has_firmware = false;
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

    /// Pauses a round, if one is under way, and cancels a charge. Call it when the player looks
    /// away, as when a window loses focus.
    pub fn pause(&mut self) {
        self.pad.spend_all();
        self.due.save = true;
        if self.screen == Screen::Play {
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

    /// Shows how the host's frames have run, on the settings' test page. It has no effect on the game.
    pub fn set_frame_report(&mut self, report: FrameReport) {
        self.status.frame_report = Some(report);
    }

    /// Shows up to three lines of about thirty letters over everything, for `seconds` or until a
    /// press. It has no effect on the game.
    pub fn announce(&mut self, text: &str, seconds: u8) {
        self.status.announce(text, seconds);
    }

    /// Plays a sixtieth of a second.
    pub fn tick(&mut self) -> Output {
        self.feed_script();
        self.clock.advance();
        self.ticks = next_frame(self.ticks);
        self.pad.begin_tick(self.clock.now_ms());
        self.has_new_input = self.pad.is_any_pressed() || self.pad.is_any_released();
        self.idle_ticks = if self.pad.is_idle() { self.idle_ticks.wrapping_add(1) } else { 0 };
        if core::mem::take(&mut self.is_waking) {
            self.pad.spend_all();
            self.is_asleep = false;
        }
        self.status.tick(self.pad.is_any_pressed());
        if core::mem::take(&mut self.has_merged) {
            self.after_merge();
        }
        self.active.tick_opening();
        let screen = self.screen();
        let was_playing = self.screen == Screen::Play;
        self.update();
        self.pad.end_tick();
        self.progress.preferences.count_changes();

        let is_at_rest = self.has_come_to_rest(screen, was_playing);
        let due = core::mem::replace(&mut self.due, Due::NOTHING);
        let settings = self.progress.preferences.values.settings;
        let Voices { effect, music } = self.sound.tick(self.tune());
        let [lead, harmony, bass] = music.map(|tone| settings.music(tone));
        Output {
            tone: settings.effect(effect).or(lead),
            backing: [harmony, bass],
            checksum: due.checksum.then(|| self.checksum()),
            brightness: settings.light(),
            led: self.status.light(self.ticks).unwrap_or(self.sound.light()),
            is_time_to_save: due.save || is_at_rest,
            wants_bootloader: due.bootloader,
        }
    }

    /// Whether the last tick took a press or a release, so that a host should hurry its frame.
    pub fn has_new_input(&self) -> bool {
        self.has_new_input
    }

    /// Whether this is a good tick to save in, given the screen that it began on.
    fn has_come_to_rest(&self, screen_before: &str, was_playing: bool) -> bool {
        let has_moved_on = screen_before != self.screen();
        match self.screen {
            // In play a press may be being timed, so the game itself mostly says when to save.
            Screen::Play => {
                self.idle_ticks == RECORD_SAVE_DELAY_TICKS
                    && self.attempt.is_some_and(|attempt| attempt.place(&self.progress).is_some())
            }
            Screen::Paused(_) => {
                has_moved_on && !was_playing || self.idle_ticks == PAUSE_SAVE_DELAY_TICKS
            }
            _ => has_moved_on || self.idle_ticks == SAVE_DELAY_TICKS,
        }
    }

    fn feed_script(&mut self) {
        let Some(mut script) = self.script else { return };
        let is_ready = self.is_awaiting_player();
        while let Some(edge) = script.next_edge(self.now_ms()..self.next_tick_ms(), is_ready) {
            self.input(edge);
        }
        self.script = Some(script);
    }

    #[cfg(feature = "inspect")]
    pub(crate) fn current(&self) -> &crate::games::Current {
        &self.active.current
    }

    #[cfg(feature = "inspect")]
    pub(crate) fn active_run(&self) -> Option<&run::Run> {
        self.active.run.as_ref()
    }

    /// Changes a run that is between rounds, as if it had been played to there.
    #[cfg(any(test, feature = "inspect"))]
    pub(crate) fn edit_run(&mut self, edit: impl FnOnce(&mut run::state::RunState)) {
        if let Some(run) = &mut self.active.run {
            edit(&mut run.state);
            run.pages = run::pages::Pages::new(&run.state);
        }
    }

    /// Sets the CPU's level, as if the player had chosen it in each game's menu.
    #[cfg(any(test, feature = "inspect"))]
    pub(crate) fn choose_level(&mut self, level: crate::games::common::Level) {
        for choices in &mut self.progress.preferences.values.choices {
            *choices = choices.with_level(level);
        }
    }

    pub(crate) fn is_awaiting_player(&self) -> bool {
        self.screen == Screen::Play && self.phase() == Some(Phase::AwaitingPlayer)
    }

    fn tune(&self) -> Option<&'static Tune> {
        match self.screen {
            _ if self.is_asleep => None,
            Screen::Play
            | Screen::Link(LinkScreen::WatchingChallenge | LinkScreen::WatchingTurn(_)) => {
                self.active.status()?.tune
            }
            Screen::Map(map) => map.stage.info().place.tune.or(Some(&tunes::TITLE)),
            Screen::Ending(ending) => ending.stage_shown().info().place.tune,
            Screen::Title(_)
            | Screen::Attract(_)
            | Screen::Wardrobe(..)
            | Screen::Records(..)
            | Screen::Options(..)
            | Screen::Lobby
            | Screen::Code(_)
            | Screen::Setup(_)
            | Screen::RunSetup(_)
            | Screen::Daily(_)
            | Screen::Link(LinkScreen::Challenge | LinkScreen::Matches(_))
            | Screen::Offer(_) => Some(&tunes::TITLE),
            _ => None,
        }
    }

    fn io(&mut self) -> Io<'_> {
        self.game_and_io().1
    }

    fn game_and_io(&mut self) -> (&mut dyn Game, Io<'_>) {
        let settings = &mut self.progress.preferences.values.settings;
        (&mut self.active, Io { pad: &mut self.pad, sound: &mut self.sound, settings })
    }

    /// A name for what is on the screen, such as `title`, `paused` or `artillery`.
    pub fn screen(&self) -> &'static str {
        let info = self.active.id().info();
        match self.screen {
            _ if self.sharing.initials_dial.is_some() => "initials",
            Screen::Title(_) => "title",
            Screen::Attract(_) => "attract",
            Screen::Wardrobe(..) => "wardrobe",
            Screen::Records(..) => "records",
            Screen::Options(options, _) => options.screen(),
            Screen::Lobby => info.menu_screen,
            Screen::Code(_) => "course-code",
            Screen::Map(_) => "map",
            Screen::Setup(_) => {
                self.active.current.setup_pages().map_or(info.name, |pages| pages.screen())
            }
            Screen::RunSetup(_) => "run-setup",
            Screen::Daily(_) => "daily",
            Screen::Link(screen) => screen.name(),
            Screen::Perks(..) => "run-perks",
            Screen::Offer(_) => info.offer_screen,
            Screen::AskReplace(..) => "replace",
            Screen::Help(_) => "help",
            Screen::Ready => "ready",
            Screen::Play => {
                self.active.status().and_then(|status| status.page).unwrap_or(info.name)
            }
            Screen::Paused(_) => "paused",
            Screen::AskRestart(_) => "restart",
            Screen::Goals(..) => "goals",
            Screen::ModeResults(_) | Screen::StageResults(_) => info.results_screen,
            Screen::Ceremony(..) => "unlock",
            Screen::Ending(_) => "ending",
        }
    }

    /// Whether a round's results are up.
    pub fn is_showing_results(&self) -> bool {
        matches!(self.screen, Screen::ModeResults(_) | Screen::StageResults(_))
    }

    /// The first player's score in the current round. In Artillery it is the damage done, or a
    /// finished stage's stars.
    pub fn score(&self) -> u32 {
        self.attempt.and(self.active.status()).map_or(0, |status| status.score)
    }

    /// The stars that the latest try at a stage has earned: 0 until it is finished. `None` if the
    /// latest round was not a stage.
    pub fn stars(&self) -> Option<u8> {
        let Some(attempt) = &self.attempt else { return self.last_stars };
        let stars = attempt.results.map_or(0, |results| results.result.goals.stars());
        attempt.round.mode().is_none().then_some(stars)
    }

    /// How the run stands, in a run and on its results.
    pub fn run(&self) -> Option<RunFacts> {
        self.attempt.and(self.active.run.as_ref()).map(run::Run::facts)
    }

    /// A checksum of the round's whole state, exact positions included, or outside a round of the menu's.
    /// It leaves out the time, the save, and what is only for show: the camera, particles and sound.
    pub fn checksum(&self) -> u32 {
        let game = self.active.id();
        match &self.attempt {
            Some(attempt) => {
                checksum(&(game, attempt.round.code(), self.screen(), self.active.checksum()))
            }
            None => {
                checksum(&(game, self.courses, self.lobby_cursor, self.choices(), &self.screen))
            }
        }
    }
}
