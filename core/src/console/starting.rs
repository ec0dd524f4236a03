//! The one path by which every round starts, or is continued.

use super::Console;
use super::attempt::{Attempt, RoundRequest, Standing};
use super::cards::Card;
use super::daily::date_of;
use super::flow::Screen;
use super::lobby::LobbyCursor;
use super::map::Map;
use super::offer::{Offer, OfferAnswer};
use super::progress::link_matches::LinkMatch;
use super::progress::unfinished::Slot;
use super::round::{Playable, Round};
use super::run::RunChoices;
use super::trace::own_ghost;
use crate::games::GameId;
use crate::games::common::{
    Choices, CourseCode, Game, HAS_LINKS, Launch, Phase, Resumable, StageChoices,
};
use crate::games::stages::StageId;
use crate::menu::Cursor;

impl Console {
    pub(super) fn load(&mut self, game: GameId) {
        self.active.run.take_if(|run| run.state.game != game);
        self.active.current.load(game, &self.progress.hop);
    }

    /// The choices that the current game's menus show and change: an entered code's, or else the
    /// player's own.
    pub(super) fn choices(&self) -> Choices {
        let own = self.progress.preferences.values.choices[self.active.id() as usize];
        self.courses.entered.map_or(own, |code| code.choices)
    }

    /// The choices that a mode starts with. A run is at the highest rank that is open, with the
    /// character that is worn.
    pub(super) fn choices_for(&self, mode: usize) -> Choices {
        let game = self.active.id();
        if !game.mode(mode).is_run || self.courses.entered.is_some() {
            return self.choices();
        }
        let character = self.progress.preferences.values.worn.character;
        RunChoices::new(self.progress.runs.highest_rank(game), character).pack()
    }

    pub(super) fn set_choices(&mut self, choices: Choices) {
        match &mut self.courses.entered {
            Some(code) => code.choices = choices,
            None => self.progress.preferences.values.choices[self.active.id() as usize] = choices,
        }
    }

    /// A request for one of the current game's modes, on the entered course or else on a new one.
    pub(super) fn mode_request(&mut self, mode: usize, wanted: Choices) -> RoundRequest {
        if mode == self.active.id().daily_mode() {
            return self.daily_request(None);
        }
        let game = &self.active;
        let wanted = if game.id().mode(mode).is_by_link { Choices::DEFAULT } else { wanted };
        let (seed, choices, standing) = match self.courses.entered {
            Some(code) => (code.seed, game.choices_in(mode, wanted), Standing::Practice),
            None => {
                let choices = game.choices_for_new_course(mode, wanted);
                (self.courses.next_random(), choices, Standing::FirstTry)
            }
        };
        let course = CourseCode { seed, choices };
        RoundRequest {
            round: Round { game: self.active.id(), playable: Playable::Mode(mode), course },
            standing,
        }
    }

    pub(super) fn stage_request(&mut self, stage: StageId) -> RoundRequest {
        let round = self.stage_round(stage.info().game, Playable::Stage(stage));
        RoundRequest { round, standing: Standing::FirstTry }
    }

    /// A new try at a built-in stage or the host's. One with a rival gets the entered course's
    /// seed, or else a new one, so that it cannot be learnt by heart.
    pub(super) fn stage_round(&mut self, game: GameId, playable: Playable) -> Round {
        let has_rival = match playable.stage() {
            Some(stage) => stage.info().has_rival,
            None => self.stage.as_ref().is_some_and(|stage| stage.has_rival()),
        };
        let mut course = CourseCode::ZERO;
        if has_rival {
            let skipped = playable.stage().and_then(|stage| stage.skipped(&self.progress.goals));
            course.choices = StageChoices::Seeded { skipped }.pack();
            course.seed = match self.courses.entered {
                Some(code) => code.seed,
                None => self.courses.next_random(),
            };
        }
        Round { game, playable, course }
    }

    /// Starts a round, unless its slot holds another. Then the player is asked first.
    pub(super) fn request(&mut self, request: RoundRequest) -> Screen {
        let slot = Slot::of(&request.round).filter(|_| request.standing != Standing::Demo);
        let Some((slot, (header, saved))) =
            slot.and_then(|slot| Some((slot, self.progress.unfinished.get(slot)?)))
        else {
            return self.begin(request);
        };
        // The next match of a series is in its slot before it has begun.
        if saved.ticks() == 0 && header.round(slot) == Some(request.round) {
            self.progress.unfinished.end(header.tag);
            return self.begin_in_slot(request);
        }
        self.offer(slot, Some(request)).unwrap_or(Screen::AskReplace(request, Cursor(0)))
    }

