//! Artillery: teams take turns to shell each other across ground that gives way.

pub(crate) mod content;
mod controls;
mod cpu;
mod game_match;
mod modes;
mod play;
#[cfg(feature = "playtest")]
mod playtest;
mod rules;
pub(crate) mod save;
mod screens;
#[cfg(test)]
mod tests;
mod view;

use serde::Serialize;

use self::content::Kit;
pub(crate) use self::content::{Landscape, Preset, place};
pub use self::game_match::{Duel, duel};
pub(crate) use self::modes::MODES;
use self::modes::{Rules, SURVIVAL_RECORDS};
use self::play::{Kind, Play};
use self::rules::{Ending, Format, Ground, Level, Phase, Player, STAGES, Setup};
use self::save::{SavedMatch, SavedShot};
use self::screens::draft::Draft;
use self::screens::unfinished::Choice;
use self::screens::{results, setup};
use self::view::View;
use super::common::cards::Card;
use super::common::stages::StageResult;
use super::common::{DEMO_RESULTS_TICKS, Event, Game, GameId, Shared};
use crate::checksum::checksum;
use crate::clock::next_frame;
use crate::graphics::Canvas;
use crate::graphics::scenery::Backdrop;
use crate::menu::{Cursor, Io};
use crate::random::Random;
use crate::sound::Tune;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
enum Screen {
    Lobby,
    Setup(Cursor),
    /// Its match is already laid out.
    Draft(Draft),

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
    /// The fight that is being offered was picked on the map, so to abandon it is to start it again.
    is_from_map: bool,
    /// Apart from the round, so that it is never copied.
    ground: Ground,
    play: Option<Play>,
    /// Apart from it too, so that the two are never on the handheld's stack together.
    #[serde(skip)]
    view: Option<View>,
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
            is_from_map: false,
            ground: Ground::EMPTY,
            play: None,
            view: None,
            ticks: 0,
        }
    }

    fn begin(&mut self, kind: Kind, shared: &mut Shared) -> Option<Event> {
        let last_try = self.play.as_ref().filter(|play| play.kind == kind).and_then(Play::last_try);
        self.lay_out(kind, shared.seeds.next());
        self.reset_view();
        let play = self.play.as_mut()?;
        if self.is_demo {
            play.game_match.give_to_cpus();
        }
        play.remember(last_try);
        let is_draft = play.battle().preset.info().kit == Kit::Draft;
        self.screen =
            if is_draft { Screen::Draft(Draft::new(play.battle())) } else { Screen::Play };
        Some(Event::Started)
    }

    fn offer(&mut self, saved: &SavedMatch<'_>) -> Option<()> {
        let (kind, random) = saved.start()?;
        self.lay_out(kind, random);
        let play = self.play.as_mut()?;
        play.kind = saved.restore(kind, &mut play.game_match, &mut self.ground)?;
        self.reset_view();
        self.screen = Screen::Unfinished(Cursor(0));
        Some(())
    }

    #[inline(never)]
    fn lay_out(&mut self, kind: Kind, random: Random) {
        let game_match = kind.lay_out(&mut self.ground, random);
        self.play = Some(Play::new(kind, game_match));
    }

    #[inline(never)]
    fn reset_view(&mut self) {
        if let Some(play) = &self.play {
            self.view = Some(View::new(play.battle(), &self.ground));
        }
    }

    /// What a mode plays, with its choices as they stand.
    fn kind(&self, rules: Rules, shared: &Shared) -> Kind {
        match rules {
            Rules::Match(rules) => {
                let level = if self.is_demo { Level::Ace } else { shared.level(GameId::Artillery) };
                let rival = if rules.has_friend { Player::Person } else { Player::Cpu(level) };
                let by_level = [Preset::BASICS, Preset::REGULAR, Preset::CLASSIC, Preset::CLASSIC];
                Kind::Match(Setup {
                    preset: rules.preset.unwrap_or(by_level[level as usize]),
                    series: rules.is_series.then_some([0; _]),
                    ..Setup::between(Player::Person, rival, rules.team_size)
                })
            }
            Rules::Survival => Kind::Survival,
            Rules::Custom => Kind::Match(self.setup),

            Rules::Range => Kind::Range,
        }
    }

    /// A new match takes the old one's place only with a shot, so starting one by mistake loses nothing.
    #[inline(never)]
    fn keep_match(&mut self, shot: Option<SavedShot>, shared: &mut Shared) {
        let Some(play) = &mut self.play else { return };
        let is_scripted = shared.is_scripted && matches!(play.kind, Kind::Stage(_));
        if !play.kind.is_saved() || play.is_unattended() || is_scripted {
            return;
        }
        let stored = &mut shared.progress.saved_match;
        if matches!(play.battle().phase, Phase::Over(_)) {
            return stored.clear();
        }
        let is_kept =
            SavedMatch::of(play.kind, shared.seeds.latest, shot, &play.game_match, &self.ground)
                .is_some_and(|saved| saved.store(stored));
        if !is_kept && !play.has_outgrown_the_save {
            play.has_outgrown_the_save = true;
            shared.notice = Some("Too many craters to save.\nFinish this match in one go.");
        }
    }

    // Inlined, its saved match would be on the stack under every tick.
    #[inline(never)]
    fn answer_offer(&mut self, choice: Choice, shared: &mut Shared) -> Option<Event> {
        match choice {
            Choice::Continue => {
                self.screen = Screen::Play;
                shared.seeds.latest = SavedMatch::read(&shared.progress.saved_match)?.code()?;
                return Some(Event::Started);
            }
            Choice::Abandon => {
                shared.progress.saved_match.clear();
                if self.is_from_map {
                    return self.begin(self.play.as_ref()?.kind, shared);
                }
            }
            Choice::Menu => {}
        }
        self.open();
        None
    }

    fn tick_play(&mut self, io: &mut Io<'_>, shared: &mut Shared) -> Option<Event> {
        let play = self.play.as_mut()?;
        let command = play.read_controls(io);
        if let Some(charge_ms) = play.battle().charge_fired(&command) {
            // Once fired, a shot stands, even if the player quits while it flies.
            self.keep_match(Some(SavedShot { aim: command.aim as i8, charge_ms }), shared);
        }
        let play = self.play.as_mut()?;
        let view = self.view.as_mut()?;
        let event = play.tick(&mut self.ground, view, command, io).then_some(Event::TurnEnded);
        if event.is_some() {
            self.keep_match(None, shared);
        }
        let play = self.play.as_ref()?;
        let Some((ending, shown_for)) = play.result() else { return event };
        if play.kind == Kind::Survival && shown_for == 0 && !self.is_demo {
            shared.progress.records.submit(SURVIVAL_RECORDS, play.battle().beaten);
        }
        if io.confirmed() || (play.is_unattended() && shown_for >= DEMO_RESULTS_TICKS) {
            return self.begin(play.kind.after(ending), shared);
        }
        if io.backed_out() {
            self.open();
        }
        event
    }
}

