//! What a checkpoint keeps of a battle, however long that has gone on.

use super::super::play::ArtilleryPlay;
use super::*;
use crate::games::common::{
    Choices, CourseCode, CourseSeed, Game, Launch, MAX_CHECKPOINT_BYTES, Resumable, RoundKind,
};
use crate::games::{GameId, artillery::choices};

fn launch(kind: RoundKind<'_>, seed: u32, choices: Choices) -> Launch<'_> {
    let course = CourseCode { seed: CourseSeed::from_number(seed).unwrap(), choices };
    Launch {
        kind,
        course,
        has_stand_in: false,
        is_saved: true,
        can_set_record: false,
        was_helped: false,
        carry_over: 0,
        has_ghost: false,
        scorer: None,
    }
}

fn mode(id: &str) -> RoundKind<'static> {
    RoundKind::Mode(GameId::Artillery.find_mode(id).unwrap())
}

fn custom(setup: &Setup, seed: u32) -> Launch<'static> {
    launch(mode("custom-match"), seed, choices::pack(None, setup))
}

fn started(launch: &Launch) -> Box<Artillery> {
    let mut game = Box::new(Artillery::new());
    game.start(launch);
    game
}

fn play(game: &mut Artillery) -> (&mut ArtilleryPlay, &mut Ground) {
    (game.play.as_mut().unwrap(), &mut game.ground)
}

/// Checks that a checkpoint brings the battle back, and returns its length.
fn save_and_resume(game: &mut Artillery, launch: &Launch) -> usize {
    let buffer = &mut [0; MAX_CHECKPOINT_BYTES];
    let length = game.checkpoint(buffer);
    let mut resumed = Box::new(Artillery::new());
    resumed.resume_at_once(launch, &buffer[..length], &[]).unwrap();
    assert_eq!(resumed.future(), game.future(), "{launch:?}");
    for word in 0..WORDS {
        let columns = (32 * word as i32 - HALF_WIDTH - 1).max(-HALF_WIDTH)
            ..=32 * word as i32 - HALF_WIDTH + 32;
        let is_filled = |y| columns.clone().all(|x| resumed.ground.is_solid(spot(x, y)));
        assert!(
            resumed.ground.craters().bytes().is_some()
                || (0..resumed.ground.floor(word)).all(is_filled)
        );
    }
    length
}

#[test]
fn a_battle_saved_at_any_turn_comes_back_with_its_ground_and_objects() {
    let mut most_kinds = 0;
    let mut outlines = 0;
    for seed in 0..14 {
        let setup = Setup {
            preset: Preset::ALL[seed as usize % Preset::ALL.len()],
            ..Setup::between(TeamPlayer::Cpu(Level::Veteran), TeamPlayer::Cpu(Level::Ace), 3)
        };
        let boss = StageId::named(
            ["the-mason", "captain-gale", "big-yeti", "the-twins"][seed as usize % 4],
        )
        .stage();
        let launch = match seed {
            10.. => launch(RoundKind::Stage(&boss), 0, Choices::DEFAULT),
            8.. => launch(mode("survival"), seed, Choices::DEFAULT),
            _ => custom(&setup, seed),
        };
        let mut game = started(&launch);
        play(&mut game).0.game_match.give_to_cpus();
        loop {
            let (play, ground) = play(&mut game);
            if matches!(play.battle().phase, BattlePhase::Over(_)) || play.battle().turn >= 20 {
                break;
            }
            if play
                .game_match
                .tick(ground, ArtilleryCommand::default())
                .contains(&ArtilleryEvent::TurnBegan)
            {
                let objects = &play.battle().world.objects;
                let is_there =
                    |kind: &&ObjectKind| objects.iter().any(|object| object.kind == **kind);
                most_kinds = most_kinds.max(ObjectKind::ALL.iter().filter(is_there).count());
                outlines += u32::from(ground.craters().bytes().is_none());
                save_and_resume(&mut game, &launch);
            }
        }
    }
    assert!(most_kinds == ObjectKind::ALL.len() && outlines > 5, "{most_kinds}, {outlines}");
}

/// Sixteen people who never run out of anything, or die, fire at random. The figure is in `docs/files.md`.
#[test]
fn the_longest_and_most_crowded_match_fits_with_no_ground_lost() {
    let turns = crate::soak::size(2000, 300);
    let mut longest = 0;
    for (seed, landscape) in (0..).zip(Landscape::ALL) {
        let setup = Setup {
            players: [TeamPlayer::Person; _],
            teams: 4,
            team_size: 4,
            landscape: Some(landscape),
            preset: Preset::named("powder-keg"),
            ..Setup::DEFAULT
        };
        let launch = custom(&setup, seed);
        let mut game = started(&launch);
        let (play, ground) = play(&mut game);
        let mut start = play.battle().clone();
        start.teams.iter_mut().for_each(|team| team.rounds.fill(None));
        let mut arena =
            Arena { battle: start.clone(), ground: Box::new(ground.clone()), events: Vec::new() };
        let random = &mut Random::new(seed.into());
        for turn in 1..=turns {
            arena.battle = start.clone();
            arena.battle.active = turn % MAX_FIGHTERS;
            let x = random.around(300);
            arena.fighter(turn % MAX_FIGHTERS).feet = spot(x, HEIGHT);
            arena.battle.world.drop_to_ground(&arena.ground);
            arena.battle.phase = BattlePhase::Aim;
            arena.fire(any_order(random));
            if turn % 20 == 0 {
                game.ground = (*arena.ground).clone();
                longest = longest.max(save_and_resume(&mut game, &launch));
                assert_eq!(
                    crate::checksum::checksum(&game.ground),
                    crate::checksum::checksum(&*arena.ground)
                );
            }
        }
    }
    println!("the longest checkpoint is {longest} bytes");
}

#[test]
fn ground_that_is_too_ragged_to_fit_crumbles_until_it_does() {
    let launch = custom(&Setup::between(TeamPlayer::Person, TeamPlayer::Person, 4), 1);
    let mut game = started(&launch);
    let random = &mut Random::new(1);
    for _ in 0..3000 {
        game.ground.build(spot(random.around(HALF_WIDTH), random.between(200, HEIGHT)), 1);
    }
    let surface = |game: &Artillery| game.ground.landing(0..=0, 190);
    let before = surface(&game);
    assert!(game.ground.write_outline(&mut [0; MAX_CHECKPOINT_BYTES]).is_none());
    assert!(save_and_resume(&mut game, &launch) > 0);
    assert!(before - surface(&game) < 8, "the land itself is still there");
}
