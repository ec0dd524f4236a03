//! The mark on the meter in a stage that guides the player: the charge that reaches the nearest enemy.

use crate::games::artillery::rules::{
    Battle, BattlePhase, FULL_CHARGE_MS, Ground, Order, Shot, Spot, TeamPlayer,
};

/// The longest flight that is followed.
const MAX_TICKS: u16 = 300;
/// A flight is followed for this many of its ticks in each of the game's, so that no frame is late.
const TICKS_AT_ONCE: usize = 16;
/// The search ends once it has the charge to within this.
const PRECISION_MS: u32 = 8;
/// A shot that comes down further than this from the enemy is not marked.
const NEAR_ENOUGH: i32 = 22;

/// A bisection on the charge, which flies one trial shot after another.
#[derive(Default)]
pub struct Guide {
    /// The aim and the place that the search is for.
    basis: Option<(Order, Spot)>,
    /// The charges that are known to fall short, and not to.
    bounds: (u32, u32),
    /// The trial that is in the air. Its charge is midway between the bounds.
    trial: Option<Shot>,
    /// `None` if no charge reaches the enemy at this aim, or until one is found.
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
            *self = Self { basis, bounds: (0, FULL_CHARGE_MS), ..Self::default() };
        }
        let (short, long) = self.bounds;
        if long - short <= PRECISION_MS {
            return;
        }
        let tried = (short + long) / 2;
        let trial = self
            .trial
            .get_or_insert_with(|| battle.world.shot(battle.active, &battle.order(tried)));
        let Some(landing) = fly_on(trial, battle, ground) else { return };
        self.trial = None;
        let is_short = (landing.x - enemy.feet.x) * battle.fighter().facing < -4;
        self.bounds = if is_short { (tried, long) } else { (short, tried) };
        if self.bounds.1 - self.bounds.0 <= PRECISION_MS {
            self.charge_ms = landing.is_within(NEAR_ENOUGH, enemy.middle()).then_some(tried);
        }
    }
}

/// Follows a shot a little further. Returns where it is, once it has met something.
fn fly_on(shot: &mut Shot, battle: &Battle, ground: &Ground) -> Option<Spot> {
    let near = battle.world.surroundings(battle.active, ground);
    let has_ended = (0..TICKS_AT_ONCE).any(|_| {
        shot.advance(&near, &mut 0).is_some()
            || battle.world.is_lost(shot.at)
            || shot.ticks >= MAX_TICKS
    });
    has_ended.then_some(shot.at)
}
