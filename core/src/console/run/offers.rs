//! The perks that are offered after a round, and which of them suits the player's build.

use heapless::Vec;

use super::plan::{RunStream, random};
use super::ranks::RankRule;
use super::state::{RunState, Step, family_of};
use crate::games::common::perks::{FAMILIES, PERK_COUNT};

pub const MAX_OFFERED: usize = 3;
/// How likely a perk is to be offered, beside the others.
const COMMON_WEIGHT: i32 = 4;
const RARE_WEIGHT: i32 = 1;
/// A rare perk's weight after a risky round or a boss has been beaten.
const EARNED_RARE_WEIGHT: i32 = 3;

/// The perks on offer. None is one that the player holds.
pub fn offered(state: &RunState) -> Vec<u8, MAX_OFFERED> {
    let mut offered = Vec::new();
    let Step::Offer { payout, new_offers } = state.step else { return offered };
    let step = u32::from_be_bytes([0, state.round, state.retries, new_offers]);
    let random = &mut random(state, RunStream::Offer, step);
    let is_earned = payout.is_met() && (payout.is_risky || state.is_at_boss());

    let mut weights: [i32; PERK_COUNT] =
        core::array::from_fn(|index| match state.info(index as u8).is_rare {
            true if is_earned => EARNED_RARE_WEIGHT,
            true => RARE_WEIGHT,
            false => COMMON_WEIGHT,
        });
    state.perks.iter().for_each(|held| weights[usize::from(held.index)] = 0);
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

/// How well some perks go together. Two of one family are worth more than two apart, and a rare
/// perk a little more than a common one.
fn worth(state: &RunState, perks: impl Iterator<Item = u8>) -> usize {
    let mut counts = [0; FAMILIES];
    let mut rares = 0;
    for index in perks {
        counts[family_of(index)] += 1;
        rares += usize::from(state.info(index).is_rare);
    }
    2 * counts.iter().map(|count| count * count).sum::<usize>() + rares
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
    let held = || state.perks.iter().map(|held| held.index);
    let slots = if state.is_full() {
        0..state.perks.len()
    } else {
        state.perks.len()..state.perks.len() + 1
    };
    let mut best = (worth(state, held()), None);
    for (position, index) in offered(state).into_iter().enumerate() {
        for slot in slots.clone() {
            let kept = held().enumerate().filter(|&(other, _)| other != slot).map(|(_, kept)| kept);
            let worth = worth(state, kept.chain([index]));
            if worth > best.0 {
                best = (worth, Some(Pick { position, slot }));
            }
        }
    }
    best.1
}
