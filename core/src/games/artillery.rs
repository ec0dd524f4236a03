//! Artillery: teams take turns to shell each other across ground that gives way.

mod content;
mod controls;
mod cpu;
mod game_match;
mod modes;
mod play;
mod rules;
pub(crate) mod save;
mod screens;
#[cfg(test)]
mod tests;
mod view;

use serde::Serialize;

pub(crate) use self::content::{CHALLENGES, Landscape, Weapon};
use self::game_match::Match;
pub use self::game_match::{Duel, duel};
pub(crate) use self::modes::MODES;
use self::modes::Rules;
use self::play::{Kind, Play};
use self::rules::{Ending, Ground, Phase, Player, Setup};
use self::save::SavedMatch;
use self::screens::unfinished::Choice;
use self::screens::{challenges, results, setup};
use super::common::cards::Card;
use super::common::progress::{Goals, Progress};
use super::common::{DEMO_RESULTS_TICKS, Event, Game, GameId, Shared};
use crate::checksum::checksum;
use crate::clock::next_frame;
use crate::graphics::Canvas;
use crate::menu::{Cursor, Io};
use crate::sound;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
enum Screen {
    Lobby,
    Setup(Cursor),
    Challenges(usize),
    /// The offer to continue a match, which is already laid out.
    Unfinished(Cursor),
    Play,
}

#[derive(Serialize)]
pub(crate) struct Artillery {
    screen: Screen,
    /// The custom match's choices.
    setup: Setup,
    is_demo: bool,
    /// Apart from the round, so that it is never copied.
    ground: Ground,
    play: Option<Play>,
    #[serde(skip)]
    ticks: i32,
}

impl Artillery {
    // Not a constant, which would be kept in flash, ground and all.
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            screen: Screen::Lobby,
            setup: Setup::DEFAULT,
            is_demo: false,
            ground: Ground::EMPTY,
            play: None,
            ticks: 0,
        }
    }

    fn begin(&mut self, kind: Kind, shared: &mut Shared) -> Option<Event> {
        let last_try = self.play.as_ref().filter(|play| play.kind == kind).and_then(Play::last_try);
        let mut game_match = kind.lay_out(&mut self.ground, shared.seeds.next());
        if self.is_demo {
            game_match.give_to_cpus();
        }
        self.load(kind, game_match).remember(last_try);
        self.screen = Screen::Play;
        Some(Event::Started)
    }

    #[inline(never)]
    fn load(&mut self, kind: Kind, game_match: Match) -> &mut Play {
        self.play.insert(Play::new(kind, game_match, &self.ground))
    }

    /// What a mode plays, with its choices as they stand.
    fn kind(&self, rules: Rules, shared: &Shared) -> Kind {
        match rules {
            Rules::Match { team_size, has_friend } => {
                let cpu = Player::Cpu(shared.lobby(GameId::Artillery).level);
                let rival = if has_friend || self.is_demo { Player::Person } else { cpu };
                Kind::Match(Setup::between(Player::Person, rival, team_size))
            }
            Rules::Custom => Kind::Match(self.setup),
            Rules::Challenges => Kind::Challenge(first_unfinished_challenge(&shared.progress)),
            Rules::Range => Kind::Range,
        }
    }

    fn choose(&mut self, rules: Rules, shared: &mut Shared) -> Option<Event> {
        self.screen = match rules {
            Rules::Custom => Screen::Setup(Cursor(0)),
            Rules::Challenges => Screen::Challenges(first_unfinished_challenge(&shared.progress)),
            _ => return self.begin(self.kind(rules, shared), shared),
        };
        None
    }

    /// A new match takes the old one's place only after a turn, so starting one by mistake loses nothing.
    #[inline(never)]
    fn keep_match(&mut self, shared: &mut Shared) {
        let Some(play) = &mut self.play else { return };
        let Kind::Match(setup) = play.kind else { return };
        if self.is_demo || !setup.has_person() {
            return;
        }
        let stored = &mut shared.progress.saved_match;
        if matches!(play.battle().phase, Phase::Over(_)) {
            return stored.clear();
        }
        let is_kept = SavedMatch::of(&setup, shared.seeds.latest, &play.game_match, &self.ground)
            .is_some_and(|saved| saved.store(stored));
        if !is_kept && !play.has_outgrown_the_save {
            play.has_outgrown_the_save = true;
            shared.notice = Some("Too many craters to save.\nFinish this match in one go.");
        }
    }

    fn answer_offer(&mut self, choice: Choice, shared: &mut Shared) -> Option<Event> {
        match choice {
            Choice::Continue => {
                self.screen = Screen::Play;
                shared.seeds.latest = SavedMatch::read(&shared.progress.saved_match)?.code()?;
                return Some(Event::Started);
            }
            Choice::Abandon => shared.progress.saved_match.clear(),
            Choice::Menu => {}
        }
        self.open();
        None
    }

    fn tick_play(&mut self, io: &mut Io<'_>, shared: &mut Shared) -> Option<Event> {
        let play = self.play.as_mut()?;
        let event = play.tick(&mut self.ground, io).then_some(Event::TurnEnded);
        if event.is_some() {
            self.keep_match(shared);
        }
        let play = self.play.as_ref()?;
        let Some((ending, shown_for)) = play.result() else { return event };
        let kind = play.kind;
        let mut again = play.kind.again();
        if let (Kind::Challenge(index), Ending::Stars(stars @ 1..)) = (kind, ending) {
            if !self.is_demo {
                shared.progress.goals[index].add(Goals::first(stars));
            }
            if io.take(crate::Button::X, &sound::CONFIRM) {
                return self.begin(kind, shared);
            }
            again = Kind::Challenge(index + 1);
        }
        let goes_on = io.confirmed() || (play.is_unattended() && shown_for >= DEMO_RESULTS_TICKS);
        if goes_on && again != Kind::Challenge(CHALLENGES.len()) {
            return self.begin(again, shared);
        }
        if goes_on || io.backed_out() {
            self.open();
        }
        event
    }
}

