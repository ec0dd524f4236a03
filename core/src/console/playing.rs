//! A round from its first tick on: play, the pause menu, its results, and another try.

use serde::Serialize;

use super::Console;
use super::attempt::{Attempt, RoundRequest, Standing};
use super::ceremony::Ceremony;
use super::daily::date_of;
use super::ending::TourEnding;
use super::flow::Screen;
use super::map::Map;
use super::pause::{self, PauseItem};
use super::records_screen::InitialsDial;
use super::results::{Results, ResultsChoice};
use super::round::{Playable, Round};
use super::settings_screen::Options;
use super::unlocks::Unlock;
use crate::clock::TICKS_PER_SECOND;
use crate::games::common::stages::Set;
use crate::games::common::{Game, HAS_LINKS, Phase, Report, RoundResult};
use crate::games::stages::{self, StageId};
use crate::graphics::label;
use crate::initials::{Initials, LETTERS};
use crate::input::Button;
use crate::input::recording::Pace;
use crate::menu::Cursor;
use crate::sound;

/// Results ignore the buttons for this long, so that a press that was already on its way never
/// dismisses them.
const GUARD_TICKS: u32 = 36;
/// With nobody playing, the results are shown for this long.
const UNATTENDED_RESULTS_TICKS: u32 = 5 * TICKS_PER_SECOND;

/// The results of a mode, which its game draws.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct ModeResults {
    ticks: u32,
    /// The dial for the player's initials, while they are being entered for a new record.
    #[serde(skip)]
    pub initials_dial: Option<InitialsDial>,
}

impl Console {
    pub(super) fn phase(&self) -> Option<Phase> {
        self.active.status().map(|status| status.phase)
    }

    pub(super) fn tick_ready(&mut self) -> Screen {
        if self.tick_loading() {
            return if self.phase().is_some() { Screen::Ready } else { self.go_to_lobby() };
        }
        let mut io = self.io();
        if io.confirmed() {
            Screen::Play
        } else if io.backed_out() || io.take(Button::Y, &sound::BACK) {
            Screen::Paused(Cursor(0))
        } else {
            Screen::Ready
        }
    }

    pub(super) fn tick_play(&mut self) -> Screen {
        if self.io().take(Button::Y, &sound::BACK) {
            return Screen::Paused(Cursor(0));
        }
        let report = self.tick_and_record();
        let game = &self.active;
        let (Some(status), result) = (game.status(), game.result()) else { return Screen::Lobby };
        let stage_report = result.and_then(|_| game.stage_report());
        self.note_daily();
        let Some(attempt) = &mut self.attempt else { return Screen::Lobby };
        let was_decided = attempt.result.is_some();
        if attempt.standing != Standing::Demo {
            self.active.current.collect(&mut self.progress.hop);
            self.active.run.iter().for_each(|run| self.progress.runs.note(&run.state));
        }
        let game = &mut self.active;
        self.due.save |=
            attempt.after_tick((report, status, result), stage_report, game, &mut self.progress);
        self.due.checksum |= report.has_turn_ended;
        attempt.notes.ghost = self.trace.ghost_note(&attempt.round, status.clock);
        if result.is_some() && !was_decided {
            self.trace.finish(attempt, &mut self.progress);
        }
        let attempt = *attempt;
        if let Some(screen) = self.follow_turn(report) {
            return screen;
        }
        match status.phase {
            _ if report.has_quit => self.quit(),
            Phase::Over => self.show_results(&attempt),
            _ => Screen::Play,
        }
    }

    /// Plays a tick of the game, and notes its presses and its split until the round is decided.
    fn tick_and_record(&mut self) -> Report {
        let is_recorded = self.attempt.as_ref().is_some_and(|attempt| attempt.result.is_none());
        if is_recorded {
            let cpu_speed = self.progress.preferences.values.settings.cpu_speed;
            let pace = Pace { phase: self.clock.last_phase(), cpu_speed };
            self.trace.presses.before_tick(&self.pad, pace);
        }
        let (game, mut io) = self.game_and_io();
        let report = game.tick(&mut io);
        if is_recorded {
            self.trace.presses.after_tick(&self.pad);
            report.split.into_iter().for_each(|split| self.trace.add_split(split));
        }
        report
    }

    pub(super) fn guard_results(&mut self) {
        self.guard_ticks = GUARD_TICKS;
    }

    fn show_results(&mut self, attempt: &Attempt) -> Screen {
        self.guard_results();
        self.announce_verdict();
        self.script = None;
        if let Some(results) = attempt.results {
            return Screen::StageResults(results);
        }
        let initials = self.progress.preferences.values.initials;
        let initials_dial = attempt.place(&self.progress).map(|_| InitialsDial::new(initials.0));
        Screen::ModeResults(ModeResults { ticks: 0, initials_dial })
    }

