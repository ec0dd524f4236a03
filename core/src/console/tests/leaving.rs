//! Leaving a round gains and loses nothing: by Quit, by closing, or by a power cut, at any tick.

use super::super::Saved;
use super::super::script::{Script, kept_solution};
use super::*;
use crate::games::artillery::tests::SceneSummary;
use crate::games::common::{CourseCode, CourseSeed, Level};
use crate::games::stages::StageId;

/// A stage of each kind: a fight, each boss, a puzzle, a gallery, a match, a course and a race.
const STAGES: [&str; 10] = [
    "hello-neighbour",
    "the-mason",
    "captain-gale",
    "big-yeti",
    "the-twins",
    "first-shot",
    "pull",
    "pip",
    "first-steps",
    "the-ant",
];
const LONGEST_TICKS: u32 = 9000;
/// Every game shows its win for longer than this before its results.
const CHEER_TICKS: usize = 20;

#[derive(Debug, Default, PartialEq)]
struct Earned {
    stars: u32,
    best_record: Option<u32>,
    unfinished: usize,
}

fn earned(items: &Items) -> Earned {
    let mut earned = Earned::default();
    console_with(items, 0).describe_save(|saved| match saved {
        Saved::Stars { stars, .. } => earned.stars += u32::from(stars),
        Saved::Record { score, .. } => _ = earned.best_record.get_or_insert(score),
        Saved::Match { .. } => earned.unfinished += 1,
        _ => {}
    });
    earned
}

/// A console, and what its host has written.
struct Handheld {
    console: Box<Console>,
    flash: Items,
}

impl Handheld {
    fn playing(game: GameId, start: Start<'_>, seed: u64) -> Self {
        let mut console = Box::new(Console::new(seed));
        console.choose_level(Level::Ace);
        console.play_from(game, start).unwrap();
        Self { console, flash: Items::new() }
    }

    fn solving(id: &str) -> Self {
        let stage = StageId::named(id);
        let steps = kept_solution(stage);
        let seed = CourseSeed::from_number(lob_stages::solution_seed(steps).into()).unwrap();
        let mut console = Box::new(Console::new(1));
        console.set_course(CourseCode { seed, ..CourseCode::ZERO });
        console.play_from(stage.info().game, Start::Stage(id)).unwrap();
        console.script = Some(Script::new(steps, 0));
        Self { console, flash: Items::new() }
    }

    fn tick(&mut self) {
        if self.console.tick().is_time_to_save {
            self.flash = items(&self.console);
        }
    }

    fn scene(&self) -> Option<SceneSummary> {
        if let Current::Artillery(game) = &self.console.active.current {
            game.scene()
        } else {
            None
        }
    }

    /// Quits through the pause menu, and saves.
    fn quit(&mut self) {
        tap(&mut self.console, &[Button::Y, Button::Up, Button::A]);
        self.flash = items(&self.console);
    }
}

/// A handheld switched on with these items, at the "Ready" of the round that was played last.
fn continued(items: &Items) -> Handheld {
    let mut console = console_with(items, 99);
    tap(&mut console, &[Button::A]);
    choose_continue(&mut console);
    Handheld { console, flash: items.clone() }
}

/// Leaves a battle in each of the three ways, and goes on with it after the Quit.
fn leave_battle(handheld: &mut Handheld, player: &mut RandomPlayer, start: Start<'_>) {
    let expected = idle_outcome(&handheld.console);
    let now = handheld.scene().unwrap();

    let mut closed = continued(&items(&handheld.console));
    wait(&mut closed.console, 200);
    assert_eq!(closed.console.screen(), "ready");
    assert_eq!(idle_outcome(&closed.console), expected, "closed");

    if now.turn > 1 || now.shots > 0 {
        let cut = continued(&handheld.flash).scene().unwrap();
        assert_eq!((cut.turn, cut.shots), (now.turn, now.shots), "the power was cut");
    }

    handheld.console.pause();
    player.let_go(&mut handheld.console);
    wait(&mut handheld.console, 2);
    tap(&mut handheld.console, &[Button::Up, Button::A]);
    handheld.console.play_from(GameId::Artillery, start).unwrap();
    choose_continue(&mut handheld.console);
    assert_eq!(idle_outcome(&handheld.console), expected, "quit");
    handheld.flash = items(&handheld.console);
    handheld.console.input(Edge { at_ms: 0, button: Button::A, down: true });
    handheld.console.input(Edge { at_ms: 0, button: Button::A, down: false });
}

#[test]
fn a_battle_that_is_left_at_any_tick_goes_on_from_that_tick_or_from_its_last_shot() {
    let modes = every_mode().filter(|&(game, start)| {
        game == GameId::Artillery
            && !matches!(start, Start::Mode("practice-range" | "run" | "daily" | "by-link"))
    });
    let fights = STAGES[..5].iter().map(|id| (GameId::Artillery, Start::Stage(id)));
    let seeds = crate::soak::size(40, 2);
    let mut phases = std::collections::BTreeMap::<_, u32>::new();
    for (seed, (game, start)) in (0..).zip(modes.chain(fights).flat_map(|round| vec![round; seeds]))
    {
        let mut handheld = Handheld::playing(game, start, seed);
        let mut player = RandomPlayer::new(seed);
        let mut random = Random::new(!seed);
        for tick in 0..LONGEST_TICKS {
            player.play(&mut handheld.console);
            handheld.tick();
            let scene = handheld.scene().unwrap();
            if scene.is_decided {
                break;
            }
            if tick > 200 && handheld.console.screen == Screen::Play && random.between(0, 399) == 0
            {
                println!("{start:?}, seed {seed}, tick {tick}: {scene:?}");
                *phases.entry(scene.moment).or_default() += 1;
                leave_battle(&mut handheld, &mut player, start);
            }
        }
    }
    println!("{phases:?}");
    assert!(phases.len() >= 5 && phases.values().sum::<u32>() > 200, "{phases:?}");
}

