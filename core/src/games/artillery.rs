//! Artillery: teams take turns to shell each other across ground that gives way.

mod controls;
mod cpu;
mod game_match;
mod play;
mod rules;
mod screens;
#[cfg(test)]
mod tests;
mod unfinished;
mod view;

use serde::Serialize;

use self::game_match::Match;
pub use self::game_match::{Duel, duel};
use self::play::{Kind, Play};
use self::rules::{CHALLENGES, Ending, Ground, Landscape, Level, Phase, Player, Setup};
use self::screens::unfinished::Choice;
use self::screens::{challenges, results, setup};
pub(crate) use self::unfinished::Unfinished;
use self::view::themes;
use super::lobby::{About, Entry, Lobby};
use super::records::Records;
use super::{Code, DEMO_RESULTS_TICKS, Event, Game, Seeds, Shared};
use crate::checksum::checksum;
use crate::clock::next_frame;
use crate::graphics::Canvas;
use crate::graphics::widgets::Card;
use crate::menu::{Cursor, Io};
use crate::sound;

static CARD: Card = Card {
    number: 0,
    title: "Artillery",
    goal: "Blast the other team off the\nmap. Mind the wind!",
    controls: &[
        ("▲▼", "Aim"),
        ("A", "Hold to charge, let go to fire"),
        ("◀ ▶", "Walk and turn round"),
        ("B", "Tap to jump, hold to look"),
        ("X", "Choose a weapon"),
        ("Y", "Pause"),
    ],
};

#[derive(Clone, Copy, PartialEq)]
enum Item {
    QuickMatch,
    CpuDuel,
    FriendDuel,
    Custom,
    Challenges,
    Range,
}

static MENU: [Entry<Item>; 6] = [
    ("Quick match", Item::QuickMatch, About::Level),
    ("Duel the CPU", Item::CpuDuel, About::Level),
    ("Duel a friend", Item::FriendDuel, About::Line("Pass it back and forth")),
    ("Custom match", Item::Custom, About::Line("Up to four teams of four")),
    ("Challenges", Item::Challenges, About::Line("Learn every weapon")),
    ("Practice range", Item::Range, About::Line("See where a shot will go")),
];

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
enum Screen {
    Lobby,
    Setup(Cursor),
    Challenges(usize),
    /// The offer to continue a match, which is already laid out.
    Unfinished(Cursor),
    Play,
}

/// The stars won in each challenge.
pub(crate) type Stars = [u8; CHALLENGES.len()];

#[derive(Serialize)]
pub(crate) struct Artillery {
    screen: Screen,
    lobby: Lobby,
    /// The custom match's choices.
    setup: Setup,
    pub stars: Stars,
    pub unfinished: Option<Unfinished>,
    /// Apart from the round, so that it is never copied.
    ground: Ground,
    play: Option<Play>,
    #[serde(skip)]
    ticks: i32,
}

impl Artillery {
    pub const NO_STARS: Stars = [0; _];
    pub const NEW: Self = Self {
        screen: Screen::Lobby,
        lobby: Lobby::NEW,
        setup: Setup::DEFAULT,
        stars: Self::NO_STARS,
        unfinished: None,
        ground: Ground::EMPTY,
        play: None,
        ticks: 0,
    };

    fn begin(&mut self, kind: Kind, seeds: &mut Seeds) -> Option<Event> {
        let last_try = self.play.as_ref().filter(|play| play.kind == kind).and_then(Play::last_try);
        let game_match = kind.lay_out(&mut self.ground, seeds.next());
        self.stage(kind, game_match).remember(last_try);
        self.screen = Screen::Play;
        Some(Event::Started)
    }

    #[inline(never)]
    fn stage(&mut self, kind: Kind, game_match: Match) -> &mut Play {
        self.play.insert(Play::new(kind, game_match, &self.ground))
    }

    fn choose(&mut self, item: Item, seeds: &mut Seeds) -> Option<Event> {
        let cpu = Player::Cpu(self.lobby.level);
        let kind = match item {
            Item::QuickMatch => Kind::Match(Setup::between(Player::Person, cpu, 2)),
            Item::CpuDuel => Kind::Match(Setup::between(Player::Person, cpu, 1)),
            Item::FriendDuel => Kind::Match(Setup::between(Player::Person, Player::Person, 1)),
            Item::Range => Kind::Range,
            Item::Custom => {
                self.screen = Screen::Setup(Cursor(0));
                return None;
            }
            Item::Challenges => {
                self.screen = Screen::Challenges(
                    self.stars.iter().position(|&stars| stars == 0).unwrap_or(0),
                );
                return None;
            }
        };
        self.begin(kind, seeds)
    }

    /// A new match takes the old one's place only after a turn, so starting one by mistake loses nothing.
    #[inline(never)]
    fn keep_match(&mut self, code: Code) {
        let Some(play @ &Play { kind: Kind::Match(setup), .. }) = self.play.as_ref() else {
            return;
        };
        if setup.has_person() {
            self.unfinished = match play.battle().phase {
                Phase::Over(_) => None,
                _ => Unfinished::of(setup, code, &play.game_match, &self.ground),
            };
        }
    }

    fn answer_offer(&mut self, choice: Choice, seeds: &mut Seeds) -> Option<Event> {
        match choice {
            Choice::Continue => {
                self.screen = Screen::Play;
                seeds.latest = self.unfinished.as_ref()?.code;
                return Some(Event::Started);
            }
            Choice::Abandon => self.unfinished = None,
            Choice::Menu => {}
        }
        self.open();
        None
    }

