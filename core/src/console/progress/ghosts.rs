//! The ghost of the player's best at each stage of Hop and Archery, and in the modes that keep one.
//!
//! A ghost is stored as a byte for each step: how much its split has grown. What does not fit in a
//! byte is carried on to the next.

use super::entries::{ItemEntry, Writer, entries};
use super::records::RecordTable;
use crate::console::ghost::Splits;
use crate::games::GameId;
use crate::games::stages::StageId;
use crate::stored::read;

/// A time is stored in pairs of ticks, so that a byte holds a jump of up to eight seconds.
const TICKS_PER_UNIT: u32 = 2;
/// The most steps in a stored ghost, which a handheld's [`Splits`] must hold.
const MAX_STEPS: usize = 40;
const OWNERS: usize = StageId::ALL.len() + RecordTable::ALL.len();

/// Where each owner's bytes start, and then where the last one's end.
static STARTS: [u16; OWNERS + 1] = {
    let mut starts = [0; _];
    let mut index = 0;
    while index < OWNERS {
        let steps = GhostOwner(index).facts().2 as usize;
        starts[index + 1] =
            starts[index] + if steps < MAX_STEPS { steps } else { MAX_STEPS } as u16;
        index += 1;
    }
    starts
};

/// A stage, or a mode's table of records.
#[derive(Clone, Copy)]
pub struct GhostOwner(usize);

impl GhostOwner {
    pub fn of_stage(stage: StageId) -> Self {
        Self(stage.index())
    }

    pub fn of_table(table: RecordTable) -> Self {
        Self(StageId::ALL.len() + table.index())
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..OWNERS).map(Self)
    }

    fn from_id(id: &str) -> Option<Self> {
        Self::all().find(|owner| owner.facts().0 == id && !owner.range().is_empty())
    }

    /// Its id, its game, and how many steps its ghost has.
    const fn facts(self) -> (&'static str, GameId, u8) {
        match self.0.checked_sub(StageId::ALL.len()) {
            None => {
                let stage = StageId::ALL[self.0].info();
                (stage.id, stage.game, stage.ghost_steps)
            }
            Some(index) => {
                let table = RecordTable::ALL[index].info();
                (table.id, table.game, table.ghost_steps)
            }
        }
    }

    fn is_race(self) -> bool {
        self.facts().1 == GameId::Hop
    }

    fn range(self) -> core::ops::Range<usize> {
        STARTS[self.0].into()..STARTS[self.0 + 1].into()
    }
}

/// Every ghost's bytes. Those of a stage that has none are all zero.
pub struct Ghosts([u8; STARTS[OWNERS] as usize]);

impl Ghosts {
    #[inline(always)]
    pub const fn new() -> Self {
        Self([0; _])
    }

    pub fn clear(&mut self) {
        self.0.fill(0);
    }

    pub fn splits(&self, owner: GhostOwner) -> Option<Splits> {
        let unit = if owner.is_race() { TICKS_PER_UNIT } else { 1 };
        let steps = &self.0[owner.range()];
        let add = |sum: &mut u32, &step: &u8| {
            *sum += unit * u32::from(step);
            Some(*sum)
        };
        (total(steps) > 0).then(|| steps.iter().scan(0, add).collect())
    }

    /// Keeps a finished try's ghost, if it is better than the one that is there.
    pub fn submit(&mut self, owner: GhostOwner, splits: &[u32]) {
        let unit = if owner.is_race() { TICKS_PER_UNIT } else { 1 };
        let mut steps = heapless::Vec::<u8, MAX_STEPS>::new();
        let count = owner.range().len();
        let mut stored = 0;
        for index in 0..count {
            // The last step takes in any that there is no room for.
            let split = splits.get(index).filter(|_| index + 1 < count).or(splits.last());
            let step =
                split.map_or(0, |split| split.div_ceil(unit)).saturating_sub(stored).min(255);
            stored += step;
            _ = steps.push(step as u8);
        }
        self.keep_better(owner, &steps);
    }

    fn keep_better(&mut self, owner: GhostOwner, steps: &[u8]) {
        let held = &mut self.0[owner.range()];
        let merit = |steps: &[u8]| match total(steps) {
            ticks @ 1.. if owner.is_race() => u32::MAX - ticks,
            score => score,
        };
        // A ghost of another length is from before its stage was changed.
        if steps.len() == held.len() && (merit(steps), steps) > (merit(held), &*held) {
            held.copy_from_slice(steps);
        }
    }

    pub fn encode(&self, writer: &mut Writer<'_>) {
        for owner in GhostOwner::all() {
            let steps = &self.0[owner.range()];
            if total(steps) > 0 {
                writer.entry(owner.facts().0, &steps);
            }
        }
    }

    pub fn merge(&mut self, body: &[u8]) -> Option<()> {
        entries(body)?.try_for_each(|entry| read::<&[u8]>(entry.value).map(drop))?;
        for entry in entries(body)? {
            if let Some(owner) = GhostOwner::from_id(entry.id) {
                self.keep_better(owner, read(entry.value)?);
            }
        }
        Some(())
    }
}

fn total(steps: &[u8]) -> u32 {
    steps.iter().copied().map(u32::from).sum()
}

pub fn is_known(entry: &ItemEntry<'_>) -> bool {
    GhostOwner::from_id(entry.id).is_some()
}
