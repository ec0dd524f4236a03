//! Which screen is up, and the menus that lead to a round.

use serde::Serialize;

use super::attempt::{Attempt, RoundRequest, Standing};
use super::ceremony::Ceremony;
use super::code_screen::{self, CodeDial};
use super::daily::DailyPage;
use super::ending::TourEnding;
use super::links::LinkScreen;
use super::lobby::{self, LobbyRow};
use super::map::Map;
use super::offer::Offer;
use super::playing::ModeResults;
use super::progress::unfinished::Slot;
use super::records_screen::RecordsScreen;
use super::results::{Results, ResultsChoice};
use super::round::{Playable, Round};
use super::run::RunChoices;
use super::run::setup::RunSetup;
use super::settings_screen::{Action, Exit, Options};
use super::{Console, question, wardrobe};
use crate::clock::TICKS_PER_SECOND;
use crate::games::GameId;
use crate::games::common::{Choices, CourseCode, CourseSeed, Game, HAS_LINKS, Phase, SetupExit};
use crate::games::stages::{self, StageId};
use crate::input::Button;
use crate::menu::{Cursor, Io, LEFT_RIGHT};
use crate::settings::Settings;
use crate::sound::{self, Sequencer};

const ATTRACT_AFTER_TICKS: u32 = 15 * TICKS_PER_SECOND;
const ATTRACT_TICKS: u32 = 25 * TICKS_PER_SECOND;

/// The screen that is up, with its state. In a screen that was opened from the title or the pause
/// menu, the last cursor is the one to go back to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Screen {
    Title(Cursor),
    /// Attract mode: the CPU plays a demo while the title is left idle.
    Attract(Cursor),
    Wardrobe(Cursor, Cursor),
    Records(RecordsScreen, Cursor),
    Options(Options, Cursor),

    /// The current game's menu.
    Lobby,
    Code(CodeDial),
    Map(Map),
    /// The game's own pages of choices, for the mode with this index.
    Setup(usize),
    RunSetup(RunSetup),
    Daily(DailyPage),
    Offer(Offer),
    /// Asking before a round replaces a saved one that cannot be offered.
    AskReplace(RoundRequest, Cursor),
    /// The round's help card. It has a cursor if it was opened from the pause menu.
    Help(Option<Cursor>),

    /// A continued round, waiting for the player.
    Ready,
    Play,
    Paused(Cursor),
    AskRestart(Cursor),
    Goals(Cursor),
    /// A run's perks, at this slot.
    Perks(usize, Cursor),

    ModeResults(ModeResults),
    StageResults(Results),
    /// A new unlock, shown after a stage's results and before the choice made there is carried out.
    Ceremony(Ceremony, StageId, ResultsChoice),
    Ending(TourEnding),

    Link(LinkScreen),
}

impl Console {
    pub(super) fn update(&mut self) {
        if self.guard_ticks > 0 {
            self.guard_ticks -= 1;
            self.pad.spend_all();
        }
        if self.tick_initials_question() {
            return;
        }
        self.screen = match self.screen {
            Screen::Title(cursor) => self.tick_title(cursor),
            Screen::Attract(cursor) => self.tick_attract(cursor),
            Screen::Wardrobe(cursor, title) => self.tick_wardrobe(cursor, title),
            Screen::Records(screen, title) => self.tick_records(screen, title),
            Screen::Options(options, title) => self.tick_options(options, title),
            Screen::Lobby => self.tick_lobby(),
            Screen::Code(dial) => self.tick_code(dial),
            Screen::Map(map) => self.tick_map(map),
            Screen::Setup(mode) => self.tick_setup(mode),
            Screen::RunSetup(setup) => self.tick_run_setup(setup),
            Screen::Daily(page) => self.tick_daily(page),
            Screen::Link(screen) if HAS_LINKS => self.tick_link_screen(screen),
            Screen::Link(_) => Screen::Lobby,
            Screen::Offer(offer) => self.tick_offer(offer),
            Screen::AskReplace(request, mut cursor) => {
                match (question::tick(&mut cursor, &mut self.io()), Slot::of(&request.round)) {
                    (None, _) => Screen::AskReplace(request, cursor),
                    (Some(true), Some(slot)) => self.abandon(slot, Some(request)),
                    (Some(_), _) => Screen::Lobby,
                }
            }
            unchanged @ Screen::Help(pause) => {
                if self.is_dismissed() {
                    pause.map_or(Screen::Play, Screen::Paused)
                } else {
                    unchanged
                }
            }
            unchanged @ Screen::Goals(pause) => {
                if self.is_dismissed() {
                    Screen::Paused(pause)
                } else {
                    unchanged
                }
            }
            Screen::Perks(slot, pause) => self.tick_perks(slot, pause),
            Screen::Ready => self.tick_ready(),
            Screen::Play => self.tick_play(),
            Screen::Paused(cursor) => self.tick_paused(cursor),
            Screen::AskRestart(mut cursor) => match question::tick(&mut cursor, &mut self.io()) {
                Some(true) => self.restart(),
                Some(false) => Screen::Play,
                None => Screen::AskRestart(cursor),
            },
            Screen::ModeResults(results) => self.tick_mode_results(results),
            Screen::StageResults(results) => self.tick_stage_results(results),
            Screen::Ceremony(ceremony, stage, choice) => {
                self.tick_ceremony(ceremony, stage, choice)
            }
            Screen::Ending(mut ending) => {
                if ending.tick(&mut self.io()) {
                    Screen::Lobby
                } else {
                    Screen::Ending(ending)
                }
            }
        };
        self.open_waiting_link();
    }

