//! The rounds that were left part way, each in a slot of its own kind, and the rounds that have ended.
//!
//! A round is two items. Its checkpoint is large, and is written once a turn. Its moves are a few
//! bytes, and are written at each shot.

use heapless::{String, Vec};
use serde::{Deserialize, Serialize};

use super::entries::Writer;
use crate::checksum::{checksum, extend};
use crate::console::round::{Playable, Round};
use crate::games::GameId;
use crate::games::common::{
    Choices, CourseCode, CourseSeed, MAX_CHECKPOINT_BYTES, MAX_MOVES_BYTES, Resumable,
};
use crate::id::{self, MAX_ID_BYTES, handle};
use crate::initials::Initials;
use crate::link::FinalScore;
use crate::stored::read;

/// How many ended rounds are remembered. One that ended before these could come back, in a merge
/// with an older save.
const MAX_ENDED: usize = 64;

/// The most bytes in a slot's checkpoint, and in its moves.
#[derive(Clone, Copy)]
pub struct Room {
    pub checkpoint: usize,
    pub moves: usize,
}

const BATTLE: Room = Room { checkpoint: MAX_CHECKPOINT_BYTES, moves: MAX_MOVES_BYTES };
/// A run of Archery or Hop has only its own state for a checkpoint.
const SMALL_RUN: Room = Room { checkpoint: 256, moves: 128 };
/// A run of Artillery has that, and a battle between few fighters.
const ARTILLERY_RUN: Room = Room { checkpoint: 1800, ..BATTLE };

impl Room {
    const fn total(self) -> usize {
        self.checkpoint + self.moves
    }
}

pub struct SlotInfo {
    pub id: &'static str,
    pub game: GameId,
    /// The keys of the slot's two items.
    pub round_key: u8,
    pub moves_key: u8,
    pub is_run: bool,
    pub room: Room,
}

handle!(Slot for SlotInfo in SLOTS);

const fn battle(id: &'static str, [round_key, moves_key]: [u8; 2]) -> SlotInfo {
    SlotInfo { id, game: GameId::Artillery, round_key, moves_key, is_run: false, room: BATTLE }
}

const fn run(id: &'static str, game: GameId, keys: [u8; 2], room: Room) -> SlotInfo {
    SlotInfo { game, is_run: true, room, ..battle(id, keys) }
}

/// The slots, in the order that they are written. In formats 1 and 2, key 6 holds every kind of
/// round. It is written last, so that a fight or a Survival that it held is in its own slot by
/// then.
static SLOTS: &[SlotInfo] = &[
    run("archery-run", GameId::Archery, [20, 21], SMALL_RUN),
    run("hop-run", GameId::Hop, [22, 23], SMALL_RUN),
    run("archery-daily", GameId::Archery, [26, 27], SMALL_RUN),
    run("hop-daily", GameId::Hop, [28, 29], SMALL_RUN),
    run("artillery-run", GameId::Artillery, [24, 25], ARTILLERY_RUN),
    run("artillery-daily", GameId::Artillery, [30, 31], ARTILLERY_RUN),
    battle("fight", [14, 15]),
    battle("survival", [16, 17]),
    battle("match", [6, 13]),
];

impl Slot {
    pub fn of(round: &Round) -> Option<Self> {
        Self::from_id(round.playable.slot_id(round.game)?)
    }

    pub fn of_mode(game: GameId, mode: usize) -> Option<Self> {
        Self::from_id(game.mode(mode).slot?)
    }

    pub fn is_daily(self) -> bool {
        let game = self.info().game;
        Self::of_mode(game, game.daily_mode()) == Some(self)
    }
}

/// What a slot holds before its checkpoint. This type is part of the save's format.
#[derive(Clone, PartialEq, PartialOrd, Serialize, Deserialize)]
pub struct RoundHeader {
    pub tag: u32,
    /// The ticks that had been played at the checkpoint.
    pub ticks: u32,
    /// Orders the saved rounds: the one that was played last has the highest.
    pub recency: u32,
    pub is_stage: bool,
    /// The id of its stage or mode, which may be from a later release.
    pub id: String<MAX_ID_BYTES>,
    seed: u32,
    choices: u32,
    pub is_first_try: bool,
    /// Whose challenge it answers, and their score.
    pub friend: Option<(Initials, FinalScore)>,
}

