use lob_ballistics::*;

use crate::oracle::{Ground, distance, flat, launch, solid};
use crate::worlds::*;

fn shot(drag: Drag, wind: f32, from: Vec2, angle: f32, speed: f32) -> Flight<Vec2> {
    Flight::new(artillery(drag, wind).0, from, Vec2::from_degrees(angle, speed)).unwrap()
}

#[test]
fn the_reference_shots_land_within_a_twentieth_of_a_pixel() {
    // From SciPy's DOP853 at a tolerance of 1e-12.
    let rows = [
        (40.0, 950.0, SHELL_DRAG, 35.0, [698.5129, 259.7621, 0.942063]),
        (41.0, 983.0, SHELL_DRAG, 35.0, [742.9457, 246.2574, 1.039954]),
        (140.0, 950.0, SHELL_DRAG, 35.0, [-322.4263, 194.9265, 1.099981]),
        (60.0, 700.0, SHELL_DRAG, -100.0, [454.3725, 220.6996, 1.082481]),
        (45.0, 900.0, Drag::Linear(0.8), 35.0, [660.8805, 253.7409, 1.039590]),
        (45.0, 900.0, Drag::None, 0.0, [1163.9135, 111.5477, 1.514644]),
    ];
    for (angle, speed, drag, wind, [x, y, time]) in rows {
        let flight = shot(drag, wind, MUZZLE, angle, speed);
        let ways = [
            Ok(flight),
            flight.step(1.0 / 12.0),
            flight.method(Method::Rk45),
            flight.method(Method::Exact),
        ];
        for way in ways.into_iter().flatten() {
            let landing = way.land(&SAMPLE.terrain()).unwrap();
            assert_eq!(landing.outcome, Outcome::Landed);
            assert!(
                distance(flat(landing.state.position), [x, y, 0.0]) < 0.05,
                "{way:?}: {landing:?}"
            );
            assert_near(landing.time, time, 1e-4);
        }
    }
}

#[test]
fn the_baseball_is_right_to_a_millimetre() {
    let air = Air::new(9.81, Drag::Quadratic(0.006_131_25), Vec2::ZERO).unwrap();
    let flight = Flight::new(air, Vec2::ZERO, Vec2::from_degrees(45.0, 40.0)).unwrap();
    for way in [Ok(flight), flight.method(Method::Rk45), flight.step(1e-4)] {
        let way = way.unwrap();
        let landing = way.land(&Terrain::LEVEL).unwrap();
        assert_near(landing.state.position.x, 96.067164, 1e-3);
        assert_near(landing.time, 4.912231, 1e-4);
        let heights = way
            .trace(&Terrain::LEVEL)
            .flat_map(|arc| (0..64).map(move |i| arc.at(i as f32 / 64.0).position.y));
        assert_near(heights.fold(0.0, f32::max), 29.808534, 1e-3);
    }
}

#[test]
fn any_shot_lands_where_the_oracle_says() {
    let mut dice = Dice::new(1);
    let mut errors = Vec::new();
    for _ in 0..cases() {
        let push = Drag::Push(dice.between(-200.0, 200.0));
        let drag = dice.pick(&[SHELL_DRAG, SHELL_DRAG, Drag::Linear(0.8), Drag::None, push]);
        let from = SAMPLE.surface(dice.between(-600.0, 3100.0));
        let wind = dice.between(-100.0, 100.0);
        let angle = dice.angle();
        let speed = dice.between(200.0, 1200.0);
        let path = artillery(drag, wind).1.fly(flat(from), launch(angle, 0.0, speed), 3.5);
        let (expected, _) = path.landing(&SAMPLE).unwrap();
        let flight = shot(drag, wind, from, angle, speed);
        for way in [Method::Rk4, Method::Rk45, Method::Exact]
            .into_iter()
            .flat_map(|method| flight.method(method))
        {
            let landing = way.land(&SAMPLE.terrain()).unwrap();
            let error = distance(flat(landing.state.position), expected);
            assert!(error < 0.05, "{way:?} landed at {landing:?}, not {expected:?}");
            errors.push(error);
        }
    }
    summary("landing error, px", &errors);
}