    /// Starts a round at once, and returns its first screen.
    pub(super) fn begin(&mut self, request: RoundRequest) -> Screen {
        let round = request.round;
        self.load(round.game);
        let tag = self.progress.new_tag(&(self.courses, self.clock.now_ms()));
        let mut attempt = Attempt::new(request, tag, &self.progress);
        // Help in one try counts against every later try, until the player leaves the stage.
        attempt.was_helped = self
            .attempt
            .is_some_and(|last| last.was_helped && last.round.playable == round.playable)
            && round.mode().is_none();
        attempt.friend = self.friend_to_beat(&round);
        let own_ghost = || own_ghost(&round, &self.progress).filter(|_| !attempt.is_unattended());
        self.trace.ghost = self.friends_ghost(&round).unwrap_or_else(own_ghost);
        attempt.notes.ghost = self.trace.ghost_note(&round, 0);
        let Some(mut launch) = attempt.launch(&mut self.stage) else { return self.go_to_lobby() };
        // A solution is played through the buttons, as a person would play it.
        launch.has_stand_in &= self.script.is_none();
        launch.carry_over = self.active.carry_over(launch.kind);
        launch.has_ghost = self.trace.ghost.is_some();
        self.trace.start(round.game, &launch);
        self.active.start(&launch);
        self.sound.stop_jingle();
        self.set_attempt(attempt);
        if HAS_LINKS
            && round.is_by_link()
            && !attempt.is_unattended()
            && let Some(list) = self.begin_match(&attempt)
        {
            return list;
        }
        if attempt.notes.no_record.is_some() && self.courses.entered.is_some() {
            self.announce("Practice: this sets no record.", 3);
        }
        let is_card_new = self.help_card().is_some_and(|card| {
            !attempt.is_unattended()
                && round.mode().is_some()
                && !core::mem::replace(&mut self.progress.cards_seen[card.index()], true)
        });
        if is_card_new { Screen::Help(None) } else { Screen::Play }
    }

    /// Begins a round that takes the place of a saved one, so that the slot is never empty.
    pub(super) fn begin_in_slot(&mut self, request: RoundRequest) -> Screen {
        let screen = self.begin(request);
        if let Some(attempt) = &mut self.attempt {
            attempt.claim_slot(&mut self.progress);
        }
        screen
    }

    /// Makes this the current attempt, and moves the menu's cursor to it.
    pub(super) fn set_attempt(&mut self, attempt: Attempt) {
        let round = attempt.round;
        self.attempt = Some(attempt);
        self.last_stars = None;
        self.lobby_cursor = LobbyCursor::at(round.game, round.playable);
        self.courses.latest = round.code().unwrap_or(self.courses.latest);
    }

    /// The help card for the current round.
    pub(super) fn help_card(&self) -> Option<Card> {
        let round = self.attempt?.round;
        // Within a run's round, the game's own buttons are what a player asks about.
        let card =
            round.mode().and_then(|mode| mode.card).filter(|_| self.active.scorer().is_none());
        Card::from_id(card.unwrap_or(round.game.name()))
    }

    /// Loads a saved round into its game, and returns the screen that offers it. `None` if there is
    /// none that this release can continue.
    pub(super) fn offer(&mut self, slot: Slot, wanted: Option<RoundRequest>) -> Option<Screen> {
        self.attempt = None;
        self.load(slot.info().game);
        let (header, saved) = self.progress.unfinished.get(slot)?;
        let round = header.round(slot)?;
        let launch = Launch {
            is_saved: true,
            can_set_record: header.is_first_try && !round.is_daily(),
            ..Launch::new(round.kind(&mut self.stage)?, round.course)
        };
        self.active.resume(&launch, saved.checkpoint(), saved.moves())?;
        Some(Screen::Offer(Offer::new(slot, saved.stamp(), wanted)))
    }

    /// A game's first page: the matches by link if one awaits the player, the offer of the round that
    /// was played last, or else its menu.
    pub(super) fn enter(&mut self, game: GameId) -> Screen {
        if HAS_LINKS
            && game == GameId::Artillery
            && self.progress.link_matches.listed().any(LinkMatch::awaits_player)
        {
            return self.go_to_matches(None);
        }
        let slots = self.progress.unfinished.latest_first();
        let offer = (slots.into_iter().filter(|slot| slot.info().game == game))
            .find_map(|slot| self.offer(slot, None));
        self.load(game);
        let bookmark = super::lobby::bookmark(game, &self.progress);
        self.lobby_cursor = LobbyCursor::at(game, bookmark);
        offer.unwrap_or(Screen::Lobby)
    }

