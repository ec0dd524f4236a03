//! The matches of Artillery that are played by link, each as its latest turn.

use heapless::Vec;

use super::entries::Writer;
use crate::console::RULES;
use crate::games::common::{CourseSeed, HAS_LINKS, MAX_MOVES_BYTES};
use crate::graphics::{Label, label};
use crate::initials::Initials;
use crate::link::{self, Link, LinkBody, LinkBytes, Turn, TurnEnd, TurnFacts};
use crate::stored::read;

/// How many matches a save holds. Past that, the finished ones make way.
pub const MAX_MATCHES: usize = if HAS_LINKS { 10 } else { 0 };
/// No more are begun than this, which leaves room for those that a merge brings.
const MAX_UNDER_WAY: usize = 8;

/// A checkpoint that leaves room in a link for the rest of its turn.
pub type TurnCheckpoint = Vec<u8, 1000>;

/// A match, as its latest turn.
#[derive(Clone, PartialEq)]
pub struct LinkMatch {
    pub facts: TurnFacts,
    /// The rules that the turn was taken under.
    pub rules: u32,
    pub own_team: u8,
    /// The ticks since the player's first move in the turn. It is 0 for a turn from a link.
    pub ticks: u32,
    /// The checkpoint from which the match goes on, once the turn is over.
    pub after: TurnCheckpoint,
    /// A checkpoint from before the shot, and the moves since.
    pub shown: Option<(TurnCheckpoint, Vec<u8, MAX_MOVES_BYTES>)>,
}

impl LinkMatch {
    pub fn first_turn(tag: u32, seed: u32, health: [u16; 2]) -> Self {
        let (initials, end) = ([None; 2], TurnEnd::UnderWay);
        Self {
            facts: TurnFacts { tag, seed, number: 1, initials, health: [health; 2], end },
            rules: RULES,
            own_team: 0,
            ticks: 0,
            after: Vec::new(),
            shown: Some((Vec::new(), Vec::new())),
        }
    }

    /// The player's turn that follows a friend's.
    pub fn next_turn(self, health: [u16; 2]) -> Self {
        let number = self.facts.number.saturating_add(1);
        Self {
            facts: TurnFacts { number, health: [health; 2], end: TurnEnd::UnderWay, ..self.facts },
            rules: RULES,
            own_team: self.own_team,
            ticks: 0,
            after: Vec::new(),
            shown: Some((self.after, Vec::new())),
        }
    }

    /// A friend's turn, from a link.
    pub fn received(rules: u32, turn: &Turn<'_>) -> Option<Self> {
        Self::read(rules, turn, turn.facts.number % 2, 0)
            .filter(|read| read.facts.end != TurnEnd::UnderWay)
    }

    fn read(rules: u32, turn: &Turn<'_>, own_team: u8, ticks: u32) -> Option<Self> {
        let facts = turn.facts;
        let is_valid = facts.number > 0
            && own_team < 2
            && CourseSeed::from_number(facts.seed).is_some()
            && !matches!(facts.end, TurnEnd::Won { team: 2.. });
        let mut shown = None;
        if let Some((start, shared, moves)) = &turn.shown {
            let mut before = TurnCheckpoint::from_slice(start).ok()?;
            before
                .extend_from_slice(turn.after.get(shared.start.into()..shared.end.into())?)
                .ok()?;
            shown = Some((before, Vec::from_slice(moves).ok()?));
        }
        let after = Vec::from_slice(turn.after).ok()?;
        is_valid.then_some(Self { facts, rules, own_team, ticks, after, shown })
    }

