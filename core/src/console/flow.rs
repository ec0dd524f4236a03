//! Which screen is up, and how each leads to the next.

use serde::Serialize;

use super::bookmarks::Bookmark;
use super::ceremony::Ceremony;
use super::code_screen::{self, CodeDial};
use super::map::Map;
use super::options::{Action, Exit, Options};
use super::records_screen::{self, InitialsDial};
use super::results::{Choice, Results};
use super::{Console, lobby, pause, question, wardrobe};
use crate::clock::TICKS_PER_SECOND;
use crate::games::common::records::LETTERS;
use crate::games::common::{Event, GameId, Seeds};
use crate::games::stages::{self, Stage};
use crate::input::Button;
use crate::menu::{Cursor, Io, LEFT_RIGHT};
use crate::settings::Settings;
use crate::sound::{self, Sequencer};

const ATTRACT_AFTER_TICKS: u32 = 15 * TICKS_PER_SECOND;
/// So that a press that was already on its way never dismisses a result.
const GUARD_TICKS: u32 = 36;
const ATTRACT_TICKS: u32 = 25 * TICKS_PER_SECOND;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Screen {
    Title(Cursor),
    /// The CPU shows a game off. It keeps the title's cursor.
    Attract(Cursor),
    /// The game's card, and the pause menu to go back to, if it was called up from there.
    Help(Option<Cursor>),
    Game,
    /// A game's results, with a record to sign.
    Signing(#[serde(skip)] InitialsDial),
    Paused(Cursor),
    AskRestart(Cursor),
    /// Called up from the pause menu, whose cursor it keeps.
    Goals(Stage, Cursor),
    Map(Map),
    /// A stage's.
    Results(Results),
    /// It comes between a stage's results and what was chosen there.
    Ceremony(Ceremony, Stage, Choice),
    Wardrobe(Cursor, Cursor),
    Code(CodeDial),
    Records(usize, Cursor),
    Options(Options, Cursor),
}

/// What came of a tick, for the host.
#[derive(Clone, Copy, PartialEq)]
pub enum Outcome {
    TurnEnded,
    Update,
}

impl Console {
    pub(super) fn update(&mut self) -> Option<Outcome> {
        let mut outcome = None;
        if self.guard_ticks > 0 {
            self.guard_ticks -= 1;
            self.pad.spend_all();
        }
        self.screen = match self.screen {
            Screen::Title(cursor) => self.tick_title(cursor),
            Screen::Attract(cursor) => self.tick_attract(cursor),
            Screen::Game if self.current_game().is_in_lobby() => self.tick_lobby(),
            Screen::Game => self.tick_game(&mut outcome),
            Screen::Map(map) => self.tick_map(map),
            Screen::Results(results) => self.tick_results(results),
            Screen::Ceremony(ceremony, stage, choice) => {
                self.tick_ceremony(ceremony, stage, choice)
            }
            Screen::Wardrobe(cursor, title) => self.tick_wardrobe(cursor, title),
            Screen::AskRestart(mut cursor) => {
                match question::tick(&mut cursor, &mut self.parts().1) {
                    Some(true) => self.restart(),
                    Some(false) => Screen::Game,
                    None => Screen::AskRestart(cursor),
                }
            }
            stay @ Screen::Goals(_, menu) => {
                let (_, mut io, _) = self.parts();
                if io.confirmed() || io.backed_out() { Screen::Paused(menu) } else { stay }
            }
            Screen::Signing(dial) => self.tick_signing(dial, &mut outcome),
            Screen::Paused(cursor) => self.tick_paused(cursor),
            stay @ Screen::Help(menu) => {
                let (_, mut io, _) = self.parts();
                if io.confirmed() || io.backed_out() {
                    menu.map_or(Screen::Game, Screen::Paused)
                } else {
                    stay
                }
            }
            Screen::Code(mut dial) => {
                let (_, mut io, shared) = self.parts();
                let leaves = code_screen::tick(&mut dial, &mut shared.seeds.entered, &mut io);
                if leaves { Screen::Game } else { Screen::Code(dial) }
            }
            Screen::Records(page, title) => {
                let (_, mut io, shared) = self.parts();
                let pages = records_screen::pages(&shared.progress.records);
                let page = io.cycle(page, pages, LEFT_RIGHT, 1);
                let leaves = io.backed_out() || io.take(Button::X, &sound::BACK);
                if leaves { Screen::Title(title) } else { Screen::Records(page, title) }
            }
            Screen::Options(options, title) => self.tick_options(options, title, &mut outcome),
        };
        outcome
    }

    fn tick_options(
        &mut self,
        mut options: Options,
        title: Cursor,
        outcome: &mut Option<Outcome>,
    ) -> Screen {
        match options.tick(&mut self.parts().1) {
            Some(Exit::Left) => {
                return options.pause.map_or(Screen::Title(title), Screen::Paused);
            }
            Some(Exit::Confirmed(Action::Update)) => *outcome = Some(Outcome::Update),
            Some(Exit::Confirmed(Action::Erase)) => {
                self.forget_everything();
                self.announce("Everything is erased.", 3);
            }
            None => {}
        }
        Screen::Options(options, title)
    }

    fn tick_title(&mut self, mut cursor: Cursor) -> Screen {
        let (_, mut io, _) = self.parts();
        if let Some(game) = cursor.pick(GameId::ALL, &mut io) {
            self.current.load(game);
            self.lobby = self.bookmarks.get(game, &self.shared.progress).row().cursor(game);
            self.current.game_mut().enter(&mut self.shared);
            Screen::Game
        } else if io.take(Button::B, &sound::CONFIRM) {
            Screen::Wardrobe(Cursor(self.worn.hat.index()), cursor)
        } else if io.take(Button::X, &sound::CONFIRM) {
            let records = &self.shared.progress.records;
            Screen::Records(records_screen::first_page(GameId::ALL[cursor.0], records), cursor)
        } else if io.take(Button::Y, &sound::CONFIRM) {
            Screen::Options(Options::new(None), cursor)
        } else if self.idle_ticks % (ATTRACT_AFTER_TICKS + ATTRACT_TICKS) == ATTRACT_AFTER_TICKS {
            let game = GameId::ALL[self.shows as usize % GameId::ALL.len()];
            self.shows = self.shows.wrapping_add(1);
            self.current.load(game);
            self.last_stars = None;
            self.with_show_seeds(|console| {
                console.current.game_mut().start(game.demo_mode(), true, &mut console.shared)
            });
            Screen::Attract(cursor)
        } else {
            Screen::Title(cursor)
        }
    }

    /// A show has worlds of its own, so the player's games are the same with or without it.
    fn with_show_seeds(&mut self, action: impl FnOnce(&mut Self)) {
        let own = self.shared.seeds;
        self.shared.seeds = Seeds::new(u64::from(self.shows) + 5);
        action(self);
        self.shared.seeds = own;
    }

    fn tick_attract(&mut self, cursor: Cursor) -> Screen {
        let is_over = self.idle_ticks.is_multiple_of(ATTRACT_AFTER_TICKS + ATTRACT_TICKS);
        if is_over {
            self.pad.spend_all();
            self.current.game_mut().open();
            return Screen::Title(cursor);
        }
        self.with_show_seeds(|console| {
            let (current_game, io, shared) = console.parts();
            // It is silent: nobody asked for it.
            let sound = &mut Sequencer::new();
            let settings = &mut Settings { shakes: io.settings.shakes, ..Settings::DEFAULT };
            current_game.tick(&mut Io { pad: io.pad, sound, settings }, shared);
        });
        Screen::Attract(cursor)
    }

    fn tick_wardrobe(&mut self, mut cursor: Cursor, title: Cursor) -> Screen {
        let stars = stages::total_stars(&self.shared.progress);
        let mut worn = self.worn;
        let leaves = wardrobe::tick(&mut cursor, &mut worn, stars, &mut self.parts().1);
        self.worn = worn;
        if leaves { Screen::Title(title) } else { Screen::Wardrobe(cursor, title) }
    }

    fn tick_lobby(&mut self) -> Screen {
        let game = self.current.id();
        let mut cursor = self.lobby;
        let (_, mut io, shared) = self.parts();
        if io.backed_out() {
            return self.follow(Some(Event::Left));
        }
        if io.take(Button::X, &sound::CONFIRM) {
            let code = shared.seeds.entered.unwrap_or(shared.seeds.latest);
            return Screen::Code(CodeDial::new(code.places()));
        }
        let row = lobby::tick(&mut cursor, game, shared, &mut io);
        self.lobby = cursor;
        match row.map(|row| self.bookmarks.within(game, row, &self.shared.progress)) {
            Some(Bookmark::Stage(stage)) => Screen::Map(Map::at(stage)),
            Some(Bookmark::Mode(mode)) => {
                self.bookmarks.set(game, Bookmark::Mode(mode));
                let event = self.current.game_mut().choose(mode, &mut self.shared);
                self.follow(event)
            }
            None => Screen::Game,
        }
    }

    fn tick_game(&mut self, outcome: &mut Option<Outcome>) -> Screen {
        let (current_game, mut io, shared) = self.parts();
        let was_in_play = current_game.is_in_play();
        if was_in_play && io.take(Button::Y, &sound::BACK) {
            return Screen::Paused(Cursor(0));
        }
        let event = current_game.tick(&mut io, shared);
        if current_game.is_in_play() || current_game.is_in_lobby() {
            shared.progress.records.pending_record = None;
        }
        if was_in_play && current_game.screen().ends_with("results") {
            self.guard_ticks = GUARD_TICKS;
        }
        if event == Some(Event::TurnEnded) {
            *outcome = Some(Outcome::TurnEnded);
        }
        if let Some(result) = self.current_game().stage_result()
            && let Some(stage) = self.stage()
        {
            return self.end_stage(stage, result);
        }
        self.follow(event)
    }

    /// The screen that comes of what a game has said.
    fn follow(&mut self, event: Option<Event>) -> Screen {
        match event {
            Some(Event::Left) => {
                self.shared.seeds.entered = None;
                return Screen::Title(Cursor(self.current.id() as usize));
            }
            Some(Event::Started) => {
                self.sound.stop_jingle();
                self.last_stars = None;
                if self.current_game().stage().is_none() && self.see_card() {
                    return Screen::Help(None);
                }
            }
            Some(Event::TurnEnded) | None => {}
        }
        let records = &self.shared.progress.records;
        match records.pending_record {
            Some(_) => Screen::Signing(InitialsDial::new(records.initials)),
            None => Screen::Game,
        }
    }

    /// Until the d-pad is touched, A is still the results' own, so another go is one press.
    fn tick_signing(&mut self, mut dial: InitialsDial, outcome: &mut Option<Outcome>) -> Screen {
        let (_, mut io, shared) = self.parts();
        dial.tick(LETTERS, &mut io);
        shared.progress.records.sign(dial.places);
        if dial.is_touched && io.confirmed() && !dial.move_on() {
            shared.progress.records.pending_record = None;
        }
        match self.tick_game(outcome) {
            Screen::Signing(_) => Screen::Signing(dial),
            next => next,
        }
    }

    /// Returns whether the present card is new to the player.
    pub(super) fn see_card(&mut self) -> bool {
        let card = self.current_game().card();
        !core::mem::replace(&mut self.shared.progress.cards_seen[card.index()], true)
    }

    fn tick_paused(&mut self, mut cursor: Cursor) -> Screen {
        let title = Cursor(self.current.id() as usize);
        let stage = self.stage();
        let (current_game, mut io, shared) = self.parts();
        if io.backed_out() || io.take(Button::Y, &sound::CONFIRM) {
            return Screen::Game;
        }
        match cursor.pick(&pause::menu(stage.is_some()), &mut io).map(|(_, item)| item) {
            None => return Screen::Paused(cursor),
            Some(pause::Item::Help) => return Screen::Help(Some(cursor)),
            Some(pause::Item::Settings) => {
                return Screen::Options(Options::new(Some(cursor)), title);
            }
            Some(pause::Item::Resume) => {}
            Some(pause::Item::Goals) => {
                return stage.map_or(Screen::Game, |stage| Screen::Goals(stage, cursor));
            }
            Some(pause::Item::Restart) if current_game.has_much_to_lose() => {
                return Screen::AskRestart(Cursor(0));
            }
            Some(pause::Item::Restart) => return self.restart(),
            Some(pause::Item::Quit) => match stage {
                Some(stage) => return self.show_map(Map::at(stage)),
                None => current_game.quit(shared),
            },
        }
        Screen::Game
    }

    /// On the same course.
    fn restart(&mut self) -> Screen {
        if let Some(stage) = self.stage() {
            self.note_failure(stage);
        }
        let seeds = self.shared.seeds;
        self.shared.seeds = seeds.repeating();
        self.current.game_mut().restart(&mut self.shared);
        self.shared.seeds = seeds;
        Screen::Game
    }
}
