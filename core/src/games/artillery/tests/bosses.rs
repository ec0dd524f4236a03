//! The bosses' rules, and the tour's kit.

use super::*;

fn solid_pixels(arena: &Arena, columns: core::ops::RangeInclusive<i32>) -> Vec<Spot> {
    let pixels = columns.flat_map(|x| (0..HEIGHT).map(move |y| spot(x, y)));
    pixels.filter(|&at| arena.ground.is_solid(at)).collect()
}

#[test]
fn the_masons_roof_comes_back_after_his_turn_and_not_before() {
    let mut arena = Arena::stage("the-mason");
    let roof = spot(138, 142);
    arena.ground.carve(roof, 20);
    arena.pass();
    assert!(!arena.ground.is_solid(roof));
    arena.pass();
    assert!(arena.ground.is_solid(roof));
}

#[test]
fn the_ship_sails_by_the_wind_with_its_crew_its_cargo_and_its_holes() {
    let mut arena = Arena::stage("captain-gale");
    arena.ground.carve(spot(30, 40), 9);
    let mut expected = 80;
    // Each of the stage's winds lasts two turns, and the ship stops at -90 and 270.
    for wind in [-70, -70, -50, -50, 80, 80, 60, 60, -90] {
        let hull = solid_pixels(&arena, -170..=HALF_WIDTH);
        let before = arena.battle.world.clone();
        let moved = (expected + wind).clamp(-90, 270) - expected;
        expected += moved;
        arena.pass();
        let shifted: Vec<Spot> = hull.iter().map(|&at| at + spot(moved, 0)).collect();
        assert!(solid_pixels(&arena, -170..=HALF_WIDTH) == shifted, "wind {wind}");
        let after = &arena.battle.world;
        assert_eq!(after.fighters[0].feet, before.fighters[0].feet);
        assert_eq!(after.fighters[2].feet, before.fighters[2].feet + spot(moved, 0));
        assert_eq!(after.objects[0].at, before.objects[0].at + spot(moved, 0));
    }
}

#[test]
fn the_giant_is_hit_high_up_is_moved_but_not_hurt_and_drowns() {
    let mut arena = Arena::stage("big-yeti");
    arena.battle.world.objects.clear();
    let feet = arena.fighter(2).feet;
    arena.block(feet.x - 70..=feet.x - 50, 0..feet.y + 16, true);
    arena.fighter(0).feet = feet + spot(-60, 16);
    arena.fire(shot("shell", 0, 1600));
    assert!((feet.y + 17..feet.y + 27).contains(&arena.blasts()[0].y));
    assert!(arena.fighter(2).health == 100 && arena.fighter(2).feet.x > feet.x + 10);
    arena.fighter(2).move_to(spot(260, 100));
    arena.settle(|_| {});
    assert!(arena.battle.has_won(0));
}

#[test]
fn the_twins_heal_after_their_turn_but_only_side_by_side() {
    for (x, health) in [(154, 70), (260, 50)] {
        let mut arena = Arena::stage("the-twins");
        let ground = arena.ground.clone();
        *arena.fighter(3) = Fighter::new(1, spot(x, 160), 50, &ground);
        arena.fighter(2).health = 50;
        arena.pass();
        assert_eq!(arena.healths()[2..], [50, 50]);
        arena.pass();
        assert_eq!(arena.healths()[2..], [health, health]);
    }
}

#[test]
fn each_fight_brings_one_new_weapon_until_every_weapon_is_won() {
    use lob_stages::artillery::ArtilleryStage;

    use crate::games::artillery::content::{first_weapon, own_rounds};
    let stages: Vec<_> = crate::games::stages::all_of(crate::games::GameId::Artillery).collect();
    let fights: Vec<_> = stages
        .iter()
        .filter_map(|stage| stage.artillery())
        .filter(|stage| stage.rival.is_some())
        .collect();
    let count = |stage: &ArtilleryStage| {
        own_rounds(stage).iter().filter(|&&rounds| rounds != Some(0)).count()
    };
    assert_eq!(count(fights[0]), 1);
    for (index, fight) in fights.iter().enumerate().skip(2) {
        let prizes = &fight.rival.as_ref().unwrap().prizes;
        assert_eq!(first_weapon(fight), prizes[0].into(), "fight {index}");
        assert_eq!(count(fight), fight.earlier_prizes.len() + 2, "fight {index}");
    }
    // The other two come only in crates.
    assert_eq!(count(fights[19]), Weapon::ALL.len() - 2);
}
