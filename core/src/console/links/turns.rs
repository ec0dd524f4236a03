//! A match of Artillery by link: showing a turn, taking one, and the list of matches.
//!
//! A match always goes on from the checkpoint that its latest turn carries. Showing that turn
//! changes nothing, so it does not matter which rules it was taken under.

use super::LinkScreen;
use crate::console::active::Active;
use crate::console::attempt::{Attempt, RoundRequest, Standing};
use crate::console::flow::Screen;
use crate::console::lobby::LobbyCursor;
use crate::console::progress::link_matches::{LinkMatch, MAX_MATCHES, TurnCheckpoint};
use crate::console::round::{Playable, Round};
use crate::console::{Console, RULES, question};
use crate::games::artillery::{Artillery, MatchStanding};
use crate::games::common::{
    Choices, CourseCode, CourseSeed, Launch, Phase, Report, Resumable, RoundKind,
};
use crate::games::hop::HopProgress;
use crate::games::{Current, GameId};
use crate::input::Button;
use crate::link::{LinkError, Turn, TurnEnd};
use crate::menu::Cursor;
use crate::sound;

const GAME: GameId = GameId::Artillery;

pub fn by_link_mode() -> usize {
    GAME.modes().position(|mode| mode.is_by_link).unwrap_or(0)
}

fn round_of(turn: &LinkMatch) -> Round {
    let seed = CourseSeed::from_number(turn.facts.seed).unwrap_or_default();
    let course = CourseCode { seed, choices: Choices::DEFAULT };
    Round { game: GAME, playable: Playable::Mode(by_link_mode()), course }
}

fn launch_of(turn: &LinkMatch) -> Launch<'static> {
    Launch { is_saved: true, ..Launch::new(RoundKind::Mode(by_link_mode()), round_of(turn).course) }
}

fn artillery(active: &mut Active) -> Option<&mut Artillery> {
    active.run = None;
    active.current.load(GAME, &HopProgress::NONE);
    if let Current::Artillery(game) = &mut active.current { Some(game) } else { None }
}

fn take_checkpoint(game: &mut Artillery) -> TurnCheckpoint {
    let mut checkpoint = TurnCheckpoint::new();
    _ = checkpoint.resize_default(checkpoint.capacity());
    let length = game.checkpoint(&mut checkpoint);
    checkpoint.truncate(length);
    checkpoint
}

/// Restores the battle as a whole turn has left it. `None` unless the next turn is the other team's.
fn restore_after(turn: &LinkMatch, active: &mut Active) -> Option<MatchStanding> {
    let game = artillery(active).filter(|_| !turn.after.is_empty())?;
    game.resume_at_once(&launch_of(turn), &turn.after, &[])?;
    let next = u32::from(turn.facts.number) + 1;
    game.standing().filter(|standing| standing.turn == next && standing.team != turn.team())
}

impl Console {
    /// Adds a link's turn to the save, unless its match is already further on. Returns the match's tag.
    pub(super) fn receive_turn(&mut self, rules: u32, turn: &Turn<'_>) -> Result<u32, LinkError> {
        let mut received = LinkMatch::received(rules, turn).ok_or(LinkError::Damaged)?;
        if received.facts.end == TurnEnd::MatchGoesOn {
            restore_after(&received, &mut Active::new()).ok_or(LinkError::Damaged)?;
        }
        let tag = received.facts.tag;
        let matches = &mut self.progress.link_matches;
        match matches.get(tag) {
            _ if self.progress.unfinished.has_ended(tag) => return Err(LinkError::MatchWasLeft),
            Some(held) if held.is_up_to(&received) => return Ok(tag),
            Some(held) => received.own_team = held.own_team,
            None if matches.is_full() => return Err(LinkError::TooManyMatches),
            None => {}
        }
        matches.merge(received);
        Ok(tag)
    }

