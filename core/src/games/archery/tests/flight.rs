//! The arrow's path, the sight's setting and the coach.

use super::*;
use crate::ballistics::{Vec3, Vector};
use crate::games::archery::content::AxisMotion;
use crate::games::{GameId, stages};

fn ring(field: &Field, arrow: &Arrow) -> u8 {
    arrow.nearest.map_or(0, |nearest| field.things[0].ring(nearest.offset))
}

/// An independent integrator: the midpoint rule in `f64` at a step of 0.2 ms, with its own forces.
/// Returns the position and time at `x`.
pub fn fly_finely(field: &Field, velocity: Vec3, time: f32, x: f32) -> (Vec3, f32) {
    const STEP: f64 = 0.0002;
    let narrow = |state: [f64; 6]| Vec3::new(state[0] as f32, state[1] as f32, state[2] as f32);
    let slope = |state: [f64; 6], time: f64| {
        let wind = field.wind.at(narrow(state), time as f32);
        let air = [state[3] - f64::from(wind.x), state[4], state[5] - f64::from(wind.z)];
        let drag =
            f64::from(field.lane.drag) * air.iter().map(|part| part * part).sum::<f64>().sqrt();
        [state[3], state[4], state[5], -drag * air[0], -drag * air[1] - 9.8, -drag * air[2]]
    };
    let moved = |state: [f64; 6], slope: [f64; 6], by: f64| {
        std::array::from_fn(|part| state[part] + slope[part] * by)
    };
    let mut state = [0.0, 1.5, 0.0, velocity.x, velocity.y, velocity.z].map(f64::from);
    let mut time = f64::from(time);
    while state[0] < x.into() {
        let halfway = moved(state, slope(state, time), STEP / 2.0);
        state = moved(state, slope(halfway, time + STEP / 2.0), STEP);
        time += STEP;
    }
    (narrow(state), time as f32)
}

#[test]
fn the_coachs_shot_hits_in_every_wave_of_the_tour_by_an_independent_integrator() {
    let mut random = Random::new(1);
    let mut worst = 0.0_f32;
    for stage in stages::all_of(GameId::Archery) {
        let content = stage.archery().unwrap();
        for wave in 0..content.waves.len() {
            let mut field = stage_field(content, wave, &ArrowTraits::PLAIN, random.fork());
            for _ in 0..6 {
                field.advance(random.between(300, 900) as u32, |_| {});
                let advice = advise(&field, 0, Loft::Low, field.time());
                let draw = field.things[0].draw;
                let velocity = field.lane.clean_launch(advice.sight, Loft::Low, draw).unwrap();
                let (position, time) =
                    fly_finely(&field, velocity, field.time(), field.things[0].home().x);
                let off = field.lane.levelled(position) - field.things[0].position(time);
                worst = worst.max(Vec2::new(off.y, off.z).length() / field.lane.metres_per_pixel());
            }
        }
    }
    println!("the coach is out by {worst} pixels at most");
    assert!(worst < 0.5, "{worst}");
}

#[test]
fn an_arrow_loosed_at_the_coachs_mark_scores_ten_at_every_face_in_every_wind() {
    let mut random = Random::new(1);
    for case in 0..1500 {
        let format = [ArcheryFormat::Range, ArcheryFormat::Volley][case % 2];
        let mut round = ArcheryRound::new(format, None, [None; 2], 0);
        round.field = format.field(case / 2 % format.ends().unwrap(), case % 3, random.fork());
        round.field.advance(random.between(0, 6000) as u32, |_| {});
        point_at(&mut round, 0);
        let arrow = loose(&round.field, round.sight.pixels(), round.loft(), round.field.time());
        assert_eq!(ring(&round.field, &arrow), 10, "case {case}: {:?}", arrow.nearest);
    }
}

#[test]
fn in_a_calm_the_arrow_goes_where_the_sight_points_and_a_crosswind_of_three_costs_three_rings_at_seventy()
 {
    let score = |end, across| {
        let field = face_field(end, across);
        ring(&field, &loose(&field, field.lane.sight_on(field.things[0].home()), Loft::Low, 0.0))
    };
    assert_eq!([0, 1, 2, 3, 4].map(|end| score(end, 0.0)), [10; 5]);
    assert!(score(3, 3.0) <= 7 && score(3, -3.0) <= 7);
}

#[test]
fn the_drift_matches_the_reference_flight() {
    // At 80 m, SciPy's DOP853 aims 0.419239 degrees into a crosswind of 3 m/s.
    let lane = Lane::new(LaneKind::Open, 80.0, 0.0, 0.002_756_25, 1.0);
    let field = Field::new(lane, steady(3.0), &[put("face", [0.0, 1.2, 0.0])], false);
    let velocity =
        lane.clean_launch(advise(&field, 0, Loft::Low, 0.0).sight, Loft::Low, Draw::Full).unwrap();
    assert!(
        (velocity.azimuth() + 0.419_239).abs() < 0.002
            && (velocity.elevation() - 10.506_08).abs() < 0.002
    );
}

