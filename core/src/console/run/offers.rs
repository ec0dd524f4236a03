//! The perks that are offered after a round, and which of them suits the player's build.

use heapless::Vec;

use super::plan::{RunStream, random};
use super::ranks::RankRule;
use super::state::{HeldPerk, RunState, RunStep};
use crate::games::common::perks::MAX_PERKS_IN_TABLE;

pub const MAX_OFFERED: usize = 3;
/// How likely a perk is to be offered, beside the others.
const COMMON_WEIGHT: i32 = 4;
const RARE_WEIGHT: i32 = 1;
/// A rare perk's weight after a risky round or a boss has been beaten.
const EARNED_RARE_WEIGHT: i32 = 3;

/// The perks on offer. Once every slot is full, one that is held may be offered, to turn gold.
pub fn offered(state: &RunState) -> Vec<u8, MAX_OFFERED> {
    let mut offered = Vec::new();
    let RunStep::Offer { payout, new_offers } = state.step else { return offered };
    let step = u32::from_be_bytes([0, state.round, state.retries, new_offers]);
    let random = &mut random(state, RunStream::Offer, step);
    let is_earned = payout.is_met() && (payout.is_risky || state.is_at_boss());

    let weight = |index| match state.info(index).is_rare {
        true if is_earned => EARNED_RARE_WEIGHT,
        true => RARE_WEIGHT,
        false => COMMON_WEIGHT,
    };
    let mut weights: Vec<i32, MAX_PERKS_IN_TABLE> = state.game.perks().map(weight).collect();
    for held in &state.perks {
        let can_turn_gold = state.is_full() && !held.memory.is_gold;
        weights[usize::from(held.index)] = if can_turn_gold { COMMON_WEIGHT } else { 0 };
    }
    for _ in usize::from(state.has_rule(RankRule::SmallOffers))..MAX_OFFERED {
        let mut ticket = random.between(0, weights.iter().sum::<i32>() - 1);
        let index = weights.iter().position(|weight| {
            ticket -= weight;
            ticket < 0
        });
        let Some(index) = index else { break };
        weights[index] = 0;
        _ = offered.push(index as u8);
    }
    offered
}

/// How well the perks go together. Two of one family are worth more than two apart, and a rare
/// or a gold perk a little more than a common one.
fn worth(state: &RunState) -> usize {
    let extras = |held: &HeldPerk| {
        usize::from(state.info(held.index).is_rare) + usize::from(held.memory.is_gold)
    };
    let sets: usize = state.family_counts().iter().map(|count| count * count).sum();
    2 * sets + state.perks.iter().map(extras).sum::<usize>()
}

/// A perk to take.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pick {
    /// The perk's position in the offer.
    pub position: usize,
    /// The slot to put it in.
    pub slot: usize,
}

/// The pick that suits the build best, if any improves it. A demo picks by this.
pub fn best_pick(state: &RunState) -> Option<Pick> {
    let slots = if state.is_full() {
        0..state.perks.len()
    } else {
        state.perks.len()..state.perks.len() + 1
    };
    let mut best = (worth(state), None);
    for (position, index) in offered(state).into_iter().enumerate() {
        for slot in slots.clone() {
            let mut after = state.clone();
            after.take(index, slot);
            let worth = worth(&after);
            if worth > best.0 {
                best = (worth, Some(Pick { position, slot }));
            }
        }
    }
    best.1
}
