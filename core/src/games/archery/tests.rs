//! Archery's rules and CPU. `-- --nocapture` prints the figures.

use super::cpu::Cpu;
use super::rules::*;
use crate::ballistics::{Loft, Vec2, Vec3, Vector};
use crate::games::common::Level;
use crate::random::Random;

const SOLO: [Format; 3] = [Format::Range, Format::Hunt, Format::Volley];
const IDLE: Command =
    Command { nudge: [0; 2], draw_ms: None, loose_ms: None, toggle_coach: false, next: false };
const STEADY_MS: u32 = 900;

fn field(end: usize) -> Target {
    Format::Range.target(end, 0, &mut Random::new(0))
}

fn release(mark: Vec2, loft: Loft, time: f32) -> Release {
    Release { mark, loft, speed: 50.0, time }
}

fn score(target: &Target, arrow: &Arrow) -> u8 {
    if let Strike::Plane(offset) = arrow.strike { target.score(offset) } else { 0 }
}

/// The nearest place to a mark that the sight can really be.
fn sight_for(target: &Target, mark: Vec2) -> Sight {
    Round::within_reach([mark.x, mark.y].map(|metres| (metres * target.scale).round() as i32))
}

fn play_until(round: &mut Round, event: Event) {
    assert!((0..2000).any(|_| round.tick(&IDLE) == Some(event)));
}

#[test]
fn an_arrow_loosed_at_the_coachs_mark_scores_ten_at_every_target_in_every_wind() {
    let mut random = Random::new(1);
    for case in 0..6000 {
        let format = SOLO[case % 3];
        let target = format.target(
            case / 3 % format.ends().unwrap(),
            random.between(0, format.turns() as i32 - 1) as usize,
            &mut random,
        );
        let wind = format.wind(&mut random);
        let time = 60.0 * random.unit();
        let loft = if target.setting == Setting::Walled || (target.is_flat() && random.chance(50)) {
            Loft::High
        } else {
            Loft::Low
        };
        let advice = advise(&target, wind, loft, time)
            .unwrap_or_else(|| panic!("{target:?} is out of reach in {wind:?}"));
        let [right, up] =
            sight_for(&target, advice.mark).map(|pixels| pixels as f32 / target.scale);
        let arrow = Arrow::loose(&target, wind, release(Vec2::new(right, up), loft, time)).unwrap();
        assert_eq!(
            score(&target, &arrow),
            10,
            "{target:?} in {wind:?}: {advice:?}, {:?}",
            arrow.strike
        );
    }
}

#[test]
fn ignoring_a_crosswind_of_three_at_seventy_metres_costs_at_least_three_rings() {
    let shoot = |across| {
        Arrow::loose(&field(3), Vec3::new(0.0, 0.0, across), release(Vec2::ZERO, Loft::Low, 0.0))
            .unwrap()
    };
    println!(
        "at 70 m, ignoring 3 m/s scores {}: {:?}",
        score(&field(3), &shoot(3.0)),
        shoot(3.0).strike
    );
    assert_eq!(score(&field(3), &shoot(0.0)), 10);
    assert!(score(&field(3), &shoot(3.0)) <= 7 && score(&field(3), &shoot(-3.0)) <= 7);
}

#[test]
fn the_drift_matches_the_reference_flight() {
    // At 80 m, SciPy's DOP853 aims 0.419239 degrees into a crosswind of 3 m/s.
    let target = Target { distance: 80.0, height: 1.2, ..field(3) };
    let mark = advise(&target, Vec3::new(0.0, 0.0, 3.0), Loft::Low, 0.0).unwrap().mark;
    assert!((mark.x + 80.0 * 0.419_239_f32.to_radians().tan()).abs() < 0.004, "{mark:?}");
}

#[test]
fn an_arrow_that_touches_a_line_takes_the_higher_score() {
    for (end, ring) in [(0, 0.02), (1, 0.04), (2, 0.04), (3, 0.061), (4, 0.061)] {
        assert_eq!(field(end).score(Vec2::ZERO), 10);
        for line in 1..=10_u8 {
            // The shaft is 6 mm thick.
            let touching = ring * f32::from(line) + 0.003;
            for way in [Vec2::new(1.0, 0.0), Vec2::new(-0.6, -0.8)] {
                assert_eq!(field(end).score(way * touching), 11 - line);
                assert_eq!(field(end).score(way * (touching + 0.0001)), 10 - line);
            }
        }
    }
}