#[test]
fn an_arrow_flies_high_down_a_slope_and_in_thin_air() {
    let high_by = |rise: f32, venue: &str| {
        let props = &[put("face", [0.0, 1.5, 0.0])];
        let wave = Wave { distance: 40.0, rise, wind: [0.0; 2], gust: 0.0, props };
        let field = wave_field(&wave, Venue::named(venue), &ArrowTraits::PLAIN, Random::new(0));
        loose(&field, Vec2::ZERO, Loft::Low, 0.0).nearest.unwrap().offset.y
    };
    println!(
        "high by {:?} m",
        [high_by(-18.0, "canyon"), high_by(18.0, "canyon"), high_by(0.0, "summit")]
    );
    assert!(high_by(0.0, "canyon").abs() < 0.01);
    assert!(high_by(-18.0, "canyon") > 0.3 && high_by(0.0, "summit") > 0.25);
}

#[test]
fn every_gust_is_announced_two_seconds_before_it_is_felt_and_comes_from_upwind() {
    let mut wind = ArcheryWind::new([0.0; 2], 8.0, 30.0, Random::new(3));
    let at =
        |wind: &ArcheryWind, right: f32, time: f32| wind.at(Vec3::new(30.0, 1.5, right), time).z;
    let mut gusts = 0;
    let mut announced: Option<(f32, f32)> = None;
    for tick in 0..60 * 200 {
        let time = tick as f32 / 60.0;
        wind.advance(time);
        announced = announced.or(wind.coming(time).map(|gust| (time, gust.speed)));
        if at(&wind, 0.0, time) != 0.0 && at(&wind, 0.0, time - 1.0 / 60.0) == 0.0 {
            let (since, speed) = announced.take().unwrap();
            assert!(time - since >= 2.0 || gusts == 0, "{time}");
            assert!(
                at(&wind, -2.0 * speed.signum(), time) == speed
                    && at(&wind, 2.0 * speed.signum(), time) == 0.0
            );
            gusts += 1;
        }
    }
    assert!(gusts > 25);
}

#[test]
fn an_arrow_that_touches_a_line_takes_the_higher_score() {
    for (end, ring) in [(0, 0.02), (1, 0.04), (2, 0.04), (3, 0.061), (4, 0.061)] {
        let face = face_field(end, 0.0).things[0];
        assert_eq!(face.ring(Vec2::ZERO), 10);
        for line in 1..=10_u8 {
            // The shaft is 6 mm thick.
            let touching = ring * f32::from(line) + 0.003;
            for direction in [Vec2::new(1.0, 0.0), Vec2::new(-0.6, -0.8)] {
                assert_eq!(face.ring(direction * touching), 11 - line);
                assert_eq!(face.ring(direction * (touching + 0.0001)), 10 - line);
            }
        }
    }
}

#[test]
fn no_arrow_at_any_speed_passes_through_the_wall_or_the_ground() {
    let mut random = Random::new(2);
    let mut stopped = 0;
    for case in 0..1500 {
        let field = [ArcheryFormat::Range, ArcheryFormat::Hunt, ArcheryFormat::Volley][case % 3]
            .field(1, case / 3 % 3, random.fork());
        let sight = Vec2::new(random.around(114) as f32, random.between(-96, 78) as f32);
        let loft =
            if field.lane.is_lob() { random.pick(&[Loft::Low, Loft::High]) } else { Loft::Low };
        let release = field.lane.release(random.pick(&[900, 900, 820, 600, 300, 1500]));
        let velocity = field.lane.launch(sight, loft, release).unwrap();
        let arrow = Arrow::loose(&field, velocity, 0.0);
        let path: Vec<Vec3> = (0..=2000)
            .map(|step| arrow.at(arrow.lands_at * step as f32 / 2000.0).position)
            .collect();
        assert!(path.iter().all(|point| point.y > -0.001));
        if let Some(wall_x) = field.lane.wall_x() {
            let is_through = |pair: &[Vec3]| {
                pair[0].x <= wall_x + 0.001 && pair[1].x > wall_x + 0.001 && pair[0].y < WALL_HEIGHT
            };
            assert!(!path.windows(2).any(is_through), "case {case}");
            stopped += u32::from(arrow.stop == Stop::Wall);
        }
    }
    assert!(stopped > 50);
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
fn the_quick_sine_is_good_to_two_thousandths() {
    for step in -3000..3000 {
        let turns = step as f32 / 997.0;
        assert!((sine(turns) - (std::f32::consts::TAU * turns).sin()).abs() < 0.002);
    }
}

#[test]
fn the_coach_names_the_real_cause() {
    let cases = [
        (0.0, 0.0, 0.0, STEADY_MS, Cause::Clean),
        (3.0, 0.0, 0.0, STEADY_MS, Cause::Wind),
        (0.0, 7.0, 0.0, STEADY_MS, Cause::Aim),
        (0.0, 0.0, 0.0, 780, Cause::Early),
        (0.0, 0.0, 0.0, 300, Cause::Early),
        (0.0, 0.0, 0.0, 1050, Cause::Late),
        (0.0, 0.0, 0.0, 2400, Cause::Late),
        (0.0, 0.0, 0.3, STEADY_MS, Cause::Lead),
    ];
    for (across, too_high, speed, draw_ms, cause) in cases {
        let mut round = ArcheryRound::new(ArcheryFormat::Match, None, [None; 2], 1);
        round.field = face_field(3, across);
        round.field.things[0].prop.path[1] = AxisMotion::thrown(speed, 0.0);
        let face = round.field.lane.sight_on(round.field.things[0].home());
        point(&mut round, face + Vec2::new(0.0, too_high));
        round.tick(&ArcheryCommand { toggle_coach: true, ..IDLE });
        round.tick(&ArcheryCommand { loose_ms: Some(draw_ms), ..IDLE });
        assert_eq!(round.lesson.unwrap().cause, cause);
    }
}
