//! The buttons on a run's pages: choosing a round, its payout, and the offer.

use heapless::Vec;
use serde::Serialize;

use super::offers::{MAX_OFFERED, best_pick, offered};
use super::plan::{self, PlannedRound};
use super::state::{RunState, RunStep};
use crate::clock::next_frame;
use crate::games::common::Phase;
use crate::games::common::stages::Place;
use crate::games::stages;
use crate::graphics::Outfit;
use crate::input::Button;
use crate::menu::{Io, LEFT_RIGHT, UP_DOWN};
use crate::sound;

/// A new page ignores the buttons for this long, so that a press in rhythm never chooses anything.
const GUARD_TICKS: i32 = 20;
/// A demo shows each page for this long.
const DEMO_TICKS: i32 = 100;

/// What can be done with an offer, besides taking a perk.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ShopItem {
    NewOffer,
    Heart,
    Skip,
}

pub const SHOP: [ShopItem; 3] = [ShopItem::NewOffer, ShopItem::Heart, ShopItem::Skip];

/// A look at the player's own perks, with a cursor on one slot.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct BuildView {
    pub slot: usize,
    /// The perk that would take that slot, if one is being taken.
    pub incoming: Option<u8>,
}

/// The state of the page that is up. What is slow to work out is kept here for drawing.
#[derive(Serialize)]
pub struct Pages {
    pub ticks: i32,
    /// The chosen card. In an offer, the row after the last card is the shop's.
    pub row: usize,
    pub shop_column: usize,
    pub build_view: Option<BuildView>,
    pub offered: Vec<u8, MAX_OFFERED>,
    #[serde(skip)]
    pub rounds: Vec<PlannedRound, 2>,
    #[serde(skip)]
    pub place: &'static Place,
    /// The boss's name and look, if the round is a boss.
    #[serde(skip)]
    pub(super) boss: Option<(&'static str, Option<Outfit>)>,
}

impl Pages {
    #[inline(never)]
    pub fn new(state: &RunState) -> Self {
        let boss = state.is_at_boss().then(|| {
            let mut stage = None;
            plan::boss(state).unpack(&mut stage);
            (plan::boss(state).info().name, stage.as_ref().and_then(stages::rival_outfit))
        });
        let forms = if boss.is_some() { &[false][..] } else { &[false, true] };
        Self {
            ticks: 0,
            row: 0,
            shop_column: 0,
            build_view: None,
            offered: offered(state),
            rounds: forms.iter().map(|&is_risky| plan::round(state, is_risky)).collect(),
            place: plan::place(state),
            boss,
        }
    }

    #[cfg(feature = "inspect")]
    pub fn boss_name(&self) -> Option<&'static str> {
        self.boss.map(|(name, _)| name)
    }

    /// The page's phase, and its screen's name.
    pub fn status(&self, state: &RunState) -> (Phase, &'static str) {
        let phase = if self.ticks < GUARD_TICKS { Phase::Playing } else { Phase::AwaitingPlayer };
        match state.step {
            RunStep::Over { .. } => (Phase::Over, "run-end"),
            _ if self.build_view.is_some() => (phase, "run-perks"),
            RunStep::Choosing | RunStep::Playing { .. } => (phase, "run-choice"),
            RunStep::Paid(_) => (phase, "run-payout"),
            RunStep::Offer { .. } => (phase, "run-offer"),
        }
    }

    /// Plays a tick, and returns whether it changed the run.
    pub fn tick(&mut self, state: &mut RunState, is_demo: bool, io: &mut Io<'_>) -> bool {
        self.ticks = next_frame(self.ticks).max(self.ticks.min(DEMO_TICKS));
        let has_changed = match state.step {
            RunStep::Over { .. } => false,
            _ if is_demo => self.tick_demo(state),
            _ if self.ticks <= GUARD_TICKS => {
                io.pad.spend_all();
                false
            }
            _ => self.read_buttons(state, io),
        };
        if has_changed && !matches!(state.step, RunStep::Playing { .. }) {
            // After a purchase the cursor stays in the shop.
            let is_shopping =
                matches!(state.step, RunStep::Offer { .. }) && !self.offered.is_empty();
            let Self { row, shop_column, ticks, .. } = *self;
            *self = Self::new(state);
            if is_shopping {
                (self.row, self.shop_column, self.ticks) = (row, shop_column, ticks);
            }
        }
        has_changed
    }