    /// The game goes on moving behind its results, but the buttons are the console's.
    fn tick_behind_results(&mut self) {
        let (game, mut io) = self.game_and_io();
        io.pad.spend_all();
        game.tick(&mut io);
    }

    pub(super) fn tick_mode_results(&mut self, mut results: ModeResults) -> Screen {
        let Some(attempt) = self.attempt else { return Screen::Lobby };
        results.ticks = results.ticks.saturating_add(1);
        results.initials_dial =
            results.initials_dial.and_then(|dial| self.tick_initials(dial, &attempt));
        if self.tick_share_button(results.initials_dial.is_some()) {
            results.initials_dial = None;
        }
        // While initials are being entered, A moves along them and X is another try.
        let is_again =
            results.initials_dial.is_some() && self.io().take(Button::X, &sound::CONFIRM);
        let has_waited = attempt.is_unattended() && results.ticks >= UNATTENDED_RESULTS_TICKS;
        if self.io().confirmed() || is_again || has_waited {
            return self.play_again(&attempt);
        }
        if self.io().backed_out() {
            return self.go_to_lobby();
        }
        self.tick_behind_results();
        Screen::ModeResults(results)
    }

    /// Edits a new record's initials, and returns `None` when they are done.
    fn tick_initials(&mut self, mut dial: InitialsDial, attempt: &Attempt) -> Option<InitialsDial> {
        let (table, place) = attempt.place(&self.progress)?;
        dial.tick(LETTERS, &mut self.io());
        self.progress.records.set_initials(table, place, Initials(dial.indices));
        self.progress.preferences.values.initials = Initials(dial.indices);
        let is_done = self.io().confirmed() && !dial.move_on();
        (!is_done).then_some(dial)
    }

    fn play_again(&mut self, attempt: &Attempt) -> Screen {
        let Playable::Mode(mode) = attempt.round.playable else { return self.go_to_lobby() };
        let mut request = match attempt.result {
            _ if attempt.round.is_daily() && attempt.standing != Standing::Demo => {
                self.leave_round();
                return self.open_daily(date_of(&attempt.round));
            }
            _ if let Some(request) = self.challenge_request(&attempt.round) => request,
            Some(RoundResult::SeriesGoesOn(course)) => RoundRequest {
                round: Round { course, ..attempt.round },
                standing: attempt.standing,
            },
            _ if attempt.round.is_run() && attempt.standing != Standing::Demo => {
                self.leave_round();
                return self.open_run_setup();
            }
            Some(RoundResult::Match { rematch }) => self.mode_request(mode, rematch),
            _ => self.mode_request(mode, attempt.round.course.choices),
        };
        if attempt.standing == Standing::Demo {
            request.standing = Standing::Demo;
        }
        self.request(request)
    }

    pub(super) fn tick_stage_results(&mut self, mut results: Results) -> Screen {
        let has_hint = self.stage.as_ref().is_some_and(|stage| stage.hint.is_some());
        self.tick_share_button(false);
        let choice = results.tick(has_hint, &mut self.io());
        match choice {
            Some(choice) => self.leave_stage(&results, choice),
            None => Screen::StageResults(results),
        }
    }

    pub(super) fn tick_ceremony(
        &mut self,
        mut ceremony: Ceremony,
        stage: StageId,
        choice: ResultsChoice,
    ) -> Screen {
        let mut worn = self.progress.preferences.values.worn;
        let is_over = ceremony.tick(&mut worn, &mut self.io());
        self.progress.preferences.values.worn = worn;
        if is_over {
            self.leave_results(stage, choice, ceremony.unlock.info().stars)
        } else {
            Screen::Ceremony(ceremony, stage, choice)
        }
    }

    fn leave_stage(&mut self, results: &Results, choice: ResultsChoice) -> Screen {
        match (results.stage, self.attempt, choice) {
            (Some(stage), ..) => self.leave_results(stage, choice, results.stars_before),
            (None, Some(attempt), ResultsChoice::Again | ResultsChoice::Next) => {
                let round = self.stage_round(attempt.round.game, Playable::HostStage);
                self.request(RoundRequest { round, standing: Standing::Practice })
            }
            (None, ..) => self.go_to_lobby(),
        }
    }

