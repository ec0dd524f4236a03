//! The console: the title, the pause menu and the help card, round whichever game is chosen.

mod logo;
mod title;

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use serde::Serialize;

use crate::checksum::checksum;
use crate::clock::{Clock, next_frame};
use crate::games::archery::Archery;
use crate::games::artillery::Artillery;
use crate::games::hop::Hop;
use crate::games::{Cabinet, Game, News, Seeds};
use crate::graphics::widgets::{HEADING, HINTS_TOP};
use crate::graphics::{Canvas, Colour, MIDDLE, SCREEN_SIZE, SIZE, at, palette, unpack};
use crate::input::{Button, Edge, Pad};
use crate::menu::{Cursor, Io};
use crate::sound::{self, Sequencer, Tone};

/// The number of the rules. It goes up whenever the same presses could give a different checksum.
pub const RULES: u32 = 1;

/// What a host has to do after a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Output {
    /// What to play until the next tick. `None` is silence.
    pub tone: Option<Tone>,
    /// The game's checksum, if a turn has just ended. Log it, or check it against a recording.
    pub checksum: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
enum Screen {
    Title(Cursor),
    /// The game's card, and the pause menu to go back to, if it was called up from there.
    Help(Option<Cursor>),
    Game,
    Paused(Cursor),
}

#[derive(Clone, Copy)]
enum PauseItem {
    Resume,
    Restart,
    Help,
    Quit,
}

const PAUSE_MENU: [(&str, PauseItem); 4] = [
    ("Resume", PauseItem::Resume),
    ("Restart", PauseItem::Restart),
    ("Help", PauseItem::Help),
    ("Quit", PauseItem::Quit),
];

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
    pad: Pad,
    sound: Sequencer,
    seeds: Seeds,
    screen: Screen,
    game: Game,
    /// A bit for each game whose card has been shown.
    cards_seen: u8,
    artillery: Artillery,
    archery: Archery,
    hop: Hop,
}

impl Console {
    /// A console at its title, at time zero.
    pub const fn new(seed: u64) -> Self {
        Self {
            clock: Clock::START,
            ticks: 0,
            pad: Pad::new(),
            sound: Sequencer::new(),
            seeds: Seeds { seed, rounds: 0 },
            screen: Screen::Title(Cursor(0)),
            game: Game::Artillery,
            cards_seen: 0,
            artillery: Artillery::NEW,
            archery: Archery::NEW,
            hop: Hop::NEW,
        }
    }

    /// Changes the seed. Until the first press this is just as if it had been given at the start,
    /// so a host with no source of chance can take one from the time of that press.
    pub fn set_seed(&mut self, seed: u64) {
        self.seeds.seed = seed;
    }

    /// Goes straight into a game's default round, with no card.
    pub fn play(&mut self, game: Game) {
        self.start(game, false);
    }

    /// Lets the CPU play a game against itself, round after round.
    pub fn demo(&mut self, game: Game) {
        self.start(game, true);
    }

    fn start(&mut self, game: Game, demo: bool) {
        (self.game, self.screen) = (game, Screen::Game);
        self.cards_seen |= 1 << game as u8;
        let (cabinet, _, seeds) = self.parts();
        cabinet.start(seeds, demo);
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
        edge
    }

    /// Plays a sixtieth of a second.
    pub fn tick(&mut self) -> Output {
        self.clock.advance();
        self.ticks = next_frame(self.ticks);
        self.pad.begin_tick(self.clock.now_ms());
        let turn_ended = self.update();
        self.pad.end_tick();
        Output { tone: self.sound.tick(), checksum: turn_ended.then(|| self.checksum()) }
    }

