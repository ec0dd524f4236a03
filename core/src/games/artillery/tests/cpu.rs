//! The CPU levels, over seeded matches. `-- --nocapture` prints the figures.

use super::*;
use crate::games::artillery::cpu::Cpu;
use crate::games::artillery::game_match::{Duel, Match, duel};

fn series(levels: [u8; 2]) -> Vec<Duel> {
    (0..200).map(|game| duel(levels, 1, game).unwrap()).collect()
}

fn percent(duels: &[Duel], holds: impl Fn(&Duel) -> bool) -> f32 {
    100.0 * duels.iter().filter(|duel| holds(duel)).count() as f32 / duels.len() as f32
}

#[test]
fn each_level_beats_the_one_below_and_the_good_ones_spare_themselves() {
    for level in 2..=4 {
        let duels = series([level - 1, level]);
        let wins = percent(&duels, |duel| duel.winner == Some(1));
        let (shots, self_hits) = duels
            .iter()
            .fold((0, 0), |(shots, hits), duel| (shots + duel.shots[1], hits + duel.self_hits[1]));
        println!(
            "level {level} beats level {} in {wins}%, and hurts itself in {self_hits} of {shots} shots",
            level - 1
        );
        assert!(wins >= 65.0 && self_hits * 50 <= shots);
    }
}

#[test]
fn between_equals_neither_side_is_favoured() {
    for level in 1..=4 {
        let duels = series([level; 2]);
        let left = percent(&duels, |duel| duel.winner == Some(duel.left));
        let first = percent(&duels, |duel| duel.winner == Some(duel.first));
        let turns = duels.iter().map(|duel| duel.turns).max().unwrap();
        println!(
            "level {level}: the left wins {left}% and the first mover {first}%, within {turns} turns"
        );
        assert!((40.0..=60.0).contains(&left) && turns <= 60);
    }
}

/// Lets a CPU play the turn that is waiting.
fn play_turn(arena: &mut Arena, level: Level, seed: u64) {
    let mut cpu = Cpu::new(Random::new(seed));
    let turn = arena.battle.turn;
    while arena.battle.turn == turn && !matches!(arena.battle.phase, Phase::Over(_)) {
        let command = cpu.command(level, &arena.battle, &arena.ground);
        arena.tick(command);
    }
}

#[test]
fn a_first_shot_nearly_always_tells_at_level_4_and_seldom_at_level_1() {
    for (level, expected) in [(Level::Ace, 90.0..=100.0), (Level::Rookie, 10.0..=30.0)] {
        let does_damage = |&seed: &u64| {
            let mut arena = Arena::generated(&Setup::DEFAULT, seed);
            play_turn(&mut arena, level, seed);
            arena.battle.health(1) < 200
        };
        let share = (0..1000).filter(does_damage).count() as f32 / 10.0;
        println!("{level:?}'s first shot does damage in {share}%");
        assert!(expected.contains(&share));
    }
}

#[test]
fn two_thousand_matches_all_end_and_no_choice_takes_over_sixty_ticks() {
    let mut random = Random::new(1);
    let mut longest_thought = 0;
    let mut longest_default = 0;
    let mut longest = 0;
    for seed in 0..2000 {
        let setup = any_setup(&mut random, |random| Player::Cpu(random.pick(&Level::ALL)));
        let setup =
            if seed % 2 == 0 { setup } else { Setup { players: setup.players, ..Setup::DEFAULT } };
        let (game_match, _) =
            Match::play_out(&Setup { timed: false, ..setup }, seed, |game_match| {
                longest_thought = longest_thought.max(game_match.cpu.thought);
                assert!(game_match.battle.turn < 100, "seed {seed}");
            });
        let record = if seed % 2 == 0 { &mut longest } else { &mut longest_default };
        *record = game_match.battle.turn.max(*record);
    }
    println!(
        "longest: thought {longest_thought} ticks, default match {longest_default} turns, any match {longest} turns"
    );
    assert!(longest_thought <= 60 && longest_default <= 60);
}

#[test]
fn it_lobs_over_a_hill() {
    let mut arena = Arena::level(&[-100, 100]);
    arena.block(-30..=30, FLOOR..250, true);
    arena.battle.teams[0].rounds[1..].fill(Some(0));
    play_turn(&mut arena, Level::Ace, 1);
    assert!(arena.fighter(1).health < 75);
}

#[test]
fn it_prefers_a_drowning_to_a_scratch_and_spares_its_friend() {
    let mut arena = Arena::level(&[-150, 0, 16, 150]);
    arena.block(160..=HALF_WIDTH, 0..FLOOR, false);
    play_turn(&mut arena, Level::Ace, 1);
    assert!(arena.events.contains(&Event::Drowned(3)) && arena.fighter(2).health == 100);
}

#[test]
fn it_walks_out_from_under_a_roof_to_get_a_shot() {
    let mut arena = Arena::level(&[0, 200]);
    arena.block(-24..=20, FLOOR + 20..FLOOR + 24, true);
    arena.block(16..=20, FLOOR..FLOOR + 24, true);
    arena.battle.teams[0].rounds[1..].fill(Some(0));
    play_turn(&mut arena, Level::Ace, 1);
    assert!(
        arena.fighter(0).feet.x < -24
            && arena.fighter(0).health == 100
            && arena.fighter(1).health < 100
    );
}

#[test]
fn at_every_level_it_digs_out_when_buried() {
    for level in Level::ALL {
        let mut arena = Arena::level(&[-60, 0, -300]);
        arena.fire(order(Weapon::named("dirt-ball"), 5, 1000));
        assert!(arena.battle.fighter().is_boxed_in(&arena.ground));
        play_turn(&mut arena, level, 1);
        assert!(
            !arena.battle.world.fighters[1].is_boxed_in(&arena.ground)
                && arena.fighter(1).health == 100,
            "{level:?}"
        );
    }
}

#[test]
fn at_no_level_does_it_blow_itself_up_when_cornered() {
    for (seed, level) in (0..200).zip(Level::ALL.into_iter().cycle()) {
        let mut arena = Arena::level(&[0, 12 + seed as i32 / 4]);
        arena.block(-12..=-8, FLOOR..200, true);
        arena.fighter(0).health = 1;
        play_turn(&mut arena, level, seed);
        assert!(arena.fighter(0).is_alive(), "seed {seed}");
    }
}
