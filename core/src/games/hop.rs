//! Hop: hold A to crouch, and let go to jump to the next platform.

mod calibration;
mod lab;
mod play;
mod policy;
mod rules;
#[cfg(test)]
mod tests;
mod view;

use serde::Serialize;

pub(crate) use self::calibration::Calibration;
pub use self::lab::HopLab;
use self::play::{Mode, Play};
pub use self::policy::HopPolicy;
use self::policy::Learner;
pub use self::rules::{Fork, HopCourse};
use self::view::pages;
use super::lobby::{About, Entry, Lobby};
use super::records::{RecordTable, Records};
use super::{DEMO_RESULTS_TICKS, Event, Game, Seeds, Shared};
use crate::checksum::checksum;
use crate::clock::next_frame;
use crate::graphics::Canvas;
use crate::graphics::widgets::Card;
use crate::input::Button;
use crate::menu::{Cursor, Io};
use crate::sound;

static CARD: Card = Card {
    number: 2,
    title: "Hop",
    goal: "Land in the middle. Perfects\nin a row are worth more.",
    controls: &[
        ("A", "Hold to crouch, let go to jump"),
        ("A", "Hold longer to go further"),
        ("◀ ▶", "Choose a way at a fork"),
        ("B", "Stand up again"),
        ("X", "Your odds (then no record)"),
        ("Y", "Pause"),
    ],
};

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Play(Mode),
    Race,
    Watch,
    Statistics,
}

static MENU: [Entry<Item>; 6] = [
    ("Endless", Item::Play(Mode::Endless), About::Line("Until you fall")),
    ("Sprint", Item::Play(Mode::Sprint), About::Line("Thirty platforms, on the clock")),
    ("Race the CPU", Item::Race, About::Level),
    ("Pass and play", Item::Play(Mode::PassAndPlay), About::Line("Two players, one course")),
    ("Watch the CPU", Item::Watch, About::Line("Four ways to think")),
    ("Your thumb", Item::Statistics, About::Line("Your timing, and your twin")),
];

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
enum Screen {
    Lobby,
    Policies(Cursor),
    Training,
    Statistics,
}

#[derive(Serialize)]
pub(crate) struct Hop {
    /// What is shown when nothing is being played.
    screen: Screen,
    lobby: Lobby,
    pub calibration: Calibration,
    /// It keeps what it has learnt from one visit to the next.
    learner: Option<Learner>,
    play: Option<Play>,
    #[serde(skip)]
    ticks: i32,
}

impl Hop {
    pub const NEW: Self = Self {
        screen: Screen::Lobby,
        lobby: Lobby::NEW,
        calibration: Calibration::NEW,
        learner: None,
        play: None,
        ticks: 0,
    };

    fn begin(&mut self, mode: Mode, seeds: &mut Seeds) -> Option<Event> {
        self.play = Some(Play::new(mode, self.calibration.accuracy(), seeds.next()));
        // Watching needs no card.
        (!matches!(mode, Mode::Watch(_))).then_some(Event::Started)
    }

    fn tick_play(
        &mut self,
        io: &mut Io<'_>,
        Shared { seeds, records }: &mut Shared,
    ) -> Option<Event> {
        let play = self.play.as_mut()?;
        let was_in_play = play.over.is_none();
        let event =
            play.tick(io, &mut self.calibration, self.learner.as_mut()).then_some(Event::TurnEnded);
        let Some(shown_for) = play.over else {
            if matches!(play.mode, Mode::Watch(_)) && io.backed_out() {
                self.open();
            }
            return event;
        };
        if let Some(record_table) = record_table(play.mode)
            && was_in_play
            && !play.was_coached
        {
            let result = if play.mode.is_timed() { play.clock } else { play.hopper.score };
            play.is_record = records.submit(record_table, result);
        }
        let mode = play.mode;
        if io.confirmed() || (matches!(mode, Mode::Watch(_)) && shown_for >= DEMO_RESULTS_TICKS / 2)
        {
            return self.begin(mode, seeds);
        }
        if io.backed_out() {
            self.open();
        }
        event
    }

