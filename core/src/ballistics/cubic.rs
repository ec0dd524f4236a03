//! Cubics on the unit interval: one part of an arc, as a function of the fraction flown.

use super::closed_form::quadratic_roots;
use super::search::{Sample, root_between};

/// Coefficients, from the constant up.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cubic(pub [f32; 4]);

impl Cubic {
    pub fn at(&self, s: f32) -> f32 {
        let [a, b, c, d] = self.0;
        a + s * (b + s * (c + s * d))
    }

    pub fn sample(&self, at: f32) -> Sample {
        Sample { at, value: self.at(at) }
    }

    /// Splits `from..to` into the pieces, at most three, on which the cubic only rises or only falls.
    pub fn monotonic_pieces(
        &self,
        from: Sample,
        to: Sample,
    ) -> impl Iterator<Item = (Sample, Sample)> {
        let [_, b, c, d] = self.0;
        // Most arcs cannot turn at all, and a square root is dear.
        let may_turn = b.abs() <= 2.0 * c.abs() + 3.0 * d.abs();
        let turns = may_turn.then(|| quadratic_roots(3.0 * d, 2.0 * c, b)).flatten();
        let cubic = *self;
        let mut start = from;
        turns
            .into_iter()
            .flatten()
            .filter(move |&turn| from.at < turn && turn < to.at)
            .map(move |turn| cubic.sample(turn))
            .chain([to])
            .map(move |end| (core::mem::replace(&mut start, end), end))
    }

    /// Where, on a monotonic piece, the cubic equals `level`; or the end that comes nearest.
    pub fn crossing(&self, piece: (Sample, Sample), level: f32) -> f32 {
        let [start, end] = [piece.0, piece.1].map(|end| Sample { value: end.value - level, ..end });
        if (start.value < 0.0) == (end.value < 0.0) {
            return if start.value.abs() <= end.value.abs() { start.at } else { end.at };
        }
        let tolerance = (end.value - start.value).abs() * 2e-7;
        root_between(|s| self.at(s) - level, start, end, tolerance)
    }

    /// The first place in `from..to` where the cubic falls below zero.
    ///
    /// Rising from zero, or from just under it, does not count: that is a launch from the ground.
    pub fn first_descent(&self, from: f32, to: f32) -> Option<f32> {
        self.first_descent_between(self.sample(from), self.sample(to))
    }

    /// The same, for a caller who knows the values at the ends better than the cubic does.
    pub fn first_descent_between(&self, from: Sample, to: Sample) -> Option<f32> {
        self.monotonic_pieces(from, to)
            .find(|(start, end)| end.value < 0.0 && end.value < start.value)
            .map(|piece| self.crossing(piece, 0.0))
    }
}
