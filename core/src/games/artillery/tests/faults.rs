//! Faults that other games of this kind have shipped.

use super::*;

#[test]
fn no_shot_passes_through_a_wall_one_pixel_thick_even_from_right_beside_it() {
    let mut random = Random::new(1);
    for case in 0..2000 {
        let mut stage = Stage::level(&[0, -300]);
        // Upright and touching the gun, upright further off, or slanting with only corners joined.
        let foot = if case % 3 == 0 { 4 } else { random.between(30, 120) };
        let wall = |y: i32| if case % 3 == 2 { foot + (y - FLOOR) } else { foot };
        (FLOOR..HEIGHT).for_each(|y| stage.block(wall(y)..=wall(y), y..y + 1, true));
        let weapon = random.pick(&[
            Weapon::Shell,
            Weapon::Grenade,
            Weapon::Feather,
            Weapon::Roller,
            Weapon::Dirt,
        ]);
        stage.launch(order(weapon, random.between(5, 25), random.between(0, 1600) as u32));
        stage.settle(|stage| {
            for shot in &stage.battle.world.shots {
                assert!(shot.at.x < wall(shot.at.y.max(FLOOR)), "case {case}: {shot:?}");
            }
        });
    }
}

#[test]
fn no_shot_passes_through_a_character_at_any_speed() {
    for weapon in Weapon::ALL {
        for charge_ms in (400..=1600).step_by(7) {
            let mut stage = Stage::level(&[0, 37]);
            stage.launch(order(weapon, 8, charge_ms));
            let mut farthest = 0;
            while let (Some(shot), true) =
                (stage.battle.world.shots.first(), stage.events.len() == 1)
            {
                farthest = shot.at.x;
                stage.tick(Command::default());
            }
            assert!(
                farthest < 37 && stage.events.len() > 1,
                "{weapon:?} at {charge_ms} ms got to {farthest}"
            );
        }
    }
}

#[test]
fn a_shot_that_leaves_the_top_of_the_world_comes_back_down() {
    let mut stage = Stage::level(&[0, -300]);
    let mut highest = 0;
    stage.launch(order(Weapon::Shell, 85, 1600));
    stage.settle(|stage| {
        highest = stage.battle.world.shots.iter().map(|shot| shot.at.y).fold(highest, i32::max)
    });
    assert!(highest > HEIGHT + 100);
    assert!(matches!(stage.blasts()[..], [Spot { y: FLOOR, .. }]));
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

fn mirrored(stage: &Stage) -> Stage {
    let mut mirror = stage.clone();
    for (x, y) in (-HALF_WIDTH..=HALF_WIDTH).flat_map(|x| (0..HEIGHT).map(move |y| (x, y))) {
        mirror.ground.paint(y, x..=x, stage.ground.is_solid(spot(-x, y)));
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
        let mut stage = Stage::generated(&any_setup(&mut random, |_| Player::Person), seed);
        stage.settle(|_| {});
        let mut mirror = mirrored(&stage);
        let walk = random.around(1);
        let order = any_order(&mut random);
        let order = Order { charge_ms: order.charge_ms / 2, ..order };
        for (stage, side) in [(&mut stage, 1), (&mut mirror, -1)] {
            stage.repeat(30, Command { walk: walk * side, ..Command::default() });
            stage.tick(Command { jump: seed % 2 == 0, ..Command::default() });
            stage.repeat(20, Command::default());
            stage.launch(Order { facing: order.facing * side, ..order });
            while !stage.battle.world.is_still() {
                stage.tick(Command::default());
            }
        }
        let back = mirrored(&mirror);
        assert_eq!(back.battle.world, stage.battle.world, "seed {seed}: {order:?}");
        assert!(
            (0..HEIGHT).all(|y| back.ground.row(y) == stage.ground.row(y)),
            "seed {seed}: {order:?}"
        );
    }
}

#[test]
fn a_grenade_comes_to_rest_and_bursts_on_time_even_in_a_crack() {
    for charge_ms in 0..120 {
        let mut stage = Stage::level(&[0, -300]);
        if charge_ms % 2 == 1 {
            (0..25).for_each(|depth| {
                stage.block(
                    24 + depth / 3..=42 - depth / 3,
                    FLOOR - depth - 1..FLOOR - depth,
                    false,
                )
            });
        }
        stage.launch(order(Weapon::Grenade, 60, charge_ms));
        stage.repeat(178, Command::default());
        assert_eq!(stage.battle.world.shots[0].motion, Motion::Resting, "{charge_ms}");
        stage.tick(Command::default());
        assert_eq!(stage.blasts().len(), 1);
    }
}

#[test]
fn whatever_is_fired_nobody_is_ever_in_the_ground_or_left_in_the_air_and_every_turn_ends() {
    let mut random = Random::new(3);
    for seed in 0..60 {
        let mut stage = Stage::generated(&any_setup(&mut random, |_| Player::Person), seed);
        stage.battle.teams.iter_mut().for_each(|team| team.rounds = Default::default());
        let check = |stage: &Stage| {
            for fighter in stage.battle.world.fighters.iter().filter(|fighter| !fighter.out) {
                let stands = stage
                    .ground
                    .any_solid(fighter.feet.y - 1, fighter.feet.x - 3..=fighter.feet.x + 3);
                assert!(
                    !fighter.overlaps(&stage.ground) && (stands || fighter.is_airborne()),
                    "seed {seed}: {fighter:?}"
                );
            }
        };
        stage.settle(check);
        while stage.battle.phase == Phase::Aim {
            let walk = random.around(1);
            for _ in 0..random.between(0, 90) {
                stage.tick(Command { walk, jump: random.chance(2), ..Command::default() });
                check(&stage);
            }
            let order = any_order(&mut random);
            stage.launch(Order {
                charge_ms: order.charge_ms / random.between(1, 8) as u32,
                ..order
            });
            stage.settle(check);
        }
    }
}

#[test]
fn the_last_two_teams_going_out_together_is_a_draw() {
    let mut stage = Stage::level(&[0, 14]);
    stage.fighter(0).health = 5;
    stage.fighter(1).health = 5;
    stage.fire(order(Weapon::Shell, 5, 0));
    assert_eq!(stage.battle.phase, Phase::Over(Ending::Draw));
}
