//! Hop's rules, policies and calibration. `-- --nocapture` prints the figures.

mod behaviours;
mod courses;
mod perks;

use super::bot::Bot;
use super::calibration::{Calibration, LONG_MS};
use super::content::PlatformLook;
use super::policy::{Learner, PolicyState};
use super::rules::*;
use super::{HopLab, HopPolicy};
use crate::ballistics::Vec2;
use crate::random::Random;
use crate::soak;

const ROUND: Platform = Platform { gap: 100, ..Platform::FIRST };

#[test]
fn the_normal_table_matches_the_error_function() {
    for step in -600..=600 {
        let z = f64::from(step) / 100.0;
        assert!(
            (f64::from(cdf(z as f32)) - 0.5 * libm::erfc(-z / 2.0_f64.sqrt())).abs() < 4e-5,
            "{z}"
        );
    }
    assert!(((0..256).map(|bits| quantile(bits).powi(2)).sum::<f32>() / 256.0 - 1.0).abs() < 0.01);
}

#[test]
fn landings_score_by_band_and_perfects_by_how_many_came_before() {
    let mut stance = Stance::START;
    for (beyond, points) in
        [(0.0, 12), (5.9, 14), (-5.9, 16), (6.1, 5), (0.0, 12), (-14.9, 5), (15.1, 2), (29.9, 2)]
    {
        let line = JumpLine::new(&stance, ROUND);
        assert_eq!(
            stance.apply(&line, line.outcome(60.0 * (line.distance + beyond).sqrt())),
            Some(points)
        );
        assert!(
            (stance.offset.x - beyond).abs() < 0.01,
            "the next jump starts where this one landed"
        );
    }
    let line = JumpLine::new(&stance, ROUND);
    assert_eq!(stance.apply(&line, line.outcome(60.0 * (line.distance + 30.1).sqrt())), None);
}

#[test]
fn a_tiny_hop_scores_nothing_and_is_not_a_fall() {
    let mut stance = Stance { combo: 3, ..Stance::START };
    let line = JumpLine::new(&Stance::START, ROUND);
    assert_eq!(stance.apply(&line, line.outcome(300.0)), Some(0));
    assert_eq!(stance, Stance { offset: Vec2::new(25.0, 0.0), combo: 3, ..Stance::START });
    assert!(matches!(line.outcome(340.0), JumpOutcome::Fell(_)));
}

#[test]
fn a_square_holds_to_its_very_corner_where_a_round_platform_does_not() {
    // A diagonal approach, which heads straight for the far corner, 42.4 pixels past the centre.
    let stance = Stance { offset: Vec2::new(0.0, -100.0), ..Stance::START };
    for (look, beyond, lands) in
        [("dice", 42.0, true), ("dice", 43.0, false), ("cake", 31.0, false)]
    {
        let line = JumpLine::new(&stance, Platform { look: PlatformLook::named(look), ..ROUND });
        assert_eq!(
            matches!(line.outcome(line.press_ms(beyond)), JumpOutcome::Landed { .. }),
            lands
        );
    }
}

const GAMES: u32 = 20_000;

fn lab(policy: HopPolicy, fork: Fork, course: HopCourse, sigma: f32) -> HopLab {
    HopLab::new(policy, fork, course, sigma, 1).unwrap()
}

fn played(lab: &mut HopLab, games: u32) -> f64 {
    (0..games).map(|game| f64::from(lab.play(game))).sum::<f64>() / f64::from(games)
}

fn expected(lab: &mut HopLab, courses: u32) -> f64 {
    (0..courses).map(|game| f64::from(lab.expect(game).unwrap())).sum::<f64>() / f64::from(courses)
}