#[test]
fn an_arrow_crosses_a_plane_where_the_oracle_says_even_in_tiny_steps() {
    let mut dice = Dice::new(2);
    for case in 0..cases() {
        let (air, forces) = archery(dice.wind(10.0));
        let elevation = dice.between(2.0, 85.0);
        let azimuth = dice.between(-10.0, 10.0);
        let from = Vec3::new(0.0, 1.5, 0.0);
        let path = forces.fly(solid(from), launch(elevation, azimuth, 50.0), 10.0);
        let expected = path.at(path.first_time(&[], |[_, y, _]| y < 0.0).unwrap());
        let flight = Flight::new(air, from, Vec3::from_degrees(elevation, azimuth, 50.0)).unwrap();
        let flight = if case % 10 == 0 { flight.step(1e-3).unwrap() } else { flight };
        let landing =
            flight.land(&Plane::new(Vec3::ZERO, Vec3::new(0.0, 2.0, 0.0)).unwrap()).unwrap();
        assert!(distance(solid(landing.state.position), expected) < 1e-3, "{flight:?}");
    }
}

/// The root mean square landing error on level ground, for each of these steps.
fn landing_errors(method: Method, steps: [f32; 3]) -> [f64; 3] {
    let mut dice = Dice::new(3);
    let mut squares = [0.0; 3];
    for _ in 0..cases() {
        let elevation = dice.between(25.0, 60.0);
        let angle = dice.pick(&[elevation, 180.0 - elevation]);
        let wind = dice.between(-100.0, 100.0);
        let speed = dice.between(700.0, 1200.0);
        let path = artillery(SHELL_DRAG, wind).1.fly([0.0; 3], launch(angle, 0.0, speed), 2.5);
        let expected = path.at(path.first_time(&[], |[_, y, _]| y < 0.0).unwrap());
        for (sum, step) in squares.iter_mut().zip(steps) {
            let flight = shot(SHELL_DRAG, wind, Vec2::ZERO, angle, speed).method(method).unwrap();
            let landing = flight.step(step).unwrap().land(&Terrain::LEVEL).unwrap();
            *sum += distance(flat(landing.state.position), expected).powi(2);
        }
    }
    let errors = squares.map(|sum| (sum / cases() as f64).sqrt());
    println!("{method:?} landing error at steps of {steps:?}: {errors:?}");
    errors
}

#[test]
fn halving_the_step_divides_the_error_by_sixteen_for_rk4_and_by_two_for_euler() {
    for errors in landing_errors(Method::Rk4, [0.2, 0.1, 0.05]).windows(2) {
        assert!((13.0..20.0).contains(&(errors[0] / errors[1])), "{errors:?}");
    }
    for errors in landing_errors(Method::Euler, [0.02, 0.01, 0.005]).windows(2) {
        assert!((1.9..2.1).contains(&(errors[0] / errors[1])), "{errors:?}");
    }
}

#[test]
fn vanishing_drag_meets_the_closed_form() {
    let mut dice = Dice::new(4);
    for _ in 0..cases() {
        let wind = dice.between(-100.0, 100.0);
        let angle = dice.angle();
        let speed = dice.between(200.0, 1200.0);
        let range = f64::from(speed).powi(2) * (2.0 * f64::from(angle)).to_radians().sin() / 900.0;
        for k in [1e-6, 1e-8, 1e-12, 1e-38] {
            for drag in [Drag::Quadratic(k), Drag::Linear(k)] {
                let landing =
                    shot(drag, wind, Vec2::ZERO, angle, speed).land(&Terrain::LEVEL).unwrap();
                // Drag takes off at most about k times the square of the path's length.
                assert_near(
                    landing.state.position.x,
                    range,
                    0.005 + f64::from(k) * 2000.0 * 2000.0,
                );
            }
        }
    }
}

