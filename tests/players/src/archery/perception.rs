//! What a scripted player can tell from the screen: whole pixels, a moment late.

use std::f64::consts::TAU;

use lob_core::inspect::Random;
use lob_core::inspect::archery::{AxisMotion, FOCAL, Field, HAND, Prop, ThingKind, ThingState};

/// A moving thing must be observed this many times before its path can be estimated.
const MIN_OBSERVATIONS: usize = 14;
const MAX_OBSERVATIONS: usize = 120;
/// The standard deviation of a coming gust that is judged from the flags, as a share of it.
const FLAG_ERROR: f32 = 0.15;

/// What the player has seen of a field, and how it misjudges the next gust.
#[derive(Default)]
pub struct Perception {
    /// For each thing: when it was seen, and at which pixel.
    observations: Vec<Vec<(f32, [f32; 2])>>,
    time: f32,
    /// A standard normal error in judging the gusts, for this shot.
    gust_error: f32,
}

impl Perception {
    /// Records where each visible thing is now.
    pub fn observe(&mut self, field: &Field) {
        let time = field.time();
        if time < self.time || self.observations.len() != field.things.len() {
            self.observations = vec![Vec::new(); field.things.len()];
        }
        self.time = time;
        for (thing, observations) in field.things.iter().zip(&mut self.observations) {
            let sight = field.lane.sight_on(thing.position(time));
            if thing.is_present(time) && field.is_visible(thing) && sight.x.abs() < 126.0 {
                observations.push((time, [sight.x.round(), sight.y.round()]));
            }
        }
    }

    /// Draws a new error, so that each arrow is misjudged in its own way.
    pub fn reroll_errors(&mut self, random: &mut Random) {
        self.gust_error = random.gaussian();
    }

    /// The field as the player believes it to be. A thing that has not been seen never appears in
    /// it.
    pub fn believed_field(&self, field: &Field, reaction_ms: u32) -> Field {
        let seen_by = field.time() - reaction_ms as f32 * 0.001;
        let mut belief = field.clone();
        // The sight's dot shows the steady wind and the drop exactly, but not a gust to come.
        for gust in &mut belief.wind.gusts {
            gust.speed *=
                if gust.is_in_view(seen_by) { 1.0 + FLAG_ERROR * self.gust_error } else { 0.0 };
        }
        for (thing, observations) in belief.things.iter_mut().zip(&self.observations) {
            let observations =
                &observations[..observations.partition_point(|seen| seen.0 <= seen_by)];
            let observations = &observations[observations.len().saturating_sub(MAX_OBSERVATIONS)..];
            let is_still = observations.len() >= 4
                && observations.iter().all(|seen| seen.1 == observations[0].1);
            if thing.state != ThingState::Standing {
                continue;
            }
            if !field.is_visible(thing) || !(is_still || observations.len() >= MIN_OBSERVATIONS) {
                thing.prop.from = Prop::FOR_EVER;
                continue;
            }
            // Only a still thing shows how long it has left.
            if thing.is_moving() {
                thing.prop.until = Prop::FOR_EVER;
            }
            // Only a windmill's position is estimated: its sails turn at a steady, visible rate.
            let metres = thing.prop.home[0] / FOCAL;
            let [(right, across), (up, rise)] = [0, 1].map(|axis| {
                if is_still || thing.prop.kind == ThingKind::MILL {
                    return (observations[0].1[axis] * metres, AxisMotion::STILL);
                }
                fit(
                    &observations
                        .iter()
                        .map(|(time, position)| {
                            (
                                f64::from(time - observations[0].0),
                                f64::from(position[axis] * metres),
                            )
                        })
                        .collect::<Vec<_>>(),
                    f64::from(metres),
                )
            });
            thing.prop.home = [thing.prop.home[0], HAND.y + up, right];
            thing.prop.path = [across, rise];
            thing.prop.from = observations[0].0;
        }
        belief
    }
}

/// Fits the simplest of a straight run, a throw and a wobble that explains the points to within a
/// `pixel`. Returns its origin and its motion.
fn fit(points: &[(f64, f64)], pixel: f64) -> (f32, AxisMotion) {
    let rounding = 0.12 * pixel * pixel * points.len() as f64;
    let (error, [start, speed, _]) = least_squares(points, |time| [1.0, time, 0.0]);
    if error < rounding {
        return (start as f32, AxisMotion::thrown(speed as f32, 0.0));
    }
    let (mut least, [start, speed, half_acceleration]) =
        least_squares(points, |time| [1.0, time, time * time]);
    let mut best = (start as f32, AxisMotion::thrown(speed as f32, half_acceleration as f32));
    if least < rounding {
        return best;
    }
    for step in 10..130 {
        let frequency = 0.006 * f64::from(step);
        let (error, [middle, sin, cos]) = least_squares(points, |time| {
            [1.0, (TAU * frequency * time).sin(), (TAU * frequency * time).cos()]
        });
        if error < least {
            least = error;
            best = (
                middle as f32,
                AxisMotion::wobble(
                    sin.hypot(cos) as f32,
                    frequency as f32,
                    (cos.atan2(sin) / TAU) as f32,
                ),
            );
        }
    }
    best
}

/// Fits a weighted sum of three terms to the points. Returns the sum of squared errors, and the
/// weights.
fn least_squares(points: &[(f64, f64)], terms: impl Fn(f64) -> [f64; 3]) -> (f64, [f64; 3]) {
    let samples: Vec<([f64; 3], f64)> =
        points.iter().map(|&(time, value)| (terms(time), value)).collect();
    let mut rows = [[0.0; 4]; 3];
    for (index, row) in rows.iter_mut().enumerate() {
        // So that a term that is always zero gets no weight.
        row[index] = 1e-9;
        for ([a, b, c], value) in &samples {
            for (sum, part) in row.iter_mut().zip([a, b, c, value]) {
                *sum += [a, b, c][index] * part;
            }
        }
    }
    for pivot in 0..3 {
        let unit = rows[pivot].map(|part| part / rows[pivot][pivot]);
        rows =
            rows.map(|row| std::array::from_fn(|column| row[column] - row[pivot] * unit[column]));
        rows[pivot] = unit;
    }
    let weights = rows.map(|row| row[3]);
    let miss = |(terms, value): &([f64; 3], f64)| {
        (0..3).map(|index| terms[index] * weights[index]).sum::<f64>() - value
    };
    (samples.iter().map(|sample| miss(sample).powi(2)).sum(), weights)
}