impl Game for Artillery {
    fn card(&self) -> Card {
        const { Card::named("artillery") }
    }

    fn enter(&mut self, shared: &mut Shared) {
        let Some(saved) = SavedMatch::read(&shared.progress.saved_match) else { return };
        if self.offer(&saved).is_none() {
            self.open();
            shared.notice =
                Some("The saved match needs a\nnewer Lob. A new match\nwill replace it.");
        }
    }

    fn open(&mut self) {
        self.screen = Screen::Lobby;
        self.play = None;
        self.is_from_map = false;
        self.is_demo = false;
    }

    /// Shows what is saved, since the list of modes has no sign of it.
    fn quit(&mut self, shared: &mut Shared) {
        let was_match = self.play.as_ref().is_some_and(|play| play.kind.is_saved());
        self.open();
        if was_match {
            self.enter(shared);
        }
    }

    fn start(&mut self, mode: usize, is_demo: bool, shared: &mut Shared) {
        self.is_demo = is_demo;
        self.begin(self.kind(MODES[mode].rules, shared), shared);
    }

    fn choose(&mut self, mode: usize, shared: &mut Shared) -> Option<Event> {
        if MODES[mode].rules == Rules::Custom {
            self.screen = Screen::Setup(Cursor(0));
            return None;
        }
        self.begin(self.kind(MODES[mode].rules, shared), shared)
    }

