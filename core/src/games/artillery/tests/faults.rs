//! Faults that other games of this kind have shipped.

use super::*;

#[test]
fn no_shot_passes_through_a_wall_one_pixel_thick_even_from_right_beside_it() {
    let mut random = Random::new(1);
    for case in 0..2000 {
        let mut arena = Arena::level(&[0, -300]);
        // Upright and touching the gun, upright further off, or slanting with only corners joined.
        let foot = if case % 3 == 0 { 4 } else { random.between(30, 120) };
        let wall = |y: i32| if case % 3 == 2 { foot + (y - FLOOR) } else { foot };
        (FLOOR..HEIGHT).for_each(|y| arena.block(wall(y)..=wall(y), y..y + 1, true));
        let weapon = random.pick(&[
            Weapon::SHELL,
            Weapon::named("grenade"),
            Weapon::named("feather"),
            Weapon::named("roller"),
            Weapon::named("dirt-ball"),
        ]);
        arena.launch(order(weapon, random.between(5, 25), random.between(0, 1600) as u32));
        arena.settle(|arena| {
            for shot in &arena.battle.world.shots {
                assert!(shot.at.x < wall(shot.at.y.max(FLOOR)), "case {case}: {shot:?}");
            }
        });
    }
}

#[test]
fn no_shot_passes_through_a_character_at_any_speed() {
    for weapon in Weapon::ALL {
        for charge_ms in (400..=1600).step_by(7) {
            let mut arena = Arena::level(&[0, 37]);
            arena.launch(order(weapon, 8, charge_ms));
            let mut farthest = 0;
            while let (Some(shot), true) =
                (arena.battle.world.shots.first(), arena.events.len() == 1)
            {
                farthest = shot.at.x;
                arena.tick(Command::default());
            }
            assert!(
                farthest < 37 && arena.events.len() > 1,
                "{weapon:?} at {charge_ms} ms got to {farthest}"
            );
        }
    }
}

#[test]
fn a_shot_that_leaves_the_top_of_the_world_comes_back_down() {
    let mut arena = Arena::level(&[0, -300]);
    let mut highest = 0;
    arena.launch(order(Weapon::SHELL, 85, 1600));
    arena.settle(|arena| {
        highest = arena.battle.world.shots.iter().map(|shot| shot.at.y).fold(highest, i32::max)
    });
    assert!(highest > HEIGHT + 100);
    assert!(matches!(arena.blasts()[..], [Spot { y: FLOOR, .. }]));
}

#[test]
fn digging_and_building_past_any_edge_touch_only_the_disc() {
    for centre in [
        spot(-HALF_WIDTH, 100),
        spot(HALF_WIDTH + 9, 100),
        spot(0, -5),
        spot(-HALF_WIDTH, HEIGHT),
        spot(900, 900),
    ] {
        let mut ground = Box::new(Ground::EMPTY);
        ground.build(centre, 30);
        for at in (-400..400).flat_map(|x| (-40..HEIGHT + 40).map(move |y| spot(x, y))) {
            let is_in_world = at.x.abs() <= HALF_WIDTH && (0..HEIGHT).contains(&at.y);
            if at.is_within(30, centre) || !at.is_within(31, centre) {
                assert_eq!(ground.is_solid(at), is_in_world && at.is_within(30, centre), "{at:?}");
            }
        }
        ground.carve(centre, 30);
        assert!((0..HEIGHT).all(|y| *ground.row(y) == [0; WORDS]));
    }
}

fn mirrored(arena: &Arena) -> Arena {
    let mut mirror = arena.clone();
    for (x, y) in (-HALF_WIDTH..=HALF_WIDTH).flat_map(|x| (0..HEIGHT).map(move |y| (x, y))) {
        mirror.ground.paint(y, x..=x, arena.ground.is_solid(spot(-x, y)));
    }
    mirror.battle.world.wind *= -1;
    for fighter in &mut mirror.battle.world.fighters {
        fighter.feet.x = -fighter.feet.x;
        fighter.facing = -fighter.facing;
    }
    mirror
}

#[test]
fn a_mirrored_world_gives_an_exactly_mirrored_result_with_every_weapon() {
    let mut random = Random::new(2);
    for seed in 0..160 {
        let mut arena = Arena::generated(&any_setup(&mut random, |_| Player::Person), seed);
        arena.settle(|_| {});
        let mut mirror = mirrored(&arena);
        let walk = random.around(1);
        let order = any_order(&mut random);
        let order = Order { charge_ms: order.charge_ms / 2, ..order };
        for (arena, side) in [(&mut arena, 1), (&mut mirror, -1)] {
            arena.repeat(30, Command { walk: walk * side, ..Command::default() });
            arena.tick(Command { jump: seed % 2 == 0, ..Command::default() });
            arena.repeat(20, Command::default());
            arena.launch(Order { facing: order.facing * side, ..order });
            while !arena.battle.world.is_still() {
                arena.tick(Command::default());
            }
        }
        let back = mirrored(&mirror);
        assert_eq!(back.battle.world, arena.battle.world, "seed {seed}: {order:?}");
        assert!(
            (0..HEIGHT).all(|y| back.ground.row(y) == arena.ground.row(y)),
            "seed {seed}: {order:?}"
        );
    }
}

#[test]
fn a_grenade_comes_to_rest_and_bursts_on_time_even_in_a_crack() {
    for charge_ms in 0..120 {
        let mut arena = Arena::level(&[0, -300]);
        if charge_ms % 2 == 1 {
            (0..25).for_each(|depth| {
                arena.block(
                    24 + depth / 3..=42 - depth / 3,
                    FLOOR - depth - 1..FLOOR - depth,
                    false,
                )
            });
        }
        arena.launch(order(Weapon::named("grenade"), 60, charge_ms));
        arena.repeat(178, Command::default());
        assert_eq!(arena.battle.world.shots[0].motion, Motion::Resting, "{charge_ms}");
        arena.tick(Command::default());
        assert_eq!(arena.blasts().len(), 1);
    }
}

#[test]
fn whatever_is_fired_nobody_is_ever_in_the_ground_or_left_in_the_air_and_every_turn_ends() {
    let mut random = Random::new(3);
    for seed in 0..60 {
        let mut arena = Arena::generated(&any_setup(&mut random, |_| Player::Person), seed);
        arena.battle.teams.iter_mut().for_each(|team| team.rounds = Default::default());
        let check = |arena: &Arena| {
            for fighter in arena.battle.world.fighters.iter().filter(|fighter| !fighter.out) {
                let stands = arena
                    .ground
                    .any_solid(fighter.feet.y - 1, fighter.feet.x - 3..=fighter.feet.x + 3);
                assert!(
                    !fighter.overlaps(&arena.ground) && (stands || fighter.is_airborne()),
                    "seed {seed}: {fighter:?}"
                );
            }
        };
        arena.settle(check);
        while arena.battle.phase == Phase::Aim {
            let walk = random.around(1);
            for _ in 0..random.between(0, 90) {
                arena.tick(Command { walk, jump: random.chance(2), ..Command::default() });
                check(&arena);
            }
            let order = any_order(&mut random);
            arena.launch(Order {
                charge_ms: order.charge_ms / random.between(1, 8) as u32,
                ..order
            });
            arena.settle(check);
        }
    }
}

#[test]
fn the_last_two_teams_going_out_together_is_a_draw() {
    let mut arena = Arena::level(&[0, 14]);
    arena.fighter(0).health = 5;
    arena.fighter(1).health = 5;
    arena.fire(order(Weapon::SHELL, 5, 0));
    assert_eq!(arena.battle.phase, Phase::Over(Ending::Draw));
}