    pub(super) fn tick_offer(&mut self, mut offer: Offer) -> Screen {
        self.tick_loading();
        // Only now may it turn out to hold something from a newer release.
        if self.phase().is_none() {
            let ask = |request| Screen::AskReplace(request, Cursor(0));
            return offer.wanted.map_or(Screen::Lobby, ask);
        }
        let answer = offer.tick(&mut self.io());
        let stage = offer.wanted.and_then(|wanted| wanted.round.playable.stage());
        match answer {
            None => Screen::Offer(offer),
            Some(OfferAnswer::Continue) => self.continue_round(offer.slot).unwrap_or(Screen::Lobby),
            Some(OfferAnswer::Abandon) => self.abandon(offer.slot, offer.wanted),
            Some(OfferAnswer::Back) if offer.wanted.is_none() => self.go_to_title(),
            Some(OfferAnswer::Back | OfferAnswer::SomethingElse) => {
                stage.map_or(Screen::Lobby, |stage| Screen::Map(Map::at(stage)))
            }
        }
    }

    /// Plays a tick of a round that is loading, such as a saved one replaying its moves. Returns
    /// whether it was loading.
    pub(super) fn tick_loading(&mut self) -> bool {
        let is_loading = self.phase() == Some(Phase::Loading);
        if is_loading {
            let (game, mut io) = self.game_and_io();
            game.tick(&mut io);
        }
        is_loading
    }

    pub(super) fn abandon(&mut self, slot: Slot, wanted: Option<RoundRequest>) -> Screen {
        if let Some((header, _)) = self.progress.unfinished.get(slot) {
            self.progress.unfinished.end(header.tag);
        }
        match wanted {
            // Abandoning a daily's first try does not give another.
            Some(request) if request.round.is_daily() => {
                self.begin(self.daily_request(date_of(&request.round)))
            }
            Some(request) => self.begin(request),
            None if slot.is_daily() => self.open_daily(None),
            None if slot.info().is_run => self.open_run_setup(),
            None => Screen::Lobby,
        }
    }

    fn continue_round(&mut self, slot: Slot) -> Option<Screen> {
        self.progress.unfinished.touch(slot);
        let (header, saved) = self.progress.unfinished.get(slot)?;
        let standing = if header.is_first_try { Standing::FirstTry } else { Standing::Practice };
        let request = RoundRequest { round: header.round(slot)?, standing };
        let mut attempt = Attempt::new(request, header.tag, &self.progress);
        attempt.ticks = saved.ticks();
        attempt.friend = header.friend;
        attempt.slot_stamp = Some(saved.stamp());
        // A link's code was for the round that has just been turned down.
        self.courses.entered.take_if(|code| code.seed != request.round.course.seed);
        self.set_attempt(attempt);
        self.reopen_challenge(&attempt);
        self.trace.start_part_way();
        // A run's pages have no clock to wait for.
        let is_at_page = self.active.run.as_ref().is_some_and(|run| !run.is_in_round());
        Some(if is_at_page { Screen::Play } else { Screen::Ready })
    }

    /// Updates the screen after a merge, which may have changed or ended the round that is on it.
    pub(super) fn after_merge(&mut self) {
        self.follow_merged_turn();
        let unfinished = &self.progress.unfinished;
        if let Screen::Offer(offer) = self.screen
            && unfinished.get(offer.slot).is_none_or(|(_, saved)| saved.stamp() != offer.stamp)
        {
            self.screen = self.offer(offer.slot, offer.wanted).unwrap_or(Screen::Lobby);
            return;
        }
        let Some(attempt) = self.attempt.as_mut().filter(|attempt| attempt.is_in_slot()) else {
            return;
        };
        let Some(slot) = attempt.slot else { return };
        match unfinished.get(slot) {
            Some((header, saved)) if header.tag == attempt.tag => {
                if Some(saved.stamp()) != attempt.slot_stamp {
                    self.screen = self.offer(slot, None).unwrap_or(Screen::Lobby);
                    self.announce("It has been played on in\nanother copy of Lob.", 5);
                }
            }
            _ if unfinished.has_ended(attempt.tag) => {
                self.screen = self.go_to_lobby();
                self.announce("It has been ended in\nanother copy of Lob.", 5);
            }
            // Two rounds want one slot. It goes to whichever is played on.
            _ => {
                attempt.slot_stamp = None;
                attempt.lacks_checkpoint = true;
            }
        }
    }
}