#[test]
fn mirrored_shots_mirror_exactly() {
    let flip = |v: Vec2| Vec2::new(-v.x, v.y);
    let points: Vec<Vec2> = SAMPLE.points.iter().rev().copied().map(flip).collect();
    let hills = [Hill { centre: flip(SAMPLE.hills[0].centre), ..SAMPLE.hills[0] }];
    let mirror = Terrain::new(&points, &hills).unwrap();
    let mut dice = Dice::new(5);
    for _ in 0..cases() {
        let from = SAMPLE.surface(dice.between(-600.0, 3100.0));
        let angle = (dice.angle() * 1024.0).round() / 1024.0;
        let wind = dice.between(-100.0, 100.0);
        let speed = dice.between(200.0, 1200.0);
        let one = shot(SHELL_DRAG, wind, from, angle, speed).land(&SAMPLE.terrain()).unwrap();
        let other =
            shot(SHELL_DRAG, -wind, flip(from), 180.0 - angle, speed).land(&mirror).unwrap();
        assert_eq!((one.state.position, one.time), (flip(other.state.position), other.time));
    }
}

#[test]
fn a_shot_a_tenth_of_a_pixel_under_a_ridge_hits_it_and_one_as_far_over_clears_it() {
    let mut dice = Dice::new(6);
    for _ in 0..cases() {
        let elevation = dice.between(10.0, 70.0);
        let angle = dice.pick(&[elevation, 180.0 - elevation]);
        let wind = dice.between(-100.0, 100.0);
        let speed = dice.between(500.0, 1200.0);
        let path = artillery(SHELL_DRAG, wind).1.fly([0.0; 3], launch(angle, 0.0, speed), 2.5);
        let time =
            path.first_time(&[], |[_, y, _]| y < 0.0).unwrap() * f64::from(dice.between(0.2, 0.8));
        let [x, y, _] = path.at(time).map(|part| part as f32);
        let half_width = dice.pick(&[0.05, 0.5, 1.0]);
        let flight = shot(SHELL_DRAG, wind, Vec2::ZERO, angle, speed);
        for (above, stopped) in [(0.1, true), (-0.1, false)] {
            let ridge = [
                Vec2::new(x - half_width, 0.0),
                Vec2::new(x, y + above),
                Vec2::new(x + half_width, 0.0),
            ];
            let terrain = Terrain::new(&ridge, &[]).unwrap();
            for way in [Ok(flight), flight.step(1.0 / 12.0), flight.method(Method::Rk45)] {
                let landing = way.unwrap().land(&terrain).unwrap().state.position;
                assert_eq!(
                    (landing.x - x).abs() <= half_width,
                    stopped,
                    "{way:?} over {ridge:?}: {landing:?}"
                );
            }
        }
    }
}

#[test]
fn a_shot_that_clips_a_round_hill_by_a_tenth_of_a_pixel_hits_it() {
    let mut dice = Dice::new(7);
    for _ in 0..cases() {
        let angle = dice.between(30.0, 60.0);
        let speed = dice.between(700.0, 1200.0);
        let path = artillery(SHELL_DRAG, 0.0).1.fly([0.0; 3], launch(angle, 0.0, speed), 2.5);
        let time = f64::from(dice.between(0.3, 0.6));
        let [x, y, _] = path.at(time);
        let [next_x, next_y, _] = path.at(time + 1e-3);
        let along = Vec2::new((next_x - x) as f32, (next_y - y) as f32);
        let radius = dice.between(2.0, 60.0);
        for (deeper, stopped) in [(0.1, true), (-0.1, false)] {
            let down = Vec2::new(along.y, -along.x) * ((radius - deeper) / along.length());
            let hills = [Hill { centre: Vec2::new(x as f32, y as f32) + down, radius }];
            let terrain = Ground { points: &[Vec2::ZERO], hills: &hills }.terrain();
            let flight = shot(SHELL_DRAG, 0.0, Vec2::ZERO, angle, speed).step(1.0 / 12.0).unwrap();
            assert_eq!(
                flight.land(&terrain).unwrap().state.position.y > 1.0,
                stopped,
                "{flight:?} {hills:?}"
            );
        }
    }
}