impl RoundHeader {
    pub fn of(round: &Round, tag: u32, is_first_try: bool) -> Self {
        Self {
            tag,
            ticks: 0,
            recency: 0,
            is_stage: round.mode().is_none(),
            id: round.playable.id(round.game).try_into().unwrap_or_default(),
            seed: round.course.seed.number(),
            choices: round.course.choices.number(),
            is_first_try,
            friend: None,
        }
    }

    pub fn course(&self) -> Option<CourseCode> {
        let choices = Choices::from_number(self.choices)?;
        Some(CourseCode { seed: CourseSeed::from_number(self.seed)?, choices })
    }

    /// The round that the header describes, or `None` if this release has no such round for that
    /// slot.
    pub fn round(&self, slot: Slot) -> Option<Round> {
        let game = slot.info().game;
        let playable = Playable::find(game, self.is_stage, &self.id)?;
        Some(Round { game, playable, course: self.course()? })
            .filter(|round| Slot::of(round) == Some(slot))
    }

    /// Splits a round's item into its header and its checkpoint.
    pub fn split(slot: Slot, body: &[u8]) -> Option<(Self, &[u8])> {
        let (header, checkpoint) = postcard::take_from_bytes::<Self>(body).ok()?;
        let is_valid = id::is_valid(&header.id) && header.course().is_some();
        (is_valid && checkpoint.len() <= slot.info().room.checkpoint)
            .then_some((header, checkpoint))
    }
}

/// A slot's contents. Slots differ in their room, so each is handled through a slice of its bytes.
pub struct SavedRound<Bytes: ?Sized = [u8]> {
    /// The round's header, or `None` while the slot is empty.
    header: Option<RoundHeader>,
    /// A checksum of the tag and the checkpoint.
    checkpoint_sum: u32,
    /// The checksum of the checkpoint that the moves follow. After a power cut or a merge it may
    /// differ from `checkpoint_sum`, and the moves are then ignored.
    moves_follow: u32,
    /// The ticks that had been played at the end of the moves.
    moves_ticks: u32,
    checkpoint_length: usize,
    moves_length: usize,
    /// Where the moves begin in `bytes`. The checkpoint's room comes first.
    moves_start: usize,
    bytes: Bytes,
}

impl<const BYTES: usize> SavedRound<[u8; BYTES]> {
    #[inline(always)]
    const fn empty(room: Room) -> Self {
        Self {
            header: None,
            checkpoint_sum: 0,
            moves_follow: 0,
            moves_ticks: 0,
            checkpoint_length: 0,
            moves_length: 0,
            moves_start: room.checkpoint,
            bytes: [0; _],
        }
    }
}

impl SavedRound {
    pub fn checkpoint(&self) -> &[u8] {
        &self.bytes[..self.checkpoint_length]
    }

    /// The moves that are held, whether or not they follow the checkpoint.
    fn any_moves(&self) -> &[u8] {
        &self.bytes[self.moves_start..][..self.moves_length]
    }

    fn has_moves(&self) -> bool {
        self.header.is_some() && self.moves_follow == self.checkpoint_sum && self.moves_length > 0
    }

    pub fn moves(&self) -> &[u8] {
        if self.has_moves() { self.any_moves() } else { &[] }
    }

    /// The ticks that have been played.
    pub fn ticks(&self) -> u32 {
        let at_checkpoint = self.header.as_ref().map_or(0, |header| header.ticks);
        if self.has_moves() { self.moves_ticks } else { at_checkpoint }
    }

    /// A checksum that changes whenever the round, or how far it has got, does.
    pub fn stamp(&self) -> u32 {
        extend(self.checkpoint_sum ^ self.ticks(), self.moves())
    }

    fn update_checksum(&mut self) {
        let start = self.header.as_ref().map(|header| (header.tag, header.ticks));
        self.checkpoint_sum = extend(checksum(&start), self.checkpoint());
    }

    pub fn take_checkpoint(&mut self, ticks: u32, game: &mut dyn Resumable) {
        let Some(header) = &mut self.header else { return };
        header.ticks = ticks;
        self.checkpoint_length = game.checkpoint(&mut self.bytes[..self.moves_start]);
        self.update_checksum();
    }

    pub fn set_moves(&mut self, ticks: u32, moves: &[u8]) {
        self.hold_moves(self.checkpoint_sum, ticks, moves);
    }

    fn hold_moves(&mut self, follow: u32, ticks: u32, moves: &[u8]) {
        self.moves_follow = follow;
        self.moves_ticks = ticks;
        self.moves_length = copy_if_room(moves, &mut self.bytes[self.moves_start..]);
    }

