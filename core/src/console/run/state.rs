//! What a run holds, and the rules that change it between rounds.

use heapless::Vec;
use serde::{Deserialize, Serialize};

use super::choices::RunChoices;
use super::ranks::RankRule;
use crate::games::GameId;
use crate::games::common::CourseCode;
use crate::games::common::perks::{FAMILIES, MAX_PERKS, PerkInfo};
use crate::games::common::runs::{ROUNDS, ROUNDS_PER_ACT, RunRules};
use crate::games::common::scorer::{Combo, MAX_SCORE, PerkMemory, ScoreSheet, Scorer};

const FIRST_HEARTS: u8 = 3;
pub const MAX_HEARTS: u8 = 5;
pub const MAX_COINS: u16 = 99;
pub const HEART_PRICE: u16 = 12;
/// The price of the first new offer after a round. Each costs one more than the last.
const OFFER_PRICE: u16 = 3;
pub const SKIP_PAY: u16 = 2;
/// Each doubling of the target pays a coin, up to this many.
const MAX_BONUS: u32 = 3;

/// How many coins a score earns by doubling its target.
fn doublings(score: u32, target: u32) -> u32 {
    (score / target.max(1)).max(1).ilog2().min(MAX_BONUS)
}

/// The next score that pays: the target, and then each doubling of it.
pub fn next_goal(score: u32, target: u32) -> Option<u32> {
    (0..=MAX_BONUS).map(|times| target << times).find(|&goal| score < goal)
}

/// The coins for finishing now: one for each third of the round's shots that is left.
pub fn finishing_pay(scorer: &Scorer) -> u16 {
    (3 * scorer.shots_left() / u32::from(scorer.terms.shots.max(1))).min(2) as u16
}

/// What holding so many perks of one family multiplies every shot by.
pub fn set_multiplier(count: usize) -> u8 {
    [1, 1, 1, 2, 2, 3][count.min(MAX_PERKS)]
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct HeldPerk {
    /// The index in the game's table.
    pub index: u8,
    pub memory: PerkMemory,
}

/// How a round went. This type is part of the save's format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Payout {
    pub is_risky: bool,
    pub score: u32,
    pub target: u32,
    /// The shots that were scored without being taken.
    pub spare_shots: u8,
    /// The coins for meeting the target, for going far past it, picked up in play, and for
    /// finishing with shots left.
    pub coins: [u16; 4],
}

impl Payout {
    pub fn is_met(&self) -> bool {
        self.score >= self.target
    }
}