    fn start_stage(&mut self, layout: usize, shared: &mut Shared) {
        let saved = SavedMatch::read(&shared.progress.saved_match);
        match saved.and_then(|saved| saved.stage) {
            _ if shared.is_scripted => {}
            Some(id) if id == STAGES[layout].id => {
                self.enter(shared);
                self.is_from_map = true;
            }
            // A fight is quit straight to the map, so nothing has said this yet.
            Some(_) if Kind::Stage(layout).is_saved() => {
                shared.notice = Some("Your first shot here will\nreplace your saved fight.");
            }
            _ => {}
        }
        if !matches!(self.screen, Screen::Unfinished(_)) {
            self.begin(Kind::Stage(layout), shared);
        }
    }

    fn stage(&self) -> Option<usize> {
        if let Kind::Stage(layout) = self.play.as_ref()?.kind { Some(layout) } else { None }
    }

    fn stage_result(&self) -> Option<StageResult> {
        if let (Ending::Stage(result), _) = self.play.as_ref()?.result()? {
            Some(result)
        } else {
            None
        }
    }

    fn is_ready(&self) -> bool {
        let battle = self.play.as_ref().map(Play::battle);
        battle.is_some_and(|battle| {
            battle.phase == Phase::Aim && battle.team().player == Player::Person
        })
    }

    fn has_much_to_lose(&self) -> bool {
        self.play.as_ref().is_some_and(|play| play.kind.is_saved() && play.battle().turn > 1)
    }

    fn tune(&self) -> Option<&'static Tune> {
        Some(self.play.as_ref()?.battle().landscape.info().tune)
    }

    fn backdrop(&self) -> &'static Backdrop {
        &Landscape::MEADOW.info().theme.backdrop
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
        self.stage().is_none()
    }

    fn tick(&mut self, io: &mut Io<'_>, shared: &mut Shared) -> Option<Event> {
        self.ticks = next_frame(self.ticks);
        match &mut self.screen {
            Screen::Play => self.tick_play(io, shared),
            Screen::Unfinished(_) if io.backed_out() => {
                let event = (!self.is_from_map).then_some(Event::Left);
                self.open();
                event
            }
            Screen::Unfinished(cursor) => {
                let (_, choice) = cursor.pick(&screens::unfinished::MENU, io)?;
                self.answer_offer(choice, shared)
            }
            Screen::Lobby => None,
            Screen::Draft(_) if io.backed_out() => {
                self.open();
                None
            }
            Screen::Draft(draft) => {
                if draft.tick(&mut self.play.as_mut()?.game_match.battle, io) {
                    self.screen = Screen::Play;
                }
                None
            }
            Screen::Setup(_) if io.backed_out() => {
                self.screen = Screen::Lobby;
                None
            }
            Screen::Setup(cursor) => {
                let starts = setup::tick(cursor, &mut self.setup, io);
                if starts { self.begin(Kind::Match(self.setup), shared) } else { None }
            }
        }
    }

    fn draw(&self, canvas: &mut Canvas<'_>, _: &Shared) {
        match (self.screen, &self.play) {
            (Screen::Play, Some(play)) => {
                if let Some(view) = &self.view {
                    play.draw(canvas, &self.ground, view);
                }
                if let Some((ending, shown_for)) = play.result()
                    && self.stage().is_none()
                {
                    let series = if let Kind::Match(setup) = play.kind {
                        setup.series_after(ending)
                    } else {
                        None
                    };
                    results::draw(canvas, play.battle(), ending, series, shown_for);
                }
            }
            (Screen::Unfinished(cursor), Some(play)) => {
                screens::unfinished::draw(canvas, play.battle(), cursor, self.ticks)
            }
            (Screen::Draft(draft), Some(play)) => draft.draw(canvas, play.battle(), self.ticks),
            (Screen::Setup(cursor), _) => setup::draw(canvas, cursor, &self.setup, self.ticks),
            _ => {}
        }
    }

    fn screen(&self) -> &'static str {
        match self.screen {
            Screen::Lobby => "artillery-menu",
            Screen::Setup(_) => "artillery-setup",
            Screen::Draft(_) => "artillery-draft",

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
            Some((Ending::Stage(result), _)) => result.goals.stars().into(),
            _ if matches!(play.battle().format, Format::Survival(_)) => play.battle().beaten,
            _ => play.battle().teams[0].stats.damage,
        })
    }
}
