//! One run of a game, where its presses come from, and what is kept of it.

mod player;

use std::path::{Path, PathBuf};

use anyhow::Result;
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics_simulator::SimulatorDisplay;
use lob_core::{Console, Date, Edge, Keyboard, Output};
use lob_host::link::{self, Link};
use lob_host::playback::Playback;
use lob_host::text::decode;

use self::player::Player;
use crate::engine::{self, Engine};
use crate::opening::Opening;
use crate::picture::{Animation, Screen, take_screenshot};
use crate::replay::Replay;
use crate::stage_files::WatchedStage;
use crate::wave::WavFile;
use crate::{files, warn};

enum Source {
    Player(Box<Player>),
    Playback(Box<Playback>),
}

impl Source {
    fn engine(&self) -> &dyn Engine {
        match self {
            Self::Player(player) => &*player.console,
            Self::Playback(playback) => &*playback.engine,
        }
    }

    fn engine_mut(&mut self) -> &mut dyn Engine {
        match self {
            Self::Player(player) => &mut *player.console,
            Self::Playback(playback) => &mut *playback.engine,
        }
    }
}

/// One run of the console.
pub struct Session {
    source: Source,
    animation: Option<Animation>,
    sound: Option<WavFile>,
}

impl Session {
    /// A player's game from power-on, with this save file, and recorded.
    pub fn live(seed: u64, save: PathBuf, recording: &Path) -> Result<Self> {
        Ok(Self::live_from(
            seed,
            None,
            None,
            None,
            Some(save),
            Some(files::OutputFile::reserve(recording)?),
        ))
    }

    pub(crate) fn live_from(
        seed: u64,
        date: Option<Date>,
        opening: Option<Opening>,
        watched: Option<WatchedStage>,
        save: Option<PathBuf>,
        recording: Option<files::OutputFile>,
    ) -> Self {
        Self::new(Source::Player(Box::new(Player::start(
            seed, date, opening, watched, save, recording,
        ))))
    }

    /// A replay, from its file's bytes.
    pub fn of_replay(bytes: &[u8]) -> Result<Self> {
        Self::replaying(Replay::parse(&decode(bytes), "the replay".as_ref())?)
    }

    pub(crate) fn replaying(replay: Replay) -> Result<Self> {
        let frozen = engine::frozen(replay.rules, replay.seed)?;
        Ok(Self::new(Source::Playback(Box::new(Playback::start(replay, frozen)?))))
    }

    pub(crate) fn unattended(console: Console, end_ms: u64) -> Self {
        let no_presses = Replay { end_ms, ..Replay::default() };
        Self::new(Source::Playback(Box::new(Playback::on(Box::new(console), no_presses))))
    }

    fn new(source: Source) -> Self {
        Self { source, animation: None, sound: None }
    }

    pub(crate) fn record_animation(&mut self, mut animation: Animation) -> Result<()> {
        animation.add(self.engine())?;
        self.animation = Some(animation);
        Ok(())
    }

    pub(crate) fn record_sound(&mut self, file: WavFile) {
        self.sound = Some(file);
    }

    pub(crate) fn engine(&mut self) -> &mut dyn Engine {
        self.source.engine_mut()
    }

    /// A console with what a power cut would leave of a replay or a demo. `None` on a frozen engine.
    pub(crate) fn stored(&self) -> Option<Box<Console>> {
        if let Source::Playback(playback) = &self.source { playback.stored() } else { None }
    }

    /// The game's checksum.
    pub fn checksum(&mut self) -> Result<u32> {
        self.engine().checksum()
    }

    /// When the last tick ended, in milliseconds from the start.
    pub fn now_ms(&self) -> u64 {
        self.source.engine().now_ms()
    }

