//! Generated worlds.

use super::*;
use crate::games::artillery::cpu::Planner;

#[test]
fn everybody_starts_dry_under_open_sky_and_level_with_an_opposite_number() {
    let mut random = Random::new(1);
    for seed in 0..1000 {
        let Arena { battle, ground, .. } =
            Arena::generated(&any_setup(&mut random, |_| Player::Person), seed);
        for fighter in &battle.world.fighters {
            let Spot { x, y } = fighter.feet;
            assert!(
                y >= battle.world.water + 30
                    && !fighter.overlaps(&ground)
                    && ground.surface(x) <= y,
                "seed {seed}: {fighter:?}"
            );
            let is_opposite = |other: &Fighter| other.feet.x == -x && (other.feet.y - y).abs() <= 2;
            assert!(battle.world.fighters.iter().any(is_opposite), "seed {seed}: {fighter:?}");
            let is_crowding = |other: &&Fighter| (other.feet.x - x).abs() < 30;
            assert_eq!(battle.world.fighters.iter().filter(is_crowding).count(), 1, "seed {seed}");
        }
    }
}

fn can_shell(arena: &Arena, from: &Fighter, to: &Fighter, wind: i32) -> bool {
    let mut battle = arena.battle.clone();
    battle.world.fighters = [*from, *to].into_iter().collect();
    battle.active = 0;
    battle.world.wind = wind;
    let mut planner = Planner::with_weapon(&battle, &arena.ground, Weapon::SHELL);
    while !planner.think(&battle, &arena.ground, &mut 0) {}
    planner
        .best()
        .is_some_and(|plan| plan.evaluation.target_damage > 0 && plan.evaluation.self_damage == 0)
}

#[test]
fn from_the_start_everybody_can_shell_and_be_shelled_whichever_way_a_gale_blows() {
    let mut random = Random::new(2);
    for seed in 0..1000 {
        let setup =
            if seed % 2 == 0 { Setup::DEFAULT } else { any_setup(&mut random, |_| Player::Person) };
        let arena = Arena::generated(&setup, seed);
        let wind = random.pick(&[-100, 100]);
        let fighters = &arena.battle.world.fighters;
        for fighter in fighters {
            let enemies = || fighters.iter().filter(|other| other.team != fighter.team);
            assert!(
                enemies().any(|enemy| can_shell(&arena, fighter, enemy, wind)),
                "seed {seed}: {fighter:?} has no shot"
            );
            assert!(
                enemies().any(|enemy| can_shell(&arena, enemy, fighter, wind)),
                "seed {seed}: {fighter:?} is out of reach"
            );
        }
    }
}