    fn is_dismissed(&mut self) -> bool {
        let mut io = self.io();
        io.confirmed() || io.backed_out()
    }

    fn tick_title(&mut self, mut cursor: Cursor) -> Screen {
        let mut io = self.io();
        if let Some(game) = cursor.pick(GameId::ALL, &mut io) {
            self.enter(game)
        } else if io.take(Button::B, &sound::CONFIRM) {
            Screen::Wardrobe(Cursor(self.progress.preferences.values.worn.hat.index()), cursor)
        } else if io.take(Button::X, &sound::CONFIRM) {
            Screen::Records(
                RecordsScreen::new(GameId::ALL[cursor.0], &self.progress.records),
                cursor,
            )
        } else if io.take(Button::Y, &sound::CONFIRM) {
            Screen::Options(Options::new(None), cursor)
        } else if self.idle_ticks % (ATTRACT_AFTER_TICKS + ATTRACT_TICKS) == ATTRACT_AFTER_TICKS {
            self.start_attract();
            Screen::Attract(cursor)
        } else {
            Screen::Title(cursor)
        }
    }

    /// Starts the next demo. Demos have seeds of their own, so that the player's courses are the
    /// same with or without them.
    fn start_attract(&mut self) {
        let game = GameId::ALL[self.attract_count as usize % GameId::ALL.len()];
        self.attract_count = self.attract_count.wrapping_add(1);
        self.last_stars = None;
        self.load(game);
        let seed = CourseSeed::of_round(u64::from(self.attract_count) + 5, 1);
        let course = CourseCode { seed, choices: Choices::DEFAULT };
        let round = Round { game, playable: Playable::Mode(game.demo_mode()), course };
        let attempt =
            Attempt::new(RoundRequest { round, standing: Standing::Demo }, 0, &self.progress);
        if let Some(launch) = attempt.launch(&mut self.stage) {
            self.active.start(&launch);
        }
    }

    fn tick_attract(&mut self, cursor: Cursor) -> Screen {
        // A press sets the count back to 0, and so ends it too.
        let is_time_up = self.idle_ticks.is_multiple_of(ATTRACT_AFTER_TICKS + ATTRACT_TICKS);
        if is_time_up || self.phase() == Some(Phase::Over) {
            self.pad.spend_all();
            return Screen::Title(cursor);
        }
        // A demo is silent, since nobody asked for it.
        let sound = &mut Sequencer::new();
        let shakes = self.progress.preferences.values.settings.shakes;
        let settings = &mut Settings { shakes, ..Settings::DEFAULT };
        self.active.tick(&mut Io { pad: &mut self.pad, sound, settings });
        Screen::Attract(cursor)
    }

    fn tick_wardrobe(&mut self, mut cursor: Cursor, title: Cursor) -> Screen {
        let stars = stages::total_stars(&self.progress.goals);
        let mut worn = self.progress.preferences.values.worn;
        let leaves = wardrobe::tick(&mut cursor, &mut worn, stars, &mut self.io());
        self.progress.preferences.values.worn = worn;
        if leaves { Screen::Title(title) } else { Screen::Wardrobe(cursor, title) }
    }

    fn tick_records(&mut self, mut screen: RecordsScreen, title: Cursor) -> Screen {
        let pages = RecordsScreen::page_count(&self.progress.records);
        let leaves = screen.tick(pages, &mut self.io());
        if leaves { Screen::Title(title) } else { Screen::Records(screen, title) }
    }

    fn tick_options(&mut self, mut options: Options, title: Cursor) -> Screen {
        let has_firmware = self.has_firmware;
        match options.tick(&mut self.io(), has_firmware) {
            Some(Exit::Left) => return options.pause.map_or(Screen::Title(title), Screen::Paused),
            Some(Exit::Confirmed(Action::Update)) => self.due.bootloader = true,
            Some(Exit::Confirmed(Action::Erase)) => {
                self.forget_everything(self.erasures.saturating_add(1));
                self.announce("Everything is erased.", 3);
            }
            None => {}
        }
        Screen::Options(options, title)
    }

