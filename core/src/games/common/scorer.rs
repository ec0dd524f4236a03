//! The score of one round of a run, and the perks that act on it.
//!
//! A game tells the scorer what happens in a shot, and gets back what its perks do to play. Every
//! sum saturates, and no list grows past its capacity.

use core::mem::discriminant;

use heapless::Vec;
use serde::{Deserialize, Serialize};

use super::perks::{MAX_PERKS, Perk, PerkEffect, When};

/// No score goes past this.
pub const MAX_SCORE: u32 = 999_999_999;
/// The most changes to play that one event makes. Any more are dropped.
const MAX_PLAYS: usize = 12;
/// What a gold perk adds to the multiplier.
pub const GOLD_MULTIPLIER: u32 = 2;
/// With a toll, a miss costs this share of the target: a twentieth.
const TOLL_PARTS: u32 = 20;

/// What a perk remembers. This type is part of the save's format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PerkMemory {
    /// The count towards a rule of [`When::Every`].
    pub count: u16,
    pub level: u16,
    /// A gold perk adds to the multiplier each time that it acts.
    pub is_gold: bool,
}

/// What one shot scores. This type is part of the save's format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Combo {
    pub points: u32,
    pub multiplier: u32,
}

impl Combo {
    pub fn score(self) -> u32 {
        self.points.saturating_mul(self.multiplier).min(MAX_SCORE)
    }
}

/// What a round asks of the player. It does not change in play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Terms {
    pub target: u32,
    pub shots: u8,
    /// What a set of perks from one family multiplies every shot by.
    pub set_multiplier: u8,
    /// The coins that the player has brought to the round.
    pub purse: u16,
    /// The first perk does nothing.
    pub is_jammed: bool,
    /// A miss takes points away.
    pub has_toll: bool,
}

/// How a round stands between shots. This type is part of the save's format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ScoreSheet {
    pub total: u32,
    pub shots_taken: u8,
    pub extra_shots: u8,
    /// The shots that were scored without being taken, because the round was cleared.
    pub spare_shots: u8,
    /// The coins picked up in the round.
    pub coins: u8,
    pub best: Combo,
    pub memories: [PerkMemory; MAX_PERKS],
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Scorer {
    /// The perks that are held, as indices into the game's table.
    pub perks: Vec<u8, MAX_PERKS>,
    pub terms: Terms,
    pub sheet: ScoreSheet,
    /// The present shot's points, what has been added to its multiplier, and what multiplies that.
    points: u32,
    added: u32,
    times: u32,
    /// What the last shot scored.
    #[serde(skip)]
    pub last: Combo,
    /// How often each perk has acted, for the HUD to flash it. The counts wrap.
    #[serde(skip)]
    pub acts: [u8; MAX_PERKS],
    /// A bit for each perk that acts on only some shots, and will on the next.
    #[serde(skip)]
    pub due: u8,
    /// What the perks' levels will add to the multiplier when the shot scores.
    #[serde(skip)]
    grown: u32,
}

impl Scorer {
    pub fn new(perks: Vec<u8, MAX_PERKS>, terms: Terms, sheet: ScoreSheet) -> Self {
        let last = Combo::default();
        Self {
            perks,
            terms,
            sheet,
            points: 0,
            added: 0,
            times: 1,
            last,
            acts: [0; _],
            due: 0,
            grown: 0,
        }
    }

    /// Takes up the sheet of a round that is being continued.
    pub fn restore<E: Copy, P: Copy>(&mut self, table: &'static [Perk<E, P>], sheet: ScoreSheet) {
        self.sheet = sheet;
        self.add_up_levels(table);
    }

    pub fn shots_left(&self) -> u32 {
        let all = u32::from(self.terms.shots) + u32::from(self.sheet.extra_shots);
        all.saturating_sub(self.sheet.shots_taken.into())
    }

    pub fn has_met_target(&self) -> bool {
        self.sheet.total >= self.terms.target
    }

    /// What the present shot has scored so far.
    pub fn combo(&self) -> Combo {
        self.combo_with(0)
    }

