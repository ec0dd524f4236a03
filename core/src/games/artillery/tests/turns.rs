//! Moving, falling, the clock, the flood and crates.

use super::*;

const RIGHT: Command = Command {
    walk: 1,
    aim: 0,
    jump: false,
    weapon: None,
    charge_ms: None,
    fire_ms: None,
    pass: false,
    ready: false,
};

#[test]
fn a_fighter_walks_up_a_step_jumps_a_ledge_and_tires() {
    let mut arena = Arena::level(&[0, -300]);
    arena.block(10..=300, FLOOR..FLOOR + 4, true);
    arena.block(24..=300, FLOOR..FLOOR + 28, true);
    arena.repeat(100, RIGHT);
    assert_eq!(arena.fighter(0).feet, spot(20, FLOOR + 4));
    arena.tick(Command { jump: true, ..RIGHT });
    arena.repeat(400, RIGHT);
    let rested = arena.fighter(0).feet;
    arena.repeat(50, RIGHT);
    assert!(
        rested.y == FLOOR + 28
            && rested.x > 70
            && arena.fighter(0).feet == rested
            && arena.fighter(0).health == 100
    );
}

#[test]
fn a_tap_the_other_way_turns_without_a_step() {
    let mut arena = Arena::level(&[0, -300]);
    arena.repeat(6, Command { walk: -1, ..RIGHT });
    assert_eq!((arena.fighter(0).facing, arena.fighter(0).feet.x), (-1, 0));
}

#[test]
fn a_long_fall_hurts_and_ends_the_turn_and_the_water_drowns() {
    for (drop, health, active) in [(40, 100, 0), (70, 90, 1), (150, 0, 0)] {
        let mut arena = Arena::level(&[0, -300]);
        arena.block(-9..=2, FLOOR..160, true);
        arena.block(3..=99, 0..HEIGHT, false);
        arena.block(3..=99, 0..160 - drop, true);
        arena.fighter(0).feet.y = 160;
        arena.repeat(16, RIGHT);
        arena.settle(|_| {});
        assert_eq!((arena.fighter(0).health, arena.battle.active), (health, active));
        assert_eq!(arena.events.contains(&Event::Drowned(0)), health == 0);
    }
}

#[test]
fn teams_alternate_and_each_takes_its_living_fighters_in_turn() {
    let mut arena = Arena::generated(
        &Setup { teams: 3, ..Setup::between(Player::Person, Player::Person, 2) },
        1,
    );
    let gone = arena.battle.world.fighters.iter().position(|fighter| fighter.team == 1).unwrap();
    arena.fighter(gone).leave();
    arena.settle(|_| {});
    let mut turns = Vec::new();
    for _ in 0..9 {
        turns.push((arena.battle.fighter().team, arena.battle.active));
        arena.pass();
    }
    assert!(
        turns.iter().enumerate().all(|(turn, &(team, active))| team == turn % 3 && active != gone)
    );
    assert!(turns[0] != turns[3] && turns[0] == turns[6] && turns[1] == turns[4]);
}

#[test]
fn the_clock_ends_a_turn_after_thirty_seconds_unless_it_is_off() {
    for (timed, charge_ms, phase, shots) in [
        (true, None, Phase::Aftermath(0), 0),
        (true, Some(900), Phase::Action, 1),
        (false, None, Phase::Aim, 0),
    ] {
        let mut arena = Arena::generated(&Setup { timed, ..Setup::DEFAULT }, 1);
        arena.settle(|_| {});
        arena.repeat(1799, Command::default());
        assert_eq!(arena.battle.phase, Phase::Aim);
        arena.tick(Command { charge_ms, ..Command::default() });
        assert_eq!((arena.battle.phase, arena.battle.world.shots.len()), (phase, shots));
    }
}

#[test]
fn the_flood_ends_a_match_in_which_nobody_fires_even_from_the_highest_ground() {
    let mut arena = Arena::level(&[-200, 200, -100, 100]);
    arena.block(-300..=300, FLOOR..HEIGHT, true);
    arena.battle.world.fighters.iter_mut().for_each(|fighter| fighter.feet.y = HEIGHT);
    arena.fighter(0).health = 50;
    let mut winds = Vec::new();
    while arena.battle.phase == Phase::Aim {
        assert_eq!(arena.battle.world.water > 22, arena.battle.turn >= 25);
        winds.push(arena.battle.world.wind);
        arena.pass();
    }
    assert!(arena.battle.turn <= 60 && arena.battle.phase == Phase::Over(Ending::Winner(1)));
    assert!(
        winds.iter().all(|wind| wind.abs() <= 100)
            && winds.iter().any(|&wind| wind > 30)
            && winds.iter().any(|&wind| wind < -30)
    );
}

#[test]
fn a_crate_is_collected_by_touch_or_by_blast() {
    let mut arena = Arena::level(&[0, -300]);
    arena.fighter(0).health = 50;
    let supply = |x, prize| Crate { at: spot(x, FLOOR), prize, falling: false };
    arena.battle.crates.extend([
        supply(20, Prize::Health),
        supply(115, Prize::Round(Weapon::named("air-strike"))),
    ]);
    arena.repeat(20, RIGHT);
    assert_eq!((arena.fighter(0).health, arena.battle.crates.len()), (80, 1));
    arena.fire(order(Weapon::SHELL, 45, 180));
    assert_eq!(arena.battle.teams[0].rounds[Weapon::named("air-strike").index()], Some(2));
}

#[test]
fn a_course_has_the_same_winds_whatever_is_done_on_it() {
    let winds = |seed: u64, meddles: bool| {
        let setup = Setup { timed: false, ..Setup::between(Player::Person, Player::Person, 2) };
        let mut arena = Arena::generated(&setup, seed);
        let next_wind = |_| {
            arena.settle(|_| {});
            arena.pass();
            // With every crate gone, more are dropped, and each draws on chance.
            if meddles {
                arena.battle.crates.clear();
            }
            arena.battle.world.wind
        };
        (0..22).map(next_wind).collect::<Vec<i32>>()
    };
    for seed in 0..20 {
        assert_eq!(winds(seed, false), winds(seed, true), "seed {seed}");
    }
    assert_ne!(winds(1, false), winds(2, false));
}