    /// Returns whether a turn ended.
    fn update(&mut self) -> bool {
        let (mut screen, game) = (self.screen, self.game);
        let is_card_due = self.cards_seen & 1 << game as u8 == 0;
        let (cabinet, mut io, seeds) = self.parts();
        let (mut news, mut chosen) = (None, None);
        let next = match &mut screen {
            Screen::Title(cursor) => {
                chosen = cursor.pick(&title::MENU, &mut io).map(|(_, game)| game);
                chosen.map(|_| Screen::Game)
            }
            Screen::Help(menu) => (io.confirmed() || io.backed_out())
                .then_some(menu.map_or(Screen::Game, Screen::Paused)),
            Screen::Game if cabinet.is_in_play() && io.take(Button::Y, &sound::BACK) => {
                Some(Screen::Paused(Cursor(0)))
            }
            Screen::Game => {
                news = cabinet.tick(&mut io, seeds);
                match news {
                    Some(News::Started) if is_card_due => Some(Screen::Help(None)),
                    Some(News::Left) => Some(Screen::Title(Cursor(game as usize))),
                    _ => None,
                }
            }
            Screen::Paused(_) if io.backed_out() || io.take(Button::Y, &sound::CONFIRM) => {
                Some(Screen::Game)
            }
            Screen::Paused(cursor) => cursor.pick(&PAUSE_MENU, &mut io).map(|(_, item)| {
                match item {
                    PauseItem::Resume => {}
                    PauseItem::Restart => cabinet.restart(seeds),
                    PauseItem::Help => return Screen::Help(Some(*cursor)),
                    PauseItem::Quit => cabinet.open(),
                }
                Screen::Game
            }),
        };
        self.screen = next.unwrap_or(screen);
        self.game = chosen.unwrap_or(game);
        if self.screen == Screen::Help(None) {
            self.cards_seen |= 1 << game as u8;
        }
        news == Some(News::TurnEnded)
    }

    fn cabinet(&self) -> &dyn Cabinet {
        match self.game {
            Game::Artillery => &self.artillery,
            Game::Archery => &self.archery,
            Game::Hop => &self.hop,
        }
    }

    fn parts(&mut self) -> (&mut dyn Cabinet, Io<'_>, &mut Seeds) {
        let cabinet: &mut dyn Cabinet = match self.game {
            Game::Artillery => &mut self.artillery,
            Game::Archery => &mut self.archery,
            Game::Hop => &mut self.hop,
        };
        (cabinet, Io { pad: &mut self.pad, sound: &mut self.sound }, &mut self.seeds)
    }

    /// Draws the rows from `top` down, as many as fit in `pixels`, as RGB565 values.
    ///
    /// Drawing changes nothing, so a host may draw in strips of any height, or not at all.
    pub fn draw_rows(&self, top: usize, pixels: &mut [u16]) {
        let canvas = &mut Canvas::new(top, pixels);
        match self.screen {
            Screen::Title(cursor) => title::draw(canvas, cursor, self.ticks),
            Screen::Help(_) => canvas.card(self.cabinet().card()),
            Screen::Game => self.cabinet().draw(canvas),
            Screen::Paused(cursor) => {
                self.cabinet().draw(canvas);
                canvas.dim(0..SIZE, palette::INK);
                canvas.text("Paused", at(MIDDLE, 44), HEADING.outlined());
                canvas.menu(&PAUSE_MENU.map(|item| item.0), cursor.0, 78, self.ticks);
                canvas.rect(at(0, HINTS_TOP - 25), SIZE, SIZE, palette::INK);
                canvas.hints(&[("A", "Choose"), ("B", "Resume")], HINTS_TOP - 10);
            }
        }
    }

    /// A name for what is on the screen, such as `title`, `paused` or `artillery`.
    pub fn screen(&self) -> &'static str {
        match self.screen {
            Screen::Title(_) => "title",
            Screen::Help(_) => "help",
            Screen::Paused(_) => "paused",
            Screen::Game => self.cabinet().screen(),
        }
    }

    /// The first player's score in the present round. In Artillery it is the damage done, or a
    /// finished challenge's stars.
    pub fn score(&self) -> u32 {
        self.cabinet().score()
    }

    /// A checksum of the chosen game's whole state, exact positions included. It leaves out the time, and
    /// what is only for show: the camera, particles and sound.
    pub fn checksum(&self) -> u32 {
        // The other games are at rest, so a change to one never alters another's checksums.
        checksum(&(&self.seeds, &self.screen, &self.game, self.cabinet().checksum()))
    }
}

/// Draws the whole screen on any `embedded-graphics` display, a few rows at a time.
impl Drawable for Console {
    type Color = Colour;
    type Output = ();

    fn draw<D: DrawTarget<Color = Colour>>(&self, target: &mut D) -> Result<(), D::Error> {
        const ROWS: usize = 16;
        let mut strip = [0; SCREEN_SIZE * ROWS];
        (0..SCREEN_SIZE).step_by(ROWS).try_for_each(|top| {
            self.draw_rows(top, &mut strip);
            let area =
                Rectangle::new(at(0, top as i32), Size::new(SCREEN_SIZE as u32, ROWS as u32));
            target.fill_contiguous(&area, strip.iter().copied().map(unpack))
        })
    }
}
