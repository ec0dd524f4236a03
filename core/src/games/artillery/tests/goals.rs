//! What is counted for a stage's goals.

use super::*;
use crate::games::common::stages::Goal;

fn meets(arena: &Arena, feat: Feat) -> bool {
    arena.battle.tally.meets(feat, arena.battle.health(0), Weapon::named("grenade"))
}

#[test]
fn only_the_players_own_weapons_count() {
    let mut arena = Arena::level(&[0, -300]);
    let feats = [Feat::NoShells, Feat::NoRepeats, Feat::LastBlow];
    for (id, expected) in [
        ("grenade", [true, true, true]),
        ("cluster", [true, true, false]),
        ("grenade", [true, false, true]),
        ("shell", [false, false, false]),
    ] {
        arena.fire(shot(id, 45, 1600));
        arena.fire(Order { facing: -1, ..shot("shell", 45, 1600) });
        assert_eq!(feats.map(|feat| meets(&arena, feat)), expected, "{id}");
    }
}

#[test]
fn a_wound_that_has_been_healed_still_counts() {
    let mut arena = Arena::level(&[0, -300]);
    assert!(meets(&arena, Feat::Unhurt));
    arena.fire(shot("shell", -90, 0));
    assert!(meets(&arena, Feat::Health(70)) && !meets(&arena, Feat::Health(71)));
    arena.pass();
    arena.fire(shot("medkit", -90, 0));
    assert!(meets(&arena, Feat::Health(100)) && !meets(&arena, Feat::Unhurt));
}

#[test]
fn one_shots_chain_victims_drownings_and_crates_are_counted() {
    let mut arena = Arena::level(&[-200, 40, -300, -44, -330, 300]);
    arena.block(48..=200, 0..FLOOR, false);
    [-12, 14].into_iter().for_each(|x| arena.put(ObjectKind::BARREL, x));
    arena.battle.crates.extend([Crate {
        at: spot(0, FLOOR),
        prize: Prize::Health,
        falling: false,
    }]);
    arena.battle.world.objects[0].set_off();
    arena.fire(shot("shell", 80, 1600));
    let feats = |more: u8| {
        [
            Feat::Chain(2 + more),
            Feat::AtOnce(2 + more),
            Feat::Drown(1 + more),
            Feat::Crates(1 + more),
        ]
    };
    assert_eq!(feats(0).map(|feat| meets(&arena, feat)), [true; 4], "{:?}", arena.battle.tally);
    assert_eq!(feats(1).map(|feat| meets(&arena, feat)), [false; 4]);
}

#[test]
fn no_star_for_few_shots_comes_free_with_the_kit() {
    let shots = |weapon: Weapon| if weapon.info().turn == Turn::TwoShots { 2 } else { 1 };
    for stage in STAGES.iter().filter(|stage| stage.rival.is_none()) {
        let mut most = 0;
        for &(weapon, rounds) in stage.kit {
            most += u32::from(rounds) * shots(weapon);
        }
        for &(prize, _) in stage.crates {
            if let Prize::Round(weapon) = prize {
                most += shots(weapon);
            }
        }
        for goal in stage.goals {
            assert!(!matches!(goal, Goal::Shots(limit) if limit >= most), "{}", stage.id);
        }
    }
}