    /// Draws the game, and returns the display.
    pub fn show<'a>(&mut self, screen: &'a mut Screen) -> Result<&'a SimulatorDisplay<Rgb565>> {
        match &mut self.source {
            Source::Player(player) => Ok(screen.show_console(&player.console, player.keyboard)),
            Source::Playback(playback) => screen.show(&mut *playback.engine),
        }
    }

    /// Makes prompts name this keyboard's keys, or with `None` the buttons. A replay ignores it, and so
    /// looks the same everywhere.
    pub fn set_keyboard(&mut self, keyboard: Option<Keyboard>) {
        if let Source::Player(player) = &mut self.source {
            player.keyboard = keyboard;
        }
    }

    /// When the next tick ends, in milliseconds from the start.
    pub fn next_tick_ms(&self) -> u64 {
        self.source.engine().next_tick_ms()
    }

    pub(crate) fn length_ms(&self) -> u64 {
        match &self.source {
            Source::Player(_) => u64::MAX,
            Source::Playback(playback) => playback.end_ms(),
        }
    }

    /// Whether a replay or a demo has played its last tick.
    pub fn is_over(&self) -> bool {
        self.next_tick_ms() > self.length_ms()
    }

    /// Takes a player's edge. A replay ignores it.
    pub fn push(&mut self, edge: Edge) {
        if let Source::Player(player) = &mut self.source {
            player.push(edge);
        }
    }

    /// Pauses a player's game at the next tick. A replay ignores it.
    pub fn pause(&mut self) {
        if let Source::Player(player) = &mut self.source {
            player.pause();
        }
    }

    pub(crate) fn open_link(&mut self, link: &Link) {
        if let Source::Player(player) = &mut self.source {
            player.open_link(Ok(link.clone()));
        }
    }

    /// Opens the link in some pasted text, or says why not. A replay ignores it.
    pub fn paste(&mut self, text: &str) {
        if let Source::Player(player) = &mut self.source {
            player.open_link(Link::read(text));
        }
    }

    /// Whether the player has asked to share, since the last call.
    pub fn take_share_request(&mut self) -> bool {
        let Source::Player(player) = &mut self.source else { return false };
        player.console.take_share_request()
    }

    /// Gives what there is to send a friend to `set_clipboard`, and says how that went.
    pub fn copy_link(&mut self, set_clipboard: impl FnOnce(&str) -> Result<(), String>) {
        let message = self.engine().console().and_then(|console| link::message(console, ""));
        let words = match message.map(|message| (set_clipboard(&message), message)) {
            Some((Ok(()), _)) => "The link is copied.\nPaste it to a friend.",
            Some((Err(cause), message)) => {
                warn(format_args!("cannot use the clipboard: {cause}. The link is: {message}"));
                "The link cannot be copied.\nIt is in the terminal."
            }
            None => "Only a round has a link.",
        };
        self.engine().announce(words, 3).unwrap_or_else(warn);
    }

    /// Writes a picture of the screen, and says where.
    pub fn take_screenshot(&mut self) {
        let announced = match self.show(&mut Screen::default()).and_then(take_screenshot) {
            Ok(path) => {
                warn(format_args!("wrote {}", path.display()));
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                self.engine().announce(&format!("Saved {name}"), 2)
            }
            Err(error) => {
                warn(format_args!("{error:#}"));
                self.engine().announce("The picture cannot be written.", 4)
            }
        };
        announced.unwrap_or_else(warn);
    }

    /// Plays a tick, and returns what the window has to do.
    pub fn tick(&mut self) -> Result<Output> {
        let output = match &mut self.source {
            Source::Player(player) => player.tick(),
            Source::Playback(playback) => playback.tick()?,
        };
        // Only a replay can ask, since a player here is not offered the update.
        if output.wants_bootloader {
            self.engine().announce("Only a handheld has firmware.", 3)?;
        }
        if let Some(animation) = &mut self.animation {
            animation.add(self.source.engine_mut())?;
        }
        if let Some(sound) = &mut self.sound {
            sound.add(&output)?;
        }
        Ok(output)
    }

    /// Saves, and closes the recording and any other files.
    pub fn finish(&mut self) -> Result<()> {
        let is_over = self.is_over();
        match &mut self.source {
            Source::Player(player) => player.finish()?,
            Source::Playback(playback) if is_over => playback.finish()?,
            Source::Playback(_) => {}
        }
        self.animation.take().map_or(Ok(()), Animation::finish)?;
        self.sound.take().map_or(Ok(()), WavFile::finish)
    }
}