    fn tick_demo(&mut self, state: &mut RunState) -> bool {
        if self.ticks == DEMO_TICKS / 2 && !self.offered.is_empty() {
            self.row = best_pick(state).map_or(self.offered.len(), |pick| pick.position);
            self.shop_column = SHOP.len() - 1;
        }
        if self.ticks < DEMO_TICKS {
            return false;
        }
        match (state.step, best_pick(state)) {
            (RunStep::Paid(payout), _) => state.step = RunStep::Offer { payout, new_offers: 0 },
            (_, Some(pick)) => state.take(self.offered[pick.position], pick.slot),
            (RunStep::Offer { .. }, None) => state.skip(),
            _ => state.step = RunStep::Playing { is_risky: false },
        }
        true
    }

    fn read_buttons(&mut self, state: &mut RunState, io: &mut Io<'_>) -> bool {
        if let Some(view) = self.build_view {
            return self.tick_build_view(view, state, io);
        }
        if !matches!(state.step, RunStep::Paid(_)) && io.take(Button::X, &sound::CONFIRM) {
            self.build_view = Some(BuildView { slot: 0, incoming: None });
            return false;
        }
        state.step = match state.step {
            RunStep::Offer { .. } => return self.tick_offer(state, io),
            RunStep::Paid(payout) if io.confirmed() => RunStep::Offer { payout, new_offers: 0 },
            RunStep::Choosing => {
                self.row = io.cycle(self.row, self.rounds.len(), UP_DOWN, 1);
                if !io.confirmed() {
                    return false;
                }
                RunStep::Playing { is_risky: self.row == 1 }
            }
            _ => return false,
        };
        true
    }

    fn tick_build_view(&mut self, view: BuildView, state: &mut RunState, io: &mut Io<'_>) -> bool {
        let slot = io.cycle(view.slot, state.perks.len().max(1), LEFT_RIGHT, 1);
        self.build_view = Some(BuildView { slot, ..view });
        if let Some(index) = view.incoming
            && io.confirmed()
        {
            state.take(index, slot);
            return true;
        }
        if io.backed_out() || io.take(Button::X, &sound::BACK) {
            self.build_view = None;
        }
        false
    }

    fn tick_offer(&mut self, state: &mut RunState, io: &mut Io<'_>) -> bool {
        self.row = io.cycle(self.row, self.offered.len() + 1, UP_DOWN, 1);
        if let Some(&index) = self.offered.get(self.row) {
            if !io.confirmed() {
                return false;
            }
            if state.is_full() && state.slot_of(index).is_none() {
                // The cursor starts on a perk that is not in a set, which is the likeliest to go.
                let counts = state.family_counts();
                let count = |slot: &usize| counts[state.family_of(state.perks[*slot].index)];
                let slot = (0..state.perks.len()).min_by_key(count).unwrap_or(0);
                self.build_view = Some(BuildView { slot, incoming: Some(index) });
                return false;
            }
            state.take(index, 0);
            return true;
        }
        self.shop_column = io.cycle(self.shop_column, SHOP.len(), LEFT_RIGHT, 1);
        let item = SHOP[self.shop_column];
        if !item.is_possible(state) {
            io.take(Button::A, &sound::REFUSE);
            return false;
        }
        if !io.confirmed() {
            return false;
        }
        match item {
            ShopItem::NewOffer => state.buy_offer(),
            ShopItem::Heart => state.buy_heart(),
            ShopItem::Skip => state.skip(),
        }
        true
    }
}

impl ShopItem {
    pub fn is_possible(self, state: &RunState) -> bool {
        match self {
            Self::NewOffer => state.can_buy_offer(),
            Self::Heart => state.can_buy_heart(),
            Self::Skip => true,
        }
    }
}