#[test]
fn a_flat_shot_stops_at_a_hills_wall_from_either_side() {
    for (x, angle, wall) in [(1250.0, 20.0, 1380.0), (1750.0, 160.0, 1620.0)] {
        let landing =
            shot(SHELL_DRAG, 0.0, SAMPLE.surface(x), angle, 900.0).land(&SAMPLE.terrain()).unwrap();
        assert_near(landing.state.position.x, wall, 0.01);
        assert!((130.0..200.0).contains(&landing.state.position.y));
    }
}

#[test]
fn a_flight_that_is_cut_short_has_not_landed() {
    let landing = shot(Drag::None, 0.0, Vec2::ZERO, 90.0, 900.0)
        .until(0.5)
        .unwrap()
        .land(&Terrain::LEVEL)
        .unwrap();
    assert_eq!((landing.outcome, landing.time), (Outcome::TimedOut, 0.5));
    assert_near(landing.state.position.y, 337.5, 1e-3);

    let fall = shot(Drag::None, 0.0, Vec2::ZERO, 0.0, 0.0).land(&()).unwrap();
    assert_eq!(fall.outcome, Outcome::OutOfBounds);
    assert_near(fall.time, 10.0 / 3.0, 1e-4);

    let away = shot(Drag::None, 0.0, Vec2::ZERO, 135.0, 9000.0).land(&Terrain::LEVEL).unwrap();
    assert_eq!(away.outcome, Outcome::OutOfBounds);
    assert_near(away.state.position.x, -20_000.0, 0.01);
}

#[test]
fn a_trace_is_unbroken_and_ends_at_the_landing() {
    let flight = shot(SHELL_DRAG, 35.0, MUZZLE, 40.0, 950.0);
    let terrain = SAMPLE.terrain();
    let arcs: heapless::Vec<Arc<Vec2>, 64> = flight.trace(&terrain).collect();
    assert_eq!(arcs[0].start().position, MUZZLE);
    for pair in arcs.windows(2) {
        assert!((pair[0].end().position - pair[1].start().position).length() < 1e-3);
    }
    let landing = flight.land(&terrain).unwrap();
    assert_eq!(arcs.last().unwrap().end(), landing.state);
    assert_eq!(landing.evaluations as usize, 4 * arcs.len());
}

#[test]
fn the_longest_steps_allowed_settle_at_the_terminal_speed() {
    let mut dice = Dice::new(8);
    // The terminal speed is the root of 9 / 0.01, and drag reshapes a fall at 0.3 a second.
    let air = Air::new(9.0, Drag::Quadratic(0.01), Vec2::ZERO).unwrap();
    for _ in 0..cases() {
        let speed = dice.scale(1.0, 300.0);
        let step = dice.between(0.4, 0.6) / (0.01 * speed).max(0.3);
        let launch = Vec2::from_degrees(dice.between(-90.0, 90.0), speed);
        let flight = Flight::new(air, Vec2::ZERO, launch).unwrap().step(step).unwrap();
        for arc in flight.trace(&()) {
            assert!(arc.end().velocity.length() < 1.001 * speed.max(30.0), "{flight:?}");
        }
        assert_near(flight.land(&()).unwrap().state.velocity.y, -30.0, 0.001);
    }
}

#[test]
fn the_bounds_are_measured_from_the_start_wherever_that_is() {
    for x in [0.0, -60.0, 60.0, 99.5, -5000.0] {
        for (angle, expected) in [(0.0, x + 100.0), (180.0, x - 100.0)] {
            let flight = shot(Drag::None, 0.0, Vec2::new(x, 0.0), angle, 900.0);
            let landing = flight.bounds(100.0).unwrap().step(0.001).unwrap().land(&()).unwrap();
            assert_eq!(landing.outcome, Outcome::OutOfBounds);
            assert_near(landing.state.position.x, expected.into(), 0.01);
        }
    }
}