    fn tick_menus(&mut self, io: &mut Io<'_>, seeds: &mut Seeds) -> Option<Event> {
        if io.backed_out() {
            let back = match self.screen {
                Screen::Training => Screen::Policies(Cursor(pages::POLICIES.len() - 1)),
                _ => Screen::Lobby,
            };
            return (core::mem::replace(&mut self.screen, back) == Screen::Lobby)
                .then_some(Event::Left);
        }
        let mode = match &mut self.screen {
            Screen::Lobby => match self.lobby.tick(&MENU, io)? {
                Item::Play(mode) => mode,
                Item::Race => Mode::Race(self.lobby.level),
                item => {
                    self.screen = if item == Item::Watch {
                        Screen::Policies(Cursor(0))
                    } else {
                        Screen::Statistics
                    };
                    return None;
                }
            },
            Screen::Policies(cursor) => match cursor.pick(&pages::POLICIES, io)?.1 {
                HopPolicy::Learned => {
                    self.screen = Screen::Training;
                    return None;
                }
                policy => Mode::Watch(policy),
            },
            Screen::Training => {
                if io.take(Button::X, &sound::BACK) {
                    self.learner = None;
                }
                self.learner
                    .get_or_insert_with(|| {
                        Learner::new(HopCourse::Forks, play::WATCHED_ACCURACY, seeds.next())
                    })
                    .train_a_tick();
                io.confirmed().then_some(Mode::Watch(HopPolicy::Learned))?
            }
            Screen::Statistics => {
                (self.calibration.is_settled() && io.confirmed()).then_some(Mode::Twin)?
            }
        };
        self.begin(mode, seeds)
    }
}

fn record_table(mode: Mode) -> Option<RecordTable> {
    match mode {
        Mode::Endless => Some(RecordTable::Endless),
        Mode::Sprint => Some(RecordTable::Sprint),
        _ => None,
    }
}

impl Game for Hop {
    fn card(&self) -> &'static Card {
        &CARD
    }

    fn open(&mut self) {
        self.play = None;
    }

    fn start(&mut self, seeds: &mut Seeds, demo: bool) {
        self.begin(if demo { Mode::Watch(HopPolicy::Planner) } else { Mode::Endless }, seeds);
    }

    fn restart(&mut self, seeds: &mut Seeds) {
        if let Some(play) = &self.play {
            self.begin(play.mode, seeds);
        }
    }

    fn is_in_play(&self) -> bool {
        self.play.as_ref().is_some_and(|play| play.over.is_none())
    }

    fn is_in_lobby(&self) -> bool {
        self.play.is_none() && self.screen == Screen::Lobby
    }

    fn tick(&mut self, io: &mut Io<'_>, shared: &mut Shared) -> Option<Event> {
        self.ticks = next_frame(self.ticks);
        if self.play.is_some() {
            self.tick_play(io, shared)
        } else {
            self.tick_menus(io, &mut shared.seeds)
        }
    }

    fn draw(&self, canvas: &mut Canvas<'_>, records: &Records) {
        match (&self.play, self.screen) {
            (Some(play), _) => play.draw(
                canvas,
                record_table(play.mode).and_then(|record_table| records.best(record_table)),
            ),
            (None, Screen::Lobby) => {
                let record = match MENU[self.lobby.cursor.0].1 {
                    Item::Play(mode) => {
                        record_table(mode).and_then(|record_table| records.best_label(record_table))
                    }
                    _ => None,
                };
                canvas.page("Hop", &pages::DAWN, self.ticks);
                self.lobby.draw(canvas, &MENU, record, self.ticks);
            }
            (None, Screen::Policies(cursor)) => pages::draw_policies(canvas, cursor, self.ticks),
            (None, Screen::Training) => {
                pages::draw_training(canvas, self.learner.as_ref(), self.ticks)
            }
            (None, Screen::Statistics) => {
                pages::draw_statistics(canvas, &self.calibration, self.ticks)
            }
        }
    }

    fn screen(&self) -> &'static str {
        match (&self.play, self.screen) {
            (Some(_), _) if self.is_in_play() => "hop",
            (Some(_), _) => "hop-results",
            (None, Screen::Lobby) => "hop-menu",
            (None, Screen::Policies(_)) => "hop-policies",
            (None, Screen::Training) => "hop-training",
            (None, Screen::Statistics) => "hop-statistics",
        }
    }

    fn score(&self) -> u32 {
        self.play.as_ref().map_or(0, |play| play.first_score.unwrap_or(play.hopper.score))
    }

    fn checksum(&self) -> u32 {
        checksum(self)
    }
}