    /// Carries out the choice made on a stage's results. First comes a ceremony for each unlock
    /// earned since the player had `stars`.
    fn leave_results(&mut self, stage: StageId, choice: ResultsChoice, stars: u32) -> Screen {
        let total = stages::total_stars(&self.progress.goals);
        if let Some(unlock) = Unlock::next_after(stars).filter(|next| next.info().stars <= total) {
            return Screen::Ceremony(Ceremony::new(unlock), stage, choice);
        }
        match choice {
            ResultsChoice::Again => {
                let challenge = self.attempt.and_then(|last| self.challenge_request(&last.round));
                let request = challenge.unwrap_or_else(|| self.stage_request(stage));
                self.request(request)
            }
            ResultsChoice::Next if stage.next().is_none() && stage.info().set == Set::Tour => {
                self.leave_round();
                Screen::Ending(TourEnding::new(stage, &mut self.stage))
            }
            ResultsChoice::Next => {
                self.go_to_map(Map::walking(stage, stage.onward(&self.progress.goals)))
            }
            ResultsChoice::Map => self.go_to_map(Map::at(stage)),
        }
    }

    pub(super) fn tick_paused(&mut self, mut cursor: Cursor) -> Screen {
        let Some(attempt) = self.attempt else { return Screen::Lobby };
        let menu = pause::menu(&attempt.round, self.active.scorer());
        let mut io = self.io();
        if io.backed_out() || io.take(Button::Y, &sound::CONFIRM) {
            return Screen::Play;
        }
        let Some((_, item)) = cursor.pick(&menu, &mut io) else {
            return Screen::Paused(cursor);
        };
        match item {
            PauseItem::Resume => Screen::Play,
            PauseItem::Finish => {
                self.active.finish_run_round();
                self.trace.presses.finish_early();
                Screen::Play
            }
            PauseItem::Help => Screen::Help(Some(cursor)),
            PauseItem::Settings => {
                Screen::Options(Options::new(Some(cursor)), Cursor(attempt.round.game as usize))
            }
            PauseItem::Goals => Screen::Goals(cursor),
            PauseItem::Perks => Screen::Perks(0, cursor),
            PauseItem::Restart if self.has_much_to_lose(&attempt) => Screen::AskRestart(Cursor(0)),
            PauseItem::Restart => self.restart(),
            PauseItem::Quit => self.quit(),
        }
    }

    /// Whether the attempt is a saved round that is past its first turn.
    pub(super) fn has_much_to_lose(&self, attempt: &Attempt) -> bool {
        let saved = attempt.slot.and_then(|slot| self.progress.unfinished.get(slot));
        attempt.is_in_slot() && saved.is_some_and(|(_, saved)| !saved.checkpoint().is_empty())
    }

    /// Starts the round again. A mode keeps its course, which makes it practice.
    pub(super) fn restart(&mut self) -> Screen {
        let Some(attempt) = &mut self.attempt else { return Screen::Lobby };
        let Attempt { round, standing, result, slot_stamp, .. } = *attempt;
        attempt.end(&mut self.progress);
        if let (Some(stage), None) = (round.playable.stage(), result)
            && standing != Standing::Demo
        {
            self.progress.note_failure(stage);
        }
        let standing = if standing == Standing::Demo { standing } else { Standing::Practice };
        let is_challenge = self.challenge_request(&round).is_some();
        let is_new_try = round.mode().is_none() && standing != Standing::Demo && !is_challenge;
        let round = if is_new_try { self.stage_round(round.game, round.playable) } else { round };
        let request = RoundRequest { round, standing };
        if slot_stamp.is_some() { self.begin_in_slot(request) } else { self.request(request) }
    }

    fn quit(&mut self) -> Screen {
        let Some(attempt) = self.attempt else { return Screen::Lobby };
        if HAS_LINKS && attempt.round.is_by_link() {
            return self.go_to_matches(Some(attempt.tag));
        }
        if let Some(results) = attempt.results {
            return self.leave_stage(&results, ResultsChoice::Map);
        }
        if let Some((table, place)) =
            attempt.place(&self.progress).filter(|_| !attempt.is_in_slot())
        {
            let result = table.label(self.progress.records.table(table)[place].result);
            self.announce(&label!("{result} is in the records."), 3);
        }
        match (attempt.round.playable.stage(), attempt.slot) {
            (Some(stage), _) => self.go_to_map(Map::at(stage)),
            // Offering the round shows the player that it has been saved.
            (None, Some(slot)) if attempt.is_in_slot() => {
                self.offer(slot, None).unwrap_or(Screen::Lobby)
            }
            (None, _) => self.go_to_lobby(),
        }
    }

    fn leave_round(&mut self) {
        self.last_stars = self.stars();
        self.attempt = None;
        self.script = None;
        self.links.leave_round();
    }

    fn go_to_map(&mut self, map: Map) -> Screen {
        self.leave_round();
        Screen::Map(map)
    }

    pub(super) fn go_to_lobby(&mut self) -> Screen {
        self.leave_round();
        Screen::Lobby
    }

    pub(super) fn go_to_title(&mut self) -> Screen {
        self.leave_round();
        self.courses.entered = None;
        if !matches!(self.screen, Screen::Title(_)) {
            self.screen = Screen::Title(Cursor(self.active.id() as usize));
        }
        self.screen
    }
}
