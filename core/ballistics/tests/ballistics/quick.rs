//! A second oracle, for tens of thousands of flights at any scale: RK4 in `f64`, in steps far shorter
//! than the library's. It has the first oracle's forces, and is tested against it.

use lob_ballistics::Drag;

use crate::oracle::{Forces, Ground, Point, distance};
use crate::worlds::*;

/// A step's share of the time in which drag changes the flight.
const SHARE: f64 = 0.015;
const FEWEST_STEPS: f64 = 100.0;

pub fn plus(a: Point, b: Point, factor: f64) -> Point {
    [a[0] + b[0] * factor, a[1] + b[1] * factor, a[2] + b[2] * factor]
}

#[derive(Clone, Copy)]
struct Knot {
    time: f64,
    position: Point,
    velocity: Point,
}

pub struct Track(Vec<Knot>);

impl Forces {
    pub fn track(self, from: Point, velocity: Point, seconds: f64) -> Track {
        let mut knot = Knot { time: 0.0, position: from, velocity };
        let mut knots = vec![knot];
        while knot.time < seconds {
            let Knot { time, position, velocity: v1 } = knot;
            let h = (SHARE / self.rate(v1)).min(seconds / FEWEST_STEPS);
            let a1 = self.acceleration(v1);
            let v2 = plus(v1, a1, 0.5 * h);
            let a2 = self.acceleration(v2);
            let v3 = plus(v1, a2, 0.5 * h);
            let a3 = self.acceleration(v3);
            let v4 = plus(v1, a3, h);
            let a4 = self.acceleration(v4);
            let weigh = |a, b, c, d| plus(plus(a, d, 1.0), plus(b, c, 1.0), 2.0);
            knot = Knot {
                time: time + h,
                position: plus(position, weigh(v1, v2, v3, v4), h / 6.0),
                velocity: plus(v1, weigh(a1, a2, a3, a4), h / 6.0),
            };
            knots.push(knot);
        }
        Track(knots)
    }
}

impl Track {
    pub fn at(&self, time: f64) -> Point {
        let index = self.0.partition_point(|knot| knot.time <= time).clamp(1, self.0.len() - 1);
        let [a, b] = [self.0[index - 1], self.0[index]];
        let h = b.time - a.time;
        let s = (time - a.time) / h;
        let line = plus(a.position, plus(b.position, a.position, -1.0), s * s * (3.0 - 2.0 * s));
        plus(plus(line, a.velocity, h * s * (1.0 - s).powi(2)), b.velocity, h * s * s * (s - 1.0))
    }

    /// The length of the path up to a time.
    pub fn length(&self, until: f64) -> f64 {
        let place = |step: u32| self.at(until * f64::from(step) / 16.0);
        (0..16).map(|step| distance(place(step), place(step + 1))).sum()
    }

    /// The moment between two times at which `holds` becomes true.
    fn bisect(&self, mut before: f64, mut after: f64, holds: impl Fn(Point) -> bool) -> f64 {
        for _ in 0..32 {
            let middle = 0.5 * (before + after);
            if holds(self.at(middle)) {
                after = middle;
            } else {
                before = middle;
            }
        }
        after
    }

    /// When it first meets the ground. It looks at every step's end, and over every corner.
    pub fn landing(&self, ground: &Ground) -> Option<f64> {
        let is_under = |[x, y, _]: Point| y < ground.height(x);
        self.0.windows(2).find_map(|ends| {
            let mut inside = is_under(ends[1].position).then_some(ends[1].time);
            for corner in ground.points {
                let is_past = |[x, _, _]: Point| {
                    (x < corner.x.into()) != (ends[0].position[0] < corner.x.into())
                };
                if is_past(ends[1].position) {
                    let time = self.bisect(ends[0].time, ends[1].time, is_past);
                    if is_under(self.at(time)) && inside.is_none_or(|other| time < other) {
                        inside = Some(time);
                    }
                }
            }
            Some(self.bisect(ends[0].time, inside?, is_under))
        })
    }

    /// The least distance from a target between two times that are close together.
    pub fn nearest(&self, mut from: f64, mut to: f64, target: impl Fn(f64) -> Point) -> f64 {
        let gap = |time| distance(self.at(time), target(time));
        for _ in 0..40 {
            let third = (to - from) / 3.0;
            if gap(from + third) < gap(to - third) {
                to -= third;
            } else {
                from += third;
            }
        }
        gap(from)
    }
}

#[test]
fn the_quick_oracle_agrees_with_dop853_in_thin_air_and_thick() {
    let mut dice = Dice::new(50);
    for _ in 0..100 {
        let k = dice.scale(1e-4, 1.0);
        let drag = dice.pick(&[Drag::Quadratic(k), Drag::Linear(10.0 * k), Drag::Push(3.0)]);
        let forces = Forces { gravity: 9.8, drag, wind: crate::oracle::solid(dice.wind(20.0)) };
        let launch = crate::oracle::launch(dice.between(-90.0, 90.0), 0.0, dice.scale(5.0, 500.0));
        let time = dice.pick(&[0.5, 2.0, 6.0]);
        let track = forces.track([0.0; 3], launch, time);
        let apart = distance(track.at(time), forces.fly([0.0; 3], launch, time).at(time));
        assert!(apart < 3e-8 * track.length(time), "{drag:?} {launch:?}: {apart}");
    }
}
