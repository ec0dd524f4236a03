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
    let mut stage = Stage::level(&[0, -300]);
    stage.block(10..=300, FLOOR..FLOOR + 4, true);
    stage.block(24..=300, FLOOR..FLOOR + 28, true);
    stage.repeat(100, RIGHT);
    assert_eq!(stage.fighter(0).feet, spot(20, FLOOR + 4));
    stage.tick(Command { jump: true, ..RIGHT });
    stage.repeat(400, RIGHT);
    let rested = stage.fighter(0).feet;
    stage.repeat(50, RIGHT);
    assert!(
        rested.y == FLOOR + 28
            && rested.x > 70
            && stage.fighter(0).feet == rested
            && stage.fighter(0).health == 100
    );
}

#[test]
fn a_tap_the_other_way_turns_without_a_step() {
    let mut stage = Stage::level(&[0, -300]);
    stage.repeat(6, Command { walk: -1, ..RIGHT });
    assert_eq!((stage.fighter(0).facing, stage.fighter(0).feet.x), (-1, 0));
}

#[test]
fn a_long_fall_hurts_and_ends_the_turn_and_the_water_drowns() {
    for (drop, health, active) in [(40, 100, 0), (70, 90, 1), (150, 0, 0)] {
        let mut stage = Stage::level(&[0, -300]);
        stage.block(-9..=2, FLOOR..160, true);
        stage.block(3..=99, 0..HEIGHT, false);
        stage.block(3..=99, 0..160 - drop, true);
        stage.fighter(0).feet.y = 160;
        stage.repeat(16, RIGHT);
        stage.settle(|_| {});
        assert_eq!((stage.fighter(0).health, stage.battle.active), (health, active));
        assert_eq!(stage.events.contains(&Event::Drowned(0)), health == 0);
    }
}

#[test]
fn teams_alternate_and_each_takes_its_living_fighters_in_turn() {
    let mut stage = Stage::generated(
        &Setup { teams: 3, ..Setup::between(Player::Person, Player::Person, 2) },
        1,
    );
    let gone = stage.battle.world.fighters.iter().position(|fighter| fighter.team == 1).unwrap();
    stage.fighter(gone).leave();
    stage.settle(|_| {});
    let mut turns = Vec::new();
    for _ in 0..9 {
        turns.push((stage.battle.fighter().team, stage.battle.active));
        stage.pass();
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
        let mut stage = Stage::generated(&Setup { timed, ..Setup::DEFAULT }, 1);
        stage.settle(|_| {});
        stage.repeat(1799, Command::default());
        assert_eq!(stage.battle.phase, Phase::Aim);
        stage.tick(Command { charge_ms, ..Command::default() });
        assert_eq!((stage.battle.phase, stage.battle.world.shots.len()), (phase, shots));
    }
}

#[test]
fn the_flood_ends_a_match_in_which_nobody_fires_even_from_the_highest_ground() {
    let mut stage = Stage::level(&[-200, 200, -100, 100]);
    stage.block(-300..=300, FLOOR..HEIGHT, true);
    stage.battle.world.fighters.iter_mut().for_each(|fighter| fighter.feet.y = HEIGHT);
    stage.fighter(0).health = 50;
    let mut winds = Vec::new();
    while stage.battle.phase == Phase::Aim {
        assert_eq!(stage.battle.world.water > 22, stage.battle.turn >= 25);
        winds.push(stage.battle.world.wind);
        stage.pass();
    }
    assert!(stage.battle.turn <= 60 && stage.battle.phase == Phase::Over(Ending::Winner(1)));
    assert!(
        winds.iter().all(|wind| wind.abs() <= 100)
            && winds.iter().any(|&wind| wind > 30)
            && winds.iter().any(|&wind| wind < -30)
    );
}

#[test]
fn a_crate_is_collected_by_touch_or_by_blast() {
    let mut stage = Stage::level(&[0, -300]);
    stage.fighter(0).health = 50;
    let supply = |x, prize| Crate { at: spot(x, FLOOR), prize, falling: false };
    stage
        .battle
        .crates
        .extend([supply(20, Prize::Health), supply(115, Prize::Round(Weapon::Strike))]);
    stage.repeat(20, RIGHT);
    assert_eq!((stage.fighter(0).health, stage.battle.crates.len()), (80, 1));
    stage.fire(order(Weapon::Shell, 45, 180));
    assert_eq!(stage.battle.teams[0].rounds[Weapon::Strike as usize], Some(2));
}