#[test]
fn sets_score_two_for_a_win_and_one_for_a_tie_until_six() {
    let mut sets = Sets::default();
    for (totals, points, winner) in [
        ([28, 27], [2, 0], None),
        ([27, 27], [3, 1], None),
        ([20, 30], [3, 3], None),
        ([30, 0], [5, 3], None),
        ([9, 9], [6, 4], Some(0)),
    ] {
        sets.score_set(totals);
        assert_eq!((sets.points, sets.winner(), sets.is_shoot_off()), (points, winner, false));
    }
}

/// Shoots in a calm, so many pixels right of the centre, and moves on to the next turn.
fn shoot(round: &mut Round, right: i32) {
    round.wind = Vec3::ZERO;
    round.sight = [right, 0];
    round.tick(&Command { loose_ms: Some(STEADY_MS), ..IDLE });
    play_until(round, Event::TurnEnded);
    if matches!(round.phase, Phase::Scorecard(_)) {
        round.tick(&Command { next: true, ..IDLE });
    }
}

#[test]
fn five_tied_sets_go_to_a_shoot_off_which_the_nearer_ten_wins_and_a_dead_heat_repeats() {
    let mut round = Round::new(Format::Match, [None; 2], Random::new(1));
    (0..30).for_each(|_| shoot(&mut round, 0));
    assert_eq!((round.sets.points, round.turns()), ([5, 5], 2));
    (0..2).for_each(|_| shoot(&mut round, 2));
    assert_eq!((round.sets.points, round.phase), ([5, 5], Phase::Aim));
    for _ in 0..2 {
        let right = [3, 1][round.archer];
        shoot(&mut round, right);
    }
    assert!(round.hits.iter().all(|hit| hit.score == 10));
    assert_eq!((round.sets.points, round.phase), ([5, 6], Phase::Over(0)));
}

#[test]
fn the_cpu_levels_average_what_they_should_at_seventy_metres() {
    let averages = Level::ALL.map(|level| {
        let mut scores = Vec::new();
        let mut seed = 0;
        while scores.len() < 2000 {
            seed += 1;
            let mut round = Round::new(Format::Match, [Some(level); 2], Random::new(seed));
            let mut cpu = Cpu::new(Random::new(!seed));
            while !matches!(round.phase, Phase::Over(_)) && scores.len() < 2000 {
                let command =
                    if round.phase == Phase::Aim { cpu.command(level, &round) } else { IDLE };
                if round.tick(&command) == Some(Event::Struck) {
                    scores.push(f32::from(round.hits.last().unwrap().score));
                }
            }
        }
        scores.iter().sum::<f32>() / 2000.0
    });
    println!("the CPU levels average {averages:?}");
    assert!(
        averages
            .iter()
            .zip([6.0, 7.5, 8.5, 9.4])
            .all(|(average, wanted)| (average - wanted).abs() <= 0.4)
    );
}

#[test]
fn a_volley_planned_by_the_solver_lands_both_arrows_together_in_the_ten() {
    let mut worst = 0;
    for seed in 0..100 {
        let mut round = Round::new(Format::Volley, [None; 2], Random::new(seed));
        round.tick(&Command { toggle_coach: true, ..IDLE });
        for _ in 0..3 {
            round.tick(&IDLE);
            round.sight = sight_for(&round.target, round.advice.unwrap().mark);
            round.tick(&Command { loose_ms: Some(STEADY_MS), ..IDLE });
            round.tick(&IDLE);
            let low = round.advice.unwrap();
            round.sight = sight_for(&round.target, low.mark);
            let draw_at_ms =
                ((round.arrows[0].lands_at - low.flight_seconds) * 1000.0) as u32 - STEADY_MS;
            assert!(draw_at_ms > round.time_ms + 1000, "there is no time to aim the second arrow");
            while round.phase == Phase::Aim {
                let held_ms = round.time_ms.checked_sub(draw_at_ms).map(|held_ms| held_ms + 17);
                let is_due = held_ms >= Some(STEADY_MS + 17);
                round.tick(&Command {
                    draw_ms: if is_due { None } else { held_ms },
                    loose_ms: is_due.then_some(STEADY_MS),
                    ..IDLE
                });
            }
            play_until(&mut round, Event::TurnEnded);
            worst = worst.max(round.hits.last().unwrap().timing.unwrap().0.abs());
        }
        assert_eq!(round.total(), 3 * (10 + 10 + 10), "seed {seed}: {:?}", round.hits);
    }
    println!("a planned volley's arrows land at most {worst} ms apart");
    assert!(worst <= 50);
}