#[test]
fn on_the_plain_course_greedy_meets_the_reference_and_the_planner_beats_it_as_it_expects_to() {
    // The reference means are from an independent simulation of 200,000 games. At 5%, the mean of
    // 20,000 games has a standard error of 0.8%, so it takes more to tell 1.5% from luck.
    for (sigma, reference, games) in
        [(0.03, 511.6, GAMES), (0.04, 152.2, GAMES), (0.05, 60.9, 4 * GAMES)]
    {
        let [mut greedy, mut planner] = [HopPolicy::Greedy, HopPolicy::Planner]
            .map(|policy| lab(policy, Fork::Near, HopCourse::Plain, sigma));
        let greedy_mean = played(&mut greedy, GAMES);
        // A plan is slow to make, so in a sample the two are compared over fewer courses.
        let courses = soak::size(games / 10, 200);
        let greedy_due = expected(&mut greedy, games / 10);
        let planner_due = expected(&mut planner, courses);
        println!(
            "sigma {sigma}: greedy {greedy_mean:.1}, expected {greedy_due:.1}; planner expected {planner_due:.1}"
        );
        assert!(
            (greedy_mean / reference - 1.0).abs() <= 0.03
                && (greedy_due / reference - 1.0).abs() <= 0.01
        );
        assert!(planner_due >= 1.005 * expected(&mut greedy, courses));
        if soak::is_thorough() {
            let planner_mean = played(&mut planner, games);
            println!("sigma {sigma}: planner {planner_mean:.1}");
            assert!((planner_mean / planner_due - 1.0).abs() <= 0.015);
        }
    }
}

#[test]
fn on_the_fork_course_the_planner_beats_either_habit_and_the_learner_nearly_matches_it() {
    let games = soak::size(GAMES, 3000);
    let on_forks = |policy, fork| lab(policy, fork, HopCourse::Forks, 0.03);
    let [near, far] =
        [Fork::Near, Fork::Far].map(|fork| played(&mut on_forks(HopPolicy::Greedy, fork), games));
    let planner = played(&mut on_forks(HopPolicy::Planner, Fork::Near), games);
    let mut learner = on_forks(HopPolicy::Learned, Fork::Near);
    let untrained = played(&mut learner, games);
    (0..400_000).for_each(|_| learner.train());
    let trained = played(&mut learner, games);
    println!(
        "forks: greedy near {near:.1}, far {far:.1}; planner {planner:.1}; learner {untrained:.1} untrained, {trained:.1} trained"
    );
    assert!(
        planner >= 1.1 * near.max(far) && trained >= 0.95 * planner && untrained < 0.5 * planner
    );
}

#[test]
fn every_policy_decides_within_thirty_ticks() {
    let mut random = Random::new(2);
    let accuracy = Accuracy::unbiased(0.03);
    let mut learner = Learner::new(HopCourse::Forks, accuracy, random.fork());
    for policy in [HopPolicy::Greedy, HopPolicy::MonteCarlo, HopPolicy::Planner, HopPolicy::Learned]
    {
        let mut slowest = 0;
        for number in 0..60 {
            let course = if number % 2 == 0 {
                Course::new(CourseKind::Endless, &mut random)
            } else {
                Course::lab(HopCourse::Forks, &mut random)
            };
            let mut policy_state = PolicyState::new(policy, Fork::Far, accuracy, &mut random);
            let mut stance = Stance::START;
            while stance.index < 100 {
                let (ticks, choice) = (1..)
                    .find_map(|tick| {
                        Some((
                            tick,
                            policy_state.policy(Some(&mut learner)).think(&course, &stance)?,
                        ))
                    })
                    .unwrap();
                let line = JumpLine::new(&stance, course.step(stance.index).platform(choice.fork));
                stance.apply(&line, line.outcome(line.press_ms(choice.aim))).unwrap();
                slowest = slowest.max(ticks);
            }
        }
        println!("{policy:?} takes {slowest} ticks at most");
        assert!(slowest <= 30);
    }
}

