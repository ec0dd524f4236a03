//! What the player can send to a friend, and asking a host to send it.

use core::fmt::Write;

use super::Console;
use super::attempt::Standing;
use super::daily::{daily_round, date_of};
use super::flow::Screen;
use super::links::LinkScreen;
use super::records_screen::InitialsDial;
use super::trace::FinishedRound;
use crate::games::common::runs::ROUNDS;
use crate::graphics::label;
use crate::initials::{Initials, LETTERS};
use crate::input::Button;
use crate::link::{FinalScore, LinkBytes, LinkRoom};
use crate::sound;

/// The player's wish to share, on its way to the host.
pub struct Sharing {
    /// The dial for the player's initials, over whatever screen is up.
    pub initials_dial: Option<InitialsDial>,
    has_asked_initials: bool,
    is_requested: bool,
}

impl Sharing {
    pub const IDLE: Self =
        Self { initials_dial: None, has_asked_initials: false, is_requested: false };
}

impl Console {
    /// The challenge for the round whose results are up or for the daily on the screen, or else the
    /// turn that has just been taken in a match by link.
    pub fn link(&self, room: LinkRoom) -> Option<LinkBytes> {
        let initials = self.progress.preferences.values.initials;
        match self.screen {
            Screen::Link(LinkScreen::TurnTaken { tag, .. }) => {
                self.progress.link_matches.get(tag)?.link_to_send(initials, room.long)
            }
            Screen::Daily(page) => {
                let result = self.daily_result(page.date)?;
                let finished = FinishedRound {
                    round: daily_round(self.active.id(), page.date),
                    final_score: FinalScore { score: result.score, ticks: 0 },
                    was_helped: result.was_helped,
                };
                finished.challenge(initials, None, room)
            }
            _ => self.attempt?.final_score.and_then(|_| self.last_challenge(room)),
        }
    }

    /// The challenge for the last round that was finished, whatever is on the screen now.
    pub fn last_challenge(&self, room: LinkRoom) -> Option<LinkBytes> {
        self.trace.challenge(self.progress.preferences.values.initials, room)
    }

    /// The line of text that goes with a daily's [link](Self::link).
    pub fn daily_line(&self) -> Option<heapless::String<120>> {
        let date = match (self.screen, self.attempt) {
            (Screen::Daily(page), _) => page.date,
            (_, Some(attempt)) if attempt.standing == Standing::FirstTry => {
                attempt.result.and(date_of(&attempt.round))?
            }
            _ => return None,
        };
        let game = self.active.id();
        let result = self.daily_result(date)?;
        let how = match result.is_won {
            true => label!("won"),
            false => label!("round {} of {ROUNDS}", result.round),
        };
        let help = if result.was_helped { ", with help" } else { "" };
        let streak = self.progress.dailies[game as usize].streak(date);
        let (title, score) = (game.title(), result.score);
        let mut line = heapless::String::new();
        write!(line, "Lob daily, {title}, {date}: {score} points, {how}{help}. Streak: {streak}.")
            .ok()?;
        Some(line)
    }

    /// Whether the player has asked to share the [link](Self::link), since the last call.
    pub fn take_share_request(&mut self) -> bool {
        core::mem::take(&mut self.sharing.is_requested)
    }

    /// Whether the round on the screen has been finished, and can be sent as a challenge.
    pub(super) fn has_challenge(&self) -> bool {
        self.attempt.is_some_and(|attempt| attempt.final_score.is_some())
    }

    /// Shares the round whose results are up, if Y is pressed. Returns whether it was.
    pub(super) fn tick_share_button(&mut self, has_initials_dial: bool) -> bool {
        let is_pressed = self.has_challenge() && self.io().take(Button::Y, &sound::CONFIRM);
        self.sharing.has_asked_initials |= has_initials_dial;
        if is_pressed {
            self.share();
        }
        is_pressed
    }

    /// Asks the host to share. A player who has never given initials is asked for them first.
    pub(super) fn share(&mut self) {
        let initials = self.progress.preferences.values.initials;
        if initials == Initials::DEFAULT && !self.sharing.has_asked_initials {
            self.sharing.initials_dial = Some(InitialsDial::new(initials.0));
        } else if self.has_firmware {
            let code = self.attempt.and_then(|attempt| attempt.round.code());
            let mut words = heapless::String::<96>::new();
            _ = words.push_str("For a link, plug in to a\ncomputer and run: lob share");
            code.into_iter().for_each(|code| _ = write!(words, "\nCourse {code}"));
            self.announce(&words, 10);
        } else {
            self.sharing.is_requested = true;
        }
    }

    /// Edits the initials, if they are being asked for. Returns whether they were.
    pub(super) fn tick_initials_question(&mut self) -> bool {
        let Some(mut dial) = self.sharing.initials_dial.take() else { return false };
        let mut io = self.io();
        dial.tick(LETTERS, &mut io);
        if io.confirmed() && !dial.move_on() {
            self.progress.preferences.values.initials = Initials(dial.indices);
            self.sharing.has_asked_initials = true;
            self.due.save = true;
            self.share();
        } else if !io.backed_out() {
            self.sharing.initials_dial = Some(dial);
        }
        true
    }
}