#[test]
fn a_volley_left_unfinished_scores_its_first_arrow_and_moves_on() {
    let mut round = Round::new(Format::Volley, [None; 2], Random::new(1));
    shoot(&mut round, 0);
    assert_eq!((round.total(), round.turn), (10, 1));
}

#[test]
fn no_arrow_at_any_speed_passes_through_the_wall_or_the_targets_plane() {
    let mut random = Random::new(2);
    let mut stopped = 0;
    for case in 0..3000 {
        let format = SOLO[case % 3];
        let target = format.target(1, case / 3 % 3, &mut random);
        let mark =
            Vec2::new(random.around(112) as f32, random.around(78) as f32) * (1.0 / target.scale);
        let loft = if target.is_flat() { random.pick(&[Loft::Low, Loft::High]) } else { Loft::Low };
        let speed = random.pick(&[50.0, 50.0, 49.0, 45.0, 25.0]);
        let arrow = Arrow::loose(
            &target,
            format.wind(&mut random),
            Release { speed, ..release(mark, loft, 0.0) },
        )
        .unwrap();
        let path: Vec<Vec3> = (0..=2000)
            .map(|step| arrow.at(arrow.lands_at * step as f32 / 2000.0).position)
            .collect();
        assert!(path.iter().all(|point| point.y > target.floor() - 0.001
            && (target.is_flat() || point.x < target.distance + 0.001)));
        if let Some(wall_x) = target.wall_x() {
            let is_through = |pair: &[Vec3]| {
                pair[0].x <= wall_x + 0.001 && pair[1].x > wall_x + 0.001 && pair[0].y < WALL_HEIGHT
            };
            assert!(!path.windows(2).any(is_through), "case {case}");
            stopped += u32::from(arrow.strike == Strike::Wall);
        }
    }
    assert!(stopped > 100);
}

#[test]
fn the_sight_is_still_until_the_steady_moment_ends_and_then_strays_further_and_further() {
    let sway = Sway::new(&mut Random::new(1));
    let widest =
        |from: u32| (from..from + 400).map(|draw_ms| sway.at(draw_ms).length()).fold(0.0, f32::max);
    assert_eq!(widest(STEADY_UNTIL_MS - 399), 0.0);
    assert!(
        widest(STEADY_UNTIL_MS) > 3.0 && widest(STEADY_UNTIL_MS + 800) > widest(STEADY_UNTIL_MS)
    );
    assert!(sway.at(u32::MAX).length() < 52.0);
}

#[test]
fn the_coach_names_the_real_cause() {
    let cases = [
        (0, [0, 0], STEADY_MS, Cause::Clean),
        (30, [0, 0], STEADY_MS, Cause::Wind),
        (0, [0, 20], STEADY_MS, Cause::Aim),
        (0, [0, 0], 700, Cause::ShortDraw),
        (0, [0, 0], 200, Cause::ShortDraw),
        (0, [0, 0], 2300, Cause::Sway),
    ];
    for (across, sight, draw_ms, cause) in cases {
        let mut round = Round::new(Format::Match, [None; 2], Random::new(1));
        round.wind = Vec3::new(0.0, 0.0, across as f32 / 10.0);
        round.sight = sight;
        round.tick(&Command { toggle_coach: true, ..IDLE });
        round.tick(&Command { loose_ms: Some(draw_ms), ..IDLE });
        assert_eq!(round.lesson.unwrap().cause, cause);
    }
}

#[test]
fn a_moving_target_shot_at_where_it_is_now_is_missed_for_want_of_a_lead() {
    let mut round = Round::new(Format::Hunt, [None; 2], Random::new(1));
    round.wind = Vec3::ZERO;
    round.target.motion = Motion::Shuttle { reach: 1.5, period: 6.0, phase: 0.25 };
    round.sight = [0, 0];
    round.tick(&Command { toggle_coach: true, ..IDLE });
    round.tick(&Command { loose_ms: Some(STEADY_MS), ..IDLE });
    assert!(
        round.lesson.unwrap().cause == Cause::Lead && score(&round.target, &round.arrows[0]) < 5
    );
}