    pub(in crate::console) fn go_to_matches(&mut self, tag: Option<u32>) -> Screen {
        self.go_to_lobby();
        self.load(GAME);
        self.lobby_cursor = LobbyCursor::at(GAME, Playable::Mode(by_link_mode()));
        let row = self.progress.link_matches.listed().position(|held| Some(held.facts.tag) == tag);
        Screen::Link(LinkScreen::Matches(Cursor(row.unwrap_or(0))))
    }

    /// The list has a row for each match, and then one for a new match.
    pub(super) fn tick_matches(&mut self, mut cursor: Cursor) -> Screen {
        let tags = self.progress.link_matches.listed().map(|held| Some(held.facts.tag));
        let rows: heapless::Vec<_, { MAX_MATCHES + 1 }> = tags.chain([None]).collect();
        cursor.0 = cursor.0.min(rows.len() - 1);
        let mut io = self.io();
        match cursor.pick(&rows, &mut io) {
            Some(Some(tag)) => self.open_match(tag),
            Some(None) => self.new_match(),
            None if io.backed_out() => Screen::Lobby,
            None if rows[cursor.0].is_some() && io.take(Button::X, &sound::CONFIRM) => {
                Screen::Link(LinkScreen::AskToLeave(cursor, Cursor(0)))
            }
            None => Screen::Link(LinkScreen::Matches(cursor)),
        }
    }

    pub(super) fn tick_ask_to_leave(&mut self, row: Cursor, mut cursor: Cursor) -> Screen {
        let Some(leaves) = question::tick(&mut cursor, &mut self.io()) else {
            return Screen::Link(LinkScreen::AskToLeave(row, cursor));
        };
        let tag = self.progress.link_matches.listed().nth(row.0).map(|held| held.facts.tag);
        if let Some(tag) = tag.filter(|_| leaves) {
            self.progress.unfinished.end(tag);
            self.progress.forget_left_matches();
        }
        Screen::Link(LinkScreen::Matches(row))
    }

    fn new_match(&mut self) -> Screen {
        let request = self.mode_request(by_link_mode(), Choices::DEFAULT);
        self.request(request)
    }

    /// Makes the round that has just begun the first turn of a match. If there is no room for one
    /// more, it returns the list of matches.
    pub(in crate::console) fn begin_match(&mut self, attempt: &Attempt) -> Option<Screen> {
        if self.progress.link_matches.is_full() {
            self.announce("Eight matches are under way.\nFinish or leave one first.", 5);
            return Some(self.go_to_matches(None));
        }
        let health = artillery(&mut self.active)?.standing()?.health;
        let seed = attempt.round.course.seed.number();
        self.links.get_mut()?.turn = Some(LinkMatch::first_turn(attempt.tag, seed, health));
        None
    }

    /// Shows a match's latest turn, or goes on with it if the player is part way through it.
    pub(super) fn open_match(&mut self, tag: u32) -> Screen {
        let list = self.go_to_matches(Some(tag));
        let Some(turn) = self.progress.link_matches.get(tag).cloned() else { return list };
        let Some(game) = artillery(&mut self.active) else { return list };
        let (launch, shown) = (launch_of(&turn), turn.shown.as_ref());
        if turn.facts.end == TurnEnd::UnderWay {
            let resumed =
                shown.and_then(|(before, moves)| game.resume_at_once(&launch, before, moves));
            return resumed.map_or(list, |()| self.take_turn(turn, Screen::Ready));
        }
        let shown = shown.filter(|_| turn.rules == RULES);
        match shown.and_then(|(before, moves)| game.show_turn(&launch, before, moves)) {
            Some(()) => Screen::Link(LinkScreen::WatchingTurn(tag)),
            None => self.after_watching(tag, false),
        }
    }

    pub(super) fn tick_watching_turn(&mut self, tag: u32) -> Screen {
        if self.io().backed_out() {
            return self.after_watching(tag, false);
        }
        let (game, mut io) = self.game_and_io();
        let report = game.tick(&mut io);
        let is_decided = game.result().is_some();
        if self.phase() == Some(Phase::Over) || report.has_turn_ended && !is_decided {
            return self.after_watching(tag, true);
        }
        Screen::Link(LinkScreen::WatchingTurn(tag))
    }

