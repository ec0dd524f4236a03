//! Archery: draw, hold and loose, in a wind that blows from any side. Everything is in SI units.

mod cpu;
mod play;
mod rules;
#[cfg(test)]
mod tests;
mod view;

use serde::Serialize;

use self::play::Play;
use self::rules::{Mode, Phase};
use super::lobby::{About, Entry, Lobby};
use super::records::{RecordTable, Records};
use super::{DEMO_RESULTS_TICKS, Event, Game, Level, Seeds, Shared};
use crate::checksum::checksum;
use crate::clock::next_frame;
use crate::graphics::Canvas;
use crate::graphics::widgets::Card;
use crate::menu::Io;

static CARD: Card = Card {
    number: 1,
    title: "Archery",
    goal: "Aim into the wind, and let go\nwhile the sight is green.",
    controls: &[
        ("▲▼", "Move the sight up or down"),
        ("◀ ▶", "Move it against the wind"),
        ("A", "Hold to draw, let go to loose"),
        ("B", "Let the bow down"),
        ("X", "Coach (then no record)"),
        ("Y", "Pause"),
    ],
};

static VOLLEY_CARD: Card = Card {
    number: 3,
    title: "Volley",
    goal: "Land two arrows together:\none high, and then one low.",
    controls: &[
        ("▲▼", "Aim further or nearer"),
        ("◀ ▶", "Aim against the wind"),
        ("A", "Hold, and let go on green"),
        ("A", "Again, when the timer says"),
        ("X", "Coach (then no record)"),
        ("Y", "Pause"),
    ],
};

/// The CPU's level in the second entry is filled in from the lobby's.
static MENU: [Entry<Mode>; 5] = [
    ("Range", Mode::Range, About::Line("Six arrows at five distances")),
    ("Match the CPU", Mode::Match([None, Some(Level::Rookie)]), About::Level),
    ("Match a friend", Mode::Match([None, None]), About::Line("Sets of three, first to six")),
    ("Hunt", Mode::Hunt, About::Line("Lead targets that move")),
    ("Volley", Mode::Volley, About::Line("Land two arrows as one")),
];

#[derive(Serialize)]
pub(crate) struct Archery {
    lobby: Lobby,
    play: Option<Play>,
    #[serde(skip)]
    ticks: i32,
}

impl Archery {
    pub const NEW: Self = Self { lobby: Lobby::NEW, play: None, ticks: 0 };

    fn begin(&mut self, mode: Mode, seeds: &mut Seeds) -> Option<Event> {
        self.play = Some(Play::new(mode, seeds.next()));
        Some(Event::Started)
    }
}

/// A match has a winner, and no record.
fn record_table(mode: Mode) -> Option<RecordTable> {
    match mode {
        Mode::Range => Some(RecordTable::Range),
        Mode::Hunt => Some(RecordTable::Hunt),
        Mode::Volley => Some(RecordTable::Volley),
        Mode::Match(_) => None,
    }
}

impl Game for Archery {
    fn card(&self) -> &'static Card {
        let is_volley = self.play.as_ref().is_some_and(|play| play.round.mode == Mode::Volley);
        if is_volley { &VOLLEY_CARD } else { &CARD }
    }

    fn open(&mut self) {
        self.play = None;
    }

    fn start(&mut self, seeds: &mut Seeds, demo: bool) {
        self.begin(
            if demo { Mode::Match([Some(Level::Veteran), Some(Level::Ace)]) } else { Mode::Range },
            seeds,
        );
    }

    fn restart(&mut self, seeds: &mut Seeds) {
        if let Some(play) = &self.play {
            self.begin(play.round.mode, seeds);
        }
    }

    fn is_in_play(&self) -> bool {
        self.play.as_ref().is_some_and(|play| !matches!(play.round.phase, Phase::Over(_)))
    }

    fn is_in_lobby(&self) -> bool {
        self.play.is_none()
    }

    fn tick(&mut self, io: &mut Io<'_>, Shared { seeds, records }: &mut Shared) -> Option<Event> {
        self.ticks = next_frame(self.ticks);
        let was_in_play = self.is_in_play();
        let Some(play) = &mut self.play else {
            if io.backed_out() {
                return Some(Event::Left);
            }
            return match self.lobby.tick(&MENU, io)? {
                Mode::Match([None, Some(_)]) => {
                    self.begin(Mode::Match([None, Some(self.lobby.level)]), seeds)
                }
                mode => self.begin(mode, seeds),
            };
        };
        let event = play.tick(io).then_some(Event::TurnEnded);
        let round = &play.round;
        let mode = play.round.mode;
        let Phase::Over(shown_for) = round.phase else { return event };
        if let Some(record_table) = record_table(mode)
            && was_in_play
            && !round.was_coached
        {
            play.is_record = records.submit(record_table, round.total());
        }
        if io.confirmed() || (!mode.has_person() && u32::from(shown_for) >= DEMO_RESULTS_TICKS) {
            return self.begin(mode, seeds);
        }
        if io.backed_out() {
            self.open();
        }
        event
    }

    fn draw(&self, canvas: &mut Canvas<'_>, records: &Records) {
        if let Some(play) = &self.play {
            return play.draw(canvas);
        }
        canvas.page("Archery", &view::MORNING, self.ticks);
        self.lobby.draw(
            canvas,
            &MENU,
            record_table(MENU[self.lobby.cursor.0].1)
                .and_then(|record_table| records.best_label(record_table)),
            self.ticks,
        );
    }

    fn screen(&self) -> &'static str {
        match &self.play {
            None => "archery-menu",
            Some(_) if self.is_in_play() => "archery",
            Some(_) => "archery-results",
        }
    }

    fn score(&self) -> u32 {
        self.play.as_ref().map_or(0, |play| play.round.total())
    }

    fn checksum(&self) -> u32 {
        checksum(self)
    }
}
