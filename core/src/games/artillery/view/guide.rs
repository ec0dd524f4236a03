//! The mark on the meter in a stage that guides the player: the charge that reaches the nearest enemy.

use crate::games::artillery::rules::{
    Battle, BattlePhase, FULL_CHARGE_MS, Ground, Order, Spot, TeamPlayer,
};

/// The longest flight that is followed.
const MAX_TICKS: u32 = 300;
/// The search ends once it has the charge to within this.
const PRECISION_MS: u32 = 8;
/// A shot that comes down further than this from the enemy is not marked.
const NEAR_ENOUGH: i32 = 22;

/// A bisection on the charge, which flies one shot in each tick.
#[derive(Default)]
pub struct Guide {
    /// The aim and the place that the search is for.
    basis: Option<(Order, Spot)>,
    /// The charges that are known to fall short, and not to.
    bounds: (u32, u32),
    /// `None` if no charge reaches the enemy at this aim.
    pub charge_ms: Option<u32>,
}

impl Guide {
    pub fn tick(&mut self, battle: &Battle, ground: &Ground) {
        let is_wanted = battle.stage().is_some_and(|stage| stage.has_guide)
            && battle.team().player == TeamPlayer::Person
            && matches!(battle.phase, BattlePhase::Intro(_) | BattlePhase::Aim);
        let Some(enemy) = is_wanted.then(|| battle.nearest_enemy()).flatten() else {
            return *self = Self::default();
        };
        let basis = Some((battle.order(0), battle.fighter().feet));
        if core::mem::replace(&mut self.basis, basis) != basis {
            self.bounds = (0, FULL_CHARGE_MS);
        }
        let (short, long) = self.bounds;
        if long - short <= PRECISION_MS {
            return;
        }
        let tried = (short + long) / 2;
        let landing = landing(battle, ground, &battle.order(tried));
        let is_short = (landing.x - enemy.feet.x) * battle.fighter().facing < -4;
        self.bounds = if is_short { (tried, long) } else { (short, tried) };
        if self.bounds.1 - self.bounds.0 <= PRECISION_MS {
            self.charge_ms = landing.is_within(NEAR_ENOUGH, enemy.middle()).then_some(tried);
        }
    }
}

/// Where a shot first meets something.
fn landing(battle: &Battle, ground: &Ground, order: &Order) -> Spot {
    let mut shot = battle.world.shot(battle.active, order);
    let near = battle.world.surroundings(battle.active, ground);
    for _ in 0..MAX_TICKS {
        if shot.advance(&near, &mut 0).is_some() || battle.world.is_lost(shot.at) {
            break;
        }
    }
    shot.at
}