/// Where a run is within its round. This type is part of the save's format.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum RunStep {
    Choosing,
    Playing {
        is_risky: bool,
    },
    Paid(Payout),
    /// Perks are on offer, after `new_offers` have been bought.
    Offer {
        payout: Payout,
        new_offers: u8,
    },
    Over {
        is_won: bool,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RunState {
    pub game: GameId,
    pub course: CourseCode,
    pub choices: RunChoices,
    /// The round, from 0.
    pub round: u8,
    /// How many times the present boss has won.
    pub retries: u8,
    pub step: RunStep,
    pub hearts: u8,
    pub coins: u16,
    /// The total of the finished rounds.
    pub score: u32,
    pub perks: Vec<HeldPerk, MAX_PERKS>,
    /// The best shot, and its round.
    pub best: (Combo, u8),
    pub was_helped: bool,
}

impl RunState {
    pub fn new(game: GameId, course: CourseCode) -> Self {
        let choices = RunChoices::unpack(course.choices);
        let first = game.find_perk(game.info().run.first_perks[choices.character_index]);
        Self {
            game,
            course,
            choices,
            round: 0,
            retries: 0,
            step: RunStep::Choosing,
            hearts: FIRST_HEARTS - u8::from(choices.rank.has(RankRule::FewerHearts)),
            coins: 0,
            score: 0,
            perks: first.map(HeldPerk::new).into_iter().collect(),
            best: (Combo::default(), 0),
            was_helped: false,
        }
    }

    pub fn rules(&self) -> &'static RunRules {
        self.game.info().run
    }

    pub fn info(&self, index: u8) -> &'static PerkInfo {
        self.game.perk(index)
    }

    pub fn has_rule(&self, rule: RankRule) -> bool {
        self.choices.rank.has(rule)
    }

    pub fn act(&self) -> usize {
        usize::from(self.round) / ROUNDS_PER_ACT
    }

    pub fn is_at_boss(&self) -> bool {
        usize::from(self.round) % ROUNDS_PER_ACT == ROUNDS_PER_ACT - 1
    }

    pub fn is_full(&self) -> bool {
        self.perks.is_full()
    }

    pub fn family_of(&self, index: u8) -> usize {
        self.info(index).family.into()
    }

    /// How many perks of each family are held.
    pub fn family_counts(&self) -> [usize; FAMILIES] {
        let mut counts = [0; _];
        self.perks.iter().for_each(|held| counts[self.family_of(held.index)] += 1);
        counts
    }

    pub fn set_multiplier(&self) -> u8 {
        set_multiplier(self.family_counts().into_iter().max().unwrap_or(0))
    }

    /// The score sheet at the start of a round.
    pub fn new_sheet(&self) -> ScoreSheet {
        let memory =
            |slot| self.perks.get(slot).map_or(Default::default(), |held: &HeldPerk| held.memory);
        ScoreSheet { memories: core::array::from_fn(memory), ..ScoreSheet::default() }
    }

    /// The coins for meeting the present round's target.
    pub fn pay(&self, is_risky: bool) -> u16 {
        match is_risky {
            _ if self.is_at_boss() => 4,
            true => 5,
            false => 2,
        }
    }

    pub fn finish_round(&mut self, scorer: &Scorer) {
        let RunStep::Playing { is_risky } = self.step else { return };
        let ScoreSheet { total, best, coins, memories, spare_shots, .. } = scorer.sheet;
        let target = scorer.terms.target;
        let pay = if scorer.has_met_target() { self.pay(is_risky) } else { 0 };
        let coins = [pay, doublings(total, target) as u16, coins.into(), finishing_pay(scorer)];
        let payout = Payout { is_risky, score: total, target, spare_shots, coins };

        self.earn(payout.coins.iter().sum());
        self.score = self.score.saturating_add(total).min(MAX_SCORE);
        self.hearts = self.hearts.saturating_sub((!payout.is_met()).into());
        self.perks.iter_mut().zip(memories).for_each(|(held, memory)| held.memory = memory);
        if best.score() > self.best.0.score() {
            self.best = (best, self.round);
        }
        self.step = match payout.is_met() {
            true if usize::from(self.round) == ROUNDS - 1 => RunStep::Over { is_won: true },
            false if self.hearts == 0 => RunStep::Over { is_won: false },
            _ => RunStep::Paid(payout),
        };
    }

    fn earn(&mut self, coins: u16) {
        self.coins = self.coins.saturating_add(coins).min(MAX_COINS);
    }

    pub fn offer_price(&self) -> u16 {
        let bought = if let RunStep::Offer { new_offers, .. } = self.step { new_offers } else { 0 };
        OFFER_PRICE + u16::from(bought) + 2 * u16::from(self.has_rule(RankRule::CostlyOffers))
    }

    pub fn can_buy_offer(&self) -> bool {
        self.coins >= self.offer_price()
    }

    pub fn can_buy_heart(&self) -> bool {
        self.coins >= HEART_PRICE
            && self.hearts < MAX_HEARTS
            && !self.has_rule(RankRule::NoHeartsForSale)
    }

    pub fn buy_offer(&mut self) {
        self.coins -= self.offer_price();
        if let RunStep::Offer { new_offers, .. } = &mut self.step {
            *new_offers = new_offers.saturating_add(1);
        }
    }

    pub fn buy_heart(&mut self) {
        self.coins -= HEART_PRICE;
        self.hearts += 1;
    }

    /// The slot of a perk that is held.
    pub fn slot_of(&self, index: u8) -> Option<usize> {
        self.perks.iter().position(|held| held.index == index)
    }

    /// Takes a perk from the offer. One that is held turns gold. Any other goes in a free slot, or
    /// else in the place of the one in `slot`.
    pub fn take(&mut self, index: u8, slot: usize) {
        if let Some(own) = self.slot_of(index) {
            self.perks[own].memory.is_gold = true;
        } else if self.is_full() {
            self.perks[slot] = HeldPerk::new(index);
        } else {
            _ = self.perks.push(HeldPerk::new(index));
        }
        self.move_on();
    }

    pub fn skip(&mut self) {
        self.earn(SKIP_PAY);
        self.move_on();
    }

    /// Goes from the offer to the next round. A boss that has won must be played again.
    fn move_on(&mut self) {
        if matches!(self.step, RunStep::Offer { payout, .. } if self.is_at_boss() && !payout.is_met())
        {
            self.retries = self.retries.saturating_add(1);
        } else {
            self.round = (self.round + 1).min(ROUNDS as u8 - 1);
            self.retries = 0;
        }
        self.step = RunStep::Choosing;
    }
}

#[cfg(any(test, feature = "inspect"))]
impl RunState {
    /// Goes to the choice of a round, with the perks of these ids and no others.
    pub fn skip_to(&mut self, round: u8, perks: &[&str]) {
        let held = |id: &&str| HeldPerk::new(self.game.find_perk(id).expect("no perk has this id"));
        self.perks = perks.iter().map(held).collect();
        // By the third act a build has usually turned some perks gold.
        let golds = usize::from(round).saturating_sub(7);
        self.perks.iter_mut().take(golds).for_each(|held| held.memory.is_gold = true);
        self.round = round;
        self.coins = 2 * u16::from(round);
        self.step = RunStep::Choosing;
    }
}

impl HeldPerk {
    pub fn new(index: u8) -> Self {
        Self { index, memory: PerkMemory::default() }
    }
}
