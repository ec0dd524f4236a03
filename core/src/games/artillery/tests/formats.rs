//! Presets, series, Survival, and what a save keeps of them.

use super::super::game_match::Match;
use super::super::play::Kind;
use super::super::save::SavedMatch;
use super::*;
use crate::games::common::Code;

fn with_preset(id: &str) -> Setup {
    Setup { preset: Preset::named(id), ..Setup::between(Player::Person, Player::Person, 2) }
}

#[test]
fn each_preset_does_what_its_line_says() {
    let weapons = |id| Arena::generated(&with_preset(id), 1).battle.teams[0].weapons().count();
    assert_eq!(["basics", "regular", "crates-only", "draft"].map(weapons), [5, 12, 1, 1]);
    assert_eq!(weapons("classic"), Weapon::ALL.len() - 2);
    assert_eq!(Arena::generated(&with_preset("one-shot"), 1).healths(), [1; 4]);
    let objects = |id| -> usize {
        (0..20)
            .map(|seed| Arena::generated(&with_preset(id), seed).battle.world.objects.len())
            .sum()
    };
    assert!(objects("powder-keg") > 2 * objects("classic"));

    let mut gale = Arena::generated(&with_preset("gale"), 1);
    let mut crates = Arena::generated(&with_preset("crates-only"), 1);
    for _ in 0..12 {
        assert!(gale.battle.world.wind.abs() >= 80);
        for arena in [&mut gale, &mut crates] {
            arena.settle(|_| {});
            arena.pass();
        }
    }
    assert!(crates.battle.crates.len() >= 3);
}

#[test]
fn a_series_ends_at_two_wins_and_the_first_move_passes_round() {
    let mut setup = Setup { series: Some([0; _]), ..Setup::DEFAULT };
    let mut seen = Vec::new();
    for ending in [Ending::Winner(1), Ending::Draw, Ending::Winner(0), Ending::Winner(1)] {
        setup = setup.after(ending);
        seen.push((setup.first_team, setup.series.unwrap()[0], setup.series.unwrap()[1]));
    }
    assert_eq!(seen, [(1, 0, 1), (0, 0, 1), (1, 1, 1), (0, 0, 0)]);
}

#[test]
fn survival_sends_stronger_waves_until_the_player_is_out() {
    let mut ground = Box::new(Ground::EMPTY);
    let battle = Battle::new_survival(&mut ground, Random::new(1));
    let mut arena = Arena { battle, ground, events: Vec::new() };
    let mut strengths = Vec::new();
    let mut sent = 0;
    for wave in 1..=10 {
        arena.settle(|_| {});
        assert_eq!((arena.battle.format, arena.battle.beaten), (Format::Survival(wave), sent));
        assert_eq!(arena.battle.fighter().team, 0);
        strengths.push(arena.battle.health(1));
        sent += arena.battle.enemies().count() as u32;
        arena.battle.world.objects.clear();
        arena.battle.crates.clear();
        arena.battle.world.fighters[2..].iter_mut().for_each(|fighter| fighter.health = 0);
        arena.pass();
    }
    assert!(strengths.is_sorted_by(|earlier, later| earlier < later), "{strengths:?}");
    arena.battle.world.fighters[..2].iter_mut().for_each(|fighter| fighter.health = 0);
    arena.pass();
    assert_eq!(arena.battle.phase, Phase::Over(Ending::Winner(1)));
}

/// All that a save must bring back.
fn state(battle: &Battle, ground: &Ground) -> [String; 5] {
    let World { fighters, objects, water, wind, .. } = &battle.world;
    let fighters = fighters.iter().map(|fighter| (fighter.feet, fighter.health, fighter.shield));
    let objects = objects.iter().map(|object| (object.kind, object.at));

    let fighters: Vec<_> = fighters.collect();
    let objects: Vec<_> = objects.collect();
    let Battle { format, teams, crates, beaten, is_sudden_death, .. } = battle;
    let beaten = matches!(format, Format::Survival(_)).then_some(beaten);
    let ground = crate::checksum::checksum(ground);
    [
        format!("{:?}", (format, water, wind, beaten, is_sudden_death, ground)),
        format!("{fighters:?}"),
        format!("{:?}", (objects, crates)),
        format!("{teams:?}"),
        format!("{:?}", (Tally { last_weapon: None, ..battle.tally }, battle.ship_x)),
    ]
}

#[test]
fn a_match_saved_at_any_turn_comes_back_with_its_ground_and_objects() {
    let mut most_kinds = 0;
    for seed in 0..28 {
        let code = Code::from_number(seed).unwrap();
        let setup = Setup {
            preset: Preset::ALL[seed as usize % Preset::ALL.len()],
            ..Setup::between(Player::Cpu(Level::Veteran), Player::Cpu(Level::Ace), 3)
        };
        let kind = match seed {
            // The four bosses.
            24.. => Kind::Stage(5 * (seed as usize - 23) - 1),
            _ if seed % 5 == 0 => Kind::Survival,
            _ => Kind::Match(setup),
        };
        let mut ground = Box::new(Ground::EMPTY);
        let mut game_match: Match = kind.lay_out(&mut ground, code.random());
        game_match.give_to_cpus();
        while !matches!(game_match.battle.phase, Phase::Over(_)) && game_match.battle.turn < 40 {
            if !game_match.tick(&mut ground, Command::default()).contains(&Event::TurnBegan) {
                continue;
            }
            let mut stored = heapless::Vec::new();
            assert!(
                SavedMatch::of(kind, code, None, &game_match, &ground).unwrap().store(&mut stored)
            );
            let mut restored = Box::new(Ground::EMPTY);
            let (_, back) = SavedMatch::read(&stored).unwrap().restored(&mut restored).unwrap();
            let before = state(&game_match.battle, &ground);
            for (after, before) in state(&back.battle, &restored).into_iter().zip(before) {
                assert_eq!(after, before, "seed {seed}");
            }
            let is_there = |kind: &&ObjectKind| {
                back.battle.world.objects.iter().any(|object| object.kind == **kind)
            };
            most_kinds = most_kinds.max(ObjectKind::ALL.iter().filter(is_there).count());
        }
    }
    assert_eq!(most_kinds, ObjectKind::ALL.len());
}
