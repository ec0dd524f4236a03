use lob_ballistics::*;

use crate::oracle::{distance, flat, launch};
use crate::worlds::*;

#[test]
fn quadratic_roots_keep_their_digits_at_any_scale() {
    let mut dice = Dice::new(31);
    for _ in 0..cases() {
        let small = dice.pick(&[-1.0, 1.0]) * 10f32.powf(dice.between(-6.0, -0.5));
        let large = dice.pick(&[-1.0, 1.0]) * 10f32.powf(dice.between(0.5, 6.0));
        let a = 10f32.powf(dice.between(-25.0, 25.0));
        let roots = quadratic_roots(a, -a * (small + large), a * small * large).unwrap();
        for (root, expected) in roots.into_iter().zip([small.min(large), small.max(large)]) {
            assert_near(root / expected, 1.0, 1e-6);
        }
    }
}

#[test]
fn degenerate_quadratics_have_the_roots_that_they_should() {
    assert_eq!(quadratic_roots(0.0, 2.0, -6.0), Some([3.0, 3.0]));
    assert_eq!(quadratic_roots(1.0, 0.0, 0.0), Some([0.0, 0.0]));
    assert_eq!(quadratic_roots(1.0, -4.0, 4.0), Some([2.0, 2.0]));
    assert_eq!(quadratic_roots(1.0, 0.0, -9.0), Some([-3.0, 3.0]));
    for [a, b, c] in [
        [1.0, 0.0, 1.0],
        [0.0, 0.0, 1.0],
        [0.0; 3],
        [f32::NAN, 1.0, 1.0],
        [1.0, f32::INFINITY, 1.0],
    ] {
        assert_eq!(quadratic_roots(a, b, c), None);
    }
}

#[test]
fn the_drag_free_landing_and_the_linear_flight_match_the_oracle() {
    let mut dice = Dice::new(32);
    for _ in 0..cases() {
        let angle = dice.angle();
        let speed = dice.between(200.0, 1200.0);
        let push = dice.between(-100.0, 100.0);
        let start = State { position: MUZZLE, velocity: Vec2::from_degrees(angle, speed) };
        let path =
            artillery(Drag::Push(push), 0.0).1.fly(flat(MUZZLE), launch(angle, 0.0, speed), 3.0);
        let (time, end) = drag_free_landing(start, 900.0, push, 100.0).unwrap().unwrap();
        let expected = path.first_time(&[], |[_, y, _]| y < 100.0).unwrap();
        assert_near(time, expected, 1e-5);
        assert!(distance(flat(end.position), path.at(expected)) < 0.005);

        let (air, forces) = artillery(Drag::Linear(10f32.powf(dice.between(-7.0, 1.0))), push);
        let expected = forces.fly(flat(MUZZLE), launch(angle, 0.0, speed), 1.5).at(1.5);
        assert!(distance(flat(air.exact(start, 1.5).unwrap().position), expected) < 0.005);
    }
    let thrown = State { position: Vec2::ZERO, velocity: Vec2::new(1.0, 10.0) };
    assert_eq!(drag_free_landing(thrown, 10.0, 0.0, 5.1), Ok(None));
}

#[test]
fn both_launch_angles_pass_through_the_point() {
    let mut dice = Dice::new(33);
    for _ in 0..cases() {
        let point = Vec2::new(dice.between(-1500.0, 1500.0), dice.between(-300.0, 500.0));
        let [x, y, _] = flat(point);
        let under_envelope = y < 450.0 - x * x / 1800.0;
        let angles = launch_angles(point, 900.0, 900.0).unwrap();
        assert_eq!(angles.is_some(), under_envelope);
        for angle in angles.into_iter().flatten() {
            let path = artillery(Drag::None, 0.0).1.fly([0.0; 3], launch(angle, 0.0, 900.0), 2.5);
            assert!(path.closest_approach(|_| [x, y, 0.0]) < 0.005, "{point:?} at {angle}");
        }
    }
    let [low, high] = launch_angles(Vec2::new(450.0, 0.0), 900.0, 900.0).unwrap().unwrap();
    assert_near(low, 15.0, 1e-4);
    assert_near(high, 75.0, 1e-4);
    assert_eq!(launch_angles(Vec2::new(0.0, 100.0), 900.0, 900.0), Ok(Some([90.0, 90.0])));
    assert_eq!(launch_angles(Vec2::ZERO, 900.0, 900.0), Ok(Some([0.0, 90.0])));
}

#[test]
fn a_press_carries_as_far_as_the_jump_that_it_launches() {
    let law = PressLaw::new(60.0).unwrap();
    let mut dice = Dice::new(34);
    for _ in 0..cases() {
        let gap = dice.between(90.0, 300.0);
        let rise = dice.between(-40.0, 40.0);
        let press = law.press_ms(gap, rise).unwrap().unwrap();
        assert_near(law.distance(press, rise).unwrap().unwrap(), gap.into(), 0.01);
        // With g = 900, 600 ms carries 100 px if the speed is half the press.
        let path = artillery(Drag::None, 0.0).1.fly([0.0; 3], launch(45.0, 0.0, press / 2.0), 1.5);
        assert!(path.closest_approach(|_| [gap.into(), rise.into(), 0.0]) < 0.01);
    }
    assert_eq!(law.press_ms(10.0, 6.0), Ok(None));
    assert_eq!(law.distance(600.0, 26.0), Ok(None));
    assert_eq!(law.press_ms(0.0, 0.0), Ok(Some(0.0)));
}
