//! What each weapon does, and what it does to a fighter.

use super::*;
use crate::ballistics::{Air, Drag, Flight, Plane, Vec2};

#[test]
fn the_games_own_flight_is_within_a_pixel_of_the_librarys_under_each_law() {
    let laws = [
        (Weapon::SHELL, 900.0, Drag::Quadratic(0.0012)),
        (Weapon::named("grenade"), 900.0, Drag::None),
        (Weapon::named("feather"), 450.0, Drag::Linear(1.5)),
    ];
    let mut random = Random::new(1);
    for (weapon, gravity, drag) in laws.into_iter().cycle().take(300) {
        let mut arena = Arena::level(&[-300, -360]);
        let wind = random.around(100);
        let elevation = random.between(40, 70);
        let charge_ms = random.between(500, 850);
        arena.battle.world.wind = wind;
        arena.launch(order(weapon, elevation, charge_ms as u32));
        let air = Air::new(gravity, drag, Vec2::new(wind as f32, 0.0)).unwrap();
        let velocity = Vec2::from_degrees(elevation as f32, 200.0 + charge_ms as f32 / 1.6);
        let flight = Flight::new(air, Vec2::new(-300.0, 66.0), velocity).unwrap();
        let floor = Plane::new(Vec2::new(0.0, FLOOR as f32), Vec2::new(0.0, 1.0)).unwrap();
        for tick in 1..(flight.land(&floor).unwrap().time * 96.0) as i32 {
            let expected =
                flight.until(tick as f32 / 96.0).unwrap().land(&()).unwrap().state.position;
            if arena.events.len() != 1 {
                break;
            }
            let Some(shot) = arena.battle.world.shots.first() else { break };
            assert!(
                (shot.at.x as f32 - expected.x).abs() < 0.7
                    && (shot.at.y as f32 - expected.y).abs() < 0.7,
                "{weapon:?} tick {tick}"
            );
            arena.tick(Command::default());
        }
    }
}

#[test]
fn the_wind_moves_a_feather_most_a_shell_less_and_a_grenade_not_at_all() {
    let drift = |weapon| {
        let [still, blown] = [0, 100].map(|wind| {
            let mut arena = Arena::level(&[-300, -360]);
            arena.battle.world.wind = wind;
            arena.fire(order(weapon, 70, 700));
            arena.blasts()[0].x
        });
        blown - still
    };
    assert_eq!(drift(Weapon::named("grenade")), 0);
    assert!(
        drift(Weapon::SHELL) > 10 && drift(Weapon::named("feather")) > 4 * drift(Weapon::SHELL)
    );
}

#[test]
fn a_direct_hit_does_full_damage_throws_the_victim_and_leaves_a_crater() {
    let mut arena = Arena::level(&[0, 60]);
    arena.fire(order(Weapon::SHELL, 5, 1000));
    assert_eq!((arena.fighter(0).health, arena.fighter(1).health), (100, 62));
    assert!(arena.fighter(1).feet.x > 90);
    assert!(arena.ground.surface(52) < FLOOR - 10 && arena.ground.surface(20) == FLOOR);
}

#[test]
fn a_cluster_bursts_six_times_and_a_strike_five_round_its_flare() {
    for (weapon, count) in [(Weapon::named("cluster"), 6), (Weapon::named("air-strike"), 5)] {
        let mut arena = Arena::level(&[-200, -300]);
        let mut shell = arena.clone();
        shell.fire(order(Weapon::SHELL, 45, 600));
        arena.fire(order(weapon, 45, 600));
        let offsets: Vec<i32> =
            arena.blasts().iter().map(|blast| blast.x - shell.blasts()[0].x).collect();
        assert_eq!(offsets.len(), count);
        assert!(
            offsets.iter().sum::<i32>().abs() <= 2
                && (30..60).contains(offsets.iter().max().unwrap()),
            "{offsets:?}"
        );
    }
}

#[test]
fn a_roller_runs_on_to_a_target_and_turns_back_at_a_wall() {
    let mut open = Arena::level(&[0, 150]);
    open.fire(order(Weapon::named("roller"), 45, 100));
    assert!(open.fighter(1).health < 65);

    let mut walled = Arena::level(&[0, 150]);
    walled.block(120..=122, FLOOR..FLOOR + 10, true);
    walled.fire(order(Weapon::named("roller"), 45, 100));
    assert!(walled.blasts()[0].x < 110 && walled.fighter(1).health == 100);
}

#[test]
fn a_digger_leaves_a_tunnel_with_a_roof_that_can_be_walked_into() {
    let mut arena = Arena::level(&[0, -300]);
    arena.block(12..=200, FLOOR..200, true);
    arena.fire(order(Weapon::DIGGER, 5, 1600));
    arena.pass();
    arena.repeat(150, Command { walk: 1, ..Command::default() });
    assert!(arena.fighter(0).feet.x > 60 && arena.fighter(0).health == 100);
    assert_eq!(arena.ground.surface(60), 200);
}

#[test]
fn dirt_buries_without_harm_and_the_buried_always_have_a_digger() {
    let mut arena = Arena::level(&[0, 60]);
    arena.battle.teams[1].rounds[Weapon::DIGGER.index()] = Some(0);
    arena.fire(order(Weapon::named("dirt-ball"), 5, 1000));
    assert!(arena.battle.fighter().is_boxed_in(&arena.ground) && arena.fighter(1).health == 100);
    assert!(arena.battle.team().has(Weapon::DIGGER) && arena.fighter(1).weapon == Weapon::DIGGER);
}

#[test]
fn ammunition_runs_out_and_then_the_weapon_cannot_be_chosen() {
    let mut arena = Arena::level(&[0, -300]);
    for _ in 0..2 {
        arena.fire(order(Weapon::named("air-strike"), 45, 500));
        arena.pass();
    }
    let fired: Vec<_> =
        arena.events.iter().filter(|event| matches!(event, Event::Fired(_))).collect();
    assert_eq!(fired, [&Event::Fired(Weapon::named("air-strike")), &Event::Fired(Weapon::SHELL)]);
}
