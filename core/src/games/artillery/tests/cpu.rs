//! The CPU levels, over seeded matches. With `LOB_THOROUGH=1`, `-- --nocapture` prints the
//! manual's figures.

use super::*;
use crate::games::artillery::cpu::ArtilleryCpu;
use crate::games::artillery::game_match::{Duel, Match, duel};
use crate::soak;

fn series(levels: [u8; 2]) -> Vec<Duel> {
    (0..soak::size(200, 50)).map(|game| duel(levels, 1, game).unwrap()).collect()
}

fn percent(duels: &[Duel], holds: impl Fn(&Duel) -> bool) -> f32 {
    100.0 * duels.iter().filter(|duel| holds(duel)).count() as f32 / duels.len() as f32
}

#[test]
fn each_cpu_level_beats_the_one_below_and_seldom_hurts_itself() {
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

/// Checks the left side's shares of the wins. A sample is too small to judge any one share, so
/// only their mean is checked there.
fn assert_even(shares: &[f32], allowed: core::ops::RangeInclusive<f32>) {
    assert!(allowed.contains(&(shares.iter().sum::<f32>() / shares.len() as f32)));
    assert!(!soak::is_thorough() || shares.iter().all(|share| allowed.contains(share)));
}

#[test]
fn neither_side_is_favoured_between_cpus_of_one_level() {
    let mut shares = Vec::new();
    for level in 1..=4 {
        let duels = series([level; 2]);
        let left = percent(&duels, |duel| duel.winner == Some(duel.left));
        let first = percent(&duels, |duel| duel.winner == Some(duel.first));
        let turns = duels.iter().map(|duel| duel.turns).max().unwrap();
        println!(
            "level {level}: the left wins {left}% and the first mover {first}%, within {turns} turns"
        );
        assert!(turns <= 60);
        shares.push(left);
    }
    assert_even(&shares, 40.0..=60.0);
}

#[test]
fn on_each_landscape_either_side_wins_42_to_58_in_a_hundred() {
    let games: u64 = soak::size(600, 30);
    let shares = Landscape::ALL.map(|landscape| {
        let left_wins = |&seed: &u64| {
            let setup = Setup {
                landscape: Some(landscape),
                first_team: seed as usize % 2,
                ..Setup::between(
                    TeamPlayer::Cpu(Level::Veteran),
                    TeamPlayer::Cpu(Level::Veteran),
                    2,
                )
            };
            Match::play_out(&setup, seed, |_| {}).1 == Ending::Winner(0)
        };
        let share = 100.0 * (0..games).filter(left_wins).count() as f32 / games as f32;
        println!("{landscape:?}: the left wins {share:.1}%");
        share
    });
    assert_even(&shares, 42.0..=58.0);
}

#[test]
fn each_habit_changes_how_a_cpu_plays() {
    // Girders laid, steps taken towards an enemy, enemies drowned, and objects set off.
    let counts = Habit::ALL.map(|habit| {
        let mut counts = [0; 4];
        for seed in 0..150 {
            let players = Setup::between(TeamPlayer::Cpu(Level::Ace), TeamPlayer::Cpu(Level::Veteran), 2);
            let mut ground = Box::new(Ground::EMPTY);
            let mut game_match = Match::empty();
            game_match.set_up(Random::new(seed), |battle, random| battle.set_up_match(&players, &mut ground, random));
            game_match.battle.teams[0].habit = habit;
            game_match.battle.teams[1].habit = Habit::STEADY;
            while !matches!(game_match.battle.phase, BattlePhase::Over(_)) {
                let chain = game_match.battle.world.chain;
                let events = game_match.tick(&mut ground, ArtilleryCommand::default());
                let battle = &game_match.battle;
                if battle.fighter().team == 0 {
                    let drowns = |event: &ArtilleryEvent| matches!(*event, ArtilleryEvent::Drowned(index) if battle.world.fighters[index].team == 1);
                    counts[0] += u32::from(events.contains(&ArtilleryEvent::Fired(Weapon::named("girder"))));
                    counts[1] += u32::from(events.contains(&ArtilleryEvent::Stepped) && battle.phase == BattlePhase::Aim);
                    counts[2] += u32::from(events.iter().any(drowns));
                    counts[3] += u32::from(battle.world.chain > chain);
                }
            }
        }
        println!("{habit:?}: {counts:?}");
        counts
    });
    for (measure, id) in ["sapper", "brawler", "sailor", "firebug"].into_iter().enumerate() {
        let own = counts[Habit::named(id).index()][measure];
        assert!(10 * own > 12 * counts[Habit::STEADY.index()][measure], "{id}");
    }
}

/// Lets a CPU play the turn that is waiting.
fn play_turn(arena: &mut Arena, level: Level, seed: u64) {
    let mut cpu = ArtilleryCpu::new(Random::new(seed));
    let turn = arena.battle.turn;
    while arena.battle.turn == turn && !matches!(arena.battle.phase, BattlePhase::Over(_)) {
        let command = cpu.command(level, &arena.battle, &arena.ground);
        arena.tick(command);
    }
}

#[test]
fn a_first_shot_nearly_always_does_damage_at_level_4_and_seldom_at_level_1() {
    for (level, expected) in [(Level::Ace, 90.0..=100.0), (Level::Rookie, 10.0..=30.0)] {
        let does_damage = |&seed: &u64| {
            let mut arena = Arena::generated(&Setup::DEFAULT, seed);
            play_turn(&mut arena, level, seed);
            arena.battle.teams[0].stats.damage > 0
        };
        let share = (0..1000).filter(does_damage).count() as f32 / 10.0;
        println!("{level:?}'s first shot does damage in {share}%");
        assert!(expected.contains(&share));
    }
}

#[test]
fn matches_of_every_size_all_end_and_no_choice_takes_over_sixty_ticks() {
    let mut random = Random::new(1);
    let mut longest_thought = 0;
    let mut longest_default = 0;
    let mut longest = 0;
    for seed in 0..soak::size(2000, 100) {
        let setup = any_setup(&mut random, |random| TeamPlayer::Cpu(random.pick(&Level::ALL)));
        let setup =
            if seed % 2 == 0 { setup } else { Setup { players: setup.players, ..Setup::DEFAULT } };
        let (game_match, _) =
            Match::play_out(&Setup { timed: false, ..setup }, seed, |game_match| {
                longest_thought = longest_thought.max(game_match.cpu.thinking_ticks);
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
fn a_cpu_lobs_over_a_hill() {
    let mut arena = Arena::level(&[-100, 100]);
    arena.block(-30..=30, FLOOR..250, true);
    arena.battle.teams[0].rounds[1..].fill(Some(0));
    play_turn(&mut arena, Level::Ace, 1);
    assert!(arena.fighter(1).health < 80);
}

#[test]
fn a_cpu_prefers_drowning_an_enemy_to_a_small_hit_and_spares_its_friend() {
    let mut arena = Arena::level(&[-150, 0, 16, 150]);
    arena.block(160..=HALF_WIDTH, 0..FLOOR, false);
    play_turn(&mut arena, Level::Ace, 1);
    assert!(arena.events.contains(&ArtilleryEvent::Drowned(3)) && arena.fighter(2).health == 100);
}

#[test]
fn a_cpu_walks_out_from_under_a_roof_to_get_a_shot() {
    let mut arena = Arena::level(&[0, 200]);
    arena.block(-24..=20, FLOOR + 20..FLOOR + 24, true);
    arena.block(16..=20, FLOOR..FLOOR + 24, true);
    arena.battle.teams[0].rounds[1..].fill(Some(0));
    play_turn(&mut arena, Level::Ace, 1);
    assert_eq!(arena.fighter(0).health, 100);
    assert!(arena.events.contains(&ArtilleryEvent::Stepped) && arena.fighter(1).health < 100);
}

#[test]
fn a_buried_cpu_digs_out_at_every_level() {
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
fn a_cornered_cpu_never_blows_itself_up_at_any_level() {
    for (seed, level) in (0..200).zip(Level::ALL.into_iter().cycle()) {
        let mut arena = Arena::level(&[0, 12 + seed as i32 / 4]);
        arena.block(-12..=-8, FLOOR..200, true);
        arena.fighter(0).health = 1;
        play_turn(&mut arena, level, seed);
        assert!(arena.fighter(0).is_alive(), "seed {seed}");
    }
}

#[test]
fn a_cpu_jumps_a_ledge_to_fetch_a_crate() {
    let mut arena = Arena::level(&[0, -250]);
    arena.block(20..=200, FLOOR..FLOOR + 24, true);
    let prize = Prize::Round(Weapon::named("piano"));
    arena.battle.crates.extend([Crate { at: spot(70, FLOOR + 24), prize, falling: false }]);
    play_turn(&mut arena, Level::Veteran, 1);
    let collected =
        arena.events.iter().position(|event| matches!(event, ArtilleryEvent::Collected { .. }));
    assert!(arena.events[..collected.unwrap()].contains(&ArtilleryEvent::Jumped(Jump::Forward)));
}

#[test]
fn a_cpu_shoots_a_barrel_when_that_does_more_than_a_direct_hit() {
    let mut arena = Arena::level(&[-200, 60, -300, 130]);
    [82, 108].into_iter().for_each(|x| arena.put(ObjectKind::BARREL, x));
    arena.battle.teams[0].rounds[1..].fill(Some(0));
    play_turn(&mut arena, Level::Ace, 1);
    assert!(arena.fighter(1).health < 100 && arena.fighter(3).health < 100);
}