    fn after_watching(&mut self, tag: u32, has_picture: bool) -> Screen {
        let Some(turn) = self.progress.link_matches.get(tag).cloned() else { return Screen::Lobby };
        if !turn.awaits_player() {
            self.guard_results();
            return Screen::Link(LinkScreen::TurnTaken { tag, has_picture });
        }
        match restore_after(&turn, &mut self.active) {
            Some(standing) => self.take_turn(turn.next_turn(standing.health), Screen::Play),
            None => self.go_to_matches(Some(tag)),
        }
    }

    /// Gives the player a turn whose battle has been restored.
    fn take_turn(&mut self, turn: LinkMatch, screen: Screen) -> Screen {
        let request = RoundRequest { round: round_of(&turn), standing: Standing::FirstTry };
        self.set_attempt(Attempt::new(request, turn.facts.tag, &self.progress));
        self.trace.start_part_way();
        self.links.get_mut().into_iter().zip([turn]).for_each(|(links, turn)| {
            links.turn = Some(turn);
        });
        while self.tick_loading() {}
        self.pad.spend_all();
        screen
    }

    /// Saves a tick of the player's turn. Returns the screen that follows, once the turn is over.
    pub(in crate::console) fn follow_turn(&mut self, report: Report) -> Option<Screen> {
        let is_over = self.phase() == Some(Phase::Over);
        let turn = self.links.get_mut()?.turn.as_mut()?;
        let game = artillery(&mut self.active)?;
        let standing = game.standing()?;
        turn.facts.health[1] = standing.health;
        match standing.winner {
            Some(Some(team)) => turn.facts.end = TurnEnd::Won { team: team as u8 },
            Some(None) => turn.facts.end = TurnEnd::Drawn,
            None if report.has_turn_ended => turn.facts.end = TurnEnd::MatchGoesOn,
            None => {}
        }
        if turn.facts.end == TurnEnd::MatchGoesOn {
            turn.after = take_checkpoint(game);
        } else if report.wants_checkpoint {
            turn.shown = Some((take_checkpoint(game), heapless::Vec::new()));
        } else if let Some((_, moves)) = &mut turn.shown {
            *moves = heapless::Vec::from_slice(game.moves()).unwrap_or_default();
        }
        // Until the player does something, the friend's turn is still there to be watched again.
        if turn.ticks > 0 || report.has_moved || turn.facts.end != TurnEnd::UnderWay {
            turn.ticks = turn.ticks.saturating_add(1);
            self.progress.link_matches.merge(turn.clone());
        }
        let tag = turn.facts.tag;
        (is_over || turn.facts.end == TurnEnd::MatchGoesOn).then(|| {
            self.go_to_lobby();
            self.guard_results();
            Screen::Link(LinkScreen::TurnTaken { tag, has_picture: true })
        })
    }

    /// Follows a merge in which another copy of the game has got further with the player's turn.
    pub(in crate::console) fn follow_merged_turn(&mut self) {
        let Some(turn) = self.links.get().and_then(|links| links.turn.as_ref()) else { return };
        let tag = turn.facts.tag;
        if self.progress.link_matches.get(tag).is_some_and(|held| held.is_further_than(turn)) {
            self.screen = self.open_match(tag);
            self.announce("It has been played on in\nanother copy of Lob.", 5);
        }
    }

    /// Returns the screen that follows, if the player leaves this one.
    pub(super) fn tick_turn_taken(&mut self, tag: u32) -> Option<Screen> {
        let Some(turn) = self.progress.link_matches.get(tag) else { return Some(Screen::Lobby) };
        let is_own = turn.is_own();
        let mut io = self.io();
        if io.backed_out() {
            return Some(self.go_to_matches(Some(tag)));
        }
        if io.take(Button::X, &sound::CONFIRM) {
            return Some(self.open_match(tag));
        }
        if io.confirmed() || is_own && io.take(Button::Y, &sound::CONFIRM) {
            if !is_own {
                return Some(self.new_match());
            }
            self.share();
        }
        None
    }
}