#[test]
fn a_stage_that_is_seen_to_be_won_keeps_its_stars_however_it_is_left() {
    for id in STAGES {
        let mut whole = Handheld::solving(id);
        let mut stars_in_flash = Vec::new();
        let mut won_at = None;
        while !whole.console.is_showing_results() {
            assert!(whole.console.now_ms() < 600_000, "{id} never ends");
            whole.tick();
            stars_in_flash.push(if whole.flash.iter().any(|item| item[0] == 4) {
                earned(&whole.flash).stars
            } else {
                0
            });
            if whole.scene().is_some_and(|scene| scene.is_decided) {
                won_at.get_or_insert(stars_in_flash.len());
            }
        }
        let won_at = won_at.unwrap_or(stars_in_flash.len() - CHEER_TICKS);
        assert!(stars_in_flash[won_at - 1..].iter().all(|&stars| stars == 3), "{id}: a power cut");

        let mut random = Random::new(won_at as u64);
        for ticks in
            [won_at, random.between(won_at as i32, stars_in_flash.len() as i32 - 12) as usize]
        {
            let mut left = Handheld::solving(id);
            (0..ticks).for_each(|_| left.tick());
            let expected = Earned { stars: 3, ..Earned::default() };
            assert_eq!(earned(&items(&left.console)), expected, "{id}: closed");
            left.quit();
            assert_eq!(earned(&left.flash), expected, "{id}: quit");
        }
    }
}

#[test]
fn a_score_that_is_shown_is_in_the_records_however_the_round_is_left() {
    let with_records = every_mode().filter(|&(game, start)| {
        game.modes().any(|mode| {
            Start::Mode(mode.id) == start && mode.record_table.is_some() && !mode.is_run
        })
    });
    for (game, start) in with_records {
        let is_open_ended = ["survival", "gauntlet", "endless"].map(Start::Mode).contains(&start);
        let play = |seed: u64, ticks: u32| {
            let mut handheld = Handheld::playing(game, start, seed);
            let mut player = RandomPlayer::new(seed);
            let mut played = 0;
            while played < ticks && !handheld.console.is_showing_results() {
                player.play(&mut handheld.console);
                handheld.tick();
                played += 1;
            }
            (handheld, played)
        };
        let mut scored = 0;
        for seed in 0..400 {
            if scored == crate::soak::size(8, 2) {
                break;
            }
            let (whole, length) = play(seed, 8 * LONGEST_TICKS);
            if !whole.console.is_showing_results() {
                continue;
            }
            let result = earned(&items(&whole.console)).best_record;
            // A race's results come up on the tick at which the flag is reached.
            let is_race = game == GameId::Hop && !is_open_ended;
            let (cheering, _) = play(seed, if is_race { length } else { length - 1 });
            assert_eq!(
                earned(&cheering.flash).best_record,
                result,
                "{start:?}, seed {seed}: a power cut"
            );

            let (mut left, _) =
                play(seed, Random::new(seed).between(length as i32 / 2, length as i32 - 15) as u32);
            let shown = Some(left.console.score()).filter(|&score| score > 0);
            let kept = earned(&items(&left.console)).best_record;
            left.quit();
            assert_eq!(earned(&left.flash).best_record, kept, "{start:?}, seed {seed}: quit");
            if is_open_ended {
                assert_eq!(kept, shown, "{start:?}, seed {seed}: closed");
            } else {
                assert!(kept.is_none() || kept == result, "{start:?}: half a round is no result");
            }
            scored += u32::from(result.is_some());
        }
        assert!(scored > 0, "{start:?} never scored");
    }
}

#[test]
fn a_run_of_endless_keeps_its_record_when_the_player_stops_and_switches_off() {
    let mut handheld = Handheld::playing(GameId::Hop, Start::Mode("endless"), 1);
    let mut player = RandomPlayer::new(1);
    while handheld.console.score() == 0 {
        player.play(&mut handheld.console);
        handheld.tick();
    }
    player.let_go(&mut handheld.console);
    (0..150).for_each(|_| handheld.tick());
    assert_eq!(handheld.console.screen(), "hop");
    assert_eq!(earned(&handheld.flash).best_record, Some(handheld.console.score()));
}

#[test]
fn a_series_keeps_its_score_when_the_power_is_cut_between_its_matches() {
    let mut handheld = Handheld::playing(GameId::Artillery, Start::Mode("best-of-three"), 1);
    while !handheld.scene().unwrap().is_decided {
        handheld.tick();
    }
    let next = continued(&handheld.flash).scene().unwrap();
    assert_eq!((next.series, next.turn), (Some([0, 1, 0, 0]), 1));
}