fn first_unfinished_challenge(progress: &Progress) -> usize {
    progress.goals[..CHALLENGES.len()].iter().position(|&goals| goals == Goals::NONE).unwrap_or(0)
}

impl Game for Artillery {
    fn card(&self) -> Card {
        const { Card::named("artillery") }
    }

    fn enter(&mut self, shared: &mut Shared) {
        let Some(saved) = SavedMatch::read(&shared.progress.saved_match) else { return };
        match saved.restore(&mut self.ground) {
            Some((setup, game_match)) => {
                self.load(Kind::Match(setup), game_match);
                self.screen = Screen::Unfinished(Cursor(0));
            }
            None => {
                shared.notice =
                    Some("The saved match needs a\nnewer Lob. A new match\nwill replace it.")
            }
        }
    }

    fn open(&mut self) {
        self.screen = match self.play.as_ref().map(|play| play.kind) {
            Some(Kind::Challenge(index)) => Screen::Challenges(index),
            _ => Screen::Lobby,
        };
        self.play = None;
        self.is_demo = false;
    }

    /// Shows what is saved, since the list of modes has no sign of it.
    fn quit(&mut self, shared: &mut Shared) {
        let was_match = matches!(self.play, Some(Play { kind: Kind::Match(_), .. }));
        self.open();
        if was_match {
            self.enter(shared);
        }
    }

    fn start(&mut self, mode: usize, is_demo: bool, shared: &mut Shared) {
        self.is_demo = is_demo;
        self.begin(self.kind(MODES[mode].rules, shared), shared);
    }

    fn restart(&mut self, shared: &mut Shared) {
        if let Some(play) = &self.play {
            self.begin(play.kind, shared);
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

    fn tick(&mut self, io: &mut Io<'_>, shared: &mut Shared) -> Option<Event> {
        self.ticks = next_frame(self.ticks);
        match &mut self.screen {
            Screen::Play => self.tick_play(io, shared),
            Screen::Lobby | Screen::Unfinished(_) if io.backed_out() => {
                self.open();
                Some(Event::Left)
            }
            Screen::Unfinished(cursor) => {
                let (_, choice) = cursor.pick(&screens::unfinished::MENU, io)?;
                self.answer_offer(choice, shared)
            }
            Screen::Lobby => {
                let mode = shared.lobby_mut(GameId::Artillery).tick(MODES, io)?;
                self.choose(MODES[mode].rules, shared)
            }
            Screen::Setup(_) | Screen::Challenges(_) if io.backed_out() => {
                self.screen = Screen::Lobby;
                None
            }
            Screen::Setup(cursor) => {
                let starts = setup::tick(cursor, &mut self.setup, io);
                if starts { self.begin(Kind::Match(self.setup), shared) } else { None }
            }
            Screen::Challenges(chosen) => {
                let index = challenges::tick(chosen, io)?;
                self.begin(Kind::Challenge(index), shared)
            }
        }
    }

    fn draw(&self, canvas: &mut Canvas<'_>, shared: &Shared) {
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
                challenges::draw(canvas, chosen, &shared.progress, self.ticks)
            }
            _ => {
                canvas.page("Artillery", &Landscape::MEADOW.info().theme.backdrop, self.ticks);
                let records = &shared.progress.records;
                shared.lobby(GameId::Artillery).draw(canvas, MODES, records, self.ticks);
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
