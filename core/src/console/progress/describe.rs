//! What a save holds, for a host that shows it to a person.

use super::Progress;
use super::bests::Best;
use super::entries::entries;
use super::items::{Item, MAX_ITEM_BYTES};
use super::records::Table;
use crate::date::Date;
use crate::games::GameId;
use crate::games::artillery::MatchFacts;
use crate::games::common::CourseCode;
use crate::games::common::stages::Goals;
use crate::stored::read;

/// One thing in a save. Its ids may be from a later release.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Saved<'a> {
    /// A line of a table of records. The best comes first.
    Record {
        /// The table's id.
        table: &'a str,
        /// The player's three initials.
        initials: &'a str,
        /// Points or, in a race against the clock, sixtieths of a second.
        score: u32,
    },
    /// A stage in which something has been won.
    Stars {
        /// The stage's id.
        stage: &'a str,
        /// The stars won, from 1 to 3.
        stars: u8,
    },
    /// The player's best at a stage. The score and the time may be from different tries.
    Best {
        /// The stage's id.
        stage: &'a str,
        /// The highest score.
        score: u32,
        /// The shortest time, in sixtieths of a second.
        ticks: u32,
    },
    /// A round that can be continued. The one that was played last comes first.
    Unfinished {
        /// The round's game.
        game: GameId,
        /// Whether `id` is a stage's, and not a mode's.
        is_stage: bool,
        /// The id of its stage or mode.
        id: &'a str,
        /// The id of its slot, which holds one round at a time.
        slot: &'static str,
        /// A number that identifies the round. It stays the same as the round goes on.
        tag: u32,
    },
    /// More about the unfinished round that came just before, if that is Artillery's.
    Match {
        /// The match's course code.
        code: CourseCode,
        /// The landscape's id.
        landscape: &'a str,
        /// How many teams there are.
        teams: usize,
        /// How many fighters each team began with.
        team_size: usize,
        /// The current turn, from 1.
        turn: u32,
    },
    /// The dailies that have been played in one game.
    Dailies {
        /// The game.
        game: GameId,
        /// The latest date that has been played.
        last: Date,
        /// The days in the streak that ends there.
        streak: u16,
        /// The days in the longest streak.
        longest_streak: u16,
        /// The score of the first try on that date.
        score: u32,
    },
    /// A match of Artillery by link.
    LinkMatch {
        /// The friend's initials, or "a friend" until they are known.
        friend: &'a str,
        /// The number of the latest turn.
        turn: u8,
        /// Whether the player has a turn to take.
        awaits_player: bool,
        /// Whether it has been won or drawn.
        is_over: bool,
    },
}

impl Progress {
    /// Calls `visit` with each thing in the save. Records, stars and bests are read from their encoded
    /// items, which also have those of a later release.
    pub fn describe(&self, visit: &mut dyn FnMut(Saved<'_>)) {
        let buffer = &mut [0; MAX_ITEM_BYTES];
        for entry in entries(&self.encode(Item::Records, buffer)[2..]).into_iter().flatten() {
            for record in read::<Table>(entry.value).unwrap_or_default() {
                let ascii = record.initials.to_ascii();
                let initials = str::from_utf8(&ascii).unwrap_or_default();
                visit(Saved::Record { table: entry.id, initials, score: record.result });
            }
        }
        for entry in entries(&self.encode(Item::Stars, buffer)[2..]).into_iter().flatten() {
            if let Some(goals) = read(entry.value).and_then(Goals::from_bits) {
                visit(Saved::Stars { stage: entry.id, stars: goals.stars() });
            }
        }
        for entry in entries(&self.encode(Item::Bests, buffer)[2..]).into_iter().flatten() {
            if let Some(Best { score, ticks }) = read(entry.value) {
                visit(Saved::Best { stage: entry.id, score, ticks });
            }
        }
        for (&game, dailies) in GameId::ALL.iter().zip(&self.dailies) {
            if let Some(last) = dailies.last_played() {
                let (streak, longest_streak) = (dailies.streak(last), dailies.longest_streak);
                let score = dailies.result(last).map_or(0, |result| result.score);
                visit(Saved::Dailies { game, last, streak, longest_streak, score });
            }
        }
        for held in self.link_matches.listed() {
            visit(Saved::LinkMatch {
                friend: &held.friend(),
                turn: held.facts.number,
                awaits_player: held.awaits_player(),
                is_over: held.is_over(),
            });
        }
        for slot in self.unfinished.latest_first() {
            let Some((header, saved)) = self.unfinished.get(slot) else { continue };
            let game = slot.info().game;
            visit(Saved::Unfinished {
                game,
                is_stage: header.is_stage,
                id: &header.id,
                slot: slot.info().id,
                tag: header.tag,
            });
            if let Some(round) = header.round(slot).filter(|round| !round.is_run())
                && let Some(kind) = round.kind(&mut None)
                && let Some(MatchFacts { landscape, teams, team_size, turn }) =
                    MatchFacts::of(kind, round.course, saved.checkpoint())
            {
                visit(Saved::Match { code: round.course, landscape, teams, team_size, turn });
            }
        }
    }
}