    /// The same, with what the perks' levels are sure to add.
    pub fn expected_combo(&self) -> Combo {
        self.combo_with(self.grown)
    }

    fn combo_with(&self, more: u32) -> Combo {
        let times = self.times.saturating_mul(self.terms.set_multiplier.max(1).into());
        let multiplier = self.added.saturating_add(1 + more).saturating_mul(times);
        Combo { points: self.points, multiplier }
    }

    pub fn add_points(&mut self, points: u32) {
        self.points = self.points.saturating_add(points);
    }

    pub fn add_multiplier(&mut self, more: u32) {
        self.added = self.added.saturating_add(more);
    }

    pub fn multiply(&mut self, by: u32) {
        self.times = self.times.saturating_mul(by);
    }

    /// Each rule of each perk that is working, with the perk's slot.
    fn rules<E: Copy, P: Copy>(
        &self,
        table: &'static [Perk<E, P>],
    ) -> impl Iterator<Item = (usize, When<E>, PerkEffect<P>)> + use<E, P> {
        let working = self.perks.clone().into_iter().enumerate().skip(self.terms.is_jammed.into());
        working.flat_map(move |(slot, index)| {
            table[usize::from(index)].rules.iter().map(move |&(when, effect)| (slot, when, effect))
        })
    }

    fn add_up_levels<E: Copy, P: Copy>(&mut self, table: &'static [Perk<E, P>]) {
        let growers =
            self.rules(table).filter(|rule| matches!(rule.2, PerkEffect::MultiplierPerLevel));
        self.grown = growers.map(|(slot, ..)| u32::from(self.sheet.memories[slot].level)).sum();
    }

    fn note_act(&mut self, slot: usize) {
        self.acts[slot] = self.acts[slot].wrapping_add(1);
        if self.sheet.memories[slot].is_gold {
            self.add_multiplier(GOLD_MULTIPLIER);
        }
    }

    fn is_shot_due(&self, period: u8) -> bool {
        self.sheet.shots_taken % period == period - 1
    }

    /// Calls `visit` with each change to play that holds for the whole of the next shot.
    pub fn ready_shot<E: Copy, P: Copy>(
        &mut self,
        table: &'static [Perk<E, P>],
        mut visit: impl FnMut(P),
    ) {
        self.due = 0;
        self.add_up_levels(table);
        for (slot, when, effect) in self.rules(table) {
            match (when, effect) {
                (When::Always, PerkEffect::Play(play)) => visit(play),
                (When::EveryShot(period), PerkEffect::Play(play)) if self.is_shot_due(period) => {
                    self.due |= 1 << slot;
                    visit(play);
                }
                _ => {}
            }
        }
    }

    /// Flashes each perk that gives the whole shot a change to play which `is_it` accepts. Call it
    /// when that change is seen.
    pub fn flash_where<E: Copy, P: Copy>(
        &mut self,
        table: &'static [Perk<E, P>],
        is_it: impl Fn(P) -> bool,
    ) {
        for (slot, when, effect) in self.rules(table) {
            let holds = matches!(when, When::Always) || self.due >> slot & 1 == 1;
            if holds && matches!(effect, PerkEffect::Play(play) if is_it(play)) {
                self.note_act(slot);
            }
        }
    }

    /// Flashes each perk that gives the whole shot this kind of change to play.
    pub fn flash<E: Copy, P: Copy>(&mut self, table: &'static [Perk<E, P>], kind: P) {
        self.flash_where(table, |play| discriminant(&play) == discriminant(&kind));
    }