    fn tick_play(&mut self, io: &mut Io<'_>, seeds: &mut Seeds) -> Option<Event> {
        let play = self.play.as_mut()?;
        let event = play.tick(&mut self.ground, io).then_some(Event::TurnEnded);
        if event.is_some() {
            self.keep_match(seeds.latest);
        }
        let play = self.play.as_ref()?;
        let Some((ending, shown_for)) = play.result() else { return event };
        let kind = play.kind;
        let mut again = play.kind.again();
        if let (Kind::Challenge(index), Ending::Stars(stars @ 1..)) = (kind, ending) {
            self.stars[index] = self.stars[index].max(stars);
            if io.take(crate::Button::X, &sound::CONFIRM) {
                return self.begin(kind, seeds);
            }
            again = Kind::Challenge(index + 1);
        }
        let goes_on = io.confirmed() || (play.is_demo() && shown_for >= DEMO_RESULTS_TICKS);
        if goes_on && again != Kind::Challenge(CHALLENGES.len()) {
            return self.begin(again, seeds);
        }
        if goes_on || io.backed_out() {
            self.open();
        }
        event
    }
}

impl Game for Artillery {
    fn card(&self) -> &'static Card {
        &CARD
    }

    fn enter(&mut self) {
        if let Some(unfinished) = &self.unfinished {
            let kind = Kind::Match(unfinished.setup);
            let mut game_match = kind.lay_out(&mut self.ground, unfinished.code.random());
            unfinished.restore(&mut game_match, &mut self.ground);
            self.stage(kind, game_match);
            self.screen = Screen::Unfinished(Cursor(0));
        }
    }

    fn open(&mut self) {
        self.screen = match self.play.as_ref().map(|play| play.kind) {
            Some(Kind::Challenge(index)) => Screen::Challenges(index),
            _ => Screen::Lobby,
        };
        self.play = None;
    }

    /// Shows what is saved, since the list of modes has no sign of it.
    fn quit(&mut self) {
        let was_match = matches!(self.play, Some(Play { kind: Kind::Match(_), .. }));
        self.open();
        if was_match {
            self.enter();
        }
    }

    fn start(&mut self, seeds: &mut Seeds, demo: bool) {
        let show = Setup::between(Player::Cpu(Level::Veteran), Player::Cpu(Level::Ace), 2);
        self.begin(Kind::Match(if demo { show } else { Setup::DEFAULT }), seeds);
    }

    fn restart(&mut self, seeds: &mut Seeds) {
        if let Some(play) = &self.play {
            self.begin(play.kind, seeds);
        }
    }

    fn is_in_play(&self) -> bool {
        self.screen == Screen::Play
            && self.play.as_ref().is_some_and(|play| play.result().is_none())
    }

    fn is_in_lobby(&self) -> bool {
        self.screen == Screen::Lobby
    }

    fn has_code(&self) -> bool {
        !matches!(self.play, Some(Play { kind: Kind::Challenge(_), .. }))
    }

    fn tick(&mut self, io: &mut Io<'_>, Shared { seeds, .. }: &mut Shared) -> Option<Event> {
        self.ticks = next_frame(self.ticks);
        match &mut self.screen {
            Screen::Play => self.tick_play(io, seeds),
            Screen::Lobby | Screen::Unfinished(_) if io.backed_out() => {
                self.open();
                Some(Event::Left)
            }
            Screen::Unfinished(cursor) => (cursor.pick(&screens::unfinished::MENU, io))
                .and_then(|(_, choice)| self.answer_offer(choice, seeds)),
            Screen::Lobby => self.lobby.tick(&MENU, io).and_then(|item| self.choose(item, seeds)),
            Screen::Setup(_) | Screen::Challenges(_) if io.backed_out() => {
                self.screen = Screen::Lobby;
                None
            }
            Screen::Setup(cursor) => setup::tick(cursor, &mut self.setup, io)
                .then(|| self.begin(Kind::Match(self.setup), seeds))
                .flatten(),
            Screen::Challenges(chosen) => challenges::tick(chosen, io)
                .and_then(|index| self.begin(Kind::Challenge(index), seeds)),
        }
    }

    fn draw(&self, canvas: &mut Canvas<'_>, _: &Records) {
        match (self.screen, &self.play) {
            (Screen::Play, Some(play)) => {
                play.draw(canvas, &self.ground);
                if let Some((ending, shown_for)) = play.result() {
                    results::draw(canvas, play.battle(), ending, shown_for);
                }
            }
            (Screen::Unfinished(cursor), Some(play)) => {
                screens::unfinished::draw(canvas, play.battle(), cursor, self.ticks)
            }
            (Screen::Setup(cursor), _) => setup::draw(canvas, cursor, &self.setup, self.ticks),
            (Screen::Challenges(chosen), _) => {
                challenges::draw(canvas, chosen, &self.stars, self.ticks)
            }
            _ => {
                canvas.page("Artillery", &themes::of(Landscape::Meadow).backdrop, self.ticks);
                self.lobby.draw(canvas, &MENU, None, self.ticks);
            }
        }
    }

    fn screen(&self) -> &'static str {
        match self.screen {
            Screen::Lobby => "artillery-menu",
            Screen::Setup(_) => "artillery-setup",
            Screen::Challenges(_) => "artillery-challenges",
            Screen::Unfinished(_) => "artillery-continue",
            Screen::Play if self.is_in_play() => "artillery",
            Screen::Play => "artillery-results",
        }
    }

    fn checksum(&self) -> u32 {
        checksum(self)
    }

    fn score(&self) -> u32 {
        self.play.as_ref().map_or(0, |play| match play.result() {
            Some((Ending::Stars(stars), _)) => stars.into(),
            _ => play.battle().teams[0].stats.damage,
        })
    }
}