#[test]
fn after_its_first_jump_a_planner_chooses_as_soon_as_it_lands() {
    let mut random = Random::new(4);
    for _ in 0..20 {
        let course = Course::lab(HopCourse::Forks, &mut random);
        let mut bot = Bot::new(HopPolicy::Planner, Accuracy::unbiased(0.0), 10, &mut random);
        let mut hopper = Hopper::new(&course);
        while hopper.stance.index < 40 {
            let has_landed = hopper.motion == HopperMotion::Standing && hopper.stance.index > 0;
            bot.drive(&mut hopper, &course, None);
            assert!(!has_landed || bot.choice.is_some(), "on platform {}", hopper.stance.index);
            hopper.tick(&course);
            assert_eq!(hopper.tally.falls, 0);
        }
    }
}

#[test]
fn a_planner_that_has_reached_the_flag_stays_there() {
    let mut random = Random::new(4);
    let course = Course::lab(HopCourse::Forks, &mut random);
    let mut bot = Bot::new(HopPolicy::Planner, Accuracy::unbiased(0.0), 10, &mut random);
    let mut hopper = Hopper::new(&course);
    hopper.stance.index = course.jumps();
    (0..200).for_each(|_| bot.drive(&mut hopper, &course, None));
    assert_eq!((bot.choice.is_some(), hopper.motion), (false, HopperMotion::Standing));
}

fn calibrated(accuracy: &Accuracy, jumps: u32, random: &mut Random) -> Calibration {
    let course = Course::new(CourseKind::Endless, random);
    let mut calibration = Calibration::NEW;
    for index in 0..jumps {
        let platform = Platform { height: 0, ..course.step(index).near };
        let ideal = JumpLine::new(&Stance::START, platform).press_ms(0.0);
        calibration.record(
            ideal,
            accuracy.press_ms(ideal, platform.axis, random.gaussian()),
            platform.axis,
        );
    }
    calibration
}

#[test]
fn fifty_jumps_recover_a_players_timing_nine_times_in_ten() {
    let mut random = Random::new(3);
    let is_recovered = |_: &u32| {
        let accuracy = Accuracy {
            gain: 0.96 + 0.08 * random.unit(),
            delay_ms: random.around(30) as f32,
            ..Accuracy::unbiased(0.03 + 0.01 * random.unit())
        };
        let found = calibrated(&accuracy, 50, &mut random).accuracy();
        (found.mean_ms(750.0) - accuracy.mean_ms(750.0)).abs() <= 10.0
            && (0..2).all(|axis| (found.spreads[axis] / accuracy.spreads[axis] - 1.0).abs() <= 0.25)
    };
    let recovered = (0..2000).filter(is_recovered).count();
    println!("recovered {recovered} of 2000");
    assert!(recovered >= 1800);
}

#[test]
fn the_screen_claims_a_habit_only_when_the_jumps_show_one() {
    let mut random = Random::new(4);
    let even = Accuracy::unbiased(0.035);
    assert_eq!(calibrated(&even, 11, &mut random).report, Calibration::NEW.report);
    for jumps in [12, 50, 1000] {
        let reports: Vec<_> =
            (0..400).map(|_| calibrated(&even, jumps, &mut random).report).collect();
        let false_claims = reports
            .iter()
            .filter(|report| report.lateness != [None; 2] || report.steadier.is_some())
            .count();
        let covered = reports
            .iter()
            .filter(|report| {
                report
                    .spread
                    .is_some_and(|(spread, uncertainty)| (spread - 35).abs() <= uncertainty)
            })
            .count();
        println!(
            "after {jumps} jumps: {false_claims} false claims in 400, and the spread within its stated range in {covered}"
        );
        assert!(false_claims <= 20 && covered >= 340);
    }
    let report = calibrated(
        &Accuracy { spreads: [0.05, 0.025], gain: 1.0 + 25.0 / LONG_MS, delay_ms: 0.0 },
        300,
        &mut random,
    )
    .report;
    assert!(
        report.lateness[1].is_some_and(|ms| (17..=33).contains(&ms)) && report.steadier == Some(1),
        "{report:?}"
    );
}