    fn set(&mut self, header: Option<RoundHeader>, checkpoint: &[u8]) {
        self.header = header;
        self.checkpoint_length = copy_if_room(checkpoint, &mut self.bytes[..self.moves_start]);
        self.update_checksum();
    }
}

/// Copies `bytes` to the start of `room`, and returns how many were copied: all, or none.
fn copy_if_room(bytes: &[u8], room: &mut [u8]) -> usize {
    let Some(start) = room.get_mut(..bytes.len()) else { return 0 };
    start.copy_from_slice(bytes);
    bytes.len()
}

/// Every slot's saved round, and a list of the rounds that have ended.
pub struct Unfinished {
    /// The slots, in the order of their table.
    small_runs: [SavedRound<[u8; SMALL_RUN.total()]>; 4],
    artillery_runs: [SavedRound<[u8; ARTILLERY_RUN.total()]>; 2],
    battles: [SavedRound<[u8; BATTLE.total()]>; 3],
    /// A sequence number and a tag for each round that has ended, sorted with the latest last.
    ended: Vec<(u32, u32), MAX_ENDED>,
}

impl Unfinished {
    #[inline(always)]
    pub const fn new() -> Self {
        Self {
            small_runs: [
                SavedRound::empty(SMALL_RUN),
                SavedRound::empty(SMALL_RUN),
                SavedRound::empty(SMALL_RUN),
                SavedRound::empty(SMALL_RUN),
            ],
            artillery_runs: [SavedRound::empty(ARTILLERY_RUN), SavedRound::empty(ARTILLERY_RUN)],
            battles: [
                SavedRound::empty(BATTLE),
                SavedRound::empty(BATTLE),
                SavedRound::empty(BATTLE),
            ],
            ended: Vec::new(),
        }
    }

    fn slot(&self, slot: Slot) -> &SavedRound {
        match slot.index() {
            index @ ..4 => &self.small_runs[index],
            index @ ..6 => &self.artillery_runs[index - 4],
            index => &self.battles[index - 6],
        }
    }

    fn slot_mut(&mut self, slot: Slot) -> &mut SavedRound {
        match slot.index() {
            index @ ..4 => &mut self.small_runs[index],
            index @ ..6 => &mut self.artillery_runs[index - 4],
            index => &mut self.battles[index - 6],
        }
    }

    pub fn clear(&mut self) {
        for slot in Slot::ALL {
            let saved = self.slot_mut(slot);
            saved.set(None, &[]);
            saved.moves_length = 0;
        }
        self.ended.clear();
    }

    pub fn get(&self, slot: Slot) -> Option<(&RoundHeader, &SavedRound)> {
        let saved = self.slot(slot);
        Some((saved.header.as_ref()?, saved))
    }

    pub fn get_mut(&mut self, slot: Slot) -> Option<&mut SavedRound> {
        Some(self.slot_mut(slot)).filter(|saved| saved.header.is_some())
    }

    /// The slots that hold a round, starting with the one that was played last.
    pub fn latest_first(&self) -> Vec<Slot, { Slot::ALL.len() }> {
        let mut slots: Vec<_, _> =
            Slot::ALL.into_iter().filter(|&slot| self.get(slot).is_some()).collect();
        slots.sort_unstable_by_key(|&slot| (core::cmp::Reverse(self.recency(slot)), slot.index()));
        slots
    }

    fn recency(&self, slot: Slot) -> u32 {
        self.get(slot).map_or(0, |(header, _)| header.recency)
    }

    /// Whether a stage or a mode has a round waiting.
    pub fn holds(&self, game: GameId, playable: Playable) -> bool {
        let saved = playable.slot_id(game).and_then(|id| self.get(Slot::from_id(id)?));
        saved.is_some_and(|(header, _)| header.id == playable.id(game))
    }

    /// Puts a round that has just begun in a slot.
    pub fn start(&mut self, slot: Slot, header: RoundHeader) -> &SavedRound {
        // It must outrank the round that was there, in any other copy of the save.
        let recency = self.next_recency();
        self.slot_mut(slot).set(Some(RoundHeader { recency, ..header }), &[]);
        self.slot(slot)
    }

    /// Marks the slot's round as the one that was played last.
    pub fn touch(&mut self, slot: Slot) {
        let recency = self.next_recency();
        if self.latest_first().first() != Some(&slot)
            && let Some(header) = &mut self.slot_mut(slot).header
        {
            header.recency = recency;
        }
    }