    fn tick_lobby(&mut self) -> Screen {
        let game = self.active.id();
        let mut cursor = self.lobby_cursor;
        let mut choices = self.choices();
        let mut io = self.io();
        if !cursor.is_in_group() && io.backed_out() {
            return self.go_to_title();
        }
        if io.take(Button::X, &sound::CONFIRM) {
            let code = self.courses.entered.unwrap_or(self.courses.latest);
            return Screen::Code(CodeDial::new(code.digits()));
        }
        let row = cursor.tick(game, &mut choices, &mut io);
        self.lobby_cursor = cursor;
        self.set_choices(choices);
        match row {
            Some(LobbyRow::Stages(set)) => {
                Screen::Map(Map::at(lobby::stage_in(game, set, &self.progress)))
            }
            Some(LobbyRow::Mode(mode)) => self.choose_mode(mode),
            Some(LobbyRow::Group(_)) | None => Screen::Lobby,
        }
    }

    fn choose_mode(&mut self, mode: usize) -> Screen {
        let game = self.active.id();
        if game.mode(mode).is_by_link && (self.has_firmware || !HAS_LINKS) {
            self.announce("A link needs Lob's page, or\nLob on a computer.", 4);
            return Screen::Lobby;
        }
        self.progress.preferences.values.set_bookmark(game, Playable::Mode(mode));
        self.load(game);
        if HAS_LINKS && game.mode(mode).is_by_link {
            return self.go_to_matches(None);
        }
        if game.mode(mode).is_run {
            let saved = Slot::of_mode(game, mode).and_then(|slot| self.offer(slot, None));
            return saved.unwrap_or_else(|| match game.mode(mode).is_daily {
                true => self.open_daily(None),
                false => self.open_run_setup(),
            });
        }
        if let Some(pages) =
            self.active.current.setup_pages_mut().filter(|_| game.mode(mode).has_setup)
        {
            pages.open();
            return Screen::Setup(mode);
        }
        let request = self.mode_request(mode, self.choices());
        self.request(request)
    }

    pub(super) fn open_run_setup(&self) -> Screen {
        let game = self.active.id();
        let choices = RunChoices::unpack(self.choices_for(game.run_mode()));
        Screen::RunSetup(RunSetup::new(
            game,
            choices,
            self.courses.entered.is_some(),
            &self.progress,
        ))
    }

    fn tick_run_setup(&mut self, mut setup: RunSetup) -> Screen {
        match setup.tick(&mut self.io()) {
            Some(SetupExit::Start) => {
                if self.courses.entered.is_none() {
                    self.progress.preferences.values.worn.character = setup.choices.character();
                }
                let request = self.mode_request(self.active.id().run_mode(), setup.choices.pack());
                self.request(request)
            }
            Some(SetupExit::Back) => Screen::Lobby,
            None => Screen::RunSetup(setup),
        }
    }

    fn tick_perks(&mut self, slot: usize, pause: Cursor) -> Screen {
        let count = self.active.run.as_ref().map_or(0, |run| run.state.perks.len());
        let slot = self.io().cycle(slot, count.max(1), LEFT_RIGHT, 1);
        if self.is_dismissed() { Screen::Paused(pause) } else { Screen::Perks(slot, pause) }
    }

    fn tick_setup(&mut self, mode: usize) -> Screen {
        let mut choices = self.choices();
        let level = choices.level();
        let settings = &mut self.progress.preferences.values.settings;
        let io = &mut Io { pad: &mut self.pad, sound: &mut self.sound, settings };
        let exit =
            self.active.current.setup_pages_mut().and_then(|pages| pages.tick(&mut choices, io));
        self.set_choices(choices.with_level(level));
        match exit {
            Some(SetupExit::Start) => {
                let request = self.mode_request(mode, choices);
                self.request(request)
            }
            Some(SetupExit::Back) => Screen::Lobby,
            None => Screen::Setup(mode),
        }
    }

    fn tick_code(&mut self, mut dial: CodeDial) -> Screen {
        let mut entered = self.courses.entered;
        let leaves = code_screen::tick(&mut dial, &mut entered, &mut self.io());
        self.courses.entered = entered;
        if leaves { Screen::Lobby } else { Screen::Code(dial) }
    }

    fn tick_map(&mut self, mut map: Map) -> Screen {
        let goals = self.progress.goals;
        let mut io = self.io();
        if io.backed_out() {
            return Screen::Lobby;
        }
        if !map.tick(&goals, &mut io) {
            return Screen::Map(map);
        }
        let stage = map.stage;
        self.progress.preferences.values.set_bookmark(stage.info().game, Playable::Stage(stage));
        let request = self.stage_request(stage);
        self.request(request)
    }
}