    /// Follows every rule for an event. Returns the changes to play that the game must now make.
    #[inline(never)]
    pub fn notify<E: Copy + PartialEq, P: Copy>(
        &mut self,
        table: &'static [Perk<E, P>],
        event: E,
        amount: u32,
    ) -> Vec<P, MAX_PLAYS> {
        let mut plays = Vec::new();
        let mut acted = None;
        let levels = |sheet: &ScoreSheet| sheet.memories.map(|memory| memory.level);
        let levels_before = levels(&self.sheet);
        for (slot, when, effect) in self.rules(table) {
            let times = match when {
                When::On(wanted) if wanted == event => amount,
                When::Per(size, wanted) if wanted == event => amount / size,
                When::AtLeast(least, wanted) if wanted == event => (amount >= least).into(),
                When::Every(size, wanted) if wanted == event => {
                    let memory = &mut self.sheet.memories[slot];
                    let count = amount.saturating_add(memory.count.into());
                    memory.count = (count % u32::from(size)) as u16;
                    count / u32::from(size)
                }
                _ => 0,
            };
            // A perk acts once for an event, however many of its rules answer.
            if times > 0
                && self.apply(effect, slot, times, &mut plays)
                && acted.replace(slot) != Some(slot)
            {
                self.note_act(slot);
            }
        }
        if levels(&self.sheet) != levels_before {
            self.add_up_levels(table);
        }
        plays
    }

    /// Applies an effect so many times. Returns whether it did anything to be seen.
    fn apply<P: Copy>(
        &mut self,
        effect: PerkEffect<P>,
        slot: usize,
        times: u32,
        plays: &mut Vec<P, MAX_PLAYS>,
    ) -> bool {
        let level = &mut self.sheet.memories[slot].level;
        let levels = u32::from(*level).saturating_mul(times);
        match effect {
            PerkEffect::Points(points) => self.add_points(points.saturating_mul(times)),
            PerkEffect::Multiplier(more) => self.add_multiplier(more.saturating_mul(times)),
            PerkEffect::Times(by) => self.multiply(by.saturating_pow(times)),
            PerkEffect::LevelUp => *level = level.saturating_add(times.min(999) as u16),
            PerkEffect::Reset => {
                *level = 0;
                return false;
            }
            PerkEffect::PointsPerLevel(_) | PerkEffect::MultiplierPerLevel if levels == 0 => {
                return false;
            }
            PerkEffect::PointsPerLevel(points) => self.add_points(points.saturating_mul(levels)),
            PerkEffect::MultiplierPerLevel => self.add_multiplier(levels),
            PerkEffect::ExtraShot => return self.give_extra_shot(),
            PerkEffect::Play(play) => {
                (0..times.min(MAX_PLAYS as u32)).for_each(|_| _ = plays.push(play))
            }
        }
        true
    }

    /// Gives one more shot, and returns whether it could. A round grows by half at most, so that it
    /// always ends.
    pub fn give_extra_shot(&mut self) -> bool {
        let has_room = self.sheet.extra_shots < self.terms.shots.div_ceil(2);
        self.sheet.extra_shots += u8::from(has_room);
        has_room
    }

    /// Takes away all that the present shot has scored.
    pub fn void_shot(&mut self) {
        self.points = 0;
    }

    /// Adds what the present shot has scored so far to the total, and counts afresh.
    pub fn bank(&mut self) {
        self.last = self.combo();
        (self.points, self.added, self.times) = (0, 0, 1);
        let sheet = &mut self.sheet;
        sheet.total = sheet.total.saturating_add(self.last.score()).min(MAX_SCORE);
        if self.last.score() > sheet.best.score() {
            sheet.best = self.last;
        }
    }

    /// Banks the present shot, and uses it up. One with no points is a miss.
    pub fn end_shot(&mut self) {
        self.bank();
        let sheet = &mut self.sheet;
        sheet.shots_taken = sheet.shots_taken.saturating_add(1);
        if self.last.points == 0 && self.terms.has_toll {
            sheet.total = sheet.total.saturating_sub(self.terms.target / TOLL_PARTS);
        }
    }

    /// Ends a round that has been cleared. Each shot that is left scores the mean of those taken,
    /// so that clearing a round quickly never costs anything.
    pub fn pay_spare_shots(&mut self) {
        let spare = self.shots_left();
        let sheet = &mut self.sheet;
        if spare > 0 {
            let mean = sheet.total / u32::from(sheet.shots_taken.max(1));
            self.last = Combo { points: mean, multiplier: spare };
            sheet.total = sheet.total.saturating_add(self.last.score()).min(MAX_SCORE);
            sheet.spare_shots = spare as u8;
            sheet.shots_taken = sheet.shots_taken.saturating_add(sheet.spare_shots);
        }
    }
}
