//! Opening a link, and the screens that only a link leads to. A handheld has none of this.
//!
//! | Part | Job |
//! |---|---|
//! | `challenge` | A friend's finished round: checking it, watching it, and playing against it. |
//! | `rerun` | Playing a round again from its presses. |
//! | `turns` | A match of Artillery by link: showing a turn, taking one, and the list of matches. |
//! | `draw` | The pictures. |

mod challenge;
mod draw;
mod rerun;
mod turns;

use serde::Serialize;

use self::challenge::OpenChallenge;
pub use self::draw::waiting_matches;
use self::rerun::Rerun;
use super::attempt::Standing;
use super::flow::Screen;
use super::host_start::{Start, UnknownId, find};
use super::progress::link_matches::LinkMatch;
use super::round::Playable;
use super::{Console, question};
use crate::games::GameId;
use crate::games::common::{CourseCode, HAS_LINKS};
use crate::link::{Link, LinkBody, LinkError};
use crate::menu::Cursor;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum LinkScreen {
    /// Asking whether a link may interrupt a round that is not saved.
    AskToOpen(Cursor),
    /// A friend's score to beat.
    Challenge,
    WatchingChallenge,
    Matches(Cursor),
    /// Asking before the match in the first cursor's row is left for good.
    AskToLeave(Cursor, Cursor),
    /// The latest turn of the match with this tag is being shown.
    WatchingTurn(u32),
    /// How the match's latest turn ended. The battle is behind it if it `has_picture`.
    TurnTaken {
        tag: u32,
        has_picture: bool,
    },
}

impl LinkScreen {
    pub fn name(self) -> &'static str {
        match self {
            Self::AskToOpen(_) => "link-question",
            Self::Challenge => "challenge",
            Self::WatchingChallenge => "challenge-watch",
            Self::Matches(_) => "link-matches",
            Self::AskToLeave(..) => "link-leave",
            Self::WatchingTurn(_) => "link-watch",
            Self::TurnTaken { .. } => "link-send",
        }
    }
}

/// Where a link leads.
#[expect(clippy::large_enum_variant, reason = "there is no heap to box it in")]
enum Destination {
    Round(GameId, Playable, Option<CourseCode>),
    Challenge(OpenChallenge),
    /// The match with this tag.
    Match(u32),
}

/// What links have opened.
pub struct Links {
    /// A link that is waiting for the present round to be left.
    waiting: Option<Destination>,
    challenge: Option<OpenChallenge>,
    /// The challenge's presses, while it is being watched.
    rerun: Option<Rerun>,
    /// The turn that the player is taking in a match by link.
    turn: Option<LinkMatch>,
}

/// The console's [`Links`], which take no room in a handheld.
pub struct MaybeLinks([Links; HAS_LINKS as usize]);

impl MaybeLinks {
    #[inline(always)]
    pub const fn new() -> Self {
        Self([const { Links { waiting: None, challenge: None, rerun: None, turn: None } }; _])
    }

    fn get(&self) -> Option<&Links> {
        self.0.first()
    }

    fn get_mut(&mut self) -> Option<&mut Links> {
        self.0.first_mut()
    }

    /// Forgets what the round that is being left had to do with a link.
    pub fn leave_round(&mut self) {
        if let Some(links) = self.get_mut() {
            links.challenge = None;
            links.turn = None;
        }
    }
}

impl Console {
    /// Opens a challenge, or a turn of a match. A challenge's presses are played through first, to
    /// check its score. After an error nothing has changed.
    ///
    /// If a round that cannot be saved is under way, the player is asked whether the link should wait.
    pub fn open_link(&mut self, bytes: &[u8]) -> Result<(), LinkError> {
        let Link { rules, body } = Link::read(bytes)?;
        let destination = match body {
            LinkBody::Challenge(challenge) => {
                Destination::Challenge(OpenChallenge::check(rules, &challenge)?)
            }
            LinkBody::Turn(turn) => Destination::Match(self.receive_turn(rules, &turn)?),
        };
        self.go_or_ask(destination);
        Ok(())
    }

    /// Opens a link that names only a round, as carefully as [`open_link`](Self::open_link) does.
    /// With no `start` it is the game's default round.
    pub fn open_round(
        &mut self,
        game: GameId,
        start: Option<Start<'_>>,
        course: Option<CourseCode>,
    ) -> Result<(), UnknownId> {
        let playable = start.map_or(Ok(Playable::Mode(0)), |start| find(game, start))?;
        self.go_or_ask(Destination::Round(game, playable, course));
        Ok(())
    }

    fn go_or_ask(&mut self, destination: Destination) {
        self.pause();
        self.sharing.initials_dial = None;
        let would_lose_round = self.attempt.is_some_and(|attempt| {
            let is_saved = attempt.is_in_slot() || attempt.round.is_by_link();
            let is_under_way = attempt.ticks > 0 && attempt.result.is_none();
            is_under_way && !is_saved && attempt.standing != Standing::Demo
        });
        if !would_lose_round {
            self.screen = self.go_to(destination);
        } else if let Some(links) = self.links.get_mut() {
            links.waiting = Some(destination);
            self.screen = Screen::Link(LinkScreen::AskToOpen(Cursor(0)));
        }
    }

    fn go_to(&mut self, destination: Destination) -> Screen {
        self.go_to_lobby();
        self.courses.entered = None;
        self.links.get_mut().into_iter().for_each(|links| links.waiting = None);
        match destination {
            Destination::Round(game, playable, course) => {
                self.courses.entered = course;
                self.start_for_person(game, playable);
                self.screen
            }
            Destination::Challenge(challenge) => self.show_challenge(challenge),
            Destination::Match(tag) => self.open_match(tag),
        }
    }

    /// Opens a link that has waited, once the player has left the round.
    pub(super) fn open_waiting_link(&mut self) {
        let is_free = self.attempt.is_none();
        let waiting = self.links.get_mut().and_then(|links| links.waiting.take_if(|_| is_free));
        if let Some(destination) = waiting {
            self.screen = self.go_to(destination);
        }
    }

    pub(super) fn tick_link_screen(&mut self, screen: LinkScreen) -> Screen {
        match screen {
            LinkScreen::AskToOpen(mut cursor) => {
                match question::tick(&mut cursor, &mut self.io()) {
                    None => Screen::Link(LinkScreen::AskToOpen(cursor)),
                    Some(true) => self.go_to_lobby(),
                    Some(false) => Screen::Paused(Cursor(0)),
                }
            }
            LinkScreen::Challenge => self.tick_challenge(),
            LinkScreen::WatchingChallenge => self.tick_watching_challenge(),
            LinkScreen::Matches(cursor) => self.tick_matches(cursor),
            LinkScreen::AskToLeave(row, cursor) => self.tick_ask_to_leave(row, cursor),
            LinkScreen::WatchingTurn(tag) => self.tick_watching_turn(tag),
            LinkScreen::TurnTaken { tag, .. } => {
                self.tick_turn_taken(tag).unwrap_or(Screen::Link(screen))
            }
        }
    }
}