    fn next_recency(&self) -> u32 {
        Slot::ALL.into_iter().map(|slot| self.recency(slot)).max().unwrap_or(0).saturating_add(1)
    }

    /// Empties the round's slot, and sees that no merge brings it back.
    pub fn end(&mut self, tag: u32) {
        let number = self.ended.last().map_or(0, |&(number, _)| number.saturating_add(1));
        self.add_ended(number, tag);
    }

    pub fn has_ended(&self, tag: u32) -> bool {
        self.ended.iter().any(|&(_, ended)| ended == tag)
    }

    fn add_ended(&mut self, mut number: u32, tag: u32) {
        for slot in Slot::ALL {
            let saved = self.slot_mut(slot);
            if saved.header.as_ref().is_some_and(|header| header.tag == tag) {
                saved.set(None, &[]);
            }
        }
        if let Some(index) = self.ended.iter().position(|&(_, ended)| ended == tag) {
            number = number.max(self.ended.remove(index).0);
        }
        if self.ended.is_full() && self.ended[0] < (number, tag) {
            self.ended.remove(0);
        }
        let index = self.ended.partition_point(|&earlier| earlier < (number, tag));
        _ = self.ended.insert(index, (number, tag));
    }

    pub fn digest(&self) -> u32 {
        checksum(&(&self.ended, Slot::ALL.map(|slot| self.get(slot).map(|(header, _)| header.tag))))
    }

    /// Merges a round into a slot. Of two copies of one round, the one that has got further is
    /// kept. Of two different rounds, the one that was played later is kept.
    pub fn merge_round(&mut self, slot: Slot, mut header: RoundHeader, checkpoint: &[u8]) {
        if self.has_ended(header.tag) {
            return;
        }
        let saved = self.slot_mut(slot);
        let held_checkpoint = &saved.bytes[..saved.checkpoint_length];
        let is_taken = match &mut saved.header {
            Some(held) if held.tag == header.tag => {
                held.recency = held.recency.max(header.recency);
                header.recency = held.recency;
                (&header, checkpoint) > (held, held_checkpoint)
            }
            Some(held) => (header.recency, header.tag) > (held.recency, held.tag),
            None => true,
        };
        if is_taken {
            saved.set(Some(header), checkpoint);
        }
    }

    /// Merges a round's moves. In flash they may come before their checkpoint, so any are taken
    /// while the slot has none that fit.
    pub fn merge_moves(&mut self, slot: Slot, body: &[u8]) -> Option<()> {
        let (follow, ticks, moves): (u32, u32, &[u8]) = read(body)?;
        (moves.len() <= slot.info().room.moves).then_some(())?;
        let saved = self.slot_mut(slot);
        let is_further =
            follow == saved.moves_follow && (ticks, moves) > (saved.moves_ticks, saved.any_moves());
        if is_further || !saved.has_moves() {
            saved.hold_moves(follow, ticks, moves);
        }
        Some(())
    }

    /// Takes moves that follow `checkpoint`, if that is the slot's checkpoint and it has no moves
    /// yet.
    pub fn merge_moves_after(&mut self, slot: Slot, checkpoint: &[u8], moves: &[u8]) {
        let saved = self.slot_mut(slot);
        if saved.checkpoint() == checkpoint && !saved.has_moves() {
            saved.set_moves(saved.ticks().saturating_add(1), moves);
        }
    }

    pub fn merge_ended(&mut self, body: &[u8]) -> Option<()> {
        for (number, tag) in read::<Vec<(u32, u32), MAX_ENDED>>(body)? {
            self.add_ended(number, tag);
        }
        Some(())
    }

    pub fn encode_round(&self, slot: Slot, writer: &mut Writer<'_>) {
        if let Some((header, saved)) = self.get(slot) {
            writer.value(header);
            writer.bytes(saved.checkpoint());
        }
    }

    pub fn encode_moves(&self, slot: Slot, writer: &mut Writer<'_>) {
        let saved = self.slot(slot);
        if saved.has_moves() {
            writer.value(&(saved.moves_follow, saved.moves_ticks, saved.moves()));
        }
    }

    pub fn encode_ended(&self, writer: &mut Writer<'_>) {
        if !self.ended.is_empty() {
            writer.value(&self.ended);
        }
    }
}