    /// The turn as a link has it. What shows it is left out if the link would take over `room` bytes.
    fn as_link(&self, facts: TurnFacts, room: usize) -> Link<'_> {
        let shown = self.shown.as_ref().map(|(before, moves)| {
            let (own_length, shared) = shared_ending(before, &self.after);
            (&before[..own_length], shared, &moves[..])
        });
        let link = |shown| {
            let turn = Turn { facts, after: &self.after, shown };
            Link { rules: self.rules, body: LinkBody::Turn(turn) }
        };
        let whole = link(shown);
        let must_keep = facts.end == TurnEnd::UnderWay;
        if must_keep || whole.write(room).is_some() { whole } else { link(None) }
    }

    /// The link for a turn that the player has taken.
    pub fn link_to_send(&self, own_initials: Initials, room: usize) -> Option<LinkBytes> {
        let mut facts = Some(self.facts).filter(|_| self.is_own())?;
        facts.initials[self.team()] = Some(own_initials);
        self.as_link(facts, room).write(link::MAX_BYTES)
    }

    /// The team whose turn it is.
    pub fn team(&self) -> usize {
        usize::from(self.facts.number - 1) % 2
    }

    pub fn is_own(&self) -> bool {
        self.team() == usize::from(self.own_team)
    }

    pub fn is_over(&self) -> bool {
        self.facts.end > TurnEnd::MatchGoesOn
    }

    /// Whether the player has a turn to take or to finish.
    pub fn awaits_player(&self) -> bool {
        self.facts.end == if self.is_own() { TurnEnd::UnderWay } else { TurnEnd::MatchGoesOn }
    }

    /// The friend's initials, which are not known until they have sent a turn.
    pub fn friend(&self) -> Label {
        match self.facts.initials[1 - usize::from(self.own_team)].map(Initials::to_ascii) {
            Some(ascii) => label!("{}", str::from_utf8(&ascii).unwrap_or_default()),
            None => label!("a friend"),
        }
    }

    fn progress(&self) -> (u8, bool) {
        (self.facts.number, self.facts.end != TurnEnd::UnderWay)
    }

    /// Whether this has already had the turn that `other` has.
    pub fn is_up_to(&self, other: &Self) -> bool {
        self.is_over() || self.progress() >= other.progress()
    }

    pub fn is_further_than(&self, other: &Self) -> bool {
        (self.progress(), self.ticks) > (other.progress(), other.ticks)
    }
}

/// Finds the longest ending of `before` that is somewhere in `after`. Returns the length of the rest
/// of `before`, and that range of `after`.
fn shared_ending(before: &[u8], after: &[u8]) -> (usize, core::ops::Range<u16>) {
    let shared_up_to = |end: usize| {
        before.iter().rev().zip(after[..end].iter().rev()).take_while(|(a, b)| a == b).count()
    };
    let (length, end) =
        (0..=after.len()).map(|end| (shared_up_to(end), end)).max().unwrap_or((0, 0));
    (before.len() - length, (end - length) as u16..end as u16)
}

/// Every match, in the order of their tags.
pub struct LinkMatches(Vec<LinkMatch, MAX_MATCHES>);

impl LinkMatches {
    #[inline(always)]
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    pub fn retain(&mut self, is_kept: impl Fn(u32) -> bool) {
        self.0.retain(|held| is_kept(held.facts.tag));
    }

    pub fn get(&self, tag: u32) -> Option<&LinkMatch> {
        self.0.iter().find(|held| held.facts.tag == tag)
    }

    /// Whether as many matches are under way as may be.
    pub fn is_full(&self) -> bool {
        self.0.iter().filter(|held| !held.is_over()).count() >= MAX_UNDER_WAY
    }

    /// The matches that await the player, then those that await a friend, and then the finished.
    pub fn listed(&self) -> impl Iterator<Item = &LinkMatch> {
        (0..3).flat_map(|rank| self.0.iter().filter(move |held| urgency(held) == rank))
    }

    /// Takes a match in, unless it is already further on here.
    pub fn merge(&mut self, new: LinkMatch) {
        let tag = new.facts.tag;
        if let Some(held) = self.0.iter_mut().find(|held| held.facts.tag == tag) {
            // Of two that have got as far, any rule will do that both copies of the save agree on.
            let order = |one: &LinkMatch| (one.own_team, one.after.clone(), one.shown.clone());
            if new.is_further_than(held) || !held.is_further_than(&new) && order(&new) > order(held)
            {
                *held = new;
            }
            return;
        }
        // A match that awaits a friend comes back whole with their next link.
        let least_urgent = (0..self.0.len()).max_by_key(|&index| urgency(&self.0[index]));
        if let Some(index) = least_urgent.filter(|_| self.0.is_full())
            && urgency(&self.0[index]) >= urgency(&new)
        {
            self.0.remove(index);
        }
        _ = self.0.insert(self.0.partition_point(|held| held.facts.tag < tag), new);
    }

    /// Writes the match at this index: the player's team, the ticks, and then the turn as in a link.
    pub fn encode(&self, index: usize, writer: &mut Writer<'_>) {
        if let Some(held) = self.0.get(index) {
            writer.value(&(held.own_team, held.ticks, held.as_link(held.facts, link::MAX_BYTES)));
        }
    }

    pub fn merge_item(&mut self, body: &[u8]) -> Option<()> {
        let (own_team, ticks, Link { rules, body }) = read(body)?;
        let LinkBody::Turn(turn) = body else { return None };
        let stored = LinkMatch::read(rules, &turn, own_team, ticks)?;
        let is_under_way = stored.facts.end == TurnEnd::UnderWay;
        (!is_under_way || stored.is_own() && stored.after.is_empty()).then(|| self.merge(stored))
    }
}

fn urgency(held: &LinkMatch) -> u8 {
    u8::from(!held.awaits_player()) + u8::from(held.is_over())
}
