//! Choosing a shot in a run, where what counts is the score and not only the damage.

use lob_core::inspect::artillery::{
    ArtilleryCommand, ArtilleryEvents, Battle, Ground, Order, ShotIntent, Weapon, aim,
    is_time_to_set_off,
};

/// The arcs to try: the easiest, and two higher ones.
const LOFTS: [usize; 3] = [0, 1, 3];
/// This many of the best shots are tried again a little short and a little long, by these
/// milliseconds. A person does not count on a shot that must be exact.
const FINALISTS: usize = 5;
const SLIPS_MS: [i32; 4] = [-60, -25, 25, 60];
const MAX_TICKS: usize = 3000;

/// What a shot would score, by the game's own rules.
fn score(battle: &Battle, ground: &Ground, wind: i32, intent: ShotIntent) -> u32 {
    let (mut battle, mut ground) = (battle.clone(), ground.clone());
    let Order { weapon, facing, elevation, charge_ms } = intent.order;
    let fighter = &mut battle.world.fighters[battle.active];
    (fighter.weapon, fighter.facing, fighter.elevation) = (weapon, facing, elevation);
    battle.world.wind = wind;
    let sheet = |battle: &Battle| battle.perks.as_ref().expect("it is a run's battle").scorer.sheet;
    let before = sheet(&battle);
    for _ in 0..MAX_TICKS {
        let set_off = is_time_to_set_off(&battle.world, intent.target);
        let command = ArtilleryCommand { fire_ms: Some(charge_ms), set_off, ..Default::default() };
        battle.tick(&mut ground, &command, &mut ArtilleryEvents::new());
        if sheet(&battle).shots_taken != before.shots_taken {
            break;
        }
    }
    if battle.health(0) == 0 { 0 } else { sheet(&battle).total.saturating_sub(before.total) }
}

/// The shot that is likely to score most, or `None` if none scores.
pub fn best(battle: &Battle, ground: &Ground, wind: i32) -> Option<ShotIntent> {
    let weapons = || battle.team().weapons().filter(|weapon| weapon.info().launch.is_charged());
    let mut shots: Vec<(u32, ShotIntent)> = Vec::new();
    for (target, enemy) in battle.enemies() {
        for weapon in weapons() {
            let lofts = if weapon == Weapon::SHELL { &LOFTS[..] } else { &LOFTS[..2] };
            for &loft in lofts {
                let order = aim(battle.shooter(), weapon, enemy.middle(), loft, wind);
                let intent = ShotIntent { order, target, escape: None };
                shots.push((score(battle, ground, wind, intent), intent));
            }
        }
    }
    shots.sort_by_key(|&(score, _)| std::cmp::Reverse(score));
    let finalists = shots.into_iter().take(FINALISTS).filter(|&(score, _)| score > 0);
    let with_slips = |&(exact, intent): &(u32, ShotIntent)| {
        let slipped = SLIPS_MS.map(|ms| {
            let order = Order {
                charge_ms: intent.order.charge_ms.saturating_add_signed(ms),
                ..intent.order
            };
            u64::from(score(battle, ground, wind, ShotIntent { order, ..intent }))
        });
        u64::from(exact) + slipped.iter().sum::<u64>()
    };
    finalists.max_by_key(with_slips).map(|(_, intent)| intent)
}
